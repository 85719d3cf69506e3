"""What an instruction does with a hero's own cards sets off the cards that watch for it."""

import pytest

from tests.engine.heroes.helpers import at_forty_life, cast
from tests.engine.table import enchantment, sorcery

BURIED = "one or more creature cards are put into your graveyard from anywhere"
RECAST = (
    "Surveil 2, then choose an instant card in your graveyard. You may cast it this turn. "
    "If that spell would be put into your graveyard, exile it instead."
)
LEFT = "one or more cards leave your graveyard"


@pytest.mark.parametrize(
    ("event", "text"),
    [
        ("you surveil", RECAST),
        (BURIED, "Search your library for a black card and a blue card. Put those cards into your graveyard."),
        (BURIED, "Put the bottom card of your library into your graveyard."),
        (LEFT, "Return the top creature card of your graveyard to the battlefield."),
        (
            LEFT,
            "Return from your graveyard to the battlefield any number of target creature cards that each have "
            "a different mana value.",
        ),
    ],
)
@pytest.mark.parametrize("answer", [0, 1])
def test_a_watched_deed_is_asked_about(event, text, answer):
    table = at_forty_life().cast(enchantment("Watcher", f"Whenever {event}, you gain 1 life."))
    assert cast(table, sorcery("Deed", text), answer).game.team.life == 40 + answer


def test_an_instruction_that_nothing_watches_asks_nothing():
    table = cast(at_forty_life(), sorcery("Deed", RECAST))
    assert not table.todo
