"""Plays many games of a deck against the model of the heroes, in worker processes, and sums them up."""

from collections.abc import Callable, Sequence
from statistics import fmean, pstdev
from typing import NamedTuple

from decks.deck import Prepared
from decks.errors import DeckError
from decks.simulator import search
from decks.simulator.defence import Defence
from decks.simulator.playing import EARLY, Outcome
from decks.simulator.workers import Job, in_workers
from engine.model import abilities as a
from engine.model.cards import Card
from engine.model.rules import Rules

GAMES = 1000
HEROES = (1, 2, 3, 4)
_SHORT, _LONG = 4, 12  # Horde turns


class Threat(NamedTuple):
    name: str
    extra: float  # more life lost by the turn after the early ones, in the games where it came early


class Pressure(NamedTuple):
    """The games of one number of heroes. "Unlucky" is the 90th percentile."""

    heroes: int
    games: int
    life: int
    median: list[int]  # the most that life has been below its start, by each Horde turn
    unlucky: list[int]
    died: float  # the share of games
    blowout: float  # the share in which they died in the early turns
    death: int | None  # the Horde turn by which they have died in half the games
    unlucky_death: int | None
    questions: float  # a Horde turn
    threats: list[Threat]
    turns: int  # the Horde's, in the median game
    mopping: int  # its turns with no library, in the median game that the heroes do not lose
    advice: list[str]  # what to change for a close game


