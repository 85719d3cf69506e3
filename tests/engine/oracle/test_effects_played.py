"""Sentences that cast, link, choose or look back, each played on a made-up card."""

import re

import pytest
from msgspec.structs import replace

from engine import events, oracle, view
from tests.engine import say
from tests.engine.table import CORPSE, GIANT, ZOMBIE, Table, card, creature, enchantment, sorcery

ROCK = card("Rock", "Artifact")
RAISE = sorcery("Raise", "Create a 2/2 black Zombie creature token.", value=1)


def game(*cards, play=0, buried=0, **options):
    """The first cards start on the battlefield, and the next in the graveyard."""
    table = Table("gargoyle", *cards, (40, ROCK), life=40, life_per_hero=0, **options)
    for _ in range(play):
        table.put("top 1")
    return table.mill(buried) if buried else table


def resolved(*cards, **options):
    return game(*cards, **options).until("reveal").next()


def asked(table):
    return table.game.asking.question.text


def test_what_was_destroyed_returns_only_for_the_horde():
    text = "Destroy all enchantments, then return all cards in your graveyard destroyed this way to the battlefield."
    table = resolved(enchantment("Here", ""), enchantment("Gone", ""), sorcery("Renewal", text), play=1, buried=1)
    assert (table.number("Here"), table.number("Gone")) == (1, 0)
    assert [order for _, order in table.todo if "battlefield" in order] == []


def test_each_token_fights_one_of_the_heroes_creatures():
    text = (
        "For each creature your opponents control, create a 4/4 green Beast creature token. "
        "Each of those tokens fights a different one of those creatures."
    )
    table = game(sorcery("Hunt", text)).do(say.declare("5/5, 1/1")).until("reveal").next()
    assert "How many" in asked(table)
    table.next(1).next(2)
    assert table.number("Beast") == 2 and table.declared == ["5/5"]
    assert any("4 damage" in order for _, order in table.todo)


def test_a_coin_is_flipped_for_each_of_a_group():
    text = "Flip a coin for each creature that isn't a Giant. Destroy each creature whose coin comes up tails."
    table = game((30, ZOMBIE), GIANT, sorcery("Show", text)).put("top 31").until("reveal").next()
    assert 5 < table.number("Zombie") < 25 and table.number("Zombie Giant") == 1
    assert "coin flip" in table.todo[0][1]


@pytest.mark.parametrize(("others", "life", "is_tapped"), [((GIANT,), 35, False), ((), 40, True)])
def test_if_you_cant_looks_back_past_another_effect(others, life, is_tapped):
    text = (
        "At the beginning of your upkeep, sacrifice a creature other than this creature, then each opponent loses life "
        "equal to the sacrificed creature's power. If you can't sacrifice a creature, tap this creature."
    )
    table = game(creature("Demon", "7/7", text), *others, play=1 + len(others)).until("reveal")
    assert (table.life, table.tiles("Demon")[0].tapped) == (life, is_tapped)


def test_each_question_about_one_milled_card_is_asked_apart():
    text = (
        "Mill a card. If a land card is milled this way, create a Treasure token. "
        "If a creature card is milled this way, create a 1/1 green Insect creature token."
    )
    table = resolved(sorcery("Dig", text), CORPSE)
    assert (table.number("Treasure"), table.number("Insect")) == (0, 1)


def test_cards_that_gain_flashback_are_cast_and_then_exiled():
    text = (
        "Each instant and sorcery card in your graveyard gains flashback until end of turn. "
        "The flashback cost is equal to its mana cost."
    )
    table = game((2, RAISE), sorcery("Echoes", text), buried=2).until("attack")
    assert table.number("Zombie") == 2
    assert (table.zone("exile"), table.zone("graveyard")) == (["Raise", "Raise"], ["Echoes"])


def test_a_copy_of_a_card_is_cast_and_the_card_stays():
    text = "When this creature enters, exile target sorcery card from your graveyard. Copy it. You may cast the copy."
    table = game(RAISE, creature("Lich", "1/1", text), buried=1).until("attack")
    assert (table.number("Zombie"), table.zone("exile"), table.zone("graveyard")) == (1, ["Raise"], [])


