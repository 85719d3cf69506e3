"""The rarer triggers, replacements and costs, each on a made-up card."""

import pytest
from msgspec.structs import replace

from engine import actions as do
from engine import events, oracle
from tests.engine import say
from tests.engine.rules.test_fine_points import board
from tests.engine.rules.test_wider_text import casts, resolved
from tests.engine.table import CORPSE, GIANT, ZOMBIE, Table, card, creature, enchantment, sorcery

ROCKS = (40, card("Rock", "Artifact"))
DRAIN = "each opponent loses 1 life."


def test_a_trigger_for_a_counter_sees_every_counter_on_every_one_of_a_group():
    each = enchantment("Each", f"Whenever a +1/+1 counter is put on a creature you control, {DRAIN}")
    once = enchantment("Once", f"Whenever one or more counters are put on a creature you control, {DRAIN}")
    grow = sorcery("Grow", "Put three +1/+1 counters on each creature you control.")
    assert (resolved(grow, each, ZOMBIE, ZOMBIE).life, resolved(grow, once, ZOMBIE, ZOMBIE).life) == (34, 38)


def test_the_heroes_report_counters_on_an_undeclared_creature():
    table = board(enchantment("Each", f"Whenever a -1/-1 counter is put on a creature, {DRAIN}"))
    assert table.do(do.Report("creature got a -1/-1 counter", 2)).life == 38


@pytest.mark.parametrize(("how", "returns"), [("destroy", True), ("exile", True), ("bounce", False)])
def test_a_god_returns_from_death_or_exile(how, returns):
    text = (
        "When God dies or is put into exile from the battlefield, put it into its owner's library third from the top."
    )
    table = board(creature("God", "5/5", text, kind="Zombie")).do(say.remove(how, "god"))
    assert (table.zone("library")[2] == "God") == returns


def test_damage_to_a_player_is_one_event_for_all_of_a_combat():
    text = "Whenever an opponent is dealt damage, create a Treasure token and you gain that much life."
    assert board(enchantment("Toll", text), ZOMBIE, GIANT).until("heroes").number("Treasure") == 1
    burn = sorcery("Burn", "Burn deals 1 damage to each opponent.")
    assert resolved(burn, enchantment("Toll", text), heroes=2).number("Treasure") == 2


def test_the_horde_knows_when_it_is_dealt_damage():
    text = "Whenever you're dealt damage, create that many 1/1 white Soldier creature tokens."
    assert board(enchantment("Levy", text)).mill(3).number("Soldier") == 3


def test_a_card_in_the_graveyard_strikes_back_after_combat_damage():
    text = f"Whenever combat damage is dealt to you, if this card is in your graveyard, {DRAIN}"
    table = board(creature("Mummy", "1/1", text)).destroy("mummy").mill(1)
    assert table.life == 40
    assert table.do(say.declare("2 3/3")).do(say.attack("all")).life == 39


def test_a_trigger_that_also_works_from_the_graveyard_needs_its_condition_only_there():
    text = (
        f"At the beginning of your upkeep, {DRAIN} This ability triggers only if this creature is on the battlefield "
        "or if this creature is in your graveyard and you control a Giant."
    )
    quake = creature("Quake", "1/1", text)
    assert board(quake).until("reveal").life == 39
    assert board(quake, CORPSE).destroy("quake").until("reveal").life == 40
    assert board(quake, GIANT).destroy("quake").until("reveal").life == 39


def test_what_fits_both_halves_of_a_subject_triggers_once():
    watch = enchantment("Watch", f"Whenever you cast a noncreature spell or a Dragon spell, {DRAIN}")
    spells = (card("Roar", "Kindred Sorcery — Dragon", text="Scry 1."), creature("Wyrm", "1/1", kind="Dragon"), CORPSE)
    assert [resolved(spell, watch).life for spell in spells] == [39, 39, 40]


