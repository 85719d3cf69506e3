"""Builds clauses from single effects and joins them, with subjects, "may", "unless", "for each" and delays."""

from __future__ import annotations

import re

from msgspec.structs import replace

from engine.model.abilities import (
    SELF,
    All,
    Amount,
    Asked,
    BecomeCopy,
    ChangeTurns,
    Choose,
    ChoosePlayer,
    Condition,
    CopySpell,
    Count,
    Counters,
    Create,
    Damage,
    DamageRule,
    Die,
    Discard,
    Draw,
    Fact,
    ForEach,
    GainControl,
    If,
    Instruct,
    Life,
    May,
    Mill,
    Modal,
    Mode,
    Modify,
    Move,
    On,
    Ref,
    Repeat,
    RuleEffect,
    Sacrifice,
    SetUpEffect,
    Some,
    Tap,
    Target,
    Top,
    Triggered,
    Until,
    Value,
    Who,
)
from engine.oracle.drafts.nodes import (
    ACTING_PLAYER,
    ATTACHED,
    IT_OR_THEM,
    IT_WORD,
    NO_DURATION,
    REST,
    SEVERAL_PLAYERS,
    THAT_MUCH,
    THEM,
    THEY,
    Abilities,
    BySide,
    ControllerOf,
    Effects,
    Pronoun,
    ThisWay,
    WhereX,
    by_side,
    effects_by_side,
    share_duration,
    stand_in,
    those,
)
from engine.oracle.drafts.shorthand import times
from engine.oracle.drafts.trees import contains, find, occurs, swap
from engine.oracle.heroes.own_cards import own_sentence
from engine.oracle.parser.symbols import Symbol
from engine.oracle.phrases.effects.permanent_actions import effect
from engine.oracle.phrases.effects.player_actions import for_those_who, with_subject

instruction = Symbol[Effects]("instruction")  # a player action, with any "may" or "for each"
instruction("<player action>")
instruction("<player action> [once] for each <countable>", lambda effects, n: scaled(effects, n))
instruction("<player action> for every <share of>", lambda effects, n: scaled(effects, n))
instruction("may <instructions+>", lambda effects, words: (May(effects, ACTING_PLAYER, text=words),))
instruction("may pay <mana>", lambda cost: None if "X" in cost else (May((), ACTING_PLAYER, text=f"pay {cost}"),))

instruction("may have <clause+>", lambda effects, words: (May(effects, ACTING_PLAYER, text=f"have {words}"),))

instructions = Symbol[Effects]("instructions")
instructions("<instruction>")


@instructions.phrase("<instructions> {,|and|, and|, then|and then|then} <instruction+>")
def _and(first: Effects, joint: str, second: Effects, words: str) -> Effects | None:
    """Joins two clauses, unless the second may really be a part of the first."""
    last = first[-1] if first else None
    last = last.effects[-1] if isinstance(last, ForEach) and last.effects else last
    if isinstance(last, May) or (isinstance(last, Create) and last.change and contains(second, Modify)):
        return None  # The second belongs inside the "may", or the "except".
    counted = getattr(last, "amount", getattr(last, "count", None))
    if joint == "and" and " for each " in words and isinstance(last, Life | Draw | Damage) and isinstance(counted, int):
        return None  # The "for each" may apply to the first as well.
    if joint == "and" and first and second:
        return (*first[:-1], share_duration(first[-1], second[0]), *second)
    return first + second


_YOUR_VERBS = (
    "gain control", "choose", "put", "untap", "tap", "proliferate", "populate", "amass", "earthbend", "destroy",
    "attach", "goad", "remove", "double", "distribute", "discover", "bolster", "transform", "seek", "conjure",
)  # fmt: skip
clause = Symbol[Effects]("clause")
clause("<effect>")
clause("the hero does <quote>", lambda words: (by_side(None, stand_in(own_sentence(words))),))
clause("<clause> {twice|three times}", lambda effects, n: (Repeat(2 if n == "twice" else 3, effects),))
clause("<clause> that many times", lambda effects: (Repeat(THAT_MUCH, effects),))
clause("<clause> <number> times", lambda effects, n: (Repeat(n, effects),))
clause("<effect> for each <countable>", lambda effects, n: scaled(effects, n))
clause("<effect> for every <share of>", lambda effects, n: scaled(effects, n))
clause(
    "<instruction+>",
    lambda effects, words: None if words.startswith("may") or _third_person(words) else with_subject("you", effects),
)
clause("you <instruction>", lambda effects: None if contains(effects, May) else with_subject("you", effects))
clause(
    "you <effect+>",
    lambda effects, words: effects if words.startswith(_YOUR_VERBS) else None,
)
clause("<player> [each|also] <instructions>", lambda who, effects: None if who == "you" else with_subject(who, effects))
clause(
    "(the owner of <permanents>|<permanents>'s owner) <instructions>",
    lambda what, effects: (
        (Choose(what), ChoosePlayer("its owner"), *with_subject(THEY, effects)) if isinstance(what, Target) else None
    ),
)
clause(
    "(the controller of <permanents>|<permanents>'s controller) <instructions>",
    lambda what, effects: (
        (Choose(what), *with_subject(stand_in(ControllerOf(IT_WORD)), effects)) if isinstance(what, Target) else None
    ),
)
clause(
    "you and <player> each <instruction>",
    lambda who, effects: with_subject("you", effects) + with_subject(who, effects),
)
clause(
    "<clause> <delay>",
    lambda effects, on: None if effects and isinstance(effects[-1], SetUpEffect) else _delayed(on, effects),
)


