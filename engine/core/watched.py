"""What a game's cards care about, so that the engine keeps track of no more than that."""

from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from engine.model.abilities import (
    SELF,
    Ability,
    AsEnters,
    DamageRule,
    Filter,
    On,
    RuleEffect,
    Static,
    ThisTurn,
    Triggered,
    TriggerEvent,
    Value,
    walk,
)
from engine.model.cards import Card

GRANTS_ENTRY = "grants entry"  # among the `rules`: a static ability gives permanents an "as it enters" ability
OutsideTriggers = dict[TriggerEvent, list[tuple[int, Triggered, On]]]  # by event, each with its card's index


class Asks(NamedTuple):
    """What some rules text asks about."""

    words: frozenset[str]  # that some filter asks about
    events: frozenset[TriggerEvent]  # that some trigger waits for
    remembered: frozenset[TriggerEvent]  # that some card asks about later in the turn
    rules: frozenset[str]  # the kinds of rule effect that can come into force, with "damage" for a DamageRule


class Watched(Struct, frozen=True):
    """What matters to some card in the game. From `words` to `rules`, its fields are those of `Asks`."""

    cards: tuple[Card, ...]  # these two are what it was worked out from
    granted: tuple[Ability, ...]
    words: frozenset[str]
    events: frozenset[TriggerEvent]
    remembered: frozenset[TriggerEvent]
    rules: frozenset[str]
    outside_triggers: OutsideTriggers  # those that work from the graveyard or the command zone
    in_graveyard: list[tuple[int, Static | RuleEffect]]  # static abilities that work there, each with its card's index
    with_statics: frozenset[int]  # the indexes of the cards that have a static ability on either face


def watched_by(cards: tuple[Card, ...], granted: tuple[Ability, ...]) -> Watched:
    """It holds these very tuples, and not equal ones, so that it is quick to see when a game has others."""
    return replace(_scan_cards(cards, granted), cards=cards, granted=granted)


@lru_cache(maxsize=1024)
def _scan_cards(cards: tuple[Card, ...], granted: tuple[Ability, ...]) -> Watched:
    triggers: OutsideTriggers = {}
    buried: list[tuple[int, Static | RuleEffect]] = []
    for index, card in enumerate(cards):
        for ability in _outside(card):
            if not isinstance(ability, Triggered):
                buried.append((index, ability))
                continue
            for on in (on for on in ability.on if on.what != SELF):
                triggers.setdefault(on.event, []).append((index, ability, on))
    each = map(_scan_card, (*cards, Card("", "", abilities=granted)))
    asks = Asks(*(frozenset().union(*sets) for sets in zip(*each, strict=True)))
    with_statics = frozenset(index for index, card in enumerate(cards) if _has_statics(card))
    return Watched(cards, granted, *asks, triggers, buried, with_statics)


def _has_statics(card: Card) -> bool:
    return any(isinstance(each, Static) for each in card.abilities + (card.back.abilities if card.back else ()))


@lru_cache(maxsize=4096)
def _outside(card: Card) -> list[Triggered | Static | RuleEffect]:
    """Its abilities that work somewhere other than the battlefield."""
    zoned = (each for each in card.abilities if isinstance(each, Triggered | Static | RuleEffect))
    return [each for each in zoned if each.zone != "battlefield"]


@lru_cache(maxsize=4096)
def _scan_card(card: Card) -> Asks:
    nodes = list(walk(card.abilities + (card.back.abilities if card.back else ())))
    filters = [node for node in nodes if isinstance(node, Filter)]
    past = [*(node.on for node in nodes if isinstance(node, ThisTurn)), *(each.did for each in filters if each.did)]
    past += [node for node in nodes if isinstance(node, On) and node.nth and node.what not in (None, Filter())]
    past += [node for node in nodes if isinstance(node, On) and (node.first or node.first_for_each)]
    paid = {word for word, value in (("kicked", Value("kicks")), ("cast", Value("colors spent"))) if value in nodes}
    rules = {getattr(node, "kind", "damage") for node in nodes if isinstance(node, RuleEffect | DamageRule)}
    if any(isinstance(gain, AsEnters) for node in nodes if isinstance(node, Static) for gain in node.change.gains):
        rules.add(GRANTS_ENTRY)
    return Asks(
        frozenset(word for each in filters for word in each.has | each.lacks) | paid,
        frozenset(node.event for node in nodes if isinstance(node, On)),
        frozenset(on.event for on in past),
        frozenset(rules),
    )
