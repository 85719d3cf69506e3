"""How clauses make a sentence: subjects, "may", "unless", "if", "instead", "for each", "where X is", delays."""

from __future__ import annotations

from typing import Any

from msgspec.structs import replace

from engine.abilities import (
    All,
    Amount,
    Choose,
    Condition,
    CopySpell,
    Count,
    Counters,
    CounterSpell,
    Create,
    Damage,
    Destroy,
    Discard,
    Draw,
    ForEach,
    GainControl,
    If,
    Life,
    Linger,
    May,
    Mill,
    Modal,
    Modify,
    Move,
    On,
    Repeat,
    Sacrifice,
    Some,
    Target,
    Top,
    Triggered,
    Unless,
    Value,
    walk,
)
from engine.oracle.conditions import DID, negated
from engine.oracle.drafts import (
    ACTOR,
    THEY,
    Amendment,
    Effects,
    Instead,
    Pronoun,
    Where,
    holds,
    rewrite,
    swap,
    times,
)
from engine.oracle.effects import effect
from engine.oracle.parser import Symbol
from engine.oracle.players import SEVERAL, does

step = Symbol("step")  # one thing that a player does, with its riders
step("<act>")
step("<act> for each <each>", lambda effects, n: scaled(effects, n))
step("may <steps+>", lambda effects, words: (May(effects, ACTOR, text=words),))
step("may pay <mana>", lambda cost: None if "X" in cost else (May((), ACTOR, text=f"pay {cost}"),))
step("may have <clause effect+>", lambda effects, words: (May(effects, ACTOR, text=f"have {words}"),))

steps = Symbol("steps")
steps("<step>")
steps("<steps> (,|and|, and|, then|and then|then) <step>", lambda a, b: None if isinstance(a[-1:] and a[-1], May) else a + b)

clause = Symbol("clause effect")
clause("<effect>")
clause("<effect> for each <each>", lambda effects, n: scaled(effects, n))
clause("<step+>", lambda effects, words: None if words.startswith("may") or _third_person(words) else does("you", effects))
clause("you <step>", lambda effects: None if holds(effects, May) else does("you", effects))
clause("you <effect+>", lambda effects, words: effects if words.startswith(("gain control", "choose", "put")) else None)
clause("<player+> [each] <steps+>", lambda who, _, effects, words: _subject(who, effects, words))
clause("<clause effect> <delay>", lambda effects, on: None if isinstance(effects[-1:] and effects[-1], Linger) else _later(on, effects))


def _third_person(words: str) -> bool:
    verb = words.split()[0]
    return verb.endswith("s") and not verb.endswith("ss")


def _subject(who: Any, effects: Effects, words: str) -> Any:
    return None if who == "you" else does(who, effects)


def scaled(effects: Effects, each: Amount) -> Effects | None:
    """ "Draw a card for each ..." """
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


delay = Symbol("delay")
delay("at the beginning of the next end step", On("end step"))
delay("at the beginning of your next end step", On("end step", who="you"))
delay("at the beginning of (the next turn's|the next) upkeep", On("upkeep"))
delay("at the beginning of your next upkeep", On("upkeep", who="you"))
delay("at [the] end of combat", On("end of combat"))


def _later(on: On, effects: Effects) -> Effects:
    waiting = Linger(Triggered((on,), effects), "forever", once=True)
    return (waiting,)


clauses = Symbol("clauses")
clauses("<clause effect>")
clauses("you may <clauses+>", lambda effects, words: (May(effects, text=words),))
clauses("you may pay <mana>", lambda cost: None if "X" in cost else (May(text=f"pay {cost}"),))
clauses("any player may <steps+>", lambda effects, words: (May(swap(effects, ACTOR, THEY), "opponents", text=words),))
clauses("any opponent may <steps+>", lambda effects, words: (May(swap(effects, ACTOR, THEY), "opponents", text=words),))
effect("have <player> <steps>", does)


@clauses.phrase("<clauses> (,|and|, and|, then|and then) <clause effect>")
def _and(first: Effects, second: Effects) -> Effects | None:
    if first and isinstance(first[-1], May) and first[-1].effects:
        return None  # it is inside the "may"
    return first + second


clauses("<clauses> (and|, and|, then) you may <clauses+>", lambda a, b, words: _and(a, (May(b, text=words),)))

payment = Symbol("payment")  # what is done to avoid something
payment("pay <mana>", ())
payment("pay <mana> for each <each>", ())
payment("<steps>", lambda effects: swap(effects, ACTOR, THEY))

command = Symbol("command")
command("<clauses>")
command("<clauses> unless <condition>", lambda effects, condition: (If(negated(condition), effects),))
command("<clauses> if <condition>", lambda effects, condition: _if_last(condition, effects))
command("<duration>, <clauses>", lambda until, effects: _for_a_time(until, effects))
command("<delay>, <command>", _later)
command("<clauses> {twice|three times}", lambda effects, n: (Repeat(2 if n == "twice" else 3, effects),))
command("<clauses> <number> times", lambda effects, n: (Repeat(n, effects),))


