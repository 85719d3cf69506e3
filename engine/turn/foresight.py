"""Plays copies of a game forward, without giving away the library's order or the dice to come."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress

from engine.core import dice
from engine.core.context import Context
from engine.errors import CardFault
from engine.model.players import HORDE
from engine.queries import rule_effects
from engine.state.game_state import Dice, GameState
from engine.turn import flow


def foresee(ctx: Context, until: Callable[[GameState], bool] | None = None) -> None:
    """Runs a forecast as far as it gets. A fault in it shows when the action is really taken."""
    ctx.game.stack.stepping, ctx.game.asking.answers = False, ()
    with suppress(CardFault):
        flow.run(ctx, until)


def met_secrets(game: GameState, ahead: Context) -> bool:
    """Whether a forecast of `game` has rolled a die or used a card of the library."""
    before, after = game.zones.library, ahead.game.zones.library
    only_added = before is after or before in (after[: len(before)], after[len(after) - len(before) :])
    return ahead.totals.saw_library or ahead.game.dice.rolls != game.dice.rolls or not only_added


def imagined(game: GameState, count: int) -> Iterator[GameState]:
    """Games that look the same to the table, each with other dice and a made-up library of the deck's cards."""
    size = len(game.zones.library)
    kinds = [card for card in range(game.deck.size) if card not in game.deck.lords] or [0]
    shown = game.zones.library[:1] if rule_effects.on_player(Context(game), "top revealed", HORDE) else ()
    for seed in range(count):
        other = game.snapshot()
        other.dice = Dice(seed)
        first = dice.below(other, len(kinds))
        other.zones.library = (*shown, *(kinds[(first + place) % len(kinds)] for place in range(len(shown), size)))
        yield other


def spell_fronts(game: GameState) -> dict[int, int]:
    """The Front of each waiting spell, by its key, if nothing more is answered. One that rests on luck is left out."""
    if not game.fronts.active or all(item.needs_no_stop or item.countered for item in game.stack.items):
        return {}
    last = next(item.key for item in reversed(game.stack.items) if not (item.needs_no_stop or item.countered))
    ahead, sure = _resolve_spells(game, last)
    fronts = ahead.totals.fronts
    if not met_secrets(game, ahead):
        return fronts
    waiting = {item.key for item in sure.stack.items}
    others = [_resolve_spells(other, last)[0].totals.fronts for other in imagined(sure, 2)]
    return {
        key: front
        for key, front in fronts.items()
        if key not in waiting or all(other.get(key) == front for other in others)
    }


def _resolve_spells(game: GameState, last: int) -> tuple[Context, GameState]:
    """Plays on until the spell with this key is about to resolve. Also returns the last game that met no luck."""
    ctx, sure = Context(game, forecast=True), game

    def reached(now: GameState) -> bool:
        nonlocal sure
        head = now.stack.items[0] if now.stack.items and not now.stack.triggered else None
        if head and head.stage == "cast":
            if head.key == last:
                ctx.totals.fronts[last] = now.fronts.active
            elif not met_secrets(game, ctx):
                sure = now.snapshot()
        return last in ctx.totals.fronts or not (now.stack.items or now.stack.triggered)

    ctx.game.stack.paused = False
    foresee(ctx, reached)
    return ctx, sure
