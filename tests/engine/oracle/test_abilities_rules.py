"""Triggers on states and whole attacks, replaced draws and damage, and rarer keywords, each on a made-up card."""

import pytest

from engine import actions as do
from engine import view
from tests.engine import say
from tests.engine.oracle import reading
from tests.engine.rules.test_fine_points import board
from tests.engine.rules.test_wider_text import casts, resolved
from tests.engine.table import CORPSE, GIANT, ZOMBIE, Table, card, creature, enchantment, sorcery

DRAIN = "each opponent loses 1 life."
ROCKS = (40, card("Rock", "Artifact"))
WALL = creature("Wall", "0/9", "Defender", kind="Wall")


def test_a_state_sets_off_its_trigger_when_it_comes_about():
    table = board(creature("Glutton", "5/5", "When this creature's power is 7 or greater, sacrifice it."))
    assert table.do(say.modify("glutton", "+1/+1")).number("Glutton") == 1
    assert table.do(say.modify("glutton", "+1/+1")).zone("graveyard") == ["Glutton"]


def test_a_state_that_its_trigger_does_not_end_sets_it_off_once_a_turn():
    table = board(enchantment("Dread", f"When an opponent has 30 or less life, {DRAIN}"))
    assert table.life == 40
    assert table.do(say.life("-10")).life == 29


def test_the_horde_counts_the_attackers_of_either_side():
    watch = enchantment("Watch", "Whenever a player attacks with two or more creatures, create a Clue token.")
    assert board(watch, ZOMBIE).until("attack").number("Clue") == 0
    assert board(watch, ZOMBIE, GIANT).until("attack").number("Clue") == 1
    for size, clues in (("1 3/3", 0), ("2 3/3", 1)):
        assert board(watch).do(say.declare(size)).do(say.attack(size)).number("Clue") == clues


def test_that_player_is_the_hero_who_attacks():
    table = board(enchantment("Thorns", "Whenever an opponent attacks you, that player discards a card."), heroes=2)
    table.do(say.declare("2 3/3", hero=2)).do(say.attack("2 3/3", hero=2))
    assert [hero for hero, _ in table.todo] == [2]


def test_each_hero_whom_the_horde_attacks_counts():
    each = enchantment("Each", "Whenever you attack a player, create a Clue token.")
    once = enchantment("Once", "Whenever you attack, create a Food token.")
    table = board(each, once, ZOMBIE, GIANT, heroes=3).until("attack")
    assert (table.number("Clue"), table.number("Food")) == (2, 1)


def test_one_ability_has_two_triggers_with_limits_of_their_own():
    voice = creature("Call", "2/2", f"Whenever an opponent casts a spell during your turn and when Call dies, {DRAIN}")
    assert board(voice).cast(sorcery("Peek", "Scry 1.")).destroy("call").life == 39


def test_the_horde_exerts_for_a_card_that_watches():
    text = f"You may exert this creature as it attacks.\nWhenever you exert a creature, {DRAIN}"
    assert board(creature("Zealot", "0/2", text)).until("attack").life == 39


def test_a_roll_sets_off_the_triggers_that_its_result_fits():
    roll = sorcery("Gamble", "Roll a six-sided die. Each opponent loses life equal to the result.")
    high = enchantment("High", "Whenever you roll a 4 or higher, create a Clue token.")
    tables = [resolved(roll, high, seed=seed) for seed in range(6)]
    assert {(table.life <= 36, table.number("Clue")) for table in tables} == {(True, 1), (False, 0)}


def test_the_die_for_an_x_that_the_horde_pays_is_no_roll():
    pay = sorcery("Tithe", "You may pay {X}. If you do, each opponent loses X life.")
    table = resolved(pay, enchantment("Dicer", "Whenever you roll one or more dice, create a Clue token."))
    assert (table.life < 40, table.number("Clue")) == (True, 0)


def test_a_card_minds_who_made_the_horde_discard_it():
    spite = sorcery("Spite", f"When a spell or ability an opponent controls causes you to discard this card, {DRAIN}")
    table = Table("gargoyle", spite, ROCKS, life=40, life_per_hero=0).do(say.make("draw"))
    assert table.cast(sorcery("Rot", "Target opponent discards a card.")).life == 39
    loot = creature("Looter", "0/1", "When this creature enters, draw a card, then discard a card.")
    table = Table("gargoyle", loot, spite, ROCKS, life=40, life_per_hero=0).put("top 1")
    assert (table.zone("graveyard"), table.life) == (["Spite"], 40)


