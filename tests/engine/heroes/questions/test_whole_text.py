"""No part of a hero's card that changes the game is lost in a question, or taken for the hero's own business."""

import pytest
from msgspec.structs import replace

from engine import oracle
from engine.events import Remark
from tests.engine.heroes.helpers import DREAMS, KIN, casting, facing, mine, questions, relic, settle, settled
from tests.engine.table import ZOMBIE, card, creature, enchantment, sorcery

SURVIVOR = creature(
    "Survivor", "2/2", "At the beginning of your second main phase, if this creature is tapped, you gain 2 life."
)


def left_by_hand(printed):
    return " ".join(oracle.read(printed, hero=True).by_hand)


@pytest.mark.parametrize("how_long", ["for as long as this artifact remains tapped", "until the end of your next turn"])
def test_a_theft_does_not_lose_its_duration_to_a_question_about_its_target(how_long):
    shackles = relic(
        f"{{T}}: Gain control of target creature with power less than the number of Islands you control {how_long}."
    )
    assert "Gain control" in left_by_hand(shackles)


def test_another_players_choice_of_target_is_not_given_to_the_hero():
    words = "destroy target nonartifact creature that player controls of their choice."
    assert words in left_by_hand(enchantment("Abyss", f"At the beginning of each player's upkeep, {words}"))


def test_a_second_event_is_not_lost_in_a_question_about_a_spell():
    event = "Whenever you cast a spell from your graveyard or activate an ability of a card in your graveyard"
    assert event in left_by_hand(enchantment("Diver", f"{event}, you gain 1 life."))


def test_a_trigger_on_a_spell_from_exile_also_waits_for_a_permanent_from_exile():
    events = "Whenever you cast a spell from exile and whenever a permanent you control enters from exile"
    lord = oracle.read(enchantment("Lord", f"{events}, you gain 1 life."), hero=True)
    assert [on.event for each in lord.abilities for on in each.on] == ["cast", "reported"]


@pytest.mark.parametrize("cost", ["pay 2 life", "sacrifice a permanent"])
def test_a_way_out_that_costs_life_or_a_permanent_is_not_the_heros_own_business(cost):
    runes = sorcery("Runes", f"Draw two cards. For each card drawn this way, discard a card unless you {cost}.")
    assert cost in left_by_hand(runes)


def test_a_spell_that_draws_for_each_creature_cast_this_turn_has_its_draws_counted():
    glimpse = sorcery("Glimpse", "Whenever you cast a creature spell this turn, draw a card.")
    table = settled(facing(DREAMS).do(casting(glimpse)))
    before = table.life
    assert settled(table.cast(KIN)).life == before - 1


@pytest.mark.parametrize("rule", ["Players can't search libraries.", "Spells and abilities can't be countered."])
def test_a_rule_against_something_that_the_horde_does_is_not_idle(rule):
    assert left_by_hand(relic(rule)) == rule


@pytest.mark.parametrize(("symbols", "loyalty"), [(0, 7), (1, 5), (2, 3)])
def test_a_compleated_planeswalker_has_two_less_loyalty_for_each_symbol_paid_with_life(symbols, loyalty):
    animist = card("Animist", "Planeswalker — Nissa", text="Compleated\n+1: You gain 1 life.", cost="{3}{G/P}{G/P}")
    table = facing(ZOMBIE).do(casting(replace(animist, loyalty="7")))
    settle(table, symbols)
    assert mine(table, "Animist").loyalty == loyalty


@pytest.mark.parametrize(
    "text",
    [
        "Saddle 1",
        "Enlist",
        "Tap an untapped creature you control: Add one mana of any color.",
        "Creature spells you cast have convoke.",
    ],
)
def test_a_card_that_minds_being_tapped_asks_if_a_cost_may_have_tapped_it(text):
    table = settled(settled(facing(ZOMBIE).cast(SURVIVOR)).cast(creature("Tapper", "1/1", text)))
    assert any("Survivor tapped" in each for each in questions(table.next()))


@pytest.mark.parametrize(
    ("cost", "reminder"),
    [
        ("You may sacrifice a nontoken green creature rather than pay this spell's mana cost.", "say that it died"),
        ("Bargain", "say that it died"),
        ("Web-slinging {G}", "was returned"),
        ("Recover—Pay half your life, rounded up.", "the heroes' life"),
    ],
)
def test_a_way_to_pay_with_a_permanent_or_with_life_draws_a_reminder(cost, reminder):
    table = facing(ZOMBIE).do(casting(sorcery("Flare", f"{cost}\nYou gain 2 life.")))
    assert any(reminder in each.text for each in table.happened(Remark))
