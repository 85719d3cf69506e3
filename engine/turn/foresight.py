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
    only_added = before in (after[: len(before)], after[len(after) - len(before) :])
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
    ahead = _resolve_spells(game)
    fronts = ahead.totals.fronts.items()
    others = [_resolve_spells(other).totals.fronts for other in imagined(game, 2)] if met_secrets(game, ahead) else []
    return {key: front for key, front in fronts if all(other.get(key) == front for other in others)}


def _resolve_spells(game: GameState) -> Context:
    """Plays on until the last waiting spell is about to resolve."""
    ctx = Context(game, forecast=True)
    last = next(item.key for item in reversed(game.stack.items) if not (item.needs_no_stop or item.countered))

    def reached(now: GameState) -> bool:
        head = now.stack.items[0] if now.stack.items and not now.stack.triggered else None
        if head and head.key == last and head.stage == "cast":
            ctx.totals.fronts[last] = now.fronts.active
        return last in ctx.totals.fronts or not (now.stack.items or now.stack.triggered)

    ctx.game.stack.paused = False
    foresee(ctx, reached)
    return ctx
