"""Rules G1 to G19."""

from collections import Counter

import pytest

from engine import actions as do
from engine import view
from engine.events import LordCalled
from tests.engine import say
from tests.engine.table import CORPSE, GIANT, REST, ZOMBIE, Table, card, creature, enchantment, sorcery

LORDS = {"Lord of Tresserhorn", "Nekusar, the Mindrazer", "Thraximundar", "Sedris, the Traitor King"}
ROT = sorcery("Rot", "Target player discards two cards.")
MOON = enchantment("Moon", "Black creatures get +1/+1.")
MOAN = sorcery("Moan", "Create two 2/2 black Zombie creature tokens.\nFlashback {5}{B}{B}")


def gargoyle(*cards, **options):
    return Table("gargoyle", *cards, **options)


def test_g1_thirty_life_a_hero_and_early_attacks():
    table = gargoyle(REST, heroes=3, setup=3).do(do.DamageHorde(4))
    assert (table.life, len(table.game.zones.library)) == (90, 36)


def test_g2_no_library_no_hand_no_creatures():
    table = gargoyle((3, CORPSE)).until("heroes").bounce("corpse").mill(9)
    assert table.game.result is None
    assert table.do(say.make("discard")).game.result == "heroes"


def test_g2_its_last_spell_must_be_dealt_with():
    table = gargoyle(CORPSE).next()
    assert table.game.phase == "reveal"
    assert table.do(say.counter("corpse")).game.result == "heroes"


def test_g3_a_card_a_hero_and_then_the_hand_with_its_extra_draw():
    table = gargoyle(GIANT, REST, heroes=2).put("Nekusar", "command").next()
    assert (table.spells, table.zone("hand")) == (["Walking Corpse"] * 2, ["Zombie Giant"])
    assert table.next().spells == ["Zombie Giant"]


def test_g3_nekusar_hurts_for_each_draw_once():
    table = gargoyle(REST, heroes=2).put("Nekusar", "command").do(say.make("skip")).until("heroes")
    assert (table.life, table.todo) == (56, [(1, "draw a card"), (2, "draw a card")])
    assert table.do(do.Report("drawn", 3)).life == 53


def test_g4_order_of_a_batch():
    rock, bolt = card("Rock", "Artifact"), card("Bolt", "Instant", text="Target opponent loses 1 life.")
    golem = card("Golem", "Enchantment Creature — Golem", "1/1")
    table = gargoyle(golem, CORPSE, rock, MOON, ROT, bolt, REST, heroes=6).next()
    assert table.spells == ["Bolt", "Rot", "Moon", "Rock", "Golem", "Walking Corpse"]


def test_g5_the_first_front_is_random():
    assert {gargoyle(REST, heroes=4, seed=seed).first for seed in range(30)} == {1, 2, 3, 4}


def test_g5_spells_and_enters_triggers_aim_at_their_front():
    rats = creature("Rats", "1/1", "When this creature enters, target opponent discards a card.")
    table = gargoyle(ROT, rats, REST, heroes=3).until("attack")
    assert table.todo == [(table.seat(0), "discard two cards"), (table.seat(1), "discard a card")]
    assert table.until("attack").fronts("Rats") == {table.seat(1): 1}


def test_g6_creatures_are_dealt_round_the_fronts():
    table = gargoyle("Army of the Damned", REST, heroes=4).until("attack")
    assert table.fronts("Zombie") == {table.seat(n): count for n, count in enumerate([4, 3, 3, 3])}
    assert table.game.fronts.active == table.seat(16)


def test_g6_the_forecast_takes_in_tokens_from_triggers_and_responses():
    table = gargoyle("Grave Titan", REST, heroes=4).next()
    assert [spell.front for spell in view.waiting(table.game)] == [table.seat(n) for n in (0, 3, 4, 5)]
    table.do(say.counter("grave titan"))
    assert [spell.front for spell in view.waiting(table.game)] == [table.seat(n) for n in (1, 2, 3)]


def test_g6_a_spell_countered_early_keeps_its_place():
    back = sorcery("Back", "Return all creature cards from your graveyard to the battlefield.")
    table = gargoyle(back, GIANT, REST, heroes=3).next().do(say.counter("giant"))
    assert table.zone("graveyard") == ["Zombie Giant"]
    table.until("attack")
    assert (table.zone("graveyard"), table.fronts("Walking Corpse")) == (["Back", "Zombie Giant"], {table.seat(2): 1})


