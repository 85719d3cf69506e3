"""Finds what the words of an instruction or a cost do with a hero's own cards that another card could watch for."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from engine.model.language import NUMBER_WORDS
from engine.oracle.heroes.own_cards import puts_into_play

Kind = Literal["discarded", "milled", "dug", "left graveyard", "entered", "left", "scry", "surveil"]


class Deed(NamedTuple):
    """Cards that are "dug" go from library to graveyard, but not by milling. Only lands have "entered" or "left"."""

    kind: Kind
    number: int | None  # 0 if the words give none, and None for the X that was paid
    words: frozenset[str] = frozenset({"card"})  # what is known of the cards
    itself: bool = False  # It is done to the card that says so.
    from_graveyard: bool = False


_WRITTEN: dict[Kind, re.Pattern[str]] = {  # Each finds the word that says how many.
    "discarded": re.compile(r"(?<!if you )\bdiscard (\S+)"),
    "milled": re.compile(r"(?<!if you )\bmill (\S+)"),
    "scry": re.compile(r"(?<!if you )\bscry (\w+)"),
    "surveil": re.compile(r"(?<!if you )\bsurveil (\w+)"),
    "dug": re.compile(
        r"(?:(?<!if you )\bsurveil|(?<!be )(?<!were )(?<!you )\bput(?= (?:(?!~)[^.])*into your graveyard)) (\w+)"
    ),
    "left graveyard": re.compile(
        r"\b(?:return|exile|put|shuffle) (?=(\S+))(?:[^.]*? from |all cards in )?your graveyard"
    ),
}
_REWORDINGS = tuple(  # other ways to say these things, each with the usual words
    (re.compile(wording), usual)
    for wording, usual in (
        (r"\breturn (to your hand|to the battlefield) ([^.]*?) in your graveyard", r"return \2 from your graveyard \1"),
        (r"\breturn (from your graveyard to (?:your hand|the battlefield)) ([^.]*)", r"return \2 \1"),
        (
            r"\bchoose ([^.]*?) in your graveyard[^.]*\. return (?:it|them|\w+ of them)",
            r"return \1 from your graveyard",
        ),
        (r"\b(exile|return) the top ((?:\w+ )?card) of your graveyard", r"\1 a \2 from your graveyard"),
        (r"\bexile the top ([^.]*? cards) of your graveyard", r"exile \1 from your graveyard"),
        (r"\bput [^.]*? and the (rest|other) into your graveyard", r"\g<0>. put the \1 into your graveyard"),
    )
)
_ONLY_CREATURES = re.compile(r"\w+ (?:up to )?\w+ (?:target )?creature cards? from your graveyard")
_LANDS_PUT = re.compile(r"\b(?:put|return) (?:up to )?(\w+) (?:(?!\bput\b).)*?to the battlefield")
_LANDS_RETURNED = re.compile(r"\breturn (\w+) (?:\w+ )?(?:land|plain|island|swamp|mountain|forest)s? you control")
_LANDS_SOUGHT = re.compile(r"\b(?:for|and) (?:up to )?(\w+) ")
_NUMBERS = NUMBER_WORDS | dict.fromkeys(("a", "an", "another", "target", "this", "~"), 1)


@lru_cache(maxsize=1024)
def deeds_in(text: str, name: str) -> tuple[Deed, ...]:
    """All that these words of the card with this name do."""
    text = text.lower()
    for wording, usual in _REWORDINGS:
        text = wording.sub(usual, text)
    return (*_with_cards(text, ("this card", name.lower())), *_with_lands(text))


def _with_cards(text: str, names: tuple[str, ...]) -> Iterator[Deed]:
    for kind, pattern in _WRITTEN.items():
        if found := pattern.search(text):
            words = frozenset({"card", *(["creature"] if _ONLY_CREATURES.fullmatch(found[0]) else [])})
            itself = text.startswith(names, found.start(1)) and " and " not in found[0]
            is_paid_x = found[1] == "x" and "where x is" not in text
            yield Deed(kind, None if is_paid_x else _number(found[1]), words, itself)


def _with_lands(text: str) -> Iterator[Deed]:
    if returned := _LANDS_RETURNED.search(text):
        yield Deed("left", _number(returned[1]), frozenset({"land", "permanent"}))
    put = _LANDS_PUT.search(text)
    if put and (not puts_into_play(text) or " land card" in text[: put.end()]):
        count = _number(put[1]) or sum(map(_number, _LANDS_SOUGHT.findall(text[: put.start()])))
        only_basic = " basic " in text and not re.search(r"\bor\b", text)
        words = frozenset({"land", "permanent", *(["basic"] if only_basic else [])})
        yield Deed("entered", count, words, from_graveyard="from your graveyard" in put[0])


def _number(word: str) -> int:
    return int(word) if word.isdecimal() else _NUMBERS.get(word, 0)
