"""The order in which triggers that came together resolve. A hero's take the order that serves them best (H9)."""

from __future__ import annotations

from typing import TypeGuard

from engine.core import groups
from engine.model.abilities import (
    IT,
    SELF,
    All,
    Compare,
    Count,
    Counters,
    Create,
    Damage,
    Effect,
    Fact,
    GainControl,
    If,
    Move,
    Not,
    Proliferate,
    Sacrifice,
    SetX,
    Stat,
    Token,
    Value,
    walk,
)
from engine.model.players import HORDE
from engine.state.stack import Frame, StackItem


def oldest_first(items: tuple[StackItem, ...]) -> list[StackItem]:
    """Triggers in the order of resolving (A8), then any spells that turned up."""
    places = {
        item.key: (
            _gives_up_a_permanent(frame),
            not _replaces_a_token(frame),
            not (_adds_tokens(frame) or _takes_control(frame)),
            _copies_others(frame),
            _gains_from_power(frame),
            _gains_from_counters(frame) or _counts_life_gained(frame),
            groups.serial(frame.source),
        )
        for item in items
        if (frame := item.trigger)
    }
    triggers = sorted((item for item in items if item.trigger), key=lambda item: places[item.key])
    return triggers + [item for item in items if not item.trigger]


def _gives_up_a_permanent(frame: Frame) -> bool:
    """A hero keeps a permanent that must go, such as an encore token, until their other triggers have used it (H9)."""
    match frame.effects:
        case (Sacrifice(what) | Move(what, "exile" | "hand"),):
            return frame.you != HORDE and what in (SELF, IT)
    return False


def _replaces_a_token(frame: Frame) -> bool:
    """A hero makes a token for having none of a kind before another trigger gives them one (H9)."""
    match frame.effects:
        case (If(Compare(Count(), "=", 0) | Not(Compare(Count(), ">=", 1)), (Create(),)),):
            return frame.you != HORDE
    return False


def _adds_tokens(frame: Frame) -> bool:
    """A hero resolves such a trigger first, so that battle cry and other boosts reach the tokens (H9)."""
    if frame.you == HORDE:
        return False
    attackers = (isinstance(node, Create) and node.attacking for node in walk(frame.effects))
    steps = (step for each in frame.effects for step in (each.then if _is_for_declining(each) else (each,)))
    fixed = (
        isinstance(each, Create) and isinstance(each.token, Token) and isinstance(each.count, int) for each in steps
    )
    return any(attackers) or any(fixed)


def _is_for_declining(effect: Effect) -> TypeGuard[If]:
    """Whether it is what a hero gets "if you don't", as fabricate's tokens are."""
    return isinstance(effect, If) and effect.condition == Not(Fact("did"))


def _takes_control(frame: Frame) -> bool:
    """A hero takes a permanent for the turn first, so that their boosts reach it too (H9)."""
    thefts = (each for each in frame.effects if isinstance(each, GainControl))
    return frame.you != HORDE and any((each.who, each.until) == ("you", "turn") for each in thefts)


def _copies_others(frame: Frame) -> bool:
    """A hero sends in copies of their other creatures after their new tokens are there to be copied (H9)."""
    return frame.you != HORDE and any(
        isinstance(node, Create) and node.attacking and not isinstance(node.token, Token) and node.token != SELF
        for node in walk(frame.effects)
    )


def _gains_from_power(frame: Frame) -> bool:
    """A hero resolves a trigger that turns power into damage, tokens or counters after those that boost it (H9)."""
    if frame.you == HORDE:
        return False
    steps = (node for node in walk(frame.effects) if isinstance(node, Damage | Create | Counters | SetX))
    sizes = tuple(step.amount if isinstance(step, Damage | SetX) else step.count for step in steps)
    return any(isinstance(size, Stat) and size.stat == "power" for size in walk(sizes))


def _gains_from_counters(frame: Frame) -> bool:
    """A hero resolves such a trigger late, so that it finds the counters which their other triggers put on (H9)."""
    return frame.you != HORDE and any(
        isinstance(node, Proliferate)
        or (isinstance(node, All) and not node.filter.has.isdisjoint(("with counter", "with +1/+1 counter")))
        for node in walk(frame.effects)
    )


def _counts_life_gained(frame: Frame) -> bool:
    """A hero resolves such a trigger late, so that it counts the life which their other triggers gain (H9)."""
    return frame.you != HORDE and Value("life gained") in walk(frame.effects)
