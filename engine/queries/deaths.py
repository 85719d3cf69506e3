"""Counts the turn's deaths for a hero's card, with those of undeclared creatures that the bot's orders caused."""

from engine.core.context import Context
from engine.model.abilities import Who
from engine.model.players import HORDE, Player
from engine.queries import memory, players
from engine.state.objects import PastEvent
from engine.state.questions import Question
from engine.state.stack import Frame

_POSSIBLE = "may have died"  # a label of the turn's past events


def note_possible(ctx: Context, hero: Player, likely: int, *, paid: bool = False) -> None:
    """Remembers that undeclared creatures may have died, and that nobody was asked how many.

    Those that `paid` a cost surely did.
    """
    ctx.game.turn.past += (PastEvent("reported", None, likely, likely if paid else 0, (hero,), label=_POSSIBLE),)


def count(ctx: Context, frame: Frame, who: Who, known: int) -> int:
    """It goes by the `known` deaths, and asks only if an order may have caused more."""
    possible = (past for past in ctx.game.turn.past if past.label == _POSSIBLE)
    theirs = [past for past in possible if players.includes(ctx, frame, who, past.players[0])]
    if ctx.peek or not theirs:
        memory.note_doubt(ctx, frame)
        return known + sum(past.amount for past in theirs)
    whose = players.named(ctx, frame, who)
    where = "on both sides" if HORDE in whose else f"for {players.in_a_question(whose)}"
    text = f"How many creatures have died this turn {where}, undeclared ones included?"
    return ctx.ask_once(Question(text, known + sum(past.times for past in theirs), declared=known))
