"""Chooses among objects: the Horde at random (A7), a hero by what they typed or by a menu."""

from __future__ import annotations

from msgspec.structs import replace

from engine import amounts, dice, ids, players, select, stacks, triggers
from engine.abilities import ANY_NUMBER, Some, Target, walk
from engine.events import Rolled
from engine.play import Play
from engine.state import HORDE, TEAM, UNSEEN, Frame, Thing

MOST_MENUS = 10


def player(who: int) -> Thing:
    """A player as the target of damage."""
    return Thing(UNSEEN, zone="gone", hero=who, noun="horde" if who == HORDE else "hero")


def is_player(thing: Thing) -> bool:
    return thing.card == UNSEEN and thing.zone == "gone" and thing.noun in ("horde", "hero")


def at_random(play: Play, things: list[Thing], count: int) -> list[Thing]:
    """Each one of a stack counts once (G12)."""
    shares = dice.pick(play.game, count, [thing.count for thing in things])
    picked = [stacks.cut(thing, share)[0] for thing, share in zip(things, shares, strict=True) if share]
    if len(things) > 1 and 0 < count < select.total(things) and things[0].zone != "library":
        play.emit(Rolled(f"{count} of {select.total(things)}", tuple((select.name(play, t), t.count) for t in picked)))
    return picked


def some(play: Play, frame: Frame, what: Some, owner: int | None = None) -> list[Thing]:
    """An untargeted choice among `owner`'s cards, or those that the filter names."""
    count = amounts.value(play, frame, what.count) * frame.times
    horde, theirs = select.sides(play, frame, what.filter)
    if owner is not None:
        horde, theirs = owner == HORDE, () if owner == HORDE else (owner,)
    pool = [thing for thing in select.fitting(play, frame, what.filter) if thing.hero == HORDE] if horde else []
    if horde and theirs and not (what.filter.controller or what.filter.among) and (pool or frame.you == HORDE):
        theirs = ()
    found: list[Thing] = []
    if extreme := what.greatest or what.least:
        sizes = [select.stat(play, thing, extreme) or 0 for thing in pool]
        best = (max if what.greatest else min)(sizes, default=0)
        pool = [thing for thing, size in zip(pool, sizes, strict=True) if size == best]
    if pool and frame.you != HORDE and owner is None and not what.at_random:
        found = _menu(play, frame, pool, count, optional=what.up_to)
    elif pool:
        found = at_random(play, pool, max(0, select.total(pool) - count) if what.all_but else count)
    for hero in theirs if count or what.all_but else ():
        random = what.at_random or (frame.you == HORDE and owner is None)
        thing = select.stand_in(play, frame, what.filter, count, hero, at_random=random)
        noun = (
            f"all but {thing.noun}"
            if what.all_but and count
            else "up to " * (what.up_to and not random and count != ANY_NUMBER) + thing.noun
        )
        if extreme:
            noun += f" with the {'greatest' if what.greatest else 'least'} {extreme}"
        found.append(replace(thing, noun=noun, count=0 if what.all_but else thing.count))
    return [replace(thing, times=1) for thing in found]


def choose(play: Play, frame: Frame, what: Target, harmful: bool) -> list[Thing]:
    count = amounts.value(play, frame, what.count)
    if what.filter.controller:
        players.named(play, frame, what.filter.controller, harmful)
    pool = [thing for thing in select.fitting(play, frame, what.filter) if can_target(play, frame, thing)]
    if not count:
        return []
    chosen = (
        _for_horde(play, frame, what, pool, count, harmful)
        if frame.you == HORDE
        else _for_hero(play, frame, what, pool, count, harmful)
    )
    if hit := [thing.hero for thing in chosen if is_player(thing)]:
        frame.players = tuple(hit)
    if not play.quiet:
        triggers.targeted(
            play, chosen, frame.you, spell=not frame.source.words.isdisjoint(("instant", "sorcery", "Aura"))
        )
    return chosen


def can_target(play: Play, frame: Frame, thing: Thing) -> bool:
    if thing.zone != "battlefield":
        return True
    if "with shroud" in thing.words or protected(thing.words, frame.source.words):
        return False
    return "with hexproof" not in thing.words or (thing.hero == HORDE) == (frame.you == HORDE)


def protected(words: frozenset[str], source: frozenset[str]) -> bool:
    start = "with protection from "
    kinds = [word[len(start) :] for word in words if word.startswith(start)]
    qualities = {word.lower() for word in source} | {"everything"} if kinds else set()
    if "colorless" not in qualities:
        qualities |= {"each color", "all colors"}
    return any(kind in qualities or kind.removesuffix("s") in qualities for kind in kinds)


