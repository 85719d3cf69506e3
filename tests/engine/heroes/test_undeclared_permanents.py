"""Heroes' cards that could reach permanents that the bot has not been told of."""

from engine import view
from tests.engine.table import ZOMBIE, Table, card, creature, say, sorcery

SQUIRE = creature("Squire", "1/1", kind="Human")


def game():
    table = Table("gargoyle", (2, ZOMBIE), (50, sorcery("Blank", "")), heroes=2, fronts=False)
    table.put("top 2")
    return table


def mine(table, name):
    return next(each for each in view.hero_cards(table.game) if each.card.name == name)


def test_a_cost_of_tapping_creatures_taps_the_declared_ones():
    table = game()
    table.cast(SQUIRE)
    table.cast(creature("Abbot", "1/1", "Tap two untapped Humans you control: You gain 2 life.", kind="Human"))
    life = table.life
    table.do(say.activate(mine(table, "Abbot").serial, 0))
    table.do(say.lost("Squire, Abbot"))
    assert mine(table, "Squire").tapped and mine(table, "Abbot").tapped
    assert table.life == life + 2


def test_equipment_acts_on_an_undeclared_creature_only_once_it_is_attached_to_one():
    text = "Whenever you gain life, put a +1/+1 counter on equipped creature.\nEquip {1}"
    table, heal = game(), sorcery("Heal", "You gain 1 life.")
    table.cast(card("Helm", "Artifact — Equipment", text=text))
    table.cast(heal)
    assert table.todo == []
    table.do(say.activate(mine(table, "Helm").serial, 0))
    table.cast(heal)
    assert (1, "put a +1/+1 counter on the permanent that Helm is attached to") in table.todo


def test_taking_all_creatures_takes_a_teammates_and_untaps_ones_own():
    table = game()
    table.cast(SQUIRE)
    table.do(say.attack("Squire"))
    table.cast(sorcery("Coup", "Gain control of all creatures until end of turn. Untap them."))
    assert table.todo == [
        (2, "give all creatures to the hero in seat 1 until end of turn"),
        (1, "untap those creatures"),
    ]
    assert not mine(table, "Squire").tapped
