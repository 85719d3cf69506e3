"""What was paid for a spell: how much mana, of which colours, and which kicker.

The Horde spends a spell's whole cost, in the card's own colours. `engine.oracle.reader` leaves such text by hand on a
card for which that does not settle it.
"""

from engine.model.abilities import (
    SELF,
    Amount,
    Compare,
    Condition,
    Count,
    Filter,
    Is,
    Joined,
    Math,
    Not,
    Ref,
    Stat,
    Value,
)
from engine.model.cards import COLORS
from engine.oracle.drafts.nodes import NEVER, by_side
from engine.oracle.drafts.shorthand import having, times
from engine.oracle.phrases.basics.amounts import hordes_countable, hordes_quantity
from engine.oracle.phrases.basics.conditions import asked, fact, hordes_fact
from engine.oracle.phrases.basics.nouns import Comparison


@hordes_countable.phrase("mana spent to cast <ref>")
@hordes_quantity.phrase("the amount of mana (spent|you spent) to cast <ref>")
def _mana_spent(ref: Ref) -> Amount:
    was_cast = Math("min", 1, Count(Filter(frozenset({"cast"}), among=ref)))
    return times(was_cast, Stat("mana value", ref))


@hordes_fact.phrase("<compared count> mana was spent to cast <ref>")
def _spent_so_much(comparison: Comparison, ref: Ref) -> Condition:
    return Compare(_mana_spent(ref), *comparison)


@hordes_fact.phrase("at least <digits> <color> mana was spent to cast <ref>")
def _spent_of_a_color(least: int, color: str, ref: Ref) -> Condition:
    return Joined("and", (Is(ref, having(color)), _spent_so_much((">=", least), ref)))


@hordes_fact.phrase("at least <digits> mana of the same color was spent to cast <ref>")
def _spent_of_one_color(least: int, ref: Ref) -> Condition:
    return _spent_so_much((">=", least), ref)


def hero_spent(words: str, ref: Ref = SELF) -> Condition:
    """A hero has likely paid the colours that the card rewards. Nothing is spent on a copy, which is not cast."""
    return Joined("and", (Is(ref, having("cast")), asked(words, likely=True)))


@fact.phrase("<mana> {was|wasn't} spent to cast <ref+>")
def _spent_these(mana: str, was: str, ref: Ref, name: str) -> Condition | None:
    letters = mana[1:-1].split("}{")
    if not set(letters) <= set(COLORS):
        return None
    spent = Joined(
        "and", (Is(ref, having(*map(COLORS.__getitem__, letters))), _spent_so_much((">=", len(letters)), ref))
    )
    theirs = hero_spent(f"{mana} was spent to cast {name}", ref)
    return by_side(spent, theirs) if was == "was" else by_side(Not(spent), Not(theirs))


hordes_fact("mana from (a Treasure|an artifact) was spent to cast (it|~)", NEVER)

# The Horde kicks once at most. Of two kickers it pays both or neither.
_KICKED, _KICKED_TWICE = Is(SELF, having("kicked")), Compare(Value("kicks"), ">=", 2)
fact("(it|~) was kicked twice", by_side(_KICKED, _KICKED_TWICE))


@fact.phrase("(it|~) was kicked with its <mana> kicker")
def _kicked_with(cost: str) -> Condition:
    """A hero is asked which kicker they paid, if they paid just one."""
    which = Joined("or", (_KICKED_TWICE, asked(f"~ was kicked with its {cost} kicker", likely=True)))
    return by_side(_KICKED, Joined("and", (_KICKED, which)))


hordes_fact("<compared count> colors of mana were spent to cast (it|~)", lambda b: Compare(Value("colors spent"), *b))
