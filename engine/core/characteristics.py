"""Works out one object's characteristics from its printed card, counters and changes, in Magic's layer order."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, TypeGuard

from msgspec import Struct
from msgspec.structs import replace

from engine.model.abilities import (
    SELF,
    Ability,
    Change,
    DamageRule,
    Filter,
    Idle,
    Keyword,
    On,
    RuleEffect,
    Static,
    Triggered,
    TriggerEvent,
)
from engine.model.cards import CARD_TYPES, COLORS, Card
from engine.model.players import HORDE, Player
from engine.model.rules import MAX_AMOUNT
from engine.state.objects import AppliedChange, Mark, latest_copy

ALL_COLORS = frozenset(COLORS.values())
SUBTYPES_OF = {
    "enchantment": {"Aura", "Curse", "Saga", "Shrine", "Class", "Role", "Room"},
    "artifact": {"Equipment", "Vehicle", "Treasure", "Food", "Clue", "Blood", "Map"},
    "land": {"Plains", "Island", "Swamp", "Mountain", "Forest", "Gate", "Desert"},
}
_OTHER_SUBTYPES = frozenset({"Arcane", "Trap", "Lesson"}).union(*SUBTYPES_OF.values())
EVERY_TYPE = "every creature type"  # the word that changeling gives
_RESTRICTIONS = ("can't", "must", "doesn't", "no damage", "damage by toughness", "can attack despite")
_SIZE_COUNTER = re.compile(r"([+-]\d+)/([+-]\d+)")


class Characteristics(Struct, frozen=True):
    """What an object is now. From `statics` to `waiting`, its fields are its `abilities` again, sorted by kind."""

    words: frozenset[str]
    power: int | None
    toughness: int | None
    keywords: tuple[str, ...]
    abilities: tuple[Ability, ...]
    statics: tuple[Static, ...]
    triggers: tuple[Triggered, ...]
    rule_effects: tuple[RuleEffect | DamageRule, ...]
    waiting: dict[TriggerEvent, list[tuple[Triggered, On]]]  # the triggers that work in play, by event
    shrunk: bool = False  # An effect or a counter lowers its toughness.


class ContinuousEffect(Struct, frozen=True, cache_hash=True):
    """The effect of a plain static ability, such as an anthem, that `count` permanents have."""

    what: Filter
    change: Change
    count: int
    controller: Player
    since: int = 0


class Dated(NamedTuple):
    """A change that applies so many times to a permanent, and when it began to."""

    change: Change
    times: int = 1
    since: int = 0


class PermanentFacts(NamedTuple):
    """Everything about a permanent itself that bears on its characteristics."""

    card: Card
    controller: Player = HORDE
    tapped: bool = False
    attacking: bool = False
    damaged: bool = False
    counters: tuple[tuple[str, int], ...] = ()
    changes: tuple[AppliedChange, ...] = ()
    marks: frozenset[Mark] = frozenset()
    designations: frozenset[str] = frozenset()
    hasty: bool = False  # The ruleset gives it haste while it is a creature, and no card takes that away.


def is_creature_type(word: str) -> bool:
    return word[0].isupper() and word not in _OTHER_SUBTYPES


def fits_words(what: Filter, words: frozenset[str] | set[str]) -> bool:
    """Whether an object with these words fits the filter's words. The rest of the filter is not checked."""
    if EVERY_TYPE in words:
        words = words | {word for word in what.has | what.lacks if is_creature_type(word)}
    if not (what.has <= words and what.lacks.isdisjoint(words)):
        return False
    return not what.either or any(fits_words(option, words) for option in what.either)


def keyword_total(keywords: tuple[str, ...], name: str) -> int:
    """The sum of a numbered keyword, such as toxic, over all its instances."""
    return sum(int(n) for word in keywords if word.startswith(name + " ") and (n := word[len(name) + 1 :]).isdecimal())


