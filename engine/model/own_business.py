"""Tells which of a hero's effects concern only their own hand, library and lands.

They know what their own card does there, so the bot gives no order for it and asks no question about it.
"""

from functools import lru_cache

from msgspec.structs import replace

from engine.model import abilities as a
from engine.model.cards import BASIC_LANDS

_FOLLOWING = (a.IT, a.Ref("rest"))  # what an earlier effect found
_UNDECLARED_TOKENS = frozenset({"Clue", "Food", "Treasure"})  # The heroes keep these themselves, like their lands.


def is_own_business(effect: a.Effect, *, follows_own: bool) -> bool:
    """`follows_own` says that "it" and "the rest" are cards of the hero's own that are not on the battlefield."""
    return _is_own(effect, follows_own) and not _needs_the_bot(effect)


def is_decided_by_the_bot(effect: a.Effect) -> bool:
    """Whether the bot settles if, or how often, the effects inside it happen. Then the hero must be told of them."""
    if isinstance(effect, a.If | a.Repeat):
        return _needs_the_bot(effect.condition if isinstance(effect, a.If) else effect.times)
    return isinstance(effect, a.Unless | a.ForEach) or (isinstance(effect, a.May) and effect.who != "you")


def sets_up_an_order(effects: tuple[a.Effect, ...]) -> bool:
    """Whether the first is an instruction, such as a search, and the bot decides which instruction follows it."""
    match effects:
        case (a.Instruct(), a.If(then=(a.Instruct(), *_)) as later, *_):
            return is_decided_by_the_bot(later)
    return False


def without_mana_payment(effects: tuple[a.Effect, ...]) -> tuple[a.Effect, ...]:
    """The effects without an opening "you may pay {2}", which matters only if what it pays for does."""
    match effects:
        case (a.May(effects=(), who="you", any_amount=False), a.If(condition=a.Fact("did")), *_):
            return effects[1:]
    return effects


def as_its_owner_does(effects: tuple[a.Effect, ...]) -> tuple[a.Effect, ...]:
    """What a card tells "its owner" to do with their cards, as it reads when that is the hero who controls it."""
    match effects:
        case (a.Choose(a.SELF), a.Move(a.All(a.Filter(controller="its owner") as cards)) as move, *rest):
            return (replace(move, what=a.All(replace(cards, controller="you"))), *rest)
    return effects


def is_own_with_a_number(effect: a.Effect, *, follows_own: bool) -> bool:
    """Whether the hero is told of it only because the bot works out a number for it."""
    return _is_own(effect, follows_own) and _needs_the_bot(effect)


def needs_no_question(effect: a.Effect) -> bool:
    """Whether an effect on a hero's own cards can be put into orders as it stands."""
    if isinstance(effect, a.If):
        return effect.condition == a.Fact("did") and all(map(needs_no_question, (*effect.then, *effect.otherwise)))
    return isinstance(effect, a.Draw | a.Discard | a.Mill | a.Scry | a.Shuffle | a.Instruct) and not any(
        isinstance(node, a.Asked | a.Count) for node in a.walk_own(effect)
    )


def _is_own(effect: a.Effect, follows_own: bool) -> bool:
    match effect:
        case a.Name() | a.Announce():
            return True
        case a.Instruct(puts_into_play=True) | a.Instruct(is_notice=True):
            return False
        case a.Draw() | a.Mill() | a.Shuffle() | a.Reveal() | a.Discard() | a.Instruct() | a.Scry():
            return effect.who == "you"
        case a.Choose() | a.CastCards():
            return _are_own(effect.what, follows_own)
        case a.Sacrifice(a.Some(kind), "you") if kind.has & _UNDECLARED_TOKENS and "creature" not in kind.has:
            return True
        case a.Tap() | a.Sacrifice():
            return _are_lands(effect.what) and getattr(effect, "who", "you") == "you"
        case a.Move(to="battlefield"):
            return _are_own(effect.what, follows_own) and _are_lands(effect.what)
        case a.Move():
            return effect.who in (None, "you") and (_are_own(effect.what, follows_own) or _are_lands(effect.what))
        case a.If(a.Is(a.IT, kind), (a.Move(a.IT, "battlefield"),)) if follows_own and _are_lands(a.Some(kind)):
            return _all_own(effect.otherwise, follows_own)
        case a.If():
            return _all_own((*effect.then, *effect.otherwise), follows_own)
        case a.May():
            return effect.who == "you" and bool(effect.effects) and _all_own(effect.effects, follows_own)
        case a.Pay():
            return _all_own(effect.cost, follows_own)
        case a.Repeat():
            return _all_own(effect.effects, follows_own)
        case a.Modal():
            return all(_all_own(mode.effects, follows_own) for mode in effect.modes)
    return False


def _all_own(effects: tuple[a.Effect, ...], follows_own: bool) -> bool:
    return all(_is_own(effect, follows_own or place > 0) for place, effect in enumerate(effects))


def _are_own(what: a.Objects, follows_own: bool) -> bool:
    match what:
        case a.Ref():
            return follows_own and what in _FOLLOWING
        case a.Top():
            return what.who == "you"
        case a.Both():
            return all(_are_own(part, follows_own) for part in what.parts)
    if what.filter.among:
        return _are_own(what.filter.among, follows_own)
    return what.filter.zone in ("library", "hand", "graveyard") and what.filter.controller == "you"


def _are_lands(what: a.Objects) -> bool:
    if not isinstance(what, a.All | a.Some | a.Target) or "creature" in what.filter.has:
        return False
    kinds = what.filter.either or (what.filter,)
    own = (what.filter.controller in (None, "you") and not isinstance(what, a.All)) or what.filter.controller == "you"
    return own and all(({"land"} | BASIC_LANDS) & (kind.has | what.filter.has) for kind in kinds)


@lru_cache(maxsize=4096)
def _needs_the_bot(tree: a.Node | int) -> bool:
    """Whether it has a number or a condition that the bot knows better than the hero does."""
    for node in a.walk_own(tree):
        match node:
            case a.Count(a.Filter(controller=controller, among=None)) if controller != "you":
                return True
            case a.Value(name, who) if who != "you" or name in ("that many", "this way"):
                return True
            case a.Stat() | a.Fact("coin") | a.Die():
                return True
    return False