def test_the_horde_does_not_pick_among_cards_that_the_bot_cannot_see():
    text = "Exile the top card of each player's library. You may cast a spell from among those cards."
    assert oracle.read(sorcery("Theft", text)).by_hand


def test_a_copy_of_a_legendary_spell_need_not_be_legendary():
    storm = enchantment("Storm", "Whenever you cast a creature spell, copy it, except the copy isn't legendary.")
    banner = enchantment("Banner", "Legendary creatures you control get +1/+1.")
    table = game(storm, banner, card("King", "Legendary Creature — Zombie", "2/2"), play=2).until("attack")
    assert table.sizes("King") == {(2, 2): 1, (3, 3): 1}


def test_a_permanent_takes_only_its_own_tokens_with_it():
    stairs = enchantment(
        "Stairs",
        "At the beginning of your upkeep, each player creates two 2/2 black Zombie creature tokens.\n"
        "At the beginning of each end step and when this enchantment leaves the battlefield, destroy all "
        "tokens created "
        "with this enchantment.",
    )
    table = game(ZOMBIE, stairs, play=2).until("reveal")
    assert table.number("Zombie") == 3
    assert table.destroy("stairs").number("Zombie") == 1
    assert "tokens created with Stairs" in table.todo[-1][1]
    assert game(ZOMBIE, stairs, play=2).until("heroes").number("Zombie") == 1


def test_another_card_is_not_the_one_just_sacrificed():
    text = (
        "Each player sacrifices a creature. If you sacrificed a creature this way, you may return another "
        "permanent card "
        "from your graveyard to the battlefield."
    )
    rise = sorcery("Rise", text)
    for seed in range(4):
        table = resolved(CORPSE, GIANT, rise, play=1, buried=1, seed=seed)
        assert (table.number("Walking Corpse"), table.number("Zombie Giant")) == (0, 1)
    assert not resolved(GIANT, rise, buried=1).number("Zombie Giant")


def test_players_keep_creatures_within_a_total():
    text = (
        "Each player chooses any number of creatures they control with total power 4 or less, then "
        "sacrifices all other "
        "creatures they control."
    )
    table = game((5, ZOMBIE), GIANT, sorcery("Cull", text)).put("top 6").until("reveal").next()
    assert (table.number("Zombie"), table.number("Zombie Giant")) == (2, 0)
    assert "total power 4 or less" in table.todo[0][1]


def test_a_loop_counts_the_tokens_that_were_destroyed_and_asks_for_the_undeclared():
    text = (
        "Destroy all creatures. For each creature destroyed this way, its controller creates a 1/1 white "
        "Spirit creature "
        "token."
    )
    table = game(CORPSE, sorcery("March", "Create three 2/2 black Zombie creature tokens. " + text), play=1)
    table.do(say.declare("3/3")).until("reveal").next()
    assert "undeclared creatures" in asked(table)
    assert table.next(2).number("Spirit") == 4
    assert len([order for _, order in table.todo if "Spirit" in order]) == 2


def test_two_heroes_manifest_and_the_horde_draws_for_each_card():
    text = (
        "Up to two target players each manifest two cards from their hands. For each card manifested this "
        "way, you draw "
        "a card."
    )
    table = game(sorcery("Break", text), heroes=3).until("reveal").next()
    assert len(table.todo) == 2
    assert len(table.next(3).happened(events.Moved)) and len(table.game.zones.library) == 40 - 2 - 3


def test_a_mode_is_not_chosen_twice_in_a_turn():
    text = (
        "Whenever another creature you control enters, choose one that hasn't been chosen this turn —\n"
        "• Each opponent loses 1 life.\n• Each opponent loses 10 life."
    )
    table = game((2, creature("Host", "1/1", text, kind="Elf")), (5, ZOMBIE)).put("top 2").put("top 5")
    assert table.life == 40 - 2 * 11


def test_a_role_takes_the_place_of_the_last():
    crown = "Create a Monster Role token attached to target creature you control."
    curse = crown.replace("Monster", "Wicked")
    table = resolved(CORPSE, sorcery("Parts", f"{curse} {crown}"), play=1)
    assert (table.sizes("Walking Corpse"), table.life) == ({(3, 3): 1}, 39)
    assert not table.destroy("all creatures").number("Monster Role")
    assert not resolved(sorcery("Part", crown)).number("Monster Role")


