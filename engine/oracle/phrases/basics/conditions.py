"""The conditions that can follow "if", "unless" or "as long as"."""

from __future__ import annotations

import re
from typing import Literal

from msgspec.structs import replace

from engine.model.abilities import (
    NOT_BY_THIS_ABILITY,
    SELF,
    All,
    Amount,
    Asked,
    Compare,
    Condition,
    Count,
    CountPlayers,
    Fact,
    Filter,
    Is,
    Joined,
    Limit,
    Not,
    On,
    Ref,
    Stat,
    ThisTurn,
    Value,
    Who,
)
from engine.oracle.drafts.nodes import (
    ATTACHED,
    IN_COMMAND_ZONE,
    IN_COMMAND_ZONE_OR_PLAY,
    IN_GRAVEYARD,
    NEVER,
    THEM,
    THEY,
    BySide,
    Pronoun,
    by_side,
)
from engine.oracle.drafts.shorthand import having
from engine.oracle.drafts.trees import contains, occurs, swap
from engine.oracle.parser.symbols import Symbol
from engine.oracle.phrases.basics.amounts import countable
from engine.oracle.phrases.basics.nouns import Comparison, Noun, merged

IN_PLAY = "on the battlefield"  # as `Filter.said`: of the objects named, only those that are still there
_SIDES: tuple[Who, ...] = ("horde", "heroes")
IS_IT_TRUE = "Is it true that "
_USUAL = re.compile(r"\b(wasn't|weren't|a nonland card|dies or)\b")  # Such a claim only rules out the rarer case.


def negated(condition: Condition) -> Condition:
    return condition.condition if isinstance(condition, Not) else Not(condition)


def asked(words: str, *, likely: bool = False) -> Asked:
    """A condition that the bot cannot check, as a question for the heroes."""
    return Asked(f"{IS_IT_TRUE}{words}?", int(likely))


_ONCE_A_GRAVEYARD_SPELL = having("cast from graveyard")
_WAS_CAST = Is(SELF, having("cast"))  # A token was not, nor a copy of a spell, nor a card that an effect put into play.
ESCAPED = Joined("and", (_WAS_CAST, replace(asked("~ escaped"), default=Is(SELF, _ONCE_A_GRAVEYARD_SPELL))))


def _of_one_opponent(known: Condition, who: Who | None, words: str) -> Condition:
    """A condition about "an opponent", which must be true of a single one.

    The bot counts the heroes' cards together, so on a Horde card it asks them instead.
    """
    return by_side(asked(re.sub(r"\byou\b", "the Horde", words)), known) if who == "opponents" else known


# "three or more", "no", "fewer than seven"
compared_count = Symbol[Comparison]("compared count")
compared_count("(a|any|at least one)", (">=", 1))
compared_count("no", ("=", 0))
compared_count("<comparison+>", lambda comparison, words: comparison if " " in words else (">=", comparison[1]))


def compare(amount: Amount, comparison: Comparison) -> Compare:
    return Compare(amount, *comparison)


controlled = Symbol[Compare]("controlled")  # what follows "you control"
controlled("<compared count> <description>", lambda comparison, filter: compare(Count(filter), comparison))
controlled("another <description>", lambda filter: Compare(Count(replace(filter, other=True)), ">=", 1))
controlled(
    "<compared count> <description> with different names",
    lambda comparison, filter: compare(Count(filter, "names"), comparison),
)
controlled(
    "<compared count> <description> with different powers",
    lambda comparison, filter: compare(Count(filter, "powers"), comparison),
)


def _controls(who: Who, controlled: Compare) -> Compare | None:
    """Narrows a count of permanents to those that `who` controls."""
    count = controlled.left
    if not isinstance(count, Count) or count.filter.controller:
        return None
    return replace(controlled, left=replace(count, filter=replace(count.filter, controller=who)))


