"""Fires events: each ability that an event sets off is noted, to be put on the stack."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from copy import copy

from msgspec.structs import astuple, replace

from engine.core import groups
from engine.core.board import Board
from engine.core.characteristics import fits_words
from engine.core.context import Context
from engine.model import ids
from engine.model.abilities import (
    NOT_BY_THIS_ABILITY,
    SELF,
    Filter,
    Instruct,
    On,
    Ref,
    RuleEffect,
    SetUpEffect,
    Triggered,
    TriggerEvent,
)
from engine.model.own_business import is_own_business
from engine.model.players import HORDE, Player
from engine.model.rules import MAX_AMOUNT, STEP_WORK
from engine.queries import amounts, memory, players, rule_effects, select
from engine.resolution import effects, folding, listeners
from engine.resolution.listeners import Cause, Listener
from engine.state.objects import UNSEEN, GameObject, PastEvent
from engine.state.stack import Frame, StackItem

UNDER_WAY = "under way"  # a word of a spell or ability that waits for the triggers on its targets, off the stack
_LOOK_BACK = ("died", "left", "sacrificed")
# These are remembered on both sides, for a card that the heroes may yet declare.
_ALWAYS_REMEMBERED = ("cast", "died", "entered", "sacrificed", "discarded", "gained life", "aimed")


def about(objects: Sequence[GameObject], label: str = "") -> list[Cause]:
    """One Cause for each group, for an event that happened once to each of its objects."""
    return [Cause(obj, obj.count, players=(obj.controller,), label=label) for obj in objects]


def fire_for_players(ctx: Context, event: TriggerEvent, whose: tuple[Player, ...]) -> None:
    """Fires an event that is about players and no object, such as the start of an upkeep."""
    watched = ctx.watched
    if whose and (event in watched.events or event in watched.remembered):
        fire(ctx, event, [Cause(None, players=whose)])


def fire_on_states(ctx: Context) -> None:
    """Sets off each trigger whose state is now seen to hold. They trigger once a turn, so none can loop."""
    for listener in listeners.waiting_for(ctx, "state"):
        source, state = listener.frame.source, listener.ability.condition
        with ctx.peeking() as peek:
            holds = state and amounts.holds(ctx, listener.frame, state)
        if holds and not peek.unsure:
            set_off(ctx, listener, [(source, Cause(None, source.count))])


def acted(ctx: Context, frame: Frame, label: str, amount: int = 0) -> None:
    fire(ctx, "acted", [Cause(frame.source, frame.times, amount, (frame.you,), label=label)])


def aimed(ctx: Context, frame: Frame, label: str) -> None:
    """Sets off what triggers on the Horde's taking such a target, unless this resolution has taken one already."""
    this = ("aimed", label, frame.number)
    if frame.number and all((past.event, past.label, past.amount) != this for past in ctx.game.turn.past):
        fire(ctx, "aimed", [Cause(None, frame.times, frame.number, (HORDE,), label=label)])


def fire(
    ctx: Context,
    event: TriggerEvent,
    causes: Sequence[Cause],
    board: Board | None = None,
    *,
    sparing: Sequence[Listener] = (),
) -> None:
    """Notes each ability that the causes set off, but for those in `sparing`.

    `board` is the one from before, for an event that looks back.
    """
    if not causes:
        return
    earlier, watched = len(ctx.game.turn.past), ctx.watched
    if event in watched.remembered or event in _ALWAYS_REMEMBERED:
        ctx.game.turn.past += tuple(PastEvent(event, *astuple(cause)[:-1]) for cause in causes)
    if event not in watched.events:
        return
    listening = listeners.waiting_for(ctx, event, board)
    if event in listeners.ANYWHERE:
        listening += listeners.on_own_card(ctx, event, causes)
    if sparing:
        spared = {(each.ability, groups.serial(each.frame.source)) for each in sparing}
        listening = [each for each in listening if (each.ability, groups.serial(each.frame.source)) not in spared]
    if not listening:
        return
    silencing, all_causes = rule_effects.of_kind(ctx, "no triggers", board), causes
    for listener in listening:
        if silencing:
            causes = [cause for cause in all_causes if not _is_silenced(ctx, silencing, listener, cause)]
        if ctx.budget.work > ctx.budget.limit:
            return  # They would all be cut.
        if is_muted(ctx, listener):
            continue
        if is_only_theirs(listener) and not effects.is_watched(ctx, listener.frame, listener.ability.resolution):
            continue  # Or the table might be asked whether it triggers.
        if listener.ability.condition == NOT_BY_THIS_ABILITY and _is_at_work(ctx, listener):
            continue
        if listener.ability.zone == "graveyard" and event in _LOOK_BACK:  # A card that has just died was not there yet.
            source = listener.frame.source
            arrived = select.total(
                cause.obj
                for cause in causes
                if cause.obj and (cause.obj.card, cause.obj.zone) == (source.card, "graveyard")
            )
            listener.frame.source = replace(source, count=source.count - arrived)
        ctx.budget.work += 4 * (1 + len(causes))
        fresh = _first_times(ctx, listener, causes, earlier) if listener.on.first_for_each else causes
        if event == "got counters" and not listener.on.label:
            fresh = listeners.all_kinds_together(fresh)
        hits = _hits(ctx, listener, fresh)
        if what := listener.on.other:
            hits = [
                hit for hit in hits if hit[1].other and listeners.other_fits(ctx, listener.frame, what, hit[1].other)
            ]
        if listener.on.first and not listener.ability.once_a_turn:
            hits = _first_of_each_player(ctx, listener, hits, earlier)
        elif listener.on.first:
            hits = [
                hit for hit in hits if not memory.came_before(ctx, listener.frame, listener.on, earlier, hit[1].players)
            ]
        set_off(ctx, listener, hits, board)