def test_a_token_is_sized_by_its_own_text():
    text = (
        "Create two green Elemental creature tokens with \"This token's power and toughness are each equal "
        "to the number "
        'of creatures you control."'
    )
    assert resolved(CORPSE, sorcery("Grove", text), play=1).sizes("Elemental") == {(3, 3): 2}
    assert oracle.read(sorcery("Blank", "Create a black Zombie creature token.")).by_hand


def test_a_card_enters_with_the_types_that_its_return_gives_it():
    lord = creature("Lord", "1/1", "Whenever another Zombie you control enters, each opponent loses 1 life.")
    text = (
        "Return target creature card from your graveyard to the battlefield. It's a Zombie in addition to its "
        "other types."
    )
    assert resolved(lord, creature("Bear", "2/2", kind="Bear"), sorcery("Rise", text), play=1, buried=1).life == 39


def test_a_card_returns_transformed_once_when_several_die():
    text = (
        "Whenever another creature you control dies, exile this creature, then return it to the battlefield "
        "transformed. "
        "If you do, create a 1/1 white Spirit creature token."
    )
    healer = replace(creature("Healer", "2/3", text, kind="Human"), layout="transform", back=creature("Lich", "4/4"))
    table = game(healer, (3, CORPSE)).put("top 4").destroy("all walking corpse")
    assert (table.number("Lich"), table.number("Spirit")) == (1, 1)


def test_x_stays_what_it_was_when_it_was_defined():
    text = (
        "Create X 1/1 white Spirit creature tokens and each opponent loses X life, where X is the number of "
        "creatures you control."
    )
    table = resolved(CORPSE, GIANT, sorcery("Call", text), play=2)
    assert (table.number("Spirit"), table.life) == (2, 38)


def test_those_counters_are_the_ones_just_counted():
    text = (
        "At the beginning of your upkeep, put three charge counters on this artifact. Then if there are three or more "
        "charge counters on it, remove those counters and create that many 1/1 red Goblin creature tokens."
    )
    assert game(card("Coil", "Artifact", text=text), play=1).until("reveal").number("Goblin") == 3


def test_each_other_opponent_is_dealt_the_damage_once():
    text = (
        "Whenever this creature deals combat damage to an opponent, it deals that much damage to each other opponent."
    )
    assert game(creature("Brute", "2/2", text), play=1, heroes=3).until("heroes").life == 40 - 3 * 2


def test_the_horde_goes_through_a_dungeon_and_starts_again():
    boots = enchantment("Boots", "Creatures you control get +1/+1 as long as you've completed a dungeon.")
    table = resolved(boots, sorcery("Walk", "Venture into the dungeon three times."), play=1)
    assert (table.sizes("Goblin"), table.life) == ({(1, 1): 1}, 39)
    table = resolved(boots, sorcery("Run", "Venture into the dungeon six times."), play=1)
    assert table.sizes("Goblin") == {(2, 2): 2}


def test_the_initiative_goes_on_in_each_upkeep_until_a_hero_takes_it():
    table = game(creature("Hunter", "2/2", "When this creature enters, you take the initiative."), play=1)
    assert table.until("reveal").sizes("Hunter") == {(4, 4): 1}
    table.until("heroes").do(say.attack("3/3"))
    assert any("hero" in notice.text and "initiative" in notice.text for notice in view.notices(table.game))
    life = table.life
    assert table.until("reveal").life == life


@pytest.mark.parametrize(("theirs", "size"), [(1, (2, 2)), (2, (1, 1))])
def test_a_clash_is_won_with_the_higher_mana_value(theirs, size):
    text = "When this creature enters, clash with an opponent. If you win, put a +1/+1 counter on this creature."
    assert resolved(creature("Boggart", "1/1", text), CORPSE).next(theirs).sizes("Boggart") == {size: 1}


def test_the_horde_attaches_its_own_equipment():
    blade = card("Blade", "Artifact — Equipment", text="Equipped creature gets +2/+0.")
    bearer = creature("Bearer", "1/1", "Whenever this creature attacks, attach up to one target Equipment to it.")
    assert game(blade, bearer, play=2).until("attack").sizes("Bearer") == {(3, 1): 1}


