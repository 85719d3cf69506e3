"""What the heroes have declared against the Horde's attack."""

from engine.actions import Fate
from engine.model.ids import Ids
from engine.model.players import FIRST_HERO, Player
from engine.model.records import Part, Record


class Blocker(Record, frozen=True):
    """One of the heroes' blocking creatures. A size of None was not given."""

    power: int | None = None
    toughness: int | None = None
    keywords: tuple[str, ...] = ()
    name: str = ""
    words: frozenset[str] = frozenset()  # known only for a named card
    damage: int = 0
    dealt: int = 0  # the damage, with what came as -1/-1 counters
    doomed: bool = False  # by deathtouch or a "destroy"
    dead: bool = False


class Blocking(Record, frozen=True):
    """Identical attackers, each blocked by a set of creatures like `blockers`."""

    number: int  # of its line in the list of blocks
    ids: Ids
    name: str
    blockers: tuple[Blocker, ...]
    outcome: Fate = ""  # what the heroes say becomes of the attackers
    hero: Player = FIRST_HERO  # who declared it
    through: int = 0  # trample damage so far
    regenerated: bool = False
    rolled: bool = False  # its damage was split at random


class Combat(Part):
    """The state of the present combat."""

    blocks: tuple[Blocking, ...] = ()
    fog: bool = False  # all combat damage is prevented this turn
    damage_taken: int | None = None  # the combat damage that the heroes say they take, in place of the bot's figure
