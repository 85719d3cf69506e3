"""The kinds of text that are read for the heroes, each played with a made-up card."""

import pytest
from msgspec.structs import replace

from engine import actions as do
from engine import events, oracle, view
from engine.errors import Ambiguous
from engine.model import abilities as a
from tests.engine import say
from tests.engine.table import CORPSE, GIANT, REST, ZOMBIE, Table, card, creature, enchantment, sorcery

BEAR, ZAP = creature("Bear", "2/2", kind="Bear"), sorcery("Zap", "Zap deals 2 damage to each opponent.")


def read(text, type_line="Sorcery", hero=True):
    return oracle.read(card("Test", type_line, "2/2" if "Creature" in type_line else "", text), hero=hero)


def table():
    return Table("gargoyle", GIANT, ZOMBIE, REST, fronts=False).put("top 2")


LIFE = table().life


def mine(game, name):
    return [each for each in view.hero_cards(game.game) if each.card.name == name]


def sizes(game, name):
    return [(each.power, each.toughness) for each in mine(game, name) for _ in range(each.count)]


def pick(game, action, label):
    options = game.refuse(action, Ambiguous).options
    return game.do(next(chosen for text, chosen in options if label in text))


def cast(printed):
    return say.cast(oracle.read(printed, hero=True))


def settle(game, answer=None):
    while game.game.asking.question or game.game.stack.items:
        game.next(answer if game.game.asking.question else None)
    return game


def milled(game):
    return 40 - len(game.game.zones.library)


@pytest.mark.parametrize(
    "text",
    [
        "Exile the top two cards of your library. Until the end of your next turn, you may play those cards.",
        "Search your library for up to two basic land cards that share a land type, put them onto the battlefield "
        "tapped, then shuffle.",
        "For each color among permanents you control, add one mana of that color.",
        "Put your commander into your hand from the command zone.",
    ],
)
def test_a_heros_own_cards_draw_no_order(text):
    game = table().cast(sorcery("Test", text))
    assert (read(text).support, game.todo, game.happened(events.LeftByHand)) == ("auto", [], [])


@pytest.mark.parametrize(
    "text",
    [
        "Exile the top card of target opponent's library. You may cast that card during your next upkeep.",
        "Exile target creature. Put it into your hand at random.",
        "Put a creature onto the bottom of your library at random with flash.",
        "Draw a card for each egg you juggle and you gain 3 life at random.",
        "Return each card in a graveyard that was put there from the battlefield this turn to your hand.",
        "Test deals 1 damage to each Elf if {R} was spent to cast it and 1 damage to each Ogre if {G} was spent.",
        "Each creature deals damage to itself equal to the number of letters in its name.",
        "Target attacking creature gets +1/+0 until end of turn for each attacking creature.",
    ],
)
def test_text_that_reaches_further_is_left_by_hand(text):
    assert read(text).support != "auto"


def test_an_unread_ability_is_by_hand_also_when_granted():
    assert read('Creatures you control have "{T}: Juggle target egg."', "Enchantment").support != "auto"


def test_a_number_is_asked_once():
    text = "Each opponent loses X life and you gain X life, where X is the number of eggs in your basket."
    game = table().cast(sorcery("Test", text)).next(3)
    assert (game.game.asking.question, milled(game), game.life) == (None, 3, LIFE + 3)


def test_the_hero_judges_a_target():
    text = "Destroy target creature that juggled this turn."
    assert table().cast(sorcery("Test", text), "giant").next(1).number("Zombie Giant") == 0
    assert table().cast(sorcery("Test", text), "giant").next(0).number("Zombie Giant") == 1


def test_an_unseen_event_is_reported():
    game = table().cast(enchantment("Test", "Whenever you commit a crime, each opponent loses 2 life."))
    assert milled(settle(game.do(do.Report("you commit a crime")))) == 2


