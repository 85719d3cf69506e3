"""Copy effects, by which a permanent takes another's printed card in place of its own."""

from __future__ import annotations

from typing import Literal

from msgspec.structs import replace

from engine import oracle
from engine.core import groups
from engine.core.characteristics import printed, printed_size
from engine.core.context import Context
from engine.events import LeftByHand
from engine.model.abilities import THAT, Change, EntersAsCopy, Objects, Ref, Some, Until
from engine.model.cards import CARD_TYPES, Card
from engine.model.players import HORDE, Player
from engine.oracle.drafts.shorthand import combined
from engine.queries import amounts, picking, plain_creatures, select, targets
from engine.resolution import entering, targeting
from engine.resolution.effects import awaited
from engine.resolution.heroes import orders
from engine.state.objects import AppliedChange, Awaited, GameObject, Mark, Permanent, UnseenChange, UnseenCounters
from engine.state.stack import Frame

MOST_OFFERED = 23  # A menu has room for two more.


_FACE_DOWN = Card("Face-down creature", "Creature", power="2", toughness="2")


def face_down(ctx: Context, player: Player) -> AppliedChange:
    """Being face down works like being a copy of a blank 2/2."""
    card = ctx.game.index_of(entering.as_played_by(_FACE_DOWN, player))
    return AppliedChange(Change(add_words=frozenset({"face-down"})), "forever", copy=card)


def original(ctx: Context, frame: Frame, model: GameObject, change: Change | None) -> tuple[Card, Change]:
    """What a copy of the object is: a card, with the exceptions of this copy effect and of any that it is under."""
    earlier = model.permanent and model.permanent.copying
    exceptions = combined(earlier.change if earlier else Change(), amounts.with_numbers(ctx, frame, change or Change()))
    card = ctx.game.face(model.permanent) if model.permanent else ctx.game.cards[model.card]
    if plain_creatures.may_hide_counters(model):
        ctx.emit(LeftByHand(f"The copy takes the {card.name} as its printed size. Correct it if that size had boosts."))
    return card, replace(exceptions, add_words=exceptions.add_words - {"face-down"})


def originals(ctx: Context, frame: Frame, what: Objects, idle: targets.Idle | None = None) -> list[GameObject]:
    """The objects that an effect copies. One that has left is copied as it last was."""
    if isinstance(what, Ref):
        return select.last_seen(ctx, frame, what)
    among = what.filter if isinstance(what, Some) and what.filter.among == THAT else None
    if among and (pool := select.fitting(ctx, frame, among, counting=True)):
        if frame.you == HORDE:
            return picking.at_random(ctx, pool, 1)
        return picking.menu(ctx, frame, pool, 1, optional=False)
    found = targeting.objects(ctx, frame, what, frame.you != HORDE, idle)
    if isinstance(what, Some) and frame.you != HORDE:
        found = [each for obj in found for each in orders.own_choice(ctx, frame, obj, optional=what.up_to)]
    return orders.chosen(ctx, found)


def effect(
    ctx: Context,
    frame: Frame,
    permanent: Permanent,
    model: GameObject,
    change: Change | None,
    until: Until,
    keeps_name: bool,
) -> AppliedChange:
    """The effect that makes the permanent a copy. It stays a token, or a card, as it was."""
    card, exceptions = original(ctx, frame, model, change)
    own = ctx.game.cards[permanent.card]
    card = oracle.renamed(card, ctx.game.face(permanent).name) if keeps_name else card
    card = replace(entering.as_played_by(card, permanent.controller), token=own.token, commander=own.commander)
    return AppliedChange(exceptions, until, frame.you, groups.serial(frame.source), ctx.game.index_of(card))


def as_it_enters(ctx: Context, like: Permanent, count: int) -> Permanent | None:
    """The permanent that is about to enter, as a copy if it has such an ability and there is an original.

    A hero's copy of an undeclared card is None: it comes onto the board when they name that card.
    """
    card = ctx.game.face(like)
    ability = next((each for each in card.abilities if isinstance(each, EntersAsCopy)), None)
    if not ability:
        return like
    frame = Frame((), select.card_object(ctx.game, like.card, 1, "stack", like.controller), x=like.x)
    fitting = select.fitting(ctx, frame, ability.what, guessing=True)
    with ctx.credited_to(card.name):
        model = _largest(ctx, fitting) if like.controller == HORDE else _picked(ctx, card, fitting)
        if model == "unseen" and like.owner != HORDE:
            _wait_for_its_name(ctx, frame, ability, count)
            return None
    if not isinstance(model, GameObject):
        return like
    applied = effect(ctx, frame, like, model, ability.change, "forever", ability.keeps_name)
    like = replace(like, changes=(*like.changes, applied), tapped=like.tapped or ability.tapped)
    like = replace(like, x=0)  # The X that was paid is the clone's, and not that of the card it copies.
    if Mark.CAST in like.marks:
        like = replace(like, marks=like.marks | {Mark.CLONED})
    face = ctx.game.face(like)
    for kind, amount, word in ability.counters:
        if not word or word in face.words:
            own = printed_size(face.loyalty) if kind == "loyalty" else 0  # It gets these only if it has none yet.
            like = groups.with_counters(like, kind, own + amounts.value(ctx, frame, amount))
    return like


def _largest(ctx: Context, fitting: list[GameObject]) -> GameObject | None:
    """The Horde copies a permanent that the bot knows: the one with the most power, or one at random."""
    if ctx.game.rules.choices == "best":
        fitting = sorted(fitting, key=lambda obj: printed(ctx.game.cards[obj.card]).power or 0)[-1:]
    model = next(iter(picking.at_random(ctx, fitting, 1)), None)
    ctx.remark(f"It copies {select.name(ctx, model)}." if model else "It finds nothing declared to copy.")
    return model


def _picked(ctx: Context, clone: Card, fitting: list[GameObject]) -> GameObject | Literal["unseen"] | None:
    """What the hero typed with the card, or else picks from a menu. A clone that lives by itself may copy nothing."""
    for typed in targets.given(ctx, [*fitting], 1):
        assert isinstance(typed, GameObject)
        return typed
    models = list({select.name(ctx, obj): obj for obj in fitting}.values())[:MOST_OFFERED]
    labels = [picking.label(ctx, obj) for obj in models]
    labels += ["Something else"] if clone.toughness == "0" else ["Something else", "Nothing"]
    place = ctx.choose(f"What does {clone.name} copy?", labels)
    if place == len(models):
        ctx.emit(LeftByHand("Declare the card that it copies in its place."))
        return "unseen"
    return models[place] if place < len(models) else None


def _wait_for_its_name(ctx: Context, frame: Frame, ability: EntersAsCopy, count: int) -> None:
    """The card that is named in a clone's place is not cast again, and has what the clone adds or keeps."""
    counters = tuple(
        UnseenCounters(kind, extra, frozenset({word} if word else ()))
        for kind, amount, word in ability.counters
        if (extra := amounts.value(ctx, frame, amount))
    )
    added = [AppliedChange(amounts.with_numbers(ctx, frame, ability.change), "forever")] if ability.change else []
    changes = tuple(UnseenChange(frame.you, frozenset(), frozenset(), each) for each in added)
    options = [each.has & CARD_TYPES for each in ability.what.either]
    clone = Awaited(frame.you, ctx.acting.name, count, ability.what.has & CARD_TYPES, ability.tapped, changes=changes)
    kinds = frozenset().union(*options) if all(options) else frozenset()
    awaited.expect(ctx, replace(clone, kinds=kinds, counters_by_type=counters, keeps_name=ability.keeps_name))
