"""The engine's events as plain sentences, with repeats folded."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec import structs

from bot.storage.table import LogEntry, Party
from bot.text import clip, listed
from engine import events as e

MAX_LINES = 300  # of one action, in the log
LONG = 8  # lines
UNNAMED = ""  # in place of the name of a milled card that is only counted
_ZONES = {
    "library": "the library",
    "hand": "hand",
    "battlefield": "the battlefield",
    "graveyard": "the graveyard",
    "exile": "exile",
    "command": "the command zone",
    "heroes": "the heroes",
}
_USUAL_PLACE = {
    "milled": "graveyard",
    "unmilled": "library",
    "drawn": "hand",
    "discarded": "graveyard",
    "destroyed": "graveyard",
    "died": "graveyard",
    "sacrificed": "graveyard",
    "exiled": "exile",
    "bounced": "hand",
}
_HORDE_DOES = {"milled": "mills", "unmilled": "un-mills", "drawn": "draws", "discarded": "discards"}
_MOVE_VERBS = {"died": ("dies", "die"), "moved": ("goes", "go"), "left": ("leaves play", "leave play")}


class JoinedChange(e.Changed, frozen=True):
    """One change to permanents of several names. Its `name` says which and how many, as in "12 creatures"."""


def entry_of(headline: str, events: Sequence[e.Event], party: Party, caster: int = 0) -> LogEntry:
    """Builds the log entry for an action from the events that it caused."""
    shown, due = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for event in events:
        if isinstance(event, e.LeftByHand):
            (shown if event.on_entering else due)[event.source, event.text] += event.times
    return LogEntry(
        headline,
        story(events, party),
        tuple(event.order for event in events if isinstance(event, e.Ordered) and not event.done),
        tuple(_by_hand(source, text, n) for (source, text), n in (shown | due).items()),
        caster,
    )


def _by_hand(source: str, text: str, times: int) -> str:
    often = {1: "", 2: ", twice"}.get(times, f", {times:,} times")
    return f"{source}{often}: {text}" if source else text


def counted(name: str, count: int) -> str:
    return name if count == 1 else f"{name} ×{count:,}"


def tally(names: Iterable[tuple[str, int]]) -> str:
    """Lists names with their counts added up, as in "Zombie ×3, Death Baron"."""
    parts = [counted(name, count) for name, count in _added(names)]
    return ("; " if any(", " in part for part in parts) else ", ").join(parts)


def gang(blockers: Iterable[str]) -> str:
    """Creatures that block together, as in "Spider ×3 + Hill Giant"."""
    return " + ".join(counted(name, count) for name, count in Counter(blockers).items())


def _added(names: Iterable[tuple[str, int]]) -> e.Names:
    counts = Counter[str]()
    for name, count in names:
        counts[name] += count
    return tuple(counts.items())


def story(events: Sequence[e.Event], party: Party) -> tuple[str, ...]:
    """Tells the events in order, a turn at a time. A long account begins with the heroes' total change of life."""
    told: list[str] = []
    for opening, turn in _turns(events):
        lines = Counter(line for event in _tidy(_fold(turn)) if (line := _line(event, party)))
        if told and lines:
            told.append(opening)
        told += [clip(line, 4000) + (f" (×{count})" if count > 1 else "") for line, count in lines.items()]
    change = sum(event.change for event in events if isinstance(event, e.LifeChanged) and event.who == "heroes")
    if change and len(told) > LONG:
        total = _life(e.LifeChanged("heroes", change))
        if told[0].lower() != f"{total}.":
            told.insert(0, f"In all, {total}.")
    if len(told) > MAX_LINES:
        told[MAX_LINES:] = [f"… and {len(told) - MAX_LINES:,} more."]
    return tuple(told)


def _turns(events: Sequence[e.Event]) -> Iterator[tuple[str, list[e.Event]]]:
    """Splits events where a turn begins, and gives each part the line that introduces it."""
    opening, turn = "", list[e.Event]()
    for event in events:
        if isinstance(event, e.TurnBegan):
            yield opening, turn
            opening, turn = "Then, in the Horde's turn:" if event.horde else "Then, in the heroes' turn:", []
        turn.append(event)
    yield opening, turn


def _fold(events: Sequence[e.Event]) -> list[e.Event]:
    """Adds each event to an earlier one of its kind and source."""
    folded: dict[object, e.Event] = {}
    for number, event in enumerate(events):
        key = (type(event), event.source, _merge_key(event) or number)
        folded[key] = _sum(folded[key], event) if key in folded else event
    return list(folded.values())


