"""Reads which cards an order took from each hero: "Ann: Llanowar Elves; Bob: other; Cat: none"."""

import re
from collections.abc import Sequence

from engine.actions import SayWhich, Taken
from engine.errors import Invalid
from engine.model.language import fold_words
from engine.model.picks import Named
from engine.model.players import Player
from engine.state.game_state import GameState
from engine.typed.creatures import parts_of, seat_named
from engine.typed.names import read_picks

_OTHER = frozenset(
    map(fold_words, ("other", "another", "undeclared", "other one", "other creature", "another creature"))
)
_NONE = frozenset(map(fold_words, ("none", "nothing", "0", "-")))


def read_lost(text: str, game: GameState, heroes: Sequence[str], speaker: Player) -> SayWhich:
    """An entry with no hero's name before a colon goes with the one before it, or is the speaker's."""
    said: dict[Player, list[str]] = {}
    hero = speaker
    for part in parts_of(_comma_before_hero(text, heroes)):
        name, colon, cards = part.partition(":")
        if colon and (seat := seat_named(name, heroes)):
            hero = seat
        elif colon and not any(fold_words(part) == fold_words(card.name) for card in game.cards):
            raise Invalid(f'No hero is called "{name}". The heroes are {", ".join(heroes)}.')
        else:
            cards = part
        said.setdefault(hero, []).append(cards)
    return SayWhich(tuple(_taken(hero, ", ".join(cards), game) for hero, cards in said.items()), last=True)


def _comma_before_hero(text: str, heroes: Sequence[str]) -> str:
    """Players also write "Ann: Elves, Bob: none"."""
    names = "|".join(map(re.escape, heroes))
    return re.sub(rf",(?=\s*(?:{names})\s*:)", ";", text, flags=re.I)


def _taken(hero: Player, text: str, game: GameState) -> Taken:
    picks, others = [], 0
    for pick in read_picks(re.sub(r" \+ | and (?=\d|(?:an)?other)", ", ", text).strip() or "none", game):
        name = fold_words(pick.name) if isinstance(pick, Named) else "#"
        if name in _OTHER or (name.isdecimal() and name not in _NONE):
            others += int(name) if name.isdecimal() else 1 if pick.count is None else pick.count
        elif name not in _NONE:
            picks.append(pick)
    return Taken(hero, tuple(picks), others)
