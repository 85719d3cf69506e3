"""Keeps what was done this turn to the heroes' undeclared creatures, for any that an attack or a block names (H6)."""

from __future__ import annotations

from functools import partial

from msgspec.structs import replace

from engine.core import groups
from engine.core.characteristics import ALL_COLORS, fits_words
from engine.core.context import Context
from engine.events import LeftByHand
from engine.model import abilities as a
from engine.model import english, harm, ids
from engine.model.cards import CARD_TYPES
from engine.model.evasion import BLOCKED_ONLY_BY
from engine.model.ids import Ids
from engine.model.players import HORDE, TEAM
from engine.oracle.drafts.vocabulary import CREATURE_TYPES
from engine.queries import layers, select
from engine.state.objects import UNSEEN, AppliedChange, GameObject, UnseenChange
from engine.state.questions import Question
from engine.state.stack import Frame

NO_CHANGE = AppliedChange(a.Change(), "turn")
_MOST_ASKED = 3  # effects of one card that a creature is asked about
_KINDS = CARD_TYPES | CREATURE_TYPES | ALL_COLORS | {"legendary"}
_LEFT_TO_THE_TABLE = frozenset({"haste", "reach", "hexproof", "shroud", "can't block", "can't attack", "must attack"})
_AGAINST_BLOCKERS = frozenset(BLOCKED_ONLY_BY) | {"menace", "trample", "can't be blocked"}


def keep(
    ctx: Context,
    frame: Frame,
    stand_in: GameObject,
    what: a.Objects,
    applied: AppliedChange = NO_CHANGE,
    *,
    damage: int = 0,
    shields: int = 0,
    counters: tuple[tuple[str, int], ...] = (),
    by_hand: bool = False,
) -> None:
    """Notes a change, damage, regeneration or counters. Whom it reached is asked later, if its words don't say."""
    if applied.until not in ("turn", "next turn") or stand_in.zone != "battlefield" or "card" in stand_in.words:
        return
    missed = UnseenChange(stand_in.controller, stand_in.words & _KINDS, frozenset(), applied, damage, shields)
    missed = replace(missed, counters=counters)
    parts = what.parts if isinstance(what, a.Both) else (what,)
    kinds = (select.spelt_out(ctx, frame, each.filter) for each in parts if isinstance(each, a.All))
    if kind := next((each for each in kinds if each.has <= stand_in.words), None):
        missed = replace(missed, has=kind.has, lacks=kind.lacks)
    if kind and _goes_by_words(frame, kind):
        missed = replace(missed, any_of=frozenset(word for each in kind.either for word in each.has))
    elif (damage and stand_in.count) or _is_one_of_many(ctx):
        return
    else:
        missed = replace(missed, source=ctx.acting.name, most=0 if stand_in.any_number else stand_in.count)
    ctx.game.unseen_changes += (replace(missed, by_hand=frame.text) if by_hand else missed,)


def _goes_by_words(frame: Frame, kind: a.Filter) -> bool:
    """Whether a creature's words settle if it is of this kind. They don't tell it from another undeclared one."""
    if kind.among or (kind.other and kind.shares_with and any(obj.card == UNSEEN for obj in frame.it)):
        return False
    return kind.is_by_words and all(len(each.has) == 1 and each == a.Filter(each.has) for each in kind.either)


def _is_one_of_many(ctx: Context) -> bool:
    """Whether the card at work has too many such questions waiting. The table is then told to do without."""
    if sum(each.source == ctx.acting.name for each in ctx.game.unseen_changes) < _MOST_ASKED:
        return False
    ctx.remark("If that undeclared creature attacks or blocks this turn, give it by its size as it is now.")
    return True


def catch_up(ctx: Context, obj: GameObject) -> None:
    """Gives a creature what was done to all such creatures before the bot knew of it."""
    for missed in ctx.game.unseen_changes:
        if missed.by_hand and "plain" not in obj.words and _may_reach(missed, obj):
            name = select.name(ctx, obj)
            ctx.emit(
                LeftByHand(f"It has missed this. Correct it, or undo and give its size: {missed.by_hand}", source=name)
            )
        if not missed.source and not missed.damage and _may_reach(missed, obj):
            _give(ctx, groups.serials([obj]), _part_for(missed, obj))


