"""One line of a list, taken apart into a count, a name and what is said about it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from decks.facts import UUID
from decks.tokens import COLOR

Board = Literal["deck", "commander", "side"]
Knows = Callable[[str], bool]  # whether this is the name of a card


@dataclass
class Line:
    number: int
    raw: str
    name: str = ""
    count: int | None = None
    board: Board = "deck"
    # word: "Zombie Token". mark: "[token]", for a real card. heading, category: it is only filed under tokens.
    token: Literal["", "category", "heading", "word", "mark"] = ""
    ids: tuple[str, ...] = ()
    set: str = ""
    size: str = ""
    colors: str = ""
    keywords: str = ""
    remark: str = ""  # words that were passed over
    problem: str = ""


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_N = r"(\d{1,3}(?:,\d{3})+|\d+)(?:\.00?)?"
_TIMES = r"(?:[x×*]|copies(?: of)?|copy of|times|pcs)"
_SIZE = r"(?:\d{1,4}|[*x])/(?:\d{1,4}|[*x])"
_COLORS = rf"{COLOR}(?:(?:,? and |[,/ -] ?){COLOR})*"
_COUNT = _pattern(rf"[x×]? ?{_N} ?{_TIMES}?")
_COUNTS_BEFORE = (
    _pattern(rf"[(\[]?[x×]? ?{_N}(?: ?{_TIMES})?[)\]]?(?:[ ,;:|]+(?:[-–—] )?|[.)] |[-–—](?=[^\W\d]))(.+)"),
    _pattern(rf"{_N} ?[x×]([^\W\d].*)"),
    _pattern(rf"{_N}([^\W\d].*)"),
)
_COUNT_AFTER = _pattern(rf"(.*?[^ ,;:|=])(?:(?: [-–—])?[ ,;:|=]+|(?=[x×]))(?P<x>[x×*] ?)?{_N}(?P<times> ?{_TIMES})?")
_AGAINST_THE_HORDE = _pattern(
    rf"(\d+) (\S+) (token|creature|instant|sorcery|artifact|enchantment) \S+ (.+?)(?: {UUID})+"
)
_MARKUP = _pattern(r"\[/?(?:b|i|u|c|cards?|mtg|list|\*)(?:=[^\]]*)?\]|\[\[|\]\]|\*\*|__|`|</?(?:li|b|br|p) ?/?>")
_LINK = _pattern(r"\[([^\[\]]+)\]\(<?https?://[^)]*\)")
_BRACKETED = _pattern(
    r"(?P<rest>.+?) ?(?P<note>\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}|<[^<>]*>|\*[\w -]+\*|\^[^^]*\^)"
    r"(?P<collector> (?!x\d+$|\d+x$)(?:\w{1,5}-)?[a-z]{0,2}\d{1,5}[a-z★†*]{0,2})?"
)
_SET = _pattern(r"([a-z\d]{2,6})(?:[:# -]#?\d\w*\W?)?")
_SET_BEFORE = _pattern(r"\[([a-z\d]*)(?:[:#][^\]]*)?\] (.+)")
_SET_AFTER_BAR = _pattern(r"(.+?)\|([a-z\d]{2,6})(?:\|\S*)?")
_TOKEN_MARK = _pattern(r"(?:(?:counts?|used?|played) )?(?:as )?(?:an? |the )?(?:small |large |big )?tokens?")
_STANDS_FOR = r"(?:as|=|->|→|(?:stand[ -]?ins?|prox(?:y|ies)|stands? in|standing in) for) (?:an? )?(.+ tokens?)"
_DESCRIPTION = _pattern(rf"(?P<size>{_SIZE})?,? ?(?P<colors>{_COLORS})?,? ?(?:with )?(?P<keywords>.*)")
_ASIDE = _pattern(r"side ?board|side|sb|maybe ?(?:board)?|considering|acquire|wishlist|.*\{nodeck\}.*")
_TOKEN_PARTS = (
    _pattern(r"(?P<rest>.+?),? (?:- )?(?P<token>(?:(?:artifact |enchantment )?creature )?tokens?)(?: cards?)?"
             r"(?: with (?P<keywords>.+))?"),
    _pattern(r"(?P<token>tokens?)(?::| -|,)? (?P<rest>.+)"),
    _pattern(rf"(?P<size>{_SIZE}) (?:(?P<colors>{_COLORS}) )?(?P<rest>.+)"),
    _pattern(rf"(?P<rest>.+?),? (?:- )?(?P<size>{_SIZE})(?: (?P<colors>{_COLORS}))?"),
    _pattern(rf"(?P<colors>{_COLORS}) (?P<size>{_SIZE}) (?P<rest>.+)"),
)  # fmt: skip
_COLOR_BEFORE = _pattern(rf"({_COLORS}) (.+)")


def count_in(text: str) -> int | None:
    """The number in "4", "4x" or "x4"."""
    match = _COUNT.fullmatch(text)
    return _number(match[1]) if match else None


def _number(digits: str) -> int:
    return int(digits.replace(",", ""))


def plain(text: str) -> str:
    """Without a forum's or a chat's markup."""
    return " ".join(_MARKUP.sub("", _LINK.sub(r"\1", text)).split())


def parse(start: Line, text: str, knows: Knows) -> Line:
    """Of the ways to read `text`, the first that names a card, or else the first. Names can hold digits and dashes."""
    start = replace(start, ids=(*start.ids, *re.findall(UUID, text.lower())))
    if match := _AGAINST_THE_HORDE.fullmatch(text):
        count, set_code, kind, name = match.groups()
        return replace(
            start, count=int(count), set=set_code.lower(), name=name, token="word" if kind == "token" else ""
        )
    text = _pattern(UUID).sub("", text).strip(" ,;|")
    if aside := re.match(r"(?i)sb: ?", text):
        start.board, text = "side", text[aside.end() :]
    text, *tags = re.split(r" #(?!\d+$)", text)
    for tag in tags:
        file_under(start, tag.strip("! "))
    first = None
    for reading in _readings(start, text, knows):
        if knows(reading.name):
            return reading
        first = first or reading
    return first or start


def _readings(start: Line, text: str, knows: Knows) -> Iterator[Line]:
    cuts = [(text, ""), *((text[: m.start()], text[m.end() :]) for m in re.finditer(r" (?://|--?|[–—]|<-+) ?", text))]
    for kept, remark in cuts[:4]:
        matches = [pattern.fullmatch(kept) for pattern in _COUNTS_BEFORE if start.count is None]
        for count, rest in [*((_number(m[1]), m[2]) for m in matches if m), (start.count, kept)]:
            line = replace(start, count=count, name=rest)
            while _peel(line, knows):
                line.name = line.name.strip(" ,;")
            if remark:
                _annotate(line, remark, "")
            yield line


def _peel(line: Line, knows: Knows) -> bool:
    """Takes one more thing off the name, if there is one."""
    name = line.name
    after = _COUNT_AFTER.fullmatch(name)
    if knows(name) and not (after and line.count is None and knows(after[1])):
        return False
    if match := _BRACKETED.fullmatch(name):
        note = match["note"]
        printing = _SET.fullmatch(note[1:-1]) and not _pattern(rf"tokens?|{COLOR}").fullmatch(note[1:-1])
        if printing or not match["collector"]:
            line.name = match["rest"]
            _annotate(line, note[1:-1].strip(), note[0])
            return True
    if after and (line.count is None or after["x"] or after["times"]):
        line.name = after[1]
        _count(line, _number(after[3]))
    elif match := _SET_BEFORE.fullmatch(name):
        line.name = match[2]
        _annotate(line, match[1], "[")
    elif match := _SET_AFTER_BAR.fullmatch(name):
        line.name, line.set = match[1], match[2].lower()
    elif match := _pattern(rf".+ {_STANDS_FOR}").fullmatch(name):
        line.name = match[1]
    elif match := _pattern(r"(.+) as (?:an? )?tokens?").fullmatch(name):
        line.name, line.token = match[1], "mark"
    else:
        return _peel_token(line)
    return True


def _peel_token(line: Line) -> bool:
    for pattern in _TOKEN_PARTS:
        if match := pattern.fullmatch(line.name):
            parts = match.groupdict()
            line.name = parts["rest"]
            line.token = "word" if parts.get("token") else line.token
            _describe(line, parts)
            return True
    if line.token == "word" and (match := _COLOR_BEFORE.fullmatch(line.name)):
        line.colors, line.name = match.groups()
        return True
    return False


def _describe(line: Line, parts: dict[str, str]) -> None:
    line.size = (parts.get("size") or line.size).lower().replace("x", "*")
    line.colors = parts.get("colors") or line.colors
    line.keywords = parts.get("keywords") or line.keywords


def _count(line: Line, count: int) -> None:
    if line.count not in (None, count):
        line.problem = "it has two different counts"
    line.count = count


def _annotate(line: Line, note: str, bracket: str) -> None:
    description = _DESCRIPTION.fullmatch(note)
    if (count := count_in(note)) is not None and bracket != "{":
        _count(line, count)
    elif _TOKEN_MARK.fullmatch(note) and (bracket, note) != ("[", "Tokens"):  # That one is a deck site's category.
        line.token = "mark"
    elif match := _pattern(_STANDS_FOR).fullmatch(note):
        line.name = match[1]
    elif description and (description["size"] or (description["colors"] and not description["keywords"])):
        _describe(line, description.groupdict())
        if _TOKEN_MARK.fullmatch(line.keywords):
            line.token, line.keywords = "word", ""
    elif any([file_under(line, category.strip()) for category in note.split(",")]):  # noqa: C419 (each has effect)
        pass
    elif bracket and bracket in "([" and (match := _SET.fullmatch(note)):
        line.set = match[1].lower()
    elif bracket in ("", "("):
        line.remark = note
        if line.count is None and re.search(r"\d", note):
            line.problem = "put its count first"


def file_under(line: Line, category: str) -> bool:
    """Applies a deck site's category, and says whether it means anything."""
    if _ASIDE.fullmatch(category):
        line.board = "side"
    elif re.fullmatch(r"(?i)cmdr|commanders?(\{\w+\})*", category):
        line.board = "commander" if line.board == "deck" else line.board
    elif category.lower() in ("token", "tokens"):
        line.token = line.token or ("mark" if category.lower() == "token" else "category")
    else:
        return False
    return True
