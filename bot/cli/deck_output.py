"""What `horde cards` and `horde deck` show on standard error."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import typer
from pydantic import ValidationError
from rich.console import Console
from rich.progress import Progress

from decks.errors import DeckError


@contextmanager
def refusing() -> Iterator[None]:
    """Ends the command with a plain message when the input is at fault."""
    try:
        yield
    except (DeckError, OSError, ValidationError) as error:
        typer.echo(str(error), err=True)
        raise typer.Exit(2) from None


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Starting", total=None)
        yield lambda stage, done, total: bar.update(task, description=stage, completed=done, total=total or None)
