"""Conditions and counts that weigh one thing against another: life totals, hands, sizes, and a party."""

from itertools import combinations

from msgspec.structs import replace

from engine.model.abilities import (
    All,
    Amount,
    Asked,
    Compare,
    Condition,
    Count,
    Filter,
    Is,
    Joined,
    Math,
    Op,
    Ref,
    Stat,
    StatName,
    Value,
    Who,
)
from engine.oracle.drafts.nodes import by_side
from engine.oracle.drafts.shorthand import having, plus, times
from engine.oracle.parser.symbols import Symbol
from engine.oracle.phrases.basics.amounts import countable, hordes_countable, hordes_quantity, quantity
from engine.oracle.phrases.basics.conditions import asked, fact, hordes_fact
from engine.oracle.phrases.basics.nouns import Noun, merged, opposite

# Life

rival_life = Symbol[Amount]("rival life")
rival_life("<whose> starting life total", lambda who: Value("starting life", who))
rival_life("<controller> [do]", lambda who: Value("life", who))


@fact.phrase("<controller> have at least <digits> (life more|more life) than <rival life>")
@fact.phrase("<whose> life total is at least <digits> greater than <rival life>")
def _ahead_by(who: Who, lead: int, rival: Amount) -> Condition:
    return Compare(Value("life", who), ">=", plus(rival, lead))


@fact.phrase("<whose> life total is less than {or equal to|} half (your|their) starting life total")
def _below_half(who: Who, or_equal: str | None) -> Condition | None:
    op: Op = "<=" if or_equal else "<"
    return None if who == "everyone" else Compare(times(2, Value("life", who)), op, Value("starting life", who))


def _each_opponent_if(condition: Compare) -> Amount:
    """The heroes share their life and poison, so what is true of one opponent is true of all."""
    left, right = (condition.left, condition.right) if condition.op == ">" else (condition.right, condition.left)
    return times(Value("players", "opponents"), Math("max", 0, Math("min", 1, Math("-", left, right))))


_THEIRS, _YOURS = Value("life", "opponents"), Value("life")
countable(
    "opponent whose life total is less than half their starting life total",
    _each_opponent_if(Compare(times(2, _THEIRS), "<", Value("starting life", "opponents"))),
)
fact("you have the most life or are tied for most life", Compare(_YOURS, ">=", _THEIRS))
fact("no opponent has more life than <controller>", lambda who: Compare(Value("life", who), ">=", _THEIRS))
fact(
    "<ref> (is|'s) attacking the player with the most life or tied for most life",
    lambda ref: Joined("and", (Is(ref, having("attacking")), Compare(_THEIRS, ">=", _YOURS))),
)

# Hands

_YOUR_HAND = Count(Filter(controller="you", zone="hand"))
_HORDES_HAND = Count(Filter(controller="horde", zone="hand"))
_LARGEST_HAND: Amount = by_side(
    Asked("What is the most cards that one hero has in hand?", 4), Count(Filter(controller="opponents", zone="hand"))
)
quantity("the number of cards in the hand of the opponent with the most cards in hand", _LARGEST_HAND)
fact("you have more cards in hand than each opponent", Compare(_YOUR_HAND, ">", _LARGEST_HAND))
hordes_fact(
    "a player has no cards in hand", Joined("or", (Compare(_YOUR_HAND, "=", 0), asked("a hero has no cards in hand")))
)
fact("an opponent has more cards in hand than you", Compare(_LARGEST_HAND, ">", _YOUR_HAND))

# Permanents and cards


@fact.phrase("<possessive> <stat> is {greater|less} than <possessive>")
def _outweighs(ref: Ref, stat: StatName, way: str, rival: Ref) -> Condition:
    return Compare(Stat(stat, ref), ">" if way == "greater" else "<", Stat(stat, rival))


@fact.phrase("<ref> has greater power or toughness than <ref>")
def _is_larger(ref: Ref, rival: Ref) -> Condition:
    return Joined("or", (_outweighs(ref, "power", "greater", rival), _outweighs(ref, "toughness", "greater", rival)))


fact("<ref> has greater <stat> than <ref>", lambda ref, stat, rival: _outweighs(ref, stat, "greater", rival))


@hordes_fact.phrase("<ref> has the greatest <stat> or is tied for greatest <stat> among creatures on the battlefield")
def _is_the_largest(ref: Ref, stat: StatName, _: StatName) -> Condition:
    return Compare(Stat(stat, ref), ">=", Stat(stat, All(having("creature")), "greatest"))


@hordes_fact.phrase("you control more <plural description+> than each other player")
def _controls_the_most(what: Filter, words: str) -> Condition:
    theirs = Asked(f"What is the greatest number of {words} that one hero controls?", 2)
    return Compare(Count(replace(what, controller="you")), ">", theirs)


@hordes_fact.phrase("there are <digits> or more cards in a single graveyard")
def _one_graveyard_has(least: int) -> Condition:
    ours = Compare(Count(Filter(controller="you", zone="graveyard")), ">=", least)
    return Joined("or", (ours, asked(f"a hero has {least} or more cards in their graveyard")))


hordes_fact("an opponent owns a card in exile", asked("a hero owns a card in exile"))


@fact.phrase("all <plural description> are <quality>")
def _all_are(what: Filter, quality: Filter) -> Condition | None:
    others = (unlike := opposite(quality)) and merged(what, unlike)
    return Compare(Count(others), "=", 0) if others else None


@fact.phrase("there is a <bare noun> and a <bare noun> in your graveyard")
@fact.phrase("a <bare noun> and a <bare noun> are in your graveyard")
def _both_buried(first: Noun, second: Noun) -> Condition | None:
    buried = (Count(replace(each.filter, controller="you", zone="graveyard")) for each in (first, second))
    return None if first.placed or second.placed else Joined("and", tuple(Compare(n, ">=", 1) for n in buried))


@hordes_fact.phrase(
    "you control (a|the) creature with the greatest <stat> "
    "(among creatures on the battlefield|or tied for the greatest <stat>)"
)
def _controls_the_largest(stat: StatName, _: StatName | None) -> Condition:
    theirs = Stat(stat, All(having("creature", controller="other players")), "greatest")
    ours = Stat(stat, All(having("creature", controller="you")), "greatest")
    return Joined("and", (Compare(Count(having("creature", controller="you")), ">=", 1), Compare(ours, ">=", theirs)))


# Without `shares_with`, a Count takes the most objects that share a creature type with each other.
_LARGEST_TRIBE = Count(replace(having("creature", controller="you"), shares="creature type"))
hordes_quantity("the greatest number of creatures you control that have a creature type in common", _LARGEST_TRIBE)
hordes_fact(
    "you control <digits> or more creatures that share a creature type",
    lambda least: Compare(_LARGEST_TRIBE, ">=", least),
)

# A party

_ROLES = ("Cleric", "Rogue", "Warrior", "Wizard")


def _party_limit(roles: tuple[str, ...]) -> Amount:
    """A party has no more members than there are creatures for these roles, plus one for each other role."""
    able = replace(having("creature", controller="you"), either=tuple(map(having, roles)))
    return plus(Count(able), len(_ROLES) - len(roles))


# No creature may fill two roles. By Hall's theorem, the lowest of the limits can always be reached.
_PARTY: Amount = len(_ROLES)
for _roles in (roles for size in range(1, len(_ROLES) + 1) for roles in combinations(_ROLES, size)):
    _PARTY = Math("min", _PARTY, _party_limit(_roles))
hordes_countable("creature in your party", _PARTY)
hordes_fact("you have a full party", Compare(_PARTY, "=", len(_ROLES)))
