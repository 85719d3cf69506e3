"""A voice that a test can understand: each word is a tone, and its pitch survives resampling and Opus."""

import json
import os
import zlib
from array import array
from itertools import groupby, pairwise
from math import pi, sin
from pathlib import Path

LOWEST, STEP, PITCHES = 400, 100, 37  # in hertz
GAP_SECONDS = 0.03
WITH_EXTRA = {"PYTHONPATH": os.pathsep.join(map(str, [Path(__file__).with_name("speech"), Path(__file__).parents[3]]))}
CONFIG = json.dumps({"audio": {"sample_rate": 22_050}})
VOICE = "en_US-ljspeech-medium"


def give_voice(folder, word_seconds=0.04):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{VOICE}.onnx").write_text(str(word_seconds))
    (folder / f"{VOICE}.onnx.json").write_text(CONFIG)


def tune(text):
    return [zlib.crc32(word.rstrip(".:").encode()) % PITCHES for word in text.split()]


def hum(text, word_seconds, rate):
    samples = array("h")
    for pitch in tune(text):
        turn = 2 * pi * (LOWEST + STEP * pitch) / rate
        samples.extend(round(20_000 * sin(turn * n)) for n in range(round(rate * word_seconds)))
        samples.extend([0] * round(rate * GAP_SECONDS))
    return samples.tobytes()


def tune_in(data, rate=48_000):
    """The tones in 16-bit mono samples. A pitch is found by counting the waves in the middle of its tone."""
    samples, window, found = array("h", data), rate // 200, []
    for loud, starts in groupby(range(0, len(samples), window), lambda at: max(samples[at : at + window]) > 7000):
        starts = list(starts)
        if loud and len(starts) > 4:
            middle = samples[starts[2] : starts[-2]]
            rises = [at for at, (before, after) in enumerate(pairwise(middle)) if before < 0 <= after]
            found.append(round(((len(rises) - 1) * rate / (rises[-1] - rises[0]) - LOWEST) / STEP))
    return found