@clause.phrase("{each opponent|that attacking player} may <effect+>")
def _another_may(who: str, effects: Effects, words: str) -> Effects | None:
    """Another player's option, on a hero's card, to tap or put counters on permanents."""
    if not words.startswith(("tap ", "untap ", "put ")) or contains(effects, Move):
        return None
    if who == "each opponent":
        theirs = tuple(replace(each, by_horde=True) if isinstance(each, Counters) else each for each in effects)
        return (ForEach("opponents", (by_side(None, May(theirs, THEY, text=words)),)),)
    hordes = Instruct("you", f"roll for the Horde, which may {words}, and enter what it does", is_notice=True)
    return (by_side(None, If(Fact("your turn"), (May(effects, "heroes", helpful=False, text=words),), (hordes,))),)


@clause.phrase("<player> {may|} <effect+>")
def _by_another_player(who: Who, may: str | None, effects: Effects, words: str) -> Effects | None:
    """Another player, on a Horde card, taps or puts counters on a permanent that is named, or on all of theirs."""
    (one, *more), words = effects or (None,), re.sub(r"^(\w+)s\b", r"\1", words)
    if more or not isinstance(one, Tap | Counters) or not words.startswith(("tap ", "untap ", "put ")):
        return None
    what = one.what
    if isinstance(what, Some) and what.filter.controller == THEY and isinstance(one, Tap):
        what = replace(what, filter=replace(what.filter, controller=ACTING_PLAYER), by_controller=True)
    elif isinstance(what, All) and what.filter.controller == THEY:
        what = All(replace(what.filter, controller=ACTING_PLAYER))
    elif not (may and isinstance(what, Ref | Pronoun)):
        return None
    done: Effects = (replace(one, what=what),)
    if who in ("you", "target player") or isinstance(who, BySide):
        return None
    return effects_by_side(with_subject(who, (May(done, ACTING_PLAYER, text=words),) if may else done), None)


@clause.phrase("{each opponent|each player} who <any words> <instructions+>")
def _those_who(who: str, which: str, effects: Effects, words: str) -> Effects | None:
    return for_those_who(who, which, with_subject(THEY, effects)) if _third_person(words) else None


clause(
    "{each opponent|each player} with <any words> <instructions+>",
    lambda who, what, effects, words: _those_who(who, f"has {what}", effects, words),
)


def _third_person(words: str) -> bool:
    """Whether the words begin with a verb such as "draws", whose subject cannot be "you"."""
    verb = words.split()[0]
    return verb.endswith("s") and not verb.endswith("ss")


def scaled(effects: Effects, each: Amount) -> Effects | None:
    """A single effect with its number multiplied by `each`, or None if it has no number to multiply."""
    if len(effects) != 1:
        return None
    (one,) = effects
    if isinstance(one, Create | Draw | Mill | Discard | Counters | CopySpell) and one.count is not None:
        return (replace(one, count=times(one.count, each)),)
    if isinstance(one, ChangeTurns):
        return (Repeat(each, effects),)
    if isinstance(one, Life | Damage):
        return (replace(one, amount=times(one.amount, each)),)
    if isinstance(one, Sacrifice | Move) and isinstance(one.what, Some | Top):
        return (replace(one, what=replace(one.what, count=times(one.what.count, each))),)
    return None


delay = Symbol[On]("delay")
delay("at the beginning of the next end step", On("end step"))
delay("at the beginning of your next end step", On("end step", who="you"))
delay("at the beginning of (the next turn's|the next) upkeep", On("upkeep"))
delay("at the beginning of your next upkeep", On("upkeep", who="you"))
delay("at the beginning of that player's next end step", On("end step", who=THEY))
delay("at [the] end of combat", On("end of combat"))
delay("when ~ leaves the battlefield", On("left", SELF))


def _delayed(on: On, effects: Effects) -> Effects:
    """Sets up a delayed triggered ability that does the effects once."""
    waiting = SetUpEffect(Triggered((on,), effects), "forever", once=True)
    return (waiting,)


