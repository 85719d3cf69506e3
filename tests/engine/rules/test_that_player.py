"""Who "that player" is, in an effect that lasts and in a step that the heroes share."""

import pytest

from engine import actions as do
from engine import oracle
from tests.engine import say
from tests.engine.rules.test_fine_points import board
from tests.engine.table import creature, enchantment, sorcery


@pytest.mark.parametrize("heroes", [1, 3])
def test_a_lasting_effect_keeps_its_player(heroes):
    text = "Whenever this creature deals damage to a player, that player can't gain life for the rest of the game."
    table = board(creature("Lasher", "2/2", text), heroes=heroes).until("heroes").destroy("Lasher")
    assert table.cast(sorcery("Nectar", "You gain 4 life.")).life == 38


def test_a_lasting_effect_keeps_the_target_player_that_a_hero_typed():
    table = board(creature("Rat", "1/1")).cast(sorcery("Chant", "Target player can't cast spells this turn."), "me")
    table.refuse(say.cast(oracle.read(sorcery("Nectar", "You gain 4 life."), hero=True)))


def answered(table, answers):
    """Plays the Horde's turn, and answers what the heroes' turn begins with."""
    while not table.game.asking.question:
        table.next()
    for answer in answers:
        assert table.game.asking.question
        table.do(do.Next(answer))
    assert not table.game.asking.question
    return table


def test_each_hero_has_the_option_in_their_own_step():
    text = "At the beginning of each player's first main phase, that player may put a +1/+1 counter on this creature."
    table = answered(board(creature("Crowd", "2/2", text), heroes=3), [1, 0, 1])
    assert table.sizes("Crowd") == {(5, 5): 1}


def test_each_hero_who_declines_pays_the_penalty():
    text = "At the beginning of each opponent's upkeep, that player may pay 1 life. If they don't, they lose 5 life."
    assert answered(board(enchantment("Toll", text), heroes=3), [1, 0, 0]).life == 29
