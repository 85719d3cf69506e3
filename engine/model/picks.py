"""How an action says which cards it is about. `commands.matching` finds them in the game."""

from engine.model.ids import Ids
from engine.model.records import Record


class BasePick(Record, frozen=True, tag=True, tag_field="by"):
    pass


class Named(BasePick, frozen=True):
    """Cards as a player called them, such as "3 zombies on front 2"."""

    name: str  # a name or part of one, a tile's letter, a description, or "top" or "bottom" of a pile
    count: int | None = None  # None if the player gave no number
    every: bool = False  # they said "all"
    front: int = 0
    said: str = ""  # their own words, which are only ever quoted back


class Chosen(BasePick, frozen=True):
    """`count` of these permanents, as a menu or a button gives them."""

    ids: Ids
    count: int = 1


class Keyed(BasePick, frozen=True):
    """`count` of the spells or triggers that wait under one key on the stack."""

    key: int
    count: int = 1


Pick = Named | Chosen | Keyed
Picks = tuple[Pick, ...]
