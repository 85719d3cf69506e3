"""Why an action was not taken. The game is unchanged after each. Messages are plain text and may quote users."""

from engine.actions import Action


class Refusal(Exception):
    """The base class of the reasons for which the engine turns an action down."""


class Invalid(Refusal):
    """The action could not be understood."""


class Illegal(Refusal):
    """The action was understood, but cannot be taken now."""


class Ambiguous(Refusal):
    """The action could mean several things. Each option is a label and the action that it stands for."""

    def __init__(self, message: str, options: list[tuple[str, Action]]) -> None:
        super().__init__(message)
        self.options = options


class CardFault(Exception):
    """The engine failed while running a card. `PlayByHand(card)` lets the game go on."""

    def __init__(self, card: str) -> None:
        super().__init__(f"fault while playing {card}")
        self.card = card
