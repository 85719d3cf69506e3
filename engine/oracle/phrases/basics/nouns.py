"""Descriptions of cards and permanents: "other nontoken Zombie creatures you control with flying"."""

from __future__ import annotations

from functools import reduce
from typing import Literal, NamedTuple

from msgspec.structs import replace

from engine.model.abilities import SELF, Amount, Count, Filter, Keyword, Limit, Op, Stat, StatName, Who
from engine.model.cards import CARD_TYPES
from engine.model.language import plural
from engine.oracle.drafts.nodes import ENCHANTED, EXILED, IT_WORD, THEM, THEY, Abilities, ControllerOf, stand_in, those
from engine.oracle.drafts.shorthand import having, lacking
from engine.oracle.drafts.trees import holds
from engine.oracle.drafts.vocabulary import COLOR_WORDS, LAND_TYPES, SUBTYPES
from engine.oracle.parser.patterns import stem
from engine.oracle.parser.symbols import Symbol, word

_COLORS = {*COLOR_WORDS, "colorless", "multicolored", "monocolored"}
_STATES = {"tapped", "attacking", "blocking", "blocked", "enchanted", "equipped", "modified", "kicked"}
_QUALITIES = {"legendary", "basic", "snow", "historic", "monstrous", "renowned"}
_HEADS = {"type", "subtype", "holder"}
_OUTLAWS = ("Assassin", "Mercenary", "Pirate", "Rogue", "Warlock")


class Term(NamedTuple):
    """One word of a description."""

    filter: Filter
    kind: Literal["type", "subtype", "holder", "color", "state", "quality"]
    plural: bool = False
    holder: str = ""  # card, spell or source


Run = tuple[Term, ...]  # words in a row, with no "or" among them
Bound = tuple[Op, Amount]  # "3 or less"


class Noun(NamedTuple):
    filter: Filter
    plural: bool = False
    holder: str = ""
    placed: bool = True  # a card is not, until its zone is named
    closed: bool = False  # what follows would belong to a noun inside this one


def merged(a: Filter, b: Filter) -> Filter | None:
    """What fits both."""
    if (a.either and b.either) or (a.controller and b.controller) or (a.among and b.among):
        return None
    return Filter(
        a.has | b.has, a.lacks | b.lacks, a.either or b.either, a.limits + b.limits, a.controller or b.controller,
        b.zone if a.zone == "battlefield" else a.zone, a.other or b.other, a.name or b.name, a.shares or b.shares,
        a.shares_with or b.shares_with, a.among or b.among,
    )  # fmt: skip


def opposite(filter: Filter) -> Filter | None:
    parts = filter.either or (filter,)
    if filter.limits or any(len(part.has) != 1 or part.lacks for part in parts) or (filter.either and filter.has):
        return None
    return lacking(*(word for part in parts for word in part.has))


def _term(text: str) -> Term | None:
    lower, single = text.lower(), stem(text)
    if lower in SUBTYPES:
        name = SUBTYPES[lower]
        return Term(
            having(name, "land") if name in LAND_TYPES else having(name),
            "subtype",
            lower in (plural(name).lower(), f"{name.lower()}s"),
        )
    if single in CARD_TYPES or single in {"permanent", "token", "commander"}:
        return Term(having(single), "type", single != lower)
    if single in {"card", "spell", "source"}:
        return Term(Filter(), "holder", single != lower, single)
    if single == "outlaw":
        return Term(Filter(either=tuple(map(having, _OUTLAWS))), "subtype", single != lower)
    if lower == "untapped":
        return Term(lacking("tapped"), "state")
    if lower == "unblocked":
        return Term(having("attacking", lacks=frozenset({"blocked"})), "state")
    if lower.startswith("non") and (term := _term(lower[3:].lstrip("-"))) and term.filter.has:
        return Term(lacking(min(term.filter.has)), "quality")
    if lower in _COLORS:
        return Term(having(lower), "color")
    if lower in _STATES:
        return Term(having(lower), "state")
    return Term(having(lower), "quality") if lower in _QUALITIES else None


word("term", _term)

terms = Symbol[Run]("terms")
terms("<term>", lambda term: (term,))
terms("<terms> <term>", lambda run, term: None if run[-1].holder or _ended(run[-1], term) else (*run, term))
terms("<terms>, <term>", lambda run, term: (*run, term) if run[-1].filter.lacks and term.filter.lacks else None)


def _ended(last: Term, term: Term) -> bool:
    return last.kind in _HEADS and (term.kind not in _HEADS or (last.plural and last.kind == "type"))


