"""The player that a hero's card targets, and triggers on the damage of an attack that is sent in parts."""

import pytest

from engine import view
from tests.engine import say
from tests.engine.table import REST, ZOMBIE, Table, creature, enchantment, sorcery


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


def raiders(keyword=""):
    spoils = "Whenever one or more creatures you control deal combat damage to a player, you gain 1 life."
    table = game().cast(enchantment("Spoils", spoils))
    return table.cast(creature("Scout", "1/1", keyword)).cast(creature("Raider", "2/2"))


@pytest.mark.parametrize(("same_combat", "gained"), [(1, 1), (0, 2)])
def test_one_or_more_creatures_deal_damage_once_in_a_combat(same_combat, gained):
    table = raiders()
    before = table.life
    table.do(say.attack("Scout")).do(say.attack("Raider"))
    assert "same combat" in table.game.asking.question.text
    assert table.next(same_combat).life == before + gained
    assert len(table.zone("library")) == 37


def test_first_strike_damage_is_a_step_of_its_own():
    table = raiders("First strike")
    before = table.life
    assert table.do(say.attack("Scout")).do(say.attack("Raider")).life == before + 2
