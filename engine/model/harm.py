"""Whether an effect harms or helps what it is aimed at, which settles the side of its target (A7)."""

from functools import lru_cache

from engine.model import abilities as a
from engine.model.cards import Card

_BAD_COUNTERS = ("stun", "-", "blaze", "bounty", "bribery", "music", "petrification", "prey")
_BAD_KEYWORDS = (
    "can't attack", "can't block", "can't activate", "can't be regenerated", "defender", "doesn't untap", "no damage",
    "must attack", "must block", "goaded",
)  # fmt: skip
_BAD_TYPES = ("Coward",)  # A card gives these only so that it can hold them against the creature.
SMALL = 3  # Setting a creature's base size to this or less counts as harming it.


def negative(amount: a.Amount) -> bool:
    """Whether an amount is written as a negative one, such as -2 or -X."""
    if isinstance(amount, a.Math):
        flipped = amount.op == "*" and negative(amount.left) != negative(amount.right)
        return flipped or (amount.op == "-" and amount.left == 0)
    return isinstance(amount, int) and amount < 0


def bad_counter(kind: str) -> bool:
    return kind.startswith(_BAD_COUNTERS)


def hurts(change: a.Change) -> bool:
    """Whether a change is bad for the permanent that gets it."""
    base = (change.base_power, change.base_toughness)
    shrinks = all(isinstance(size, int) and size <= SMALL for size in base)
    binds = any(isinstance(gain, a.Keyword) and gain.name.startswith(_BAD_KEYWORDS) for gain in change.gains)
    unmakes = "card types" in change.drop_words and "creature" not in change.add_words
    return (
        negative(change.power)
        or negative(change.toughness)
        or change.loses_all
        or any(lost != "defender" for lost in change.loses)
        or binds
        or shrinks
        or unmakes
        or any(word in _BAD_TYPES for word in change.add_words)
    )


def harms(effect: a.Node) -> bool | None:
    """Whether an effect harms what it acts on (True), helps it (False), or does neither (None)."""
    match effect:
        case a.Modify():
            return hurts(effect.change)
        case a.Counters():
            return bad_counter(effect.kind) != effect.remove
        case a.Tap():
            return effect.how != "untap"
        case a.Attach():
            return not effect.helpful
        case a.Perpetually():
            return negative(effect.power) or negative(effect.toughness)
        case a.Regenerate():
            return False
        case a.GainControl() if effect.who != "you":
            return False
        case a.Destroy() | a.Sacrifice() | a.Damage() | a.GainControl() | a.CounterSpell():
            return True
        case a.Move():
            return effect.to != "battlefield"
    return None


def has_a_drawback(option: tuple[a.Effect, ...], later: tuple[a.Effect, ...]) -> bool:
    """Whether a "may", or the "if you do" among the `later` effects, could leave its own side the worse for it.

    What becomes of a permanent that the option itself has brought is no loss.
    """
    if any(map(_may_backfire, option)):
        return True
    if any(isinstance(node, a.Create) or (isinstance(node, a.Move) and not harms(node)) for node in a.walk_own(option)):
        return False
    results = tuple(each.then for each in later if isinstance(each, a.If) and each.condition == a.Fact("did"))
    steps = list(a.walk_own(results))
    delayed = tuple(getattr(each.ability, "effects", ()) for each in steps if isinstance(each, a.SetUpEffect))
    costs_life = any(isinstance(each, a.Life) and (each.who, each.how) == ("you", "lose") for each in steps)
    return costs_life or any(map(_spends_a_permanent, (*steps, *a.walk_own(delayed))))


def _may_backfire(effect: a.Effect) -> bool:
    match effect:
        case a.BecomeCopy() | a.Transform() | a.ExchangeControl() | a.Fight() | a.Damage(who="you"):
            return True
        case a.GainControl():
            return effect.who != "you"
        case a.Modify(change=change) if change.switch or "creature" in change.add_words:
            return change.switch
        case a.Damage(to=what) | a.Counters(what=what) | a.Modify(what=what) | a.Tap(what=what):
            return _spends_a_permanent(effect) or (bool(harms(effect)) and _takes_in_own(what))
    return False


def _takes_in_own(what: a.Objects | None) -> bool:
    """Whether it is sure to be, or to include, a permanent of the player whose card says so."""
    if isinstance(what, a.All):
        return what.filter.controller in (None, "you")
    return what == a.SELF or (isinstance(what, a.Some | a.Target) and what.filter.controller == "you")


def _spends_a_permanent(node: a.Node) -> bool:
    """Whether it gives up a permanent that the card has named, or the damage that it would deal."""
    if isinstance(node, a.Modify):
        return any(isinstance(gain, a.Keyword) and gain.name == "no damage" for gain in node.change.gains)
    return isinstance(node, a.Sacrifice) and isinstance(node.what, a.Ref)


def counters_harm(effect: a.Counters, later: tuple[a.Effect, ...]) -> bool:
    """Whether the counters harm, by themselves or by what a later effect makes of a permanent while it has one."""
    tied = (node for node in a.walk(later) if isinstance(node, a.Modify) and node.while_counter == effect.kind)
    return bool(harms(effect)) or any(node.while_counter and hurts(node.change) for node in tied)


def toward(ref: a.Ref, effects: tuple[a.Effect, ...]) -> bool | None:
    """Whether the first of these effects that does something to `ref` harms it."""
    for node in a.walk(effects):
        if isinstance(node, a.Move) and node.attached_to == ref:
            return False
        aimed = getattr(node, "to" if isinstance(node, a.Damage | a.Attach) else "what", None)
        if ref in a.walk(aimed) and (harmful := harms(node)) is not None:
            return harmful
    return None


@lru_cache(maxsize=4096)
def is_aimed(tree: tuple[a.Node, ...]) -> bool:
    """Whether the Horde points this at one hero. Its first target decides: one that it helps is the Horde's own."""
    for node in a.walk(tree):
        who, what = getattr(node, "who", None), getattr(node, "what", None) or getattr(node, "to", None)
        if isinstance(node, a.Filter) and node.controller in a.CHOSEN_PLAYERS:
            return True
        if isinstance(node, a.Enchant):
            return node.player or not node.helpful
        if who in ("target opponent", "an opponent"):
            return True
        if who == "target player":
            return not (
                isinstance(node, a.Draw | a.Create | a.Scry) or (isinstance(node, a.Life) and node.how == "gain")
            )
        if isinstance(what, a.Target) and what.filter.controller != "you":
            return bool(harms(node))
    return False


def goes_to_one_front(card: Card) -> bool:
    """Whether its Front matters to the table when the Horde casts this card."""
    return "creature" in card.words or is_aimed(card.abilities)
