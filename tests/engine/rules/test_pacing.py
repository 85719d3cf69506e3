"""The settings that keep a game close, each as a short game."""

from msgspec.structs import replace

from decks import rulesets
from engine import actions as do
from engine import events, oracle, view
from engine.game import NextDeck, new_game
from engine.model.players import TEAM
from tests.engine import say
from tests.engine.table import CORPSE, GIANT, REST, ZOMBIE, Table, card, creature, enchantment, sorcery

ROCK = card("Rock", "Artifact")
ROCKS = (40, ROCK)
OGRE = creature("Ogre", "5/5", value=5)
WALL = creature("Wall", "2/4", "Defender")
COMMON, RARE = replace(CORPSE, rarity="common"), replace(OGRE, rarity="rare")


def remarks(table):
    return " ".join(event.text for event in table.happened(events.Remark))


def test_a_lord_comes_at_each_depth_and_holds_off_the_win():
    table = Table("gargoyle", ROCKS, lords_at=[50, 0]).mill(19)
    assert view.coming(table.game).next_lord == 20
    assert view.coming(table.mill(1).game).lords_due == 1
    assert len(table.until("reveal").zone("command")) == 3
    table = Table("gargoyle", ROCKS, lords_at=[50, 0]).mill(40)
    assert not table.game.result and len(table.until("reveal").spells) == 2


def test_a_lord_is_not_called_again_when_the_library_grows_back():
    table = Table("gargoyle", ROCKS, lords_at=[50]).mill(20).do(say.life("+10", "horde")).until("heroes").mill(15)
    assert (len(table.zone("command")), view.coming(table.game).lords_due) == (3, 0)


def test_damage_mills_only_so_much_a_turn_but_milling_is_not_capped():
    table = Table("gargoyle", ROCKS, mill_cap=10).mill(8).mill(8)
    assert len(table.zone("library")) == 30 and "at most 10" in remarks(table)
    assert len(table.do(say.make("mill", 5)).until("heroes").mill(30).zone("library")) == 14


def test_a_milled_legend_enters_with_its_trigger_and_is_safe_until_its_turn():
    boss = card("Boss", "Legendary Creature — Zombie", "4/4", "When Boss enters, each opponent loses 2 life.")
    table = Table("gargoyle", ROCK, boss, ROCKS, milled_legends=True)
    life = table.life
    assert (table.mill(3).life, table.zone("graveyard"), table.number("Boss")) == (life - 2, ["Rock", "Rock"], 0)
    assert table.until("attack").forecast.incoming == 4


def test_a_surge_is_announced_a_turn_ahead():
    table = Table("gargoyle", ROCKS, surge=2, surge_cards=3).until("heroes")
    assert "surges" in remarks(table) and view.coming(table.game).surge_in == 1
    assert [len(table.until("reveal").spells) for _ in range(2)] == [4, 1]


def test_the_last_stand_brings_back_the_greatest_once():
    table = Table("gargoyle", CORPSE, OGRE, ROCKS, last_stand=1).mill(99)
    assert (table.game.result, [tile.card.name for tile in view.tiles(table.game)]) == (None, ["Ogre"])
    assert table.destroy("ogre").game.result == "heroes"


def test_waves_end_at_a_card_that_is_no_common_and_follow_their_pattern():
    wave = [(2, ZOMBIE), COMMON, RARE]
    table = Table("classic", *wave * 9, flip="waves", waves=[1, 2], life=1000)
    assert [len(table.until("reveal").spells) for _ in range(3)] == [4, 8, 4]


def test_a_defender_blocks_the_largest_attacker_that_it_can():
    table = Table("gargoyle", WALL, ROCKS, defenders_block=True).put("top 1")
    table.do(say.declare("6/6 flying; 5/2 trample; 1/1")).do(say.attack("6/6 flying; 5/2 trample; 1/1"))
    assert (len(table.zone("library")), table.number("Wall"), len(table.declared)) == (40 - 6 - 1 - 1, 0, 2)


def test_a_defender_asks_what_it_stops_of_bare_damage_and_blocks_once_a_turn():
    table = Table("gargoyle", WALL, ROCKS, defenders_block=True).put("top 1").do(do.DamageHorde(7)).next(3)
    assert (len(table.zone("library")), table.tiles("Wall")[0].damage, len(table.todo)) == (36, 3, 1)
    assert len(table.do(do.DamageHorde(2)).zone("library")) == 34


def test_without_a_hand_it_casts_what_it_draws_and_a_discard_mills():
    table = Table("gargoyle", GIANT, CORPSE, ROCKS, hand=False).put("top 1").bounce("giant")
    assert table.zone("library")[0] == "Zombie Giant"
    assert table.do(say.make("draw", 1)).next().number("Zombie Giant") == 1
    assert table.do(say.make("discard", 1)).zone("graveyard") == ["Walking Corpse"]


def test_without_a_hand_a_card_that_makes_it_discard_mills():
    table = Table("gargoyle", GIANT, CORPSE, ROCKS, hand=False)
    table.cast(sorcery("Rot", "Target player discards two cards."))
    assert table.zone("graveyard") == ["Zombie Giant", "Walking Corpse"]


def test_no_card_wins_outright_where_the_rules_forbid_it():
    table = Table("gargoyle", sorcery("Triumph", "You win the game."), ROCKS, instant_wins=False).until("reveal").next()
    assert table.game.phase != "over" and "outright" in remarks(table)


