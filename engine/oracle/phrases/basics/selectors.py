"""The phrases that say which objects or players a sentence is about: "target creature", "it", "each opponent"."""

from __future__ import annotations

from typing import Literal

from msgspec.structs import replace

from engine.model.abilities import (
    ANY_NUMBER,
    SELF,
    All,
    Amount,
    Both,
    Count,
    Filter,
    Limit,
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
    ENCHANTED_PLAYER,
    EXILED,
    IT_OR_THEM,
    IT_WORD,
    OWN_TOKENS,
    REST,
    SELF_IN_GRAVEYARD,
    THAT_MUCH,
    THEM,
    THEY,
    ControllerOf,
    Pronoun,
    as_pronoun,
    by_side,
    stand_in,
    those,
)
from engine.oracle.drafts.shorthand import having
from engine.oracle.parser.symbols import Symbol
from engine.oracle.phrases.basics.nouns import Noun, merged

ref = Symbol[Ref]("ref")
ref("~", SELF)
ref("(it|he|she|him|her)", IT_WORD)
ref("(they|them|each of them)", THEM)
ref("(enchanted|equipped) <bare noun>", lambda noun: None if noun.plural else ATTACHED)
ref(
    "(that|the) <bare noun>",
    lambda n: (
        stand_in(
            Pronoun(noun=n.filter.has - {"blocking"}, spell=n.object_word == "spell", card=n.object_word == "card")
        )
        if _may_be_singular(n)
        else None
    ),
)
ref("[each of] those <bare noun>", lambda noun: stand_in(Pronoun(plural=True, noun=noun.filter.has)))
ref("(the amassed Army|the Army you amassed)", stand_in(Pronoun(noun=frozenset({"Army"}))))
ref(
    "the <bare noun>",
    lambda n: stand_in(Pronoun(plural=True, noun=n.filter.has)) if n.plural and n.filter == having("token") else None,
)
ref("each one", IT_OR_THEM)
ref("that spell or ability", stand_in(Pronoun(noun=frozenset({"ability"}))))
ref(
    "the {sacrificed|exiled|revealed|discarded|milled|chosen} <bare noun>",
    lambda verb, noun: stand_in(Pronoun(noun.plural or None, verb=verb)),
)
ref(
    "the <bare noun> <this way>",
    lambda noun, verb: None if noun.plural and noun.filter != having("token") else those(verb),
)
ref("the <bare noun> you {sacrificed|exiled|discarded}", lambda noun, verb: None if noun.plural else those(verb))
ref("the creature that {died|attacked}", lambda verb: stand_in(Pronoun(verb=verb)))
ref("the other creature", stand_in(Pronoun(noun=frozenset({"creature"}), verb="second party")))
ref(
    "(the rest|the other|the rest of the revealed cards|the rest of (the|those) cards [revealed this way]"
    "|the other cards)",
    REST,
)


def _may_be_singular(noun: Noun) -> bool:
    """Whether the noun can mean one object. A subtype always can, since some are their own plural, like Merfolk."""
    return not noun.plural or any(word[0].isupper() for word in noun.filter.has)


possessive = Symbol[Ref]("possessive")  # "its", "that creature's"
possessive("(its|his|her)", IT_WORD)
possessive("<ref>'s", lambda ref: None if ref == IT_WORD else ref)

# A noun that is enough to find objects by, with any "other" before it.
description = Symbol[Filter]("description")
description("{other|} <noun>", lambda other, noun: _other(noun.filter, other) if _is_complete(noun) else None)

plural_description = Symbol[Filter]("plural description")
plural_description(
    "{other|} <noun>", lambda other, noun: _other(noun.filter, other) if _is_complete(noun) and noun.plural else None
)


def _is_complete(noun: Noun) -> bool:
    """Whether the noun is enough to find objects by. A card needs a zone, and a "source" could be anything."""
    return noun.placed and noun.object_word != "source"


def _other(filter: Filter, other: str | bool | None) -> Filter:
    """Leaves the source out of the filter if the phrase said "other" or "another"."""
    return replace(filter, other=True) if other else filter


so_many = Symbol[tuple[Amount, bool]]("so many")  # a number of objects, and whether it is "up to"
so_many("[exactly] <count>", lambda n: (n, False))
so_many("up to <number>", lambda n: (n, True))
so_many("that many", (THAT_MUCH, False))
so_many("up to that many", (THAT_MUCH, True))
so_many("any number of", (ANY_NUMBER, True))