def test_the_horde_pays_life_for_a_flashback():
    harvest = sorcery("Harvest", "Create a 1/1 green Squirrel creature token.\nFlashback—{1}{G}, Pay 3 life.")
    table = Table("classic", harvest, ROCKS).until("heroes")
    assert table.number("Squirrel") == 1 and table.zone("graveyard") == ["Harvest"]
    table.until("heroes")
    assert table.number("Squirrel") == 2 and table.zone("graveyard") == ["Rock"] * 3


def test_an_unread_cost_leaves_the_spell_itself_to_the_bot():
    spell = oracle.read(sorcery("Harvest", "Draw a card.\nFlashback—Juggle three balls."))
    assert spell.by_hand == ("Flashback—Juggle three balls.",)


@pytest.mark.parametrize(("pays", "size", "life"), [(1, (4, 4), 40), (0, (2, 2), 39)])
def test_the_heroes_choose_whether_to_pay_tribute(pays, size, life):
    table = board(creature("Tyrant", "2/2", f"Tribute 2\nWhen this creature enters, if tribute wasn't paid, {DRAIN}"))
    table.next(pays)
    assert (table.sizes("Tyrant"), table.life) == ({size: 1}, life)


def test_a_kicked_creature_enters_with_its_keyword():
    text = "Kicker {2}\nIf this creature was kicked, it enters with two +1/+1 counters on it and with fear."
    walker = creature("Walker", "1/1", text)
    (kicked,), (plain,) = resolved(walker).tiles("Walker"), board(walker).tiles("Walker")
    assert (kicked.power, "fear" in kicked.keywords, plain.power, "fear" in plain.keywords) == (3, True, 1, False)


def test_counters_stop_damage_only_while_there_are_any():
    text = (
        "This creature enters with two +1/+1 counters on it.\nIf damage would be dealt to this creature while it has "
        "a +1/+1 counter on it, prevent that damage and remove that many +1/+1 counters from it."
    )
    table = board(creature("Hydra", "1/1", text)).do(say.hit("hydra", 9))
    assert table.sizes("Hydra") == {(1, 1): 1}
    assert not table.do(say.hit("hydra", 1)).number("Hydra")


def test_only_the_named_damage_cannot_be_prevented():
    brute = creature("Brute", "3/3", "Damage that would be dealt by this creature can't be prevented.")
    fog = enchantment("Mist", "Prevent all combat damage that would be dealt.")
    assert board(brute, GIANT, fog).until("heroes").life == 37


def test_a_creature_that_cannot_have_counters_gets_none():
    ward = enchantment("Ward", "Creatures you control can't have -1/-1 counters put on them.")
    blight = sorcery(
        "Blight", "Put a -1/-1 counter on each creature you control. Put a +1/+1 counter on each Giant you control."
    )
    assert resolved(blight, ward, GIANT).sizes("Zombie Giant") == {(6, 6): 1}


def test_a_spell_can_be_given_lifelink():
    link = enchantment("Link", "Instant and sorcery spells you control have lifelink.")
    table = Table("gargoyle", link, (3, CORPSE), sorcery("Burn", "Burn deals 2 damage to each opponent."), ROCKS)
    assert len(table.put("top 1").mill(3).until("reveal").next().zone("graveyard")) == 2


@pytest.mark.parametrize(
    "text",
    [
        "You may cast Zombie spells from the top of your library. Each opponent loses 1 life in some strange way.",
        "Spells you cast cost {1} less to cast and make the heroes dance.",
        "This creature can block any time and deals double damage on Sundays.",
    ],
)
def test_idle_text_takes_no_other_text_with_it(text):
    assert oracle.read(creature("Sly", "1/1", text)).by_hand


def test_a_flip_card_flips_only_once():
    front = creature("Pupil", "1/1", "Whenever another creature dies, flip this creature.")
    pupil = replace(front, layout="flip", back=creature("Master", "4/4"))
    assert board(pupil, ZOMBIE, GIANT).destroy("all tokens").sizes("Master") == {(4, 4): 1}


