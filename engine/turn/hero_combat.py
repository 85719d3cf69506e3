"""The heroes' attack. The Horde never blocks, so all of its damage mills the Horde (A3, A4)."""

from __future__ import annotations

from functools import partial

from msgspec.structs import replace

from engine.core import groups
from engine.core.context import Context
from engine.model.abilities import Create, walk
from engine.model.ids import Ids
from engine.model.players import HORDE
from engine.queries import amounts, layers, select, stand_ins
from engine.resolution import damage, listeners, triggers
from engine.resolution.listeners import Cause, Listener
from engine.state.objects import GameObject, Mark, Permanent
from engine.state.turn import Tally
from engine.turn import combat, combat_damage


def begin_early(ctx: Context) -> None:
    """The beginning of combat, as the turn begins, so that its tokens are there to attack with (H9).

    A hero's trigger whose "if" is not plainly true waits, since what they cast first may make it so.
    """
    ctx.game.turn.first_newcomer = ctx.game.zones.next_serial
    for listener in _at_beginning(ctx):
        if _must_wait(ctx, listener):
            groups.edit(ctx.game, groups.serials([listener.frame.source]), partial(_waiting, listener))
        else:
            _set_off(ctx, listener)


def begin_late(ctx: Context) -> bool:
    """The beginning of combat for the cards cast this turn and the triggers that waited. Returns whether any triggered.

    It is called at the first attack, or else as the turn ends.
    """
    turn = ctx.game.turn
    first_new, turn.first_newcomer = turn.first_newcomer, 0
    if not first_new:
        return False
    for listener in _at_beginning(ctx):
        source = listener.frame.source
        waited = source.permanent and _wait_mark(listener) in source.permanent.used_this_turn
        if not listener.lasting and (waited or groups.serial(source) >= first_new):
            _set_off(ctx, listener)
    return bool(ctx.game.stack.triggered)


def _at_beginning(ctx: Context) -> list[Listener]:
    return listeners.waiting_for(ctx, "combat") if "combat" in ctx.watched.events else []


def _set_off(ctx: Context, listener: Listener) -> None:
    triggers.set_off(ctx, listener, list(listeners.matches(ctx, listener, Cause(None, players=ctx.game.seats))))


def _must_wait(ctx: Context, listener: Listener) -> bool:
    frame, condition = listener.frame, listener.ability.condition
    if not condition or listener.lasting or frame.you == HORDE or not frame.source.permanent:
        return False
    with ctx.peeking() as peek:
        return not amounts.holds(ctx, frame, condition) or peek.unsure


def _wait_mark(listener: Listener) -> str:
    return f"waiting: {listener.ability.text[:80]}"


def _waiting(listener: Listener, permanent: Permanent) -> Permanent:
    return groups.with_use(permanent, _wait_mark(listener))


def attack(ctx: Context, attackers: Ids) -> None:
    """Taps the attackers, and sets off what triggers on their attack."""
    game = ctx.game
    layers.learn_sizes(ctx, select.on_battlefield(ctx, attackers))
    objects = select.on_battlefield(ctx, attackers)
    tapping = [obj for obj in objects if obj.words.isdisjoint(("with vigilance", "tapped"))]
    groups.edit(game, attackers, lambda p: replace(p, attacking=True, marks=p.marks | {Mark.ATTACKED}))
    groups.update(game, tapping, tapped=True)
    combat.declare_for_good(ctx)
    if begin_late(ctx) and _makes_tokens(ctx):
        ctx.remark("Tokens made as this combat begins are not in the attack. If they can attack, send them in next.")
    for obj in objects:
        game.turn.count(Tally.CREATURES_ATTACKED, obj.controller, obj.count)
    causes = [Cause(obj, obj.count, players=(HORDE,)) for obj in select.on_battlefield(ctx, attackers)]
    alone = select.total(objects) == 1 and not game.combat.undeclared_damage
    triggers.fire(ctx, "attacked", causes)
    triggers.fire(ctx, "attacked alone", causes if alone else [])
    triggers.fire(ctx, "tapped", triggers.about(tapping))
    triggers.fire(ctx, "unblocked", causes)
    game.turn.step = "heroes first strike"


def _makes_tokens(ctx: Context) -> bool:
    waiting = tuple(item.trigger.effects for item in ctx.game.stack.triggered if item.trigger)
    return any(isinstance(node, Create) for node in walk(waiting))


def _attackers(ctx: Context) -> list[GameObject]:
    return [obj for obj in layers.board(ctx).objects if obj.controller != HORDE and "attacking" in obj.words]


def strike(ctx: Context, first: bool) -> None:
    """One combat damage step."""
    layers.learn_sizes(ctx, _attackers(ctx))
    striking = [obj for obj in _attackers(ctx) if combat_damage.strikes(obj, first)]
    hits = [damage.Assignment(obj, combat_damage.damage_assigned(obj), HORDE, obj.count) for obj in striking]
    damage.deal(ctx, hits, combat=True)
    if first:
        groups.mark(ctx.game, striking, Mark.STRUCK_FIRST)
    elif undeclared := ctx.game.combat.undeclared_damage:
        ctx.game.combat.undeclared_damage = None
        hero, amount = undeclared
        damage.deal(ctx, [damage.Assignment(stand_ins.their_card(hero), amount, HORDE)], told=True)
