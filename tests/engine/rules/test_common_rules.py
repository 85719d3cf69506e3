"""Rules A1 to A11, which hold under every ruleset."""

import pytest

from engine import actions as do
from engine import view
from engine.errors import Illegal, Invalid
from engine.events import LeftByHand, Remark, Rolled
from engine.model.rules import MAX_CREATURES
from tests.engine import say
from tests.engine.table import CORPSE, GIANT, REST, ZOMBIE, Table, card, creature, enchantment, sorcery

WIND = sorcery("Wind", "Each opponent loses 2 life.")


@pytest.mark.parametrize("heroes", [1, 4, 8])
def test_a1_each_opponent_counts_for_each_hero(heroes):
    assert Table("vampire", WIND, REST, heroes=heroes).until("heroes").life == 40 - 2 * heroes


@pytest.mark.parametrize("heroes", [0, 9])
def test_a1_one_to_eight_heroes(heroes):
    with pytest.raises(Invalid):
        Table("vampire", REST, heroes=heroes)


def test_a1_any_hero_blocks_any_attacker():
    table = Table("gargoyle", GIANT, REST, heroes=2).until("attack")
    assert table.block("zombie giant", hero=table.seat(1)).forecast.incoming == 2


def test_a2_set_up_turns_then_the_sides_alternate():
    table = Table("gargoyle", REST, setup=3)
    assert [table.game.setup_left, *(table.next().game.turn.number for _ in range(3))] == [2, 0, 0, 1]
    assert table.until("heroes").game.turn.hero_number == 4
    assert Table("gargoyle", REST, setup=0).game.phase == "reveal"


def test_a3_a_creature_that_enters_tapped_waits_a_turn():
    table = Table("gargoyle", creature("Slow", "4/5", "This creature enters tapped."), REST).until("heroes")
    assert table.life == 30
    assert table.until("attack").forecast.incoming == 6


def test_a3_defenders_stay_home_and_vigilance_does_not_tap():
    wall, guard = creature("Wall", "3/3", "Defender"), creature("Guard", "1/1", "Vigilance")
    table = Table("gargoyle", wall, guard, REST, heroes=2).until("attack")
    assert [(tile.attacking, tile.tapped) for tile in view.tiles(table.game)] == [(False, False), (True, False)]


def test_a4_damage_and_lost_life_mill_from_the_top():
    table = Table("gargoyle", GIANT, ZOMBIE, WIND, REST).do(do.DamageHorde(2)).do(say.life("-1", "horde"))
    assert table.zone("graveyard") == ["Zombie Giant", "Zombie", "Wind"]
    assert table.do(do.DamageHorde(3, "drain")).life == 33


def test_a5_token_cards_are_cards_and_made_tokens_are_not():
    moan = sorcery("Moan", "Create two 2/2 black Zombie creature tokens.")
    back = sorcery("Back", "Return all creature cards from your graveyard to the battlefield.")
    table = Table("vampire", (3, ZOMBIE), moan, back, REST).until("heroes")
    assert table.number("Zombie") == 5
    assert table.destroy("all tokens").zone("graveyard") == ["Moan", "Zombie", "Zombie", "Zombie"]
    assert table.until("heroes").number("Zombie") == 3
    assert table.bounce("all creatures").zone("hand") == ["Zombie"] * 3


def test_a5_token_cards_are_not_created():
    doubler = enchantment(
        "Doubler",
        "If an effect would create one or more tokens under your control, "
        "it creates twice that many of those tokens instead.",
    )
    table = Table("vampire", doubler, (2, ZOMBIE), sorcery("One", "Create a 2/2 black Zombie creature token."), REST)
    assert table.until("heroes").until("attack").number("Zombie") == 4


def test_a6_the_heroes_lose_at_no_life():
    game = Table("vampire", (20, ZOMBIE), REST).until("over").game
    assert (game.result, game.why) == ("horde", "life")


@pytest.mark.parametrize(("heroes", "limit"), [(1, 10), (2, 15), (4, 25)])
def test_a6_the_poison_limit(heroes, limit):
    table = Table("vampire", REST, heroes=heroes).do(say.life(f"+{limit - 1}", "poison"))
    assert table.game.result is None
    assert table.do(say.life("+1", "poison")).game.why == "poison"


def test_a6_the_horde_never_loses_for_an_empty_library():
    table = Table("vampire", CORPSE).until("heroes").do(say.make("draw", 3)).until("heroes")
    assert (table.game.result, table.life) == (None, 36)


def test_a6_if_both_lose_at_once_the_heroes_lose():
    table = Table("vampire", creature("Last", "5/1", "Trample"), life=4).until("attack").block("last by 1/1").next()
    assert (table.number("Last"), table.game.result) == (0, "horde")


def test_a6_effects_win_and_lose():
    assert Table("vampire", sorcery("Doom", "You win the game."), REST).until("over").game.result == "horde"
    assert Table("vampire", REST).do(do.End("win")).game.result == "heroes"
    assert Table("vampire", REST).do(do.End("decked")).game.why == "decked"
    Table("vampire", REST).do(do.End("concede")).refuse(do.Next(), Illegal)


def test_a7_the_best_side_under_gargoyle():
    kill, grow = sorcery("Kill", "Destroy target creature."), sorcery("Grow", "Put a +1/+1 counter on target creature.")
    table = Table("gargoyle", (2, CORPSE), kill, grow, REST, heroes=2).until("heroes").until("attack")
    assert table.sizes("Walking Corpse") == {(2, 2): 1, (3, 3): 1}
    assert table.todo == [(table.first, "destroy a creature, at random")]
    assert table.game.orders[0].picks == 1
    assert table.do(do.Roll(5)).happened(Rolled)


