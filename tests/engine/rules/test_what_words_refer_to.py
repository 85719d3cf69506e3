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
    assert not is_auto(sorcery("Wake", "Until end of turn, target land you control becomes a 4/4 Dinosaur creature."))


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