series = Symbol[tuple[Run, ...]]("series")
series("<terms>", lambda run: (run,))
series("<series>, <terms>", lambda runs, run: (*runs, run))


def _all_of(run: Run) -> Filter | None:
    start: Filter | None = Filter()
    return reduce(lambda filter, term: filter and merged(filter, term.filter), run, start)


def _one_of(runs: list[Run]) -> Filter | None:
    parts = [part for run in runs if (part := _all_of(run))]
    if len(parts) != len(runs) or (len(parts) > 1 and any(part.either for part in parts)):
        return None
    if len(parts) == 1:
        return parts[0]
    has = frozenset.intersection(*(part.has for part in parts))
    lacks = frozenset.intersection(*(part.lacks for part in parts))
    return Filter(has, lacks, tuple(Filter(part.has - has, part.lacks - lacks) for part in parts))


def _shared_out(runs: list[Run]) -> list[Run]:
    """Gives every alternative the words that they share: "nontoken Zombie or Vampire creature"."""
    first, last = runs[0], runs[-1]
    lead = 0
    while lead < len(first) - 1 and first[lead].kind not in _HEADS and first[lead].kind != last[0].kind:
        lead += 1
    if any(term.filter.has & {"basic", "attacking", "blocking"} for term in first[:lead]):
        lead = 0
    before, runs = first[:lead], [first[lead:], *runs[1:]]
    if all(len(run) == 1 and not (run[0].plural and run[0].kind == "type") for run in runs[:-1]) and (
        runs[0][0].kind == last[0].kind or runs[0][0].kind not in _HEADS
    ):
        after = last[1:]
    else:
        after = last[-1:] if last[-1].holder else ()
    return [before + run + (() if run[-1].holder else after) for run in runs[:-1]] + [before + last]


def _noun(runs: list[Run]) -> Noun | None:
    filter, head = _one_of(runs), runs[-1][-1]
    if not filter or any(run[-1].kind not in _HEADS or run[-1].holder != head.holder for run in runs):
        return None
    if head.holder == "spell":
        filter = replace(filter, zone="stack")
    return Noun(filter, head.plural, head.holder, placed=head.holder != "card")


kind = Symbol[Noun]("kind")
kind("<terms>", lambda run: _noun([run]))
kind("<name> planeswalker", lambda name: None if " " in name or _term(name) else Noun(having(name, "planeswalker")))


@kind.phrase("<series> [,] {or|and|and/or} <terms>")
def _alternatives(runs: tuple[Run, ...], joint: str, last: Run) -> Noun | None:
    if joint == "and" and not last[-1].plural and runs[0][0].kind not in _HEADS:
        return None
    return _noun(_shared_out([*runs, last]))


# What a thing can be said to be: "black or red", "a Zombie", "a creature card".
quality = Symbol[Filter]("quality")
quality("[a] <terms>", _all_of)
quality("[a] <series> [,] (or|and/or) [a] <terms>", lambda runs, last: _one_of(_shared_out([*runs, last])))
quality("a <terms>, a <terms>, or a <terms>", lambda *runs: _one_of(list(runs)))
quality("(one or more colors)", lacking("colorless"))
quality("[of] the chosen [creature] type", having("chosen type"))

noun = Symbol[Noun]("noun")
noun("<kind>")


@noun.phrase("<noun> <detail>")
def _detailed(noun: Noun, detail: Filter) -> Noun | None:
    filter = noun.filter
    if noun.closed:
        return None
    about_creatures = any(w.startswith("with ") and "counter" not in w for w in detail.has | detail.lacks) or any(
        limit.stat != "mana value" for limit in detail.limits
    )
    if about_creatures and filter.either and "creature" in filter.either[-1].has:
        last = merged(filter.either[-1], detail)  # "artifact, enchantment, or creature with flying"
        return noun._replace(filter=replace(filter, either=(*filter.either[:-1], last))) if last else None
    both = merged(filter, detail)
    return noun._replace(filter=both, closed=holds(detail, Count) or _open_ended(detail)) if both else None


def _open_ended(detail: Filter) -> bool:
    return any(isinstance(limit.amount, Stat) and limit.amount.how != "total" for limit in detail.limits)


@noun.phrase("<noun> (in|from) <place>")
@noun.phrase("<noun> <among>")
def _placed(noun: Noun, place: Filter) -> Noun | None:
    if noun.placed and (noun.holder or not place.among or noun.closed):
        return None
    filter = merged(noun.filter, place)
    return noun._replace(filter=filter, placed=True) if filter else None