def test_g6_a_later_trigger_aims_at_its_own_front():
    nag = enchantment("Nag", "At the beginning of your upkeep, target player discards a card.")
    table = gargoyle(nag, REST, heroes=3).until("heroes").do(say.make("token", what="2/2 Zombie")).next()
    assert table.todo == [(table.first, "discard a card")]


def test_g6_a_creature_moved_by_hand_is_dealt_a_front_and_triggers():
    table = gargoyle("Grave Titan", REST, heroes=4).put("grave titan")
    assert (table.fronts("Grave Titan"), table.fronts("Zombie")) == (
        {table.first: 1},
        {table.seat(1): 1, table.seat(2): 1},
    )


def test_g6_one_that_enters_attacking_joins_its_source():
    caller = creature(
        "Caller",
        "1/1",
        "Whenever this creature attacks, create two 2/2 black Zombie creature tokens that are tapped and attacking.",
    )
    table = gargoyle(caller, REST, heroes=3).until("attack")
    assert (table.fronts("Zombie"), table.forecast.incoming) == ({table.first: 2}, 9)


def test_g7_haste_and_one_battlefield():
    table = gargoyle("Death Baron", REST, heroes=4).until("attack")
    assert {(tile.power, tile.keywords) for tile in table.tiles("Walking Corpse")} == {(3, ("deathtouch", "haste"))}


def test_g8_life_moves_the_bottom_of_the_graveyard_under_the_library():
    table = gargoyle(MOON, ROT, GIANT, CORPSE).mill(3).do(say.life("+2", "horde"))
    assert (table.zone("library"), table.zone("graveyard")) == (["Walking Corpse", "Moon", "Rot"], ["Zombie Giant"])


def test_g9_walkers_in_the_order_declared_by_the_longest_standing():
    table = gargoyle(CORPSE, GIANT, REST).put("corpse").put("giant").put("corpse")
    table.do(do.Walker("Jace", 3)).do(do.Walker("Nissa", 5)).do(do.Walker("Ajani", 1)).until("attack")
    assert (table.forecast.incoming, dict(table.forecast.walkers)) == (0, {"Jace": 7, "Nissa": 4})
    assert [(each.card.name, each.loyalty) for each in view.hero_cards(table.next().game)] == [
        ("Nissa", 1),
        ("Ajani", 1),
    ]


def test_g9_only_its_own_front_goes_at_a_walker():
    table = gargoyle(REST, heroes=2).do(do.Walker("Jace", 9, hero=2)).until("attack")
    assert (table.forecast.incoming, table.forecast.walkers) == (2, (("Jace", 2),))


@pytest.mark.parametrize(
    ("text", "blocks", "damage", "through"),
    [
        ("", "1/3 + 1/2", [3, 4], 0),
        ("", "1/9 + 1/1 + 1/5", [2, 3, 2], 0),
        ("Trample", "1/3 + 1/2", [3, 2], 2),
        ("Trample", "1/6 + 1/2", [3, 4], 0),
        ("Trample, deathtouch", "1/6 + 1/2", [1, 1], 5),
    ],
)
def test_g10_the_split_among_blockers(text, blocks, damage, through):
    table = gargoyle(creature("Brute", "7/7", text), REST).until("attack").block(f"brute by {blocks}")
    assert ([each.damage for each in table.forecast.blocks[0].blockers], table.forecast.incoming) == (damage, through)


def test_g11_it_pays_and_takes_what_helps_but_leaves_its_graveyard():
    gift = creature("Gift", "1/1", "When this creature enters, you may create a 2/2 black Zombie creature token.")
    table = gargoyle(MOAN, gift, REST, heroes=2).cast("Ghostly Prison").until("attack")
    assert table.forecast.incoming == 7
    assert table.until("attack").zone("graveyard") == ["Moan"]


def test_g12_each_creature_of_a_group_counts_once():
    lost = Counter()
    for seed in range(100):
        table = gargoyle(GIANT, REST, seed=seed).put("giant").do(say.make("token", 9, "2/2 Zombie"))
        lost[table.do(say.make("sacrifice")).number("Zombie Giant")] += 1
    assert 3 <= lost[0] <= 20


def test_g13_a_castle_calls_a_random_lord_who_goes_first():
    tables = [gargoyle(ROT, "Gargoyle Castle", REST, heroes=2, seed=seed).next() for seed in range(25)]
    assert {table.spells[0] for table in tables} == LORDS
    assert (tables[0].spells[1:], tables[0].zone("exile")) == (["Rot"], ["Gargoyle Castle"])


