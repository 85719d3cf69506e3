"""Cards that are more than a list of abilities: Sagas, levels, and two halves."""

from __future__ import annotations

import re

from engine.model import abilities as a
from engine.model.abilities import SELF, Ability
from engine.model.cards import Card
from engine.oracle.drafts.nodes import Unread
from engine.oracle.drafts.trees import holds
from engine.oracle.paragraphs import Context, new_scope, paragraph
from engine.oracle.sequences import effects_of
from engine.oracle.text import tidy

_NUMERALS = ("I", "II", "III", "IV", "V", "VI")
_CHAPTER = re.compile(r"((?:(?:IV|VI?|I{1,3}), )*(?:IV|VI?|I{1,3})) — (?:[A-Z][\w' ]+ — )?(.+)", re.DOTALL)
_LEVEL_UP = re.compile(r"Level up \{.*|(\{[^ ]*\})+: Level 2|Station")


def first_level(paragraphs: list[str]) -> tuple[list[str], tuple[Ability, ...]]:
    """A leveler, Class or Spacecraft as it is cast, and the rest, which only an activated ability would reach (A9)."""
    up = next((place for place, each in enumerate(paragraphs) if _LEVEL_UP.fullmatch(each)), None)
    if up is None:
        return paragraphs, ()
    higher = next((n for n in range(up + 1, len(paragraphs)) if re.match(r"LEVEL |\d+\+", paragraphs[n])), up + 1)
    later = "\n".join([paragraphs[up], *paragraphs[higher:]])
    idle = a.Activated("other" if paragraphs[up] == "Station" else "mana", (), text=later)
    return paragraphs[:up] + paragraphs[up + 1 : higher], (idle,)


def saga(paragraphs: list[str], context: Context) -> tuple[Ability, ...]:
    """Its lore counters, and a trigger for each chapter."""
    lore = a.Stat("counters", SELF, counter="lore")
    steps = (a.On("entered", SELF), a.On("main phase", who="you"))
    chapters = {each: chapter for each in paragraphs if (chapter := _CHAPTER.fullmatch(each))}
    if not chapters:
        raise Unread
    last = max(_NUMERALS.index(numeral) for chapter in chapters.values() for numeral in chapter[1].split(", "))
    turn_page = a.If(a.Compare(lore, ">", last), (a.Sacrifice(SELF),), (a.Counters(SELF, "lore"),))
    abilities: list[Ability] = [a.Triggered(steps, (turn_page,), text="Add a lore counter.")]
    for each in paragraphs:
        if each not in chapters:
            abilities += paragraph(each, context)
            continue
        effects = effects_of(chapters[each][2], new_scope(context))
        for number in map(_NUMERALS.index, chapters[each][1].split(", ")):
            end = (a.Sacrifice(SELF),) if number == last else ()
            turned = (a.On("got counters", SELF, label="lore"),)
            before = a.Math("-", lore, a.Value("that many"))
            reached = a.Joined("and", (a.Compare(before, "<=", number), a.Compare(lore, ">", number)))
            abilities.append(a.Triggered(turned, effects + end, reached, text=each))
    return tuple(abilities)


def either_half(*halves: tuple[Card, tuple[Ability, ...]], hero: bool) -> tuple[Ability, ...]:
    """A half of a split card or Room is chosen as a mode is. Empty unless both are understood."""
    (front, first), (back, second) = halves
    if "Aftermath" in back.text:  # cast only from a graveyard, which the Horde does not do
        return () if hero else (*first, a.Idle(text=f"{back.name}: {tidy(back.text)}"))
    if not back.text or holds(first + second, a.ByHand):
        return ()
    text = "\n".join(f"{half.name}: {tidy(half.text)}" for half in (front, back))
    if "Room" in front.words:
        doors = (a.Mode(half.name, (a.Modify(SELF, a.Change(gains=own), "forever"),)) for half, own in halves)
        return (a.AsEnters((a.Modal(tuple(doors)),), text=text),)
    if not all(isinstance(each, a.Spell | a.Idle) for each in first + second) or ("X" in front.cost) != (
        "X" in back.cost
    ):
        return ()
    modes = (a.Mode(half.name, sum((getattr(each, "effects", ()) for each in own), ())) for half, own in halves)
    return (a.Spell((a.Modal(tuple(modes), 1, 2 if hero and "Fuse" in back.text else 1),), text=text),)
