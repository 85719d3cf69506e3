"""The heroes' cards that reach a teammate, or tell one player from another."""

import pytest

from engine import actions as do
from engine import oracle, view
from engine.model import ids
from engine.model.picks import Chosen
from tests.engine import say
from tests.engine.heroes.helpers import (
    BEAR,
    BLANK,
    DREAMS,
    KIN,
    OGRE,
    ROCKS,
    SQUIRE,
    WRATH,
    all_mine,
    cast,
    facing,
    facing_four_zombies,
    facing_three_zombies,
    flipping,
    mine,
    next_turn,
    powers,
    questions,
    settle,
    sizes_of,
    told,
    use,
)
from tests.engine.table import ZOMBIE, Table, card, creature, enchantment, sorcery


def test_a_teammates_attackers_count_unless_the_card_says_that_you_attack():
    boost = ", it gets +5/+5 until end of turn."
    table = facing_three_zombies().cast(
        creature("Captain", "2/2", f"Whenever Captain and at least two other creatures attack{boost}")
    )
    table.cast(creature("Loner", "2/2", "Whenever you attack with three or more creatures, you gain 5 life."))
    life = table.cast(creature("Cub", "1/1"), hero=2).life
    table.do(say.attack("Captain; Loner; Bob's Cub"))
    assert (sizes_of(table, "Captain"), table.life) == ([(7, 7)], life)


def test_creature_tokens_that_a_hero_gives_a_teammate_are_declared():
    table = facing_three_zombies().cast(sorcery("Hatch", "Each player creates a 5/5 red Dragon creature token."))
    assert (sizes_of(table, "Dragon"), table.todo) == ([(5, 5)] * 2, [])


def test_the_players_sacrifice_together_before_those_who_cant_are_punished():
    table = facing_three_zombies().cast(
        creature("Mourner", "0/1", "Whenever Mourner or another creature dies, you gain 1 life.")
    )
    cull = sorcery("Cull", "Each player sacrifices a creature. Each player who can't loses 10 life.")
    life = table.cast(creature("Cub", "1/1"), hero=2).cast(cull).life
    assert table.do(say.lost("Ann: Mourner; Bob: Cub")).life == life + 3
    assert table.cast(cull).do(say.lost("Ann: other; Bob: none")).life == life + 3 - 10
    assert table.cast(cull).next(1).next(0).next(1).life == life + 3 - 20


def test_each_attacking_hero_gets_their_own_trigger():
    text = (
        "Enchant player\nWhenever a player attacks enchanted player with one or more creatures, that attacking player "
        "may discard a card. If the player does, they draw a card."
    )
    table = (
        Table("gargoyle", DREAMS, ROCKS, heroes=2).put("top 1").cast(card("Hex", "Enchantment — Aura Curse", text=text))
    )
    table.cast(creature("Cub", "1/1")).cast(creature("Pup", "1/1"), hero=2).do(say.attack("Cub; Pup"))
    assert {f"Does the hero in seat {seat} discard a card?" for seat in (1, 2)} <= set(questions(table))
    assert table.life == 58


@pytest.mark.parametrize(
    "text",
    [
        "Destroy target creature. Its owner loses 3 life.",
        "Return target creature to its owner's hand. Then that player loses 3 life.",
    ],
)
def test_the_owner_of_a_stolen_creature_is_not_its_controller(text):
    table = facing(OGRE).cast(sorcery("Steal", "Gain control of target creature."), "Ogre")
    life, cards = table.life, len(table.game.zones.library)
    table.cast(sorcery("Spite", text), "Ogre")
    assert (table.life, len(table.game.zones.library)) == (life, cards - 3)


@pytest.mark.parametrize(
    ("takings", "keeper"),
    [
        ([(1, " until end of turn"), (1, "")], 1),
        ([(1, ""), (2, " until end of turn")], 1),
        ([(1, ""), (2, " until end of turn"), (1, " until end of turn")], 1),
        ([(1, " until end of turn"), (2, "")], 2),
    ],
)
def test_a_creature_ends_the_turn_with_the_hero_who_last_took_it_for_good(takings, keeper):
    table = facing(OGRE, heroes=2)
    for hero, duration in takings:
        cast(table, sorcery("Sway", f"Gain control of target creature{duration}."), target="Ogre", hero=hero)
    next_turn(table)
    assert mine(table, "Ogre").hero == keeper


