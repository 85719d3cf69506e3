"""Blocks, their forecast, and that taking the damage does what was forecast."""

import pytest

from engine import actions as do
from engine import oracle
from engine.errors import Ambiguous, Illegal, Invalid
from engine.events import Remark
from tests.engine import say
from tests.engine.heroes.helpers import BLANK, KILL, cast, sizes
from tests.engine.table import CORPSE, REST, ZOMBIE, Table, creature, enchantment, sorcery


def attack(size, text="", *others):
    table = Table("gargoyle", *others, creature("Brute", size, text), REST)
    for other in others:
        table.put(other.name)
    return table.until("attack")


@pytest.mark.parametrize(
    ("size", "text", "blockers", "dies", "killed", "incoming"),
    [
        ("2/2", "", "2/2", True, [True], 0),
        ("2/2", "", "2/2 first strike", True, [False], 0),
        ("2/2", "First strike", "2/2", False, [True], 0),
        ("2/2", "First strike", "2/2 first strike", True, [True], 0),
        ("2/2", "Double strike", "2/4", True, [True], 0),
        ("3/3", "Double strike, trample", "3/2", False, [True], 4),
        ("5/5", "Trample", "5/1 first strike", True, [False], 0),
        ("5/5", "", "1/1 deathtouch", True, [True], 0),
        ("1/1", "Deathtouch", "0/9", False, [True], 0),
        ("1/1", "Deathtouch", "0/9 indestructible", False, [False], 0),
        ("2/2", "Indestructible", "9/9 deathtouch", False, [False], 0),
        ("2/2", "Infect, first strike", "3/3", False, [False], 0),
        ("2/2", "Wither", "1/2 indestructible", False, [True], 0),
        ("2/2", "Flanking", "2/1", False, [True], 0),
        ("2/2", "Flanking", "2/3", False, [True], 0),
        ("1/1", "Bushido 2", "2/3", False, [True], 0),
        ("2/2", "", "2/9 wither", True, [False], 0),
        ("2/2", "", "two 1/1s", True, [True, True], 0),
        ("2/2", "", "1/1 white soldier token with first strike", False, [True], 0),
        ("4/4", "", "2 2/2", True, [True, True], 0),
        ("4/4", "", "3/1 double strike + 1/4", True, [True, False], 0),
        (
            "1/4",
            "Whenever this creature deals combat damage to a creature, destroy that creature.",
            "1/9",
            False,
            [True],
            0,
        ),
        ("9/9", "", "1/1 protection from black", False, [False], 0),
    ],
)
def test_a_block_goes_as_forecast(size, text, blockers, dies, killed, incoming):
    table = attack(size, text).block(f"brute by {blockers}")
    forecast = table.forecast
    (block,) = forecast.blocks
    assert (block.dies, [blocker.dies for blocker in block.blockers], forecast.incoming) == (dies, killed, incoming)
    assert (table.next().number("Brute"), table.life) == (int(not dies), forecast.life_after)


def test_lifelink_on_both_sides():
    table = Table("gargoyle", (5, ZOMBIE), creature("Leech", "3/3", "Lifelink"), REST).mill(5).until("attack")
    assert table.block("leech by 2/1 lifelink").forecast.horde_gains == 3
    assert (table.next().life, len(table.game.zones.graveyard)) == (32, 2)


def test_infect_and_toxic_poison_the_heroes():
    infect, toxic = attack("3/3", "Infect").forecast, attack("3/3", "Toxic 2").forecast
    assert [(infect.incoming, infect.poison), (toxic.incoming, toxic.poison)] == [(0, 3), (3, 2)]


def test_a_blockers_infect_leaves_counters():
    assert attack("3/3").block("brute by 2/9 infect").next().sizes("Brute") == {(1, 1): 1}


def test_a_lord_killed_by_first_strike_gives_no_bonus():
    table = Table("vampire", (3, ZOMBIE), "Death Baron", REST).until("attack")
    assert table.block("baron by 2/2 first strike").forecast.incoming == 6


def test_regeneration_is_forecast():
    (block,) = attack("2/2", "{B}: Regenerate this creature.").block("brute by 5/5").forecast.blocks
    assert (block.dies, block.regenerates) == (False, True)


def test_doubled_damage():
    doubler = enchantment(
        "Fire",
        "If a source you control would deal damage to a permanent or player, it deals double that damage instead.",
    )
    assert attack("3/3", "", doubler).forecast.incoming == 6


def test_a_bare_block_of_a_trampler_asks_for_toughness():
    table = attack("5/5", "Trample").block("brute")
    assert table.game.phase == "question"
    assert (table.next(3).game.phase, table.forecast.incoming) == ("attack", 2)


def test_dies_and_survives_and_editing():
    table = Table("vampire", (5, ZOMBIE), REST).until("attack").block("2 zombies dies; zombie survives\ncorpse by 3/3")
    assert [(b.number, b.count, b.dies) for b in table.forecast.blocks] == [(1, 2, True), (2, 1, False), (3, 1, True)]
    before = table.forecast
    assert table.block("clear;" + ";".join(block.text for block in before.blocks)).forecast == before
    assert table.do(say.block("zombie by 1/1", number=1)).forecast.incoming == 6
    assert [block.number for block in table.do(say.block("clear", number=2)).forecast.blocks] == [1, 2]
    assert table.block("clear").forecast.incoming == 12


