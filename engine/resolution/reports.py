"""Events on the heroes' side that the bot cannot see, and that they report because a trigger is waiting for them."""

from __future__ import annotations

from typing import NamedTuple, get_args

from msgspec.structs import replace

from engine.core import groups
from engine.core.context import Context
from engine.errors import Illegal
from engine.model import english
from engine.model.abilities import SELF, Filter, Ref, TriggerEvent, Zone
from engine.model.cards import Card
from engine.model.orders import Order
from engine.model.players import FIRST_HERO, HORDE, TEAM, Player
from engine.queries import layers, players, select
from engine.resolution import folding, triggers
from engine.state.objects import UNSEEN, GameObject
from engine.state.questions import PendingReport, Question

_CARD_EVENTS: tuple[TriggerEvent, ...] = ("drawn", "discarded", "milled", "buried")
_IN_PLACE: tuple[TriggerEvent, ...] = (  # These leave a permanent where it is, and mostly happen in combat.
    "attacked", "attacked alone", "hit player", "hit creature", "dealt damage", "damaged", "tapped", "targeted",
    "got counters", "blocked", "blocked by", "unblocked", "transformed", "untapped",
)  # fmt: skip
_OF_OBJECTS: tuple[TriggerEvent, ...] = (*_CARD_EVENTS, "died", "entered", "sacrificed", "cast", "left", *_IN_PLACE)
_SAID = {
    "left": "left play",
    "buried": "put into a graveyard",
    "hit player": "dealt damage to the Horde",
    "hit creature": "dealt damage to a creature",
    "damaged": "was dealt damage",
    "tapped": "became tapped",
    "untapped": "became untapped",
    "targeted": "was targeted",
    "unblocked": "attacked unblocked",
}
_NEVER = ("blocked", "blocked by")  # The Horde never blocks.


class Watcher(NamedTuple):
    """A trigger that waits for a report. `key` is what a Report names, and `label` is what the table is shown."""

    key: str
    label: str
    listener: triggers.Listener


def _zone(event: TriggerEvent) -> Zone:
    """The zone that a card is in after the event."""
    if event in ("cast", "drawn"):
        return "stack" if event == "cast" else "hand"
    return "graveyard" if event in ("died", "sacrificed", *_CARD_EVENTS) else "battlefield"


def _usual_words(event: TriggerEvent) -> frozenset[str]:
    """What kind of object an event is about, if the report does not say."""
    return frozenset({"spell"} if event == "cast" else {"card"} if event in _CARD_EVENTS else {"creature", "permanent"})


def noun_for(words: frozenset[str], many: bool = False) -> str:
    """What to call an object with these words."""
    kind = words - {"permanent", "card"} or words
    return english.noun(Filter(kind, zone="hand" if "card" in words else "battlefield"), many)


def watchers(ctx: Context) -> list[Watcher]:
    """The triggers that wait for something the bot cannot see."""
    found = []
    for event in sorted(ctx.watched.events & {*_OF_OBJECTS, "reported"} - {*_NEVER}):
        found += [w for listener in triggers.waiting_for(ctx, event) if (w := _watcher(ctx, listener))]
    return found


def _watcher(ctx: Context, listener: triggers.Listener) -> Watcher | None:
    """The Watcher for a trigger, or None if nothing unseen on the heroes' side can set it off."""
    on, frame = listener.on, listener.frame
    what, said = on.what, _SAID.get(on.event, on.event)
    theirs = any(players.includes(ctx, frame, on.who, hero) for hero in ctx.game.seats)
    if on.event == "reported":
        return Watcher(on.label[:60], on.label, listener) if theirs else None
    if on.event == "hit creature" and on.combat:
        return None  # only as a blocker, which the bot sees
    if isinstance(what, Ref):
        hosts = select.bound(ctx, frame, what)
        unseen = any(host.card == UNSEEN for host in hosts)
        if not unseen and (on.event not in _IN_PLACE or all(host.controller == HORDE for host in hosts)):
            return None
        name = select.name(ctx, frame.source)
        label = f"{name} {said}" if what == SELF else f"{name}'s creature {said}"
        return Watcher(label[-60:], label, listener)
    if on.event == "hit player":
        theirs = players.includes(ctx, frame, on.who, HORDE)
    if on.event == "attacked" and on.who != "everyone":
        theirs = players.includes(ctx, frame, on.who, HORDE)
    if not theirs or (what and not any(players.includes(ctx, frame, what.controller, h) for h in ctx.game.seats)):
        return None
    if what is None or (triggers.is_plain(what) and what.has <= _usual_words(on.event) and not on.other):
        return Watcher(on.event, f"{noun_for(_usual_words(on.event))} {said}", listener)
    zone = _zone(on.event) if on.event in ("cast", *_CARD_EVENTS) else "battlefield"
    with ctx.peeking():
        label = f"{english.noun(select.spelt_out(ctx, frame, replace(what, zone=zone)))} {said}"
    return Watcher(label[-60:], label, listener)


