"""How a save refers to abilities without holding them: by the card and the paragraph that they were read from.

Loading reads the card again, so a fix to the grammar reaches a paused game. If the paragraph no longer reads in a way
that the pointer fits, it is handed to the table to do by hand. It is never guessed at.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Literal

from msgspec import structs

from engine import oracle
from engine.model import abilities as a
from engine.model.cards import Card
from engine.model.records import Record
from engine.resolution.effects.status import BUILT_IN_RULES
from engine.state.stack import Frame

# The effects that the engine adds, which are saved as they are.
EngineStep = a.AskHowMany | a.AskAboutCards | a.StopUnless | a.ByHandStep


class Pointer(Record, frozen=True, tag=True, tag_field="is"):
    """The base of what stands in a save for something that is read again on loading."""


class PrintedCard(Pointer, frozen=True):
    card: Card  # without its abilities


class Location(Record, frozen=True):
    """Where an ability is written. It may lie inside another one, as one that is granted does."""

    card: int | None  # an index into the game's cards; None for a rule of the game or a keyword that a player typed
    paragraph: str
    kind: str  # the ability's class
    nth: int = 0  # which of the paragraph's abilities of that kind, from 0
    text: str = ""  # its own words, if they are not the whole paragraph


class GivenAbility(Pointer, frozen=True):
    """An ability that is in force apart from its card, such as a token's or a delayed trigger."""

    at: Location


class WorkLeft(Pointer, frozen=True):
    """What is left to do of one ability."""

    ability: Location | None
    steps: tuple[Literal["all"] | int | EngineStep, ...]  # "all" is the whole of it; a number is one of its effects
    outline: str = ""  # the classes of its effects. The numbers mean nothing unless it still has the same.


Located = tuple[a.Ability, Location]


def printed(card: Card) -> Card:
    """The card's printed facts and its ruling."""
    return structs.replace(card, abilities=(), given_abilities=False, back=card.back and printed(card.back))


def read(pointer: PrintedCard) -> Card:
    return oracle.read(pointer.card, hero=pointer.card.for_hero)


def point_at_ability(ability: a.Ability, cards: Sequence[Card]) -> GivenAbility | a.ByHand:
    found = (GivenAbility(pointer) for each, pointer in _candidates(ability.text, cards) if each == ability)
    return next(found, None) or a.ByHand(text=ability.text)


def follow_ability(pointer: Location, cards: Sequence[Card]) -> a.Ability:
    among = _not_on_a_card(pointer.paragraph) if pointer.card is None else _on_card(cards[pointer.card], pointer.card)
    place = (pointer.paragraph, pointer.kind, pointer.nth)
    found = (ability for ability, each in among if (each.paragraph, each.kind, each.nth) == place)
    return next(found, None) or a.ByHand(text=pointer.text or pointer.paragraph)


def point_at_work(frame: Frame, cards: Sequence[Card]) -> WorkLeft:
    added = [effect for effect in frame.effects if isinstance(effect, EngineStep)]
    for ability, pointer in _candidates(frame.text, cards, frame.source.card):
        whole, effects = _resolution(ability), _effects(ability)
        if whole and frame.effects[-len(whole) :] == whole:
            first = frame.effects[: -len(whole)]
            if all(effect in added for effect in first):
                return WorkLeft(pointer, (*added[: len(first)], "all"))
        if all(effect in effects or effect in added for effect in frame.effects):
            steps = (each if isinstance(each, EngineStep) else effects.index(each) for each in frame.effects)
            return WorkLeft(pointer, tuple(steps), _outline(effects))
    return WorkLeft(None, tuple(added) if len(added) == len(frame.effects) else (a.ByHandStep(frame.text),))


def follow_work(pointer: WorkLeft, cards: Sequence[Card]) -> tuple[a.Effect, ...]:
    ability = follow_ability(pointer.ability, cards) if pointer.ability else a.Spell(())
    effects = _effects(ability)
    if any(isinstance(step, int) for step in pointer.steps) and _outline(effects) != pointer.outline:
        return (a.ByHandStep(f"Finish what is left of this: {ability.text}"),)
    found: list[a.Effect] = []
    for step in pointer.steps:
        found += _resolution(ability) if step == "all" else [effects[step] if isinstance(step, int) else step]
    return tuple(found)


def _candidates(text: str, cards: Sequence[Card], likeliest: int = -1) -> Iterator[Located]:
    """Every ability with these words, those of the card `likeliest` first."""
    for index in (*([likeliest] if likeliest >= 0 else []), *range(len(cards))):
        if not (cards[index].token and cards[index].given_abilities):  # Those are in the text of the token's maker.
            yield from (found for found in _on_card(cards[index], index) if found[0].text == text)
    yield from _not_on_a_card(text)


@lru_cache(maxsize=8192)
def _on_card(card: Card, index: int) -> list[Located]:
    if card.given_abilities:
        card = read(PrintedCard(printed(card)))
    return _located((*card.abilities, *(card.back.abilities if card.back else ())), index)


@lru_cache(maxsize=256)
def _not_on_a_card(text: str) -> list[Located]:
    rules = [rule for rule in BUILT_IN_RULES if rule.text == text]
    return _located(rules or oracle.read_keywords(text) or (), None)


def _located(abilities: Iterable[a.Ability], card: int | None) -> list[Located]:
    found = []
    seen = Counter[tuple[str, str]]()
    for outer in abilities:
        for ability in (node for node in a.walk(outer) if isinstance(node, a.Ability)):
            kind, own_text = type(ability).__name__, "" if ability.text == outer.text else ability.text
            found.append((ability, Location(card, outer.text, kind, seen[outer.text, kind], own_text)))
            seen[outer.text, kind] += 1
    return found


def _resolution(ability: a.Ability) -> tuple[a.Effect, ...]:
    if isinstance(ability, a.ByHand):
        return (a.ByHandStep(ability.text),)
    if isinstance(ability, a.Triggered | a.Activated):
        return ability.resolution
    return ability.effects if isinstance(ability, a.Spell | a.Overload) else ()


@lru_cache(maxsize=4096)
def _effects(ability: a.Ability) -> list[a.Effect]:
    """Its effects in the order of the text, with those inside others, but not those of abilities that it grants."""
    return [node for node in a.walk_own(structs.astuple(ability)) if isinstance(node, a.Effect)]


def _outline(effects: list[a.Effect]) -> str:
    return " ".join(type(effect).__name__ for effect in effects)
