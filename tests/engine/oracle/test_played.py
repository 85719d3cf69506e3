"""The grammar and the engine must mean the same by a tree, so these cards are played."""

import pytest
from msgspec.structs import replace

from engine import oracle, view
from tests.engine import say
from tests.engine.table import CORPSE, GIANT, REST, Table, card, creature, enchantment, sorcery


def first_turn(*cards, ruleset="gargoyle", **settings):
    """The Horde casts one card, and its turn is played out."""
    return Table(ruleset, *cards, REST, **settings).until("heroes")


@pytest.mark.parametrize(
    ("keyword", "size"),
    [("Riot", (3, 3)), ("Fabricate 2", (4, 4)), ("Modular 3", (5, 5)), ("Renown 2", (4, 4)), ("Bloodthirst 2", (2, 2))],
)
def test_keywords_that_give_counters(keyword, size):
    assert first_turn(creature("Test", "2/2", keyword)).sizes("Test") == {size: 1}


@pytest.mark.parametrize(("keyword", "turns"), [("Vanishing 2", 2), ("Fading 2", 3), ("Decayed", 0)])
def test_keywords_that_run_out(keyword, turns):
    table = first_turn(creature("Test", "0/2", keyword))
    for _ in range(turns):
        assert table.number("Test") == 1
        table.until("heroes")
    assert table.number("Test") == 0


def test_undying_returns_once():
    table = first_turn(creature("Test", "2/2", "Undying")).destroy("Test")
    assert table.sizes("Test") == {(3, 3): 1}
    assert table.destroy("Test").number("Test") == 0


def test_an_amount_from_the_sacrificed_creature():
    text = (
        "When this creature enters, sacrifice another creature. "
        "Put X +1/+1 counters on this creature, where X is the sacrificed creature's power."
    )
    assert first_turn(GIANT, creature("Test", "1/1", text)).until("heroes").sizes("Test") == {(6, 6): 1}


@pytest.mark.parametrize(("kind", "wolves"), [("Zombie", 1), ("Elf", 0)])
def test_if_you_do_follows_the_nearest_may(kind, wolves):
    text = (
        "When this creature enters, you may look at the top card of your library. If it shares a creature type with "
        "this creature, you may reveal it. If you do, create a 2/2 green Wolf creature token."
    )
    assert first_turn(creature("Test", "1/1", text, kind)).number("Wolf") == wolves


@pytest.mark.parametrize(("buried", "entered", "left"), [(1, 0, ["Walking Corpse", "Test"]), (2, 1, [])])
def test_an_extra_cost_is_paid_in_full_or_the_spell_is_lost(buried, entered, left):
    text = "As an additional cost to cast this spell, exile two creature cards from your graveyard."
    table = Table("gargoyle", (buried, CORPSE), creature("Test", "6/9", text), REST).mill(buried).until("heroes")
    assert (table.number("Test"), table.zone("graveyard")) == (entered, left)


def test_a_token_that_is_promised_to_die():
    text = "Create a 3/1 red Elemental creature token. Sacrifice it at the beginning of the next end step."
    table = first_turn(sorcery("Test", text))
    assert (table.life, table.number("Elemental")) == (27, 0)


def test_amass_grows_one_army():
    table = first_turn(enchantment("Test", "At the beginning of your end step, amass Zombies 2.")).until("heroes")
    assert table.sizes("Zombie Army") == {(4, 4): 1}


def test_a_curse_knows_its_player():
    text = "Enchant player\nAt the beginning of enchanted player's upkeep, that player discards a card."
    table = first_turn(card("Test", "Enchantment — Aura Curse", text=text), heroes=3)
    assert table.todo == [(table.first, "discard a card")]


def test_a_hero_hits_all_of_one_name():
    pulse = sorcery("Test", "Destroy target creature and all other creatures with the same name as that creature.")
    table = first_turn(GIANT, heroes=3).cast(pulse, "Walking Corpse")
    assert (table.number("Walking Corpse"), table.number("Zombie Giant")) == (0, 1)


def test_a_saga_tells_a_chapter_each_turn():
    text = "I, II — Create a 3/3 green Beast creature token.\nIII — Each opponent loses 5 life."
    table = first_turn(card("Test", "Enchantment — Saga", text=text))
    assert table.number("Beast") == 1
    assert table.until("heroes").number("Beast") == 2
    life = table.life
    assert (table.until("reveal").life, table.zone("graveyard")) == (life - 5, ["Test"])


def test_a_colour_chosen_on_entering_stays():
    text = "As this creature enters, choose a color.\nThis creature has protection from the chosen color."
    (tile,) = first_turn(creature("Test", "2/2", text)).tiles("Test")
    assert len([word for word in tile.keywords if word.startswith("protection from")]) == 1


def test_the_horde_kicks_once():
    text = "Multikicker {1}\nThis creature enters with a +1/+1 counter on it for each time it was kicked."
    assert first_turn(creature("Test", "2/2", text)).sizes("Test") == {(3, 3): 1}
    spell = sorcery("Test", "Multikicker {1}\nEach opponent loses 3 life for each time this spell was kicked.")
    assert first_turn(spell).life == 27


