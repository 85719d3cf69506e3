"""Changes to the table in mid-game: its rules, and who sits at it."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from engine import actions
from engine.core import dice, groups
from engine.core.context import Context
from engine.errors import Illegal
from engine.model.players import HORDE, TEAM, Player
from engine.queries import select
from engine.resolution import entering, phasing, zones
from engine.state.game_state import GameState
from engine.state.objects import GameObject, Permanent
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


def _change_starting_life(ctx: Context, change: int) -> None:
    """Starting life counts until the Horde's first turn. What was gained or lost since the start stays so."""
    game = ctx.game
    if change and game.turn.number:
        ctx.remark(f"The Horde has had a turn, so life stays at {game.team.life:,}. That counts from the rematch on.")
    elif change:
        ctx.remark(f"Life goes from {game.team.life:,} to {game.team.life + change:,}.")
        game.team.life += change
        game.history.lows = ()


def _shrink_library(ctx: Context, size: int) -> None:
    """Exiles cards from the bottom of the library until it has no more than `size`."""
    zones, had = ctx.game.zones, len(ctx.game.zones.library)
    if size >= had:
        ctx.remark(f"The library stays at {had:,}. In a running game it can only shrink.")
        return
    zones.exile += tuple(sorted(zones.library[size:]))
    zones.library = zones.library[:size]
    ctx.game.pacing.library = max(0, ctx.game.pacing.library - (had - size))  # so that no lord is called for it
    ctx.remark(f"The library goes from {had:,} to {size:,}. The rest is exiled.")


def configure(ctx: Context, action: actions.Configure) -> None:
    """Changes the rules, and brings life, the library and the Fronts in line with them."""
    game = ctx.game
    old, game.rules = game.rules, action.rules
    new, ctx.last_board = game.rules, None  # The rules say whether its creatures have haste.
    _change_starting_life(ctx, new.starting_life(game.heroes) - old.starting_life(game.heroes))
    if (old.size, old.size_per_hero, old.size_percent) != (new.size, new.size_per_hero, new.size_percent):
        _shrink_library(ctx, new.library_size(game.heroes, game.deck.copies))
    if old.setup != new.setup and game.turn.number:
        ctx.remark("Set-up is over, so that counts from the rematch on.")
    if old.fronts != game.rules.fronts:
        game.fronts.active = dice.die(game, game.heroes) if game.rules.fronts else 0
        _deal_again(ctx, [obj for obj in select.in_zone(ctx, "battlefield") if obj.controller == HORDE])


def remove_hero(ctx: Context, action: actions.RemoveHero) -> None:
    """Takes a hero and their cards out of the game, and renumbers the later seats wherever they are named."""
    game, seat = ctx.game, action.seat
    if game.heroes == 1:
        raise Illegal("The last hero can't leave. End the game instead.")
    _check_settled(ctx, seat)

    def moved(number: int) -> Player:
        return Player(number - 1 if number > seat else number)

    def moved_or_gone(hero: Player | None) -> Player | None:
        return None if hero is None or hero == seat else moved(hero)

    def aimed_anew(frame: Frame) -> Frame:
        players = tuple(moved(player) for player in frame.players if player != seat)
        return replace(frame, aim=min(moved(frame.aim), game.heroes), players=players)

    phasing.phase_in(ctx, lambda permanent: seat in (permanent.controller, permanent.front))
    zones.take(ctx, [obj for obj in select.in_zone(ctx, "battlefield") if obj.owner == seat])
    entering.give(ctx, [obj for obj in select.in_zone(ctx, "battlefield") if obj.controller == seat])
    orphans = [obj for obj in select.in_zone(ctx, "battlefield") if obj.permanent and obj.permanent.front == seat]
    game.heroes -= 1
    game.fronts.active = game.fronts.active and (moved(game.fronts.active) - 1) % game.heroes + 1
    game.zones.battlefield, game.zones.phased_out = (
        tuple(replace(p, front=moved(p.front), defender=moved_or_gone(p.defender)) for p in permanents)
        for permanents in (game.zones.battlefield, game.zones.phased_out)
    )
    game.lasting = tuple(replace(each, frame=aimed_anew(each.frame)) for each in game.lasting)
    _reseat(game, moved_or_gone)
    _deal_again(ctx, orphans)


