"""Which object, player or number a card's words mean, and what happens when there is none."""

from msgspec.structs import replace

from engine import oracle
from tests.engine import say
from tests.engine.table import ZOMBIE, Table, card, creature, enchantment, sorcery

ROCK = card("Rock", "Artifact")


def game(*cards, in_play=0, **settings):
    """The first few cards start on the battlefield, and the next is flipped in the Horde's first turn."""
    table = Table("gargoyle", *cards, (20, ROCK), by_hand=True, life=40, life_per_hero=0, **settings)
    return table.put(f"top {in_play}") if in_play else table


def is_auto(made):
    return oracle.read(made).support == "auto"


def test_a_wicked_role_adds_toughness_too():
    curse = sorcery("Curse", "Create a Wicked Role token attached to target creature you control.")
    assert game(ZOMBIE, curse, in_play=1).until("attack").sizes("Zombie") == {(3, 3): 1}


def test_that_spell_is_not_what_was_sacrificed_for_it():
    text = "Whenever you cast a sorcery spell, you may sacrifice an artifact. If you do, copy that spell."
    drain = sorcery("Drain", "Each opponent loses 3 life.")
    table = game(enchantment("Echo", text), ROCK, drain, in_play=2).until("heroes")
    assert (table.life, table.number("Rock")) == (34, 0)


def test_an_if_after_a_may_is_about_the_target():
    text = "Whenever you cast a sorcery spell, you may destroy target creature you control if it's a Zombie."
    table = game(enchantment("Cull", text), ZOMBIE, sorcery("Peek", "Scry 1."), in_play=2).until("heroes")
    assert table.number("Zombie") == 0


def test_what_cannot_be_played_is_left_by_hand():
    rally = (
        "When this creature enters, exile a creature card from your graveyard. Put a +1/+1 counter on each creature "
        "you control other than this creature that shares a creature type with the exiled card."
    )
    assert not is_auto(creature("Marshal", "2/2", rally))
    assert not is_auto(sorcery("Call", "Create a token that's a copy of a Liliana planeswalker chosen at random."))
    assert not is_auto(sorcery("Wake", "Until end of turn, all lands you control become 4/4 creatures."))


def test_that_card_is_moved_whatever_the_if_before_it_says():
    text = (
        "At the beginning of your upkeep, reveal the top card of your library. If a creature card is revealed this "
        "way, creatures you control get +1/+1 until end of turn. Put that card on the bottom of your library."
    )
    table = game(enchantment("Omen", text), sorcery("Drain", "Each opponent loses 3 life."), in_play=1).until("heroes")
    assert table.zone("library")[-1] == "Drain"


def test_fewer_than_each_opponent_asks_for_the_least():
    odds = sorcery("Odds", "If you control fewer creatures than each opponent, draw a card.")
    assert "least number of creatures" in game(odds).next().next().game.asking.question.text


def test_a_creature_that_exploits_itself_triggers():
    ghoul = creature("Ghoul", "2/2", "Exploit\nWhen this creature exploits a creature, each opponent loses 2 life.")
    table = game(ghoul).until("heroes")
    assert (table.life, table.zone("graveyard")) == (38, ["Ghoul"])


def test_a_creature_is_not_a_spell_that_deals_damage():
    watcher = enchantment("Watcher", "Whenever a spell you control deals damage, each opponent loses 10 life.")
    bolt = sorcery("Bolt", "Bolt deals 3 damage to each opponent.")
    assert game(watcher, ZOMBIE, bolt, in_play=2).until("heroes").life == 40 - 3 - 10 - 2


def test_an_aura_that_is_a_back_face_takes_its_host():
    text = (
        "At the beginning of your upkeep, you may transform this creature. If you do, attach it to target creature "
        "an opponent controls."
    )
    back = card("Haunting", "Enchantment — Aura", text="Enchant creature\nYou control enchanted creature.")
    seizer = oracle.read(replace(creature("Seizer", "1/1", text), back=back))
    table = game(seizer, in_play=1).cast(oracle.read(creature("Bear", "2/2"), hero=True)).until("attack")
    assert table.number("Bear") == 1


def test_a_mode_without_a_target_is_not_chosen():
    text = "Choose one —\n• Counter target spell. Its controller draws a card.\n• Each opponent loses 3 life."
    assert {game(sorcery("Charm", text), seed=seed).until("heroes").life for seed in range(6)} == {37}


def test_a_spell_for_an_attacker_does_nothing_before_combat():
    smite = sorcery("Smite", "Destroy target attacking creature. Each opponent loses 3 life.")
    assert game(smite).until("heroes").life == 40


