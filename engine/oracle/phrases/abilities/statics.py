"""Abilities that simply hold: lords, anthems, sizes that are counted. Every phrase gives a tuple of abilities."""

from __future__ import annotations

from msgspec.structs import replace

from engine.model.abilities import (
    SELF,
    All,
    Amount,
    AsEnters,
    Asked,
    Both,
    Change,
    Compare,
    Condition,
    Count,
    CounterSpell,
    DamageRule,
    Discard,
    Effect,
    Enchant,
    Fact,
    Filter,
    GainControl,
    Idle,
    If,
    Joined,
    Keyword,
    Modify,
    Move,
    Not,
    Objects,
    On,
    Ref,
    RuleEffect,
    Sacrifice,
    SetUpEffect,
    Some,
    StandingRule,
    Stat,
    Static,
    Tap,
    Triggered,
)
from engine.oracle.drafts.nodes import (
    ATTACHED,
    IT_WORD,
    Abilities,
    Affected,
    Body,
    DraftAbility,
    Effects,
    Pronoun,
    Role,
    Sided,
    X,
    abilities_by_side,
    stand_in,
)
from engine.oracle.drafts.shorthand import having, plus
from engine.oracle.drafts.trees import find, holds, swap
from engine.oracle.parser.symbols import Symbol
from engine.oracle.phrases.basics.conditions import negated
from engine.oracle.phrases.basics.keywords import MEANINGS
from engine.oracle.phrases.basics.modifications import rule
from engine.oracle.phrases.basics.nouns import Noun, merged
from engine.oracle.phrases.effects.permanent_actions import effect

affected = Symbol[tuple[Affected, ...]]("affected")


@affected.phrase("<objects>")
def _affected(what: Objects) -> tuple[Affected, ...] | None:
    found: list[Affected] = []
    for part in what.parts if isinstance(what, Both) else (what,):
        if isinstance(part, All) and part.filter.zone == "battlefield":
            found.append(part.filter)
        elif isinstance(part, Ref | Pronoun):
            found.append(part)
        else:
            return None
    return tuple(found)


def _statics(affected: tuple[Affected, ...], change: Change) -> Abilities:
    return tuple(Static(what, change) for what in affected)


static = Symbol[Abilities]("static")
static(
    "<affected> [each|also] <changes>", lambda who, lasting: None if lasting.until else _statics(who, lasting.change)
)
static(
    "~ can't attack [or block] alone",
    (Static(SELF, rule("can't attack"), Compare(Count(having("creature", controller="you", other=True)), "=", 0)),),
)
static("all creatures able to block <affected> do so", lambda who: _statics(who, rule("must be blocked by all")))
static(
    "<plurals+> can't block (~|it)", lambda _, words: _statics((SELF,), rule(f"can't be blocked by {words.lower()}"))
)
static(
    "you may have <affected> assign (its|their) combat damage as though (it|they) weren't blocked",
    lambda who: _statics(who, rule("as though unblocked")),
)
static(
    "activated abilities of <affected> can't be activated [unless they are mana abilities]",
    lambda who: _statics(who, rule("can't activate")),
)
static(
    "each <things> has {unearth|flashback} [<mana>]",
    lambda cards, name, _: (Static(cards, rule(name)),) if cards.zone == "graveyard" else None,
)
static("players skip their untap steps", _statics((having("permanent"),), rule("doesn't untap")))
static("<affected> can't attack you [or planeswalkers you control]", lambda who: _cannot_attack(who))


def _cannot_attack(affected: tuple[Affected, ...]) -> Abilities | None:
    if not all(isinstance(what, Filter) and not what.controller for what in affected):
        return None
    return _statics(tuple(replace(what, controller="opponents") for what in affected), rule("can't attack"))


def _size(power: Amount | None, toughness: Amount | None) -> Abilities:
    return (Static(SELF, Change(base_power=power, base_toughness=toughness)),)


