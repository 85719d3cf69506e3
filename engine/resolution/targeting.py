"""Finds what an effect acts on, and sets off the abilities that trigger when something becomes a target."""

from __future__ import annotations

import re
from collections.abc import Sequence
from copy import copy
from functools import lru_cache
from typing import TypeGuard, TypeVar, cast

from msgspec import structs
from msgspec.structs import replace

from engine.core import groups, rolls
from engine.core.context import Context
from engine.events import Countered, LeftByHand
from engine.model import english, harm
from engine.model.abilities import (
    ANY_NUMBER,
    CRIME,
    SPELL_AT_A_CREATURE,
    Both,
    Create,
    Effect,
    Fact,
    Filter,
    If,
    May,
    Node,
    Objects,
    Target,
    walk_own,
)
from engine.model.players import HORDE, Player
from engine.queries import layers, picking, players, select, stand_ins, targets
from engine.resolution import effects, life, listeners, trigger_order, triggers
from engine.resolution.heroes import orders
from engine.state.objects import UNSEEN, GameObject, Targeted
from engine.state.questions import Question
from engine.state.stack import Frame

T = TypeVar("T", bound=Targeted)
_SPELLS = frozenset({"instant", "sorcery", "Aura"})  # those that can have a target
TO_COPY = "to copy"  # a word of the spell that a hero typed as what they copy
_WARD = re.compile(r"ward[ —]+(.+?)\.?")
_LIFE = re.compile(r"pay (\d+) life")


def objects(
    ctx: Context,
    frame: Frame,
    what: Objects,
    harmful: bool = True,
    idle: targets.Idle | None = None,
    waste: targets.Waste | None = None,
) -> list[GameObject]:
    """The objects that an effect acts on. `harmful` settles the side of a target that could be on either (A7)."""
    found = objects_and_players(ctx, frame, what, harmful, idle, waste)
    return [each for each in found if isinstance(each, GameObject)]


def objects_and_players(
    ctx: Context,
    frame: Frame,
    what: Objects,
    harmful: bool = True,
    idle: targets.Idle | None = None,
    waste: targets.Waste | None = None,
) -> list[Targeted]:
    """Like `objects`, for an effect that can have a player as its target."""
    if isinstance(what, Both):
        found = []
        for place, part in enumerate(what.parts, 1):
            _leave_for_later(ctx, frame, part, what.parts[place:])
            found.append(objects_and_players(ctx, frame, part, harmful))
        return list(select.combined(found))
    if not isinstance(what, Target):
        return list(select.find(ctx, frame, what, harmful))
    if what.up_to and english.noun(what.filter) in frame.declined and not ctx.game.asking.named_targets:
        frame.missed = True
        return []
    _leave_for_later(ctx, frame, what, frame.effects)
    if frame.you == HORDE and what.filter.zone == "battlefield":
        _learn_who_is_shielded(ctx, frame, what.filter)
    chosen = targets.choose(ctx, frame, what, harmful, idle, waste)
    frame.missed = not chosen
    if frame.you == HORDE and (open_ones := [each for each in chosen if _may_answer(ctx, each)]):
        chosen = [
            *(each for each in chosen if each not in open_ones),
            *orders.chosen(ctx, cast(list[GameObject], open_ones)),
        ]
    return chosen if frame.announced else announce_late(ctx, frame, chosen)


def _learn_who_is_shielded(ctx: Context, frame: Frame, what: Filter) -> None:
    """Asks what it rests on, if a hero's permanent that the Horde could target is shielded only by a guess."""
    if any(need.gives for need in layers.board(ctx).needs) and what.controller != "you":
        with ctx.peeking():
            pool = select.fitting(ctx, copy(frame), replace(what, limits=()), guessing=True)
        layers.with_real_keywords(ctx, pool, ("hexproof", "shroud", "protection", "ward"))


def _leave_for_later(ctx: Context, frame: Frame, what: Objects, later: tuple[Node, ...]) -> None:
    """Of two typed targets that fit, the one that a later target could be is left for it, whichever was typed first."""
    named = ctx.game.asking.named_targets
    if len(named) < 2 or not isinstance(what, Target):
        return
    wanted = [node.filter for node in walk_own(later) if isinstance(node, Target) and not node.up_to]

    def fits(kind: Filter, target: Targeted) -> bool:
        return isinstance(target, GameObject) and kind.zone == target.zone and select.fits(ctx, frame, kind, target)

    with ctx.peeking():
        able = [each for each in named if fits(what.filter, each)]
        spare = next((each for each in able if not any(fits(kind, each) for kind in wanted)), None)
    if spare and spare is not able[0] and not (what.players or any(map(targets.is_lost, named))):
        ctx.game.asking.named_targets = (spare, *(each for each in named if each is not spare))


