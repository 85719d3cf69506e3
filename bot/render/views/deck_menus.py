"""Lays a hero's deck out in the menus of the Cast form."""

from collections.abc import Collection, Sequence
from itertools import groupby

from discord import SelectOption

from bot.interaction.controls import MAX_OPTIONS, Field, menu_field, option
from engine.model.cards import Card
from engine.model.language import fold

MOST_MENUS = 3  # A form has five fields, and two are to type in.
_GROUPS = ("Creatures", "Permanents", "Spells")
_ALONE = {"Permanents": "Other permanents", "Spells": "Instants and sorceries"}


def card_option(card: Card, value: object) -> SelectOption:
    """A card in a menu, with what tells it from others of a like name."""
    size = f"{card.power}/{card.toughness}" if card.power is not None else ""
    cost = card.cost.replace("{", "").replace("}", "")
    return option(card.name, value, " · ".join(filter(None, (cost, card.type_line, size))))


def deck_menus(cards: Sequence[Card], commanders: Collection[str]) -> list[Field]:
    """Builds menus of the creatures, the other permanents and the spells, each in alphabetical order.

    Each group has menus of its own where that takes at most MOST_MENUS. Otherwise the groups run on, after the
    cards named in `commanders`.
    """
    ordered = sorted(cards, key=lambda card: (_GROUPS.index(_group(card)), fold(card.name)))
    menus = [menu for _, group in groupby(ordered, _group) for menu in _split(list(group))]
    if len(menus) > MOST_MENUS:
        first = [card for card in ordered if card.name in commanders]
        ordered = [card for card in ordered if card.name not in commanders]
        menus = _split([*first, *ordered])
    return [
        menu_field(f"deck{n}", _label(menu, ordered), (card_option(card, card.name[:100]) for card in menu), many=True)
        for n, menu in enumerate(menus, 1)
    ]


def _group(card: Card) -> str:
    if "creature" in card.words:
        return "Creatures"
    return "Permanents" if "permanent" in card.words else "Spells"


def _split(cards: list[Card]) -> list[list[Card]]:
    return [cards[start : start + MAX_OPTIONS] for start in range(0, len(cards), MAX_OPTIONS)]


def _label(menu: list[Card], every: list[Card]) -> str:
    """Names the groups in a menu, with the first letters of any that goes on in another: "Creatures A–S".

    A card that is not among `every` is a commander.
    """
    grouped = [card for card in menu if card in every]
    parts = ["Commander"] if grouped != menu else []
    for name, group in groupby(grouped, _group):
        cards = list(group)
        is_whole = len(cards) == sum(_group(card) == name for card in every)
        letters = "–".join(dict.fromkeys(fold(card.name)[:1].upper() for card in (cards[0], cards[-1])))
        parts.append(name if is_whole else f"{name} {letters}")
    label = ", ".join(parts)
    return _ALONE.get(label, label)
