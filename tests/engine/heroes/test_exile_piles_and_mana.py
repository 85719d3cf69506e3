"""A hero's cards that cast from exile, leave a choice to the Horde, or spend counters for mana."""

import pytest

from engine import actions as do
from engine import view
from tests.engine.table import REST, Table, card, creature


def game():
    return Table("gargoyle", REST, heroes=2, fronts=False, flips=1, flips_per_hero=0)


@pytest.mark.parametrize("owner", [1, 2])
def test_a_hero_casts_a_declared_card_that_they_exiled(owner):
    text = (
        "When this creature enters, exile another target creature until this creature leaves the battlefield. "
        "You may cast that card for as long as it remains exiled."
    )
    table = game().cast(card("Bear", "Creature", "2/2"), hero=owner).cast(creature("Captor", "2/3", text), "Bear")
    assert table.declared == ["Captor"]
    (watch,) = view.watches(table.game)
    table.do(do.Report(watch.key, hero=1)).do(do.Next(1))
    assert {each.card.name: each.hero for each in view.hero_cards(table.game)} == {"Captor": 1, "Bear": 1}
    assert table.destroy("Captor").declared == ["Bear"]


def test_a_mana_ability_spends_its_counter():
    text = (
        "This artifact enters with three charge counters on it.\n"
        "{T}, Remove a charge counter from this artifact: Add one mana of any color."
    )
    table = game().cast(card("Flask", "Artifact", text=text))
    table.do(do.Activate(view.hero_cards(table.game)[0].serial, 0, hero=1))
    (flask,) = view.hero_cards(table.game)
    assert (flask.counters, flask.tapped) == ((("charge", 2),), True)


@pytest.mark.parametrize(
    ("choice", "order"),
    [
        ("An opponent separates those cards into two piles.", "separate those cards into two piles"),
        ("Separate them into two piles. An opponent chooses one of those piles.", "choose one of those piles"),
    ],
)
def test_the_hordes_choice_among_a_heros_piles_is_ordered(choice, order):
    text = f"Reveal the top four cards of your library. {choice} Put one pile into your hand."
    assert (1, f"{order} at random, for the Horde") in game().cast(card("Sift", "Instant", text=text)).todo
