"""Heroes' cards that meet undeclared cards, teammates, or what happened earlier in the turn."""

from engine import actions as do
from engine import events, view
from tests.engine import say
from tests.engine.heroes.test_copies_and_deaths import KIN, settle, start
from tests.engine.table import REST, Table, card, creature, enchantment, sorcery


def test_undeclared_creatures_start_a_chain_of_deaths():
    text = (
        "When Reaper enters, each other creature gets -1/-1 until end of turn. "
        "Whenever a creature dies this turn, each creature other than Reaper gets -1/-1 until end of turn."
    )
    for dead, zombies in ((0, 1), (1, 0)):
        table = start().cast(creature("Reaper", "4/4", text))
        settle(table, dead)
        assert table.number("Zombie") == zombies


def test_a_card_cast_later_counts_the_hordes_dead():
    table = start().destroy("Zombie").cast(sorcery("Reap", "You gain 1 life for each Zombie that died this turn."))
    assert [question.default for question in settle(table)] == [1]


def test_a_trigger_on_attackers_is_left_by_hand_for_a_bare_number():
    text = "Enchant player\nWhenever a creature attacks enchanted player, put a +1/+1 counter on it."
    curse = card("Hunt", "Enchantment — Aura Curse", text=text)
    for attack, left in ((do.DamageHorde(4), 1), (say.attack("Kin", 4), 1), (say.attack("Kin"), 0)):
        table = start().cast(KIN).cast(curse).do(attack)
        assert [event.source for event in table.happened(events.LeftByHand)] == ["Hunt"] * left


def test_the_copy_of_an_undeclared_legend_is_doubled_and_enters():
    text = "Whenever another nontoken legendary permanent you control enters, create a token that's a copy of it."
    twice = (
        "If an effect would create one or more tokens under your control, "
        "it creates twice that many of those tokens instead."
    )
    table = start().cast(creature("Kindler", "4/3", text)).cast(enchantment("Parade", twice))
    table.cast(enchantment("Welcome", "Whenever a creature you control enters, you gain 1 life."))
    before = table.life
    settle(table.do(do.Report(next(each.key for each in view.watches(table.game) if "legendary" in each.label))), 2)
    assert table.life - before == 2
    assert table.todo.count((1, "create a token copy of that legendary permanent")) == 2


def test_each_attacking_hero_sets_off_a_curse_once():
    text = (
        "Enchant player\nWhenever a player attacks enchanted player with one or more creatures, "
        "that attacking player gains 1 life."
    )
    for parts in (["Kin; Bob's Bear; Bob's Bear"], ["Kin", "Bob's Bear", "Bob's Bear"]):
        table = start(2).cast(KIN).do(say.declare("2 2/2 Bears", hero=2))
        before = table.cast(card("Hex", "Enchantment — Aura Curse", text=text)).life
        for part in parts:
            settle(table.do(say.attack(part)))
        assert table.life - before == 2


def test_graft_is_a_choice_and_reaches_a_teammate():
    for answer, power in ((0, 3), (1, 4)):
        table = start(2).cast(creature("Sprout", "0/0", "Graft 2")).cast(KIN, hero=2)
        settle(table, answer)
        assert [each.power for each in view.hero_cards(table.game) if each.card.name == "Kin"] == [power]


def test_a_mutated_creature_loses_its_other_card_types():
    text = (
        "Enchant creature\nEnchanted creature is an Insect artifact creature with base power and toughness 0/1 "
        "and has indestructible, and it loses all other abilities, card types, and creature types."
    )
    table = Table("gargoyle", card("God", "Enchantment Creature — God", "4/4"), REST).put("top 1")
    table.cast(card("Shell", "Enchantment — Aura", text=text), "God")
    settle(table.cast(sorcery("Purge", "Exile all enchantment creatures.")))
    assert table.sizes("God") == {(0, 1): 1}


def test_a_sweep_with_lifelink_asks_for_the_undeclared_creatures():
    blast = sorcery("Blast", "Target creature you control deals damage equal to its power to each other creature.")
    for undeclared in (0, 2):
        table = start().cast(creature("Leech", "3/3", "Lifelink"))
        before = table.life
        settle(table.cast(blast, "Leech"), undeclared)
        assert table.life - before == 3 * (1 + undeclared)


def test_a_hero_is_not_told_to_reveal_what_they_look_at():
    text = "When Seer dies, look at the top two cards of your library. Put one of them into your hand."
    table = start().cast(creature("Seer", "1/1", text)).destroy("Seer")
    settle(table)
    assert (1, "look at the top 2 cards of your library") in table.todo


def test_only_a_legend_is_asked_about_as_your_commander():
    table = start().cast(KIN).cast(enchantment("Dawn", "Whenever your commander attacks, you gain 1 life."))
    settle(table.cast(card("Chief", "Legendary Creature — Human", "2/2")), 1)
    before = table.life
    assert not settle(table.do(say.attack("Kin; Chief")))
    assert table.life - before == 1


def test_the_creatures_that_entered_are_the_default():
    text = "You gain 1 life for each nontoken creature you had enter the battlefield under your control this turn."
    table = start().cast(KIN).cast(KIN).cast(sorcery("Feast", text))
    assert [question.default for question in settle(table)] == [2]