def _hits(ctx: Context, listener: Listener, causes: Sequence[Cause]) -> list[tuple[GameObject, Cause]]:
    """What sets the ability off. Nobody is asked about a plain creature for a trigger that needs nothing of the bot."""
    frame = listener.frame
    hits = (hit for cause in causes for hit in listeners.matches(ctx, listener, cause))
    may_ask = frame.you != HORDE and any(cause.obj and "plain" in cause.obj.words for cause in causes)
    is_foreseen = may_ask and not listener.lasting and _is_own_doing(listener.on)
    if not (is_foreseen and effects.needs_nothing(ctx, replace(frame, effects=listener.ability.resolution))):
        return list(hits)
    with ctx.peeking() as peek:
        likely = list(hits)
    if peek.unsure:
        ctx.doubt_unseen_counts()
    return likely


def _is_silenced(ctx: Context, rules: list[tuple[RuleEffect, Frame]], listener: Listener, cause: Cause) -> bool:
    """Whether one of these rules keeps the cause from setting off this ability."""
    is_permanent = listener.frame.source.zone == "battlefield" and not listener.lasting
    return any(
        rule.label in (listener.on.event, cause.label)
        and cause.obj
        and rule_effects.covers(ctx, frame, rule.what, cause.obj)
        and (rule.who == "everyone" or (is_permanent and players.includes(ctx, frame, rule.who, listener.frame.you)))
        for rule, frame in rules
    )


def _is_at_work(ctx: Context, listener: Listener) -> bool:
    """Whether the trigger's own card is doing what has just happened."""
    return ctx.acting.name == select.name(ctx, listener.frame.source)


def _may_be_its_doing(ctx: Context, frame: Frame, causes: Sequence[Cause]) -> bool:
    """Whether what entered could be a card that the trigger's own card has put into play, and that is still unnamed.

    The hero has been asked that already of any declared card but a land.
    """
    name = select.name(ctx, frame.source)
    cards = (cause.obj for cause in causes if cause.obj and "token" not in cause.obj.words)
    is_waiting = any(each.source == name and each.hero == frame.you for each in ctx.game.awaited)
    return is_waiting and any(obj.card == UNSEEN or "land" in obj.words for obj in cards)


def _first_times(ctx: Context, listener: Listener, causes: Sequence[Cause], earlier: int) -> list[Cause]:
    """The causes, cut down to the permanents that none of the turn's `earlier` such events happened to."""
    fresh = []
    for cause in causes:
        if not (cause.obj and cause.obj.permanent):
            fresh.append(cause)
            continue
        before = memory.part_that_did(ctx, listener.frame, replace(listener.on, what=None), cause.obj, earlier)
        if new := ids.without(cause.obj.permanent.ids, groups.serials([before])):
            fresh.append(replace(cause, obj=groups.some_of(cause.obj, new), times=ids.size(new)))
    return fresh


def _first_of_each_player(
    ctx: Context, listener: Listener, hits: list[tuple[GameObject, Cause]], earlier: int
) -> list[tuple[GameObject, Cause]]:
    """One hit for each of the players whom none of the turn's `earlier` such events happened to."""
    firsts: dict[Player, tuple[GameObject, Cause]] = {}
    theirs = replace(listener.on, who="that player")
    for source, cause in hits:
        for player in cause.players:
            if not memory.came_before(ctx, replace(listener.frame, players=(player,)), theirs, earlier, (player,)):
                firsts.setdefault(player, (source, replace(cause, times=source.count, players=(player,))))
    return list(firsts.values())


