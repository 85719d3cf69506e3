"""Coins that are flipped for each creature, clashes, and other sentences that rest on the one before."""

from __future__ import annotations

from msgspec.structs import replace

from engine.model.abilities import (
    ATTACKS_A_PLAYER,
    IT,
    SELF,
    THAT,
    All,
    Asked,
    CastCards,
    Change,
    Choose,
    ChoosePlayer,
    Compare,
    Condition,
    Count,
    Create,
    Damage,
    Destroy,
    Fact,
    Fight,
    Filter,
    ForEach,
    If,
    Instruct,
    Is,
    Joined,
    Keyword,
    Modify,
    Not,
    Ref,
    Repeat,
    Reveal,
    SetUpEffect,
    Some,
    Stat,
    Target,
    Token,
)
from engine.oracle.drafts.nodes import (
    DEVOURED,
    DID,
    THAT_MUCH,
    Effects,
    Pronoun,
    ThisWay,
    amend,
    amend_for_horde,
    by_side,
    stand_in,
)
from engine.oracle.drafts.trees import contains, occurs, swap
from engine.oracle.phrases.basics.conditions import asked, fact
from engine.oracle.phrases.basics.nouns import Noun
from engine.oracle.phrases.effects.permanent_actions import effect
from engine.oracle.phrases.effects.sentences import sentence


@sentence.phrase("flip a coin for each <description>")
def _coin_for_each(filter: Filter) -> Effects:
    return (Choose(Some(filter, by_coin=True)),)


sentence("destroy each <bare noun> whose coin comes up tails", lambda _: amend(_losers_are_destroyed))


def _losers_are_destroyed(before: Effects) -> Effects | None:
    match before:
        case (Choose(Some(by_coin=True) as losers),):
            return (Destroy(losers),)
    return None


# The Horde keeps its card on top.
_CLASH = Instruct("an opponent", "clash: reveal the top card of your library, then put it on the top or the bottom")
_WINS_CLASH = Compare(
    Stat("mana value", Ref("top")), ">", Asked("What is the mana value of the hero's card in the clash?", 2)
)

effect("clash with an opponent", (by_side(_CLASH, Repeat(1, (Reveal(who="horde"),))),))
sentence("if you win, <statement>", lambda effects: amend(_after_a_clash, effects))


def _after_a_clash(before: Effects, effects: Effects) -> Effects | None:
    wins = by_side(_WINS_CLASH, asked("you win the clash"))
    return (*before, If(wins, effects)) if occurs(_CLASH, before[-1]) else None


sentence(
    "when you pay this cost one or more times, <sentence>",
    lambda effects: (by_side(If(DID, swap(effects, THAT_MUCH, 1)), None),),
)
sentence(
    "if you can't {sacrifice|discard|exile} a <bare noun>, <statement>",
    lambda verb, noun, effects: (
        If(Compare(stand_in(ThisWay(verb.removesuffix("e") + "ed", noun.filter)), "=", 0), effects),
    ),
)
sentence("each of those tokens fights a different one of those creatures", lambda: amend(_each_token_fights))


def _each_token_fights(before: Effects) -> Effects | None:
    match before:
        case (Create(Token(), Count(foes)) as create,):
            return (ForEach(All(foes), (replace(create, count=1), Fight(IT, THAT))),)
    return None


sentence("if you cast a spell this way, <statement>", lambda effects: amend(_if_cast, effects))


def _if_cast(before: Effects, effects: Effects) -> Effects | None:
    casts_now = contains(before[-1], CastCards) and not contains(before, SetUpEffect)
    return (*before, If(DID, effects)) if casts_now and not contains(effects, Pronoun) else None


@fact.phrase("you {discard|exile|sacrifice|reveal|mill} (one or more|at least one) <noun> this way")
def _one_or_more(verb: str, noun: Noun) -> Condition:
    return Compare(stand_in(ThisWay(verb.removesuffix("e") + "ed", noun.filter, yours=True)), ">=", 1)


fact("you controlled <ref>", lambda ref: by_side(Is(ref, Filter(controller="you")), None))
fact(
    "you don't control <ref>",
    lambda ref: None if ref == SELF else by_side(Not(Is(ref, Filter(controller="you"))), None),
)


sentence(
    "if a player is dealt damage this way, <statement>", lambda effects: amend_for_horde(_if_a_player_is_hit, effects)
)


def _if_a_player_is_hit(before: Effects, effects: Effects) -> Effects | None:
    """The one target was a player if the damage left no permanent as "it"."""
    match before[-1]:
        case Damage(to=Target(count=1, players="any"), who=None):
            is_hit = Joined("and", (DID, Not(Is(IT, Filter()))))
            return (*before, If(is_hit, effects))
    return None


fact("(it|the coin) comes up {heads|tails}", lambda side: Fact("coin") if side == "heads" else Not(Fact("coin")))

fact(
    "you (put|return|returned) <compared count> <noun> "
    "{into your hand|to your hand|onto the battlefield|to the battlefield} this way",
    lambda comparison, noun, place: (
        None
        if comparison[0] != ">="
        else by_side(
            Compare(
                stand_in(ThisWay("put into a hand" if "hand" in place else "put into play", noun.filter)), *comparison
            ),
            None,
        )
    ),
)
fact(
    "you (draw|drew) <compared count> cards this way",
    lambda comparison: (
        by_side(Compare(stand_in(ThisWay("drawn")), *comparison), None) if comparison[0] == ">=" else None
    ),
)
fact(
    "(it|~) devoured a creature",
    by_side(Compare(Count(Filter(among=DEVOURED)), ">=", 1), asked("it devoured a creature")),
)


sentence("~ attacks that player this combat if able", amend_for_horde(lambda before: _at_that_player(before)))


def _at_that_player(before: Effects) -> Effects | None:
    """The Horde's choice of an opponent is the hero whom the creature would attack, so it only spares planeswalkers."""
    sent = Modify(SELF, Change(gains=(Keyword(ATTACKS_A_PLAYER, text=ATTACKS_A_PLAYER),)), "combat")
    return (*before, sent) if before[-1] == ChoosePlayer("an opponent") else None
