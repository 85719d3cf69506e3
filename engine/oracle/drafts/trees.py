"""Searches and rewrites trees of nodes. A tree is a node, a tuple of trees, or a plain value such as a number."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from msgspec import structs

from engine.model.abilities import Node, walk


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
