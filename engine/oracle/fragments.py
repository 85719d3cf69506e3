"""Reads the fragments of rules text that players type into commands. Each reader gives None for what it cannot read."""

from __future__ import annotations

from typing import TypeVar

from engine.model.abilities import Ability, Filter, Token
from engine.oracle.drafts.nodes import Unread
from engine.oracle.paragraphs import ReadingContext, finish_all, new_settler
from engine.oracle.parser.symbols import Symbol
from engine.oracle.phrases.basics.keywords import keywords
from engine.oracle.phrases.basics.selectors import description
from engine.oracle.phrases.effects.tokens import typed_token
from engine.oracle.sequences import one_reading
from engine.oracle.text import tidy

T = TypeVar("T")


def read_filter(text: str) -> Filter | None:
    """Reads a description such as "nonblack creatures with power 4 or greater"."""
    return _read(description, text)


def read_token(text: str) -> Token | None:
    """Reads a token such as "3/3 green Beast with trample"."""
    return _read(typed_token, text) or _read(typed_token, text.title())


def read_keywords(text: str) -> tuple[Ability, ...] | None:
    """Reads a list such as "flying, first strike and undying"."""
    try:
        return finish_all(_draft(keywords, text), ReadingContext())
    except Unread:
        return None


def _read(symbol: Symbol[T], text: str) -> T | None:
    try:
        return new_settler(ReadingContext()).fill(_draft(symbol, text))
    except Unread:
        return None


def _draft(symbol: Symbol[T], text: str) -> T:
    return one_reading(symbol, tidy(text).removesuffix("."))
