"""What the heroes are told to do with cards that the bot cannot see. The bot puts these into words."""

from __future__ import annotations

from typing import Literal

from engine.model.abilities import Until, Zone
from engine.model.players import HORDE, Player
from engine.model.records import Record


class TheirCards(Record, frozen=True):
    """Which of a hero's cards an order is about."""

    noun: str  # as a card would say it: "two nonblack creatures"
    count: int = 1  # 0 is all that fit
    zone: Zone = "battlefield"
    creatures: bool = False  # only creatures fit
    at_random: bool = False


class Duration(Record, frozen=True):
    """How long something lasts. "Source leaves" is about the source of the order."""

    until: Until
    hordes: bool = True  # "next turn" is the Horde's, and not the heroes'


class BaseTask(Record, frozen=True, tag=True, tag_field="do"):
    pass


Verb = Literal[
    "choose",
    "counter",
    "cast",  # they may
    "copy",  # as a token
    "discard",
    "exile if it dies",  # this turn
    "freeze",  # leave it tapped in the next untap step
    "look at",
    "regenerate",
    "remove from combat",
    "return",  # from exile
    "reveal",
    "sacrifice",
    "tap",
    "transform",
    "untap",
]


class SimpleTask(BaseTask, frozen=True):
    verb: Verb
    cards: TheirCards


class DestroyTask(BaseTask, frozen=True):
    cards: TheirCards
    no_regeneration: bool = False


class MoveTask(BaseTask, frozen=True):
    cards: TheirCards
    to: Zone
    place: Literal["top", "bottom", "shuffle"] = "top"  # in a library
    depth: int = 0  # cards left above it
    tapped: bool = False
    counters: tuple[tuple[str, int], ...] = ()
    until_source_leaves: bool = False


class GiveTask(BaseTask, frozen=True):
    """The Horde, or another hero, gains control of them."""

    cards: TheirCards
    duration: Duration = Duration("forever")
    to: Player = HORDE


class DamageTask(BaseTask, frozen=True):
    cards: TheirCards
    amount: int
    keywords: tuple[str, ...] = ()  # those of the source that change what the damage does


class CountersTask(BaseTask, frozen=True):
    cards: TheirCards
    kind: str
    count: int
    remove: bool = False


class ChangeTask(BaseTask, frozen=True):
    cards: TheirCards
    change: str  # as a card would say it: "get -2/-2"
    duration: Duration


class DesignateTask(BaseTask, frozen=True):
    cards: TheirCards
    word: str  # "monstrous"


class AttachTask(BaseTask, frozen=True):
    cards: TheirCards
    attachment: str  # the name of the Aura or Equipment


class LibraryTask(BaseTask, frozen=True):
    verb: Literal["draw", "mill", "scry", "surveil", "shuffle"]
    count: int = 0


class TokensTask(BaseTask, frozen=True):
    name: str
    count: int
    size: str = ""  # "2/2"
    colors: tuple[str, ...] = ()
    text: str = ""
    tapped: bool = False


class CopySpellTask(BaseTask, frozen=True):
    name: str


class ProliferateTask(BaseTask, frozen=True):
    by_horde: bool  # then it adds only to -1/-1 counters


class TurnTask(BaseTask, frozen=True):
    extra: bool  # or else skipped
    part: str  # "combat", "untap" or "draw"


class WrittenTask(BaseTask, frozen=True):
    """A card's own words, which the bot passes on as they are."""

    text: str


CardsTask = (
    SimpleTask | DestroyTask | MoveTask | GiveTask | DamageTask | CountersTask | ChangeTask | DesignateTask | AttachTask
)
Task = CardsTask | LibraryTask | TokensTask | CopySpellTask | ProliferateTask | TurnTask | WrittenTask


class Order(Record, frozen=True):
    """A task for one hero, or for the TEAM."""

    hero: Player
    task: Task
    source: str = ""  # the card that gave it
    times: int = 1
    picks: int = 0  # how many cards must be picked at random, for which the bot offers a roll
    removes: bool = False  # it may take a declared card off the battlefield
