"""What one object is: its printed card under counters and changes, in Magic's layer order."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from engine.abilities import Ability, Change, DamageLaw, Filter, Keyword, Law, Static, Triggered
from engine.cards import CARD_TYPES, COLORS, Card
from engine.rules import MAX_AMOUNT
from engine.state import HORDE, Mod

ALL_COLORS = frozenset(COLORS.values())
_OTHER_SUBTYPES = frozenset(
    {"Aura", "Curse", "Saga", "Shrine", "Class", "Role", "Room", "Equipment", "Vehicle", "Treasure", "Food", "Clue"}
    | {"Blood", "Map", "Arcane", "Trap", "Lesson", "Plains", "Island", "Swamp", "Mountain", "Forest", "Gate", "Desert"}
)
_SIZE_COUNTER = re.compile(r"([+-]\d+)/([+-]\d+)")


class Traits(Struct, frozen=True):
    words: frozenset[str]
    power: int | None
    toughness: int | None
    keywords: tuple[str, ...]
    abilities: tuple[Ability, ...]
    statics: tuple[Static, ...]
    triggers: tuple[Triggered, ...]
    laws: tuple[Law | DamageLaw, ...]


class Aura(Struct, frozen=True, cache_hash=True):
    """A plain static ability of `count` permanents, such as a lord's."""

    what: Filter
    change: Change
    count: int
    hero: int


class Look(NamedTuple):
    """All about a permanent that bears on its traits."""

    card: Card
    hero: int = HORDE
    tapped: bool = False
    attacking: bool = False
    damaged: bool = False
    counters: tuple[tuple[str, int], ...] = ()
    mods: tuple[Mod, ...] = ()
    marks: frozenset[str] = frozenset()


def is_creature_type(word: str) -> bool:
    return word[0].isupper() and word not in _OTHER_SUBTYPES


def fits_words(what: Filter, words: frozenset[str] | set[str]) -> bool:
    if "with changeling" in words:
        words = words | {word for word in what.has | what.lacks if is_creature_type(word)}
    if not (what.has <= words and what.lacks.isdisjoint(words)):
        return False
    return not what.either or any(fits_words(option, words) for option in what.either)


def number(keywords: tuple[str, ...], name: str) -> int:
    """The sum of a numbered keyword, such as toxic."""
    return sum(int(n) for word in keywords if word.startswith(name + " ") and (n := word[len(name) + 1 :]).isdecimal())


def printed_size(size: str | None) -> int:
    found = re.search(r"-?\d{1,12}", size or "")
    return int(found[0]) if found else 0


@lru_cache(maxsize=8192)
def printed(card: Card) -> Traits:
    return work_out(Look(card), (), ())


def work_out(look: Look, auras: tuple[Aura, ...], extras: tuple[Change, ...]) -> Traits:
    own = [(change, 1) for change in (*extras, *(mod.change for mod in look.mods))]
    auras = tuple(aura for aura in auras if aura.count and _reaches(aura, look.hero))
    words = {*look.card.words, *look.marks, "card"}
    words.update(word for word in ("tapped", "attacking", "damaged") if getattr(look, word))
    words.update(word for kind, _ in look.counters for word in (f"with {kind} counter", "with counter", "modified"))

    def changes() -> list[tuple[Change, int]]:
        return [(aura.change, aura.count) for aura in auras if fits_words(aura.what, words)] + own

    reshaping = [(change, count) for change, count in changes() if change.add_words or change.drop_words]
    for change, _ in reshaping:
        words -= _dropped(change.drop_words, words)
        words |= change.add_words
    _derive(words)

    words.update(_with(look.card.abilities))
    abilities = list(look.card.abilities)
    for change, count in sorted(changes(), key=lambda applied: not applied[0].loses_all or applied in own):
        if change.loses_all:
            abilities.clear()
        if change.loses:
            abilities = [
                a for a in abilities if (a.name if isinstance(a, Keyword) else a.text.lower()) not in change.loses
            ]
        abilities += change.gains * min(count, 100)
    abilities += [Keyword(kind) for kind, _ in look.counters if kind in _KEYWORD_COUNTERS]
    words.difference_update(_with(look.card.abilities))
    words.update(_with(abilities) if abilities else ["vanilla"])

    power = toughness = None
    if "creature" in words:
        applied = changes()
        power, toughness = _size(look, applied + [change for change in reshaping if change not in applied])
    return Traits(
        frozenset(words),
        power,
        toughness,
        tuple(a.name for a in abilities if isinstance(a, Keyword)),
        tuple(abilities),
        tuple(a for a in abilities if isinstance(a, Static)),
        tuple(a for a in abilities if isinstance(a, Triggered)),
        tuple(a for a in abilities if isinstance(a, Law | DamageLaw)),
    )


_KEYWORD_COUNTERS = frozenset(
    {"flying", "first strike", "double strike", "deathtouch", "haste", "hexproof", "indestructible", "lifelink"}
    | {"menace", "reach", "trample", "vigilance", "shadow"}
)


def _reaches(aura: Aura, hero: int) -> bool:
    if aura.what.controller == "you":
        return hero == aura.hero
    return aura.what.controller is None or (hero == HORDE) != (aura.hero == HORDE)


def _with(abilities: tuple[Ability, ...] | list[Ability]) -> list[str]:
    names = [ability.name for ability in abilities if isinstance(ability, Keyword)]
    return [f"with {word}" for name in names for word in (name, name.rstrip(" 0123456789"))]


def _dropped(drop: frozenset[str], words: set[str]) -> set[str]:
    gone = set(drop)
    if "colors" in drop:
        gone |= ALL_COLORS
    if "card types" in drop:
        gone |= CARD_TYPES
    if drop & {"creature types", "card types", "creature"}:
        gone.update(filter(is_creature_type, words))
    return gone


def _derive(words: set[str]) -> None:
    words.add(("colorless", "monocolored", "multicolored")[min(2, len(words & ALL_COLORS))])
    if words & {"artifact", "legendary", "Saga"}:
        words.add("historic")
    if words & {"enchanted", "equipped"}:
        words.add("modified")


def _size(look: Look, changes: list[tuple[Change, int]]) -> tuple[int, int]:
    power, toughness = printed_size(look.card.power), printed_size(look.card.toughness)
    for change, _ in changes:
        if isinstance(change.base_power, int):
            power = change.base_power
        if isinstance(change.base_toughness, int):
            toughness = change.base_toughness
    for change, count in changes:
        assert isinstance(change.power, int) and isinstance(change.toughness, int)
        power, toughness = power + change.power * count, toughness + change.toughness * count
    for kind, count in look.counters:
        if step := _SIZE_COUNTER.fullmatch(kind):
            power, toughness = power + int(step[1]) * count, toughness + int(step[2]) * count
    if sum(change.switch * count for change, count in changes) % 2:
        power, toughness = toughness, power
    return max(-MAX_AMOUNT, min(power, MAX_AMOUNT)), max(-MAX_AMOUNT, min(toughness, MAX_AMOUNT))
