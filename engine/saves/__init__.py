"""A game, or an action that waits in a menu, as bytes.

A save holds printed cards and no ability that was read from them; see `pointers`. The deck's cards are kept apart from
the rest of a game, since they are most of it and seldom change.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from engine.actions import Action
from engine.model.cards import Card
from engine.model.records import Record
from engine.saves.codec import decode, encode
from engine.state.game_state import GameState

FORMAT = 2


class BadSave(Exception):
    """The save is damaged, or is of another format."""


class Envelope(Record, frozen=True):
    format: int
    body: msgspec.Raw
    cards: tuple[msgspec.Raw, ...] = ()  # those that came into a game after its deck's


def dump_cards(game: GameState) -> bytes:
    return _dump_cards(game.cards[: game.deck.size])


def dump(game: GameState) -> bytes:
    """All of the game but its deck's cards."""
    cards = [_dump_card(game.cards[: index + 1]) for index in range(game.deck.size, len(game.cards))]
    return _wrap(encode(replace(game, cards=()), game.cards), cards)


def load(state: bytes, deck: bytes) -> GameState:
    with _reading():
        cards, envelope = list(_load_cards(deck)), _unwrap(state)
        deck_size = len(cards)
        for card in envelope.cards:
            cards.append(decode(bytes(card), Card, cards))
        game = decode(bytes(envelope.body), GameState, cards)
    game.cards, zones = tuple(cards), game.zones
    held = (*zones.library, *zones.hand, *zones.graveyard, *zones.exile, *zones.command)
    if deck_size != game.deck.size or not all(
        0 <= n < len(cards) for n in (*held, *(p.card for p in zones.battlefield))
    ):
        raise BadSave("its cards do not fit it")
    return game


def dump_choices(choices: Sequence[Sequence[Action]]) -> bytes:
    """What each option of a menu does."""
    return _wrap(encode(choices))


def load_choices(data: bytes) -> list[list[Action]]:
    with _reading():
        return decode(bytes(_unwrap(data).body), list[list[Action]])


def _dump_card(cards: tuple[Card, ...]) -> bytes:
    """The last of these. A token's abilities point into the card that made it, which is among the others."""
    return encode(cards[-1], cards) if cards[-1].given_abilities else _dump_printed(cards[-1])


@lru_cache(maxsize=4096)
def _dump_printed(card: Card) -> bytes:
    return encode(card)


@lru_cache(maxsize=64)
def _dump_cards(cards: tuple[Card, ...]) -> bytes:
    return _wrap(encode(cards))


@lru_cache(maxsize=64)
def _load_cards(data: bytes) -> tuple[Card, ...]:
    return decode(bytes(_unwrap(data).body), tuple[Card, ...])


def _wrap(body: bytes, cards: Sequence[bytes] = ()) -> bytes:
    return msgspec.json.encode(Envelope(FORMAT, msgspec.Raw(body), tuple(map(msgspec.Raw, cards))))


def _unwrap(data: bytes) -> Envelope:
    envelope = msgspec.json.decode(data, type=Envelope)
    if envelope.format != FORMAT:
        raise BadSave(f"it has format {envelope.format}, and this version reads format {FORMAT}")
    return envelope


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (ValueError, IndexError) as error:  # msgspec's and json's errors are ValueErrors
        raise BadSave(str(error)) from error