def test_a_case_is_solved_at_the_end_step_and_stays_solved():
    text = "To solve — You control a Giant.\nSolved — Creatures you control get +1/+0."
    case = replace(card("Case of Grit", "Enchantment — Case", text=text), layout="case")
    assert board(case, CORPSE).until("heroes").sizes("Walking Corpse") == {(2, 2): 1}
    table = board(case, CORPSE, GIANT)
    assert table.sizes("Walking Corpse") == {(2, 2): 1}
    assert table.until("heroes").destroy("giant").sizes("Walking Corpse") == {(3, 2): 1}


def test_a_trigger_on_a_state_happens_once():
    text = "When you control a Zombie, sacrifice this enchantment and each opponent loses 1 life."
    table = resolved(sorcery("Rise", "Create three 2/2 black Zombie creature tokens."), enchantment("Omen", text))
    assert (table.life, table.number("Omen")) == (39, 0)


def test_an_aura_sees_a_heros_creature_block():
    text = "Enchant creature\nWhenever enchanted creature attacks or blocks, its controller loses 3 life."
    aura = card("Bond", "Enchantment — Aura", text=text)
    table = Table("gargoyle", ZOMBIE, aura, ROCKS, life=40, life_per_hero=0).put("top 1").do(say.declare("0/5 Wall"))
    table.put("top 1")
    while table.game.phase == "question":
        table.next(0)
    assert table.until("attack").block("zombie by wall").until("heroes").life == 37


def test_a_spell_that_targets_several_of_its_creatures_triggers_once():
    watch = enchantment("Watch", f"Whenever you cast a spell that targets a creature you control, {DRAIN}")
    boost = sorcery("Boost", "Up to two target creatures you control each get +1/+1 until end of turn.")
    assert resolved(boost, watch, ZOMBIE, GIANT).life == 39
    assert resolved(sorcery("Rally", "Creatures you control get +1/+1 until end of turn."), watch, ZOMBIE).life == 40


def test_a_spell_is_known_by_the_x_in_its_cost():
    watch = enchantment("Watch", f"Whenever you cast a spell with {{X}} in its mana cost, {DRAIN}")
    assert [resolved(sorcery("Peek", "Scry 1.", cost=cost), watch).life for cost in ("{X}{B}", "{B}")] == [39, 40]


def test_what_follows_the_modes_happens_with_any_of_them():
    text = f"Choose one —\n• Scry 1.\n• Scry 2.\n{DRAIN.capitalize()}"
    assert {resolved(sorcery("Choice", text), seed=seed).life for seed in range(4)} == {39}


def test_a_spell_that_lets_it_cast_a_card_is_not_idle():
    assert oracle.read(sorcery("Echo", "You may cast a shiny card from your graveyard.")).by_hand


def test_spells_that_are_given_replicate_are_copied_once():
    text = "Each Zombie spell you cast has replicate. The replicate cost is equal to its mana cost."
    assert resolved(CORPSE, enchantment("Brood", text)).until("attack").number("Walking Corpse") == 2


def test_only_a_creature_that_enters_tapped_sets_off_a_trigger_on_that():
    watch = enchantment("Watch", f"Whenever a creature you control enters tapped, {DRAIN}")
    slow = creature("Shambler", "1/1", "This creature enters tapped.")
    assert [resolved(each, watch).life for each in (slow, CORPSE)] == [39, 40]


def test_the_horde_pays_the_first_of_two_costs_that_it_can():
    text = f"As an additional cost to cast this spell, discard a card or sacrifice a creature.\n{DRAIN.capitalize()}"
    table = resolved(sorcery("Rite", text), GIANT).until("heroes")
    assert (table.life, table.number("Zombie Giant")) == (39, 0)
    assert resolved(sorcery("Rite", text)).life == 40


def test_the_horde_sacrifices_before_it_discards():
    rite = sorcery("Rite", "As an additional cost to cast this spell, discard a card or sacrifice a creature.")
    table = Table("gargoyle", GIANT, sorcery("Study", "Draw two cards."), rite, (9, CORPSE), flips=2, flips_per_hero=0)
    table.put("top 1").until("attack")
    assert (table.number("Zombie Giant"), table.number("Walking Corpse")) == (0, 2)


