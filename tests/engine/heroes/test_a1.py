"""The heroes' cards that need a number, all or part of which the bot knows."""

import pytest

from engine import view
from engine.errors import Ambiguous
from tests.engine import say
from tests.engine.table import GIANT, REST, ZOMBIE, Table, card, creature, enchantment, sorcery


def table():
    return Table("gargoyle", (2, ZOMBIE), GIANT, REST, heroes=2, fronts=False).put("top 3")


def sizes(game, name):
    return [(each.power, each.toughness) for each in view.hero_cards(game.game) if each.card.name == name]


def test_a_teammates_attackers_count_unless_the_card_says_that_you_attack():
    boost = ", it gets +5/+5 until end of turn."
    game = table().cast(creature("Captain", "2/2", f"Whenever Captain and at least two other creatures attack{boost}"))
    game.cast(creature("Loner", "2/2", "Whenever you attack with three or more creatures, you gain 5 life."))
    life = game.cast(creature("Cub", "1/1"), hero=2).life
    game.do(say.attack("Captain; Loner; Bob's Cub"))
    assert (sizes(game, "Captain"), game.life) == ([(7, 7)], life)


def test_a_wipe_offers_the_number_of_the_heros_own_creatures_that_it_destroyed():
    text = "Destroy all creatures. You gain life equal to the number of creatures you controlled that were destroyed"
    game = table().do(say.declare("2 1/1 Soldiers")).cast(creature("Idol", "1/1", "Indestructible"))
    game.cast(creature("Cub", "1/1"), hero=2).cast(sorcery("Steal", "Gain control of target creature."), "Zombie Giant")
    life = game.cast(sorcery("Purge", f"{text} this way.")).life
    assert game.next().life == life + 3


def test_the_counters_that_the_bot_removed_are_offered():
    text = (
        "As Sipper enters, remove all counters from all permanents. "
        "Sipper enters with a +1/+1 counter on it for each counter removed this way."
    )
    game = table().do(say.modify("all creatures", "+1/+1 counter")).cast(creature("Sipper", "1/1", text))
    assert game.game.asking.question.default == 3
    assert sizes(game.next(5), "Sipper") == [(6, 6)]


def test_named_attackers_are_counted_without_a_question():
    text = "Whenever you attack, each opponent loses life equal to the number of creatures attacking them."
    game = table().cast(enchantment("Volley", text)).do(say.declare("3 1/1 Soldiers")).do(say.attack("3 Soldiers"))
    assert not game.game.asking.question
    assert len(game.zone("graveyard")) == 6


@pytest.mark.parametrize(("counter", "gained"), [(True, 4), (False, 0)])
def test_the_bot_knows_whether_a_counter_was_put_on_a_declared_card(counter, gained):
    text = "At the beginning of your end step, if a counter was put on Coach this turn, you gain 4 life."
    game = table().cast(creature("Coach", "2/2", text))
    if counter:
        game.cast(sorcery("Train", "Put a +1/+1 counter on target creature."), "Coach")
    life = game.life
    assert (game.next().life, game.game.asking.question) == (life + gained, None)


def test_a_spell_is_likely_cast_in_a_main_phase_only_in_the_heroes_turn():
    rally = card("Rally", "Instant", text="If you cast this spell during your main phase, you gain 2 life.")
    assert table().cast(rally).game.asking.question.default == 1
    assert table().until("attack").cast(rally).game.asking.question.default == 0


@pytest.mark.parametrize("kicks", [0, 3])
def test_multikicker_is_asked_once_as_the_spell_is_cast(kicks):
    text = (
        "Multikicker {2}\nLeaper enters with a +1/+1 counter on it for each time it was kicked.\n"
        "When Leaper enters, you gain X life, where X is the number of times it was kicked."
    )
    game = table().cast(creature("Leaper", "1/1", text))
    life = game.life
    game.next(kicks)
    assert (sizes(game, "Leaper"), game.life, game.game.asking.question) == ([(1 + kicks,) * 2], life + kicks, None)


def test_targets_settle_x():
    game = table().put("top 1")
    game.cast(sorcery("Undo", "Return target creature with mana value X to its owner's hand.", cost="{X}"), "Corpse")
    assert game.zone("hand") == ["Walking Corpse"]
    assert not game.cast(sorcery("Cull", "Destroy X target creatures.", cost="{X}"), "2 Zombie").number("Zombie")


def test_a_target_only_suggests_an_x_that_may_be_greater():
    cull = sorcery("Cull", "Destroy target creature with power X or less.", cost="{X}")
    assert table().cast(cull, "Zombie Giant").game.asking.question.default == 5


def test_a_declared_commander_is_not_asked_about_in_every_turn():
    text = "At the beginning of your end step, if you control your commander, you gain 3 life."
    game = table().cast(card("Queen", "Legendary Creature", "2/2")).cast(creature("Aide", "1/1", text)).next(1)
    life = game.life
    assert (game.next().life, game.game.asking.question) == (life + 3, None)


def test_creature_tokens_that_a_hero_gives_a_teammate_are_declared():
    game = table().cast(sorcery("Hatch", "Each player creates a 5/5 red Dragon creature token."))
    assert (sizes(game, "Dragon"), game.todo) == ([(5, 5)] * 2, [])


def test_a_hero_may_discard_fewer_than_up_to_allows():
    game = table().cast(enchantment("Muse", "Whenever you draw a card, you gain 1 life."))
    life = game.cast(sorcery("Rummage", "Discard up to three cards, then draw that many cards.")).life
    assert (game.next(1).life, game.todo) == (life + 1, [])


def test_a_name_is_not_taken_for_a_misspelt_all():
    assert not isinstance(table().refuse(say.remove("destroy", "Wall")), Ambiguous)


def test_the_players_sacrifice_together_before_those_who_cant_are_punished():
    game = table().cast(creature("Mourner", "0/1", "Whenever Mourner or another creature dies, you gain 1 life."))
    cull = sorcery("Cull", "Each player sacrifices a creature. Each player who can't loses 10 life.")
    life = game.cast(creature("Cub", "1/1"), hero=2).cast(cull).life
    assert game.do(say.lost("Ann: Mourner; Bob: Cub")).life == life + 3
    assert game.cast(cull).do(say.lost("Ann: other; Bob: none")).life == life + 3 - 10
    assert game.cast(cull).next(1).next(0).next(1).life == life + 3 - 20


@pytest.mark.parametrize(("soldiers", "likely"), [(9, 0), (10, 1)])
def test_ten_declared_permanents_suggest_the_citys_blessing(soldiers, likely):
    game = table().do(say.declare(f"{soldiers} 1/1 Soldiers"))
    game.cast(sorcery("Parade", "If you have the city's blessing, you gain 2 life."))
    assert game.game.asking.question.default == likely