def swap_heroes(ctx: Context, action: actions.SwapHeroes) -> None:
    _check_settled(ctx, action.first, action.second)
    swap = {action.first: action.second, action.second: action.first}
    _reseat(ctx.game, lambda hero: swap.get(hero, hero))


def _check_settled(ctx: Context, *seats: Player) -> None:
    game = ctx.game
    if missing := [seat for seat in seats if seat not in game.seats]:
        raise Illegal(f"There is no seat {missing[0]}.")
    if game.stack.resolving or game.asking.later or any(item.needs_no_stop for item in game.stack.items):
        raise Illegal("Let the waiting ability resolve first.")


def _reseat(game: GameState, new_seat: Callable[[Player], Player | None]) -> None:
    """Moves all that belongs to each hero to their new seat. That of a hero who has none is dropped."""

    def seat(hero: Player) -> Player:
        new = new_seat(hero)
        return TEAM if new is None else new

    def permanent(p: Permanent) -> Permanent:
        changes = tuple(replace(each, controller=seat(each.controller)) for each in p.changes)
        cursed = p.cursed and new_seat(p.cursed)
        p = replace(p, lender=p.lender and new_seat(p.lender))
        return replace(p, controller=seat(p.controller), owner=seat(p.owner), cursed=cursed, changes=changes)

    def moved(objects: Iterable[GameObject]) -> tuple[GameObject, ...]:
        return tuple(
            replace(obj, controller=seat(obj.controller), permanent=obj.permanent and permanent(obj.permanent))
            for obj in objects
            if new_seat(obj.owner) is not None
        )

    def frame(old: Frame) -> Frame:
        named = tuple((number, moved(objects)) for number, objects in old.named)
        return replace(old, source=moved([old.source])[0], that=moved(old.that), it=moved(old.it), named=named)

    def stays(hero: Player) -> bool:
        return new_seat(hero) is not None

    zones, turn = game.zones, game.turn
    zones.battlefield = tuple(map(permanent, zones.battlefield))
    zones.phased_out = tuple(permanent(p) for p in zones.phased_out if stays(p.owner))
    turn.past = tuple(each for each in turn.past if not any(each.players) and not (each.obj and each.obj.controller))
    zones.exile_links = tuple(
        replace(link, objects=moved(link.objects), holder=link.holder and seat(link.holder))
        for link in zones.exile_links
    )
    game.orders = tuple(replace(order, hero=seat(order.hero)) for order in game.orders if stays(order.hero))
    game.lasting = tuple(
        replace(each, frame=frame(each.frame))
        for each in game.lasting
        if stays(each.frame.you) and stays(each.frame.source.owner)
    )
    game.unseen_changes = tuple(replace(each, hero=seat(each.hero)) for each in game.unseen_changes if stays(each.hero))
    game.awaited = tuple(replace(each, hero=seat(each.hero)) for each in game.awaited if stays(each.hero))
    game.history.credits = tuple(
        replace(each, hero=seat(each.hero)) for each in game.history.credits if stays(each.hero)
    )
    game.combat.last_sizes = tuple((seat(hero), card) for hero, card in game.combat.last_sizes if stays(hero))
    game.asking.assumed_deaths = tuple(seat(hero) for hero in game.asking.assumed_deaths if stays(hero))
    game.asking.run_out = tuple(replace(each, hero=seat(each.hero)) for each in game.asking.run_out if stays(each.hero))
    game.asking.counted_kinds = tuple((key, seat(h), count) for key, h, count in game.asking.counted_kinds if stays(h))
    game.asking.known = tuple(known for known in game.asking.known if "the hero in seat" not in known.text)
    turn.tallies = tuple((what, seat(hero), count) for what, hero, count in turn.tallies if stays(hero))
