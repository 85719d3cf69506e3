"""Which player a hero's card targets."""

import pytest

from engine import view
from engine.errors import Illegal
from tests.engine.heroes.helpers import (
    BEAR,
    BLANKS,
    KILL,
    OGRE,
    at_forty_life,
    cast,
    casting,
    facing,
    facing_a_giant,
    facing_four_zombies,
    flipping,
    mine,
    next_turn,
    settled,
)
from tests.engine.table import ZOMBIE, card, creature, enchantment, sorcery

SCOUR = card("Scour", "Instant", text="Target player mills two cards.")
SHELTER = enchantment("Shelter", "You have hexproof.")


def test_a_hero_with_protection_from_everything_is_no_target():
    table = flipping(sorcery("Drain", "Target opponent loses 3 life."), rest=BLANKS)
    table.cast(sorcery("Veil", "You gain protection from everything until your next turn."))
    assert table.until("heroes").life == 30


def test_the_horde_can_be_named_for_each_of_several_targets():
    table = facing_four_zombies()
    life = table.life
    table.cast(sorcery("Gift", "Target player draws a card. Target player gains 2 life."), "horde; horde")
    assert (len(table.zone("hand")), table.life) == (1, life)


@pytest.mark.parametrize(("target", "milled", "todo"), [("", 2, []), ("me", 0, [1]), ("seat 2", 0, [2])])
def test_a_hero_can_be_the_target_player(target, milled, todo):
    table = flipping(heroes=2).cast(SCOUR, target)
    assert len(table.zone("graveyard")) == milled
    assert [hero for hero, _ in table.todo] == todo


def test_a_hero_is_refused_as_a_target_opponent():
    with pytest.raises(Exception, match="can't target a hero"):
        flipping().cast(sorcery("Drain", "Target opponent loses 2 life."), "me")


def test_the_horde_and_a_creature_are_named_together():
    fork = sorcery("Fork", "Fork deals 2 damage to target player and 2 damage to target creature.")
    table = flipping().put("top").cast(fork, "horde; corpse")
    assert table.number("Walking Corpse") == 0
    assert len(table.zone("graveyard")) == 3


def test_the_horde_is_not_the_controller_of_a_spell_that_it_did_not_cast():
    text = "Counter target spell. Its controller may draw up to two cards at the beginning of the next turn's upkeep."
    table = cast(flipping(rest=BLANKS), card("Denial", "Instant", text=text))
    next_turn(table)
    assert len(table.game.zones.library) == 39


def test_a_hero_can_curse_themself():
    curse = card(
        "Hex",
        "Enchantment — Aura Curse",
        text="Enchant player\nAt the beginning of enchanted player's upkeep, that player loses 1 life.",
    )
    assert [each.cursed for each in flipping().cast(curse, "me").game.zones.battlefield] == [1]


def test_cards_named_in_the_hordes_graveyard_make_it_the_target_player():
    text = "Target player shuffles any number of target cards from their graveyard into their library."
    assert flipping().mill(2).cast(sorcery("Loam", text), "1 corpse").zone("graveyard") == ["Walking Corpse"]


@pytest.mark.parametrize(("target", "heroes", "hordes"), [("", [1, 2], 0), ("horde", [1, 2], 0), ("seat 2", [1], 1)])
def test_any_player_can_be_the_one_left_out(target, heroes, hordes):
    gift = sorcery("Gift", "Each player other than target player creates a 3/3 green Beast creature token.")
    table = facing(ZOMBIE, heroes=2).cast(gift, target)
    assert sorted(each.hero for each in view.hero_cards(table.game)) == heroes
    assert table.number("Beast") == hordes


@pytest.mark.parametrize(("answer", "milled"), [(None, 2), (1, 2), (2, 0)])
def test_a_trigger_that_may_mill_a_player_asks_which(answer, milled):
    digger = creature("Digger", "1/1", "Whenever another creature dies, you may have target player mill two cards.")
    table = facing(ZOMBIE, heroes=2).cast(digger).destroy("Zombie")
    assert table.game.asking.question.options == ("The Horde", "You")
    assert len(table.next(answer).zone("library")) == 40 - milled