def test_a_cumulative_upkeep_grows():
    table = board(creature("Tree", "9/9", "Defender\nCumulative upkeep—Put a -1/-1 counter on this creature."))
    assert table.until("heroes").until("heroes").sizes("Tree") == {(6, 6): 1}


LOOT = "create a Treasure token."
OUTLAW = enchantment("Outlaw", f"Whenever you commit a crime, {LOOT}")


@pytest.mark.parametrize(
    ("text", "crimes"),
    [
        ("Target opponent loses 1 life.", 1),
        ("Tap target creature.", 1),
        ("Deed deals 1 damage to any target.", 1),
        ("Target opponent loses 1 life. Tap target creature an opponent controls.", 1),
        ("For each opponent, tap up to one target creature that player controls.", 1),
        ("Up to two target players each lose 1 life.", 1),
        ("Each opponent loses 1 life.", 0),
        ("Choose an opponent. That player loses 1 life.", 0),
        ("Put a +1/+1 counter on target creature you control.", 0),
    ],
)
def test_a_spell_that_targets_the_heroes_is_one_crime(text, crimes):
    table = resolved(sorcery("Deed", text), OUTLAW, ZOMBIE, heroes=2, flips=1, flips_per_hero=0)
    assert table.number("Treasure") == crimes


def test_each_of_several_like_triggers_is_a_crime_and_a_heros_spell_is_none():
    leech = creature("Leech", "1/1", "When this creature dies, target opponent loses 1 life.")
    table = board(OUTLAW, leech, leech, ZOMBIE).cast(sorcery("Zap", "Destroy target creature."), "zombie")
    assert table.number("Treasure") == 0
    assert table.destroy("2 leech").number("Treasure") == 2


@pytest.mark.parametrize("text", ["Enchant player", "Enchant creature\nEnchanted creature gets -1/-1."])
def test_an_aura_on_the_heroes_side_is_a_crime(text):
    assert resolved(card("Hex", "Enchantment — Aura", text=text), OUTLAW).number("Treasure") == 1


@pytest.mark.parametrize(("victim", "power"), [("Target opponent", 3), ("Each opponent", 1)])
def test_a_crime_is_remembered_for_the_turn(victim, power):
    thug = creature("Thug", "1/1", "This creature gets +2/+0 as long as you've committed a crime this turn.")
    table = resolved(sorcery("Deed", f"{victim} loses 1 life."), thug)
    assert table.sizes("Thug") == {(power, 1): 1}
    assert table.until("heroes").sizes("Thug") == {(1, 1): 1}


WIT = enchantment("Wit", f"Whenever you cast an instant or sorcery spell that targets a creature, {LOOT}")


@pytest.mark.parametrize(
    ("spell", "times"),
    [
        (sorcery("Deed", "Tap target creature. Put a +1/+1 counter on target creature you control."), 1),
        (sorcery("Deed", "Tap target creature an opponent controls."), 1),
        (sorcery("Deed", "When you cast this spell, copy it.\nTap target creature."), 1),
        (sorcery("Deed", "Tap each creature. Target opponent loses 1 life."), 0),
        (enchantment("Deed", "When this enchantment enters, tap target creature."), 0),
    ],
)
def test_a_spell_that_targets_a_creature_triggers_once(spell, times):
    assert resolved(spell, WIT, ZOMBIE).until("heroes").number("Treasure") == times


@pytest.mark.parametrize("answer", [0, 1])
def test_the_heroes_say_whether_a_targeted_permanent_is_a_creature(answer):
    table = resolved(sorcery("Deed", "Tap target permanent an opponent controls."), WIT)
    assert table.next(answer).number("Treasure") == answer


@pytest.mark.parametrize(("deed", "times"), [("explores", 2), ("connives", 0)])
def test_each_of_the_hordes_creatures_that_explores_is_seen(deed, times):
    scout = enchantment("Scout", f"Whenever a creature you control explores, {LOOT}")
    spell = sorcery("Deed", f"Each creature you control {deed}.")
    assert resolved(spell, scout, ZOMBIE, ZOMBIE).number("Treasure") == times


