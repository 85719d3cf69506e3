"""Replacement effects and changes to the rules of the game, such as entering tapped or doubling tokens."""

from __future__ import annotations

from msgspec.structs import replace

from engine.model.abilities import (
    SELF,
    Compare,
    Filter,
    Idle,
    If,
    RuleEffect,
    RuleKind,
    SetUpEffect,
    StandingRule,
    Who,
)
from engine.oracle.drafts.nodes import (
    ATTACHED,
    IT_OR_THEM,
    IT_WORD,
    Abilities,
    Affected,
    Effects,
    ThisWay,
    abilities_by_side,
    stand_in,
)
from engine.oracle.parser.symbols import Symbol
from engine.oracle.phrases.basics.nouns import Noun
from engine.oracle.phrases.effects.permanent_actions import effect

rule_effect = Symbol[Abilities]("rule effect")

one_object = Symbol[Affected]("one object")  # "~", "a creature you control"
one_object("~", SELF)
one_object("it", IT_WORD)
one_object("(enchanted|equipped) <bare noun>", lambda noun: None if noun.plural else ATTACHED)
one_object("(a|{another}) <noun>", lambda other, noun: replace(noun.filter, other=bool(other)))


@one_object.phrase("(a|{another}) <bare noun> or (a|{another}) <noun>")
def _one_or_other(other: str | None, first: Noun, also_other: str | None, second: Noun) -> Filter | None:
    """A "you control" at the end is about both."""
    kind = replace(second.filter, controller=None)
    if any(each != Filter(each.has, each.lacks) for each in (first.filter, kind)):
        return None
    return Filter(either=(first.filter, kind), controller=second.filter.controller, other=bool(other or also_other))


rule_effect(
    "the <quote> doesn't apply [to <plural description>]",  # The Horde ignores the legend rule anyway (A9).
    lambda _, what: abilities_by_side((Idle(),), (RuleEffect("no legend rule", what),)),
)
rule_effect(
    "lands you control enter untapped",
    abilities_by_side((RuleEffect("enters untapped", Filter(frozenset({"land"}), controller="you")),), (Idle(),)),
)

# Graveyards

_TO_GRAVEYARD = "would be put into (a|its owner's) graveyard from anywhere"
rule_effect(f"if <one object> {_TO_GRAVEYARD}, exile it instead", lambda what: (RuleEffect("exile instead", what),))
rule_effect(f"if a card or token {_TO_GRAVEYARD}, exile it instead", (RuleEffect("exile instead"),))
rule_effect(
    f"if ~ {_TO_GRAVEYARD}, [reveal ~ and] shuffle it into its owner's library instead",
    (RuleEffect("shuffle instead", SELF),),
)
rule_effect(
    "(creature|permanent|nonland permanent) cards in graveyards [and libraries] can't enter the battlefield",
    (RuleEffect("stay buried"),),
)
rule_effect("players can't cast spells from graveyards [or libraries]", (RuleEffect("stay buried"),))
rule_effect(
    "if <any player> would gain life, (that player|they) gains no life instead",
    lambda who: (RuleEffect("more life", who=who, times=0),),
)
rule_effect(
    "if a card or token would be put into <whose> graveyard from anywhere, exile it instead",
    lambda who: (RuleEffect("exile instead", Filter(owner=who)),) if who == "you" else None,
)
rule_effect(
    "players play with the top card of their libraries revealed",
    abilities_by_side((RuleEffect("top revealed", who="you"), StandingRule()), None),
)
rule_effect(
    "play with the top card of your library revealed",
    abilities_by_side((RuleEffect("top revealed", who="you"),), (Idle(),)),
)
rule_effect("cards in graveyards lose all abilities", (RuleEffect("no graveyard abilities"),))
rule_effect(
    "if you would play ~, exile it and cast a random lord from the command zone instead", (RuleEffect("calls a lord"),)
)


@rule_effect.phrase(
    "if a <noun> would be put into <whose> graveyard from anywhere, (exile (it|that card) instead|instead exile it "
    "[with a <counter> on it])"
)
def _exiled_instead(noun: Noun, who: Who, _: str | None) -> Abilities:
    return (RuleEffect("exile instead", replace(noun.filter, controller=who), label=noun.object_word or ""),)


@effect.phrase("if a <description> would die this turn, exile it instead")
@effect.phrase("if <ref> would die this turn, exile (it|that creature) instead")
def _exiled_if_it_dies(what: Affected) -> Effects:
    return (SetUpEffect(RuleEffect("exile instead", what, label="dies")),)


