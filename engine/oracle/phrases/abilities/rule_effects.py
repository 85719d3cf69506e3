"""Replacements and rules of the game."""

from __future__ import annotations

from typing import Literal

from msgspec.structs import replace

from engine.model.abilities import SELF, Amount, Counters, Filter, Idle, RuleEffect, SetUpEffect, StandingRule, Who
from engine.oracle.drafts.nodes import (
    ATTACHED,
    ENTERING,
    IT_OR_THEM,
    IT_WORD,
    Abilities,
    Affected,
    Effects,
    abilities_by_side,
)
from engine.oracle.drafts.shorthand import having, times
from engine.oracle.parser.symbols import Symbol
from engine.oracle.phrases.basics.conditions import KICKED_ONCE
from engine.oracle.phrases.basics.nouns import Noun
from engine.oracle.phrases.effects.permanent_actions import effect

law = Symbol[Abilities]("law")

one = Symbol[Affected]("one")  # any one thing: "a creature you control"
one("~", SELF)
one("it", IT_WORD)
one("(enchanted|equipped) <kind>", lambda noun: None if noun.plural else ATTACHED)
one("(a|{another}) <noun>", lambda other, noun: replace(noun.filter, other=bool(other)))

# Entering

_ENTERS = "enters [the battlefield]"
entry = Symbol[tuple[RuleEffect, ...]]("entry")
entry("tapped", (RuleEffect("enters tapped"),))
entry("with <counters> on (it|them|him|her)", lambda put: _with_counters(*put))
entry("with <counters> on it for each <each>", lambda put, n: _with_counters(put[0], times(put[1], n)))
entry("with a number of [additional] <counter> on (it|them) equal to <amount>", lambda k, n: _with_counters(k, n))
entry(
    "with <counters> on it for each time it was kicked",
    lambda put: (replace(_with_counters(*put)[0], condition=KICKED_ONCE),),
)
entry("tapped [and] with <counters> on it", lambda put: (RuleEffect("enters tapped"), *_with_counters(*put)))
law(f"<affected> {_ENTERS} <entry>", lambda who, laws: tuple(replace(each, what=what) for what in who for each in laws))


def _with_counters(kind: str, amount: Amount) -> tuple[RuleEffect]:
    return (RuleEffect("enters with", amount=amount, label=kind),)


effect(f"(~|it) {_ENTERS} with <counters> on it", lambda put: (Counters(ENTERING, *put),))

# Graveyards

_BURIED = "would be put into (a|its owner's) graveyard from anywhere"
law(f"if <one> {_BURIED}, exile it instead", lambda what: (RuleEffect("exile instead", what),))
law(f"if a card or token {_BURIED}, exile it instead", (RuleEffect("exile instead"),))
law(
    f"if ~ {_BURIED}, [reveal ~ and] shuffle it into its owner's library instead",
    (RuleEffect("shuffle instead", SELF),),
)
law(
    "if <one> would die, (exile (it|that card) instead|instead exile (it|that card))",
    lambda what: (RuleEffect("exile instead", what, label="dies"),),
)
law(
    "(creature|permanent|nonland permanent) cards in graveyards [and libraries] can't enter the battlefield",
    (RuleEffect("stay buried"),),
)
law("players can't cast spells from graveyards [or libraries]", (RuleEffect("stay buried"),))
law(
    "if <someone> would gain life, (that player|they) gains no life instead",
    lambda who: (RuleEffect("more life", who=who, times=0),),
)
law(
    "if ~ would die, shuffle it into (your|its owner's) library instead",
    (RuleEffect("shuffle instead", SELF, label="dies"),),
)
law(
    "play with the top card of your library revealed",
    abilities_by_side((RuleEffect("top revealed", who="you"),), (Idle(),)),
)
law("cards in graveyards lose all abilities", (RuleEffect("no graveyard abilities"),))
law("if you would play ~, exile it and cast a random lord from the command zone instead", (RuleEffect("calls a lord"),))


@law.phrase(
    "if a <noun> would be put into <whose> graveyard from anywhere, (exile (it|that card) instead|instead exile it "
    "[with a <counter> on it])"
)
def _exiled_instead(noun: Noun, who: Who, _: str | None) -> Abilities:
    return (RuleEffect("exile instead", replace(noun.filter, controller=who)),)


@effect.phrase("if a <things> would die this turn, exile it instead")
@effect.phrase("if <ref> would die this turn, exile (it|that creature) instead")
@effect.phrase("if a (creature|permanent) dealt damage this way would die this turn, exile it instead")
def _exiled_if_it_dies(what: Affected = IT_OR_THEM) -> Effects:
    return (SetUpEffect(RuleEffect("exile instead", what, label="dies")),)


# Doublers

_EVENTS = {"entering": "entered", "dying": "died", "attacking": "attacked"}
_MANY = {"twice": 2, "three times": 3, "double": 2, "triple": 3}
more = Symbol[tuple[int, int]]("more")  # times, plus
more("{twice|three times} (that many|that much)", lambda n: (_MANY[n], 0))
more("{double|triple} that", lambda n: (_MANY[n], 0))
more("(that many|that much) plus <digits>", lambda n: (1, n))


