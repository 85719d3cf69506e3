"""A deck's list as text that reads back as the same cards."""

from msgspec import structs

from decks import tokens
from decks.catalogue import Catalogue
from decks.deck import Deck, Entry
from engine.model.cards import Card
from engine.model.language import fold


def write(deck: Deck, catalogue: Catalogue) -> str:
    return "".join(f"{line}\n" for line in (*(_line(entry, catalogue) for entry in deck.entries), *deck.unread))


def printed(card: Card) -> Card:
    """A real card that stands in for a token, as itself again."""
    return structs.replace(card, token=card.type_line.startswith("Token"))


def _needs_id(card: Card, catalogue: Catalogue) -> bool:
    """Whether its name alone may lead to another card."""
    namesakes = [p.card for p in catalogue.named(fold(card.name)) if p.card.token == printed(card).token]
    return bool(namesakes) and namesakes[0].id != card.id


def _line(entry: Entry, catalogue: Catalogue) -> str:
    card = entry.card
    if printed(card).token:
        words = [tokens.described(card).replace(card.name, f"{card.name} Token", 1)]
    else:
        words = [card.name, "[token]" if card.token else ""]
    words += ["*CMDR*" if entry.commander else "", card.id if _needs_id(card, catalogue) else ""]
    return " ".join(filter(None, [str(entry.count), *words]))