def announce_late(ctx: Context, frame: Frame, chosen: list[Targeted]) -> list[Targeted]:
    """Announces targets that were chosen only as an effect resolves, and returns those that the effect still gets.

    What triggers on them resolves at once. If that counters the ability, or takes all its targets, it ends.
    """
    if frame.number:
        _note_aim(ctx, frame, chosen)
    earlier = len(ctx.game.stack.triggered)
    left = after_triggers(ctx, frame.source, chosen, earlier) if announce(ctx, frame.source, chosen) else []
    if chosen and not left:
        frame.effects = ()
    return left


def _note_aim(ctx: Context, frame: Frame, chosen: list[Targeted]) -> None:
    """Sets off what triggers on a crime of the Horde's (700.13), and on its casting a spell at a creature."""
    objects = [each for each in chosen if isinstance(each, GameObject)]
    if any((each.controller if isinstance(each, GameObject) else each) != HORDE for each in chosen):
        triggers.aimed(ctx, frame, CRIME)
    spells = (item for item in ctx.game.stack.items if item.key == frame.source.key and not item.copy)
    if frame.source.zone == "stack" and any(item.stage == "resolving" for item in spells):
        for obj in (obj for obj in objects if obj.zone == "battlefield"):
            if "creature" in obj.words or (stand_ins.AND_CREATURES in obj.words and _is_watched_creature(ctx, obj)):
                triggers.aimed(ctx, frame, SPELL_AT_A_CREATURE)


def _is_watched_creature(ctx: Context, target: GameObject) -> bool:
    """Asks whether a target that may be of several types is a creature, if a trigger waits for one."""
    watched = any(each.on.label == SPELL_AT_A_CREATURE for each in listeners.waiting_for(ctx, "aimed"))
    return watched and bool(ctx.ask(Question(f"Is the target a creature ({target.noun})?", 0, kind="yes/no")))


def note_target_player(ctx: Context, frame: Frame) -> None:
    """It is a crime to target a hero. One who is only chosen, as "an opponent" is, is no target."""
    if frame.target_player not in (None, HORDE):
        triggers.aimed(ctx, frame, CRIME)


def after_triggers(ctx: Context, source: GameObject, chosen: Sequence[T], earlier: int) -> list[T | GameObject]:
    """Resolves all but the first `earlier` waiting triggers, and returns the targets that the source still has."""
    stack, asking = ctx.game.stack, ctx.game.asking
    if len(stack.triggered) == earlier:
        return list(chosen)
    set_off, stack.triggered = stack.triggered[earlier:], stack.triggered[:earlier]
    named, asking.named_targets = asking.named_targets, ()
    ctx.countered = False
    for item in trigger_order.oldest_first(set_off):
        assert item.trigger
        effects.run_now(ctx, item.trigger)
    asking.named_targets = named
    if ctx.countered and "with can't be countered" not in source.words:
        ctx.emit(Countered(select.name(ctx, source), trigger=source.card != UNSEEN and not _is_spell(source)))
        return []
    now = select.live(ctx, [each for each in chosen if isinstance(each, GameObject)])
    legal = (obj for obj in now if targets.can_target(ctx, Frame((), source), obj))
    return [*(each for each in chosen if not isinstance(each, GameObject)), *legal]


def _is_spell(source: GameObject) -> bool:
    return not source.words.isdisjoint(_SPELLS)


def _may_answer(ctx: Context, target: Targeted) -> bool:
    """Whether a target that is still to be rolled for could be a declared card with ward, or one that would trigger."""
    declared = select.on_battlefield(ctx, target.candidates) if isinstance(target, GameObject) else []
    waiting = listeners.waiting_for(ctx, "targeted") if declared and "targeted" in ctx.watched.events else ()
    triggers_on_it = any(each.frame.you != HORDE or _watches_the_hordes_aim(each) for each in waiting)
    return triggers_on_it or any(ward_costs(ctx, obj) for obj in declared)


def _watches_the_hordes_aim(listener: listeners.Listener) -> bool:
    """Whether it is a trigger of the Horde's that the Horde can set off by targeting a hero's permanent."""
    what, who = listener.on.what, listener.on.who
    return listener.frame.you == HORDE and isinstance(what, Filter) and what.controller != "you" and who != "opponents"


