"""Cards in the heroes' graveyards: bringing them back, counting them, and what they do from there."""

import pytest

from tests.engine.heroes.helpers import BEAR, KIN, at_forty_life, cast, sizes
from tests.engine.table import enchantment, sorcery

SELECTION = sorcery(
    "Selection",
    "Destroy all creatures, then return a creature card put into a graveyard this way to the battlefield under your "
    "control.",
)


@pytest.mark.parametrize("undeclared", [0, 1])
def test_a_wipe_that_kills_only_the_heroes_creatures_offers_the_declared_ones_back(undeclared):
    mourning = enchantment("Mourning", "Whenever a creature dies, you gain 1 life.")
    table = at_forty_life().cast(mourning).cast(KIN).cast(BEAR)
    assert sizes(cast(table, SELECTION, undeclared, "Bear")) == {"Mourning": (None, None), "Bear": (2, 2)}
