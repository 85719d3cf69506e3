"""Which of its activated abilities are of use to the Horde, when its rules let it activate them (A9)."""

from functools import lru_cache

from engine.model import abilities as a
from engine.model import harm


def regenerates(ability: a.Ability) -> a.Ref | a.Target | a.All | None:
    """What the ability regenerates, if that is all that it does and it costs only mana. The Horde always uses it."""
    match ability:
        case a.Activated("mana", (a.Regenerate(a.Ref() | a.Target() | a.All() as what),)):
            return what
    return None


@lru_cache(maxsize=4096)
def is_worth_using(ability: a.Activated, on_a_creature: bool) -> bool:
    """Whether it does the Horde some good on its own turn, and more than it costs."""
    if ability.cost == "loyalty":
        return bool(ability.effects)
    if any(isinstance(cost, a.Life | a.Mill) for cost in ability.pay):
        return False  # Its life is its library.
    if costs_a_creature(ability, on_a_creature):
        return any(map(_is_worth_a_creature, a.walk_own(ability.effects)))
    return not all(_is_no_gain(each, ability.zone) for each in ability.effects)


def costs_a_creature(ability: a.Activated, on_a_creature: bool) -> bool:
    """Whether it may take a creature out of the attack. Then it is used after combat."""
    return ability.zone == "battlefield" and any(
        on_a_creature if cost.what == a.SELF else _may_be_a_creature(cost.what)
        for cost in ability.pay
        if isinstance(cost, a.Sacrifice | a.Move | a.Tap) and cost != a.Tap(a.SELF)
    )


def _may_be_a_creature(what: a.Objects) -> bool:
    if not isinstance(what, a.Some | a.All):
        return True
    return what.filter.zone == "battlefield" and what.filter.has.isdisjoint(
        ("land", "Food", "Treasure", "Clue", "Blood")
    )


def only_gives_haste(ability: a.Activated) -> bool:
    """Whether that is all that it does."""
    return bool(ability.effects) and all(
        isinstance(each, a.Modify)
        and each.change == a.Change(gains=each.change.gains)
        and all(isinstance(gain, a.Keyword) and gain.name == "haste" for gain in each.change.gains)
        for each in ability.effects
    )


def is_spent_on_this_turn(ability: a.Activated) -> bool:
    """Whether it sacrifices its source for a boost that ends with the turn, which is of no use after combat."""
    first = ability.effects[0] if ability.effects else None
    boosts = isinstance(first, a.Modify) and first.until == "turn" and not harm.harms(first)
    lasts = any(isinstance(each, a.Draw) or _is_worth_a_creature(each) for each in a.walk_own(ability.effects))
    return a.Sacrifice(a.SELF) in ability.pay and boosts and not lasts


def animates_its_source(effect: a.Effect) -> bool:
    """Whether it makes its source a creature, which is a gain however small that is."""
    return isinstance(effect, a.Modify) and effect.what == a.SELF and "creature" in effect.change.add_words


def _is_no_gain(effect: a.Effect, zone: a.Zone) -> bool:
    match effect:
        case a.Instruct(who="you") | a.Regenerate() | a.CounterSpell() | a.PhaseOut(a.SELF) | a.Scry():
            return True
        case a.Life(who="you", how="lose") | a.Mill(who="you") | a.Discard(who="you") | a.Sacrifice(who="you"):
            return True
        case a.Damage(to=None, who="you"):
            return True
        case a.Modify(a.SELF) if isinstance(effect.change.power, int) and effect.change.power > 0:
            return False
    if animates_its_source(effect):
        return False
    return zone == "battlefield" and getattr(effect, "what", None) == a.SELF and bool(harm.harms(effect))


def _is_worth_a_creature(node: a.Node) -> bool:
    """Whether it brings a permanent, takes one of the heroes', or costs them life or cards."""
    match node:
        case a.Create() | a.Move(to="battlefield") | a.Destroy() | a.GainControl(who="you") | a.Damage():
            return True
        case a.Move(what=a.Target() | a.All() as what):
            return what.filter.zone == "battlefield" and what.filter.controller != "you"
        case a.Sacrifice() | a.Discard() | a.Life(how="lose" | "poison"):
            return node.who != "you"
    return False
