"""Players as a hero's targets, and what triggers on a permanent becoming a target."""

import pytest

from engine.events import Countered
from tests.engine.table import REST, Table, card, creature, sorcery

GUARD = creature(
    "Guard",
    "1/1",
    "Whenever a Sliver you control becomes the target of a spell or ability an opponent controls, "
    "counter that spell or ability.",
    kind="Sliver",
)
TITAN = creature(
    "Titan",
    "6/6",
    "Whenever this creature becomes the target of a spell or ability an opponent controls, "
    "counter that spell or ability unless its controller pays {2}.",
)
SHY = creature("Shy", "2/2", "When this creature becomes the target of a spell or ability, sacrifice it.")
KILL = sorcery("Kill", "Destroy target creature an opponent controls. You gain 3 life.")
SCOUR = card("Scour", "Instant", text="Target player mills two cards.")


def game(*cards, **settings):
    return Table("gargoyle", *cards, REST, **{"fronts": False, "flips": 1, "flips_per_hero": 0, **settings})


@pytest.mark.parametrize(("target", "milled", "todo"), [("", 2, []), ("me", 0, [1]), ("seat 2", 0, [2])])
def test_a_hero_can_be_the_target_player(target, milled, todo):
    table = game(heroes=2).cast(SCOUR, target)
    assert len(table.zone("graveyard")) == milled
    assert [hero for hero, _ in table.todo] == todo


def test_a_hero_is_refused_as_a_target_opponent():
    with pytest.raises(Exception, match="can't target a hero"):
        game().cast(sorcery("Drain", "Target opponent loses 2 life."), "me")


def test_the_horde_and_a_creature_are_named_together():
    fork = sorcery("Fork", "Fork deals 2 damage to target player and 2 damage to target creature.")
    table = game().put("top").cast(fork, "horde; corpse")
    assert table.number("Walking Corpse") == 0
    assert len(table.zone("graveyard")) == 3


def test_a_heros_trigger_counters_the_hordes_removal_before_it_resolves():
    table = game(KILL).cast(GUARD)
    library = len(table.game.zones.library)
    while not table.game.asking.question:
        table.next()
    table.next(0)
    assert [event.name for event in table.happened(Countered)] == ["Kill"]
    assert [each.controller for each in table.game.zones.battlefield] == [1]
    assert len(table.game.zones.library) == library - 1


@pytest.mark.parametrize(("answers", "left"), [((0,), 0), ((1, 1), 0), ((1, 0), 1)])
def test_a_plain_destroy_waits_for_the_trigger_on_its_target(answers, left):
    table = game(TITAN).put("top").destroy("titan")
    for answer in answers:
        assert table.number("Titan") == 1
        table.next(answer)
    assert table.number("Titan") == left


def test_a_creature_that_is_sacrificed_when_targeted_is_not_exiled():
    table = game(SHY).put("top").exile("shy").next(1)
    assert (table.zone("graveyard"), table.zone("exile")) == (["Shy"], [])
