"""Carries out each action that the table can take."""

from typing import assert_never

from engine import actions as do
from engine.commands import (
    against_horde,
    changes,
    declare_attack,
    declare_blockers,
    hero_abilities,
    hero_casting,
    hero_side,
    make_horde,
    seats,
    table,
)
from engine.core.context import Context
from engine.errors import Illegal
from engine.model.players import HORDE


def carry_out(ctx: Context, action: do.Action) -> None:
    """Does what the action itself says. `turn.flow` then runs all that follows from it."""
    if declare_blockers.come_first(ctx, action):
        return
    ctx.doer = HORDE if isinstance(action, do.Next | do.MoveCards) else action.hero
    match action:
        case do.Next():
            table.go_on(ctx, action)
        case do.DamageHorde():
            against_horde.damage_horde(ctx, action)
        case do.ChangeLife():
            against_horde.change_life(ctx, action)
        case do.Block():
            declare_blockers.declare(ctx, action)
        case do.Fog():
            against_horde.fog(ctx, action)
        case do.Remove():
            against_horde.remove(ctx, action)
        case do.Hit():
            against_horde.hit(ctx, action)
        case do.Counter():
            against_horde.counter(ctx, action)
        case do.ModifyCards():
            changes.modify(ctx, action)
        case do.MoveCards():
            against_horde.move(ctx, action)
        case do.Make():
            make_horde.make(ctx, action)
        case do.MakeGiveUp():
            make_horde.give_up(ctx, action)
        case do.MakeToken():
            make_horde.make_token(ctx, action)
        case do.MakeShuffle():
            make_horde.shuffle(ctx, action)
        case do.MakeSkip():
            make_horde.skip(ctx, action)
        case do.Roll():
            against_horde.roll(ctx, action)
        case do.Cast():
            hero_casting.cast(ctx, action)
        case do.Activate():
            hero_abilities.activate(ctx, action)
        case do.Walker():
            hero_side.walker(ctx, action)
        case do.LeftPlay():
            hero_side.left_play(ctx, action)
        case do.Report():
            hero_side.report(ctx, action)
        case do.Configure():
            seats.configure(ctx, action)
        case do.RemoveHero():
            seats.remove_hero(ctx, action)
        case do.End():
            table.end(ctx, action)
        case do.PlayByHand():
            table.play_by_hand(ctx, action)
        case do.Attack():
            declare_attack.declare(ctx, action)
        case do.Declare():
            hero_side.declare(ctx, action)
        case do.Together():
            hero_side.together(ctx, action)
        case do.SwapHeroes():
            seats.swap_heroes(ctx, action)
        case do.SayWhich():
            raise Illegal("The bot is not asking which cards an order took.")
        case _:
            assert_never(action)