def test_a_creature_that_connives_is_that_creature():
    plot = enchantment("Plot", "Whenever a creature you control connives, put a +1/+1 counter on that creature.")
    table = resolved(sorcery("Deed", "Target Giant you control connives."), plot, ZOMBIE, GIANT)
    assert (table.sizes("Zombie Giant"), table.sizes("Zombie")) == ({(7, 7): 1}, {(2, 2): 1})


def test_getting_energy_triggers_and_paying_it_does_not():
    coil = enchantment("Coil", "Whenever you get one or more {E}, each opponent loses that much life.")
    assert resolved(sorcery("Charge", "You get {E}{E}{E}. You may pay {E}."), coil, coil).life == 34


@pytest.mark.parametrize(("rooms", "times"), [(3, 0), (4, 1)])
def test_the_last_room_completes_a_dungeon(rooms, times):
    delver = enchantment("Delver", f"Whenever you complete a dungeon, {LOOT}")
    assert resolved(sorcery("Delve", "Venture into the dungeon. " * rooms), delver).number("Treasure") == times


@pytest.mark.parametrize(
    ("what", "activations", "times"),
    [
        ("an ability of a creature that isn't a mana ability", True, 2),
        ("an ability of a creature that isn't a mana ability", False, 0),
        ("a loyalty ability of a planeswalker", True, 1),
        ("a loyalty ability of a creature", True, 0),
    ],
)
def test_the_hordes_activations_are_seen(what, activations, times):
    pinger = creature("Pinger", "1/1", "{1}: Each opponent loses 1 life.")
    walker = replace(card("Walker", "Planeswalker", text="+1: Each opponent loses 1 life."), loyalty="3")
    fan = enchantment("Fan", f"Whenever you activate {what}, {LOOT}")
    assert board(fan, pinger, pinger, walker, activations=activations).until("attack").number("Treasure") == times


def test_a_death_during_combat():
    pack = creature("Pack", "1/1", f"When this creature dies during combat, {LOOT}")
    table = board(pack, pack).destroy("1 pack")
    assert table.number("Treasure") == 0
    assert table.until("attack").block("pack by 3/3").until("heroes").number("Treasure") == 1


def test_only_the_first_combat_phase_counts():
    again = "untap it. After this phase, there is an additional combat phase."
    first = f"Whenever this creature attacks, if it's the first combat phase of the turn, {DRAIN}"
    table = board(creature("Fury", "1/1", f"{first}\nWhenever this creature attacks, {again}"))
    assert (table.until("heroes").life, table.until("heroes").life) == (37, 34)


@pytest.mark.parametrize(("damage", "times"), [(0, 0), (2, 1)])
def test_life_lost_last_turn(damage, times):
    table = board(enchantment("Aid", f"At the beginning of each upkeep, if you lost life last turn, {LOOT}"), ZOMBIE)
    assert (table.mill(damage) if damage else table).until("heroes").until("heroes").number("Treasure") == times


def test_an_opponent_lost_life_last_turn():
    feast = enchantment("Feast", f"At the beginning of each upkeep, if an opponent lost life last turn, {LOOT}")
    table = board(feast, ZOMBIE, rules="vampire", heroes=2)
    assert (table.until("attack").number("Treasure"), table.until("heroes").number("Treasure")) == (0, 1)


def test_some_of_those_that_enter_came_from_a_graveyard():
    text = (
        "Whenever one or more creatures you control enter, if one or more of them entered from a graveyard or was "
        f"cast from a graveyard, {LOOT}"
    )
    table = casts(CORPSE, enchantment("Crypt", text), CORPSE).destroy("corpse").until("attack")
    assert table.number("Treasure") == 0
    assert table.put("corpse", "graveyard").number("Treasure") == 1


def test_the_first_counters_on_each_creature_in_a_turn():
    text = (
        "Whenever one or more +1/+1 counters are put on a creature you control, if it's the first time +1/+1 counters "
        f"have been put on that creature this turn, {LOOT}"
    )
    grow = sorcery("Grow", "Put a +1/+1 counter on each Giant you control. Put a +1/+1 counter on each creature.")
    assert resolved(grow, enchantment("Bloom", text), ZOMBIE, GIANT).number("Treasure") == 2