_ANY_X: Amount = by_side(Die(by_rule=True), Asked("What is X?"))
clauses = Symbol[Effects]("clauses")
clauses("<clause>")


@clauses.phrase("you may <clauses+>")
def _you_may(effects: Effects, words: str) -> Effects:
    """In "you may A, and you may B" the second does not depend on the first."""
    match effects:
        case (Move(Some(up_to=True)), Move(rest)) if rest == REST:
            return effects  # The rest go there even if none is taken.
    first, apart, _ = words.partition(", and you may ")
    if apart and isinstance(effects[-1], May):
        return (May(effects[:-1], text=first), effects[-1])
    return (May(effects, text=words),)


clauses(
    "you may pay <mana>",
    lambda cost: (stand_in(WhereX(_ANY_X)), May(text=f"pay {cost}")) if "X" in cost else (May(text=f"pay {cost}"),),
)
clauses(
    "any (player|opponent) may <instructions+>",
    lambda effects, words: (May(swap(effects, ACTING_PLAYER, THEY), "opponents", text=words),),
)
clauses(
    "any (player|opponent) may have <effect+>",
    lambda effects, words: (May(effects, "opponents", text=f"have {words}"),),
)
effect("have <player> <instructions>", with_subject)


clauses("<clauses> {,|and|, and|, then|and then|then} <clause+>", _and)
clauses(
    "<clauses> (and|, and|, then) you may <clauses+>", lambda a, b, words: _and(a, ",", (May(b, text=words),), words)
)

clauses("<clauses>, then <energy payment>", lambda first, payment: first + payment)
clauses("<energy payment>")

statement = Symbol[Effects]("statement")  # clauses, with any "if", "unless", duration or delay
statement("<clauses>")
statement("<clauses>, then <unless clause>", lambda first, unless: first + unless)
statement("<unless clause>")
statement("<clauses> if <condition>", lambda effects, condition: _if_last(condition, effects))
statement("<duration>, <clauses>", lambda until, effects: _with_duration(until, effects))
statement("<delay>, <statement>", _delayed)
statement(  # It first waits for that turn to begin.
    "at the beginning of the end step (of|on) your next turn, <statement>",
    lambda effects: _delayed(On("upkeep", who="you"), _delayed(On("end step", who="you"), effects)),
)


@statement.phrase("<clause+> or <clause+>")
def _one_or_the_other(first: Effects, words: str, second: Effects, other_words: str) -> Effects | None:
    """A choice between two of one's own deeds. A cost might be one that can't be paid, so it is not read."""
    both = (*first, *second)
    if any(getattr(each, "who", None) not in (None, "you") for each in both) or contains(
        both, May | Sacrifice | Discard
    ):
        return None
    if any(isinstance(each, Life) and each.how != "gain" for each in both) or contains(both, SetUpEffect | BySide):
        return None
    return (Modal((Mode(words[0].upper() + words[1:], first), Mode(other_words[0].upper() + other_words[1:], second))),)


def _if_last(condition: Condition, effects: Effects) -> Effects | None:
    """Reads an "if" that follows its effect. A target is chosen first, since the condition may be about it."""
    if len(effects) != 1:
        return None
    one = effects[0]
    match one:  # "... at the beginning of the next end step if ..." is checked then
        case SetUpEffect(Triggered() as later, once=True):
            checked = _if_last(condition, later.effects)
            return checked and (replace(one, ability=replace(later, effects=checked)),)
        case May((SetUpEffect(Triggered(), once=True),)):
            checked = _if_last(condition, one.effects)
            return checked and (replace(one, effects=checked),)
    if isinstance(one, May) and contains(condition, Pronoun):
        match _if_last(condition, one.effects):
            case (Choose() as choice, If() as case):
                return (choice, replace(case, then=(replace(one, effects=case.then),)))
    named = getattr(one, "what", None)
    if isinstance(named, Target):  # "destroy target creature if it's white"
        return (Choose(named), If(condition, (replace(one, what=IT_WORD),)))
    if named == ATTACHED or (isinstance(named, Pronoun) and named.noun is not None):  # "that creature if it's white"
        condition = swap(condition, IT_WORD, named)
    return (If(condition, effects),)


@statement.phrase("for as long as <ref> has a <counter> on it, <effect>")
def _while_it_has(_: Ref, kind: str, effects: Effects) -> Effects | None:
    match effects:
        case (Modify(Pronoun(), until=until) as change,) if until is NO_DURATION:
            return (replace(change, while_counter=kind),)
    return None


statement(
    "<effect> for as long as it has a <counter> on it", lambda effects, kind: _while_it_has(IT_WORD, kind, effects)
)


