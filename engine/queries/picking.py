"""Picks among objects: the Horde at random (A7), and a hero from a menu."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeVar, cast

from msgspec.structs import replace

from engine.core import dice, groups
from engine.core.context import Context
from engine.events import Rolled
from engine.model import ids
from engine.model.abilities import Filter, Target, walk_own
from engine.model.players import HORDE
from engine.queries import select
from engine.state.objects import GameObject, Mark, Targeted
from engine.state.stack import Frame

MOST_MENUS = 10
UNDECLARED = "An undeclared card of the heroes'"
T = TypeVar("T", bound=Targeted)


def pool_for(ctx: Context, frame: Frame, what: Filter) -> list[GameObject]:
    """What can be picked. "Another" card leaves out those that the ability has just put in the same zone."""
    if what.zone == "battlefield" or what.shares or not (what.other and what.shares_with):
        return select.fitting(ctx, frame, what, guessing=True)
    named = select.known(select.named(ctx, frame, what.shares_with))
    pool = select.fitting(ctx, frame, replace(what, shares_with=None), guessing=True)
    left_out = [select.total(each for each in named if (each.card, each.zone) == (obj.card, obj.zone)) for obj in pool]
    return [replace(obj, count=obj.count - less) for obj, less in zip(pool, left_out, strict=True) if obj.count > less]


def at_random(ctx: Context, pool: Sequence[T], count: int) -> list[T]:
    """Picks `count` of them at random. Each one of a group counts once (G12)."""
    pool = _with_targets_apart(ctx, pool)
    sizes = [size(each) for each in pool]
    picked = [cut(each, share)[0] for each, share in zip(pool, dice.pick(ctx.game, count, sizes), strict=True) if share]
    hidden = pool and isinstance(pool[0], GameObject) and pool[0].zone == "library"
    if len(pool) > 1 and 0 < count < sum(sizes) and not hidden:
        names = (select.name(ctx, each) if isinstance(each, GameObject) else "horde" for each in picked)
        ctx.emit(Rolled(f"{count} of {sum(sizes)}", tuple(zip(names, map(size, picked), strict=True))))
    return picked


def aimed_at(ctx: Context) -> ids.Ids:
    """The permanents that are targets of the spells and abilities which wait on the stack."""
    return groups.serials(
        each for item in ctx.game.stack.items for each in item.targets if isinstance(each, GameObject)
    )


def _with_targets_apart(ctx: Context, pool: Sequence[T]) -> Sequence[T]:
    """A pick takes a group's oldest, and so does a target. Set apart, a target is as likely as any other."""
    if not (taken := aimed_at(ctx)):
        return pool
    parts: list[Targeted | None] = []
    for each in pool:
        if isinstance(each, GameObject) and each.permanent and (aimed := ids.common(each.permanent.ids, taken)):
            parts += groups.some_of(each, aimed), select.without(each, taken)
        else:
            parts.append(each)
    return [cast(T, part) for part in parts if part is not None]


def size(target: Targeted) -> int:
    """How many objects it is. A player is one."""
    return target.count if isinstance(target, GameObject) else 1


def cut(target: T, count: int) -> tuple[T, T | None]:
    """The first `count` of it, and the rest if there is any."""
    if not isinstance(target, GameObject):
        return target, None
    first, rest = groups.cut(target, count)
    return cast(T, first), cast(T, rest) if rest.count else None


def menu(
    ctx: Context,
    frame: Frame,
    pool: list[T],
    count: int,
    *,
    optional: bool,
    own: T | None = None,
    own_label: str = UNDECLARED,
    meant: Sequence[Callable[[T], bool]] = (),
) -> list[T]:
    """Lets a hero choose one at a time. `own` stands for a card of theirs that the bot does not know.

    Each of `meant` picks out some that can be taken all at once. The first are those that the effect is likely for, and
    stopping is the likely answer once none of them is left.
    """
    if isinstance(pool[0], GameObject) and pool[0].zone == "library":
        pool = sorted(pool, key=lambda each: select.name(ctx, cast(GameObject, each)))
    chosen: list[T] = []
    while pool and len(chosen) < min(count, MOST_MENUS):
        ways_out = [own_label] if own and not chosen else []
        if may_stop := optional or chosen:
            ways_out.append("No more" if chosen else "None")
        sides = [list(filter(test, pool)) for test in meant]
        side = sides[0] if sides else pool
        at_once = {_all_label(frame, each): each for each in sides if 1 < sum(map(size, each)) <= count - len(chosen)}
        options = [*(label(ctx, each) for each in pool), *at_once, *ways_out]
        likely = pool.index(side[0]) if side else len(options) - 1 if may_stop else 0
        likely = len(pool) if side in at_once.values() else likely
        place = ctx.choose(_asking(ctx, frame), options, likely)
        if len(pool) <= place < len(pool) + len(at_once):
            return [*chosen, *at_once[options[place]]]
        if place >= len(pool):
            return [own] if own and options[place] == own_label else chosen
        first, rest = cut(pool[place], 1)
        chosen.append(first)
        pool = [*pool[:place], *([] if rest is None else [rest]), *pool[place + 1 :]]
    if pool and MOST_MENUS <= len(chosen) < count:
        ctx.remark(f"A menu takes at most {MOST_MENUS}. Do any more by hand.")
    return chosen


def _all_label(frame: Frame, side: Sequence[Targeted]) -> str:
    number = sum(map(size, side))
    whose = {each.controller if isinstance(each, GameObject) else HORDE for each in side}
    if HORDE in whose:
        return f"All {number:,} of the Horde's"
    return f"All {number:,} that {'the hero has' if whose == {frame.you} else 'the heroes have'} declared"


def _asking(ctx: Context, frame: Frame) -> str:
    """A permanent may have several abilities, and need not be the card just named, so its ability is quoted.

    The first of several targets is called so, since their menus may look alike.
    """
    is_first = not frame.it and any(isinstance(node, Target) for node in walk_own(frame.effects))
    question = f"What do you choose {'first ' if is_first else ''}for {select.name(ctx, frame.source)}?"
    return f"{question} “{frame.text}”" if frame.source.permanent and frame.text else question


def label(ctx: Context, obj: Targeted) -> str:
    """Describes a target for a menu, in enough detail to tell it from others of its name."""
    if not isinstance(obj, GameObject):
        return "The Horde" if obj == HORDE else f"The hero in seat {obj}"
    parts = [select.name(ctx, obj) + (" (trigger)" if "ability" in obj.words else "")]
    if obj.power is not None and not parts[0].startswith(f"{obj.power}/{obj.toughness}"):
        parts[0] += f" {obj.power}/{obj.toughness}"
    if (permanent := obj.permanent) and obj.zone == "battlefield":
        parts[0] = f"{permanent.letter}: {parts[0]}" if permanent.letter else parts[0]
        parts += [f"Front {permanent.front}"] if permanent.front else []
        parts += [f"of the hero in seat {obj.controller}"] if obj.controller != HORDE and ctx.game.heroes > 1 else []
        parts += ["attacking" if permanent.attacking else "tapped"] if permanent.tapped or permanent.attacking else []
        parts += sorted(permanent.marks & {Mark.UNEARTHED, Mark.FROZEN, Mark.ENCHANTED, Mark.EQUIPPED})
        parts += [f"{permanent.damage} damage"] if permanent.damage else []
        parts += [f"at {select.name(ctx, w)}" for w in select.on_battlefield(ctx, ids.one(permanent.walker))]
    return ", ".join(parts)