fact = Symbol[Condition]("fact")
fact(
    "{you|defending player} control <controlled> {and|or} <controlled>",
    lambda who, a, op, b: _joined(_controls(who, a), op, _controls(who, b)),
)
fact("<controller> don't control <controlled>", lambda who, held: Not(c) if (c := _controls(who, held)) else None)


# What the bot can work out only for the Horde. A hero is asked, and offered what the bot can see.
hordes_fact = Symbol[Condition]("Horde's fact")


@fact.phrase("<Horde's fact+>")
def _known_or_asked(known: Condition, words: str) -> Condition:
    """A hero is not asked whether something has happened if the bot saw it happen.

    Nor are they asked about counters in the Horde's turn, where the bot goes by what it has seen and says so.
    """
    question = replace(asked(words), default=known)
    match known:
        case Compare(ThisTurn(On("got counters")), ">=", int()):
            in_own_turn = Joined("and", (Fact("your turn"), replace(question, seen_is_sure=True)))
            return by_side(known, Joined("or", (in_own_turn, Joined("and", (Not(Fact("your turn")), known)))))
        case Compare(ThisTurn(), ">=", int()):
            return by_side(known, replace(question, seen_is_sure=True))
    return by_side(known, question)


@fact.phrase("<controller+> control <controlled+>")
def _control(who: Who, subject: str, controlled: Compare, words: str) -> Condition | None:
    known = _controls(who, controlled)
    if not known or (known.op, known.right) == (">=", 1) or not subject.lower().startswith("an "):
        return known
    return _of_one_opponent(known, who, f"{subject} controls {words}")


@fact.phrase("<controller> control {more|fewer} <description+> than <controller+> [do]")
def _controls_more(who: Who, way: str, filter: Filter, words: str, rival: Who, said: str) -> Condition:
    known = Compare(
        Count(replace(filter, controller=who)), ">" if way == "more" else "<", Count(replace(filter, controller=rival))
    )
    if "opponents" not in (who, rival):
        return known
    if (who, way) not in {("opponents", "more"), ("you", "fewer")}:
        return by_side(None, known)
    extreme = "least" if said == "each opponent" else "greatest"
    theirs = Asked(f"What is the {extreme} number of {words} that one hero controls?", 2)
    return by_side(Compare(theirs, ">", Count(replace(filter, controller="you"))), known)


@fact.phrase(
    "<controller+> have <compared count+> <noun+> in {hand|your hand|their hand|your graveyard|their graveyard}"
)
def _has_cards(
    who: Who, subject: str, comparison: Comparison, many: str, noun: Noun, cards: str, where: str
) -> Condition:
    zone = where.split()[-1]
    known = compare(Count(replace(noun.filter, controller=who, zone=zone)), comparison)
    return _of_one_opponent(known, who, f"{subject} has {many} {cards} in {where}")


@fact.phrase("(there is|there's) <compared count+> <countable+>")
def _there_are(comparison: Comparison, many: str, amount: Amount, words: str) -> Condition:
    whose: Who | None = "opponents" if "an opponent's" in words and comparison != (">=", 1) else None
    return _of_one_opponent(compare(amount, comparison), whose, f"there are {many} {words}")


@fact.phrase("<compared count> <noun> is (in <zone>|on the battlefield)")
def _are_in(comparison: Comparison, noun: Noun, place: Filter | None) -> Compare | None:
    of_one_player = contains(place, BySide)  # "a single graveyard"
    if (
        noun.placed == bool(place)
        or of_one_player
        or (place and place.controller == "opponents" and comparison != (">=", 1))
    ):
        return None
    return compare(
        Count(replace(noun.filter, zone=place.zone, controller=place.controller) if place else noun.filter), comparison
    )


