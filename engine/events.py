"""What happened, as data for the bot to word. Cards are names; a seat is from 1, and 0 is the Horde."""

from typing import Literal

from msgspec import Struct

from engine.actions import Place
from engine.model.orders import Order
from engine.model.players import HORDE, Player

Names = tuple[tuple[str, int], ...]  # each name, with how many
How = Literal[
    "milled", "unmilled", "drawn", "discarded", "destroyed", "died", "sacrificed", "exiled", "bounced", "moved", "left"
]
Why = Literal["life", "poison", "decked", "effect", "conceded", "horde spent", "scattered"]


class BaseEvent(Struct, frozen=True, kw_only=True):
    """The base class of every event."""

    source: str = ""  # the card that caused it, if one did
    times: int = 1  # how often that card's ability resolved; the event's numbers are the total


class TurnBegan(BaseEvent, frozen=True):
    """A turn of the Horde's, or of the heroes', began."""

    horde: bool
    number: int  # that side's count of its turns


class Resolved(BaseEvent, frozen=True):
    """An instant or sorcery resolved. A permanent spell gives Entered instead."""

    name: str
    front: int | None  # of the hero at whom it was aimed


class Countered(BaseEvent, frozen=True):
    """A spell or a trigger was countered."""

    name: str
    trigger: bool = False


class Entered(BaseEvent, frozen=True):
    """Permanents of one name entered the battlefield."""

    name: str
    count: int
    fronts: tuple[tuple[int, int], ...] = ()  # each Front, with how many
    hero: Player = HORDE
    created: bool = False
    tapped: bool = False
    found: bool = False  # it was in play already, and the bot has just learnt of it


class Moved(BaseEvent, frozen=True):
    """Cards went somewhere other than the battlefield. Unseen cards (library to library) are never named."""

    cards: Names
    how: How
    to: Place
    hero: Player = HORDE  # whose they were


class Revealed(BaseEvent, frozen=True):
    """Cards of the Horde's library were shown to the table."""

    cards: Names


class LordCalled(BaseEvent, frozen=True):
    """A card called a random lord from the command zone (G13)."""

    lord: str | None  # None: the command zone was empty


class LifeChanged(BaseEvent, frozen=True):
    """Life or poison changed. For the Horde, a Moved event follows with the cards milled or un-milled."""

    who: Literal["heroes", "horde", "poison"]
    change: int
    combat: bool = False
    idle: bool = False  # it is a gain of the Horde's, under rules by which that does nothing


class Changed(BaseEvent, frozen=True):
    """Permanents changed. `detail` is rules English: "+2/+2 until end of turn", "two +1/+1 counters"."""

    name: str
    count: int
    how: Literal[
        "gets", "loses", "damaged", "killed", "tapped", "untapped", "regenerated", "survived", "becomes", "attached"
    ]
    detail: str = ""  # damaged, killed: the amount to each. survived: why. becomes, attached: the name or state
    hero: Player = HORDE  # whose they are


class Attacked(BaseEvent, frozen=True):
    """The Horde attacked with so many creatures, which may be none."""

    count: int


class Portion(Struct, frozen=True):
    """What one blocker got of an attacker's damage."""

    hero: Player
    name: str
    damage: int
    dies: bool


class Split(BaseEvent, frozen=True):
    """The damage of `count` like attackers was split at random among each one's blockers (V7)."""

    name: str
    count: int
    portions: tuple[Portion, ...]


class Rolled(BaseEvent, frozen=True):
    """The bot rolled dice. `results` counts each outcome: (("paid", 3), ("not paid", 2)), or (("4", 1),)."""

    why: str  # "tax", "X", "regeneration", "may", "side", "lands"...
    results: Names


class Ordered(BaseEvent, frozen=True):
    """The heroes were told to do something with their own cards."""

    order: Order
    done: bool = False  # it was given with a question, and the heroes have carried it out


class LeftByHand(BaseEvent, frozen=True):
    """Text of `source` that the table must carry out itself."""

    text: str
    on_entering: bool = False  # It is only shown as its permanent enters, and comes again if it triggers.


class Remark(BaseEvent, frozen=True):
    """A sentence that tells the table of a ruling that was applied or a limit that was met."""

    text: str


class Ended(BaseEvent, frozen=True):
    """The game is over."""

    winner: Literal["heroes", "horde"]
    why: Why


Event = (
    TurnBegan | Resolved | Countered | Entered | Moved | Revealed | LordCalled | LifeChanged | Changed | Attacked
     | Split | Rolled | Ordered | LeftByHand | Remark | Ended
)  # fmt: skip
