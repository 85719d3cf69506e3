"""Effects that give the Horde cards which its deck did not have: conjured ones, and ones that are changed for good."""

from __future__ import annotations

from msgspec.structs import replace

from engine import oracle
from engine.core import groups
from engine.core.context import Context
from engine.events import Changed, LeftByHand
from engine.model import abilities as a
from engine.model import english, harm
from engine.model.cards import Card
from engine.model.players import HORDE
from engine.queries import amounts, select
from engine.resolution import copies, entering, targeting, zones
from engine.resolution.effects.registry import does
from engine.resolution.heroes import orders
from engine.state.objects import UNSEEN, GameObject
from engine.state.stack import Frame

MOST_CONJURED = 1_000  # cards in the Horde's zones, beyond which it conjures none
MOST_OTHER_CARDS = 200  # different ones that are not of its deck, beyond which none is changed for good
_PILES: tuple[a.Zone, ...] = ("library", "hand", "graveyard", "exile")


def conjure(ctx: Context, frame: Frame, like: a.Objects, count: a.Amount, to: a.Zone) -> list[GameObject]:
    """Makes new cards, and leaves them in exile for the caller to move."""
    game, made = ctx.game, []
    each = amounts.value(ctx, frame, count)
    for model in copies.originals(ctx, frame, like):
        number = each * model.count * model.times
        held = sum(len(getattr(game.zones, zone)) for zone in _PILES)
        if not _is_plain_card(ctx, model) or held + number > game.deck.copies + MOST_CONJURED:
            ctx.emit(
                LeftByHand(f"The Horde conjures {english.counted(number, 'card')} like {select.name(ctx, model)}.")
            )
            continue
        card = game.index_of(entering.as_played_by(game.cards[model.card], HORDE))
        zones.put(game, [card] * number, "exile")
        if to == "hand" and card == frame.source.card:  # It could be cast, and conjure itself, without end.
            game.turn.uncastable += (card,) * number
        ctx.remark(f"The Horde conjures {english.counted(number, 'card')} named {game.cards[card].name}.")
        made.append(select.card_object(game, card, number, "exile"))
    return made


def _is_plain_card(ctx: Context, obj: GameObject) -> bool:
    """Whether the bot has the object's printed card, and it is no lord, which the game knows by that very card."""
    if obj.card == UNSEEN or obj.card in ctx.game.deck.lords:
        return False
    card = ctx.game.cards[obj.card]
    return not (card.plain or card.given_abilities)


@does(a.Perpetually)
def change_for_good(ctx: Context, frame: Frame, effect: a.Perpetually) -> None:
    """Each card becomes another, on which the change is printed."""
    power, toughness = (amounts.signed(ctx, frame, each) for each in (effect.power, effect.toughness))
    size = english.change(a.Change(power, toughness))
    detail = ", ".join(filter(None, (size, *effect.gains))) + " perpetually"
    changed = []
    for obj in targeting.objects(ctx, frame, effect.what, bool(harm.harms(effect))):
        if _can_be_reprinted(ctx, obj) and (
            card := _reprinted(ctx.game.cards[obj.card], power, toughness, effect.gains)
        ):
            changed += _swapped(ctx, frame, obj, ctx.game.index_of(card))
            if obj.zone not in ("library", "hand"):
                ctx.emit(Changed(select.name(ctx, obj), obj.count, "gets", detail, hero=obj.controller))
        else:
            ctx.emit(LeftByHand(f"Give {select.name(ctx, obj)} {detail}."))
            changed.append(obj)
    orders.bind(frame, changed)


def _can_be_reprinted(ctx: Context, obj: GameObject) -> bool:
    game = ctx.game
    if obj.card == UNSEEN or obj.owner != HORDE or obj.zone == "stack" or obj.card in game.deck.lords:
        return False
    is_a_copy = obj.zone == "battlefield" and obj.permanent and obj.permanent.copying
    has_room = len(game.cards) - game.deck.size < MOST_OTHER_CARDS
    return has_room and not (is_a_copy or game.cards[obj.card].back)


def _reprinted(card: Card, power: int, toughness: int, gains: tuple[str, ...]) -> Card | None:
    """A token that an effect made is not read again from a save, so it can be given only keywords."""
    lines = list(gains)
    if card.power and card.toughness and all(size.lstrip("-").isdecimal() for size in (card.power, card.toughness)):
        card = replace(card, power=str(int(card.power) + power), toughness=str(int(card.toughness) + toughness))
    elif power or toughness:
        lines.append(f"This creature gets {power:+}/{toughness:+}.")
    text = "\n".join(filter(None, (card.ruling or card.text, *lines)))
    card = replace(card, ruling=text) if card.ruling else replace(card, text=text)
    if card.given_abilities:
        added = oracle.read(replace(card, text="\n".join(lines), abilities=(), given_abilities=False)).abilities
        are_words = all(isinstance(each, a.Keyword | a.Idle) for each in added)
        return replace(card, abilities=card.abilities + added) if are_words else None
    return oracle.read(replace(card, abilities=()))


def _swapped(ctx: Context, frame: Frame, obj: GameObject, card: int) -> list[GameObject]:
    """Puts the new card in the place of the object's, and returns the object as it then is."""
    game = ctx.game
    if obj.zone == "battlefield":
        groups.update(game, [obj], card=card)
        return select.live(ctx, [obj])
    assert obj.zone != "gone"
    pile, left = list(getattr(game.zones, obj.zone)), obj.count
    places = [place for place, each in enumerate(pile) if each == obj.card]
    for place in places[:left] if obj.zone == "library" else places[-left:]:
        pile[place] = card
    setattr(game.zones, obj.zone, tuple(pile))
    new = replace(select.card_object(game, card, obj.count, obj.zone), permanent=obj.permanent)

    def now(other: GameObject) -> GameObject:
        return replace(new, count=other.count) if (other.card, other.zone) == (obj.card, obj.zone) else other

    frame.source, frame.that = now(frame.source), tuple(map(now, frame.that))
    frame.named = tuple((number, tuple(map(now, objects))) for number, objects in frame.named)
    return [new]