def test_a_trick_after_blocks_changes_the_forecast():
    table = attack("3/3").block("brute by 2/2").do(say.modify("brute", "-2/-1"))
    assert (table.forecast.blocks[0].dies, table.forecast.blocks[0].blockers[0].dies) == (True, False)
    assert table.destroy("brute").forecast.blocks == ()


def test_fog_and_overriding_the_damage():
    table = attack("3/3").do(do.Fog())
    assert table.forecast.incoming == 0
    assert table.do(do.Fog()).next(1).life == 29


def test_blockers_that_die_are_counted_once():
    wurm = enchantment("Wurm", "Whenever a creature an opponent controls dies, that player loses 2 life.")
    table = attack("4/9", "", wurm).block("brute by 1/1 + 1/1").next()
    assert (table.life, table.game.phase) == (26, "heroes")


def test_evasion_draws_a_remark_and_no_refusal():
    assert attack("2/2", "Flying").block("brute by 2/2").happened(Remark)
    assert not attack("2/2", "Flying").block("brute by 2/2 reach").happened(Remark)
    assert not attack("2/2", "Menace").block("brute by 2/2 + 1/1").happened(Remark)


def test_a_named_blocker_feels_the_hordes_statics():
    curse = enchantment("Curse", "Creatures your opponents control get -2/-2.")
    bear = creature("Bear", "4/4", colors="green", kind="Bear")
    table = attack("2/3", "", curse).do(say.block("brute by Bear", cards=(("Bear", bear),)))
    assert (table.forecast.blocks[0].dies, table.forecast.blocks[0].blockers[0].dies) == (False, True)


@pytest.mark.parametrize(
    "blocks", ["", "brute by +", "brute by 2/2 sparkly", "brute by 2/0", "brute by Nobody", "brute by 99 1/1"]
)
def test_blocks_that_make_no_sense(blocks):
    attack("2/2").refuse(say.block(blocks), Invalid)


def test_an_attacker_is_blocked_once_and_only_in_combat():
    attack("2/2").block("brute").refuse(say.block("brute"), Illegal)
    Table("gargoyle", CORPSE).refuse(say.block("corpse"), Illegal)


def test_a_comma_may_join_blocks():
    table = Table("vampire", ZOMBIE, REST).until("attack").block("zombie by 2/2, walking corpse by 3/3")
    assert [block.attacker for block in table.forecast.blocks] == ["Zombie", "Walking Corpse"]


def test_a_name_is_not_taken_for_a_type_without_asking():
    Table("vampire", ZOMBIE, REST).until("attack").block("zombie").refuse(say.block("zombie"), Ambiguous)


def test_a_named_blocker_that_prevents_damage_to_itself_survives():
    bank = creature("Bank", "0/2", "Prevent all combat damage that would be dealt to this creature.")
    table = attack("5/5").do(say.block("brute by Bank", cards=(("Bank", oracle.read(bank, hero=True)),)))
    assert table.forecast.blocks[0].blockers[0].dies is False


def test_the_last_word_of_a_name_is_not_a_fate():
    table = Table("gargoyle", creature("Restless Dead", "3/2"), REST).until("attack").block("1 restless dead")
    assert [(block.attacker, block.dies) for block in table.forecast.blocks] == [("Restless Dead", False)]


def test_the_biggest_attack_includes_what_attack_triggers_add():
    brute = creature("Brute", "2/2", "Whenever this creature attacks, it gets +3/+0 until end of turn.")
    assert Table("gargoyle", brute, (9, enchantment("Glyph", ""))).until("heroes").game.history.biggest_attack == 5


def _blocked_by(text, attacker_text=""):
    table = attack("5/5", attacker_text)
    return cast(table, creature("Guard", "2/2", text)).block("brute by guard")


def test_a_block_sets_off_its_triggers_before_the_blocker_is_given_up():
    table = _blocked_by("Whenever this creature blocks, you gain 3 life.", "Afflict 2")
    life = table.life
    cast(table, KILL, target="guard")
    assert (table.life, table.declared) == (life + 3, [])
    assert table.next().life == life + 1


def test_a_card_played_after_a_block_sees_the_blocker_as_blocking():
    table = _blocked_by("Bushido 1")
    cast(table, sorcery("Stand Firm", "Blocking creatures get +3/+3 until end of turn."))
    assert sizes(table) == {"Guard": (6, 6)}
    assert not table.next().number("Brute")


def test_a_card_played_after_a_block_responds_to_the_hordes_triggers():
    table = _blocked_by("", "Whenever this creature becomes blocked by a creature, destroy that creature.")
    cast(table, sorcery("Ward Off", "Target creature gains indestructible until end of turn."), target="guard")
    assert table.next().declared == ["Guard"]


def test_a_block_that_a_card_has_followed_can_still_be_taken_back():
    table = cast(_blocked_by("Bushido 1"), BLANK).block("clear")
    assert "may stay" in table.happened(Remark)[0].text
    life = table.life
    assert table.next().life == life - 5


def test_a_blocker_that_changes_sides_leaves_combat():
    gift = sorcery("Gift", "Target opponent gains control of target creature you control.")
    assert cast(_blocked_by(""), gift, target="guard").next().number("Guard") == 1
