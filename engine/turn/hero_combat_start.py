"""When the heroes' beginning-of-combat triggers fire, since the bot does not stop at that step (H9)."""

from __future__ import annotations

from engine.core import groups
from engine.core.context import Context
from engine.model.abilities import Count, Devotion, May, Node, PlayerStatus, Stat, ThisTurn, Value, walk_own
from engine.model.ids import Ids
from engine.model.players import HORDE, TEAM
from engine.queries import amounts, select
from engine.resolution import listeners, triggers
from engine.resolution.listeners import Cause, Listener
from engine.state.objects import Mark, PastEvent
from engine.state.turn import Tally
from engine.turn import attack_parts


def begin_early(ctx: Context) -> None:
    """The beginning of combat, as the turn begins, so that its tokens are there to attack with (H9).

    A hero's trigger waits if it counts something, asks for a payment, or its "if" is not plainly true, since their
    spells bear on it.
    """
    _count_a_combat(ctx)
    for listener in _at_beginning(ctx):
        if _must_wait(ctx, listener):
            attack_parts.note(ctx, listener)
        else:
            set_off(ctx, listener)


def begin_late(ctx: Context) -> bool:
    """The beginning of combat for the cards cast this turn and the triggers that waited. Returns whether any triggered.

    It is called at the first attack, or else as the turn ends.
    """
    turn = ctx.game.turn
    first_new, turn.first_newcomer = turn.first_newcomer, 0
    if not first_new:
        return False
    for listener in _at_beginning(ctx):
        if not listener.lasting and (
            attack_parts.is_noted(listener) or groups.serial(listener.frame.source) >= first_new
        ):
            set_off(ctx, listener)
    return bool(ctx.game.stack.triggered)


def begin_unused(ctx: Context) -> bool:
    """The beginning of an extra combat in which nobody attacked, as the turn ends. Returns whether any triggered."""
    if _extra_combat_is_due(ctx):
        begin_extra(ctx)
    return bool(ctx.game.stack.triggered)


def _extra_combat_is_due(ctx: Context) -> bool:
    return bool(ctx.game.turn.total(Tally.EXTRA_COMBATS, [TEAM]))


def opens_extra_combat(ctx: Context, attackers: Ids) -> bool:
    """Whether an attack after the turn's first is in a combat of its own. The heroes are asked only if that matters.

    It is likely to be if a card has given them an extra combat, or if a creature attacks again.
    """
    again = any(Mark.ATTACKED in obj.words for obj in select.on_battlefield(ctx, attackers))
    likely = again or _extra_combat_is_due(ctx)
    matters = (
        (likely and _at_beginning(ctx))
        or (likely and not again and attack_parts.have_seen_damage(ctx))
        or attack_parts.have_seen_a_part(ctx, attackers)
    )
    return not attack_parts.is_same_combat(ctx, likely=not likely) if matters else likely


def begin_extra(ctx: Context) -> None:
    if _extra_combat_is_due(ctx):
        ctx.game.turn.count(Tally.EXTRA_COMBATS, TEAM, -1)
    _count_a_combat(ctx)
    for listener in _at_beginning(ctx):
        set_off(ctx, listener)


def _count_a_combat(ctx: Context) -> None:
    """It is kept even if no card asks yet which combat this is, since one may be cast later in the turn."""
    ctx.game.turn.past += (PastEvent("combat", None, 1, players=ctx.game.seats),)


def _at_beginning(ctx: Context) -> list[Listener]:
    return listeners.watching(ctx, "combat")


def set_off(ctx: Context, listener: Listener) -> None:
    triggers.set_off(ctx, listener, list(listeners.matches(ctx, listener, Cause(None, players=ctx.game.seats))))


def _must_wait(ctx: Context, listener: Listener) -> bool:
    frame, condition = listener.frame, listener.ability.condition
    if listener.lasting or frame.you == HORDE or not frame.source.permanent:
        return False
    if any(map(_can_change, walk_own(listener.ability.effects))):
        return True
    if not condition:
        return False
    with ctx.peeking() as peek:
        return not amounts.holds(ctx, frame, condition) or peek.unsure


def _can_change(node: Node) -> bool:
    """Whether it is a number, or a choice to pay, that the spells cast before combat can change."""
    if isinstance(node, May):
        return not node.effects
    if isinstance(node, Value):
        return node.name not in ("x", "that many", "this way")
    return isinstance(node, Count | Stat | ThisTurn | Devotion | PlayerStatus)
