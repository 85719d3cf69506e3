"""Players as a hero's targets, and what triggers on a permanent becoming a target."""

import pytest

from engine.events import Countered, Remark
from tests.engine import say
from tests.engine.table import GIANT, REST, ZOMBIE, Table, card, creature, enchantment, sorcery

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


def test_the_horde_finds_no_target_among_creatures_that_all_have_hexproof():
    table = game(KILL).cast(enchantment("Veil", "Creatures you control have hexproof."))
    table.until("reveal").next()
    assert not table.todo
    assert any("no legal target" in event.text for event in table.happened(Remark))


def test_a_named_target_settles_the_mode():
    abrade = card("Abrade", "Instant", text="Choose one —\n• Destroy target artifact.\n• Destroy target creature.")
    assert game().put("top").cast(abrade, "corpse").number("Walking Corpse") == 0


def test_a_hero_can_curse_themself():
    curse = card(
        "Hex",
        "Enchantment — Aura Curse",
        text="Enchant player\nAt the beginning of enchanted player's upkeep, that player loses 1 life.",
    )
    assert [each.cursed for each in game().cast(curse, "me").game.zones.battlefield] == [1]


def test_what_a_creature_holds_goes_back_when_its_controller_loses_it():
    thief = creature(
        "Thief",
        "3/3",
        "When this creature enters, gain control of target creature for as long as you control this creature.",
    )
    table = game(thief).cast(GIANT).put("top")
    table.next(0)
    assert table.number("Zombie Giant") == 1
    table.do(say.move("thief", "battlefield", "heroes"))
    assert table.number("Zombie Giant") == 0


def test_a_copy_takes_another_token_of_the_same_group():
    echo = enchantment("Echo", "Whenever you cast an instant or sorcery spell, copy that spell.")
    table = game((2, ZOMBIE)).put("top 2").cast(echo)
    assert (
        table.cast(card("Slay", "Instant", text="Destroy target creature an opponent controls."), "zombie").number(
            "Zombie"
        )
        == 0
    )


def test_cards_named_in_the_hordes_graveyard_make_it_the_target_player():
    text = "Target player shuffles any number of target cards from their graveyard into their library."
    assert game().mill(2).cast(sorcery("Loam", text), "1 corpse").zone("graveyard") == ["Walking Corpse"]