def test_targets_of_different_players():
    purge = sorcery("Purge", "Exile up to two target creatures controlled by different players.")
    table = facing(creature("Rat", "1/1"), creature("Bat", "1/1")).cast(BEAR)
    with pytest.raises(Illegal):
        table.cast(purge, "Rat; Bat")
    table.cast(purge, "Rat; Bear")
    assert ([tile.card.name for tile in view.tiles(table.game)], table.declared) == (["Bat"], [])


@pytest.mark.parametrize(("target", "drawn"), [("horde", 0), ("horde, horde", 2)])
def test_the_horde_typed_twice_is_both_the_player_and_the_target_of_the_damage(target, drawn):
    order = sorcery("Order", "Target player draws two cards. Order deals 3 damage to any target.")
    table = cast(facing_a_giant(), order, target=target)
    assert (len(table.zone("hand")), len(table.zone("graveyard"))) == (drawn, 3)


@pytest.mark.parametrize("target", ["target nonbasic land an opponent controls", "up to one target artifact"])
def test_its_controller_is_not_the_hero_when_their_trigger_had_no_target(target):
    text = f"When this creature enters, destroy {target}. Its controller loses 3 life."
    table = settled(at_forty_life().cast(creature("Wrecker", "2/2", text)))
    assert table.life == 40


def test_the_player_typed_with_a_card_goes_to_its_cast_trigger():
    titan = creature("Titan", "9/9", "When you cast this spell, target player loses 3 life.")
    table = facing(heroes=2)
    life, library = table.life, len(table.game.zones.library)
    cast(table, titan, target="seat 2")
    assert (table.life, len(table.game.zones.library)) == (life - 3, library)


def test_a_card_that_cannot_target_the_horde_that_was_typed_still_takes_a_target():
    table = cast(at_forty_life(ZOMBIE), KILL, "Zombie", target="horde")
    assert not table.number("Zombie")


def test_an_opponent_who_is_only_chosen_is_no_target():
    table = facing(SHELTER)
    before = len(table.game.zones.library)
    cast(table, sorcery("Stray", "Stray deals 3 damage to an opponent chosen at random."))
    assert len(table.game.zones.library) == before - 3
    table = flipping(
        sorcery("Stray", "Stray deals 3 damage to an opponent chosen at random."), life=20, life_per_hero=0
    )
    next_turn(cast(table, SHELTER))
    assert table.life == 17


def test_what_must_target_an_opponent_does_nothing_if_all_have_hexproof():
    drain = "target opponent loses 2 life and you gain 2 life."
    table = facing(SHELTER, life=20, life_per_hero=0)
    assert "hexproof" in str(table.refuse(casting(sorcery("Sip", drain.capitalize()))))
    cast(table, creature("Leech", "1/1", f"When this creature enters, {drain}"))
    assert table.life == 20
    table = flipping(sorcery("Sip", "Target opponent loses 2 life. Create a 2/2 green Bear creature token."))
    next_turn(cast(table, SHELTER))
    assert table.number("Bear") == 0


def test_a_hero_typed_for_one_mode_does_not_cost_another_its_target():
    text = "Choose two —\n• Target creature gets +2/+2 until end of turn.\n• Target player loses 3 life."
    table = cast(cast(at_forty_life(), BEAR), sorcery("Command", text), "Bear", target="me")
    assert (mine(table, "Bear").power, table.life) == (4, 37)


def test_a_horde_with_hexproof_is_not_any_target():
    bolt = sorcery("Bolt", "Bolt deals 5 damage to any target.")
    table = facing(SHELTER, OGRE)
    before = len(table.game.zones.library)
    assert "hexproof" in str(table.refuse(casting(bolt, "horde"), Illegal))
    cast(cast(table, bolt), bolt)
    assert (table.number("Ogre"), len(table.game.zones.library)) == (0, before)


def test_a_curse_cannot_be_cast_on_a_horde_with_hexproof():
    curse = card("Hex", "Enchantment — Aura Curse", text="Enchant player")
    table = facing(SHELTER)
    assert "hexproof" in str(table.refuse(casting(curse), Illegal))
    assert cast(table, curse, target="me").declared == ["Hex"]


def test_a_hero_can_be_the_target_player_of_words_that_are_left_to_its_caster():
    text = "Draw a card for each creature target player controls, then draw a card for each creature another target"
    table = cast(facing(heroes=2), sorcery("Mastery", f"{text} player controls."), target="seat 2")
    assert table.game.turn.hero_spells
