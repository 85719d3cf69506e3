"""Splits a stack when some of it changes, and merges stacks that are alike again."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count, product
from string import ascii_uppercase

from msgspec.structs import replace

from engine import ids
from engine.abilities import Change
from engine.rules import MAX_AMOUNT
from engine.state import Game, Ids, Mod, Permanent, Thing

Edit = Callable[[Permanent], Permanent | None]


def part(permanent: Permanent, some: Ids) -> Permanent:
    return permanent if some == permanent.ids else replace(permanent, ids=some, count=ids.size(some))


def some_of(thing: Thing, some: Ids) -> Thing:
    assert thing.permanent
    permanent = part(thing.permanent, some)
    return replace(thing, permanent=permanent, count=permanent.count)


def cut(thing: Thing, count: int) -> tuple[Thing, Thing]:
    """The oldest `count` of a thing, and the rest."""
    if not thing.permanent:
        return replace(thing, count=count), replace(thing, count=thing.count - count)
    first = ids.oldest(thing.permanent.ids, count)
    return some_of(thing, first), some_of(thing, ids.without(thing.permanent.ids, first))


def serials(things: Iterable[Thing]) -> Ids:
    return ids.join(*(thing.permanent.ids for thing in things if thing.permanent and thing.zone == "battlefield"))


def serial(thing: Thing) -> int:
    return thing.permanent.ids[0][0] if thing.permanent else 0


def edit(game: Game, which: Ids, change: Edit) -> None:
    """Changes these permanents, or removes those for which `change` gives None."""
    if not which:
        return
    battlefield = []
    for permanent in game.battlefield:
        some = ids.common(permanent.ids, which)
        if not some:
            battlefield.append(permanent)
            continue
        before = part(permanent, some)
        after = change(before)
        if after == before:
            battlefield.append(permanent)
        elif before is permanent:
            battlefield += [after] if after else []
        else:
            battlefield.append(part(permanent, ids.without(permanent.ids, some)))
            battlefield += [replace(after, letter="")] if after else []
    game.battlefield = tuple(battlefield)


def update(game: Game, things: Iterable[Thing], **fields: object) -> None:
    edit(game, serials(things), lambda permanent: replace(permanent, **fields))


def mark(game: Game, things: Iterable[Thing], *words: str) -> None:
    edit(game, serials(things), lambda permanent: replace(permanent, marks=permanent.marks.union(words)))


def out_of_combat(permanent: Permanent) -> Permanent:
    return replace(permanent, attacking=False, defender=0, walker=0, marks=permanent.marks - {"blocked"})


def counters_on(permanent: Permanent, kind: str = "") -> int:
    return sum(count for name, count in permanent.counters if kind in ("", name))


def with_counters(permanent: Permanent, kind: str, count: int) -> Permanent:
    counters = dict(permanent.counters)
    counters[kind] = min(counters.get(kind, 0) + count, MAX_AMOUNT)
    return replace(permanent, counters=tuple(sorted((name, n) for name, n in counters.items() if n > 0)))


def with_mod(permanent: Permanent, mod: Mod) -> Permanent:
    """Adds a change. Plain pumps that end together are summed, so that stacks pumped alike merge."""
    mods = list(permanent.mods)
    if size := _pump(mod):
        for earlier in permanent.mods:
            if (earlier.until, earlier.by) == (mod.until, mod.by) and (more := _pump(earlier)):
                mods.remove(earlier)
                mod = replace(mod, change=Change(size[0] + more[0], size[1] + more[1]))
    elif mods and mods[-1] == mod and mod.change == Change(gains=mod.change.gains) and len(mods) > 8:
        return permanent
    return replace(permanent, mods=(*mods, mod))


def _pump(mod: Mod) -> tuple[int, int] | None:
    power, toughness = mod.change.power, mod.change.toughness
    if isinstance(power, int) and isinstance(toughness, int) and mod.change == Change(power, toughness):
        return power, toughness
    return None


def merge(game: Game) -> None:
    """Joins like stacks, oldest first, and gives each a letter, which it keeps."""
    alike: dict[Permanent, Permanent] = {}
    for permanent in sorted(game.battlefield, key=lambda permanent: permanent.ids):
        key = replace(permanent, ids=(), count=0, letter="")
        if first := alike.get(key):
            joined = ids.join(first.ids, permanent.ids)
            letter = first.letter or permanent.letter
            permanent = replace(first, ids=joined, count=first.count + permanent.count, letter=letter)
        alike[key] = permanent
    used = {permanent.letter for permanent in alike.values()}
    free = (letter for letter in _letters() if letter not in used)
    merged = tuple(p if p.letter or p.hero else replace(p, letter=next(free)) for p in alike.values())
    if merged != game.battlefield:
        game.battlefield = merged


def _letters() -> Iterator[str]:
    for length in count(1):
        yield from map("".join, product(ascii_uppercase, repeat=length))
