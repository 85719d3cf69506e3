"""Reads the cards that are more than a list of abilities: Sagas, cards with levels, split cards and Rooms."""

from __future__ import annotations

import re

from msgspec.structs import replace

from engine.model import abilities as a
from engine.model.abilities import SELF, Ability
from engine.model.cards import Card
from engine.model.rules import MAX_NUMBER
from engine.oracle.drafts.nodes import Unread
from engine.oracle.drafts.shorthand import TAPS_UNSEEN
from engine.oracle.drafts.trees import contains
from engine.oracle.paragraphs import ReadingContext, new_settler, read_paragraph
from engine.oracle.sequences import read_effects
from engine.oracle.text import paragraphs as paragraphs_of
from engine.oracle.text import plain, tidy

_NUMERALS = ("I", "II", "III", "IV", "V", "VI")
_CHAPTER = re.compile(r"((?:(?:IV|VI?|I{1,3}), )*(?:IV|VI?|I{1,3})) — (?:[A-Z][\w' ]+ — )?(.+)", re.DOTALL)
_LEVELS = a.Stat("counters", SELF, counter="level")
_IN_ORDER = a.Instruct("you", "gain its levels in order, each once: this one changed nothing", is_notice=True)
_ON_REACHING = re.compile(r"When ~ becomes level \d, (.+)")
_LEVEL_UP = re.compile(r"Level up \{.*|(\{[^ ]*\})+: Level 2|Station")


def _split_levels(paragraphs: list[str]) -> tuple[list[str], tuple[Ability, ...]]:
    """Splits a leveler, Class or Spacecraft into the paragraphs that apply as it is cast, and the rest.

    Only an activated ability would reach the rest, so that is returned as one which has not been read.
    """
    up = next((place for place, each in enumerate(paragraphs) if _LEVEL_UP.fullmatch(each)), None)
    if up is None:
        return paragraphs, ()
    higher = next((n for n in range(up + 1, len(paragraphs)) if re.match(r"LEVEL |\d+\+", paragraphs[n])), up + 1)
    later = "\n".join([paragraphs[up], *paragraphs[higher:]])
    idle = a.Activated("other" if paragraphs[up] == "Station" else "mana", (), text=later)
    return paragraphs[:up] + paragraphs[up + 1 : higher], (idle,)


def read_levels(card: Card, *, hero: bool) -> tuple[list[str], tuple[Ability, ...]]:
    """Like `_split_levels`, with the levels read, if they all can be."""
    base, later = _split_levels(paragraphs_of(card))
    if not later:
        return base, ()
    (unread,) = later
    up, *rest = lines = unread.text.split("\n")
    context = ReadingContext(hero)
    try:
        if up == "Station":
            return base, _station(card, rest, context)
        abilities = _leveler(card, up, rest, context) if up.startswith("Level up") else _class(card, lines, context)
    except Unread:
        return base, (a.ByHand(text=unread.text) if hero else unread,)
    return base, tuple(abilities)


def _sections(heading: str, lines: list[str]) -> list[tuple[re.Match[str], list[str]]]:
    """Each line that fits the pattern `heading`, with the lines under it."""
    sections: list[tuple[re.Match[str], list[str]]] = []
    for line in lines:
        if found := re.fullmatch(heading, line):
            sections.append((found, []))
        elif sections:
            sections[-1][1].append(line)
        else:
            raise Unread
    return sections


def _leveler(card: Card, up: str, lines: list[str], context: ReadingContext) -> list[Ability]:
    bands = _sections(r"LEVEL (\d+)(?:-(\d+)|\+)", lines)
    levels = (_level(card, int(band[1]), int(band[2] or MAX_NUMBER), under, context) for band, under in bands)
    return [a.Activated("mana", (a.Counters(SELF, "level"),), text=up), *levels]


def _class(card: Card, lines: list[str], context: ReadingContext) -> list[Ability]:
    """A Class's levels are no counters, so nothing proliferates or doubles them. Each is shown as a keyword."""
    abilities: list[Ability] = []
    had: frozenset[str] = frozenset()
    for heading, under in _sections(r"\S+: Level ([23])", lines):
        name = "level two" if heading[1] == "2" else "level three"  # The numbers of like keywords are added up.
        said = [plain(line, card) for line in under]
        at_once = [found[1] for found in map(_ON_REACHING.fullmatch, said) if found]
        reward = tuple(each for words in at_once for each in read_effects(words, new_settler(context)))
        gains = tuple(each for line in said if not _ON_REACHING.match(line) for each in read_paragraph(line, context))
        gain = a.Modify(SELF, a.Change(gains=(a.Keyword(name, text=name), *gains)), "forever")
        has = frozenset({f"with {name}"})
        reach = a.If(a.Is(SELF, a.Filter(had, has)), (gain, *reward), (_IN_ORDER,) if context.hero else ())
        abilities.append(a.Activated("mana", (reach,), text="\n".join([heading[0], *under])))
        had = has
    return abilities