fact(
    "your {library|graveyard} has <compared count> cards in it",
    lambda z, b: compare(Count(Filter(controller="you", zone=z)), b),
)
fact(
    "<amount> (is|was) <comparison>",
    lambda amount, comparison: None if isinstance(amount, int) else Compare(amount, *comparison),
)
fact(
    "<description> have total <stat> <comparison>",
    lambda filter, stat, comparison: Compare(Stat(stat, All(filter)), *comparison),
)
fact("<controller> have <compared count> life", lambda who, comparison: compare(Value("life", who), comparison))
fact("<controller> have more life than <controller>", lambda a, b: Compare(Value("life", a), ">", Value("life", b)))
fact("<controller> have less life than <controller>", lambda a, b: Compare(Value("life", a), "<", Value("life", b)))
fact(
    "<controller> have <compared count> poison counters",
    lambda who, comparison: compare(Value("poison", who), comparison),
)
fact(
    "a player has <compared count> life",
    lambda comparison: Joined("or", tuple(compare(Value("life", side), comparison) for side in _SIDES)),
)
fact("<controller> is poisoned", lambda who: Compare(Value("poison", who), ">=", 1))
fact("you have <compared count> opponents", lambda comparison: compare(Value("players", "opponents"), comparison))

fact(
    "<compared count> <description> is attacking",
    lambda b, f: compare(Count(replace(f, has=f.has | {"attacking"})), b),
)