def _with_duration(until: Until, effects: Effects) -> Effects | None:
    """Applies a duration that opens the sentence to each effect in it that has none."""
    timed = tuple(
        replace(e, until=until)
        if isinstance(e, Modify | GainControl | BecomeCopy) and e.until in (NO_DURATION, "forever")
        else e
        for e in effects
    )
    return None if timed == effects else timed


@statement.phrase("<duration>, <rule effect>")
def _rule_for_a_time(until: Until, rules: Abilities) -> Effects | None:
    """A rule about damage, or a hero's tax on the Horde, that lasts for a while."""
    match rules:
        case (DamageRule(for_each=1, condition=None, then=(), redirect=None) as rule,):
            return (SetUpEffect(rule, until),)
        case (BySide(hero=(RuleEffect("attack tax" | "spell tax") as tax,)),):
            return (by_side(None, SetUpEffect(tax, until)),)
    return None


statement("<rule effect> <duration>", lambda rules, until: _rule_for_a_time(until, rules) if _is_a_tax(rules) else None)


@statement.phrase("<duration>, prevent <rest of text>")
def _prevented_for_a_time(until: Until, words: str) -> Effects | None:
    """What can be prevented "this turn" to or by a target can be for any other time."""
    match effect.read(f"prevent {words} this turn"):
        case [(Choose() as choice, *rules)]:
            return (choice, *(replace(each, until=until) for each in rules if isinstance(each, SetUpEffect)))
    return None


def _is_a_tax(rules: Abilities) -> bool:
    return any(rule.kind == "spell tax" for rule in find(rules, RuleEffect))


_LEAVES_OBJECTS = ("destroyed", "exiled", "sacrificed", "revealed", "milled", "discarded")

statement(
    "for each of (them|those <bare noun>), <statement>",
    lambda _, effects: (ForEach(THEM, effects),) if contains(effects, Pronoun) else None,
)
statement("for each other opponent, <statement>", lambda effects: (ForEach("opponents", effects, True),))
clause(
    "each player other than target player <instructions>",
    lambda effects: (
        ChoosePlayer("target player"),
        ForEach("everyone", with_subject(THEY, effects), others=True),
    ),
)


@clause.phrase("up to <digits> target players each <instructions>")
def _several_targets(count: int, effects: Effects) -> Effects | None:
    """The Horde aims at heroes, so this is read only if it is no gift."""
    if contains(effects, Create | Draw | May) or any(life.how == "gain" for life in find(effects, Life)):
        return None
    return (by_side(ChoosePlayer("target player", count=count), None), *with_subject(THEY, effects))


@clause.phrase("any number of target players each <instructions>")
def _all_the_heroes(effects: Effects) -> Effects | None:
    """The Horde aims at every hero, so this is read only if it plainly harms."""
    harms = all(isinstance(e, Mill | Discard | Sacrifice) or (isinstance(e, Life) and e.how == "lose") for e in effects)
    return effects_by_side(with_subject("opponents", effects), None) if harms else None


statement("for any number of opponents, <statement>", lambda effects: (ForEach("opponents", effects),))


@statement.phrase("for each <countable>, <statement>")
def _for_each(each: Amount, effects: Effects) -> Effects | None:
    """Reads a "for each" that opens the sentence.

    Effects that speak of each object or player become a loop. Any others are multiplied or repeated.
    """
    if isinstance(each, ThisWay) and occurs(THEY, effects) and not contains(effects, Pronoun):
        return scaled(effects, each)
    if isinstance(each, ThisWay) and contains(effects, Pronoun) and not contains(effects, ThisWay):
        loop = ForEach(All(replace(each.filter, among=those(each.verb))), effects)
        to_each = len(effects) == 1 and isinstance(getattr(effects[0], "who", None), ControllerOf)
        theirs = (
            swap(scaled(effects, each), IT_WORD, IT_OR_THEM) if to_each else None
        )  # A hero aims only at the Horde's.
        return (by_side(loop if each.verb in _LEAVES_OBJECTS else None, theirs[0] if theirs else None),)
    if each == Value("flips won"):
        return scaled(effects, each)
    if contains(effects, Pronoun) or occurs(THEY, effects):
        if isinstance(each, Count):
            return (ForEach(All(each.filter), effects),)
        if isinstance(each, Value) and each.name == "players":
            return (ForEach(each.who, effects),)
        names_its_players = all(isinstance(e, ForEach) and e.each in SEVERAL_PLAYERS for e in effects)
        return (Repeat(each, effects),) if names_its_players and not contains(effects, Pronoun) else None
    together = scaled(effects, each) or (Repeat(each, effects),)
    if isinstance(each, Value) and each.name == "players" and any(e.at_that_player for e in find(effects, Create)):
        return (by_side(ForEach(each.who, effects), together[0]),)  # A hero has only one opponent.
    return together
