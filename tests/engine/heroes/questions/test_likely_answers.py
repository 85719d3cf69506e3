"""A question about a hero's card offers the likely answer, with what the bot has seen for itself."""

import pytest

from tests.engine import say
from tests.engine.heroes.helpers import (
    BLANKS,
    KIN,
    ROCKS,
    at_forty_life,
    cast,
    dealt,
    facing,
    facing_a_giant,
    facing_three_zombies,
    next_turn,
    offered,
    relic,
    settle,
    settled,
    sizes_of,
)
from tests.engine.table import ZOMBIE, Table, card, creature, enchantment, sorcery


def test_a_wipe_offers_the_number_of_the_heros_own_creatures_that_it_destroyed():
    text = "Destroy all creatures. You gain life equal to the number of creatures you controlled that were destroyed"
    table = facing_three_zombies().do(say.declare("2 1/1 Soldiers")).cast(creature("Idol", "1/1", "Indestructible"))
    table.cast(creature("Cub", "1/1"), hero=2).cast(
        sorcery("Steal", "Gain control of target creature."), "Zombie Giant"
    )
    life = table.cast(sorcery("Purge", f"{text} this way.")).life
    assert table.next().life == life + 3


def test_the_counters_that_the_bot_removed_are_offered():
    text = (
        "As Sipper enters, remove all counters from all permanents. "
        "Sipper enters with a +1/+1 counter on it for each counter removed this way."
    )
    table = (
        facing_three_zombies().do(say.modify("all creatures", "+1/+1 counter")).cast(creature("Sipper", "1/1", text))
    )
    assert table.game.asking.question.default == 3
    assert sizes_of(table.next(5), "Sipper") == [(6, 6)]


def test_a_spell_is_likely_cast_in_a_main_phase_only_in_the_heroes_turn():
    rally = card("Rally", "Instant", text="If you cast this spell during your main phase, you gain 2 life.")
    assert facing_three_zombies().cast(rally).game.asking.question.default == 1
    assert facing_three_zombies().until("attack").cast(rally).game.asking.question.default == 0


@pytest.mark.parametrize(("soldiers", "likely"), [(9, 0), (10, 1)])
def test_ten_declared_permanents_suggest_the_citys_blessing(soldiers, likely):
    table = facing_three_zombies().do(say.declare(f"{soldiers} 1/1 Soldiers"))
    table.cast(sorcery("Parade", "If you have the city's blessing, you gain 2 life."))
    assert table.game.asking.question.default == likely


def test_the_creatures_that_entered_are_the_default():
    text = "You gain 1 life for each nontoken creature you had enter the battlefield under your control this turn."
    table = facing(ZOMBIE).cast(KIN).cast(KIN).cast(sorcery("Feast", text))
    assert [question.default for question in settle(table)] == [2]


def test_no_undeclared_token_is_assumed_to_have_entered_this_turn():
    text = "For each creature token you control that entered this turn, create a token that's a copy of that token."
    assert Table("gargoyle", ROCKS).cast(sorcery("Echo", text)).game.asking.question.default == 0


@pytest.mark.parametrize("deaths", [0, 1])
def test_gravestorm_offers_the_deaths_that_the_bot_saw(deaths):
    table = Table("gargoyle", ROCKS)
    if deaths:
        table.cast(creature("Kin", "1/1")).cast(sorcery("Kill", "Destroy target creature."), "Kin")
    table.cast(sorcery("Reap", "Gravestorm\nYou gain 1 life."))
    assert table.game.asking.question.default == deaths


@pytest.mark.parametrize(
    ("text", "milled"),
    [
        (
            "Return target card from your graveyard to your hand. "
            "If you return a nonland card to your hand this way, each opponent loses 2 life.",
            2,
        ),
        (
            "Deed deals 1 damage to each opponent if {R} was spent to cast this spell "
            "and 2 damage to each opponent if {G} was spent to cast this spell.",
            3,
        ),
    ],
)
def test_the_usual_case_is_the_default(text, milled):
    table = at_forty_life()
    settle(table.cast(sorcery("Deed", text)))
    assert len(table.game.zones.graveyard) == milled


def test_the_heroes_have_no_undeclared_attackers_by_default():
    text = "For each attacking creature, its owner puts it on their choice of the top or bottom of their library."
    assert [each.default for each in settle(at_forty_life().cast(sorcery("Gale", text)))] == [0]


@pytest.mark.parametrize(
    ("first", "answers", "gained"),
    [("", [], 4), ("", [7], 7), ("", [0], 0), ("You gain life equal to the number of cards in your hand. ", [3], 6)],
)
def test_a_whole_hand_that_is_discarded_is_likely_to_have_cards(first, answers, gained):
    table = at_forty_life().cast(enchantment("Alms", "Whenever you discard a card, you gain 1 life."))
    settle(table.cast(sorcery("Purge", f"{first}Discard your hand.")), *answers)
    assert table.life == 40 + gained


