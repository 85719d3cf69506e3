"""Searches for rules that make a game close.

Games are played with life to spare, and each records its worst moment. One batch thus says how the heroes would have
fared with any lower life. The search climbs the ladder of paces until a close game needs about the usual life, and
then plays on to fix that life.
"""

from collections import defaultdict
from collections.abc import Sequence
from math import log
from statistics import fmean, median_high, median_low
from typing import NamedTuple

from decks.deck import Prepared
from decks.errors import DeckError
from decks.simulator import levers
from decks.simulator.defence import Defence
from decks.simulator.levers import Plan
from decks.simulator.playing import Outcome
from decks.simulator.workers import Job, Player
from engine.model.rules import MAX_NUMBER, Rules

GAMES = 160  # under the rules that it settles on
TOO_SOON = 3  # Horde turns
LOSSES, MOST_TOO_SOON, MOST_MOPPING = (0.3, 0.6), 0.1, 1  # what "close" means
_AIM = fmean(LOSSES)
_TRIAL, _BATCH = 10, 25  # games
_MOST_TRIALS = 5
_GAMES_A_RESTART = 60  # The more games it is to play in the end, the more plans it may give up first.
LEAST_LIFE = 10
_PER_RUNG = 1.45  # about how much more life each rung needs


class Figures(NamedTuple):
    """How a number of simulated games went."""

    games: int
    lost: float  # the share that the heroes lost
    too_soon: float  # the share that they lost by the Horde's third turn
    turns: int  # the Horde's, in the median game
    mopping: int  # in the median game that they did not lose

    @property
    def is_close(self) -> bool:
        return LOSSES[0] <= self.lost <= LOSSES[1] and self.too_soon < MOST_TOO_SOON and self.mopping <= MOST_MOPPING


def figures(games: Sequence[Outcome]) -> Figures:
    lost = [game.turns for game in games if game.result == "horde"]
    mopping = [game.mopping for game in games if game.result != "horde"]
    too_soon = sum(turns <= TOO_SOON for turns in lost) / len(games)
    turns = median_low(game.turns for game in games)
    return Figures(len(games), round(len(lost) / len(games), 3), round(too_soon, 3), turns, median_high(mopping or [0]))


