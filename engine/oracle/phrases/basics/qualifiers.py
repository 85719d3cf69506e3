"""What may follow a noun to narrow it, such as "you control" or "with power 2 or less"."""

from __future__ import annotations

from msgspec.structs import replace

from engine.model.abilities import SELF, THAT, Filter, Keyword, Limit, Ref, Stat, StatName, Who
from engine.model.cards import BASIC_LANDS
from engine.oracle.drafts.nodes import (
    ATTACHED,
    ENCHANTED_PLAYER,
    IT_WORD,
    THEM,
    THEY,
    Abilities,
    ControllerOf,
    by_side,
    stand_in,
)
from engine.oracle.drafts.shorthand import having, lacking
from engine.oracle.parser.symbols import Symbol
from engine.oracle.phrases.basics.nouns import ITSELF, YOUR_TEAM, Comparison, opposite

stat = Symbol[StatName]("stat")
stat("{power|toughness|mana value}")
stat("converted mana cost", "mana value")

comparison = Symbol[Comparison]("comparison")
comparison("<number> or (less|fewer)", lambda n: ("<=", n))
comparison("<number> or (greater|more)", lambda n: (">=", n))
comparison("(less|fewer) than <amount>", lambda n: ("<", n))
comparison("(greater|more) than <amount>", lambda n: (">", n))
comparison("less than or equal to <amount>", lambda n: ("<=", n))
comparison("(greater than or equal to|at least) <amount>", lambda n: (">=", n))
comparison("(equal to|exactly) <amount>", lambda n: ("=", n))
comparison("<number>", lambda n: ("=", n))


def _limited(stat: StatName, comparison: Comparison) -> Filter:
    return Filter(limits=(Limit(stat, *comparison),))


def _keyword_words(abilities: Abilities) -> list[str]:
    """The words by which a Filter asks for these keywords, such as "with flying"."""
    return [f"with {ability.name}" for ability in abilities if isinstance(ability, Keyword)]


trait = Symbol[Filter]("trait")
trait("<keyword>", lambda k: having(*words) if len(words := _keyword_words(k)) > 1 else None)

keyword_word = Symbol[str]("keyword word")
keyword_word("<keyword>", lambda k: words[0] if len(words := _keyword_words(k)) == 1 else None)
keyword_word("{toxic|modular|bushido|unearth}", lambda name: f"with {name}")
trait("<keyword word>", having)
trait(
    "<keyword word> [, <keyword word>] [, <keyword word>] [,] or <keyword word>",
    lambda *words: Filter(either=tuple(having(word) for word in words if word)),
)
trait("a basic land type", Filter(either=tuple(map(having, sorted(BASIC_LANDS)))))
trait("an {Aura|Equipment} attached to it", lambda kind: having("enchanted" if kind == "Aura" else "equipped"))
trait("power or toughness <comparison>", lambda b: Filter(either=(_limited("power", b), _limited("toughness", b))))
trait("(a|one or more|) <counter> on (it|them|him|her)", lambda kind: having(f"with {kind} counter"))
trait("(a|one or more|) counter on (it|them|him|her)", having("with counter"))
trait("no <counter> on (it|them|him|her)", lambda kind: lacking(f"with {kind} counter"))
trait("no counters on (it|them|him|her)", lacking("with counter"))
trait("(lesser|{greater}) <stat>", lambda more, stat: _limited(stat, (">" if more else "<", Stat(stat, IT_WORD))))
trait("equal or lesser <stat>", lambda stat: _limited(stat, ("<=", Stat(stat, IT_WORD))))


@trait.phrase("<stat> <digits> [, <digits>,] or <digits>")
def _in_a_range(stat: StatName, low: int, middle: int | None, high: int) -> Filter | None:
    has_no_gap = (middle, high) in ((None, low + 1), (low + 1, low + 2))
    return Filter(limits=(Limit(stat, ">=", low), Limit(stat, "<=", high))) if has_no_gap else None


trait("<ref>'s mana value", lambda ref: _limited("mana value", ("=", Stat("mana value", ref))))
trait("[an] {even|odd} <stat>", lambda parity, stat: Filter(limits=(Limit(stat, "parity", int(parity == "odd")),)))
trait("a kicker ability", having("with kicker"))
trait("no abilities", having("vanilla"))


@trait.phrase("<stat> <comparison+>")
def _with_stat(stat: StatName, comparison: Comparison, words: str) -> Filter:
    """In "with toughness greater than its power", each object is compared with itself."""
    for other in ("power", "toughness"):
        if stat not in (other, "mana value") and words in (f"greater than its {other}", f"equal to its {other}"):
            return replace(_limited(stat, (comparison[0], Stat(other, ITSELF))), said=f"with {stat} {words}")
    return _limited(stat, comparison)


