"""Changes to a permanent and how long they last: "gets +1/+1 and has flying", "can't block", "is a black Zombie"."""

from __future__ import annotations

from typing import NamedTuple

from msgspec.structs import replace

from engine.model.abilities import Amount, Change, Keyword, Until
from engine.model.cards import CARD_TYPES
from engine.oracle.drafts.nodes import Abilities
from engine.oracle.drafts.shorthand import combined, times
from engine.oracle.drafts.vocabulary import CREATURE_TYPES, LAND_TYPES
from engine.oracle.parser.symbols import Symbol
from engine.oracle.phrases.basics.keywords import plain_keyword
from engine.oracle.phrases.basics.nouns import NounWords


class TimedChange(NamedTuple):
    """A change to a permanent, with its duration if the words state one."""

    change: Change
    until: Until | None = None


def _gets(bonus: tuple[Amount, Amount], each: Amount | None = None) -> Change:
    """A bonus to power and toughness, multiplied by any "for each"."""
    power, toughness = (amount if each is None else times(amount, each) for amount in bonus)
    return Change(power, toughness)


def gaining(*names: str) -> Change:
    """A change that grants keywords, or restrictions that are kept as keywords, such as "can't block"."""
    return Change(gains=tuple(plain_keyword(name)[0] for name in names))


duration = Symbol[Until]("duration")
duration("(until end of turn|this turn)", "turn")
duration("(until end of combat|this combat)", "combat")
duration("until your next (turn|upkeep)", "next turn")
duration("for the rest of the game", "forever")
duration("(for as long as ~ remains on the battlefield|until ~ leaves the battlefield)", "source leaves")
duration("for as long as you control ~", "source lost")

change = Symbol[Change]("change")
change("gets [an additional] <bonus> [for each <countable>]", _gets)
change("gets <bonus> for every <share of>", _gets)
change("(has|gains) <keywords>", lambda abilities: Change(gains=abilities))
change("loses <keywords>", lambda lost: Change(loses=tuple(k.name for k in lost)) if _only_keywords(lost) else None)
change("loses double team", Change(loses=("double team",)))
change("loses all [other] abilities", Change(loses_all=True))
change(
    "loses all [other] (abilities, card types, and creature types|card types and abilities)",
    Change(loses_all=True, drop_words=frozenset({"card types", "creature types"})),
)
change("has base power and toughness <size>", lambda size: Change(base_power=size[0], base_toughness=size[1]))
change("has base power and [base] toughness each equal to <amount>", lambda n: Change(base_power=n, base_toughness=n))
change("has base power <number>", lambda n: Change(base_power=n))
change("has base toughness <number>", lambda n: Change(base_toughness=n))
change("(is every creature type|gains all creature types)", gaining("changeling"))
change("loses all creature types", Change(drop_words=frozenset({"creature types"})))
change("isn't a creature", Change(drop_words=frozenset({"creature", "creature types"})))
change("isn't a <subtype>", lambda kind: Change(drop_words=frozenset({kind})))
change("(isn't|is not|'s not) legendary", Change(drop_words=frozenset({"legendary"})))
change(
    "is the chosen type in addition to (its|their) other [creature] types", Change(add_words=frozenset({"chosen type"}))
)
change(
    "is also a <noun list>, and <noun words>",
    lambda runs, last: Change(add_words=frozenset(w for run in (*runs, last) for t in run for w in t.filter.has)),
)
change(
    "gets <bonus> for each <countable> and <bonus> for each <countable>",
    lambda a, x, b, y: combined(_gets(a, x), _gets(b, y)),
)
change("<restriction>")
change("<blocking rule+>", lambda _, words: gaining(words.lower()))


def _only_keywords(abilities: Abilities) -> bool:
    return all(isinstance(ability, Keyword) for ability in abilities)