@lru_cache(maxsize=1024)
def printed_size(size: str | None) -> int:
    """A printed power, toughness or loyalty as a number. A star counts as 0."""
    found = re.search(r"-?\d{1,12}", size or "")
    return int(found[0]) if found else 0


@lru_cache(maxsize=8192)
def printed(card: Card) -> Characteristics:
    """A card's characteristics with nothing changing them."""
    return work_out(PermanentFacts(card), (), ())


def work_out(
    facts: PermanentFacts, effects: tuple[ContinuousEffect, ...], extras: tuple[Dated, ...]
) -> Characteristics:
    """Applies types and colours, then abilities, then size, each from the oldest effect to the latest.

    `effects` are tested against the permanent here. `extras` are changes that are already known to apply to it.
    """
    made = _made_changes(facts)
    copied = [(copy.change, 1)] if (copy := latest_copy(facts.changes)) else []  # "except that it..."
    effects = tuple(effect for effect in effects if effect.count and _reaches(effect, facts.controller))
    rules = [effect for effect in effects if _only_restricts(effect.change)]
    effects = tuple(effect for effect in effects if effect not in rules)
    words = {*facts.card.words, *map(str, facts.marks), *facts.designations, "card"}
    words.update(word for word in ("tapped", "attacking", "damaged") if getattr(facts, word))
    words.update(word for kind, _ in facts.counters for word in (f"with {kind} counter", "with counter", "modified"))

    def changes(among: Sequence[ContinuousEffect] = effects) -> list[tuple[Change, int]]:
        statics = [Dated(each.change, each.count, each.since) for each in among if fits_words(each.what, words)]
        # A card that takes away all abilities does not take those that it gives.
        statics = sorted((*statics, *extras), key=lambda each: not each.change.loses_all)
        return [*copied, *(each[:2] for each in sorted((*statics, *made), key=lambda each: each.since))]

    words.update(_type_words(facts.card.abilities))
    reshaping: list[tuple[Change, int]] = []
    # An effect on creatures waits for the one that makes this a creature (613.8).
    while fresh := [entry for entry in changes() if _reshapes(entry[0]) and entry not in reshaping]:
        reshaping += fresh
        for change, _ in fresh:
            words -= _dropped(change, words)
            words.update(change.add_words, _type_words(change.gains))
    _add_derived_words(words)

    own = list(facts.card.abilities)
    if copied and copied[0][0].base_power is not None:  # A copy with a size of its own does not count its size.
        own = [each for each in own if not (isinstance(each, Static) and each.what == SELF and each.change.base_power)]
    haste = ["with haste"] if "creature" in words and (facts.hasty or Mark.UNEARTHED in facts.marks) else []
    words.update(haste)
    had: list[str] = []
    if any(asks_keywords(each.what.has | each.what.lacks) for each in effects):
        # An effect on "creatures with first strike" waits for those that give first strike or take it away.
        first = [each for each in effects if not asks_keywords(each.what.lacks)]
        for _ in range(2):
            had += (found := _keyword_words(_abilities(own, changes(first))[0]))
            words.update(found)
    abilities, begun = _abilities(own, changes())
    words.difference_update(had)
    words.update(_keyword_words(abilities), haste)
    # A rule such as "creatures without flying can't attack" goes by what the creature has become (613.11).
    bound = [
        gain for rule in rules if fits_words(rule.what, words) for gain in rule.change.gains * min(rule.count, 100)
    ]
    abilities += bound
    words.update(_keyword_words(bound))
    if all(_is_restriction(each) and each not in facts.card.abilities for each in abilities):
        words.add("vanilla")

    power = toughness = None
    shrunk = False
    if "creature" in words:
        applied = changes()
        power, toughness = _size(facts, applied + [change for change in reshaping if change not in applied])
        shrunk = _is_shrunk(facts, applied)
    if facts.card.plain:  # Its hero may have given only part of its size, or none.
        power, toughness = power if facts.card.power else None, toughness if facts.card.toughness else None
    now = Characteristics(frozenset(words), power, toughness, *_by_kind(tuple(abilities)), shrunk)
    return replace(now, statics=(*begun, *now.statics)) if begun else now


