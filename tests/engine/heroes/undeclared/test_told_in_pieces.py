"""One event that the bot learns of in pieces, by an order, a report or a name, has its whole effect, and only once."""

import pytest

from engine import actions as do
from engine import events, oracle
from tests.engine import say
from tests.engine.heroes.helpers import at_forty_life, cast, next_turn, play, questions, settle, sizes, told
from tests.engine.table import card, creature, enchantment, sorcery

DRUM = enchantment("Drum", "Whenever you attack, you gain 10 life.")
DEMISE = card(
    "Demise", "Enchantment — Aura", text="Enchant creature you control\nWhen enchanted creature dies, you gain 5 life."
)
VIGIL = enchantment("Vigil", "At the beginning of your end step, if a creature died this turn, you gain 7 life.")


def said(table, kind):
    return " ".join(each.text for each in table.happened(kind))


@pytest.mark.parametrize("second", [do.Report("attacked"), say.attack("2/2")])
@pytest.mark.parametrize(("same_attack", "life"), [(1, 50), (0, 60)])
def test_a_reported_attack_is_a_part_of_the_one_that_follows(second, same_attack, life):
    table = play(at_forty_life().cast(DRUM), do.Report("attacked"))
    assert play(table, second, same_attack).life == life


def test_an_aura_goes_with_its_undeclared_creature():
    table = play(cast(at_forty_life(), DEMISE), do.Report("Demise's creature died"))
    assert table.life == 45 and not table.declared


def test_a_wipe_that_takes_an_aura_leaves_its_trigger_on_an_undeclared_creature_by_hand():
    table = cast(cast(at_forty_life(), DEMISE), sorcery("Disk", "Destroy all creatures and enchantments."))
    assert "you gain 5 life" in said(table, events.LeftByHand)


def test_a_reported_death_of_one_kind_counts_among_the_turns_deaths():
    table = at_forty_life().cast(VIGIL).cast(enchantment("Crypt", "Whenever a Zombie you control dies, scry 1."))
    play(table, do.Report("Zombie died"))
    next_turn(table)
    assert table.life == 47


def test_a_sacrifice_that_may_be_a_planeswalker_counts_among_the_turns_deaths():
    text = "Each player sacrifices a creature or planeswalker. Each player who can't discards a card."
    table = at_forty_life().cast(VIGIL).cast(sorcery("Plague", text))
    settle(table, "other")
    next_turn(table)
    assert table.life == 47


def test_a_fetched_land_that_is_named_does_not_set_off_a_trigger_on_any_permanent_again():
    table = at_forty_life().cast(enchantment("Tree", "Whenever another permanent you control enters, you gain 1 life."))
    fetch = "Search your library for a basic land card, put it onto the battlefield, then shuffle."
    settle(table.cast(sorcery("Growth", fetch)))
    assert cast(table, card("Forest", "Basic Land — Forest"), 1).life == 41


def test_an_order_for_like_triggers_says_how_many_cards_it_is_about():
    text = "Whenever a Zombie card is put into your graveyard from anywhere, put that card onto the battlefield."
    table = cast(at_forty_life().cast(enchantment("Lure", text)), sorcery("Dig", "Mill ten cards."), 3)
    assert told(table) == ["put that card (3 in all) onto the battlefield"]


def test_a_card_that_was_put_into_play_and_is_first_named_in_combat_has_its_entering_marked():
    scout = oracle.read(creature("Scout", "2/2", "When this creature enters, you gain 3 life."), hero=True)
    table = cast(
        at_forty_life(), sorcery("Rise", "Return target creature card from your graveyard to the battlefield.")
    )
    play(table, say.attack("Scout", cards={"Scout": scout}), "Yes")
    assert "you gain 3 life" in said(table, events.LeftByHand)


@pytest.mark.parametrize(("attacker", "is_told"), [("4/4", True), ("4/4 trample", False)])
def test_a_hero_is_told_that_a_size_lacks_the_keywords_that_go_by_counters(attacker, is_told):
    shell = enchantment("Shell", "Each creature you control with a +1/+1 counter on it has trample.")
    table = at_forty_life().cast(shell).do(say.attack(attacker))
    assert ("Shell gives" in said(table, events.Remark)) == is_told


def test_a_copy_of_a_size_is_marked():
    text = "Whenever a nontoken creature you control attacks, create a token that's a copy of that creature."
    table = at_forty_life().cast(enchantment("Mirror", text)).do(say.attack("3/3"))
    questions(table, 1)
    assert sizes(table)["3/3"] == (3, 3) and "printed size" in said(table, events.LeftByHand)


def test_damage_given_as_a_number_marks_the_trigger_of_an_undeclared_bearer():
    text = "Enchant creature you control\nWhenever enchanted creature deals combat damage to a player, you gain 2 life."
    table = cast(at_forty_life(), card("Claw", "Enchantment — Aura", text=text)).do(do.DamageHorde(3))
    assert "you gain 2 life" in said(table, events.LeftByHand)
