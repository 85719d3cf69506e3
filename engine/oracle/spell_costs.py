"""Ties a spell of the Horde's to its additional cost, so that it can speak of "the sacrificed creature"."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from engine.model import abilities as a
from engine.oracle.drafts.trees import occurs
from engine.oracle.pronouns.antecedents import Mention


def what_pays(abilities: Sequence[a.Ability], instructions: str) -> Mention | None:
    """The one object that the cost gives up, if the instructions name it."""
    match next(filter(None, map(_payment, abilities)), None):
        case a.If(then=(a.Sacrifice(a.Some(kind, 1)),)) if "land" not in kind.has and "the sacrificed" in instructions:
            return Mention(a.PAID, kind, verbs=frozenset({"sacrificed"}), gone=True)
        case a.If(then=(a.Discard(count=1, filter=cards),)) if "the discarded" in instructions:
            return Mention(a.PAID, cards, verbs=frozenset({"discarded"}), gone=True)
    return None


def keeping_what_paid(abilities: Sequence[a.Ability]) -> list[a.Ability]:
    """Makes the cost note what paid it, if the spell reads that."""
    is_read = occurs(a.PAID, tuple(abilities))
    return [
        replace(each, effects=(replace(payment, then=(*payment.then, a.KeepAsPaid())),))
        if is_read and (payment := _payment(each))
        else each
        for each in abilities
    ]


def _payment(ability: a.Ability) -> a.If | None:
    """The ability's one effect, if it is an additional cost that there is only one way to pay."""
    match ability:
        case a.Triggered(effects=(a.If(otherwise=(a.CounterSpell(),)) as payment,)):
            return payment if ability.text.startswith("As an additional cost") else None
    return None