def test_a_vehicle_is_crewed():
    game = table().cast(card("Cart", "Artifact — Vehicle", "4/4", "Crew 1"))
    game.do(say.activate(mine(game, "Cart")[0].serial, 0))
    assert milled(settle(game.do(say.attack("Cart")))) == 4


def test_levels():
    game = table().cast(creature("Pupil", "1/1", "Level up {1}\nLEVEL 1-1\n2/2\nLEVEL 2+\n5/5\nFlying"))
    for size in (2, 5):
        assert sizes(game.do(say.activate(mine(game, "Pupil")[0].serial, 0)), "Pupil") == [(size, size)]


@pytest.mark.parametrize(
    ("text", "size"),
    [("Eternalize {3}", 4), ("Unearth {B}", 1), ("{2}: Return this card from your graveyard to the battlefield.", 1)],
)
def test_an_ability_is_used_from_the_graveyard(text, size):
    assert sizes(pick(table(), cast(creature("Cat", "1/1", text)), text[:7]), "Cat") == [(size, size)]


def test_a_card_is_cycled():
    fumes = sorcery("Fumes", "You gain 1 life.\nWhen you cycle this card, all creatures get -2/-2 until end of turn.")
    game = pick(table(), cast(fumes), "cycle")
    assert (game.number("Zombie"), game.life) == (0, LIFE)


def test_only_the_card_that_was_cast_has_a_squad():
    assert len(sizes(settle(table().cast(creature("Guard", "2/2", "Squad {2}")), 2), "Guard")) == 3


def test_an_evoked_creature_is_sacrificed():
    assert not mine(settle(table().cast(creature("Wisp", "2/2", "Evoke {U}")), 1), "Wisp")


def test_an_additional_cost_in_life_is_paid():
    rite = sorcery("Rite", "As an additional cost to cast this spell, discard a card or pay 3 life.\nScry 1.")
    assert settle(pick(table(), cast(rite), "life")).life == LIFE - 3


def test_spells_are_copied():
    game = table().cast(enchantment("Echo", "Whenever you cast a sorcery spell, copy that spell."))
    assert milled(settle(game.cast(ZAP))) == 4
    fork = sorcery("Twin", "Copy target instant or sorcery spell you control.")
    assert milled(settle(pick(table().cast(ZAP), cast(fork), "Zap"))) == 4


def test_a_clone():
    mimic = creature("Mimic", "0/0", "You may have this creature enter as a copy of any creature on the battlefield.")
    assert sizes(pick(table(), cast(mimic), "Giant"), "Zombie Giant") == [(5, 5)]


def test_a_dungeon_room():
    assert pick(table(), cast(sorcery("Test", "Venture into the dungeon.")), "You gain 1").life == LIFE + 1


def test_a_die_table():
    assert table().cast(sorcery("Test", "Roll a d20.\n1—9 | You gain 1 life.\n10+ | You gain 5 life.")).life in (
        LIFE + 1,
        LIFE + 5,
    )


def test_an_emblem_is_an_anthem():
    text = 'You get an emblem with "Creatures you control get +2/+2 and have flying."'
    game = table().cast(BEAR).cast(sorcery("Test", text))
    assert (sizes(game, "Bear"), game.sizes("Zombie")) == ([(4, 4)], {(2, 2): 1})


def test_a_shield_counter_is_spent_once_by_damage_or_destruction():
    knight = creature("Knight", "2/2", "This creature enters with a shield counter on it.")
    for text in ("Destroy all creatures.", "Test deals 9 damage to each creature."):
        game = table().cast(knight).cast(sorcery("Test", text))
        assert mine(game, "Knight")
        assert not mine(game.cast(sorcery("Test", text)), "Knight")


