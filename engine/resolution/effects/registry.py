"""Which function carries out which effect."""

from collections.abc import Callable
from typing import Any, TypeVar

from engine.core.context import Context
from engine.state.stack import Frame

E = TypeVar("E")
Handler = Callable[[Context, Frame, E], list[Frame] | None]  # It may change the frame, and return frames to run first.
HANDLERS: dict[type, Handler[Any]] = {}


def does(kind: type[E]) -> Callable[[Handler[E]], Handler[E]]:
    """A decorator that makes a function the handler of one kind of effect."""

    def register(handler: Handler[E]) -> Handler[E]:
        HANDLERS[kind] = handler
        return handler

    return register
