"""A list's shape: which lines are cards, which are titles, headings or comments, and what the headings mean."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Protocol

from decks.errors import DeckError
from decks.limits import MAX_LINE_LENGTH, MAX_LINES
from decks.lists import sheet
from decks.lists.line import Board, Knows, Line, parse, plain
from engine.model.language import fold

_HEADING_WORDS = re.compile(
    r"(?:(?:non|token|creature|sorcery|sorcerie|instant|enchantment|artifact|land|planeswalker|battle|spell|permanent"
    r"|other|misc|main|board|deck|list|horde|library|card|lord|and|the|total)s?)+"
)
_ASIDE = re.compile(
    r"(?:side|maybe)(?:board|deck)?|sb|considering|companion|acquire(?:board)?|wishlist|availabletokens"
)
_TOKENS = re.compile(r"(?:the|creature)?tokens?(?:creatures?|cards?)?")
_COMMANDERS = re.compile(r"commanders?|commandzone")
_TOTAL = re.compile(r"(?:cards?)?(?:total|cards)(?:cards)?")
_FIGURE = re.compile(r"(\d{1,9})(?: ?x\b)?")
_BULLET = re.compile(r"(?:[•·▪◦‣●○■□►☐✓]|[-–—*+>](?= |[^\W\d]))+ ?(?:\[[ x]\] )?")
_NUMBERED = re.compile(r"(\d{1,4})[.)] (.+)")
_COMMENT = re.compile(r"//|#")
_URL = re.compile(r"(?i)(?:https?://|www\.)\S+|\w+\.(?:com|net)/\S*")
_NEXT_CARD = re.compile(r"[;,] ?(?=\d+x? \w)")


@dataclass
class Outline:
    lines: list[Line] = field(default_factory=list)  # those that are meant as cards, found or not
    passed_over: list[str] = field(default_factory=list)  # guessed to be titles or headings
    total: int | None = None  # what the list says that it adds up to
    links: list[str] = field(default_factory=list)


class Lookup(Protocol):
    def knows(self, name: str) -> bool: ...
    def is_plural(self, name: str) -> bool: ...
    def resembles(self, name: str) -> bool: ...


def outline(text: str, names: Lookup) -> Outline:
    raws = re.split(r"\r\n|[\r\n\u2028\u2029]", text.rstrip())
    if len(raws) > MAX_LINES:
        raise DeckError(f"That list has {len(raws):,} lines. The limit is {MAX_LINES:,}.")
    raws = [raw if raw.isascii() else _visible(raw) for raw in raws]
    found = Outline()
    if header := sheet.header(raws):
        before = list(_lines(raws[: header[0]], names.knows, found))
        lines = [*before, *sheet.rows(raws, *header, names.knows)]
    else:
        lines = list(_lines(raws, names.knows, found))
    _sort_out(lines, names, found)
    return found


def _visible(text: str) -> str:
    return "".join(char for char in unicodedata.normalize("NFKC", text) if unicodedata.category(char) != "Cf")


def _lines(raws: list[str], knows: Knows, found: Outline) -> Iterator[Line]:
    """Every line, parsed. Blank ones have no `raw`."""
    texts = [plain(raw[:MAX_LINE_LENGTH]) for raw in raws]
    dashed = sum(bool(re.match(r"-\d", text)) for text in texts) * 2 > sum(map(bool, texts))  # bullets, not minus signs
    texts = [text.removeprefix("-") if dashed else text for text in texts]
    texts = [text[bullet.end() :] if (bullet := _BULLET.match(text)) else text for text in texts]
    steps = [int(match[1]) for text in texts if (match := _NUMBERED.fullmatch(text))]
    rising = sum(b == a + 1 for a, b in pairwise(steps))
    numbered = rising > 0 and all(b in (1, a + 1) for a, b in pairwise([0, *steps])) and rising * 2 >= len(steps) - 1
    for number, (raw, text) in enumerate(zip(raws, texts, strict=True), 1):
        start = Line(number, raw.strip()[:MAX_LINE_LENGTH])
        if numbered and (match := _NUMBERED.fullmatch(text)):
            text = match[2]
        if len(raw.strip()) > MAX_LINE_LENGTH and not _COMMENT.match(text):
            yield replace(start, name=text, problem=f"it is over {MAX_LINE_LENGTH} characters long")
        elif not any(map(str.isalnum, text)) or re.fullmatch(r"(?i)\[/?deck\b.*\]|sep=.", text):
            yield Line(number, "")
        elif _URL.fullmatch(text.strip("<>")):
            found.links.append(text.lower())
        elif _COMMENT.match(text):
            yield replace(start, name=text)
        elif re.match(r"[-−]\d", text):
            yield replace(start, name=text[1:], count=1, problem="a count cannot be negative")
        else:
            yield from _cards(start, text, knows)


def _cards(start: Line, text: str, knows: Knows) -> list[Line]:
    line = parse(start, text, knows)
    if knows(line.name):
        return [line]
    if row := sheet.unheaded(start, start.raw, knows):
        return [row]
    several = [parse(replace(start, raw=part), part, knows) for part in _NEXT_CARD.split(text)]
    return several if len(several) > 1 and any(knows(part.name) for part in several) else [line]


def _sort_out(lines: list[Line], names: Lookup, found: Outline) -> None:
    cards = [bool(line.raw) and not _COMMENT.match(line.name) and names.knows(line.name) for line in lines]
    counted = 2 * sum(line.count is not None for line, card in zip(lines, cards, strict=True) if card) > sum(cards)
    section = _ListSection(only_one=any(fold(line.raw) == "hordedeck" and line.raw.startswith("##") for line in lines))
    for index, line in enumerate(lines):
        if not line.raw:
            section.gap()
            continue
        words, after_gap = fold(_FIGURE.sub("", line.raw)), not lines[index - 1].raw
        if _COMMENT.match(line.name):
            section.begin(words, line.raw)
        elif cards[index] and not names.is_plural(line.name):
            found.lines.append(section.holding(line))
        elif (figures := _FIGURE.findall(line.raw)) and _TOTAL.fullmatch(words):
            found.total = int(figures[0])
        elif _is_heading(line, words, below := _cards_below(lines, cards, index), counted, after_gap, names):
            if not _is_standard(words) or any(int(figure) != _sum(below) for figure in figures):
                found.passed_over.append(line.raw)
            section.begin(words, line.raw)
        elif not found.lines and not cards[index] and _is_title(line, counted) and not names.resembles(line.name):
            found.passed_over.append(line.raw)
        else:
            found.lines.append(section.holding(line))


@dataclass
class _ListSection:
    """What the last heading says about the cards under it."""

    only_one: bool  # Against the Horde's export, in which one section is the deck
    board: Board = "deck"
    tokens: bool = False
    filled: bool = False

    def begin(self, words: str, raw: str) -> None:
        self.tokens, self.filled = bool(_TOKENS.fullmatch(words)), False
        if self.only_one and raw.startswith("##"):
            self.board = "deck" if words == "hordedeck" else "side"
        elif _ASIDE.fullmatch(words):
            self.board = "side"
        elif _is_standard(words) or self.board == "commander":
            self.board = "commander" if _COMMANDERS.fullmatch(words) else "deck"

    def gap(self) -> None:
        """A blank line ends a group of tokens or commanders, but not a sideboard."""
        if self.filled:
            self.begin("", "")

    def holding(self, line: Line) -> Line:
        self.filled = True
        line.board = self.board if line.board == "deck" else line.board
        line.token = "heading" if self.tokens and line.token in ("", "category") else line.token
        return line


def _cards_below(lines: list[Line], cards: list[bool], index: int) -> list[Line]:
    """The run of cards that follows a line, with any misspelt ones among them."""
    below: list[Line] = []
    for at in range(index + 1, min(len(lines), index + 300)):
        raw = lines[at].raw
        if cards[at] or (raw[:1].isdigit() and not _is_standard(fold(_FIGURE.sub("", raw)))):
            below.append(lines[at])
        elif below or raw:
            break
    return below


def _sum(lines: list[Line]) -> int:
    return sum(1 if line.count is None else line.count for line in lines)


def _is_standard(words: str) -> bool:
    return any(kind.fullmatch(words) for kind in (_HEADING_WORDS, _ASIDE, _TOKENS, _COMMANDERS))


def _is_heading(line: Line, words: str, below: list[Line], counted: bool, after_gap: bool, names: Lookup) -> bool:
    if _is_standard(words):  # "60 tokens" heads a group only if 60 follow; else it asks for cards, and names none.
        asks = line.raw[0].isdigit() or (_TOKENS.fullmatch(words) and not below)
        return not (asks and line.count) or line.count == _sum(below)
    if not below or line.problem or line.ids or line.token or line.raw[0].isdigit():
        return False
    if not names.knows(line.name) and names.resembles(line.name):
        return False
    # What is left is in the author's own words: "Big threats:", "Removal (12)", "Zombies".
    if line.raw.rstrip("*_ ").endswith(":") or re.match(r"[=~]|--", line.raw):
        return True
    if line.count is not None:  # a subtotal, which only a list that puts its counts first can show
        return line.count == _sum(below) and all(other.raw[0].isdigit() for other in below)
    return counted and (after_gap or names.knows(line.name) or line.raw.isupper() or line.raw[0] in "*_[")


def _is_title(line: Line, counted: bool) -> bool:
    says_so = bool(re.search(r"(?i)horde|deck|list|about", line.raw))
    if line.count is not None and (line.raw[0].isdigit() or not says_so):
        return False
    return not line.ids and (counted or says_so)
