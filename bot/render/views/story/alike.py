"""Tells in one line of a change that an effect makes to several of a hero's permanents."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import structs

from bot.render.views.story.events import JoinedChange, counted, defender_in
from bot.text import listed
from engine import events as e

MOST_NAMES = 4  # More are only counted.
_Theirs = tuple[int, str]  # a hero, and the name of some of their permanents


def joined(events: Sequence[e.Event]) -> list[e.Event]:
    """The events, with one for each hero in place of a run of like changes to their permanents."""
    told: list[e.Event] = []
    for change, run in groupby(_with_deaths(events), _change_in):
        alike = list(run)
        told += _by_hero([each for each in alike if isinstance(each, e.Changed)]) if change else alike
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


def _by_hero(run: list[e.Changed]) -> Iterator[e.Changed]:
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
        if any(each.hero != first.hero for each in rest):
            yield JoinedChange(
                f"{total:,} of the heroes' permanents", total, first.how, first.detail, source=first.source
            )
            continue
        names = listed(counted(each.name, each.count) for each in (first, *rest))
        name = names if len(rest) < MOST_NAMES else f"{total:,} permanents"
        yield JoinedChange(name, total, first.how, first.detail, first.hero, source=first.source) if rest else first
