"""An earthbent land that dies or is exiled returns tapped, as a mere land (701.66a)."""

import pytest

from tests.engine import say
from tests.engine.heroes.helpers import facing, mine, pick, settle
from tests.engine.rules.test_fine_points import board
from tests.engine.table import ZOMBIE, creature, enchantment

LANDFALL = "Whenever a land you control enters, "


@pytest.mark.parametrize(("how", "life"), [("destroy", 34), ("exile", 34), ("bounce", 40)])
def test_landfall_sees_each_of_the_hordes_lands_return(how, life):
    bender = creature("Bender", "1/1", "When this creature enters, earthbend 2, then earthbend 2.")
    table = board(enchantment("Quake", LANDFALL + "each opponent loses 3 life."), bender)
    settle(table.do(say.remove(how, "2 Land")))
    assert (table.life, table.number("Land")) == (life, 0)
    assert "Land" not in table.zone("graveyard") + table.zone("exile")


def test_landfall_sees_a_heros_land_return():
    table = facing(ZOMBIE, life=100).cast(creature("Bender", "1/1", f"{{1}}: Earthbend 3.\n{LANDFALL}you gain 3 life."))
    settle(pick(table, say.activate(mine(table, "Bender").serial, 0), "not a creature"))
    before = table.life
    settle(table.cast(enchantment("Rot", "When this enchantment enters, destroy all lands.")))
    assert table.life == before + 3
