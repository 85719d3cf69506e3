"""Who may block, on either side, and what a block sets off."""

import pytest

from engine.core.context import Context
from engine.events import Remark
from engine.queries import layers
from tests.engine import say
from tests.engine.heroes.helpers import (
    BEAR,
    BLANKS,
    KIN,
    OGRE,
    SQUIRE,
    at_forty_life,
    cast,
    facing,
    flipping,
)
from tests.engine.table import ZOMBIE, Table, card, creature, enchantment, sorcery


def test_every_defender_blocks_a_lure_which_shares_out_its_damage():
    table = Table("gargoyle", (2, creature("Wall", "0/2", "Defender")), BLANKS, defenders_block=True).put("top 2")
    table.cast(creature("Bait", "3/3", "All creatures able to block this creature or enchanted creature do so."))
    table.do(say.attack("bait; 6/6"))
    assert (len(table.zone("library")), table.number("Wall")) == (34, 1)


def test_a_defender_with_a_limit_of_its_own_blocks_only_if_the_heroes_say_that_it_can():
    for answer, library in ((0, 38), (1, 40)):
        table = Table("gargoyle", creature("Wall", "0/4", "Defender"), BLANKS, defenders_block=True).put("top 1")
        table.cast(enchantment("Ruse", "Creatures your opponents control can't block creatures with power 2 or less."))
        assert len(table.do(say.attack("2/2")).next(answer).zone("library")) == library


def test_flanking_shrinks_a_defender_that_blocks():
    table = Table("gargoyle", (2, creature("Wall", "0/3", "Defender")), BLANKS, defenders_block=True).put("top 2")
    table.cast(creature("Rider", "2/2", "Flanking")).do(say.attack("rider"))
    assert (table.number("Wall"), table.tiles("Wall")[0].toughness) == (1, 3)


def test_a_blocker_can_be_typed_as_the_bot_labels_it():
    table = Table("gargoyle", creature("Ogre", "5/5"), BLANKS).cast(
        sorcery("Hatch", "Create a 6/6 green Snake creature token.")
    )
    table.until("attack").block("ogre by Snake 6/6").next()
    assert not table.number("Ogre") and table.declared == ["Snake"]


@pytest.mark.parametrize(
    ("text", "remarks"), [("", ["Wisp has shadow. Check that this block is legal."]), ("Shadow", [])]
)
def test_a_block_by_a_creature_with_shadow_is_doubted_unless_the_attacker_has_it(text, remarks):
    table = facing(creature("Brute", "3/3", text), rest=BLANKS)
    table.cast(creature("Wisp", "1/1", "Shadow")).until("attack").block("Brute by Wisp")
    assert [each.text for each in table.happened(Remark)] == remarks


@pytest.mark.parametrize(
    ("blocker", "doubted"), [("Imp", ["red"]), ("Drake", []), ("2/2", ["red", "white"])], ids=["red", "blue", "plain"]
)
def test_a_block_is_doubted_only_for_protection_from_a_colour_that_the_blocker_may_have(blocker, doubted):
    table = facing(creature("Brute", "3/3", "Protection from red and from white"), rest=BLANKS)
    table.cast(creature("Imp", "1/1", colors="red")).cast(creature("Drake", "1/1", colors="blue"))
    remarks = table.until("attack").block(f"Brute by {blocker}").happened(Remark)
    expected = [f"Brute has protection from {color}. Check that this block is legal." for color in doubted]
    assert sorted(each.text for each in remarks) == expected


def test_a_block_by_a_creature_with_a_limit_on_its_blocks_is_doubted():
    table = facing(creature("Brute", "3/3", "Cowards can't block Warriors.", kind="Warrior"), rest=BLANKS)
    table.cast(creature("Mouse", "1/1", kind="Coward")).until("attack").block("Brute by Mouse")
    (remark,) = table.happened(Remark)
    assert remark.text == "Mouse can't block warriors. Check that this block is legal."


@pytest.mark.parametrize(("text", "milled"), [("", 3), ("Shadow", 0)])
def test_a_defender_with_shadow_blocks_only_an_attacker_that_has_it(text, milled):
    wall = creature("Veil", "0/5", "Defender\nShadow")
    table = facing(wall, rest=BLANKS, defenders_block=True)
    table.cast(creature("Scout", "3/3", text)).do(say.attack("Scout"))
    assert len(table.zone("graveyard")) == milled


@pytest.mark.parametrize(("event", "gained"), [("blocks", 3), ("blocks a creature", 6)])
def test_blocking_two_attackers_triggers_for_each_only_if_the_card_speaks_of_the_attacker(event, gained):
    guard = creature("Guard", "0/9", f"Whenever Guard {event}, you gain 3 life.")
    table = at_forty_life(ZOMBIE, BEAR).cast(guard).until("attack").block("Zombie by Guard; Bear by Guard")
    assert table.until("heroes").life == 40 + gained


@pytest.mark.parametrize(("foe", "gained"), [("creature", 6), ("Bear", 3), ("Dragon", 0)])
def test_blocks_or_becomes_blocked_by_a_kind_minds_the_kind_that_is_blocked(foe, gained):
    guard = creature("Guard", "0/9", f"Whenever Guard blocks or becomes blocked by a {foe}, you gain 3 life.")
    table = at_forty_life(ZOMBIE, creature("Cub", "2/2", kind="Bear")).cast(guard).until("attack")
    assert table.block("Zombie by Guard; Cub by Guard").until("heroes").life == 40 + gained


def test_a_ban_on_blocking_by_power_or_by_player_reaches_later_creatures():
    for text, banned in (
        ("Creatures with power 2 or less can't block this turn.", ["Zombie", "Bear"]),
        ("Creatures target opponent controls can't block this turn.", ["Bear", "Kin"]),
    ):
        table = Table("gargoyle", ZOMBIE, sorcery("Scare", text), BLANKS, fronts=False, flips=1, flips_per_hero=0)
        cast(cast(table.put("top 1").until("attack"), BEAR), KIN)
        board = layers.board(Context(table.game))
        assert [table.game.cards[obj.card].name for obj in board.objects if "with can't block" in obj.words] == banned


def test_a_decayed_creature_should_not_block():
    table = cast(facing(ZOMBIE), creature("Husk", "2/2", "Decayed")).until("attack").block("zombie by husk")
    assert "unable to block" in table.happened(Remark)[0].text


def test_a_ban_on_a_players_other_blockers_reaches_a_later_one():
    text = "Target creature an opponent controls blocks this turn if able. Untap that creature. "
    mark = sorcery("Mark", text + "Other creatures that player controls can't block this turn.")
    table = cast(cast(flipping((3, ZOMBIE), mark).put("top 3"), BEAR), OGRE).next().next().do(say.lost("Bear"))
    cast(table, SQUIRE)
    assert table.game.phase == "attack"
    banned = {name: bool(table.block(f"Zombie by {name}").happened(Remark)) for name in table.declared}
    assert banned == {"Bear": False, "Ogre": True, "Squire": True}


def test_a_blocker_given_by_its_size_has_them_too_unless_it_is_a_teammates():
    venom = card("Venom", "Instant", text="Creatures you control gain deathtouch until end of turn.")
    for hero, left in (1, 0), (2, 1):
        table = facing(OGRE, rest=BLANKS, heroes=2, flips=0, flips_per_hero=0).until("attack")
        cast(table, venom).do(say.block("Ogre by 1/1", hero=hero)).next()
        assert table.number("Ogre") == left
