"""How clauses are built and joined: subjects, "may", "unless", "for each", delays."""

from __future__ import annotations

from msgspec.structs import replace

from engine.model.abilities import (
    All,
    Amount,
    Asked,
    Choose,
    Condition,
    CopySpell,
    Count,
    Counters,
    CounterSpell,
    Create,
    Damage,
    Die,
    Discard,
    Draw,
    ForEach,
    GainControl,
    If,
    Life,
    May,
    Mill,
    Modify,
    Move,
    Node,
    On,
    Repeat,
    Sacrifice,
    SetUpEffect,
    Some,
    Target,
    Top,
    Triggered,
    Unless,
    Until,
    Value,
    Who,
)
from engine.oracle.drafts.nodes import (
    ACTOR,
    IT_OR_THEM,
    IT_WORD,
    NO_DURATION,
    SEVERAL,
    THEY,
    ControllerOf,
    Effects,
    Pronoun,
    ThisWay,
    Where,
    as_long_as,
    by_side,
    stand_in,
)
from engine.oracle.drafts.shorthand import times
from engine.oracle.drafts.trees import holds, occurs, rewrite, swap
from engine.oracle.parser.symbols import Symbol
from engine.oracle.phrases.basics.conditions import KICKED_ONCE, fact, negated
from engine.oracle.phrases.effects.permanent_actions import effect
from engine.oracle.phrases.effects.player_actions import does

step = Symbol[Effects]("step")  # one thing that a player does, with its riders
step("<act>")
step("<act> for each <each>", lambda effects, n: scaled(effects, n))
step("may <steps+>", lambda effects, words: (May(effects, ACTOR, text=words),))
step("may pay <mana>", lambda cost: None if "X" in cost else (May((), ACTOR, text=f"pay {cost}"),))

step("may have <clause effect+>", lambda effects, words: (May(effects, ACTOR, text=f"have {words}"),))

steps = Symbol[Effects]("steps")
steps("<step>")


@steps.phrase("<steps> {,|and|, and|, then|and then|then} <step+>")
def _and(first: Effects, joint: str, second: Effects, words: str) -> Effects | None:
    last = first[-1] if first else None
    last = last.effects[-1] if isinstance(last, ForEach) and last.effects else last
    if isinstance(last, May) or (isinstance(last, Create) and last.change and holds(second, Modify)):
        return None  # it is inside the "may", or the "except"
    counted = getattr(last, "amount", getattr(last, "count", None))
    if joint == "and" and " for each " in words and isinstance(last, Life | Draw | Damage) and isinstance(counted, int):
        return None  # the first may be for each as well
    if joint == "and" and first and second:
        return (*first[:-1], as_long_as(first[-1], second[0]), *second)
    return first + second


clause = Symbol[Effects]("clause effect")
clause("<effect>")
clause(
    "<clause effect> for each time (it|~) was kicked",
    lambda effects: (If(KICKED_ONCE, effects),) if scaled(effects, 1) else None,
)
clause("<effect> for each <each>", lambda effects, n: scaled(effects, n))
clause(
    "<step+>", lambda effects, words: None if words.startswith("may") or _third_person(words) else does("you", effects)
)
clause("you <step>", lambda effects: None if holds(effects, May) else does("you", effects))
clause(
    "you <effect+>",
    lambda effects, words: effects if words.startswith(("gain control", "choose", "put", "untap", "tap")) else None,
)
clause("<player> [each|also] <steps>", lambda who, effects: None if who == "you" else does(who, effects))
clause(
    "(the (owner|controller) of <permanents>|<permanents>'s (owner|controller)) <steps>",
    lambda what, effects: (
        (Choose(what), *does(stand_in(ControllerOf(IT_WORD)), effects)) if isinstance(what, Target) else None
    ),
)
clause("you and <player> each <step>", lambda who, effects: does("you", effects) + does(who, effects))
clause(
    "<clause effect> <delay>",
    lambda effects, on: None if effects and isinstance(effects[-1], SetUpEffect) else _later(on, effects),
)


def _imperative(words: str) -> str:
    verb, _, rest = words.partition(" ")
    return f"{verb.removesuffix('s')} {rest}".replace(" of their choice", "").replace("their", "your")


@clause.phrase("{each opponent|each player} who <clause> <steps+>")
def _those_who(who: str, which: str, effects: Effects, words: str) -> Effects | None:
    conditions = fact.read(f"that player {which}") if which.startswith(("controls", "doesn't control", "has")) else []
    if len(conditions) != 1 or not _third_person(words):
        return None
    return (ForEach("opponents" if "opponent" in who else "everyone", (If(conditions[0], does(THEY, effects)),)),)


def _third_person(words: str) -> bool:
    verb = words.split()[0]
    return verb.endswith("s") and not verb.endswith("ss")


def scaled(effects: Effects, each: Amount) -> Effects | None:
    """The effect, so many times as large."""
    if len(effects) != 1:
        return None
    (one,) = effects
    if isinstance(one, Create | Draw | Mill | Discard | Counters | CopySpell) and one.count is not None:
        return (replace(one, count=times(one.count, each)),)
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


def _later(on: On, effects: Effects) -> Effects:
    waiting = SetUpEffect(Triggered((on,), effects), "forever", once=True)
    return (waiting,)


