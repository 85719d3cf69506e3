"""Reads Magic's rules text as abilities. One grammar serves the Horde's cards, rulings and the heroes' cards.

`reader` splits a card into paragraphs, and `paragraphs` reads each one. To do so it runs the `parser` over the
`phrases`, which gives `drafts`, and then has `pronouns` work out what their words refer to. Text that does not have
exactly one meaning becomes a ByHand ability, which the players carry out themselves.
"""

from engine.oracle.fragments import read_filter, read_keywords, read_token
from engine.oracle.reader import read, renamed

__all__ = ["read", "read_filter", "read_keywords", "read_token", "renamed"]