def test_a7_the_side_is_rolled_under_vampire():
    kill = sorcery("Kill", "Destroy target creature.")
    tables = [Table("vampire", (2, ZOMBIE), kill, REST, seed=seed).until("attack") for seed in range(20)]
    assert {(table.number("Zombie"), len(table.todo)) for table in tables} == {(1, 0), (2, 1)}


def test_a7_the_seed_settles_everything():
    games = [Table("gargoyle", "Gargoyle Castle", REST, heroes=4, seed=seed).until("reveal").game for seed in (1, 1, 2)]
    assert games[0] == games[1] != games[2]


def test_a8_step_stops_at_each_trigger_spell_and_attack():
    horror = creature(
        "Horror",
        "2/2",
        "When this creature enters, each opponent loses 1 life.\n"
        "Whenever this creature attacks, each opponent loses 2 life.",
    )
    table = Table("gargoyle", horror, REST).next(step=True)
    assert table.spells == ["Horror"]
    assert [w.trigger for w in view.waiting(table.next(step=True).game)] == [horror.text.split("\n")[0]]
    table.do(say.counter("horror")).next(step=True)
    assert (table.game.phase, table.game.turn.step, table.life) == ("reveal", "declare", 30)
    assert table.next(step=True).spells == ["Horror"]
    assert (table.next().game.phase, table.life) == ("attack", 28)


def test_a8_a_hero_kills_a_creature_before_it_attacks():
    table = Table("gargoyle", REST).put("Thraximundar", "command").next().next(step=True)
    assert table.exile("Thraximundar").until("attack").todo == []


def test_a8_triggers_resolve_oldest_source_first():
    old = enchantment("Old", "At the beginning of your upkeep, create a 2/2 black Zombie creature token.")
    table = (
        Table("vampire", old, "Endless Ranks of the Dead", ZOMBIE, REST).put("Old").put("Endless Ranks").put("Zombie")
    )
    assert table.next().number("Zombie") == 3


def test_a9_x_and_lands_are_a_die():
    swarm = sorcery("Swarm", "Create X 2/2 black Zombie creature tokens.", cost="{X}{B}")
    hill = creature("Hill", "*/*", "Hill's power and toughness are each equal to the number of lands you control.")
    tables = [Table("gargoyle", swarm, hill, REST, heroes=2, seed=seed).until("attack") for seed in range(40)]
    assert {table.number("Zombie") for table in tables} == {1, 2, 3, 4, 5, 6}
    assert {table.tiles("Hill")[0].power for table in tables} == {1, 2, 3, 4, 5, 6}


def test_a9_abilities_are_idle_unless_activations_are_on():
    boss = creature(
        "Boss",
        "3/3",
        "{T}: Create X 1/1 red Goblin creature tokens, where X is the number of Goblins you control.",
        "Goblin",
    )
    assert Table("gargoyle", boss, REST).until("attack").number("Goblin") == 0
    table = Table("gargoyle", (2, boss), REST, heroes=2, activations=True).until("attack")
    assert (table.number("Goblin"), table.forecast.incoming) == (6, 6)


def test_a9_no_legend_rule():
    legend = card("Legend", "Legendary Creature — Zombie", "1/1")
    assert Table("gargoyle", (2, legend), REST, heroes=2).until("attack").number("Legend") == 2


def test_a9_a_card_is_cast_from_hand_once_a_turn():
    yoyo = creature("Yoyo", "1/1", "When this creature enters, return it to its owner's hand.")
    table = Table("gargoyle", yoyo, REST).until("heroes")
    assert (table.zone("hand"), table.game.turn.number) == (["Yoyo"], 1)


def test_a10_an_endless_loop_is_cut_and_the_table_told():
    loop = creature("Loop", "0/0", "When this creature dies, return it to the battlefield.")
    table = Table("gargoyle", loop, REST).until("heroes")
    assert any("loop" in remark.text for remark in table.happened(Remark))


def test_a10_a_state_based_check_that_never_ends_is_cut_and_play_goes_on(monkeypatch):
    table = Table("gargoyle", (2, ZOMBIE), REST).put("top 2")
    with monkeypatch.context() as faulty:
        faulty.setattr("engine.turn.state_based._tidy", lambda _: True)
        table.do(say.hit("Zombie", 2))
        assert any("loop" in remark.text for remark in table.happened(Remark))
        assert table.number("Zombie") == 1
        assert table.until("heroes").number("Zombie")


def test_a10_runaway_growth_is_cut():
    table = Table("vampire", "Endless Ranks of the Dead", REST).put("Endless Ranks")
    table.do(say.make("token", 900_000, "2/2 black Zombie")).next()
    assert (table.number("Zombie"), len(table.happened(Remark))) == (MAX_CREATURES, 1)


def test_a11_its_life_total_is_its_library():
    half = sorcery("Half", "You lose half your life, rounded up.")
    assert len(Table("gargoyle", half, REST).until("heroes").game.zones.library) == 20


def test_text_that_is_not_understood_is_shown_and_stays_shown():
    odd = creature("Odd", "2/2", "Flying\nWhenever the moon is full, howl.")
    table = Table("gargoyle", odd, REST, by_hand=True).until("attack")
    assert [event.text for event in table.happened(LeftByHand)] == ["Whenever the moon is full, howl."]
    assert [(notice.kind, notice.source) for notice in view.notices(table.game)] == [("by hand", "Odd")]
    assert "flying" in table.tiles("Odd")[0].keywords
