"""Tells when a hero need not be asked for a target, because the effect would change nothing whichever it were."""

from __future__ import annotations

from copy import copy

from engine.core.context import Context
from engine.model import abilities as a
from engine.model.players import HORDE
from engine.queries import amounts, select, targets
from engine.resolution import folding, targeting
from engine.state.objects import Mark
from engine.state.stack import Frame


def gets_no_counters(ctx: Context, frame: Frame, effect: a.Counters) -> bool:
    """Whether the number of counters is plainly 0."""
    if not _serves_nothing_else(ctx, frame, effect.what) or _looks_back((effect.count,)):
        return False
    with ctx.peeking() as peek:
        return not amounts.value(ctx, frame, effect.count) and not peek.unsure


def all_are_tapped(ctx: Context, frame: Frame, effect: a.Tap) -> bool:
    """Whether it could tap only the Horde's permanents, and each of those is tapped, as after its attack."""
    what = effect.what
    if effect.how != "tap" or not isinstance(what, a.Target) or not _serves_nothing_else(ctx, frame, what):
        return False
    with ctx.peeking() as peek:
        theirs = select.sides(ctx, copy(frame), what.filter)[1]
        fitting = select.fitting(ctx, copy(frame), what.filter, guessing=True)
    return bool(fitting) and not (theirs or peek.unsure) and all("tapped" in obj.words for obj in fitting)


def has_no_counter_to_move(ctx: Context, frame: Frame, effect: a.May) -> bool:
    """Whether the option only moves counters between targets, and no known permanent has one to give."""
    match effect.effects:
        case (a.Choose(a.Target() as source), a.MoveCounters(kind=kind)) if not frame.effects:
            with ctx.peeking():
                fitting = select.fitting(ctx, copy(frame), source.filter, guessing=True)
            kinds = (each for obj in fitting if obj.permanent for each, _ in obj.permanent.counters)
            return not any(kind in ("", each) for each in kinds) and _serves_nothing_else(ctx, frame, source)
    return False


def tapped_in_vain(frame: Frame, effect: a.Tap) -> targets.Idle | None:
    """Tells the permanents that this and the rest of the ability would leave as they are, if that is plain."""
    match effect.how, frame.effects:
        case "tap", ():
            return lambda obj: "tapped" in obj.words
        case "untap", ():
            return lambda obj: "tapped" not in obj.words
        case "tap", (a.Tap(a.IT, "freeze"),):
            return lambda obj: bool(obj.permanent and obj.permanent.tapped and Mark.FROZEN in obj.permanent.marks)
    return None


def gives_only_myriad(ctx: Context, frame: Frame, effect: a.Modify) -> bool:
    """Whether its target only gains myriad, which makes no token for a hero, who has one opponent."""
    match effect.change.gains:
        case (a.Keyword("myriad"), a.Triggered()) if effect.change.only_gains:
            return effect.until == "turn" and _serves_nothing_else(ctx, frame, effect.what)
    return False


def _serves_nothing_else(ctx: Context, frame: Frame, what: a.Objects) -> bool:
    """Whether it is a hero's open target, which neither the rest of the ability nor a trigger minds."""
    if frame.you == HORDE or ctx.game.asking.named_targets or not isinstance(what, a.Target):
        return False
    later = folding.uses(frame.effects)
    is_read = later.that or later.player or later.this_way or later.did or _looks_back(frame.effects)
    return not (is_read or targeting.is_watched(ctx))


def _looks_back(tree: tuple[a.Node | int, ...]) -> bool:
    """Whether it could speak of an earlier target."""
    return any(isinstance(node, a.Instruct | a.ByHandStep | a.Ref) and node != a.SELF for node in a.walk(tree))
