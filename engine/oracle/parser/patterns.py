"""Splits text into words, and spells a pattern out as every sequence of words and symbols that it matches."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

# A quotation, a run of mana symbols and a size such as +1/+1 each count as one word.
WORD = re.compile(r"""
    "[^"]*" | (?:\{[^{}\s]*\})+ | [-+]?[\dX]+/[-+]?[\dX]+ | and/or | 's\b | (?<=s)'(?!\w)
    | \w+(?:-\w+|'(?!s\b)\w+)* | \S
""", re.VERBOSE)  # fmt: skip
_PIECE = re.compile(r"<[^>]+>|[][(){}|]|[^][(){}|<]+")
_STEMS = {
    "an": "a", "has": "have", "are": "is", "were": "was", "does": "do", "doesn't": "don't", "aren't": "isn't",
    "weren't": "wasn't", "hasn't": "haven't", "dies": "die", "searches": "search", "attaches": "attach", "'": "'s",
    "zombies": "zombie", "faeries": "faerie",
}  # fmt: skip

FROM_SYMBOL = "<>"  # Marks an argument that is not known until a <symbol> of the pattern has been read.
Arguments = tuple[str | None, ...]


class Spelling(NamedTuple):
    """One way through the choices of a pattern."""

    parts: tuple[str, ...] = ()  # the stems of words, and <symbols>
    arguments: Arguments = ()  # for the builder


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """The form in which words are matched. Verbs lose their agreement too, so "has" is "have" and "draws" is "draw"."""
    word = word.lower()
    if word in _STEMS:
        return _STEMS[word]
    if len(word) > 3 and word.endswith("s") and not word.endswith("ss"):
        return word[:-3] + "y" if word.endswith("ies") else word[:-1]
    return word


def spellings(pattern: str) -> list[Spelling]:
    """Every way through the pattern. All of them pass the builder the same number of arguments."""
    return _choice(iter(_PIECE.findall(pattern)), passed=False)


def _choice(pieces: Iterator[str], *, passed: bool, optional: bool = False) -> list[Spelling]:
    """Every way through the pieces up to the next closing bracket. If `passed`, their words become an argument."""
    done = [Spelling()] if optional else []
    current = [Spelling()]
    for piece in pieces:
        if piece in ")]}":
            break
        if piece == "|":
            done, current = done + current, [Spelling()]
            continue
        if piece in "([{":
            endings = _choice(pieces, passed=piece == "{", optional=piece == "[")
        elif piece[0] == "<":
            endings = [Spelling((piece,), (FROM_SYMBOL, FROM_SYMBOL) if piece[-2] == "+" else (FROM_SYMBOL,))]
        else:
            endings = [Spelling(tuple(map(stem, WORD.findall(piece))), (piece.strip(),) if passed else ())]
        current = [Spelling(a.parts + b.parts, a.arguments + b.arguments) for a in current for b in endings]
    done += current
    width = max(len(arguments) for _, arguments in done)
    return [Spelling(parts, arguments + (None,) * (width - len(arguments))) for parts, arguments in done]
