"""A whole game, made of parts that each have one job."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from msgspec import field
from msgspec.structs import replace

from engine.events import Names, Why
from engine.model.abilities import Ability
from engine.model.cards import Card
from engine.model.orders import Order
from engine.model.players import HORDE, Player
from engine.model.records import Part, Record
from engine.model.rules import MAX_HEROES, Rules
from engine.state.combat import Combat
from engine.state.objects import Awaited, Mark, Permanent, UnseenChange
from engine.state.pacing import Pacing
from engine.state.questions import Asking
from engine.state.stack import LastingEffect, Stack
from engine.state.turn import Turn
from engine.state.zones import Zones

Phase = Literal["heroes", "reveal", "question", "attack", "over"]  # the kinds of stop

_SEATS = tuple(map(Player, range(1, MAX_HEROES + 1)))


class StartingDeck(Record, frozen=True):
    """What the Horde began with."""

    size: int  # how many of the game's `cards` are the deck's; they come first
    lords: tuple[int, ...] = ()
    copies: int = 0  # how many cards it has, before the rules take their share of it for the library


class Dice(Part):
    """All randomness comes from these two numbers, so a game replays the same."""

    seed: int
    rolls: int = 0


class Team(Part):
    """What the heroes share."""

    life: int
    poison: int = 0


class Fronts(Part):
    """The Battle Fronts, which are numbered like the seats."""

    active: int = 0  # 0 under rules without Fronts
    dealt: int = 0  # how many creatures have been dealt a Front


class Credit(Record, frozen=True):
    """What the bot has seen one hero do to the Horde."""

    hero: Player
    damage: int = 0  # and other loss of life
    kills: int = 0  # its creatures that they destroyed, exiled or killed
    biggest_turn: int = 0  # the most damage in one
    this_turn: int = 0


class History(Part):
    """The figures for the summary at the end."""

    turns: tuple[tuple[int, int], ...] = ()  # life and library as each Horde turn began, and at the end
    biggest_attack: int = 0
    slain: int = 0  # Horde creatures that died or were exiled
    lows: tuple[tuple[int, int], ...] = ()  # a place in `turns`, and the lowest that life fell to on the way there
    credits: tuple[Credit, ...] = ()

    def credit(self, hero: Player, *, damage: int = 0, kills: int = 0) -> None:
        if hero > HORDE and (damage or kills):
            old = next((each for each in self.credits if each.hero == hero), Credit(hero))
            turn = old.this_turn + damage
            new = Credit(hero, old.damage + damage, old.kills + kills, max(old.biggest_turn, turn), turn)
            self.credits = (*(each for each in self.credits if each.hero != hero), new)

    @property
    def lowest_life(self) -> int:
        return min([*(life for life, _ in self.turns), *(life for _, life in self.lows)], default=0)

    def is_low(self, life: int) -> bool:
        """Whether life is lower than it has been since the last entry of `turns`."""
        if self.lows and self.lows[-1][0] == len(self.turns):
            return life < self.lows[-1][1]
        return not self.turns or life < self.turns[-1][0]

    def see_life(self, life: int) -> None:
        if self.is_low(life):
            place = len(self.turns)
            self.lows = (*(low for low in self.lows if low[0] != place), (place, life))


class GameState(Part):
    rules: Rules
    heroes: int  # how many
    cards: tuple[Card, ...]  # each different card in the game; everything else names a card by its index here
    deck: StartingDeck
    dice: Dice
    team: Team
    zones: Zones
    fronts: Fronts = field(default_factory=Fronts)
    turn: Turn = field(default_factory=Turn)
    stack: Stack = field(default_factory=Stack)
    combat: Combat = field(default_factory=Combat)
    asking: Asking = field(default_factory=Asking)
    history: History = field(default_factory=History)
    pacing: Pacing = field(default_factory=Pacing)
    orders: tuple[Order, ...] = ()  # what the heroes have been told to do
    lasting: tuple[LastingEffect, ...] = ()
    unseen_changes: tuple[UnseenChange, ...] = ()
    awaited: tuple[Awaited, ...] = ()
    granted: tuple[Ability, ...] = ()  # abilities in play that are on no card, such as a keyword given with `modify`
    result: Literal["heroes", "horde"] | None = None  # the winner
    why: Why | None = None

    def snapshot(self) -> GameState:
        """A copy that later changes to this game do not reach."""
        game = replace(self)
        game.dice, game.team, game.zones = replace(self.dice), replace(self.team), replace(self.zones)
        game.fronts, game.turn, game.stack = replace(self.fronts), replace(self.turn), replace(self.stack)
        game.combat, game.asking, game.history = replace(self.combat), replace(self.asking), replace(self.history)
        game.pacing = replace(self.pacing)
        return game

    @property
    def phase(self) -> Phase:
        if self.result:
            return "over"
        if self.asking.question:
            return "question"
        if self.stack.paused:
            return "reveal"
        return "attack" if self.turn.step == "attack" else "heroes"

    @property
    def seats(self) -> tuple[Player, ...]:
        return _SEATS[: self.heroes]

    @property
    def flips(self) -> int:
        """How many cards, runs or waves the Horde gets this turn."""
        return self.rules.flips_on(self.turn.number - self.pacing.earlier_turns, self.heroes)

    @property
    def setup_left(self) -> int:
        """Set-up turns still to come after this one."""
        turn = self.turn
        return 0 if turn.number else max(0, self.rules.setup - turn.hero_number + turn.extra_turns)

    def face(self, permanent: Permanent) -> Card:
        """The side of its card that is up, or the card that it is a copy of."""
        if permanent.changes and (other := permanent.other_card) is not None:
            return self.cards[other]
        card = self.cards[permanent.card]
        return card.back if card.back and Mark.TRANSFORMED in permanent.marks else card

    def index_of(self, card: Card) -> int:
        """The card's index in `cards`, to which it is added if it is new."""
        if card not in self.cards:
            self.cards += (card,)
        return self.cards.index(card)

    def names(self, cards: Iterable[int]) -> list[str]:
        return [self.cards[card].name for card in cards]

    def counted_names(self, cards: Iterable[int]) -> Names:
        return tuple(Counter(self.names(cards)).items())
