"""A simple model of the heroes, which plays whole games against the real engine."""

import random
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from engine import view
from engine.actions import Action, Block, BlockLine, Creatures, DamageHorde, Next, Remove
from engine.errors import Refusal
from engine.events import Entered, Event, Moved, Ordered, Resolved
from engine.game import apply, new_game
from engine.model.cards import Card, plain_card
from engine.model.orders import DestroyTask, MoveTask, Order, SimpleTask
from engine.model.picks import Chosen, Named
from engine.model.players import HORDE, TEAM
from engine.model.rules import Rules
from engine.view.shapes import Tile

LAST_TURN = 15  # A game that lasts longer is left undecided.
EARLY = 4  # Horde turns
FIRST_WIPE = 5  # the heroes' turn, set-up included
_EVASION = re.compile(r"flying|fear|intimidate|menace|shadow|horsemanship|can't be blocked")


class Defence(NamedTuple):
    creatures: float = 1  # that each hero plays a turn, from their second
    size: int = 3  # their power and toughness
    attack: float = 0.4  # the share of them that attack; the rest stay to block
    removal: float = 0.3  # Horde creatures that each hero destroys a turn, the largest first
    wipes: float = 0.08  # each hero's chance a turn of holding a wipe

    def __str__(self) -> str:
        return (
            f"Each turn, each hero gains creatures ({self.creatures:g}, of size {self.size}/{self.size}) and destroys "
            f"the Horde's ({self.removal:g}). Of their creatures {self.attack:.0%} attack, and the rest block. "
            f"Each has a wipe on {self.wipes:.0%} of turns, from their {FIRST_WIPE}th."
        )


class Outcome(NamedTuple):
    result: str | None
    turns: int
    lost: tuple[int, ...]  # life lost in all, after each Horde turn
    early: frozenset[str]  # what the Horde played in its early turns
    questions: int


class _SimulatedTable:
    def __init__(self, cards: Sequence[Card], lords: Sequence[Card], rules: Rules, heroes: int, seed: int) -> None:
        self.game, _ = new_game(cards, rules, heroes, seed, lords=lords)
        self.dice = random.Random(seed)
        self.creatures = 0.0  # the team's; a fraction is a chance of one more
        self.early: set[str] = set()
        self.questions = 0

    def whole(self, amount: float) -> int:
        return int(amount + self.dice.random())

    def do(self, action: Action) -> None:
        """Takes an action, then the likely answer to each question, and lets every spell resolve."""
        while True:
            self.game, events = apply(self.game, action)
            self.note(events)
            if self.game.phase not in ("question", "reveal"):
                return
            self.questions += self.game.phase == "question"
            action = Next()

    def attempt(self, action: Action) -> None:
        with suppress(Refusal):  # as when the rules allow no attack yet, or the game has just ended
            self.do(action)

    def note(self, events: list[Event]) -> None:
        for event in events:
            if isinstance(event, Moved) and event.hero != HORDE:  # blockers
                self.creatures = max(0, self.creatures - sum(count for _, count in event.cards))
            elif isinstance(event, Ordered):
                self.creatures = max(0, self.creatures - self.cost(event.order))
            elif isinstance(event, Entered | Resolved) and self.game.turn.number <= EARLY:
                self.early.add(event.name)

    def cost(self, order: Order) -> float:
        """What an order costs the heroes, in creatures. Any other permanent, or a card in hand, is half of one."""
        match order.task:
            case DestroyTask(cards) | SimpleTask("discard" | "sacrifice", cards) | MoveTask(cards, "exile" | "hand"):
                if cards.zone not in ("battlefield", "hand"):
                    return 0
            case _:
                return 0
        worth = 1 if cards.creatures and cards.zone == "battlefield" else 0.5
        if not cards.count:
            return worth * self.creatures / (1 if order.hero == TEAM else self.game.heroes)
        return worth * cards.count * order.times

    def largest(self) -> list[Tile]:
        tiles = [tile for tile in view.tiles(self.game) if tile.power is not None]
        return sorted(tiles, key=lambda tile: -(tile.power or 0))

    def take_turn(self, defence: Defence) -> None:
        game = self.game
        if damage := self.whole(self.creatures * defence.attack) * defence.size:
            self.attempt(DamageHorde(damage))
        wipe = game.turn.hero_number >= FIRST_WIPE and self.dice.random() < 1 - (1 - defence.wipes) ** game.heroes
        shots = self.whole(defence.removal * game.heroes)
        tiles = self.largest() if game.turn.number and (wipe or shots) else []
        if wipe and sum(tile.count for tile in tiles) > self.creatures:
            self.attempt(Remove("destroy", (Named("creatures", every=True),)))
            self.creatures = 0
        elif which := _first(shots, [t for t in tiles if not {"hexproof", "shroud", "indestructible"} & {*t.keywords}]):
            self.attempt(Remove("destroy", tuple(which)))
        if game.turn.hero_number > 1:
            self.creatures += defence.creatures * game.heroes

    def block(self, defence: Defence) -> None:
        """Blocks what a blocker kills or survives; facing death, whatever is largest."""
        blockers, size = self.whole(self.creatures * (1 - defence.attack)), defence.size
        attackers = [tile for tile in self.largest() if tile.attacking and tile.power] if blockers else []
        desperate = sum((tile.power or 0) * tile.count for tile in attackers) >= self.game.team.life
        worth_it = [
            tile
            for tile in attackers
            if (desperate or (tile.toughness or 0) <= size or (tile.power or 0) < size)
            and not any(map(_EVASION.match, tile.keywords))
        ]
        if which := _first(blockers, worth_it):
            self.attempt(Block(tuple(BlockLine((some,), (Creatures(card=plain_card(size, size)),)) for some in which)))


def _first(count: int, tiles: list[Tile]) -> list[Chosen]:
    """So many creatures from these tiles."""
    which = []
    for tile in tiles:
        if count > 0:
            which.append(Chosen(tile.ids, min(count, tile.count)))
        count -= tile.count
    return which


def play(
    cards: Sequence[Card], lords: Sequence[Card], rules: Rules, heroes: int, defence: Defence, seed: int
) -> Outcome:
    table, start = _SimulatedTable(cards, lords, rules, heroes, seed), rules.starting_life(heroes)
    lost: dict[int, int] = {}
    for _ in range(10 * LAST_TURN):  # room for set-up, extra turns and extra combats
        if table.game.phase == "heroes":
            if table.game.turn.number >= LAST_TURN:
                break
            table.take_turn(defence)
        elif table.game.phase == "attack":
            table.block(defence)
        if not table.game.result:
            table.do(Next())
        lost[table.game.turn.number] = start if table.game.result == "horde" else start - table.game.team.life
        if table.game.result:
            break
    by_turn = [0]
    for turn in range(1, LAST_TURN + 1):
        by_turn.append(lost.get(turn, by_turn[-1]))
    return Outcome(
        table.game.result, table.game.turn.number, tuple(by_turn[1:]), frozenset(table.early), table.questions
    )
