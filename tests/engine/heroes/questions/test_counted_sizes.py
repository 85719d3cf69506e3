"""A creature's size that rests on a hero's unseen cards is asked for when it matters, and never guessed."""

import pytest

from tests.engine import say
from tests.engine.heroes.helpers import (
    BEAR,
    BLANKS,
    KIN,
    all_mine,
    at_forty_life,
    cast,
    dealt,
    facing,
    facing_a_giant,
    flipping,
    mine,
    play,
    questions,
    relic,
    settle,
    sizes_of,
)
from tests.engine.table import ZOMBIE, Table, card, creature, enchantment, sorcery

SORCERER = creature(
    "Sorcerer", "*/*", "Sorcerer's power and toughness are each equal to the number of cards in your hand."
)


def test_a_counted_size_is_asked_before_the_creature_is_sacrificed():
    crawler = creature(
        "Crawler", "*/*", "Crawler's power and toughness are each equal to the number of cards in your hand."
    )
    altar = enchantment("Altar", "Sacrifice a creature: You gain life equal to the sacrificed creature's power.")
    table = cast(cast(facing_a_giant(), crawler), altar)
    life = table.life
    assert play(table, say.activate(mine(table, "Altar").serial, 0), "Crawler", 7).life == life + 7


def test_a_given_size_is_the_real_one_under_an_anthem_whose_amount_is_asked():
    table = Table("gargoyle", BLANKS)
    table.cast(enchantment("Flag", "Creatures you control get +1/+1 for each creature card in your graveyard."))
    assert len(table.do(say.attack("6/6")).next(5).zone("library")) == 34


@pytest.mark.parametrize(("answer", "damage"), [(0, 2 + 3), (1, 2 + 2)])
def test_a_hero_is_asked_before_their_creatures_get_a_new_base_size(answer, damage):
    text = (
        "Whenever Sage attacks, you may have the base power and toughness of other creatures you control "
        "become equal to Sage's power and toughness until end of turn."
    )
    table = cast(cast(facing(), KIN), creature("Sage", "2/2", text))
    assert dealt(table, "Sage; Kin", answer) == damage


def test_a_counted_size_is_asked_before_a_death_whose_trigger_reads_it():
    text = "Goyf's power and toughness are each equal to the number of creature cards in all graveyards."
    avenger = enchantment("Avenger", "Whenever a creature you control dies, you gain life equal to its power.")
    table = facing(ZOMBIE, life=100, life_per_hero=0).destroy("Zombie")
    cast(cast(table, avenger), creature("Goyf", "*/*", text))
    assert "creature cards" in questions(table.destroy("Goyf"), 6)[0]
    assert table.life == 107


def test_a_count_is_not_asked_for_a_creature_that_outlives_its_damage_anyway():
    lich = creature("Lich", "2/2", "Lich gets +1/+1 for each creature card in your graveyard.")
    for damage, asked in ((1, 0), (2, 1)):
        table = cast(facing(ZOMBIE), lich).cast(sorcery("Quake", f"Quake deals {damage} damage to each creature."))
        assert len(questions(table, 3)) == asked
        assert all_mine(table, "Lich")


def test_a_creature_that_has_outlived_its_harm_is_asked_about_again_only_if_its_count_may_have_fallen():
    lich = creature("Lich", "2/2", "Lich gets +1/+1 for each creature card in your graveyard.")
    digger = creature("Digger", "1/1", "When this creature dies, mill three cards.")
    table = cast(cast(at_forty_life(), lich), digger)
    assert len(questions(table.cast(sorcery("Smog", "All creatures get -2/-2 until end of turn.")), 1)) == 1
    assert questions(table.cast(sorcery("Raise", "Return all creature cards from your graveyard to your hand.")), 0)
    assert not table.declared


def test_a_count_that_shrinks_a_damaged_creature_is_asked_for():
    table = cast(facing(ZOMBIE), creature("Miser", "6/6", "Miser gets -1/-1 for each card in your hand."))
    assert len(questions(table.cast(sorcery("Quake", "Quake deals 1 damage to each creature.")), 5)) == 1
    assert not all_mine(table, "Miser")