def _for_horde(play: Play, frame: Frame, what: Target, pool: list[Thing], count: int, harmful: bool) -> list[Thing]:
    horde, theirs = select.sides(play, frame, what.filter)
    pool = [thing for thing in pool if thing.hero == HORDE and thing.zone != "stack"]
    if what.players == "any":
        pool.append(player(HORDE))
    if what.players == "opponent":
        pool = []
    if what.filter.zone == "battlefield" and "land" in what.filter.has:
        pool = []  # A9
    if not (theirs or what.players):
        return [] if what.up_to and not play.may(not harmful) else at_random(play, pool, count)
    if horde and pool and not players.goes_to_heroes(play, harmful):
        return at_random(play, pool, count)
    if horde and not harmful and what.filter.zone == "battlefield" and play.game.rules.choices == "best":
        return []
    if what.players:
        return [player(hero) for hero in players.targeted(play, frame)]
    hero = frame.aim if theirs == (TEAM,) and frame.aim else theirs[0]
    return [select.stand_in(play, frame, what.filter, count, hero, at_random=True)]


def _for_hero(play: Play, frame: Frame, what: Target, pool: list[Thing], count: int, harmful: bool) -> list[Thing]:
    horde, theirs = select.sides(play, frame, what.filter)
    if what.players:
        pool.insert(0, player(HORDE))
    if given := _given(play, pool, count):
        return given
    own = select.stand_in(play, frame, what.filter, count, frame.you)
    pool = [thing for thing in pool if thing.hero == HORDE]
    if not horde or not pool or (theirs and not harmful):
        if horde and harmful and not what.up_to:
            play.remark("It has no legal target on the Horde's side.")
        return [own] if theirs else []
    if play.game.aimed and (what.up_to or not any(isinstance(node, Target) for node in walk(frame.effects))):
        return []
    return _menu(play, frame, pool, count, optional=what.up_to, own=own if theirs and not what.players else None)


def _given(play: Play, pool: list[Thing], count: int) -> list[Thing]:
    """Takes up to `count` of the targets that the hero typed."""
    taken, left = [], []
    for thing in play.game.aimed:
        if count and any(_same(thing, legal) for legal in pool):
            first, thing = stacks.cut(thing, min(count, thing.count))
            taken.append(first)
            count -= first.count
        if thing.count:
            left.append(thing)
    play.game.aimed = tuple(left)
    return select.live(play, taken)


def _same(a: Thing, b: Thing) -> bool:
    if a.permanent and b.permanent:
        return bool(ids.common(a.permanent.ids, b.permanent.ids))
    return (a.card, a.zone, a.key) == (b.card, b.zone, b.key)


def _menu(
    play: Play, frame: Frame, pool: list[Thing], count: int, *, optional: bool, own: Thing | None = None
) -> list[Thing]:
    if pool[0].zone == "library":
        pool = sorted(pool, key=lambda thing: select.name(play, thing))
    chosen: list[Thing] = []
    while pool and len(chosen) < min(count, MOST_MENUS):
        ways_out = (
            ["No more" if chosen else "None"] if optional or chosen else ["One of the heroes' own"] if own else []
        )
        place = play.choose(
            f"What do you choose for {select.name(play, frame.source)}?", [*(label(play, t) for t in pool), *ways_out]
        )
        if place == len(pool):
            return chosen or ([own] if own and not optional else [])
        first, rest = stacks.cut(pool[place], 1)
        chosen.append(first)
        pool = [*pool[:place], *([rest] if rest.count else []), *pool[place + 1 :]]
    return chosen


def label(play: Play, thing: Thing) -> str:
    """Tells a thing from its like, in a menu."""
    if is_player(thing):
        return "The Horde"
    parts = [select.name(play, thing) + (" (trigger)" if "ability" in thing.words else "")]
    if thing.power is not None:
        parts[0] += f" {thing.power}/{thing.toughness}"
    if (permanent := thing.permanent) and thing.zone == "battlefield":
        parts[0] = f"{permanent.letter}: {parts[0]}" if permanent.letter else parts[0]
        parts += [f"Front {permanent.front}"] if permanent.front else []
        parts += ["attacking" if permanent.attacking else "tapped"] if permanent.tapped or permanent.attacking else []
        parts += sorted(permanent.marks & {"unearthed", "frozen", "enchanted", "equipped"})
        parts += [f"{permanent.damage} damage"] if permanent.damage else []
        parts += [f"at {select.name(play, w)}" for w in select.on_battlefield(play, ids.one(permanent.walker))]
    return ", ".join(parts)
