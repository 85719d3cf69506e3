"""`horde deck`: decklists, away from Discord."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from decks.files import Imported

app = typer.Typer(help="Check and simulate decks.", no_args_is_help=True)
RulesOption = Annotated[str | None, typer.Option(help="The ruleset. A plain list's is classic unless given.")]


def _read(file: Path, rules: str | None) -> "Imported":
    from bot.settings import Settings
    from decks import files
    from decks.catalogue import Catalogue
    from decks.limits import MAX_FILE_BYTES

    with file.open("rb") as stream:
        text = files.decode(stream.read(MAX_FILE_BYTES + 1))
    return files.read(file.stem, text, Catalogue(Settings().data_dir), rules)


@app.command()
def check(
    file: Annotated[Path, typer.Argument(help="A decklist or a deck file.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    rules: RulesOption = None,
) -> None:
    """Read a list and say how much of it the bot runs. Exits with 1 if a line names no card."""
    from bot.cli.deck_output import refusing
    from decks import files, report

    with refusing():
        imported = _read(file, rules)
        if not imported.reading.unknown:
            files.check_playable(imported)
    found = report.coverage(imported.deck)
    if as_json:
        typer.echo(json.dumps(report.as_data(found, imported.reading), indent=1))
    else:
        typer.echo(found.summary())
        for heading, lines in report.sections(found, imported.reading):
            shown = ["".join(filter(str.isprintable, line.replace("\t", " "))) for line in lines]
            typer.echo("\n  ".join([f"\n{heading}", *shown]))
    raise typer.Exit(1 if imported.reading.unknown else 0)
