"""What a hero has said is not asked again until it may have changed."""

import pytest

from engine import actions as do
from engine import view
from tests.engine import say
from tests.engine.heroes.helpers import (
    BLANKS,
    KIN,
    MAKE_A_BEAR,
    ROCKS,
    all_mine,
    at_forty_life,
    cast,
    dealt,
    facing,
    facing_a_giant,
    facing_three_zombies,
    mine,
    next_turn,
    play,
    questions,
    relic,
    settle,
    sizes_of,
    use,
)
from tests.engine.table import ZOMBIE, Table, card, creature, enchantment, sorcery

DRYAD = creature("Dryad", "2/2", "Ascend\nDryad gets +2/+2 as long as you have the city's blessing.")
LORE = creature(
    "Lore",
    "*/*",
    "As this creature enters, exile an instant or sorcery card from your graveyard.\n"
    "Lore's power and toughness are each equal to the exiled card's mana value.",
)


def test_a_declared_commander_is_not_asked_about_in_every_turn():
    text = "At the beginning of your end step, if you control your commander, you gain 3 life."
    table = (
        facing_three_zombies()
        .cast(card("Queen", "Legendary Creature", "2/2"))
        .cast(creature("Aide", "1/1", text))
        .next(1)
    )
    life = table.life
    assert (table.next().life, table.game.asking.question) == (life + 3, None)


def test_a_hero_is_asked_for_their_commander_once():
    def legend(name, text=""):
        return card(name, "Legendary Creature — Human", "2/2", text)

    banner = enchantment("Banner", "Whenever your commander attacks, you gain 5 life.")
    table = Table("gargoyle", ROCKS, heroes=2).cast(banner).do(say.declare("2 1/1 Soldiers"))
    assert not questions(table.cast(legend("Guest"), hero=2))
    assert questions(table.cast(legend("Queen")), 1) == ["Is Queen a commander of the hero in seat 1?"]
    table.do(
        do.LeftPlay(next(each.serial for each in view.hero_cards(table.game) if each.card.name == "Queen"), died=True)
    )
    assert not questions(table.cast(legend("Squire")))
    assert not questions(table.cast(legend("Queen")))
    assert questions(table.cast(legend("Friend", "Partner")), 0)
    assert not questions(table.do(say.attack("Queen; Squire; Guest; 2 Soldiers")))
    assert table.life == 65


def test_one_question_settles_a_list_of_keywords():
    text = (
        "At the beginning of each combat, creatures you control gain flying until end of turn if a creature you "
        "control has flying. The same is true for double strike, lifelink, and trample."
    )
    for answers, count, life in (((0,), 1, 30), ((1, 0, 1), 4, 34)):
        table = Table("gargoyle", ROCKS).cast(creature("Marshal", "2/2", text))
        table.cast(creature("Duelist", "1/1", "Double strike")).do(say.attack("Marshal"))
        assert len(questions(table, *answers)) == count
        assert (table.life, len(table.game.zones.library)) == (life, 56)


def test_like_triggers_share_one_question():
    opening = "Whenever a creature deals combat damage to one of your opponents, "
    for text, life in (
        ("its controller may pay 1 life. If they do, you gain 3 life.", 36),
        ("choose one —\n• You gain 10 life.\n• You lose 1 life.", 59),
    ):
        table = Table("gargoyle", ROCKS).cast(enchantment("Pact", opening + text))
        table.do(say.declare("3 1/1 Soldiers")).cast(creature("Cub", "1/1")).do(say.attack("Cub; 3 Soldiers"))
        (asked,) = questions(table, 3)
        assert asked.startswith("How many times, of 4,") and table.life == life


def test_a_hero_is_asked_once_whether_they_cast_the_card():
    text = (
        "Whenever this creature attacks, you may cast target instant card from your graveyard. "
        "If you cast a spell this way, put a +1/+1 counter on this creature."
    )
    for answer in (0, 1):
        table = play(cast(facing_a_giant(), creature("Baron", "2/2", text)), say.attack("Baron"), answer)
        assert mine(table, "Baron").power == 2 + answer


def test_a_count_is_asked_once_for_a_condition_and_its_effect():
    text = "If you have two or more cards in hand, you gain 1 life for each card in your hand."
    table = Table("gargoyle", ROCKS).cast(sorcery("Tally", text))
    assert len(questions(table, 4, 4)) == 1
    assert table.life == 34


def test_a_count_is_asked_again_after_an_order():
    gain = "You gain 1 life for each card in your hand."
    table = Table("gargoyle", ROCKS).cast(sorcery("Tally", f"{gain} Draw a card. {gain}"))
    assert len(questions(table, 4, 4)) == 2


def test_like_triggers_share_a_count_until_the_game_stops():
    text = "Whenever a land you control enters, if you control six or more lands, create a token that's a copy of ~."
    table = Table("gargoyle", ROCKS).cast(creature("Swarm", "1/1", text.replace("~", "this creature")))
    for _ in range(3):
        table.do(do.Report(view.watches(table.game)[0].key))
        assert len(questions(table, 6, 6)) == 1
    assert sum(each.count for each in table.game.zones.battlefield) == 8