def test_a_card_knows_that_it_entered_from_the_hand_without_being_cast():
    sneak = creature("Sneak", "0/1", f"When this creature enters from your hand, {DRAIN}")
    assert resolved(sneak).life == 40
    table = Table("gargoyle", sneak, ROCKS, life=40, life_per_hero=0).do(say.make("draw"))
    assert table.put("sneak", "hand").life == 39


def test_damage_to_several_blockers_is_one_event():
    text = "Whenever this creature deals combat damage to one or more blocking creatures, create a Clue token."
    table = board(creature("Brute", "4/9", text)).until("attack").block("brute by 1/2 + 1/2").until("heroes")
    assert table.number("Clue") == 1
    assert board(creature("Brute", "4/9", text)).until("heroes").number("Clue") == 0


@pytest.mark.parametrize(("copies", "drawn"), [(1, 2), (2, 4)])
def test_each_replacement_of_a_draw_applies_once(copies, drawn):
    twice = enchantment("Twice", "If you would draw a card, draw two cards instead.")
    assert len(board(*[twice] * copies).do(say.make("draw")).zone("hand")) == drawn


def test_the_condition_on_a_draw_is_checked_for_each_card():
    text = "If you would draw a card while you have no cards in hand, instead you draw three cards."
    assert len(board(enchantment("Refill", text)).do(say.make("draw", 2)).zone("hand")) == 4


@pytest.mark.parametrize(
    ("rule", "left"),
    [
        ("If a source would deal 3 or less damage to this creature, prevent that damage.", [0, 4]),
        ("If a source would deal 4 or more damage to this creature, it deals 1 damage instead.", [3, 1]),
        ("If a source would deal damage to this creature, prevent half that damage, rounded up.", [1, 2]),
        (
            "If a source would deal damage to this creature, prevent X of that damage, where X is the number of "
            "creatures you control.",
            [1, 2],
        ),
    ],
)
def test_damage_is_changed_by_how_much_it_is(rule, left):
    tables = [board(creature("Hulk", "1/9", rule), WALL).do(say.hit("hulk", amount)) for amount in (3, 4)]
    assert [table.tiles("Hulk")[0].damage for table in tables] == left


@pytest.mark.parametrize(("place", "index"), [("on top of", 0), ("on the bottom of", -1)])
def test_a_creature_goes_to_the_library_in_place_of_dying(place, index):
    table = board(creature("Again", "1/1", f"If this creature would die, put it {place} its owner's library instead."))
    assert table.destroy("again").zone("library")[index] == "Again" and not table.zone("graveyard")


def test_a_spell_rebounds_once_unless_it_is_countered():
    echo = sorcery("Echo", "Each opponent loses 1 life.\nRebound")
    table = resolved(echo)
    assert (table.life, table.zone("exile")) == (39, ["Echo"])
    table.until("heroes")
    assert (table.life, table.zone("graveyard")) == (38, ["Echo"])
    assert casts(echo).until("reveal").do(say.counter("echo")).until("heroes").zone("graveyard") == ["Echo"]


def test_the_horde_kicks_only_with_something_to_sacrifice():
    text = "Kicker—Sacrifice a creature.\nIf this spell was kicked, each opponent loses 3 life."
    assert resolved(sorcery("Offering", text)).life == 40
    table = resolved(sorcery("Offering", text), WALL)
    assert (table.life, table.number("Wall")) == (37, 0)


def test_ripple_casts_the_cards_of_its_name():
    surge = sorcery("Surge", "Ripple 2\nEach opponent loses 1 life.")
    table = Table("gargoyle", surge, CORPSE, surge, ROCKS, life=40, life_per_hero=0).until("heroes")
    assert table.life == 38 and "Walking Corpse" in table.zone("library")[-3:]


def test_hideaway_keeps_one_card_and_puts_the_rest_under():
    table = Table("gargoyle", enchantment("Cache", "Hideaway 2"), CORPSE, CORPSE, ROCKS).put("top 1")
    assert table.zone("exile") == table.zone("library")[-1:] == ["Walking Corpse"]


def test_an_aura_makes_a_creature_of_one_of_the_hordes_lands():
    text = "Enchant land\nEnchanted land is a 4/2 red Beast creature with trample. It's still a land."
    table = resolved(card("Wake", "Enchantment — Aura", text=text)).until("heroes")
    assert (table.sizes("Land"), table.life) == ({(4, 2): 1}, 36)
    assert not view.tiles(table.destroy("wake").game)