@command.phrase("<clauses> unless <player> <payment+>")
def _unless(effects: Effects, who: Any, cost: Effects, words: str) -> Effects | None:
    verb, _, rest = words.partition(" ")
    words = f"{verb.removesuffix('s')} {rest}".replace("their", "your").replace(" of your choice", "")
    if len(effects) == 1 and isinstance(effects[0], CounterSpell) and isinstance(effects[0].what, Target):
        spell: Any = Pronoun()
        return (Choose(effects[0].what), Unless(who, words, (replace(effects[0], what=spell),), cost))
    if who == THEY and len(effects) == 1:  # "each opponent loses 3 life unless they ..."
        one: Any = effects[0]
        if isinstance(one, ForEach) and one.each in SEVERAL:
            return (ForEach(one.each, (Unless(who, words, one.effects, cost),)),)
        subject = getattr(one, "who", None)
        if subject not in (None, "you", THEY):
            return does(subject, (Unless(ACTOR, words, (replace(one, who=ACTOR),), cost),))  # type: ignore[no-any-return]
    return (Unless(who, words, effects, cost),)


def _if_last(condition: Condition, effects: Effects) -> Effects | None:
    if len(effects) != 1:
        return None
    one: Any = effects[0]
    if isinstance(getattr(one, "what", None), Target):  # "destroy target creature if it's white"
        helpful = isinstance(one, Modify | Counters)
        return None if helpful else (Choose(one.what), If(condition, (replace(one, what=Pronoun()),)))
    return (If(condition, effects),)


def _for_a_time(until: Any, effects: Effects) -> Effects | None:
    timed = tuple(replace(e, until=until) if isinstance(e, Modify | GainControl) and e.until in (None, "forever") else e for e in effects)
    return None if timed == effects else timed


@command.phrase("for each <each>, <command>")
def _for_each(each: Any, effects: Effects) -> Effects | None:
    if holds(effects, Pronoun) or THEY in walk(effects):
        if isinstance(each, Count):
            return (ForEach(All(each.filter), effects),)
        return (ForEach(each.who, effects),) if isinstance(each, Value) and each.name == "players" else None
    return scaled(effects, each) or (Repeat(each, effects),)


sentence = Symbol("sentence")
sentence("[then] <command>")
sentence("[then] <command>, where X is <amount>", lambda effects, x: (Where(x), *effects))
sentence("[then] <command>, where X is <amount>, then <clauses>", lambda effects, x, more: (Where(x), *effects, *more))
sentence("[then] if <condition>, <sentence>", lambda condition, effects: _if(condition, effects))
sentence("when you do, <sentence>", lambda effects: _if(DID, effects))
sentence("if <condition>, instead <sentence>", lambda condition, effects: (Instead(condition, effects),))
sentence("if <condition>, <command> instead", lambda condition, effects: (Instead(condition, effects),))
sentence("<command> instead if <condition>", lambda effects, condition: (Instead(condition, effects),))
sentence("if <condition>, (it|~) deals <some> damage instead", lambda condition, n: (Amendment(_more_damage, (condition, n)),))
sentence("otherwise, <sentence>", lambda effects: (Amendment(_otherwise, (effects,)),))
sentence("<ref> can't be regenerated", lambda *_: (Amendment(_for_good),))
sentence("(a creature|creatures|artifacts) destroyed this way can't be regenerated", lambda *_: (Amendment(_for_good),))
sentence("flip a coin", ())
sentence("choose <modes> [at random] —", lambda modes: (Modal((), *modes),))

modes = Symbol("modes")
modes("<digits>", lambda n: (n, n))
modes("one or both", (1, 2))
modes("one or more", (1, 99))
modes("any number", (0, 99))
modes("up to <digits>", lambda n: (0, n))


def _if(condition: Condition, effects: Effects) -> Effects | None:
    return None if any(isinstance(e, Instead | Amendment) for e in effects) else (If(condition, effects),)


def _otherwise(before: Effects, effects: Effects) -> Effects | None:
    last = before[-1]
    return (*before[:-1], replace(last, otherwise=effects)) if isinstance(last, If) and not last.otherwise else None


def _for_good(before: Effects) -> Effects | None:
    after: Effects = rewrite(before, lambda e: replace(e, no_regeneration=True) if isinstance(e, Destroy) else None)
    return None if after == before else after


def _more_damage(before: Effects, condition: Condition, amount: Amount) -> Effects | None:
    (*others, last) = before
    if others or not isinstance(last, Damage) or holds(condition, Pronoun):
        return None
    return (If(condition, (replace(last, amount=amount),), before),)
