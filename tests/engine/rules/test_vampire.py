"""Rules V1 to V12, and the classic and Theros rulesets."""

from collections import Counter

import pytest
from msgspec.structs import replace

from decks import bundled
from decks.deck import prepare
from engine import actions as do
from engine import view
from engine.errors import Illegal
from engine.events import Ordered, Rolled, Split
from engine.game import apply, new_game
from tests.engine import say
from tests.engine.table import CORPSE, GIANT, REST, ZOMBIE, Table, creature, enchantment, named, sorcery

MOON = enchantment("Moon", "Black creatures get +1/+1.")
ROT = sorcery("Rot", "Each opponent discards a card.")
MOAN = sorcery("Moan", "Create two 2/2 black Zombie creature tokens.\nFlashback {5}{B}{B}")


def vampire(*cards, **options):
    return Table("vampire", *cards, **options)


def test_v1_forty_life_for_any_number():
    assert {vampire(REST, heroes=heroes).life for heroes in (1, 4, 8)} == {40}


def test_v2_no_attack_before_the_hordes_first_turn():
    table = vampire(REST)
    table.refuse(do.DamageHorde(1), Illegal)
    assert len(table.mill(2).until("heroes").do(do.DamageHorde(3)).game.zones.graveyard) == 5


def test_v3_the_hand_does_not_count():
    assert vampire((3, CORPSE)).until("heroes").bounce("corpse").mill(9).game.result == "heroes"


def test_v3_its_last_run_is_played():
    assert vampire((2, ZOMBIE)).until("attack").forecast.incoming == 4


def test_v4_a_run_and_an_extra_draw_that_starts_none():
    table = vampire((2, ZOMBIE), CORPSE, (5, GIANT), REST).cast("Howling Mine").next()
    assert table.spells == ["Zombie", "Zombie", "Walking Corpse", "Zombie Giant"]


def test_v5_permanents_see_each_other_and_spells_come_after():
    servant = creature("Servant", "2/2", "Whenever another Zombie you control enters, each opponent loses 1 life.")
    table = vampire(servant, (3, ZOMBIE), servant, REST).do(say.make("draw")).until("attack")
    assert table.life == 40 - 2 * 4
    wipe = sorcery("Wipe", "Destroy all creatures.")
    assert vampire(wipe, ZOMBIE, REST).do(say.make("draw")).until("heroes").zone("graveyard") == [
        "Zombie",
        "Walking Corpse",
        "Wipe",
    ]


def test_v5_one_of_a_run_can_be_countered():
    table = vampire((3, ZOMBIE), REST).next().do(say.counter("zombie"))
    assert table.spells == ["Zombie", "Zombie", "Walking Corpse"]
    assert (table.next().number("Zombie"), table.zone("graveyard")) == (2, ["Zombie"])


def test_v6_real_cards_as_tokens_keep_their_abilities():
    table = (
        vampire((3, replace(named("Bloodcrazed Neonate"), token=True)), REST).until("attack").block("neonate").next()
    )
    assert table.sizes("Bloodcrazed Neonate") == {(3, 2): 2, (2, 1): 1}
    assert len(table.destroy("all tokens").game.zones.graveyard) == 3


def test_v7_a_may_a_walker_and_a_split_are_random():
    gift = creature("Gift", "6/6", "When this creature enters, you may create a 0/1 black Rat creature token.")
    gifts, walkers, splits = set(), set(), set()
    for seed in range(25):
        table = vampire(gift, REST, seed=seed).do(do.Walker("Jace", 9)).until("attack")
        gifts.add(table.number("Rat"))
        walkers.add(table.tiles("Gift")[0].walker)
        (block,) = table.block("gift by 0/9 + 0/9").forecast.blocks
        assert block.rolled
        assert [(blocker.damage, blocker.dies) for blocker in block.blockers] == [(None, None)] * 2
        (split,) = (event for event in apply(table.game, do.Next())[1] if isinstance(event, Split))
        splits.add(tuple(portion.damage for portion in split.portions))
    assert (gifts, walkers, {sum(split) for split in splits}) == ({0, 1}, {None, "Jace"}, {6})
    assert len(splits) > 3


