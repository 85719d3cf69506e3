"""The steps of the heroes' turn and the Horde's (A2, G3, V4). Each does its work and names the next."""

from __future__ import annotations

from collections.abc import Callable

from msgspec.structs import replace

from engine.core import groups
from engine.core.context import Context
from engine.events import TurnBegan
from engine.model import ids
from engine.model.abilities import Until, Zone
from engine.model.ids import Ids
from engine.model.players import HORDE, TEAM, Player
from engine.queries import layers, rule_effects, select
from engine.resolution import casting, effects, entering, life, phasing, triggers, zones
from engine.resolution.effects import status
from engine.state.game_state import GameState
from engine.state.objects import Mark, Permanent
from engine.state.turn import Pending, Step, Tally
from engine.turn import (
    activations,
    attack,
    combat,
    combat_damage,
    defenders,
    hero_combat,
    hero_combat_start,
    pacing,
    state_based,
)

WAITS: tuple[Step, ...] = ("heroes", "attack")  # At these steps the game waits for the table.
_HORDE = (HORDE,)
_MARKS_FOR_ONE_TURN = frozenset({Mark.NEW, Mark.ATTACKED, Mark.DEATHTOUCHED, Mark.REGENERATION_SHIELD})


def _begin(ctx: Context, horde: bool) -> Step:
    """Begins one side's turn: its permanents untap, and its upkeep follows."""
    game = ctx.game
    ctx.emit(TurnBegan(horde, game.turn.number if horde else game.turn.hero_number))
    _expire(ctx, "next turn", horde)
    if not game.turn.consume(Pending.SKIP_UNTAP, _side(horde)):
        _phase(ctx, horde)
        rows = layers.board(ctx).rows
        game.zones.battlefield = tuple(
            _untapped(permanent, characteristics.keywords)
            if (permanent.tapped or permanent.marks) and (permanent.controller == HORDE) == horde
            else permanent
            for permanent, characteristics in rows.items()
        )
        if "untapped" in ctx.watched.events:
            woken = select.on_battlefield(ctx, ids.join(*(permanent.ids for permanent in rows if permanent.tapped)))
            triggers.fire(ctx, "untapped", triggers.about([obj for obj in woken if "tapped" not in obj.words]))
        _untap_out_of_turn(ctx, horde)
        if game.lasting and status.day_or_night(ctx):  # It is a step of its own, since it may ask the table.
            return "day or night" if horde else "heroes day or night"
    return _upkeep(ctx, horde)


def _untap_out_of_turn(ctx: Context, horde: bool) -> None:
    """Untaps what the other side untaps "during each other player's untap step". That is no trigger (502.3)."""
    for rule, frame in rule_effects.of_kind(ctx, "untaps out of turn"):
        if (frame.you == HORDE) != horde:
            effects.run_now(ctx, replace(frame, effects=rule.then, text=rule.text, times=1))


def _day_or_night(ctx: Context, horde: bool) -> Step:
    status.check_day_and_night(ctx)
    return _upkeep(ctx, horde)


def _upkeep(ctx: Context, horde: bool) -> Step:
    triggers.fire_for_players(ctx, "upkeep", _taking(ctx, "upkeep", _HORDE if horde else ctx.game.seats))
    return "draw" if horde else "heroes draw"


def _taking(ctx: Context, step: str, players: tuple[Player, ...]) -> tuple[Player, ...]:
    """Those of the players who do not skip this step."""
    return tuple(
        player
        for player in players
        if all(rule.label != step for rule, _ in rule_effects.on_player(ctx, "skip step", player))
    )


def _phase(ctx: Context, horde: bool) -> None:
    """As a side's untap step begins, its permanents with phasing phase out, and those that were out phase in."""
    board = layers.board(ctx)
    going = [p for p, row in board.rows.items() if "phasing" in row.keywords and (p.controller == HORDE) == horde]
    if ctx.game.zones.phased_out:
        phasing.phase_in(ctx, lambda permanent: (permanent.controller == HORDE) == horde)
    if going:
        phasing.phase_out(ctx, [board.object_for(permanent) for permanent in going])


def _untapped(permanent: Permanent, keywords: tuple[str, ...]) -> Permanent:
    """A permanent as it is after its controller's untap step."""
    if Mark.FROZEN in permanent.marks or "doesn't untap" in keywords:
        return replace(permanent, marks=permanent.marks - {Mark.FROZEN})
    return groups.untapped(permanent)


def _side(horde: bool) -> Player:
    return HORDE if horde else TEAM


