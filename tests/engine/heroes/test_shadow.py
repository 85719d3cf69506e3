"""A creature with shadow can block only another with shadow."""

import pytest

from engine.events import Remark
from tests.engine import say
from tests.engine.table import Table, creature, sorcery

REST = (40, sorcery("Blank", ""))


@pytest.mark.parametrize(
    ("text", "remarks"), [("", ["Wisp has shadow. Check that this block is legal."]), ("Shadow", [])]
)
def test_a_block_by_a_creature_with_shadow_is_doubted_unless_the_attacker_has_it(text, remarks):
    game = Table("gargoyle", creature("Brute", "3/3", text), REST, fronts=False).put("top 1")
    game.cast(creature("Wisp", "1/1", "Shadow")).until("attack").block("Brute by Wisp")
    assert [each.text for each in game.happened(Remark)] == remarks


@pytest.mark.parametrize(("text", "milled"), [("", 3), ("Shadow", 0)])
def test_a_defender_with_shadow_blocks_only_an_attacker_that_has_it(text, milled):
    wall = creature("Veil", "0/5", "Defender\nShadow")
    game = Table("gargoyle", wall, REST, fronts=False, defenders_block=True).put("top 1")
    game.cast(creature("Scout", "3/3", text)).do(say.attack("Scout"))
    assert len(game.zone("graveyard")) == milled
