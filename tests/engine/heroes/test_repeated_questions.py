"""A hero's card asks for each number once, unless the number may have changed."""

import pytest

from engine import actions as do
from engine import view
from tests.engine.table import Table, card, creature, sorcery

ROCKS = (40, card("Rock", "Artifact"))


def answered(table, answer):
    """Gives every question the same answer, and returns the questions."""
    asked = []
    while question := table.game.asking.question:
        asked.append(question.text)
        table.do(do.Next(answer))
    return asked


def test_a_count_is_asked_once_for_a_condition_and_its_effect():
    text = "If you have two or more cards in hand, you gain 1 life for each card in your hand."
    table = Table("gargoyle", ROCKS).cast(sorcery("Tally", text))
    assert len(answered(table, 4)) == 1
    assert table.life == 34


def test_a_count_is_asked_again_after_an_order():
    gain = "You gain 1 life for each card in your hand."
    table = Table("gargoyle", ROCKS).cast(sorcery("Tally", f"{gain} Draw a card. {gain}"))
    assert len(answered(table, 4)) == 2


def test_like_triggers_share_a_count_until_the_game_stops():
    text = "Whenever a land you control enters, if you control six or more lands, create a token that's a copy of ~."
    table = Table("gargoyle", ROCKS).cast(creature("Swarm", "1/1", text.replace("~", "this creature")))
    for _ in range(3):
        table.do(do.Report(view.watches(table.game)[0].key))
        assert len(answered(table, 6)) == 1
    assert sum(each.count for each in table.game.zones.battlefield) == 8


@pytest.mark.parametrize(("paid", "life"), [(0, 30), (3, 34)])
def test_the_amount_of_energy_paid_says_whether_it_was_paid(paid, life):
    text = "You may pay one or more {E}. If you do, you gain 1 life. You gain 1 life for each {E} paid this way."
    table = Table("gargoyle", ROCKS).cast(sorcery("Spark", text))
    assert len(answered(table, paid)) == 1
    assert table.life == life


def test_no_undeclared_token_is_assumed_to_have_entered_this_turn():
    text = "For each creature token you control that entered this turn, create a token that's a copy of that token."
    assert Table("gargoyle", ROCKS).cast(sorcery("Echo", text)).game.asking.question.default == 0
