"""Runs the game on to its next stop, one step at a time. A step that needs an answer is rolled back."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from copy import copy

from msgspec.structs import replace

from engine import casting, checks, combat, effects, reports, select, stacks, triggers, turn, zones
from engine.errors import CardFault, Refusal
from engine.play import Ask, Play
from engine.rules import MAX_STEPS
from engine.state import Game

MERGE_AT = 48  # stacks
MOST_CUTS = 3


def attempt(play: Play, step: Callable[[Play], object]) -> bool:
    """Takes a step whole, or leaves the game as it was with the step's question."""
    before, shown = copy(play.game), len(play.events)
    play.answered, play.source, play.times, play.echo = 0, "", 1, False
    try:
        step(play)
    except Ask as ask:
        before.answers = play.game.answers
        play.game, play.board = before, None
        play.forget_survey()
        del play.events[shown:]
        before.question = ask.question
        return False
    except (Refusal, CardFault):
        raise
    except Exception as fault:
        raise CardFault(play.source) from fault
    if play.answered:
        play.game.answers = ()
    return True


def run(play: Play, until: Callable[[Game], bool] | None = None) -> None:
    play.game.question = None
    crowd = max(MERGE_AT, 2 * len(play.game.battlefield))
    while not play.game.result:
        game = play.game
        if play.steps > MAX_STEPS:
            _cut(play)
        if len(game.battlefield) > crowd:
            stacks.merge(game)
            crowd = max(MERGE_AT, 2 * len(game.battlefield))
        if game.work:
            step: Callable[[Play], object] | None = effects.step
        elif game.stack and game.stack[0].stage == "resolving":
            step = casting.finish
        else:
            if checks.due(play) and not attempt(play, checks.settle):
                break
            if not game.library:
                checks.horde_spent(play)
            step = None if game.result or (until and until(game)) else _next(play)
        if not step or not attempt(play, step):
            break
    if not play.dry:
        _stop(play)


def _next(play: Play) -> Callable[[Play], object] | None:
    game = play.game
    if game.triggered:
        game.stack, game.triggered = (*triggers.oldest_first(game.triggered), *game.stack), ()
    item = game.stack[0] if game.stack else None
    if item and not game.paused and not play.dry and not (item.countered or item.cleared):
        game.paused = game.stepping or not (item.trigger or item.seen)
    if game.paused and not (item and item.trigger and not item.seen and not game.stepping):
        return reports.settle_owed if game.owed and not game.stepping and game.step in turn.WAITS else None
    if item:
        return _pull_trigger if item.trigger else casting.cast if item.stage == "waiting" else casting.resolve
    if game.step in turn.WAITS:
        return reports.settle_owed if game.owed else None
    return _take_step


def _pull_trigger(play: Play) -> None:
    game = play.game
    assert game.stack[0].trigger
    game.work, game.stack = (game.stack[0].trigger,), game.stack[1:]


def _take_step(play: Play) -> None:
    play.steps += 1
    play.game.step = turn.STEPS[play.game.step](play)


def _cut(play: Play) -> None:
    """Ends a loop (A10)."""
    game = play.game
    culprit, play.source = play.culprit, ""
    play.remark(f"A loop was cut after {MAX_STEPS:,} steps. What had not resolved by then does nothing.")
    if play.cuts > MOST_CUTS:
        raise CardFault(culprit)
    game.work = ()
    attempt(play, checks.settle)
    game = play.game
    spells = [item for item in (*game.triggered, *game.stack) if not item.trigger]
    if play.cuts:
        for item in spells:
            if item.held and not item.copy:
                zones.move(play, [select.card_thing(game, item.card, item.count, "stack")], "graveyard")
        spells = []
    game.stack = tuple(sorted(spells, key=lambda item: item.stage != "resolving"))
    game.triggered = game.pending = ()
    play.steps, play.cuts = 0, play.cuts + 1


def _stop(play: Play) -> None:
    game = play.game
    if not game.question:
        play.unused = game.aimed
        game.stepping, game.answers, game.aimed = False, (), ()
        if game.paused:
            game.stack = tuple(item if item.seen else replace(item, seen=True) for item in game.stack)
    stacks.merge(game)
    if game.step == "attack":
        combat.prune(play)


def foresee(play: Play, until: Callable[[Game], bool]) -> None:
    """Runs a forecast as far as it gets. A fault in it shows when the action is really taken."""
    play.game.stepping, play.game.answers = False, ()
    with suppress(CardFault):
        run(play, until)


def aims(game: Game) -> dict[int, int]:
    """The Front of each waiting spell, by its key, if nothing more is answered."""
    spells = [item for item in game.stack if not item.trigger and not item.countered]
    if not game.active_front or not spells:
        return {}
    play, last = Play(game, dry=True), spells[-1].key

    def reached(now: Game) -> bool:
        head = now.stack[0] if now.stack and not now.triggered else None
        if head and head.key == last and head.stage == "cast":
            play.aims[last] = now.active_front
        return last in play.aims or not (now.stack or now.triggered)

    play.game.paused = False
    foresee(play, reached)
    return play.aims
