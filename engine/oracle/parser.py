"""A memoised parser that finds every reading of a few words.

A phrase is a pattern and a builder, added to a Symbol: `effect("destroy <objects>", Destroy)`. In a pattern,

    <name>    is another symbol, whose value is passed to the builder; <name+> passes its words as well
    (a|b)     is a choice, and [a|b] an optional one; a value that is missing is passed as None
    {a|b|}    is a choice that is passed as written

A builder rejects a reading by returning None; one that is not callable is the value itself. Words match whatever
their case or number ("draws" is "draw"). A phrase may begin with its own symbol, but not by way of another.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, TypeVar

MAX_WORDS = 120
MAX_WORK = 20_000  # phrases built for one text

_WORD = re.compile(r"""
    "[^"]*" | (?:\{[^{}\s]*\})+ | [-+]?[\dX]+/[-+]?[\dX]+ | and/or | 's\b | (?<=s)'(?!\w)
    | \w+(?:-\w+|'(?!s\b)\w+)* | \S
""", re.VERBOSE)  # fmt: skip
_PATTERN = re.compile(r"<[^>]+>|[][(){}|]|[^][(){}|<]+")
_STEMS = {
    "an": "a", "has": "have", "are": "is", "were": "was", "does": "do", "doesn't": "don't", "aren't": "isn't",
    "weren't": "wasn't", "hasn't": "haven't", "dies": "die", "searches": "search", "attaches": "attach", "'": "'s",
    "zombies": "zombie", "faeries": "faerie",
}  # fmt: skip
_SLOT = object()

Builder = TypeVar("Builder")
Readings = list[tuple[int, Any]]  # where each ends, and its value
_Path = tuple[tuple[str, ...], tuple[object, ...]]  # words and <slots>; the builder's arguments


class TooHard(Exception):
    pass


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    word = word.lower()
    if word in _STEMS:
        return _STEMS[word]
    if len(word) > 3 and word.endswith("s") and not word.endswith("ss"):
        return word[:-3] + "y" if word.endswith("ies") else word[:-1]
    return word


@dataclass(slots=True)
class _Branch:
    words: dict[str, _Branch] = field(default_factory=dict)
    slots: dict[tuple[Symbol, bool], _Branch] = field(default_factory=dict)
    ends: list[tuple[Any, tuple[object, ...]]] = field(default_factory=list)


class Symbol:
    """A kind of phrase. With `scan` it is read by that function instead of by patterns."""

    named: dict[str, Symbol] = {}  # noqa: RUF012

    def __init__(self, name: str, scan: Callable[[Words, int], Iterable[tuple[int, Any]]] | None = None) -> None:
        self.name, self.scan = name, scan
        self.phrases: list[tuple[str, object]] = []
        Symbol.named[name] = self

    def __call__(self, pattern: str, build: Callable[..., object] | object = lambda value: value) -> None:
        self.phrases.append((pattern, build))

    def phrase(self, pattern: str) -> Callable[[Builder], Builder]:
        def add(build: Builder) -> Builder:
            self(pattern, build)
            return build

        return add

    def read(self, text: str) -> list[Any]:
        """Every different reading of the whole text."""
        words = Words(text)
        if len(words.raw) > MAX_WORDS:
            return []
        try:
            return [value for end, value in words.readings(self, 0) if end == len(words.raw)]
        except TooHard:
            return []

    @cached_property
    def tries(self) -> tuple[_Branch, _Branch | None]:
        """Its phrases by first word, and apart from them what may follow the symbol itself."""
        root = _Branch()
        for pattern, build in self.phrases:
            for steps, arguments in _choice(iter(_PATTERN.findall(pattern)), keep=False):
                branch = root
                for step in steps:
                    if step[0] == "<":
                        key = Symbol.named[step.strip("<+>")], step[-2] == "+"
                        branch = branch.slots.get(key) or branch.slots.setdefault(key, _Branch())
                    else:
                        branch = branch.words.get(step) or branch.words.setdefault(step, _Branch())
                branch.ends.append((build, arguments))
        return root, root.slots.pop((self, False), None)


def word(name: str, value: Callable[[str], object]) -> Symbol:
    """A symbol for one word as written, which `value` reads or rejects."""

    def scan(words: Words, at: int) -> Readings:
        found = value(words.raw[at])
        return [] if found is None else [(at + 1, found)]

    return Symbol(name, scan)


def _choice(pieces: Iterator[str], *, keep: bool, optional: bool = False) -> list[_Path]:
    """Spells out every way through a pattern, up to its closing bracket."""
    done: list[_Path] = [((), ())] if optional else []
    paths: list[_Path] = [((), ())]
    for piece in pieces:
        more: list[_Path]
        if piece in ")]}":
            break
        if piece == "|":
            done, paths = done + paths, [((), ())]
            continue
        if piece in "([{":
            more = _choice(pieces, keep=piece == "{", optional=piece == "[")
        elif piece[0] == "<":
            more = [((piece,), (_SLOT, _SLOT) if piece[-2] == "+" else (_SLOT,))]
        else:
            more = [(tuple(map(stem, _WORD.findall(piece))), (piece.strip(),) if keep else ())]
        paths = [(steps + s, arguments + a) for steps, arguments in paths for s, a in more]
    done += paths
    width = max(len(arguments) for _, arguments in done)
    return [(steps, arguments + (None,) * (width - len(arguments))) for steps, arguments in done]


class Words:
    """One text being parsed."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.found = list(_WORD.finditer(text))
        self.raw = [match[0] for match in self.found]
        self.stems = [*map(stem, self.raw), ""]
        self.memo: dict[tuple[Symbol, int], Readings] = {}
        self.work = 0

    def between(self, start: int, end: int) -> str:
        return self.text[self.found[start].start() : self.found[end - 1].end()]

    def readings(self, symbol: Symbol, at: int) -> Readings:
        found = self.memo.get((symbol, at))
        if found is not None:
            return found
        found = self.memo[symbol, at] = []
        if at == len(self.raw):
            return found
        if symbol.scan:
            found.extend(symbol.scan(self, at))
            return found
        root, tail = symbol.tries
        self._follow(root, at, (), found)
        if tail:
            for end, value in found:  # which grows as it is read
                self._follow(tail, end, (value,), found)
        return found

    def _follow(self, branch: _Branch, at: int, values: tuple[object, ...], found: Readings) -> None:
        for build, arguments in branch.ends:
            self.work += 1 + len(found) // 8
            if self.work > MAX_WORK:
                raise TooHard
            given = iter(values)
            value = build(*[next(given) if a is _SLOT else a for a in arguments]) if callable(build) else build
            if value is not None and (at, value) not in found:
                found.append((at, value))
        if following := branch.words.get(self.stems[at]):
            self._follow(following, at + 1, values, found)
        for (symbol, worded), following in branch.slots.items():
            for end, value in self.readings(symbol, at):
                more = (value, self.between(at, end)) if worded else (value,)
                self._follow(following, end, values + more, found)
