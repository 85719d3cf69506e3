"""A deck's list as text that reads back as the same cards."""

from msgspec import structs

from decks import tokens
from decks.catalogue import Catalogue
from decks.deck import Deck, Entry
from engine.cards import Card


def write(deck: Deck, catalogue: Catalogue) -> str:
    return "".join(f"{line}\n" for line in (*(_line(entry, catalogue) for entry in deck.entries), *deck.unread))


def printed(card: Card) -> Card:
    """A real card that stands in for a token, as itself again."""
    return structs.replace(card, token=card.type_line.startswith("Token"))


def is_usual(card: Card, catalogue: Catalogue) -> bool:
    """Whether its name alone leads to it."""
    card = printed(card)
    usual = catalogue.token(card.name) if card.token else catalogue.card(card.name)
    return usual is not None and (usual.id == card.id if card.id else usual == card)


def _line(entry: Entry, catalogue: Catalogue) -> str:
    card = entry.card
    if printed(card).token:
        words = [tokens.described(card).replace(card.name, f"{card.name} Token", 1)]
    else:
        words = [card.name, "[token]" if card.token else ""]
    words += ["*CMDR*" if entry.commander else "", "" if is_usual(card, catalogue) else card.id]
    return " ".join(filter(None, [str(entry.count), *words]))
