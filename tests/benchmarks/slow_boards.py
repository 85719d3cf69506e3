"""The slowest press on heavy boards, with all that the table is shown.

python -m tests.benchmarks.slow_boards DATA_DIR              the worst boards known
python -m tests.benchmarks.slow_boards DATA_DIR FIRST COUNT  searches boards of random real cards for worse
"""

import random
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

from decks.catalogue import Catalogue
from decks.deck import Deck, Entry, prepare
from engine import actions as do
from engine import oracle, view
from engine.errors import CardFault, Refusal
from engine.game import new_game
from engine.model import abilities as a
from tests.benchmarks.coverage import all_cards, is_tribal
from tests.engine import say

WORST = [  # the Horde's permanents, how many tokens of what kind it has beside them, and any cards of the heroes'
    ("Coat of Arms; Cathars' Crusade; Forerunner of the Empire; Polyraptor", 60, "Dinosaur"),
    ("Coat of Arms; Brood Sliver", 100, "Sliver"),
    (
        "Aragorn, Hornburg Hero; Clamavus; Primal Forcemage; Kodama of the West Tree; First Sliver's Chosen",
        5000,
        "Dinosaur",
    ),
    ("Don Andres, the Renegade; Grim Haruspex; Militia's Pride; Calix, Guided by Fate; Mentor of the Meek", 60, "Elf"),
    ("Namor, Scourge of the Seas; Knight of Glory; The Powerful Dragon; Defiler of Vigor; Paleoloth", 5000, "Human"),
    ("Beifong's Bounty Hunters; Yorvo, Lord of Garenbrig; Brenard, Ginger Sculptor; Sigardian Paladin", 300, "Elf"),
    (
        "Inspiring Commander; Spirit Bonds; Terror of the Peaks; Abzan Battle Priest; Goldnight Commander; "
        "Primal Forcemage; Pious Evangel; Cordial Vampire",
        60,
        "Vampire",
        "Kalastria Highborn",
        "Nightmare Shepherd",
        "Kodama of the West Tree",
        "Sigil Captain",
        "Edgar, Charmed Groom",
    ),
]


def slowest_press(cards, tokens, kind, declared=(), rules="gargoyle", presses=20):
    """The most processor seconds that one action took, in a game of four heroes who each have the `declared` cards."""
    entries = tuple(Entry(copies, card) for copies in (1, 3) for card in cards)
    ready = prepare(Deck("slow", entries, rules), settings={"setup": 1, "life": 1_000_000, "poison": 1000})
    game, _ = new_game(ready.library, ready.rules, 4, 1, shuffle=False)
    first = [say.make("token", tokens, f"1/1 {kind}"), say.move(f"top {len(cards)}", "library", "battlefield")]
    for hero in game.seats if declared else ():
        first += [say.declare(f"30 1/1 {kind}", hero), *(say.cast(card, hero=hero) for card in declared)]
    worst = 0
    for action in [*first, *[do.Next()] * presses, say.remove("destroy", "all creatures")]:
        start = time.process_time()
        with suppress(Refusal, CardFault):
            game, _ = say.apply(game, do.Next() if game.asking.action else action)
            for look in (view.tiles, view.waiting, view.forecast, view.notices, view.watches):
                look(game)
        worst = max(worst, time.process_time() - start)
    return worst


def is_busy(card, hero=False):
    """Whether it reacts to other permanents, or counts them."""
    read = oracle.read(card, hero=hero)
    about_others = (node for node in a.walk(read.abilities) if isinstance(node, a.On | a.Static))
    return "permanent" in card.words and any(isinstance(node.what, a.Filter) for node in about_others)


def search(catalogue, first, count):
    pool = list(filter(is_tribal, all_cards(catalogue)))
    for seed in range(first, first + count):
        rng = random.Random(seed)
        kind = rng.choice(["Zombie", "Sliver", "Goblin", "Elf", "Dinosaur", "Human", "Vampire"])
        kin = [card for card in pool if kind in card.text or "creature you control" in card.text]
        cards = [card for card in rng.sample(kin, 40) if is_busy(card)][:8]
        tokens = rng.choice([60, 300, 5000])
        declared = [card for card in rng.sample(kin, 30) if is_busy(card, hero=True)][: rng.choice([0, 6])]
        yield "; ".join(card.name for card in cards), tokens, kind, *(card.name for card in declared)


def main(data_dir, *seeds):
    with closing(Catalogue(Path(data_dir))) as catalogue:
        for names, tokens, kind, *declared in search(catalogue, *map(int, seeds)) if seeds else WORST:
            cards, heroes = ([*map(catalogue.card, each)] for each in (names.split("; "), declared))
            seconds = slowest_press(cards, tokens, kind, heroes)
            if seconds > 0.5 or not seeds:
                print(f"{seconds:.2f} s: {(names, tokens, kind, *declared)}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
