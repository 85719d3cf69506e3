"""Counts the turn's spells in the order of their casting.

The heroes answer a spell of the Horde's while it still waits, so the bot meets the answer before it counts the spell.
"""

from __future__ import annotations

from msgspec.structs import replace

from engine.model.players import HORDE, TEAM, Player
from engine.queries import named_values
from engine.resolution.listeners import Cause
from engine.state.game_state import GameState
from engine.state.objects import UNSEEN, GameObject, Mark
from engine.state.stack import StackItem
from engine.state.turn import Tally


def for_horde(game: GameState, spell: GameObject, item: StackItem) -> Cause:
    """Counts a spell of the Horde's, and returns its casting as an event."""
    return _counted(game, Cause(spell, item.count, players=(HORDE,)), -sum(times for _, times in item.answers))


def for_hero(game: GameState, cause: Cause, targets: tuple[GameObject | Player, ...] = ()) -> Cause:
    """Counts a hero's spell, which comes after those of the Horde's that it answers."""
    aimed_at = {each.key for each in targets if isinstance(each, GameObject) and each.zone == "stack"}
    answered = named_values.answered_spells(game, aimed_at)
    if answered:
        key = cause.obj.key if cause.obj and cause.obj.card != UNSEEN else game.stack.new_key()
        _note_answer(game, answered, key, cause.times)
    return _counted(game, cause, sum(item.count for item in answered))


def after_countering(game: GameState, source: GameObject) -> None:
    """A hero's spell that found its target only as it resolved was still cast after that target."""
    if source.controller != HORDE and source.words >= {"spell", Mark.CAST}:
        _note_answer(game, named_values.answered_spells(game), source.key, 1)


def _note_answer(game: GameState, answered: list[StackItem], key: int, times: int) -> None:
    new = {item.key for item in answered if (key, times) not in item.answers}
    game.stack.items = tuple(
        replace(item, answers=(*item.answers, (key, times))) if item.key in new else item for item in game.stack.items
    )


def _counted(game: GameState, cause: Cause, out_of_order: int) -> Cause:
    earlier = game.turn.total(Tally.SPELLS_CAST, (HORDE, TEAM, *game.seats)) + out_of_order
    own = game.turn.count(Tally.SPELLS_CAST, cause.players[0], cause.times)
    return replace(cause, amount=earlier, before=own)
