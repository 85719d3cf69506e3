"""What can be true of a permanent: "gets +1/+1 and has flying", "can't block", "is a black Zombie"."""

from __future__ import annotations

from typing import NamedTuple

from msgspec.structs import replace

from engine.model.abilities import Amount, Change, Keyword, Until
from engine.oracle.drafts.nodes import Abilities
from engine.oracle.drafts.shorthand import plus, times
from engine.oracle.drafts.vocabulary import CREATURE_TYPES, LAND_TYPES
from engine.oracle.parser.symbols import Symbol
from engine.oracle.phrases.basics.keywords import named
from engine.oracle.phrases.basics.nouns import Run


class Lasting(NamedTuple):
    change: Change
    until: Until | None = None


def combined(a: Change, b: Change) -> Change:
    return Change(
        plus(a.power, b.power),
        plus(a.toughness, b.toughness),
        a.base_power if b.base_power is None else b.base_power,
        a.base_toughness if b.base_toughness is None else b.base_toughness,
        a.gains + b.gains,
        a.loses + b.loses,
        a.loses_all or b.loses_all,
        a.add_words | b.add_words,
        a.drop_words | b.drop_words,
        a.switch or b.switch,
    )


def _gets(bonus: tuple[Amount, Amount], each: Amount | None = None) -> Change:
    power, toughness = (amount if each is None else times(amount, each) for amount in bonus)
    return Change(power, toughness)


def rule(*names: str) -> Change:
    return Change(gains=tuple(named(name)[0] for name in names))


duration = Symbol[Until]("duration")
duration("(until end of turn|this turn)", "turn")
duration("(until end of combat|this combat)", "combat")
duration("until your next turn", "next turn")
duration(
    "(for as long as (you control ~|~ remains on the battlefield)|until ~ leaves the battlefield)", "source leaves"
)

change = Symbol[Change]("change")
change("gets [an additional] <bonus> [for each <each>]", _gets)
change("(has|gains) <keywords>", lambda abilities: Change(gains=abilities))
change("loses <keywords>", lambda lost: Change(loses=tuple(k.name for k in lost)) if _plain(lost) else None)
change(
    "loses all [other] (abilities|abilities, card types, and creature types|card types and abilities)",
    Change(loses_all=True),
)
change("has base power and toughness <size>", lambda size: Change(base_power=size[0], base_toughness=size[1]))
change("has base power and [base] toughness each equal to <amount>", lambda n: Change(base_power=n, base_toughness=n))
change("has base power <number>", lambda n: Change(base_power=n))
change("has base toughness <number>", lambda n: Change(base_toughness=n))
change("(is every creature type|gains all creature types)", rule("changeling"))
change("loses all creature types", Change(drop_words=frozenset({"creature types"})))
change("isn't a creature", Change(drop_words=frozenset({"creature", "creature types"})))
change("(isn't|is not|'s not) legendary", Change(drop_words=frozenset({"legendary"})))
change(
    "is the chosen type in addition to (its|their) other [creature] types", Change(add_words=frozenset({"chosen type"}))
)
change(
    "is also a <series>, and <terms>",
    lambda runs, last: Change(add_words=frozenset(w for run in (*runs, last) for t in run for w in t.filter.has)),
)
change(
    "gets <bonus> for each <each> and <bonus> for each <each>", lambda a, x, b, y: combined(_gets(a, x), _gets(b, y))
)
change("<restriction>")
change("<blocking rule+>", lambda _, words: rule(words.lower()))


def _plain(abilities: Abilities) -> bool:
    return all(isinstance(ability, Keyword) for ability in abilities)


restriction = Symbol[Change]("restriction")
restriction("{can't attack|can't block|can't be blocked|can't be countered|can't transform}", rule)
restriction("can't attack or block", rule("can't attack", "can't block"))
restriction("can't attack, block, or crew Vehicles", rule("can't attack", "can't block"))
restriction("can't block (and can't|or) be blocked", rule("can't block", "can't be blocked"))
restriction("(attacks [each combat|each turn] if able|is goaded)", rule("must attack"))
restriction("attacks or blocks each combat if able", rule("must attack", "must block"))
restriction("blocks [each combat|each turn] if able", rule("must block"))
restriction("must be blocked [each combat] if able", rule("must be blocked"))
restriction("doesn't untap during (its controller's|your|their controllers') untap step", rule("doesn't untap"))
restriction("assigns no combat damage", rule("no damage"))
restriction(
    "assigns combat damage equal to (its|their) toughness rather than (its|their) power", rule("damage by toughness")
)
restriction("can attack as though (it|they) didn't have defender", Change(loses=("defender",)))
restriction(
    "(its|their) activated abilities can't be activated [unless they are mana abilities]", rule("can't activate")
)
restriction("can't be the target of spells or abilities", rule("shroud"))
restriction("can't be the target of spells or abilities your opponents control", rule("hexproof"))