place = Symbol[Filter]("place")
place("<whose> {graveyard|hand|library}", lambda who, zone: Filter(controller=who, zone=zone))
place("(a|all|each|any|a single|) graveyard", Filter(zone="graveyard"))
place("exile", Filter(zone="exile"))

among = Symbol[Filter]("among")
among("from among (them|those cards|the revealed cards|the milled cards|the cards milled this way)", Filter(among=THEM))
among("exiled with (~|it)", Filter(among=EXILED))


@among.phrase("put into (a|your|their) graveyard this way")
@among.phrase("{revealed|exiled|milled|discarded} this way")
def _done_this_way(verb: str = "buried") -> Filter:
    return Filter(among=those(verb))


stat = Symbol[StatName]("stat")
stat("{power|toughness|mana value}")
stat("converted mana cost", "mana value")

bound = Symbol[Bound]("bound")
bound("<number> or (less|fewer)", lambda n: ("<=", n))
bound("<number> or (greater|more)", lambda n: (">=", n))
bound("(less|fewer) than <amount>", lambda n: ("<", n))
bound("(greater|more) than <amount>", lambda n: (">", n))
bound("less than or equal to <amount>", lambda n: ("<=", n))
bound("(greater than or equal to|at least) <amount>", lambda n: (">=", n))
bound("(equal to|exactly) <amount>", lambda n: ("=", n))
bound("<number>", lambda n: ("=", n))


def _limited(stat: StatName, bound: Bound) -> Filter:
    return Filter(limits=(Limit(stat, *bound),))


def _keyword_words(abilities: Abilities) -> list[str]:
    return [f"with {ability.name}" for ability in abilities if isinstance(ability, Keyword)]


trait = Symbol[Filter]("trait")
trait("<keyword>", lambda k: having(*words) if (words := _keyword_words(k)) else None)
trait(
    "<keyword> or <keyword>",
    lambda a, b: Filter(either=tuple(map(having, w))) if len(w := _keyword_words(a + b)) == 2 else None,
)
trait("<stat> <bound>", _limited)
trait("power or toughness <bound>", lambda b: Filter(either=(_limited("power", b), _limited("toughness", b))))
trait("(a|one or more|) <counter> on (it|them)", lambda kind: having(f"with {kind} counter"))
trait("(a|one or more|) counter on (it|them)", having("with counter"))
trait("no <counter> on (it|them)", lambda kind: lacking(f"with {kind} counter"))
trait("no counters on (it|them)", lacking("with counter"))
trait("(lesser|{greater}) <stat>", lambda more, stat: _limited(stat, (">" if more else "<", Stat(stat, IT_WORD))))
trait("no abilities", having("vanilla"))

detail = Symbol[Filter]("detail")
detail("<controller> (control|own)", lambda who: Filter(controller=who))
detail("you don't control", Filter(controller="other players"))
detail("on the battlefield", Filter())
detail("(with|that has) <trait>")
detail("without <trait>", opposite)
detail("with the same name as <ref>", lambda ref: Filter(shares="name", shares_with=ref))
detail(
    "that shares (a|at least one) {creature type|color} with <ref>", lambda what, r: Filter(shares=what, shares_with=r)
)
detail("named <name> [, <name>]", lambda name, title: Filter(name=f"{name}, {title}" if title else name))
detail("named ~", Filter(shares="name", shares_with=SELF))
detail("other than ~", Filter(other=True, shares_with=SELF))
detail("[,] (other than|except for|except) <quality>", opposite)
detail("[,] (other than|except for|except) <kind>", lambda noun: opposite(noun.filter))
detail("you already control", Filter(controller="you", other=True))
detail("(that's|that are) <quality>")
detail("(that isn't|that's not) <quality>", opposite)
detail("(of the chosen [creature] type|of that type|of a type chosen this way)", having("chosen type"))
detail("that entered [the battlefield] this turn", having("new"))
detail("that entered [the battlefield] under your control this turn", having("new", controller="you"))
detail("that was dealt damage this turn", having("damaged"))
detail("(that's|) attacking you [or a planeswalker you control]", having("attacking", controller="opponents"))

controller = Symbol[Who]("controller")
controller("{you|target player|target opponent|defending player}")
controller("(an opponent|your opponents|opponents|each opponent)", "opponents")
controller("(they|that player|that opponent|he or she|that player or that planeswalker's controller)", THEY)
controller("enchanted player", ENCHANTED)
controller("its controller", stand_in(ControllerOf(IT_WORD)))
controller("the Horde", "horde")
controller("(the heroes|a hero)", "heroes")
