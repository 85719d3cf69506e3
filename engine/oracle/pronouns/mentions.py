"""An object that an ability has named, what was done to it, and which later words can mean it."""

from __future__ import annotations

from typing import NamedTuple

from engine.model import abilities as a
from engine.model.abilities import OTHER, SELF, THAT, Filter, Ref
from engine.oracle.drafts.nodes import (
    ATTACHED,
    EXILED,
    REST,
    Pronoun,
)
from engine.oracle.drafts.vocabulary import is_creature

MOVES = ("destroyed", "sacrificed", "exiled", "discarded", "revealed", "milled", "buried", "returned")
# The events and verbs that show an object to be, or to have been, somewhere other than the battlefield.
_ELSEWHERE = frozenset({*MOVES, "died", "left", "drawn", "cast", "countered", "manifested"})


class Mention(NamedTuple):
    """An object, or several, that the ability has named and that a later pronoun may mean."""

    ref: Ref | None  # None once the engine can no longer refer to it
    filter: Filter | None = None
    plural: bool | None = False
    # What was done to it. "second party" marks the other object in an event, and "unnamed" one that is only implied.
    verbs: frozenset[str] = frozenset()
    gone: bool = False  # It has left the battlefield.
    number: int = 0  # of the Name effect that keeps it, when `it` has come to mean something else


def revealed_and_exiled(mention: Mention) -> bool:
    """Whether these cards were revealed and then exiled, which took them out of "the rest"."""
    all_of_them = mention.plural and not mention.filter
    return "exiled" in mention.verbs and bool("revealed" in mention.verbs or all_of_them)


def verbs_of(effect: a.Effect | None) -> frozenset[str]:
    """The words by which a later sentence may say what the effect did, as in "destroyed this way"."""
    if isinstance(effect, a.Move):
        if effect.face_down:
            return frozenset({"manifested"})
        return frozenset(_MOVED_TO.get(effect.to, ("returned",)))
    if isinstance(effect, a.Fight):
        return frozenset({"damaged"} if effect.one_sided else ())
    if isinstance(effect, a.Life):
        return frozenset({"lost"} if effect.how == "lose" else ())
    if isinstance(effect, a.Counters):
        return frozenset({"removed"} if effect.remove else ())
    return frozenset(_VERBS.get(type(effect), "").split())


_MOVED_TO = {
    "exile": ("exiled",),
    "graveyard": ("milled", "buried"),
    "hand": ("returned", "put into a hand"),
    "battlefield": ("returned", "put into play"),
}
_VERBS: dict[type, str] = {
    a.Destroy: "destroyed buried", a.Sacrifice: "sacrificed", a.Discard: "discarded", a.Reveal: "revealed",
    a.Mill: "milled buried", a.Draw: "drawn", a.Tap: "tapped", a.CounterSpell: "countered", a.Create: "created",
    a.Damage: "damaged", a.Choose: "chosen",
}  # fmt: skip


def could_be(noun: frozenset[str], filter: Filter | None) -> bool:
    """Whether "that <noun>" can mean an object that fits the filter."""
    if filter is None or not noun or noun <= filter.has or noun == {"permanent"}:
        return True
    if filter.either:
        return any(could_be(noun, Filter(filter.has | part.has)) for part in filter.either)
    return noun == {"ability"} or (noun == {"creature"} and is_creature(filter)) or not filter.has - {"permanent"}


def _is_spell(mention: Mention) -> bool:
    if mention.verbs & {"sacrificed", "discarded", "destroyed"}:
        return False
    return "cast" in mention.verbs or mention.gone or not mention.filter or mention.filter.zone != "battlefield"


def _is_card(mention: Mention) -> bool:
    """Whether the object was named outside the battlefield, or has left it. Only then is it called a card."""
    if mention.gone or mention.verbs & _ELSEWHERE or mention.ref in (None, EXILED, REST):
        return True
    if mention.filter:
        return mention.filter.zone != "battlefield" or mention.filter.among is not None
    return mention.ref not in (SELF, ATTACHED, THAT, OTHER)


def may_mean(word: Pronoun, mention: Mention, permanent: bool) -> bool:
    """Whether the pronoun agrees with the mention in number, kind and what was done to it."""
    if word.verb and word.verb not in mention.verbs:
        return False
    if None not in (word.plural, mention.plural) and word.plural != mention.plural:
        return bool(word.plural and "revealed" in mention.verbs)  # "those cards" are all that were revealed
    if word.noun and mention.gone and mention.filter is None and not word.verb and mention.number:
        return False  # a card of no known type is not "that creature"
    if word.noun is not None and (mention.ref == SELF or not could_be(word.noun, mention.filter)):
        return False
    if word.noun == frozenset({"ability"}) and getattr(mention.filter, "zone", "") != "stack":
        return False
    if word.noun == frozenset() and mention.verbs & {"created", "changed"}:
        return False  # "that card" is not a token, nor the permanent being changed
    if "unnamed" in mention.verbs and word.noun not in (frozenset(), {"ability"}):
        return False
    return not (
        (word.spell and not _is_spell(mention))
        or (word.card and not _is_card(mention))
        or ("second party" in mention.verbs and word.noun is None)
        or (permanent and mention.gone and mention.ref != SELF)
    )


def is_a_rival(word: Pronoun, latest: Mention, other: Mention) -> bool:
    """Whether "that creature" could as well be another permanent that the ability's effects have picked."""
    both_picked = all(each.number and each.filter and not each.gone for each in (latest, other))
    return bool(
        word.noun and not word.verb and both_picked and other.number != latest.number and "created" not in other.verbs
    )