def test_a_count_of_all_hands_is_asked():
    text = "Sage's power and toughness are each equal to the total number of cards in all players' hands."
    assert game(creature("Sage", "*/*", text), in_play=1).next(5).sizes("Sage") == {(5, 5): 1}


def test_a_death_by_a_partial_count_is_explained():
    text = "Eater's power and toughness are each equal to the number of creature cards in all graveyards."
    assert "Eater has no toughness" in str(game(creature("Eater", "*/*", text), in_play=1).events)


def test_a_dig_that_ends_at_a_rolled_land_was_done():
    text = (
        "You may reveal cards from the top of your library until you reveal a land card. If you do, put that card "
        "onto the battlefield and put all other cards revealed this way into your graveyard."
    )
    assert "Rock" in game(sorcery("Dig", text)).until("heroes").zone("graveyard")


def test_a_cost_of_two_parts_is_paid_whole():
    text = "You may exile Rite and two creature cards from your graveyard. If you do, each opponent loses 3 life."
    short = game(ZOMBIE, sorcery("Rite", text)).mill(1).until("heroes")
    assert (short.life, short.zone("exile")) == (40, [])
    paid = game((2, ZOMBIE), sorcery("Rite", text)).mill(2).until("heroes")
    assert (paid.life, sorted(paid.zone("exile"))) == (37, ["Rite", "Zombie", "Zombie"])


def test_an_x_of_lands_is_rolled_once():
    text = "Each opponent loses X life and you mill X cards, where X is the number of lands you control."
    for seed in range(4):
        table = game(sorcery("Sap", text), seed=seed).until("heroes")
        assert 40 - table.life == table.zone("graveyard").count("Rock")


def test_each_creature_has_its_own_first_time():
    text = "Whenever a creature you control is dealt damage for the first time each turn, each opponent loses 1 life."
    table = game(enchantment("Spite", text), creature("Ox", "1/9"), creature("Yak", "1/9"), in_play=3)
    for name in ("Ox", "Yak", "Ox"):
        table.do(say.hit(name, 1))
    assert table.life == 38


def test_a_choice_of_several_kinds_is_no_cost():
    text = (
        "Reveal the top card of your library. You may put a creature card and/or an enchantment card from among them "
        "into your hand. Put the rest into your graveyard."
    )
    assert game(sorcery("Gift", text), ZOMBIE).until("heroes").number("Zombie") == 1


COST = "As an additional cost to cast this spell, sacrifice a creature.\n"
TOSS = sorcery("Toss", f"{COST}Toss deals damage equal to the sacrificed creature's power to target opponent.")


def test_a_spell_knows_the_creature_that_was_sacrificed_to_cast_it_as_it_last_was():
    anthem = enchantment("Anthem", "Creatures you control get +1/+1.")
    table = game(ZOMBIE, anthem, TOSS, in_play=2).until("heroes")
    assert (table.life, table.number("Zombie")) == (37, 0)
    assert game(TOSS).until("heroes").life == 40


def test_such_a_spell_is_left_by_hand_if_it_could_target_what_paid_for_it():
    text = "Return target creature card from your graveyard to the battlefield."
    assert not is_auto(sorcery("Swap", f"{COST}{text} You gain life equal to the sacrificed creature's power."))


def test_a_copy_of_such_a_spell_uses_the_same_creature():
    echo = enchantment("Echo", "Whenever you cast a sorcery spell, copy that spell.")
    assert game(ZOMBIE, echo, TOSS, in_play=2).until("heroes").life == 36


def test_a_spell_knows_the_card_that_was_discarded_to_cast_it():
    text = "Each opponent loses life equal to the discarded card's mana value."
    spell = sorcery("Spite", f"As an additional cost to cast this spell, discard a card.\n{text}")
    table = game(creature("Ogre", "4/4", value=5), spell, in_play=1).bounce("ogre")
    assert table.until("heroes").life == 35


def test_each_other_creature_is_other_than_the_spells_target():
    blast = sorcery("Blast", "Target Ogre you control deals damage equal to its power to each other creature.")
    table = game(creature("Ogre", "4/4", kind="Ogre"), (2, ZOMBIE), blast, in_play=3).until("reveal").next()
    assert (table.number("Ogre"), table.number("Zombie")) == (1, 0)


