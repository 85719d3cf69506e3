"""Descriptions of cards and permanents, such as "other nontoken Zombie creatures you control with flying"."""

from __future__ import annotations

from functools import reduce
from typing import Literal, NamedTuple

from msgspec.structs import replace

from engine.model.abilities import Amount, Count, Filter, Limit, Op, Ref, Stat, Who
from engine.model.cards import CARD_TYPES
from engine.model.language import plural
from engine.oracle.drafts.nodes import (
    EXILED,
    THEM,
    by_side,
    those,
)
from engine.oracle.drafts.shorthand import having, lacking
from engine.oracle.drafts.trees import contains
from engine.oracle.drafts.vocabulary import COLOR_WORDS, LAND_TYPES, PLANESWALKER_TYPES, SUBTYPES
from engine.oracle.parser.patterns import stem
from engine.oracle.parser.symbols import Symbol, word

_COLORS = {*COLOR_WORDS, "colorless", "multicolored", "monocolored"}
_STATES = {"tapped", "attacking", "blocking", "blocked", "enchanted", "equipped", "modified", "kicked"}
_QUALITIES = {
    "legendary",
    "basic",
    "snow",
    "historic",
    "monstrous",
    "renowned",
    "solved",
    "echoed",
    "face-down",
    "transformed",
    "paired",
}
_HEADS = {"type", "subtype", "object word"}  # the kinds of word that a noun can end in
_NO_COUNTERS = ("graveyard", "hand", "library")
_OUTLAWS = ("Assassin", "Mercenary", "Pirate", "Rogue", "Warlock")
YOUR_TEAM: Who = by_side("you", "heroes")
ITSELF = Ref("named")  # in a Limit: the object that is being tested


class NounWord(NamedTuple):
    """One word of a description, such as "nontoken", "Zombie" or "card"."""

    filter: Filter
    kind: Literal["type", "subtype", "object word", "color", "state", "quality"]
    plural: bool = False
    object_word: str = ""  # "card", "spell" or "source", if it is one of those


NounWords = tuple[NounWord, ...]  # words in a row, with no "or" among them
Comparison = tuple[Op, Amount]  # "3 or less"


class Noun(NamedTuple):
    """A description as far as it has been read."""

    filter: Filter
    plural: bool = False
    object_word: str = ""
    placed: bool = True  # Its zone is known, which for a "card" takes more words.
    closed: bool = False  # Any more words would belong to a description inside this one.


def merged(a: Filter, b: Filter) -> Filter | None:
    """A filter for what fits both filters, or None if a single filter cannot say that."""
    if (a.controller and b.controller) or (a.among and b.among) or (a.said and b.said):
        return None
    pairs = [merged(first, second) for first in a.either for second in b.either]
    if (a.shares_with and b.shares_with) or None in pairs:
        return None
    either = tuple(filter(None, pairs)) or a.either or b.either
    return Filter(
        a.has | b.has, a.lacks | b.lacks, either, a.limits + b.limits, a.controller or b.controller,
        b.zone if a.zone == "battlefield" else a.zone, a.other or b.other, a.name or b.name, a.shares or b.shares,
        a.shares_with or b.shares_with, a.among or b.among, a.owner or b.owner, a.attached_to or b.attached_to,
        a.did or b.did, a.said or b.said, a.attacks or b.attacks, a.in_combat_with or b.in_combat_with,
        a.unlike or b.unlike,
    )  # fmt: skip


def opposite(filter: Filter) -> Filter | None:
    """A filter for what does not fit this one, or None if it is too complex to be turned round."""
    parts = filter.either or (filter,)
    if filter.limits or any(len(part.has) != 1 or part.lacks for part in parts) or (filter.either and filter.has):
        return None
    return lacking(*(word for part in parts for word in part.has))


def _noun_word(text: str) -> NounWord | None:
    """Reads one word of a description, or returns None if it cannot be part of one."""
    lower, single = text.lower(), stem(text)
    if lower in SUBTYPES:
        name = SUBTYPES[lower]
        return NounWord(
            having(name, "land") if name in LAND_TYPES else having(name),
            "subtype",
            lower in (plural(name).lower(), f"{name.lower()}s"),
        )
    if text in PLANESWALKER_TYPES:
        return NounWord(having(text), "subtype")
    if single in CARD_TYPES or single in {"permanent", "token", "commander"}:
        return NounWord(having(single), "type", single != lower)
    if single in {"card", "spell", "source"}:
        return NounWord(Filter(), "object word", single != lower, single)
    if single == "outlaw":
        return NounWord(Filter(either=tuple(map(having, _OUTLAWS))), "subtype", single != lower)
    if lower == "non-outlaw":
        return NounWord(lacking(*_OUTLAWS), "quality")
    if lower in ("untapped", "unpaired"):
        return NounWord(lacking(lower[2:]), "state")
    if lower == "unblocked":
        return NounWord(having("attacking", lacks=frozenset({"blocked"})), "state")
    if lower.startswith("non") and (noun_word := _noun_word(text[3:].lstrip("-"))) and noun_word.filter.has:
        return NounWord(lacking(min(noun_word.filter.has)), "quality")
    if lower in _COLORS:
        return NounWord(having(lower), "color")
    if lower in _STATES:
        return NounWord(having(lower), "state")
    return NounWord(having(lower), "quality") if lower in _QUALITIES else None


