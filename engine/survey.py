"""What a game's cards care about, so that the engine tracks no more than that."""

from functools import lru_cache
from typing import NamedTuple

from engine.abilities import SELF, Ability, Filter, On, Triggered, walk
from engine.cards import Card
from engine.traits import printed


class Survey(NamedTuple):
    words: frozenset[str]  # that some filter asks about
    events: frozenset[str]  # that some trigger waits for
    restless: dict[str, list[tuple[int, Triggered, On]]]  # triggers that work from the graveyard, by event


@lru_cache(maxsize=1024)
def survey(cards: tuple[Card, ...], granted: tuple[Ability, ...]) -> Survey:
    restless: dict[str, list[tuple[int, Triggered, On]]] = {}
    for index, card in enumerate(cards):
        for ability in printed(card).triggers:
            for on in ability.on if ability.zone == "graveyard" else ():
                if on.what != SELF:
                    restless.setdefault(on.event, []).append((index, ability, on))
    words, events = zip(*map(_cares, (*cards, Card("", "", abilities=granted))), strict=True)
    return Survey(frozenset().union(*words), frozenset().union(*events), restless)


@lru_cache(maxsize=4096)
def _cares(card: Card) -> tuple[frozenset[str], frozenset[str]]:
    nodes = list(walk(card.abilities + (card.back.abilities if card.back else ())))
    words = frozenset(word for node in nodes if isinstance(node, Filter) for word in node.has | node.lacks)
    return words, frozenset(node.event for node in nodes if isinstance(node, On))
