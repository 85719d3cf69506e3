"""One action in progress. Nearly every function of the rules takes a Context first, as `ctx`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from engine.core.board import Board
from engine.core.characteristics import Characteristics
from engine.core.watched import Watched, watched_by
from engine.events import Event, Moved, Ordered, Remark, Revealed
from engine.model.abilities import Effect
from engine.model.ids import Ids
from engine.model.orders import CardsTask, GiveTask, LibraryTask, MoveTask, Order, Task, TokensTask, WrittenTask
from engine.model.players import HORDE, Player
from engine.model.rules import MAX_WORK
from engine.state.game_state import GameState
from engine.state.objects import Permanent
from engine.state.questions import EVERY_SORT, Known, Question, Sort, WhichAnswer

FORECASTS = 8  # A stop may need several, so each gets this share of the work that an action may take.


class AnswerNeeded(Exception):
    """The step needs an answer from the table. It is rolled back, and taken again when the answer is in."""

    def __init__(self, question: Question) -> None:
        self.question = question


class Acting(NamedTuple):
    """The ability that is at work, to which events and orders are credited."""

    name: str = ""  # of its card
    times: int = 1  # how many of its resolutions are running as one
    from_mill: bool = False  # a mill set it off (V11)
    silent: bool = False  # it is a hero's own business, which draws no order
    effect: Effect | None = None  # the step of it that is being carried out


NOBODY = Acting()


@dataclass(slots=True)
class Peek:
    """What a reading met that it would have had to ask or roll for. See `Context.peeking`."""

    unsure: bool = False
    questions: list[Question] = field(default_factory=list)


@dataclass(slots=True)
class Answers:
    """How far the present step has got through the answers that it was given."""

    used: int = 0
    choices: list[int] = field(default_factory=list)  # a hero's own choices, which came with the action


@dataclass(slots=True)
class Budget:
    """The work done so far, by which an endless loop or too large a job is cut (A10).

    It is counted, and not timed, so that a game replays the same. A unit is about what it takes to look at one group.
    """

    work: int = 0
    limit: int = MAX_WORK
    cuts: int = 0
    last_card: str = ""  # it is blamed if cutting does not help


@dataclass(slots=True)
class Totals:
    """What a forecast wants to know of the game that it has played forward."""

    fronts: dict[int, int] = field(default_factory=dict)  # the Front of each spell resolved, by its key
    incoming: int = 0  # combat damage to the heroes
    horde_gained: int = 0
    walker_damage: Counter[str] = field(default_factory=Counter)
    wounds: list[tuple[Ids, int]] = field(default_factory=list)  # damage to each of some of the heroes' creatures
    rolled_for: list[Ids] = field(default_factory=list)  # the creatures whose regeneration was rolled for
    struck_by: list[tuple[Ids, Player]] = field(default_factory=list)  # the Horde's creatures, and who last hit them
    saw_library: bool = False  # cards of the library came to light
    unfinished: bool = False  # it was too much work
    guessed: list[str] = field(default_factory=list)  # the card behind each question that took its default, or ""
    life_before_guess: int | None = None  # the heroes' life at the first of those
    orders: list[Order] = field(default_factory=list)  # those that take the heroes' permanents, or were asked about


def _sorts_moved(order: Order) -> tuple[Sort, ...]:
    """The sorts of permanent that an order plainly could bring to a hero, or take from them."""
    task = order.task
    if isinstance(task, TokensTask):
        return ("creature", "other") if task.size else ("other",)
    moves = isinstance(task, GiveTask) or (isinstance(task, MoveTask) and task.to == "battlefield")
    if isinstance(task, CardsTask) and (order.removes or moves):
        return ("creature", "other") if task.cards.creatures else EVERY_SORT
    return ()


class Context:
    """A working copy of the game, the events so far, and the means to ask the table and to give it orders."""

    def __init__(self, game: GameState, *, forecast: bool = False) -> None:
        self.game = game.snapshot()
        self.forecast = forecast  # then no event is kept
        self.skips_stops = forecast  # then no spell waits for the table, and each question takes its default
        self.events: list[Event] = []
        self.acting = NOBODY
        self.doer = HORDE  # the hero whose card or command is at work, who gets the credit for it
        self.countered = False  # a trigger on being targeted has countered the spell or ability that is under way
        self.entering: Ids = ()  # the permanents whose first counters are still being gathered
        self.replacing: Ids = ()  # the permanents that are doing something in place of a draw
        self.answers = Answers()
        self.budget = Budget(limit=MAX_WORK // FORECASTS if forecast else MAX_WORK)
        self.totals = Totals()
        self.peek: Peek | None = None
        self.last_board: Board | None = None  # `layers.board` keeps it, and checks that it still holds
        self.rows: dict[object, dict[Permanent, Characteristics]] = {}  # `layers` keeps what it has worked out here
        self._watched = watched_by(game.cards, game.granted)

    @property
    def watched(self) -> Watched:
        """What the game's cards care about."""
        game, known = self.game, self._watched
        if known.cards is not game.cards or known.granted is not game.granted:
            self._watched = watched_by(game.cards, game.granted)
        return self._watched

    @contextmanager
    def credited_to(self, name: str) -> Iterator[None]:
        outer, self.acting = self.acting, Acting(name)
        try:
            yield
        finally:
            self.acting = outer

    def emit(self, event: Event) -> None:
        if not self.forecast:
            self.events.append(self._credited(event))
        elif isinstance(event, Revealed) or (isinstance(event, Moved) and event.how in ("milled", "drawn")):
            self.totals.saw_library = True
        elif isinstance(event, Ordered) and (event.done or event.order.removes):
            self.totals.orders.append(event.order)

    def _credited(self, event: Event) -> Event:
        name, times = self.acting.name, self.acting.times
        return replace(event, source=name, times=times) if name and not event.source else event

    def remark(self, text: str) -> None:
        """Tells the table of a ruling or a limit, once."""
        if self._credited(Remark(text)) not in self.events:
            self.emit(Remark(text))

    def remark_once_a_game(self, text: str) -> None:
        """Like `remark`, for a limit that the card at work would bring up every turn."""
        if (self.acting.name, text) not in self.game.asking.remarked:
            self.game.asking.remarked += ((self.acting.name, text),)
            self.remark(text)

    def order(self, hero: Player, task: Task, *, times: int = 1, picks: int = 0, removes: bool = False) -> None:
        """Tells a hero, or the team, to do something."""
        self.give(Order(hero, task, self.acting.name, times, picks, removes))

    def give(self, order: Order, *, moves_cards: bool = True) -> None:
        asking = self.game.asking
        only_draws = isinstance(order.task, LibraryTask) and order.task.verb == "draw"  # The battlefield is as it was.
        asking.just_said = tuple(
            (asked, answer) for asked, answer in asking.just_said if asked.own or (only_draws and not asked.unseen)
        )  # No order changes what a hero has chosen.
        if not order.removes and isinstance(order.task, TokensTask | MoveTask | GiveTask | WrittenTask):
            asking.run_out = ()  # It may bring them a permanent.
        if moves_cards:
            self.doubt_unseen_counts(only_added=isinstance(order.task, LibraryTask) and order.task.verb == "mill")
        if sorts := _sorts_moved(order):
            self.doubt_permanents(order.hero, sorts)
        if self.acting.silent:
            return
        self.emit(Ordered(order))
        orders = self.game.orders
        for index, earlier in enumerate(orders):
            if replace(earlier, times=order.times) == order:
                self.game.orders = (
                    *orders[:index],
                    replace(order, times=earlier.times + order.times),
                    *orders[index + 1 :],
                )
                return
        self.game.orders = (*orders, order)

    def ask(self, question: Question) -> int:
        """The table's answer. If it has not been given yet, this raises AnswerNeeded."""
        if self.peek:
            self.peek.unsure = True
            self.peek.questions.append(question)
            return self.last_answer(question)
        if question.own and self.answers.choices and self.answers.used == len(self.game.asking.answers):
            self.game.asking.answers += (self.answers.choices.pop(0),)
        answer = self._next_answer(question)
        if not isinstance(answer, int):
            return question.default
        return min(max(answer, 1), len(question.options)) if question.options else answer

    def ask_which(self, question: Question) -> WhichAnswer:
        """Like `ask`, for a "which" question."""
        answer = self._next_answer(question)
        return answer if isinstance(answer, WhichAnswer) else WhichAnswer(others=answer)

    def _next_answer(self, question: Question) -> int | WhichAnswer | None:
        """A forecast has none."""
        given = self.game.asking.answers
        if self.answers.used < len(given):
            self.answers.used += 1
            return given[self.answers.used - 1]
        if self.skips_stops:
            if not self.totals.guessed:
                self.totals.life_before_guess = self.game.team.life
            self.totals.guessed.append(question.source or self.acting.name)
            return None
        raise AnswerNeeded(replace(question, source=question.source or self.acting.name))

    def ask_once(self, question: Question) -> int:
        """Like `ask`, for a fact about the heroes' cards. The answer holds until an order or a stop could change it."""
        if self.peek:
            return self.ask(question)
        said = dict(self.game.asking.just_said)
        if question not in said:
            said[question] = self.ask(question)
            self.game.asking.just_said += ((question, said[question]),)
        return said[question]

    def answer_ahead(self, text: str, answer: int) -> None:
        """Keeps until the next stop what a hero's choice has settled of a question that their card is about to ask."""
        self.game.asking.just_said = ((Question(text, 0, own=True), answer), *self.game.asking.just_said)

    def recall(self, question: Question) -> int:
        """Like `ask`, for something about the heroes' side that is asked at most once a turn."""
        asking = self.game.asking
        if self.peek or any(known.still_answers(question) for known in asking.known):
            return self.ask(question) if self.peek else self.last_answer(question)
        answer = self.ask(replace(question, default=self.last_answer(question)))
        asking.keep(Known(question.text, answer, question.declared, True, question.unseen, question.counted))
        return answer

    def doubt_unseen_counts(self, *, only_added: bool = False) -> None:
        """A hero's cards have moved, so what they said of their hand or graveyard is asked again when it matters."""
        asking = self.game.asking
        if held := {known for known in asking.known if known.unseen and (known.fresh or known.at_least)}:
            asking.known = tuple(
                replace(known, fresh=False, at_least=only_added) if known in held else known for known in asking.known
            )

    def doubt_permanents(self, hero: Player, sorts: tuple[Sort, ...] = EVERY_SORT, *, new_lands: int = 0) -> None:
        """Undeclared permanents of a hero's may have come or gone, so a count of such is asked again when it matters.

        The answer that is then offered has the `new_lands` in it.
        """
        asking = self.game.asking
        asking.just_said = tuple(
            (asked, answer) for asked, answer in asking.just_said if not asked.counted.takes_in(hero, sorts)
        )
        asking.known = tuple(
            replace(known, fresh=False, answer=known.answer + new_lands * known.counted.every_land)
            if known.counted.takes_in(hero, sorts)
            else known
            for known in asking.known
        )

    def last_answer(self, question: Question) -> int:
        """What the table last said, with any change since in what the bot can see for itself."""
        for known in self.game.asking.known:
            if known.text == question.text:
                return max(0, known.answer + (0 if known.declared is None else question.declared - known.declared))
        return question.default

    def choose(self, text: str, options: Iterable[str], likely: int = 0) -> int:
        """A hero's choice for their own card, as an index into `options`."""
        labels = tuple(options)
        question = Question(text, likely + 1, kind="choice", options=labels, own=True)
        return self.ask(question) - 1 if len(labels) > 1 else 0

    @contextmanager
    def peeking(self) -> Iterator[Peek]:
        """Inside this no question is asked and no die rolled. The Peek says whether one would have been."""
        outer = self.peek
        self.peek = peek = Peek()
        try:
            yield peek
        finally:
            self.peek = outer