effect(
    "if a (creature|permanent) dealt damage this way would die this turn, exile it instead",
    (If(Compare(stand_in(ThisWay("damaged")), ">=", 1), _exiled_if_it_dies(IT_OR_THEM)),),
)

# Doublers

_EVENTS = {"entering": "entered", "dying": "died", "attacking": "attacked", "being dealt damage": "damaged"}
_MANY = {"twice": 2, "three times": 3, "double": 2, "triple": 3}
increase = Symbol[tuple[int, int]]("increase")  # what to multiply by, and what to add
increase("{twice|three times} (that many|that much)", lambda n: (_MANY[n], 0))
increase("{double|triple} that", lambda n: (_MANY[n], 0))
increase("(that many|that much) plus <digits>", lambda n: (1, n))


def _increased(
    kind: RuleKind,
    increase: tuple[int, int],
    *,
    what: Affected | None = None,
    who: Who = "everyone",
    label: str = "",
) -> Abilities:
    """A rule effect that multiplies something by the first number of `increase`, and then adds the second."""
    return (RuleEffect(kind, what, who, times=increase[0], amount=increase[1], label=label),)


rule_effect(
    "if an effect would create one or more tokens under your control, it creates <increase> of those tokens instead",
    lambda m: _increased("more tokens", m, who="you"),
)
rule_effect(
    "if one or more tokens would be created {under your control|}, <increase> of those tokens are created instead",
    lambda yours, m: _increased("more tokens", m, who="you" if yours else "everyone"),
)
rule_effect(
    "if an effect would put one or more counters on <one object>, it puts <increase> of those counters on that "
    "permanent instead",
    lambda what, m: _increased("more counters by effects", m, what=what),
)
rule_effect(
    "if one or more <counter> would be put on <one object>, <increase> <counter> are put on "
    "(it|that <bare noun>) instead",
    lambda kind, what, m, *_: _increased("more counters", m, what=what, label=kind),
)
rule_effect(
    "if one or more counters would be put on <one object>, <increase> of each of those kinds of counters are put "
    "on (it|that <bare noun>) instead",
    lambda what, m, _: _increased("more counters", m, what=what),
)
rule_effect(
    "if you would gain life [while <condition>], you gain <increase> life instead",
    lambda condition, m: (RuleEffect("more life", who="you", times=m[0], amount=m[1], condition=condition),),
)
rule_effect(
    "if you would gain life, you gain that much life plus <digits> instead",
    lambda n: _increased("more life", (1, n), who="you"),
)
rule_effect(
    "if a <description> {entering|dying|attacking|being dealt damage} [the battlefield] causes a triggered ability of "
    "<one object> to trigger, that ability triggers an additional time",
    lambda cause, how, what: (RuleEffect("more triggers", what, amount=1, label=_EVENTS[how], cause=cause),),
)
rule_effect(
    "if you casting or copying a <noun> causes a triggered ability of <one object> to trigger, that ability triggers "
    "an additional time",
    lambda spell, what: abilities_by_side(
        None,
        tuple(
            RuleEffect("more triggers", what, amount=1, label=event, cause=replace(spell.filter, controller="you"))
            for event in ("cast", "copied")
        ),
    ),
)
rule_effect(
    "if (a triggered|an) ability of <one object> triggers [while <condition>], (it|that ability) triggers an "
    "additional time",
    lambda what, condition: (RuleEffect("more triggers", what, amount=1, condition=condition),),
)
rule_effect(
    "if a player drawing a card causes a triggered ability of <one object> to trigger, that ability triggers an "
    "additional time",
    lambda what: (RuleEffect("more triggers", what, amount=1, label="drawn"),),
)
rule_effect(
    "<plural description> {entering|dying} [the battlefield] don't cause abilities to trigger",
    lambda what, how: (RuleEffect("no triggers", what, label=_EVENTS[how]),),
)
rule_effect(
    "<plural description> entering [the battlefield] don't cause abilities of permanents your opponents control to "
    "trigger",
    lambda what: (RuleEffect("no triggers", what, "opponents", label="entered"),),
)
rule_effect(
    "<plural description> entering [the battlefield] or dying don't cause abilities to trigger",
    lambda what: tuple(RuleEffect("no triggers", what, label=e) for e in ("entered", "died")),
)


more_cards = Symbol[tuple[int, int]]("more cards")
more_cards("<increase> cards")
more_cards("that many cards plus <digits>", lambda n: (1, n))


@rule_effect.phrase("if an opponent would mill one or more cards, they mill <more cards> instead")
def _more_milling(more: tuple[int, int]) -> Abilities:
    return _increased("more mill", more, who="opponents")