def test_a_saga_misses_no_chapter_when_its_counters_are_doubled():
    doubler = enchantment(
        "Doubler",
        "If an effect would put one or more counters on a permanent you control, it puts twice that many of those "
        "counters on that permanent instead.",
    )
    saga = card("Test", "Enchantment — Saga", text="I, II — Create a 3/3 green Beast creature token.")
    table = first_turn(doubler, saga, heroes=2)
    assert (table.number("Beast"), table.zone("graveyard")) == (2, ["Test"])


@pytest.mark.parametrize(("keyword", "sizes"), [("Offspring {1}", {(3, 3): 1, (1, 1): 1}), ("Squad {2}", {(3, 3): 2})])
def test_an_extra_cost_for_a_copy_is_paid_once(keyword, sizes):
    assert first_turn(creature("Test", "3/3", keyword)).sizes("Test") == sizes


def test_myriad_attacks_once_for_each_hero():
    table = Table("gargoyle", creature("Test", "3/3", "Myriad"), REST, heroes=3, flips=1, flips_per_hero=0)
    assert (table.until("heroes").life, table.number("Test")) == (90 - 9, 1)


def test_backup_lends_what_follows_it():
    backer = creature("Test", "1/1", "Shroud\nBackup 2\nDouble strike")
    table = first_turn(CORPSE, backer, flips=2, flips_per_hero=0)
    assert (table.sizes("Walking Corpse"), table.life) == ({(4, 4): 1}, 30 - 8 - 2)


def test_heroic_sees_the_hordes_spells():
    hero = creature("Test", "1/1", "Whenever you cast a spell that targets this creature, put a +1/+1 counter on it.")
    growth = sorcery("Growth", "Target creature gains trample until end of turn.")
    assert first_turn(hero, growth).until("heroes").sizes("Test") == {(2, 2): 1}


@pytest.mark.parametrize("text", ["Level up {1}\nLEVEL 1+\n6/6\nFlying", "{2}: Level 2\nThis creature gets +5/+5."])
def test_levels_stay_unreached(text):
    assert first_turn(creature("Test", "1/1", text)).sizes("Test") == {(1, 1): 1}


def test_one_half_of_a_split_card_is_cast():
    halves = replace(
        sorcery("Left", "Each opponent loses 1 life."),
        layout="split",
        back=sorcery("Right", "Each opponent loses 4 life."),
    )
    assert {first_turn(halves, seed=seed).life for seed in range(8)} == {29, 26}


def test_a_room_opens_one_door():
    def door(name, life):
        return card(name, "Enchantment — Room", text=f"When you unlock this door, each opponent loses {life} life.")

    room = replace(door("Left", 1), layout="split", back=door("Right", 4))
    assert {first_turn(room, seed=seed).life for seed in range(8)} == {29, 26}


def test_the_hordes_planeswalker_keeps_its_static_ability_and_can_be_killed():
    text = "Creatures you control get +1/+0.\n+1: Each opponent loses 9 life."
    table = first_turn(replace(card("Test", "Planeswalker", text=text), loyalty="3"), heroes=2)
    assert table.life == 60 - 3
    assert table.do(say.hit("Test", 3)).zone("graveyard") == ["Test"]


def test_a_partner_is_fetched():
    table = Table("gargoyle", creature("Test", "1/1", "Partner with Zombie Giant"), REST, GIANT).until("heroes")
    assert table.number("Zombie Giant") == 1


def test_discover_casts_what_it_finds():
    dear = creature("Dear", "9/9", value=9)
    table = first_turn(sorcery("Test", "Discover 2."), dear)
    assert (table.number("Walking Corpse"), table.zone("library")[-1]) == (1, "Dear")


def test_the_horde_makes_a_hero_discard_if_it_may():
    text = "When this creature enters, you may have target opponent discard a card."
    assert Table("gargoyle", creature("Test", "0/1", text), REST).until("attack").todo == [(1, "discard a card")]


def test_a_hero_divides_damage_evenly():
    fireball = sorcery(
        "Test", "Test deals X damage divided evenly, rounded down, among any number of targets.", cost="{X}{R}"
    )
    table = first_turn(GIANT, heroes=3).cast(fireball, "2 Walking Corpse, Zombie Giant", x=14)
    assert (table.number("Walking Corpse"), table.number("Zombie Giant")) == (0, 1)


def test_a_hero_pays_x_loyalty():
    walker = replace(card("Test", "Planeswalker", text="−X: Test deals X damage to each creature."), loyalty="5")
    table = first_turn().cast(walker)
    table.do(say.activate(view.hero_cards(table.game)[0].serial, 0, x=2))
    assert [permanent.counters for permanent in table.game.zones.battlefield] == [(("loyalty", 3),)]


def test_a_hero_is_asked_about_a_may_that_has_an_otherwise():
    text = "Exile the top card of your library. You may cast that card. If you don't, each opponent loses 2 life."
    assert len(first_turn().cast(sorcery("Test", text)).next(0).zone("graveyard")) == 2


