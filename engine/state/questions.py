"""What the bot is asking the table, and the answers that it has had."""

from typing import Literal

from engine.actions import Action
from engine.model.abilities import TriggerEvent
from engine.model.orders import Order
from engine.model.players import TEAM, Player
from engine.model.records import Part, Record
from engine.state.objects import GameObject


class Question(Record, frozen=True):
    """Something that the bot must ask the table before it can go on."""

    text: str
    default: int  # the likely answer
    source: str = ""  # the card that needs to know
    kind: Literal["number", "yes/no", "choice"] = "number"
    options: tuple[str, ...] = ()  # of a choice; answers count from 1
    own: bool = False  # it is a hero's choice about their own card, so only they are asked
    order: Order | None = None  # the heroes are to carry this out first


class PendingReport(Record, frozen=True):
    """A count that the heroes must give, such as creatures sacrificed, because a trigger needs it.

    These are asked together, before the next stop.
    """

    event: TriggerEvent
    words: frozenset[str]  # the kind of card
    expected: int
    hero: Player = TEAM
    sources: tuple[str, ...] = ()  # the cards that gave the orders


class Asking(Part):
    """The open question, and all that must be kept until it is answered."""

    question: Question | None = None  # the game waits for its answer
    answers: tuple[int, ...] = ()  # those given so far to the step that is asking
    action: Action | None = None  # the action that asked, to be taken again with the answers
    named_targets: tuple[GameObject | Player, ...] = ()  # those that a hero gave with a card, until it takes them
    known: tuple[tuple[str, int], ...] = ()  # the last answer to each question that a static ability needs
    reports: tuple[PendingReport, ...] = ()
