"""Puts counters on permanents and takes them off."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from engine.core import groups
from engine.core.context import Context
from engine.events import Changed
from engine.model import english
from engine.queries import rule_effects, select
from engine.resolution import triggers
from engine.resolution.listeners import Cause
from engine.state.objects import GameObject

SHIELDED = "with shield counter"  # It loses one instead of being dealt damage or destroyed by an effect.


def put(ctx: Context, objects: Sequence[GameObject], kind: str, count: int, *, entering: bool = False) -> int:
    """Puts `count` counters on each object, once for each of its `times`. Returns how many were put on in all."""
    causes, placed = [], 0
    for obj in objects:
        rules = rule_effects.on_object(ctx, "more counters", obj)
        more = [(rule, frame) for rule, frame in rules if rule.label in ("", kind)]
        each = rule_effects.scaled(ctx, more, count)
        if each and obj.zone == "battlefield":
            times = 1 if entering else obj.times
            groups.edit(ctx.game, groups.serials([obj]), partial(groups.with_counters, kind=kind, count=each * times))
            detail = english.counted(each * times, f"{kind} counter")
            ctx.emit(Changed(select.name(ctx, obj), obj.count, "gets", detail, hero=obj.controller))
            causes.append(Cause(obj, obj.count * times, each, (obj.controller,), label=kind))
            placed += each * times * obj.count
    triggers.fire(ctx, "got counters", causes)
    return placed


def remove(ctx: Context, objects: Sequence[GameObject], kind: str, count: int) -> int:
    """Takes up to `count` counters off each object, once for each of its `times`. Returns how many came off in all."""
    removed = 0
    for obj in objects:
        if obj.permanent and (each := min(count * obj.times, groups.counters_on(obj.permanent, kind))):
            groups.edit(ctx.game, groups.serials([obj]), partial(groups.with_counters, kind=kind, count=-each))
            ctx.emit(
                Changed(
                    select.name(ctx, obj),
                    obj.count,
                    "loses",
                    english.counted(each, f"{kind} counter"),
                    hero=obj.controller,
                )
            )
            removed += each * obj.count
    return removed
