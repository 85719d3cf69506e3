"""Effects that prevent damage or change its amount."""

from __future__ import annotations

from msgspec.structs import replace

from engine.model.abilities import (
    IT,
    SELF,
    ByHandStep,
    Choose,
    DamageRule,
    Filter,
    Objects,
    RuleEffect,
    SetUpEffect,
    Target,
    Until,
    Who,
)
from engine.oracle.drafts.nodes import Abilities, Affected, Effects, by_side
from engine.oracle.parser.symbols import Symbol
from engine.oracle.phrases.abilities.rule_effects import rule_effect
from engine.oracle.phrases.basics.nouns import Comparison
from engine.oracle.phrases.effects.permanent_actions import effect

DamageKind = tuple[bool | None]  # `DamageRule.combat`, in a tuple because a bare None would reject the reading
Damaged = tuple[Affected | None, Who | None]  # the objects and the players that would be dealt damage

damage_kind = Symbol[DamageKind]("damage kind")
damage_kind("damage", (None,))
damage_kind("combat damage", (True,))
damage_kind("noncombat damage", (False,))

damaged = Symbol[Damaged]("damaged")
damaged("(<one object>|<plural description>)", lambda what: (what, None))
damaged("<any player>", lambda who: (None, who))
damaged("(a permanent or player|a creature or player|any target)", (None, None))
damaged("an opponent or a permanent (an opponent controls|they control)", (Filter(controller="opponents"), "opponents"))
damaged("enchanted player or a permanent they control", (Filter(controller="that player"), "that player"))
damaged("you (or|and) (<one object>|<plural description>)", lambda what: (what, "you"))

_TO_THE_SAME = (
    "[to (that permanent or player|that player or permanent|that player|that creature|that permanent|it|~|you|that "
    "creature or player)]"
)
new_damage = Symbol[DamageRule]("new damage")
new_damage(
    f"(it|that source) deals <increase> damage {_TO_THE_SAME} instead", lambda m: DamageRule(times=m[0], plus=m[1])
)
new_damage(
    f"(it|that source) deals that much damage plus <digits> {_TO_THE_SAME} instead", lambda n: DamageRule(plus=n)
)
new_damage(
    f"(it|that source) deals that much damage minus <digits> {_TO_THE_SAME} instead",
    lambda n: DamageRule(plus=-n, replaces=True),
)
new_damage(
    "(instead it deals that much damage plus X|it deals that much damage plus X instead), where X is <amount>",
    lambda x: DamageRule(plus=1, for_each=x),
)
new_damage(
    "it deals that much damage plus an amount of damage equal to <amount> instead",
    lambda x: DamageRule(plus=1, for_each=x),
)
new_damage(
    f"(it|that source) deals half that damage, rounded down, {_TO_THE_SAME} instead",
    DamageRule(halves=True, replaces=True),
)
new_damage("prevent half that damage, rounded up", DamageRule(halves=True))
new_damage("prevent X of that damage, where X is <amount>", lambda x: DamageRule(plus=-1, for_each=x))
new_damage("prevent that damage", DamageRule(times=0))
new_damage("prevent <digits> of that damage", lambda n: DamageRule(plus=-n))
new_damage("prevent all but <digits> of that damage", lambda n: DamageRule(cap=n))
new_damage(
    "prevent that damage (and|.|,) <statement+>",
    lambda effects, words: DamageRule(times=0, then=effects, counts_all="prevented" not in words),
)


def damage_of(source: Affected | None, kind: DamageKind, damaged: Damaged | None, rule: DamageRule) -> Abilities:
    """Completes a rule that so far says only what becomes of the damage, with which damage it applies to."""
    to, who = damaged or (None, None)
    return (replace(rule, source=None if source == Filter() else source, to=to, who=who, combat=kind[0]),)


rule_effect("if <one object> would deal <damage kind> [to <damaged>], <new damage>", damage_of)
rule_effect(
    "if <one object> would deal <damage kind> to <damaged> while <condition>, <new damage>",
    lambda source, kind, damaged, condition, rule: damage_of(source, kind, damaged, replace(rule, condition=condition)),
)
rule_effect("if <damage kind> would be dealt to <damaged>, <new damage>", lambda *parts: damage_of(None, *parts))
rule_effect(
    "if <damage kind> would be dealt to <damaged> while <condition>, <new damage>",
    lambda kind, damaged, condition, rule: damage_of(None, kind, damaged, replace(rule, condition=condition)),
)
rule_effect(
    "if <damaged> would be dealt <damage kind>, <new damage>",
    lambda damaged, kind, rule: damage_of(None, kind, damaged, rule),
)