def _tidy(events: list[e.Event]) -> list[e.Event]:
    """Drops what another line implies, and puts plain arrivals, which the board shows too, on one line."""
    moves = [event for event in events if isinstance(event, e.Moved)]
    milled = any(move.how == "milled" for move in moves)
    dead = dict(_added(card for move in moves if move.how == "died" and not move.hero for card in move.cards))
    hurt = dict(
        _added((x.name, x.count) for x in events if isinstance(x, e.Changed) and x.how == "damaged" and not x.hero)
    )
    countered = {event.name for event in events if isinstance(event, e.Countered) and not event.trigger}
    told: list[e.Event] = []
    arrivals: list[tuple[int, e.Entered]] = []
    for event in events:
        match event:
            case e.LifeChanged(who="horde") if milled and event.change < 0:
                continue
            case e.Changed(how="damaged", source="", hero=0) if dead.get(event.name) == hurt[event.name]:
                continue
            case e.Moved(how="moved", to="graveyard") if countered >= dict(event.cards).keys():
                continue
            case e.Entered(hero=0, created=False, tapped=False, source=""):
                arrivals.append((len(told), event))
        told.append(event)
    if len(arrivals) >= 3:
        for place, _ in reversed(arrivals):
            del told[place]
        told.insert(arrivals[0][0], e.Remark(f"Entered: {tally((x.name, x.count) for _, x in arrivals)}"))
    return told


def is_pick(event: e.Rolled) -> bool:
    """Whether the roll picked some cards out of several."""
    return bool(re.fullmatch(r"\d+ of \d+", event.why))


def defender_in(event: e.Changed) -> str:
    """The name of the Horde's creature that blocks, if the event is a block of a hero's attacker."""
    is_block = event.hero and event.how == "becomes" and event.detail.startswith("blocked by ")
    return event.detail.removeprefix("blocked by ") if is_block else ""


def _rolled(event: e.Rolled) -> str:
    results = _added(event.results)
    if is_pick(event):
        return f"picked {event.why} at random: {tally(results)}"
    if len(results) == 2 and "paid" in dict(results):
        return f"rolled for {event.why}: paid {dict(results)['paid']:,} of {sum(n for _, n in results):,}"
    return f"rolled for {event.why}: {tally(results)}"


def _merge_key(event: e.Event) -> tuple[object, ...]:
    """Returns what two events of one kind must share to be merged. It is empty if they are never merged."""
    match event:
        case e.LifeChanged():
            return (event.who, event.change > 0, event.combat)
        case e.Moved():
            return (event.how, event.to, event.hero)
        case e.Entered():
            return (event.name, event.hero, event.created, event.tapped)
        case e.Rolled():
            return (event.why,)
    return ()


def _sum(first: e.Event, second: e.Event) -> e.Event:
    """Merges two like events into one."""
    match first, second:
        case e.LifeChanged(), e.LifeChanged():
            return structs.replace(first, change=first.change + second.change)
        case e.Moved(), e.Moved():
            return structs.replace(first, cards=first.cards + second.cards)
        case e.Entered(), e.Entered():
            return structs.replace(first, count=first.count + second.count, fronts=first.fronts + second.fronts)
        case e.Rolled(), e.Rolled():
            return structs.replace(first, results=first.results + second.results)
    return first


def _line(event: e.Event, party: Party) -> str:
    text = party.with_names(_sentence(event, party))
    if not text:
        return ""
    text += "" if text.removesuffix('"').endswith((".", "?", "!")) else "."
    if event.source and event.source != getattr(event, "name", None):
        return f"{event.source}: {text}"  # Its numbers are the totals, however often the ability resolved.
    return text[0].upper() + text[1:]


def _sentence(event: e.Event, party: Party) -> str:
    match event:
        case e.Resolved():
            return f"{event.name} resolves" + (f" against {party.name(event.front)}" if event.front else "")
        case e.Countered():
            return f"{event.name}'s trigger is countered" if event.trigger else f"{event.name} is countered"
        case e.Entered():
            return _entered(event, party)
        case e.Moved():
            return _moved(event, party)
        case e.Revealed():
            return f"revealed: {tally(event.cards)}" if event.cards else ""
        case e.LordCalled():
            return f"the Horde calls {event.lord}" if event.lord else "no lord is left to call"
        case e.LifeChanged():
            return _life(event)
        case e.Changed() if blocker := defender_in(event):
            return f"{blocker} blocks {party.name(event.hero)}'s {event.name}"
        case e.Changed():
            return f"{party.name(event.hero)}'s {_changed(event)}" if event.hero else _changed(event)
        case e.Rolled():
            return _rolled(event)
        case e.Remark():
            return event.text
        case e.Split():
            return _split(event, party)
        case e.Attacked():
            return "" if event.count else "the Horde does not attack"
        case e.TurnBegan() | e.Ordered() | e.LeftByHand() | e.Ended():
            return ""  # These have places of their own in a message.


