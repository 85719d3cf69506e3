"""Whose turn it is, how far it has got, and what has been counted or promised for it."""

from collections.abc import Container
from enum import StrEnum
from typing import Literal

from engine.model.ids import Ids
from engine.model.players import Player
from engine.model.records import Part
from engine.state.objects import PastEvent
from engine.state.stack import StackItem

Step = Literal[
    "heroes begin", "heroes day or night", "heroes draw", "heroes main", "heroes combat", "heroes combat begun",
    "heroes", "heroes declare", "heroes first strike", "heroes damage", "heroes end of combat", "heroes after combat",
    "heroes end", "heroes unearthed", "heroes cleanup",
    "untap", "day or night", "draw", "main", "flip", "hand", "activate", "combat", "before attack", "declare", "attack",
    "blockers", "first strike", "damage", "end of combat", "second main", "activate late", "end", "unearthed",
    "cleanup",
]  # fmt: skip
_COMBAT: tuple[Step, ...] = (  # One of these is next for as long as a combat lasts.
    "heroes first strike", "heroes damage", "heroes end of combat",
    "before attack", "declare", "attack", "blockers", "first strike", "damage", "end of combat", "second main",
)  # fmt: skip


class Pending(StrEnum):
    """A turn or a step that a side is still to take again, or to skip."""

    EXTRA_TURN = "extra turn"
    EXTRA_COMBAT = "extra combat"
    SKIP_TURN = "skip turn"
    REST = "rest"  # a turn that the Horde does not take between a campaign's levels
    SKIP_COMBAT = "skip combat"
    SKIP_UNTAP = "skip untap"
    SKIP_DRAW = "skip draw"


class Tally(StrEnum):
    """Something that is counted for each player during a turn. `abilities.Value` can ask for the first seven."""

    LIFE_LOST = "life lost"
    LIFE_GAINED = "life gained"
    DAMAGE_TAKEN = "damage taken"
    SPELLS_CAST = "spells cast"
    CARDS_DRAWN = "cards drawn"
    CREATURES_DIED = "creatures died"
    CREATURES_ATTACKED = "creatures attacked"
    IN_THIS_COMBAT = "in this combat"  # the attackers that a hero has sent since the last combat began
    UNNAMED_ATTACKS = "unnamed attacks"  # times that a hero gave combat damage as a number
    MILLED_BY_DAMAGE = "milled by damage"
    MANA_SPENT = "mana spent"  # on the Horde's spells, going by their mana values
    EXTRA_CARDS = "extra cards"  # that the Horde is to flip
    EXTRA_COMBATS = "extra combats"  # that the heroes have been given, and have not begun
    FLASHBACK_CHECKS = "flashbacks"  # times that the Horde has looked for flashback cards
    MOST_HERO_SPELLS = "their spells"  # one more than the table's answer for last turn, so that 0 means not asked


class Turn(Part):
    """The present turn."""

    number: int = 0  # the Horde's turns begun
    hero_number: int = 0  # the heroes' turns begun
    extra_turns: int = 0  # those of the heroes' that were extra, and so no set-up turns
    step: Step = "heroes begin"  # the next to be taken
    pending: tuple[tuple[Pending, Player, int], ...] = ()  # what, for HORDE or TEAM, and how many times
    tallies: tuple[tuple[Tally, Player, int], ...] = ()
    last_tallies: tuple[tuple[Tally, Player, int], ...] = ()  # the spells cast and the life lost last turn
    last_was_hordes: bool = False  # whose the last turn was; a side may take several in a row
    past: tuple[PastEvent, ...] = ()
    first_summoned: int = 0  # the first serial number given out since the heroes' turn began; 0 if it is not known
    first_newcomer: int = 0  # the first serial number to miss the heroes' beginning of combat; 0 once it has had it
    modes: tuple[tuple[int, tuple[str, ...]], ...] = ()  # each modal spell's card and its modes, the latest last
    hero_spells: tuple[StackItem, ...] = ()  # the heroes' instants and sorceries as they were cast, the latest last
    entered: Ids = ()  # the permanents that entered this turn
    created: Ids = ()  # those of them that were created as tokens
    cast_from_hand: Ids = ()  # permanents that the Horde cast from its hand this turn
    uncastable: tuple[int, ...] = ()  # cards in its hand that it may not cast again this turn (A9)

    @property
    def is_hordes(self) -> bool:
        return not self.step.startswith("heroes")

    @property
    def is_in_combat(self) -> bool:
        return self.step in _COMBAT

    @property
    def heroes_cannot_be_attacking(self) -> bool:
        """Earlier in their own turn they may be, since they can tell of a combat before or after they send it in."""
        return self.is_hordes or self.step in ("heroes unearthed", "heroes cleanup")

    def count(self, what: Tally, player: Player, amount: int) -> int:
        """Adds to a tally, and returns what it was before."""
        before = 0
        others = []
        for entry in self.tallies:
            if entry[0] is what and entry[1] == player:
                before = entry[2]
            else:
                others.append(entry)
        self.tallies = (*others, (what, player, before + amount))
        return before

    def total(self, what: Tally, players: Container[Player]) -> int:
        return sum(amount for tally, player, amount in self.tallies if tally is what and player in players)

    def schedule(self, what: Pending, side: Player, times: int = 1) -> None:
        pending = {(kind, whose): left for kind, whose, left in self.pending}
        pending[what, side] = pending.get((what, side), 0) + times
        self.pending = tuple((kind, whose, left) for (kind, whose), left in pending.items() if left > 0)

    def due(self, what: Pending, side: Player) -> int:
        return sum(left for kind, whose, left in self.pending if kind is what and whose == side)

    def consume(self, what: Pending, side: Player) -> bool:
        """Uses up one of these if it is pending, and returns whether it was."""
        if not self.pending or not self.due(what, side):
            return False
        self.schedule(what, side, -1)
        return True
