"""Splits a group of like permanents when some of it changes, and merges groups that are alike again."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count, product
from string import ascii_uppercase

from msgspec.structs import replace

from engine.model import ids
from engine.model.abilities import Change
from engine.model.ids import Ids
from engine.model.rules import MAX_AMOUNT
from engine.state.game_state import GameState
from engine.state.objects import AppliedChange, GameObject, Mark, Permanent

Edit = Callable[[Permanent], Permanent | None]


def part(permanent: Permanent, some: Ids) -> Permanent:
    """The part of a group that has these serial numbers."""
    return permanent if some == permanent.ids else replace(permanent, ids=some, count=ids.size(some))


def some_of(obj: GameObject, some: Ids) -> GameObject:
    """Like `part`, for a GameObject."""
    assert obj.permanent
    permanent = part(obj.permanent, some)
    return replace(obj, permanent=permanent, count=permanent.count)


def cut(obj: GameObject, count: int) -> tuple[GameObject, GameObject]:
    """Splits a group into its oldest `count` and the rest."""
    if not obj.permanent:
        return replace(obj, count=count), replace(obj, count=obj.count - count)
    first = ids.oldest(obj.permanent.ids, count)
    return some_of(obj, first), some_of(obj, ids.without(obj.permanent.ids, first))


def serials(objects: Iterable[GameObject]) -> Ids:
    """The serial numbers of those of the objects that are on the battlefield."""
    found = [obj.permanent.ids for obj in objects if obj.permanent and obj.zone == "battlefield"]
    return found[0] if len(found) == 1 else ids.join(*found)


def serial(obj: GameObject) -> int:
    """The serial number of the oldest of a group, or 0 if it was never a permanent."""
    return obj.permanent.ids[0][0] if obj.permanent else 0


def edit(game: GameState, which: Ids, change: Edit) -> None:
    """Changes these permanents, or removes those for which `change` gives None."""
    if not which:
        return
    battlefield, first, last = [], which[0][0], which[-1][1]
    for permanent in game.zones.battlefield:
        own = permanent.ids
        if own[0][0] >= last or first >= own[-1][1] or not (some := ids.common(own, which)):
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
    game.zones.battlefield = tuple(battlefield)


def update(game: GameState, objects: Iterable[GameObject], **fields: object) -> None:
    """Sets fields of these permanents."""
    edit(game, serials(objects), lambda permanent: replace(permanent, **fields))


def mark(game: GameState, objects: Iterable[GameObject], *marks: Mark) -> None:
    edit(game, serials(objects), lambda permanent: replace(permanent, marks=permanent.marks.union(marks)))


def attach(game: GameState, objects: Iterable[GameObject], host: int | None) -> None:
    """Attaches permanents to the one with this serial number: 0 is nothing, and None an undeclared one."""
    marks = {Mark.ON_UNDECLARED} if host is None else set()
    which, date = serials(objects), 0
    if host:  # What it gives its host is now the latest effect (613.7e).
        date = game.zones.next_serial
        game.zones.next_serial += 1

    def moved(p: Permanent) -> Permanent:
        if host and p.attached == host:
            return p
        return replace(p, attached=host or 0, attached_at=date, marks=p.marks - {Mark.ON_UNDECLARED} | marks)

    edit(game, which, moved)


def designate(game: GameState, objects: Iterable[GameObject], word: str) -> None:
    """Gives permanents a lasting word of rules text. One that the engine acts on, such as "transformed", is a Mark."""
    if word in set(Mark):
        mark(game, objects, Mark(word))
    else:
        edit(game, serials(objects), lambda p: replace(p, designations=p.designations | {word}))


def unpaired(permanent: Permanent) -> Permanent:
    return replace(permanent, paired=0, marks=permanent.marks - {Mark.PAIRED})


def out_of_combat(permanent: Permanent) -> Permanent:
    return replace(
        permanent, attacking=False, defender=None, walker=0, marks=permanent.marks - {Mark.BLOCKED, Mark.BLOCKING}
    )


def counters_on(permanent: Permanent, kind: str = "") -> int:
    """How many counters of this kind, or of any kind, each of the group has."""
    return sum(count for name, count in permanent.counters if kind in ("", name))


def with_counters(permanent: Permanent, kind: str, count: int) -> Permanent:
    """The permanent with `count` more counters of this kind. A negative count removes them."""
    counters = dict(permanent.counters)
    counters[kind] = min(counters.get(kind, 0) + count, MAX_AMOUNT)
    if counters[kind] <= 0 and permanent.changes:
        permanent = replace(permanent, changes=tuple(each for each in permanent.changes if each.while_counter != kind))
    return replace(permanent, counters=tuple(sorted((name, n) for name, n in counters.items() if n > 0)))


def untapped(permanent: Permanent) -> Permanent:
    """The permanent once it has untapped, or lost a stun counter instead (122.1d)."""
    if permanent.tapped and counters_on(permanent, "stun"):
        return with_counters(permanent, "stun", -1)
    return replace(permanent, tapped=False)


def resize(game: GameState, which: Ids, power: int, toughness: int) -> None:
    """Adds so much to the size of these creatures, for good."""
    if power or toughness:
        applied = AppliedChange(Change(power, toughness), "forever")
        edit(game, which, lambda each: with_change(each, applied))


def with_shields(permanent: Permanent, more: int) -> Permanent:
    """The permanent with so many more regeneration shields."""
    spare = permanent.spare_shields + more - (Mark.REGENERATION_SHIELD not in permanent.marks)
    return replace(permanent, marks=permanent.marks | {Mark.REGENERATION_SHIELD}, spare_shields=spare)


def with_use(permanent: Permanent, use: str) -> Permanent:
    """The permanent after something that it may do only once a turn."""
    return replace(permanent, used_this_turn=permanent.used_this_turn | {use})


def with_change(permanent: Permanent, applied: AppliedChange) -> Permanent:
    """Adds a change. Plain pumps that end together are summed, so that groups that were pumped alike can merge."""
    changes = list(permanent.changes)
    if applied.copy is not None:  # It hides for good any earlier copy effect that lasts no longer.
        changes = [each for each in changes if each.copy is None or applied.until not in ("forever", each.until)]
    elif applied.counter:
        changes = [each for each in changes if each.counter != applied.counter]
    elif size := _pump(applied):
        for earlier in permanent.changes:
            if replace(earlier, change=applied.change) == applied and (more := _pump(earlier)):
                changes.remove(earlier)
                applied = replace(applied, change=Change(size[0] + more[0], size[1] + more[1]))
    elif len(changes) > 8 and changes[-1] == applied and applied.change.only_gains:
        return permanent  # Gaining the same abilities yet again would only lengthen the list.
    return replace(permanent, changes=(*changes, applied))


def _pump(applied: AppliedChange) -> tuple[int, int] | None:
    """The power and toughness that a change adds, if it does nothing else."""
    power, toughness = applied.change.power, applied.change.toughness
    if isinstance(power, int) and isinstance(toughness, int) and applied.change == Change(power, toughness):
        return None if applied.counter else (power, toughness)
    return None


def merge(game: GameState) -> None:
    """Joins like groups, oldest first, and gives each of the Horde's a letter, which it keeps."""
    alike: dict[Permanent, Permanent] = {}
    for permanent in sorted(game.zones.battlefield, key=lambda permanent: permanent.ids):
        key = replace(permanent, ids=(), count=0, letter="")
        if first := alike.get(key):
            joined = ids.join(first.ids, permanent.ids)
            letter = first.letter or permanent.letter
            permanent = replace(first, ids=joined, count=first.count + permanent.count, letter=letter)
        alike[key] = permanent
    used = {permanent.letter for permanent in alike.values()}
    free = (letter for letter in _letters() if letter not in used)
    merged = tuple(p if p.letter or p.controller else replace(p, letter=next(free)) for p in alike.values())
    if merged != game.zones.battlefield:
        game.zones.battlefield = merged


def _letters() -> Iterator[str]:
    for length in count(1):
        yield from map("".join, product(ascii_uppercase, repeat=length))
