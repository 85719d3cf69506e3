"""Works out counts such as "for each creature destroyed this way", from what an ability has done so far."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from engine.model import abilities as a
from engine.model.abilities import IT, Filter, Ref
from engine.oracle.drafts.nodes import (
    REST,
    SEVERAL_PLAYERS,
    ThisWay,
    Unread,
)
from engine.oracle.pronouns.mentions import MOVES, could_be, verbs_of

if TYPE_CHECKING:
    from engine.oracle.pronouns.antecedents import Antecedents

COUNT = a.Value("this way")
_COUNTED_LATER = (*MOVES, "put into a hand", "put into play")


def count_of(named: Antecedents, way: ThisWay) -> a.Amount:
    """The amount for "this way", which must be about what the last effect did."""
    if way.verb == "revealed" and not named.hero and _shows_own_hand(named.last):
        way = replace(way, verb="chosen")
    if named.last is None or way.verb not in verbs_of(named.last):
        return _done_earlier(named, way)
    if named.hero and named.only_own_cards and getattr(named.last, "what", None) == REST:
        raise Unread  # The engine does not know how many of a hero's own cards were left.
    if way.verb.startswith("put ") and named.last is named.declinable:
        raise Unread  # If it was declined, the engine still has the count of the effect before it.
    if way.verb == "removed" and not named.hero and not isinstance(getattr(named.last, "what", None), Ref | a.Target):
        raise Unread  # The heroes do not say how many came off their undeclared permanents.
    if way.yours and getattr(named.last, "who", None) in SEVERAL_PLAYERS:
        raise Unread  # The engine has only one count, for all players together.
    chosen = getattr(getattr(named.last, "what", None), "filter", None) or getattr(named.last, "filter", None)
    wanted = replace(way.filter, has=way.filter.has - {"permanent"})
    if isinstance(named.last, a.Damage) and wanted != Filter():
        if named.last.who or named.bound is None:
            raise Unread
        return a.Math("*", a.Math("min", 1, COUNT), a.Count(replace(named.fill(way.filter), among=IT)))
    narrow = chosen and not chosen.either and chosen.has - {"permanent"}
    if wanted == Filter() or (narrow and wanted == Filter(wanted.has) and could_be(wanted.has, chosen)):
        return COUNT
    if named.bound is None:
        raise Unread
    return a.Count(replace(named.fill(way.filter), among=IT))


def _done_earlier(named: Antecedents, way: ThisWay) -> a.Amount:
    """The amount for "this way" when other effects have come between. The objects must still have a name."""
    done = [mention for mention in named.mentions if way.verb in mention.verbs and mention.number]
    if any(way.verb == "revealed" and mention.filter for mention in done):
        raise Unread  # The name is only for the card that was looked for.
    may_be_anothers = named.names_their_cards or way.verb not in ("exiled", "discarded", "milled")
    if way.yours and may_be_anothers:
        raise Unread
    if named.hero and way.verb != "destroyed":
        raise Unread  # They may be the hero's own cards, of which the engine keeps no count.
    if way.verb not in _COUNTED_LATER or len({mention.number for mention in done}) != 1:
        raise Unread
    return a.Count(replace(named.fill(way.filter), among=Ref("named", done[0].number)))


def _shows_own_hand(effect: a.Effect | None) -> bool:
    what = effect.what if isinstance(effect, a.Choose) else None
    return isinstance(what, a.Some) and (what.filter.zone, what.filter.controller) == ("hand", "you")
