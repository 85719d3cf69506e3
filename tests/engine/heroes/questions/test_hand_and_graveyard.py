"""What a hero has said of their hand or graveyard is carried on to the next question."""

import pytest

from engine import actions as do
from tests.engine import say
from tests.engine.heroes.helpers import OGRE, at_forty_life, cast, dealt, settle, sizes_of, use
from tests.engine.table import creature, enchantment, sorcery

SORCERER = creature(
    "Sorcerer", "*/*", "Sorcerer's power and toughness are each equal to the number of cards in your hand."
)


def test_a_creature_that_counts_the_hand_survives_a_new_hand_unasked():
    table = cast(
        cast(at_forty_life(), SORCERER), sorcery("Wheel", "Each player discards their hand, then draws seven cards.")
    )
    assert sizes_of(table, "Sorcerer") == [(7, 7)]


def test_what_a_hero_said_of_their_graveyard_for_a_size_is_offered_for_an_effect():
    table = at_forty_life().cast(creature("Lich", "2/2", "Lich gets +1/+1 for each creature card in your graveyard."))
    table.cast(enchantment("Dirge", "Whenever you attack, you gain 1 life for each creature card in your graveyard."))
    assert dealt(table, "Lich", 7) == 9
    assert table.life == 47


@pytest.mark.parametrize(
    "text",
    [
        "Return to your hand all creature cards in your graveyard that were put there from anywhere this turn.",
        "Choose up to four target creature cards in your graveyard that were put there from the battlefield this turn. "
        "Return them to the battlefield.",
    ],
)
def test_cards_in_a_graveyard_that_are_returned_leave_it(text):
    watcher = enchantment("Tomb", "Whenever a creature card leaves your graveyard, you gain 1 life.")
    assert cast(cast(at_forty_life(), watcher), sorcery("Recall", text), 2).life == 42


def test_a_blocker_that_counts_the_graveyard_is_asked_about_again_after_a_discard_for_a_cost():
    table = at_forty_life(OGRE).cast(creature("Troll", "2/1", "Discard a creature card: Put a +1/+1 counter on Troll."))
    table.cast(creature("Lich", "2/2", "Lich gets +1/+1 for each creature card in your graveyard."))
    while table.game.phase != "attack":
        settle(table.next())
    settle(table.do(say.block("Ogre by Lich")), 3)
    settle(use(table, "Troll"), 4)
    settle(table.next(), 4)
    assert sizes_of(table, "Lich") == [(6, 6)]


def a_wounded_lich(*others):
    """Its hero has just said that they have three creature cards in their graveyard."""
    table = at_forty_life().cast(creature("Lich", "2/2", "Lich gets +1/+1 for each creature card in your graveyard."))
    for each in others:
        table.cast(each)
    settle(table.do(say.modify("Lich", "-2/-2")), 3)
    return table


def test_a_graveyard_is_counted_again_after_a_dead_creature_has_come_back():
    table = a_wounded_lich(creature("Ghoul", "2/2", "Undying"))
    table.destroy("Ghoul")
    while table.game.asking.question:
        table.do(do.Next(2 if sizes_of(table, "Ghoul") else 4))
    assert sizes_of(table, "Lich") == [(2, 2)]


def test_a_graveyard_is_counted_again_after_a_report():
    table = a_wounded_lich(enchantment("Tomb", "Whenever a creature card leaves your graveyard, you gain 1 life."))
    settle(table.do(do.Report("left graveyard", 2, hero=1)), 1)
    assert sizes_of(table, "Lich") == [(1, 1)]


@pytest.mark.parametrize(
    ("text", "buried"),
    [
        ("{1}: Return this card from your graveyard to the battlefield.", 2),
        ("Embalm {1}", 2),
        ("{1}, Discard this card: You gain 3 life.", 4),
    ],
)
def test_a_graveyard_is_counted_again_after_an_ability_from_there_or_from_the_hand(text, buried):
    table = cast(a_wounded_lich(), creature("Pest", "1/1", text), "{1}", buried)
    assert sizes_of(table, "Lich") == [(buried, buried)]


def test_an_x_that_two_effects_use_is_asked_for_once():
    text = "You draw X cards and you lose X life, where X is the number of creature cards in your graveyard."
    watched = at_forty_life().cast(enchantment("Muse", "Whenever you draw a card, you gain 2 life."))
    assert cast(watched, sorcery("Augury", text), 4).life == 44


def test_the_x_of_a_chosen_players_graveyard_is_asked_for_once():
    text = "You draw X cards and you lose X life, where X is the number of creature cards in target player's graveyard."
    assert cast(at_forty_life(), sorcery("Augury", text), "You", 4).life == 36


def test_a_size_that_is_asked_in_the_cards_own_words_is_asked_again_after_a_spell():
    text = (
        "Drake's power is equal to the total number of instant and sorcery cards you own in exile and in your "
        "graveyard."
    )
    table = cast(at_forty_life(), creature("Drake", "*/4", text))
    assert dealt(table, "Drake", 2) == 2
    cast(table, sorcery("Rally", "You gain 1 life."))
    assert dealt(table, "Drake", 3) == 3
