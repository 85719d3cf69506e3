"""What a hero has said of their hand or graveyard is carried on to the next question."""

import pytest

from tests.engine.heroes.helpers import at_forty_life, cast, dealt, sizes_of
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
