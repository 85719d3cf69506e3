import pytest

from engine.model.abilities import Enchant
from tests.engine.oracle.reading import card


def sides(text):
    aura = card(f"Enchant creature\n{text}", "Enchantment — Aura")
    return [each.helpful for each in aura.abilities if isinstance(each, Enchant)]


@pytest.mark.parametrize(
    "text",
    [
        "Enchanted creature has flying.",
        "When this Aura enters, tap enchanted creature.\nEnchanted creature gets +20/+20.",
        "All creatures able to block enchanted creature do so.",
        "Whenever enchanted creature deals combat damage to a player, that player discards a card.",
    ],
)
def test_a_blessing_is_for_the_horde(text):
    assert sides(text) == [True]


@pytest.mark.parametrize(
    "text",
    [
        "Enchanted creature gets +2/-2.",
        "Enchanted permanent is an enchantment and loses all other card types.",
        "You control enchanted creature.\nEnchanted creature gets +2/+2.",
        'Enchanted creature has "At the beginning of your upkeep, sacrifice a creature."',
        "When enchanted creature dies, its controller loses 2 life.",
        "Whenever enchanted creature becomes tapped, put a -0/-2 counter on it.",
        "Enchanted creature doesn't untap during its controller's untap step.\nAt the beginning of the upkeep of "
        "enchanted creature's controller, that player may pay {4}. If the player does, untap that creature.",
    ],
)
def test_a_curse_is_for_a_hero(text):
    assert sides(text) == [False]


@pytest.mark.parametrize(
    "text",
    ["Enchanted creature has flying.\nEnchanted creature can't block.", "Enchanted creature sings."],
)
def test_in_doubt_it_is_left_by_hand(text):
    assert sides(text) == []
