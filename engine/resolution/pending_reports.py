"""Asks the heroes how many cards an order affected, when a trigger needs that count."""

from __future__ import annotations

from engine.core.context import Context
from engine.model.abilities import Filter, Ref, TriggerEvent
from engine.model.orders import Order
from engine.model.players import FIRST_HERO, HORDE, TEAM, Player
from engine.queries import layers, players, select
from engine.resolution import listeners, reports
from engine.resolution.listeners import Listener
from engine.state.objects import UNSEEN, GameObject
from engine.state.questions import PendingReport, Question


def noticing(ctx: Context, event: TriggerEvent, words: frozenset[str], hero: Player = TEAM) -> list[Listener]:
    """The triggers that this event would set off if it happened to a hero's cards with these words."""
    obj = GameObject(UNSEEN, controller=hero, words=words)
    events = reports.IMPLIED.get(event, (event,))
    if event in ("died", "sacrificed"):
        events += ("buried",)
    return [
        each
        for implied in events
        if implied in ctx.watched.events
        for each in listeners.waiting_for(ctx, implied)
        if not isinstance(what := each.on.what, Ref)
        and players.includes(ctx, each.frame, each.on.who, hero)
        and (not what or (listeners.is_plain(what) and select.fits(ctx, each.frame, what, obj)))
    ]


def is_personal(listener: Listener) -> bool:
    """Whether the trigger cares which hero's card it was."""
    what = listener.on.what
    return "you" in (listener.on.who, what.controller if isinstance(what, Filter) else None)


def _whom_to_ask(ctx: Context, event: TriggerEvent, words: frozenset[str], hero: Player) -> list[Player]:
    """Whom to ask: the team at once, unless a hero's card watches only their own."""
    watching = noticing(ctx, event, words, hero)
    if not any(map(is_personal, watching)):
        return [TEAM] if watching else []
    seats = ctx.game.seats if hero == TEAM else (hero,)
    return [seat for seat in seats if noticing(ctx, event, words, seat)]


def expect(ctx: Context, event: TriggerEvent, obj: GameObject, expected: int, order: Order) -> None:
    """Notes that the heroes must say how many cards an order affected, if a trigger needs that count."""
    asking = ctx.game.asking
    words = obj.words & {"creature", "permanent", "card", "artifact", "enchantment", "land"}
    for hero in _whom_to_ask(ctx, event, words, obj.controller):
        if not obj.count and any(obj.words <= each.frame.source.words for each in noticing(ctx, event, words)):
            # A board wipe may take the card with the trigger too, so this cannot wait for the next stop.
            ask_how_many(ctx, PendingReport(event, words, 0, hero), order)
            continue
        same = [each for each in asking.reports if (each.event, each.words, each.hero) == (event, words, hero)]
        others = [each for each in asking.reports if each not in same]
        sources = tuple(dict.fromkeys([*(name for each in same for name in each.sources), ctx.acting.name]))
        total = sum(each.expected for each in same) + expected
        asking.reports = (*others, PendingReport(event, words, total, hero, sources))


def ask_how_many(ctx: Context, pending: PendingReport, order: Order | None = None) -> int:
    """Asks how many cards an order affected, sets off the triggers that wait for that, and returns the count."""
    event, words = pending.event, pending.words
    done = {"died": "died", "left": "left play", "reported": "were moved this way"}.get(event, f"were {event}")
    if event == "died" and any(obj.controller != HORDE and words <= obj.words for obj in layers.board(ctx).objects):
        done += ", besides declared ones"
    noun = reports.noun_for(words, many=True)
    whose = f"of the heroes' {noun}" if pending.hero == TEAM else f"{noun} of the hero in seat {pending.hero}"
    sources = ", ".join(pending.sources[:6])
    count = ctx.ask(Question(f"How many {whose} {done}?", pending.expected, sources, order=order))
    reports.happened(ctx, event, words, count, pending.hero if ctx.game.heroes > 1 else FIRST_HERO)
    return count


def ask_next(ctx: Context) -> None:
    """Asks for the first of the counts that the heroes have yet to give."""
    pending, ctx.game.asking.reports = ctx.game.asking.reports[0], ctx.game.asking.reports[1:]
    ask_how_many(ctx, pending)
