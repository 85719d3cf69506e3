"""Effects that counter, cast and copy spells."""

from __future__ import annotations

from msgspec.structs import replace

from engine.core.context import Context
from engine.events import LeftByHand
from engine.model import abilities as a
from engine.model.orders import CopySpellTask, WrittenTask
from engine.model.players import HORDE
from engine.queries import amounts, rule_effects, select
from engine.resolution import casting, entering, spell_count, targeting, triggers, zones
from engine.resolution.effects import hero_cards, modes, moving
from engine.resolution.effects.registry import does
from engine.resolution.heroes import granted_casts, orders, unseen_events
from engine.state.objects import UNSEEN, GameObject, Mark
from engine.state.stack import Frame, Origin, StackItem


@does(a.CounterSpell)
def counter_spell(ctx: Context, frame: Frame, effect: a.CounterSpell) -> None:
    what = a.OTHER if effect.what == a.THAT and any(obj.zone == "stack" for obj in frame.other) else effect.what
    objects = targeting.objects(ctx, frame, what)
    theirs = (obj for obj in objects if obj.controller != HORDE and "spell" in obj.words)
    if frame.you == HORDE and any(obj.card == UNSEEN or casting.can_be_countered(ctx, obj) for obj in theirs):
        triggers.acted(ctx, frame, "counters a spell")
    if any(triggers.UNDER_WAY in obj.words for obj in objects):
        ctx.countered = True
        return
    spells = [obj for obj in orders.split(ctx, frame, objects, orders.to("counter")) if obj.zone == "stack"]
    countered = [obj for obj in spells if casting.counter(ctx, obj, effect.to)]
    spell_count.after_countering(ctx.game, frame.source)
    orders.became(frame, [replace(obj, zone=effect.to) for obj in countered])
    frame.it = frame.it or tuple(replace(obj, zone="gone") for obj in spells)  # for "its controller"


@does(a.CastCards)
def cast_cards(ctx: Context, frame: Frame, effect: a.CastCards) -> None:
    objects = targeting.objects(ctx, frame, effect.what, False)
    if frame.you == HORDE:
        for obj in (obj for obj in objects if obj.card == UNSEEN):
            ctx.emit(LeftByHand(f"The Horde may cast {obj.noun} of the heroes'."))
        objects = select.known(objects)
        theirs = [obj for obj in objects if obj.owner != HORDE and obj.permanent and not effect.copies]
        for obj in (obj for obj in theirs if obj.zone not in ("battlefield", "gone")):
            ctx.emit(LeftByHand(f"The Horde may cast the heroes' {select.name(ctx, obj)}."))
        objects = [obj for obj in objects if obj not in theirs]
    elif any(obj.card == UNSEEN and obj.controller != frame.you for obj in objects):
        ctx.order(frame.you, WrittenTask("cast those of the heroes' cards that this lets you, and declare them"))
        objects = select.known(objects)
    objects = orders.split(ctx, frame, objects, orders.to("cast"))
    objects = [obj for obj in objects if obj.zone not in ("battlefield", "stack", "gone")]
    moving.drop_from_rest(frame, objects)
    if frame.you != HORDE:
        granted_casts.cast_for_hero(ctx, frame, objects, then_exile=effect.then_exile)
    else:
        _cast_for_horde(ctx, frame, objects, effect)


def _cast_for_horde(ctx: Context, frame: Frame, objects: list[GameObject], effect: a.CastCards) -> None:
    game = ctx.game
    if effect.copies:
        hand, waiting = game.zones.hand, len(game.stack.triggered)
        frame.did = casting.put_on_stack(ctx, [(obj.card, "exile") for obj in objects for _ in range(obj.count)])
        copies = (replace(item, copy=True, held=False) for item in game.stack.triggered[waiting:])
        game.stack.triggered = (*game.stack.triggered[:waiting], *copies)
        game.zones.hand = hand  # A copy that can't be cast does not wait there.
        return
    if rule_effects.of_kind(ctx, "stay buried"):
        objects = [obj for obj in objects if obj.zone != "graveyard"]
    taken, waiting = zones.take(ctx, objects), len(game.stack.triggered)
    frame.did = casting.put_on_stack(ctx, [(obj.card, _origin(obj, effect)) for obj in taken for _ in range(obj.count)])
    cast = (replace(item, spared=not effect.then_exile) for item in game.stack.triggered[waiting:])
    game.stack.triggered = (*game.stack.triggered[:waiting], *cast)


def _origin(card: GameObject, effect: a.CastCards) -> Origin:
    """A spell that is to be exiled afterwards counts as cast from the graveyard."""
    return "graveyard" if effect.then_exile or card.zone == "graveyard" else "hand" if card.zone == "hand" else "exile"


@does(a.KeepAsPaid)
def keep_as_paid(ctx: Context, frame: Frame, effect: a.KeepAsPaid) -> None:
    stack = ctx.game.stack
    stack.items = tuple(replace(item, paid=frame.it) if item.key == frame.source.key else item for item in stack.items)


@does(a.CopySpell)
def copy_spell(ctx: Context, frame: Frame, effect: a.CopySpell) -> None:
    count = min(amounts.value(ctx, frame, effect.count) * frame.times, 200)
    originals = select.bound(ctx, frame, effect.what) if count else []
    if count and frame.you != HORDE and effect.what == a.Ref("exiled") and not select.known(originals):
        ctx.order(frame.you, WrittenTask("name the exiled card as a spell, if you cast a copy of it"), times=count)
        return
    for obj in originals:
        chosen = modes.of_a_copy(ctx, obj.card, obj.key)
        if frame.you != HORDE and obj.card != UNSEEN and "Aura" not in obj.words:
            face = entering.as_played_by(ctx.game.cards[obj.card], frame.you)
            card = ctx.game.index_of(replace(face, token=True) if "permanent" in obj.words else face)
            original = hero_cards.as_cast(ctx, obj.card, obj.key) or StackItem(0, card, x=obj.x)
            hero_cards.copy_for_hero(ctx, frame, replace(original, card=card, modes=chosen), count)
        elif frame.you != HORDE:
            ctx.order(frame.you, CopySpellTask(select.name(ctx, obj)), times=count)
            unseen_events.spell_copied(ctx, obj, count, frame.you)
        elif obj.card == UNSEEN:
            ctx.emit(LeftByHand(f"The Horde gets a copy of {obj.noun}."))
        else:
            card = obj.card if effect.legendary else _not_legendary(ctx, obj.card)
            like = StackItem(0, card, stage="cast", copy=True, x=obj.x, kicked=Mark.KICKED in obj.words, modes=chosen)
            paid = next((item.paid for item in ctx.game.stack.items if item.key == obj.key), ())
            casting.put_copies_on_stack(ctx, replace(like, paid=paid), count)


def _not_legendary(ctx: Context, index: int) -> int:
    card = ctx.game.cards[index]
    if "legendary" not in card.words or "permanent" not in card.words:
        return index
    return ctx.game.index_of(replace(card, type_line=card.type_line.replace("Legendary ", "")))
