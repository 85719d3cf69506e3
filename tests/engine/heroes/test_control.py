"""A permanent that changes sides: the Aura that keeps it there, and who still owns it."""

from tests.engine.heroes.helpers import BLANKS, OGRE, cast, facing, next_turn, settled, sizes, told, use
from tests.engine.table import GIANT, Table, card, creature, sorcery

TEXT = "Enchant creature\nYou control enchanted creature."
LEASH = card("Leash", "Enchantment — Aura", text=TEXT)
PURGE = sorcery("Purge", "Destroy all enchantments.")


def controllers(table):
    return {table.game.face(each).name: each.controller for each in table.game.zones.battlefield}


def test_control_moves_with_the_aura():
    moves = "Whenever a creature an opponent controls enters, attach this Aura to that creature."
    table = Table("gargoyle", OGRE, GIANT, BLANKS, fronts=False).put("top 1")
    cast(table, card("Whim", "Enchantment — Aura", text=f"{TEXT}\n{moves}"), target="Ogre")
    assert controllers(settled(table.put("top 1"))) == {"Whim": 1, "Ogre": 0, "Zombie Giant": 1}
    assert controllers(cast(table, PURGE)) == {"Ogre": 0, "Zombie Giant": 0}


def test_the_host_changes_hands_with_the_aura():
    table = cast(facing(OGRE, rest=BLANKS, heroes=2), LEASH, target="Ogre")
    cast(table, sorcery("Borrow", "Gain control of target enchantment until end of turn."), target="Leash", hero=2)
    assert controllers(table) == {"Leash": 2, "Ogre": 2}
    next_turn(table)
    assert controllers(table) == {"Leash": 1, "Ogre": 1}
    assert controllers(cast(table, PURGE)) == {"Ogre": 0}


def test_a_creature_that_was_taken_later_does_not_follow_the_aura():
    table = cast(facing(OGRE, rest=BLANKS, heroes=3), LEASH, target="Ogre")
    cast(table, sorcery("Steal", "Gain control of target creature."), target="Ogre", hero=3)
    cast(table, sorcery("Take", "Gain control of target enchantment."), target="Leash", hero=2)
    assert controllers(table) == {"Leash": 2, "Ogre": 3}


def test_a_stolen_card_that_speaks_of_its_owner_does_not_mean_the_thief():
    goat = creature("Goat", "2/2", "When Goat dies, its owner creates a 1/1 white Soldier creature token.")
    table = settled(cast(facing(goat, rest=BLANKS), LEASH, target="Goat").destroy("Goat"))
    assert (table.number("Soldier"), table.declared) == (1, [])


def test_a_card_that_a_hero_gave_away_still_rewards_its_owner():
    text = "{T}: Target opponent gains control of Greeter.\n"
    text += "When Greeter leaves the battlefield, its owner creates a 1/1 white Soldier creature token."
    table = settled(use(cast(facing(rest=BLANKS), creature("Greeter", "2/2", text)), "Greeter"))
    assert table.number("Greeter") == 1
    settled(table.destroy("Greeter"))
    assert (table.number("Soldier"), told(table)) == (0, ["create a 1/1 white Soldier token"])


def test_a_borrowed_creature_is_tapped_as_soon_as_its_hero_loses_control():
    text = "Gain control of target creature until end of turn. When you lose control of the creature, tap it."
    table = cast(facing(OGRE), sorcery("Ray", text), target="Ogre")
    cast(table, sorcery("Homecoming", "Each player gains control of all creatures they own."))
    assert [tile.tapped for tile in table.tiles("Ogre")] == [True]


def test_a_hero_takes_a_creature_before_a_boost_that_triggered_with_the_theft():
    boost = "Whenever another creature you control enters, creatures you control get +1/+1 until end of turn."
    theft = "When this creature enters, gain control of target creature until end of turn."
    table = cast(facing(OGRE), creature("Captain", "3/3", boost))
    assert sizes(cast(table, creature("Thief", "3/3", theft), target="Ogre"))["Ogre"] == (6, 6)
