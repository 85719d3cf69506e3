"""Turns the part of an effect that falls on the heroes' unseen cards into an order for them to carry out."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import partial

from engine.core.context import Context
from engine.model.abilities import AskHowMany, TriggerEvent
from engine.model.orders import SimpleTask, Task, TheirCards, Verb
from engine.model.players import HORDE
from engine.queries import select
from engine.resolution import folding, pending_reports
from engine.state.objects import UNSEEN, GameObject
from engine.state.stack import Frame

TaskFor = Callable[[TheirCards], Task]  # an order's task, given the cards that it is about


def to(verb: Verb) -> TaskFor:
    """The task of doing `verb` to some cards, as in `orders.to("sacrifice")`."""
    return partial(SimpleTask, verb)


def their_cards(stand_in: GameObject) -> TheirCards:
    """The cards that a stand-in stands for, as an order names them."""
    assert stand_in.zone != "gone"
    return TheirCards(stand_in.noun, stand_in.count, stand_in.zone, "creature" in stand_in.words, stand_in.at_random)


def order(
    ctx: Context,
    obj: GameObject,
    task: TaskFor,
    *,
    times: int = 1,
    event: TriggerEvent | None = None,
    sure: bool = True,
) -> None:
    """Tells a hero what to do with the unseen cards that `obj` stands for.

    `event` is what then happens to the cards, or may happen if it is not `sure`. If a card watches for that event,
    the heroes are asked how many it was.
    """
    removes = event in ("died", "sacrificed", "left") and obj.zone == "battlefield" and obj.count > 0
    picks = obj.count if obj.at_random else 0
    given = ctx.order(obj.controller, task(their_cards(obj)), times=times, picks=picks, removes=removes)
    if event:
        pending_reports.expect(ctx, event, obj, obj.count * times if sure else 0, given)


def with_numbers(frame: Frame, text: str) -> str:
    """A card's own words, with numbers in place of "X" and "that many"."""
    text = re.sub(r"\bthat (?:many|much)\b", str(frame.that_many or frame.this_way), text)
    return re.sub(r"\bX\b", str(frame.x), text) if frame.x else text


def for_question(frame: Frame, text: str) -> str:
    """Like `with_numbers`, for a question to the heroes, in which the Horde's "you" would mislead."""
    return (
        re.sub(r"\byou\b", "the Horde", with_numbers(frame, text)) if frame.you == HORDE else with_numbers(frame, text)
    )


def split(
    ctx: Context,
    frame: Frame,
    objects: Sequence[GameObject],
    task: TaskFor,
    event: TriggerEvent | None = None,
    *,
    counted: bool = False,
) -> list[GameObject]:
    """Orders the heroes to do the task to the unseen objects, and returns the known ones for the caller to act on.

    All of them become the ability's "it". With `counted`, the heroes are asked at once how many cards it was, if the
    rest of the ability needs to know.
    """
    unseen = [obj for obj in objects if obj.card == UNSEEN]
    sure = all(obj.count and obj.zone == "library" for obj in unseen)
    asks = False
    if counted and not sure and frame.effects:
        uses = folding.uses(frame.effects)
        asks = uses.this_way or (uses.did and (bool(event) or unseen[0].zone == "exile"))
    for obj in unseen:
        order(ctx, obj, task, times=obj.times, event=None if asks else event)
    if asks:
        expected = sum(obj.count * obj.times for obj in unseen if obj.zone != "exile")
        frame.effects = (AskHowMany(event or "reported", unseen[0].words, expected), *frame.effects)
    return bind(frame, objects)


def bind(frame: Frame, objects: Sequence[GameObject]) -> list[GameObject]:
    """Makes these the ability's "it", and returns those that the bot knows."""
    frame.it, frame.did = tuple(objects), bool(objects)
    known = select.known(objects)
    frame.this_way = select.total(known)
    return known


def became(frame: Frame, objects: Sequence[GameObject]) -> None:
    """Makes the ability's "it" the known objects as they are after a move, together with the same stand-ins."""
    frame.it = (*objects, *(obj for obj in frame.it if obj.card == UNSEEN))
    milled = (obj for obj in frame.it if obj.card == UNSEEN and obj.zone == "library")
    frame.this_way, frame.did = select.total(objects) + select.total(milled), bool(frame.it)
