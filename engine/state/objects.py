"""Permanents, and the rest of what Magic calls objects: cards in any zone, tokens and spells."""

from __future__ import annotations

from enum import StrEnum
from typing import Literal

from engine.model.abilities import Change, TriggerEvent, Until, Zone
from engine.model.ids import Ids
from engine.model.players import HORDE, Player
from engine.model.records import Record

UNSEEN = -1  # in place of a card's index: one of the heroes' cards that the bot has not been told of
COSTLESS = "costless"  # a word of an unseen token whose mana value is known to be 0


class Mark(StrEnum):
    """Something that has happened to a permanent. A Filter can ask for one by its value."""

    NEW = "new"  # it entered this turn
    CAST = "cast"
    FROM_HAND = "from hand"
    FROM_GRAVEYARD = "from graveyard"
    CAST_FROM_GRAVEYARD = "cast from graveyard"  # in its place, since a spell enters from the stack
    FROM_EXILE = "from exile"
    CLONED = "cloned"  # it was cast as another card, and entered as a copy
    KICKED = "kicked"
    UNEARTHED = "unearthed"  # it has haste, and is exiled at the end step or if it would leave
    UNDECLARED = "undeclared"  # the bot knows of it only because an attack or a block named it
    ATTACKED = "attacked"  # a hero attacked with it this turn
    BLOCKING = "blocking"
    BORROWED = "borrowed"  # it goes back to its `lender`, or else its owner, at the end of the turn
    FROZEN = "frozen"  # it misses its next untap step
    TRANSFORMED = "transformed"
    ENCHANTED = "enchanted"
    EQUIPPED = "equipped"
    HOST_LEFT = "host left"  # an Aura whose undeclared permanent has left the battlefield
    ON_UNDECLARED = "on undeclared"  # it was last attached to a permanent that the bot does not know
    PAIRED = "paired"
    BLOCKED = "blocked"
    STRUCK_FIRST = "struck"  # it has dealt its first-strike damage
    DEATHTOUCHED = "deathtouched"
    REGENERATION_SHIELD = "regeneration shield"


class AppliedChange(Record, frozen=True):
    """A change that a spell or ability has made to one permanent, such as +2/+2 until end of turn."""

    change: Change  # its amounts are plain numbers
    until: Until
    controller: Player = HORDE  # for "next turn" and "source lost": whose effect it is
    source: int = 0  # for one that lasts while its source stays: the serial number of that permanent
    copy: int | None = None  # It makes the permanent a copy of the card with this index, but for `change`.
    since: int = 0  # It comes after the static abilities of this date or earlier. See `core.timestamps`.
    counter: str = ""  # It changes nothing, and only says when a keyword counter of this kind was last put on.
    while_counter: str = ""  # It ends when the last counter of this kind is removed.


class Permanent(Record, frozen=True):
    """A group of identical permanents, which is often a group of one. Each has a serial number of its own."""

    ids: Ids  # their serial numbers
    count: int
    letter: str  # what players call the group; only the Horde's have one
    card: int  # an index into the game's cards
    controller: Player = HORDE
    owner: Player = HORDE
    front: int = 0
    tapped: bool = False
    attacking: bool = False
    defender: Player | None = None  # the attacked hero, where that matters
    walker: int = 0  # the serial number of the attacked planeswalker
    damage: int = 0
    spare_shields: int = 0  # its regeneration shields after the first, which is a Mark
    counters: tuple[tuple[str, int], ...] = ()
    changes: tuple[AppliedChange, ...] = ()
    marks: frozenset[Mark] = frozenset()
    designations: frozenset[str] = frozenset()  # lasting words from rules text, such as "monstrous"
    used_this_turn: frozenset[str] = frozenset()  # its once-a-turn abilities that have triggered, by first words
    attached: int = 0  # the serial number of the permanent that it enchants or equips
    attached_at: int = 0  # when it was last moved to a host, on the clock of serial numbers
    cursed: Player | None = None  # the hero whom it enchants
    host: int = 0  # its own serial number while something is attached to it, which keeps it in a group of one
    paired: int = 0  # the serial number of its partner by soulbond
    chosen: str = ""  # a creature type
    x: int = 0
    kicks: int = 0
    lender: Player | None = None  # the player from whom it is borrowed, if that is not its owner

    @property
    def stolen(self) -> bool:
        return self.owner != self.controller

    @property
    def copying(self) -> AppliedChange | None:
        """The copy effect that says what it is, which is the latest."""
        return latest_copy(self.changes)

    @property
    def other_card(self) -> int | None:
        """The card that it copies, unless that is its own, as it is for a token copy with exceptions."""
        applied = self.copying
        return applied.copy if applied and applied.copy != self.card else None