restriction = Symbol[Change]("restriction")
restriction("{can't attack|can't block|can't be blocked|can't be countered|can't transform}", gaining)
restriction("can't attack or block", gaining("can't attack", "can't block"))
restriction("can't attack [or block] alone", gaining("can't attack alone"))
restriction("can't attack, block, or transform", gaining("can't attack", "can't block", "can't transform"))
restriction("can't attack, block, or crew Vehicles", gaining("can't attack", "can't block"))
restriction("can't block (and can't|or) be blocked", gaining("can't block", "can't be blocked"))
restriction("(attacks [each combat|each turn] if able|(is|'s) goaded)", gaining("must attack"))
restriction("attacks or blocks each combat if able", gaining("must attack", "must block"))
restriction("blocks [each combat|each turn] if able", gaining("must block"))
restriction("must be blocked [each combat] if able", gaining("must be blocked"))
restriction("doesn't untap during (its controller's|your|their controllers') untap step", gaining("doesn't untap"))
restriction("is indestructible", gaining("indestructible"))
restriction("assigns no combat damage", gaining("no damage"))
restriction(
    "assigns combat damage equal to (its|their) toughness rather than (its|their) power", gaining("damage by toughness")
)
restriction("can attack as though (it|they) didn't have defender", gaining("can attack despite defender"))
restriction(
    "(its|their) activated abilities can't be activated [unless they are mana abilities]", gaining("can't activate")
)
restriction("can't be the target of spells or abilities", gaining("shroud"))
restriction("can't be the target of spells or abilities your opponents control", gaining("hexproof"))


@restriction.phrase(
    "can't be the (target|targets) of <color> [or <color>] spells {your opponents control|} "
    "[or abilities from <color> sources]"
)
def _shielded_from(color: str, second: str | None, only_theirs: str | None, source: str | None) -> Change | None:
    if source and (second or only_theirs or source != color):
        return None
    kinds = (each if source else f"{each} spells" for each in (color, second) if each)
    return gaining(*(f"{'hexproof' if only_theirs else 'shroud'} from {kind}" for kind in kinds))


# Shown on the creature in their own words, for the heroes to obey.
blocking_rule = Symbol[bool]("blocking rule")
blocking_rule("can't be blocked <blocker limit>", True)
blocking_rule("can't be blocked (as long as|if|unless) defending player <any words>", True)
blocking_rule("must be blocked by (a <description>|<number> or more creatures) if able", True)
blocking_rule("can't block <plural description>", True)
blocking_rule("can block <plural description> as though it had (reach|flying)", True)
blocking_rule(
    "can block (only <plural description>|an additional creature [each combat]|any number of creatures)", True
)
blocking_rule("can't (block alone|block or be blocked by <plural description>)", True)
blockers = Symbol[bool]("blockers")
blockers("[more than|<number> or more] [<number>] <description> [(or|and/or|and) [by] <plural description>]", True)
blockers("creatures with (greater|lesser) power", True)

# "a 4/4 red Dragon creature with flying"
characteristics = Symbol[Change]("characteristics")
characteristics("<colors>", lambda colors: Change(add_words=frozenset(colors), drop_words=frozenset({"colors"})))


characteristics(
    "a legendary <characteristics+>",
    lambda kind, words: replace(kind, add_words=kind.add_words | {"legendary"}) if "/" in words.split()[0] else None,
)


@characteristics.phrase("[a] [<size>] [<color> and] <noun words> [with <keywords>]")
def _characteristics(
    size: tuple[Amount, Amount] | None, color: str | None, run: NounWords, abilities: Abilities | None
) -> Change | None:
    """What a permanent becomes. The new colours and types take the place of its old ones of the same sort."""
    if any(term.kind == "state" or term.object_word or not term.filter.has for term in run):
        return None
    words = frozenset(word for term in run for word in term.filter.has) | ({color} if color else set())
    dropped = {"colors"} if any(term.kind == "color" for term in run) else set()
    if words & CREATURE_TYPES:
        dropped.add("creature types")
    if words & LAND_TYPES:
        dropped.add("land types")
    if any(term.kind == "type" and "land" in term.filter.has for term in run):  # "A Swamp" keeps them (305.7).
        dropped |= {"card types", "creature types"}
    if words & {"enchantment", "artifact", "creature"} and not words >= {"artifact", "creature"}:
        dropped.add("card types")
    power, toughness = size or (None, None)
    basic = bool(words & LAND_TYPES)
    return Change(0, 0, power, toughness, abilities or (), (), basic, words - {"colorless"}, frozenset(dropped))


