"""The labels of autocomplete's choices.

Discord's apps, on phones above all, often send a choice's label in place of its value. So a label is always the value
itself, followed by any remark between marks that nobody types, and remarks are dropped from whatever comes back.
"""

import re
from typing import NamedTuple

from bot.text import length, one_line

LIMIT = 100  # of a label, and of a value
_REMARK = re.compile(" ?‹[^‹›]*›")
_WITHOUT_MARKS = str.maketrans("‹›", "<>")


class Suggestion(NamedTuple):
    """What an option could be given, and what would help the user to choose it."""

    value: str | int
    remark: str = ""

    @property
    def label(self) -> str:
        value = one_line(str(self.value), LIMIT)
        room = LIMIT - length(f"{value} ‹›")
        if not self.remark or room < 2:
            return value
        return f"{value} ‹{one_line(self.remark.translate(_WITHOUT_MARKS), room)}›"


def without_remarks(text: str) -> str:
    """What an option's text means, if it is a label, or labels with more typed around them."""
    return _REMARK.sub("", text)