def test_each_attacking_hero_sets_off_a_curse_once():
    text = (
        "Enchant player\nWhenever a player attacks enchanted player with one or more creatures, "
        "that attacking player gains 1 life."
    )
    for parts in (["Kin; Bob's Bear; Bob's Bear"], ["Kin", "Bob's Bear", "Bob's Bear"]):
        table = facing(ZOMBIE, heroes=2).cast(KIN).do(say.declare("2 2/2 Bears", hero=2))
        before = table.cast(card("Hex", "Enchantment — Aura Curse", text=text)).life
        for part in parts:
            settle(table.do(say.attack(part)))
        assert table.life - before == 2


def test_graft_is_a_choice_and_reaches_a_teammate():
    for answer, power in ((0, 3), (1, 4)):
        table = facing(ZOMBIE, heroes=2).cast(creature("Sprout", "0/0", "Graft 2")).cast(KIN, hero=2)
        settle(table, answer)
        assert [each.power for each in view.hero_cards(table.game) if each.card.name == "Kin"] == [power]


def test_a_teammates_undeclared_dead_are_not_the_heros():
    pact = card("Pact", "Enchantment", text="Whenever a creature you control dies, you lose 1 life.")
    table = facing(ZOMBIE, heroes=3).cast(pact)
    before = table.life
    settle(table.cast(WRATH), 3, 1)
    assert before - table.life == 1


@pytest.mark.parametrize(("hero", "order"), [(2, "create two Clue"), (1, "create a Clue")])
def test_a_heros_doubler_reaches_the_tokens_that_they_are_told_to_make(hero, order):
    text = (
        "If one or more tokens would be created under your control, "
        "twice that many of those tokens are created instead."
    )
    table = facing(heroes=2).cast(card("Parade", "Enchantment", text=text), hero=2)
    table.cast(creature("Sleuth", "1/1", "When this creature dies, investigate."), hero=hero)
    settle(table.cast(WRATH))
    assert any(each.startswith(order) for each in told(table))


def test_what_is_held_for_as_long_as_you_control_a_card_goes_back_when_a_teammate_takes_it():
    text = "When this creature enters, gain control of target creature for as long as you control this creature."
    table = cast(facing(OGRE, heroes=2), creature("Hawk", "1/1", text), target="Ogre", hero=2)
    assert not table.number("Ogre")
    cast(table, sorcery("Borrow", "Gain control of target creature."), target="Hawk")
    assert table.number("Ogre") == 1


@pytest.mark.parametrize(("hero", "size"), [(2, (2, 2)), (1, (1, 1))])
def test_life_that_is_set_is_gained_by_the_hero_whose_card_it_is(hero, size):
    monk = creature("Monk", "1/1", "Whenever you gain life, put a +1/+1 counter on this creature.")
    table = facing(heroes=2).cast(monk, hero=hero)
    settle(table.cast(sorcery("Renew", "Your life total becomes 99."), hero=2))
    assert (table.life, sizes_of(table, "Monk")) == (99, [size])


def test_what_is_held_for_as_long_as_you_control_a_card_stays_through_a_change_of_seats():
    text = "When this creature enters, gain control of target creature for as long as you control this creature."
    table = cast(facing(OGRE, heroes=2), creature("Hawk", "1/1", text), target="Ogre", hero=2)
    assert mine(table.do(do.SwapHeroes(1, 2)).cast(KIN), "Ogre").hero == 1


def test_a_card_that_watches_other_players_leaves_out_its_heros_undeclared_dead():
    text = "Whenever a permanent owned by another player is put into a graveyard from the battlefield, you lose 1 life."
    table = facing(heroes=3).cast(card("Hoard", "Enchantment", text=text), hero=2)
    before = table.life
    assert questions(table.cast(WRATH), 3, 2)[1] == "How many of those 3 were the hero in seat 2's?"
    assert table.life == before - 1


def test_each_hero_says_how_many_of_their_dead_were_tokens():
    text = "Whenever a nontoken creature you control dies, you lose 1 life."
    for answers, lost in (((1, 0), 0), ((0, 1), 1)):
        table = facing(ZOMBIE, heroes=2).cast(card("Pact", "Enchantment", text=text))
        before = table.life
        asked = settle(table.cast(WRATH), 2, 1, *answers)
        assert "seat 1" in asked[2].text
        assert before - table.life == lost


