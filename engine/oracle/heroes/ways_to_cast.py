"""Reads from where a hero's card can be cast, and which of their unseen cards it then costs them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from engine.model.abilities import Idle
from engine.model.cards import Card

_RECAST = re.compile(r"(Flashback|Jump-start|Retrace|Escape|Harmonize|Mayhem)\b", re.IGNORECASE)
_LETS_CAST = re.compile(
    r"\bmay (cast|play) (?!this |an additional |[^.]*\bfrom your hand|[^.]*\bas though)|\b(cascade|discover)\b",
    re.IGNORECASE,
)
_DISCARDS_TO_CAST = {"jump-start": "discard a card", "retrace": "discard a land card"}


def comes_only_from_the_graveyard(card: Card) -> bool:
    return any(each.text == "Aftermath" for each in card.abilities)


def can_come_from_the_graveyard(card: Card) -> bool:
    """Whether the card has a keyword such as flashback, or says that it may be cast from there."""
    names = "|".join(map(re.escape, (card.name, card.name.partition(",")[0])))
    says_so = re.search(rf"may cast (this \w+|{names}) from your graveyard", card.text)
    return bool(says_so) or any(_RECAST.match(each.text) for each in card.abilities)


def lets_others_come_from_elsewhere(card: Card) -> bool:
    """Whether the card lets its hero cast other cards that are not in their hand."""
    return bool(_LETS_CAST.search(card.text))


def cost_from_the_graveyard(card: Card) -> str:
    """The words of what a hero gives up to cast this card by escape, jump-start or retrace, if it has one of them."""
    for text in _idle_texts(card):
        keyword, _, cost = text.lower().partition("—")
        if keyword == "escape":
            return cost
        if keyword in _DISCARDS_TO_CAST:
            return _DISCARDS_TO_CAST[keyword]
    return ""


def costs_from_anywhere(card: Card) -> Iterator[str]:
    """The words of what a hero may give up to cast this card, by delve or as an additional cost."""
    for text in _idle_texts(card):
        if text.lower() == "delve":
            yield "exile any number of cards from your graveyard"
        elif text.startswith("As an additional cost"):
            yield text


def _idle_texts(card: Card) -> Iterator[str]:
    return (each.text for each in card.abilities if isinstance(each, Idle))
