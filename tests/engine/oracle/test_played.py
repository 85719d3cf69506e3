"""The grammar and the engine must mean the same by a tree, so these cards are played."""

import pytest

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