def test_a_count_is_asked_when_a_loss_of_toughness_could_kill():
    table = at_forty_life()
    cast(table, creature("Lich", "1/1", "Lich gets +1/+1 for each creature card in your graveyard."))
    cast(table, sorcery("Smog", "All creatures get -1/-1 until end of turn."), 0)
    assert not table.declared


def test_an_attack_trigger_takes_the_count_that_its_creatures_size_needed():
    text = "This creature gets +1/+1 for each Hamster you control.\nWhenever this creature attacks, "
    text += "create a 1/1 red Hamster creature token, then you gain 1 life for each Hamster you control."
    table = cast(at_forty_life(), creature("Wheel", "4/4", text))
    assert (len(settle(table.do(say.attack("Wheel")))), table.life) == (1, 41)


@pytest.mark.parametrize(("buried", "germs"), [(0, []), (3, [(3, 3)])])
def test_no_token_lives_by_a_guessed_count(buried, germs):
    text = "Living weapon\nEquipped creature gets +X/+X, where X is the number of creature cards in all graveyards."
    table = cast(facing(), card("Hoard", "Artifact — Equipment", text=text), buried)
    assert sizes_of(cast(table, BEAR), "Phyrexian Germ") == germs


@pytest.mark.parametrize(("buried", "left"), [(0, []), (3, [(3, 3)])])
def test_a_creature_that_counts_all_graveyards_is_asked_about_when_the_hordes_empties(buried, left):
    text = "Goyf's power and toughness are each equal to the number of creature cards in all graveyards."
    table = facing(ZOMBIE).destroy("Zombie").cast(creature("Goyf", "*/*", text))
    assert not table.game.asking.question
    assert len(questions(table.cast(sorcery("Purge", "Exile each opponent's graveyard.")), buried)) == 1
    assert sizes_of(table, "Goyf") == left


@pytest.mark.parametrize(("held", "left"), [(0, []), (7, [(7, 7)])])
def test_a_creature_that_counts_a_hand_is_asked_about_when_that_is_discarded(held, left):
    table = cast(flipping(sorcery("Purge", "Each opponent discards their hand.")), SORCERER).until("reveal")
    assert questions(table.next(), held) == ["How many cards do the heroes have in hand?"]
    assert sizes_of(table, "Sorcerer") == left


@pytest.mark.parametrize(("held", "left"), [(1, []), (4, [(3, 3)])])
def test_no_creature_outlives_a_static_loss_of_toughness_by_a_guess(held, left):
    gloom = enchantment("Gloom", "Creatures your opponents control get -1/-1.")
    assert sizes_of(cast(facing(gloom), SORCERER, held), "Sorcerer") == left


@pytest.mark.parametrize(("limit", "left"), [("power 4 or greater", []), ("toughness 3 or less", [(7, 7)])])
def test_a_counted_size_is_asked_before_a_wipe_goes_by_it(limit, left):
    table = cast(facing_a_giant().cast(SORCERER), sorcery("Cull", f"Destroy all creatures with {limit}."), 7)
    assert sizes_of(table, "Sorcerer") == left


def test_a_counted_size_is_asked_before_the_hordes_spell_goes_by_it():
    table = flipping(sorcery("Cull", "Destroy all creatures with power 4 or greater.")).cast(SORCERER)
    settle(table.next(), 7)
    assert not table.declared


@pytest.mark.parametrize(
    ("text", "answers", "gained"),
    [
        ("You gain life equal to the power of target creature you control.", ("Sorcerer", 7), 7),
        ("If you control a creature with power 2 or less, you gain 5 life.", (7, 0), 0),
    ],
)
def test_a_counted_size_is_asked_before_a_spell_reads_it(text, answers, gained):
    assert cast(at_forty_life().cast(SORCERER), sorcery("Feast", text), *answers).life == 40 + gained


