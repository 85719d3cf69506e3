"""An attack that the heroes send in parts is one combat, or the table is told what it missed (H9)."""

import pytest

from engine import events
from engine.events import LeftByHand
from tests.engine import say
from tests.engine.heroes.helpers import (
    BEAR,
    BLANKS,
    KIN,
    at_forty_life,
    cast,
    dealt,
    facing,
    facing_a_giant,
    next_turn,
    powers,
    relic,
    settle,
)
from tests.engine.table import ZOMBIE, Table, creature, enchantment, sorcery


def raiders(keyword=""):
    spoils = "Whenever one or more creatures you control deal combat damage to a player, you gain 1 life."
    table = facing(ZOMBIE, heroes=2).cast(enchantment("Spoils", spoils))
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


@pytest.mark.parametrize(("same", "gained"), [(1, 11), (0, 22)])
def test_an_attack_is_asked_about_once_whether_it_is_the_same_combat(same, gained):
    text = (
        "Whenever you attack, you gain 1 life.\n"
        "Whenever one or more creatures you control deal combat damage to a player, you gain 10 life."
    )
    table = at_forty_life().cast(enchantment("Banner", text)).cast(BEAR).cast(KIN)
    assert not settle(table.do(say.attack("Bear")))
    assert (len(settle(table.do(say.attack("Kin")), same)), table.life) == (1, 40 + gained)


def test_a_count_of_all_attackers_is_marked_if_a_teammate_attacked_first():
    text = "Whenever you attack, each opponent loses life equal to the number of creatures attacking them."
    table = Table("gargoyle", BLANKS, heroes=2).cast(enchantment("Volley", text)).cast(BEAR).cast(KIN, hero=2)
    table.do(say.attack("Kin", hero=2)).do(say.attack("Bear"))
    assert "same combat" in table.game.asking.question.text
    assert "in parts" in table.next(1).happened(events.LeftByHand)[0].text
    assert len(table.zone("library")) == 40 - 3 - 2 - 1


def test_a_boost_from_a_later_part_of_an_attack_is_pointed_out_for_the_earlier_part():
    text = "Whenever this creature attacks, creatures you control get +1/+1 until end of turn."
    table = cast(cast(cast(facing(ZOMBIE), KIN), BEAR), creature("Captain", "2/2", text))
    assert dealt(table, "Kin") == 3
    assert dealt(table, "Bear") == 2
    assert not table.happened(LeftByHand)
    assert dealt(table, "Captain") == 3
    assert "up to 2 more damage" in table.happened(LeftByHand)[0].text


def test_until_end_of_combat_ends_for_a_creature_at_home_unless_it_joins_the_attack():
    text = "Whenever this creature attacks, creatures you control get +2/+0 until end of combat."
    table = cast(cast(facing_a_giant(), BEAR), creature("Herald", "1/1", text))
    assert dealt(table, "Herald") == 3
    assert powers(table) == {"Bear": 2, "Herald": 1}
    assert dealt(table, "Bear") == 4


def test_a_boost_from_an_earlier_parts_damage_is_pointed_out():
    text = "Whenever this creature deals combat damage to a player, put a +1/+1 counter on each creature you control."
    table = cast(cast(facing_a_giant(), BEAR), creature("Herald", "1/1", text))
    dealt(table, "Herald")
    dealt(table, "Bear", 1)
    assert "boosted Bear" in table.happened(LeftByHand)[0].text


def test_a_boost_for_those_that_attack_reaches_each_part_of_the_attack_once():
    text = "Whenever one or more creatures you control attack, they get +2/+2 until end of turn."
    table = cast(cast(cast(at_forty_life(), relic(text)), BEAR), KIN)
    next_turn(table)
    assert (dealt(table, "Bear"), dealt(table, "Kin"), powers(table)["Bear"]) == (4, 5, 4)