def test_a_further_mode_that_costs_life_is_not_the_default():
    modes = "\n• Draw a card. You lose 1 life.\n• Scry 1. You lose 2 life."
    table = at_forty_life().cast(enchantment("Deal", f"At the beginning of your end step, choose one or more —{modes}"))
    settle(table.next())
    assert table.life == 39


@pytest.mark.parametrize(
    ("loss", "gained"), [("", 0), ("Each opponent loses 1 life.", 5), ("Seat 2", 5), ("Seat 1", 0)]
)
def test_whether_another_player_lost_life_defaults_to_what_the_bot_saw(loss, gained):
    text = "If a player other than you lost life this turn, you gain 5 life."
    table = facing(heroes=2)
    hero, loss = (int(loss[-1]), "You lose 1 life.") if loss.startswith("Seat") else (1, loss)
    before = cast(table, sorcery("Ache", loss), hero=hero).life
    settle(table.cast(sorcery("Gloat", text)))
    assert table.life == before + gained


@pytest.mark.parametrize("attacks", [True, False])
def test_a_count_of_opponents_dealt_combat_damage_follows_the_attack(attacks):
    text = "You gain X life, where X is the number of opponents that were dealt combat damage this turn."
    table = cast(at_forty_life(), creature("Rider", "2/2", "Haste"))
    if attacks:
        dealt(table, "Rider")
    settle(table.cast(sorcery("Weave", text)))
    assert table.life == 40 + attacks


def test_optional_harm_with_no_target_of_the_hordes_is_likely_to_take_none():
    text = "At the beginning of your upkeep, destroy up to one target artifact."
    table = Table("gargoyle", BLANKS).cast(relic("")).cast(creature("Gunner", "3/3", text))
    next_turn(table)
    assert table.declared == ["Relic", "Gunner"]


def test_tokens_made_before_a_card_was_declared_are_in_its_likely_count():
    text = "At the beginning of your end step, you gain X life, where X is the number of tokens you created this turn."
    table = Table("gargoyle", BLANKS).cast(card("Call", "Sorcery", text="Create two 1/1 white Dog creature tokens."))
    assert settle(table.cast(creature("Medium", "3/4", text)).next())[0].default == 2


def test_a_creature_or_planeswalker_is_likely_a_creature():
    table = at_forty_life().cast(relic("Whenever a creature you control dies, you gain 1 life."))
    settle(table.cast(sorcery("Plague", "Each player sacrifices a creature or planeswalker.")))
    assert table.life == 41


def test_a_card_named_late_is_offered_the_discards_that_the_bot_has_seen():
    table = settled(facing_a_giant().cast(creature("Thief", "2/2", "When this creature enters, it connives.")))
    table.cast(sorcery("Tally", "You gain 1 life for each card you've discarded this turn."))
    assert [question.default for question in settle(table)] == [1]


@pytest.mark.parametrize(("zombies", "likely"), [(0, 0), (2, 2), (5, 3)])
def test_a_mode_is_offered_as_often_as_the_horde_has_targets_for_it(zombies, likely):
    text = (
        "Choose three. You may choose the same mode more than once.\n"
        "• Return target creature to its owner's hand.\n• Draw a card."
    )
    assert settle(facing(*[ZOMBIE] * zombies).cast(sorcery("Tide", text)))[0].default == likely


def test_whether_a_hero_controls_their_commander_is_a_yes_or_a_no():
    text = "At the beginning of your end step, if you control your commander, you gain 3 life."
    table = cast(at_forty_life(), creature("Aide", "1/1", text))
    assert ({each.kind for each in settle(table.next(), 1, 1)}, table.life) == ({"yes/no"}, 43)


def test_replicate_that_every_spell_has_is_likely_not_paid():
    text = "Each instant and sorcery spell you cast has replicate. The replicate cost is equal to its mana cost."
    table = cast(at_forty_life(), relic(text))
    assert settled(table.cast(sorcery("Balm", "You gain 1 life."))).life == 41


def test_a_hero_is_offered_their_legends_last_to_make_a_token_copy_of():
    table = cast(cast(facing(), card("Queen", "Legendary Creature", "2/2")), KIN)
    twin = sorcery("Twin", "Create a token that's a copy of target creature you control.")
    assert offered(table, twin)[:2] == ["Kin", "Queen"]


def test_ordered_treasures_are_in_the_offered_count_of_artifacts():
    table = cast(facing(), creature("Smith", "2/2", "Haste\nSmith gets +1/+0 for each artifact you control."))
    cast(cast(table, sorcery("Loot", "Create three Treasure tokens.")), sorcery("Tip", "Create a Clue token."))
    assert [question.default for question in settle(table.do(say.attack("Smith")))] == [4]
