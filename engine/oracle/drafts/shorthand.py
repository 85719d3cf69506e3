"""Short ways to build the filters and amounts that many phrases need."""

from __future__ import annotations

from engine.model.abilities import Amount, Filter, Math, Who, Zone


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