def _expire(ctx: Context, until: Until, horde: bool | None = None) -> None:
    """Ends the effects of this duration. With `horde` given, it ends only that side's."""
    game = ctx.game

    def ends(kind: Until, by: Player) -> bool:
        return kind == until and horde in (None, by == HORDE)

    def expired(p: Permanent) -> Permanent:
        return replace(p, changes=tuple(each for each in p.changes if not ends(each.until, each.controller)))

    for link in reversed(game.zones.exile_links):
        if link.until and link.holder is not None and ends(link.until, link.holder):
            state_based.end_link(ctx, link)
    if any(permanent.changes for permanent in game.zones.battlefield):
        game.zones.battlefield = tuple(expired(p) if p.changes else p for p in game.zones.battlefield)
    if not (game.zones.phased_out or game.unseen_changes or game.awaited or game.lasting):
        return
    game.zones.phased_out = tuple(map(expired, game.zones.phased_out))
    game.unseen_changes = tuple(
        each for each in game.unseen_changes if not ends(each.applied.until, each.applied.controller)
    )
    awaited = (
        replace(cards, changes=tuple(c for c in cards.changes if not ends(c.applied.until, c.applied.controller)))
        for cards in game.awaited
    )
    game.awaited = tuple(
        cards
        for cards in awaited
        if until != "turn"
        or game.turn.is_hordes  # The heroes name most cards in their own turn.
        or cards.changes
        or cards.counters
        or cards.later_counters
        or cards.counters_by_type
        or cards.keeps_name
        or cards.noticed_by
        or any(order.source == cards.source for order in game.orders)  # The heroes have yet to see that order.
        or any(lasting.is_about(cards) for lasting in game.lasting)
    )
    game.lasting = tuple(lasting for lasting in game.lasting if not ends(lasting.until, lasting.frame.you))


def _end_step(ctx: Context, whose: tuple[Player, ...]) -> bool:
    """Begins an end step. Returns whether a hero has an unearthed card, which stays until its triggers are done."""
    triggers.fire_for_players(ctx, "end step", whose)
    controllers = {p.controller for p in ctx.game.zones.battlefield if Mark.UNEARTHED in p.marks}
    if HORDE in controllers:
        _exile_unearthed(ctx, horde=True)
    return bool(controllers - {HORDE})


def _exile_unearthed(ctx: Context, horde: bool) -> None:
    sides = (obj for obj in select.in_zone(ctx, "battlefield") if (obj.controller == HORDE) == horde)
    zones.move(ctx, [obj for obj in sides if Mark.UNEARTHED in obj.words], "exile", "exiled")


def _unearthed_leave(ctx: Context, then: Step) -> Step:
    """A hero keeps an unearthed card until their other end step triggers have used it (H9)."""
    _exile_unearthed(ctx, horde=False)
    return then


def _awaited(game: GameState) -> Ids:
    """The permanents, present or past, that a lasting effect is about."""
    named = (obj for each in game.lasting for obj in (each.frame.source, *each.frame.it, *each.frame.that))
    return ids.join(*(obj.permanent.ids for obj in named if obj.permanent))


def _may_yet_return(game: GameState) -> tuple[tuple[Zone, Ids], ...]:
    """The heroes' cards that are followed into another turn: those in exile, and those that an effect waits for."""
    awaited = _awaited(game)
    return tuple((zone, some) for zone, some in game.zones.heroes_away if zone == "exile" or ids.common(some, awaited))


def _rested(permanent: Permanent) -> Permanent:
    marks = permanent.marks - _MARKS_FOR_ONE_TURN
    return replace(permanent, damage=0, spare_shields=0, marks=marks, used_this_turn=frozenset())