def test_only_the_named_causes_trigger_again():
    text = (
        "If an artifact entering causes a triggered ability of a permanent you control to trigger, that ability "
        "triggers an additional time."
    )
    game, gain = table().cast(enchantment("Test", text)), "When Gift enters, you gain 1 life."
    assert settle(game.cast(card("Gift", "Artifact", text=gain))).life == LIFE + 2
    assert settle(game.cast(creature("Gift", "1/1", gain))).life == LIFE + 3


def test_a_card_returns_transformed():
    front = creature("Grub", "1/1", "{1}: Exile this creature, then return it to the battlefield transformed.")
    game = table().cast(replace(front, layout="transform", back=creature("Moth", "4/4")))
    assert sizes(game.do(say.activate(mine(game, "Grub")[0].serial, 0)), "Moth") == [(4, 4)]


def test_counters_are_doubled():
    game = table().cast(creature("Hydra", "0/0", "This creature enters with two +1/+1 counters on it."))
    text = "Double the number of each kind of counter on each creature you control."
    assert sizes(game.cast(sorcery("Test", text)), "Hydra") == [(4, 4)]


def test_even_mana_values():
    ban = enchantment("Ban", "Your opponents can't cast spells with even mana values.")
    game = Table("gargoyle", ban, REST).put("top").cast(creature("Odd", "1/1", value=3))
    assert "can't be cast" in str(game.refuse(cast(creature("Even", "1/1", value=2))))


@pytest.mark.parametrize("hero", [False, True])
def test_rules_that_read_alike_for_both_sides(hero):
    (spells,) = read("Creature and enchantment spells you control can't be countered.", "Creature", hero).abilities
    assert (spells.what.zone, spells.change.gains[0].name) == ("stack", "can't be countered")
    (guard,) = read("Creatures can't attack you.", "Creature", hero).abilities
    assert (guard.kind, guard.who, guard.what.has) == ("can't be attacked", "you", {"creature"})
    wards = read('Ward {U}\nOther creatures you control have "Ward—Pay 2 life."', "Creature", hero).abilities
    assert [each.name for each in a.walk(wards) if isinstance(each, a.Keyword)] == ["ward {u}", "ward pay 2 life"]
    assert read("-X: You gain X life.", "Planeswalker", hero).abilities[0].cost == "loyalty"


def test_a_copy_sets_off_what_waits_for_copies():
    game = table().cast(enchantment("Craft", "Whenever you cast or copy a sorcery spell, you gain 1 life."))
    game.cast(enchantment("Echo", "Whenever you cast a sorcery spell, copy that spell."))
    assert settle(game.cast(ZAP)).life == LIFE + 2


def test_the_heroes_graveyards_are_asked_about_when_a_size_matters():
    text = "Goyf's power is equal to the number of creature cards in all graveyards."
    game = table().cast(creature("Goyf", "*/4", text)).do(say.attack("Goyf"))
    assert milled(settle(game, 5)) == 5


def test_a_hasty_token_made_as_combat_begins_joins_the_attack_if_its_hero_says_so():
    text = "At the beginning of combat on your turn, create a 1/1 red Goblin creature token with haste."
    for answer, damage in ((1, 3), (0, 2)):
        game = table().cast(creature("Boss", "2/2", text)).do(say.attack("Boss"))
        assert milled(settle(game, answer)) == damage


def test_a_token_made_as_combat_begins_joins_unasked_if_it_must_attack_and_is_seen_by_attack_triggers():
    text = "At the beginning of combat on your turn, create a 1/1 red Goblin creature token. That token gains haste "
    game = table().cast(creature("Boss", "2/2", f"{text}until end of turn and attacks this combat if able."))
    game.cast(enchantment("Drums", "Whenever a creature you control attacks, you gain 1 life.")).do(say.attack("Boss"))
    assert (milled(game), game.life) == (3, LIFE + 2)


def test_a_token_without_haste_made_as_combat_begins_stays_home_unasked():
    text = "At the beginning of combat on your turn, create a 1/1 red Goblin creature token."
    assert milled(table().cast(creature("Boss", "2/2", text)).do(say.attack("Boss"))) == 2