def test_each_controller_gets_tokens_for_only_their_own_losses():
    text = (
        "Exile X target creatures. "
        "For each creature exiled this way, its controller creates a 2/2 green Boar creature token."
    )
    table = facing_four_zombies()
    table.cast(creature("Squire", "1/1", kind="Human"))
    table.cast(sorcery("Hex", text, cost="{X}"), "2 Zombie; Squire", x=3)
    assert table.number("Boar") == 2
    assert [(each.card.name, each.count) for each in view.hero_cards(table.game)] == [("Boar", 1)]


def test_cards_from_a_teammates_graveyard_go_to_the_caster():
    table = facing_four_zombies()
    table.cast(sorcery("Call", "Put all creature cards from all graveyards onto the battlefield under your control."))
    [(_, order)] = table.todo
    assert order.endswith("onto the battlefield under the control of the hero in seat 1")


def test_a_trigger_on_a_stolen_creatures_death_finds_its_owner():
    table = facing(OGRE).cast(sorcery("Steal", "Gain control of target creature."), "Ogre")
    table.cast(creature("Fence", "1/1", "Whenever a creature you control but don't own dies, its owner loses 2 life."))
    life, cards = table.life, len(table.game.zones.library)
    table.cast(sorcery("Kill", "Destroy target creature."), "Ogre")
    assert (table.life, len(table.game.zones.library)) == (life, cards - 2)


def test_the_owner_of_a_taken_creature_is_still_the_horde():
    table = facing_four_zombies()
    table.cast(sorcery("Lure", "Gain control of target creature."), "Zombie")
    [taken] = view.hero_cards(table.game)
    text = "The owner of target nonland permanent shuffles it into their library, then draws two cards."
    table.do(do.Cast(oracle.read(sorcery("Offering", text), hero=True), (Chosen(ids.one(taken.serial)),), hero=1))
    assert (len(table.zone("hand")), table.todo) == (2, [])


def test_taking_all_creatures_takes_a_teammates_and_untaps_ones_own():
    table = facing((2, ZOMBIE), rest=(50, BLANK), heroes=2)
    table.cast(SQUIRE)
    table.do(say.attack("Squire"))
    table.cast(sorcery("Coup", "Gain control of all creatures until end of turn. Untap them."))
    assert table.todo == [
        (2, "give all creatures to the hero in seat 1 until end of turn"),
        (1, "untap those creatures"),
    ]
    assert not mine(table, "Squire").tapped


def test_a_teammate_likely_has_no_undeclared_card_of_a_given_name():
    text = "{T}: Each player who controls a permanent named Charm draws a card."
    table = facing(DREAMS, heroes=2).cast(card("Charm", "Artifact", text=text))
    life = table.life
    assert [question.default for question in settle(use(table, "Charm"))] == [0]
    assert table.life == life - 1


def test_a_look_at_each_library_reveals_nothing():
    table = flipping(heroes=2).cast(
        sorcery("Pry", "Look at the top card of each player's library, then exile those cards.")
    )
    assert set(told(table)) == {"look at the top card of your library", "exile those cards"}


def test_any_number_of_target_players_takes_all_that_are_typed():
    table = flipping(heroes=2).cast(creature("Priest", "1/2", "{T}: Any number of target players each lose 2 life."))
    life, library = table.game.team.life, len(table.game.zones.library)
    use(table, "Priest", target="horde; seat 2")
    assert (table.game.team.life, len(table.game.zones.library)) == (life - 2, library - 2)


def test_the_players_typed_for_an_ability_are_no_targets_of_the_triggers_that_it_sets_off():
    priest = creature("Priest", "1/2", "Sacrifice Priest: Any number of target players each lose 2 life.")
    artist = creature("Artist", "0/1", "Whenever another creature dies, target player loses 1 life.")
    table = flipping(heroes=2).cast(priest).cast(artist)
    life, library = table.life, len(table.game.zones.library)
    use(table, "Priest", target="me; seat 2")
    assert (table.life, len(table.game.zones.library)) == (life - 4, library - 1)


def test_a_teammates_open_choice_is_not_put_to_a_hero_who_casts_meanwhile():
    text = "At the beginning of your end step, put a +1/+1 counter on another target creature you control."
    table = facing(heroes=2).cast(BEAR).cast(creature("Coach", "1/1", text)).next()
    choice = table.game.asking.question
    table.cast(KIN, hero=2)
    assert choice.own and table.game.asking.question == choice and "Kin" in table.declared
    assert powers(table.next(1))["Bear"] == 3


