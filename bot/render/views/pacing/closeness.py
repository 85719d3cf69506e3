"""How hard a game is, in words: the strength that it is set for, its steps, and what the model makes of it."""

from collections.abc import Sequence

from bot.storage.server import Score
from bot.storage.table import Setup
from bot.text import number_of
from decks import tuning
from decks.tuning import Figures

STRENGTHS = {
    "precon": "Commander decks as they come in the box",
    "upgraded": "With better removal, some life gain and tokens",
    "tuned": "With swarms, and finishers that deal 100 at once",
}
_FEW_GAMES = 30
_VERDICTS = {"too easy": "very easy", "too hard": "very hard"}


def challenge(difficulty: str, strength: str, harder: int) -> str:
    """Such as "hard", or "set for precon decks, 1 step harder"."""
    parts = [strength and f"set for {strength} decks", "" if strength and difficulty == "normal" else difficulty]
    return ", ".join(filter(None, [*parts, steps(harder)]))


def steps(harder: int) -> str:
    return f"{number_of(abs(harder), 'step')} {'harder' if harder > 0 else 'easier'}" if harder else ""


def hardness(figures: Figures) -> str:
    verdict = tuning.verdict(figures)
    return _VERDICTS.get(verdict, verdict)


def no_contest(figures: Figures) -> str:
    """The warning for rules under which precon decks fared so, or "" if they had a game."""
    match tuning.verdict(figures):
        case "too easy":
            return f"Our model sees no contest: even precon decks win {1 - figures.lost:.0%} of its games."
        case "too hard":
            return f"Our model sees no contest: precon decks lose {figures.lost:.0%} of its games."
    return ""


def model_note(figures: Figures, *, changed: bool) -> str:
    """How the settings for a strength fared. If they were `changed` afterwards, the figures are not this game's."""
    short = "" if figures.is_close else " It found no closer game."
    if figures.games < _FEW_GAMES:
        short = " There was time for too few, so these settings are a rough guess."
    before = ", before your changes" if changed else f", in about {number_of(figures.turns, 'Horde turn')}"
    games = number_of(figures.games, "simulated game")
    return f"Such decks lost {figures.lost:.0%} of {games}{before}.{short} That is a model, not your odds."


def best_win(scores: Sequence[Score], setup: Setup, difficulty: str) -> int | None:
    """The most steps harder at which the server has won such a game."""
    alike = (setup.deck, difficulty, setup.strength)
    return max((s.harder for s in scores if s.won and (s.deck, s.difficulty, s.strength) == alike), default=None)


def beaten_note(scores: Sequence[Score], setup: Setup, difficulty: str) -> str:
    """Tells a table that starts below the server's best how to go on from there."""
    best = best_win(scores, setup, difficulty)
    if best is None or best <= setup.harder:
        return ""
    return (
        f"This server has beaten it {steps(best) or 'with no step easier'}. Start with harder:{best + 1} to top that."
    )
