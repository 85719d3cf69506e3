"""Carries out effects, one a step. Each module registers the effects of one kind."""

from __future__ import annotations

from copy import copy

from engine.core.context import Acting, Context
from engine.model import abilities as a
from engine.model.orders import WrittenTask
from engine.model.own_business import (
    as_its_owner_does,
    is_decided_by_the_bot,
    is_own_business,
    is_own_with_a_number,
    needs_no_question,
    sets_up_an_order,
    without_mana_payment,
)
from engine.model.players import HORDE
from engine.model.rules import STEP_WORK
from engine.queries import amounts, deaths, select, stand_ins
from engine.resolution import costs, folding, listeners, targeting
from engine.resolution.effects import (
    branches,  # noqa: F401
    choices,  # noqa: F401
    control,  # noqa: F401
    creature_types,  # noqa: F401
    dealing_damage,  # noqa: F401
    hero_cards,  # noqa: F401
    lasting,  # noqa: F401
    library,  # noqa: F401
    modes,  # noqa: F401
    moving,
    permanents,  # noqa: F401
    resources,  # noqa: F401
    spells,  # noqa: F401
    status,  # noqa: F401
    tokens,  # noqa: F401
    unseen_cards,
)
from engine.resolution.effects.registry import HANDLERS
from engine.resolution.heroes import landfall, orders
from engine.state.objects import UNSEEN
from engine.state.stack import Frame
from engine.state.turn import Tally

_EVENTS: dict[type, a.TriggerEvent] = {
    a.Draw: "drawn",
    a.Discard: "discarded",
    a.Mill: "milled",
    a.Sacrifice: "sacrificed",
}


def _advance(ctx: Context, frame: Frame) -> list[Frame]:
    """Carries out a frame's first effect. Returns the frames that are still to run, with the next one last."""
    frame = copy(frame)
    ctx.budget.work += STEP_WORK + len(ctx.game.zones.battlefield)
    name = ctx.budget.last_card = select.name(ctx, frame.source)
    ctx.acting = Acting(name, ctx.acting.times, frame.from_mill)
    left = folding.unfold(ctx, frame)[::-1]
    ctx.acting = Acting(name, frame.times, frame.from_mill)
    if frame.own_doing and needs_nothing(ctx, frame):
        _count_draws(ctx, frame, frame.effects)
        _doubt_counts(ctx, frame)
        return left
    if frame.effects:
        if frame.own_doing and is_own_business(frame.effects[0], follows_own=_follows_own(frame)):
            ctx.acting = ctx.acting._replace(silent=not sets_up_an_order(frame.effects))
        elif frame.own_doing and is_decided_by_the_bot(frame.effects[0]):
            frame.own_doing = False
        if frame.after_cost >= len(frame.effects):
            frame.after_cost = 0
        effect, frame.effects = frame.effects[0], frame.effects[1:]
        ctx.acting = ctx.acting._replace(effect=effect)
        numbered = frame.own_doing and is_own_with_a_number(effect, follows_own=_follows_own(frame))
        earlier = ctx.game.orders
        if "aimed" in ctx.watched.events and frame.you == HORDE:
            frame.number = frame.number or ctx.game.stack.new_key()
        inner = HANDLERS[type(effect)](ctx, frame, effect) or []
        if frame.after_cost:
            costs.note_payment(ctx, frame, effect)
        if frame.number:
            targeting.note_target_player(ctx, frame)
        if numbered and ctx.game.orders != earlier:
            _order_the_rest(ctx, frame)
        left += [frame] if frame.effects else []
        left += reversed(inner)
    return left


def _count_draws(ctx: Context, frame: Frame, effects: tuple[a.Effect, ...]) -> None:
    """Counts the cards that a hero surely draws by themselves, for a card that comes later in the turn (H5)."""
    for effect in effects:
        if isinstance(effect, a.May) and effect.helpful:
            _count_draws(ctx, frame, effect.effects)
        elif isinstance(effect, a.Draw) and effect.who == "you":
            with ctx.peeking() as peek:
                count = amounts.value(ctx, frame, effect.count)
            if not peek.unsure:
                ctx.game.turn.count(Tally.CARDS_DRAWN, frame.you, count * frame.times)


def _doubt_counts(ctx: Context, frame: Frame) -> None:
    """What a hero does by themselves changes how many cards they have, as an order would (H10)."""
    if frame.effects:
        ctx.doubt_unseen_counts()
    for node in a.walk_own(frame.effects):
        match node:
            case a.Move(a.Some(a.Filter(zone="graveyard"), count) | a.Target(a.Filter(zone="graveyard"), count)):
                orders.doubt_last_cards(ctx, frame.you, count * frame.times if isinstance(count, int) else 0)
            case a.Sacrifice(a.Some(kind, count)) if "creature" in kind.has:
                deaths.note_possible(ctx, frame.you, count * frame.times if isinstance(count, int) else 0)
        _doubt_permanents(ctx, frame, node)


