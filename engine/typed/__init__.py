"""Reads what players type into the parts of an action. Each function raises Invalid for text that it cannot read."""

from engine.typed.blocks import read_block, read_blockers
from engine.typed.changes import read_changes, read_life
from engine.typed.creatures import FindCard, NamedCard, read_attack, read_declarations
from engine.typed.losses import read_lost
from engine.typed.make import MakeVerb, read_make
from engine.typed.names import read_picks

__all__ = [
    "FindCard", "MakeVerb", "NamedCard", "read_attack", "read_block", "read_blockers", "read_changes", "read_declarations",
    "read_life", "read_lost", "read_make", "read_picks",
]  # fmt: skip