def set_off(ctx: Context, listener: Listener, hits: list[tuple[GameObject, Cause]], board: Board | None = None) -> None:
    """Notes the triggers of one ability. Those that would resolve alike share one frame."""
    if not hits:
        return
    game, ability = ctx.game, listener.ability
    uses = folding.uses(ability)
    frames: dict[object, Frame] = {}
    causes: dict[object, list[Cause]] = defaultdict(list)
    doubled = rule_effects.of_kind(ctx, "more triggers", board)
    if uses.player and uses.weighs and not listener.on.grouped:  # Each hero's upkeep is their own.
        hits = [(source, replace(cause, players=(p,))) for source, cause in hits for p in cause.players] or hits
    for source, cause in hits:
        obj = (cause.obj,) if cause.obj and uses.that else ()
        other = (cause.other,) if cause.other and uses.other else ()
        who = cause.players if uses.player else ()
        amount = cause.amount if uses.amount else 0
        hurt = cause.players if listener.on.event == "hit player" or listener.on.each_defender else ()
        whose = None if listener.lasting else source.permanent or source
        by_hero = listener.on.each_player or (uses.only_controller and listener.frame.you != HORDE)
        actor = cause.obj.controller if by_hero and cause.obj and cause.obj.controller != HORDE else None
        key: object = (whose, hurt, actor) if listener.on.grouped else (source, actor or obj, other, who, amount)
        if doubled and not listener.on.grouped:
            key = key, _extra_triggers(ctx, listener, source, [cause], board)
        causes[key].append(cause)
        frame = frames.get(key)
        if frame is None:
            frame = frames[key] = copy(listener.frame)
            frame.source, frame.times, frame.other, frame.that_many = source, 0, other or frame.other, 0
            frame.that = () if obj else frame.that
            what = listener.on.what
            frame.pairing = "same" if what == SELF else "others" if isinstance(what, Filter) and what.other else "all"
            frame.players = who or frame.players
        if listener.on.grouped:
            frame.times, frame.about_all = source.count, True
            frame.that += obj
            frame.that_many += cause.times * (cause.amount or 1) // (source.count if listener.on.what != SELF else 1)
        else:
            frame.times += cause.times
            frame.that, frame.that_many = obj or frame.that, amount
    for key, frame in frames.items():
        frame.effects, frame.text, frame.folded = ability.resolution, ability.text, False
        frame.own_doing = frame.you != HORDE and not listener.lasting and _is_own_doing(listener.on)
        frame.announced, frame.number, frame.first_newcomer = False, 0, 0
        frame.from_mill = listener.on.event in ("buried", "milled")
        if listener.lasting:
            frame.times = (
                1 if listener.lasting.once else frame.times // frame.source.count
            ) * listener.lasting.frame.times
        if ability.condition == NOT_BY_THIS_ABILITY and not _may_be_its_doing(ctx, frame, causes[key]):
            frame.effects = ability.effects
        if _may_trigger(ctx, listener, frame):
            extra = _extra_triggers(ctx, listener, frame.source, causes[key], board) if doubled else 0
            frame.times = min(frame.times * (1 + extra), MAX_AMOUNT)
            only_sets_up = all(isinstance(effect, SetUpEffect) for effect in ability.effects)
            if listener.on.event == "hit creature" and only_sets_up:
                effects.run_now(ctx, frame)  # It must be watching before the creature dies of it.
                continue
            ctx.budget.work += STEP_WORK // 4
            game.stack.triggered += (StackItem(game.stack.new_key(), frame.source.card, trigger=frame),)
            if listener.lasting and listener.lasting.once:
                game.lasting = tuple(lasting for lasting in game.lasting if lasting is not listener.lasting)
                return


def _extra_triggers(
    ctx: Context, listener: Listener, source: GameObject, causes: list[Cause], board: Board | None
) -> int:
    """How many more times an ability of a permanent triggers, under cards such as Panharmonicon."""
    if listener.lasting or listener.ability.once_a_turn or listener.ability.given_to_spell or not source.permanent:
        return 0
    return sum(
        amounts.value(ctx, frame, rule.amount) * _others(rule.what, frame.source, source)
        for rule, frame in rule_effects.on_object(ctx, "more triggers", source, board)
        if any(
            rule.label in ("", listener.on.event.removesuffix(" alone"), cause.label)
            and (not rule.cause or (cause.obj and listeners.other_fits(ctx, frame, rule.cause, cause.obj)))
            for cause in causes
        )
    )


def _others(what: Ref | Filter | None, doublers: GameObject, source: GameObject) -> int:
    """How many of a group of doublers count for the source, which may be one of them."""
    among = isinstance(what, Filter) and what.other and ids.common(groups.serials([doublers]), groups.serials([source]))
    return doublers.count - 1 if among else doublers.count