def test_a_new_army_gets_its_counters():
    assert sizes(settle(table().cast(sorcery("Test", "Amass Orcs 2."))), "Orc Army") == [(2, 2)]


def test_land_destruction_is_not_turned_on_the_hero():
    assert table().cast(sorcery("Test", "Destroy target land.")).todo == []


def horde_cards(game):
    return sorted(tile.card.name for tile in view.tiles(game.game) for _ in range(tile.count))


def play(game, action):
    """Takes the first option of each menu, and the default answer to each question."""
    while True:
        try:
            return settle(game.do(action))
        except Ambiguous as menu:
            action = menu.options[0][1]


def use(game, name):
    return play(game, say.activate(mine(game, name)[0].serial, 0))


def test_a_hero_casts_the_hordes_sorcery_as_their_own():
    text = "Exile the top card of target opponent's library. You may cast a spell from among those cards."
    game = play(Table("gargoyle", ZAP, REST), cast(sorcery("Theft", text)))
    assert (game.life, milled(game), game.zone("exile")) == (LIFE, 2, [])


def test_a_hero_reports_casting_a_card_that_they_exiled():
    text = "Exile target nontoken creature. You may cast that card for as long as it remains exiled."
    game = play(table().put("top"), cast(sorcery("Hostage", text)))
    (watch,) = view.watches(game.game)
    assert mine(play(game, do.Report(watch.key)), CORPSE.name)
    assert view.watches(game.game) == []


@pytest.mark.parametrize(("answer", "size"), [(1, (4, 4)), (0, (2, 2))])
def test_a_legend_is_asked_about_when_a_card_cares_for_commanders(answer, size):
    game = table().cast(card("Boss", "Legendary Creature — Human", "2/2"))
    assert not game.game.asking.question
    game.cast(enchantment("Guard", "Commander creatures you control get +2/+2."))
    assert sizes(settle(game, answer), "Boss") == [size]
    assert not game.cast(BEAR).game.asking.question


def test_an_ability_given_to_lands_is_used_from_the_card_that_gives_it():
    roost = enchantment("Roost", 'Lands you control have "{T}: Create a 2/2 blue Drake creature token."')
    assert sizes(use(use(table().cast(roost), "Roost"), "Roost"), "Drake") == [(2, 2)] * 2


def test_a_static_ability_in_a_graveyard_lasts_from_death_until_a_report():
    text = "As long as this card is in your graveyard and you control a Forest, creatures you control get +1/+1."
    game = play(table(), cast(creature("Brawn", "1/1", text)))
    assert sizes(game, "Brawn") == [(1, 1)]
    play(game, cast(sorcery("Wrath", "Destroy all creatures.")))
    assert sizes(game.cast(BEAR), "Bear") == [(3, 3)]
    assert sizes(play(game, do.Report(view.watches(game.game)[0].key)), "Bear") == [(2, 2)]


@pytest.mark.parametrize("whose", ["", " you control"])
def test_a_boost_to_attackers_waits_for_the_attack(whose):
    game = table().cast(BEAR).cast(creature("Cub", "1/1"))
    game.cast(sorcery("Blast", f"Attacking creatures{whose} get +2/+0 until end of turn."))
    assert milled(play(game, say.attack("Bear; Cub"))) == 7


def test_a_ninja_takes_an_attackers_place():
    game = table().cast(BEAR)
    pick(game, cast(creature("Ninja", "5/5", "Ninjutsu {U}")), "Ninjutsu")
    game.do(say.attack("Bear"))
    assert (milled(game), mine(game, "Bear")) == (5, [])


def test_control_is_given_to_the_horde_and_taken_back():
    game = use(
        table().cast(creature("Turncoat", "2/1", "{T}: Target opponent gains control of this creature.")), "Turncoat"
    )
    assert "Turncoat" in horde_cards(game)
    assert mine(game.cast(sorcery("Home", "Each player gains control of all creatures they own.")), "Turncoat")


