"""Matching card names as people type them."""

import re
import unicodedata
from collections.abc import Iterable

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

_NOT_LETTERS = re.compile(r"\W+|(?<!_)_(?!_)")  # A blank is part of a name: "_____ Goblin" is no Goblin.
_DIGITS = re.compile(r"\d+")


def fold(name: str) -> str:
    """A name's key: no case, accents, spaces or punctuation."""
    letters = unicodedata.normalize("NFKD", name).casefold().replace("æ", "ae").replace("&", "and")
    return _NOT_LETTERS.sub("", letters) or letters.strip()


def singulars(key: str) -> list[str]:
    """What a plural may stand for: zombies, elves, harpies, foxes, fungi, oxen, mice."""
    endings = [("s", ""), ("ves", "f"), ("ies", "y"), ("es", ""), ("i", "us"), ("en", ""), ("ice", "ouse")]
    return [key.removesuffix(plural) + single for plural, single in endings if key.endswith(plural)]


class Names:
    """Names in alphabetical order, to search by part or by likeness."""

    def __init__(self, keyed: Iterable[tuple[str, str]]) -> None:
        self._names = dict(sorted(keyed))
        self._keys = list(self._names)

    def correct(self, text: str) -> str | None:
        """The key that `text` surely means: the only one within a slip, or two slips in a long name."""
        key = fold(text)
        slips = 2 if len(key) >= 12 else 1 if len(key) >= 6 else 0
        near = process.extract(key, self._keys, scorer=OSA.distance, score_cutoff=slips, limit=2)
        if not near or (len(near) == 2 and near[0][1] == near[1][1]):
            return None
        return near[0][0] if _DIGITS.findall(key) == _DIGITS.findall(near[0][0]) else None

    def suggest(self, text: str, limit: int) -> list[str]:
        """Names that start with `text`, then those that hold it, or else those that look like it."""
        key = fold(text[:150])
        holding = [other for other in self._keys if key in other]
        found = [other for other in holding if other.startswith(key)][:limit]
        found += [other for other in holding[: 2 * limit] if not other.startswith(key)]
        if not found:
            alike = process.extract(key, self._keys, scorer=fuzz.ratio, score_cutoff=65, limit=limit)
            found = [other for other, _, _ in alike]
        return [self._names[other] for other in found[:limit]]
