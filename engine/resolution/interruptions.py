"""Says when something must come between like triggers that could otherwise run as one (117.5).

After each resolution creatures die, and what it set off resolves. That can change what the next one finds.
"""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from functools import lru_cache

from engine.core import groups
from engine.core.context import Context
from engine.model import abilities as a
from engine.model import ids
from engine.model.players import HORDE
from engine.queries import layers, select
from engine.resolution import listeners
from engine.resolution.listeners import Listener
from engine.state.objects import GameObject
from engine.state.stack import Frame

MOST_APART = 50  # A10: more like triggers than this run as one all the same

_LEAVING: tuple[a.TriggerEvent, ...] = ("died", "left", "sacrificed")
_HITTING: tuple[a.TriggerEvent, ...] = ("damaged", "dealt damage", "hit creature")
_SETS_OFF: dict[type, tuple[a.TriggerEvent, ...]] = {
    a.Life: ("lost life", "gained life", "milled", "buried"),
    a.Damage: ("lost life", "hit player", "milled", "buried", "died", *_HITTING),
    a.Draw: ("drawn",),
    a.Create: ("entered",),
    a.Discard: ("discarded", "buried"),
    a.Mill: ("milled", "buried"),
    a.Counters: ("got counters",),
    a.Move: ("entered", "left", "left graveyard"),
    a.Destroy: _LEAVING,
    a.Sacrifice: _LEAVING,
}
_ON_PERMANENTS = (a.Modify, a.Counters, a.Damage, a.Tap, a.Destroy)


def after_each(ctx: Context, frame: Frame) -> bool:
    """Whether each resolution may set off a trigger whose result rests on its coming before the next."""
    if not any(why(ctx, frame) for why in (_refills_an_edict, _sees_each_arrive, _answers_each_hit, _may_save_them)):
        return False
    if frame.times > MOST_APART:
        ctx.remark("So many like triggers resolve as one, before any that they set off. Correct what that changes.")
    return frame.times <= MOST_APART


def _waiting(ctx: Context, events: tuple[a.TriggerEvent, ...]) -> Iterator[Listener]:
    return (each for event in events if event in ctx.watched.events for each in listeners.waiting_for(ctx, event))


@lru_cache(maxsize=4096)
def brought_by(effects: tuple[a.Effect, ...]) -> tuple[a.Token | a.Objects, ...]:
    """What the effects put onto the battlefield."""
    return tuple(
        node.token if isinstance(node, a.Create) else node.what
        for node in a.walk_own(effects)
        if isinstance(node, a.Create) or (isinstance(node, a.Move) and node.to == "battlefield")
    )


def _changes_the_board(effects: tuple[a.Effect, ...]) -> bool:
    nodes = (node for node in a.walk_own(effects) if not isinstance(node, a.Damage) or node.to)
    return bool(brought_by(effects)) or any(isinstance(node, _ON_PERMANENTS) for node in nodes)


def _refills_an_edict(ctx: Context, frame: Frame) -> bool:
    """Whether a sacrifice may bring a permanent that the next could take, or take one that would watch the next."""
    edicts = (node for node in frame.effects if isinstance(node, a.Sacrifice) and isinstance(node.what, a.Some))
    for edict in edicts:
        for each in _waiting(ctx, _LEAVING):
            same_side = (each.frame.you == HORDE) == (frame.you == HORDE)
            if edict.who == ("opponents" if same_side else "you"):
                continue
            may_go_first = each.frame.you == HORDE and each.on.what != a.SELF and "creature" in each.frame.source.words
            if may_go_first or brought_by(each.ability.effects):
                return True
    return False


def _sees_each_arrive(ctx: Context, frame: Frame) -> bool:
    """Whether the resolutions bring permanents, and a trigger on their entering counts those or acts on them all."""
    if "entered" not in ctx.watched.events or not (brought := brought_by(frame.effects)):
        return False
    known: dict[object, tuple[GameObject, ...]] = {a.SELF: (frame.source,), a.THAT: frame.that}
    kinds = [frozenset(what.type_line.split()) for what in brought if isinstance(what, a.Token)]
    kinds += [obj.words for what in brought for obj in known.get(what, ())]
    for each in listeners.waiting_for(ctx, "entered"):
        same_side = (each.frame.you == HORDE) == (frame.you == HORDE)
        if isinstance(what := each.on.what, a.Filter) and any(
            _may_be(what, words, same_side) and _may_be(swept, words, same_side)
            for swept in _swept_by(each.ability.effects)
            for words in kinds
        ):
            return True
    return False


