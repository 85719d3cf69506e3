"""Who deals damage and whom it reaches, and what a permanent is as it enters."""

import pytest

from tests.engine import say
from tests.engine.table import CORPSE, REST, Table, card, creature, enchantment, sorcery

ROCKS = (40, card("Rock", "Artifact"))


def board(*cards, then=(), ruleset="gargoyle", **settings):
    """The heroes' turn, with `cards` on the Horde's side and `then` on top of its library."""
    table = Table(ruleset, *cards, *then, ROCKS, **{"life": 40, "life_per_hero": 0, **settings})
    return table.put(f"top {len(cards)}") if cards else table


def test_a_rule_about_a_spells_damage_leaves_combat_damage_alone():
    text = "If a spell would deal damage to an opponent, it deals that much damage plus 1 instead."
    burn = sorcery("Burn", "Burn deals 3 damage to each opponent.")
    assert board(creature("Test", "2/2", text), then=[burn]).until("heroes").life == 40 - 4 - 2


@pytest.mark.parametrize(("is_spell", "milled"), [(1, 0), (0, 3)])
def test_a_hero_is_asked_whether_a_spell_deals_the_damage(is_spell, milled):
    table = board(creature("Test", "2/2", "If a spell would deal damage to you, prevent that damage."))
    assert len(table.mill(3).next(is_spell).zone("graveyard")) == milled


@pytest.mark.parametrize(("artifacts", "left"), [(1, 1), (0, 0)])
def test_the_condition_of_a_damage_rule_is_asked_when_it_matters(artifacts, left):
    text = "As long as an opponent controls an artifact, prevent all damage that would be dealt to this creature."
    table = board(creature("Test", "2/2", text))
    assert not table.mill(1).game.asking.question
    assert table.do(say.hit("test", 2)).next(artifacts).number("Test") == left


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Myriad", "Test"),
        (
            "Whenever you attack, for each opponent, create a 1/1 white Human creature token that's tapped and "
            "attacking that player or a planeswalker they control.",
            "Human",
        ),
    ],
)
@pytest.mark.parametrize("ruleset", ["gargoyle", "vampire"])
def test_tokens_attack_the_heroes_whom_they_are_made_for(text, name, ruleset):
    table = board(creature("Test", "3/3", text), heroes=3, ruleset=ruleset, choices="best").until("attack")
    assert table.tally(name, lambda tile: tile.defender or tile.front) == {1: 1, 2: 1, 3: 1}


def test_a_team_that_is_one_opponent_has_no_other_opponent():
    text = "Myriad\nWhenever Test deals combat damage to an opponent, it deals that much damage to each other opponent."
    assert board(creature("Test", "3/3", text), heroes=3, one_opponent=True).until("heroes").life == 40 - 3


def test_a_granted_ability_works_as_the_creature_enters():
    lord = creature("Lord", "1/1", "Unleash\nOther creatures you control have unleash.")
    table = board(lord, then=[CORPSE, CORPSE]).put("top 2")
    assert (table.sizes("Lord"), table.sizes("Walking Corpse")) == ({(2, 2): 1}, {(3, 3): 2})


def test_a_granted_ability_finds_that_the_horde_has_a_land():
    text = 'All Zombie creatures have "This creature gets +1/+1 as long as you control a Swamp."'
    assert board(creature("Lord", "1/1", text), CORPSE).sizes("Walking Corpse") == {(3, 3): 1}


def test_one_roll_for_lands_settles_all_the_counters_that_a_creature_enters_with():
    text = "If you control four or more lands, Test enters with two +1/+1 counters and a lifelink counter on it."
    tables = (board(creature("Test", "1/1", text), seed=seed) for seed in range(12))
    assert {len(table.tiles("Test")[0].counters) for table in tables} == {0, 2}


def test_a_hero_has_no_attacker_to_sacrifice_in_the_hordes_turn():
    table = board(then=[sorcery("Test", "Target opponent sacrifices an attacking creature of their choice.")])
    assert not table.until("heroes").todo


def test_the_horde_does_not_own_an_undeclared_creature_that_it_took():
    lord = creature("Lord", "1/1", "Each creature you control but don't own gets +2/+2.")
    table = board(lord, then=[sorcery("Test", "Gain control of target creature.")]).until("heroes")
    assert (table.sizes("Lord"), table.sizes("Hero's creature")) == ({(1, 1): 1}, {(4, 4): 1})


def test_damage_that_is_dealt_instead_has_the_same_source():
    text = (
        "Infect\nWhenever you cast a noncreature spell, Test deals 1 damage to each opponent. "
        "If you control a Zombie, it deals 3 damage to each opponent instead."
    )
    table = board(creature("Test", "0/2", text)).until("heroes")
    assert (table.life, table.game.team.poison) == (40, 3)


def test_a_permanent_cannot_sacrifice_itself_as_it_enters():
    text = "As Test enters, sacrifice any number of permanents. Test enters with that many +1/+1 counters on it."
    assert board(CORPSE, then=[creature("Test", "0/0", text)]).put("top 1").sizes("Test") == {(1, 1): 1}


def test_several_returned_cards_enter_as_the_creatures_that_they_become():
    watcher = enchantment("Watcher", "Whenever a creature you control enters, each opponent loses 1 life.")
    text = (
        "Return up to one target artifact card and up to one target land card from your graveyard to the battlefield. "
        "They are 5/5 Elemental creatures in addition to their other types."
    )
    table = board(watcher, then=[ROCKS[1], sorcery("Test", text)]).mill(1)
    assert table.until("heroes").life == 40 - 1 - 5


def test_attacking_goes_with_each_creature_type_of_a_list():
    text = "Whenever you attack, put a +1/+1 counter on each attacking Cleric, Rogue, or Wizard."
    table = board(creature("Test", "1/1", text, "Wizard"), creature("Home", "1/1", "Defender", "Rogue")).until("attack")
    assert (table.sizes("Test"), table.sizes("Home")) == ({(2, 2): 1}, {(1, 1): 1})


def test_a_rule_about_both_blocking_and_being_blocked_is_shown():
    table = board(creature("Test", "1/1", "This creature can't block or be blocked by non-Spirit creatures."))
    assert any("be blocked by" in keyword for keyword in table.tiles("Test")[0].keywords)


def test_a_heros_named_spell_is_a_spell_while_it_deals_damage():
    table = board(creature("Test", "2/2", "If a spell would deal damage to you, prevent that damage."))
    table.cast(sorcery("Burn", "Burn deals 3 damage to each opponent."))
    assert not (table.game.asking.question or table.zone("graveyard"))


def test_the_hordes_lands_enter_untapped_if_a_card_says_so():
    marsh = card("Marsh", "Land", text="This land enters tapped.")
    table = Table("gargoyle", enchantment("Caves", "Lands you control enter untapped."), marsh, REST)
    assert not table.put("top 1").put("top 1").tiles("Marsh")[0].tapped


def test_a_land_enters_tapped_whether_the_horde_declines_to_reveal_or_has_nothing_to_show():
    text = "As this land enters, you may reveal a Soldier card from your hand. "
    text += "This land enters tapped unless you revealed a Soldier card this way or you control a Soldier."
    tables = [Table("vampire", card("Fort", "Land", text=text), REST, seed=seed).put("top 1") for seed in range(6)]
    assert all(table.tiles("Fort")[0].tapped for table in tables)
