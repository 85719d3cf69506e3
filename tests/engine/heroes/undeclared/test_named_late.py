"""What was done to a hero's undeclared creatures holds for one that fights, attacks or blocks later that turn (H6)."""

import pytest

from engine import actions as do
from engine import events, oracle
from tests.engine import say
from tests.engine.heroes.helpers import (
    BEAR,
    OGRE,
    all_mine,
    at_forty_life,
    cast,
    facing,
    next_turn,
    play,
    questions,
    settled,
)
from tests.engine.table import creature, enchantment, sorcery

WURM = creature("Wurm", "6/7", kind="Wurm")
ROGUE = creature("Rogue", "1/1", kind="Pirate Rogue")
CARDS = {each.name: oracle.read(each, hero=True) for each in (BEAR, WURM, ROGUE)}
MIGHT = sorcery("Might", "Target creature gets +4/+2 until end of turn.")
VAULT = sorcery("Vault", "Creatures you control gain deathtouch and lifelink until end of turn.")


def milled_by(table, attackers, *answers):
    before = len(table.game.zones.library)
    play(table, say.attack(attackers, cards=CARDS), *answers)
    return before - len(table.game.zones.library)


def attacked_by_an_ogre():
    table = at_forty_life(OGRE)
    while table.game.phase != "attack":
        table.next()
    return table


def block_with(table, blocker, *answers):
    play(table, say.block(f"Ogre by {blocker}", cards=CARDS), *answers)
    return settled(table.next())


def test_a_boost_to_a_chosen_type_reaches_a_card_that_is_named_later():
    rally = sorcery(
        "Rally", "Choose a creature type. Creatures you control of the chosen type get +1/+0 until end of turn."
    )
    table = cast(at_forty_life(BEAR), rally, "Bear")
    assert milled_by(table, "Bear; Wurm") == 3 + 6


def test_an_undeclared_creature_fights_with_the_keywords_that_all_have_gained():
    table = cast(at_forty_life(OGRE), VAULT)
    bite = sorcery("Bite", "Target creature you control fights target creature you don't control.")
    assert questions(table.cast(bite), 1) == ["Ogre is hit by a creature. What is its power? (0 if there is none)"]
    assert table.game.team.life == 41 and not table.game.zones.battlefield


def test_damage_that_is_given_as_a_number_is_said_to_include_a_doubler():
    text = "If a source you control would deal damage to an opponent, it deals double that damage instead."
    table = cast(at_forty_life(), enchantment("Fury", text)).do(do.DamageHorde(3, "spell"))
    remarks = [event.text for event in table.events if isinstance(event, events.Remark)]
    assert remarks == ["That number is taken to include what Fury adds."]


def test_a_boost_to_any_of_several_types_is_given_once():
    table = cast(at_forty_life(), sorcery("Raid", "Outlaw creatures you control get +1/+0 until end of turn."))
    assert milled_by(table, "Rogue; Bear") == 2 + 2


def test_a_hero_is_asked_which_attacker_got_a_boost_until_they_say_yes():
    assert milled_by(cast(at_forty_life(), MIGHT), "Rogue; Bear; Wurm", 0, 1) == 1 + 6 + 6


def test_a_size_has_its_boost_counted_in_already():
    assert milled_by(cast(at_forty_life(), MIGHT), "6/4") == 6


def test_one_of_several_plain_attackers_has_gained_double_strike():
    charm = sorcery("Charm", "Target creature gains double strike until end of turn.")
    assert milled_by(cast(at_forty_life(), charm), "3 2/2; Bear", 1) == 8 + 2


def test_nobody_is_asked_about_evasion():
    table = cast(at_forty_life(), sorcery("Leap", "Target creature gains flying and haste until end of turn."))
    assert milled_by(table, "Bear") == 2


def test_nobody_is_asked_in_a_later_turn():
    table = cast(at_forty_life(), MIGHT)
    next_turn(table)
    assert milled_by(table, "Bear") == 2


def test_a_block_that_is_taken_back_does_not_use_the_boost_up():
    table = cast(attacked_by_an_ogre(), sorcery("Guard", "Target creature you control gets +0/+4 until end of turn."))
    play(table, say.block("Ogre by Bear", cards=CARDS), 1)
    table.do(do.Block((), clear=True))
    assert all_mine(block_with(table, "Bear", 1), "Bear")


