"""Puts counters on permanents and takes them off."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from engine import english, laws, select, stacks, triggers
from engine.events import Changed
from engine.play import Play
from engine.state import Thing


def put(play: Play, things: Sequence[Thing], kind: str, count: int, *, entering: bool = False) -> int:
    """Each thing gets `count`, its `times` over. Returns how many were put on in all."""
    causes, placed = [], 0
    for thing in things:
        more = [(law, frame) for law, frame in laws.on_thing(play, "more counters", thing) if law.label in ("", kind)]
        each = laws.scaled(play, more, count)
        if each and thing.zone == "battlefield":
            times = 1 if entering else thing.times
            stacks.edit(
                play.game, stacks.serials([thing]), partial(stacks.with_counters, kind=kind, count=each * times)
            )
            play.emit(
                Changed(select.name(play, thing), thing.count, "gets", english.counted(each * times, f"{kind} counter"))
            )
            causes.append(triggers.Cause(thing, thing.count * times, each, (thing.hero,), label=kind))
            placed += each * times * thing.count
    triggers.fire(play, "got counters", causes)
    return placed


def remove(play: Play, things: Sequence[Thing], kind: str, count: int) -> int:
    removed = 0
    for thing in things:
        if thing.permanent and (each := min(count * thing.times, stacks.counters_on(thing.permanent, kind))):
            stacks.edit(play.game, stacks.serials([thing]), partial(stacks.with_counters, kind=kind, count=-each))
            play.emit(Changed(select.name(play, thing), thing.count, "loses", english.counted(each, f"{kind} counter")))
            removed += each * thing.count
    return removed