def test_another_target_is_not_the_first():
    text = (
        "Target creature you control gets +3/+3 until end of turn. "
        "Another target creature you control gets +1/+1 until end of turn."
    )
    assert game((2, ZOMBIE), sorcery("Pair", text), in_play=2).until("attack").sizes("Zombie") == {(5, 5): 1, (3, 3): 1}
    assert game(ZOMBIE, sorcery("Pair", text), in_play=1).until("attack").sizes("Zombie") == {(5, 5): 1}


def test_an_order_for_a_second_target_of_the_heroes_says_another():
    twice = sorcery("Twice", "Twice deals 3 damage to target creature and 1 damage to another target creature.")
    first, second = (order for _, order in game(twice).until("reveal").next().todo)
    assert "another" not in first and "another creature" in second


def test_each_other_creature_copies_the_target():
    text = "Choose target Ogre you control. Each other creature becomes a copy of that creature until end of turn."
    table = game(creature("Ogre", "4/4", kind="Ogre"), (2, ZOMBIE), sorcery("Mass", text), in_play=3).until("attack")
    assert table.sizes("Ogre") == {(4, 4): 3}


def test_it_is_unclear_after_two_targets():
    text = "Target creature you control deals damage equal to its power to any other target."
    assert is_auto(sorcery("Hurl", text)) and not is_auto(sorcery("Hurl", f"{text} Then sacrifice it."))
    assert not is_auto(sorcery("Duel", "Untap target creature. Another target creature blocks it this turn if able."))


def test_that_player_and_those_creatures_in_a_sentence_with_instead():
    drain = sorcery("Drain", "Target opponent loses 1 life. If you control a Zombie, that player loses 5 life instead.")
    assert game(drain).until("reveal").next().life == 39
    assert game(ZOMBIE, drain, in_play=1).until("reveal").next().life == 35
    pump = "get +{0}/+{0} until end of turn"
    text = (
        f"Creatures you control {pump.format(1)}. If you control an artifact, those creatures {pump.format(2)} instead."
    )
    assert game(ZOMBIE, sorcery("Rally", text), in_play=1).until("attack").sizes("Zombie") == {(3, 3): 1}
    assert game(ZOMBIE, ROCK, sorcery("Rally", text), in_play=2).until("attack").sizes("Zombie") == {(4, 4): 1}


def test_it_is_the_source_in_a_cost_that_saves_it():
    text = "At the beginning of your upkeep, sacrifice this creature unless you remove a +1/+1 counter from it."
    golem = creature("Golem", "1/1", f"This creature enters with a +1/+1 counter on it.\n{text}")
    table = game(golem, in_play=1).until("heroes")
    assert table.sizes("Golem") == {(1, 1): 1}
    assert table.until("heroes").number("Golem") == 0


def test_it_is_the_enchanted_creature_in_an_if_that_follows():
    for color, size in (("black", 3), ("green", 2)):
        text = f"At the beginning of your upkeep, put a +1/+1 counter on enchanted creature if it's {color}."
        aura = card("Ring", "Enchantment — Aura", text=f"Enchant creature you control\n{text}")
        assert game(ZOMBIE, aura, in_play=1).put("top 1").until("attack").sizes("Zombie") == {(size, size): 1}


def test_that_creature_in_a_delayed_trigger_is_only_the_target():
    text = (
        "Target Ogre you control gains trample until end of turn. "
        "Whenever that creature deals combat damage to a player this turn, each opponent loses 10 life."
    )
    table = game(creature("Ogre", "4/4", kind="Ogre"), ZOMBIE, sorcery("Charge", text), in_play=2)
    assert table.until("heroes").life == 24
    assert table.until("heroes").life == 18


def test_that_spells_colours_and_mana_value():
    gold = sorcery("Gold", "Scry 1.", colors="black red", value=2)
    prism = enchantment(
        "Prism", "Whenever you cast a spell, each opponent loses 1 life for each of that spell's colors."
    )
    assert game(prism, gold, in_play=1).until("heroes").life == 38
    purge = enchantment("Purge", "Whenever you cast a spell, destroy all creatures with that spell's mana value.")
    table = game(purge, creature("Two", "1/1", value=2), creature("Three", "1/1", value=3), gold, in_play=3)
    assert (table.until("reveal").next().number("Two"), table.number("Three")) == (0, 1)


def test_if_that_creature_dies_this_way():
    doom = sorcery(
        "Doom", "Destroy target creature you control. If that creature dies this way, each opponent loses 3 life."
    )
    assert game(ZOMBIE, doom, in_play=1).until("reveal").next().life == 37
    assert game(creature("Idol", "0/1", "Indestructible"), doom, in_play=1).until("reveal").next().life == 40
