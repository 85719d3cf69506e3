"""What a hero's card does from their graveyard, and when that ends."""

import pytest

from engine import oracle, view
from tests.engine import say
from tests.engine.heroes.test_picks import play
from tests.engine.table import REST, Table, creature, sorcery

GHOST = creature("Ghost", "2/2", "As long as this card is in your graveyard, creatures you control have flying.")


def cast(game, card, *labels, hero=1):
    return play(game, say.cast(oracle.read(card, hero=True), hero=hero), *labels)


@pytest.mark.parametrize(
    ("text", "hero", "ends"),
    [
        ("Exile all graveyards.", 2, True),
        ("Return all creature cards from your graveyard to your hand.", 1, True),
        ("Return all creature cards from your graveyard to your hand.", 2, False),
        ("Exile all artifact cards from all graveyards.", 1, False),
    ],
)
def test_it_ends_when_all_such_cards_leave_that_graveyard(text, hero, ends):
    game = cast(Table("gargoyle", REST, heroes=2), GHOST, "As long as")
    assert view.watches(game.game)
    cast(game, sorcery("Sweep", text), hero=hero)
    assert (not game.game.lasting) == ends