@pytest.mark.parametrize(("bottom", "order"), [(1, "bottom"), (0, "top")])
def test_a_hero_picks_the_end_of_their_library(bottom, order):
    text = "Target creature's owner puts it on their choice of the top or bottom of their library."
    assert order in resolved(sorcery("Drown", text)).next(bottom).todo[-1][1]


def test_a_hero_chooses_their_own_creature():
    text = "Target opponent chooses a creature they control. Destroy that creature."
    orders = [order for _, order in resolved(CORPSE, sorcery("Knife", text), play=1).todo]
    assert len(orders) == 2 and "random" not in orders[0] and "that creature" in orders[1]


def test_a_creature_that_is_given_away_works_for_its_new_controller():
    text = (
        "When this creature enters, target opponent gains control of it.\n"
        "At the beginning of your upkeep, this creature deals 2 damage to you."
    )
    table = game(creature("Agent", "3/3", text)).until("heroes")
    assert (table.declared, table.life) == (["Agent"], 38)


def test_an_ability_is_paid_for_with_energy():
    text = "When this creature enters, you get {E}{E}{E}.\nPay {E}{E}: Create a 1/1 white Spirit creature token."
    table = game(creature("Smith", "0/3", text), play=1, activations=True).until("heroes").until("heroes")
    assert table.number("Spirit") == 1


def test_a_die_is_rolled_once_for_all_that_speaks_of_its_result():
    text = (
        "Roll a d20. Create a number of 1/1 red Goblin creature tokens equal to the result. Each opponent loses "
        "life equal to the result."
    )
    table = resolved(sorcery("Box", text))
    assert 0 < table.number("Goblin") == 40 - table.life


@pytest.mark.parametrize(("first", "life"), [("Draw a card. ", 39), ("", 40)])
def test_only_the_hordes_own_discard_counts_for_it(first, life):
    text = first + "Each player discards a card. If you discarded a card this way, each opponent loses 1 life."
    assert resolved(sorcery("Purge", text)).life == life


def test_an_earthbent_land_attacks_without_entering_and_leaves_no_card():
    watcher = enchantment("Watch", "Whenever a creature you control enters, each opponent loses 10 life.")
    bend = sorcery("Bend", "Earthbend X, where X is the number of permanents you control.")
    table = resolved(watcher, bend, play=1, heroes=2)
    assert (table.sizes("Land"), table.life) == ({(1, 1): 1}, 40)
    assert table.until("heroes").life == 39
    assert table.destroy("all creatures").zone("graveyard") == ["Bend"]


def test_several_creatures_deal_damage_to_one_target():
    text = "Each Zombie you control deals damage equal to its power to target creature an opponent controls."
    table = game((3, ZOMBIE), GIANT, sorcery("Mob", text)).put("top 4").until("reveal").next()
    assert sum(int(re.search(r"(\d+) damage", order)[1]) for _, order in table.todo) == 11


def test_that_many_is_what_the_condition_counted():
    text = (
        "Whenever another creature you control dies, if it had one or more +1/+1 counters on it, put that many +1/+1 "
        "counters on this creature."
    )
    table = game(creature("Heir", "1/1", text, kind="Elf"), (2, CORPSE)).put("top 3")
    table.do(say.modify("all walking corpse", "2 +1/+1 counters")).destroy("all walking corpse")
    assert table.sizes("Heir") == {(5, 5): 1}


def test_all_players_reveal_at_once_for_one_count():
    text = (
        "Each player reveals the top card of their library. For each nonland card revealed this way, you create a 1/1 "
        "white Spirit creature token."
    )
    assert resolved(sorcery("Parley", text), heroes=3).next(2).number("Spirit") == 3


def test_a_card_waits_in_exile_for_a_turn_with_an_attack():
    text = "Exile the top card of your library. During any turn you attacked with a token, you may play that card."
    assert game(ZOMBIE, sorcery("Plan", text), CORPSE, play=1).until("heroes").number("Walking Corpse") == 1
    assert game(sorcery("Plan", text), CORPSE).until("heroes").zone("exile") == ["Walking Corpse"]


