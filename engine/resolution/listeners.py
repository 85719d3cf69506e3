"""Finds the triggered abilities that are waiting for an event, and tests whether an event matches one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from copy import copy

from msgspec import Struct
from msgspec.structs import replace

from engine.core import groups
from engine.core.board import Board
from engine.core.characteristics import printed
from engine.core.context import Context
from engine.model import ids
from engine.model.abilities import SELF, Filter, On, Ref, Triggered, TriggerEvent
from engine.model.players import HORDE, TEAM, Player
from engine.queries import layers, memory, players, rule_effects, select
from engine.state.objects import UNSEEN, GameObject
from engine.state.stack import Frame, LastingEffect

ANYWHERE = ("cast", "buried", "milled", "discarded", "made to discard")  # a card's triggers on these work in any zone


class Cause(Struct, frozen=True):
    """One event as a trigger sees it: the object that it happened to, and its details."""

    obj: GameObject | None
    times: int = 1  # how often it happened, counted over the whole group
    amount: int = 0
    players: tuple[Player, ...] = ()
    other: GameObject | None = None
    combat: bool = False
    label: str = ""
    before: int = 0  # how many the player had cast or drawn this turn


class Listener(Struct, frozen=True):
    """A triggered ability that is waiting for an event, with a frame for its source."""

    ability: Triggered
    on: On
    frame: Frame
    lasting: LastingEffect | None = None


def waiting_for(ctx: Context, event: TriggerEvent, board: Board | None = None) -> list[Listener]:
    """The abilities that wait for an event: those of permanents, delayed triggers, and those of cards elsewhere."""
    game = ctx.game
    board = board or layers.board(ctx)
    found = []
    for permanent, ability, on in board.listeners(event):
        if event not in ANYWHERE or on.what != SELF:
            found.append(Listener(ability, on, board.frame(permanent)))
    ctx.budget.work += len(game.lasting) // 8
    for lasting in game.lasting:
        if isinstance(lasting.ability, Triggered):
            found += [
                Listener(lasting.ability, on, copy(lasting.frame), lasting)
                for on in lasting.ability.on
                if on.event == event
            ]
    for card, ability, on in ctx.watched.outside_triggers.get(event, ()):
        in_graveyard = ability.zone == "graveyard"
        count = (game.zones.graveyard if in_graveyard else game.zones.command).count(card)
        if count and not (in_graveyard and rule_effects.of_kind(ctx, "no graveyard abilities")):
            found.append(Listener(ability, on, Frame((), select.card_object(game, card, count, ability.zone))))
    return found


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
    return replace(what, owner=None).is_by_words and not (what.lacks - {"token"} or what.either)


def can_judge(what: Filter, unseen: GameObject) -> bool:
    """Whether the filter is plain, or would be but for a choice of kinds of which this card is known to be one."""
    is_one = not what.either or any(each == Filter(each.has) and each.has <= unseen.words for each in what.either)
    return is_one and is_plain(replace(what, either=()))


def _seen_to_fit(ctx: Context, frame: Frame, what: Filter, obj: GameObject) -> bool:
    """Whether the bot can tell that the object fits."""
    if what.zone == "stack" and obj.zone != "stack" and "spell" not in obj.words:
        return False
    if obj.card == UNSEEN and not can_judge(what, obj) and "named" not in obj.words:
        return False
    if what.other and what.shares_with and select.is_meant(ctx, frame, what.shares_with, obj):
        return False
    return select.fits(ctx, frame, what, obj)


def matches(ctx: Context, listener: Listener, cause: Cause) -> Iterator[tuple[GameObject, Cause]]:
    """The parts of the source's group that trigger on the cause, each with `times` as its number of triggers."""
    on, frame, obj = listener.on, listener.frame, cause.obj
    source = frame.source
    label = on.label
    if not label and on.event == "damaged" and cause.combat:
        label = "each source" if on.other else "at once"
    if on.event in ("got counters", "lost counters") and label.startswith(
        "each "
    ):  # It triggers for every single counter.
        label, cause = label.removeprefix("each "), replace(cause, times=cause.times * cause.amount, amount=1)
    if (label and label != cause.label) or (on.combat is not None and on.combat != cause.combat):
        return
    if (on.event, cause.label) == ("blocks", "again") and not on.other:
        return  # Only "blocks a creature" triggers for each attacker.
    if on.who != "everyone":
        if obj and on.event in ("died", "buried"):  # `who` says whose graveyard, and that is its owner's.
            cause = replace(cause, players=(obj.owner,))
        meant = tuple(player for player in cause.players if players.includes(ctx, frame, on.who, player))
        if not meant:
            return
        cause = replace(cause, players=meant)
    if on.nth:
        if on.what not in (None, Filter()):
            cause = replace(cause, before=memory.count_before(ctx, frame, on, cause.obj, cause.players[0]))
        if not cause.before < on.nth <= cause.before + cause.times:
            return
        cause = replace(cause, times=1, obj=obj and groups.cut(obj, 1)[0])
        obj = cause.obj
    if obj is None and on.what == Ref("attached"):  # a step of the player who controls what the source enchants
        for host in select.bound(ctx, frame, Ref("attached")):
            if host.controller in cause.players or (host.controller == TEAM and HORDE not in cause.players):
                if host.card == UNSEEN:
                    name = select.name(ctx, source)
                    ctx.remark(f"If what {name} enchants is gone, undo this and destroy {name}.")
                yield source, replace(cause, obj=host, times=source.count, players=(host.controller,))
        return
    if obj is None or on.what is None:
        yield source, replace(cause, times=cause.times * source.count)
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
            yield obj if on.what == SELF else source, replace(cause, obj=obj, times=obj.count * each * sources)
        return
    is_itself = listener.lasting and obj.card == source.card and "legendary" in obj.words  # a commander, as it is cast
    if (on.what.other and is_itself) or not _seen_to_fit(ctx, frame, on.what, obj):
        return
    twins = ids.common(own, source.permanent.ids) if source.permanent else ()
    if not twins:
        yield source, replace(cause, times=cause.times * source.count)
        return
    # The source is among them: it may now be elsewhere, and is not "another" to itself.
    assert source.permanent
    inside = groups.some_of(obj, twins)
    seen = obj.count - 1 if on.what.other else obj.count
    if seen:
        rest = ids.without(own, twins)
        that = groups.some_of(obj, rest) if on.what.other and inside.count == 1 else obj
        yield inside, replace(cause, obj=that, times=inside.count * seen * each)
    if outside := ids.without(source.permanent.ids, twins):
        yield groups.some_of(source, outside), replace(cause, times=cause.times * ids.size(outside))


