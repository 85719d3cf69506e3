"""Which objects and players a sentence is about: targets, choices, pronouns."""

from __future__ import annotations

from msgspec.structs import replace

from engine.model.abilities import (
    ANY_NUMBER,
    SELF,
    All,
    Amount,
    Both,
    Count,
    Filter,
    Math,
    Objects,
    Ref,
    Some,
    StatName,
    Target,
    Top,
    Who,
)
from engine.oracle.drafts.nodes import (
    ATTACHED,
    BURIED_SELF,
    ENCHANTED,
    IT_OR_THEM,
    IT_WORD,
    REST,
    THAT_MUCH,
    THEM,
    THEY,
    ControllerOf,
    Pronoun,
    by_side,
    stand_in,
)
from engine.oracle.drafts.shorthand import having
from engine.oracle.parser.symbols import Symbol
from engine.oracle.phrases.basics.nouns import Noun, merged

ref = Symbol[Ref]("ref")
ref("~", SELF)
ref("(it|he|she|him|her)", IT_WORD)
ref("(they|them|each of them)", THEM)
ref("(enchanted|equipped) <kind>", lambda noun: None if noun.plural else ATTACHED)
ref(
    "(that|the) <kind>",
    lambda n: stand_in(Pronoun(noun=n.filter.has, spell=n.holder == "spell")) if _single(n) else None,
)
ref("[each of] those <kind>", lambda noun: stand_in(Pronoun(plural=True, noun=noun.filter.has)))
ref("(the amassed Army|the Army you amassed)", stand_in(Pronoun(noun=frozenset({"Army"}))))
ref("each one", IT_OR_THEM)
ref("that spell or ability", stand_in(Pronoun(noun=frozenset({"ability"}))))
ref(
    "the {sacrificed|exiled|revealed|discarded|milled|chosen} <kind>",
    lambda verb, noun: stand_in(Pronoun(noun.plural or None, verb=verb)),
)
ref("(the rest|the other|the rest of the revealed cards|the rest of the cards|the other cards)", REST)


def _single(noun: Noun) -> bool:
    return not noun.plural or any(word[0].isupper() for word in noun.filter.has)


owner = Symbol[Ref]("owner")  # "its", "that creature's"
owner("(its|his|her)", IT_WORD)
owner("<ref>'s", lambda ref: None if ref == IT_WORD else ref)

# A description that says where its things are.
things = Symbol[Filter]("things")
things("{other|} <noun>", lambda other, noun: _other(noun.filter, other) if _real(noun) else None)

plurals = Symbol[Filter]("plurals")
plurals("{other|} <noun>", lambda other, noun: _other(noun.filter, other) if _real(noun) and noun.plural else None)


def _real(noun: Noun) -> bool:
    return noun.placed and noun.holder != "source"


def _other(filter: Filter, other: str | bool | None) -> Filter:
    return replace(filter, other=True) if other else filter


how_many = Symbol[tuple[Amount, bool]]("how many")
how_many("<count>", lambda n: (n, False))
how_many("up to <number>", lambda n: (n, True))
how_many("that many", (THAT_MUCH, False))
how_many("up to that many", (THAT_MUCH, True))
how_many("any number of", (ANY_NUMBER, True))
how_many("one or two", (2, True))
how_many("one, two, or three", (3, True))

group = Symbol[Objects]("group")
group("<ref>")
group("~ from your graveyard", BURIED_SELF)
group("(each|all) <things>", All)
group("<plurals>", All)
group("<whose> {graveyard|hand}", lambda who, zone: All(Filter(controller=who, zone=zone)))
group("all graveyards", All(Filter(zone="graveyard")))
group("all opponents' graveyards", All(Filter(controller="opponents", zone="graveyard")))
_THE_HORDE_ALONE: Who = by_side(None, "target player")  # of any number of players; the Horde would pick several
group("any number of target players' graveyards", All(Filter(controller=_THE_HORDE_ALONE, zone="graveyard")))
group(
    "the top half of <whose> library, <rounded>",
    lambda who, op: Top(Math(op, Count(Filter(controller=who, zone="library")), 2), who),
)
group("a third of the <things>", lambda filter: Some(filter, Math("/up", Count(filter), 3)))
group("a number of <things> equal to <amount>", Some)
group("{another|} target <things>", lambda other, filter: Target(_other(filter, other)))
group("[each of] <how many> {other|} target <things>", lambda n, other, filter: Target(_other(filter, other), *n))
group("<how many> <things>", lambda n, filter: Some(filter, *n))
group("another <things>", lambda filter: Some(_other(filter, True)))
group("<how many> of (them|those cards)", lambda n: Some(Filter(among=THEM), *n))
group("all but <number> <things>", lambda n, filter: Some(filter, n, all_but=True))
group("(the|a) <things> with the {greatest|highest|least|lowest} <stat> [<extent>]", lambda *parts: _extreme(*parts))
group("the top [<number>] card of <whose> library", lambda n, who: Top(1 if n is None else n, who))
group("that many cards from the top of <whose> library", lambda who: Top(THAT_MUCH, who))
group("half [of] the <things> [of their choice], <rounded>", lambda f, op: Some(f, Math(op, Count(f), 2)))
group("<group> of (their|your|his or her) choice", lambda some: some if isinstance(some, Some) else None)
group(
    "<how many> <things> of their choice <detail>",
    lambda n, filter, detail: Some(both, *n) if (both := merged(filter, detail)) else None,
)
group("<group> [chosen] at random", lambda some: replace(some, at_random=True) if isinstance(some, Some) else None)
group("all abilities", All(having("ability", zone="stack")))
group("target {activated or triggered|triggered} ability", lambda _: Target(having("ability", zone="stack")))
group(
    "target (spell or ability|spell, activated ability, or triggered ability)",
    Target(Filter(either=(having("ability"), Filter()), zone="stack")),
)


