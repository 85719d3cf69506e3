"""Kinds of ability whose numbers are easy to get wrong, above all on groups of like creatures."""

import pytest

from engine import view
from tests.engine import say
from tests.engine.table import CORPSE, GIANT, REST, ZOMBIE, Table, card, creature, enchantment, sorcery


def run(*cards, **options):
    """They enter together, and attack."""
    return Table("vampire", *cards, REST, **{"life": 1_000_000, **options}).until("attack")


def many(count, size, text, kind="Ally"):
    return count, creature("Like", size, text, kind, token=True)


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("Other Allies you control get +1/+1.", (3, 3)),
        ("Allies you control get +1/+1.", (4, 4)),
        ("This creature gets +1/+0 for each other Ally you control.", (3, 1)),
        ("Battle cry", (3, 1)),
        ("Whenever another Ally you control enters, put a +1/+1 counter on this creature.", (3, 3)),
        ("Whenever this creature or another Ally you control enters, put a +1/+1 counter on this creature.", (4, 4)),
        ("Whenever another Ally you control enters, put a +1/+1 counter on that creature.", (3, 3)),
        ("When this creature enters, put a +1/+1 counter on each other Ally you control.", (3, 3)),
        ("Whenever this creature attacks, it gets +1/+0 until end of turn for each other attacking Ally.", (3, 1)),
        ("Whenever one or more Allies you control attack, put a +1/+1 counter on this creature.", (2, 2)),
        ("Whenever an Ally you control attacks, double its power until end of turn.", (8, 1)),
    ],
)
def test_three_of_a_kind_count_each_other_rightly(text, size):
    assert run(many(3, "1/1", text)).sizes("Like") == {size: 3}


def test_triggers_that_feed_each_other_resolve_one_by_one():
    table = Table("vampire", (2, "Endless Ranks of the Dead"), (4, ZOMBIE), REST).put("top 6")
    assert table.next().number("Zombie") == 9


def test_a_hundred_thousand_deaths_are_one_piece_of_work():
    table = Table("gargoyle", (2, "Vengeful Dead"), REST, heroes=4, life=1_000_000).put("top 2")
    before = table.do(say.make("token", 100_000, "2/2 black Zombie")).life
    assert before - table.destroy("all creatures").life == 100_002 * 2 * 4
    assert len(table.events) < 10


def test_undying_and_persist_work_once():
    table = run(many(2, "2/2", "Undying")).destroy("all tokens")
    assert table.sizes("Like") == {(3, 3): 2}
    assert table.destroy("all tokens").number("Like") == 0
    assert run(many(2, "2/2", "Persist")).destroy("all tokens").sizes("Like") == {(1, 1): 2}


def test_a_made_token_does_not_come_back_in_place_of_a_card():
    lord = enchantment("Grace", "Creatures you control have undying.")
    table = Table("vampire", ZOMBIE, lord, REST).mill(1).put("grace").do(say.make("token", what="Zombie"))
    assert table.destroy("zombie").number("Zombie") == 0


def test_damaged_creatures_die_when_their_lord_does():
    assert view.tiles(run((3, ZOMBIE), "Death Baron").do(say.hit("all creatures", 2)).game) == []


def test_living_death_orders_both_halves():
    text = (
        "Each player exiles all creature cards from their graveyard, then sacrifices all creatures they control, "
        "then puts all cards they exiled this way onto the battlefield."
    )
    table = Table("vampire", GIANT, ZOMBIE, sorcery("Death", text), REST).mill(1).until("attack")
    assert (table.number("Zombie Giant"), table.number("Zombie")) == (1, 0)
    assert [text.split()[0] for _, text in table.todo] == ["exile", "sacrifice", "put"]


def test_each_hero_loses_half_in_turn():
    festival = enchantment(
        "Festival", "At the beginning of each player's upkeep, that player loses half their life, rounded up."
    )
    assert Table("vampire", festival, REST, heroes=2).until("heroes").life == 10


def test_an_order_that_a_card_watches_is_asked_about_before_the_next_resolves():
    edict = sorcery("Edict", "Each opponent sacrifices a creature.")
    table = Table("gargoyle", (2, edict), REST, heroes=2).put("thraximundar", "command").until("question")
    assert (table.game.asking.question.default, table.spells) == (2, ["Edict", "Edict"])
    assert table.next(1).sizes("Thraximundar") == {(7, 7): 1}
    assert (table.next().next(0).game.phase, table.sizes("Thraximundar")) == ("attack", {(9, 9): 1})


def test_the_rest_of_a_spell_waits_for_the_heroes_answer():
    text = (
        "Each other player sacrifices a creature. "
        "You create a 2/2 black Zombie creature token for each creature sacrificed this way."
    )
    table = Table("vampire", sorcery("Syphon", text), REST, heroes=3).until("question")
    assert (table.game.asking.question.default, len(table.todo)) == (3, 3)
    assert table.next(2).number("Zombie") == 2


def test_it_asks_which_dead_blockers_were_tokens_when_a_card_minds():
    lord = creature(
        "Slumlord", "9/9", "Whenever another nontoken creature dies, create a 1/1 black Rat creature token."
    )
    assert run(lord).block("slumlord by 1/1 + 1/1 token").next().next(1).number("Rat") == 1


def test_a_size_that_counts_the_heroes_cards_is_asked_once_a_turn():
    knight = creature("Knight", "2/2", "This creature gets +1/+1 for each Plains your opponents control.")
    table = Table("vampire", knight, REST).until("question").next(3)
    assert (table.game.phase, table.forecast.incoming, table.tiles("Knight")[0].partly_known) == ("attack", 5, True)
    assert table.until("question").game.asking.question.default == 3


