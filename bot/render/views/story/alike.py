"""Tells in one line of a change that an effect makes to several of a hero's permanents."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import structs

from bot.render.views.story.events import JoinedChange, counted, defender_in
from bot.storage.table import BoardView
from bot.text import listed
from engine import events as e

MOST_NAMES = 4  # More are only counted.
_Theirs = tuple[int, str]  # a hero, and the name of some of their permanents


def joined(events: Sequence[e.Event], before: BoardView, after: BoardView) -> list[e.Event]:
    """The events, with one for each hero in place of a run of like changes to their permanents."""
    held = Counter[_Theirs]()
    for card in after.hero_cards:
        held[card.hero, card.card.name] += card.count
    creatures = {card.card.name for card in (*before.hero_cards, *after.hero_cards) if card.power is not None}
    told: list[e.Event] = []
    for change, run in groupby(_with_deaths(events), _change_in):
        alike = list(run)
        changed = [each for each in alike if isinstance(each, e.Changed)]
        told += _by_hero(_with_namesakes_joined(changed, held), creatures) if change else alike
    return told


def _with_namesakes_joined(run: list[e.Changed], held: Counter[_Theirs]) -> list[e.Changed]:
    """Like events that add up to all that a hero has of one name are about each of those once, and become one."""
    totals = Counter[e.Changed]()
    for event in run:
        totals[structs.replace(event, count=0)] += event.count
    told: list[e.Changed] = []
    for event in run:
        whole = structs.replace(event, count=totals[structs.replace(event, count=0)])
        if whole.count != held[event.hero, event.name]:
            told.append(event)
        elif whole not in told:
            told.append(whole)
    return told


def _change_in(event: e.Event) -> tuple[str, str, str] | None:
    """What one effect did to each permanent. Damage is the same change whether it kills or not."""
    if not isinstance(event, e.Changed) or defender_in(event):
        return None
    return event.source, "damaged" if event.how == "killed" else event.how, event.detail


def _with_deaths(events: Sequence[e.Event]) -> Iterator[e.Event]:
    """If each of a hero's creatures of one name was dealt damage once and then died, the first event says both."""
    hit, dead = Counter[_Theirs](), Counter[_Theirs]()
    for event in events:
        match event:
            case e.Changed(how="damaged") if event.hero:
                hit[event.hero, event.name] += event.count
            case e.Moved(how="died", source="", to="graveyard"):
                dead.update({(event.hero, name): count for name, count in event.cards if hit[event.hero, name]})
    killed = {kind for kind in dead if dead[kind] == hit[kind]}
    for event in events:
        match event:
            case e.Changed(how="damaged") if (event.hero, event.name) in killed:
                yield structs.replace(event, how="killed")
            case e.Moved(how="died", source="", to="graveyard") if killed:
                yield structs.replace(event, cards=tuple(x for x in event.cards if (event.hero, x[0]) not in killed))
            case _:
                yield event


def _by_hero(run: list[e.Changed], creatures: set[str]) -> Iterator[e.Changed]:
    """A name that comes again may be the same permanent, changed once more, so it goes on a further line.

    Several heroes share a line if it would only count their permanents. Damage stays with its hero.
    """
    theirs = [event for event in run if event.hero]
    shared = len(theirs) > MOST_NAMES and run[0].how not in ("damaged", "killed")
    lines: dict[object, list[e.Changed]] = {}
    times = Counter[_Theirs]()
    for place, event in enumerate(run):
        times[event.hero, event.name] += 1
        key = (shared or event.hero, event.how, times[event.hero, event.name]) if event.hero else place
        lines.setdefault(key, []).append(event)
    for first, *rest in lines.values():
        total = first.count + sum(each.count for each in rest)
        noun = "creatures" if all(each.name in creatures for each in (first, *rest)) else "permanents"
        if any(each.hero != first.hero for each in rest):
            yield JoinedChange(f"{total:,} of the heroes' {noun}", total, first.how, first.detail, source=first.source)
            continue
        names = listed(counted(each.name, each.count) for each in (first, *rest))
        name = names if len(rest) < MOST_NAMES else f"{total:,} {noun}"
        yield JoinedChange(name, total, first.how, first.detail, first.hero, source=first.source) if rest else first
