"""The order in which continuous effects and replacement effects apply (613, 616)."""

import pytest

from tests.engine.heroes.helpers import BEAR, at_forty_life, cast, facing, mine, next_turn, settled, use
from tests.engine.table import GIANT, ZOMBIE, card, creature, enchantment, sorcery


def aura(name, text):
    return card(name, "Enchantment — Aura", text=f"Enchant creature\nEnchanted creature {text}.")


FROG = sorcery("Frog", "Until end of turn, target creature loses all abilities and has base power and toughness 1/1.")
BUG = aura("Bug", "loses all abilities and has base power and toughness 0/1")
JUMP = sorcery("Jump", "Target creature gains flying until end of turn.")
WINGS = sorcery("Wings", "Put a flying counter on target creature.")
WIND = enchantment("Wind", "Creatures you control have flying.")


def bear_after(*cards):
    table = cast(facing(), BEAR)
    for each in cards:
        cast(table, each, target="" if each is WIND else "Bear")
    return mine(table, "Bear")


@pytest.mark.parametrize("taker", [FROG, BUG], ids=lambda each: each.name)
@pytest.mark.parametrize("giver", [JUMP, WINGS, WIND, aura("Flight", "has flying")], ids=lambda each: each.name)
def test_a_creature_keeps_only_what_it_gains_after_losing_its_abilities(giver, taker):
    assert "flying" not in bear_after(giver, taker).keywords
    assert "flying" in bear_after(taker, giver).keywords


def test_the_later_base_size_wins():
    assert (bear_after(FROG, BUG).power, bear_after(BUG, FROG).power) == (0, 1)


def test_equipment_dates_from_when_it_was_attached():
    kite = card("Kite", "Artifact — Equipment", text="Equipped creature has flying.\nEquip {1}")
    table = cast(cast(cast(facing(), BEAR), kite), BUG, target="Bear")
    assert "flying" in mine(settled(use(table, "Kite", target="Bear")), "Bear").keywords


def test_what_another_card_forbids_is_not_lost_with_the_abilities():
    assert "can't attack" in bear_after(aura("Peace", "can't attack or block"), FROG).keywords


def test_a_size_that_a_card_defines_comes_before_an_older_effect():
    swarm = creature("Swarm", "*/*", "Swarm's power and toughness are each equal to the number of Zombies you control.")
    table = facing(ZOMBIE, rest=(9, swarm))
    cast(table, enchantment("Awe", "All creatures have base power and toughness 1/1."))
    assert table.put("top 1").sizes("Swarm") == {(1, 1): 1}


def test_creatures_that_gain_the_same_at_different_times_share_a_tile():
    table = cast(facing((2, ZOMBIE)), JUMP, target="1 Zombie")
    waiting = next(tile for tile in table.tiles("Zombie") if "flying" not in tile.keywords)
    cast(cast(table, WIND), JUMP, target=waiting.letter)
    assert [tile.count for tile in table.tiles("Zombie")] == [2]


def test_an_effect_on_creatures_reaches_what_another_effect_animates():
    totem = card("Totem", "Artifact", text="{1}: Totem becomes a 2/2 Bird artifact creature until end of turn.")
    rot = enchantment("Rot", "Creatures you control are Zombies in addition to their other types.")
    lord = enchantment("Banner", "Zombies you control get +1/+1.")
    table = cast(cast(cast(facing(), rot), lord), totem)
    assert mine(settled(use(table, "Totem")), "Totem").power == 3


def test_a_static_ability_that_asks_about_power_sees_an_aura():
    table = cast(facing(), BEAR)
    cast(table, enchantment("Sneak", "Creatures you control with power 2 or less can't be blocked."))
    assert "can't be blocked" in mine(table, "Bear").keywords
    assert "can't be blocked" not in mine(cast(table, aura("Might", "gets +2/+0"), target="Bear"), "Bear").keywords


def test_a_count_of_fliers_sees_an_aura():
    table = cast(cast(facing(), BEAR), aura("Flight", "has flying"), target="Bear")
    cast(table, creature("Pride", "1/1", "Pride gets +1/+1 for each other creature you control with flying."))
    assert mine(table, "Pride").power == 2


FURNACE = enchantment(
    "Furnace", "If a source would deal damage to a permanent or player, it deals double that damage instead."
)


def test_the_heroes_prevent_damage_before_it_is_doubled():
    armor = enchantment("Armor", "If a source would deal damage to you, prevent 1 of that damage.")
    table = cast(cast(at_forty_life(GIANT), FURNACE), armor)
    next_turn(table)
    assert table.life == 40 - (5 - 1) * 2


def test_the_horde_has_damage_doubled_before_any_is_added():
    more = "If a source you control would deal damage to an opponent, it deals that much damage plus 2 instead."
    table = cast(cast(facing(), enchantment("Forge", more)), FURNACE)
    cast(table, sorcery("Zap", "Zap deals 2 damage to each opponent."))
    assert len(table.zone("graveyard")) == 2 * 2 + 2


def test_an_ability_that_has_changed_types_goes_on_when_it_is_lost():
    text = "Each artifact you control is a 4/4 Golem creature in addition to its other types."
    table = cast(cast(facing(), creature("Bard", "3/3", text)), card("Rock", "Artifact"))
    assert mine(cast(table, FROG, target="Bard"), "Rock").power == 4


def test_a_rule_for_creatures_without_flying_binds_one_that_has_lost_it():
    table = at_forty_life(creature("Drake", "2/2", "Flying"))
    cast(table, enchantment("Ditch", "Creatures without flying can't attack."))
    next_turn(cast(table, aura("Weight", "loses flying"), target="Drake"))
    assert table.life == 40


def test_a_gift_to_creatures_with_flying_skips_one_that_has_lost_it():
    table = cast(cast(facing(), creature("Drake", "2/2", "Flying")), FROG, target="Drake")
    cast(table, enchantment("Halo", "Creatures you control with flying have lifelink."))
    assert not mine(table, "Drake").keywords