class _Search:
    def __init__(self, deck: Prepared, heroes: int, defence: Defence, player: Player) -> None:
        self.deck, self.heroes, self.defence, self.player = deck, heroes, defence, player
        self.usual = max(3 * LEAST_LIFE, deck.rules.starting_life(heroes))
        self.played: dict[Plan, list[tuple[int, Outcome]]] = defaultdict(list)  # each with the life that it began with
        self.seed = 0

    def rules(self, plan: Plan, life: int, *, poison: bool = True) -> Rules:
        planned = levers.planned(self.deck, self.heroes, self.defence, plan)
        return levers.with_life(planned, self.heroes, life, poison=poison)

    def play(self, plan: Plan, life: int, games: int) -> bool:
        """Returns whether there was time for them all."""
        rules, first = self.rules(plan, life := min(life, MAX_NUMBER)), self.seed
        self.seed += games
        outcomes = self.player([Job(rules, self.heroes, seed) for seed in range(first, self.seed)])
        self.played[plan] += [(life, outcome) for outcome in outcomes]
        return len(outcomes) == games

    def with_life(self, plan: Plan, life: int) -> list[Outcome]:
        """The plan's games that began with at least this life, as they would have gone with just this."""
        poison, games = levers.poison_for(self.deck.rules, self.heroes, life), []
        for game in (game for start, game in self.played[plan] if start >= life):
            end = next((n for n in range(game.turns) if game.lost[n] >= life or game.poison[n] >= poison), None)
            games.append(game if end is None else game._replace(result="horde", lost=game.lost[: end + 1]))
        return games

    def life(self, plan: Plan) -> int:
        """The life that makes the plan closest. It is the most that was tried, if even that is too little."""
        most = max(start for start, _ in self.played[plan])
        lives = [LEAST_LIFE]
        while lives[-1] < most:
            lives.append(min(most, lives[-1] + (1 if lives[-1] < 60 else 5 * (1 + lives[-1] // 200))))
        before = 1.0
        for place, life in enumerate(lives):
            lost = fmean(game.result == "horde" for game in self.with_life(plan, life))
            if lost <= _AIM:
                return lives[place - 1] if place and before - _AIM < _AIM - lost else life
            before = lost
        return most

    def without_mopping(self, plan: Plan) -> Plan:
        """Adds the last charge if over a quarter of the wins drag on. Its games so far count as if it ended them."""
        wins = [game for game in self.with_life(plan, self.life(plan)) if game.result != "horde"]
        if plan.last_charge or (wins and fmean(game.mopping > MOST_MOPPING for game in wins) <= 0.25):
            return plan
        for start, game in self.played[plan]:
            if (over := game.mopping - MOST_MOPPING) > 0:
                game = game._replace(result="heroes", lost=game.lost[: max(1, game.turns - over)], mopping=MOST_MOPPING)
            self.played[plan._replace(last_charge=True)].append((start, game))
        return plan._replace(last_charge=True)

    def climb(self, plan: Plan) -> Plan:
        """The plan, on the rung where a close game needs the life that is nearest to the usual."""
        tried: dict[Plan, float] = {}  # how many rungs each seems too high
        low, high = levers.LOWEST, levers.HIGHEST
        for _ in range(_MOST_TRIALS):
            if not self.play(plan, 3 * self.usual, _TRIAL) and (tried or not self.played[plan]):
                break
            plan = self.without_mopping(plan)
            tried[plan] = off = log(self.life(plan) / self.usual, _PER_RUNG)
            low, high = (low, plan.rung - 1) if off > 0 else (plan.rung + 1, high)
            if -0.7 < off < 1 or low > high:
                break
            plan = plan._replace(rung=min(high, max(low, plan.rung - round(off))))
        if not tried:
            raise DeckError("That deck's games take too long to simulate.")
        return min(reversed(tried), key=lambda each: abs(tried[each] - 0.15))

    def settle(self, plan: Plan, games: int) -> Plan:
        """Plays on with little life to spare, so that cards which take half of it count for about what they will."""
        begun, restarts = [plan[:2]], games // _GAMES_A_RESTART  # rungs and calms
        for _ in range(3 * games // _BATCH + restarts):
            so_far = figures(self.with_life(plan, life := self.life(plan)))
            if len(begun) <= restarts and (better := self.mended(plan, life, so_far))[:2] not in begun:
                if not self.play(better, 2 * max(life, self.usual), _BATCH):
                    break
                plan, begun = better, [*begun, better[:2]]
            elif so_far.games >= games or not self.play(
                plan, round(life * (1.3 if so_far.games > _BATCH else 1.7)), min(_BATCH, games - so_far.games)
            ):
                break
            plan = self.without_mopping(plan)
        return plan

    def mended(self, plan: Plan, life: int, so_far: Figures) -> Plan:
        """A better plan, if enough games show that it needs an odd life or kills too soon."""
        if len(self.played[plan]) < _BATCH:
            return plan
        step = (life < self.usual / 2) - (life > self.usual * 2)
        if so_far.too_soon > 0.7 * MOST_TOO_SOON and step <= 0:  # With little life, any early attack can end it.
            return plan._replace(calm=plan.calm + 1)
        return plan._replace(rung=min(levers.HIGHEST, max(levers.LOWEST, plan.rung + step)))


def close_rules(
    deck: Prepared, heroes: int, defence: Defence, player: Player, games: int = GAMES
) -> tuple[Rules, Figures]:
    """The closest rules that it finds, and how its own games went under them. It uses seeds from 0 up."""
    search = _Search(deck, heroes, defence, player)
    head_start = round(defence.tokens * 2)
    plan = search.climb(Plan(min(levers.HIGHEST, levers.usual_rung(deck.rules, heroes) + head_start)))
    plan = search.settle(plan, games)
    life, poison = search.life(plan), any(any(game.poison) for _, game in search.played[plan])
    return search.rules(plan, life, poison=poison), figures(search.with_life(plan, life))
