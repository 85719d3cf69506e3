"""A deck's report names the abilities that the Horde never uses."""

import pytest

from decks.building import idle
from engine import oracle
from engine.model.rules import Rules
from tests.engine.table import creature


def unused(text):
    return [each.text for each in idle.unused(oracle.read(creature("Adept", "2/2", text)), Rules(activations=True))]


@pytest.mark.parametrize(
    "text",
    [
        "Reconfigure {4}",
        "Specialize {4}",
        "{R}: Draw a card. Activate only if you control an attacking modified creature.",
        "{R}: Draw a card. Activate only if this creature is attacking.",
        "{R}: Target attacking creature gets +1/+0 until end of turn.",
        "{R}: Attacking creatures get +1/+0 until end of turn.",
        "{G}: This creature gains reach until end of turn.",
        "{T}: This creature deals damage equal to its power to target creature. That creature deals damage equal to "
        "its power to this creature.",
    ],
)
def test_an_ability_that_is_never_used_is_named(text):
    assert unused(text) == [text]


def test_one_that_needs_only_to_have_attacked_is_used():
    assert not unused("{R}: Draw a card. Activate only if you attacked with a creature this turn.")