@pytest.mark.parametrize(("counters", "life"), [("two", 40), ("three", 35)])
def test_counters_are_removed_in_full_or_not_at_all(counters, life):
    text = (
        f"When this artifact enters, put {counters} charge counters on it. You may remove three charge "
        f"counters from it. "
        "If you do, each opponent loses 5 life."
    )
    assert game(card("Cell", "Artifact", text=text), play=1).life == life


def orders(table):
    return [order for _, order in table.todo]


def test_a_land_that_is_a_creature_for_a_turn_attacks_and_is_then_off_the_board():
    wake = sorcery(
        "Wake", "Up to two target lands you control become 3/3 creatures until end of turn. They're still lands."
    )
    table = resolved(wake)
    assert table.sizes("Land") == {(3, 3): 2}
    assert (table.until("heroes").life, table.number("Land"), table.zone("graveyard")) == (34, 0, ["Wake"])


def test_a_land_gets_its_counters_before_it_becomes_a_creature_for_good():
    text = (
        "You may put three +1/+1 counters on target land you control. "
        "If you do, that land becomes a 0/0 Elemental creature with haste that's still a land."
    )
    table = game(sorcery("Rouse", text)).until("heroes")
    assert (table.life, table.sizes("Land")) == (37, {(3, 3): 1})


def test_untapping_lands_and_becoming_prepared_do_nothing():
    drake = creature("Drake", "1/1", "When this creature enters, untap up to five lands.")
    scholar = creature("Scholar", "1/1", "Whenever this creature attacks, it becomes prepared.")
    table = resolved(scholar, drake, sorcery("Bloom", "You may play up to three additional lands this turn."), play=1)
    assert not table.todo
    assert table.until("heroes").life == 38
    assert not table.until("reveal").next().todo


def test_opponents_who_lost_life_are_counted_one_by_one():
    count = "Create a 2/2 black Zombie creature token for each opponent who lost life this turn."
    for first, zombies in (("Scry 1.", 0), ("Target opponent loses 1 life.", 1), ("Each opponent loses 1 life.", 3)):
        table = resolved(sorcery("Tally", f"{first} {count}"), heroes=3, flips=1, flips_per_hero=0)
        assert table.number("Zombie") == zombies


def test_each_hero_is_asked_for_a_count_of_opponents_with_cards_in_hand():
    text = "Create a 2/2 black Zombie creature token for each opponent with four or more cards in hand."
    table = resolved(sorcery("Howl", text), heroes=2, flips=1, flips_per_hero=0)
    assert "seat 1" in asked(table) and "seat 2" in asked(table.next(4))
    assert table.next(3).number("Zombie") == 1


def test_excess_damage_is_asked_for():
    text = "Spill deals 4 damage to target creature. Excess damage is dealt to that creature's controller instead."
    for excess in (0, 3):
        table = resolved(sorcery("Spill", text))
        assert "excess damage" in asked(table) and "4 damage" in orders(table)[0]
        assert table.next(excess).life == 40 - excess


def test_the_excess_damage_to_a_known_creature_is_offered():
    text = (
        "Cull deals 5 damage to target creature you control. Create a number of 1/1 red Goblin creature tokens equal "
        "to the amount of excess damage dealt to that creature this way."
    )
    assert resolved(ZOMBIE, sorcery("Cull", text), play=1).next().number("Goblin") == 3


def test_cards_with_different_names_or_mana_values():
    text = (
        "Search your library for up to three creature cards with different names, "
        "put them onto the battlefield, then shuffle."
    )
    table = resolved(sorcery("Call", text), (5, CORPSE), (5, GIANT))
    assert (table.number("Walking Corpse"), table.number("Zombie Giant")) == (1, 1)
    text = "Return any number of creature cards with different mana values from your graveyard to the battlefield."
    table = resolved(CORPSE, creature("Ghoul", "2/2", value=2), GIANT, sorcery("Past", text), buried=3)
    assert (table.number("Walking Corpse") + table.number("Ghoul"), table.number("Zombie Giant")) == (1, 1)