word("noun word", _noun_word)

noun_words = Symbol[NounWords]("noun words")
noun_words("<noun word>", lambda noun_word: (noun_word,))
noun_words(
    "<noun words> <noun word>",
    lambda run, noun_word: None if run[-1].object_word or _ends_noun(run[-1], noun_word) else (*run, noun_word),
)
noun_words(
    "<noun words>, <noun word>",
    lambda run, noun_word: (*run, noun_word) if run[-1].filter.lacks and noun_word.filter.lacks else None,
)


def _ends_noun(last: NounWord, noun_word: NounWord) -> bool:
    """Whether the noun ends with `last`, so that the next word cannot belong to it."""
    return last.kind in _HEADS and (noun_word.kind not in _HEADS or (last.plural and last.kind == "type"))


noun_list = Symbol[tuple[NounWords, ...]]("noun list")
noun_list("<noun words>", lambda run: (run,))
noun_list("<noun list>, <noun words>", lambda runs, run: (*runs, run))


def _all_of(run: NounWords) -> Filter | None:
    """A filter for what fits every one of the words."""
    start: Filter | None = Filter()
    return reduce(lambda filter, noun_word: filter and merged(filter, noun_word.filter), run, start)


def _one_of(runs: list[NounWords]) -> Filter | None:
    """A filter for what fits any of the alternatives. The words that all of them share are taken out in front."""
    parts = [part for run in runs if (part := _all_of(run))]
    if len(parts) != len(runs) or (len(parts) > 1 and any(part.either for part in parts)):
        return None
    if len(parts) == 1:
        return parts[0]
    has = frozenset.intersection(*(part.has for part in parts))
    lacks = frozenset.intersection(*(part.lacks for part in parts))
    return Filter(has, lacks, tuple(Filter(part.has - has, part.lacks - lacks) for part in parts))


def _shared_out(runs: list[NounWords]) -> list[NounWords]:
    """Gives each alternative the words that they all share.

    "Nontoken Zombie or Vampire creature" becomes "nontoken Zombie creature" or "nontoken Vampire creature".
    """
    first, last = runs[0], runs[-1]
    lead = 0
    while lead < len(first) - 1 and first[lead].kind not in _HEADS and first[lead].kind != last[0].kind:
        lead += 1
    whole = first[-1] == last[-1] and last[-1].kind == "type"  # "enchanted creature or enchantment creature"
    tribes = all(run[-1].kind == "subtype" for run in runs)  # "attacking Cleric or Rogue"
    unshared = {"basic"} if tribes else {"basic", "attacking", "blocking"}
    if whole or any(noun_word.filter.has & unshared for noun_word in first[:lead]):
        lead = 0
    before, runs = first[:lead], [first[lead:], *runs[1:]]
    if all(len(run) == 1 and not (run[0].plural and run[0].kind == "type") for run in runs[:-1]) and (
        runs[0][0].kind == last[0].kind or runs[0][0].kind not in _HEADS
    ):
        after = last[1:]
    else:
        after = last[-1:] if last[-1].object_word else ()
    return [before + run + (() if run[-1].object_word else after) for run in runs[:-1]] + [before + last]


def _noun(runs: list[NounWords]) -> Noun | None:
    """The noun that some alternatives make, provided that each ends in a word such as "creature" or "card"."""
    filter, head = _one_of(runs), runs[-1][-1]
    if not filter or any(run[-1].kind not in _HEADS or run[-1].object_word != head.object_word for run in runs):
        return None
    if head.object_word == "spell":
        filter = replace(filter, zone="stack")
    return Noun(filter, head.plural, head.object_word, placed=head.object_word != "card")


bare_noun = Symbol[Noun]("bare noun")
bare_noun("<noun words>", lambda run: _noun([run]))
bare_noun(
    "<name> planeswalker", lambda name: None if " " in name or _noun_word(name) else Noun(having(name, "planeswalker"))
)
bare_noun("Ring-bearer", Noun(having("creature", "ring-bearer")))


@bare_noun.phrase("<color> or <color> <noun word> or <noun words>")
def _two_choices(color: str, other_color: str, kind: NounWord, last: NounWords) -> Noun | None:
    """Reads "white or blue instant or sorcery spell"."""
    kinds = ((kind, *last[1:]), last)
    colors = (NounWord(having(each), "color") for each in (color, other_color))
    return _noun([(each, *run) for each in colors for run in kinds]) if last[-1].object_word and last[1:] else None


