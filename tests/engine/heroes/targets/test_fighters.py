"""The creatures that a hero can have fight."""

import pytest

from tests.engine.heroes.helpers import OGRE, cast, facing, told
from tests.engine.table import sorcery

CLASH = sorcery("Clash", "Target creature fights another target creature.")


@pytest.mark.parametrize(("power", "left"), [(4, 1), (5, 0)])
def test_the_hordes_only_creature_fights_an_undeclared_one(power, left):
    table = cast(facing(OGRE), CLASH, power, target="Ogre")
    assert (len(table.game.zones.battlefield), told(table)) == (left, ["deal 5 damage to another creature"])
