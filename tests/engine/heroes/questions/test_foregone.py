"""A hero is not asked or told what is a foregone conclusion, and is offered the likely card first."""

import pytest

from engine.errors import Ambiguous
from engine.events import Ordered, Remark
from tests.engine import say
from tests.engine.heroes.helpers import (
    BEAR,
    BLANKS,
    KIN,
    OGRE,
    at_forty_life,
    cast,
    facing,
    mine,
    next_turn,
    offered,
    play,
    questions,
    relic,
    settle,
    settled,
    told,
    use,
)
from tests.engine.table import GIANT, ZOMBIE, card, creature, enchantment, sorcery

MIRROR = relic("Whenever you cast an instant or sorcery spell, copy that spell.")
WALL = creature(
    "Wall",
    "1/6",
    "At the beginning of your end step, you may gain life equal to the power of target creature you control.",
)
FELL = sorcery("Fell", "Destroy all creatures with power greater than target creature's power.")


def remarks(table):
    return " ".join(each.text for each in table.happened(Remark))


@pytest.mark.parametrize("gained", [0, 2])
def test_no_creature_card_is_returned_for_a_tally_of_0(gained):
    text = (
        "At the beginning of your end step, return target creature card with mana value X or less from your graveyard "
        "to the battlefield, where X is the amount of life you gained this turn."
    )
    table = at_forty_life().cast(creature("Saint", "3/4", text)).cast(sorcery("Balm", f"You gain {gained} life."))
    assert bool(table.next().happened(Ordered)) == bool(gained)


@pytest.mark.parametrize("lost", [0, 2])
def test_the_rest_of_a_trigger_happens_though_a_tally_of_0_returns_no_card(lost):
    text = (
        "At the beginning of your end step, put a +1/+1 counter on this creature. Return up to one target creature "
        "card with mana value less than or equal to the amount of life you lost this turn from your graveyard to the "
        "battlefield."
    )
    table = at_forty_life().cast(creature("Voice", "3/5", text)).cast(sorcery("Toll", f"You lose {lost} life."))
    assert bool(table.next().happened(Ordered)) == bool(lost)
    assert mine(table, "Voice").power == 4


def test_a_buried_creature_card_is_taken_to_cost_more_than_a_tally_of_0():
    text = (
        "At the beginning of your end step, choose target creature card in your graveyard. If that card's mana value "
        "is less than or equal to the number of experience counters you have, return it to the battlefield. "
        "Otherwise, put it into your hand."
    )
    table = facing().cast(creature("Shaman", "3/4", text)).next()
    assert not table.game.asking.question and "more than 0" in remarks(table) and "hand" in told(table)[0]


def test_nobody_searches_for_up_to_0_cards():
    text = (
        "When this creature dies, search your library for up to X basic land cards, where X is this creature's power, "
        "put them onto the battlefield, then shuffle."
    )
    table = facing().cast(creature("Sprout", "0/1", text))
    assert not told(cast(table, sorcery("Kill", "Destroy target creature."), target="Sprout"))


def test_a_trigger_of_each_turn_goes_by_the_largest_declared_creature():
    table = at_forty_life().cast(KIN).cast(OGRE).cast(WALL).next()
    assert table.life == 45 and "Ogre" in remarks(table)


def test_it_still_asks_if_the_largest_is_the_card_itself():
    assert at_forty_life().cast(WALL).next().game.asking.question


def test_a_ninja_returns_a_named_attacker_if_all_are_named():
    text = "Whenever you attack, return an attacking creature you control to its owner's hand."
    table = at_forty_life().cast(relic(text)).cast(KIN).cast(BEAR)
    next_turn(table)
    assert settle(table.do(say.attack("Kin; Bear")))[0].options == ("Bear 2/2, attacking", "Kin 3/3, attacking")
    assert table.declared == ["Relic", "Kin"]


@pytest.mark.parametrize(("choice", "left"), [(0, []), (1, ["Dunes"])])
def test_a_land_is_offered_first_for_its_own_cost(choice, left):
    table = at_forty_life().cast(card("Dunes", "Land — Desert", text="{T}, Sacrifice a Desert: You gain 2 life."))
    menu = table.refuse(say.activate(mine(table, "Dunes").serial, 0, ""), Ambiguous)
    settle(table.do(menu.options[choice][1]))
    assert table.declared == left and table.life == 42


