"""Why an action was not taken. The game is unchanged after each. Messages are plain text and may quote users."""

from engine.actions import Action


class Refusal(Exception):
    pass


class Invalid(Refusal):
    """It could not be understood."""


class Illegal(Refusal):
    """It cannot be done now."""


class Ambiguous(Refusal):
    """It could mean several things: each option is a label and the action that it stands for."""

    def __init__(self, message: str, options: list[tuple[str, Action]]) -> None:
        super().__init__(message)
        self.options = options


class CardFault(Exception):
    """The engine failed while running a card. `PlayByHand(card)` lets the game go on."""

    def __init__(self, card: str) -> None:
        super().__init__(f"fault while playing {card}")
        self.card = card
