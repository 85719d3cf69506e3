"""Writes the bundled decks' tables of close games, and checks them on seeds that the tuner never uses.

python -m tests.benchmarks.close_games [DECK...]            tunes, checks, and writes decks/data/tuning
python -m tests.benchmarks.close_games --misses [DECK...]   likewise, for only the lines that were not close
python -m tests.benchmarks.close_games --again [DECK...]    keeps the settings, and only checks them
python -m tests.benchmarks.close_games --report             sums the tables up
"""

import argparse
import time
from itertools import product
from statistics import fmean

import msgspec
from msgspec import structs

from decks import bundled, tuning
from decks.deck import prepare
from decks.simulator.defence import model
from decks.simulator.search import figures
from decks.simulator.workers import Job, in_process

CELLS = list(product((1, 2, 3, 4), tuning.STRENGTHS))


def line(deck, heroes, strength, old, options):
    player = in_process(deck, model(strength))

    def fresh(rules, games):
        first = options.seed * 1_000_000
        return figures(player([Job(rules, heroes, seed) for seed in range(first, first + games)]))

    found = old.tuning if options.again else tuning.tuned(deck, heroes, strength, player, options.games)
    found = structs.replace(found, figures=fresh(found.applied_to(deck.rules), options.check))
    return tuning.Stored(found, fresh(deck.rules, tuning.VERDICT_GAMES))


def write(name, options):
    """Saves after each line, so that a run which is stopped can go on with --misses."""
    deck, began = prepare(bundled.load(name)), time.process_time()
    lines = {cell: tuning.stored(name, *cell) for cell in CELLS}
    for cell, old in lines.items():
        if not (options.misses and old and old.tuning.figures.is_close):
            lines[cell] = line(deck, *cell, old, options)
            text = msgspec.json.Encoder().encode_lines(filter(None, lines.values()))
            (tuning.TABLE / f"{name}.jsonl").write_bytes(text)
    close = sum(each.tuning.figures.is_close for each in lines.values())
    print(f"{name}: {close} of {len(lines)} close, {time.process_time() - began:.0f} s", flush=True)


def report(names):
    lines = [(name, found.tuning) for name in names for cell in CELLS if (found := tuning.stored(name, *cell))]
    for name, each in lines:
        if not each.figures.is_close:
            print(f"{name}, {each.heroes} {each.strength}: {each.figures}")
    every = [each.figures for _, each in lines]
    print(f"{sum(each.is_close for each in every)} of {len(every)} are close.")
    print(f"Lost {fmean(each.lost for each in every):.1%}, too soon {fmean(each.too_soon for each in every):.1%}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("decks", nargs="*", default=bundled.names())
    parser.add_argument("--games", type=int, default=300, help="to tune each line with")
    parser.add_argument("--check", type=int, default=300, help="fresh games for each line")
    parser.add_argument("--seed", type=int, default=1, help="which set of fresh seeds, from 1")
    parser.add_argument("--misses", action="store_true")
    parser.add_argument("--again", action="store_true")
    parser.add_argument("--report", action="store_true")
    options = parser.parse_args()
    if options.report:
        report(options.decks)
    else:
        for name in options.decks:
            write(name, options)
