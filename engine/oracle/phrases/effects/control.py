"""Effects that change who controls a permanent."""

from __future__ import annotations

from engine.model.abilities import SELF, All, ExchangeControl, GainControl, Target
from engine.oracle.drafts.nodes import THEY, by_side
from engine.oracle.phrases.effects.permanent_actions import effect

effect("gain control of <permanents> [<duration>]", lambda what, until: (GainControl(what, until or "forever"),))
effect(
    "(target opponent|an opponent) gains control of <permanents> [<duration>]",
    lambda what, until: (GainControl(what, until or "forever", "target opponent"),),
)
effect("that player gains control of ~", (by_side(GainControl(SELF, who=THEY), None),))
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
