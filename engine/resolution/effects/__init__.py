"""Carries out effects, one a step. Each module registers the effects of one kind."""

from __future__ import annotations

from copy import copy

from engine.core.context import Acting, Context
from engine.model.rules import MAX_STEPS
from engine.queries import select
from engine.resolution import folding
from engine.resolution.effects import (
    choices,  # noqa: F401
    dealing_damage,  # noqa: F401
    library,  # noqa: F401
    moving,  # noqa: F401
    permanents,  # noqa: F401
    resources,  # noqa: F401
    spells,  # noqa: F401
    status,  # noqa: F401
    tokens,  # noqa: F401
)
from engine.resolution.effects.registry import HANDLERS
from engine.state.stack import Frame


def _advance(ctx: Context, frame: Frame) -> list[Frame]:
    """Carries out a frame's first effect. Returns the frames that are still to run, with the next one last."""
    frame = copy(frame)
    ctx.budget.steps += 1 + len(ctx.game.zones.battlefield) // 25
    name = ctx.budget.last_card = select.name(ctx, frame.source)
    ctx.acting = Acting(name, ctx.acting.times, frame.from_mill)
    left = []
    if frame.times > 1 and not frame.folded and (rest := folding.unfold(ctx, frame)):
        left.append(rest)
        if frame.times > 1:
            return [*left, frame]
    ctx.acting = Acting(name, frame.times, frame.from_mill)
    if frame.effects:
        effect, frame.effects = frame.effects[0], frame.effects[1:]
        inner = HANDLERS[type(effect)](ctx, frame, effect) or []
        left += [frame] if frame.effects else []
        left += reversed(inner)
    return left


def step(ctx: Context) -> None:
    """Carries out the next effect of the ability that is resolving."""
    game = ctx.game
    frame, game.stack.resolving = game.stack.resolving[-1], game.stack.resolving[:-1]
    game.stack.resolving += tuple(_advance(ctx, frame))


def run_now(ctx: Context, frame: Frame) -> None:
    """Runs a replacement's effects within the step that it replaces."""
    outer = ctx.acting
    work = [frame]
    while work and ctx.budget.steps <= MAX_STEPS:
        work += _advance(ctx, work.pop())
    ctx.acting = outer
