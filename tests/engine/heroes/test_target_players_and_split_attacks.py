"""The player that a hero's card targets, and triggers on the damage of an attack that is sent in parts."""

import pytest

from engine import view
from tests.engine.table import REST, ZOMBIE, Table, creature, sorcery


def game():
    return Table("gargoyle", ZOMBIE, REST, heroes=2, fronts=False).put("top 1")


@pytest.mark.parametrize(("target", "heroes", "hordes"), [("", [1, 2], 0), ("horde", [1, 2], 0), ("seat 2", [1], 1)])
def test_any_player_can_be_the_one_left_out(target, heroes, hordes):
    gift = sorcery("Gift", "Each player other than target player creates a 3/3 green Beast creature token.")
    table = game().cast(gift, target)
    assert sorted(each.hero for each in view.hero_cards(table.game)) == heroes
    assert table.number("Beast") == hordes


@pytest.mark.parametrize(("answer", "milled"), [(1, 0), (2, 2)])
def test_a_trigger_that_may_mill_a_player_asks_which(answer, milled):
    digger = creature("Digger", "1/1", "Whenever another creature dies, you may have target player mill two cards.")
    table = game().cast(digger).destroy("Zombie")
    assert table.game.asking.question.options == ("You", "The Horde")
    assert len(table.next(answer).zone("library")) == 40 - milled
