"""Looks up the replacement effects and rule changes that are in force, from permanents and from resolved spells."""

from __future__ import annotations

from copy import copy
from typing import Literal

from engine.core import groups
from engine.core.board import Board
from engine.core.context import Context
from engine.model import ids
from engine.model.abilities import DamageRule, Filter, On, Ref, RuleEffect, RuleKind
from engine.model.players import Player
from engine.model.rules import MAX_AMOUNT
from engine.queries import amounts, layers, memory, players, select
from engine.state.objects import UNSEEN, GameObject
from engine.state.stack import Frame
from engine.state.turn import Tally


def _all(
    ctx: Context, board: Board | None, kind: RuleKind | Literal["damage"]
) -> list[tuple[RuleEffect | DamageRule, Frame]]:
    if kind not in ctx.watched.rules and not ctx.game.lasting:
        return []
    board = board or layers.board(ctx)
    found = [(rule, board.frame(p)) for p, rule in board.rule_effects if getattr(rule, "kind", "damage") == kind]
    ctx.budget.work += len(ctx.game.lasting) // 8
    for lasting in ctx.game.lasting:
        if isinstance(lasting.ability, RuleEffect | DamageRule) and getattr(lasting.ability, "kind", "damage") == kind:
            found.append((lasting.ability, copy(lasting.frame)))
    buried = layers.in_graveyard(ctx)
    found += [(rule, Frame((), card)) for card, rule in buried if isinstance(rule, RuleEffect) and rule.kind == kind]
    return [(rule, frame) for rule, frame in found if not rule.condition or _in_force(ctx, rule, frame)]


def _in_force(ctx: Context, rule: RuleEffect | DamageRule, frame: Frame) -> bool:
    assert rule.condition
    if isinstance(rule, DamageRule) or rule.kind in ("enters with", "enters tapped"):
        return True  # read as the damage is dealt, or as the permanent enters
    with ctx.peeking():
        return amounts.holds(ctx, frame, rule.condition)


def of_kind(ctx: Context, kind: RuleKind, board: Board | None = None) -> list[tuple[RuleEffect, Frame]]:
    """Each rule effect of this kind, with a frame for its source. `copies` says how many times it applies."""
    if kind not in ctx.watched.rules and not ctx.game.lasting:
        return []
    return [(rule, frame) for rule, frame in _all(ctx, board, kind) if isinstance(rule, RuleEffect)]


def on_damage(ctx: Context) -> list[tuple[DamageRule, Frame]]:
    """Each rule that changes or prevents damage, with a frame for its source. Its condition is not yet checked."""
    return [(rule, frame) for rule, frame in _all(ctx, None, "damage") if isinstance(rule, DamageRule)]


def on_player(ctx: Context, kind: RuleKind, player: Player) -> list[tuple[RuleEffect, Frame]]:
    """The rule effects of this kind that apply to the player."""
    found = of_kind(ctx, kind)
    return found and [(rule, frame) for rule, frame in found if players.includes(ctx, frame, rule.who, player)]


def on_object(
    ctx: Context, kind: RuleKind, obj: GameObject, board: Board | None = None
) -> list[tuple[RuleEffect, Frame]]:
    """The rule effects of this kind that apply to the object."""
    found = of_kind(ctx, kind, board)
    return found and [(rule, frame) for rule, frame in found if covers(ctx, frame, rule.what, obj)]


def covers(ctx: Context, frame: Frame, what: Ref | Filter | None, obj: GameObject) -> bool:
    """Whether `what`, as an ability's subject, takes in the object. It is true if there is no `what`."""
    if what is None:
        return True
    own = obj.permanent.ids if obj.permanent else ()
    if isinstance(what, Ref):
        return select.is_meant(ctx, frame, what, obj)
    if what.other and frame.source.count == 1 and ids.common(groups.serials([frame.source]), own):
        return False
    if (obj.card == UNSEEN and not what.is_by_words) or (what.zone == "stack" and "spell" not in obj.words):
        return False
    return select.fits(ctx, frame, what, obj)


def copies(rule: RuleEffect | DamageRule, frame: Frame) -> int:
    """How many times a rule applies: once for each of its source's group, or once if it is about its own source."""
    about = (rule.what,) if isinstance(rule, RuleEffect) else (rule.source, rule.to)
    return 1 if Ref("self") in about else frame.source.count


def scaled(ctx: Context, found: list[tuple[RuleEffect, Frame]], amount: int) -> int:
    """An amount under "that many plus one" and "twice that many", in the order that gives the most."""
    if amount:
        amount += sum(amounts.signed(ctx, frame, rule.amount) * copies(rule, frame) for rule, frame in found)
        for rule, frame in found:
            amount *= rule.times ** min(copies(rule, frame), 40)
        for rule, frame in found:
            amount //= rule.divided ** min(copies(rule, frame), 40)
    return max(0, min(amount, MAX_AMOUNT))


def spells_left(ctx: Context, rule: RuleEffect, frame: Frame, player: Player) -> int:
    """How many more of the spells that a limit is about the player may cast this turn."""
    cast = ctx.game.turn.total(Tally.SPELLS_CAST, [player])
    if rule.what:
        cast = memory.count_before(ctx, frame, On("cast", rule.what), None, player)
    return amounts.value(ctx, frame, rule.amount) - cast


def limit(ctx: Context, kind: RuleKind, player: Player) -> int | None:
    """The lowest limit of this kind on the player, or None if there is none."""
    return min((amounts.value(ctx, frame, rule.amount) for rule, frame in on_player(ctx, kind, player)), default=None)
