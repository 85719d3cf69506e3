"""A hero's amass."""

from engine import view
from tests.engine.table import REST, Table, enchantment, sorcery


def test_a_token_that_is_made_in_place_of_the_army_gets_no_counters():
    visit = enchantment(
        "Visit",
        "If one or more creature tokens would be created under your control, "
        "that many 4/4 white Angel creature tokens with flying are created instead.",
    )
    game = Table("gargoyle", REST, fronts=False).cast(visit).cast(sorcery("Muster", "Amass Zombies 2.")).next(0)
    assert [each.power for each in view.hero_cards(game.game) if each.card.name == "Angel"] == [4]
