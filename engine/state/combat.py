"""The present combat: who blocks whom, and what the heroes have said about its damage."""

from engine.actions import Fate
from engine.model.ids import Ids
from engine.model.players import Player
from engine.model.records import Part, Record
from engine.state.objects import AppliedChange
from engine.state.stack import StackItem


class Blocking(Record, frozen=True):
    """Some of the Horde's attackers, each blocked by as many of the heroes' creatures as the others.

    Each entry of `blockers` has one creature for each attacker: the oldest blocks the oldest attacker, and so on.
    """

    number: int  # of its line in the list of blocks
    ids: Ids
    name: str  # the attackers'
    blockers: tuple[Ids, ...]
    outcome: Fate = ""  # what the heroes say becomes of the attackers
    through: int = 0  # the trample damage that each has dealt so far
    regenerated: bool = False
    rolled: bool = False  # its damage was split at random
    made: bool = False  # its blockers count as blocking by now, and what triggers on it has triggered


class Combat(Part):
    blocks: tuple[Blocking, ...] = ()
    held: tuple[StackItem, ...] = ()  # the Horde's triggers on those blocks, while the heroes can still respond
    fog: bool = False  # all combat damage is prevented this turn
    damage_taken: int | None = None  # the combat damage that the heroes say they take, in place of the bot's figure
    undeclared_damage: tuple[Player, int] | None = None  # what a hero adds to their attack for creatures not named
    adds_to_last: bool | None = None  # the heroes' attack is one combat with their last; None until they are asked
    earlier_parts: Ids = ()  # the heroes' creatures that have dealt their combat damage this turn
    earlier_damage: int = 0  # what those would deal as the present attack began
    by_size: tuple[tuple[Player, int], ...] = ()  # who has sent mere sizes, and what a 1/1 of theirs would deal then
    at_home: tuple[
        tuple[Ids, int], ...
    ] = ()  # the heroes' other creatures, and what each would deal, as damage triggers
    boosted_early: Ids = ()  # those that grew by what an earlier part's damage set off
    set_aside: tuple[tuple[Ids, AppliedChange], ...] = ()  # until end of combat, kept for a later part of the attack
    defenders: tuple[tuple[int, int], ...] | None = None  # once the Horde has blocked: each attacker and its blocker
    last_sizes: tuple[tuple[Player, int], ...] = ()  # the cards of the sizes that each hero last blocked with
    setting_out: Ids = ()  # the heroes' attackers, while they wait for the tokens that are made as combat begins
    first_token: int = 0  # the serial number at which those tokens start
    ends_turn: bool = False  # the heroes have ended their turn, and this attack is by new tokens that had to
