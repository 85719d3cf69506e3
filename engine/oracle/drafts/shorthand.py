"""Short ways to build the filters and amounts that many phrases need."""

from __future__ import annotations

from msgspec.structs import replace

from engine.model.abilities import IT, Amount, Change, Filter, Math, Objects, RuleEffect, Target, Who, Zone

TAPS_UNSEEN = RuleEffect("taps unseen", who="you")  # comes with crew and the like, on a hero's card


def having(
    *words: str,
    lacks: frozenset[str] = frozenset(),
    controller: Who | None = None,
    zone: Zone = "battlefield",
    other: bool = False,
) -> Filter:
    return Filter(frozenset(words), lacks, controller=controller, zone=zone, other=other)


def lacking(*words: str) -> Filter:
    return Filter(lacks=frozenset(words))


def second_party(what: Objects) -> Objects:
    """In an effect between two objects, "another target" leaves out the first of them, and not the source."""
    if isinstance(what, Target) and what.filter.other:
        return replace(what, filter=replace(what.filter, shares_with=IT))
    return what


def times(left: Amount, right: Amount) -> Amount:
    if isinstance(left, int) and isinstance(right, int):
        return left * right
    if left == 0 or right == 1:
        return left
    return right if left == 1 else Math("*", left, right)


def plus(left: Amount, right: Amount) -> Amount:
    if isinstance(left, int) and isinstance(right, int):
        return left + right
    return right if left == 0 else left if right == 0 else Math("+", left, right)


def negative(amount: Amount) -> Amount:
    return -amount if isinstance(amount, int) else Math("*", -1, amount)


def combined(a: Change, b: Change) -> Change:
    """One change that does the work of both. Where both set a base power or toughness, the second wins."""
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
