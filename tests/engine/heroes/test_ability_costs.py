"""The bot pays each part of a hero's cost that touches the battlefield, or else leaves the ability by hand."""

import pytest

from engine import oracle
from engine.events import Remark
from tests.engine import say
from tests.engine.heroes.helpers import all_mine, cast, mine, play, relic, settled, sizes_of, with_kin
from tests.engine.table import creature, sorcery

ELF = creature("Scout", "2/2", kind="Elf")


def paying(cost, *answers, effect="You gain 3 life."):
    table = settled(settled(with_kin().cast(ELF)).cast(relic(f"{cost}: {effect}")))
    return play(table, say.activate(mine(table, "Relic").serial, 0, ""), *answers)


@pytest.mark.parametrize(
    "cost",
    [
        "Return an Elf you control to its owner's hand",
        "{1}, Exile a creature you control",
        "Sacrifice an enchantment, creature, or land",
    ],
)
def test_a_declared_creature_that_is_given_up_leaves(cost):
    table = paying(cost, "Scout")
    assert (all_mine(table, "Scout"), table.game.team.life) == ([], 133)


def test_a_creature_that_is_exiled_for_mana_leaves():
    assert not all_mine(paying("Exile a creature you control", "Scout", effect="Add {G}{G}."), "Scout")


def test_blight_as_a_cost_shrinks_a_creature():
    assert sizes_of(paying("{T}, Blight 1", "Scout"), "Scout") == [(1, 1)]


def test_a_life_payment_may_have_a_comma_in_it():
    assert paying("Pay half your life, rounded up").game.team.life == 68


@pytest.mark.parametrize(
    "cost", ["Discard a card", "Return a Forest you control to its owner's hand", "{3}, {T} or {U}, {T}"]
)
def test_the_heros_own_cards_and_mana_are_not_asked_about(cost):
    assert paying(cost).game.team.life == 133


def test_an_ability_whose_cost_is_not_read_is_left_by_hand():
    assert oracle.read(relic("{T}, Unattach an Equipment from a Wall: You gain 3 life."), hero=True).by_hand


@pytest.mark.parametrize(
    ("cost", "answers"),
    [("sacrifice a creature or discard a card", ("Sacrifice", "Scout")), ("sacrifice a creature or land", ("Scout",))],
)
def test_a_creature_is_sacrificed_though_a_card_or_land_would_have_done(cost, answers):
    spell = sorcery("Rite", f"As an additional cost to cast this spell, {cost}.\nYou gain 3 life.")
    assert not all_mine(cast(settled(with_kin().cast(ELF)), spell, *answers), "Scout")


def test_what_a_card_does_to_the_horde_from_the_opening_hand_is_left_by_hand():
    text = (
        "You may reveal this card from your opening hand. "
        "If you do, at the beginning of the first upkeep, each opponent mills seven cards."
    )
    assert oracle.read(creature("Envoy", "5/7", text), hero=True).by_hand


@pytest.mark.parametrize(
    ("limit", "remarks"),
    [
        ("if you control no creatures and only during your turn", 1),
        ("if you have 500 or more life", 1),
        ("if this artifact has a charge counter on it", 1),
        ("if you control a creature", 0),
        ("if you control three or more creatures", 0),
        ("if you've cast an instant or sorcery spell this turn", 0),
        ("as a sorcery", 0),
    ],
)
def test_a_limit_that_is_plainly_not_met_draws_a_remark_and_no_question(limit, remarks):
    table = cast(with_kin(), relic(f"{{1}}: You gain 3 life. Activate only {limit}."))
    life = table.life
    table.do(say.activate(mine(table, "Relic").serial, 0, ""))
    assert (len(table.happened(Remark)), table.life) == (remarks, life + 3)


def test_an_ability_for_the_heroes_turn_draws_a_remark_in_the_hordes():
    table = cast(with_kin(), relic("{1}: You gain 3 life. Activate only as a sorcery.")).next()
    table.do(say.activate(mine(table, "Relic").serial, 0, ""))
    assert "“activate only”" in table.happened(Remark)[0].text
