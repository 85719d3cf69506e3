"""One action in progress: the game's working copy, the events so far, and the means to ask and to order."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from engine import dice
from engine.cards import Card
from engine.events import Event, Names, Ordered, Remark, Rolled, Todo
from engine.state import Game, Permanent, Question, Thing
from engine.survey import Survey, survey

if TYPE_CHECKING:
    from engine.layers import Board


class Ask(Exception):
    """The step needs an answer. It is rolled back, and taken again when the answer is in."""

    def __init__(self, question: Question) -> None:
        self.question = question


class Play:
    def __init__(self, game: Game, *, dry: bool = False) -> None:
        self.game = copy(game)
        self.events: list[Event] = []
        self.dry = dry  # a forecast: every question takes its default, and the game does not end
        self.board: Board | None = None
        self.source = ""  # the card at work
        self.culprit = ""  # the last card that was
        self.times = 1
        self.echo = False
        self.steps = self.cuts = 0
        self.answered = 0
        self.picks: list[int] = []
        self.unused: tuple[Thing, ...] = ()  # targets that a hero named and their card did not take
        self.quiet = False  # reading only: no question is asked and no die rolled
        self.wanted: list[Question] = []  # what a quiet reading would have asked
        self.unsure = False  # a quiet reading met something that the bot cannot know
        self.aims: dict[int, int] = {}  # the Front of each spell resolved, by its key
        self.incoming = self.horde_gained = 0
        self.walker_damage: Counter[str] = Counter()

    @cached_property
    def survey(self) -> Survey:
        return survey(self.game.cards, self.game.granted)

    def forget_survey(self) -> None:
        self.__dict__.pop("survey", None)

    def emit(self, event: Event) -> None:
        if not self.dry:
            self.events.append(self._signed(event))

    def _signed(self, event: Event) -> Event:
        return replace(event, source=self.source, times=self.times) if self.source and not event.source else event

    def remark(self, text: str) -> None:
        if self._signed(Remark(text)) not in self.events:
            self.emit(Remark(text))

    def order(self, hero: int, text: str, *, times: int = 1, picks: int = 0, removes: bool = False) -> None:
        """Adds a to-do for a hero, or for the team."""
        todo = Todo(max(hero, 0), text, self.source, times, picks, removes)
        self.emit(Ordered(todo))
        todos = self.game.todo
        for index, earlier in enumerate(todos):
            if replace(earlier, times=times) == todo:
                self.game.todo = (*todos[:index], replace(todo, times=earlier.times + times), *todos[index + 1 :])
                return
        self.game.todo = (*todos, todo)

    def ask(self, question: Question) -> int:
        if self.quiet:
            self.unsure = True
            self.wanted.append(question)
            return dict(self.game.known).get(question.text, question.default)
        if self.answered == len(self.game.answers) and question.own and self.picks:
            self.game.answers += (self.picks.pop(0),)
        if self.answered == len(self.game.answers):
            if self.dry:
                return question.default
            raise Ask(replace(question, source=question.source or self.source))
        answer = self.game.answers[self.answered]
        self.answered += 1
        return min(max(answer, 1), len(question.options)) if question.options else answer

    def choose(self, text: str, options: Iterable[str]) -> int:
        """A hero's choice for their own card, as an index."""
        labels = tuple(options)
        return self.ask(Question(text, 1, kind="choice", options=labels, own=True)) - 1 if len(labels) > 1 else 0

    @contextmanager
    def quietly(self) -> Iterator[None]:
        was = self.quiet
        self.quiet, self.unsure, self.wanted = True, False, []
        try:
            yield
        finally:
            self.quiet = was

    def roll(self, why: str, sides: int = 6) -> int:
        result = dice.die(self.game, sides)
        self.emit(Rolled(why, ((str(result), 1),)))
        return result

    def odds(self, why: str, rolls: int, yes: str, no: str) -> int:
        """Rolls so many dice, shows the tally, and returns how many were odd."""
        if self.quiet:
            self.unsure = True
            return rolls
        odd = dice.odds(self.game, rolls)
        self.show_odds(why, odd, rolls, yes, no)
        return odd

    def show_odds(self, why: str, odd: int, rolls: int, yes: str, no: str) -> None:
        if rolls:
            self.emit(Rolled(why, tuple((label, n) for label, n in ((yes, odd), (no, rolls - odd)) if n)))

    def pays(self, why: str, count: int = 1) -> int:
        """For how many of `count` the Horde pays (G11, V8)."""
        return count if self.game.rules.pays == "always" or not count else self.odds(why, count, "paid", "not paid")

    def may(self, helpful: bool = True, why: str = "may") -> bool:
        """The Horde's answer to a "may" (G11, V7)."""
        return helpful if self.game.rules.choices == "best" else bool(self.odds(why, 1, "yes", "no"))

    def key(self) -> int:
        self.game.keys += 1
        return self.game.keys

    def face(self, permanent: Permanent) -> Card:
        card = self.game.cards[permanent.card]
        return card.back if card.back and "transformed" in permanent.marks else card

    def intern(self, card: Card) -> int:
        """The card's index in the game, which gains it if it is new."""
        if card not in self.game.cards:
            self.game.cards += (card,)
            self.forget_survey()
        return self.game.cards.index(card)

    def tally(self, cards: Iterable[int]) -> Names:
        return tuple(Counter(self.game.cards[card].name for card in cards).items())

    def note(self, what: str, player: int, amount: int) -> int:
        """Adds to a count for this turn, and returns what it was."""
        before = 0
        others = []
        for entry in self.game.this_turn:
            if entry[0] == what and entry[1] == player:
                before = entry[2]
            else:
                others.append(entry)
        self.game.this_turn = (*others, (what, player, before + amount))
        return before

    def noted(self, what: str, players: Iterable[int]) -> int:
        return sum(amount for name, player, amount in self.game.this_turn if name == what and player in players)

    def promise(self, what: str, count: int = 1) -> None:
        """Keeps an extra or skipped turn or step for later."""
        pending = dict(self.game.pending)
        pending[what] = pending.get(what, 0) + count
        self.game.pending = tuple((name, left) for name, left in pending.items() if left > 0)

    def redeem(self, what: str) -> bool:
        if not self.game.pending or what not in dict(self.game.pending):
            return False
        self.promise(what, -1)
        return True
