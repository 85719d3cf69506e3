"""Turns the part of an effect that falls on the heroes' unseen cards into a to-do."""

from __future__ import annotations

from collections.abc import Sequence

from engine import folding, reports, select
from engine.abilities import Event, Tally
from engine.play import Play
from engine.state import UNSEEN, Frame, Thing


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
    asks = bool(counted and unseen and event and frame.effects and folding.uses(frame.effects).this_way)
    for thing in unseen:
        order(play, thing, pattern, times=thing.times, event=None if asks else event)
    if asks and event:
        expected = sum(thing.count * thing.times for thing in unseen)
        frame.effects = (Tally(event, unseen[0].words, expected), *frame.effects)
    frame.it, frame.did = tuple(things), bool(things)
    known = select.known(things)
    frame.this_way = select.total(known)
    return known


def became(frame: Frame, things: Sequence[Thing]) -> None:
    """Rebinds `it` to what the known things have become."""
    frame.it = (*things, *(thing for thing in frame.it if thing.card == UNSEEN))
    frame.this_way, frame.did = select.total(things), bool(frame.it)