def _cleanup(ctx: Context, horde: bool) -> Step:
    """Clears damage and all that lasts for a turn, and returns the first step of the next turn."""
    game = ctx.game
    _expire(ctx, "turn")
    _expire(ctx, "combat")
    if any(p.damage or p.marks or p.used_this_turn for p in game.zones.battlefield):
        entering.return_borrowed(ctx)
        game.zones.battlefield = tuple(map(_rested, game.zones.battlefield))
    game.zones.phased_out = tuple(map(_rested, game.zones.phased_out))
    kept = (Tally.SPELLS_CAST, Tally.LIFE_LOST)
    game.turn.last_tallies = tuple(entry for entry in game.turn.tallies if entry[0] in kept)
    game.turn.last_was_hordes = horde
    game.turn.tallies = game.turn.past = game.turn.uncastable = game.turn.cast_from_hand = game.turn.modes = ()
    game.turn.hero_spells = game.turn.entered = game.turn.created = ()
    game.combat.fog, game.combat.earlier_parts, game.combat.earlier_damage = False, (), 0
    game.combat.set_aside = game.combat.boosted_early = ()
    game.history.credits = tuple(replace(each, this_turn=0) for each in game.history.credits)
    game.zones.heroes_away = _may_yet_return(game)
    if game.zones.left_graveyard:
        game.zones.left_graveyard = ids.common(game.zones.left_graveyard, _awaited(game))
    game.asking.known = tuple(replace(known, fresh=False, at_least=False) for known in game.asking.known)
    game.asking.run_out = ()
    if not horde:
        game.asking.assumed_deaths = game.asking.counted_kinds = ()
    if game.turn.consume(Pending.EXTRA_TURN, _side(horde)):
        if horde:
            return "untap"
        game.turn.extra_turns += 1
        return "heroes begin"
    if horde or (not game.turn.number and game.turn.hero_number - game.turn.extra_turns < game.rules.setup):
        return "heroes begin"
    return "untap"


def heroes_begin(ctx: Context) -> Step:
    if ctx.game.turn.consume(Pending.SKIP_TURN, TEAM):
        ctx.remark("The heroes skip this turn.")
        return "untap"
    ctx.game.turn.hero_number += 1
    ctx.game.turn.first_summoned = ctx.game.zones.next_serial
    following = _begin(ctx, horde=False)
    pacing.warn(ctx)
    return following


def heroes_draw(ctx: Context) -> Step:
    heroes = _taking(ctx, "draw", ctx.game.seats)
    life.heroes_draw(ctx, heroes, 1)
    triggers.fire_for_players(ctx, "draw step", heroes)
    return "heroes main"


def heroes_main(ctx: Context) -> Step:
    triggers.fire_for_players(ctx, "main phase", ctx.game.seats)
    return "heroes combat"


def heroes_combat(ctx: Context) -> Step:
    hero_combat_start.begin_early(ctx)
    return "heroes combat begun"


def heroes_combat_begun(ctx: Context) -> Step:
    """What the beginning of combat itself has brought came too late for it, so only later cards get theirs (H9)."""
    ctx.game.turn.first_newcomer = ctx.game.zones.next_serial
    return "heroes"


def heroes_declare(ctx: Context) -> Step:
    hero_combat.declare_with_tokens(ctx)
    return "heroes first strike"


def heroes_first_strike(ctx: Context) -> Step:
    if ctx.game.rules.defenders_block and ctx.game.combat.defenders is None:
        defenders.block(ctx)
        return "heroes first strike"  # What triggers on the blocks resolves first.
    hero_combat.strike(ctx, first=True)
    return "heroes damage"


def heroes_damage(ctx: Context) -> Step:
    hero_combat.strike(ctx, first=False)
    return "heroes end of combat"


def heroes_end_of_combat(ctx: Context) -> Step:
    hero_combat.end(ctx)
    return "heroes after combat"


def heroes_after_combat(ctx: Context) -> Step:
    """Creatures are attacking until all that triggered at the end of combat has resolved (511.3)."""
    hero_combat.end_changes(ctx)
    ends_turn, ctx.game.combat.ends_turn = ctx.game.combat.ends_turn, False
    combat.finish(ctx)
    return "heroes end" if ends_turn else "heroes"


def heroes_end(ctx: Context) -> Step:
    if hero_combat_start.begin_late(ctx) or hero_combat_start.begin_unused(ctx):
        ctx.game.combat.first_token = ctx.game.combat.first_token or ctx.game.zones.next_serial
        return "heroes end"
    if hero_combat.send_last_tokens(ctx):
        return ctx.game.turn.step
    _expire(ctx, "combat")
    for event in ("end of combat", "second main phase"):
        triggers.fire_for_players(ctx, event, ctx.game.seats)
    return "heroes unearthed" if _end_step(ctx, ctx.game.seats) else "heroes cleanup"


def untap(ctx: Context) -> Step:
    game = ctx.game
    if game.turn.consume(Pending.REST, HORDE):
        ctx.remark("The heroes rest: the next level has not begun.")
        return "heroes begin"
    if game.turn.consume(Pending.SKIP_TURN, HORDE):
        ctx.remark("The Horde skips this turn.")
        return "heroes begin"
    game.turn.number += 1
    game.history.turns += ((game.team.life, len(game.zones.library)),)
    return _begin(ctx, horde=True)


