"""The words "that card" never mean a permanent that has stayed on the battlefield."""

import pytest

from engine import oracle
from engine.model.abilities import THAT
from engine.oracle.drafts.trees import occurs
from tests.engine.table import GIANT, REST, Table, card, creature, sorcery


@pytest.mark.parametrize("hero", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        "Whenever equipped creature attacks, draw a card. You lose life equal to that card's mana value.",
        "Whenever equipped creature attacks, draw a card and reveal it.",
    ],
)
def test_a_drawn_card_is_not_taken_for_the_attacker(text, hero):
    blade = card("Blade", "Artifact — Equipment", text=text)
    assert not occurs(THAT, oracle.read(blade, hero=hero).abilities)


def test_that_card_is_the_revealed_one_and_not_the_creature_being_changed():
    warp = sorcery(
        "Warp",
        "Choose target creature. Target opponent reveals the top card of their library. "
        "That creature gets +X/-X until end of turn, where X is that card's mana value.",
    )
    game = Table("gargoyle", GIANT, creature("Ogre", "3/3", value=3), REST, fronts=False).put("top 1")
    game.cast(warp, "Zombie Giant")
    assert [(each.power, each.toughness) for each in game.tiles("Zombie Giant")] == [(8, 2)]
