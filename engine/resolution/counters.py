"""Puts counters on permanents and takes them off."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import product

from engine.core import groups, timestamps
from engine.core.characteristics import KEYWORD_COUNTERS
from engine.core.context import Context
from engine.events import Changed
from engine.model import english, ids
from engine.model.abilities import Change, Keyword, RuleKind
from engine.model.players import HORDE, Player
from engine.queries import picking, rule_effects, select
from engine.resolution import triggers
from engine.resolution.listeners import Cause
from engine.state.objects import AppliedChange, GameObject

SHIELDED = "with shield counter"  # It loses one instead of being dealt damage or destroyed by an effect.
_MORE: tuple[RuleKind, ...] = ("more counters", "more counters by effects")


def put(
    ctx: Context, objects: Sequence[GameObject], kind: str, count: int, by: Player | None = None, *, effect: bool = True
) -> int:
    """Puts `count` counters on each object, once for each of its `times`. Returns how many were put on in all.

    `by` is who puts them there, if it is not their controller. A cost, or combat damage, is no `effect`.
    """
    return put_kinds(ctx, objects, [(kind, count)], by, effect=effect)


def put_kinds(
    ctx: Context,
    objects: Sequence[GameObject],
    amounts: Sequence[tuple[str, int]],
    by: Player | None = None,
    *,
    effect: bool = True,
) -> int:
    """Like `put`, for counters of several kinds that go on at the same time."""
    causes, placed = [], 0
    for obj, (kind, count) in product(objects, amounts):
        if ctx.entering and ids.holds(ctx.entering, groups.serial(obj)):  # They go on later, with all its others.
            gathered = partial(groups.with_counters, kind=kind, count=count * obj.times)
            groups.edit(ctx.game, groups.serials([obj]), gathered)
            placed += count * obj.times * obj.count
            continue
        player = obj.controller if by is None else by
        each = increased(ctx, obj, kind, count, player, effect=effect)
        if each and obj.zone == "battlefield":
            added = partial(groups.with_counters, kind=kind, count=each * obj.times)
            groups.edit(ctx.game, groups.serials([obj]), added)
            if kind in KEYWORD_COUNTERS:
                _date_keyword(ctx, obj, kind)
            detail = english.counted(each * obj.times, f"{kind} counter")
            ctx.emit(Changed(select.name(ctx, obj), obj.count, "gets", detail, hero=obj.controller))
            causes.append(Cause(obj, obj.count * obj.times, each, (player,), label=kind))
            placed += each * obj.times * obj.count
    triggers.fire(ctx, "got counters", causes)
    return placed


def _date_keyword(ctx: Context, obj: GameObject, kind: str) -> None:
    """A keyword counter outlasts the effects that took abilities away before it was put on (613.7c)."""
    since = timestamps.now(ctx.game, Change(gains=(Keyword(kind),)))
    if since or (obj.permanent and any(timestamps.overrides(each.change) for each in obj.permanent.changes)):
        note = AppliedChange(Change(), "forever", since=since, counter=kind)
        groups.edit(ctx.game, groups.serials([obj]), partial(groups.with_change, applied=note))


def increased(ctx: Context, obj: GameObject | None, kind: str, count: int, by: Player, *, effect: bool = True) -> int:
    """How many counters really go on the object, or without one on a player."""
    rules = [
        (rule, frame)
        for each in (_MORE if effect else _MORE[:1])
        for rule, frame in rule_effects.on_player(ctx, each, by)
        if rule.label in ("", kind) and (rule_effects.covers(ctx, frame, rule.what, obj) if obj else not rule.what)
    ]
    return rule_effects.scaled(ctx, rules, count)


def changed_by(ctx: Context, by: Player) -> list[str]:
    """The names of the cards that could change how many counters this player's effect puts on a permanent."""
    rules = (found for each in _MORE for found in rule_effects.on_player(ctx, each, by))
    return list(dict.fromkeys(select.name(ctx, frame.source) for rule, frame in rules if rule.what))


def remove(ctx: Context, objects: Sequence[GameObject], kind: str, count: int, by: Player = HORDE) -> int:
    """Takes up to `count` counters off each object, once for each of its `times`. Returns how many came off in all.

    Without a `kind` it takes any, and a hero who takes them says which. One that is still entering has none yet.
    """
    causes = []
    for obj in objects:
        if ctx.entering and ids.holds(ctx.entering, groups.serial(obj)):
            continue
        for name, each in _taken(ctx, obj, kind, count * obj.times, by).items():
            groups.edit(ctx.game, groups.serials([obj]), partial(groups.with_counters, kind=name, count=-each))
            detail = english.counted(each, f"{name} counter")
            ctx.emit(Changed(select.name(ctx, obj), obj.count, "loses", detail, hero=obj.controller))
            causes.append(Cause(obj, obj.count, each, (obj.controller,), label=name))
    triggers.fire(ctx, "lost counters", causes)
    return sum(cause.times * cause.amount for cause in causes)


def move(ctx: Context, source: GameObject, to: GameObject, kind: str, count: int, by: Player) -> int:
    """Moves up to `count` counters from one permanent to another, and returns how many. See `remove` for `kind`."""
    taken = _taken(ctx, source, kind, count, by)
    for name, each in taken.items():
        remove(ctx, select.live(ctx, [source]), name, each, by)
    put_kinds(ctx, select.live(ctx, [to]), list(taken.items()), by)
    return taken.total()


def _taken(ctx: Context, obj: GameObject, kind: str, count: int, by: Player) -> Counter[str]:
    """How many counters of each kind come off the object."""
    there = Counter({name: n for name, n in (obj.permanent.counters if obj.permanent else ()) if kind in ("", name)})
    taken: Counter[str] = Counter()
    while there and count > 0:
        kinds = list(there)
        if by != HORDE and len(kinds) > 1 and count < min(there.total(), picking.MOST_MENUS):
            name, each = kinds[ctx.choose(f"Which counter comes off {select.name(ctx, obj)}?", kinds)], 1
        else:
            name, each = kinds[0], min(count, there[kinds[0]])
        taken[name] += each
        there -= Counter({name: each})
        count -= each
    return taken
