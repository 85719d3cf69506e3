"""Trims the account of a hero's cast to what its headline does not say already."""

from collections.abc import Sequence

from msgspec import structs

from bot.render.views.cards import lasting_effect_notes
from bot.render.views.story.headlines import headline
from bot.render.views.story.news import entry_with_news
from bot.storage.table import LogEntry, Table
from engine.actions import Action, Activate, Cast, Declare, Together
from engine.events import Entered, Event, LeftByHand, Remark, Resolved


def cast_entry(
    who: str, action: Action, done: Cast | Declare | Together, before: Table, after: Table, events: Sequence[Event]
) -> LogEntry:
    """Builds the log entry for the cards of `done`. `action` is that, or else the answer which let it finish."""
    parts, hero = done.actions if isinstance(done, Together) else (done,), done.hero
    entered = {event.name for event in events if isinstance(event, Entered) and event.hero == hero}
    new = [part.card for part in parts if part.card.name in entered or not before.declared(part.card.name, hero)]
    if not isinstance(done, Together):
        events = _about(done, events, announced=action is done)
    elif action is done:
        events = _without_arrivals(done, events)
    if isinstance(done, Cast) and action is done and not new and (old := before.declared(done.card.name, hero)):
        action = Activate(old.serial, 0, done.target, done.x)  # Naming a card in play uses an ability of it.
    notes = dict.fromkeys(note for card in new for note in lasting_effect_notes(card, after.game.rules))
    line = headline(who, action, before)
    if action is done or isinstance(action, Activate):
        line = f"{line.removesuffix('.')}{_for_whom(who, hero, before)}."
    entry = entry_with_news(line, [*events, *map(Remark, notes)], before, after, hero)
    return structs.replace(entry, declared=all(part.card.name in entered for part in parts))


def _for_whom(who: str, seat: int, table: Table) -> str:
    """Names the hero, unless the name of whoever acted does that."""
    name = table.party.name(seat)
    if table.party.names.count(name) > 1:
        return f" for seat {seat}"
    return "" if name == who else f" for {name}"


def _about(done: Cast | Declare, events: Sequence[Event], *, announced: bool) -> list[Event]:
    """Removes the card's name from its own events, and its plain arrival if the headline has `announced` that."""
    name, count = done.card.name, done.count if isinstance(done, Declare) else 1

    def is_implied(event: Event) -> bool:
        if isinstance(event, Entered) and announced and not event.tapped:
            return (event.name, event.hero, event.count) == (name, done.hero, count) and not event.source
        return isinstance(event, Resolved) and event.name == name

    told = [
        structs.replace(event, source="") if event.source == name and not isinstance(event, LeftByHand) else event
        for event in events
    ]
    if implied := next((event for event in told if is_implied(event)), None):
        told.remove(implied)
    return told


def _without_arrivals(done: Together, events: Sequence[Event]) -> list[Event]:
    """Removes the plain arrival of each of several cards, which the headline has announced."""
    told = list(events)
    for part in done.actions:
        arrival = (part.card.name, done.hero, part.count if isinstance(part, Declare) else 1)
        plain = (each for each in told if isinstance(each, Entered) and not each.tapped)
        if implied := next((each for each in plain if (each.name, each.hero, each.count) == arrival), None):
            told.remove(implied)
    return told
