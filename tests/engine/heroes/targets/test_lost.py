"""Targets that are missing from the start, come too late, or are lost before a spell or ability resolves."""

import pytest

from engine import view
from engine.events import Remark
from tests.engine.heroes.helpers import BEAR, KIN, OGRE, at_forty_life, cast, relic, settle, settled, sizes
from tests.engine.table import CORPSE, ZOMBIE, Table, card, creature, sorcery

ILLUSION = creature("Illusion", "2/2", "When this creature becomes the target of a spell or ability, sacrifice it.")
SMITE = sorcery("Smite", "Destroy target creature with power 2 or less. You gain 2 life.")


@pytest.mark.parametrize(
    "text",
    [
        "Whenever this creature becomes the target of a spell, it gains hexproof until end of turn.",
        "Whenever an opponent casts a spell, put a +1/+1 counter on this creature.",
    ],
)
def test_a_spell_whose_target_is_no_longer_legal_does_nothing(text):
    table = cast(at_forty_life(creature("Eel", "2/2", text), ZOMBIE), SMITE, target="eel")
    assert (table.life, table.number("Eel"), table.number("Zombie")) == (40, 1, 1)
    assert "does nothing" in table.happened(Remark)[0].text


def test_no_other_target_is_offered_for_one_that_is_lost():
    curtains = sorcery("Curtains", "Destroy two target creatures.")
    table = cast(at_forty_life(ILLUSION, OGRE, ZOMBIE), curtains, target="illusion, ogre")
    assert [tile.card.name for tile in view.tiles(table.game)] == ["Zombie"]


def test_a_creature_whose_foe_is_lost_is_boosted_and_does_not_fight():
    text = "Target creature you control gets +1/+1 until end of turn. It fights target creature you don't control."
    table = cast(cast(at_forty_life(ILLUSION, OGRE), BEAR), sorcery("Charm", text), target="bear, illusion")
    assert sizes(table) == {"Bear": (3, 3)}


def test_a_lost_target_takes_its_share_of_divided_damage_with_it():
    fork = sorcery("Fork", "Fork deals 2 damage divided as you choose among one or two targets.")
    assert cast(at_forty_life(ILLUSION, ZOMBIE), fork, target="zombie, illusion").number("Zombie") == 1


def test_a_spell_whose_target_paid_its_cost_does_nothing():
    text = "As an additional cost to cast this spell, sacrifice a creature.\n"
    rite = sorcery("Rite", f"{text}Target creature gets +3/+3 until end of turn. You gain 3 life.")
    table = cast(cast(cast(at_forty_life(), BEAR), KIN), rite, "bear", target="bear")
    assert (table.life, sizes(table)) == (40, {"Kin": (3, 3)})


@pytest.mark.parametrize("board", [(), (creature("Eel", "2/2", "Hexproof"),)])
def test_a_heros_trigger_with_no_target_does_none_of_its_steps(board):
    text = "When this artifact enters, destroy target creature an opponent controls. You lose 2 life."
    assert cast(at_forty_life(*board), relic(text)).life == 40


def test_a_heros_trigger_cannot_target_what_came_while_it_waited():
    killer = "When this artifact enters, destroy target creature an opponent controls."
    table = cast(at_forty_life(creature("Ghoul", "2/2", "Undying")), relic(f"{killer}\n{killer}"))
    assert table.sizes("Ghoul") == {(3, 3): 1}


@pytest.mark.parametrize(("buried", "back"), [(1, 0), (2, 2)])
def test_the_horde_needs_all_of_a_fixed_number_of_targets(buried, back):
    rise = sorcery("Rise", "Return two target creature cards from your graveyard to the battlefield.")
    table = Table("gargoyle", (buried, CORPSE), rise, (9, OGRE)).mill(buried)
    assert settled(table.next()).number(CORPSE.name) == back


def test_the_hordes_spell_has_no_target_in_a_creature_with_shroud():
    boost = sorcery("Boost", "Target creature you control gets +1/+1 until end of turn. Each opponent loses 2 life.")
    table = Table("gargoyle", creature("Eel", "2/2", "Shroud"), boost, (9, OGRE), life=40, life_per_hero=0)
    assert settled(table.put("top 1").next()).life == 40


@pytest.mark.parametrize(
    "text",
    [
        "Destroy target artifact and target creature.",
        "Destroy target artifact. Exile target creature.",
    ],
)
def test_typed_targets_are_shared_out_so_that_each_is_taken(text):
    board = card("Golem", "Artifact Creature — Golem", "3/3"), card("Rock", "Artifact")
    assert not view.tiles(cast(at_forty_life(*board), sorcery("Ruin", text), target="golem, rock").game)


def test_a_creature_that_one_of_several_optional_triggers_kills_is_not_offered_to_the_next():
    text = "Whenever a creature you control enters, you may pay {1}. If you do, target creature gets -2/-2 until end "
    table = cast(at_forty_life((3, ZOMBIE)), relic(f"{text}of turn."))
    asked = settle(table.cast(sorcery("Muster", "Create three 1/1 white Soldier creature tokens.")))
    assert table.number("Zombie") == 0
    assert sum("How many times" in question.text for question in asked) == 1