def test_a_boost_that_depends_on_the_whole_attack_is_marked_if_that_comes_in_parts():
    text = "Whenever you attack with two or more creatures, put a +1/+1 counter on each of those creatures."
    table = cast(cast(cast(at_forty_life(), relic(text)), BEAR), KIN)
    next_turn(table)
    dealt(table, "Bear")
    assert "in parts" in table.do(say.attack("Kin")).next(1).happened(LeftByHand)[0].text


def test_a_trigger_that_reads_all_the_attackers_is_marked_if_they_come_in_parts():
    text = "Whenever one or more creatures you control attack, you gain life equal to their total power."
    table = cast(cast(cast(at_forty_life(), relic(text)), BEAR), KIN)
    next_turn(table)
    dealt(table, "Bear")
    assert "in parts" in table.do(say.attack("Kin")).next(1).happened(LeftByHand)[0].text


def test_a_boost_to_attackers_reaches_each_part_of_the_attack_and_no_later_combat():
    table = at_forty_life().cast(creature("Cub", "1/1", "Haste"))
    table.cast(sorcery("Blast", "Attacking creatures you control get +2/+0 until end of turn."))
    assert [dealt(table, each) for each in ("Cub", "2/2", "Cub", "2/2")] == [3, 4, 3, 2]


def test_a_boost_that_counts_the_attackers_is_left_by_hand_for_a_later_part():
    rally = "Attacking creatures you control get +X/+X until end of turn, where X is the number of attacking creatures."
    table = at_forty_life().cast(sorcery("Rally", rally))
    assert dealt(table, "2/2") == 3
    assert table.do(say.attack("1/1")).next().happened(LeftByHand)


@pytest.mark.parametrize("parts", [("Liberator", "2/2"), ("2/2", "Liberator")])
def test_a_trigger_on_damage_that_boosts_the_attackers_is_left_by_hand_for_an_attack_in_parts(parts):
    text = "Whenever this creature deals combat damage to a player, put a +1/+1 counter on each attacking creature"
    table = at_forty_life().cast(creature("Liberator", "2/3", f"First strike\n{text} you control."))
    dealt(table, parts[0])
    assert table.do(say.attack(parts[1])).next().happened(LeftByHand)


@pytest.mark.parametrize(("hero", "warned"), [(1, True), (2, False)])
def test_a_boost_that_is_too_late_for_attackers_given_by_size_is_left_by_hand(hero, warned):
    text = "Haste\nWhenever this creature attacks, creatures you control get +3/+3 until end of turn."
    table = facing(heroes=2, rest=BLANKS).cast(creature("Ibex", "3/3", text))
    table.do(say.attack("2/2", hero=hero)).do(say.attack("Ibex"))
    if warned:
        table.next()
    assert bool(table.happened(LeftByHand)) == warned


@pytest.mark.parametrize(
    ("parts", "marked"),
    [(("2/2", "Rider"), True), (("Rider", "Lancer"), True), (("Rider", "Bear"), False), (("Rider", "2/2"), False)],
)
def test_counters_from_first_strike_damage_are_marked_if_another_part_gets_them_out_of_order(parts, marked):
    text = "Whenever Rider deals combat damage to a player, put a +1/+1 counter on each other creature you control."
    table = facing(ZOMBIE).cast(creature("Rider", "4/4", f"First strike\n{text}"))
    table.cast(creature("Lancer", "3/3", "Double strike")).cast(BEAR)
    settle(table.do(say.attack(parts[0])))
    assert bool(table.do(say.attack(parts[1])).game.asking.question) == marked
    assert not marked or any(isinstance(each, LeftByHand) for each in table.next(1).events)


@pytest.mark.parametrize(("second", "warned"), [("2 2/2", True), ("2/2", False)])
def test_a_static_boost_that_a_later_part_turns_on_is_too_late_for_attackers_given_by_size(second, warned):
    text = (
        "Whenever a creature you control attacks, put a quest counter on Relic.\n"
        "As long as Relic has four or more quest counters on it, creatures you control get +5/+5."
    )
    table = cast(at_forty_life(), relic(text))
    dealt(table, "2 1/1")
    dealt(table, second)
    assert any("5 more damage each" in each.text for each in table.happened(events.LeftByHand)) == warned
