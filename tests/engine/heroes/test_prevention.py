"""What the table is told of the Horde's attack is the damage that is dealt, after prevention and other changes."""

import pytest

from engine.events import Split
from tests.engine.heroes.helpers import BLANKS, facing, settled
from tests.engine.table import REST, Table, card, creature, enchantment

FOG = card("Fog", "Instant", text="Prevent all combat damage that would be dealt this turn.")
HILL_GIANT = creature("Hill Giant", "3/3", kind="Giant")
WURM = creature("Wurm", "6/6", "Trample")
DOUBLER = enchantment(
    "Furnace", "If a source would deal damage to a permanent or player, it deals double that damage instead."
)
SHELTER = enchantment("Shelter", "Prevent all damage that would be dealt to creatures you control.")


def attacked_at_random(change, seed=1):
    return Table("vampire", HILL_GIANT, REST, seed=seed).until("attack").cast(change)


@pytest.mark.parametrize("change", [FOG, SHELTER])
def test_damage_that_is_all_prevented_is_not_rolled_for(change):
    table = attacked_at_random(change).block("Hill Giant by 1/1 + 1/1")
    (block,) = table.forecast.blocks
    assert (table.forecast.trust, block.rolled, [each.damage for each in block.blockers]) == ("sure", False, [0, 0])
    assert not table.next().happened(Split)


def test_a_rolled_split_tells_the_doubled_damage():
    (split,) = attacked_at_random(DOUBLER).block("Hill Giant by 0/9 + 0/8").next().happened(Split)
    assert sum(each.damage for each in split.portions) == 6


@pytest.mark.parametrize("seed", range(4))
def test_a_blocker_with_protection_takes_none_of_a_rolled_split(seed):
    table = attacked_at_random(creature("Knight", "1/1", "Protection from black"), seed)
    (split,) = table.block("Hill Giant by Knight + 0/8").next().happened(Split)
    assert [each.damage for each in split.portions if each.name == "Knight"] == [0]


@pytest.mark.parametrize(("change", "through"), [(FOG, 0), (DOUBLER, 8), (SHELTER, 4)])
def test_what_tramples_over_is_what_the_heroes_take(change, through):
    table = settled(facing((2, WURM), rest=BLANKS).until("attack").cast(change)).block("2 Wurm by 2/2")
    assert (table.forecast.blocks[0].through, table.forecast.incoming) == (through, 2 * through)


def test_a_fog_that_is_cast_saves_an_attacker_that_was_said_to_die():
    table = facing(HILL_GIANT, rest=BLANKS).until("attack").block("Hill Giant dies").cast(FOG)
    assert not table.forecast.blocks[0].dies
    assert table.next().number("Hill Giant") == 1