def _more(
    kind: Literal["more tokens", "more counters", "more life", "more mill"],
    more: tuple[int, int],
    *,
    what: Affected | None = None,
    who: Who = "everyone",
    label: str = "",
) -> Abilities:
    return (RuleEffect(kind, what, who, times=more[0], amount=more[1], label=label),)


law(
    "if an effect would create one or more tokens under your control, it creates <more> of those tokens instead",
    lambda m: _more("more tokens", m, who="you"),
)
law(
    "if one or more tokens would be created {under your control|}, <more> of those tokens are created instead",
    lambda yours, m: _more("more tokens", m, who="you" if yours else "everyone"),
)
law(
    "if an effect would put one or more counters on <one>, it puts <more> of those counters on that permanent instead",
    lambda what, m: _more("more counters", m, what=what),
)
law(
    "if one or more <counter> would be put on <one>, <more> <counter> are put on (it|that <kind>) instead",
    lambda kind, what, m, *_: _more("more counters", m, what=what, label=kind),
)
law(
    "if one or more counters would be put on <one>, <more> of each of those kinds of counters are put on (it|that "
    "<kind>) instead",
    lambda what, m, _: _more("more counters", m, what=what),
)
law("if you would gain life, you gain <more> life instead", lambda m: _more("more life", m, who="you"))
law(
    "if you would gain life, you gain that much life plus <digits> instead",
    lambda n: _more("more life", (1, n), who="you"),
)
law(
    "if a <things> {entering|dying|attacking} [the battlefield] causes a triggered ability of <one> to trigger, that "
    "ability triggers an additional time",
    lambda cause, how, what: (
        (RuleEffect("more triggers", what, amount=1, label=_EVENTS[how]),)
        if cause == having("creature") and how != "entering"
        else None
    ),
)
law(
    "if a triggered ability of <one> triggers, (it|that ability) triggers an additional time",
    lambda what: (RuleEffect("more triggers", what, amount=1),),
)
law(
    "<plurals> {entering|dying} [the battlefield] don't cause abilities to trigger",
    lambda what, how: (RuleEffect("no triggers", what, label=_EVENTS[how]),),
)
law(
    "<plurals> entering [the battlefield] or dying don't cause abilities to trigger",
    lambda what: tuple(RuleEffect("no triggers", what, label=e) for e in ("entered", "died")),
)

law(
    "if <someone> would mill one or more cards, they mill <more> cards instead",
    lambda who, m: None if m[1] else _more("more mill", m, who=who),
)

# What players may not do. These can also hold for a turn.

ban = Symbol[Abilities]("ban")
ban("<player> can't gain life", lambda who: (RuleEffect("more life", who=who, times=0),))
ban("damage can't be prevented", (RuleEffect("can't prevent"),))
ban("you can't lose the game and your opponents can't win the game", (RuleEffect("can't lose", who="you"),))
ban(
    "<player> can't cast <noun>",
    lambda who, n: (RuleEffect("can't cast", n.filter, who),) if n.holder == "spell" else None,
)
ban(
    "<player> can't cast more than <digits> spell each turn",
    lambda who, n: (RuleEffect("spell limit", who=who, amount=n),),
)
ban(
    "<player> can't draw more than <digits> card each turn",
    lambda who, n: (RuleEffect("draw limit", who=who, amount=n),),
)
ban("<player> can't draw cards", lambda who: (RuleEffect("draw limit", who=who, amount=0),))
ban("no more than <digits> creatures can attack [you] each combat", lambda n: (RuleEffect("attack limit", amount=n),))
ban("you (have|gain) (hexproof|shroud)", (RuleEffect("player hexproof", who="you"),))
law("<ban>")
law(
    "if you would draw a card while your library has no cards in it, you win the game instead",
    (RuleEffect("wins on empty draw", who="you"),),
)
effect(
    "<player> can't gain life for the rest of the game",
    lambda who: (SetUpEffect(RuleEffect("more life", who=who, times=0), "forever"),),
)
effect("<ban> <duration>", lambda laws, until: tuple(SetUpEffect(each, until) for each in laws))


@law.phrase(
    "<plurals> can't attack you [or planeswalkers you control] unless their controller pays <mana> for each <clause>"
)
def _attack_tax(what: Filter, cost: str, each: str) -> Abilities | None:
    if each not in {"of those creatures", "creature they control that's attacking you"}:
        return None
    return abilities_by_side((StandingRule(),), (RuleEffect("attack tax", replace(what, controller="opponents")),))


spells = Symbol[tuple[Filter, Who]]("spells")  # which, and whose
spells("[each] <noun>", lambda noun: (noun.filter, "everyone") if noun.holder == "spell" else None)
spells("[each] <noun> <controller> cast", lambda noun, who: (noun.filter, who) if noun.holder == "spell" else None)


@law.phrase("<spells> costs <mana> more to cast")
def _spell_tax(spells: tuple[Filter, Who], cost: str) -> Abilities:
    what, who = spells
    return (Idle(),) if who == "you" else abilities_by_side((StandingRule(),), (RuleEffect("spell tax", what, who),))
