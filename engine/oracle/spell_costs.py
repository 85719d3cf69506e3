"""Ties a spell of the Horde's to its additional cost, so that it can speak of "the sacrificed creature"."""

from __future__ import annotations

import re
from collections.abc import Sequence

from msgspec.structs import replace

from engine.model import abilities as a
from engine.model.cards import COLORS, Card
from engine.oracle.drafts.shorthand import having
from engine.oracle.drafts.trees import find, occurs, rewrite
from engine.oracle.pronouns.mentions import Mention


def what_pays(abilities: Sequence[a.Ability], instructions: str) -> Mention | None:
    """The one object that the cost gives up, if the instructions name it."""
    match next(filter(None, map(_payment, abilities)), None):
        case a.If(then=(a.Sacrifice(a.Some(kind, 1)),)) if "land" not in kind.has and "the sacrificed" in instructions:
            return Mention(a.PAID, kind, verbs=frozenset({"sacrificed"}), gone=True)
        case a.If(then=(a.Discard(count=1, filter=cards),)) if "the discarded" in instructions:
            return Mention(a.PAID, cards, verbs=frozenset({"discarded"}), gone=True)
    return None


def keeping_what_paid(abilities: Sequence[a.Ability]) -> list[a.Ability]:
    """Makes the cost note what paid it, if the spell reads that or might take it for a target."""
    is_read = occurs(a.PAID, tuple(abilities))
    spells = tuple(each for each in abilities if isinstance(each, a.Spell))
    digs = any(target.filter.zone == "graveyard" for target in find(spells, a.Target))
    return [
        replace(each, effects=(replace(payment, then=(*payment.then, a.KeepAsPaid())),))
        if (payment := _any_payment(each) if digs else _payment(each) if is_read else None)
        else each
        for each in abilities
    ]


def _payment(ability: a.Ability) -> a.If | None:
    """The ability's one effect, if it is an additional cost that there is only one way to pay."""
    return _any_payment(ability) if ability.text.startswith("As an additional cost") else None


def _any_payment(ability: a.Ability) -> a.If | None:
    """Likewise for any cost of casting, such as that of flashback or kicker."""
    match ability:
        case a.Triggered(effects=(a.If(otherwise=(a.CounterSpell(),)) as payment,)):
            return payment
    return None


def with_colors_spent(ability: a.Ability, card: Card) -> a.Ability:
    """The Horde pays the generic part of a cost in any other colour that the card asks about, if there is enough."""
    if "spent to cast" not in ability.text:
        return ability
    asked = re.findall(r"\{([WUBRG])\}(?=(?:\{\w\})* was(?:n't)? spent)", card.text)
    others = [COLORS[letter] for letter in asked if COLORS[letter] not in card.colors]
    if not others or len(others) > sum(map(int, re.findall(r"\{(\d+)\}", card.cost))):
        return ability

    def spent(node: a.Node) -> a.Is | None:
        is_asked = isinstance(node, a.Is) and node.what == a.SELF and not node.filter.has.isdisjoint(others)
        return a.Is(a.SELF, having("cast")) if is_asked else None

    return rewrite(ability, spent)
