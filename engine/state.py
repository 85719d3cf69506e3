"""A game, whole: its rules, cards, dice and the work still to do.

Every field of Game holds an immutable value, so a shallow copy is a snapshot. Zones hold indexes into `cards`.
"""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

from engine.abilities import Ability, Change, Effect, Event, Until, Zone
from engine.actions import Action
from engine.cards import Card
from engine.events import Todo, Why
from engine.rules import Rules

HORDE = 0  # as a player; the heroes are 1 and up
TEAM = -1  # the heroes, no matter which
UNSEEN = -1  # as a card: one of the heroes' that the bot does not know

Ids = tuple[tuple[int, int], ...]  # serial numbers, oldest first, as half-open runs
Phase = Literal["heroes", "reveal", "question", "attack", "over"]
Step = Literal[
    "heroes begin", "heroes draw", "heroes main", "heroes", "heroes end", "heroes cleanup",
    "untap", "draw", "main", "flip", "hand", "activate", "combat", "brace", "declare", "attack",
    "blockers", "first strike", "damage", "end of combat", "second main", "end", "cleanup",
]  # fmt: skip


class Data(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    pass


class Mod(Data, frozen=True):
    change: Change  # with plain numbers
    until: Until
    by: int = HORDE  # whose next turn ends it; for "source leaves", the source's serial number


class Permanent(Data, frozen=True):
    """A stack of identical permanents."""

    ids: Ids
    count: int
    letter: str
    card: int
    hero: int = HORDE  # its controller
    front: int = 0
    tapped: bool = False
    attacking: bool = False
    defender: int = 0  # the attacked hero, where that matters
    walker: int = 0  # the serial number of the attacked planeswalker
    damage: int = 0
    counters: tuple[tuple[str, int], ...] = ()
    mods: tuple[Mod, ...] = ()
    marks: frozenset[str] = frozenset()  # extra words for a Filter, and the engine's own flags
    attached: int = 0  # the serial number of its host; for a Curse, minus the seat
    chosen: str = ""  # a creature type
    x: int = 0


class Thing(Data, frozen=True):
    """Identical objects as they were last seen, in any zone."""

    card: int
    count: int = 1
    zone: Zone | Literal["gone"] = "battlefield"
    hero: int = HORDE
    permanent: Permanent | None = None  # also after it has left
    words: frozenset[str] = frozenset()
    power: int | None = None
    toughness: int | None = None
    times: int = 1  # how many of a frame's resolutions reach each
    key: int = -1  # on the stack
    blocker: tuple[int, int] | None = None  # a serial number of what it blocks, and its place among the blockers
    noun: str = ""  # the heroes' unseen cards, in rules English; `count` 0 is all of them
    one: str = ""  # the singular, when it is all of them
    at_random: bool = False
    x: int = 0  # of a spell


class Frame(Struct, omit_defaults=True):
    """An ability part-way through, standing for `times` identical resolutions. A step changes its own copy."""

    effects: tuple[Effect, ...]
    source: Thing
    times: int = 1
    aim: int = 0  # the Front that it is aimed at
    that: tuple[Thing, ...] = ()
    other: tuple[Thing, ...] = ()
    it: tuple[Thing, ...] = ()
    rest: tuple[Thing, ...] = ()
    players: tuple[int, ...] = ()  # "that player"
    target_player: int | None = None
    that_many: int = 0
    this_way: int = 0
    did: bool = False
    x: int = 0
    chosen: str = ""
    lot: bool = False  # each resolution is about all of `that`, not one of them
    pairing: Literal["all", "same", "others"] = "all"  # which of `that` each of the source's stack is about
    folded: bool = False  # it is settled that its resolutions run as one
    echo: bool = False  # a mill set it off (V11)

    @property
    def you(self) -> int:
        return self.source.hero


class Item(Data, frozen=True):
    """Spells of one card, or a trigger, waiting to resolve."""

    key: int
    card: int
    count: int = 1
    origin: Zone = "exile"
    trigger: Frame | None = None
    text: str = ""
    seen: bool = False  # the table has had its chance to answer
    cleared: bool = False  # Step was pressed on it
    stage: Literal["waiting", "cast", "resolving"] = "waiting"
    countered: bool = False  # it keeps its place, for its cast triggers and its turn of the Front
    held: bool = True  # the card is here, and not yet in another zone
    buried: bool = False  # countered into the graveyard
    copy: bool = False
    x: int = 0
    kicked: bool = False
    dealt: int = 0  # Game.dealt when it began to resolve


class Lingering(Data, frozen=True):
    ability: Ability
    frame: Frame
    until: Until
    once: bool = False


class Blocker(Data, frozen=True):
    power: int | None = None
    toughness: int | None = None
    keywords: tuple[str, ...] = ()
    name: str = ""
    words: frozenset[str] = frozenset()  # known only for a named card
    damage: int = 0
    dealt: int = 0  # with what withered it
    doomed: bool = False
    dead: bool = False


class Blocking(Data, frozen=True):
    """Identical attackers, each blocked by its own set of `blockers`."""

    number: int
    ids: Ids
    name: str
    blockers: tuple[Blocker, ...]
    outcome: Literal["", "dies", "survives"] = ""  # as the heroes declared it
    hero: int = 1  # who declared it
    through: int = 0
    regenerated: bool = False
    rolled: bool = False


class Question(Data, frozen=True):
    text: str
    default: int
    source: str = ""
    kind: Literal["number", "yes/no", "choice"] = "number"
    options: tuple[str, ...] = ()  # of a choice; answers count from 1
    own: bool = False  # a hero's choice about their own card


class Exiled(Data, frozen=True):
    """Cards that the permanent `by` has exiled or stolen."""

    by: int
    things: tuple[Thing, ...]
    returns: bool = False


class Owed(Data, frozen=True):
    """An order whose result a card watches for. These are asked together, before the next stop."""

    event: Event
    words: frozenset[str]
    expected: int
    hero: int = TEAM
    sources: tuple[str, ...] = ()


class Game(Struct, omit_defaults=True):
    rules: Rules
    cards: tuple[Card, ...]
    deck_cards: int  # how many of `cards` it began with
    heroes: int
    seed: int
    dice: int
    life: int
    library: tuple[int, ...]  # top first
    lords: tuple[int, ...] = ()
    command: tuple[int, ...] = ()
    hand: tuple[int, ...] = ()
    graveyard: tuple[int, ...] = ()  # bottom first
    exile: tuple[int, ...] = ()
    battlefield: tuple[Permanent, ...] = ()  # both sides
    poison: int = 0
    active_front: int = 0  # 0 without Fronts
    dealt: int = 0  # creatures dealt a Front so far

    turn: int = 0  # the Horde's turns begun
    hero_turn: int = 0
    extra_turns: int = 0  # of the heroes', which are no set-up turns
    step: Step = "heroes begin"  # the next to be taken
    paused: bool = False  # the table is looking at the stack
    stepping: bool = False
    stack: tuple[Item, ...] = ()  # the next to resolve first
    triggered: tuple[Item, ...] = ()  # not yet on the stack
    work: tuple[Frame, ...] = ()  # the running one last
    question: Question | None = None
    answers: tuple[int, ...] = ()
    asking: Action | None = None  # taken again once it has its answers
    aimed: tuple[Thing, ...] = ()  # the targets that a hero named, until they are used
    known: tuple[tuple[str, int], ...] = ()  # the last answers to what static abilities need to know
    owed: tuple[Owed, ...] = ()
    todo: tuple[Todo, ...] = ()
    result: Literal["heroes", "horde"] | None = None
    why: Why | Literal[""] = ""

    serial: int = 1  # of the next permanent
    keys: int = 0  # given to spells and triggers
    made: Ids = ()  # tokens that cease to exist when they leave
    from_hand: Ids = ()  # cast from hand this turn
    spent: tuple[int, ...] = ()  # cards in hand that were cast from it this turn
    granted: tuple[Ability, ...] = ()  # by hand, and on no card of the game
    lingering: tuple[Lingering, ...] = ()
    exiled: tuple[Exiled, ...] = ()
    blocks: tuple[Blocking, ...] = ()
    fog: bool = False
    override: int | None = None  # the combat damage that the heroes say they take
    pending: tuple[tuple[str, int], ...] = ()  # extra and skipped turns and steps, by side
    this_turn: tuple[tuple[str, int, int], ...] = ()  # what, which player, how much
    last_turn: tuple[tuple[str, int, int], ...] = ()  # its spells

    history: tuple[tuple[int, int], ...] = ()  # life and library as each Horde turn began
    biggest_attack: int = 0
    slain: int = 0  # Horde creatures that died

    @property
    def phase(self) -> Phase:
        if self.result:
            return "over"
        if self.question:
            return "question"
        if self.paused:
            return "reveal"
        return "attack" if self.step == "attack" else "heroes"

    @property
    def hordes_turn(self) -> bool:
        return not self.step.startswith("heroes")

    @property
    def setup_left(self) -> int:
        """Set-up turns still to come after this one."""
        return 0 if self.turn else max(0, self.rules.setup - self.hero_turn + self.extra_turns)

    def names(self, zone: tuple[int, ...]) -> list[str]:
        return [self.cards[card].name for card in zone]
