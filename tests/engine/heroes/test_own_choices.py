"""Choices that a hero makes among their own permanents, and the order of their triggers."""

import pytest

from engine import view
from engine.errors import Ambiguous
from tests.engine.table import REST, Table, card, creature

BEAR = creature("Bear", "2/2", kind="Bear")


def game():
    return Table("gargoyle", REST, fronts=False, flips=1, flips_per_hero=0)


def offered(table, what, target=""):
    with pytest.raises(Ambiguous) as menu:
        table.cast(what, target)
    return [label.split()[0] for label, _ in menu.value.options]


def sizes(table):
    return {each.card.name: (each.power, each.toughness) for each in view.hero_cards(table.game)}


def test_a_permanent_is_named_as_the_target_of_its_own_trigger():
    snipe = creature("Snipe", "4/4", "When this creature enters, return target nonland permanent to its owner's hand.")
    assert game().put("top 1").cast(BEAR).cast(snipe, "Snipe").declared == ["Bear"]


def test_a_copy_of_another_target_is_not_a_copy_of_the_first():
    text = "When this enchantment enters, target artifact becomes a copy of another target permanent you control."
    table = game().cast(card("Rock", "Artifact")).cast(BEAR)
    assert offered(table, card("Mould", "Enchantment", text=text), "Rock") == ["Bear", "Mould", "An"]


def test_bolster_offers_the_least_declared_creature_first():
    table, aid = game().cast(BEAR).cast(creature("Ox", "4/4")), card("Aid", "Instant", text="Bolster 2.")
    assert offered(table, aid) == ["Bear", "An"]
    assert sizes(table.cast(aid, choices=(1,))) == {"Bear": (4, 4), "Ox": (4, 4)}


def test_tokens_arrive_in_time_for_a_boost_that_triggers_with_them():
    text = "Whenever another creature you control enters, creatures you control get +1/+1 until end of turn."
    maker = creature("Maker", "2/2", "When this creature enters, create a 1/1 white Soldier creature token.")
    assert sizes(game().cast(creature("Captain", "2/2", text)).cast(maker))["Soldier"] == (3, 3)


def test_a_creature_can_be_made_to_fight_the_source_of_the_ability():
    text = "When this creature enters, target creature you control fights another target creature."
    table = game().cast(BEAR).cast(creature("Tracker", "1/1", text), "Bear", choices=(1,))
    assert table.declared == ["Bear"]
