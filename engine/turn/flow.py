"""Runs the game on to its next stop, one step at a time. A step that needs an answer is rolled back."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy

from msgspec.structs import replace

from engine.core import groups
from engine.core.context import NOBODY, AnswerNeeded, Context
from engine.errors import CardFault, Refusal
from engine.model.players import HORDE
from engine.model.rules import SPARE_WORK, STEP_WORK
from engine.queries import select
from engine.resolution import casting, effects, folding, targeting, trigger_order, triggers, zones
from engine.resolution.heroes import hero_spells
from engine.state.game_state import GameState
from engine.state.questions import Question
from engine.turn import combat, mistimed_boosts, pacing, state_based, steps

MERGE_AT = 48  # groups on the battlefield; above this, like ones are merged without waiting for the next stop
MOST_NAMED = 6  # cards whose triggers were cut
MOST_CUTS = 3  # loops cut in one action, before a card is blamed


def attempt(ctx: Context, step: Callable[[Context], object]) -> bool:
    """Takes a step and returns True. If the step needs an answer, it is undone and its question is left open.

    Like groups are merged while a question waits. So a step that asks is taken on a merged board from the start, or
    its answers would go to other questions and options than the table was shown.
    """
    before = ctx.game if ctx.skips_stops else ctx.game.snapshot()  # A step that cannot ask is never undone.
    shown, choices = len(ctx.events), [*ctx.answers.choices]
    question = _take(ctx, step)
    if not (question or ctx.answers.used):
        return True
    if not ctx.skips_stops and _merges(before):
        ctx.game, ctx.answers.choices = before.snapshot(), choices
        del ctx.events[shown:]
        question = _take(ctx, step)
    if not question:
        ctx.game.asking.answers = ()
        return True
    before.asking.answers, before.asking.question = ctx.game.asking.answers, question
    ctx.game = before
    del ctx.events[shown:]
    return False


def _take(ctx: Context, step: Callable[[Context], object]) -> Question | None:
    """Takes a step as far as it goes, and returns the question that stopped it."""
    ctx.answers.used, ctx.acting = 0, NOBODY
    try:
        step(ctx)
    except AnswerNeeded as ask:
        return ask.question
    except (Refusal, CardFault):
        raise
    except Exception as fault:
        raise CardFault(ctx.acting.name) from fault
    return None


def _merges(game: GameState) -> bool:
    """Merges like groups, and returns whether that joined any or changed their order."""
    apart = [permanent.ids for permanent in game.zones.battlefield]
    groups.merge(game)
    return apart != [permanent.ids for permanent in game.zones.battlefield]


def run(ctx: Context, until: Callable[[GameState], bool] | None = None) -> None:
    """Takes steps until the game needs the table, is over, or meets `until`."""
    ctx.game.asking.question = None
    crowd = max(MERGE_AT, 2 * len(ctx.game.zones.battlefield))
    while not ctx.game.result:
        game = ctx.game
        if ctx.budget.work > ctx.budget.limit:
            if ctx.forecast:
                ctx.totals.unfinished = True
                return
            _cut_loop(ctx)
        if len(game.zones.battlefield) > crowd:
            groups.merge(game)
            crowd = max(MERGE_AT, 2 * len(game.zones.battlefield))
        if game.stack.resolving:
            frame = game.stack.resolving[-1]
            ctx.doer = frame.you
            paid = frame.after_cost and frame.after_cost >= len(frame.effects) and len(game.stack.resolving) == 1
            step: Callable[[Context], object] | None = hero_spells.end_payment if paid else effects.step
        elif game.stack.being_cast:
            step = hero_spells.finish_casting
        elif game.stack.items and game.stack.items[0].stage == "resolving":
            step = casting.finish
        else:
            if state_based.due(ctx) and not attempt(ctx, state_based.settle):
                break
            game.stack.split_second = False
            if "state" in ctx.watched.events:
                triggers.fire_on_states(ctx)
            game.pacing.lowest = min(game.pacing.lowest, len(game.zones.library))
            step = None if game.zones.library or game.result else pacing.when_library_is_empty(ctx)
            step = step or (None if game.result or (until and until(game)) else _next_step(ctx))
        if not step or not attempt(ctx, step):
            break
    if not ctx.forecast:
        _stop(ctx)


def _next_step(ctx: Context) -> Callable[[Context], object] | None:
    """Puts new triggers on the stack, and returns what to do next. None means that the game stops here."""
    game, stack = ctx.game, ctx.game.stack
    if game.zones.hand and not game.rules.hand:
        casting.cast_hand(ctx)
    if stack.triggered:
        new = (hero_spells.as_put_on_stack(ctx, item) for item in trigger_order.oldest_first(stack.triggered))
        stack.items, stack.triggered = (*new, *stack.items), ()
    item = stack.items[0] if stack.items else None
    if item and not stack.paused and not ctx.skips_stops and not (item.countered or item.cleared):
        stack.paused = stack.stepping or not (item.needs_no_stop or item.seen)

    if stack.paused and not (item and item.needs_no_stop and not item.seen and not stack.stepping):
        return None
    if item and item.trigger:
        return _start_trigger
    if item and item.controller != HORDE:
        return hero_spells.resolve
    if item:
        return casting.cast if item.stage == "waiting" else casting.resolve
    return None if game.turn.step in steps.WAITS else _advance_turn


def _start_trigger(ctx: Context) -> None:
    """Starts to resolve the trigger at the head of the stack."""
    game = ctx.game
    item, game.stack.items = game.stack.items[0], game.stack.items[1:]
    assert item.trigger
    frame = copy(item.trigger)
    while game.stack.items and not game.stack.stepping and (times := folding.like_orders(frame, game.stack.items[0])):
        frame.times, game.stack.items = frame.times + times, game.stack.items[1:]
    others = hero_spells.aim_like_triggers(ctx, item, frame)
    later = (replace(item, trigger=each, targets=()) for each in (*folding.put_off(ctx, frame), *others))
    game.stack.items, item = (*later, *game.stack.items), replace(item, trigger=frame)
    if frame.you != HORDE:
        mistimed_boosts.warn_if_too_late(ctx, frame)
        hero_spells.begin_ability(ctx, item)
        if game.stack.resolving and frame.times > 1 and not frame.folded and folding.opens_with_a_count(frame):
            effects.step(ctx)  # The hero says how often each choice is made, and each share then waits its turn.
            shares = (replace(item, trigger=each, targets=()) for each in reversed(game.stack.resolving))
            game.stack.items, game.stack.resolving = (*shares, *game.stack.items), ()
    elif not targeting.lacks_a_target(ctx, frame):
        game.stack.resolving = (frame,)


def _advance_turn(ctx: Context) -> None:
    ctx.budget.work += STEP_WORK
    ctx.doer = HORDE
    ctx.game.turn.step = steps.STEPS[ctx.game.turn.step](ctx)


def _cut_loop(ctx: Context) -> None:
    """Ends an endless loop by dropping the triggers that wait, and if it comes back, the spells too (A10)."""
    game = ctx.game
    culprit, ctx.acting = ctx.budget.last_card, ctx.acting._replace(name="")
    waiting = (item.card for item in (*game.stack.triggered, *game.stack.items) if item.trigger)
    names = ", ".join(list(dict.fromkeys(filter(None, (culprit, *game.names(waiting)))))[:MOST_NAMED])
    ctx.remark(f"A loop, or too much work for one action, was cut. What was still to resolve does nothing: {names}.")
    if ctx.budget.cuts > MOST_CUTS:
        raise CardFault(culprit)
    game.stack.resolving = ()
    attempt(ctx, state_based.settle)
    game = ctx.game
    spells = [item for item in (*game.stack.triggered, *game.stack.items) if not item.trigger]
    if ctx.budget.cuts:
        for item in spells:
            if item.held and not item.copy:
                zones.move(ctx, [select.card_object(game, item.card, item.count, "stack")], "graveyard")
        spells = []
    resolving = [item for item in spells if item.stage == "resolving"]
    game.stack.items = (*resolving, *(item for item in spells if item.stage != "resolving"))
    game.stack.triggered = game.turn.pending = ()
    ctx.budget.limit, ctx.budget.cuts = ctx.budget.work + SPARE_WORK, ctx.budget.cuts + 1


def _stop(ctx: Context) -> None:
    """Tidies the game before the table is shown it."""
    game = ctx.game
    if not game.asking.question:
        game.stack.stepping, game.asking.answers = False, ()
        if not game.asking.lands_to_come(game.seats):
            game.asking.just_said = ()
        game.asking.run_out = tuple(replace(each, sure=False) for each in game.asking.run_out)
        if game.stack.paused:
            game.stack.items = tuple(item if item.seen else replace(item, seen=True) for item in game.stack.items)
    groups.merge(game)
    if game.turn.step == "attack":
        combat.prune(ctx)