def _split(event: e.Split, party: Party) -> str:
    def portion(got: e.Portion) -> str:
        whose = f"{party.name(got.hero)}'s " if len(party.seats) > 1 else ""
        return f"{whose}{got.name} takes {got.damage:,} and {'dies' if got.dies else 'survives'}"

    attacker = event.name if event.count == 1 else f"each of {counted(event.name, event.count)}"
    return f"{attacker} splits its damage at random: {'; '.join(map(portion, event.portions))}"


def _entered(event: e.Entered, party: Party) -> str:
    one = event.count == 1
    if event.found:
        return f"{counted(event.name, event.count)} is now declared on {party.name(event.hero)}'s side"
    verb = f"{'is' if one else 'are'} created" if event.created else "enters" if one else "enter"
    text = f"{counted(event.name, event.count)} {verb}{' tapped' if event.tapped else ''}"
    if event.hero:
        return f"{text} on {party.name(event.hero)}'s side"
    fronts = _added((party.name(front), count) for front, count in sorted(event.fronts) if front)
    if len(party.seats) == 1 or not fronts:
        return text
    return f"{text}, facing {fronts[0][0] if len(fronts) == 1 else listed(counted(*front) for front in fronts)}"


def _moved(event: e.Moved, party: Party) -> str:
    count = sum(count for _, count in event.cards)
    if not count:
        return ""
    if event.how in _HORDE_DOES and event.hero <= 0:
        names = _added(event.cards)
        cards = tally(card for card in names if card[0] != UNNAMED)
        if UNNAMED in dict(names):
            what = f"{count:,}, including {cards}" if cards else f"{count:,}"
        else:
            what = cards if len(names) == 1 else f"{count:,}: {cards}"
        text = f"the Horde {_HORDE_DOES[event.how]} {what}"
    else:
        whose = f"{party.name(event.hero)}'s " if event.hero > 0 else ""
        one, many = _MOVE_VERBS.get(event.how, (f"is {event.how}", f"are {event.how}"))
        text = f"{whose}{listed(counted(*card) for card in _added(event.cards))} {one if count == 1 else many}"
    if event.how == "moved":
        return f"{text} to {_ZONES[event.to]}"
    return text if _USUAL_PLACE.get(event.how, event.to) == event.to else f"{text} (to {_ZONES[event.to]})"


def _life(event: e.LifeChanged) -> str:
    amount, up = f"{abs(event.change):,}", event.change > 0
    if not event.change:
        return ""
    if event.who == "poison":
        return f"the heroes {'get' if up else 'lose'} {amount} poison"
    if event.idle:
        return f"the Horde gains {amount} life, which does nothing"
    if event.who == "horde":
        return f"the Horde {'gains' if up else 'loses'} {amount} life"
    if event.combat and not up:
        return f"the heroes take {amount} combat damage"
    return f"the heroes {'gain' if up else 'lose'} {amount} life"


def _changed(event: e.Changed) -> str:
    one = event.count == 1
    s, be, each = ("s", "is", "") if one else ("", "are", " each")
    becomes = {"phased out": f"phase{s} out", "phased in": f"phase{s} in"}
    what = {
        "gets": event.detail if event.detail.startswith(("can't ", "can ", "must ")) else f"get{s} {event.detail}",
        "loses": f"lose{s} {event.detail}",
        "damaged": f"take{s} {event.detail} damage{each}",
        "killed": f"take{s} {event.detail} damage{each} and die{s}",
        "tapped": f"{be} tapped",
        "untapped": f"untap{s}",
        "regenerated": f"regenerate{s}",
        "survived": f"survive{s}" + (f" ({event.detail})" if event.detail else ""),
        "becomes": becomes.get(event.detail, f"become{s} {event.detail}"),
        "attached": f"{be} attached to {event.detail}",
    }[event.how]
    which = event.name if isinstance(event, JoinedChange) else counted(event.name, event.count)
    return f"{which} {what}"
