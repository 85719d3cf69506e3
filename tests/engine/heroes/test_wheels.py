"""Cards that have each player discard their hand and draw anew."""

from tests.engine.heroes.test_copied_spells import cast, table
from tests.engine.table import sorcery

WHEEL = sorcery(
    "Wheel",
    "Each player discards their hand, then draws cards equal to the greatest number of cards a player discarded "
    "this way.",
)


def test_the_greatest_discard_takes_in_the_hordes_hand():
    game = cast(table(), WHEEL, 6)
    assert len(cast(game, WHEEL, 2).game.zones.hand) == 6
