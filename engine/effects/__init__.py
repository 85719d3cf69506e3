"""Carries out effects, one a step. Each module registers the effects of one kind."""

from __future__ import annotations

from copy import copy

from engine import folding, select
from engine.effects import control, moving, permanents, resources, status, tokens  # noqa: F401
from engine.effects.registry import HANDLERS
from engine.play import Play
from engine.rules import MAX_STEPS
from engine.state import Frame


def _advance(play: Play, frame: Frame) -> list[Frame]:
    """Does a frame's first effect, and returns the work left, the next last."""
    frame = copy(frame)
    play.steps += 1 + len(play.game.battlefield) // 25
    play.source, play.echo = select.name(play, frame.source), frame.echo
    play.culprit = play.source
    left = []
    if frame.times > 1 and not frame.folded and (rest := folding.unfold(play, frame)):
        left.append(rest)
        if frame.times > 1:
            return [*left, frame]
    play.times = frame.times
    if frame.effects:
        effect, frame.effects = frame.effects[0], frame.effects[1:]
        inner = HANDLERS[type(effect)](play, frame, effect) or []
        left += [frame] if frame.effects else []
        left += reversed(inner)
    return left


def step(play: Play) -> None:
    game = play.game
    frame, game.work = game.work[-1], game.work[:-1]
    game.work += tuple(_advance(play, frame))


def run_now(play: Play, frame: Frame) -> None:
    """Runs a replacement's effects within the step that it replaces."""
    outer = play.source, play.times, play.echo
    work = [frame]
    while work and play.steps <= MAX_STEPS:
        work += _advance(play, work.pop())
    play.source, play.times, play.echo = outer