fact(
    "<controller> have {more|fewer} cards in hand than <controller>",
    lambda a, way, b: (
        None
        if "opponents" in (a, b)
        else Compare(
            Count(Filter(controller=a, zone="hand")),
            ">" if way == "more" else "<",
            Count(Filter(controller=b, zone="hand")),
        )
    ),
)
fact(
    "a <description> has <trait>",
    lambda f, trait: Compare(Count(both), ">=", 1) if (both := merged(f, trait)) else None,
)
fact("<ref> (is|'s) [still] on the battlefield", lambda ref: Compare(Count(Filter(among=ref, said=IN_PLAY)), ">=", 1))
fact(
    "another <bare noun> is on the battlefield", lambda noun: Compare(Count(replace(noun.filter, other=True)), ">=", 1)
)
fact(
    "you have <compared count> cards in your library",
    lambda b: compare(Count(Filter(controller="you", zone="library")), b),
)
fact(
    "each player has <compared count> life",
    lambda b: Joined("and", tuple(compare(Value("life", side), b) for side in _SIDES)),
)
fact(
    "<possessive> <stat> is {even|odd}",
    lambda ref, stat, parity: Is(ref, Filter(limits=(Limit(stat, "parity", int(parity == "odd")),))),
)
hordes_fact("((you weren't|you aren't|you're not) the starting player|you didn't go first this game)", Not(NEVER))
hordes_fact("you were the starting player", NEVER)
hordes_fact("~ isn't saddled", Not(NEVER))
hordes_fact("(~ was cast|you cast ~) from exile", Is(SELF, having("cast", "from exile")))
hordes_fact(
    "(<ref> was cast|you cast <ref>) from anywhere other than your hand",
    lambda ref: Is(ref, having("cast", lacks=frozenset({"from hand"}))),
)
hordes_fact("~ is paired with a creature", Is(SELF, having("paired")))
fact(
    "<compared count> <bare noun> are attached to <ref+>",
    lambda b, noun, ref, words: compare(Count(replace(noun.filter, attached_to=ref, said=f"attached to {words}")), b),
)
fact(
    "~ is enchanted by <compared count> Auras",
    lambda b: compare(Count(replace(having("Aura"), attached_to=SELF, said="attached to ~")), b),
)
fact("~ is in the command zone or on the battlefield", IN_COMMAND_ZONE_OR_PLAY)
fact("~ is in the command zone", by_side(None, IN_COMMAND_ZONE))
fact("~ is in your graveyard", IN_GRAVEYARD)
fact(
    "<ref> (is|'s) attacking alone",
    lambda ref: Joined("and", (Is(ref, having("attacking")), Compare(Count(having("attacking")), "=", 1))),
)
fact("<ref> shares a creature type with ~", lambda ref: Is(ref, Filter(shares="creature type", shares_with=SELF)))
fact("<ref> entered from (a|your) graveyard", lambda ref: Is(ref, having("from graveyard")))
hordes_fact(
    "(one or more of them|they) entered [from a graveyard] or (was|were) cast from a graveyard",
    Joined("or", (Is(THEM, having("from graveyard")), Is(THEM, _ONCE_A_GRAVEYARD_SPELL))),
)
fact("<ref> (is|was|'s) saddled", by_side(NEVER, asked("it is saddled")))
fact("it wasn't put onto the battlefield with this ability", by_side(None, NOT_BY_THIS_ABILITY))
fact("the hero says <quote>", lambda words: by_side(None, asked(words, likely=bool(_USUAL.search(words)))))
_HAS_A_COMMANDER = Compare(Count(having("commander", controller="you")), ">=", 1)
fact(
    "you control your commander",
    by_side(_HAS_A_COMMANDER, Asked("Does the hero control their commander?", _HAS_A_COMMANDER, seen_is_sure=True)),
)
fact(
    "you revealed a <subtype> card or controlled a <subtype>",
    lambda _, kind: by_side(Compare(Count(having(kind, controller="you")), ">=", 1), None),
)
fact("(any player|a player) controls <controlled>")
fact("no opponent controls <controlled>", lambda held: Not(c) if (c := _controls("opponents", held)) else None)
fact(
    "(you control <ref>|<ref> entered under your control)",
    lambda ref: None if ref == SELF else Is(ref, Filter(controller="you")),
)
fact(
    "<ref> is <size>",
    lambda ref, size: Is(ref, Filter(limits=(Limit("power", "=", size[0]), Limit("toughness", "=", size[1])))),
)
fact("(there is|there's) another <description>", lambda filter: Compare(Count(replace(filter, other=True)), ">=", 1))
fact("it's your turn", Fact("your turn"))
fact("(it's not your turn|it isn't your turn|it's an opponent's turn)", Not(Fact("your turn")))
fact("(it's not|it isn't) (their|that player's) turn", Not(Fact("their turn")))
fact("<ref> (is|was|'s) <quality>", Is)
fact("the top card of your library is <quality>", lambda what: by_side(Is(Ref("top"), what), None))
fact("<ref> (isn't|wasn't|is not|'s not) <quality>", lambda ref, filter: Not(Is(ref, filter)))
fact("<ref> (is|was|'s) a <noun>", lambda ref, noun: None if _about_place(noun.filter) else Is(ref, noun.filter))
fact("<ref> (has|had) <trait>", Is)
fact("<ref> (doesn't|didn't) have <trait>", lambda ref, filter: Not(Is(ref, filter)))
fact(
    "<ref> (has|had) <comparison> (<counter>|counters) on (it|him|her)",
    lambda ref, comparison, kind: (
        None if comparison == (">=", 1) else Compare(Stat("counters", ref, counter=kind or ""), *comparison)
    ),
)
fact(
    "<ref> has <comparison> lore counters on it",
    lambda ref, comparison: Compare(Stat("counters", ref, counter="lore"), *comparison),
)
fact("<ref> (wasn't dealt|hasn't been dealt) damage this turn", lambda ref: Not(Is(ref, having("damaged"))))
fact("<ref> entered [the battlefield] this turn", lambda ref: Is(ref, having("new")))
fact("<ref> (was dealt|has been dealt) damage this turn", lambda ref: Is(ref, having("damaged")))
fact("(<ref> was cast|you cast <ref>)", lambda ref: Is(ref, having("cast")))
fact("<ref> was cast as itself", lambda ref: Is(ref, having("cast", lacks=frozenset({"cloned"}))))
fact("(<ref> wasn't cast|you didn't cast <ref>)", lambda ref: Not(Is(ref, having("cast"))))
fact("(<ref> was cast|you cast <ref>) from your hand", lambda ref: Is(ref, having("cast", "from hand")))
fact("you didn't cast <ref> from your hand", lambda ref: Not(Is(ref, having("cast", "from hand"))))


