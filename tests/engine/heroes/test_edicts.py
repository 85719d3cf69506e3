"""Many orders to sacrifice: what is asked, what is guessed, and what the forecast says of them."""

import pytest

from engine.events import Remark
from tests.engine import say
from tests.engine.heroes.helpers import BLANKS, OGRE, WRATH, cast, facing, next_turn, settle, settled
from tests.engine.table import GIANT, ZOMBIE, card, creature, enchantment, sorcery

EDICT = "each opponent sacrifices a creature of their choice."
BUTCHER = creature("Butcher", "5/4", f"Whenever this creature or another creature you control dies, {EDICT}")
PACT = enchantment("Pact", f"Whenever a creature you control dies, {EDICT}")
BASTION = enchantment(
    "Bastion",
    "When this enchantment enters, create a 1/1 white Human Soldier creature token.\n"
    "Whenever a creature you control dies, each opponent loses 1 life and you gain 1 life.",
)


def with_bastion(*board):
    return settled(facing(*board, rest=BLANKS, heroes=2).cast(BASTION))


def test_like_orders_are_one_question():
    table = with_bastion(BUTCHER, ZOMBIE, GIANT, OGRE).destroy("Butcher, Zombie, Zombie Giant, Ogre")
    (question,) = settle(table, "1: Human Soldier; 2: none")
    assert [share.ordered for share in question.shares] == [4, 4]
    assert table.life == 61


def test_a_hero_who_has_just_run_out_is_not_asked_for_another_card():
    table = with_bastion(BUTCHER, PACT, ZOMBIE).destroy("Butcher, Zombie")
    assert len(settle(table, "1: Human Soldier; 2: none")) == 1
    assert table.life == 61
    assert any("had none left" in remark.text for remark in table.happened(Remark))


def test_a_hero_who_lost_all_that_was_ordered_may_have_more():
    table = with_bastion(BUTCHER, PACT, ZOMBIE).destroy("Zombie")
    _, second = settle(table, "1: Human Soldier; 2: none")
    assert [share.hero for share in second.shares] == [1]
    assert table.life == 62


def test_after_a_stop_they_are_asked_but_guessed_to_lose_none_until_the_turn_ends():
    table = with_bastion(PACT, (4, ZOMBIE))
    settle(table.destroy("2 Zombie"), "1: Human Soldier; 2: none")
    assert [question.default for question in settle(table.destroy("1 Zombie"))] == [0]
    assert table.life == 61
    next_turn(table)
    assert table.destroy("1 Zombie").game.asking.question.default == 2


def test_after_a_wipe_they_are_guessed_to_have_nothing_to_sacrifice():
    table = with_bastion(BUTCHER, ZOMBIE).cast(WRATH)
    assert [question.default for question in settle(table)] == [0, 0]
    assert table.life == 61


def test_a_token_that_comes_in_between_is_still_asked_about():
    table = settled(facing(BUTCHER, PACT, ZOMBIE, rest=BLANKS))
    table.cast(creature("Traveler", "1/1", "When this creature dies, create a 1/1 white Spirit creature token."))
    table.destroy("Butcher, Zombie").do(say.lost("Traveler"))
    settle(table, "Spirit")
    assert not table.declared


def test_the_forecast_has_the_sacrifices_and_says_that_it_guesses():
    forecast = with_bastion(BUTCHER, (3, ZOMBIE)).until("attack").block("3 Zombie by 5/5").forecast
    assert [(order.hero, order.times) for order in forecast.orders] == [(1, 1), (2, 1)]
    assert all(order.task.cards.count == 3 for order in forecast.orders)
    assert (forecast.guessed, forecast.trust) == (("Butcher",), "rough")


def test_the_forecast_has_sacrifices_that_need_no_question():
    forecast = facing(BUTCHER, ZOMBIE, rest=BLANKS).until("attack").block("Zombie dies").forecast
    assert [order.source for order in forecast.orders] == ["Butcher"]


@pytest.mark.parametrize(
    ("text", "likely"),
    [
        ("Blast deals 13 damage to each creature.", 0),
        ("All creatures get -5/-5 until end of turn.", 0),
        ("Blast deals 1 damage to each creature.", 1),
    ],
)
def test_after_much_damage_to_each_creature_they_are_guessed_to_have_nothing_to_sacrifice(text, likely):
    martyr = creature("Martyr", "1/1", "When this creature dies, each opponent sacrifices a creature.")
    watcher = enchantment("Altar", "Whenever a player sacrifices a creature, you gain 1 life.")
    table = facing(martyr, watcher, rest=BLANKS).cast(sorcery("Blast", text))
    assert settle(table)[-1].default == likely


@pytest.mark.parametrize(("creatures", "asked"), [(1, 3), (0, 2)])
def test_an_undeclared_artifact_that_is_sacrificed_may_be_a_creature_that_dies(creatures, asked):
    drain = enchantment("Drain", "Whenever a nontoken creature you control dies, each opponent loses 1 life.")
    table = facing(rest=BLANKS).cast(drain)
    before = len(table.game.zones.library)
    assert len(settle(table.cast(sorcery("Scrap", "Sacrifice an artifact.")), "1", creatures)) == asked
    assert before - len(table.game.zones.library) == creatures


@pytest.mark.parametrize(("lost", "warned"), [("other", True), ("Ogre", False)])
def test_an_edict_that_takes_an_undeclared_creature_reminds_its_hero_of_their_aura(lost, warned):
    aura = card("Cloak", "Enchantment — Aura", text="Enchant creature you control\nEnchanted creature gets +1/+1.")
    table = cast(cast(facing(heroes=1), aura), OGRE)
    cast(table, sorcery("Blood", "Each player sacrifices a creature of their choice."), lost)
    assert any("what Cloak is attached to" in each.text for each in table.happened(Remark)) == warned
