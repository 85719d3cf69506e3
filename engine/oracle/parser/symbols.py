"""Symbols, and the matching of a text against their phrases. The package's docstring explains the patterns."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Generic, ParamSpec, Protocol, TypeVar, overload

from engine.oracle.parser.patterns import FROM_SYMBOL, WORD, Arguments, spellings, stem

MAX_WORDS = 120
MAX_WORK = 20_000  # phrases built for one text

T = TypeVar("T")
P = ParamSpec("P")
Readings = list[tuple[int, T]]  # the place where each reading ends, and its value


class TooHard(Exception):
    """A text has so many partial readings that the parser gives up on it."""


@dataclass(slots=True)
class _Branch:
    """A point in a tree of patterns, in which patterns that begin alike share a path."""

    words: dict[str, _Branch] = field(default_factory=dict)  # what may follow, by the stem of the next word
    slots: dict[tuple[Symbol[Any], bool], _Branch] = field(default_factory=dict)  # by the next symbol, and its "+"
    ends: list[tuple[object, Arguments]] = field(default_factory=list)  # the builders of the patterns that end here


class _PhraseDecorator(Protocol[T]):
    """Checks that a builder returns what its symbol yields, and keeps the builder's signature for other callers."""

    @overload
    def __call__(self, build: Callable[P, T], /) -> Callable[P, T]: ...
    @overload
    def __call__(self, build: Callable[P, T | None], /) -> Callable[P, T | None]: ...


class Symbol(Generic[T]):
    """A kind of phrase, whose readings are values of the type T. Patterns refer to it by its name.

    A symbol with a `scan` function has no patterns. That function is given the words and a place in them, and yields
    the readings that begin there.
    """

    named: ClassVar[dict[str, Symbol[Any]]] = {}

    def __init__(self, name: str, scan: Callable[[Words, int], Iterable[tuple[int, T]]] | None = None) -> None:
        if name in Symbol.named:
            raise ValueError(f"There is already a symbol named {name!r}.")
        self.name, self.scan = name, scan
        self.phrases: list[tuple[str, object]] = []
        Symbol.named[name] = self

    def __call__(self, pattern: str, build: Callable[..., T | None] | T = lambda value: value) -> None:
        """Adds a phrase."""
        self.phrases.append((pattern, build))

    def phrase(self, pattern: str) -> _PhraseDecorator[T]:
        """Adds a phrase whose builder is the decorated function."""

        def add(build: Callable[P, Any], /) -> Callable[P, Any]:
            self(pattern, build)
            return build

        return add

    def read(self, text: str) -> list[T]:
        """Every different reading of the whole text. A text that is too long or too hard has none."""
        words = Words(text)
        if len(words.raw) > MAX_WORDS:
            return []
        try:
            return [value for end, value in words.readings(self, 0) if end == len(words.raw)]
        except TooHard:
            return []

    @cached_property
    def tries(self) -> tuple[_Branch, _Branch | None]:
        """Its patterns as two trees. The second holds the rest of each pattern that begins with this symbol itself."""
        root = _Branch()
        for pattern, build in self.phrases:
            for parts, arguments in spellings(pattern):
                branch = root
                for part in parts:
                    if part[0] == "<":
                        key = Symbol.named[part.strip("<+>")], part[-2] == "+"
                        branch = branch.slots.get(key) or branch.slots.setdefault(key, _Branch())
                    else:
                        branch = branch.words.get(part) or branch.words.setdefault(part, _Branch())
                branch.ends.append((build, arguments))
        return root, root.slots.pop((self, False), None)


def word(name: str, value: Callable[[str], T | None]) -> Symbol[T]:
    """Makes a symbol for a single word. `value` is given the word as written, and returns its meaning or None."""

    def scan(words: Words, at: int) -> Readings[T]:
        found = value(words.raw[at])
        return [] if found is None else [(at + 1, found)]

    return Symbol(name, scan)


class Words:
    """One text that is being parsed, with the readings found so far, so that none is worked out twice."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.found = list(WORD.finditer(text))
        self.raw = [match[0] for match in self.found]
        self.stems = [*map(stem, self.raw), ""]
        self.memo: dict[tuple[object, int], Readings[Any]] = {}
        self.work = 0

    def between(self, start: int, end: int) -> str:
        """The text from the word at `start` up to the word at `end`, which is left out."""
        return self.text[self.found[start].start() : self.found[end - 1].end()]

    def readings(self, symbol: Symbol[T], at: int) -> Readings[T]:
        """Every reading of the symbol that begins with the word at `at`."""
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
            for end, value in found:  # The list grows during the loop, so longer readings are extended too.
                self._follow(tail, end, (value,), found)
        return found

    def _follow(self, branch: _Branch, at: int, values: tuple[object, ...], found: Readings[object]) -> None:
        """Adds to `found` every way to finish a pattern from here. `values` are those of its symbols so far."""
        for build, arguments in branch.ends:
            self.work += 1 + len(found) // 8
            if self.work > MAX_WORK:
                raise TooHard
            given = iter(values)
            value = build(*[next(given) if a is FROM_SYMBOL else a for a in arguments]) if callable(build) else build
            if value is not None and (at, value) not in found:
                found.append((at, value))
        if following := branch.words.get(self.stems[at]):
            self._follow(following, at + 1, values, found)
        for (symbol, with_words), following in branch.slots.items():
            for end, value in self.readings(symbol, at):
                more = (value, self.between(at, end)) if with_words else (value,)
                self._follow(following, end, values + more, found)
