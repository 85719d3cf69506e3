"""What a hero's spell sets off when it is copied, declared or not, and when its cost is paid."""

import pytest

from engine import actions as do
from engine import view
from tests.engine.heroes.helpers import cast, facing, play, settle, settled, sizes, told
from tests.engine.table import creature, enchantment, sorcery

ECHO = enchantment("Echo", "Whenever you cast an instant or sorcery spell, copy it.")
SIRE = creature("Sire", "4/4", "Whenever you copy an instant spell, put a +1/+1 counter on this creature.")
CARESS = enchantment("Caress", "Whenever an opponent discards a card, that player loses 2 life.")
SCORE = sorcery("Score", "As an additional cost to cast this spell, discard a card.\nCreate two Treasure tokens.")


def report(table, label, *answers):
    return play(table, do.Report(next(each.key for each in view.watches(table.game) if label in each.label)), *answers)


def test_the_copy_of_a_reported_instant_is_noticed():
    table = cast(cast(facing(), SIRE), enchantment("Echo", "Whenever you cast an instant spell, copy it."))
    assert sizes(report(table, "instant"))["Sire"] == (5, 5)


@pytest.mark.parametrize("is_instant", [0, 1])
def test_the_type_of_a_reported_spell_is_asked_if_its_copy_is_watched(is_instant):
    table = report(cast(cast(facing(), SIRE), ECHO), "instant or sorcery", is_instant)
    assert sizes(table)["Sire"] == (4 + is_instant, 4 + is_instant)


def test_a_report_with_a_long_label_reaches_its_own_card():
    table = cast(facing(), enchantment("Wort", "Each red or green instant or sorcery spell you cast has conspire."))
    cast(table, enchantment("Tithe", "Whenever you cast a spell, you gain 1 life."))
    assert told(report(table, "red instant", 1)) == ["copy that spell"]


def test_a_discard_is_paid_before_the_copy_resolves():
    table = cast(facing(CARESS), ECHO).cast(SCORE)
    assert told(table) == ["discard a card"]
    assert told(settled(table)) == ["create two Treasure tokens"] * 2


def test_a_discard_that_nothing_watches_stops_nothing():
    table = facing().cast(SCORE)
    assert told(table) == ["create two Treasure tokens"]
    assert not (table.game.stack.items or table.game.asking.question)


def test_a_discard_is_paid_for_a_spell_that_is_countered():
    table = facing(CARESS, enchantment("Ban", "Whenever an opponent casts a spell, counter it."), life=40)
    before = table.life
    assert settled(table.cast(SCORE)).life == before - 2


@pytest.mark.parametrize(("kind", "size"), [("instant", 5), ("sorcery", 4)])
def test_the_copy_of_a_spell_that_was_never_named_is_noticed(kind, size):
    table = cast(cast(facing(), SIRE), sorcery("Fork", "Copy target instant or sorcery spell."), kind)
    assert sizes(table)["Sire"] == (size, size)


def having_reported_two_instants():
    table = cast(facing(), enchantment("Tithe", "Whenever you cast an instant or sorcery spell, you gain 1 life."))
    cast(table, enchantment("Toll", "Whenever you cast a noncreature spell, you gain 1 life."))
    for watch in view.watches(table.game):
        play(table, do.Report(watch.key, 2))
    return table


def test_reported_spells_are_offered_once_in_a_count_of_the_turns_spells():
    text = "When this creature enters, you gain 1 life for each instant and sorcery spell you've cast this turn."
    asked = settle(having_reported_two_instants().cast(creature("Dancer", "1/1", text)))
    assert [each.default for each in asked] == [2]


def test_reported_spells_are_offered_once_in_a_storm_count():
    asked = settle(having_reported_two_instants().cast(sorcery("Gale", "You gain 1 life.\nStorm")))
    assert [each.default for each in asked] == [4]
