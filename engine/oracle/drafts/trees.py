"""Searches and rewrites trees of nodes. A tree is a node, a tuple of trees, or a plain value such as a number."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from types import UnionType
from typing import TypeVar, cast, overload

from msgspec import structs

from engine.model.abilities import Node, walk

T = TypeVar("T")
N = TypeVar("N", bound=Node)
M = TypeVar("M", bound=Node)

Subtree = Node | str | int  # A player is a string, and an amount may be a number.
Rewriter = Callable[[Node], Subtree | None]


def rewrite(tree: T, change: Rewriter) -> T:
    """A copy of the tree with each node put through `change`, from the top down.

    `change` returns what takes the node's place, which must fit there, or None to keep the node and look inside it.
    """
    changed: object
    if isinstance(tree, tuple):
        changed = tuple([rewrite(part, change) for part in tree])
    elif not isinstance(tree, Node):
        return tree
    elif (changed := change(tree)) is None:
        return rewrite_parts(tree, change)
    return cast("T", changed)


def rewrite_parts(node: N, change: Rewriter) -> N:
    """Like `rewrite`, but only what is inside the node is put through `change`."""
    fields = zip(node.__struct_fields__, structs.astuple(node), strict=True)
    parts = {name: rewrite(part, change) for name, part in fields if part and isinstance(part, Node | tuple)}
    return structs.replace(node, **parts) if parts else node


def swap(tree: T, old: Subtree, new: Subtree) -> T:
    """A copy of the tree with `new` in place of every node that equals `old`."""
    return rewrite(tree, lambda node: new if node == old else None)


@overload
def find(tree: object, kind: type[N], /) -> Iterator[N]: ...
@overload
def find(tree: object, kind: type[N], other_kind: type[M], /) -> Iterator[N | M]: ...
def find(tree: object, *kinds: type[Node]) -> Iterator[Node]:
    """The nodes of one or two classes in the tree, from the top down."""
    return (node for node in walk(tree) if isinstance(node, kinds))


def contains(tree: object, kind: type[Node] | UnionType) -> bool:
    """Whether the tree has a node of a class, or of any class in a union."""
    return any(isinstance(node, kind) for node in walk(tree))


def occurs(part: Subtree, tree: object) -> bool:
    """Whether some node of the tree equals `part`."""
    return any(node == part for node in walk(tree))
