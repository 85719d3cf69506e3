"""Checks the numbers that players give."""

from engine.errors import Invalid
from engine.model.rules import MAX_NUMBER


def within(number: int, what: str, least: int = 1) -> int:
    """The number, if it is in range. `what` names it in the refusal."""
    if not least <= number <= MAX_NUMBER:
        raise Invalid(f"{what} must be from {least} to {MAX_NUMBER:,}.")
    return number