@group.phrase("<count> <noun> at random from <place>")
@group.phrase("<count> random <noun> from <place>")
def _random_card(count: Amount, noun: Noun, place: Filter) -> Some | None:
    filter = replace(noun.filter, zone=place.zone, controller=place.controller)
    return None if noun.placed else Some(filter, count, at_random=True)


extent = Symbol[Filter]("extent")
extent("among <things>")


@group.phrase("(the|a) <noun> with the {greatest|highest|least|lowest} <stat> (in|from) <place>")
def _extreme_card(noun: Noun, end: str, stat: StatName, place: Filter) -> Some | None:
    filter = replace(noun.filter, zone=place.zone, controller=place.controller)
    return None if noun.placed else _extreme(filter, end, stat, None)


def _extreme(filter: Filter, end: str, stat: StatName, among: Filter | None) -> Some:
    return Some(among or filter, greatest=stat) if end in {"greatest", "highest"} else Some(among or filter, least=stat)


objects = Symbol[Objects]("objects")
objects("<group>")


@objects.phrase("<group> and <group+>")
def _both(first: Objects, second: Objects, words: str) -> Objects | None:
    if isinstance(second, All) and not words.lower().startswith(("all ", "each ", "other ")):
        if not isinstance(first, All):
            return Both((first, second)) if first == SELF else None
        if not first.filter.controller:
            return None  # one description: "artifacts and enchantments"
    if isinstance(first, All) and isinstance(second, All):
        extra = first.filter.has - second.filter.has
        plain = replace(first.filter, has=frozenset(), other=False, controller=None) == Filter()
        if len(extra) == 1 and plain and first.filter.controller in {None, second.filter.controller}:
            second = All(replace(second.filter, lacks=second.filter.lacks | extra))  # so that none counts twice
    return Both((first, second))


objects("<group>, <group>, and <group>", lambda *parts: Both(parts) if all(map(_picked, parts)) else None)
objects("<group>, <group>, <group>, and <group>", lambda *parts: Both(parts) if all(map(_picked, parts)) else None)


@objects.phrase("a <noun> and/or a <noun>")
def _one_of_each(first: Noun, second: Noun) -> Both | None:
    among = second.filter.among
    return Both((Some(replace(first.filter, among=among)), Some(second.filter))) if among and not first.placed else None


@objects.phrase("(a|{another}) <noun> or a <noun>")
def _one_or_other(other: str | None, first: Noun, second: Noun) -> Some | None:
    """The place that ends it is the place of both."""
    place = Filter(controller=second.filter.controller, zone=second.filter.zone, among=second.filter.among)
    kinds = tuple(Filter(noun.filter.has, noun.filter.lacks, limits=noun.filter.limits) for noun in (first, second))
    if (
        not _real(second)
        or first.holder != second.holder
        or (first.filter, second.filter) != (kinds[0], merged(kinds[1], place))
    ):
        return None
    return Some(replace(place, either=kinds, other=bool(other)))


def _picked(part: Objects) -> bool:
    return isinstance(part, Target | Some)


player = Symbol[Who]("player")
player("{you|target player|target opponent|defending player}")
player("(each player|all players|players)", "everyone")
player("(each opponent|your opponents|opponents|each of your opponents|any number of target opponents)", "opponents")
player("any number of target players", _THE_HORDE_ALONE)
player("each other player", "other players")
player("(they|them|that player|the player|that opponent|he or she)", THEY)
player("enchanted player", ENCHANTED)
player("(that|the) attacking player", by_side("you", None))
player("an opponent [chosen at random]", "target opponent")
player("that player or that (planeswalker|permanent)'s controller", THEY)
player("(the Horde)", "horde")
player("(the heroes|each hero)", "heroes")
player("<owner> (controller|owner)", lambda what: stand_in(ControllerOf(what)))

whose = Symbol[Who]("whose")
whose("your", "you")
whose("(their|his or her)", THEY)
whose("<player+>'s", lambda who, words: None if words in {"you", "an opponent"} else who)
whose("(an opponent's|opponents')", "opponents")
whose("a player's", "everyone")