@lru_cache(maxsize=4096)
def _swept_by(effects: tuple[a.Effect, ...]) -> tuple[a.Filter, ...]:
    """The kinds of permanent that the effects count, or act on all of."""
    kinds = (node.filter for node in a.walk_own(effects) if isinstance(node, a.All | a.Count))
    return tuple(what for what in kinds if what.zone == "battlefield" and not what.among)


def _may_be(what: a.Filter, words: frozenset[str], same_side: bool) -> bool:
    """Whether a permanent that is yet to enter could fit, going by its side and its subtypes."""
    if what.controller == ("opponents" if same_side else "you") or "land" in what.has:
        return False
    return what.lacks.isdisjoint(words) and {word for word in what.has if word[0].isupper()} <= words


def _may_save_them(ctx: Context, frame: Frame) -> bool:
    """Whether the resolutions may take all the heroes' life, while each sets off a trigger that gives them some."""
    nodes = list(a.walk_own(frame.effects))
    losses = [node.amount for node in nodes if isinstance(node, a.Life | a.Damage) and _costs_heroes(frame, node)]
    fixed = [each for each in losses if isinstance(each, int)]
    if fixed == losses and sum(fixed) * frame.times * ctx.game.heroes < ctx.game.team.life:
        return False
    events = tuple(dict.fromkeys(event for node in nodes for event in _SETS_OFF.get(type(node), ())))
    return bool(losses) and any(
        isinstance(node, a.Life) and node.how == "gain" and (each.frame.you != HORDE or node.who != "you")
        for each in _waiting(ctx, events)
        if not each.on.combat and (each.on.event not in _LEAVING or _changes_the_board(frame.effects))
        for node in a.walk_own(each.ability.effects)
    )


def _costs_heroes(frame: Frame, node: a.Life | a.Damage) -> bool:
    spared = ("you",) if frame.you == HORDE else ("opponents", "target opponent", "an opponent", "target player")
    return node.who is not None and node.who not in spared and getattr(node, "how", "") != "gain"


def _sweep(frame: Frame) -> tuple[a.Filter, int] | None:
    """Which creatures each resolution shrinks or damages, and by how much, if that is all that it does."""
    match frame.effects:
        case (a.Modify(a.All(what), a.Change(toughness=int() as change)),) if change < 0:
            return what, -change
        case (a.Damage(int() as amount, to=a.All(what), source=a.SELF),) if amount > 0:
            return what, amount
    return None


def _reached(ctx: Context, frame: Frame, what: a.Filter) -> ids.Ids:
    with ctx.peeking():
        return groups.serials(select.fitting(ctx, copy(frame), what, guessing=True))


def _answers_each_hit(ctx: Context, frame: Frame) -> bool:
    """Whether the resolutions damage a whole board, and a trigger on that damage changes the board."""
    if not (sweep := _sweep(frame)) or not isinstance(frame.effects[0], a.Damage):
        return False
    return any(
        each.on.what != a.SELF or ids.common(groups.serials([each.frame.source]), _reached(ctx, frame, sweep[0]))
        for each in _waiting(ctx, _HITTING)
        if not each.on.combat and _changes_the_board(each.ability.effects)
    )


def until_a_death(ctx: Context, frame: Frame) -> int:
    """How many resolutions of a trigger that shrinks or damages a whole board can run before a death that matters.

    A creature that waits for deaths must not see those which only come after its own. One that is dead takes no more
    damage, and what a death brings is reached by the later resolutions.
    """
    if frame.times == 1 or not (sweep := _sweep(frame)):
        return frame.times
    what, each = sweep
    watchers = list(_waiting(ctx, ("died", "left")))
    any_matters = any(one.on.what != a.SELF and _changes_the_board(one.ability.effects) for one in watchers)
    if isinstance(frame.effects[0], a.Damage):
        counted = any(not one.on.combat for one in _waiting(ctx, _HITTING))
        any_matters = any_matters or counted or "with lifelink" in frame.source.words
    if not (watchers or any_matters):
        return frame.times
    at_risk = _reached(ctx, frame, what)
    if not any_matters:
        lords = (permanent.ids for permanent, now in layers.board(ctx).rows.items() if now.statics)
        at_risk = ids.common(at_risk, ids.join(groups.serials(one.frame.source for one in watchers), *lords))
    left = ((obj.toughness or 0) - obj.permanent.damage for obj in select.on_battlefield(ctx, at_risk) if obj.permanent)
    return min((frame.times, *(-(-toughness // each) for toughness in left if toughness > 0)))
