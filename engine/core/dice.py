"""The game's own generator: a hash of its seed and a counter, so it is the same on every Python."""

from collections.abc import Sequence
from hashlib import shake_128
from typing import TypeVar

from engine.state.game_state import GameState

T = TypeVar("T")
ONE_BY_ONE = 500  # above this, picks are sampled together
MOST_COINS = 4_000_000


def _bits(game: GameState, count: int) -> int:
    game.dice.rolls += 1
    stream = shake_128(b"%d:%d" % (game.dice.seed, game.dice.rolls)).digest((count + 7) // 8)
    return int.from_bytes(stream) >> (-count % 8)


def below(game: GameState, limit: int) -> int:
    """A random number from 0 up to, but not including, `limit`."""
    return _bits(game, 96) % limit if limit > 1 else 0


def die(game: GameState, sides: int = 6) -> int:
    return below(game, sides) + 1


def choice(game: GameState, options: Sequence[T]) -> T:
    return options[below(game, len(options))]


def shuffled(game: GameState, items: Sequence[T]) -> tuple[T, ...]:
    pile = list(items)
    for last in range(len(pile) - 1, 0, -1):
        other = below(game, last + 1)
        pile[last], pile[other] = pile[other], pile[last]
    return tuple(pile)


def odds(game: GameState, rolls: int) -> int:
    """How many of so many dice come up odd."""
    real = min(rolls, MOST_COINS)
    return _bits(game, real).bit_count() + (rolls - real) // 2 if rolls else 0


def _chance(game: GameState, tries: int, share: int, whole: int) -> int:
    """How many tries succeed at share/whole each, by comparing all their binary digits at once."""
    wins = 0
    while tries and 0 < share < whole:
        low = odds(game, tries)
        share *= 2
        if share >= whole:
            wins, tries, share = wins + low, tries - low, share - whole
        else:
            tries = low
    return wins + (tries if share >= whole else 0)


def scatter(game: GameState, count: int, weights: Sequence[int]) -> list[int]:
    """Throws each of `count` items into a box at random, by the boxes' weights. Returns how many each box got."""
    shares, whole = [], sum(weights)
    for weight in weights:
        shares.append(_chance(game, count, weight, whole) if weight else 0)
        count, whole = count - shares[-1], whole - weight
    return shares


def pick(game: GameState, count: int, sizes: Sequence[int]) -> list[int]:
    """Picks `count` items from piles of these sizes, each as likely as any other (G12). Returns each pile's share."""
    left = list(sizes)
    if count >= sum(left):
        return left
    while count:
        batch = count if count > ONE_BY_ONE else 1
        if batch == 1:
            place = below(game, sum(left))
            pile = 0
            while place >= left[pile]:
                place, pile = place - left[pile], pile + 1
            left[pile], count = left[pile] - 1, count - 1
            continue
        for pile, share in enumerate(scatter(game, batch, left)):
            taken = min(share, left[pile])
            left[pile], count = left[pile] - taken, count - taken
    return [size - rest for size, rest in zip(sizes, left, strict=True)]