def test_what_comes_of_prevented_damage():
    text = "Prevent all combat damage that would be dealt to you this turn. "
    text += "You gain life equal to the damage prevented this way."
    table = Table("gargoyle", GIANT, REST).until("attack").cast(sorcery("Test", text))
    assert table.until("heroes").life == 35


def test_an_aura_that_strips_abilities_keeps_those_it_gives():
    text = "Enchant creature\nEnchanted creature has indestructible, and it loses all other abilities."
    table = first_turn(GIANT).cast(card("Test", "Enchantment — Aura", text=text), "Zombie Giant")
    assert table.destroy("Zombie Giant").number("Zombie Giant") == 1


@pytest.mark.parametrize(("color", "size"), [("black", (3, 2)), ("red", (1, 1))])
def test_a_bonus_that_reads_the_top_card(color, size):
    text = (
        "Play with the top card of your library revealed.\n"
        "As long as the top card of your library is black, this creature gets +2/+1."
    )
    assert first_turn(creature("Test", "1/1", text), creature("Top", "1/1", colors=color)).sizes("Test") == {size: 1}


def test_untapping_triggers():
    table = first_turn(creature("Test", "0/1", "Whenever this creature becomes untapped, each opponent loses 5 life."))
    assert (table.life, table.until("attack").life) == (30, 25)


def test_a_cumulative_upkeep_in_life_grows():
    table = first_turn(creature("Test", "0/1", "Cumulative upkeep—Pay 2 life."))
    assert len(table.until("heroes").until("heroes").zone("graveyard")) == 2 + 4


def test_a_keyword_counter_gives_its_keyword():
    text = "This creature enters with an indestructible counter on it."
    assert first_turn(creature("Test", "1/1", text)).destroy("Test").number("Test") == 1


def test_other_is_counted_from_each_creature_that_is_changed():
    text = "Creatures you control get +1/+0 until end of turn for each other creature you control."
    table = Table("gargoyle", (2, CORPSE), sorcery("Test", text), REST).put("top 2").until("attack")
    assert table.sizes("Walking Corpse") == {(3, 2): 2}


def test_a_chosen_player_is_remembered():
    text = (
        "As this artifact enters, choose an opponent.\n"
        "At the beginning of the chosen player's upkeep, that player discards a card."
    )
    table = first_turn(card("Test", "Artifact", text=text), heroes=3)
    assert table.todo == [(table.first, "discard a card")]


def test_a_hero_chooses_a_half():
    halves = replace(sorcery("Left", "You gain 1 life."), layout="split", back=sorcery("Right", "You gain 4 life."))
    table = Table("gargoyle", REST)
    (_, (_, right)) = table.refuse(say.cast(oracle.read(halves, hero=True), "")).options
    assert table.do(right).life == 34


def test_echo_is_paid_once():
    table = Table("gargoyle", REST).cast(creature("Test", "1/1", "Echo {1}")).until("question").next(1)
    assert table.next().until("heroes").game.asking.question is None
    assert [permanent.counters for permanent in table.game.zones.battlefield if permanent.controller] == [()]


def test_unearth_can_be_granted_to_a_graveyard():
    king = creature("Test", "0/1", "Each creature card in your graveyard has unearth {2}{B}.")
    assert Table("classic", GIANT, king, REST).mill(1).until("attack").number("Zombie Giant") == 1


def test_that_spell_is_not_the_token_just_made():
    text = (
        "Whenever you cast a creature spell, create a 0/0 green Fractal creature token. "
        "Put X +1/+1 counters on it, where X is that spell's mana value."
    )
    assert first_turn(enchantment("Test", text), heroes=2).sizes("Fractal") == {(2, 2): 1}


def test_if_you_did_not_is_not_about_the_rest():
    text = (
        "When this creature enters, look at the top two cards of your library. You may reveal an artifact card from "
        "among them and put it into your hand. Put the rest on the bottom of your library in a random order. "
        "If you didn't put a card into your hand this way, put a +1/+1 counter on this creature."
    )
    assert first_turn(creature("Test", "1/1", text)).sizes("Test") == {(2, 2): 1}


def test_each_other_creature_spares_the_one_that_deals_the_damage():
    text = (
        "Put target creature card from your graveyard onto the battlefield. "
        "That creature deals damage equal to its power to each other creature."
    )
    table = Table("gargoyle", GIANT, CORPSE, sorcery("Test", text), REST).mill(1).put("top").until("attack")
    assert (table.number("Zombie Giant"), table.number("Walking Corpse")) == (1, 0)


def test_the_hordes_cards_are_exiled_for_a_hero_to_cast():
    text = "Exile the top card of each player's library, then you may cast any number of spells from among those cards."
    assert Table("gargoyle", GIANT, REST).cast(sorcery("Test", text)).zone("exile") == ["Zombie Giant"]


def test_a_creature_returns_at_its_controllers_end_step():
    text = (
        "Exile target creature. Return that card to the battlefield under its owner's control "
        "at the beginning of that player's next end step."
    )
    table = first_turn(GIANT).cast(sorcery("Test", text), "Zombie Giant")
    assert table.until("attack").number("Zombie Giant") == 0
    assert table.until("heroes").number("Zombie Giant") == 1
