"""The engine's time for one Horde turn: End turn, Resolve and Take, without and with what the table is shown.

python -m tests.benchmarks.engine
"""

import statistics
import time
from contextlib import suppress

from decks import bundled
from decks.deck import prepare
from engine import actions as do
from engine import view
from engine.errors import Refusal
from engine.game import new_game
from tests.engine import say
from tests.engine.say import apply

NEXT = do.Next()


def horde_turn(game, shown):
    """Plays from one heroes' stop to the next, and returns the game and the milliseconds."""
    start, turn = time.process_time_ns(), game.turn.hero_number
    while not game.result and (game.turn.hero_number == turn or game.phase != "heroes"):
        game, _ = apply(game, NEXT)
        if shown:
            view.tiles(game), view.waiting(game), view.forecast(game)
    return game, (time.process_time_ns() - start) / 1e6


def start(deck, seed, heroes=4):
    ready = prepare(bundled.load(deck), settings={"setup": 1, "life": 1_000_000, "poison": 1000})
    return new_game(ready.library, ready.rules, heroes, seed, lords=ready.lords)[0]


def played_turns(deck, shown, games=40, turns=12):
    """Four heroes, who deal 4 damage and make the Horde sacrifice half its creatures each turn."""
    for seed in range(games):
        game = start(deck, seed)
        for _ in range(turns):
            if not game.result:
                game, taken = horde_turn(game, shown)
                yield taken
            creatures = sum(tile.count for tile in view.tiles(game) if tile.power is not None)
            for action in (say.make("sacrifice", max(1, creatures // 2)), do.DamageHorde(4)):
                with suppress(Refusal):
                    game, _ = apply(game, action)


def crowded_turns(deck, shown, tokens, games=60):
    for seed in range(games):
        game, _ = horde_turn(horde_turn(start(deck, seed), False)[0], False)
        yield horde_turn(apply(game, say.make("token", tokens))[0], shown)[1]


def late_turn(turn, shown, games=40):
    """The same board, with the game's history behind it."""
    for seed in range(games):
        game = start("gargoyle", seed, heroes=2)
        for _ in range(turn - 1):
            game, _ = horde_turn(game, False)
            for action in (say.move("all cards", zone, "library") for zone in ("battlefield", "graveyard")):
                with suppress(Refusal):
                    game, _ = apply(game, action)
            game, _ = apply(game, say.make("shuffle"))
        yield horde_turn(apply(game, say.make("token", 20, "2/2 black Zombie"))[0], shown)[1]


def row(label, measure):
    alone, shown = (sorted(measure(shown)) for shown in (False, True))
    figures = (statistics.median(alone), alone[len(alone) * 99 // 100], statistics.median(shown))
    print(f"| {label} | " + " | ".join(f"{figure:.2f}" for figure in figures) + " |", flush=True)


if __name__ == "__main__":
    print("| One Horde turn, ms | Median | p99 | Median with tiles and forecasts |\n|---|---|---|---|")
    for name in bundled.names():
        row(name, lambda shown, name=name: played_turns(name, shown))
    for count in (200, 100_000):
        for name in ("gargoyle", "vampire", "zombie"):
            row(f"{name}, {count:,} tokens", lambda shown, name=name, count=count: crowded_turns(name, shown, count))
    for number in (5, 60):
        row(f"gargoyle, turn {number}", lambda shown, number=number: late_turn(number, shown))