def simulate(
    deck: Prepared,
    heroes: Sequence[int] = HEROES,
    games: int = GAMES,
    defence: Defence = Defence(),  # noqa: B008 (immutable)
    seed: int = 0,
    progress: Callable[[int], None] = lambda _: None,
    seconds: float | None = None,
    nice: int = 0,  # lowers the workers' priority
) -> list[Pressure]:
    """Shares `games` among the numbers of heroes. After `seconds` it stops, and sums up those that were played.

    The same arguments give the same result. `progress` hears how many are done, and may raise to stop them.
    """
    seeds = range(seed * games, seed * games + max(1, games // len(heroes)))
    jobs = [Job(deck.rules, count, each) for each in seeds for count in heroes]
    with in_workers(deck, defence, seconds, nice, progress) as player:
        played = player(jobs)
    if len(played) < len(heroes):
        raise DeckError("That deck's games take too long to simulate.")
    names = {card.name for card in deck.cards if not card.token and not _heals_the_heroes(card)}
    return [_pressure(played[n :: len(heroes)], count, deck.rules, names) for n, count in enumerate(heroes)]


def _heals_the_heroes(card: Card) -> bool:
    """Such a card seems to hurt when it comes early, because it was then not milled for its reward."""
    return any(isinstance(node, a.Life) and node.how == "gain" and node.who != "you" for node in a.walk(card.abilities))


def _pressure(games: list[Outcome], heroes: int, rules: Rules, names: set[str]) -> Pressure:
    middle, tenth, figures = len(games) // 2, len(games) // 10, search.figures(games)
    deaths = sorted(game.turns for game in games if game.result == "horde")
    turns = sorted(game.turns for game in games)[-1 - tenth]  # by when nine games in ten are over
    turns = deaths[middle] if middle < len(deaths) else turns  # Past the median death both lines are flat.
    by_turn = [sorted((game.lost_by(turn) for game in games), reverse=True) for turn in range(1, turns + 1)]
    return Pressure(
        heroes=heroes,
        games=len(games),
        life=rules.starting_life(heroes),
        median=[lost[middle] for lost in by_turn],
        unlucky=[lost[tenth] for lost in by_turn],
        died=len(deaths) / len(games),
        blowout=sum(turn <= EARLY for turn in deaths) / len(games),
        death=deaths[middle] if middle < len(deaths) else None,
        unlucky_death=deaths[tenth] if tenth < len(deaths) else None,
        questions=sum(game.questions for game in games) / sum(game.turns for game in games),
        threats=_threats(games, names),
        turns=figures.turns,
        mopping=figures.mopping,
        advice=_advice(games, figures, rules),
    )


def _advice(games: list[Outcome], figures: search.Figures, rules: Rules) -> list[str]:
    """What to change, with the setting that does it. It is empty for a close game."""
    advice, flips = [], f"{rules.flip} a turn ({'waves' if rules.waves else 'flips'})"
    if figures.lost < search.LOSSES[0]:
        life = sorted(max(game.lost) for game in games)[round((len(games) - 1) * (1 - fmean(search.LOSSES)))]
        less_life = f", or start the heroes at about {life:,} life" if life >= search.LEAST_LIFE else ""
        advice.append(f"Too easy. Give the Horde more {flips}{less_life}.")
        if figures.turns <= _SHORT:
            advice.append("Its library is gone before it can fight. Limit what damage mills in a turn (mill_cap).")
    elif figures.lost > search.LOSSES[1]:
        slower = (
            f"the Horde fewer {flips}"
            if rules.flips_on(1, 1) > 1 or rules.flips_per_hero
            else "the Horde fewer cards (size)"
        )
        advice.append(f"Too hard. Give the heroes more life, or {slower}.")
    if figures.too_soon >= search.MOST_TOO_SOON:
        cap = ", or shorten its early runs (run_cap)" if rules.flip == "runs" else ""
        advice.append(f"It kills too soon. Give the heroes another set-up turn (setup){cap}.")
    if figures.mopping > search.MOST_MOPPING:
        change = (
            "Let it lose with its last creature (board_counts off)"
            if rules.board_counts
            else "Give it a last lord (lords_at)"
        )
        advice.append(f"A win ends in {figures.mopping} turns of mopping up. {change}, or start with a strength.")
    elif figures.turns > _LONG:
        advice.append("Games are long. Give it a smaller library (size).")
    return advice


def _threats(games: list[Outcome], names: set[str]) -> list[Threat]:
    """The cards whose early arrival costs most, of those over two standard errors and half a point of life."""
    spread, found = pstdev(game.lost_by(EARLY + 1) for game in games), []
    for name in names:
        came, absent = (
            [game.lost_by(EARLY + 1) for game in games if (name in game.early) == so] for so in (True, False)
        )
        if min(len(came), len(absent)) >= 5:
            extra = fmean(came) - fmean(absent)
            if round(extra, 1) > 0.5 and extra > 2 * spread * (1 / len(came) + 1 / len(absent)) ** 0.5:
                found.append(Threat(name, round(extra, 1)))
    return sorted(found, key=lambda threat: (-threat.extra, threat.name))[:3]


def preamble(deck: Prepared, defence: Defence) -> list[str]:
    lines = ["This is a model, not a win rate. Use it to compare decks and settings.", str(defence)]
    lines.append(f"Beside a card is the extra life lost by turn {EARLY + 1} when it came by turn {EARLY}.")
    if by_hand := len({card.name for card in deck.cards if card.by_hand}):
        lines.append(f"What {by_hand} of its cards leave to be done by hand was not played.")
    return lines


def sections(pressures: list[Pressure]) -> list[tuple[str, list[str]]]:
    """In words: a heading and a few lines for each number of heroes."""
    return [
        (f"{p.heroes} hero{'es' if p.heroes > 1 else ''}, {p.life:,} life ({p.games:,} games)", _lines(p))
        for p in pressures
    ]


def _lines(pressure: Pressure) -> list[str]:
    when = [f"half by turn {pressure.death}"] if pressure.death is not None else []
    when += [f"the unlucky tenth by turn {pressure.unlucky_death}"] if pressure.unlucky_death is not None else []
    threats = ", ".join(f"{name} (+{extra:.0f})" for name, extra in pressure.threats) or "none stands out"
    return [
        f"The heroes die in {pressure.died:.0%}{': ' if when else ''}{', '.join(when)}.",
        f"Blow-out, dead by turn {EARLY}: {pressure.blowout:.0%}.",
        f"Worst to meet early: {threats}.",
        *(pressure.advice or [f"A close game, of about {pressure.turns} turns. Change nothing."]),
    ]
