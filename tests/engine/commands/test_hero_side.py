"""The heroes' real cards."""

import pytest

from engine import actions as do
from engine import oracle, view
from engine.errors import Ambiguous, Illegal
from engine.events import LeftByHand, Remark
from tests.engine import say
from tests.engine.table import CORPSE, GIANT, REST, ZOMBIE, Table, card, creature, enchantment, sorcery

KILL = sorcery("Kill", "Destroy target nontoken creature.")
WRATH = sorcery("Wrath", "Destroy all creatures.")
ARTIST = creature(
    "Artist", "0/1", "Whenever this creature or another creature dies, target player loses 1 life and you gain 1 life."
)
RING = enchantment(
    "Ring",
    "When this enchantment enters, exile target creature an opponent controls "
    "until this enchantment leaves the battlefield.",
)


def board(ruleset="vampire", **options):
    return Table(ruleset, (2, ZOMBIE), GIANT, CORPSE, REST, **options).put("top 4")


def test_a_target_must_be_legal():
    board().refuse(say.cast(oracle.read(KILL, hero=True), "giant"), Illegal)
    assert board().cast(KILL, "corpse").zone("graveyard") == ["Walking Corpse"]


def test_hexproof_and_protection_stop_a_target():
    table = Table("vampire", creature("Shy", "1/1", "Hexproof"), creature("Pale", "1/1", "Protection from black"), REST)
    for name in ("shy", "pale"):
        table.put(name).refuse(say.cast(oracle.read(KILL, hero=True), name), Illegal)


def test_without_a_target_there_is_a_menu():
    table = board()
    doubt = table.refuse(say.cast(oracle.read(sorcery("Any", "Exile target creature."), hero=True)), Ambiguous)
    assert table.do(next(action for label, action in doubt.options if "Giant" in label)).zone("exile") == [
        "Zombie Giant"
    ]


def test_x_is_asked_and_then_the_target():
    table = board().cast(sorcery("Blaze", "Blaze deals X damage to any target.", cost="{X}{R}")).next(3)
    assert table.game.asking.question.options[0] == "The Horde"
    assert len(table.next().game.zones.graveyard) == 3


def test_the_table_is_told_its_part_but_not_a_heros_own_business():
    table = board(heroes=2).cast(sorcery("Both", "Destroy all Zombie tokens. Draw two cards."), hero=2)
    assert table.todo == [(0, "destroy all Zombie tokens")]
    assert board().cast(sorcery("Odd", "Howl at the moon.")).happened(LeftByHand)


def test_a_watcher_that_dies_in_a_wipe_sees_every_death():
    table = board().cast(ARTIST).cast(WRATH)
    assert table.game.phase == "question"
    assert (table.next(3).life, table.declared) == (40 + 4 + 1 + 3, [])


def test_a_card_that_watches_its_own_heros_creatures_counts_no_others():
    pact = enchantment("Pact", "Whenever a creature you control dies, each other player sacrifices a creature.")
    table = board(heroes=2).cast(pact).do(do.Report("died"))
    assert (len(table.game.zones.graveyard), table.todo, table.game.phase) == (
        1,
        [(2, "sacrifice a creature")],
        "heroes",
    )


def test_what_was_exiled_comes_back_when_the_hordes_wipe_takes_the_ring():
    table = (
        Table("gargoyle", GIANT, sorcery("Purge", "Destroy all enchantments."), REST).put("giant").cast(RING, "giant")
    )
    assert table.zone("exile") == ["Zombie Giant"]
    assert (table.until("attack").declared, table.forecast.incoming) == ([], 5)


def test_an_aura_holds_one_of_a_group_and_goes_with_it():
    calm = card("Calm", "Enchantment — Aura", text="Enchant creature\nEnchanted creature can't attack or block.")
    table = board(life=99).cast(calm, "zombie").until("attack")
    assert table.forecast.incoming == 11
    assert table.destroy("untapped zombie").declared == []


def test_a_borrowed_creature_goes_back_at_end_of_turn():
    table = board().cast(sorcery("Treason", "Gain control of target creature until end of turn."), "giant")
    assert (table.declared, table.until("attack").number("Zombie Giant")) == (["Zombie Giant"], 1)


