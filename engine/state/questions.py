"""What the bot is asking the table, and the answers that it has had."""

from typing import Literal

from engine.actions import Action, Report
from engine.model import ids
from engine.model.ids import Ids
from engine.model.orders import Order
from engine.model.players import TEAM, Player
from engine.model.records import Part, Record
from engine.state.objects import GameObject

Sort = Literal["land", "creature", "other"]  # of permanent
EVERY_SORT: tuple[Sort, ...] = ("land", "creature", "other")


class Share(Record, frozen=True):
    """One hero's part in a "which" question, or the TEAM's if any hero's card will do."""

    hero: Player
    order: Order
    ordered: int  # how many cards it takes; 0 if the order leaves that open
    candidates: Ids = ()  # the declared permanents that it could take
    needed: bool = True  # their answer can change something, so the bot waits for it
    likely: int = 0  # how many cards it probably takes, if the order leaves that open
    run_out: bool = False  # the hero was left with no such card this turn

    @property
    def expected(self) -> int:
        """How many cards it is taken to take, if the hero gives no number."""
        return min(self.ordered, ids.size(self.candidates)) if self.run_out else self.ordered or self.likely

    @property
    def rolled(self) -> bool:
        """Whether the bot offers to roll for it."""
        return bool(self.order.picks and self.candidates)


class Given(Record, frozen=True):
    """What one hero answers to a "which" question."""

    hero: Player
    ids: Ids = ()  # the declared permanents that it took
    others: int = 0  # how many undeclared cards it took
    roll: bool = False  # the bot is to roll instead, among the declared ones and `others` undeclared ones


class WhichAnswer(Record, frozen=True):
    given: tuple[Given, ...] = ()
    others: int | None = None  # the undeclared cards of all the heroes who gave nothing; None is as many as ordered


class Counted(Record, frozen=True):
    """Which of the heroes' permanents a count could take in."""

    heroes: tuple[Player, ...] = ()
    sorts: tuple[Sort, ...] = ()
    every_land: bool = False  # each land of theirs counts

    def takes_in(self, hero: Player, sorts: tuple[Sort, ...]) -> bool:
        """Whether a permanent of this hero's, of one of these sorts, could count."""
        return any(sort in sorts for sort in self.sorts) and (hero in self.heroes or TEAM in (hero, *self.heroes))


class Question(Record, frozen=True):
    text: str
    default: int  # the likely answer
    source: str = ""  # the card that needs to know
    kind: Literal["number", "yes/no", "choice", "which"] = "number"
    options: tuple[str, ...] = ()  # of a choice; answers count from 1
    own: bool = False  # it is a hero's choice about their own card, so only they are asked
    shares: tuple[Share, ...] = ()  # of a "which"
    declared: int = 0  # of a count: how much of it the bot can see for itself
    unseen: bool = False  # the bot cannot follow the answer as cards move: they are off the battlefield, or may overlap
    counted: Counted = Counted()  # of a count of permanents


class Known(Record, frozen=True):
    """An answer that is kept, because it describes the heroes' side and is needed again and again."""

    text: str  # the question's
    answer: int
    declared: int | None = None  # as the question had it, so that the answer can follow what is declared later
    fresh: bool = False  # it was given this turn, and still holds
    unseen: bool = False  # as the question had it
    counted: Counted = Counted()  # likewise
    at_least: bool = False  # it is no longer fresh, but cards have only been added since

    def still_answers(self, question: Question) -> bool:
        """Whether the question need not be asked again."""
        return self.text == question.text and self.fresh and not (self.unseen and self.declared != question.declared)

    def is_least_for(self, question: Question) -> bool:
        """Whether the true answer is this one or more."""
        grown = self.at_least and (self.text, self.declared) == (question.text, question.declared)
        return grown or self.still_answers(question)


class RunOut(Record, frozen=True):
    """A hero has no more permanents of a kind: they sacrificed fewer than the Horde ordered, or met a wipe."""

    hero: Player
    kind: str  # "creature"
    sure: bool = True  # they said so, and the game has not stopped since for them to play another


class Asking(Part):
    question: Question | None = None  # the game waits for its answer
    answers: tuple[int | WhichAnswer, ...] = ()  # those given so far to the step that is asking
    given: tuple[Given, ...] = ()  # by the heroes who have answered the present "which" question
    action: Action | None = None  # the action that asked, to be taken again with the answers
    later: tuple[Action, ...] = ()  # those that were given together with it, and are still to be taken
    named_targets: tuple[GameObject | Player, ...] = ()  # those that a hero gave with a card, until it takes them
    known: tuple[Known, ...] = ()
    just_said: tuple[tuple[Question, int], ...] = ()  # answers that hold until an order or a stop could change them
    remarked: tuple[tuple[str, str], ...] = ()  # the remarks that are made once a game, each after its card's name
    run_out: tuple[RunOut, ...] = ()  # this turn
    assumed_deaths: tuple[Player, ...] = ()  # one for each death that was counted without its hero saying which it was
    counted_kinds: tuple[tuple[str, Player, int], ...] = ()  # a report that an order made needless, whose, how often

    def keep(self, new: Known) -> None:
        """Remembers an answer, in place of any earlier one to that question."""
        self.known = (*(each for each in self.known if each.text != new.text), new)

    def lands_to_come(self, heroes: tuple[Player, ...]) -> int:
        """How many lands these heroes have played at the table that have still to enter for the bot."""
        lands = (each for each in self.later if isinstance(each, Report) and each.later_lands)
        return sum(each.count for each in lands if each.hero in heroes)
