"""A close game for any table: the settings that the simulator finds for a Horde, so many heroes and their strength.

`close_game` and `as_written` answer at once for a bundled deck under its own rules. Otherwise they simulate, and block
for some seconds: call them off the event loop. All of it is a model, and no win rate.
"""

from functools import cache
from typing import Any, Literal

import msgspec
from msgspec import Struct, structs

from decks import bundled, pool, rulesets
from decks.deck import Prepared, prepare
from decks.errors import DeckError
from decks.simulator import levers, search
from decks.simulator.defence import STRENGTHS, model
from decks.simulator.levers import LAST_CHARGE
from decks.simulator.search import Figures
from decks.simulator.workers import Job, Player, in_workers
from engine.model.english import counted
from engine.model.rules import MAX_NUMBER, Rules

__all__ = [
    "LAST_CHARGE",
    "STRENGTHS",
    "Figures",
    "Tuning",
    "as_written",
    "close_game",
    "play_alike",
    "stepped",
    "stored",
    "stored_for",
    "summary",
    "verdict",
]

SECONDS, VERDICT_SECONDS = 8, 4
VERDICT_GAMES = 20
TABLE = pool.DATA / "tuning"  # written by `python -m tests.benchmarks.close_games`
_NO_CONTEST = 0.05
_STEP = 0.8  # of their life, for each step harder
Verdict = Literal["too easy", "easy", "close", "hard", "too hard"]  # for the heroes; "too" is no contest


class Tuning(Struct, frozen=True):
    """The changes that make a game close, and how the model fared with them."""

    heroes: int
    strength: str
    settings: dict[str, Any]
    abilities: tuple[str, ...]  # that the Horde gains
    figures: Figures  # of fresh games for a bundled deck, and otherwise of the search's own

    def applied_to(self, rules: Rules) -> Rules:
        """Takes the rules that it was found for."""
        return structs.replace(rulesets.updated(rules, self.settings), abilities=rules.abilities + self.abilities)


class Stored(Struct, frozen=True):
    """One line of a bundled deck's table."""

    tuning: Tuning
    as_written: Figures


def stored(name: str, heroes: int, strength: str = "precon") -> Stored | None:
    """What is known of a bundled deck under its own rules, for 1 to 4 heroes. It simulates nothing."""
    return _table(name).get((heroes, strength)) if name in bundled.names() else None


@cache
def _table(name: str) -> dict[tuple[int, str], Stored]:
    file = TABLE / f"{name}.jsonl"
    lines = msgspec.json.Decoder(Stored).decode_lines(file.read_bytes()) if file.is_file() else []
    return {(line.tuning.heroes, line.tuning.strength): line for line in lines}


def stored_for(name: str, deck: Prepared, heroes: int, strength: str) -> Stored | None:
    """The table's line, unless the game differs from the bundled one in anything that changes its course."""
    if found := stored(name, heroes, strength):
        usual = prepare(bundled.load(name))
        return found if play_alike(deck.rules, usual.rules) and deck._replace(rules=usual.rules) == usual else None
    return None


def play_alike(one: Rules, other: Rules) -> bool:
    """Whether they differ in nothing that changes a game's course."""
    return structs.replace(one, ready=other.ready, narrate=other.narrate) == other


def close_game(name: str, deck: Prepared, heroes: int, strength: str, *, nice: int = 0) -> Tuning:
    """The closest settings that can be found within ten seconds. `figures.is_close` says whether they are close."""
    if found := stored_for(name, deck, heroes, strength):
        return found.tuning
    with in_workers(deck, model(strength), SECONDS, nice) as player:
        return tuned(deck, heroes, strength, player)


def tuned(deck: Prepared, heroes: int, strength: str, player: Player, games: int = search.GAMES) -> Tuning:
    rules, figures = search.close_rules(deck, heroes, model(strength), player, games)
    settings = {setting: value for setting, _, value in rulesets.differences(deck.rules, rules)}
    return Tuning(heroes, strength, settings, rules.abilities[len(deck.rules.abilities) :], figures)


def as_written(name: str, deck: Prepared, heroes: int, strength: str = "precon", *, nice: int = 0) -> Figures:
    """How the model fares under the rules as they are. Pass it to `verdict`."""
    if found := stored_for(name, deck, heroes, strength):
        return found.as_written
    with in_workers(deck, model(strength), VERDICT_SECONDS, nice) as player:
        games = player([Job(deck.rules, heroes, seed) for seed in range(VERDICT_GAMES)])
    if len(games) < VERDICT_GAMES // 2:
        raise DeckError("That deck's games take too long to simulate.")
    return search.figures(games)


def verdict(figures: Figures) -> Verdict:
    if figures.lost < search.LOSSES[0]:
        return "too easy" if figures.lost <= _NO_CONTEST else "easy"
    if figures.lost > search.LOSSES[1]:
        return "too hard" if figures.lost >= 1 - _NO_CONTEST else "hard"
    return "close"


def summary(figures: Figures) -> str:
    """How a tuning fared, and that it falls short if it does."""
    short = "" if figures.is_close else " That is not quite a close game."
    return (
        f"The heroes lost {figures.lost:.0%} of {figures.games:,} simulated games, and {figures.too_soon:.0%} by the "
        f"Horde's third turn. A game took about {counted(figures.turns, 'turn')}.{short} "
        "This is a model, not a win rate."
    )


def stepped(rules: Rules, heroes: int, steps: int) -> Rules:
    """Any rules, so many steps Harder, or Easier if below zero. A step is a fifth of life and one flip of a surge."""
    if not steps:
        return rules
    life, poison = (
        max(1, round(each * _STEP**steps)) for each in (rules.starting_life(heroes), rules.poison_limit(heroes))
    )
    surge = (rules.surge_cards if rules.surge else 0) + steps
    return structs.replace(
        levers.with_life(rules, heroes, min(life, MAX_NUMBER), poison=False),
        poison=min(poison, 1000),
        poison_per_hero=0,
        surge=(rules.surge or levers.SURGE) if surge > 0 else 0,
        surge_cards=min(max(1, surge), 50),
    )