def test_the_team_as_one_opponent_still_has_its_declared_cards():
    purge = sorcery("Purge", "Each opponent sacrifices all creatures they control.")
    table = Table("classic", purge, ROCKS, heroes=2, one_opponent=True).cast(creature("Bear", "2/2"))
    assert table.declared == ["Bear"] and not table.until("reveal").next().declared


def test_each_opponent_can_be_the_team_once():
    toll = sorcery("Toll", "Each opponent loses 2 life and sacrifices a creature. Each player loses 1 life.")
    table = Table("classic", toll, REST, heroes=3, one_opponent=True).until("reveal").next()
    assert table.life == 60 - 2 - 3 and [order.hero for order in table.game.orders] == [TEAM]


def test_static_abilities_do_not_stop_an_unstoppable_horde_but_spells_do():
    moat = enchantment("Moat", "Creatures without flying can't attack.\nCreatures your opponents control enter tapped.")
    table = Table("gargoyle", GIANT, REST, unstoppable=True).cast(moat).put("top 1")
    assert table.do(say.modify("giant", "can't attack")).until("attack").forecast.incoming == 2


def test_what_an_unstoppable_horde_ignores_is_said_once_and_neither_shown_nor_asked_about():
    bridge = enchantment("Bridge", "Creatures with power greater than the number of cards in your hand can't attack.")
    table = Table("gargoyle", GIANT, REST, unstoppable=True).put("top 1").cast(bridge)
    assert "ignores" in remarks(table) and "no answer" not in remarks(table) and table.game.phase == "heroes"
    assert table.next().next().game.phase == "attack" and table.forecast.incoming == 7
    table.cast(enchantment("Truce", "Creatures can't attack."))
    assert "can't attack" not in table.tiles("Zombie Giant")[0].keywords
    assert "can't attack" in table.do(say.modify("giant", "can't attack")).tiles("Zombie Giant")[0].keywords


def test_a_spell_that_forbids_all_attacks_stops_an_unstoppable_hordes_later_creatures():
    table = Table("gargoyle", GIANT, REST, unstoppable=True).until("reveal")
    assert table.cast(card("Chant", "Instant", text="Creatures can't attack this turn.")).until("heroes").life == 30


def test_it_activates_late_and_not_with_what_has_just_come():
    pinger = creature("Pinger", "1/1", "{1}: Each opponent loses 5 life.")
    table = Table("gargoyle", pinger, ROCKS, activations=True, activate_late=True, life=40, life_per_hero=0)
    assert (table.until("heroes").life, table.until("attack").life, table.next().life) == (39, 39, 33)


def test_a_ruleset_can_own_abilities():
    rules = replace(
        rulesets.load("theros").rules,
        setup=1,
        abilities=(
            "At the beginning of every other upkeep, each opponent loses 3 life.",
            "Creatures you control get +1/+1.",
            "Everyone sings.",
        ),
    )
    table = Table("theros", ROCKS)
    table.game, _ = new_game([oracle.read(each) for each in (CORPSE, *[ROCK] * 40)], rules, 1, 1, shuffle=False)
    assert [table.until("reveal").life for _ in range(2)] == [20, 17]
    assert table.sizes("Walking Corpse") == {(3, 3): 1}
    assert ("by hand", "Everyone sings.") in [(each.kind, each.text) for each in view.notices(table.game)]


def test_a_campaign_goes_on_with_the_heroes_boards_after_a_rest():
    rules = replace(rulesets.load("theros").rules, setup=1, rest=1, rest_life=5)
    rock, ogre = oracle.read(ROCK), oracle.read(OGRE)
    table = Table("theros", ROCKS)
    table.game, _ = new_game([rock] * 9, rules, 2, 1, name="Pebbles", levels=[NextDeck("Ogres", [ogre] * 7)])
    table.do(say.declare("2/2")).put("top 1").mill(99)
    coming = view.coming(table.game)
    assert (table.game.result, coming.level, coming.level_name, table.life) == (None, 2, "Ogres", 50)
    assert (table.declared, view.tiles(table.game), table.zone("library")) == (["2/2"], [], ["Ogre"] * 7)
    assert (table.next().game.phase, table.next().spells) == ("heroes", ["Ogre"] * 2)
    assert table.next().mill(99).destroy("all creatures").game.result == "heroes"


def test_each_hero_is_credited_with_their_damage_and_kills():
    table = Table("gargoyle", (2, CORPSE), ROCKS, heroes=2).put("top 2").do(do.DamageHorde(4, hero=2))
    table.do(say.attack("3/3", hero=1)).destroy("corpse", hero=2).until("attack").block("corpse by Ann's 2/2").next()
    table.cast(sorcery("Zap", "Zap deals 2 damage to each opponent."))
    credits = {each.hero: (each.damage, each.kills, each.biggest_turn) for each in table.game.history.credits}
    assert credits == {1: (5, 1, 3), 2: (4, 1, 4)}


def test_a_lord_that_is_sent_back_to_the_command_zone_is_a_kill():
    table = Table("gargoyle", ROCKS).put("Thraximundar", "command").destroy("Thraximundar")
    assert ([each.kills for each in table.game.history.credits], table.game.history.slain) == ([1], 1)


def test_a_hero_is_credited_with_their_own_doubled_damage():
    text = "If a creature you control would deal damage to a permanent or player, it deals double that damage instead."
    table = Table("gargoyle", ROCKS, heroes=2).cast(enchantment("Violence", text))
    table.do(say.attack("3/3; Bob's 2/2", hero=1))
    assert {each.hero: each.damage for each in table.game.history.credits} == {1: 6, 2: 2}