WOUND = card(
    "Wound",
    "Enchantment — Aura",
    text="Enchant creature\n"
    "At the beginning of the upkeep of enchanted creature's controller, that player loses 2 life.",
)


@pytest.mark.parametrize("rules", ["gargoyle", "vampire"])
def test_an_aura_waits_for_the_upkeep_of_one_hero(rules):
    table = Table(rules, WOUND, ROCKS, heroes=3, life=40, life_per_hero=0, choices="best")
    assert (table.until("heroes").life, table.until("reveal").life, table.until("heroes").life) == (38, 38, 36)


def test_a_heros_aura_waits_for_the_hordes_upkeep():
    text = "At the beginning of the upkeep of enchanted creature's controller, put a -1/-1 counter on that creature."
    table = board(GIANT, ZOMBIE).cast(replace(WOUND, text=f"Enchant creature\n{text}"), "giant")
    assert table.until("attack").sizes("Zombie Giant") == table.until("heroes").sizes("Zombie Giant") == {(4, 4): 1}


def test_damage_leaves_the_horde_its_last_cards_but_loss_of_life_does_not():
    text = "Damage that would reduce your life total to less than 7 reduces it to 7 instead."
    table = board(creature("Warden", "1/1", text)).mill(3)
    assert len(table.zone("library")) == 37
    assert len(table.mill(99).mill(1).zone("library")) == 7
    assert len(table.do(do.DamageHorde(2, "drain")).mill(1).zone("library")) == 4


SMITER = creature(
    "Smiter",
    "4/4",
    "If a spell or ability an opponent controls causes you to discard this card, put it onto the battlefield instead "
    "of putting it into your graveyard.",
)
TIDE = "At the beginning of your upkeep, return each creature you control to its owner's hand."
ROT = sorcery("Rot", "Each player discards a card.")


def test_a_card_enters_only_if_the_heroes_make_the_horde_discard_it():
    assert board(SMITER).bounce("smiter").cast(ROT).number("Smiter") == 1
    assert board(SMITER).bounce("smiter").do(say.make("discard")).number("Smiter") == 1
    assert "Smiter" in resolved(ROT, SMITER, enchantment("Tide", TIDE)).zone("graveyard")


def test_only_the_horde_can_make_itself_sacrifice_or_discard():
    text = "Spells and abilities your opponents control can't cause you to discard cards or sacrifice permanents."
    edict = sorcery("Edict", "Each player sacrifices a creature.")
    table = casts(edict, enchantment("Haven", text), CORPSE, CORPSE).bounce("1 corpse")
    table.do(say.make("sacrifice")).do(say.make("discard")).cast(ROT).cast(edict)
    assert (table.number("Walking Corpse"), table.zone("graveyard")) == (1, [])
    assert "Walking Corpse" in table.until("attack").zone("graveyard")


@pytest.mark.parametrize(
    ("limit", "by_spell", "by_ability"),
    [
        ("red spells or abilities from red sources", False, False),
        ("black or red spells your opponents control", False, True),
        ("blue or red spells", False, True),
        ("white spells or abilities from white sources", True, True),
    ],
)
def test_a_creature_that_one_colour_cannot_target(limit, by_spell, by_ability):
    shy = creature("Shy", "1/1", f"This creature can't be the target of {limit}.")
    kill = "destroy target creature an opponent controls."
    spell = sorcery("Bolt", kill.capitalize(), colors="red")
    assassin = creature("Assassin", "1/1", f"When this creature enters, {kill}", colors="red")
    assert [not board(shy).cast(each).number("Shy") for each in (spell, assassin)] == [by_spell, by_ability]


