"""The checks that several actions share."""

from engine.core.context import Context
from engine.errors import Illegal, Invalid
from engine.model.players import HORDE
from engine.model.rules import MAX_NUMBER

MOST_DECLARED = 250  # groups of like permanents
MOST_CARDS = 1500  # different ones in a game


def within(number: int, what: str, least: int = 1) -> int:
    """The number, if it is in range. `what` names it in the refusal."""
    if not least <= number <= MAX_NUMBER:
        raise Invalid(f"{what} must be from {least} to {MAX_NUMBER:,}.")
    return number


def check_room(ctx: Context) -> None:
    """Refuses another card if the heroes' side, or the game, holds too many."""
    if sum(permanent.controller != HORDE for permanent in ctx.game.zones.battlefield) >= MOST_DECLARED:
        raise Illegal(f"The heroes' side holds at most {MOST_DECLARED} different cards.")
    if len(ctx.game.cards) - ctx.game.deck.size >= MOST_CARDS:
        raise Illegal(f"One game holds at most {MOST_CARDS:,} different cards of the heroes'.")


def check_may_attack(ctx: Context) -> None:
    if not ctx.game.turn.number and not ctx.game.rules.early_attacks:
        raise Illegal(
            "The heroes can't attack until the Horde has had a turn. For a spell or ability, use the source “spell”."
        )
