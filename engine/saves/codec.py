"""Turns the engine's data into JSON and back, with a pointer in place of each card's abilities and each effect."""

from __future__ import annotations

import json
from collections.abc import Sequence
from functools import cache
from typing import Any, TypeVar, get_args

import msgspec
from msgspec import Struct, structs

from engine.model import abilities as a
from engine.model.cards import Card
from engine.saves import pointers
from engine.saves.pointers import GivenAbility, PrintedCard, WorkLeft
from engine.state.stack import Frame

T = TypeVar("T")
WORDS_ONLY = (a.Keyword, a.ByHand, a.Idle, a.StandingRule)  # abilities that are no more than their words
SAVED_AS_THEY_ARE = (*WORDS_ONLY, *get_args(pointers.EngineStep), a.Change, a.RuleEffect)  # with plain numbers only
_encoder = msgspec.json.Encoder(order="deterministic")


def encode(value: object, cards: Sequence[Card] = ()) -> bytes:
    """`cards` are those that the pointers may point into."""
    return _encoder.encode(_with_pointers(value, cards))


def decode(data: bytes, kind: type[T], cards: Sequence[Card] = ()) -> T:
    def follow(fields: dict[str, Any]) -> object:
        match fields.get("is"):
            case "PrintedCard":
                return pointers.read(msgspec.convert(fields, PrintedCard))
            case "GivenAbility":
                return pointers.follow_ability(msgspec.convert(fields, GivenAbility).at, cards)
            case "WorkLeft":
                return pointers.follow_work(msgspec.convert(fields, WorkLeft), cards)
        return fields

    return msgspec.convert(json.loads(data, object_hook=follow), kind)


def _with_pointers(value: object, cards: Sequence[Card]) -> object:
    if isinstance(value, tuple | list):
        return [_with_pointers(each, cards) for each in value]
    if not isinstance(value, Struct):
        return value
    if isinstance(value, Card) and not value.given_abilities:
        return PrintedCard(pointers.printed(value))
    if isinstance(value, a.WrittenAbility) and isinstance(value, a.Ability):
        is_status = isinstance(value, a.RuleEffect) and value.kind == "status"  # the engine's note of day, energy...
        return value if is_status or isinstance(value, WORDS_ONLY) else pointers.point_at_ability(value, cards)
    changed: dict[str, object] = {}
    for name in _fields_with_text(type(value)):
        if isinstance(value, Frame) and name == "effects" and value.effects:
            changed[name] = pointers.point_at_work(value, cards)
        elif field := getattr(value, name):
            changed[name] = _with_pointers(field, cards)
    return structs.replace(value, **changed) if changed else value


@cache
def _fields_with_text(kind: type[Struct]) -> list[str]:
    """Those that can hold a card or something read from rules text. A save need not look into the others."""
    return [field.name for field in structs.fields(kind) if _holds_text(field.type)]


def _holds_text(annotation: object) -> bool:
    if isinstance(annotation, type) and issubclass(annotation, Struct):
        return issubclass(annotation, a.Node | Card) or bool(_fields_with_text(annotation))
    return any(map(_holds_text, get_args(annotation)))
