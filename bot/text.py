"""Helpers that make plain text safe and short enough for Discord."""

import re
from collections.abc import Iterable

from engine.model.language import plural

_UNSEEN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")  # controls, bidi overrides
_MARKUP = re.compile(r"[\\*_~`|\[\]<]")
_LINE_START = re.compile(r"^([ \t]*)([#>]|-(?=[ #]))", re.MULTILINE)
_LIVE = re.compile(r"(@|:(?=//)|discord(?=\.gg|(?:app)?\.com)|www(?=\.))", re.IGNORECASE)


def escape(text: str) -> str:
    """Makes `text` show as typed, with no markdown, mention or link. Labels and menus do not need this."""
    text = _MARKUP.sub(r"\\\g<0>", _UNSEEN.sub("", text))
    return _LIVE.sub("\\1\u200b", _LINE_START.sub(r"\1\\\2", text))


def length(text: str) -> int:
    """Counts UTF-16 units, which is the strictest way to count against Discord's limits."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, limit: int) -> str:
    """Cuts `text` to `limit`, ending it with an ellipsis if anything is lost."""
    if length(text) <= limit:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def one_line(text: str, limit: int) -> str:
    """Joins `text` into one line without control characters, and clips it."""
    return clip(" ".join(_UNSEEN.sub("", text).split()), limit)


def number_of(count: int, noun: str) -> str:
    return f"{count:,} {noun if count == 1 else plural(noun)}"


def listed(items: Iterable[str]) -> str:
    """Joins items as in "a, b and c"."""
    *most, last = [*items] or [""]
    comma = "; " if any(", " in item for item in most) else ", "
    return f"{comma.join(most)} and {last}" if most else last
