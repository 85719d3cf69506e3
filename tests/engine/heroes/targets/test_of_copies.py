"""The target player of a spell that a hero copies after it has resolved."""

import pytest

from tests.engine.heroes.helpers import OGRE, cast, facing
from tests.engine.table import sorcery

FORK = sorcery("Fork", "Copy target instant or sorcery spell. You may choose new targets for the copy.")
INSIGHT = sorcery("Insight", "Target player draws four cards.")


@pytest.mark.parametrize(
    ("first", "second", "hand"), [("horde", "", 8), ("horde", "horde", 8), ("me", "horde", 4), ("horde", "seat 2", 4)]
)
def test_a_copy_keeps_its_target_player_unless_another_is_typed(first, second, hand):
    table = cast(cast(facing(heroes=2), INSIGHT, target=first), FORK, "Insight", target=second)
    assert len(table.game.zones.hand) == hand


def test_a_copy_can_be_aimed_at_a_teammate():
    table = cast(cast(facing(heroes=2), INSIGHT, target="horde"), FORK, target="Insight, seat 2")
    assert table.todo == [(2, "draw four cards")]


def test_a_copy_of_damage_that_is_typed_at_the_horde_needs_no_menu():
    table = cast(facing(OGRE), sorcery("Bolt", "Bolt deals 3 damage to any target."), target="Ogre")
    before = len(table.game.zones.library)
    assert len(cast(table, FORK, target="Bolt, horde").game.zones.library) == before - 3