def lacks_a_target(ctx: Context, frame: Frame) -> bool:
    """Whether an ability or a mode needs a target that plainly is not there. Then it does nothing at all."""
    if lacks_an_opponent(ctx, frame):
        return True
    bought = _targets_paid_for(frame.effects) if frame.you == HORDE else ()
    for what, count in (*_needed_targets(frame.effects), *bought):
        if what.controller == "that player" and (frame.you == HORDE or frame.players != (HORDE,)):
            continue
        if what.zone == "stack" and frame.you != HORDE:  # Their own spell may have resolved, or be undeclared.
            continue
        if what.zone == "stack" and not any(item.controller != HORDE for item in ctx.game.stack.items):
            return True
        with ctx.peeking() as peek:
            there = select.sides(ctx, copy(frame), what)[1] or _count_legal(ctx, copy(frame), what) >= (
                count if frame.you == HORDE else 1  # A hero is told of a shortfall.
            )
        if not there and not peek.unsure:
            return True
    return False


def lacks_an_opponent(ctx: Context, frame: Frame) -> bool:
    """Whether the effects must target an opponent, and every opponent has hexproof."""
    opponents = ctx.game.seats if frame.you == HORDE else (HORDE,)
    return _needs_an_opponent(frame.effects) and all(players.has_hexproof(ctx, player) for player in opponents)


@lru_cache(maxsize=4096)
def _needs_an_opponent(steps: tuple[Effect, ...]) -> bool:
    if len(steps) == 1 and isinstance(steps[0], If) and not steps[0].otherwise:
        return _needs_an_opponent(steps[0].then)
    return any(getattr(effect, "who", None) == "target opponent" for effect in steps)


def _count_legal(ctx: Context, frame: Frame, what: Filter) -> int:
    fitting = select.fitting(ctx, frame, what, guessing=True)
    return select.total(obj for obj in fitting if targets.can_target(ctx, frame, obj))


@lru_cache(maxsize=4096)
def _needed_targets(steps: tuple[Effect, ...]) -> tuple[tuple[Filter, int], ...]:
    """The kind and number of the targets that the ability has whatever happens, and that rest on none of its steps."""
    if len(steps) == 1 and isinstance(steps[0], If) and not steps[0].otherwise:
        return _needed_targets(steps[0].then)
    made = next((place for place, effect in enumerate(steps) if isinstance(effect, Create)), len(steps))
    first = steps[: made + 1]  # A later target may be the token.
    found = (part for effect in first for part in structs.astuple(effect) if isinstance(part, Target))
    return tuple(
        (target.filter, count)
        for target in found
        if isinstance(count := 1 if target.at_least_one else target.count, int) and count < ANY_NUMBER
        if not (target.is_optional or target.players or "land" in target.filter.has)
        if replace(target.filter, name="", limits=()).is_by_words
        and all(isinstance(limit.amount, int) for limit in target.filter.limits)
        and not target.filter.among
        and (target.filter.controller in (None, "you", "opponents", "that player") or target.filter.zone == "stack")
    )


@lru_cache(maxsize=4096)
def _targets_paid_for(steps: tuple[Effect, ...]) -> tuple[tuple[Filter, int], ...]:
    """The targets in "You may ... If you do, ...", but for those that taking the option could supply."""
    match steps:
        case (May(option, "you"), If(Fact("did"), then, ())):
            changes_the_board = any(harm.harms(node) is False or isinstance(node, Create) for node in walk_own(option))
            zones = ("stack",) if changes_the_board else ("stack", "battlefield")
            return tuple(each for each in _needed_targets(then) if each[0].zone in zones)
    return ()


def is_watched(ctx: Context) -> bool:
    """Whether some ability triggers on being targeted."""
    return "targeted" in ctx.watched.events and bool(listeners.waiting_for(ctx, "targeted"))


def in_advance(ctx: Context, frame: Frame, steps: tuple[Effect, ...]) -> tuple[Targeted, ...]:
    """A hero's targets are chosen as the effects resolve, unless a trigger on being targeted must go first.

    The frame notes each kind of which they chose none.
    """
    if not is_watched(ctx):
        return ()
    chosen: list[Targeted] = []
    for effect in steps:
        if isinstance(effect, May | If) and not getattr(effect, "otherwise", ()):
            chosen += in_advance(ctx, frame, effect.effects if isinstance(effect, May) else effect.then)
        for what in (field for field in structs.astuple(effect) if isinstance(field, Target)):
            answered = ctx.answers.used
            chosen += (picked := targets.choose(ctx, frame, what, harm.harms(effect) is not False))
            if what.up_to and not picked and ctx.answers.used > answered:
                frame.declined += (english.noun(what.filter),)
    if any(isinstance(each, GameObject) and each.card == UNSEEN for each in chosen):
        frame.declined = ()
        return ()
    return tuple(chosen)