@pytest.mark.parametrize(
    ("which", "returned"),
    [
        ("up to four target creature cards each with mana value 2 or less", [1, 2]),
        ("all creature cards with mana value 2 or 3", [2, 3]),
        ("all creature cards with equal or lesser mana value", [1, 2, 3]),
    ],
)
def test_bounds_on_mana_value(which, returned):
    dead = [creature(f"Dead {'I' * n}", "1/1", value=n) for n in range(1, 5)]
    text = f"When this creature enters, return {which} from your graveyard to the battlefield."
    table = resolved(*dead, creature("Caller", "1/1", text, value=3), buried=4)
    assert [each.mana_value for each in dead if table.number(each.name)] == returned


def test_the_horde_picks_among_the_cards_that_a_hero_reveals():
    text = "Target player reveals {} from their hand{} choose one of them. That player discards that card."
    reveal, discard = orders(resolved(sorcery("Extort", text.format("three cards", " and you"))))
    assert "3 of the cards" in reveal and "among those revealed" in discard and "at random" in discard
    counted = text.format("a number of cards", " equal to the number of Zombies you control. You")
    assert not any("discard" in order.lower() for order in orders(resolved(sorcery("Extort", counted))))


def test_a_card_chosen_from_a_hand_may_be_described_after_it():
    text = (
        "Target opponent reveals their hand. You choose a card from it with mana value 3 or less. "
        "That player discards that card."
    )
    assert "mana value 3 or less" in orders(resolved(sorcery("Pry", text)))[-1]


def test_two_targets_each_deal_their_power():
    text = (
        "Up to two target creatures you control each deal damage equal to their power "
        "to target creature an opponent controls."
    )
    table = game((3, GIANT), sorcery("Mob", text)).put("top 3").until("reveal").next()
    assert sum(int(re.search(r"(\d+) damage", order)[1]) for order in orders(table)) == 10


def test_a_hero_picks_which_of_their_creatures_gets_a_counter():
    gift = sorcery("Gift", "Target opponent puts a +1/+1 counter on a creature they control.")
    table = resolved(ZOMBIE, gift, play=1)
    assert table.sizes("Zombie") == {(2, 2): 1}
    assert "+1/+1" in orders(table)[-1] and not any("random" in order for order in orders(table))


def test_any_number_of_target_players_are_all_the_heroes():
    table = resolved(
        sorcery("Sap", "Any number of target players each lose 2 life."), heroes=3, flips=1, flips_per_hero=0
    )
    assert (table.life, table.zone("graveyard")) == (34, ["Sap"])


def test_only_the_next_spell_is_copied():
    text = "At the beginning of your upkeep, copy the next sorcery spell you cast this turn when you cast it."
    table = game(enchantment("Echo", text), RAISE, RAISE, play=1, flips=2, flips_per_hero=0).until("attack")
    assert table.number("Zombie") == 3


def test_mana_of_any_type_changes_nothing():
    text = (
        "At the beginning of your upkeep, exile the top card of your library. "
        "You may cast that card this turn, and mana of any type can be spent to cast that spell."
    )
    assert game(enchantment("Pry", text), RAISE, play=1).until("attack").number("Zombie") == 1


def test_a_creature_is_put_in_attacking_that_player():
    text = (
        "Whenever this creature attacks an opponent, put a Giant card from your graveyard onto the battlefield tapped "
        "and attacking that opponent."
    )
    table = game(creature("Herald", "1/1", text), GIANT, play=1, buried=1, heroes=3).until("attack")
    assert table.fronts("Zombie Giant") == table.fronts("Herald")
    assert table.until("heroes").life == 34


def test_a_search_of_two_zones_takes_from_the_graveyard_first():
    text = (
        "Search your library and/or graveyard for a creature card and put it onto the battlefield. "
        "If you search your library this way, shuffle."
    )
    assert resolved(sorcery("Finale", text), GIANT).number("Zombie Giant") == 1
    table = resolved(CORPSE, sorcery("Finale", text), GIANT, buried=1)
    assert (table.number("Walking Corpse"), table.number("Zombie Giant")) == (1, 0)


def test_the_horde_is_a_heros_one_opponent_who_lost_life():
    tithe = sorcery("Tithe", "You gain 5 life for each opponent who lost life this turn.")
    assert (game().cast(tithe).life, game().mill(2).cast(tithe).life) == (40, 45)