@pytest.mark.parametrize(("paid", "life"), [(0, 30), (3, 34)])
def test_the_amount_of_energy_paid_says_whether_it_was_paid(paid, life):
    text = "You may pay one or more {E}. If you do, you gain 1 life. You gain 1 life for each {E} paid this way."
    table = Table("gargoyle", ROCKS).cast(sorcery("Spark", text))
    assert len(questions(table, paid, paid)) == 1
    assert table.life == life


@pytest.mark.parametrize("times", [0, 2, 3])
def test_an_unread_condition_of_like_triggers_is_asked_once(times):
    text = 'Whenever another permanent you control enters, if the hero says "it was foretold", '
    table = at_forty_life().cast(creature("Spirit", "6/6", f"{text}you gain 1 life."))
    table.cast(sorcery("Muster", "Create three 1/1 white Soldier creature tokens."))
    assert (len(questions(table, times)), table.life) == (1, 40 + times)


@pytest.mark.parametrize("change", ["none", "death", "exile"])
def test_a_count_of_the_heroes_graveyards_is_asked_again_once_cards_have_moved(change):
    text = "Ghoul's power and toughness are each equal to the number of creature cards in all graveyards."
    ghoul = creature("Ghoul", "*/*", f"{text}\n{{1}}: You gain life equal to Ghoul's power.")
    table = at_forty_life().cast(KIN).cast(relic("{1}: Exile all graveyards."))
    settle(table.cast(ghoul), 2)
    settle(use(table, "Ghoul"), 2)
    assert table.life == 42
    if change == "death":
        table.destroy("Kin")
    elif change == "exile":
        use(table, "Relic")
    settle(use(table, "Ghoul"), 3)
    assert table.life == (44 if change == "none" else 45)


def test_a_hero_who_has_the_citys_blessing_is_not_asked_again():
    table = facing(rest=BLANKS, heroes=2).cast(DRYAD, hero=2)
    assert len(questions(table.do(say.attack("Dryad", hero=2)), 1)) == 1
    next_turn(table)
    assert not questions(table.do(say.attack("Dryad", hero=2)))
    assert sorted(sizes_of(table.cast(DRYAD, hero=1), "Dryad")) == [(2, 2), (4, 4)]


def test_the_citys_blessing_outlasts_the_ten_permanents():
    table = at_forty_life().cast(DRYAD).do(say.declare("9 1/1 Soldiers")).destroy("9 Soldiers")
    assert sizes_of(table, "Dryad") == [(4, 4)]
    assert not questions(table.do(say.attack("Dryad")))


def test_two_like_cards_are_each_asked_what_they_exiled():
    assert dealt(facing().cast(LORE).cast(LORE), "all Lore", 5, 3) == 8


def test_a_card_that_enters_anew_is_asked_again_what_it_exiled():
    table = facing().cast(LORE)
    assert dealt(table, "Lore", 5) == 5
    table.do(do.LeftPlay(mine(table, "Lore").serial, died=True)).cast(LORE)
    assert dealt(table, "Lore", 3) == 3


def test_many_triggers_that_may_mill_either_side_ask_once_how_many_are_for_the_horde():
    demon = creature("Demon", "5/5", "Whenever another creature dies, you may have target player mill two cards.")
    table = facing((5, ZOMBIE)).cast(demon)
    library = len(table.game.zones.library)
    (asked,) = settle(table.destroy("5 Zombie"), 3)
    assert asked.text == "How many times, of 5, is the player the Horde, and not you?"
    assert library - len(table.game.zones.library) == 6
    assert table.todo == [(1, "mill four cards")]


def test_a_difference_asks_for_each_number_once():
    text = "Whenever a creature you control enters, you gain life equal to the difference between that creature's "
    table = at_forty_life().cast(relic(f"{text}power and its toughness."))
    assert play(table, do.Report("entered", 1, hero=1), 1, 5).game.team.life == 44


def test_the_card_types_in_all_graveyards_are_asked_again_when_the_horde_adds_one():
    text = "Goyf's power is equal to the number of card types among cards in all graveyards."
    table = at_forty_life().cast(creature("Goyf", "*/5", text))
    assert dealt(table, "Goyf", 4) == 4  # That mills a sorcery, which the heroes had counted among their own.
    assert dealt(table, "Goyf", 4) == 4


@pytest.mark.parametrize(("first", "asked"), [("draw a card", 1), ("sacrifice a creature", 2)])
def test_a_total_for_a_heros_creatures_is_asked_again_only_if_it_may_have_changed(first, asked):
    total = "creatures you control have total toughness"
    text = f"If {total} 10 or greater, {first}. Then if {total} 20 or greater, you gain 5 life."
    table = at_forty_life().cast(sorcery("Muster", text))
    assert (len(settle(table, 25, 25)), table.life) == (asked, 45)


