"""What happens on the heroes' side: the results of orders, which the bot asks for, and the rest, which they report."""

from __future__ import annotations

from typing import NamedTuple, get_args

from msgspec.structs import replace

from engine import english, folding, layers, players, select, stacks, triggers
from engine.abilities import SELF, Event, Filter, Ref, Zone
from engine.cards import Card
from engine.errors import Illegal
from engine.play import Play
from engine.state import HORDE, TEAM, UNSEEN, Owed, Question, Thing

_CARD_EVENTS: tuple[Event, ...] = ("drawn", "discarded", "milled", "buried")
_OF_OBJECTS: tuple[Event, ...] = (
    *_CARD_EVENTS, "died", "entered", "sacrificed", "cast", "left", "attacked", "attacked alone", "hit player",
    "hit creature", "dealt damage", "damaged", "tapped", "targeted", "got counters", "blocked", "blocked by",
    "unblocked", "transformed", "untapped",
)  # fmt: skip
_OF_OWN_COMBAT = _OF_OBJECTS[9:]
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
    key: str
    label: str
    listener: triggers.Listener


def _zone(event: Event) -> Zone:
    if event in ("cast", "drawn"):
        return "stack" if event == "cast" else "hand"
    return "graveyard" if event in ("died", "sacrificed", *_CARD_EVENTS) else "battlefield"


def _usual(event: Event) -> frozenset[str]:
    """What a bare report of the event is about."""
    return frozenset({"spell"} if event == "cast" else {"card"} if event in _CARD_EVENTS else {"creature", "permanent"})


def _noun(words: frozenset[str], many: bool = False) -> str:
    kind = words - {"permanent", "card"} or words
    return english.noun(Filter(kind, zone="hand" if "card" in words else "battlefield"), many)


def watchers(play: Play) -> list[Watcher]:
    """The triggers that wait for something the bot cannot see."""
    found = []
    for event in sorted(play.survey.events & {*_OF_OBJECTS, "reported"} - {*_NEVER}):
        found += [w for listener in triggers.listeners(play, event) if (w := _watcher(play, listener))]
    return found


def _watcher(play: Play, listener: triggers.Listener) -> Watcher | None:
    on, frame = listener.on, listener.frame
    what, said = on.what, _SAID.get(on.event, on.event)
    theirs = any(players.includes(play, frame, on.who, hero) for hero in players.heroes(play.game))
    if on.event == "reported":
        return Watcher(on.label[:60], on.label, listener) if theirs else None
    if on.event == "hit creature" and on.combat:
        return None  # only as a blocker, which the bot sees
    if isinstance(what, Ref):
        hosts = select.bound(play, frame, what)
        unseen = any(host.card == UNSEEN for host in hosts)
        if not unseen and (on.event not in _OF_OWN_COMBAT or all(host.hero == HORDE for host in hosts)):
            return None
        name = select.name(play, frame.source)
        label = f"{name} {said}" if what == SELF else f"{name}'s creature {said}"
        return Watcher(label[-60:], label, listener)
    if on.event == "hit player":
        theirs = players.includes(play, frame, on.who, HORDE)
    if on.event == "attacked" and on.who != "everyone":
        theirs = players.includes(play, frame, on.who, HORDE)
    if not theirs or (
        what and not any(players.includes(play, frame, what.controller, h) for h in players.heroes(play.game))
    ):
        return None
    if what is None or (triggers.is_plain(what) and what.has <= _usual(on.event) and not on.other):
        return Watcher(on.event, f"{_noun(_usual(on.event))} {said}", listener)
    zone = _zone(on.event) if on.event in ("cast", *_CARD_EVENTS) else "battlefield"
    with play.quietly():
        label = f"{english.noun(select.spelt_out(play, frame, replace(what, zone=zone)))} {said}"
    return Watcher(label[-60:], label, listener)


def report(play: Play, text: str, count: int, hero: int) -> None:
    found = watchers(play)
    typed = " ".join(text.lower().split())
    exact = [watcher for watcher in found if typed in (watcher.key.lower(), watcher.label.lower())]
    event = next((event for event in get_args(Event) if typed == event or typed.endswith(f" {event}")), None)
    if event and (not exact or exact[0].key == event):
        implied = triggers.IMPLIED.get(event, (event,))
        if any(watcher.key in implied for watcher in found):
            _happened(play, event, _usual(event), count, hero)
            return
        exact = [watcher for watcher in found if watcher.listener.on.event in implied]
        if len({watcher.key for watcher in exact}) > 1:
            raise Illegal("Say which: " + ", ".join(sorted({watcher.label for watcher in exact})) + ".")
    if not exact:
        waiting = ", ".join(sorted({watcher.label for watcher in found}))
        raise Illegal(
            f"No card in the game watches for that. {f'They watch for: {waiting}.' if waiting else ''}".strip()
        )
    for watcher in exact:
        _set_off(play, watcher, count, hero)


def _amount(play: Play, listeners: list[triggers.Listener]) -> int:
    sized = any(
        folding.uses(each.ability).amount and not each.on.grouped and each.on.event in _OF_OWN_COMBAT
        for each in listeners
    )
    return play.ask(Question("How much was it, each time?", 1)) if sized else 0