def report(ctx: Context, text: str, count: int, hero: Player) -> None:
    """Sets off the triggers that wait for what a hero says has happened. `text` is an event, a key or a label."""
    found = watchers(ctx)
    typed = " ".join(text.lower().split())
    exact = [watcher for watcher in found if typed in (watcher.key.lower(), watcher.label.lower())]
    event = next((event for event in get_args(TriggerEvent) if typed == event or typed.endswith(f" {event}")), None)
    if event and (not exact or exact[0].key == event):
        implied = triggers.IMPLIED.get(event, (event,))
        if any(watcher.key in implied for watcher in found):
            happened(ctx, event, _usual_words(event), count, hero)
            return
        exact = [watcher for watcher in found if watcher.listener.on.event in implied]
        if len({watcher.key for watcher in exact}) > 1:
            raise Illegal("Say which: " + ", ".join(sorted({watcher.label for watcher in exact})) + ".")
    if not exact:
        waiting = ", ".join(sorted({watcher.label for watcher in found}))
        hint = f" They watch for: {waiting}." if waiting else ""
        raise Illegal(f"No card in the game watches for that.{hint}")
    for watcher in exact:
        _set_off(ctx, watcher, count, hero)


def _amount(ctx: Context, listening: list[triggers.Listener]) -> int:
    """Asks how much damage, or how many counters, it was, if one of these triggers needs to know."""
    sized = any(
        folding.uses(each.ability).amount and not each.on.grouped and each.on.event in _IN_PLACE for each in listening
    )
    return ctx.ask(Question("How much was it, each time?", 1)) if sized else 0


def _cause(ctx: Context, event: TriggerEvent, obj: GameObject, amount: int) -> triggers.Cause:
    at_horde = event in ("hit player", "attacked", "attacked alone", "unblocked")
    return triggers.Cause(
        obj, obj.count, amount, (HORDE if at_horde else obj.controller,), combat=event == "hit player"
    )


def happened(ctx: Context, event: TriggerEvent, words: frozenset[str], count: int, hero: Player) -> None:
    """Sets off everything that triggers on this event for `count` of a hero's unseen cards."""
    obj = GameObject(UNSEEN, count, _zone(event), hero, words=words, noun=f"that {noun_for(words)}")
    if count and event in _IN_PLACE:
        amount = _amount(ctx, triggers.waiting_for(ctx, event))
        triggers.fire(ctx, event, [_cause(ctx, event, obj, amount)])
    elif count:
        triggers.fire_unseen(ctx, event, [obj])


def _set_off(ctx: Context, watcher: Watcher, count: int, hero: Player) -> None:
    """Sets off the one trigger that a report named."""
    on, source = watcher.listener.on, watcher.listener.frame.source
    words = on.what.has if isinstance(on.what, Filter) else frozenset({"creature"})
    noun = f"that {noun_for(words or _usual_words(on.event))}"
    obj = GameObject(UNSEEN, count, _zone(on.event), source.controller or hero, words=words, noun=noun)
    cause = _cause(ctx, on.event, obj, _amount(ctx, [watcher.listener]))
    if on.what == SELF:
        source = groups.cut(source, 1)[0]
        cause = cause._replace(obj=source)
    triggers.set_off(ctx, watcher.listener, [(source, cause._replace(times=count * source.count))])


def noticing(ctx: Context, event: TriggerEvent, words: frozenset[str], hero: Player = TEAM) -> list[triggers.Listener]:
    """The triggers that this event would set off if it happened to a hero's cards with these words."""
    obj = GameObject(UNSEEN, controller=hero, words=words)
    events = triggers.IMPLIED.get(event, (event,))
    if event in ("died", "sacrificed"):
        events += ("buried",)
    return [
        each
        for implied in events
        if implied in ctx.watched.events
        for each in triggers.waiting_for(ctx, implied)
        if not isinstance(what := each.on.what, Ref)
        and players.includes(ctx, each.frame, each.on.who, hero)
        and (not what or (triggers.is_plain(what) and select.fits(ctx, each.frame, what, obj)))
    ]


def is_personal(listener: triggers.Listener) -> bool:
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
    noun = noun_for(words, many=True)
    whose = f"of the heroes' {noun}" if pending.hero == TEAM else f"{noun} of the hero in seat {pending.hero}"
    sources = ", ".join(pending.sources[:6])
    count = ctx.ask(Question(f"How many {whose} {done}?", pending.expected, sources, order=order))
    happened(ctx, event, words, count, pending.hero if ctx.game.heroes > 1 else FIRST_HERO)
    return count


def ask_next(ctx: Context) -> None:
    """Asks for the first of the counts that the heroes have yet to give."""
    pending, ctx.game.asking.reports = ctx.game.asking.reports[0], ctx.game.asking.reports[1:]
    ask_how_many(ctx, pending)


def tokens_entered(ctx: Context, token: Card, count: int, hero: Player) -> None:
    """Sets off what triggers on the tokens that the bot has told a hero to make."""
    tokens = GameObject(UNSEEN, count, controller=hero, words=token.words, noun=f"the new {token.name}")
    triggers.fire_unseen(ctx, "entered", [tokens])