trait(
    "<stat> {less|greater} than <possessive>",
    lambda stat, way, ref: None if ref == IT_WORD else _limited(stat, ("<" if way == "less" else ">", Stat(stat, ref))),
)


qualifier = Symbol[Filter]("qualifier")
qualifier("<controller> control", lambda who: Filter(controller=who))
qualifier("<controller> own", lambda who: Filter(owner=who))
qualifier("(you don't own|owned by another player)", Filter(owner="other players"))
qualifier("you control but don't own", Filter(controller="you", owner="other players"))
qualifier("you own but don't control", Filter(controller="other players", owner="you"))
qualifier("with the same controller", Filter(shares="controller", shares_with=IT_WORD))
qualifier("[that's] attached to <ref+>", lambda ref, words: Filter(attached_to=ref, said=f"attached to {words}"))
qualifier(
    "[that's] attached to ([a] <bare noun+>)",
    lambda noun, words: Filter(attached_to=noun.filter, said=f"attached to {words}"),
)
qualifier("you don't control", Filter(controller="other players"))
qualifier("on the battlefield", Filter())
qualifier("(with|that has|each with|that each have) <trait>")
qualifier("without <trait>", opposite)
qualifier("that doesn't have <trait>", opposite)
qualifier("that didn't enter [the battlefield] this turn", lacking("new"))
qualifier("that <controller+> control", lambda who, words: None if words == "opponent" else Filter(controller=who))
qualifier("you neither own nor control", Filter(controller="other players", owner="other players"))
qualifier("with the same <stat> as <ref>", lambda stat, ref: _limited(stat, ("=", Stat(stat, ref))))
qualifier("with the same name as <ref>", lambda ref: Filter(shares="name", shares_with=ref))
qualifier(
    "that shares (a|at least one) {creature type|card type|color} with <ref>",
    lambda what, r: Filter(shares=what, shares_with=r),
)
qualifier(
    "that doesn't share a {creature type|card type|color} with ~",
    lambda what: Filter(unlike=Filter(shares=what, shares_with=SELF), said=f"sharing no {what} with ~"),
)
qualifier("named <name> [, <title+>]", lambda name, _, title: Filter(name=f"{name}, {title}" if title else name))
qualifier("not named ~", Filter(unlike=Filter(shares="name", shares_with=SELF), said="not named ~"))
qualifier("named ~", Filter(shares="name", shares_with=SELF))
qualifier(
    "other than <ref>",
    lambda ref: Filter(other=True, shares_with=ref) if ref in (SELF, ATTACHED) or getattr(ref, "noun", None) else None,
)
qualifier("[,] (other than|except for|except) <quality>", opposite)
qualifier("[,] (other than|except for|except) <bare noun>", lambda noun: opposite(noun.filter))
qualifier("you already control", Filter(controller="you", other=True, shares_with=THAT))
qualifier("(that's|that are) <quality>", lambda kind: None if kind.has >= {"blocking", "creature"} else kind)
qualifier("(that isn't|that's not) <quality>", opposite)
qualifier("(of the chosen [creature] type|of that type|of a type chosen this way)", having("chosen type"))
qualifier("that entered [the battlefield] this turn", having("new"))
qualifier("that entered [the battlefield] under your control this turn", having("new", controller="you"))
qualifier("[that was|that has been] dealt damage this turn", having("damaged"))
_THEIR_ATTACKER = having("attacking", controller="opponents")
qualifier("(that's|) attacking you", replace(_THEIR_ATTACKER, attacks="you"))
qualifier(
    "(that's|) attacking you or a planeswalker you control",
    replace(_THEIR_ATTACKER, attacks="you or your planeswalker"),
)
qualifier(
    "(that's|) attacking (your opponents|one of your opponents|an opponent)",
    having("attacking", controller=YOUR_TEAM),
)
qualifier("attacking them", having("attacking", controller=by_side(None, "heroes")))
qualifier(
    "[that's] attacking (that player|that opponent)",
    replace(having("attacking"), attacks=by_side(THEY, None), said="attacking that player"),
)


@qualifier.phrase("[that's] {blocking|blocked by|blocking or blocked by} <ref+>")
def _in_combat_with(how: str, ref: Ref, words: str) -> Filter | None:
    part = {"blocking": having("blocking"), "blocked by": having("attacking")}.get(how, Filter())
    return None if ref == THEM else replace(part, in_combat_with=ref, said=f"{how} {words}")


controller = Symbol[Who]("controller")
controller("{you|target player|target opponent|defending player}")
controller("(an opponent|your opponents|opponents|each opponent)", "opponents")
controller("(they|that player|that opponent|he or she|that player or that planeswalker's controller)", THEY)
controller("those opponents", THEY)
controller("enchanted player", ENCHANTED_PLAYER)
controller("its controller", stand_in(ControllerOf(IT_WORD)))
controller("the Horde", "horde")
controller("(the heroes|a hero)", "heroes")
controller("your team", YOUR_TEAM)