def draw(ctx: Context) -> Step:
    if not ctx.game.turn.consume(Pending.SKIP_DRAW, HORDE):
        if ctx.game.rules.flip == "runs":
            casting.draw_runs(ctx)
        triggers.fire_for_players(ctx, "draw step", _taking(ctx, "draw", _HORDE))
    return "main"


def main(ctx: Context) -> Step:
    triggers.fire_for_players(ctx, "main phase", _HORDE)
    return "flip"


def flip(ctx: Context) -> Step:
    casting.flip(ctx, pacing.call_lords(ctx))
    return "hand"


def hand(ctx: Context) -> Step:
    """Casts the Horde's hand until nothing more can be cast, then unearths what it can."""
    if ctx.game.rules.order != "together" and casting.cast_hand(ctx):
        return "hand"
    if unearthed := casting.in_graveyard_with(ctx, "unearth"):
        entering.from_zones(ctx, unearthed, entering.template(0, marks=frozenset({Mark.UNEARTHED})))
    triggers.fire_for_players(ctx, "after casting", _HORDE)
    return "activate"


def activate(ctx: Context) -> Step:
    activations.use_abilities(ctx, after_combat=False)
    return "combat"


def begin_combat(ctx: Context) -> Step:
    state_based.ask_again(ctx)
    triggers.fire_for_players(ctx, "combat", _HORDE)
    return "before attack"


def before_attack(ctx: Context) -> Step:
    """Stops before the attack, if the table is going step by step."""
    ctx.game.stack.paused = ctx.game.stack.stepping and bool(attack.able(ctx))
    return "declare"


def declare(ctx: Context) -> Step:
    if ctx.game.turn.consume(Pending.SKIP_COMBAT, HORDE):
        ctx.remark("The Horde skips its attack.")
        return "second main"
    return "attack" if attack.declare(ctx) else "end of combat"


def blockers(ctx: Context) -> Step:
    combat.confirm_blocks(ctx)
    return "first strike"


def first_strike(ctx: Context) -> Step:
    combat_damage.strike(ctx, first=True)
    return "damage"


def regular_damage(ctx: Context) -> Step:
    combat_damage.strike(ctx, first=False)
    return "end of combat"


def end_of_combat(ctx: Context) -> Step:
    triggers.fire_for_players(ctx, "end of combat", _HORDE)
    return "second main"


def second_main(ctx: Context) -> Step:
    combat.finish(ctx)
    _expire(ctx, "combat")
    if ctx.game.turn.consume(Pending.EXTRA_COMBAT, HORDE):
        return "combat"
    triggers.fire_for_players(ctx, "second main phase", _HORDE)
    return "activate late" if ctx.game.rules.activations else "end"


def activate_late(ctx: Context) -> Step:
    activations.use_abilities(ctx, after_combat=True)
    return "end"


def end(ctx: Context) -> Step:
    return "unearthed" if _end_step(ctx, _HORDE) else "cleanup"


STEPS: dict[Step, Callable[[Context], Step]] = {
    "heroes begin": heroes_begin,
    "heroes day or night": lambda ctx: _day_or_night(ctx, horde=False),
    "heroes draw": heroes_draw,
    "heroes main": heroes_main,
    "heroes combat": heroes_combat,
    "heroes combat begun": heroes_combat_begun,
    "heroes declare": heroes_declare,
    "heroes first strike": heroes_first_strike,
    "heroes damage": heroes_damage,
    "heroes end of combat": heroes_end_of_combat,
    "heroes after combat": heroes_after_combat,
    "heroes end": heroes_end,
    "heroes unearthed": lambda ctx: _unearthed_leave(ctx, "heroes cleanup"),
    "heroes cleanup": lambda ctx: _cleanup(ctx, horde=False),
    "untap": untap,
    "day or night": lambda ctx: _day_or_night(ctx, horde=True),
    "draw": draw,
    "main": main,
    "flip": flip,
    "hand": hand,
    "activate": activate,
    "combat": begin_combat,
    "before attack": before_attack,
    "declare": declare,
    "blockers": blockers,
    "first strike": first_strike,
    "damage": regular_damage,
    "end of combat": end_of_combat,
    "second main": second_main,
    "activate late": activate_late,
    "end": end,
    "unearthed": lambda ctx: _unearthed_leave(ctx, "cleanup"),
    "cleanup": lambda ctx: _cleanup(ctx, horde=True),
}