@pytest.mark.parametrize(
    "event",
    [
        "a creature you control with power 4 or greater enters",
        "a creature you control with power 4 or greater dies",
        "a creature you control dies, if its power was 4 or greater",
    ],
)
def test_a_counted_size_is_asked_before_a_trigger_goes_by_it(event):
    table = at_forty_life().cast(relic(f"Whenever {event}, you gain 5 life."))
    settle(table.cast(SORCERER), 7)
    settle(table.destroy("Sorcerer"), 7)
    assert table.life == 45


def test_a_counted_power_is_not_asked_for_a_card_that_goes_by_toughness():
    table = facing_a_giant().cast(
        creature("Knight", "*/4", "Knight's power is equal to the number of cards in your hand.")
    )
    assert not questions(table.cast(sorcery("Cull", "Destroy all creatures with toughness 3 or less.")))


@pytest.mark.parametrize(("size", "hand", "lives"), [("2 or less", 5, False), ("4 or greater", 5, True)])
def test_a_counted_size_is_asked_when_it_settles_whether_a_creature_is_indestructible(size, hand, lives):
    table = cast(cast(facing(), SORCERER), relic(f"Creatures you control with power {size} have indestructible."))
    assert len(questions(table.cast(sorcery("Wrath", "Destroy all creatures.")), hand)) == 1
    assert bool(all_mine(table, "Sorcerer")) == lives


def test_a_counted_size_is_not_asked_for_another_creature_under_the_same_static_ability():
    table = cast(cast(facing(), SORCERER), relic("Creatures you control with power 2 or less have indestructible."))
    assert all_mine(cast(cast(table, BEAR), sorcery("Kill", "Destroy target creature."), target="Bear"), "Bear")


def test_a_counted_size_is_asked_when_it_settles_whether_the_horde_can_target_a_creature():
    table = flipping(sorcery("Doom", "Destroy target creature an opponent controls."), rest=BLANKS)
    cast(cast(table, SORCERER), relic("Creatures you control with power 4 or greater have hexproof."))
    assert ["in hand" in text for text in questions(table.next(), 5)] == [True]
    assert all_mine(table, "Sorcerer")


def test_different_powers_are_offered_by_the_real_size_of_a_counted_creature():
    table = cast(cast(facing(), SORCERER), BEAR)
    table.cast(sorcery("Coven", "You gain 1 life for each different power among creatures you control."))
    assert settle(table, 5)[-1].default == 2


@pytest.mark.parametrize(("blessed", "left"), [(1, [(4, 4)]), (0, [])])
def test_a_boost_that_was_guessed_not_to_apply_is_asked_about_before_a_death(blessed, left):
    grove = enchantment("Grove", "Bears you control get +2/+2 as long as you have the city's blessing.")
    table = cast(cast(at_forty_life(), grove), BEAR)
    assert sizes_of(play(table, say.hit("my Bear", 2), blessed), "Bear") == left


def test_a_hero_without_the_citys_blessing_is_asked_again_after_casting_a_card():
    grove = enchantment("Grove", "Creatures you control get +2/+2 as long as you have the city's blessing.")
    table = cast(cast(cast(at_forty_life(), grove), BEAR), KIN)
    assert dealt(table, "Bear", 0) == 2
    assert dealt(cast(table, relic("")), "Kin", 1) == 5


@pytest.mark.parametrize(("buried", "answers", "left"), [(1, [0], []), (1, [1], [(1, 1)]), (3, [], [(3, 3)])])
def test_a_creature_is_asked_about_when_the_last_card_that_it_counts_may_have_left(buried, answers, left):
    text = "Vore's power and toughness are each equal to the number of creature cards in all graveyards."
    table = cast(facing(), creature("Vore", "*/*", text), buried)
    cast(table, sorcery("Recall", "Return target card from your graveyard to your hand."), *answers)
    assert sizes_of(table, "Vore") == left
