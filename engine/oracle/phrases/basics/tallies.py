"""Conditions about a tally of this turn or the last, such as "you gained life this turn"."""

from __future__ import annotations

from typing import Literal

from engine.model.abilities import (
    All,
    Compare,
    Condition,
    Joined,
    Not,
    Stat,
    Value,
    Who,
)
from engine.oracle.drafts.shorthand import having
from engine.oracle.parser.symbols import Symbol
from engine.oracle.phrases.basics.conditions import compare, fact
from engine.oracle.phrases.basics.nouns import Comparison

who_did = Symbol[Who]("who did")  # the player in "you've cast a spell this turn"
who_did("<controller> [have]")
who_did("you've", "you")
who_did("a player [has]", "everyone")


_Tally = Literal[
    "damage taken", "life gained", "life lost", "spells cast", "cards drawn", "creatures attacked", "creatures died"
]


def _this_turn(name: _Tally, who: Who, comparison: Comparison | None = None) -> Condition:
    """Compares a tally of this turn with a number. Without a comparison, it must be at least one."""
    alone = bool(comparison) and who != "you"  # "A player" or "an opponent" must reach the number alone.
    return compare(Value(name, who, of_one=alone), comparison or (">=", 1))


fact(
    "<who did> {gained|lost} [<compared count>] life this turn",
    lambda who, how, comparison: _this_turn("life gained" if how == "gained" else "life lost", who, comparison),
)
fact(
    "you gained {and|or} lost life this turn",
    lambda op: Joined(op, (_this_turn("life gained", "you"), _this_turn("life lost", "you"))),
)
fact(
    "<who did> (was|been) dealt [<compared count>] damage this turn",
    lambda who, comparison: _this_turn("damage taken", who, comparison),
)
fact(
    "<who did> cast <compared count> spells this turn",
    lambda who, comparison: _this_turn("spells cast", who, comparison),
)
fact("<who did> cast another spell this turn", lambda who: _this_turn("spells cast", who, (">=", 2)))
fact(
    "<who did> (drawn|drew) <compared count> cards this turn",
    lambda who, comparison: _this_turn("cards drawn", who, comparison),
)
fact(
    "<who did> attacked [with <compared count> creatures] this turn",
    lambda who, b: _this_turn("creatures attacked", who, b),
)
fact("you didn't attack with a creature this turn", Not(_this_turn("creatures attacked", "you")))
fact("<compared count> creatures died this turn", lambda b: compare(Value("creatures died", "everyone"), b))
fact(
    "<compared count> creatures died under your control this turn",
    lambda comparison: _this_turn("creatures died", "you", comparison),
)
fact("<controller> (didn't|haven't) cast a spell this turn", lambda who: Not(_this_turn("spells cast", who)))
fact(
    "you didn't {gain|lose} life this turn",
    lambda how: Not(_this_turn("life gained" if how == "gain" else "life lost", "you")),
)
fact(
    "you attacked with creatures with total power <comparison> this combat",
    lambda b: compare(Stat("power", All(having("attacking", controller="you"))), b),
)
fact("no spells were cast last turn", Compare(Value("spells cast last turn", "everyone"), "=", 0))
fact(
    "a player cast <compared count> spells last turn",
    lambda comparison: compare(Value("most spells last turn", "everyone"), comparison),
)
