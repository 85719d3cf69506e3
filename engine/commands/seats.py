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
from engine.state.stack import Frame


def _deal_again(ctx: Context, objects: list[GameObject]) -> None:
    """Gives the Horde's permanents new Fronts, as if they had just entered."""
    game = ctx.game
    for obj in objects:
        shares = (
            entering.deal_to_fronts(game, obj.count) if obj.power is not None else [(game.fronts.active, obj.count)]
        )
        for front, count in shares:
            some, obj = groups.cut(obj, count)
            groups.update(game, [some], front=front)


def configure(ctx: Context, action: actions.Configure) -> None:
    """Changes the rules, and brings life, the library and the Fronts in line with them."""
    game = ctx.game
    old, game.rules = game.rules, action.rules
    if not game.turn.number:
        game.team.life += game.rules.starting_life(game.heroes) - old.starting_life(game.heroes)
    size = game.rules.library_size(game.heroes, len(game.zones.library))
    new, library = game.rules, game.zones.library
    if (old.size, old.size_per_hero, old.size_percent) != (new.size, new.size_per_hero, new.size_percent):
        game.zones.exile += tuple(sorted(library[size:]))
        game.zones.library = library[:size]
        ctx.remark(f"The library has {size} cards. In a running game it can only shrink.")
    if old.fronts != game.rules.fronts:
        game.fronts.active = dice.die(game, game.heroes) if game.rules.fronts else 0
        _deal_again(ctx, [obj for obj in select.in_zone(ctx, "battlefield") if obj.controller == HORDE])


def remove_hero(ctx: Context, action: actions.RemoveHero) -> None:
    """Takes a hero and their cards out of the game, and renumbers the later seats wherever they are named."""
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

    def reseated(frame: Frame) -> Frame:
        source = replace(frame.source, controller=moved(frame.you))
        players = tuple(moved(player) for player in frame.players if player != seat)
        return replace(frame, source=source, aim=min(moved(frame.aim), game.heroes), players=players)

    theirs = [obj for obj in select.in_zone(ctx, "battlefield") if obj.controller == seat]
    zones.take(ctx, [obj for obj in theirs if Mark.STOLEN not in obj.words])
    entering.give(ctx, [obj for obj in theirs if Mark.STOLEN in obj.words], HORDE)
    orphans = [obj for obj in select.in_zone(ctx, "battlefield") if obj.permanent and obj.permanent.front == seat]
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
    game.orders = tuple(replace(order, hero=moved(order.hero)) for order in game.orders if order.hero != seat)
    game.lasting = tuple(replace(each, frame=reseated(each.frame)) for each in game.lasting if each.frame.you != seat)
    _deal_again(ctx, orphans)