def _abilities(own: list[Ability], changes: list[tuple[Change, int]]) -> tuple[list[Ability], list[Static]]:
    """The abilities that are left, and the lost ones that have changed types or colours and so go on (613.6)."""
    abilities = list(own)
    binding: list[Ability] = []  # What another card forbids it is no ability of its own, and so is not lost.
    begun: list[Static] = []
    for change, count in changes:
        if change.loses_all:
            begun = [*begun, *filter(_changes_types, abilities)] if _keeps_its_text(change) else []
            abilities = list(binding)
        if change.loses:
            abilities = [
                a for a in abilities if (a.name if isinstance(a, Keyword) else a.text.lower()) not in change.loses
            ]
        abilities += change.gains * min(count, 100)
        binding += filter(_is_restriction, change.gains)
    return abilities, begun


def asks_keywords(words: frozenset[str]) -> bool:
    """Whether any of a Filter's words is about a keyword."""
    return any(word.startswith("with ") and not word.endswith("counter") for word in words)


def _made_changes(facts: PermanentFacts) -> list[Dated]:
    """What spells, abilities and keyword counters have done to the permanent, in the order in which they did it."""
    given = {kind: Change(gains=(Keyword(kind),)) for kind, _ in facts.counters if kind in KEYWORD_COUNTERS}
    dated = {applied.counter for applied in facts.changes}
    made, since = [Dated(change) for kind, change in given.items() if kind not in dated], 0
    for applied in facts.changes:
        if applied.copy is None:
            since = max(since, applied.since)
            made.append(Dated(given.get(applied.counter, applied.change), 1, since))
    return made


@lru_cache(maxsize=4096)
def _by_kind(
    abilities: tuple[Ability, ...],
) -> tuple[
    tuple[str, ...],
    tuple[Ability, ...],
    tuple[Static, ...],
    tuple[Triggered, ...],
    tuple[RuleEffect | DamageRule, ...],
    dict[TriggerEvent, list[tuple[Triggered, On]]],
]:
    """The fields of Characteristics that follow from the abilities."""
    triggers = tuple(each for each in abilities if isinstance(each, Triggered))
    in_play = [each for each in abilities if getattr(each, "zone", "") != "graveyard"]
    waiting: dict[TriggerEvent, list[tuple[Triggered, On]]] = {}
    for trigger in (each for each in in_play if isinstance(each, Triggered)):
        for on in trigger.on:
            waiting.setdefault(on.event, []).append((trigger, on))
    return (
        tuple(each.name for each in abilities if isinstance(each, Keyword)),
        abilities,
        tuple(each for each in in_play if isinstance(each, Static)),
        triggers,
        tuple(each for each in in_play if isinstance(each, RuleEffect | DamageRule)),
        waiting,
    )


KEYWORD_COUNTERS = frozenset(
    {"flying", "first strike", "double strike", "deathtouch", "haste", "hexproof", "indestructible", "lifelink"}
    | {"menace", "reach", "trample", "vigilance", "shadow"}
)


def _reaches(effect: ContinuousEffect, controller: Player) -> bool:
    """Whether the effect applies to the permanents of this controller."""
    if effect.what.controller == "you":
        return controller == effect.controller
    return effect.what.controller is None or (controller == HORDE) != (effect.controller == HORDE)


def _keyword_words(abilities: tuple[Ability, ...] | list[Ability]) -> list[str]:
    """The words by which a Filter asks for these keywords: "with toxic 2" and "with toxic"."""
    names = [ability.name for ability in abilities if isinstance(ability, Keyword | Idle) and ability.name]
    return [f"with {word}" for name in names for word in (name, name.rstrip(" 0123456789"))]


