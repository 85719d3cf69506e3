"""A land that a card put onto the battlefield, and that its hero names afterwards, was not played."""

import pytest

from tests.engine.heroes.helpers import at_forty_life, cast
from tests.engine.table import card, enchantment, sorcery

SCOURGE = enchantment("Scourge", "Whenever you play a legendary land, you lose 1 life.")
GORGE = card("Gorge", "Legendary Land")
FETCH = "Search your library for a {}land card, put that card onto the battlefield, then shuffle."
RETURN = "Return target permanent card from your graveyard to the battlefield."


@pytest.mark.parametrize("text", [FETCH.format(""), RETURN])
@pytest.mark.parametrize("was_put", [0, 1])
def test_the_hero_says_whether_the_land_was_played(text, was_put):
    table = cast(cast(at_forty_life(), SCOURGE), sorcery("Rotation", text))
    assert cast(table, GORGE, was_put).game.team.life == 39 + was_put


def test_the_land_that_landfall_has_counted_was_not_played():
    table = cast(
        cast(at_forty_life(), SCOURGE), enchantment("Fall", "Whenever a land you control enters, you gain 5 life.")
    )
    cast(table, sorcery("Rotation", FETCH.format("")), 1)
    assert cast(table, GORGE, 1).game.team.life == 45


def test_nothing_is_asked_if_the_card_could_not_have_fetched_that_land():
    table = cast(cast(at_forty_life(), SCOURGE), sorcery("Growth", FETCH.format("basic ")))
    assert cast(table, GORGE).game.team.life == 39
