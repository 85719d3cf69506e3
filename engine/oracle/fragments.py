"""Reads the scraps of rules English that players type into commands. Each gives None for what it cannot read."""

from __future__ import annotations

from typing import Any

from engine.model.abilities import Ability, Filter, Token
from engine.oracle.drafts.nodes import Unread
from engine.oracle.paragraphs import Context, finish_all, new_scope
from engine.oracle.parser.symbols import Symbol
from engine.oracle.phrases.basics.keywords import keywords
from engine.oracle.phrases.basics.selectors import things
from engine.oracle.phrases.effects.tokens import typed_token
from engine.oracle.sequences import one_reading
from engine.oracle.text import tidy


def _read(symbol: Symbol, text: str) -> Any:
    try:
        draft = one_reading(symbol, tidy(text).removesuffix("."))
        return finish_all(draft, Context()) if symbol is keywords else new_scope(Context()).fill(draft)
    except Unread:
        return None


def read_filter(text: str) -> Filter | None:
    """Reads "nonblack creatures with power 4 or greater"."""
    found: Filter | None = _read(things, text)
    return found


def read_token(text: str) -> Token | None:
    """Reads "3/3 green Beast with trample"."""
    found: Token | None = _read(typed_token, text) or _read(typed_token, text.title())
    return found


def read_keywords(text: str) -> tuple[Ability, ...] | None:
    """Reads "flying, first strike and undying"."""
    found: tuple[Ability, ...] | None = _read(keywords, text)
    return found
