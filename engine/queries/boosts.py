"""Keeps a Horde that takes its best from spending a boost on a creature that stays at home (A7)."""

from __future__ import annotations

from msgspec.structs import replace

from engine.core.context import Context
from engine.model import abilities as a
from engine.model import harm
from engine.model.players import HORDE
from engine.queries import select, targets
from engine.state.stack import Frame

_AT_HOME = frozenset({"tapped", "with defender", "with can't attack"})
_TOO_NEW = a.Filter(has=frozenset({"new"}), lacks=frozenset({"with haste"}))


def aimed(ctx: Context, frame: Frame, effect: a.Modify) -> a.Objects:
    """What the effect acts on. A boost for the Horde's turn is narrowed to those in its attack, if any is a target."""
    what = effect.what
    if not (isinstance(what, a.Target) and frame.you == HORDE and ctx.game.rules.choices == "best"):
        return what
    if effect.until not in ("turn", "combat") or not ctx.game.turn.is_hordes or harm.harms(effect) or what.count != 1:
        return what
    for kind in _in_the_attack(what.filter, effect.change):
        with ctx.peeking():
            fitting = select.fitting(ctx, frame, kind, guessing=True)
        if any(obj.controller == HORDE and targets.can_target(ctx, frame, obj) for obj in fitting):
            return replace(what, filter=kind)
    return what


def _in_the_attack(kind: a.Filter, change: a.Change) -> list[a.Filter]:
    """The filter for those that attack now, and then for those that could with the change."""
    ready = replace(kind, lacks=kind.lacks | _AT_HOME)
    if any(isinstance(gain, a.Keyword) and gain.name == "haste" for gain in change.gains):
        able = [replace(ready, has=kind.has | _TOO_NEW.has, lacks=ready.lacks | _TOO_NEW.lacks), ready]
    else:
        able = [replace(ready, unlike=kind.unlike or _TOO_NEW)]
    return [replace(kind, has=kind.has | {"attacking"}), *able]