rule_effect(
    "if one or more <bare noun> would be created under your control, that many <token> are created instead",
    lambda noun, token: (RuleEffect("other tokens", noun.filter, "you", token=token),),
)
rule_effect(
    "(if one or more <bare noun> would be created under your control, those tokens plus (an additional|a) <token> are "
    "created instead|if you would create one or more <bare noun>, instead create those tokens plus (an additional|a) "
    "<token>)",
    lambda noun, token: (RuleEffect("extra token", noun.filter, "you", token=token),),
)
rule_effect(
    "if one or more <bare noun> would be created under your control, those tokens plus that many <token> are created "
    "instead",
    lambda noun, token: (RuleEffect("extra token", noun.filter, "you", label="each", token=token),),
)
effect(
    "<duration>, if one or more tokens would be created under your control, <increase> of those tokens are created "
    "instead",
    lambda until, m: (SetUpEffect(_increased("more tokens", m, who="you")[0], until),),
)

# What players may not do. An effect can also forbid these for a time.

prohibition = Symbol[Abilities]("prohibition")
prohibition("<player> can't gain life", lambda who: (RuleEffect("more life", who=who, times=0),))
prohibition(
    "{combat|} damage [that would be dealt by <damage source>] can't be prevented",
    lambda combat, source: (RuleEffect("can't prevent", source, label=combat or ""),),
)
prohibition(
    "you can't win the game and your opponents can't lose the game", (RuleEffect("can't lose", who="opponents"),)
)
prohibition("players can't lose the game or win the game", (RuleEffect("can't lose"),))
prohibition("you can't lose the game [and [your] opponents can't win the game]", (RuleEffect("can't lose", who="you"),))
prohibition(
    "<player> can't cast <noun>",
    lambda who, n: (RuleEffect("can't cast", n.filter, who),) if n.object_word == "spell" else None,
)
prohibition(
    "<player> can't cast more than <digits> <noun> each turn",
    lambda who, n, spells: (
        (RuleEffect("spell limit", None if spells.filter == Filter(zone="stack") else spells.filter, who, n),)
        if spells.object_word == "spell"
        else None
    ),
)
prohibition(
    "<player> can't draw more than <digits> card each turn",
    lambda who, n: (RuleEffect("draw limit", who=who, amount=n),),
)
prohibition(
    "<player> can't draw cards or gain life",
    lambda who: (RuleEffect("draw limit", who=who, amount=0), RuleEffect("more life", who=who, times=0)),
)
prohibition(
    "<noun> can't be cast", lambda n: (RuleEffect("can't cast", n.filter),) if n.object_word == "spell" else None
)
prohibition("<player> can't draw cards", lambda who: (RuleEffect("draw limit", who=who, amount=0),))
prohibition(
    "no more than <digits> creatures can attack {you|} each combat",
    lambda n, you: (RuleEffect("attack limit", who="opponents" if you else "everyone", amount=n),),
)
prohibition("you (have|gain) (hexproof|shroud)", (RuleEffect("player hexproof", who="you"),))
rule_effect("<prohibition>")
rule_effect(
    "if you would draw a card while your library has no cards in it, you win the game instead",
    (RuleEffect("wins on empty draw", who="you"),),
)
effect(
    "<player> can't gain life for the rest of the game",
    lambda who: (SetUpEffect(RuleEffect("more life", who=who, times=0), "forever"),),
)
effect("<prohibition> <duration>", lambda rules, until: tuple(SetUpEffect(each, until) for each in rules))


@rule_effect.phrase(
    "<plural description> can't attack you [or planeswalkers you control] unless their controller pays <mana> "
    "for each <any words>"
)
def _attack_tax(what: Filter, cost: str, each: str) -> Abilities | None:
    """A cost to attack. The heroes pay the Horde's by themselves, and the engine applies a hero's to the Horde."""
    if each not in {"of those creatures", "creature they control that's attacking you"}:
        return None
    return abilities_by_side((StandingRule(),), (RuleEffect("attack tax", replace(what, controller="opponents")),))


taxed_spells = Symbol[tuple[Filter, Who]]("taxed spells")  # which spells, and who casts them
taxed_spells("[each] <noun>", lambda noun: (noun.filter, "everyone") if noun.object_word == "spell" else None)
taxed_spells(
    "[each] <noun> <controller> cast", lambda noun, who: (noun.filter, who) if noun.object_word == "spell" else None
)


@rule_effect.phrase("<taxed spells> costs <mana> more to cast")
def _spell_tax(spells: tuple[Filter, Who], cost: str) -> Abilities:
    what, who = spells
    return (Idle(),) if who == "you" else abilities_by_side((StandingRule(),), (RuleEffect("spell tax", what, who),))
