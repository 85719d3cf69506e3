"""The heroes' attack. The Horde never blocks, so all of its damage mills the Horde (A3, A4)."""

from __future__ import annotations

from msgspec.structs import replace

from engine.core import groups
from engine.core.context import Context
from engine.model.abilities import Create, walk
from engine.model.ids import Ids
from engine.model.players import HORDE
from engine.queries import layers, select, stand_ins
from engine.resolution import damage, listeners, triggers
from engine.resolution.listeners import Cause
from engine.state.objects import GameObject, Mark
from engine.state.turn import Tally
from engine.turn import combat, combat_damage


def begin_for_newcomers(ctx: Context) -> bool:
    """Gives the cards cast this turn their beginning of combat, and returns whether any triggered.

    The other cards had theirs as the turn began. It is called at the first attack, or else as the turn ends.
    """
    turn = ctx.game.turn
    first_new, turn.first_newcomer = turn.first_newcomer, 0
    if not first_new or "combat" not in ctx.watched.events:
        return False
    for listener in listeners.waiting_for(ctx, "combat"):
        if not listener.lasting and groups.serial(listener.frame.source) >= first_new:
            cause = Cause(None, players=ctx.game.seats)
            triggers.set_off(ctx, listener, list(listeners.matches(ctx, listener, cause)))
    return bool(ctx.game.stack.triggered)


def attack(ctx: Context, attackers: Ids) -> None:
    """Taps the attackers, and sets off what triggers on their attack."""
    game = ctx.game
    layers.learn_sizes(ctx, select.on_battlefield(ctx, attackers))
    objects = select.on_battlefield(ctx, attackers)
    tapping = [obj for obj in objects if obj.words.isdisjoint(("with vigilance", "tapped"))]
    groups.edit(game, attackers, lambda p: replace(p, attacking=True, marks=p.marks | {Mark.ATTACKED}))
    groups.update(game, tapping, tapped=True)
    combat.declare_for_good(ctx)
    if begin_for_newcomers(ctx) and _makes_tokens(ctx):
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