@pytest.mark.parametrize("ruleset", ["gargoyle", "classic", "hordemagic"])
def test_a_spell_whose_condition_fails_is_not_cast_and_waits(ruleset):
    feast = sorcery("Feast", f"Cast this spell only if you control a Zombie.\n{DRAIN.capitalize()}")
    monk = enchantment("Monk", "Whenever you cast a sorcery spell, each opponent loses 5 life.")
    table = Table(ruleset, monk, feast, (40, CORPSE)).put("top 1")
    start = table.life
    assert (table.until("heroes").life, table.zone("hand")) == (start, ["Feast"])
    assert table.put("top 1").until("heroes").zone("graveyard") == ["Feast"]


def test_another_spell_is_one_that_was_cast_earlier_in_the_batch():
    angel = creature("Angel", "4/4", "Cast this spell only if you've cast another spell this turn.")
    assert Table("gargoyle", ZOMBIE, angel, ROCKS, heroes=2).until("heroes").number("Angel") == 1
    assert Table("gargoyle", (2, angel), ROCKS, heroes=2).until("heroes").zone("hand") == ["Angel", "Angel"]


def test_a_spell_whose_condition_fails_does_not_keep_the_horde_alive():
    feast = sorcery("Feast", "Cast this spell only if you control a Zombie.")
    assert Table("gargoyle", feast).until("over").zone("graveyard") == ["Feast"]


def test_a_card_waits_in_hand_until_it_may_be_cast():
    late = creature("Late", "3/3", "You can't cast this spell during your first, second, or third turns of the game.")
    table = Table("gargoyle", late, ROCKS)
    assert [table.until("heroes").number("Late") for _ in range(4)] == [0, 0, 0, 1]


@pytest.mark.parametrize("activations", [False, True])
def test_borrowed_activated_abilities_are_for_the_table_if_the_horde_uses_any(activations):
    text = "This creature has all activated abilities of all creature cards exiled with it."
    table = board(creature("Ooze", "1/1", text), activations=activations, by_hand=activations).until("attack")
    assert [each.text for each in table.happened(events.LeftByHand)] == [text] * activations


def test_the_horde_casts_nothing_as_though_it_had_flash():
    text = (
        "You may cast this spell as though it had flash. If you cast it any time a sorcery couldn't have been cast, "
        "the controller of the permanent it becomes sacrifices it at the beginning of the next cleanup step."
    )
    assert resolved(enchantment("Ward", text)).until("heroes").number("Ward") == 1


def test_the_heroes_are_reminded_that_an_undeclared_host_may_be_gone():
    table = Table("gargoyle", WOUND, ROCKS).until("heroes")
    assert any("destroy Wound" in each.text for each in table.happened(events.Remark))


@pytest.mark.parametrize(
    ("host", "text", "hero"),
    [
        ("land", "that player loses 1 life", True),
        ("creature", "destroy it unless that creature attacked this turn", False),
    ],
)
def test_a_step_of_a_host_that_the_bot_cannot_follow_is_left_by_hand(host, text, hero):
    text = f"At the beginning of the end step of enchanted {host}'s controller, {text}."
    assert text in oracle.read(replace(WOUND, text=f"Enchant {host}\n{text}"), hero=hero).by_hand


@pytest.mark.parametrize("buried", [0, 1])
def test_a_copy_of_no_card_is_not_cast(buried):
    text = (
        "When this creature dies, exile up to one target Zombie card from your graveyard and copy it. You may cast "
        f"the copy. If you do, {DRAIN}"
    )
    table = board(CORPSE, creature("Mage", "1/1", text, kind="Wizard"))
    table = table.destroy("1 corpse") if buried else table
    assert table.destroy("mage").life == 40 - buried


def test_flash_on_a_condition_is_idle():
    text = "This spell has flash as long as you've committed a crime this turn.\nEach opponent loses 1 life."
    assert resolved(sorcery("Ride", text)).life == 39


def test_while_saddled_limits_only_the_attack():
    text = (
        "When this creature enters and whenever it attacks while saddled, create a 3/3 green Elephant creature token."
    )
    assert Table("gargoyle", creature("Mammoth", "5/5", text), ROCKS).put("top 1").number("Elephant") == 1
