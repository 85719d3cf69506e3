"""Effects that cast cards or copies of them, now or later, and those that make spells cheaper."""

from __future__ import annotations

from msgspec.structs import replace

from engine.model.abilities import (
    ANY_NUMBER,
    IT,
    All,
    Amount,
    CastCards,
    Choose,
    CopySpell,
    Effect,
    Fact,
    Filter,
    If,
    Instruct,
    Limit,
    May,
    Move,
    Node,
    Not,
    Objects,
    On,
    Ref,
    Repeat,
    Reveal,
    SetUpEffect,
    Some,
    Target,
    Triggered,
    Until,
)
from engine.oracle.drafts.nodes import (
    EXILED,
    IT_OR_THEM,
    REST,
    Effects,
    Pronoun,
    amend,
    amend_for_horde,
    as_pronoun,
    by_side,
)
from engine.oracle.drafts.shorthand import lacking
from engine.oracle.drafts.trees import contains, find, rewrite
from engine.oracle.parser.symbols import Symbol
from engine.oracle.phrases.basics.conditions import fact
from engine.oracle.phrases.basics.nouns import Noun, merged
from engine.oracle.phrases.effects.permanent_actions import effect, in_zone
from engine.oracle.phrases.effects.sentences import sentence

_FREE = "without paying (its|their) mana cost"
effect(
    f"(cast <selector> [{_FREE}]|play <ref> {_FREE})",
    lambda what: None if in_zone(what, "stack") and not isinstance(what, Pronoun) else (CastCards(what),),
)


# The Horde casts a card at the first chance that it gets. A hero reports it.
_CHANCES = (On("main phase", who="you"), On("after casting", who="you"), On("second main phase", who="you"))


def cast_later(cast: CastCards, lasts: Until) -> SetUpEffect:
    return SetUpEffect(Triggered(_CHANCES, (May((cast,), text="cast the exiled cards"),)), lasts, once=True)


def may_play(cards: Objects, lasts: Until) -> Effects | None:
    """Lets a player cast the cards later."""
    if isinstance(cards, Target) and cards.filter.controller == "you" and cards.filter.zone == "graveyard":
        return (by_side(Choose(cards, helpful=True), None), cast_later(CastCards(IT), lasts))
    if isinstance(cards, Some | All):
        known = as_pronoun(cards.filter.among) or (cards.filter.controller == "you" and not cards.filter.among)
        return (by_side(cast_later(CastCards(cards), lasts), None),) if known and cards.filter.zone != "stack" else None
    if not isinstance(cards, Ref | Pronoun):
        return None
    picked = CastCards(Some(Filter(among=cards), ANY_NUMBER, up_to=True))
    reported = Triggered((On("reported", who="you", label="cast a card exiled by ~"),), (picked,))
    return (by_side(cast_later(CastCards(cards), lasts), SetUpEffect(reported, lasts)),)


permission_time = Symbol[Until]("permission time")
permission_time("(this turn|until end of turn)", "turn")
permission_time("until your next turn", "next turn")
permission_time(
    "(until the end of your next turn|until your next end step|until you exile another card with ~)", "forever"
)
permission_time("for as long as (it|that card|they|those cards) remains exiled", "forever")
permission_time("for as long as (you control ~|~ remains on the battlefield)", "source leaves")

# Spells that are still cards somewhere: "an instant or sorcery spell from your hand".
spells = Symbol[Some]("spells")


@spells.phrase("[<how many>] <noun> <spells from> [<qualifier>]")
def _spells(count: tuple[Amount, bool] | None, noun: Noun, place: Filter, detail: Filter | None) -> Some | None:
    cards = merged(replace(noun.filter, zone="battlefield", lacks=noun.filter.lacks | {"land"}), place)
    cards = cards and merged(cards, detail or Filter())
    if not cards or noun.object_word != "spell" or not (count or noun.plural):
        return None
    return Some(cards, count[0] if count else ANY_NUMBER, up_to=True)


spells_from = Symbol[Filter]("spells from")
spells_from("<spells among>")
spells_from("from your {hand|graveyard}", lambda zone: Filter(controller="you", zone=zone))

playable = Symbol[Objects]("playable")
playable("<selector> [from exile]")
playable("<ref> from your graveyard")
playable("<spells>")

effect(f"you may [look at and] (play|cast) <playable> [{_FREE}] <permission time> [{_FREE}]", may_play)
effect(f"<permission time>, you may (play|cast) <playable> [{_FREE}]", lambda lasts, cards: may_play(cards, lasts))