def test_an_aura_that_hurts_the_wrong_kind_of_host_goes_on_a_heros_creature():
    text = "Enchant creature\nEnchanted creature gets +2/+2 as long as it's a Vampire. Otherwise, it gets -2/-2."
    assert not reading.abilities(text, "Enchantment — Aura")[0].helpful


def test_the_horde_spends_another_colour_that_a_card_asks_about():
    text = "When this creature enters, sacrifice it unless {G} was spent to cast it."
    manta = creature("Manta", "2/2", text, cost="{1}{B}", value=2)
    assert resolved(manta).number("Manta") == 1
    assert board(manta).number("Manta") == 0


def test_the_heroes_report_using_an_ability_that_is_open_to_them():
    text = "{1}: This creature gets -1/-1 until end of turn. Any player may activate this ability."
    table = board(creature("Flail", "3/3", text)).do(do.Report("paid {1} for Flail", 2))
    assert table.sizes("Flail") == {(1, 1): 1}
    assert board(creature("Flail", "3/3", text), activations=True).until("attack").sizes("Flail") == {(3, 3): 1}
    assert reading.card("{1}: Draw a card. Any player may activate this ability.").by_hand


def test_two_open_abilities_of_one_cost_have_a_report_each():
    line = "{{1}}: This creature gets {} until end of turn. Any player may activate this ability."
    table = board(creature("Flail", "3/3", "\n".join(map(line.format, ("+1/+1", "-1/-1")))))
    table.do(do.Report("paid {1} for Flail (gets -1/-1 until end of turn)", 2))
    assert table.sizes("Flail") == {(1, 1): 1}


def test_without_fronts_only_those_that_attack_the_cursed_hero_deal_double():
    text = "Enchant player\nIf a source would deal damage to enchanted player, it deals double that damage instead."
    curse = card("Hex", "Enchantment — Aura Curse", text=text)
    table = Table("gargoyle", curse, (40, creature("Rat", "1/1")), ROCKS, heroes=2, fronts=False).put("top 41")
    life = table.life
    assert 40 < life - table.until("heroes").life < 80


def test_a_creature_enters_with_the_result_of_a_roll():
    text = "As Dicer enters, roll a six-sided die. It enters with a number of +1/+1 counters on it equal to the result."
    assert 1 <= board(creature("Dicer", "0/0", text)).tiles("Dicer")[0].power <= 6


def test_damage_doubles_the_triggers_that_it_causes():
    text = (
        "If a creature you control being dealt damage causes a triggered ability of a permanent you control to "
        "trigger, that ability triggers an additional time."
    )
    table = board(enchantment("Echoes", text), creature("Rager", "1/5", f"Whenever Rager is dealt damage, {DRAIN}"))
    assert table.do(say.hit("rager", 1)).life == 38


def test_a_horde_card_sees_a_heros_creature_block():
    toll = enchantment("Toll", "Whenever a creature blocks, that creature's controller loses 1 life.")
    table = board(toll, GIANT).until("attack")
    library = len(table.zone("library"))
    table.block("giant by 0/9 + 0/9").until("heroes")
    assert (table.life, len(table.zone("library"))) == (38, library)


def test_each_hero_has_a_first_spell_of_a_kind():
    toll = enchantment("Toll", "Whenever an opponent casts their first noncreature spell each turn, investigate.")
    table, peek = board(toll, heroes=2), sorcery("Peek", "Scry 1.")
    table.cast(creature("Bear", "2/2"), hero=1).cast(peek, hero=1).cast(peek, hero=1)
    assert table.number("Clue") == 1
    assert table.cast(peek, hero=2).number("Clue") == 2


def test_a_limit_binds_only_spells_of_its_kind():
    hush = enchantment("Hush", "Each player can't cast more than one noncreature spell each turn.")
    peek = sorcery("Peek", "Scry 1.")
    table = Table("gargoyle", hush, peek, peek, CORPSE, ROCKS, heroes=3).put("top 1")
    table.cast(peek).cast(creature("Bear", "2/2")).refuse(say.cast(peek))
    assert table.until("attack").zone("hand") == ["Peek"] and table.number("Walking Corpse") == 1


