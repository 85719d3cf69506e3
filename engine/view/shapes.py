"""The data in which `engine.view` reports what the table can see."""

from typing import Literal

from msgspec import Struct

from engine.model.cards import Card
from engine.model.ids import Ids
from engine.model.orders import Order
from engine.model.players import HORDE, Player


class Tile(Struct, frozen=True):
    """Identical Horde permanents. `letter` stays with them from stop to stop."""

    letter: str
    ids: Ids  # their serial numbers, for a `Chosen` pick
    card: Card
    count: int
    power: int | None  # None for a non-creature
    toughness: int | None
    keywords: tuple[str, ...]  # sorted
    front: int | None
    tapped: bool
    attacking: bool
    defender: int | None  # the attacked hero, where that matters
    walker: str | None  # the attacked planeswalker
    blocked: int  # how many of them
    damage: int
    counters: tuple[tuple[str, int], ...]
    lord: bool
    attached: str | None  # the name of its host
    partly_known: bool  # its size counts only those of the heroes' cards that the bot knows


class HeroCard(Struct, frozen=True):
    """A declared or stolen permanent on the heroes' side."""

    serial: int
    card: Card
    hero: Player
    ids: Ids
    count: int
    power: int | None  # None unless it is a creature
    toughness: int | None
    keywords: tuple[str, ...]
    partly_known: bool  # its size counts only what the bot knows
    tapped: bool
    blocking: int  # how many of them are in a block
    loyalty: int | None  # None unless it is a planeswalker
    counters: tuple[tuple[str, int], ...]
    attached: str | None
    stolen: bool
    abilities: tuple[str, ...]  # those that Activate can use


class Waiting(Struct, frozen=True):
    """Spells of one card, or a trigger of it, in the order of resolving."""

    key: int  # for a `Keyed` pick
    card: Card
    count: int
    front: int | None  # a forecast
    trigger: str | None  # its text
    aimed: bool  # it enters at its Front or goes at that hero; otherwise its Front means nothing to the table
    hero: Player = HORDE  # its controller


class BlockerFate(Struct, frozen=True):
    """What the forecast says becomes of one blocker."""

    label: str  # "3/3 deathtouch", a card's name, or "" if nothing is known of it
    hero: Player
    damage: int | None  # None if luck decides
    dies: bool | None  # None if luck decides, or its toughness is not known


class BlockFate(Struct, frozen=True):
    """`count` attackers, each blocked alike. `number` is what Block.replace takes; several may share one."""

    number: int
    attacker: str
    letter: str
    front: int | None
    count: int
    dies: bool | None  # None if luck decides
    regenerates: bool  # or may, if `dies` is None
    through: int  # trample damage, from each
    blockers: tuple[BlockerFate, ...]
    rolled: bool  # its damage is split at random
    text: str  # the block as one would type it, for editing


class Forecast(Struct, frozen=True):
    """What happens up to the next stop, if the heroes take the attack now."""

    incoming: int = 0  # life lost to combat damage
    poison: int = 0
    life_after: int = 0  # with lifelink, and every trigger until that stop
    lethal: bool | None = False  # None if luck decides
    trust: Literal["sure", "likely", "rough"] = "sure"  # luck or an answer could change it; "rough" if life rests on it
    horde_gains: int = 0
    walkers: tuple[tuple[str, int], ...] = ()  # damage to each
    blocks: tuple[BlockFate, ...] = ()
    orders: tuple[Order, ...] = ()  # those of the combat that take the heroes' permanents, or will be asked about
    guessed: tuple[str, ...] = ()  # the cards whose questions it gave the likely answer


class Notice(Struct, frozen=True):
    """Text that stays on the board while its source does."""

    kind: Literal["standing", "by hand"]
    source: str
    text: str
    count: int = 1
    hero: Player = HORDE  # the source's controller


class Watch(Struct, frozen=True):
    """Something on the heroes' side that they must report: Report(key)."""

    key: str  # at most 60 characters
    label: str  # "creature died"
    sources: tuple[str, ...]


class Coming(Struct, frozen=True):
    """What the Horde's rules still hold in store."""

    lords_due: int  # to be cast in its next turn
    next_lord: int | None  # the size of the library at which another comes
    surge_in: int | None  # 1 if its next turn is a surge
    last_stand: int  # how many creatures will return when its library runs out
    level: int
    levels: int  # 1 unless it is a campaign
    level_name: str


class LastSize(Struct, frozen=True):
    """A size that a hero blocked with in the last combat in which they gave any."""

    hero: Player
    card: Card


class Candidate(Struct, frozen=True):
    """Declared permanents that the open "which" question could be about."""

    ids: Ids
    label: str
    count: int
    hero: Player


class OpenShare(Struct, frozen=True):
    """One hero's part in the open "which" question, or the TEAM's."""

    hero: Player
    order: Order
    ordered: int  # how many cards it takes; 0 if the order leaves that open
    candidates: tuple[Candidate, ...]
    rolled: bool  # the bot offers to roll
    awaited: bool  # the game waits for this answer