a_few = Symbol[int]("a few")  # the most that there can be, where there must be one
a_few("one or two", 2)
a_few("one, two, or three", 3)

how_many = Symbol[tuple[Amount, bool]]("how many")
how_many("<so many>")
how_many("<a few>", lambda most: (most, True))

selector = Symbol[Objects]("selector")
selector("<ref>")
selector("~ from your graveyard", SELF_IN_GRAVEYARD)
selector("<ref> from (your|their) graveyard", lambda ref: ref if as_pronoun(ref) else None)
selector("(all|the) tokens created with (~|it)", OWN_TOKENS)
selector("(each|all) <description>", All)
selector("[all] the cards (in|from) <whose> {graveyard|hand}", lambda who, zone: All(Filter(controller=who, zone=zone)))
selector("the <plural description>", lambda filter: All(filter) if filter.among == EXILED else None)
selector("<plural description>", All)
selector("<whose> {graveyard|hand}", lambda who, zone: All(Filter(controller=who, zone=zone)))
selector("all graveyards", All(Filter(zone="graveyard")))
selector("all opponents' graveyards", All(Filter(controller="opponents", zone="graveyard")))
_THE_HORDE_ALONE: Who = by_side(None, "target player")  # A hero picks only the Horde, but it would pick several.
selector("any number of target players' graveyards", All(Filter(controller=_THE_HORDE_ALONE, zone="graveyard")))
selector(
    "the top half of <whose> library, <rounded>",
    lambda who, op: Top(Math(op, Count(Filter(controller=who, zone="library")), 2), who),
)
selector("a third of the <description>", lambda filter: Some(filter, Math("/up", Count(filter), 3)))
selector("a number of <description> equal to <amount>", Some)
selector("{another|} target <description>", lambda other, filter: Target(_other(filter, other)))
selector(
    "[each of] <so many> {other|} target <description>", lambda n, other, filter: Target(_other(filter, other), *n)
)
selector(
    "[each of] <a few> {other|} target <description>",
    lambda most, other, filter: Target(_other(filter, other), most, up_to=True, at_least_one=True),
)
selector(
    "one or more target <plural description>", lambda filter: Target(filter, ANY_NUMBER, up_to=True, at_least_one=True)
)
selector(  # The Horde picks its targets among the heroes' at random anyway (A7).
    "target <description> chosen at random",
    lambda filter: by_side(Target(filter), None) if filter.controller == "opponents" else None,
)
selector(
    "up to two target <description> controlled by different players",
    lambda filter: Target(filter, 2, up_to=True, apart=True),
)
selector("[each of] <how many> <description>", lambda n, filter: Some(filter, *n))
selector("another <description>", lambda filter: Some(_other(filter, True)))
selector("<how many> of (them|those cards) [from your graveyard]", lambda n: Some(Filter(among=THEM), *n))
selector("any number of (them|those cards)", Some(Filter(among=THEM), ANY_NUMBER, up_to=True))
selector(
    "<how many> of those <bare noun>",
    lambda n, noun: (
        Some(replace(noun.filter, among=stand_in(Pronoun(plural=True, noun=noun.filter.has))), *n)
        if noun.filter != Filter()
        else None
    ),
)
selector("all but <number> <description>", lambda n, filter: Some(filter, n, all_but=True))
selector(
    "(the|a) <description> with the {greatest|highest|least|lowest} <stat> [<compared among>]",
    lambda *parts: _extreme(*parts),
)
selector("the top [<number>] card of <whose> library", lambda n, who: Top(1 if n is None else n, who))
selector("<how much> cards from the top of <whose> library", lambda n, who: None if isinstance(n, int) else Top(n, who))
selector("[a number of] cards equal to <amount> from the top of <whose> library", Top)
selector("[a number of] cards from the top of <whose> library equal to <amount>", lambda who, n: Top(n, who))
selector(
    "the top <bare noun> of your graveyard",
    lambda card: (
        None
        if card.placed or card.plural
        else by_side(Some(replace(card.filter, controller="you", zone="graveyard"), topmost=True), None)
    ),
)
selector("<selector> of (an opponent's|defending player's) choice", lambda what: picked_by_a_hero(what))
selector(
    "(a|target) <noun> of (an opponent's|defending player's) choice from your graveyard",
    lambda card: (
        None if card.placed else picked_by_a_hero(Some(replace(card.filter, controller="you", zone="graveyard")))
    ),
)
selector("half [of] the <description> [of their choice], <rounded>", lambda f, op: Some(f, Math(op, Count(f), 2)))
selector("<selector> of (their|your|his or her) choice", lambda some: some if isinstance(some, Some) else None)
selector(
    "<how many> <description> of their choice <qualifier>",
    lambda n, filter, detail: Some(both, *n) if (both := merged(filter, detail)) else None,
)
selector(
    "<selector> [chosen] at random", lambda some: replace(some, at_random=True) if isinstance(some, Some) else None
)
selector("all abilities", All(having("ability", zone="stack")))
selector("all abilities your opponents control", All(having("ability", controller="opponents", zone="stack")))
selector("target {activated or triggered|triggered} ability", lambda _: Target(having("ability", zone="stack")))
selector(
    "target (spell or ability|spell, activated ability, or triggered ability)",
    Target(Filter(either=(having("ability"), Filter()), zone="stack")),
)


