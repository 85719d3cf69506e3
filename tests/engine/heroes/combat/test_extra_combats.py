"""An extra combat begins afresh, also when its attack is sent in parts (H9)."""

from tests.engine import say
from tests.engine.heroes.helpers import BEAR, BLANKS, cast, dealt, facing, next_turn, questions, settle
from tests.engine.table import creature, enchantment, sorcery

BANNER = enchantment("Banner", "Whenever you attack, you gain 1 life.")
NETWORK = enchantment(
    "Network", "Whenever one or more artifact creatures you control deal combat damage to a player, you gain 1 life."
)


def after_one_combat(watcher, attackers):
    table = cast(cast(facing(rest=BLANKS, heroes=2, life=40, life_per_hero=0), watcher), BEAR)
    cast(table, creature("Wolf", "2/2"), hero=2)
    next_turn(table)
    dealt(table, attackers)
    settle(table.do(say.attack("Wolf", hero=2)), 1)
    assert table.life == 41
    return table


def test_a_hero_who_attacks_after_a_teammate_in_an_extra_combat_has_their_trigger_again():
    table = after_one_combat(BANNER, "Bear")
    settle(table.do(say.attack("Wolf", hero=2)), 0)
    dealt(table, "3/3", 1)
    assert table.life == 42


def test_a_trigger_on_damage_fires_again_in_a_later_part_of_an_extra_combat():
    table = after_one_combat(NETWORK, "Bear; 1/1 artifact")
    dealt(table, "Bear")
    dealt(table, "1/1 artifact", 1)
    assert table.life == 42


def test_nobody_is_asked_whether_a_creature_attacks_again_in_the_same_combat_for_a_trigger_on_damage():
    table = after_one_combat(NETWORK, "Bear; 1/1 artifact")
    assert (questions(table.do(say.attack("Bear; 1/1 artifact"))), table.life) == ([], 42)


def test_an_extra_combat_that_is_still_to_come_does_not_repeat_a_trigger_on_damage():
    table = after_one_combat(NETWORK, "1/1 artifact")
    cast(table, sorcery("Assault", "After this phase, there is an additional combat phase."))
    assert (len(questions(table.do(say.attack("1/1 artifact")), 1)), table.life) == (1, 41)


def test_a_trigger_for_each_attacking_player_sees_a_teammate_again_in_an_extra_combat():
    drum = enchantment("Drum", "Whenever a player attacks one of your opponents, that attacking player gains 1 life.")
    table = cast(cast(facing(rest=BLANKS, heroes=2, life=40, life_per_hero=0), drum), BEAR)
    for same_combat in ((), (0,)):
        dealt(table, "Bear", *same_combat)
        settle(table.do(say.attack("2/2", hero=2)), 1)
    assert table.life == 44
