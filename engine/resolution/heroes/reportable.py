"""Finds the triggers that wait for something the bot cannot see, and words the report that each needs."""

from __future__ import annotations

from typing import NamedTuple

from msgspec.structs import replace

from engine.core.context import Context
from engine.model import english
from engine.model.abilities import SELF, CastCards, Filter, Ref, Some, TriggerEvent
from engine.model.players import HORDE
from engine.queries import memory, players, select
from engine.resolution import listeners
from engine.resolution.heroes import unseen_events
from engine.resolution.listeners import Listener
from engine.state.objects import UNSEEN, GameObject, Mark

_OF_OBJECTS: tuple[TriggerEvent, ...] = (
    *unseen_events.CARD_EVENTS,
    "died",
    "entered",
    "sacrificed",
    "cast",
    "left",
    *unseen_events.IN_PLACE,
)
_SAID = {
    "left": "left play",
    "left graveyard": "left your graveyard",
    "blocks": "blocked",
    "buried": "put into a graveyard",
    "hit player": "dealt damage to the Horde",
    "hit creature": "dealt damage to a creature",
    "damaged": "was dealt damage",
    "excess damage": "was dealt excess damage",
    "tapped": "became tapped",
    "untapped": "became untapped",
    "targeted": "was targeted",
    "unblocked": "attacked unblocked",
}
OF_ATTACKS: tuple[TriggerEvent, ...] = (
    "attacked",
    "attacked alone",
    "hit player",
    "dealt damage",
    "unblocked",
)  # An Attack action sets these off.
_NEVER = ("blocked", "blocked by")  # The Horde never blocks.


class ReportedTrigger(NamedTuple):
    """A trigger that waits for a report. `key` is what a Report names, and `label` is what the table is shown."""

    key: str
    label: str
    listener: Listener


def all_waiting(ctx: Context) -> list[ReportedTrigger]:
    """The triggers that wait for something the bot cannot see."""
    reportable: tuple[TriggerEvent, ...] = (*_OF_OBJECTS, "reported")
    events = sorted(event for event in reportable if event not in _NEVER)
    return [
        found for event in events for each in unseen_events.listening(ctx, event) if (found := report_for(ctx, each))
    ]


def to_cast(ctx: Context, listener: Listener) -> list[GameObject] | None:
    """The cards that a lasting "you may cast that card" still lets a hero cast. None for any other trigger."""
    match listener.ability.effects:
        case (CastCards(Some(Filter(among=Ref() as cards))),) if listener.lasting:
            return select.named(ctx, listener.frame, cards)
    return None


def report_for(ctx: Context, listener: Listener) -> ReportedTrigger | None:
    """The report that a trigger waits for, or None if nothing unseen on the heroes' side can set it off."""
    on, frame = listener.on, listener.frame
    what, said = on.what, _SAID.get(on.event, on.event)
    theirs = any(players.includes(ctx, frame, on.who, hero) for hero in ctx.game.seats)
    if on.event == "reported":
        theirs = theirs and to_cast(ctx, listener) != []
        return ReportedTrigger(on.label[:60].strip(), on.label, listener) if theirs else None
    if on.event == "got counters" and on.label:
        kind = on.label.removeprefix("each ")
        said = f"got {kind} counters" if kind == on.label else " ".join(f"got a {kind} counter".split())
    if on.event == "left" and on.label:
        said = "died" if on.label == "died" else f"left play for {on.label}"
    if on.label == "lore":
        return None  # The bot adds a Saga's counters itself.
    if on.event == "hit player" and not what and any(each.combat is False for each in listener.ability.on):
        return None  # Damage of any kind to a player is always entered.
    if on.event == "blocks" and (frame.you != HORDE or not isinstance(what, Ref)):
        return None  # A hero names the blockers that their own cards care about.
    if on.event == "hit creature" and on.combat:
        return None  # only as a blocker, which the bot sees
    if on.event == "transformed" and what == SELF and not ctx.game.cards[frame.source.card].back:
        return None
    if isinstance(what, Ref):
        hosts = select.bound(ctx, frame, what)
        unseen = any(host.card == UNSEEN for host in hosts) or may_be_attached(ctx, listener)
        seen = on.event == "blocks" or all(
            host.controller == HORDE or (Mark.ATTACKED in host.words and on.event in OF_ATTACKS) for host in hosts
        )
        if not unseen and (on.event not in unseen_events.IN_PLACE or seen):
            return None
        name = select.name(ctx, frame.source)
        label = f"{name} {said}" if what == SELF else f"{name}'s creature {said}"
        return ReportedTrigger(label[-60:].strip(), label, listener)
    if what and what.did and not memory.involves_unseen(ctx, frame, what.did):
        return None
    if on.event == "hit player":
        theirs = players.includes(ctx, frame, on.who, HORDE)
    if on.event == "attacked" and on.who != "everyone":
        theirs = players.includes(ctx, frame, on.who, HORDE)
    whose = (what.controller, what.owner) if what else ()
    if not theirs or not any(all(players.includes(ctx, frame, who, h) for who in whose) for h in ctx.game.seats):
        return None
    if what is None or (
        listeners.is_plain(what)
        and what.has <= unseen_events.usual_words(on.event) - {"permanent"}
        and not (on.other or on.label)
    ):
        return ReportedTrigger(
            on.event, f"{unseen_events.noun_for(unseen_events.usual_words(on.event))} {said}", listener
        )
    zone = unseen_events.zone_after(on.event) if on.event in ("cast", *unseen_events.CARD_EVENTS) else "battlefield"
    with ctx.peeking():
        label = f"{english.noun(select.spelt_out(ctx, frame, replace(what, zone=zone)))} {said}"
    if frame.you != HORDE and listeners.leaves_out_own(listener):
        label = f"another player's {label}"
    return ReportedTrigger(label[-60:].strip(), label, listener)


def may_be_attached(ctx: Context, listener: Listener) -> bool:
    """Whether it watches the bearer of a hero's Equipment that has no known one. A report shows that it has one."""
    what, frame = listener.on.what, listener.frame
    return what == Ref("attached") and frame.you != HORDE and not select.bound(ctx, frame, Ref("attached"))
