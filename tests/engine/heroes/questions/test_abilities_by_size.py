"""Abilities that a hero's creature has by a size that the bot must ask for."""

import pytest

from tests.engine import say
from tests.engine.heroes.helpers import at_forty_life, cast, mine, play
from tests.engine.table import creature, enchantment

SAGE = creature(
    "Sage",
    "*/*",
    "Sage's power and toughness are each equal to the number of cards in your hand.\n"
    "{1}: Sage deals 1 damage to each opponent.",
)


@pytest.mark.parametrize(("hand", "life"), [(5, 41), (3, 40)])
def test_a_size_is_asked_for_if_it_decides_an_ability_that_matters_outside_combat(hand, life):
    table = at_forty_life().cast(enchantment("Might", "Creatures you control with power 4 or greater have lifelink."))
    cast(table, SAGE, hand)
    assert play(table, say.activate(mine(table, "Sage").serial, 0)).life == life


def test_it_is_not_asked_for_an_ability_that_matters_only_in_combat():
    text = "Creatures you control with power 1 or less can't be blocked."
    assert not cast(at_forty_life().cast(enchantment("Mist", text)), SAGE).game.asking.question
