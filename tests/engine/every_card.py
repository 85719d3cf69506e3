"""Casts cards of the catalogue, for the Horde and for a hero, in short games that must keep their invariants.

python -m tests.engine.every_card DATA_DIR [EVERY_NTH [FIRST]]
"""

import sys
import time
import traceback
from contextlib import closing, suppress
from pathlib import Path

from decks import rulesets
from decks.catalogue import Catalogue
from engine import actions as do
from engine import oracle, view
from engine.errors import Ambiguous, Refusal
from engine.game import new_game
from tests.benchmarks.coverage import all_cards
from tests.engine import random_games, say
from tests.engine.say import apply
from tests.engine.table import CORPSE, GIANT, ZOMBIE

SET_UP = [do.DamageHorde(2, "spell"), say.make("token", 3, "2/2 black Zombie")]
LATER = [say.hit("all creatures", 1), say.life("+1", "horde"), say.remove("destroy", "all cards")]


def script(game, hero_card):
    """Yields actions, and is sent the game after each."""
    for action in [*SET_UP, *([say.cast(hero_card, x=2)] if hero_card else [])]:
        game = yield action
    for declared in view.hero_cards(game):
        for ability in range(len(declared.abilities)):
            game = yield say.activate(declared.serial, ability, x=2)
    for stop in range(9):
        if game.phase == "attack":
            game = yield say.block(
                f"{view.tiles(game)[stop % len(view.tiles(game))].letter} by 2/2 + 1/3" if view.tiles(game) else ""
            )
        if game.phase == "reveal" and hero_card and "instant" in hero_card.words:
            game = yield say.cast(hero_card, x=2)
        if stop == 3:
            for watch in view.watches(game):
                game = yield do.Report(watch.key, 2)
        for action in [*(LATER if stop == 6 else []), do.Next()]:
            game = yield action


def play(card, seed, hero):
    rules = rulesets.load(("gargoyle", "vampire", "classic")[seed % 3]).rules
    rules = rulesets.updated(rules, {"setup": 1, "size": 99, "life": 500, "activations": seed % 2 == 0})
    own = CORPSE if hero else oracle.read(card)
    library = [GIANT, CORPSE, own, ZOMBIE, own, *[ZOMBIE, CORPSE] * 4, own, *[CORPSE] * 20]
    game, _ = new_game(library, rules, 2, seed, shuffle=False)
    cards, actions = random_games.horde_cards(game), script(game, oracle.read(card, hero=True) if hero else None)
    makes_cards = any(word in card.text.lower() for word in ("conjure", "double team", "perpetually"))
    with suppress(StopIteration):
        action = next(actions)
        while not game.result:
            try:
                game, _ = apply(game, action)
            except Ambiguous as doubt:
                action = doubt.options[0][1]
                continue
            except Refusal:
                assert not isinstance(action, do.Next), "the game is stuck"
            random_games.look(game)
            game = random_games.check(game, random_games.horde_cards(game) if makes_cards else cards)
            action = do.Next() if game.asking.question else actions.send(game)


def main(data_dir, every="1", first="0"):
    with closing(Catalogue(Path(data_dir))) as catalogue:
        cards = list(enumerate(all_cards(catalogue)))[int(first) :: int(every)]
    faults, slowest = 0, (0, "")
    for seed, card in cards:
        for hero in (False, True):
            start = time.process_time()
            try:
                play(card, seed, hero)
            except Exception as fault:
                faults += 1
                where = traceback.extract_tb((fault.__cause__ or fault).__traceback__)[-1]
                print(
                    f"{card.name}, {hero=}, {seed=}: {fault.__cause__ or fault!r} in {where.name}:{where.lineno}",
                    flush=True,
                )
            slowest = max(slowest, (time.process_time() - start, card.name))
    print(f"{len(cards)} cards, {faults} faults; the slowest game took {slowest[0]:.1f} s ({slowest[1]})")


if __name__ == "__main__":
    main(*sys.argv[1:])