def _doubt_permanents(ctx: Context, frame: Frame, node: a.Node) -> None:
    """Notes a step that changes how many lands or other undeclared permanents its hero has."""
    match node:
        case a.Instruct():
            unseen_cards.note_counts(ctx, frame, node.text, frame.you)
        case a.Move(what, to="battlefield"):
            landfall.came_unnamed(ctx, frame.you, 0)
            if isinstance(what, a.All | a.Some | a.Target):
                landfall.note_put(ctx, frame.you, what.filter.has)
        case a.Sacrifice() | a.Move(a.All(a.Filter(zone="battlefield")) | a.Some(a.Filter(zone="battlefield"))):
            ctx.doubt_permanents(frame.you, ("land", "other"))


def _order_the_rest(ctx: Context, frame: Frame) -> None:
    """Once a hero is told one step with their own cards, silence about the next would read as if there were none."""
    if not (frame.effects and is_own_business(frame.effects[0], follows_own=_follows_own(frame))):
        return
    if all(map(needs_no_question, frame.effects)):
        frame.own_doing = False
    else:
        ctx.order(frame.you, WrittenTask(f"go on as {ctx.acting.name} says"))


def _follows_own(frame: Frame) -> bool:
    """Whether "it" is cards of the hero's own that are not on the battlefield, or nothing yet."""
    unseen = all(obj.card == UNSEEN for obj in (*frame.it, *frame.rest))
    return unseen and all(obj.zone != "battlefield" for obj in frame.rest or frame.it)


def needs_nothing(ctx: Context, frame: Frame) -> bool:
    """Whether all that is left of a hero's ability is their own business, and no card watches any of it."""
    follows_own = _follows_own(frame)
    paid_for = without_mana_payment(frame.effects)
    if frame.source.owner == frame.you:
        paid_for = as_its_owner_does(paid_for)
    own = (is_own_business(each, follows_own=follows_own or place > 0) for place, each in enumerate(paid_for))
    if not all(own) or any(_takes_declared_lands(ctx, frame, node) for node in a.walk_own(frame.effects)):
        return False
    if ctx.game.lasting and any(map(moving.empties_a_graveyard, a.walk_own(frame.effects))):
        return False
    if is_watched(ctx, frame, frame.effects):
        return False
    if "acted" in ctx.watched.events and _scry_is_watched(ctx, frame):
        return False
    events = {event for node in a.walk_own(frame.effects) for event in _caused_by(node)}
    if "discarded" in events & ctx.watched.remembered:
        return False
    waiting = (each.on for event in sorted(events & ctx.watched.events) for each in listeners.waiting_for(ctx, event))
    return all(on.event == "entered" and on.what == a.SELF for on in waiting)  # Such a card has entered already.


def _scry_is_watched(ctx: Context, frame: Frame) -> bool:
    """Whether the effects scry or surveil, and a trigger waits for that."""
    deeds = {"surveil" if node.surveil else "scry" for node in a.walk_own(frame.effects) if isinstance(node, a.Scry)}
    return bool(deeds) and any(each.on.label in deeds for each in listeners.waiting_for(ctx, "acted"))


def is_watched(ctx: Context, frame: Frame, effects: tuple[a.Effect, ...]) -> bool:
    """Whether a trigger could notice what the instructions among a hero's effects do to their own cards."""
    texts = (node.text for node in a.walk_own(effects) if isinstance(node, a.Instruct))
    return any(unseen_cards.is_noticed(ctx, frame, text) for text in texts)


def _caused_by(node: a.Node) -> list[a.TriggerEvent]:
    """The events that a step, other than an instruction, may cause among a hero's own cards."""
    events = [_EVENTS[type(node)]] if type(node) in _EVENTS else []
    events += ["died", "left", "buried"] if isinstance(node, a.Sacrifice) else []
    if isinstance(node, a.Move):
        events += ["entered"] if node.to == "battlefield" else []
        kind = node.what.filter if isinstance(node.what, a.All | a.Some | a.Target) else None
        events += ["left graveyard"] if kind and (kind.zone == "graveyard" or kind.among) else []
    if (isinstance(node, a.Move) and node.to == "graveyard") or (isinstance(node, a.Scry) and node.surveil):
        events.append("milled")
    return [*events, "buried"] if {"discarded", "milled"}.intersection(events) else events


def _takes_declared_lands(ctx: Context, frame: Frame, node: a.Node) -> bool:
    """Whether it could act on a land that the bot shows. Which few lands a hero taps or untaps is not followed."""
    if not isinstance(node, a.Tap | a.Sacrifice | a.Move):
        return False
    kinds = (a.All,) if isinstance(node, a.Tap) else (a.All, a.Some, a.Target)
    return isinstance(node.what, kinds) and bool(stand_ins.candidates(ctx, frame, node.what.filter, frame.you))


def step(ctx: Context) -> None:
    """Carries out the next effect of the ability that is resolving."""
    game = ctx.game
    frame, game.stack.resolving = game.stack.resolving[-1], game.stack.resolving[:-1]
    game.stack.resolving += tuple(_advance(ctx, frame))


def run_now(ctx: Context, frame: Frame) -> None:
    """Runs a replacement's effects within the step that it replaces."""
    outer = ctx.acting
    work = [frame]
    while work and ctx.budget.work <= ctx.budget.limit:
        work += _advance(ctx, work.pop())
    ctx.acting = outer
