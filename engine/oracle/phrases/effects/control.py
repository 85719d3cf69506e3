"""Effects that change who controls a permanent."""

from __future__ import annotations

from engine.model.abilities import All, ExchangeControl, GainControl, Objects, Target, Until, Who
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
effect(
    "exchange control of target <description> and target <description>",
    lambda a, b: None if b.limits or b.shares else (by_side(None, ExchangeControl(Target(a), Target(b))),),
)


@effect.phrase("[have] <player> gains control of <permanents> [<duration>]")
def _another_gains(who: Who, what: Objects, until: Until | None) -> Effects | None:
    """A hero's card gives only to an opponent, since another player might be any of their teammates."""
    gift = GainControl(what, until or "forever", who)
    if who == "you" or who in SEVERAL_PLAYERS or isinstance(who, BySide):
        return None
    return (gift,) if who in ("target opponent", "an opponent") else (by_side(gift, None),)