def settle(ctx: Context, new: Ids) -> None:
    """Asks whether these creatures are the ones that an effect chose, and marks the damage that they were dealt."""
    game = ctx.game
    for place, missed in enumerate(game.unseen_changes):
        for obj in select.on_battlefield(ctx, new) if missed.source else ():
            if _may_reach(missed, obj) and (count := _how_many(ctx, missed, obj)):
                reached = groups.serials([groups.cut(obj, count)[0]])
                _give(ctx, reached, _part_for(missed, obj))
                missed = replace(missed, reached=ids.join(missed.reached, reached))
                game.unseen_changes = (*game.unseen_changes[:place], missed, *game.unseen_changes[place + 1 :])
    for missed in (each for each in game.unseen_changes if each.damage and not each.source):
        for obj in select.on_battlefield(ctx, new):
            if _may_reach(missed, obj):
                _wound(ctx, obj, missed)


def _may_reach(missed: UnseenChange, obj: GameObject) -> bool:
    kind = a.Filter(missed.has, missed.lacks, tuple(a.Filter(frozenset({word})) for word in missed.any_of))
    return missed.hero in (obj.controller, TEAM) and fits_words(kind, obj.words)


def _part_for(missed: UnseenChange, obj: GameObject) -> UnseenChange:
    """A creature that its hero has just described by its size needs only the abilities that it gained.

    It keeps a counter that changes no size, and any that all such creatures got, which go on before its size is set.
    """
    if "plain" not in obj.words:
        return missed
    if missed.source:
        missed = replace(missed, counters=tuple((kind, count) for kind, count in missed.counters if "/" not in kind))
    return replace(missed, applied=replace(missed.applied, change=a.Change(gains=missed.applied.change.gains)))


def _how_many(ctx: Context, missed: UnseenChange, obj: GameObject) -> int:
    """How many of these creatures the effect reached. It is asked only if that can change the combat."""
    part = _part_for(missed, obj)
    change = part.applied.change
    names = (getattr(each, "name", "") for each in change.gains)
    idle = _LEFT_TO_THE_TABLE if _may_be_blocked(ctx) else _LEFT_TO_THE_TABLE | _AGAINST_BLOCKERS
    gains = any(name not in idle and f"with {name}" not in obj.words for name in names)
    left = missed.most - select.total(select.on_battlefield(ctx, missed.reached)) if missed.most else obj.count
    most = min(left, obj.count)
    if most <= 0 or not (gains or missed.damage or missed.shields or part.counters or not change.only_gains):
        return 0
    harms = harm.negative(change.toughness) or any(harm.bad_counter(kind) for kind, _ in part.counters)
    likely = 0 if missed.reached or harms else most
    name = f"the {select.name(ctx, obj)}" if "plain" in obj.words else select.name(ctx, obj)
    got = _gift(part)
    if obj.count == 1:
        return int(bool(ctx.ask(Question(f"Did {name} get {got} from {missed.source}?", likely, kind="yes/no"))))
    return min(most, ctx.ask(Question(f"How many of {name} creatures got {got} from {missed.source}?", likely)))


def _gift(missed: UnseenChange) -> str:
    if missed.damage or missed.shields:
        return f"{missed.damage:,} damage" if missed.damage else "regeneration"
    if words := english.change(missed.applied.change):
        return f"“{words}”"
    return " and ".join(english.counted(count, f"{kind} counter") for kind, count in missed.counters)


def _may_be_blocked(ctx: Context) -> bool:
    """Whether the heroes are attacking a Horde that has a defender, under rules that let it block."""
    if ctx.game.turn.is_hordes or not ctx.game.rules.defenders_block:
        return False
    return any(obj.controller == HORDE and "with defender" in obj.words for obj in select.in_zone(ctx, "battlefield"))


def _wound(ctx: Context, obj: GameObject, missed: UnseenChange) -> None:
    """One that the damage would have killed must have come later, or been saved from it."""
    layers.learn_sizes(ctx, [obj])
    (obj,) = select.live(ctx, [obj])
    assert obj.permanent
    if any(word.startswith("with protection") for word in obj.words):
        ctx.remark(f"{select.name(ctx, obj)} has protection, so it is taken to have had no damage this turn.")
    elif obj.permanent.damage + missed.damage < (obj.toughness or 0):
        _give(ctx, groups.serials([obj]), missed)


def _give(ctx: Context, serials: Ids, missed: UnseenChange) -> None:
    if missed.applied.change != a.Change():
        groups.edit(ctx.game, serials, partial(groups.with_change, applied=missed.applied))
    for kind, count in missed.counters:
        groups.edit(ctx.game, serials, partial(groups.with_counters, kind=kind, count=count))
    if missed.damage:
        groups.edit(ctx.game, serials, lambda each: replace(each, damage=each.damage + missed.damage))
    if missed.shields:
        groups.edit(ctx.game, serials, partial(groups.with_shields, more=missed.shields))