_MY = "(~'s|its) [base]"
static(f"{_MY} power and toughness are each equal to <amount>", lambda n: _size(n, n))
static(f"{_MY} power is [equal to] <amount>", lambda n: _size(n, None))
static(f"{_MY} toughness is [equal to] <amount>", lambda n: None if holds(n, Pronoun | Role) else _size(None, n))
static(
    f"{_MY} power is equal to <amount> and its toughness is equal to that number plus <digits>",
    lambda n, more: _size(n, plus(n, more)),
)
static("<totals>", lambda change: (Static(SELF, change),))
effect("<totals>", lambda change: (Modify(SELF, change, "forever"),))
totals = Symbol[Change]("totals")


@totals.phrase(f"{_MY} power is [equal to] <amount> and its [base] toughness is [equal to] their total toughness")
def _totals(power: Amount) -> Change | None:
    return (
        Change(base_power=power, base_toughness=replace(power, stat="toughness")) if isinstance(power, Stat) else None
    )


truth = Symbol[Abilities]("holds")
truth("(<static>|<law>)")
truth("<static> [,] and <static>", lambda a, b: a + b)
truth(
    "~ enters tapped and <changes>", lambda lasting: (RuleEffect("enters tapped", SELF), Static(SELF, lasting.change))
)
truth(
    "you and <plurals> have hexproof",
    lambda what: (RuleEffect("player hexproof", who="you"), Static(what, rule("hexproof"))),
)
truth(
    "<plurals> lose <keyword> and can't have or gain <keyword>",
    lambda what, lost, same: (
        abilities_by_side((Static(what, Change(loses=(lost[0].name,))),), None)
        if lost == same and what.controller == "opponents" and isinstance(lost[0], Keyword)
        else None
    ),
)
truth("<holds>, where X is <amount>", lambda abilities, x: swap(abilities, X, x))


def provided(condition: Condition, abilities: Abilities) -> Abilities | None:
    if abilities == _statics((SELF,), rule("can't be blocked")) and any(
        f.controller == "defending player" for f in find(condition, Filter)
    ):
        return None  # the heroes can see that for themselves
    conditional = [ability for ability in abilities if isinstance(ability, Static | RuleEffect | DamageRule)]
    if len(conditional) != len(abilities):
        first: DraftAbility = abilities[0]
        if len(abilities) == 1 and isinstance(first, Sided):
            sides = (side and provided(condition, side) for side in (first.horde, first.hero))
            return abilities_by_side(*sides)
        return abilities if all(isinstance(ability, Idle | StandingRule) for ability in abilities) else None
    return tuple(
        replace(a, condition=Joined("and", (condition, a.condition)) if a.condition else condition) for a in conditional
    )


proviso = Symbol[Condition]("proviso")
proviso("(as long as|if) <condition>")
proviso("unless <condition>", negated)
proviso("during your turn", Fact("your turn"))
proviso("during (turns other than yours|each opponent's turn)", Not(Fact("your turn")))

ability_sentence = Symbol[Abilities]("ability")  # one sentence
ability_sentence("<holds>")
ability_sentence("<proviso>, <holds>", provided)
ability_sentence("<holds> <proviso>", lambda abilities, condition: provided(condition, abilities))
ability_sentence("enchant <things>", lambda filter: (Enchant(filter),) if filter.zone == "battlefield" else None)
ability_sentence("you may exert ~ as it attacks", (Idle(),))
ability_sentence("enchant (player|opponent)", (Enchant(Filter(), helpful=False, player=True),))
ability_sentence(
    "you control enchanted <kind>", (Triggered((On("entered", SELF),), (GainControl(ATTACHED, "source leaves"),)),)
)