DOMINATE = card("Dominate", "Enchantment — Aura", text="Enchant creature\nYou control enchanted creature.")
BORROW = sorcery("Borrow", "Gain control of target creature until end of turn.")


def _lose_aura(table, hero):
    table.do(do.LeftPlay(next(each.serial for each in all_mine(table, "Dominate") if each.hero == hero)))


def test_a_creature_that_went_home_stays_when_the_aura_that_took_it_leaves():
    table = facing(OGRE).cast(DOMINATE, "Ogre")
    table.cast(sorcery("Home", "Each player gains control of all creatures they own."))
    _lose_aura(table, 1)
    assert table.number("Ogre") == 1


@pytest.mark.parametrize(("first", "holder"), [(1, 2), (2, 1)])
def test_a_creature_under_two_auras_goes_home_only_when_both_have_left(first, holder):
    table = facing(OGRE, heroes=2).cast(DOMINATE, "Ogre").cast(DOMINATE, "Ogre", hero=2)
    _lose_aura(table, first)
    assert mine(table, "Ogre").hero == holder
    _lose_aura(table, holder)
    assert table.number("Ogre") == 1


def test_an_aura_keeps_a_creature_that_its_hero_had_borrowed():
    table = facing(OGRE).cast(BORROW, "Ogre").cast(DOMINATE, "Ogre")
    next_turn(table)
    assert mine(table, "Ogre").hero == 1
    _lose_aura(table, 1)
    assert table.number("Ogre") == 1


def test_a_borrowed_creature_goes_home_if_the_aura_has_left_meanwhile():
    table = facing(OGRE, heroes=2).cast(DOMINATE, "Ogre").cast(BORROW, "Ogre", hero=2)
    _lose_aura(table, 1)
    assert mine(table, "Ogre").hero == 2
    next_turn(table)
    assert table.number("Ogre") == 1


def test_no_hero_gains_life_if_one_of_them_cannot():
    table = cast(facing(heroes=2), enchantment("Blight", "You can't gain life."), hero=2)
    life = table.life
    assert cast(table, sorcery("Mend", "You gain 5 life.")).life == life


@pytest.mark.parametrize(("owner", "likely"), [(1, 1), (2, 0)])
def test_the_greatest_power_on_the_battlefield_may_be_a_teammates(owner, likely):
    text = "You gain 1 life if you control a creature with the greatest power among creatures on the battlefield."
    table = facing(heroes=2).cast(creature("Cub", "2/2")).cast(creature("Hulk", "6/6"), hero=owner)
    assert table.cast(sorcery("Boast", text)).game.asking.question.default == likely


@pytest.mark.parametrize("attacker", ["this creature", "a creature you control"])
def test_a_heros_own_attack_trigger_does_not_send_the_hordes_attackers_at_a_teammate(attacker):
    table = facing((20, ZOMBIE), rest=ROCKS, heroes=2, life=100, life_per_hero=0)
    cast(table, enchantment("Ward", "If a creature would deal combat damage to you, prevent 1 of that damage."))
    cast(table, creature("Raider", "1/1", f"Whenever {attacker} attacks, defending player loses 1 life."))
    next_turn(table)
    assert table.life == 80


@pytest.mark.parametrize(("typed", "gained"), [("", 18), ("me", 6), ("me; seat 3", 12)])
def test_life_for_any_number_of_target_players_goes_to_every_hero_unless_some_are_typed(typed, gained):
    table = flipping(heroes=3)
    life = table.life
    cast(table, sorcery("Feast", "Any number of target players each gain 6 life."), target=typed)
    assert table.life == life + gained


@pytest.mark.parametrize(("speaker", "answers", "gained"), [(1, [0], 1), (1, [1], 11), (2, [], 11)])
def test_a_report_that_a_card_wants_from_anyone_is_not_taken_for_a_teammates(speaker, answers, gained):
    table = facing_three_zombies().cast(enchantment("Wake", "Whenever an Elf dies, you gain 1 life."))
    life = table.cast(enchantment("Vigil", "Whenever an Elf you control dies, you gain 10 life."), hero=2).life
    asked = questions(table.do(do.Report("Elf died", hero=speaker)), *answers)
    assert (len(asked), table.life - life) == (len(answers), gained)