@effect.phrase(f"cast <spells> [{_FREE}]")
def _cast_some(cards: Some) -> Effects:
    """The Horde must know the cards, and a hero's own are their own business."""
    cast = CastCards(cards)
    return (by_side(cast, cast if cards.filter.among else None),)


spells_among = Symbol[Filter]("spells among")
spells_among(
    "from among (them|those [exiled|nonland] cards|the exiled cards|[the] [nonland] cards exiled this way)",
    Filter(among=IT_OR_THEM),
)
spells_among("from among [the] cards exiled with (~|it)", Filter(among=EXILED))
effect(
    f"play lands and cast spells <spells among> {_FREE}",
    lambda place: (by_side(None, CastCards(Some(place, ANY_NUMBER, up_to=True))),),
)


effect("cast a random lord", (by_side(CastCards(Some(Filter(controller="you", zone="command"))), None),))


@effect.phrase("discover <number>")
def _discover(most: Amount) -> Effects:
    found = replace(lacking("land"), limits=(Limit("mana value", "<=", most),))
    keep = If(Not(Fact("did")), (Move(IT, "hand"),))
    cast = May((CastCards(IT),), text="cast it")
    horde = (Reveal(1, found), cast, keep, Move(REST, "library", "bottom"))
    return (by_side(Repeat(1, horde), Instruct("you", "discover {n}", most)),)


@sentence.phrase("if (a spell cast this way|that spell) would be put into (a|your|their) graveyard, exile it instead")
def _then_exiled() -> Effects:
    return amend(_exiled_after)


def _exiled_after(before: Effects) -> Effects | None:
    def exiling(cast: Node) -> Node | None:
        if not isinstance(cast, CastCards):
            return None
        own = all(each.controller == "you" and each.zone == "graveyard" for each in list(find(cast, Filter))[:1])
        after = replace(cast, then_exile=True)
        return by_side(after if own and contains(cast, Filter) else None, after)

    after = rewrite(before, exiling)
    return None if after == before else after


@effect.phrase("<selector> gains flashback until end of turn")
def _gains_flashback(cards: Objects) -> Effects | None:
    if not (isinstance(cards, Target | All) and cards.filter.zone == "graveyard" and cards.filter.controller == "you"):
        return None
    return (by_side(Choose(cards, helpful=True), None), cast_later(CastCards(IT, then_exile=True), "turn"))


sentence(
    "the flashback cost is equal to (its|that card's) mana cost",
    amend_for_horde(lambda before: before if contains(before, CastCards) else None),
)

# Copies

effect(
    "copy <ref>, except (it|the copy) isn't legendary", lambda what: (by_side(CopySpell(what, legendary=False), None),)
)
sentence(f"[if you do,] you may cast the copy [{_FREE}]", lambda: amend_for_horde(_copies_are_cast))
sentence(f"copy <ref>, then you may cast the copy [{_FREE}]", lambda cards: (_cast_copies(cards),))


def _cast_copies(cards: Ref) -> Effect:
    return by_side(May((CastCards(cards, copies=True),), text="cast the copy"), None)


def _copies_are_cast(before: Effects) -> Effects | None:
    """What the sentence before copied was a card, and not a spell."""
    after = rewrite(before, lambda e: _cast_copies(e.what) if isinstance(e, CopySpell) and e.count == 1 else None)
    return None if after == before else after


# The Horde has all the mana that it needs (A9). A hero's own cards are read apart from the grammar.

about_costs = Symbol[bool]("about costs")
about_costs("[the next] <noun> you cast [from exile] this turn costs <mana> less to cast [for each <any words>]", True)
about_costs("the next <noun> you cast this turn has (convoke|improvise|affinity for <any words>)", True)
about_costs("you have no maximum hand size (for the rest of the game|<duration>)", True)
about_costs("until end of (turn|combat), you don't lose this mana as steps end", True)
about_costs("until end of (turn|combat), you don't lose unspent [<color>] mana as steps [and phases] end", True)
about_costs("you can't spend this mana to <any words>", True)
about_costs("the next <noun> you cast this turn can be cast as though it had flash", True)
about_costs("<duration>, <noun> you cast costs <mana> less to cast", True)
about_costs("this mana can't be spent to <any words>", True)
effect("<about costs+>", lambda _, words: (by_side(Instruct("you", words), None),))


@sentence.phrase("during any turn <any words>, you may (play|cast) <ref>")
def _in_such_a_turn(deed: str, cards: Ref) -> Effects | None:
    conditions = fact.read(f"{deed} this turn")
    if len(conditions) != 1:
        return None
    cast = Triggered(_CHANCES, (May((CastCards(cards),), text="cast the exiled cards"),), conditions[0])
    return (by_side(SetUpEffect(cast, "forever", once=True), None),)
