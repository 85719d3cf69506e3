"""A list's shape: which lines are cards, which are titles, headings or comments, and what the headings mean."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from decks.errors import DeckError
from decks.limits import MAX_LINE_LENGTH, MAX_LINES
from decks.lists import sheet
from decks.lists.line import Board, Knows, Line, parse, plain
from decks.names import fold

_HEADING_WORDS = re.compile(
    r"(?:(?:non|token|creature|sorcery|sorcerie|instant|enchantment|artifact|land|planeswalker|battle|spell|permanent"
    r"|other|misc|main|board|deck|list|horde|library|card|lord|and|the|total)s?)+"
)
_ASIDE = re.compile(
    r"(?:side|maybe)(?:board|deck)?|sb|considering|companion|acquire(?:board)?|wishlist|availabletokens"
)
_TOKENS = re.compile(r"(?:the|creature)?tokens?(?:creatures?|cards?)?")
_COMMANDERS = re.compile(r"commanders?|commandzone")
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


def outline(text: str, knows: Knows, resembles: Knows) -> Outline:
    """`resembles` says whether a name may be a misspelt card, and so must not be taken for a heading."""
    raws = re.split(r"\r\n|[\r\n\u2028\u2029]", text.rstrip())
    if len(raws) > MAX_LINES:
        raise DeckError(f"That list has {len(raws):,} lines. The limit is {MAX_LINES:,}.")
    raws = [raw if raw.isascii() else _visible(raw) for raw in raws]
    found = Outline()
    if header := sheet.header(raws):
        before = list(_lines(raws[: header[0]], knows, found))
        lines = [*before, *sheet.rows(raws, *header, knows)]
    else:
        lines = list(_lines(raws, knows, found))
    _sort_out(lines, knows, resembles, found)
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


def _sort_out(lines: list[Line], knows: Knows, resembles: Knows, found: Outline) -> None:
    cards = [bool(line.raw) and not _COMMENT.match(line.name) and knows(line.name) for line in lines]
    counted = 2 * sum(line.count is not None for line, card in zip(lines, cards, strict=True) if card) > sum(cards)
    one_section = any(fold(line.raw) == "hordedeck" and line.raw.startswith("##") for line in lines)
    board: Board = "deck"
    tokens = filled = False  # under a heading of tokens; a card has come since the heading
    for index, line in enumerate(lines):
        if not line.raw:
            if filled:
                tokens, board = False, "deck" if board == "commander" else board
            continue
        comment = _COMMENT.match(line.name)
        words = fold(re.sub(r"\d+(?: ?x\b)?", "", line.raw))
        known = any(kind.fullmatch(words) for kind in (_HEADING_WORDS, _ASIDE, _TOKENS, _COMMANDERS))
        figures = [int(figure) for figure in re.findall(r"\d{1,9}", line.raw)]
        below = _cards_below(lines, cards, index) if not cards[index] or words.endswith("s") else []
        if known and len(figures) == 1 and re.fullmatch(r"(?:cards?)?(?:total|cards)(?:cards)?", words):
            found.total = figures[0]
        elif comment or (known and not cards[index] and (not figures or below)):
            tokens, filled = bool(_TOKENS.fullmatch(words)), False
            if one_section and line.raw.startswith("##"):
                board = "deck" if words == "hordedeck" else "side"
            elif _ASIDE.fullmatch(words):
                board = "side"
            elif known or board == "commander":
                board = "commander" if _COMMANDERS.fullmatch(words) else "deck"
        elif _is_heading(line, cards[index], below, counted) and (cards[index] or not resembles(line.name)):
            found.passed_over.append(line.raw)
            tokens, filled, board = False, False, "deck" if board == "commander" else board
        elif not found.lines and _is_title(line, counted) and not cards[index] and not resembles(line.name):
            found.passed_over.append(line.raw)
        else:
            filled = True
            line.board = board if line.board == "deck" else line.board
            line.token = "heading" if tokens and line.token in ("", "category") else line.token
            found.lines.append(line)


def _cards_below(lines: list[Line], cards: list[bool], index: int) -> list[Line]:
    """The run of cards that follows a line, a misspelt one among them too."""
    below: list[Line] = []
    for at in range(index + 1, min(len(lines), index + 300)):
        if cards[at] or lines[at].raw[:1].isdigit():
            below.append(lines[at])
        elif below or lines[at].raw:
            break
    return below


def _is_heading(line: Line, card: bool, below: list[Line], counted: bool) -> bool:
    """For a heading in the author's own words: "Big threats:", "Removal (12)", "Zombies"."""
    if not below or line.problem or line.ids or line.raw[0].isdigit():
        return False
    if line.raw.rstrip("*_ ").endswith(":") or re.match(r"[=~]|--", line.raw):
        return True
    if line.count is not None:  # a subtotal, which only a list that puts its counts first can show
        first = all(other.raw[0].isdigit() for other in below)
        return first and line.count == sum(other.count or 1 for other in below)
    return counted and (card or line.raw.isupper() or line.raw.startswith(("**", "[b]", "__")))


def _is_title(line: Line, counted: bool) -> bool:
    if line.count is not None and (line.raw[0].isdigit() or not re.search(r"(?i)horde|deck|list", line.raw)):
        return False
    return not line.ids and (counted or bool(re.search(r"(?i)horde|deck|list|about", line.raw)))