def is_a_spell_to_copy(target: Targeted) -> TypeGuard[GameObject]:
    """Whether a hero typed it as the spell that they copy. It stays a target though it has resolved."""
    return isinstance(target, GameObject) and TO_COPY in target.words


def take_up(ctx: Context, frame: Frame, announced: Sequence[Targeted]) -> bool:
    """Hands a resolving spell or ability its targets. Returns False if it has lost them all (608.2b).

    One that has left, or is no longer legal, keeps its place as a lost target, so that no other is taken for it.
    """
    named = [each for each in announced if not isinstance(each, GameObject) or TO_COPY in each.words]
    objects = (each for each in announced if isinstance(each, GameObject) and TO_COPY not in each.words)
    checked = [now for each in objects for now in _checked(ctx, frame, each)]
    ctx.game.asking.named_targets = (*named, *checked)
    return bool(named) or not announced or not all(map(targets.is_lost, checked))


def _checked(ctx: Context, frame: Frame, target: GameObject) -> list[GameObject]:
    """The part of a target that is still legal, as it is now, and the part that is lost, as it was."""
    now = [] if targets.is_lost(target) else select.live(ctx, [target])
    if now == [target]:
        return now
    wanted = [node.filter for node in walk_own(frame.effects) if isinstance(node, Target)]
    with ctx.peeking() as peek:
        fitted = [what for what in wanted if what.zone == target.zone and select.fits(ctx, copy(frame), what, target)]
        fit = [obj for obj in now if any(select.fits(ctx, copy(frame), what, obj) for what in fitted)]
    legal = [obj for obj in (fit if fitted and not peek.unsure else now) if targets.can_target(ctx, frame, obj)]
    if select.total(legal) >= target.count:
        return legal
    rest = select.without(target, groups.serials(legal)) or target
    return [*legal, replace(groups.cut(rest, target.count - select.total(legal))[0], zone="gone")]


def announce(ctx: Context, source: GameObject, chosen: Sequence[Targeted], key: int | None = None) -> bool:
    """Makes these the targets of a spell or ability. Returns False if ward counters it.

    If it is waiting on the stack under this `key`, a trigger can counter it there.
    """
    objects = [each for each in chosen if isinstance(each, GameObject)]
    is_spell = _is_spell(source) and (key is None or source.zone == "stack")
    kind = min(source.words & _SPELLS) if is_spell else ""
    words = frozenset({"spell", kind} if is_spell else {"ability"})
    waiting = None if key is None else GameObject(source.card, 1, "stack", source.controller, words=words, key=key)
    triggers.targeted(ctx, objects, source.controller, kind, waiting)
    undeclared = any(obj.card == UNSEEN and obj.zone == "battlefield" for obj in objects)
    if undeclared and source.controller == HORDE and is_watched(ctx):
        for each in filter(_watches_the_hordes_aim, listeners.waiting_for(ctx, "targeted")):
            text = f"If it fits the undeclared target: {each.ability.text}"
            ctx.emit(LeftByHand(text, source=select.name(ctx, each.frame.source)))
    for obj in objects:
        if (obj.controller == HORDE) != (source.controller == HORDE):
            for cost in ward_costs(ctx, obj) * min(obj.count, picking.MOST_MENUS):
                if not _pays_ward(ctx, source.controller, obj, cost) and "with can't be countered" not in source.words:
                    ctx.emit(Countered(select.name(ctx, source), trigger=not is_spell))
                    return False
    return True


def ward_costs(ctx: Context, obj: GameObject) -> list[str]:
    characteristics = layers.characteristics_of(ctx, obj)
    keywords = characteristics.keywords if characteristics else ()
    return [found[1] for keyword in keywords if (found := _WARD.fullmatch(keyword))]


def _pays_ward(ctx: Context, payer: Player, obj: GameObject, cost: str) -> bool:
    name = select.name(ctx, obj)
    if payer == HORDE:
        paid = bool(rolls.pays(ctx, f"{name}'s ward"))
    else:
        paid = bool(
            ctx.ask(Question(f"{name} has ward {cost}. Does the hero in seat {payer} pay it?", 1, kind="yes/no"))
        )
    if paid and (lost := _LIFE.fullmatch(cost)):
        life.lose(ctx, [payer], int(lost[1]))
    elif paid and payer == HORDE and not cost.startswith("{"):
        ctx.emit(LeftByHand(f"The Horde pays for ward: {cost}.", source=name))
    return paid
