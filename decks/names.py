"""Matching card names as people type them."""

import re
from collections.abc import Iterable

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from engine.model.language import fold

_DIGITS = re.compile(r"\d+")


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