def test_a_count_of_both_sides_uses_what_the_bot_knows_and_says_so():
    (tile,) = Table("vampire", ZOMBIE, (2, ZOMBIE), "Soulless One", REST).mill(1).until("attack").tiles("Soulless One")
    assert (tile.power, tile.partly_known) == (4, True)


def test_a_standing_order_stays_while_its_source_does():
    table = run(creature("Norn", "4/7", "Creatures your opponents control get -2/-2."))
    assert [notice.kind for notice in view.notices(table.game)] == ["standing"]
    assert view.notices(table.exile("norn").game) == []


def test_unbreathing_horde_counts_as_it_enters_and_sheds_counters():
    table = Table("gargoyle", (2, ZOMBIE), CORPSE, "Unbreathing Horde", REST).mill(2).put("corpse").until("attack")
    assert table.sizes("Unbreathing Horde") == {(3, 3): 1}
    assert table.do(say.hit("unbreathing", 9)).sizes("Unbreathing Horde") == {(2, 2): 1}


def test_an_aura_and_living_weapon_find_a_host():
    aura = card("Might", "Enchantment — Aura", text="Enchant creature\nEnchanted creature gets +3/+3.")
    table = Table("gargoyle", (2, ZOMBIE), aura, REST).put("top 2").until("attack")
    assert table.sizes("Zombie") == {(2, 2): 1, (5, 5): 1}
    skull = card("Skull", "Artifact — Equipment", text="Living weapon\nEquipped creature gets +4/+4.\nEquip {5}")
    assert run(skull).forecast.incoming == 4


def test_a_question_survives_other_actions():
    table = Table(
        "vampire", sorcery("Ask", "Target opponent loses life equal to the number of cards in their hand."), REST
    )
    question = table.until("question").game.asking.question
    assert table.mill(1).game.asking.question == question
    assert table.next(4).life == 36


def test_each_heros_upkeep_is_judged_on_its_own():
    text = (
        "At the beginning of each opponent's upkeep, if that player has one or fewer cards in hand, they lose 3 life."
    )
    table = Table("vampire", enchantment("Shriek", text), REST, heroes=2).until("question")
    assert (table.next(0).next(5).life, table.game.phase) == (37, "heroes")


def test_a_card_that_dies_in_combat_sees_its_blocker_die():
    wurm = creature("Wurm", "6/5", "Whenever a creature an opponent controls dies, that player loses 2 life.")
    assert run(wurm, life=40).block("wurm by 6/6").next().life == 38


def test_a_trigger_on_a_kind_of_blocker_uses_its_size_or_asks():
    proud = creature(
        "Proud",
        "4/4",
        "Whenever this creature becomes blocked by a creature with power 1 or less, sacrifice this creature.",
    )
    assert [run(proud).block(f"proud by {size}").next().number("Proud") for size in ("1/9", "2/9")] == [0, 1]
    gaze = creature("Gaze", "1/9", "Whenever this creature becomes blocked by a green creature, destroy that creature.")
    table = run(gaze).block("gaze by 3/9").next()
    assert (table.game.asking.question.kind, table.next(1).number("Gaze")) == ("yes/no", 1)


def test_a_second_order_about_one_card_rolls_no_more():
    spell = sorcery("Sleep", "Tap target creature an opponent controls. Put a stun counter on it.")
    table = Table("gargoyle", spell, REST).until("heroes")
    assert table.todo == [(1, "tap a creature, at random"), (1, "put a stun counter on that creature")]


def test_the_horde_borrows_a_heros_creature_at_the_size_they_give():
    spell = sorcery("Threat", "Untap target creature and gain control of it until end of turn.")
    table = Table("gargoyle", spell, REST).until("question").next(5).next(4)
    assert table.forecast.incoming == 4
    assert view.tiles(table.next().game) == []


def test_cards_exiled_from_a_heros_graveyard_are_asked_about():
    text = "Exile all creature cards from target opponent's graveyard. You gain 1 life for each card exiled this way."
    table = Table("gargoyle", (5, ZOMBIE), sorcery("Raid", text), REST).mill(5).until("question")
    assert len(table.next(3).game.zones.graveyard) == 3


def test_other_means_other_than_the_creature_being_sized():
    swarm = enchantment(
        "Swarm", "Each Zombie you control gets +X/+0, where X is the number of other Zombies you control."
    )
    assert run((3, ZOMBIE), swarm).sizes("Zombie") == {(4, 2): 3}


def test_a_spells_other_creatures_are_not_those_it_has_just_made():
    coup = sorcery("Coup", "Create two 1/1 white Soldier creature tokens. Destroy all other creatures.")
    table = run(ZOMBIE, coup)
    assert (table.number("Soldier"), table.number("Zombie")) == (2, 0)


def test_one_or_more_dealing_damage_to_a_player_counts_each_hero():
    text = "Whenever one or more creatures you control deal combat damage to a player, draw a card."
    assert len(run((30, ZOMBIE), enchantment("Spoils", text), heroes=3).next().game.zones.hand) == 3


def test_one_or_more_is_once_also_when_the_source_dies_with_them():
    text = "Whenever one or more creatures you control die, create a 1/1 black Rat creature token."
    assert run((2, ZOMBIE), creature("Mourner", "1/1", text)).destroy("all creatures").number("Rat") == 1


def test_once_each_turn_holds_as_its_source_leaves():
    text = "Whenever a Zombie dies, create a 1/1 black Rat creature token. This ability triggers only once each turn."
    assert run((2, ZOMBIE), enchantment("Wake", text)).destroy("zombie").destroy("zombie, wake").number("Rat") == 1
