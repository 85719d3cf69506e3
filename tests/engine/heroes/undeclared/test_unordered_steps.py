"""What a hero does with their own cards draws no order, but other cards still feel it."""

import pytest

from engine.actions import Report
from tests.engine.heroes.helpers import at_forty_life, cast, casting, dealt, play, relic, settle, use
from tests.engine.table import card, creature, enchantment, sorcery

FETCH = "Search your library for a basic land card, put it onto the battlefield tapped, then shuffle."
WEIGH = sorcery("Weigh", "You gain life equal to the power of target creature you control.")
LANDFALL = enchantment("Grove", "Whenever a land you control enters, you gain 1 life.")


def counted_five(kind, *others):
    """A hero has said that they have five of what their Avatar's power counts."""
    text = f"Haste, vigilance\nAvatar's power is equal to the number of {kind} you control."
    table = at_forty_life().cast(creature("Avatar", "*/9", text))
    for each in others:
        table.cast(each)
    cast(table, WEIGH, 5, target="Avatar")
    return table


def offered(table):
    """The answers that the bot offers when the Avatar's power is needed again."""
    return [question.default for question in settle(table.do(casting(WEIGH, "Avatar")))]


def test_a_count_of_the_graveyard_is_asked_again_after_an_ability_mills():
    goyf = creature("Goyf", "*/5", "Goyf's power is equal to the number of creature cards in your graveyard.")
    table = at_forty_life().cast(goyf).cast(relic("{T}: Mill two cards."))
    assert dealt(table, "Goyf", 1) == 1
    assert dealt(use(table, "Relic"), "Goyf", 3) == 3


def test_a_land_that_a_hero_sacrifices_for_a_spell_is_seen_to_reach_the_graveyard():
    text = "Whenever a land you control is put into a graveyard from the battlefield, you gain 5 life."
    harrow = sorcery("Harrow", "As an additional cost to cast this spell, sacrifice a land.\nDraw a card.")
    assert cast(at_forty_life().cast(enchantment("Grove", text)), harrow, 1).life == 45


@pytest.mark.parametrize(
    ("kind", "text", "likely"),
    [
        ("lands", FETCH, [6]),
        ("Forests", FETCH, [5]),
        ("lands", "You may put a land card from your hand onto the battlefield.", [5]),
        ("lands", "Return a land you control to its owner's hand.", [5]),
        ("artifacts", "Create a Treasure token.", [6]),
        ("creatures", "Each player sacrifices a creature.", [5]),
        ("creatures", "Spell deals 2 damage to each creature without vigilance.", [5]),
        ("creatures", FETCH, []),
        ("lands", "Create a Treasure token.", []),
        ("lands", "Draw a card.", []),
    ],
)
def test_a_count_of_permanents_is_asked_again_only_if_a_spell_could_have_changed_it(kind, text, likely):
    table = counted_five(kind)
    settle(table.do(casting(sorcery("Spell", text))))
    assert offered(table) == likely


def test_a_reported_land_is_added_to_the_count():
    assert offered(play(counted_five("lands", LANDFALL), Report("land entered", 1, hero=1))) == [6]


def test_a_named_land_is_added_unasked_unless_it_may_have_been_counted():
    table = counted_five("lands").cast(card("Wastes", "Land"))
    assert dealt(table, "Avatar", 0) == 6
    assert offered(table.cast(sorcery("Spell", FETCH))) == [7]
    assert offered(table.cast(card("Forest", "Basic Land — Forest")))


def test_a_base_toughness_of_zero_asks_how_many_undeclared_creatures_died():
    mourner = enchantment("Wake", "Whenever a creature you control dies, you gain 1 life.")
    spell = sorcery("Spell", "Until end of turn, creatures you control have base power and toughness 0/0.")
    assert cast(at_forty_life().cast(mourner), spell, 2).life == 42