def _is_restriction(ability: Ability) -> bool:
    """Whether it is kept as a keyword, though it is a rule about the creature and no ability of its own."""
    return isinstance(ability, Keyword) and ability.name.startswith(_RESTRICTIONS)


@lru_cache(maxsize=4096)
def _only_restricts(change: Change) -> bool:
    return change.only_gains and all(map(_is_restriction, change.gains))


def _type_words(abilities: tuple[Ability, ...]) -> list[str]:
    """Changeling works among the changes of type, so a later one can undo it and losing the ability does not."""
    return [EVERY_TYPE for ability in abilities if isinstance(ability, Keyword) and ability.name == "changeling"]


def _reshapes(change: Change) -> bool:
    return bool(change.add_words or change.drop_words or _type_words(change.gains))


def _changes_types(ability: Ability) -> TypeGuard[Static]:
    return isinstance(ability, Static) and _reshapes(ability.change) and getattr(ability, "zone", "") != "graveyard"


def _keeps_its_text(change: Change) -> bool:
    """A permanent that is given a basic land type loses its abilities before any of them applies (305.7)."""
    return change.add_words.isdisjoint(SUBTYPES_OF["land"])


def _dropped(change: Change, words: set[str]) -> set[str]:
    """The words that a change takes away, with "colors" and the like spelt out."""
    drop = change.drop_words
    gone = set(drop)
    if "colors" in drop:
        gone |= ALL_COLORS
    if "land types" in drop:
        gone |= SUBTYPES_OF["land"]
    if "card types" in drop:
        gone |= CARD_TYPES
        gone.update(*(subtypes for kind, subtypes in SUBTYPES_OF.items() if kind not in change.add_words))
    if drop & {"creature types", "card types", "creature"}:
        gone.update(filter(is_creature_type, words), [EVERY_TYPE])
    return gone


def _add_derived_words(words: set[str]) -> None:
    """Adds the words that follow from others, such as "multicolored" and "historic"."""
    words.add({0: "colorless", 1: "monocolored"}.get(len(words & ALL_COLORS), "multicolored"))
    if words & {"artifact", "legendary", "Saga"}:
        words.add("historic")
    if words & {"enchanted", "equipped"}:
        words.add("modified")


def _counter_boosts(facts: PermanentFacts) -> list[tuple[int, int]]:
    """What each kind of counter on the permanent adds to its power and toughness."""
    steps = ((_SIZE_COUNTER.fullmatch(kind), count) for kind, count in facts.counters)
    return [(int(step[1]) * count, int(step[2]) * count) for step, count in steps if step]


def _is_shrunk(facts: PermanentFacts, changes: list[tuple[Change, int]]) -> bool:
    by_counter = any(toughness < 0 for _, toughness in _counter_boosts(facts))
    return by_counter or any(isinstance(change.toughness, int) and change.toughness < 0 for change, _ in changes)


def _size(facts: PermanentFacts, changes: list[tuple[Change, int]]) -> tuple[int, int]:
    """Power and toughness: first the base size, then changes and counters, and last any switch."""
    power, toughness = printed_size(facts.card.power), printed_size(facts.card.toughness)
    for change, _ in changes:
        if isinstance(change.base_power, int):
            power = change.base_power
        if isinstance(change.base_toughness, int):
            toughness = change.base_toughness
    for change, count in changes:
        assert isinstance(change.power, int) and isinstance(change.toughness, int)
        power, toughness = power + change.power * count, toughness + change.toughness * count
    for more_power, more_toughness in _counter_boosts(facts):
        power, toughness = power + more_power, toughness + more_toughness
    if sum(count for change, count in changes if change.switch) % 2:
        power, toughness = toughness, power
    return max(-MAX_AMOUNT, min(power, MAX_AMOUNT)), max(-MAX_AMOUNT, min(toughness, MAX_AMOUNT))