def test_a_blocker_has_the_damage_that_each_creature_was_dealt():
    quake = sorcery("Quake", "Quake deals 2 damage to each creature without flying and each planeswalker.")
    assert not all_mine(block_with(cast(attacked_by_an_ogre(), quake), "Wurm"), "Wurm")


def test_an_attacker_that_the_damage_would_have_killed_came_later():
    table = cast(at_forty_life(), sorcery("Quake", "Quake deals 2 damage to each creature."))
    assert milled_by(table, "Bear") == 2


def test_a_blocker_given_by_size_regenerates_with_the_rest():
    table = cast(attacked_by_an_ogre(), enchantment("Wake", "Whenever a creature you control dies, you gain 1 life."))
    cast(table, sorcery("Charm", "Regenerate each creature you control."))
    assert block_with(table, "3/3").game.team.life == 40


def test_an_attack_that_is_given_as_a_number_is_reminded_of_gained_lifelink():
    table = cast(at_forty_life(), VAULT).do(do.DamageHorde(3, "attack"))
    assert any(isinstance(event, events.Remark) and "lifelink" in event.text for event in table.events)


BOON = sorcery("Boon", "Put a +1/+1 counter on each creature you control.")


def test_a_creature_that_is_named_later_has_the_counters_that_each_creature_got():
    text = "Whenever a creature you control with a +1/+1 counter on it attacks, you gain 1 life."
    table = cast(cast(at_forty_life(), enchantment("Ink", text)), BOON)
    assert milled_by(table, "Bear; 4/4") == 3 + 4 and table.game.team.life == 42


def test_a_card_that_is_named_later_is_asked_about_a_counter_on_an_undeclared_target():
    table = cast(at_forty_life(), sorcery("Gift", "Put two +1/+1 counters on target creature you control."))
    assert milled_by(table, "4/4") == 4
    assert milled_by(table, "Bear; Wurm", 1) == 4 + 6


def test_a_card_that_is_named_in_a_later_turn_draws_a_remark_about_counters():
    table = cast(at_forty_life(), BOON)
    next_turn(table)
    assert milled_by(table, "Bear") == 2
    assert any("If it lacks any counters" in each.text for each in table.happened(events.Remark))


def test_a_hero_is_told_once_to_check_a_card_that_combat_first_names():
    def is_told(attackers):
        happened = table.do(say.attack(attackers, cards=CARDS)).events
        return any("undeclared until now" in each.text for each in happened if isinstance(each, events.Remark))

    table = at_forty_life()
    assert [is_told(attackers) for attackers in ("Bear", "3/3", "Bear")] == [True, False, False]


@pytest.mark.parametrize(
    ("gift", "answer", "milled"),
    [
        ("can't be blocked this turn", 1, 6),
        ("gains trample until end of turn", 1, 2),
        ("gains trample until end of turn", 0, 0),
    ],
)
def test_evasion_is_asked_about_if_the_horde_has_a_defender_that_blocks(gift, answer, milled):
    table = facing(creature("Wall", "0/4", "Defender"), defenders_block=True)
    cast(table, sorcery("Gift", f"Target creature you control {gift}."))
    assert milled_by(table, "6/6", answer) == milled


@pytest.mark.parametrize(("shielded", "life"), [(1, 40), (0, 41)])
def test_a_size_does_not_say_whether_a_blocker_has_a_shield_counter(shielded, life):
    table = attacked_by_an_ogre().cast(enchantment("Wake", "Whenever a creature you control dies, you gain 1 life."))
    cast(table, sorcery("Ward", "Put a shield counter on target creature you control."))
    assert block_with(table, "2/2", shielded).life == life


def test_a_card_that_the_end_step_put_into_play_can_be_named_in_the_next_turn():
    text = "At the beginning of your end step, return target creature card from your graveyard to the battlefield."
    table = at_forty_life().cast(enchantment("Tomb", text))
    cast(table, enchantment("Toll", "Whenever you cast a creature spell, you gain 1 life."))
    next_turn(table)
    assert cast(table, BEAR, "Yes").life == 40


@pytest.mark.parametrize(("same_attack", "life"), [(1, 50), (0, 60)])
def test_reporting_more_attackers_does_not_repeat_a_trigger_on_the_whole_attack(same_attack, life):
    text = (
        "Whenever you attack, you gain 10 life.\nWhenever a creature you control attacks, each opponent loses 1 life."
    )
    table = at_forty_life().cast(enchantment("Drum", text))
    settled(table.do(say.attack("2/2", 4)))
    assert play(table, do.Report("attacked", 2), same_attack).life == life