def test_control_is_exchanged():
    game = play(
        table().put("top").cast(BEAR), cast(sorcery("Swap", "Exchange control of two target nontoken creatures."))
    )
    assert "Bear" in horde_cards(game)
    assert mine(game, CORPSE.name)


@pytest.mark.parametrize(
    ("instead", "soldiers", "angels"),
    [
        ("those tokens plus that many 4/4 white Angel creature tokens", 2, 2),
        ("that many 4/4 white Angel creature tokens", 0, 2),
        ("those tokens plus a 4/4 white Angel creature token", 2, 1),
    ],
)
def test_tokens_are_replaced_or_added_to(instead, soldiers, angels):
    text = f"If one or more creature tokens would be created under your control, {instead} are created instead."
    game = (
        table().cast(enchantment("Visit", text)).cast(sorcery("Call", "Create two 1/1 white Soldier creature tokens."))
    )
    assert (len(sizes(game, "Soldier")), len(sizes(game, "Angel"))) == (soldiers, angels)


@pytest.mark.parametrize(
    ("added", "angels"), [("a 4/4 white Angel creature token", 1), ("that many 4/4 white Angel creature tokens", 2)]
)
def test_tokens_that_are_listed_together_are_added_to_as_one_event(added, angels):
    instead = f"those tokens plus {added} are created instead"
    text = f"If one or more creature tokens would be created under your control, {instead}."
    call = "Create a Food token, a 1/1 white Soldier creature token, and a 2/2 green Wolf creature token."
    game = table().cast(enchantment("Visit", text)).cast(sorcery("Call", call))
    assert len(sizes(game, "Angel")) == angels


def test_protection_from_the_horde_prevents_its_damage():
    text = "As this creature enters, choose a player.\nThis creature has protection from the chosen player."
    game = table().cast(creature("Nemesis", "1/1", text)).until("attack").block(f"{GIANT.name} by Nemesis")
    assert mine(game.until("heroes"), "Nemesis")


def test_a_bestowed_aura_becomes_a_creature_when_its_host_dies():
    game = table().cast(BEAR).cast(creature("Nymph", "1/1", "Bestow {G}\nEnchanted creature gets +1/+1."))
    assert sizes(settle(game, 1), "Bear") == [(3, 3)]
    assert sizes(play(game, cast(sorcery("Wrath", "Destroy all creatures."))), "Nymph") == [(1, 1)]


@pytest.mark.parametrize("text", ["Destroy all creatures.", "Wrath deals 9 damage to each creature."])
def test_umbra_armor_is_destroyed_in_place_of_its_creature(text):
    game = table().cast(BEAR).cast(card("Halo", "Enchantment — Aura", "", "Enchant creature\nUmbra armor"), "Bear")
    play(game, cast(sorcery("Wrath", text)))
    assert (sizes(game, "Bear"), mine(game, "Halo")) == ([(2, 2)], [])


def test_mana_copies_the_spell_that_it_is_spent_on():
    text = "{T}: Add {R}. When that mana is spent to cast a sorcery spell, copy that spell."
    game = use(table().cast(card("Goggles", "Artifact", "", text)), "Goggles")
    assert milled(play(play(game, cast(ZAP)), cast(ZAP))) == 6


def test_mana_that_one_spell_did_not_take_copies_a_later_one():
    text = "{T}: Add {R}. When that mana is spent to cast a sorcery spell, copy that spell."
    game = use(table().cast(card("Goggles", "Artifact", "", text)), "Goggles")
    assert [milled(settle(game.cast(ZAP), spent)) for spent in (0, 1, 1)] == [2, 6, 8]


def test_a_chosen_number_stays_within_its_range():
    text = (
        "Choose a number between 0 and 3. Destroy all creatures with power greater than or equal to the chosen number."
    )
    assert horde_cards(settle(table().cast(sorcery("Expel", text)), 9)) == [ZOMBIE.name]


