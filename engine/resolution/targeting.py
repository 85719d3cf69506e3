"""Finds what an effect acts on, and sets off the abilities that trigger when something becomes a target."""

from __future__ import annotations

from engine.core.context import Context
from engine.model.abilities import Both, Objects, Target
from engine.queries import select, targets
from engine.queries.targets import Targeted
from engine.resolution import triggers
from engine.state.objects import GameObject
from engine.state.stack import Frame


def objects(ctx: Context, frame: Frame, what: Objects, harmful: bool = True) -> list[GameObject]:
    """The objects that an effect acts on. `harmful` settles the side of a target that could be on either (A7)."""
    return [found for found in objects_and_players(ctx, frame, what, harmful) if isinstance(found, GameObject)]


def objects_and_players(ctx: Context, frame: Frame, what: Objects, harmful: bool = True) -> list[Targeted]:
    """Like `objects`, for an effect that can have a player as its target."""
    if isinstance(what, Both):
        return list(select.combined(objects_and_players(ctx, frame, part, harmful) for part in what.parts))
    if not isinstance(what, Target):
        return list(select.find(ctx, frame, what, harmful))
    chosen = targets.choose(ctx, frame, what, harmful)
    is_spell = not frame.source.words.isdisjoint(("instant", "sorcery", "Aura"))
    triggers.targeted(ctx, [each for each in chosen if isinstance(each, GameObject)], frame.you, spell=is_spell)
    return chosen