def test_a_fight_that_kills_the_fighter_is_offered_last():
    text = "{T}: This creature fights up to one target creature an opponent controls."
    table = facing(GIANT, ZOMBIE, rest=BLANKS).cast(creature("Brawler", "3/3", f"Haste\n{text}"))
    play(table, say.activate(mine(table, "Brawler").serial, 0, ""), "")
    assert "Brawler" in table.declared and not table.number("Zombie")


def test_no_fight_is_the_likely_answer_when_each_would_kill_the_fighter():
    text = "At the beginning of your end step, this creature fights up to one target creature an opponent controls."
    table = facing(GIANT, rest=BLANKS).cast(creature("Brawler", "3/3", text))
    next_turn(table)
    assert "Brawler" in table.declared


def test_no_mana_was_spent_on_a_copy():
    truths = sorcery("Truths", "You lose X life, where X is the number of colors of mana spent to cast this spell.")
    assert cast(at_forty_life().cast(MIRROR), truths, 3).life == 37


def test_a_free_spell_has_no_x():
    text = "Cast target sorcery card from an opponent's graveyard without paying its mana cost."
    table = facing(rest=(9, sorcery("Surge", "You gain X life.", cost="{X}"))).mill(1)
    life = table.life
    assert not questions(table.cast(sorcery("Steal", text))) and table.life == life


def test_the_power_of_an_undeclared_target_is_asked_once():
    table = cast(facing(ZOMBIE, GIANT), FELL, "undeclared", 3)
    assert told(table) == ["destroy all creatures with power greater than 3"] and not table.number("Zombie Giant")


def test_nothing_is_compared_with_a_target_that_is_not_there():
    table = cast(facing().cast(KIN), FELL, "None")
    assert table.declared == ["Kin"] and not told(table)


def test_a_teammate_who_agrees_to_discard_is_not_asked_how_many():
    text = (
        "Enchant player\nWhenever a player attacks enchanted player with one or more creatures, that attacking player "
        "may discard a card. If the player does, they draw a card."
    )
    table = facing(rest=BLANKS, heroes=2).cast(card("Curse", "Enchantment — Aura Curse", text=text)).cast(KIN, hero=2)
    next_turn(table)
    assert len(questions(table.do(say.attack("Kin")))) == 1


def test_a_revealed_land_sets_off_landfall_with_one_question():
    text = "Reveal the top card of your library. If it's a land card, put it onto the battlefield."
    table = at_forty_life().cast(enchantment("Grove", "Whenever a land you control enters, you gain 1 life."))
    assert cast(table, sorcery("Peek", text), 1).life == 41 and told(table)


def test_a_defender_that_comes_later_can_attack_too():
    text = "{1}: Creatures you control with defender can attack this turn as though they didn't have defender."
    table = at_forty_life().cast(relic(text))
    next_turn(table)
    use(table, "Relic").cast(creature("Gate", "3/3", "Defender, haste"))
    assert "can't attack" not in remarks(table.do(say.attack("Gate")))


def test_another_target_of_an_ability_is_not_the_first():
    text = "{1}: Target creature gets +2/+2 until end of turn. Another target creature gains flying until end of turn."
    table = facing().cast(relic(text)).cast(KIN).cast(BEAR)
    play(table, say.activate(mine(table, "Relic").serial, 0, ""), "Kin", "")
    assert "flying" in mine(table, "Bear").keywords


def test_only_a_legendary_card_is_asked_about_after_legends_return():
    table = at_forty_life().cast(relic("Whenever you cast a creature spell, you gain 1 life."))
    cast(table, sorcery("Rebirth", "Return all legendary permanent cards from your graveyard to the battlefield."))
    assert cast(table, KIN).life == 41
    assert offered(table, card("King", "Legendary Creature — Human", "2/2"))[0] == "Yes"


def test_an_order_says_up_to_one():
    table = facing().cast(sorcery("Gift", "Each player sacrifices up to one creature."))
    assert told(table) == ["sacrifice up to one creature"]


def test_a_copy_of_a_spell_at_the_horde_can_have_a_new_target():
    table = settled(facing(ZOMBIE, rest=BLANKS).cast(MIRROR))
    assert not cast(table, sorcery("Bolt", "Bolt deals 3 damage to any target."), "Zombie", target="horde").number(
        "Zombie"
    )
