"""Fires events: each ability that an event sets off is noted, to be put on the stack."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from copy import copy
from typing import NamedTuple

from msgspec.structs import replace

from engine.core import groups
from engine.core.board import Board
from engine.core.characteristics import printed
from engine.core.context import Context
from engine.model import english, ids
from engine.model.abilities import SELF, Filter, On, Ref, SetUpEffect, Triggered, TriggerEvent
from engine.model.players import TEAM, Player
from engine.model.rules import MAX_AMOUNT
from engine.queries import amounts, layers, players, rule_effects, select
from engine.resolution import effects, folding
from engine.state.objects import UNSEEN, GameObject
from engine.state.questions import Question
from engine.state.stack import Frame, LastingEffect, StackItem
from engine.state.turn import Tally

ANYWHERE = ("cast", "buried", "milled", "discarded")  # a card's triggers on these work in any zone
IMPLIED: dict[TriggerEvent, tuple[TriggerEvent, ...]] = {
    "sacrificed": ("sacrificed", "died", "left"),
    "died": ("died", "left"),
    "discarded": ("discarded", "buried"),
    "milled": ("milled", "buried"),
}


class Cause(NamedTuple):
    """One event as a trigger sees it: the object that it happened to, and its details."""

    obj: GameObject | None
    times: int = 1  # how often it happened, counted over the whole group
    amount: int = 0
    players: tuple[Player, ...] = ()
    other: GameObject | None = None
    combat: bool = False
    label: str = ""
    before: int = 0  # how many the player had cast or drawn this turn


class Listener(NamedTuple):
    """A triggered ability that is waiting for an event, with a frame for its source."""

    ability: Triggered
    on: On
    frame: Frame
    lasting: LastingEffect | None = None


def about(objects: Sequence[GameObject], label: str = "") -> list[Cause]:
    """One Cause for each group, for an event that happened once to each of its objects."""
    return [Cause(obj, obj.count, players=(obj.controller,), label=label) for obj in objects]


def waiting_for(ctx: Context, event: TriggerEvent, board: Board | None = None) -> list[Listener]:
    """The abilities that wait for an event: those of permanents, delayed triggers, and those of graveyard cards."""
    game = ctx.game
    board = board or layers.board(ctx)
    found = [
        Listener(ability, on, board.frame(permanent))
        for permanent, ability, on in board.listeners.get(event, ())
        if on.what != SELF or event not in ANYWHERE
    ]
    for lasting in game.lasting:
        if isinstance(lasting.ability, Triggered):
            found += [
                Listener(lasting.ability, on, copy(lasting.frame), lasting)
                for on in lasting.ability.on
                if on.event == event
            ]
    if (
        game.zones.graveyard
        and (graveyard_triggers := ctx.watched.graveyard_triggers.get(event))
        and not rule_effects.of_kind(ctx, "no graveyard abilities")
    ):
        for card, ability, on in graveyard_triggers:
            if count := game.zones.graveyard.count(card):
                found.append(Listener(ability, on, Frame((), select.card_object(game, card, count, "graveyard"))))
    return found


def fire_for_players(ctx: Context, event: TriggerEvent, whose: tuple[Player, ...]) -> None:
    """Fires an event that is about players and no object, such as the start of an upkeep."""
    fire(ctx, event, [Cause(None, players=whose)])


def fire(ctx: Context, event: TriggerEvent, causes: Sequence[Cause], board: Board | None = None) -> None:
    """Notes each ability that the causes set off. `board` is the one from before, for an event that looks back."""
    if not causes or event not in ctx.watched.events:
        return
    listening = waiting_for(ctx, event, board)
    if event in ANYWHERE:
        listening += on_own_card(ctx, event, causes)
    if not listening:
        return
    for rule, frame in rule_effects.of_kind(ctx, "no triggers", board):
        if rule.label == event:
            causes = [c for c in causes if not (c.obj and rule_effects.covers(ctx, frame, rule.what, c.obj))]
    for listener in listening:
        if ctx.acting.from_mill and event in ("buried", "milled") and folding.uses(listener.ability).mills:
            continue  # V11
        hits = [hit for cause in causes for hit in matches(ctx, listener, cause)]
        if what := listener.on.other:
            hits = [hit for hit in hits if hit[1].other and other_fits(ctx, listener.frame, what, hit[1].other)]
        set_off(ctx, listener, hits, board)


def on_own_card(ctx: Context, event: TriggerEvent, causes: Sequence[Cause]) -> Iterator[Listener]:
    """The triggers of the very cards that the event happened to, such as "when you cast this spell"."""
    for obj in (cause.obj for cause in causes if cause.obj and cause.obj.card != UNSEEN):
        for ability in printed(ctx.game.cards[obj.card]).triggers:
            for on in ability.on:
                mute = event != "cast" and rule_effects.of_kind(ctx, "no graveyard abilities")
                if on.event == event and on.what == SELF and not mute:
                    yield Listener(ability, on, Frame((), obj, aim=ctx.game.fronts.active, x=obj.x))


def is_plain(what: Filter) -> bool:
    """Whether a filter asks no more of an unseen card than the words that the bot has for it, or can ask for."""
    return not (what.lacks - {"token"} or what.either or what.limits or what.name or what.shares)


def _seen_to_fit(ctx: Context, frame: Frame, what: Filter, obj: GameObject) -> bool:
    """Whether the bot can tell that the object fits."""
    if obj.card == UNSEEN and not is_plain(what) and "named" not in obj.words:
        return False
    return select.fits(ctx, frame, what, obj)


def matches(ctx: Context, listener: Listener, cause: Cause) -> Iterator[tuple[GameObject, Cause]]:
    """The parts of the source's group that trigger on the cause, each with `times` as its number of triggers."""
    on, frame, obj = listener.on, listener.frame, cause.obj
    source = frame.source
    label = on.label
    if not label and on.event == "damaged" and cause.combat:
        label = "each source" if on.other else "at once"
    if (label and label != cause.label) or (on.combat is not None and on.combat != cause.combat):
        return
    if on.who != "everyone":
        meant = tuple(player for player in cause.players if players.includes(ctx, frame, on.who, player))
        if not meant:
            return
        cause = cause._replace(players=meant)
    if on.nth:
        if not cause.before < on.nth <= cause.before + cause.times:
            return
        cause = cause._replace(times=1, obj=obj and groups.cut(obj, 1)[0])
        obj = cause.obj
    if obj is None or on.what is None:
        yield source, cause._replace(times=cause.times * source.count)
        return
    own = obj.permanent.ids if obj.permanent else ()
    each = max(1, cause.times // max(obj.count, 1))
    if isinstance(on.what, Ref):
        if obj is source:
            yield source, cause
            return
        named = source.permanent.ids if on.what == SELF and source.permanent else ()
        if on.what.name == "attached" and source.permanent:
            named = ids.one(source.permanent.attached)
        elif on.what != SELF:
            named = groups.serials(select.bound(ctx, frame, on.what))
        if some := ids.common(own, named):
            obj = groups.some_of(obj, some)
            sources = 1 if on.what == SELF else source.count
            yield obj if on.what == SELF else source, cause._replace(obj=obj, times=obj.count * each * sources)
        return
    if not _seen_to_fit(ctx, frame, on.what, obj):
        return
    twins = ids.common(own, source.permanent.ids) if source.permanent else ()
    if not twins:
        yield source, cause._replace(times=cause.times * source.count)
        return
    # The source is among them: it may now be elsewhere, and is not "another" to itself.
    assert source.permanent
    inside = groups.some_of(obj, twins)
    seen = obj.count - 1 if on.what.other else obj.count
    if seen:
        rest = ids.without(own, twins)
        that = groups.some_of(obj, rest) if on.what.other and inside.count == 1 else obj
        yield inside, cause._replace(obj=that, times=inside.count * seen * each)
    if outside := ids.without(source.permanent.ids, twins):
        yield groups.some_of(source, outside), cause._replace(times=cause.times * ids.size(outside))


def other_fits(ctx: Context, frame: Frame, what: Filter, obj: GameObject) -> bool:
    """Whether an event's second party, such as a blocker, fits. The heroes are asked if the bot cannot tell."""
    if what.zone == "stack" and obj.zone != "stack" and "spell" not in obj.words:
        return False
    if obj.card != UNSEEN or "named" in obj.words or not obj.blocker:
        return _seen_to_fit(ctx, frame, what, obj)
    # Of a blocker the bot has a size and keywords, at most.
    if what.has & {"planeswalker", "instant", "sorcery", "battle"}:
        return False
    seen = all(word in obj.words or word.startswith("with ") for word in what.has | what.lacks)
    sized = obj.power is not None and all(limit.stat in ("power", "toughness") for limit in what.limits)
    if seen and not what.either and (sized or not what.limits):
        return select.fits(ctx, frame, what, obj)
    kind = english.counted(1, english.noun(select.spelt_out(ctx, frame, what)))
    likely = what.has <= obj.words and not (what.either or what.limits)
    return bool(ctx.ask(Question(f"Is {obj.noun} {kind}?", 1 if likely else 0, kind="yes/no")))


def set_off(ctx: Context, listener: Listener, hits: list[tuple[GameObject, Cause]], board: Board | None = None) -> None:
    """Notes the triggers of one ability. Those that would resolve alike share one frame."""
    if not hits:
        return
    game, ability = ctx.game, listener.ability
    uses = folding.uses(ability)
    frames: dict[object, Frame] = {}
    if uses.player and uses.weighs and not listener.on.grouped:  # Each hero's upkeep is their own.
        hits = [(source, cause._replace(players=(p,))) for source, cause in hits for p in cause.players] or hits
    for source, cause in hits:
        obj = (cause.obj,) if cause.obj and uses.that else ()
        other = (cause.other,) if cause.other and uses.other else ()
        who = cause.players if uses.player else ()
        amount = cause.amount if uses.amount else 0
        hurt = cause.players if listener.on.event == "hit player" else ()
        key: object = (source.permanent or source, hurt) if listener.on.grouped else (source, obj, other, who, amount)
        frame = frames.get(key)
        if frame is None:
            frame = frames[key] = copy(listener.frame)
            frame.source, frame.times, frame.other, frame.that_many = source, 0, other, 0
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
    for frame in frames.values():
        frame.effects, frame.text, frame.folded = ability.resolution, ability.text, False
        frame.from_mill = listener.on.event in ("buried", "milled")
        if listener.lasting:
            frame.times = (
                1 if listener.lasting.once else frame.times // frame.source.count
            ) * listener.lasting.frame.times
        if _may_trigger(ctx, listener, frame):
            more = rule_effects.on_object(ctx, "more triggers", frame.source, board)
            extra = sum(
                amounts.value(ctx, f, rule.amount) * f.source.count
                for rule, f in more
                if rule.label in ("", listener.on.event)
            )
            frame.times = min(frame.times * (1 + extra), MAX_AMOUNT)
            only_sets_up = all(isinstance(effect, SetUpEffect) for effect in ability.effects)
            if listener.on.event == "hit creature" and only_sets_up:
                effects.run_now(ctx, frame)  # It must be watching before the creature dies of it.
                continue
            ctx.budget.steps += 1
            game.stack.triggered += (StackItem(game.stack.new_key(), frame.source.card, trigger=frame),)
            if listener.lasting and listener.lasting.once:
                game.lasting = tuple(lasting for lasting in game.lasting if lasting is not listener.lasting)
                return


def _may_trigger(ctx: Context, listener: Listener, frame: Frame) -> bool:
    """Checks the intervening "if" and "only once each turn", and uses up the latter."""
    ability = listener.ability
    if ability.condition:
        with ctx.peeking() as peek:
            if not amounts.holds(ctx, frame, ability.condition) and not peek.unsure:
                return False
    if ability.once_a_turn and frame.source.permanent:
        used = ability.text[:40]
        seen = (frame.source, *select.live(ctx, [frame.source]))
        if any(obj.permanent and used in obj.permanent.used_this_turn for obj in seen):
            return False
        groups.edit(
            ctx.game, groups.serials([frame.source]), lambda p: replace(p, used_this_turn=p.used_this_turn | {used})
        )
        frame.times = frame.source.count
    return frame.times > 0


def oldest_first(items: tuple[StackItem, ...]) -> list[StackItem]:
    """Triggers in the order of resolving (A8), then any spells that turned up."""
    sources = {item.key: groups.serial(item.trigger.source) for item in items if item.trigger}
    triggers = sorted((item for item in items if item.trigger), key=lambda item: sources[item.key])
    return triggers + [item for item in items if not item.trigger]


def fire_unseen(ctx: Context, event: TriggerEvent, objects: Sequence[GameObject]) -> None:
    """Fires an event for the heroes' unseen cards, with all that it implies: what is sacrificed also dies and leaves."""
    events = IMPLIED.get(event, (event,))
    if event not in ("cast", "drawn", "discarded", "milled") and _minds_tokens(ctx, events):
        objects = _ask_which_are_tokens(ctx, objects)
        fire(ctx, "buried", about([obj for obj in objects if "token" not in obj.words] if "died" in events else []))
    causes = about(objects)
    if event in ("cast", "drawn"):
        counted = Tally.SPELLS_CAST if event == "cast" else Tally.CARDS_DRAWN
        causes = [
            cause._replace(before=ctx.game.turn.count(counted, cause.players[0], cause.times)) for cause in causes
        ]
    for obj in objects if "died" in events else ():
        ctx.game.turn.count(Tally.CREATURES_DIED, obj.controller, obj.count if "creature" in obj.words else 0)
    for each in events:
        fire(ctx, each, causes)


def _minds_tokens(ctx: Context, events: tuple[TriggerEvent, ...]) -> bool:
    """Whether some trigger on these events treats the heroes' tokens differently from their cards."""
    if "died" in events:
        events += ("buried",)
    return any(
        (event == "buried" or (what and "token" in what.lacks and is_plain(what)))
        and players.includes(ctx, each.frame, each.on.who, TEAM)
        and (not what or players.includes(ctx, each.frame, what.controller, TEAM))
        for event in set(events) & ctx.watched.events
        for each in waiting_for(ctx, event)
        if not isinstance(what := each.on.what, Ref)
    )


def _ask_which_are_tokens(ctx: Context, objects: Sequence[GameObject]) -> list[GameObject]:
    """Asks how many of the objects were tokens, and splits the stand-ins by the answer."""
    vague = [obj for obj in objects if obj.words.isdisjoint(("token", "named"))]
    told = [obj for obj in objects if obj not in vague]
    question = Question(f"Of those {select.total(vague)} of the heroes', how many were tokens?", 0)
    tokens = ctx.ask(question) if vague else 0
    for obj in vague:
        some = min(tokens, obj.count)
        told += [replace(obj, count=obj.count - some), replace(obj, count=some, words=obj.words | {"token"})]
        tokens -= some
    return [obj for obj in told if obj.count]


def targeted(ctx: Context, objects: list[GameObject], by: Player, *, spell: bool = True) -> None:
    """Sets off what triggers on these permanents becoming the target of a spell or ability."""
    if "targeted" in ctx.watched.events:
        words = frozenset({"spell" if spell else "an ability", "named"})
        other = GameObject(UNSEEN, zone="stack", controller=by, noun="that spell or ability", words=words)
        permanents = [obj for obj in select.known(objects) if obj.zone == "battlefield"]
        fire(ctx, "targeted", [cause._replace(players=(by,), other=other) for cause in about(permanents)])
