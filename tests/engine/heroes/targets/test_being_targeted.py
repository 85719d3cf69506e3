"""What comes of being a target: triggers on it, hexproof, and what follows if the target survives."""

import pytest

from engine.events import Countered, Remark
from tests.engine.heroes.helpers import (
    BLANKS,
    GOD,
    OGRE,
    facing,
    flipping,
)
from tests.engine.table import Table, creature, enchantment, sorcery

TROLL = creature("Troll", "4/4", "{G}: Regenerate this creature.")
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
KILL_AND_GAIN = sorcery("Kill", "Destroy target creature an opponent controls. You gain 3 life.")


@pytest.mark.parametrize(
    ("then", "gained", "apes"),
    [
        ("You gain life equal to their total power.", 9, 0),
        ("For each creature destroyed this way, its controller creates a 3/3 green Ape creature token.", 0, 1),
    ],
)
def test_one_of_several_targets_that_survives_is_among_them_but_was_not_destroyed(then, gained, apes):
    table = facing(GOD, OGRE)
    before = table.life
    table.cast(sorcery("Cull", f"Destroy two target creatures. {then}"), "God; Ogre")
    assert (table.life - before, table.number("Ape")) == (gained, apes)


def test_a_target_that_survives_destruction_is_still_what_the_rest_is_about():
    table = Table("gargoyle", creature("Idol", "4/4", "Indestructible"), BLANKS).put("top 1")
    life = table.life
    table.cast(
        sorcery("Ape", "Destroy target creature. Its controller creates a 3/3 green Ape creature token."), "idol"
    )
    table.cast(sorcery("Feud", "Destroy target creature. You lose life equal to that creature's toughness."), "idol")
    assert (table.number("Ape"), table.life) == (1, life - 4)
    for condition in ("a creature is destroyed", "a black creature dies"):
        table.cast(sorcery("Feast", f"Destroy target creature. If {condition} this way, you gain 2 life."), "idol")
    assert table.life == life - 4


@pytest.mark.parametrize("survivor", [GOD, TROLL], ids=["indestructible", "regenerating"])
def test_the_controller_of_a_creature_that_survives_still_gets_the_token(survivor):
    text = "Destroy target creature. Its controller creates a 3/3 green Ape creature token."
    table = facing(survivor).cast(sorcery("Swap", text), survivor.name)
    assert (table.number(survivor.name), table.number("Ape")) == (1, 1)


@pytest.mark.parametrize(
    ("then", "gained"),
    [
        ("You gain life equal to its toughness.", 4),
        ("If a creature is destroyed this way, you gain life equal to its toughness.", 0),
        ("If a black creature dies this way, you gain 2 life.", 0),
    ],
)
def test_a_creature_that_survives_has_a_size_but_was_not_destroyed(then, gained):
    table = facing(GOD)
    before = table.life
    assert table.cast(sorcery("Sap", f"Destroy target creature. {then}"), "God").life == before + gained


def test_a_heros_trigger_counters_the_hordes_removal_before_it_resolves():
    table = flipping(KILL_AND_GAIN).cast(GUARD)
    library = len(table.game.zones.library)
    while not table.game.asking.question:
        table.next()
    table.next(0)
    assert [event.name for event in table.happened(Countered)] == ["Kill"]
    assert [each.controller for each in table.game.zones.battlefield] == [1]
    assert len(table.game.zones.library) == library - 1


@pytest.mark.parametrize(("answers", "left"), [((0,), 0), ((1, 1), 0), ((1, 0), 1)])
def test_a_plain_destroy_waits_for_the_trigger_on_its_target(answers, left):
    table = flipping(TITAN).put("top").destroy("titan")
    for answer in answers:
        assert table.number("Titan") == 1
        table.next(answer)
    assert table.number("Titan") == left


def test_a_creature_that_is_sacrificed_when_targeted_is_not_exiled():
    table = flipping(SHY).put("top").exile("shy").next(1)
    assert (table.zone("graveyard"), table.zone("exile")) == (["Shy"], [])


def test_the_horde_finds_no_target_among_creatures_that_all_have_hexproof():
    table = flipping(KILL_AND_GAIN).cast(enchantment("Veil", "Creatures you control have hexproof."))
    table.until("reveal").next()
    assert not table.todo
    assert any("no legal target" in event.text for event in table.happened(Remark))