@rule_effect.phrase(
    "if <one object> would deal <compared count> damage to <damaged>, "
    f"(prevent that damage|(it|that source) deals <digits> damage {_TO_THE_SAME} instead)"
)
def _so_much_damage(source: Affected, size: Comparison, damaged: Damaged, new: int | None) -> Abilities | None:
    op, limit = size
    if not isinstance(limit, int):
        return None
    rule = DamageRule(times=0, plus=new or 0, only=(op, limit), replaces=new is not None)
    return damage_of(source, (None,), damaged, rule)


@effect.phrase("you gain protection from everything <duration>")
def _protected(until: Until) -> Effects:
    rules = DamageRule(who="you", times=0), RuleEffect("player hexproof", who="you")
    return tuple(by_side(None, SetUpEffect(rule, until)) for rule in rules)


@effect.phrase("<duration>, your life total can't change and you gain protection from everything")
def _protected_with_fixed_life(until: Until) -> Effects:
    return (ByHandStep("Your life total can't change."), *_protected(until))


damage_source = Symbol[Affected]("damage source")
damage_source("(<one object>|<plural description>)")
damage_source("<noun>", lambda noun: noun.filter if noun.object_word == "source" and noun.plural else None)

_PREVENT = "prevent all <damage kind> that would be dealt"
_PREVENTED = DamageRule(times=0)
rule_effect(
    f"{_PREVENT} [to <damaged>] [by <damage source>]",
    lambda kind, damaged, source: damage_of(source, kind, damaged, _PREVENTED),
)
rule_effect(
    "double all <damage kind> that <damage source> would deal",
    lambda kind, source: damage_of(source, kind, None, DamageRule(times=2)),
)
rule_effect(
    "prevent all <damage kind> [that] <one object> would deal [to <damaged>]",
    lambda kind, source, damaged: damage_of(source, kind, damaged, _PREVENTED),
)
rule_effect(
    f"{_PREVENT} to and dealt by (<one object>|<plural description>)",
    lambda k, w: damage_of(None, k, (w, None), _PREVENTED) + damage_of(w, k, None, _PREVENTED),
)


@effect.phrase(f"{_PREVENT} [to <damaged>] this turn [by <damage source>]")
@effect.phrase(f"{_PREVENT} [to <damaged>] [by <damage source>] this turn")
def _prevent_this_turn(kind: DamageKind, damaged: Damaged | None, source: Affected | None) -> Effects:
    return (SetUpEffect(damage_of(source, kind, damaged, _PREVENTED)[0]),)


effect(
    f"{_PREVENT} {{to and dealt by|to|by}} <named permanent> this turn",
    lambda kind, way, what: _prevent_for_permanent(kind, way, what),
)
effect(
    "prevent all <damage kind> <named permanent> would deal this turn",
    lambda kind, what: _prevent_for_permanent(kind, "by", what),
)
effect("prevent all <damage kind> ~ would deal this turn", lambda kind: _prevent_this_turn(kind, None, SELF))
named_permanent = Symbol[Objects]("named permanent")
named_permanent("<permanents>", lambda what: what if isinstance(what, Target) or getattr(what, "noun", None) else None)


def _prevent_for_permanent(kind: DamageKind, way: str, what: Objects) -> Effects:
    """Prevents the damage dealt to a permanent this turn, or by it, or both, as `way` says."""
    to = _prevent_this_turn(kind, (IT, None), None) if way.startswith("to") else ()
    return (Choose(what, helpful=way == "to"), *to, *(_prevent_this_turn(kind, None, IT) if way.endswith("by") else ()))


effect(f"{_PREVENT} this turn to <damaged>", lambda kind, damaged: _prevent_this_turn(kind, damaged, None))
effect(
    "prevent all <damage kind> that <damage source> would deal this turn",
    lambda kind, source: _prevent_this_turn(kind, None, source) if isinstance(source, Filter) else None,
)
