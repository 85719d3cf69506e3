"""What `horde cards` and `horde deck` share: messages, progress and a chart in text."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import typer
from pydantic import ValidationError
from rich.console import Console
from rich.progress import Progress

from decks.errors import DeckError


@contextmanager
def plain_errors() -> Iterator[None]:
    """Ends the command with a plain message when the input is at fault."""
    try:
        yield
    except (DeckError, OSError, ValidationError) as error:
        typer.echo(str(error), err=True)
        raise typer.Exit(2) from None


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """Shows a progress bar on a terminal, and gives a function that takes the stage, the amount done and the total."""
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Starting", total=None)
        yield lambda stage, done, total: bar.update(task, description=stage, completed=done, total=total or None)


def bars(median: list[int], unlucky: list[int], life: int, width: int = 40) -> list[str]:
    """Draws the life lost by each turn as a bar chart in text. A full bar is the heroes' starting life."""
    rows = ["Life lost so far: # median, + unlucky tenth"]
    for turn, (usual, worse) in enumerate(zip(median, unlucky, strict=True), 1):
        bar = ("#" * (width * usual // life)).ljust(width * worse // life, "+")
        rows.append(f"turn {turn:2} |{bar:{width}}| {usual:3} {worse:3}")
    return rows
