"""What a hero does with their own cards draws no order, but other cards still feel it."""

from tests.engine.heroes.helpers import at_forty_life, cast, dealt, relic, use
from tests.engine.table import creature, enchantment, sorcery


def test_a_count_of_the_graveyard_is_asked_again_after_an_ability_mills():
    goyf = creature("Goyf", "*/5", "Goyf's power is equal to the number of creature cards in your graveyard.")
    table = at_forty_life().cast(goyf).cast(relic("{T}: Mill two cards."))
    assert dealt(table, "Goyf", 1) == 1
    assert dealt(use(table, "Relic"), "Goyf", 3) == 3


def test_a_land_that_a_hero_sacrifices_for_a_spell_is_seen_to_reach_the_graveyard():
    text = "Whenever a land you control is put into a graveyard from the battlefield, you gain 5 life."
    harrow = sorcery("Harrow", "As an additional cost to cast this spell, sacrifice a land.\nDraw a card.")
    assert cast(at_forty_life().cast(enchantment("Grove", text)), harrow, 1).life == 45
