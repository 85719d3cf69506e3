"""Connectives, delays and amounts of a few words, each played on a made-up card."""

import pytest

from tests.engine.oracle.test_effects_played import game, resolved
from tests.engine.table import ZOMBIE, card, creature, sorcery


def test_a_delay_until_the_next_turn_passes_over_this_end_step():
    text = "Create a 1/1 green Elf creature token. At the beginning of the end step on your next turn, sacrifice it."
    table = game(sorcery("Sprout", text)).until("heroes")
    assert table.number("Elf") == 1
    assert table.until("heroes").number("Elf") == 0


@pytest.mark.parametrize("keyword", ["", "Modular 1"])
def test_if_it_does_not_answers_the_condition_before(keyword):
    text = (
        "Whenever this creature attacks, you gain 1 life if it has a +1/+1 counter on it. "
        "If it doesn't, put a +1/+1 counter on it."
    )
    table = game(creature("Mayor", "1/1", f"{keyword}\n{text}".strip())).until("heroes")
    assert table.sizes("Mayor") == {(2, 2): 1}


@pytest.mark.parametrize(("kind", "left"), [("God", 0), ("Elf", 1)])
def test_protection_from_one_kind_of_creature(kind, left):
    warden = creature("Warden", "1/1", "Protection from Elf creatures")
    burner = creature("Burner", "2/2", "When this creature enters, it deals 1 damage to each other creature.", kind)
    assert game(warden, burner, play=1).until("attack").number("Warden") == left


def test_protection_from_a_kind_of_creature_does_not_stop_a_kindred_spell():
    warden = creature("Warden", "1/1", "Protection from Elf creatures")
    blast = card("Blast", "Kindred Sorcery — Elf", text="Blast deals 1 damage to each creature.")
    assert resolved(warden, blast, play=1).number("Warden") == 0


def test_the_greatest_power_may_be_in_the_graveyard():
    text = (
        "This creature gets +X/+0, where X is the greatest power among other Zombies you control "
        "and Zombie cards in your graveyard."
    )
    table = game(creature("Heir", "1/1", text), ZOMBIE, creature("Hulk", "7/7"), play=2, buried=1)
    assert table.sizes("Heir") == {(8, 1): 1}


def test_the_greatest_power_or_toughness():
    text = "Whenever this creature attacks, it gets +X/+0 until end of turn, where X is the greatest power and/or "
    muscle = creature("Muscle", "1/1", f"{text}toughness among other creatures you control.")
    assert game(muscle, creature("Lump", "0/5"), play=2).until("attack").sizes("Muscle") == {(6, 1): 1}


@pytest.mark.parametrize(("heroes", "life"), [(1, 26), (2, 17)])
def test_a_third_of_a_life_total_is_rounded_up(heroes, life):
    table = resolved(sorcery("Ravage", "Each opponent loses a third of their life, rounded up."), heroes=heroes)
    assert table.life == life


def test_no_creature_convokes_for_the_horde():
    text = "Convoke\nThis creature enters with two +1/+1 counters on it for each creature that convoked it."
    assert resolved(ZOMBIE, creature("Saur", "6/6", text), play=1).sizes("Saur") == {(6, 6): 1}


def test_no_counters_are_removed_every_other_turn():
    text = (
        "At the beginning of your first main phase, remove all flood counters from this creature. If no counters were "
        "removed this way, put a flood counter on this creature. Otherwise, each opponent loses 3 life."
    )
    table = game(creature("Tide", "0/2", text), play=1)
    assert [table.until("heroes").life for _ in range(4)] == [40, 37, 37, 34]


def test_a_token_enters_attacking_each_player_who_is_attacked():
    text = (
        "Whenever you attack a player, create a 1/1 green Elf creature token. "
        "The token enters tapped and attacking that player."
    )
    assert game(creature("Caller", "2/2", text), play=1).until("heroes").life == 37
