"""Reads Magic's rules English as abilities: one grammar for the Horde's cards, rulings and the heroes' cards.

A phrase stands with its meaning in the module of its topic, and `parser` runs them. `reader` takes a card apart,
`paragraphs` reads each ability, and `references` settles the pronouns. What has no one exact meaning is ByHand.
"""

from engine.oracle import amounts, clauses, idle, moves, objects, prevention, status, tokens, triggers  # noqa: F401  (they add their phrases)
from engine.oracle.reader import read
from engine.oracle.typed import read_filter, read_keywords, read_token

__all__ = ["read", "read_filter", "read_keywords", "read_token"]