def test_left_play_answers_an_order_to_sacrifice():
    table = Table("vampire", sorcery("Edict", "Each opponent sacrifices an enchantment."), REST).cast("Ghostly Prison")
    assert table.until("question").todo == [(1, "sacrifice an enchantment")]
    assert table.do(do.LeftPlay(view.hero_cards(table.game)[0].serial)).declared == []


@pytest.mark.parametrize(("ruleset", "outcomes"), [("gargoyle", {1}), ("classic", {1}), ("vampire", {0, 1})])
def test_mana_leak_follows_the_tax_rule(ruleset, outcomes):
    tables = [Table(ruleset, REST, seed=seed).next().cast("Mana Leak", "corpse") for seed in range(12)]
    assert {len(table.spells) for table in tables} == outcomes


@pytest.mark.parametrize("name", ["Rhystic Study", "Smothering Tithe"])
def test_study_and_tithe_earn_only_what_is_not_paid(name):
    def earned(table):
        return [*table.cast(name).until("reveal").todo, *table.until("attack").todo]

    assert earned(Table("classic", (9, ZOMBIE), REST)) == []
    assert 8 < len(earned(Table("vampire", (39, ZOMBIE), REST, life=999))) < 32


def test_norns_annex_is_a_tax():
    assert Table("gargoyle", REST).cast("Norn's Annex").until("attack").forecast.incoming == 2
    assert 20 < Table("vampire", (39, ZOMBIE), REST).cast("Norn's Annex").until("attack").forecast.incoming < 60


def test_trepanation_blade_digs_and_says_how_much_it_gives():
    table = Table("gargoyle", "Gargoyle Castle", REST).cast("Trepanation Blade")
    table.do(do.Report(view.watches(table.game)[0].key))
    assert (table.zone("graveyard"), table.todo) == (
        ["Gargoyle Castle"],
        [(1, "that creature gets +1/+0 until end of turn")],
    )


def test_door_to_nothingness_and_laboratory_maniac_win():
    table = Table("gargoyle", REST).cast("Door to Nothingness")
    assert table.do(say.activate(view.hero_cards(table.game)[0].serial, 0)).game.result == "heroes"
    assert Table("gargoyle", REST).cast("Laboratory Maniac").do(do.End("decked")).game.result == "heroes"


def test_moat_draws_a_remark():
    table = board().cast(enchantment("Moat", "Creatures without flying can't attack."))
    assert table.happened(Remark)
    assert table.until("heroes").life == 40


def test_a_spell_limit_keeps_the_rest_in_hand():
    law = enchantment("Law", "Each player can't cast more than one spell each turn.")
    table = Table("gargoyle", REST, heroes=3).cast(law).until("attack")
    assert (table.number("Walking Corpse"), len(table.game.zones.hand)) == (1, 2)


def test_a_heros_spell_sets_off_triggers_on_being_targeted():
    table = Table("vampire", "Forsaken Wastes", REST).put("wastes")
    assert table.cast(sorcery("Clear", "Destroy target enchantment."), "wastes").life == 35


def test_the_horde_aims_past_a_hero_with_hexproof():
    veil, rot = enchantment("Veil", "You have hexproof."), sorcery("Rot", "Target opponent discards a card.")
    table = Table("gargoyle", rot, REST, heroes=2)
    assert table.cast(veil, hero=table.first).until("attack").todo == [(table.seat(1), "discard a card")]
    assert Table("gargoyle", rot, REST).cast(veil).until("heroes").todo == []


def test_naming_a_card_with_what_its_ability_needs_uses_that_ability():
    maze = card("Maze", "Land", text="{T}: Remove target attacking creature from combat.")
    table = board(life=99).until("attack").cast(maze, "giant").cast(maze, "zombie")
    assert (table.forecast.incoming, table.declared) == (6, ["Maze"])


def test_naming_a_card_in_play_offers_its_abilities():
    disk = card("Disk", "Artifact", text="{1}, {T}: Destroy all creatures.")
    table = board().cast(disk)
    options = dict(table.refuse(say.cast(oracle.read(disk, hero=True)), Ambiguous).options)
    assert list(options) == [disk.text, "Cast another"]
    assert table.do(options[disk.text]).number("Zombie") == 0
