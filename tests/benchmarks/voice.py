"""Speaks lines of real games, through Opus, and has a small speech model write down what it hears.

    python -m tests.benchmarks.voice speak FOLDER [LINES] [SEED]     # needs the extras `voice` and `test`
    python -m tests.benchmarks.voice listen FOLDER                   # needs only torch and transformers
    python -m tests.benchmarks.voice call FOLDER                     # times the bot in a call; needs what `speak` does

A number is right if it comes back in its place among the line's numbers. An order is right if all its words do, in
sequence, apart from articles and "each". Players' names count, in any spelling of the same sound. It is scored
twice: by the letter, and by ear, for which "for damage" is "4 damage" if those were the words that were said.
"""

import asyncio
import json
import re
import sys
import time
import wave
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing
from difflib import SequenceMatcher
from itertools import pairwise
from pathlib import Path
from statistics import median

MODEL = "openai/whisper-base"
BATCH = 7
SAME_SOUND = {"anne": "ann", "an": "a", "clio": "cleo", "klio": "cleo", "mil": "mill", "permanence": "permanents"}
NUMBER_SOUNDS = {"2": "to|too", "4": "for", "8": "ate"}
UNCOUNTED = {"a", "the", "each"}
_ORDER = re.compile(r"(?:If not done yet. )?(?:This is for|Everyone|Heroes|Then)\b")


def has_order(line):
    return any(map(_ORDER.match, line))


def chosen_lines(number, seed):
    """The first different lines of the games, of which half have an order, and the rest a number."""
    from tests.bot.voice.games import all_stops

    kinds = {True: {}, False: {}}
    stops = all_stops(seed)
    while sum(map(len, kinds.values())) < number // 2 * 2:
        _, line = next(stops)
        if len(kind := kinds[has_order(line)]) < number // 2 and (has_order(line) or re.search(r"\d", "".join(line))):
            kind[tuple(line)] = None
    return [*kinds[True], *kinds[False]]


async def speak(folder, number=100, seed=2000):
    from bot.settings import Settings
    from bot.voice.pipe import Sound
    from bot.voice.speaker import Speaker, wav
    from bot.voice.words import seconds
    from tests.bot.wire.voice import decoded

    rows = []
    async with aclosing(Speaker(Settings())) as speaker:
        await speaker.start()
        for place, line in enumerate(chosen_lines(int(number), int(seed))):
            began, sounds, ready = time.perf_counter(), [], []
            async for sound in speaker.line(line, opus=True):
                sounds.append(sound)
                ready.append(time.perf_counter() - began)
            samples = decoded(packet for sound in sounds for packet in sound.packets)
            (folder / f"{place}.wav").write_bytes(wav([Sound([samples])]))
            lengths = [sound.seconds for sound in sounds]
            rows.append({"line": line, "lengths": lengths, "estimate": sum(map(seconds, line)), "wait": ready[0]})
    (folder / "lines.json").write_text(json.dumps(rows))
    for name, values in {
        "A line's length": [sum(row["lengths"]) for row in rows],
        "Its length less the estimate": [sum(row["lengths"]) - row["estimate"] for row in rows],
        "The wait for its first sentence": [row["wait"] for row in rows],
    }.items():
        report(name, values)


