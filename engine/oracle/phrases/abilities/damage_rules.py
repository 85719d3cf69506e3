"""Damage that is prevented or multiplied."""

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
    SetUpEffect,
    Target,
    Until,
    Who,
)
from engine.oracle.drafts.nodes import Abilities, Affected, Effects, by_side
from engine.oracle.parser.symbols import Symbol
from engine.oracle.phrases.abilities.rule_effects import law
from engine.oracle.phrases.effects.permanent_actions import effect

DamageKind = tuple[bool | None]  # `DamageRule.combat`, in a tuple because a bare None would reject the reading
Damaged = tuple[Affected | None, Who | None]  # the objects and the players that would be dealt damage

how = Symbol[DamageKind]("damage kind")
how("damage", (None,))
how("combat damage", (True,))
how("noncombat damage", (False,))

hit = Symbol[Damaged]("hit")
hit("(<one>|<plurals>)", lambda what: (what, None))
hit("<someone>", lambda who: (None, who))
hit("(a permanent or player|a creature or player|any target)", (None, None))
hit("an opponent or a permanent (an opponent controls|they control)", (Filter(controller="opponents"), "opponents"))
hit("you (or|and) (<one>|<plurals>)", lambda what: (what, "you"))

_THERE = (
    "[to (that permanent or player|that player or permanent|that player|that creature|that permanent|it|~|you|that "
    "creature or player)]"
)
becomes = Symbol[DamageRule]("new damage")
becomes(f"(it|that source) deals <more> damage {_THERE} instead", lambda m: DamageRule(times=m[0], plus=m[1]))
becomes(f"(it|that source) deals that much damage plus <digits> {_THERE} instead", lambda n: DamageRule(plus=n))
becomes("prevent that damage", DamageRule(times=0))
becomes("prevent <digits> of that damage", lambda n: DamageRule(plus=-n))
becomes("prevent all but <digits> of that damage", lambda n: DamageRule(cap=n))
becomes("prevent that damage (and|.) <command>", lambda effects: DamageRule(times=0, then=effects))


def _damage(source: Affected | None, kind: DamageKind, hit: Damaged | None, rule: DamageRule) -> Abilities:
    to, who = hit or (None, None)
    return (replace(rule, source=None if source == Filter() else source, to=to, who=who, combat=kind[0]),)


law("if <one> would deal <damage kind> [to <hit>], <new damage>", _damage)
law("if <damage kind> would be dealt to <hit>, <new damage>", lambda *parts: _damage(None, *parts))
law("if <hit> would be dealt <damage kind>, <new damage>", lambda hit, kind, rule: _damage(None, kind, hit, rule))


@effect.phrase("you gain protection from everything <duration>")
def _protected(until: Until) -> Effects:
    return (by_side(None, SetUpEffect(DamageRule(who="you", times=0), until)),)


@effect.phrase("<duration>, your life total can't change and you gain protection from everything")
def _untouchable(until: Until) -> Effects:
    return (ByHandStep("Your life total can't change."), *_protected(until))


source = Symbol[Affected]("damage source")
source("(<one>|<plurals>)")
source("<noun>", lambda noun: noun.filter if noun.holder == "source" and noun.plural else None)

_PREVENT = "prevent all <damage kind> that would be dealt"
_NONE = DamageRule(times=0)
law(f"{_PREVENT} [to <hit>] [by <damage source>]", lambda kind, hit, source: _damage(source, kind, hit, _NONE))
law(f"{_PREVENT} to and dealt by <one>", lambda k, w: _damage(None, k, (w, None), _NONE) + _damage(w, k, None, _NONE))


@effect.phrase(f"{_PREVENT} [to <hit>] this turn [by <damage source>]")
@effect.phrase(f"{_PREVENT} [to <hit>] [by <damage source>] this turn")
def _fog(kind: DamageKind, hit: Damaged | None, source: Affected | None) -> Effects:
    return (SetUpEffect(_damage(source, kind, hit, _NONE)[0]),)


effect(f"{_PREVENT} {{to and dealt by|to|by}} <chosen> this turn", lambda kind, way, what: _shielded(kind, way, what))
effect("prevent all <damage kind> <chosen> would deal this turn", lambda kind, what: _shielded(kind, "by", what))
effect("prevent all <damage kind> ~ would deal this turn", lambda kind: _fog(kind, None, SELF))
chosen = Symbol[Objects]("chosen")
chosen("<permanents>", lambda what: what if isinstance(what, Target) or getattr(what, "noun", None) else None)


def _shielded(kind: DamageKind, way: str, what: Objects) -> Effects:
    to = _fog(kind, (IT, None), None) if way.startswith("to") else ()
    return (Choose(what, helpful=way == "to"), *to, *(_fog(kind, None, IT) if way.endswith("by") else ()))


effect(f"{_PREVENT} this turn to <hit>", lambda kind, hit: _fog(kind, hit, None))