def test_g13_no_lord_left_and_a_milled_castle():
    table = gargoyle((5, "Gargoyle Castle"), REST, heroes=5).next()
    assert (set(table.spells), table.happened(LordCalled)[-1].lord) == (LORDS, None)
    assert set(gargoyle("Gargoyle Castle", REST).mill(1).zone("command")) == LORDS


@pytest.mark.parametrize(
    "action",
    [
        say.remove("destroy", "sedris"),
        say.remove("exile", "sedris"),
        say.hit("sedris", 5),
        say.modify("sedris", "-5/-5"),
    ],
)
def test_g14_a_lord_goes_home_and_does_not_die(action):
    table = gargoyle("Vengeful Dead", REST).put("vengeful dead").put("sedris", "command").do(action)
    assert (set(table.zone("command")), table.zone("graveyard"), table.zone("exile"), table.life) == (LORDS, [], [], 30)


def test_g14_a_lord_that_goes_home_is_no_exiled_card():
    text = (
        "When this creature enters, exile target creature.\n"
        "This creature gets +X/+Y, where X is the exiled creature card's power and Y is its toughness."
    )
    table = gargoyle(REST).put("sedris", "command").cast(creature("Eater", "3/3", text), "sedris")
    assert set(table.zone("command")) == LORDS
    assert [(each.power, each.toughness) for each in view.hero_cards(table.game)] == [(3, 3)]


def test_g14_a_bounced_lord_is_cast_again_and_a_countered_one_goes_home():
    table = gargoyle(REST).put("sedris", "command").bounce("sedris").next().next()
    assert table.spells == ["Sedris, the Traitor King"]
    assert set(table.do(say.counter("sedris")).zone("command")) == LORDS


def test_g15_opportunity_draws_for_the_horde():
    assert gargoyle("Opportunity", REST).next().next().spells == ["Walking Corpse"] * 4


def test_g16_sutured_ghoul_takes_the_whole_graveyard():
    ghoul = creature("Sutured Ghoul", "*/*", "Trample")
    table = gargoyle(GIANT, ROT, creature("Thin", "4/1"), ghoul, REST).mill(3).until("attack")
    assert (table.sizes("Sutured Ghoul"), table.zone("graveyard"), len(table.game.zones.exile)) == ({(9, 6): 1}, [], 3)


def test_g17_sedris_unearths_once_a_turn_onto_his_front():
    big = creature("Big", "4/3", value=5)
    table = gargoyle(ZOMBIE, big, REST, heroes=3).mill(3).put("sedris", "command").until("attack")
    assert (table.fronts("Big"), table.game.fronts.active) == ({table.first: 1}, table.seat(5))
    assert (table.until("heroes").zone("exile"), table.zone("graveyard")) == (["Big"], ["Zombie", "Walking Corpse"])
    assert table.until("attack").zone("graveyard") == ["Zombie"]


def test_g17_an_unearthed_card_is_exiled_if_it_would_leave():
    table = gargoyle(GIANT, REST).mill(1).put("sedris", "command").until("attack").bounce("giant")
    assert (table.zone("exile"), table.zone("hand")) == (["Zombie Giant"], [])


def test_g18_regeneration():
    table = gargoyle("Grave Defiler", (4, MOON), REST).until("attack").do(say.hit("defiler", 4))
    (tile,) = table.tiles("Grave Defiler")
    assert (tile.tapped, tile.attacking, tile.damage, table.forecast.incoming) == (True, False, 0, 0)


@pytest.mark.parametrize(
    "action",
    [
        say.remove("exile", "defiler"),
        say.make("sacrifice"),
        say.modify("defiler", "-1/-1"),
        say.remove("destroy", "defiler", True),
    ],
)
def test_g18_what_beats_regeneration(action):
    assert gargoyle("Grave Defiler", (4, MOON), REST).until("heroes").do(action).number("Grave Defiler") == 0


def test_g19_a_real_land_needs_no_roll():
    tables = [gargoyle((2, "Gargoyle Castle"), REST, seed=seed).do(say.make("dig", 2)) for seed in range(5)]
    assert {len(table.game.zones.graveyard) for table in tables} == {2}


def test_tresserhorn_and_thraximundar_together():
    table = gargoyle(REST, heroes=2).put("thraximundar", "command").do(say.make("token", 500, "2/2 Zombie"))
    table.put("tresserhorn", "command")
    assert (table.sizes("Thraximundar"), len(table.game.zones.graveyard)) == ({(8, 8): 1}, 2)
    assert table.todo == [(table.seat(501), "draw two cards")]
    assert table.until("question").game.asking.question.default == 1
    assert (table.first, "sacrifice a creature") in table.todo
    assert table.next().sizes("Thraximundar") == {(9, 9): 1}
