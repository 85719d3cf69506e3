"""The verbs for whoever hosts the bot: `run`, `demo`, `say`, `backup`, `restore` and `forget`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from time import strftime
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from bot.settings import Settings

app = typer.Typer()

NO_TOKEN = """\
DISCORD_TOKEN is not set. To put the bot on Discord:

  1. Open https://discord.com/developers/applications and press New Application.
  2. On its Bot page, press Reset Token and copy the token. It needs no privileged intent.
  3. Put the line DISCORD_TOKEN=your-token in a file named .env in this folder.
  4. Run `horde run` again, and open the invite link that it prints.

To try it first with no account, run `horde demo`."""

NO_EXTRA = """\
The {0} needs an optional part that is not installed. In Horde's source folder, run:

  pip install ".[{0}]\""""


@app.command()
def run() -> None:
    """Run the bot on Discord."""
    with _settings() as settings:
        from bot.host.hosting import HostError

        token = settings.token.get_secret_value().strip() if settings.token else ""
        if not token:
            raise HostError(NO_TOKEN)
        from bot.host import running

        running.run(settings, token)


@app.command()
def demo(
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="Default: any free port.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the page, besides printing its address.")] = True,
) -> None:
    """Play in the browser, on a simulated Discord. It needs no account."""
    with _settings() as settings:
        from bot.host.hosting import HostError

        if not (find_spec("simcord") and find_spec("linkify_it")):
            raise HostError(NO_EXTRA.format("demo"))
        from bot.host.demo import demo

        demo(settings, port, browser)


@app.command(context_settings={"ignore_unknown_options": True})  # "-3 life" is text, not an option.
def say(
    text: Annotated[str, typer.Argument(help="What to say, in English.")],
    file: Annotated[Path, typer.Argument(dir_okay=False, help="The .wav file to write.")],
) -> None:
    """Try the voice that speaks in calls. It is fetched the first time."""
    with _settings() as settings:
        from bot import voice
        from bot.host.hosting import HostError

        if not voice.is_installed():
            raise HostError(NO_EXTRA.format("voice"))
        from bot.host.cli.output import progress_bar
        from bot.host.recording import record

        with progress_bar() as progress:
            seconds = record(settings, text, file, progress)
        typer.echo(f"Wrote {file} ({seconds:.1f} seconds).")


@app.command()
def backup(
    target: Annotated[Path, typer.Argument(help="A new file, or a folder for a dated one.")] = Path(),
) -> None:
    """Copy all games and decks to one file. The bot may be running."""
    with _settings() as settings:
        from bot.host.hosting import back_up

        if target.is_dir():
            target /= strftime("horde-%Y-%m-%d-%H%M%S.db")
        games = back_up(settings, target)
        typer.echo(f"Backed up to {target} (games: {games:,}).")


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="Made by `horde backup`.")],
) -> None:
    """Go back to a backup. The bot must be stopped. What it replaces is kept."""
    with _settings() as settings:
        from bot.host.hosting import restore

        games, kept = restore(settings, file)
        typer.echo(f"Restored {file} (games: {games:,})." + (f" What it replaced is in {kept}." if kept else ""))


@app.command()
def forget(
    server: Annotated[int, typer.Argument(min=1, max=2**63 - 1, help="The server's id.")],
    backups: Annotated[
        list[Path] | None, typer.Argument(exists=True, dir_okay=False, help="Backups to erase it from too.")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Erase all that is kept about a server. The bot may be running."""
    with _settings() as settings:
        from bot.host.hosting import forget

        if not yes:
            typer.confirm(f"Delete the games, decks, record and defaults of server {server}?", abort=True)
        forget(settings, server, backups or ())
        typer.echo(f"Nothing is kept about server {server} now, except in {'other' if backups else 'earlier'} backups.")


@contextmanager
def _settings() -> Iterator[Settings]:
    """Provides the host's settings, and turns any fault that the host can fix into a plain message and exit code 1."""
    import sqlite3

    from pydantic import ValidationError

    from bot.host.hosting import HostError
    from bot.settings import Settings
    from bot.storage.database import NewerDatabase

    try:
        yield Settings()
    except ValidationError as error:
        faults = ("".join(f"HORDE_{name}: ".upper() for name in e["loc"][:1]) + e["msg"] for e in error.errors())
        message = "A setting is wrong. " + "; ".join(faults)
    except UnicodeDecodeError:
        message = "The file .env must be saved as UTF-8."
    except sqlite3.Error as error:
        message = f"The database could not be used ({error}). If it is damaged, `horde restore` puts back a backup."
    except (HostError, NewerDatabase, OSError) as error:
        message = str(error)
    else:
        return
    typer.echo(message, err=True)
    raise typer.Exit(1)
