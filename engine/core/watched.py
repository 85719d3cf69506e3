"""What a game's cards care about, so that the engine keeps track of no more than that."""

from functools import lru_cache
from typing import NamedTuple

from engine.core.characteristics import printed
from engine.model.abilities import SELF, Ability, Filter, On, Triggered, TriggerEvent, walk
from engine.model.cards import Card

OutsideTriggers = dict[TriggerEvent, list[tuple[int, Triggered, On]]]  # by event, each with its card's index


class Watched(NamedTuple):
    """The words and events that matter to some card in the game."""

    cards: tuple[Card, ...]  # these two are what it was worked out from
    granted: tuple[Ability, ...]
    words: frozenset[str]  # that some filter asks about
    events: frozenset[TriggerEvent]  # that some trigger waits for
    outside_triggers: OutsideTriggers  # those that work from the graveyard or the command zone


def watched_by(cards: tuple[Card, ...], granted: tuple[Ability, ...]) -> Watched:
    return Watched(cards, granted, *_scan_cards(cards, granted))


@lru_cache(maxsize=1024)
def _scan_cards(
    cards: tuple[Card, ...], granted: tuple[Ability, ...]
) -> tuple[frozenset[str], frozenset[TriggerEvent], OutsideTriggers]:
    """The words, events and outside triggers of all these cards and granted abilities."""
    triggers: OutsideTriggers = {}
    for index, card in enumerate(cards):
        for ability in printed(card).triggers:
            for on in ability.on if ability.zone != "battlefield" else ():
                if on.what != SELF:
                    triggers.setdefault(on.event, []).append((index, ability, on))
    words, events = zip(*map(_scan_card, (*cards, Card("", "", abilities=granted))), strict=True)
    return frozenset().union(*words), frozenset().union(*events), triggers


@lru_cache(maxsize=4096)
def _scan_card(card: Card) -> tuple[frozenset[str], frozenset[TriggerEvent]]:
    """The words that a card's filters ask about, and the events that its triggers wait for."""
    nodes = list(walk(card.abilities + (card.back.abilities if card.back else ())))
    words = frozenset(word for node in nodes if isinstance(node, Filter) for word in node.has | node.lacks)
    return words, frozenset(node.event for node in nodes if isinstance(node, On))
