"""What a size leaves open about a hero's creature is asked when a card minds it."""

from tests.engine import say
from tests.engine.heroes.helpers import at_forty_life, dealt, questions, settle, told
from tests.engine.table import enchantment

INK = enchantment(
    "Ink", "Whenever a creature you control with a +1/+1 counter on it attacks, each opponent loses 1 life."
)


def test_an_attacker_that_is_given_by_size_may_have_a_counter():
    assert dealt(at_forty_life().cast(INK), "4/4; 2/2", 1, 0) == 7


def test_a_declared_plain_creature_has_only_the_counters_that_the_bot_has_seen():
    table = at_forty_life().cast(INK).do(say.declare("2 1/1 Soldiers"))
    assert not questions(table.do(say.attack("2 Soldiers")))


def attacker_dies_beside(text, *answers):
    pyre = enchantment("Pyre", "Whenever a creature you control attacks, sacrifice it.")
    table = at_forty_life().cast(pyre).cast(enchantment("Heir", text))
    settle(table.do(say.attack("4/4")), *answers)
    return table


def test_the_counters_of_a_creature_that_is_given_by_size_are_asked_for():
    text = "Whenever a creature you control dies, you gain life equal to the number of +1/+1 counters on it."
    assert attacker_dies_beside(text, 3).life == 43


def test_the_counters_that_such_a_creature_passes_on_are_ordered():
    text = "Whenever a creature you control dies, if it had counters on it, put those counters on this enchantment."
    assert any("those of 4/4" in order for order in told(attacker_dies_beside(text, 1)))


def test_proliferating_before_combat_damage_grows_an_attacker_that_is_given_by_size():
    table = at_forty_life().cast(enchantment("Tide", "Whenever you attack, proliferate."))
    assert dealt(table, "4/4; 2/2", 1, 0) == 7


def test_proliferating_after_combat_damage_asks_nothing():
    tide = enchantment("Tide", "Whenever a creature you control deals combat damage to a player, proliferate.")
    assert not questions(at_forty_life().cast(tide).do(say.attack("4/4")))


def test_the_kinds_of_counter_on_an_attacker_that_is_given_by_size_are_asked():
    text = "Whenever a creature you control attacks, you gain 1 life for each kind of counter on it."
    table = at_forty_life().cast(enchantment("Goal", text))
    assert dealt(table, "4/4", 2) == 4 and table.game.team.life == 42
