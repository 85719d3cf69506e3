"""The speech process: `python -m bot.voice.worker MODEL` answers each request on its input, until that ends."""

import json
import os
import re
import sys
from contextlib import suppress
from pathlib import Path

import av
import msgspec
import onnxruntime
from piper import PiperConfig, PiperVoice, SynthesisConfig

from bot.voice.pipe import PACKET_SECONDS, RATE, Request, Sound

SAMPLES = round(RATE * PACKET_SECONDS)
BIT_RATE = 64_000  # a voice channel's default
PAUSE_SECONDS = 0.25  # after each sentence
# A voice varies its sounds and their lengths at random. With less of that it slurs fewer words.
MANNER = SynthesisConfig(noise_scale=0.1, noise_w_scale=0.1, volume=0.8)


def load(model: Path) -> PiperVoice:
    options = onnxruntime.SessionOptions()
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # That halves the time on busy cores.
    options.enable_cpu_mem_arena = False  # It would keep for good what the longest sentence took.
    config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
    return PiperVoice(onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"]), config)


def _spelt_for_clarity(sentence: str) -> str:
    """A voice trails off at a full stop, so that "a card" sounds like "a car". With a short "th", 3 is "free"."""
    return re.sub(r"\.$", ":", re.sub(r"(?<![\d,])3(?![\d,])", "[[θθɹˈiː]]", sentence))


def speak(voice: PiperVoice, request: Request) -> Sound:
    rate = voice.config.sample_rate
    pause = bytes(2 * round(rate * PAUSE_SECONDS))
    sentences = map(_spelt_for_clarity, re.split(r"(?<=\.) ", request.text))
    samples = b"".join(
        chunk.audio_int16_bytes + pause for each in sentences for chunk in voice.synthesize(each, MANNER)
    )
    if not samples:
        return Sound()
    whole = av.AudioFrame(format="s16", layout="mono", samples=len(samples) // 2)
    whole.planes[0].update(samples)
    whole.sample_rate = rate
    # The frames are all of one length. What is left over is part of the pause.
    frames = av.AudioResampler("s16", "stereo" if request.opus else "mono", RATE, SAMPLES).resample(whole)
    if not request.opus:
        return Sound([bytes(frame.planes[0])[: 2 * SAMPLES] for frame in frames])
    encoder = av.CodecContext.create("libopus", "w")
    assert isinstance(encoder, av.AudioCodecContext)
    encoder.sample_rate, encoder.layout, encoder.format, encoder.bit_rate = RATE, "stereo", "s16", BIT_RATE
    return Sound([bytes(packet) for frame in frames for packet in encoder.encode(frame)])


def main(model: Path) -> None:
    if sys.platform != "win32":
        os.nice(5)  # Replies come first.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a library prints goes to the log.

    def answer(sound: Sound) -> None:
        answers.write(msgspec.json.encode(sound) + b"\n")
        answers.flush()

    try:
        voice = load(model)
        speak(voice, Request("Ready.", opus=True))
    except Exception as error:
        answer(Sound(error=f"{model} and its .json are not a Piper voice ({error}). Delete or replace them."))
        return
    answer(Sound())
    for request in sys.stdin.buffer:
        answer(speak(voice, msgspec.json.decode(request, type=Request)))


if __name__ == "__main__":
    with suppress(BrokenPipeError):  # The bot was killed.
        main(Path(sys.argv[1]))
