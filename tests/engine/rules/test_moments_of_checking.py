"""When a condition or a number is looked at: as a trigger fires, as a source leaves, or in the untap step."""

import pytest
from msgspec.structs import replace

from engine import actions as do
from engine import oracle, view
from tests.engine import say
from tests.engine.table import Table, card, creature, sorcery

ROCKS = (40, card("Rock", "Artifact"))
WOLF = creature("Wolf", "5/5", "At the beginning of your upkeep, each opponent loses 7 life.\nNightbound")
HUMAN = replace(
    creature("Human", "1/1", "At the beginning of your upkeep, each opponent loses 1 life.\nDaybound", kind="Elf"),
    layout="transform",
    back=WOLF,
)


def table_of(*cards, **settings):
    return Table("gargoyle", *cards, ROCKS, life=40, life_per_hero=0, **settings)


def notices(table):
    return [notice.text for notice in view.notices(table.game)]


def test_night_falls_before_upkeep_abilities_trigger():
    table = table_of(HUMAN).put("top 1").until("question").next(0).until("attack")
    assert table.life == 33


def test_before_an_extra_turn_the_hordes_own_spells_keep_the_day():
    table = table_of(HUMAN, sorcery("Again", "Take an extra turn after this one.")).put("top 1")
    table.until("question").next(1).until("attack").until("attack")
    assert (table.game.turn.number, notices(table)) == (2, ["It is day."])


def test_between_set_up_turns_the_heroes_spells_keep_the_day():
    table = table_of(HUMAN, setup=3).put("top 1").until("question").next(1)
    assert (table.game.turn.hero_number, notices(table)) == (2, ["It is day."])


def test_a_source_that_sacrifices_itself_is_read_as_it_last_was():
    text = (
        "When this creature enters, put a charge counter on this creature. Then you may sacrifice it. If you do, each "
        "opponent loses X life, where X is the number of charge counters on this creature."
    )
    assert table_of(creature("Keg", "1/1", text)).put("top 1").life == 39


def test_a_creature_can_exploit_itself():
    text = "Exploit\nWhen this creature exploits a creature, each opponent loses 3 life."
    table = table_of(creature("Skaab", "1/1", text)).put("top 1")
    assert (table.zone("graveyard"), table.life) == (["Skaab"], 37)


def test_training_is_not_undone_by_a_boost_that_resolves_first():
    table = table_of(creature("Crier", "3/1", "Battle cry"), creature("Pupil", "2/2", "Training")).put("top 1")
    assert table.until("attack").sizes("Pupil") == {(4, 3): 1}


def test_the_third_counter_is_seen_among_several_like_triggers():
    text = (
        "Whenever you draw a card, put a +1/+1 counter on this creature.\n"
        "When the third +1/+1 counter is put on this creature, each opponent loses 3 life."
    )
    assert table_of(creature("Monk", "1/1", text)).put("top 1").do(do.Make("draw", 5)).life == 37


def test_whenever_it_means_the_spells_target():
    text = (
        "Target creature you control gets +1/+1 until end of turn. Whenever it deals combat damage to a player this "
        "turn, each opponent loses 5 life."
    )
    assert table_of(creature("Ogre", "2/2"), sorcery("Fury", text)).put("top 1").until("heroes").life == 32


@pytest.mark.parametrize(
    "text",
    [
        "If you control a Dragon, this spell can't be countered.\nDraw four cards.",
        "Team Cloudspire — Draw a card.\nTeam Speed Demons — You gain 2 life.",
    ],
)
def test_what_is_settled_before_a_spell_resolves_is_left_by_hand(text):
    assert oracle.read(sorcery("Spell", text)).by_hand


GHOUL = creature("Ghoul", "2/2", "Undying")


@pytest.mark.parametrize("when", ["", " at the beginning of the next end step"])
def test_a_card_that_has_left_the_graveyard_is_not_mistaken_for_a_like_one(when):
    text = f"Whenever a creature you don't control dies, return it to the battlefield under your control{when}."
    table = table_of((3, GHOUL)).mill(2).put("top 1").cast(card("Urn", "Artifact", text=text)).destroy("ghoul").next()
    assert (table.zone("graveyard").count("Ghoul"), table.number("Ghoul"), table.declared) == (2, 1, ["Urn"])


def test_a_waiting_trigger_goes_by_what_its_source_last_was():
    text = "When this creature enters, it deals damage equal to its power to each opponent."
    table = table_of(creature("Brute", "2/2", text)).next().next(step=True)
    table.do(say.modify("brute", "+3/+3")).destroy("brute").next()
    assert table.life == 35


@pytest.mark.parametrize(
    "text",
    [
        "exile target creature an opponent controls until this creature leaves the battlefield",
        "gain control of target creature for as long as this creature remains on the battlefield",
    ],
)
@pytest.mark.parametrize("target", ["", "guard"])
def test_an_effect_whose_source_has_already_left_never_begins(text, target):
    guard = creature("Guard", "2/2", "Whenever a creature an opponent controls enters, destroy it.")
    table = table_of(guard).put("top 1")
    before = table.game.zones.battlefield
    table.cast(creature("Priest", "2/2", f"When this creature enters, {text}."), target)
    assert table.game.zones.battlefield == before


MUSE = creature("Muse", "2/4", "Untap all permanents you control during each other player's untap step.")


@pytest.mark.parametrize(
    ("text", "tapped"), [("", False), ("At the beginning of your upkeep, tap all creatures you don't control.", True)]
)
def test_untapping_in_another_players_untap_step_comes_before_their_upkeep(text, tapped):
    table = Table("gargoyle", creature("Griffin", "3/3", text), ROCKS, heroes=3).put("top 1").cast(MUSE)
    table.do(say.attack("Muse")).until("attack")
    assert [each.tapped for each in view.hero_cards(table.game)] == [tapped]


def test_the_horde_untaps_in_the_heroes_untap_step():
    table = Table("gargoyle", MUSE, ROCKS, heroes=3).put("top 1").until("attack")
    assert table.tiles("Muse")[0].tapped
    assert not table.until("heroes").tiles("Muse")[0].tapped
