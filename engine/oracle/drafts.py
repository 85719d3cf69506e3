"""Nodes that stand in a tree only until `references` has worked out what they mean, and tools for trees."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from msgspec import structs

from engine.model.abilities import (
    Amount,
    Compare,
    Condition,
    Effect,
    Filter,
    If,
    Math,
    Modify,
    Node,
    Ref,
    Value,
    WrittenAbility,
    walk,
)

Effects = tuple[Effect, ...]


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


def rewrite(tree: Any, change: Callable[[Any], Any]) -> Any:
    """The tree with each node put through `change`, which returns None to have the node's parts looked at."""
    if isinstance(tree, tuple):
        return tuple([rewrite(part, change) for part in tree])
    if not isinstance(tree, Node):
        return tree
    changed = change(tree)
    return rewrite_parts(tree, change) if changed is None else changed


def rewrite_parts(node: Any, change: Callable[[Any], Any]) -> Any:
    fields = zip(node.__struct_fields__, structs.astuple(node), strict=True)
    parts = {name: rewrite(part, change) for name, part in fields if part and isinstance(part, Node | tuple)}
    return structs.replace(node, **parts) if parts else node


def swap(tree: Any, old: object, new: object) -> Any:
    return rewrite(tree, lambda node: new if node == old else None)


def find(tree: object, kind: Any) -> Iterator[Any]:
    return (node for node in walk(tree) if isinstance(node, kind))


def holds(tree: object, kind: Any) -> bool:
    return any(True for _ in find(tree, kind))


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


def as_long_as(effect: Any, other: Any) -> Any:
    """A change of size that states no duration shares that of the change beside it."""
    both = isinstance(effect, Modify) and isinstance(other, Modify)
    if both and effect.until is None and (effect.change.power or effect.change.toughness):
        return structs.replace(effect, until=other.until)
    return effect


def those(verb: str) -> Any:
    """Whatever was destroyed, revealed or the like."""
    return Pronoun(plural=None, verb=verb)


def having(*words: str, **fields: Any) -> Filter:
    return Filter(frozenset(words), **fields)


def lacking(*words: str) -> Filter:
    return Filter(lacks=frozenset(words))