selector(
    "target <bare noun> spell, <bare noun> spell, activated ability, or triggered ability",
    lambda a, b: Target(Filter(either=(having("ability"), a.filter, b.filter), zone="stack")),
)


@selector.phrase("<count> <noun> at random (in|from) <zone>")
@selector.phrase("<count> random <noun> (in|from) <zone>")
def _random_card(count: Amount, noun: Noun, place: Filter) -> Some | None:
    filter = replace(noun.filter, zone=place.zone, controller=place.controller)
    return None if noun.placed else Some(filter, count, at_random=True)


@selector.phrase("<how many> {target|} <noun> with total <stat> <number> or less [from <zone>|<among>]")
def _within_a_total(
    count: tuple[Amount, bool], target: str | None, noun: Noun, stat: StatName, most: Amount, place: Filter | None
) -> Objects | None:
    """Only cards of the Horde's own may be targets, since for those it is the same as a choice."""
    filter = merged(noun.filter, place or Filter())
    if not filter or not count[1] or noun.placed == bool(place):
        return None
    some = Some(filter, *count, total=Limit(stat, "<=", most))
    if not target:
        return by_side(some, None) if filter.among else some
    return by_side(some, None) if place and place.controller == "you" else None


Difference = Literal["name", "power", "mana value"]
different = Symbol[Difference]("different")
different("(with|that have|that each have) different {name|power|mana value}")


@selector.phrase("<how many> [target] <noun> <different> (from your graveyard|<among>)")
def _all_different(count: tuple[Amount, bool], noun: Noun, way: Difference, among: Filter | None) -> Objects | None:
    """Among the Horde's own cards, a target is the same as a choice."""
    filter = merged(noun.filter, among or Filter(controller="you", zone="graveyard"))
    return by_side(Some(filter, *count, different=way), None) if filter and not noun.placed else None


compared_among = Symbol[Filter]("compared among")
compared_among("among <description>")


@selector.phrase("(the|a) <noun> with the {greatest|highest|least|lowest} <stat> (in|from) <zone>")
def _extreme_card(noun: Noun, end: str, stat: StatName, place: Filter) -> Some | None:
    filter = replace(noun.filter, zone=place.zone, controller=place.controller)
    return None if noun.placed else _extreme(filter, end, stat, None)


def picked_by_a_hero(what: Objects) -> Some | None:
    """The same choice among the Horde's cards, made by a hero. Off the battlefield, a target is no more than that."""
    if isinstance(what, Target) and what.filter.zone == "graveyard":
        what = Some(what.filter, what.count, what.up_to)
    if not isinstance(what, Some) or what != Some(what.filter, what.count) or not isinstance(what.count, int):
        return None
    is_known = what.filter.among or (what.filter.controller == "you" and "land" not in what.filter.has)
    return by_side(replace(what, by_a_hero=True), None) if is_known else None


def _extreme(filter: Filter, end: str, stat: StatName, among: Filter | None) -> Some:
    """The object that has the greatest or the least of a stat."""
    return Some(among or filter, greatest=stat) if end in {"greatest", "highest"} else Some(among or filter, least=stat)


objects = Symbol[Objects]("objects")
objects("<selector>")


@objects.phrase("<selector> and <selector+>")
def _both(first: Objects, second: Objects, words: str) -> Objects | None:
    """Two selectors joined by "and", unless the words are really one description."""
    if isinstance(second, All) and not words.lower().startswith(("all ", "each ", "other ")):
        if not isinstance(first, All):
            return Both((first, second)) if first in (SELF, IT_WORD) else None
        if not first.filter.controller:
            return None  # one description: "artifacts and enchantments"
    if isinstance(first, All) and isinstance(second, All):
        extra = first.filter.has - second.filter.has
        plain = replace(first.filter, has=frozenset(), other=False, controller=None) == Filter()
        if len(extra) == 1 and plain and first.filter.controller in {None, second.filter.controller}:
            second = All(replace(second.filter, lacks=second.filter.lacks | extra))  # so that none counts twice
    return Both((first, second))