@pytest.mark.parametrize(
    ("deed", "answer", "life"), [("You may discard", 1, 43), ("You may discard", 0, 40), ("Discard", 0, 40)]
)
def test_a_hero_who_agrees_to_discard_is_not_asked_how_many(deed, answer, life):
    table = at_forty_life().cast(sorcery("Purge", f"{deed} a card. If you do, you gain 3 life."))
    assert (len(settle(table, answer)), table.life) == (1, life)


def test_two_cards_that_count_the_types_in_all_graveyards_share_one_answer():
    types = "the number of card types among cards in all graveyards"
    altar = relic(
        f"Whenever a creature you control attacks alone, it gets +X/+X until end of turn, where X is {types}."
    )
    goyf = creature("Goyf", "*/5", f"Goyf's power is equal to {types}.")
    assert dealt(cast(cast(facing(), altar), goyf), "Goyf", 4) == 8


def test_a_spell_that_speaks_of_commanders_asks_once_whether_a_legend_is_one():
    will = card("Will", "Instant", text="If you control a commander, you gain 5 life.")
    table = at_forty_life().cast(card("Queen", "Legendary Creature — Human", "2/2"))
    assert questions(table.cast(will)) == ["Is Queen a commander?"]
    assert not questions(table.cast(will))
    assert table.life == 50


@pytest.mark.parametrize(("answers", "damage"), [((2,), 6), ((0,), 4)])
def test_a_hero_who_has_chosen_how_many_to_tap_is_not_asked_whether_they_do(answers, damage):
    text = "Whenever this creature attacks, you may tap X untapped Myr you control. If you do, it gets +X/+0 until end "
    table = Table("gargoyle", BLANKS).cast(creature("Sphere", "4/7", f"{text}of turn.")).do(say.declare("2 1/1 Myr"))
    assert len(questions(table.do(say.attack("Sphere")), *answers)) == len(answers)
    assert len(table.zone("library")) == 40 - damage


def test_a_hero_says_only_once_whether_a_land_was_discarded_to_connive():
    king = "Whenever you discard one or more land cards, each opponent loses 2 life.\n{1}: King connives."
    table = cast(facing(), creature("King", "3/3", king))
    for lands, size, library in ((1, 3, 38), (0, 4, 38)):
        assert len(questions(use(table, "King"), lands)) == 1
        assert (mine(table, "King").power, len(table.game.zones.library)) == (size, library)


def test_land_or_nonland_is_one_question():
    converter = relic(
        "Whenever you discard a card, you may exile that card from your graveyard.\n"
        "{T}: Put a card exiled with this artifact into its owner's graveyard. If it's a land card, create a "
        f"Treasure token. If it's a nonland card, {MAKE_A_BEAR}."
    )
    table = cast(facing(), converter)
    for is_land, bears in ((1, 0), (0, 1)):
        assert len(questions(use(table, "Relic"), is_land)) == 1
        assert len(all_mine(table, "Bear")) == bears


def test_a_boost_does_not_put_a_graveyard_count_in_doubt():
    table = cast(facing(ZOMBIE), creature("Lich", "2/2", "Lich gets +1/+1 for each creature card in your graveyard."))
    text = "Whenever this creature attacks, creatures you control get +1/+1 until end of turn."
    cast(table, creature("Goat", "3/3", text)).do(say.attack("Lich; Goat"))
    assert sum("graveyard" in each for each in questions(table, 3)) == 1


def test_like_triggers_that_untap_share_one_menu():
    text = "Whenever a creature you control deals combat damage to a player, untap target permanent."
    table = cast(facing(), enchantment("Wind", text)).do(say.declare("3 1/1 Soldiers"))
    (menu,) = settle(table.do(say.attack("3 soldiers")))
    assert menu.options[menu.default - 1].startswith("All 3")
    assert not any(each.tapped for each in view.hero_cards(table.game))


def test_a_condition_of_a_once_a_turn_trigger_is_asked_until_the_hero_says_yes():
    text = (
        "Whenever you cast a spell, if mana from a Treasure was spent to cast it, you gain 1 life. "
        "This ability triggers only once each turn."
    )
    table = facing_a_giant().cast(relic(text))
    assert [len(questions(table.cast(KIN), answer)) for answer in (0, 1, 1)] == [1, 1, 0]
    next_turn(table)
    assert len(questions(table.cast(KIN))) == 1


def test_a_no_does_not_use_up_a_trigger_that_works_once_each_turn():
    text = "Whenever you cast a spell, if you control a Wizard, you gain 2 life."
    table = at_forty_life().cast(relic(f"{text} This ability triggers only once each turn."))
    settle(table.cast(KIN), 0)
    settle(table.cast(creature("Sage", "1/1", kind="Wizard")), 0)
    settle(table.cast(KIN))
    assert table.life == 42


def test_whether_a_hero_has_their_commander_is_asked_again_after_they_lose_a_creature():
    text = "As long as you control your commander, this creature gets +2/+2."
    table = cast(at_forty_life(), creature("Aide", "2/2", text))
    assert dealt(table, "Aide", 1) == 4
    settle(table.cast(sorcery("Rite", "Sacrifice a creature.")))
    assert dealt(table, "Aide", 0) == 2
