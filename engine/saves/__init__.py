"""A game as bytes. The deck's compiled cards are kept apart, since they are most of it and never change."""

from functools import lru_cache

import msgspec
from msgspec.structs import replace

from engine.model.cards import Card
from engine.state.game_state import GameState

FORMAT = 1


class BadSave(Exception):
    """The save is damaged, or was written by a newer version."""


class _Envelope(msgspec.Struct):
    format: int
    body: msgspec.Raw


_encoder = msgspec.json.Encoder(order="deterministic")


def _wrap(body: object) -> bytes:
    return _encoder.encode(_Envelope(FORMAT, msgspec.Raw(_encoder.encode(body))))


def _unwrap(data: bytes) -> msgspec.Raw:
    envelope = msgspec.json.decode(data, type=_Envelope)
    if envelope.format != FORMAT:
        raise BadSave(f"it has format {envelope.format}, and this version reads format {FORMAT}")
    return envelope.body


@lru_cache(maxsize=64)
def _dump_cards(cards: tuple[Card, ...]) -> bytes:
    return _wrap(cards)


@lru_cache(maxsize=64)
def _load_cards(data: bytes) -> tuple[Card, ...]:
    return msgspec.json.decode(_unwrap(data), type=tuple[Card, ...])


def dump_cards(game: GameState) -> bytes:
    return _dump_cards(game.cards[: game.deck.size])


def dump(game: GameState) -> bytes:
    return _wrap(replace(game, cards=game.cards[game.deck.size :]))


def load(state: bytes, cards: bytes) -> GameState:
    try:
        game = msgspec.json.decode(_unwrap(state), type=GameState)
        deck = _load_cards(cards)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise BadSave(str(error)) from error
    game.cards = deck + game.cards
    held = (
        *game.zones.library,
        *game.zones.hand,
        *game.zones.graveyard,
        *game.zones.exile,
        *game.zones.command,
        *(p.card for p in game.zones.battlefield),
    )
    if len(deck) != game.deck.size or not all(0 <= card < len(game.cards) for card in held):
        raise BadSave("its cards do not fit it")
    return game
