"""Turns the part of an effect that falls on the heroes' unseen cards into a to-do."""

from __future__ import annotations

import re
from collections.abc import Sequence

from engine import folding, reports, select
from engine.abilities import Event, Tally
from engine.play import Play
from engine.state import HORDE, UNSEEN, Frame, Thing


def order(
    play: Play, thing: Thing, pattern: str, *, times: int = 1, event: Event | None = None, sure: bool = True
) -> None:
    """`pattern` has {} for the cards. `event` is what may then happen to them, which is asked if a card watches."""
    text = (
        pattern.replace("{}", thing.noun + ", at random," * thing.at_random)
        .replace(",,", ",")
        .replace(", (", " (")
        .rstrip(",")
    )
    removes = event in ("died", "sacrificed", "left") and thing.zone == "battlefield" and thing.count > 0
    play.order(thing.hero, text, times=times, picks=thing.count * thing.at_random, removes=removes)
    if event:
        reports.owe(play, event, thing, thing.count * times * sure, text)


def filled(frame: Frame, text: str) -> str:
    """Words of a card's, with their numbers put in."""
    text = re.sub(r"\bthat (?:many|much)\b", str(frame.that_many or frame.this_way), text)
    return re.sub(r"\bX\b", str(frame.x), text) if frame.x else text


def asked(frame: Frame, text: str) -> str:
    """Likewise, for a question to the heroes, in which the Horde's "you" would mislead."""
    return re.sub(r"\byou\b", "the Horde", filled(frame, text)) if frame.you == HORDE else filled(frame, text)


def split(
    play: Play,
    frame: Frame,
    things: Sequence[Thing],
    pattern: str,
    event: Event | None = None,
    *,
    counted: bool = False,
) -> list[Thing]:
    """Orders what falls on unseen cards, binds `it`, and returns the known things.

    With `counted`, the heroes are asked at once how many it was if the rest of the ability needs to know.
    """
    unseen = [thing for thing in things if thing.card == UNSEEN]
    sure = all(thing.count and thing.zone == "library" for thing in unseen)
    asks = False
    if counted and not sure and frame.effects:
        uses = folding.uses(frame.effects)
        asks = uses.this_way or (uses.did and (bool(event) or unseen[0].zone == "exile"))
    for thing in unseen:
        order(play, thing, pattern, times=thing.times, event=None if asks else event)
    if asks:
        expected = sum(thing.count * thing.times for thing in unseen if thing.zone != "exile")
        frame.effects = (Tally(event or "reported", unseen[0].words, expected), *frame.effects)
    frame.it, frame.did = tuple(things), bool(things)
    known = select.known(things)
    frame.this_way = select.total(known)
    return known


def became(frame: Frame, things: Sequence[Thing]) -> None:
    """Rebinds `it` to what the known things have become."""
    frame.it = (*things, *(thing for thing in frame.it if thing.card == UNSEEN))
    milled = (thing for thing in frame.it if thing.card == UNSEEN and thing.zone == "library")
    frame.this_way, frame.did = select.total(things) + select.total(milled), bool(frame.it)