def _cause(play: Play, event: Event, thing: Thing, amount: int) -> triggers.Cause:
    at_horde = event in ("hit player", "attacked", "attacked alone", "unblocked")
    return triggers.Cause(
        thing, thing.count, amount, (HORDE if at_horde else thing.hero,), combat=event == "hit player"
    )


def _happened(play: Play, event: Event, words: frozenset[str], count: int, hero: int) -> None:
    thing = Thing(UNSEEN, count, _zone(event), hero, words=words, noun=f"that {_noun(words)}")
    if count and event in _OF_OWN_COMBAT:
        amount = _amount(play, triggers.listeners(play, event))
        triggers.fire(play, event, [_cause(play, event, thing, amount)])
    elif count:
        triggers.unseen(play, event, [thing])


def _set_off(play: Play, watcher: Watcher, count: int, hero: int) -> None:
    on, source = watcher.listener.on, watcher.listener.frame.source
    words = on.what.has if isinstance(on.what, Filter) else frozenset({"creature"})
    thing = Thing(
        UNSEEN,
        count,
        _zone(on.event),
        source.hero or hero,
        words=words,
        noun=f"that {_noun(words or _usual(on.event))}",
    )
    cause = _cause(play, on.event, thing, _amount(play, [watcher.listener]))
    if on.what == SELF:
        source = stacks.cut(source, 1)[0]
        cause = cause._replace(thing=source)
    triggers.set_off(play, watcher.listener, [(source, cause._replace(times=count * source.count))])


def noticing(play: Play, event: Event, words: frozenset[str], hero: int = TEAM) -> list[triggers.Listener]:
    """The triggers that would notice if a hero's cards of this kind did that."""
    thing = Thing(UNSEEN, hero=hero, words=words)
    events = (*triggers.IMPLIED.get(event, (event,)), *["buried"] * (event in ("died", "sacrificed")))
    return [
        each
        for implied in events
        if implied in play.survey.events
        for each in triggers.listeners(play, implied)
        if not isinstance(what := each.on.what, Ref)
        and players.includes(play, each.frame, each.on.who, hero)
        and (not what or (triggers.is_plain(what) and select.fits(play, each.frame, what, thing)))
    ]


def is_personal(listener: triggers.Listener) -> bool:
    """Whether it matters to it which hero's card it was."""
    what = listener.on.what
    return "you" in (listener.on.who, what.controller if isinstance(what, Filter) else None)


def _debtors(play: Play, event: Event, words: frozenset[str], hero: int) -> list[int]:
    """Whom to ask: the team at once, unless a hero's card watches only their own."""
    watching = noticing(play, event, words, hero)
    if not any(map(is_personal, watching)):
        return [TEAM] if watching else []
    seats = players.heroes(play.game) if hero == TEAM else (hero,)
    return [seat for seat in seats if noticing(play, event, words, seat)]


def owe(play: Play, event: Event, thing: Thing, expected: int, order: str) -> None:
    """Notes an order whose result a card watches for."""
    game = play.game
    words = thing.words & {"creature", "permanent", "card", "artifact", "enchantment", "land"}
    for hero in _debtors(play, event, words, thing.hero):
        if not thing.count and any(thing.words <= each.frame.source.words for each in noticing(play, event, words)):
            # A wipe may take the watcher too, so it can't wait to be told.
            tally(play, Owed(event, words, 0, hero), f"{order[0].upper()}{order[1:]}. ")
            continue
        same = [owed for owed in game.owed if (owed.event, owed.words, owed.hero) == (event, words, hero)]
        others = (owed for owed in game.owed if owed not in same)
        sources = tuple(dict.fromkeys([*(name for owed in same for name in owed.sources), play.source]))
        game.owed = (*others, Owed(event, words, sum(owed.expected for owed in same) + expected, hero, sources))


def tally(play: Play, owed: Owed, lead: str = "") -> int:
    """Asks how much of an order was carried out, and lets the cards that watch for it know."""
    event, words = owed.event, owed.words
    done = {"died": "died", "left": "left play", "reported": "were moved this way"}.get(event, f"were {event}")
    if event == "died" and any(thing.hero != HORDE and words <= thing.words for thing in layers.board(play).things):
        done += ", besides declared ones"
    noun = _noun(words, many=True)
    whose = f"of the heroes' {noun}" if owed.hero == TEAM else f"{noun} of the hero in seat {owed.hero}"
    count = play.ask(Question(f"{lead}How many {whose} {done}?", owed.expected, ", ".join(owed.sources[:6])))
    _happened(play, event, words, count, owed.hero if play.game.heroes > 1 else 1)
    return count


def settle_owed(play: Play) -> None:
    owed, play.game.owed = play.game.owed[0], play.game.owed[1:]
    tally(play, owed)


def entered(play: Play, token: Card, count: int, hero: int) -> None:
    """Tokens that the bot has told a hero to make."""
    triggers.unseen(play, "entered", [Thing(UNSEEN, count, hero=hero, words=token.words, noun=f"the new {token.name}")])