characteristics(
    "<characteristics> with base power and toughness <size>",
    lambda f, size: replace(f, base_power=size[0], base_toughness=size[1]),
)
characteristics(
    "<characteristics> with base power and toughness <size> and <keywords>",
    lambda f, size, k: replace(f, base_power=size[0], base_toughness=size[1], gains=k),
)
characteristics("<characteristics> (with|and) all creature types", lambda kind: combined(kind, gaining("changeling")))
characteristics(
    "<characteristics> with [base] power and [base] toughness each equal to <amount>",
    lambda kind, n: replace(kind, base_power=n, base_toughness=n),
)
characteristics("[a] <size>", lambda size: Change(base_power=size[0], base_toughness=size[1]))
change("(is|'s|becomes) <characteristics>")
change(
    "(is|'s|becomes) <characteristics> [,] and [it] loses all other card types",
    lambda kind: replace(kind, drop_words=kind.drop_words | {"card types"}) if kind.add_words & CARD_TYPES else None,
)


@change.phrase(
    "(is|'s|becomes) <characteristics> in addition to (its|their|his|her) other "
    "{types|creature types|colors|colors and types}"
)
def _also(becomes: Change, kept: str) -> Change:
    """With "in addition to its other types", the permanent keeps what it would have lost."""
    return replace(
        becomes, loses_all=False, drop_words=frozenset() if "colors" in kept else becomes.drop_words & {"colors"}
    )


change("becomes <characteristics> (that's still a land|that are still lands)", lambda kind: _also(kind, "types"))

_MUST = {"attacks": "must attack", "blocks": "must block", "must be blocked": "must be blocked"}
timed_change = Symbol[TimedChange]("timed change")
timed_change("<change> [<duration>]", TimedChange)
timed_change(
    "gets [an additional] <bonus> <duration> for each <countable>",
    lambda bonus, until, n: TimedChange(_gets(bonus, n), until),
)
timed_change(
    "{attacks|blocks|must be blocked} (this turn|this combat) if able",
    lambda verb: TimedChange(gaining(_MUST[verb]), "turn"),
)
timed_change(
    "attacks or blocks (this turn|this combat) if able", TimedChange(gaining("must attack", "must block"), "turn")
)
timed_change("can't block (~|it) (this turn|this combat)", TimedChange(gaining("can't block ~"), "turn"))
timed_change("blocks (~|it) (this turn|this combat) if able", TimedChange(gaining("must block ~"), "turn"))
timed_change(
    "can attack <duration> as though (it|they) didn't have defender",
    lambda u: TimedChange(gaining("can attack despite defender"), u),
)
timed_change(
    "can't be blocked this turn <blocker limit+>",
    lambda _, words: TimedChange(gaining(f"can't be blocked {words.lower()}"), "turn"),
)
timed_change("can't be regenerated <duration>", lambda until: TimedChange(gaining("can't be regenerated"), until))
Symbol[bool]("blocker limit")("[except] by <blockers>", True)

changes = Symbol[TimedChange]("changes")
changes("<timed change>")


@changes.phrase("<changes> (,|and|, and) <timed change>")
def _and(first: TimedChange, second: TimedChange) -> TimedChange | None:
    """Joins two changes. A duration at the end covers both, so the first may not have a different one."""
    if first.until and first.until != second.until:
        return None
    return TimedChange(combined(first.change, second.change), second.until)