def test_v7_the_attacked_hero_is_random():
    crusher = creature("Crusher", "1/1", "Annihilator 1", token=True)
    table = vampire((40, crusher), REST, heroes=3, life=999).until("attack")
    assert {hero for hero, _ in table.todo} == {1, 2, 3}


def test_v8_each_tax_is_a_roll_for_each_creature():
    def attackers(taxes):
        table = vampire((799, ZOMBIE), REST, heroes=2, life=9999)
        for _ in range(taxes):
            table.cast("Ghostly Prison", hero=2)
        return table.until("attack").forecast.incoming // 2

    assert 350 < attackers(1) < 450
    assert 160 < attackers(2) < 240


def test_v8_regeneration_is_rolled():
    troll = creature("Troll", "1/1", "{B}: Regenerate this creature.", token=True)
    table = vampire((200, troll), REST, life=999).until("heroes").destroy("all creatures")
    assert 70 < table.number("Troll") < 130
    assert sum(count for _, count in table.happened(Rolled)[0].results) == 200


def test_v9_land_tax_triggers_on_an_odd_roll():
    tables = [vampire(REST, seed=seed).cast("Land Tax").until("heroes") for seed in range(12)]
    assert {bool(table.todo) for table in tables} == {True, False}


def test_v10_digging_for_lands_rolls_after_each_card():
    milled = [len(vampire((100, CORPSE), seed=seed).cast("Mind Funeral").game.zones.graveyard) for seed in range(40)]
    assert min(milled) >= 4
    assert 7 < sum(milled) / 40 < 9


def test_v11_bloodchief_ascension_does_not_feed_itself():
    table = vampire((100, CORPSE), setup=5).cast("Bloodchief Ascension")
    for _ in range(3):
        table.mill(2).next()
    assert view.hero_cards(table.game)[0].counters == (("quest", 3),)
    assert (len(table.mill(3).game.zones.graveyard), table.life) == (6 + 3 + 6, 46)


def test_v12_life_gained_unmills_from_the_top():
    table = vampire(MOON, ROT, GIANT, CORPSE).mill(3).do(say.life("+2", "horde"))
    assert (table.zone("library"), table.zone("graveyard")) == (["Rot", "Zombie Giant", "Walking Corpse"], ["Moon"])


@pytest.mark.parametrize(("heroes", "cards"), [(1, 45), (2, 60), (3, 75), (4, 100), (6, 100)])
def test_classic_life_and_library(heroes, cards):
    ready = prepare(bundled.load("zombie"))
    game, _ = new_game(ready.library, ready.rules, heroes, 1)
    assert (game.team.life, len(game.zones.library)) == (20 * heroes, cards)


def test_classic_pays_keeps_its_hand_and_gains_no_life():
    table = Table("classic", (3, CORPSE)).do(do.DamageHorde(1)).do(say.life("+1", "horde")).cast("Ghostly Prison")
    assert (len(table.game.zones.library), table.until("attack").forecast.incoming) == (2, 2)
    assert table.bounce("corpse").mill(9).game.result is None


def test_classic_uses_flashback_and_unearth_once():
    table = Table("classic", creature("Rats", "1/1", "Unearth {1}{B}"), MOAN, REST, life=500).mill(1).until("attack")
    assert (table.number("Rats"), table.number("Zombie")) == (1, 2)
    table.until("attack").until("attack")
    assert (table.number("Zombie"), table.zone("exile")) == (4, ["Rats", "Moan"])


def test_theros_two_cards_and_one_for_each_artifact_with_haste_as_printed():
    table = Table("theros", "Plundered Statue", REST).until("heroes")
    assert table.life == 20
    assert len(table.next().spells) == 3
    assert table.next().forecast.incoming == 2


def test_theros_heros_reward_triggers_when_milled():
    assert Table("theros", "Refreshing Elixir", REST, heroes=2).mill(1).life == 50


def test_an_early_run_can_be_capped_and_the_horde_sped_up():
    table = vampire((9, ZOMBIE), REST, run_cap=4, run_cap_turns=1, speed_up=1, life=500)
    assert len(table.next().spells) == 4
    assert Counter(table.until("reveal").spells) == {"Zombie": 5, "Walking Corpse": 2}


def test_orders_are_events_too():
    assert [event.order.hero for event in vampire(ROT, REST, heroes=2).until("heroes").happened(Ordered)] == [1, 2]