def _may_trigger(ctx: Context, listener: Listener, frame: Frame) -> bool:
    """Checks the intervening "if" and "only once each turn", and uses up the latter."""
    ability = listener.ability
    is_limited = bool(ability.once_a_turn and frame.source.permanent)
    if is_limited and is_used_up(ctx, ability, frame.source):
        return False
    if ability.condition:
        with ctx.peeking() as peek:
            if not amounts.holds(ctx, frame, ability.condition) and not peek.unsure:
                return False
        if is_limited and peek.unsure:  # It is asked now, since a no must not use up the turn's trigger.
            with ctx.credited_to(select.name(ctx, frame.source)):
                if not amounts.holds(ctx, frame, ability.condition):
                    return False
            frame.effects = ability.effects
        elif ability.checked_once and not peek.unsure:
            frame.effects = ability.effects
    if is_limited:
        groups.edit(ctx.game, groups.serials([frame.source]), lambda p: groups.with_use(p, ability.text[:40]))
        frame.times = frame.source.count
    return frame.times > 0


def is_used_up(ctx: Context, ability: Triggered, source: GameObject) -> bool:
    """Whether it triggers only once each turn, and has."""
    seen = (source, *select.live(ctx, [source])) if ability.once_a_turn else ()
    return any(obj.permanent and ability.text[:40] in obj.permanent.used_this_turn for obj in seen)


def _is_own_doing(on: On) -> bool:
    """Whether a hero sees this trigger coming without the bot: it is about their own card, cast or step."""
    if on.what == SELF and on.event == "got counters":
        return on.label == "lore"  # The bot keeps the counters, and only a Saga's come as the hero expects.
    if on.what == SELF:
        return on.event not in ("died", "left", "damaged", "targeted")
    return "you" in (on.who, on.what.controller if isinstance(on.what, Filter) else None) and on.event != "died"


def is_muted(ctx: Context, listener: Listener) -> bool:
    """Whether it would mill for a mill that a mill set off (V11)."""
    return ctx.acting.from_mill and listener.on.event in ("buried", "milled") and folding.uses(listener.ability).mills


def is_only_theirs(listener: Listener) -> bool:
    """Whether a hero sees the trigger coming, and it does nothing that the bot would run or tell them."""
    if listener.frame.you == HORDE or listener.lasting or not _is_own_doing(listener.on):
        return False
    return all(
        isinstance(effect, Instruct) and is_own_business(effect, follows_own=False)
        for effect in listener.ability.resolution
    )


def targeted(
    ctx: Context, objects: list[GameObject], by: Player, kind: str = "instant", waiting: GameObject | None = None
) -> None:
    """Sets off what triggers on these permanents becoming the target of a spell or ability, which may be `waiting`.

    `kind` is the spell's type, or empty for an ability.
    """
    if "targeted" in ctx.watched.events:
        words = frozenset({*(("spell", kind) if kind else ("an ability",)), "named", UNDER_WAY})
        other = waiting or GameObject(UNSEEN, zone="stack", controller=by, noun="that spell or ability", words=words)
        permanents = [obj for obj in select.known(objects) if obj.zone == "battlefield"]
        fire(ctx, "targeted", [replace(cause, players=(by,), other=other) for cause in about(permanents)])


def entered_together(ctx: Context, since: int, along_with: Sequence[frozenset[str]]) -> None:
    """Makes one trigger of those on "one or more" entering that were noted from place `since` on.

    It joins the one before, if that was for tokens of the same event, which have the words in `along_with`.
    """
    stack = ctx.game.stack
    for listener in listeners.waiting_for(ctx, "entered") if len(stack.triggered) > max(since, 1) else ():
        on, source = listener.on, groups.serials([listener.frame.source])
        if not on.grouped or on.each_player or listener.lasting or not isinstance(on.what, Filter):
            continue
        noted = {
            place: frame
            for place, item in enumerate(stack.triggered)
            if (frame := item.trigger) and frame.text == listener.ability.text and frame.about_all
            if ids.common(groups.serials([frame.source]), source)
        }
        has_fired = any(fits_words(on.what, words | {"created"}) for words in along_with)
        places = [place for place in noted if place < since][-1:] if has_fired else []
        places += [place for place in noted if place >= since]
        places = [place for place in places if noted[place].players == noted[places[0]].players]
        if len(places) > 1:
            that = tuple(obj for place in places for obj in noted[place].that)
            whole = replace(noted[places[0]], that=that, that_many=sum(noted[place].that_many for place in places))
            stack.triggered = tuple(
                replace(item, trigger=whole) if place == places[0] else item
                for place, item in enumerate(stack.triggered)
                if place not in places[1:]
            )
