"""Effects that change who controls a permanent."""

from __future__ import annotations

from engine.model.abilities import All, ExchangeControl, Filter, GainControl, Objects, Target, Until, Who
from engine.oracle.drafts.nodes import SEVERAL_PLAYERS, BySide, Effects, by_side
from engine.oracle.phrases.effects.permanent_actions import effect

effect("gain control of <permanents> [<duration>]", lambda what, until: (GainControl(what, until or "forever"),))
effect(
    "each player gains control of all <bare noun> they own",
    lambda noun: (GainControl(All(noun.filter), who=None),),
)
effect(
    "exchange control of two target <description>", lambda f: (by_side(None, ExchangeControl(Target(f), Target(f))),)
)


@effect.phrase("exchange control of target <description> and target <description>")
def _exchange(first: Filter, second: Filter) -> Effects | None:
    """The second may not be described by comparing it with the first."""
    compares = second.shares or not all(isinstance(limit.amount, int) for limit in second.limits)
    return None if compares else (by_side(None, ExchangeControl(Target(first), Target(second))),)


@effect.phrase("[have] <player> gains control of <permanents> [<duration>]")
def _another_gains(who: Who, what: Objects, until: Until | None) -> Effects | None:
    """A hero's card gives only to an opponent, since another player might be any of their teammates."""
    gift = GainControl(what, until or "forever", who)
    if who == "you" or who in SEVERAL_PLAYERS or isinstance(who, BySide):
        return None
    return (gift,) if who in ("target opponent", "an opponent") else (by_side(gift, None),)