def test_a_card_can_ask_for_a_keyword_that_does_nothing_itself():
    wisp = enchantment("Wisp", f"Whenever you cast a spell that has flash, {DRAIN}")
    assert [resolved(creature("Cat", "0/1", text), wisp).life for text in ("Flash", "Reach")] == [39, 40]


def test_a_creature_regenerates_by_itself_unless_the_heroes_pay():
    text = (
        "If this creature would be destroyed, regenerate it.\n"
        "{1}: This creature can't be regenerated this turn. Only your opponents may activate this ability."
    )
    table = board(creature("Saint", "1/1", text), rules="vampire").destroy("saint").destroy("saint")
    assert table.number("Saint") == 1
    assert table.do(do.Report("paid {1} for Saint", 1)).destroy("saint").number("Saint") == 0


def test_what_is_beheld_and_exiled_comes_back_when_its_champion_leaves():
    text = (
        "As an additional cost to cast this spell, behold a Zombie and exile it.\n"
        "When this creature leaves the battlefield, return the exiled card to its owner's hand."
    )
    assert resolved(creature("Champ", "6/6", text)).zone("graveyard") == ["Champ"]
    table = resolved(creature("Champ", "6/6", text), CORPSE, GIANT)
    assert table.zone("exile") == ["Walking Corpse"] and table.destroy("champ").zone("hand") == ["Walking Corpse"]


def test_the_horde_casts_a_spell_without_cleaving_it():
    purge = sorcery("Purge", "Cleave {5}{B}\nDestroy all creatures you control [with power 2 or less].")
    assert [tile.card.name for tile in view.tiles(resolved(purge, CORPSE, GIANT).game)] == ["Zombie Giant"]


def test_skipping_its_draw_step_leaves_the_horde_its_cards():
    fast = enchantment("Fast", f"Skip your draw step.\nAt the beginning of your draw step, {DRAIN}")
    table = board(fast, rules="vampire").until("reveal")
    assert (table.life, table.spells) == (40, ["Rock"])


def test_the_heroes_are_asked_about_their_graveyards_only_if_the_hordes_is_too_small():
    text = f"When this creature enters, if there are ten or more cards in a single graveyard, {DRAIN}"
    full = Table("gargoyle", (10, CORPSE), creature("Diver", "1/1", text), ROCKS, life=40, life_per_hero=0)
    assert full.mill(10).put("top 1").life == 39
    assert board(creature("Diver", "1/1", text)).next(answer=0).life == 40


def test_a_trigger_tells_an_aura_from_other_spells():
    shy = creature("Shy", "1/9", f"Whenever this creature becomes the target of an Aura spell, {DRAIN}")
    bold = creature("Bold", "1/9", f"Whenever this creature becomes the target of an instant or sorcery spell, {DRAIN}")
    aura = card("Shackles", "Enchantment — Aura", text="Enchant creature\nEnchanted creature can't attack.")
    zap = sorcery("Zap", "Zap deals 1 damage to target creature.")
    tables = [board(each).cast(spell, each.name) for each in (shy, bold) for spell in (aura, zap)]
    assert [table.life for table in tables] == [39, 40, 40, 39]


def test_the_horde_learns_how_many_of_the_heroes_creatures_it_has_tapped():
    frost = enchantment("Frost", f"Whenever you tap an untapped creature an opponent controls, {DRAIN}")
    table = casts(sorcery("Chill", "Tap all creatures."), frost, WALL).do(say.declare("3/3"))
    assert table.until("reveal").next().next(answer=2).life == 37


def test_the_horde_notices_that_it_has_countered_a_spell():
    mage = enchantment("Mage", f"Whenever a spell or ability you control counters a spell, {DRAIN}")
    hush = enchantment("Hush", "Whenever an opponent casts a sorcery spell, counter that spell.")
    assert board(mage, hush).cast(sorcery("Peek", "Scry 1.")).life == 39


def test_only_the_other_sides_permanents_are_silenced():
    text = "Permanents entering don't cause abilities of permanents your opponents control to trigger."
    norn = enchantment("Norn", text)
    table = board(norn, creature("Leech", "0/1", f"Whenever another creature enters, {DRAIN}"))
    assert table.cast(creature("Medic", "1/1", "When this creature enters, you gain 5 life.")).life == 39


def test_double_team_makes_one_duplicate_and_no_more():
    table = board(creature("Twin", "1/1", "Flying, double team")).until("heroes")
    assert table.zone("hand") == ["Twin"]
    assert table.until("heroes").number("Twin") == 2 and not table.zone("hand")