@bare_noun.phrase("<noun list> [,] {or|and|and/or} <noun words>")
def _alternatives(runs: tuple[NounWords, ...], joint: str, last: NounWords) -> Noun | None:
    # Nothing is shared in "each non-Equipment artifact and non-Aura enchantment".
    apart = all(run[0].filter.lacks and run[-1].kind == "type" for run in (*runs, last))
    if joint == "and" and not last[-1].plural and runs[0][0].kind not in _HEADS and not apart:
        return None
    return _noun(_shared_out([*runs, last]))


# What an object can be said to be: "black or red", "a Zombie", "a creature card".
quality = Symbol[Filter]("quality")
quality("[a] <noun words>", _all_of)
quality("[a] <noun list> [,] (or|and/or) [a] <noun words>", lambda runs, last: _one_of(_shared_out([*runs, last])))
quality("a <noun words>, a <noun words>, or a <noun words>", lambda *runs: _one_of(list(runs)))
quality("both <color> and <color>", having)
quality("all colors", having(*COLOR_WORDS))
quality("of a type chosen this way", having("chosen type"))
quality("(one or more colors)", lacking("colorless"))
quality("[of] the chosen [creature] type", having("chosen type"))

noun = Symbol[Noun]("noun")
noun("<bare noun>")


@noun.phrase("<bare noun> (with <mana> in its mana cost|that has an Adventure)")
def _as_printed(noun: Noun, mana: str | None) -> Noun | None:
    """Only a card that is not on the battlefield has these words."""
    word = "with {X} in its mana cost" if mana else "with an Adventure"
    fits = noun.object_word in ("card", "spell") and mana in (None, "{X}")
    return noun._replace(filter=replace(noun.filter, has=noun.filter.has | {word})) if fits else None


@noun.phrase("<size> <bare noun>")
def _sized(size: tuple[Amount, Amount], noun: Noun) -> Noun | None:
    limits = (Limit("power", "=", size[0]), Limit("toughness", "=", size[1]))
    return noun._replace(filter=replace(noun.filter, limits=limits)) if noun.filter == having("creature") else None


@noun.phrase("<noun> <qualifier>")
def _qualified(noun: Noun, qualifier: Filter) -> Noun | None:
    """Adds a qualifier, such as "you control" or "with flying", to a noun."""
    filter = noun.filter
    if noun.closed or (filter.zone in _NO_COUNTERS and any(word.endswith("counter") for word in qualifier.has)):
        return None
    about_creatures = any(w.startswith("with ") and "counter" not in w for w in qualifier.has | qualifier.lacks) or any(
        limit.stat != "mana value" for limit in qualifier.limits
    )
    if about_creatures and filter.either and ("creature" in filter.either[-1].has or filter.either[-1] == Filter()):
        last = merged(filter.either[-1], qualifier)  # "artifact or creature with flying", "Elf card or card with flash"
        return noun._replace(filter=replace(filter, either=(*filter.either[:-1], last))) if last else None
    both = merged(filter, qualifier)
    return noun._replace(filter=both, closed=contains(qualifier, Count) or _open_ended(qualifier)) if both else None


def _open_ended(qualifier: Filter) -> bool:
    """Whether the qualifier ends in a description of its own, which any further words would belong to."""
    return any(isinstance(limit.amount, Stat) and limit.amount.how != "total" for limit in qualifier.limits)


@noun.phrase("<noun> (in|from) <zone>")
@noun.phrase("<noun> <among>")
def _in_zone(noun: Noun, place: Filter) -> Noun | None:
    """Says where the cards are, as in "creature card from your graveyard"."""
    if noun.placed and (noun.object_word or not place.among or noun.closed):
        return None
    filter = merged(noun.filter, place)
    return noun._replace(filter=filter, placed=True) if filter else None


zone = Symbol[Filter]("zone")
zone("<whose> {graveyard|hand|library}", lambda who, zone: Filter(controller=who, zone=zone))
zone("(a|all|each|any|) graveyard", Filter(zone="graveyard"))
zone("a single graveyard", Filter(controller=by_side("target player", "everyone"), zone="graveyard"))
zone("exile", Filter(zone="exile"))

among = Symbol[Filter]("among")
among("from among (them|those cards|the revealed cards|the milled cards|the cards milled this way)", Filter(among=THEM))
among("exiled with (~|it)", Filter(among=EXILED))


among("put into your graveyard this way", Filter(among=those("buried"), owner="you", zone="graveyard"))
among("put into (a|their) graveyard this way", Filter(among=those("buried"), zone="graveyard"))


@among.phrase("{revealed|exiled|milled|discarded|chosen} this way")
def _done_this_way(verb: str) -> Filter:
    return Filter(among=those(verb))