def _station(card: Card, lines: list[str], context: ReadingContext) -> tuple[Ability, ...]:
    """A hero's Spacecraft gains abilities as its charge counters mount up, and with the last of them is a creature."""
    if not context.hero or not lines:
        raise Unread
    power = a.Asked("What is the power of the creature that is tapped to station ~?", 1)
    abilities: list[Ability] = [
        a.Activated("other", (a.Counters(SELF, "charge", power),), text="Station"),
        replace(TAPS_UNSEEN, text="Station"),
    ]
    charged = None
    for line in lines:
        least, _, words = line.rpartition("+ | ")
        if least:
            charged = a.Compare(a.Stat("counters", SELF, counter="charge"), ">=", int(least))
        abilities.append(
            a.Static(SELF, a.Change(gains=read_paragraph(plain(words, card), context)), charged, text=line)
        )
    creature = a.Static(SELF, a.Change(add_words=frozenset({"creature"})), charged, text="Station")
    return (*abilities, creature) if card.power else tuple(abilities)


def _level(card: Card, least: int, most: int, lines: list[str], context: ReadingContext) -> Ability:
    """What a permanent has while its level counters are within a range."""
    size = re.fullmatch(r"(\d+)/(\d+)", lines[0]) if lines else None
    gains = tuple(each for line in lines[1 if size else 0 :] for each in read_paragraph(plain(line, card), context))
    change = a.Change(0, 0, int(size[1]), int(size[2]), gains) if size else a.Change(gains=gains)
    within = a.Joined("and", (a.Compare(_LEVELS, ">=", least), a.Compare(_LEVELS, "<=", most)))
    return a.Static(SELF, change, within, text="\n".join(lines))


def saga(paragraphs: list[str], context: ReadingContext) -> tuple[Ability, ...]:
    """The abilities of a Saga: those that add its lore counters, one for each chapter, and one that ends it."""
    lore = a.Stat("counters", SELF, counter="lore")
    chapters = {each: chapter for each in paragraphs if (chapter := _CHAPTER.fullmatch(each))}
    if not chapters:
        raise Unread
    last = max(_NUMERALS.index(numeral) for chapter in chapters.values() for numeral in chapter[1].split(", "))
    add_lore = a.Counters(SELF, "lore", by_rule=True)
    abilities: list[Ability] = [
        a.RuleEffect("enters with", SELF, amount=1, label="lore", text="Add a lore counter."),
        a.Triggered((a.On("main phase", who="you"),), (add_lore,), text="Add a lore counter."),
    ]
    on_lore = (a.On("got counters", SELF, label="lore"),)
    for each in paragraphs:
        if each not in chapters:
            abilities += read_paragraph(each, context)
            continue
        effects = read_effects(chapters[each][2], new_settler(context))
        for number in map(_NUMERALS.index, chapters[each][1].split(", ")):
            before = a.Math("-", lore, a.Value("that many"))
            reached = a.Joined("and", (a.Compare(before, "<=", number), a.Compare(lore, ">", number)))
            abilities.append(a.Triggered(on_lore, effects, reached, checked_once=True, text=each))
    done = a.Triggered(
        on_lore, (a.Sacrifice(SELF),), a.Compare(lore, ">", last), text="Sacrifice it after its last chapter."
    )
    return (*abilities, done)


def both_halves(*halves: tuple[Card, tuple[Ability, ...]], hero: bool) -> tuple[Ability, ...]:
    """The abilities of a split card or Room, whose half is chosen like a mode. Empty unless both are understood."""
    (front, first), (back, second) = halves
    if "Aftermath" in back.text:  # cast only from a graveyard, which the Horde does not do
        return () if hero else (*first, a.Idle(text=f"{back.name}: {tidy(back.text)}"))
    if hero and "Aftermath" in front.text:  # A hero names each half by itself.
        return ()
    if not back.text or contains(first + second, a.ByHand):
        return ()
    text = "\n".join(f"{half.name}: {tidy(half.text)}" for half in (front, back))
    if "Room" in front.words:
        doors = (a.Mode(half.name, (a.Modify(SELF, a.Change(gains=own), "forever"),)) for half, own in halves)
        return (a.AsEnters((a.Modal(tuple(doors)),), text=text),)
    if not all(isinstance(each, a.Spell | a.Idle) for each in first + second):
        return ()
    if ("X" in front.cost) != ("X" in back.cost):
        return ()
    modes = (a.Mode(half.name, sum((getattr(each, "effects", ()) for each in own), ())) for half, own in halves)
    return (a.Spell((a.Modal(tuple(modes), 1, 2 if hero and "Fuse" in back.text else 1),), text=text),)
