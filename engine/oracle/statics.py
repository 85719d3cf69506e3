"""Abilities that simply hold: lords, anthems, sizes that are counted. Every phrase gives a tuple of abilities."""

from __future__ import annotations

from typing import Any

from msgspec.structs import replace

from engine.abilities import (
    SELF,
    All,
    Amount,
    AsEnters,
    Both,
    Change,
    Condition,
    DamageLaw,
    Enchant,
    Fact,
    Filter,
    GainControl,
    Idle,
    Joined,
    Law,
    Modify,
    Not,
    On,
    Ref,
    Standing,
    Stat,
    Static,
    Triggered,
)
from engine.oracle.changes import rule
from engine.oracle.conditions import negated
from engine.oracle.drafts import ATTACHED, Body, Pronoun, X, holds, plus, swap
from engine.oracle.effects import effect
from engine.oracle.parser import Symbol

Abilities = tuple[Any, ...]

affected = Symbol("affected")


@affected.phrase("<objects>")
def _affected(what: Any) -> tuple[Ref | Filter, ...] | None:
    parts = what.parts if isinstance(what, Both) else (what,)
    if all(isinstance(p, Ref | Pronoun) or (isinstance(p, All) and p.filter.zone == "battlefield") for p in parts):
        return tuple(part.filter if isinstance(part, All) else part for part in parts)
    return None


def _statics(affected: tuple[Any, ...], change: Change) -> Abilities:
    return tuple(Static(what, change) for what in affected)


static = Symbol("static")
static("<affected> [each|also] <changes>", lambda who, lasting: None if lasting.until else _statics(who, lasting.change))
static("all creatures able to block <affected> do so", lambda who: _statics(who, rule("must be blocked by all")))
static("<plurals+> can't block <affected>", lambda _, words, who: _statics(who, rule(f"can't be blocked by {words.lower()}")))
static("you may have <affected> assign (its|their) combat damage as though (it|they) weren't blocked", lambda who: _statics(who, rule("as though unblocked")))
static("activated abilities of <affected> can't be activated [unless they're mana abilities]", lambda who: _statics(who, rule("can't activate")))
static("<affected> can't attack you [or planeswalkers you control]", lambda who: _cannot_attack(who))


def _cannot_attack(affected: tuple[Any, ...]) -> Abilities | None:
    if not all(isinstance(what, Filter) and not what.controller for what in affected):
        return None
    return _statics(tuple(replace(what, controller="opponents") for what in affected), rule("can't attack"))


def _size(power: Amount | None, toughness: Amount | None) -> Abilities:
    return (Static(SELF, Change(base_power=power, base_toughness=toughness)),)


_MY = "(~'s|its) [base]"
static(f"{_MY} power and toughness are each equal to <amount>", lambda n: _size(n, n))
static(f"{_MY} power is [equal to] <amount>", lambda n: _size(n, None))
static(f"{_MY} toughness is [equal to] <amount>", lambda n: None if holds(n, Pronoun) else _size(None, n))
static(f"{_MY} power is equal to <amount> and its toughness is equal to that number plus <digits>", lambda n, more: _size(n, plus(n, more)))
static("<totals>", lambda change: (Static(SELF, change),))
effect("<totals>", lambda change: (Modify(SELF, change, "forever"),))
totals = Symbol("totals")


@totals.phrase(f"{_MY} power is [equal to] <amount> and its [base] toughness is [equal to] their total toughness")
def _totals(power: Amount) -> Change | None:
    return Change(base_power=power, base_toughness=replace(power, stat="toughness")) if isinstance(power, Stat) else None


truth = Symbol("holds")
truth("(<static>|<law>)")
truth("<static> and <static>", lambda a, b: a + b)
truth("<holds>, where X is <amount>", lambda abilities, x: swap(abilities, X, x))


def provided(condition: Condition, abilities: Abilities) -> Abilities | None:
    if not all(isinstance(ability, Static | Law | DamageLaw) for ability in abilities):
        return abilities if all(isinstance(ability, Idle | Standing) for ability in abilities) else None
    return tuple(
        replace(a, condition=Joined("and", (condition, a.condition)) if a.condition else condition) for a in abilities
    )


proviso = Symbol("proviso")
proviso("(as long as|if) <condition>")
proviso("unless <condition>", negated)
proviso("during your turn", Fact("your turn"))
proviso("during (turns other than yours|each opponent's turn)", Not(Fact("your turn")))

ability = Symbol("ability")  # one sentence
ability("<holds>")
ability("<proviso>, <holds>", provided)
ability("<holds> <proviso>", lambda abilities, condition: provided(condition, abilities))
ability("enchant <things>", lambda filter: (Enchant(filter),) if filter.zone == "battlefield" else None)
ability("enchant (player|opponent)", (Enchant(Filter(), helpful=False, player=True),))
ability("you control enchanted <kind>", (Triggered((On("entered", SELF),), (GainControl(ATTACHED, "source leaves"),)),))

# Abilities whose effects may run on for several sentences.
opening = Symbol("opening")
opening("<trigger>, [if <condition>,] <rest>", lambda on, condition, words: _triggered(on, condition, words))
opening("as ~ enters [the battlefield], <rest>", lambda words: (AsEnters(_body(words)),))


def _body(words: str) -> Any:
    return (Body(words),)


def _triggered(on: tuple[On, ...], condition: Condition | None, words: str) -> Abilities | None:
    return None if words.lower().startswith("if ") and not condition else (Triggered(on, _body(words), condition),)
