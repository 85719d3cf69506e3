"""Nodes that stand in a tree only until `references` has worked out what they mean, and tools for trees."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from msgspec import structs

from engine.model.abilities import (
    Amount,
    Compare,
    Condition,
    Effect,
    Filter,
    If,
    Modify,
    Node,
    Ref,
    Value,
    WrittenAbility,
)

Effects = tuple[Effect, ...]
Abilities = tuple[Any, ...]


class Unread(Exception):
    """The words have no meaning that the engine can play exactly."""


class Pronoun(Node, frozen=True):
    """Stands for "it", for "them" or, with `noun`, for "that creature". `verb` is from "the sacrificed creature"."""

    plural: bool | None = False
    noun: frozenset[str] | None = None
    verb: str = ""
    spell: bool = False  # "that spell"
    early: bool = False  # it stands before the object of its own clause, so it is not that object


class Role(Node, frozen=True):
    name: str


class ControllerOf(Node, frozen=True):
    what: Any  # a Ref or a Pronoun


class ThisWay(Node, frozen=True):
    """How many of `filter`, or how much, the last effect did `verb` to."""

    verb: str
    filter: Filter = Filter()
    yours: bool = False  # "if you sacrificed one this way"


class Sided(Node, frozen=True):
    """What differs between a Horde card and a hero's. None cannot be played."""

    horde: Any
    hero: Any


class Where(Node, frozen=True):
    """Says what X, or the result of a roll, is from here on."""

    amount: Amount


class Instead(Node, frozen=True):
    """Takes the place of the sentence before it."""

    condition: Condition
    effects: Effects


class Replaced(If, frozen=True):
    """An If made of an Instead: its `otherwise` was said before its condition."""


class Amendment(Node, frozen=True):
    """A sentence that changes the one before it: `amend` gives that one's new effects."""

    amend: Callable[..., Effects | None]
    arguments: tuple[object, ...] = ()


class Body(Node, frozen=True):
    """Sentences still to be read as effects."""

    words: str


class Quoted(WrittenAbility, frozen=True):
    """Rules English still to be read as abilities."""

    words: str


# They stand in for nodes of the vocabulary, hence Any.
ACTOR: Any = Role("actor")  # the subject of the verb
THEY: Any = Role("they")  # "that player"
BURIED_SELF: Any = Role("buried self")  # "this card from your graveyard"
THAT_MUCH: Any = Role("that much")
ENCHANTED: Any = Role("enchanted player")
IN_GRAVEYARD: Any = Role("in graveyard")  # the condition "this card is in your graveyard"
ENTERING: Any = Role("entering")  # the source, as it enters
RESULT: Any = Role("result")  # of a die
DIFFERENCE: Any = Role("difference")
IT_WORD: Any = Pronoun()
THEM: Any = Pronoun(plural=True)
X = Value("x")
ATTACHED, REST, EXILED = Ref("attached"), Ref("rest"), Ref("exiled")
SEVERAL = ("everyone", "opponents", "other players", "heroes")
NEVER = Compare(0, ">", 0)


def as_long_as(effect: Any, other: Any) -> Any:
    """A change of size that states no duration shares that of the change beside it."""
    both = isinstance(effect, Modify) and isinstance(other, Modify)
    if both and effect.until is None and (effect.change.power or effect.change.toughness):
        return structs.replace(effect, until=other.until)
    return effect


def those(verb: str) -> Any:
    """Whatever was destroyed, revealed or the like."""
    return Pronoun(plural=None, verb=verb)