def report(name, values):
    high = sorted(values)[len(values) * 95 // 100 - 1]
    print(f"{name}: median {median(values):.2f} s, 95th percentile {high:.2f} s, most {max(values):.2f} s")


async def call(folder, stops=20):
    """Plays a game on the stand-ins for Discord and its voice server, with a voice that has been fetched."""
    from bot.settings import Settings
    from bot.voice.models import on_disk
    from tests.bot.wire.player import Player
    from tests.bot.wire.process import running
    from tests.bot.wire.server import Discord
    from tests.bot.wire.voice import VoiceServer

    model, waits, replies = on_disk(Settings()), [], []
    async with (
        Discord() as discord,
        VoiceServer(discord, ann := Player(discord)) as calls,
        running(discord, folder, HORDE_VOICE=model.stem, HORDE_VOICE_DIR=str(model.parent)),
    ):
        await calls.invite()
        await ann.do("start", deck="gargoyle", heroes=4, life=2000, seed=1, narrate=True)
        for _ in range(int(stops)):
            await calls.line()
            calls.forget()
            replies.append((await ann.do("next")).seconds)
            replied = discord.clock()
            await calls.until(lambda: calls.first_packet_at)
            waits.append(calls.first_packet_at - replied)
    report("The reply", replies)
    report("From the reply to the first sound", waits)


def transcribed(files, threads=3):
    """What the model hears in each file, with no hint, and the function that it comes with to even out spelling."""
    import numpy
    import torch
    from transformers import WhisperForConditionalGeneration, WhisperProcessor

    def at_16_khz(path):
        with wave.open(str(path)) as file:
            samples = numpy.frombuffer(file.readframes(file.getnframes()), numpy.int16) / 2**15
        return numpy.fft.irfft(numpy.fft.rfft(samples), len(samples) // 3) / 3

    torch.set_num_threads(1)
    processor, model = WhisperProcessor.from_pretrained(MODEL), WhisperForConditionalGeneration.from_pretrained(MODEL)

    def hear(batch):
        sounds = processor(list(map(at_16_khz, batch)), sampling_rate=16_000, return_tensors="pt")
        tokens = model.generate(sounds.input_features, language="en", task="transcribe", max_new_tokens=80)
        return processor.batch_decode(tokens, skip_special_tokens=True)

    with ThreadPoolExecutor(threads) as pool:
        batches = pool.map(hear, (files[start : start + BATCH] for start in range(0, len(files), BATCH)))
    return [text for batch in batches for text in batch], processor.tokenizer.normalize


def listen(folder):
    rows = json.loads((folder / "lines.json").read_text())
    heard, normalize = transcribed([folder / f"{place}.wav" for place in range(len(rows))])

    def words(text):
        text = " ".join(map(normalize, re.split(r"[,.?:] ", text)))  # or "2, 3" would become 23
        for spelling, usual in (SAME_SOUND | {"one": "1"}).items():
            text = re.sub(rf"\b{spelling}\b", usual, text)
        return [word for word in text.split() if word not in UNCOUNTED]

    def by_ear(text, said):
        for number, after in pairwise(said):
            if spellings := NUMBER_SOUNDS.get(number):
                text = re.sub(rf"\b({spellings}) (?={after}\b)", f"{number} ", text, flags=re.IGNORECASE)
        return text

    (folder / "heard.json").write_text(json.dumps(heard))
    for way in ("By the letter", "By ear"):
        right, wanted = Counter(), Counter()
        for row, text in zip(rows, heard, strict=True):
            said = words(" ".join(row["line"]))
            got = words(by_ear(text, said) if way == "By ear" else text)
            numbers, got_numbers = ([word for word in each if word.isdigit()] for each in (said, got))
            found = sum(block.size for block in SequenceMatcher(None, numbers, got_numbers).get_matching_blocks())
            orders = [
                f" {' '.join(words(each))} " in f" {' '.join(got)} " for each in filter(_ORDER.match, row["line"])
            ]
            right.update(numbers=found, orders=sum(orders))
            wanted.update(numbers=len(numbers), orders=len(orders))
            if way == "By ear" and (found < len(numbers) or not all(orders)):
                print(f"said:  {' '.join(row['line'])}\nheard:{text}")
        share = right.total() / wanted.total()
        print(f"{way}:", *(f"{right[kind]} of {wanted[kind]} {kind}," for kind in right), f"{share:.1%} in all")
    return share >= 0.95


if __name__ == "__main__":
    verb, folder, *more = sys.argv[1:]
    Path(folder).mkdir(exist_ok=True)
    if verb == "listen":
        sys.exit(not listen(Path(folder)))
    asyncio.run({"speak": speak, "call": call}[verb](Path(folder).resolve(), *more))