def latest_copy(changes: tuple[AppliedChange, ...]) -> AppliedChange | None:
    return next((applied for applied in reversed(changes) if applied.copy is not None), None)


class GameObject(Record, frozen=True):
    """Identical objects in any zone, as they were last seen.

    With `card` as UNSEEN it is a stand-in for cards of the heroes' that the bot does not know. Then `noun` says which
    cards are meant, and a `count` of 0 means all that fit.
    """

    card: int
    count: int = 1
    zone: Zone | Literal["gone"] = "battlefield"  # "gone": it has ceased to exist, or the bot no longer tracks it
    controller: Player = HORDE
    permanent: Permanent | None = None  # kept after it has left the battlefield
    words: frozenset[str] = frozenset()  # everything that a Filter can ask of it
    power: int | None = None
    toughness: int | None = None
    times: int = 1  # how many of an ability's resolutions reach each of them
    key: int = -1  # its key on the stack; for a stand-in, that of the Awaited cards which it stands for
    candidates: Ids = ()  # for a stand-in: the declared permanents that could be meant instead
    noun: str = ""  # for a stand-in: "two creatures"
    one: str = ""  # for a stand-in: the singular, "creature"
    any_number: bool = False  # for a stand-in: its hero decides how many
    answered: bool = False  # for a stand-in: the heroes have said that `count` is how many it really was
    at_random: bool = False  # for a stand-in: the heroes must pick the cards at random
    x: int = 0  # of a spell
    kicks: int = 0  # of a spell

    @property
    def owner(self) -> Player:
        """Off the battlefield, the only cards of the heroes' that the bot knows are spells and former permanents."""
        return self.permanent.owner if self.permanent else self.controller


class UnseenChange(Record, frozen=True):
    """What was done to a hero's undeclared creatures of some kind. It is kept for any that they name later."""

    hero: Player
    has: frozenset[str]
    lacks: frozenset[str]
    applied: AppliedChange
    damage: int = 0
    shields: int = 0  # of regeneration
    any_of: frozenset[str] = frozenset()  # words, of which they must have one
    source: str = ""  # the name of its card, if the hero has to say which creatures it reached
    most: int = 0  # how many those can be; 0 for any number
    reached: Ids = ()  # the ones that they have said
    by_hand: str = ""  # its rules text, if the change had to be worked out for each creature
    counters: tuple[tuple[str, int], ...] = ()


class UnseenCounters(Record, frozen=True):
    """Counters that were put on cards still to be named, after they entered. Only those with these words got them."""

    kind: str
    count: int
    has: frozenset[str] = frozenset()
    lacks: frozenset[str] = frozenset()


class Gift(Record, frozen=True):
    """What a trigger gave to one of several unseen cards: counters of one kind, or a change."""

    source: str  # the name of the trigger's card
    counters: tuple[tuple[str, int], ...] = ()
    changes: tuple[UnseenChange, ...] = ()


class Awaited(Record, frozen=True):
    """Cards of a hero's that an effect has put onto the battlefield, and that they have still to name."""

    hero: Player
    source: str  # the name of the card that did it
    count: int  # 0 if the bot does not know how many
    types: frozenset[str] = frozenset()  # the card types that they are known to have
    tapped: bool = False
    counters: tuple[tuple[str, int], ...] = ()
    changes: tuple[UnseenChange, ...] = ()
    kinds: frozenset[str] = frozenset()  # creature or card types, of which each is known to have one
    most_value: int | None = None  # the highest mana value that they can have
    noticed_by: tuple[tuple[str, str], ...] = ()  # the triggers that their entering set off: a card's name and the text
    key: int | None = None  # the key of their stand-in, if a lasting effect is about them
    from_graveyard: bool = False
    since: int | None = None  # the lowest serial number that one of them can get; None if it is a card that came alone
    together: Ids = ()  # the permanents that are known to have entered with them
    gifts: tuple[Gift, ...] = ()  # one for each card that got it, for as long as some of them have not
    later_counters: tuple[UnseenCounters, ...] = ()
    first_later: int | None = None  # the lowest serial number of a permanent that came after them
    deaths: int = 0  # how many creatures had died that turn when they entered
    counters_by_type: tuple[UnseenCounters, ...] = ()  # Only a card with these words enters with them.
    keeps_name: bool = False  # It is a clone that goes on being called as its source is.


class PastEvent(Record, frozen=True):
    """Something that happened earlier in the turn, kept because a card may ask about it."""

    event: TriggerEvent
    obj: GameObject | None
    times: int
    amount: int = 0
    players: tuple[Player, ...] = ()
    other: GameObject | None = None
    combat: bool = False
    label: str = ""


Targeted = GameObject | Player  # only damage can have a player as its target here