objects("<selector>, <selector>, and <selector>", lambda *parts: Both(parts) if all(map(_picked, parts)) else None)
objects(
    "<selector>, <selector>, <selector>, and <selector>",
    lambda *parts: Both(parts) if all(map(_picked, parts)) else None,
)


@objects.phrase("a <noun> [, a <noun>] [, a <noun>] [,] and/or a <noun>")
def _one_of_each(*nouns: Noun | None) -> Both | None:
    *first, last = filter(None, nouns)
    among, zone, whose = last.filter.among, last.filter.zone, last.filter.controller
    if not (among or (zone in ("hand", "graveyard") and whose == "you")) or any(noun.placed for noun in first):
        return None
    kinds = (replace(noun.filter, among=among, zone=zone, controller=whose) for noun in (*first, last))
    return Both(tuple(Some(kind, up_to=not among) for kind in kinds))


one_card = Symbol[tuple[str, Noun]]("one card")  # how it is picked, and its kind
one_card("{a|target|up to one|up to one target} <noun>", lambda how, noun: (how, noun))


@objects.phrase("<one card> [, <one card>] [, <one card>] [,] and <one card>")
def _one_card_of_each(*cards: tuple[str, Noun] | None) -> Both | None:
    """The graveyard at the end applies to them all."""
    *first, (last_how, last) = listed = list(filter(None, cards))
    if last.filter.zone != "graveyard" or any(noun.placed or how != last_how for how, noun in first):
        return None
    pick = Target if "target" in last_how else Some
    kinds = (replace(noun.filter, zone="graveyard", controller=last.filter.controller) for _, noun in listed)
    return Both(tuple(pick(kind, 1, up_to="up to" in last_how) for kind in kinds))


@objects.phrase("all <noun> from <whose> (hand and graveyard|graveyard and hand)")
def _from_both_zones(cards: Noun, who: Who) -> Both | None:
    piles = (All(replace(cards.filter, controller=who, zone=zone)) for zone in ("hand", "graveyard"))
    return None if cards.placed else Both(tuple(piles))


@objects.phrase("(a|{another}) <noun> or a <noun>")
def _one_or_other(other: str | None, first: Noun, second: Noun) -> Some | None:
    """Reads "a creature card or a land card from your graveyard", where the zone at the end applies to both."""
    place = Filter(controller=second.filter.controller, zone=second.filter.zone, among=second.filter.among)
    kinds = tuple(Filter(noun.filter.has, noun.filter.lacks, limits=noun.filter.limits) for noun in (first, second))
    if (
        not _is_complete(second)
        or first.object_word != second.object_word
        or (first.filter, second.filter) != (kinds[0], merged(kinds[1], place))
    ):
        return None
    return Some(replace(place, either=kinds, other=bool(other)))


def _picked(part: Objects) -> bool:
    """Whether a player picks the objects, as targets or otherwise."""
    return isinstance(part, Target | Some)


player = Symbol[Who]("player")
player("{you|target player|target opponent|defending player}")
player("(each player|all players|players)", "everyone")
player("(each opponent|your opponents|opponents|each of your opponents|any number of target opponents)", "opponents")
player("any number of target players", _THE_HORDE_ALONE)
player("up to one {target player|target opponent}")
player("each other player", "other players")
player("(they|them|that player|the player|that opponent|he or she)", THEY)
player("enchanted player", ENCHANTED_PLAYER)
player("(that|the) attacking player", by_side("you", stand_in(ControllerOf(IT_OR_THEM))))
player("(an opponent [chosen at random]|a random opponent)", "an opponent")
player("target opponent chosen at random", "target opponent")
player("the defending player", "defending player")
player("that player or that (planeswalker|permanent)'s controller", THEY)
player("(the Horde)", "horde")
player("(the heroes|each hero)", "heroes")
player("<possessive> {controller|owner}", lambda what, role: stand_in(ControllerOf(what, owner=role == "owner")))

whose = Symbol[Who]("whose")
whose("your", "you")
whose("(their|his or her)", THEY)
whose("<player+>'s", lambda who, words: None if words in {"you", "an opponent"} else who)
whose("(an opponent's|opponents')", "opponents")
whose("a player's", "everyone")
