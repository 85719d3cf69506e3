"""How a permanent enters: tapped, with counters, or as its controller chooses."""

from msgspec.structs import replace

from engine.model.abilities import (
    SELF,
    Amount,
    AsEnters,
    Change,
    Counters,
    Idle,
    Is,
    Modal,
    Mode,
    Modify,
    RuleEffect,
    Static,
    Tap,
)
from engine.oracle.drafts.nodes import ENTERING, Abilities, Effects, abilities_by_side
from engine.oracle.drafts.shorthand import having, plus, times
from engine.oracle.parser.symbols import Symbol
from engine.oracle.phrases.abilities.rule_effects import rule_effect
from engine.oracle.phrases.abilities.statics import ability_sentence
from engine.oracle.phrases.effects.permanent_actions import effect

Put = tuple[str, Amount]  # a kind of counter, and how many
Ways = tuple[RuleEffect, ...]

_KICKED = Is(SELF, having("kicked"))
_ENTERS = "enters [the battlefield]"
_ON_IT = "on (it|them|him|her)"


def _with_counters(kind: str, amount: Amount) -> Ways:
    return (RuleEffect("enters with", amount=amount, label=kind),)


way_of_entering = Symbol[Ways]("way of entering")
way_of_entering("tapped", (RuleEffect("enters tapped"),))
way_of_entering(f"with <counters> {_ON_IT}", lambda put: _with_counters(*put))
way_of_entering(f"with <counters> and <counters> {_ON_IT}", lambda a, b: _with_counters(*a) + _with_counters(*b))
way_of_entering(
    f"with <counters> {_ON_IT} for each <countable>", lambda put, n: _with_counters(put[0], times(put[1], n))
)
way_of_entering(f"with [a number of] [additional] <counter> {_ON_IT} equal to <amount>", _with_counters)
way_of_entering("tapped [and] with <counters> on it", lambda put: (RuleEffect("enters tapped"), *_with_counters(*put)))
way_of_entering(f"with an additional <number> <counter> {_ON_IT}", lambda n, kind: _with_counters(kind, n))
way_of_entering(
    "with <counters> on it for each <countable> and <counters> on it for each <countable>",
    lambda a, x, b, y: _with_counters(a[0], times(a[1], x)) + _with_counters(b[0], times(b[1], y)),
)
rule_effect(
    f"<affected> {_ENTERS} <way of entering>",
    lambda who, rules: tuple(replace(each, what=what) for what in who for each in rules),
)
effect(f"(~|it) {_ENTERS} tapped", (Tap(ENTERING),))
effect(
    f"(~|it) {_ENTERS} <way of entering>",
    lambda ways: (
        tuple(Counters(ENTERING, way.label, way.amount) for way in ways)
        if all(way.kind == "enters with" for way in ways)
        else None
    ),
)


@way_of_entering.phrase("with <counters> on it plus <counters> on it for each <countable>")
def _and_more_for_each(first: Put, more: Put, each: Amount) -> Ways | None:
    return _with_counters(first[0], plus(first[1], times(more[1], each))) if first[0] == more[0] else None


@ability_sentence.phrase(
    f"if ~ was kicked [with its <mana> kicker], it {_ENTERS} <way of entering> and with <keywords>"
)
def _kicked_with_abilities(which: str | None, ways: Ways, gains: Abilities) -> Abilities:
    """Of two kickers the Horde pays both or neither."""
    counters = (replace(way, what=SELF, condition=_KICKED) for way in ways)
    both: Abilities = (*counters, Static(SELF, Change(gains=gains), _KICKED))
    return abilities_by_side(both, None) if which else both


counter_choices = Symbol[tuple[str, ...]]("counter choices")
counter_choices("a <counter> [,] or a <counter>", lambda *kinds: kinds)
counter_choices("a <counter>, <counter choices>", lambda first, rest: (first, *rest))


@ability_sentence.phrase(f"~ {_ENTERS} with your choice of <counter choices> on it")
def _with_a_chosen_counter(kinds: tuple[str, ...]) -> Abilities:
    return (AsEnters((Modal(tuple(Mode(f"A {kind} counter", (Counters(SELF, kind),)) for kind in kinds)),)),)


shapes = Symbol[tuple[tuple[Change, str], ...]]("shapes")  # each with its words
shapes("<characteristics+> [,] or <characteristics+>", lambda a, x, b, y: ((a, x), (b, y)))
shapes("<characteristics+>, <shapes>", lambda first, words, rest: ((first, words), *rest))


@effect.phrase("it becomes your choice of <shapes>")
def _in_a_chosen_shape(options: tuple[tuple[Change, str], ...]) -> Effects | None:
    """The permanent is a creature already, and keeps its types."""
    if any(shape.add_words != {"creature"} or shape.base_power is None for shape, _ in options):
        return None
    sized = ((replace(shape, add_words=frozenset(), drop_words=frozenset()), words) for shape, words in options)
    return (Modal(tuple(Mode(words, (Modify(ENTERING, shape, "forever"),)) for shape, words in sized)),)


# Being prepared only lets its controller cast its other half. As with an Adventure, the Horde never does.
rule_effect(f"~ {_ENTERS} prepared", abilities_by_side((Idle(),), None))