def may_hear(ctx: Context, event: TriggerEvent, cause: Cause) -> bool:
    """Whether the cause could set off an ability, by some answer of the heroes'. Nothing is asked."""
    listening = waiting_for(ctx, event)
    with ctx.peeking() as peek:
        return any(next(matches(ctx, each, cause), None) for each in listening) or peek.unsure


def all_kinds_together(causes: Sequence[Cause]) -> list[Cause]:
    """One cause for each group that got counters, since "one or more counters" does not mind their kinds."""
    merged: dict[GameObject | None, Cause] = {}
    for cause in causes:
        earlier = merged.get(cause.obj)
        merged[cause.obj] = replace(earlier, amount=earlier.amount + cause.amount) if earlier else cause
    return list(merged.values())


def other_fits(ctx: Context, frame: Frame, what: Ref | Filter, obj: GameObject) -> bool:
    """Whether an event's second party, such as a blocker, fits."""
    if isinstance(what, Ref):
        return select.is_meant(ctx, frame, what, obj)
    rest = replace(what, either=())
    return _seen_to_fit(ctx, frame, rest, obj) and (
        not what.either or any(_seen_to_fit(ctx, frame, option, obj) for option in what.either)
    )


def is_personal(listener: Listener) -> bool:
    """Whether the trigger cares which hero's card it was."""
    what = listener.on.what
    return listener.frame.you != HORDE and "you" in (
        listener.on.who,
        what.controller if isinstance(what, Filter) else None,
    )


def leaves_out_own(listener: Listener) -> bool:
    """Whether the trigger watches the cards of every player but its controller."""
    what = listener.on.what
    return "other players" in (listener.on.who, *((what.controller, what.owner) if isinstance(what, Filter) else ()))


def watching(ctx: Context, event: TriggerEvent) -> list[Listener]:
    """Like `waiting_for`, without working out the board if no card of the game minds this event."""
    return waiting_for(ctx, event) if event in ctx.watched.events else []


def waits_for_its_host_to_go(on: On) -> bool:
    return on.what == Ref("attached") and on.event in ("died", "left")


def is_once_an_attack(listener: Listener) -> bool:
    return listener.on.grouped or listener.on.event == "attacked alone"
