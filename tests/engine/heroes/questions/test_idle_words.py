"""A question or a line of news that could change nothing at the table is left out."""

import pytest

from engine.events import Changed, Remark
from tests.engine import say
from tests.engine.heroes.helpers import (
    BEAR,
    SQUIRE,
    at_forty_life,
    facing_three_zombies,
    next_turn,
    questions,
    relic,
    settled,
    sizes_of,
)
from tests.engine.table import enchantment, sorcery

FROM_ANYWHERE = "Whenever a {} card is put into your graveyard from anywhere{}, you gain 1 life."


def after_a_plain_creature_dies(text, whose=1):
    table = facing_three_zombies().cast(enchantment("Watch", text)).do(say.declare("2/2", hero=whose))
    return questions(table.cast(sorcery("Kill", "Destroy target creature you control."), "2/2", hero=whose))


@pytest.mark.parametrize(
    ("text", "whose"),
    [
        (FROM_ANYWHERE.format("creature", " other than the battlefield"), 1),
        (FROM_ANYWHERE.format("land", ""), 1),
        (FROM_ANYWHERE.format("creature", ""), 2),
    ],
)
def test_nobody_is_asked_whether_a_dead_creature_was_a_token_if_no_trigger_could_mind(text, whose):
    assert not after_a_plain_creature_dies(text, whose)


def test_it_is_asked_if_a_trigger_waits_for_such_a_card():
    assert len(after_a_plain_creature_dies(FROM_ANYWHERE.format("creature", ""))) == 1


def test_an_army_is_not_said_to_gain_a_type_that_it_has():
    def gains_after(kind):
        settled(table.cast(sorcery(kind, f"Amass {kind} 1.")))
        return [each.detail for each in table.happened(Changed) if "counter" not in each.detail]

    table = settled(facing_three_zombies().cast(sorcery("Muster", "Amass Zombies 1.")))
    assert (gains_after("Zombies"), gains_after("Orcs"), gains_after("Orcs")) == ([], ["Orc"], [])
    assert sizes_of(table, "Zombie Army") == [(4, 4)]


def test_the_counters_that_a_hero_put_on_are_asked_about_only_in_their_own_turn():
    text = "At the beginning of each end step, if you put a counter on a creature this turn, you gain 1 life."
    table = at_forty_life().cast(BEAR).cast(enchantment("Ledger", text))
    assert len(questions(table.next())) == 1
    assert table.game.turn.hero_number == 2
    assert "This counts only what the heroes have told the bot." in [each.text for each in table.happened(Remark)]
    assert table.life == 40


def test_a_counter_that_the_bot_put_on_in_the_hordes_turn_counts():
    text = "At the beginning of each end step, if you put a counter on a creature this turn, you gain 1 life."
    grows = relic("Whenever an opponent casts a spell, put a +1/+1 counter on each creature you control.")
    table = at_forty_life().cast(BEAR).cast(enchantment("Ledger", text)).cast(grows)
    next_turn(table)
    assert table.life == 41


def test_the_menus_for_two_targets_can_be_told_apart():
    text = "At the beginning of your end step, move a counter from target creature you control onto a second target"
    table = at_forty_life().cast(relic(f"{text} creature you control.")).cast(SQUIRE).cast(BEAR)
    table.cast(sorcery("Feed", "Put a +1/+1 counter on target creature."), "Bear")
    first, second = (each.split("?")[0] for each in questions(table.next()))
    assert (first, second) == ("What do you choose first for Relic", "What do you choose for Relic")


def test_a_hero_is_offered_the_move_of_a_counter_only_once_the_bot_knows_of_one():
    text = "At the beginning of your end step, you may move a counter from target creature you control onto a second"
    table = at_forty_life().cast(relic(f"{text} target creature you control.")).cast(SQUIRE).cast(BEAR)
    assert not questions(table.next())
    table.cast(sorcery("Feed", "Put a +1/+1 counter on target creature."), "Bear")
    assert questions(table.next())
    assert (sizes_of(table, "Squire"), sizes_of(table, "Bear")) == ([(2, 2)], [(2, 2)])


def test_an_attacker_is_not_asked_about_for_a_draw_that_no_card_minds():
    text = "Whenever a creature you control with a +1/+1 counter on it deals combat damage to a player, "
    table = at_forty_life().cast(enchantment("Hunt", f"{text}you may draw a card."))
    assert not questions(table.do(say.attack("4/4; 2/2")))
    table.cast(enchantment("Study", "Whenever you draw a card, you gain 1 life."))
    next_turn(table)
    before = table.life
    assert len(questions(table.do(say.attack("4/4; 2/2")), 1, 0)) == 2
    assert table.life == before + 1


def test_nobody_is_asked_about_sacrificed_tokens_for_a_trigger_that_leaves_out_the_battlefield():
    watch = enchantment("Watch", FROM_ANYWHERE.format("creature", " other than the battlefield"))
    artist = enchantment("Artist", "Whenever a creature you control dies, you gain 1 life.")
    table = at_forty_life().cast(watch).cast(artist).cast(sorcery("Toll", "Sacrifice a creature."))
    assert not [text for text in questions(table) if "token" in text]
    assert table.life == 41