def test_the_nth_counter_triggers_once():
    text = "{1}: Put two hour counters on Clock.\nWhen the fifth hour counter is put on Clock, you gain 1 life."
    game = table().cast(card("Clock", "Artifact", "", text))
    assert [use(game, "Clock").life - LIFE for _ in range(4)] == [0, 0, 1, 1]


def test_a_hero_is_asked_before_paying_life_as_a_creatures_controller():
    text = "Whenever a creature attacks, its controller may pay 1 life. If they do, they draw a card."
    game = table().cast(creature("Gix", "3/3", text)).do(say.attack("Gix"))
    assert settle(game, 0).life == LIFE


def test_a_boost_counts_once_when_its_source_is_among_the_attackers():
    game = table().cast(BEAR).cast(creature("Chief", "1/1", "{1}: Attacking creatures get +1/+0 until end of turn."))
    assert use(game, "Chief").todo
    assert milled(play(game, say.attack("Bear; Chief"))) == 5


def test_a_target_attacker_is_boosted_before_it_attacks():
    game = table().cast(BEAR).cast(sorcery("Rush", "Target attacking creature gets +2/+0 until end of turn."), "Bear")
    assert game.todo
    assert milled(play(game, say.attack("Bear"))) == 4


def test_each_verb_after_any_number_of_target_players_is_theirs():
    text = "Any number of target players each lose 2 life and sacrifice a creature of their choice."
    game = play(table().cast(BEAR), cast(sorcery("Rite", text)))
    assert (milled(game), len(horde_cards(game)), sizes(game, "Bear")) == (2, 1, [(2, 2)])


def test_spells_cannot_be_countered_for_a_turn():
    ban = enchantment("Ban", "Whenever an opponent casts a creature spell, counter that spell.")
    game = (
        Table("gargoyle", ban, REST)
        .put("top")
        .cast(sorcery("Veil", "Spells you control can't be countered this turn."))
    )
    assert mine(play(game, cast(BEAR)), "Bear")


def test_a_token_that_is_created_sets_off_a_trigger():
    game = table().cast(enchantment("Bats", "Whenever you create or sacrifice a token, you gain 1 life."))
    assert play(game, cast(sorcery("Call", "Create two 1/1 white Soldier creature tokens."))).life == LIFE + 2


def test_a_trigger_in_a_heros_graveyard_is_offered_when_the_card_is_named():
    text = "Whenever you gain life, return this card from your graveyard to the battlefield."
    game = table()
    pick(game, cast(creature("Ghost", "1/1", text)), "Whenever you gain life")
    assert mine(game, "Ghost")


def test_a_mode_at_random_is_not_the_heros_choice():
    game = table().cast(sorcery("Luck", "Choose one at random —\n• You gain 1 life.\n• You gain 2 life."))
    assert game.life - LIFE in (1, 2)


def test_a_declared_card_is_offered_when_the_horde_has_no_target():
    game = table().cast(creature("Elf", "1/1", colors="green"))
    assert mine(play(game, cast(sorcery("Home", "Return target green creature to its owner's hand."))), "Elf") == []


def test_losing_defender_helps_a_creature():
    text = "Target creature gets +1/+0 and can attack as though it didn't have defender this turn."
    game = play(table().cast(creature("Wall", "0/3", "Defender")), cast(sorcery("March", text)))
    assert sizes(game, "Wall") == [(1, 3)]


def test_removal_with_no_target_of_the_hordes_gives_no_order():
    assert play(table(), cast(sorcery("Net", "You may destroy target creature with flying."))).todo == []


def test_a_cost_of_x_sacrifices_is_ordered():
    game = table().cast(card("Altar", "Artifact", "", "Sacrifice X creatures: You gain X life."))
    assert use(game, "Altar").todo
