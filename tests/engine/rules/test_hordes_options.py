"""What the Horde does with modes, "may" and "up to", and with a choice that takes in both sides' cards."""

import pytest

from engine.events import LeftByHand
from tests.engine.table import CORPSE, REST, ZOMBIE, Table, card, creature, sorcery

ROCKS = (30, card("Rock", "Artifact"))


def table_of(*cards, ruleset="gargoyle", **settings):
    return Table(ruleset, *cards, ROCKS, life=40, life_per_hero=0, **settings)


def orders(table):
    return " ".join(text for _, text in table.todo)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "mode",
    [
        "Return target Elf card from your graveyard to your hand.",
        "Create a token that's a copy of target Elf you control.",
    ],
)
def test_a_mode_with_no_target_is_not_chosen(mode, seed):
    charm = sorcery("Charm", f"Choose one —\n• {mode}\n• Each opponent loses 3 life.")
    assert table_of(charm, seed=seed).until("heroes").life == 37


def test_each_mode_has_its_own_target_player():
    text = "Choose two —\n• Target player draws a card.\n• Target player loses 3 life."
    table = table_of(sorcery("Command", text)).until("heroes")
    assert (table.life, table.number("Rock")) == (37, 1)


def test_a_card_from_a_graveyard_is_a_heros_if_the_horde_has_none():
    spell = sorcery("Dig", "Put a creature card from a graveyard onto the battlefield under your control.")
    assert table_of(spell).until("question").next(3).next(3).until("heroes").life == 37


def test_one_card_from_among_both_sides_is_one():
    text = (
        "Destroy all creatures, then return a creature card put into a graveyard this way to the battlefield "
        "under your control."
    )
    table = table_of(CORPSE, sorcery("Cull", text)).put("top 1").until("attack")
    assert (table.number("Walking Corpse"), "give" in orders(table)) == (1, False)


def test_up_to_one_card_of_its_own_graveyard_is_exiled():
    text = "Exile up to one target creature card from your graveyard. If you do, each opponent loses 3 life."
    table = table_of(CORPSE, sorcery("Rite", text)).mill(1).until("heroes")
    assert (table.zone("exile"), table.life) == (["Walking Corpse"], 37)


def test_an_empty_hand_can_be_exiled():
    spell = sorcery("Purge", "You may exile your hand. If you do, each opponent loses 3 life.")
    assert table_of(spell).until("heroes").life == 37


@pytest.mark.parametrize(("size", "then"), [("1/1", (2, 1)), ("5/5", (5, 5))])
def test_a_new_base_size_is_taken_only_if_it_is_no_smaller(size, then):
    text = (
        "Whenever another creature you control enters, you may change this creature's base power and toughness to "
        "that creature's power and toughness until end of turn."
    )
    table = table_of(creature("Mimic", "2/1", text), creature("Model", size)).put("top 1").until("attack")
    assert table.sizes("Mimic") == {then: 1}


def test_a_second_may_does_not_rest_on_the_first():
    text = "When this creature enters, you may have each opponent lose 1 life, and you may put a +1/+1 counter on ~."
    knight = creature("Knight", "1/1", text.replace("~", "this creature"), kind="Human")
    tables = (table_of(knight, ruleset="classic", seed=seed).put("top 1") for seed in range(16))
    assert any(table.life == 40 and table.sizes("Knight") == {(2, 2): 1} for table in tables)


def test_provoke_is_used():
    assert "must block" in orders(table_of(creature("Bully", "3/3", "Provoke")).until("attack"))


def test_an_optional_role_goes_on_its_own_creature():
    spell = sorcery("Crown", "Create a Monster Role token attached to up to one target creature you control.")
    assert table_of(CORPSE, spell).put("top 1").until("attack").sizes("Walking Corpse") == {(3, 3): 1}


def test_a_token_card_counts_as_a_discarded_card():
    text = "Draw a card, then discard a card. Each opponent loses 1 life for each card you've discarded this turn."
    assert table_of(sorcery("Loot", text), ZOMBIE).until("heroes").life == 39


BREAKER = creature(
    "Breaker",
    "0/3",
    "Whenever a creature an opponent controls becomes the target of a spell or ability you control, gain control of "
    "that creature.",
)
CHILL = sorcery("Chill", "Tap target creature an opponent controls.")


def test_the_hordes_own_targeting_sets_off_its_trigger():
    table = table_of(BREAKER, CHILL).put("top 1").cast(creature("Bear", "2/2", kind="Bear"))
    assert table.until("question").next(0).until("attack").number("Bear") == 1


def test_that_trigger_is_by_hand_for_an_undeclared_target():
    table = table_of(BREAKER, CHILL).put("top 1").next().next()
    assert [event.source for event in table.happened(LeftByHand)] == ["Breaker"]


def test_a_type_that_is_to_be_harmed_is_not_the_hordes_own():
    purge = sorcery("Purge", "Destroy all creatures of the creature type of your choice.")
    table = Table("gargoyle", ZOMBIE, purge, REST, flips=1, flips_per_hero=0).put("top 1")
    table.cast(creature("Scout", "1/1", kind="Elf")).until("attack")
    assert (table.number("Zombie"), table.declared) == (1, [])


def test_it_pays_nothing_for_an_effect_that_has_no_target():
    text = "When this creature enters, you may sacrifice another creature. If you do, counter target spell."
    table = table_of(ZOMBIE, creature("Nullifier", "2/3", text)).put("top 1").until("heroes")
    assert (table.number("Zombie"), table.number("Nullifier")) == (1, 1)


def test_it_pays_nothing_to_become_prepared():
    text = "When this creature attacks, you may exile two cards from your graveyard. If you do, it becomes prepared."
    table = table_of((2, CORPSE), creature("Scholar", "1/1", text)).mill(2).until("heroes")
    assert (table.life, table.zone("exile")) == (39, [])
