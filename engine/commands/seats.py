"""Changes to the table in mid-game: its rules, and who sits at it."""

from __future__ import annotations

from msgspec.structs import replace

from engine import actions
from engine.core import dice, groups
from engine.core.context import Context
from engine.errors import Illegal
from engine.model.players import HORDE, Player
from engine.queries import select
from engine.resolution import entering, zones
from engine.state.objects import GameObject, Mark


def _deal_again(ctx: Context, objects: list[GameObject]) -> None:
    game = ctx.game
    for obj in objects:
        for front, count in (
            entering.deal(game, obj.count) if obj.power is not None else [(game.fronts.active, obj.count)]
        ):
            some, obj = groups.cut(obj, count)
            groups.update(game, [some], front=front)


def configure(ctx: Context, action: actions.Configure) -> None:
    game = ctx.game
    old, game.rules = game.rules, action.rules
    if not game.turn.number:
        game.team.life += game.rules.starting_life(game.heroes) - old.starting_life(game.heroes)
    size = game.rules.library_size(game.heroes, len(game.zones.library))
    if (old.size, old.size_per_hero, old.size_percent) != (
        game.rules.size,
        game.rules.size_per_hero,
        game.rules.size_percent,
    ):
        game.zones.exile, game.zones.library = (
            (*game.zones.exile, *sorted(game.zones.library[size:])),
            game.zones.library[:size],
        )
        ctx.remark(f"The library has {size} cards. In a running game it can only shrink.")
    if old.fronts != game.rules.fronts:
        game.fronts.active = dice.die(game, game.heroes) if game.rules.fronts else 0
        _deal_again(ctx, [obj for obj in select.in_zone(ctx, "battlefield") if obj.controller == HORDE])


def remove_hero(ctx: Context, action: actions.RemoveHero) -> None:
    game, seat = ctx.game, action.seat
    if not 1 <= seat <= game.heroes or game.heroes == 1:
        raise Illegal(
            "The last hero can't leave. End the game instead." if game.heroes == 1 else f"There is no seat {seat}."
        )
    if game.stack.resolving or any(item.trigger for item in game.stack.items):
        raise Illegal("Let the waiting ability resolve first.")

    def moved(number: int) -> Player:
        return Player(number - 1 if number > seat else number)

    def moved_or_gone(hero: Player | None) -> Player | None:
        return None if hero is None or hero == seat else moved(hero)

    theirs = [obj for obj in select.in_zone(ctx, "battlefield") if obj.controller == seat]
    zones.take(ctx, [obj for obj in theirs if Mark.STOLEN not in obj.words])
    entering.give(ctx, [obj for obj in theirs if Mark.STOLEN in obj.words], HORDE)
    orphans = [t for t in select.in_zone(ctx, "battlefield") if t.permanent and t.permanent.front == seat]
    game.heroes -= 1
    game.fronts.active = game.fronts.active and (moved(game.fronts.active) - 1) % game.heroes + 1
    game.zones.battlefield = tuple(
        replace(
            p,
            controller=moved(p.controller),
            front=moved(p.front),
            defender=moved_or_gone(p.defender),
            cursed=moved_or_gone(p.cursed),
        )
        for p in game.zones.battlefield
    )
    game.combat.blocks = tuple(replace(block, hero=min(moved(block.hero), game.heroes)) for block in game.combat.blocks)
    game.orders = tuple(replace(todo, hero=moved(todo.hero)) for todo in game.orders if todo.hero != seat)
    game.lasting = tuple(
        replace(
            held,
            frame=replace(
                frame,
                source=replace(frame.source, controller=moved(frame.you)),
                aim=min(moved(frame.aim), game.heroes),
                players=tuple(moved(p) for p in frame.players if p != seat),
            ),
        )
        for held in game.lasting
        if (frame := held.frame).you != seat
    )
    _deal_again(ctx, orphans)
