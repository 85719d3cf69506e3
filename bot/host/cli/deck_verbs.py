"""The `horde deck` verbs, which check, simulate and tune decks without Discord."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from decks.deck import Deck
    from decks.files import Imported

app = typer.Typer(help="Check, simulate and tune decks.", no_args_is_help=True)
RulesOption = Annotated[str | None, typer.Option(help="The ruleset. A plain list's is classic unless given.")]
DeckArgument = Annotated[str, typer.Argument(help="A bundled deck's name, a decklist or a deck file.")]
StrengthOption = Annotated[str, typer.Option(help="Of the heroes' decks: precon, upgraded or tuned.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]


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
    as_json: JsonOption = False,
    rules: RulesOption = None,
    hero: Annotated[bool, typer.Option("--hero", help="Read it as a hero's deck, and not as a Horde.")] = False,
) -> None:
    """Read a list and say how much of it the bot runs. Exits with 1 if a line names no card."""
    from bot.host.cli.output import plain_errors
    from decks import files, hero_report, report

    if hero and rules:
        raise typer.BadParameter("A hero's deck has no ruleset.", param_hint="--rules")
    with plain_errors():
        deck, reading = imported = _read(file, rules)
        if not reading.unknown and not (hero and deck.entries):
            files.check_playable(imported)
    if hero:
        own = hero_report.hero_report(entry.card for entry in deck.entries for _ in range(entry.count))
        data, summary, sections = hero_report.as_data(own, reading), own.summary(), hero_report.sections(own, reading)
    else:
        found = report.coverage(deck)
        data, summary, sections = report.as_data(found, reading), found.summary(), report.sections(found, reading)
    if as_json:
        typer.echo(json.dumps(data, indent=1))
    else:
        typer.echo(summary)
        for heading, lines in sections:
            shown = ["".join(filter(str.isprintable, line.replace("\t", " "))) for line in lines]
            typer.echo("\n  ".join([f"\n{heading}", *shown]))
    raise typer.Exit(1 if reading.unknown else 0)


@app.command()
def simulate(
    deck: DeckArgument,
    heroes: Annotated[
        list[int] | None, typer.Option(min=1, max=8, help="Repeat it for several. Default: 1 to 4.")
    ] = None,
    rules: RulesOption = None,
    difficulty: Annotated[str, typer.Option(help="easy, normal, hard or nightmare.")] = "normal",
    strength: StrengthOption = "precon",
    games: Annotated[int, typer.Option(min=10, max=100_000, help="Shared among the numbers of heroes.")] = 1000,
    seed: Annotated[int, typer.Option(min=0, max=10**9)] = 0,
    creatures: Annotated[float | None, typer.Option(min=0, max=5, help="That each hero plays a turn.")] = None,
    size: Annotated[int | None, typer.Option(min=1, max=20, help="Their power and toughness.")] = None,
    attack: Annotated[float | None, typer.Option(min=0, max=1, help="The share of them that attack.")] = None,
    removal: Annotated[float | None, typer.Option(min=0, max=5, help="Spells that each hero draws a turn.")] = None,
    wipes: Annotated[float | None, typer.Option(min=0, max=1, help="Each hero's chance of one a turn.")] = None,
    chart: Annotated[Path | None, typer.Option(dir_okay=False, help="Also save the chart as this PNG file.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Play many games against a simple model of the heroes, and draw the deck's pressure."""
    from bot.host.cli.output import bars, plain_errors, progress_bar
    from decks import simulate as simulator
    from decks.deck import prepare
    from decks.simulator.defence import model

    with plain_errors(), progress_bar() as show:
        defence = model(strength, creatures=creatures, size=size, attack=attack, removal=removal, wipes=wipes)
        prepared = prepare(_named(deck, rules), ruleset=rules, difficulty=difficulty)
        counts = sorted(set(heroes or simulator.HEROES))
        pressures = simulator.simulate(prepared, counts, games, defence, seed, lambda n: show("Playing", n, games))
        if chart:
            from bot.render.pictures.pressure import pressure_chart

            chart.write_bytes(pressure_chart(pressures))
    preamble = simulator.preamble(prepared, defence)
    if as_json:
        typer.echo(json.dumps({"about": preamble, "results": [pressure._asdict() for pressure in pressures]}))
        return
    typer.echo("\n".join(preamble))
    for pressure, (heading, lines) in zip(pressures, simulator.sections(pressures), strict=True):
        typer.echo("\n  ".join([f"\n{heading}", *lines, *bars(pressure.median, pressure.unlucky, pressure.life)]))


@app.command()
def tune(
    deck: DeckArgument,
    heroes: Annotated[int, typer.Option(min=1, max=8)] = 2,
    strength: StrengthOption = "precon",
    rules: RulesOption = None,
    harder: Annotated[int, typer.Option(min=-5, max=5, help="Steps harder than close; below 0 is easier.")] = 0,
    as_json: JsonOption = False,
) -> None:
    """Find settings that make a close game for so many heroes, in the simulator's model."""
    import msgspec

    from bot.host.cli.output import plain_errors
    from bot.render.views import setting_words
    from decks import rulesets, tuning
    from decks.deck import prepare

    with plain_errors():
        named = _named(deck, rules)
        prepared = prepare(named, ruleset=rules)
        found = tuning.close_game(named.name, prepared, heroes, strength)
    changed = tuning.stepped(found.applied_to(prepared.rules), heroes, harder)
    if as_json:
        settings = {setting: value for setting, _, value in rulesets.differences(prepared.rules, changed)}
        data = {
            "settings": settings,
            "abilities": found.abilities,
            "figures": None if harder else found.figures._asdict(),
        }
        typer.echo(msgspec.json.encode(data))
        return
    match = setting_words.Match(heroes, len(prepared.library), len(prepared.lords), 1 + len(prepared.levels))
    told = [f"{rule.text}." for rule in setting_words.changes(prepared.rules, changed, match)]
    typer.echo("\n".join([*told, *setting_words.abilities(found.abilities)]))
    typer.echo(f"\n{'Before those steps: ' if harder else ''}{tuning.summary(found.figures)}")


def _named(deck: str, rules: str | None) -> "Deck":
    """Loads the deck that an argument names, which is a file or a bundled deck."""
    from decks import bundled, files
    from decks.errors import DeckError

    if not Path(deck).exists() or (deck in bundled.names() and not Path(deck).is_file()):
        if deck.lower() not in bundled.names():
            raise DeckError(f"{deck} is neither a file nor a bundled deck ({', '.join(bundled.names())}).")
        return bundled.load(deck.lower())
    imported = _read(Path(deck), rules)
    files.check_playable(imported)
    for unknown in imported.reading.unknown:
        typer.echo(f"Left out line {unknown.number}, {unknown.line!r}: {unknown.why}", err=True)
    return imported.deck