# Abilities whose effects may run on for several sentences.
opening = Symbol[Triggered | AsEnters]("opening")
opening(
    "you may exert ~ as (it|he|she) attacks. when you do, <rest>",
    lambda words: Triggered((On("attacked", SELF),), _body(f"You may exert ~. When you do, {words}")),
)
opening("as ~ enters [the battlefield], <rest>", lambda words: AsEnters(_body(words)))


def _body(words: str) -> Effects:
    return (stand_in(Body(words)),)


@opening.phrase("<cue>, [if <condition>,] <rest>")
def _triggered(cue: Triggered, condition: Condition | None, words: str) -> Triggered | None:
    if words.startswith("or ") or (words.startswith("if ") and not condition):
        return None
    both = Joined("and", (cue.condition, condition)) if cue.condition and condition else cue.condition or condition
    return replace(cue, effects=_body(words), condition=both)


@ability_sentence.phrase("whenever a creature dealt damage by ~ this turn dies, <sentence>")
def _slayer(effects: Effects) -> Abilities:
    """The bot cannot tell one of the heroes' creatures from another, so it asks."""
    was_hit = Asked("Was the creature that died dealt damage by ~ this turn?", 1)
    reward = SetUpEffect(Triggered((On("died", having("creature", controller="opponents")),), (If(was_hit, effects),)))
    return abilities_by_side((Triggered((On("hit creature", SELF),), (reward,), once_a_turn=True),), None)


def _on_casting(*effects: Effect) -> Abilities:
    """A Horde spell that could not have been cast is countered. A hero sees to their own."""
    return abilities_by_side((Triggered((On("cast", SELF),), effects),), (Idle(),))


@ability_sentence.phrase("cast ~ only if <condition>")
@ability_sentence.phrase("you can't cast ~ unless <condition>")
def _cast_only_if(condition: Condition) -> Abilities:
    return _on_casting(If(negated(condition), (CounterSpell(SELF),)))


@ability_sentence.phrase("as an additional cost to cast ~, <clause effect>")
def _extra_cost(effects: Effects) -> Abilities | None:
    cost = effects[0] if len(effects) == 1 else None
    if isinstance(cost, Discard) and isinstance(cost.count, int):
        means = Some(replace(cost.filter or Filter(), zone="hand"), cost.count)
    elif isinstance(cost, Sacrifice | Move | Tap) and isinstance(cost.what, Some) and not cost.what.up_to:
        means = cost.what
    else:
        return None
    enough = Compare(Count(replace(means.filter, controller="you")), ">=", means.count)
    return _on_casting(If(enough, effects, (CounterSpell(SELF),)))


@ability_sentence.phrase("<noun> you cast [with <trait>] have cascade")
def _cascades(spells: Noun, trait: Filter | None) -> Abilities | None:
    what = merged(replace(spells.filter, zone="battlefield"), trait or Filter())
    words = MEANINGS["cascade"].partition(", ")[2].replace("~", "that spell")
    return (Triggered((On("cast", what, "you"),), _body(words)),) if what else None


@ability_sentence.phrase("when you control no <things>, sacrifice ~")
def _depends_on(needed: Filter) -> Abilities:
    if "land" in needed.has:
        return (Idle(),)
    mine = replace(needed, controller="you")
    gone = Triggered((On("entered", SELF), On("left", mine)), (Sacrifice(SELF),), Compare(Count(mine), "=", 0))
    return abilities_by_side((gone,), (Idle(),))


@ability_sentence.phrase("<holds> <proviso>. otherwise, <holds>")
def _either_way(first: Abilities, condition: Condition, second: Abilities) -> Abilities | None:
    match first, second:
        case (Static() as usual,), (Static() as otherwise,) if otherwise.what == IT_WORD:
            return replace(usual, condition=condition), Static(usual.what, otherwise.change, negated(condition))
    return None


@ability_sentence.phrase("untap <permanents> during each other player's untap step")
def _untaps(what: Objects) -> Abilities:
    return (Triggered((On("upkeep", who="opponents"),), (Tap(what, "untap"),)),)