_ANY_X: Amount = by_side(Die(), Asked("What is X?"))
clauses = Symbol[Effects]("clauses")
clauses("<clause effect>")
clauses("you may <clauses+>", lambda effects, words: (May(effects, text=words),))
clauses(
    "you may pay <mana>",
    lambda cost: (stand_in(Where(_ANY_X)), May(text=f"pay {cost}")) if "X" in cost else (May(text=f"pay {cost}"),),
)
clauses(
    "any (player|opponent) may <steps+>",
    lambda effects, words: (May(swap(effects, ACTOR, THEY), "opponents", text=words),),
)
clauses(
    "any (player|opponent) may have <effect+>",
    lambda effects, words: (May(effects, "opponents", text=f"have {words}"),),
)
effect("have <player> <steps>", does)


clauses("<clauses> {,|and|, and|, then|and then} <clause effect+>", _and)
clauses(
    "<clauses> (and|, and|, then) you may <clauses+>", lambda a, b, words: _and(a, ",", (May(b, text=words),), words)
)

clauses(
    "you may pay <mana> and <clauses+>",
    lambda cost, effects, words: None if "X" in cost else (May(effects, text=f"pay {cost} and {words}"),),
)

payment = Symbol[Effects]("payment")  # what is done to avoid something
payment("pay <mana> [for each <each>]", ())
payment("<steps>", lambda effects: swap(effects, ACTOR, THEY))

command = Symbol[Effects]("command")
command("<clauses>")
command("<clauses>, then <threat>", lambda first, threat: first + threat)
command("<threat>")
command("<clauses> if <condition>", lambda effects, condition: _if_last(condition, effects))
command("<duration>, <clauses>", lambda until, effects: _for_a_time(until, effects))
command("<delay>, <command>", _later)
command("<clauses> {twice|three times}", lambda effects, n: (Repeat(2 if n == "twice" else 3, effects),))
command("<clauses> <number> times", lambda effects, n: (Repeat(n, effects),))


# An "unless" reaches back no further than a "then".
averted = Symbol[Effects]("averted")
averted("<clauses+>", lambda effects, words: None if ", then " in words else effects)
threat = Symbol[Effects]("threat")
threat("<averted> unless <condition>", lambda effects, condition: (If(negated(condition), effects),))


@threat.phrase("<averted> unless <player> <payment+>")
def _unless(effects: Effects, who: Who, cost: Effects, words: str) -> Effects:
    words = _imperative(words)
    if len(effects) == 1 and isinstance(effects[0], CounterSpell) and isinstance(effects[0].what, Target):
        return (Choose(effects[0].what), Unless(who, words, (replace(effects[0], what=IT_WORD),), cost))
    if who == THEY and len(effects) == 1:  # "each opponent loses 3 life unless they ..."
        one = effects[0]
        if isinstance(one, ForEach) and one.each in SEVERAL:
            return (ForEach(one.each, (Unless(who, words, one.effects, cost),)),)
        subject = getattr(one, "who", None)
        if subject is not None and subject not in ("you", THEY):
            return does(subject, (Unless(ACTOR, words, (replace(one, who=ACTOR),), cost),))
    return (Unless(who, words, effects, cost),)


command("unless <player> <payment+>, <clauses>", lambda who, cost, words, effects: _unless(effects, who, cost, words))


@threat.phrase("<averted> unless <player> <payment+> or <payment+>")
def _unless_either(effects: Effects, who: Who, cost: Effects, words: str, other: Effects, other_words: str) -> Effects:
    first = _unless(effects, who, cost, words)

    def second_chance(node: Node) -> Unless | None:
        if not isinstance(node, Unless):
            return None
        return replace(node, effects=(Unless(node.who, _imperative(other_words), node.effects, other),))

    return rewrite(first, second_chance)


def _if_last(condition: Condition, effects: Effects) -> Effects | None:
    if len(effects) != 1:
        return None
    one = effects[0]
    named = getattr(one, "what", None)
    if isinstance(named, Target):  # "destroy target creature if it's white"
        helpful = isinstance(one, Modify | Counters)
        return None if helpful else (Choose(named), If(condition, (replace(one, what=IT_WORD),)))
    if isinstance(named, Pronoun) and named.noun is not None:  # "destroy that creature if it's white"
        condition = swap(condition, IT_WORD, named)
    return (If(condition, effects),)


def _for_a_time(until: Until, effects: Effects) -> Effects | None:
    timed = tuple(
        replace(e, until=until) if isinstance(e, Modify | GainControl) and e.until in (NO_DURATION, "forever") else e
        for e in effects
    )
    return None if timed == effects else timed


command("for any number of opponents, <command>", lambda effects: (ForEach("opponents", effects),))


@command.phrase("for each <each>, <command>")
def _for_each(each: Amount, effects: Effects) -> Effects | None:
    if isinstance(each, ThisWay) and occurs(THEY, effects) and not holds(effects, Pronoun):
        return scaled(effects, each)
    if isinstance(each, ThisWay) and len(effects) == 1 and isinstance(getattr(effects[0], "who", None), ControllerOf):
        theirs = swap(scaled(effects, each), IT_WORD, IT_OR_THEM)  # a hero aims only at the Horde's
        return (by_side(None, theirs[0]),) if theirs else None
    if holds(effects, Pronoun) or occurs(THEY, effects):
        if isinstance(each, Count):
            return (ForEach(All(each.filter), effects),)
        return (ForEach(each.who, effects),) if isinstance(each, Value) and each.name == "players" else None
    return scaled(effects, each) or (Repeat(each, effects),)
