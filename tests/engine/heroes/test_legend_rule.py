"""Cards that lift the legend rule for a hero."""

import pytest

from engine.events import LeftByHand
from tests.engine.table import REST, Table, card, enchantment, sorcery


@pytest.mark.parametrize(
    ("scope", "hero", "told"),
    [
        (" to tokens you control", 1, False),
        (" to tokens you control", 2, True),
        (" to Slivers you control", 1, True),
        ("", 2, False),
    ],
)
def test_a_second_legend_is_marked_only_if_the_rule_applies_to_it(scope, hero, told):
    game = Table("gargoyle", REST, heroes=2, fronts=False)
    game.cast(enchantment("Mirror", f'The "legend rule" doesn\'t apply{scope}.'), hero=hero)
    game.cast(card("Queen", "Legendary Creature — Human", "2/2"))
    game.cast(sorcery("Twin", "Create a token that's a copy of target creature."), "Queen")
    assert any("keep one" in each.text for each in game.happened(LeftByHand)) == told