# Shown on the creature in their own words, for the heroes to obey.
blocking = Symbol[bool]("blocking rule")
blocking("can't be blocked <exception>", True)
blocking("can't be blocked (as long as|if|unless) defending player <clause>", True)
blocking("can't block <plurals>", True)
blocking("can block <plurals> as though it had (reach|flying)", True)
blocking("can block (only <plurals>|an additional creature [each combat]|any number of creatures)", True)
blocking("can't (block alone|block or be blocked by <plurals>)", True)
blockers = Symbol[bool]("blockers")
blockers("[more than|<number> or more] [<number>] <things> [(or|and/or|and) [by] <plurals>]", True)
blockers("creatures with (greater|lesser) power", True)

# "a 4/4 red Dragon creature with flying"
form = Symbol[Change]("form")
form("<colors>", lambda colors: Change(add_words=frozenset(colors), drop_words=frozenset({"colors"})))


@form.phrase("[a] [<size>] [<color> and] <terms> [with <keywords>]")
def _form(
    size: tuple[Amount, Amount] | None, color: str | None, run: Run, abilities: Abilities | None
) -> Change | None:
    if any(term.kind == "state" or term.holder or not term.filter.has for term in run):
        return None
    words = frozenset(word for term in run for word in term.filter.has) | ({color} if color else set())
    dropped = {"colors"} if any(term.kind == "color" for term in run) else set()
    if words & CREATURE_TYPES:
        dropped.add("creature types")
    if "land" in words:
        dropped |= {"card types", "creature types"}
    if words & {"enchantment", "artifact", "creature"} and not words >= {"artifact", "creature"}:
        dropped.add("card types")
    power, toughness = size or (None, None)
    basic = bool(words & LAND_TYPES)
    return Change(0, 0, power, toughness, abilities or (), (), basic, words - {"colorless"}, frozenset(dropped))


form(
    "<form> with base power and toughness <size>",
    lambda f, size: replace(f, base_power=size[0], base_toughness=size[1]),
)
form(
    "<form> with base power and toughness <size> and <keywords>",
    lambda f, size, k: replace(f, base_power=size[0], base_toughness=size[1], gains=k),
)
form("<size>", lambda size: Change(base_power=size[0], base_toughness=size[1]))
change("(is|'s|becomes) <form>")


@change.phrase(
    "(is|'s|becomes) <form> in addition to (its|their|his|her) other {types|creature types|colors|colors and types}"
)
def _also(form: Change, kept: str) -> Change:
    return replace(form, loses_all=False, drop_words=frozenset() if "colors" in kept else form.drop_words & {"colors"})


_MUST = {"attacks": "must attack", "blocks": "must block", "must be blocked": "must be blocked"}
lasting = Symbol[Lasting]("lasting")
lasting("<change> [<duration>]", Lasting)
lasting(
    "gets [an additional] <bonus> <duration> for each <each>", lambda bonus, until, n: Lasting(_gets(bonus, n), until)
)
lasting(
    "{attacks|blocks|must be blocked} (this turn|this combat) if able", lambda verb: Lasting(rule(_MUST[verb]), "turn")
)
lasting("can't block (~|it) (this turn|this combat)", Lasting(rule("can't block ~"), "turn"))
lasting("blocks (~|it) (this turn|this combat) if able", Lasting(rule("must block ~"), "turn"))
lasting("can attack <duration> as though it didn't have defender", lambda u: Lasting(Change(loses=("defender",)), u))
lasting(
    "can't be blocked this turn <exception+>",
    lambda _, words: Lasting(rule(f"can't be blocked {words.lower()}"), "turn"),
)
lasting("can't be regenerated <duration>", lambda until: Lasting(rule("can't be regenerated"), until))
Symbol[bool]("exception")("[except] by <blockers>", True)

changes = Symbol[Lasting]("changes")
changes("<lasting>")


@changes.phrase("<changes> (,|and|, and) <lasting>")
def _and(first: Lasting, second: Lasting) -> Lasting | None:
    if first.until and first.until != second.until:
        return None
    return Lasting(combined(first.change, second.change), second.until)
