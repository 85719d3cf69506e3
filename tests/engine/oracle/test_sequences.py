"""Which words of an ability belong with which: "otherwise", "instead", "if you do", durations and pronouns."""

import pytest

from engine.model import abilities as a
from engine.oracle.drafts.trees import find
from tests.engine.oracle.reading import ability, card, spell
from tests.engine.table import CORPSE, GIANT, REST, Table, creature, enchantment, sorcery


def first_turn(*cards, **settings):
    return Table("gargoyle", *cards, REST, **settings).until("heroes")


def test_otherwise_answers_the_latest_if():
    text = (
        "When this creature enters, you may pay {2}. If you do, reveal the top card of your library. "
        "If it's a Goblin card, put it onto the battlefield. Otherwise, put it into your graveyard."
    )
    assert first_turn(creature("Test", "1/1", text), GIANT).zone("graveyard") == ["Zombie Giant"]


def test_what_instead_replaces_keeps_its_own_pronoun():
    _, choice = spell(
        "Untap target creature. It gets +2/+2 until end of turn. "
        "If this spell was kicked, that creature gets +4/+4 until end of turn instead."
    )
    assert choice.otherwise == (a.Modify(a.IT, a.Change(2, 2)),)


def test_a_condition_after_that_spell_is_about_it():
    effects = spell(
        "Counter target spell if its mana value is 2 or less. "
        "If this spell was kicked, counter that spell if its mana value is 4 or less instead."
    )
    assert [stat.of for stat in find(effects, a.Stat)] == [a.IT, a.IT]


def test_if_you_do_waits_with_a_delayed_effect():
    text = (
        "At the beginning of your next upkeep, return target creature card from your graveyard to the battlefield. "
        "If you do, each opponent loses 2 life."
    )
    (later,) = spell(text)
    assert later.ability.effects[-1] == a.If(a.Fact("did"), (a.Life("opponents", "lose", 2),))


def test_if_you_do_not_covers_a_card_that_did_not_qualify():
    text = (
        "Exile the top card of your library. You may cast it without paying its mana cost if that spell's mana value "
        "is 1 or less. If you don't, put that card into your hand."
    )
    assert spell(text)[-1].otherwise == (a.Move(a.IT, "hand"),)


def test_a_card_exiled_in_the_second_main_phase_is_cast_that_turn():
    text = "At the beginning of your second main phase, exile the top card of your library. You may play it this turn."
    assert first_turn(enchantment("Test", text), GIANT).number("Zombie Giant") == 1


def test_what_follows_the_chosen_discard_is_kept():
    text = (
        "Target opponent reveals their hand. You choose a card from it. "
        "That player discards that card, then discards two cards at random."
    )
    assert [discard.count for discard in find(spell(text), a.Discard)] == [1, 2]


def test_an_x_that_is_defined_is_not_rolled():
    text = (
        "At the beginning of your upkeep, you may pay {X}, where X is this creature's power. "
        "If you do, each opponent loses X life."
    )
    assert [life.amount for life in find(ability(text), a.Life)] == [a.Math("max", 0, a.Stat("power", a.SELF))]


def test_up_to_so_many_modes_may_repeat():
    text = (
        "Choose up to three. You may choose the same mode more than once.\n"
        "• Each opponent loses 2 life.\n• Target opponent loses 2 life."
    )
    assert first_turn(sorcery("Test", text)).life == 24


def test_a_controller_sacrifices_their_own():
    text = "Whenever this creature becomes blocked by a creature, that creature's controller sacrifices it."
    assert ability(text).effects == (a.Sacrifice(a.OTHER, "other's controller"),)


def test_two_changes_share_the_duration_that_follows_them():
    text = "When this creature enters, it gets +2/+1 and creatures you control gain trample until end of turn."
    assert first_turn(creature("Test", "1/1", text)).sizes("Test") == {(1, 1): 1}


def test_a_change_made_instead_lasts_as_long():
    text = "Target creature gets -1/-1 until end of turn. That creature gets -4/-4 instead if you control a Rat."
    assert [modify.until for modify in find(spell(text), a.Modify)] == ["turn", "turn"]


def test_its_power_is_not_that_of_a_creature_named_later():
    text = "When this creature dies, put a number of +1/+1 counters equal to its power on each creature you control."
    table = first_turn(creature("Test", "3/3", text), CORPSE, heroes=2).destroy("Test").next()
    assert table.sizes("Walking Corpse") == {(5, 5): 1}


@pytest.mark.parametrize(
    "text",
    [
        "Exile target card from a graveyard. If it was a creature card, create a Food token. "
        "If it was a land card, create a Treasure token. Otherwise, you gain 3 life.",
        "Target creature deals damage to itself equal to its power. "
        "If that creature has flying, it deals twice that much damage to itself instead.",
        "Return target creature to its owner's hand. "
        "If that creature is attacking, you may put it on top of its owner's library instead.",
        "Tap target creature. Untap target creature you control. That creature gets +1/+1 until end of turn.",
        "Each player discards a card. Each opponent who can't loses 3 life.",
        "Whenever a creature blocks this turn, its controller loses 1 life.",
        "Any number of target players each draw two cards.",
        "Reveal any number of blue cards in your hand. "
        "Counter target spell unless its controller pays {1} for each card revealed this way.",
    ],
)
def test_spells_that_are_left_by_hand(text):
    assert card(text, "Sorcery").support == "manual"


@pytest.mark.parametrize(
    "text",
    [
        "Whenever this creature attacks, it deals 1 damage to target creature defending player controls. "
        "If that creature is a Zombie, this creature deals 2 damage to it instead.",
        "Whenever a creature dies, you may exile that card. "
        "If you do, return each other card exiled with this creature to its owner's graveyard.",
        "This spell has cascade as long as there are four or more card types among cards in your graveyard.",
    ],
)
def test_abilities_that_are_left_by_hand(text):
    assert card(text).support == "manual"


@pytest.mark.parametrize("trigger", ["When you cycle this card", "When this creature is turned face up"])
def test_a_hero_does_what_the_horde_never_does(trigger):
    text = f"{trigger}, all creatures get -2/-2 until end of turn."
    assert [type(each).__name__ for each in card(text).abilities] == ["Idle"]
    assert [type(each).__name__ for each in card(text, hero=True).abilities] in (["Activated"], ["Triggered"])


def test_an_attack_on_an_opponent_is_not_an_attack_on_you():
    watcher = enchantment("Test", "Whenever a creature attacks one of your opponents, that player loses 1 life.")
    assert first_turn(watcher, CORPSE, heroes=2).life == 60 - 2 - 1
    assert Table("gargoyle", CORPSE, REST).cast(watcher).until("heroes").life == 30 - 2


def test_tokens_for_each_controller_of_both_sides_are_left_to_the_hero():
    last = "For each creature destroyed this way, its controller creates a 1/1 white Spirit creature token."
    assert card(f"Destroy all creatures. {last}", "Sorcery", hero=True).by_hand == (last,)


@pytest.mark.parametrize(("lost", "tokens"), [(2, 0), (4, 1)])
def test_the_life_that_a_player_lost_is_one_sides(lost, tokens):
    text = (
        f"When this enchantment enters, you lose 2 life and each opponent loses {lost} life.\n"
        "At the beginning of your end step, if a player lost 4 or more life this turn, create a Food token."
    )
    assert first_turn(enchantment("Test", text)).number("Food") == tokens