@fact.phrase("you cast ~ during your main phase")
def _cast_in_a_main_phase() -> Condition:
    """The Horde casts at no other time in its turn."""
    return Joined("and", (_WAS_CAST, _known_or_asked(Fact("your turn"), "you cast ~ during your main phase")))


@fact.phrase("(<ref> was cast|you cast <ref>) from (a|your) graveyard")
def _cast_from_a_graveyard(ref: Ref) -> Condition:
    """A hero says where a card is cast from if the card itself minds. They may not have said it of another."""
    known = Joined("or", (Is(ref, having("cast", "from graveyard")), Is(ref, _ONCE_A_GRAVEYARD_SPELL)))
    question = replace(asked("it was cast from a graveyard"), default=known, seen_is_sure=True)
    return known if ref == SELF else by_side(known, _joined(Is(ref, having("cast")), "and", question))


fact("~ is attached to a <description>", lambda host: Is(ATTACHED, host) if host.is_by_words else None)
hordes_fact("~ is suspended", NEVER)
hordes_fact("<ref> hasn't dealt damage yet", lambda ref: Not(Is(ref, having("has dealt damage"))))
fact(
    "~ is the only <bare noun> in your graveyard",
    lambda cards: _joined(
        IN_GRAVEYARD, "and", Compare(Count(replace(cards.filter, controller="you", zone="graveyard")), "=", 1)
    ),
)


def _about_place(filter: Filter) -> bool:
    """Whether the filter says more than `Is` can check, such as a controller or a zone."""
    return bool(filter.controller or filter.among or filter.shares or filter.zone != "battlefield")


# Costs that the Horde never pays.
unpaid_cost = Symbol[bool]("unpaid cost")
unpaid_cost(
    "(its|his|her|~'s|the) (madness|surge|prowl|spectacle|emerge|sneak|mayhem|freerunning|additional) cost was paid "
    "[this turn]",
    True,
)
unpaid_cost(
    "(it|they|~) (was bargained|was foretold|escaped|was cast using teamwork|was cast using web-slinging)", True
)
unpaid_cost("(a <subtype> was beheld|the <mana> cost was paid)", True)
unpaid_cost("(the gift was promised|evidence was collected)", True)
fact(
    "<unpaid cost+>", lambda _, words: by_side(NEVER, ESCAPED if words in ("~ escaped", "it escaped") else asked(words))
)
fact("the gift wasn't promised", by_side(Not(NEVER), Not(asked("the gift was promised"))))


def _joined(first: Condition | None, op: Literal["and", "or"], second: Condition | None) -> Joined | None:
    return Joined(op, (first, second)) if first and second else None


condition = Symbol[Condition]("condition")
condition("<fact> [as you cast ~]")
condition("you controlled <controlled> as you cast ~", lambda held: _controls("you", held))
condition("<fact>, <fact>, {and|or} <fact>", lambda a, b, op, c: Joined(op, (a, b, c)))
condition("<fact> {and|or} [if] <fact>", _joined)


@countable.phrase("[of] [your] {opponent|player} {who|that|with} <any words>")
def _players_who(players: str, joint: str, words: str) -> Amount | None:
    """Reads "opponents who lost life this turn" as a condition that is checked for each of them."""
    facts = fact.read(f"that player {'has ' if joint == 'with' else ''}{words}")
    if len(facts) != 1 or not occurs(THEY, facts[0]) or contains(facts[0], Asked | Pronoun):
        return None
    who: Who = "opponents" if players == "opponent" else "everyone"
    return CountPlayers(who, swap(facts[0], THEY, "that player"))
