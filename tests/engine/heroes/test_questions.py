"""The bot asks about a hero's card only what it can't know, asks it once, and offers the likely answer."""

import pytest
from msgspec.structs import replace

from engine import actions as do
from engine import view
from engine.events import Remark
from tests.engine import say
from tests.engine.heroes.helpers import (
    BEAR,
    BLANK,
    BLANKS,
    KIN,
    MAKE_A_BEAR,
    OGRE,
    ROCKS,
    all_mine,
    at_forty_life,
    cast,
    dealt,
    facing,
    facing_a_giant,
    facing_three_zombies,
    flipping,
    mine,
    next_turn,
    offered,
    play,
    questions,
    relic,
    settle,
    settled,
    sizes_of,
    told,
    use,
    with_kin,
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


@pytest.mark.parametrize(("counter", "gained"), [(True, 4), (False, 0)])
def test_the_bot_knows_whether_a_counter_was_put_on_a_declared_card(counter, gained):
    text = "At the beginning of your end step, if a counter was put on Coach this turn, you gain 4 life."
    table = facing_three_zombies().cast(creature("Coach", "2/2", text))
    if counter:
        table.cast(sorcery("Train", "Put a +1/+1 counter on target creature."), "Coach")
    life = table.life
    assert (table.next().life, table.game.asking.question) == (life + gained, None)


def test_a_spell_is_likely_cast_in_a_main_phase_only_in_the_heroes_turn():
    rally = card("Rally", "Instant", text="If you cast this spell during your main phase, you gain 2 life.")
    assert facing_three_zombies().cast(rally).game.asking.question.default == 1
    assert facing_three_zombies().until("attack").cast(rally).game.asking.question.default == 0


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


def test_a_hero_may_discard_fewer_than_up_to_allows():
    table = facing_three_zombies().cast(enchantment("Muse", "Whenever you draw a card, you gain 1 life."))
    life = table.cast(sorcery("Rummage", "Discard up to three cards, then draw that many cards.")).life
    assert (table.next(1).life, table.todo) == (life + 1, [])


@pytest.mark.parametrize(("soldiers", "likely"), [(9, 0), (10, 1)])
def test_ten_declared_permanents_suggest_the_citys_blessing(soldiers, likely):
    table = facing_three_zombies().do(say.declare(f"{soldiers} 1/1 Soldiers"))
    table.cast(sorcery("Parade", "If you have the city's blessing, you gain 2 life."))
    assert table.game.asking.question.default == likely


def test_a_mode_that_counters_is_not_offered_while_the_horde_casts_nothing():
    text = (
        "Choose three. You may choose the same mode more than once.\n"
        "• Counter target spell unless its controller pays {2}.\n• You gain 2 life."
    )
    assert cast(at_forty_life(), card("Council", "Instant", text=text)).life == 46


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


def test_a_werewolf_asks_only_when_the_named_spells_do_not_settle_it():
    text = "At the beginning of each upkeep, if no spells were cast last turn, you gain 3 life."
    table = Table("gargoyle", ROCKS).cast(enchantment("Moon", text))
    assert not questions(table.next())
    table.until("heroes")
    assert questions(table.next(), 0) == ["What is the most spells that any one hero cast last turn?"]
    assert table.life == 33


def test_a_boost_to_a_chosen_type_offers_the_heros_own_type_first():
    text = "Choose a creature type. Creatures you control of the chosen type get +1/+0 until end of turn."
    assert offered(facing(ZOMBIE).cast(BEAR), sorcery("Rally", text)) == ["Bear", "Zombie", "Another"]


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


def test_the_bot_knows_whose_turn_it_is_and_the_type_of_a_spell():
    muse = enchantment("Muse", "Whenever a player casts a spell, if it's not their turn, that player gains 2 life.")
    text = "Whenever you cast your first instant or sorcery spell from your graveyard each turn, you gain 7 life."
    table = Table("gargoyle", ZOMBIE, ROCKS).cast(muse).cast(enchantment("Echo", text))
    assert not questions(table.cast(creature("Cub", "1/1"))) and table.life == 30
    assert not questions(table.until("attack").cast(creature("Pup", "1/1", "Flash"))) and table.life == 32
    assert cast(table, BLANK, "The graveyard").life == 41


@pytest.mark.parametrize(("effect", "asked"), [("draw a card", 0), (MAKE_A_BEAR, 1)])
def test_a_payment_is_asked_about_only_if_the_bot_acts_on_it(effect, asked):
    table = facing().cast(relic(f"Whenever you cast a creature spell, you may pay {{1}}. If you do, {effect}."))
    assert len(questions(table.cast(KIN))) == asked


def test_only_a_legend_is_asked_about_as_your_commander():
    table = facing(ZOMBIE).cast(KIN).cast(enchantment("Dawn", "Whenever your commander attacks, you gain 1 life."))
    settle(table.cast(card("Chief", "Legendary Creature — Human", "2/2")), 1)
    before = table.life
    assert not settle(table.do(say.attack("Kin; Chief")))
    assert table.life - before == 1


def test_the_creatures_that_entered_are_the_default():
    text = "You gain 1 life for each nontoken creature you had enter the battlefield under your control this turn."
    table = facing(ZOMBIE).cast(KIN).cast(KIN).cast(sorcery("Feast", text))
    assert [question.default for question in settle(table)] == [2]


def test_a_counted_size_is_asked_before_the_creature_is_sacrificed():
    crawler = creature(
        "Crawler", "*/*", "Crawler's power and toughness are each equal to the number of cards in your hand."
    )
    altar = enchantment("Altar", "Sacrifice a creature: You gain life equal to the sacrificed creature's power.")
    table = cast(cast(facing_a_giant(), crawler), altar)
    life = table.life
    assert play(table, say.activate(mine(table, "Altar").serial, 0), "Crawler", 7).life == life + 7


def test_a_hero_is_asked_once_whether_they_cast_the_card():
    text = (
        "Whenever this creature attacks, you may cast target instant card from your graveyard. "
        "If you cast a spell this way, put a +1/+1 counter on this creature."
    )
    for answer in (0, 1):
        table = play(cast(facing_a_giant(), creature("Baron", "2/2", text)), say.attack("Baron"), answer)
        assert mine(table, "Baron").power == 2 + answer


def test_a_card_that_is_tapped_for_mana_is_asked_about():
    text = "At the beginning of your draw step, if this artifact is tapped, it deals 1 damage to you.\n{T}: Add {C}."
    table = flipping(rest=BLANKS).cast(card("Vault", "Artifact", text=text)).next()
    while not table.game.asking.question:
        table.next()
    assert table.next(1).life == 29


def test_the_hordes_life_and_hand_are_not_asked():
    half = "Angel gets +3/+3 for each opponent whose life total is less than half their starting life total."
    table = flipping(rest=BLANKS).cast(creature("Angel", "4/4", half))
    assert mine(table, "Angel").power == 4
    assert mine(table.mill(30), "Angel").power == 7
    text = "You gain X life, where X is the number of your opponents with four or more cards in hand."
    assert table.cast(sorcery("Howl", text)).life == 30
    assert not table.game.asking.question


@pytest.mark.parametrize("answer", [0, 1])
def test_a_spell_that_the_bot_cannot_judge_is_asked_about(answer):
    table = facing(ZOMBIE, life=100).cast(
        relic(f"Whenever you cast a spell other than your first spell each turn, {MAKE_A_BEAR}.")
    )
    settle(table.cast(KIN), answer)
    assert len(all_mine(table, "Bear")) == answer


@pytest.mark.parametrize("answer", [0, 1])
def test_a_condition_on_a_card_of_the_heros_is_asked(answer):
    table = facing(ZOMBIE, life=100).cast(
        relic(f"{{T}}, Discard a card: Draw a card. If the discarded card was an Elf card, {MAKE_A_BEAR}.")
    )
    settle(use(table, "Relic"), answer)
    assert len(all_mine(table, "Bear")) == answer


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


def test_no_undeclared_token_is_assumed_to_have_entered_this_turn():
    text = "For each creature token you control that entered this turn, create a token that's a copy of that token."
    assert Table("gargoyle", ROCKS).cast(sorcery("Echo", text)).game.asking.question.default == 0


def test_a_given_size_is_the_real_one_under_an_anthem_whose_amount_is_asked():
    table = Table("gargoyle", BLANKS)
    table.cast(enchantment("Flag", "Creatures you control get +1/+1 for each creature card in your graveyard."))
    assert len(table.do(say.attack("6/6")).next(5).zone("library")) == 34


@pytest.mark.parametrize(("declared", "asked"), [(True, 0), (False, 1)])
def test_what_happened_this_turn_is_asked_only_if_the_bot_has_not_seen_enough(declared, asked):
    text = "If a Human entered the battlefield under your control this turn, you gain 3 life."
    table = Table("gargoyle", ROCKS)
    if declared:
        table.cast(creature("Kin", "1/1", kind="Human"))
    assert len(questions(table.cast(sorcery("Muster", text)), 1)) == asked
    assert table.life == 33


@pytest.mark.parametrize("deaths", [0, 1])
def test_gravestorm_offers_the_deaths_that_the_bot_saw(deaths):
    table = Table("gargoyle", ROCKS)
    if deaths:
        table.cast(creature("Kin", "1/1")).cast(sorcery("Kill", "Destroy target creature."), "Kin")
    table.cast(sorcery("Reap", "Gravestorm\nYou gain 1 life."))
    assert table.game.asking.question.default == deaths


@pytest.mark.parametrize("times", [0, 2, 3])
def test_an_unread_condition_of_like_triggers_is_asked_once(times):
    text = 'Whenever another permanent you control enters, if the hero says "it was foretold", '
    table = at_forty_life().cast(creature("Spirit", "6/6", f"{text}you gain 1 life."))
    table.cast(sorcery("Muster", "Create three 1/1 white Soldier creature tokens."))
    assert (len(questions(table, times)), table.life) == (1, 40 + times)


def test_a_card_that_an_ability_puts_into_play_does_not_set_it_off_again_if_it_says_so():
    text = (
        "Whenever another permanent you control enters, if it wasn't put onto the battlefield with this ability, "
        "you may put a permanent card from your hand onto the battlefield."
    )
    table = cast(at_forty_life().cast(creature("Spirit", "6/6", text)), BEAR, "other")
    assert "Kin" in cast(table, KIN, "Yes").declared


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


DRYAD = creature("Dryad", "2/2", "Ascend\nDryad gets +2/+2 as long as you have the city's blessing.")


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


LORE = creature(
    "Lore",
    "*/*",
    "As this creature enters, exile an instant or sorcery card from your graveyard.\n"
    "Lore's power and toughness are each equal to the exiled card's mana value.",
)


def test_two_like_cards_are_each_asked_what_they_exiled():
    assert dealt(facing().cast(LORE).cast(LORE), "all Lore", 5, 3) == 8


def test_a_card_that_enters_anew_is_asked_again_what_it_exiled():
    table = facing().cast(LORE)
    assert dealt(table, "Lore", 5) == 5
    table.do(do.LeftPlay(mine(table, "Lore").serial, died=True)).cast(LORE)
    assert dealt(table, "Lore", 3) == 3


def test_squad_is_asked_in_plain_words():
    table = facing().cast(creature("Trooper", "1/1", "Squad {2}"))
    assert questions(table, 2) == ["How many times was the squad cost paid?"]
    assert sum(each.count for each in all_mine(table, "Trooper")) == 3


def test_many_triggers_that_may_mill_either_side_ask_once_how_many_are_for_the_horde():
    demon = creature("Demon", "5/5", "Whenever another creature dies, you may have target player mill two cards.")
    table = facing((5, ZOMBIE)).cast(demon)
    library = len(table.game.zones.library)
    (asked,) = settle(table.destroy("5 Zombie"), 3)
    assert asked.text == "How many times, of 5, is the player the Horde, and not you?"
    assert library - len(table.game.zones.library) == 6
    assert table.todo == [(1, "mill four cards")]


def test_a_typed_player_settles_the_mode():
    text = "Choose one —\n• Destroy target artifact.\n• Target player gains 4 life."
    assert cast(at_forty_life(), sorcery("Aid", text), target="me").game.team.life == 44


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


def test_a_player_is_chosen_only_for_the_mode_that_has_one():
    text = "Choose one —\n• You gain life equal to the number of creatures target player controls.\n• You gain 5 life."
    assert cast(at_forty_life(), sorcery("Will", text), "5 life").game.team.life == 45
    assert cast(at_forty_life(KIN), sorcery("Will", text), "number", "Horde").game.team.life == 41


def test_a_difference_asks_for_each_number_once():
    text = "Whenever a creature you control enters, you gain life equal to the difference between that creature's "
    table = at_forty_life().cast(relic(f"{text}power and its toughness."))
    assert play(table, do.Report("entered", 1, hero=1), 1, 5).game.team.life == 44


def test_a_creature_type_that_only_its_hero_uses_is_not_asked_for():
    text = "As this artifact enters, choose a creature type.\nCreature spells you cast of the chosen type cost "
    assert mine(cast(at_forty_life(), relic(text + "{1} less to cast.")), "Relic")


def test_a_revealed_land_is_not_taken_for_the_next_creature():
    text = "Reveal the top card of your library. If it's a land card, put it onto the battlefield."
    table = at_forty_life().cast(relic("Whenever you cast a creature spell, you gain 1 life."))
    assert cast(cast(table, sorcery("Peek", text), 1), KIN).game.team.life == 41


def test_no_order_is_given_to_add_no_mana():
    assert not cast(at_forty_life(), sorcery("Song", "Add {R} for each card in target opponent's hand.")).todo


def test_a_spell_to_copy_may_be_typed():
    table = cast(at_forty_life(), sorcery("Balm", "You gain 2 life."))
    echo = sorcery("Echo", "Copy target instant or sorcery spell. You may choose new targets for the copy.")
    assert cast(table, echo, target="Balm").game.team.life == 44


def test_cards_in_a_hand_are_not_called_undeclared():
    table = at_forty_life().cast(sorcery("Wheel", "Discard your hand, then draw that many cards."))
    assert questions(table) == ["How many cards were discarded?"]


def test_a_question_names_the_permanent_that_was_reported():
    table = at_forty_life().cast(relic("Whenever a creature you control dies, you gain 1 life if it was attacking."))
    assert questions(table.do(do.Report("died", 1, hero=1)))[0].startswith("Is that creature ")


def test_a_token_is_not_asked_whether_it_escaped():
    table = cast(at_forty_life(), creature("Shade", "2/2", "This creature escapes with a +1/+1 counter on it."), 1)
    cast(table, sorcery("Twin", "Create a token that's a copy of target creature you control."), target="Shade")
    assert sorted(sizes_of(table, "Shade")) == [(2, 2), (3, 3)]


def test_no_target_is_asked_for_no_counters():
    text = "At the beginning of your end step, put X +1/+1 counters on another target creature you control, where X is "
    table = facing().cast(BEAR).cast(creature("Coach", "1/1", text + "the number of experience counters you have."))
    assert not table.next().game.asking.question


def test_the_card_types_in_all_graveyards_are_asked_again_when_the_horde_adds_one():
    text = "Goyf's power is equal to the number of card types among cards in all graveyards."
    table = at_forty_life().cast(creature("Goyf", "*/5", text))
    assert dealt(table, "Goyf", 4) == 4  # That mills a sorcery, which the heroes had counted among their own.
    assert dealt(table, "Goyf", 4) == 4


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


@pytest.mark.parametrize(("answer", "damage"), [(0, 2 + 3), (1, 2 + 2)])
def test_a_hero_is_asked_before_their_creatures_get_a_new_base_size(answer, damage):
    text = (
        "Whenever Sage attacks, you may have the base power and toughness of other creatures you control "
        "become equal to Sage's power and toughness until end of turn."
    )
    table = cast(cast(facing(), KIN), creature("Sage", "2/2", text))
    assert dealt(table, "Sage; Kin", answer) == damage


@pytest.mark.parametrize(("place", "size"), [("hand", (3, 3)), ("command zone", (2, 2))])
def test_a_legend_that_minds_being_cast_from_the_hand_may_come_from_the_command_zone(place, size):
    text = "Idol enters with a +1/+1 counter on it if you cast it from your hand."
    table = cast(facing(), card("Idol", "Legendary Creature — Spirit", "2/2", text), place)
    assert sizes_of(table, "Idol") == [size]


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


def test_a_counted_size_is_asked_before_a_death_whose_trigger_reads_it():
    text = "Goyf's power and toughness are each equal to the number of creature cards in all graveyards."
    avenger = enchantment("Avenger", "Whenever a creature you control dies, you gain life equal to its power.")
    table = cast(cast(facing(life=100, life_per_hero=0), avenger), creature("Goyf", "*/*", text))
    assert "creature cards" in questions(table.destroy("Goyf"), 7)[0]
    assert table.life == 107


def test_two_cards_that_count_the_types_in_all_graveyards_share_one_answer():
    types = "the number of card types among cards in all graveyards"
    altar = relic(
        f"Whenever a creature you control attacks alone, it gets +X/+X until end of turn, where X is {types}."
    )
    goyf = creature("Goyf", "*/5", f"Goyf's power is equal to {types}.")
    assert dealt(cast(cast(facing(), altar), goyf), "Goyf", 4) == 8


def test_optional_harm_with_no_target_of_the_hordes_is_likely_to_take_none():
    text = "At the beginning of your upkeep, destroy up to one target artifact."
    table = Table("gargoyle", BLANKS).cast(relic("")).cast(creature("Gunner", "3/3", text))
    next_turn(table)
    assert table.declared == ["Relic", "Gunner"]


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


def test_tokens_made_before_a_card_was_declared_are_in_its_likely_count():
    text = "At the beginning of your end step, you gain X life, where X is the number of tokens you created this turn."
    table = Table("gargoyle", BLANKS).cast(card("Call", "Sorcery", text="Create two 1/1 white Dog creature tokens."))
    assert settle(table.cast(creature("Medium", "3/4", text)).next())[0].default == 2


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


def test_two_damage_among_two_targets_needs_no_question():
    split = sorcery("Split", "Split deals 2 damage divided as you choose among one or two targets.")
    table = cast(facing(OGRE, BEAR), split, target="Ogre, Bear")
    assert [tile.damage for tile in view.tiles(table.game)] == [1, 1]


def test_no_target_is_asked_for_that_cannot_block_if_the_horde_never_does():
    scare = sorcery("Scare", "Target creature can't block this turn. You gain 1 life.")
    assert cast(at_forty_life(OGRE, BEAR), scare).life == 41
    assert offered(facing(OGRE, BEAR, defenders_block=True), scare)[:2] == ["A:", "B:"]


def test_a_creature_or_planeswalker_is_likely_a_creature():
    table = at_forty_life().cast(relic("Whenever a creature you control dies, you gain 1 life."))
    settle(table.cast(sorcery("Plague", "Each player sacrifices a creature or planeswalker.")))
    assert table.life == 41


def test_the_hordes_commonest_colour_is_offered_first():
    ward = sorcery("Ward", "Prevent all damage that sources of the color of your choice would deal this turn.")
    assert offered(facing((2, ZOMBIE), creature("Imp", "1/1", colors="red")), ward)[:3] == ["Black", "Red", "White"]


def test_nobody_is_asked_the_mana_value_of_a_treasure():
    toll = enchantment("Toll", "Whenever an artifact you control enters, you gain life equal to its mana value.")
    table = at_forty_life().cast(toll).cast(sorcery("Loot", "Create a Treasure token."))
    assert not questions(table) and table.life == 40


def test_a_hero_is_not_asked_for_a_count_that_the_hordes_cannot_beat():
    text = "If an opponent has more cards in hand than you, you gain 1 life.\n"
    text += "If an opponent controls more creatures than you, you gain 4 life."
    assert not questions(cast(at_forty_life(ZOMBIE), KIN).cast(sorcery("Revel", text)))
    assert len(questions(at_forty_life(ZOMBIE).cast(sorcery("Revel", text)))) == 1


def test_a_free_dig_through_the_heros_library_is_not_asked_about():
    text = "Whenever a creature you control dies, you may reveal cards from the top of your library until you reveal a "
    text += "creature card. Put that card into your hand and the rest on the bottom of your library in a random order."
    table = cast(with_kin(), relic(text)).destroy("Kin")
    assert not questions(table)
    assert told(table)[0].startswith("reveal")


def test_a_boost_does_not_put_a_graveyard_count_in_doubt():
    table = cast(facing(ZOMBIE), creature("Lich", "2/2", "Lich gets +1/+1 for each creature card in your graveyard."))
    text = "Whenever this creature attacks, creatures you control get +1/+1 until end of turn."
    cast(table, creature("Goat", "3/3", text)).do(say.attack("Lich; Goat"))
    assert sum("graveyard" in each for each in questions(table, 3)) == 1


def test_a_death_that_the_bot_saw_needs_no_remark():
    table = cast(
        at_forty_life(ZOMBIE),
        relic("At the beginning of each end step, if a creature died this turn, you gain 1 life."),
    )
    table.destroy("Zombie").next()
    assert table.life == 41
    assert not table.happened(Remark)


def test_a_count_is_not_asked_for_a_creature_that_outlives_its_damage_anyway():
    lich = creature("Lich", "2/2", "Lich gets +1/+1 for each creature card in your graveyard.")
    for damage, asked in ((1, 0), (2, 1)):
        table = cast(facing(ZOMBIE), lich).cast(sorcery("Quake", f"Quake deals {damage} damage to each creature."))
        assert len(questions(table, 3)) == asked
        assert all_mine(table, "Lich")


def test_a_count_that_shrinks_a_damaged_creature_is_asked_for():
    table = cast(facing(ZOMBIE), creature("Miser", "6/6", "Miser gets -1/-1 for each card in your hand."))
    assert len(questions(table.cast(sorcery("Quake", "Quake deals 1 damage to each creature.")), 5)) == 1
    assert not all_mine(table, "Miser")


def test_a_sacrificed_treasure_is_not_taken_for_a_possible_creature():
    table = cast(at_forty_life(ZOMBIE), relic("Whenever a creature dies, you gain 1 life."))
    assert not questions(table.cast(sorcery("Spend", "Sacrifice two Treasures.")))
    assert table.life == 40


def test_a_question_names_the_hero_whose_card_asks():
    text = "You gain 1 life for each time you've cast your commander from the command zone this game."
    (asked,) = questions(facing(ZOMBIE, heroes=2).cast(sorcery("Salute", text), hero=2))
    assert asked.startswith("How many times has the hero in seat 2 cast")


def test_no_target_is_asked_for_when_all_that_could_be_tapped_are():
    table = cast(at_forty_life(ZOMBIE, OGRE), sorcery("Lull", "Tap all creatures your opponents control."))
    trip = "Tap target creature an opponent controls. "
    assert cast(table, sorcery("Trip", trip + "You gain 1 life.")).life == 41
    assert cast(table, sorcery("Drain", trip + "You gain life equal to its power."), "Ogre").life == 46


def test_no_target_is_asked_for_no_counters_though_the_ability_goes_on():
    text = "Put X +1/+1 counters on target creature you control, where X is the amount of life you gained this turn. "
    assert cast(cast(at_forty_life(), KIN), sorcery("Bless", text + "You gain 2 life.")).life == 42


def test_a_tapped_permanent_is_offered_first_to_be_untapped():
    table = cast(cast(facing(), KIN), BEAR).do(say.attack("Bear"))
    assert offered(table, sorcery("Rouse", "Untap target creature."))[:2] == ["Bear", "Kin"]


def test_naming_a_card_in_play_offers_its_unread_ability_before_a_second_copy():
    oddity = relic("{T}: Whistle a merry tune.")
    table = cast(facing(), oddity)
    assert offered(table, oddity) == ["{T}:", "Cast"]
    assert [each.count for each in all_mine(cast(table, oddity, "Whistle"), "Relic")] == [1]


def test_a_heros_own_types_come_first_for_a_card_that_rewards_their_spells():
    text = "As this artifact enters, choose a creature type.\n"
    text += "Whenever you cast a creature spell of the chosen type, you gain 1 life."
    assert offered(cast(facing(ZOMBIE), KIN), relic(text))[:2] == ["Human", "Zombie"]


def test_a_planeswalkers_type_is_not_offered_as_a_creature_type():
    walker = replace(card("Ada, Sage", "Planeswalker — Ada"), loyalty="3")
    fear = sorcery(
        "Fear", "Choose a creature type. Creatures that aren't of the chosen type get -3/-3 until end of turn."
    )
    assert offered(facing(ZOMBIE).cast(walker), fear) == ["Zombie", "Another"]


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


@pytest.mark.parametrize(
    "printed",
    [
        sorcery("Purge", "Choose a creature type. Destroy all creatures that aren't of the chosen type."),
        creature(
            "Mimic",
            "2/2",
            "As this creature enters, choose a creature type.\n"
            "This creature is the chosen type in addition to its other types.",
            kind="Human",
        ),
    ],
)
def test_the_heros_own_types_come_first_for_a_type_that_is_spared_or_taken_on(printed):
    assert offered(with_kin(), printed)[0] == "Human"


def test_a_card_named_late_is_offered_the_discards_that_the_bot_has_seen():
    table = settled(facing_a_giant().cast(creature("Thief", "2/2", "When this creature enters, it connives.")))
    table.cast(sorcery("Tally", "You gain 1 life for each card you've discarded this turn."))
    assert [question.default for question in settle(table)] == [1]


@pytest.mark.parametrize("is_one", [0, 1])
def test_a_card_of_the_hordes_that_minds_commanders_asks_whether_a_legend_is_one(is_one):
    queen = card("Queen", "Legendary Creature — Human", "2/2")
    eye = enchantment("Eye", "Whenever a commander an opponent controls dies, each opponent loses 5 life.")
    table = at_forty_life(eye)
    assert questions(table.cast(queen), is_one) == ["Is Queen a commander?"]
    questions(table.destroy("Queen"))
    assert table.life == 40 - 5 * is_one
    slash = card("Slash", "Sorcery", text="Destroy all creatures and planeswalkers except for commanders.")
    table = Table("gargoyle", slash, BLANKS).cast(queen).next()
    assert questions(table.next(), is_one) == ["Is Queen a commander?"]
    assert table.declared == ["Queen"] * is_one


@pytest.mark.parametrize("milled", [False, True])
def test_casting_from_the_hordes_graveyard_is_offered_only_if_a_card_there_fits(milled):
    text = (
        "When this creature enters, for each opponent, you may cast up to one target instant or sorcery card "
        "from that player's graveyard without paying its mana cost."
    )
    table = facing(ZOMBIE, rest=(40, sorcery("Blank", "")))
    if milled:
        cast(table, sorcery("Grind", "Target opponent mills a card."))
    asked = questions(table.cast(creature("Avatar", "5/5", text)))
    assert any(each.startswith("Does a hero cast") for each in asked) == milled


@pytest.mark.parametrize(("buried", "germs"), [(0, []), (3, [(3, 3)])])
def test_no_token_lives_by_a_guessed_count(buried, germs):
    text = "Living weapon\nEquipped creature gets +X/+X, where X is the number of creature cards in all graveyards."
    table = cast(facing(), card("Hoard", "Artifact — Equipment", text=text), buried)
    assert sizes_of(cast(table, BEAR), "Phyrexian Germ") == germs


def test_a_hero_is_asked_whether_an_ability_brought_a_permanent_only_if_it_could_have():
    text = (
        "Whenever another permanent you control enters, if it wasn't put onto the battlefield with this ability, "
        "you may put a permanent card from your hand onto the battlefield."
    )
    table = cast(facing(), enchantment("Tree", text))
    assert questions(table.cast(card("Field", "Land")), 0) == ["How many cards entered?"]
    assert questions(table.cast(sorcery("Call", f"{MAKE_A_BEAR.capitalize()}.")), 1) == ["How many cards entered?"]
    assert "with this ability" in questions(table.cast(card("Meadow", "Land")), 0)[0]
    assert not questions(cast(table, KIN, "Yes"))


def test_like_triggers_that_untap_share_one_menu():
    text = "Whenever a creature you control deals combat damage to a player, untap target permanent."
    table = cast(facing(), enchantment("Wind", text)).do(say.declare("3 1/1 Soldiers"))
    (menu,) = settle(table.do(say.attack("3 soldiers")))
    assert menu.options[menu.default - 1].startswith("All 3")
    assert not any(each.tapped for each in view.hero_cards(table.game))


@pytest.mark.parametrize(("zombies", "likely"), [(0, 0), (2, 2), (5, 3)])
def test_a_mode_is_offered_as_often_as_the_horde_has_targets_for_it(zombies, likely):
    text = (
        "Choose three. You may choose the same mode more than once.\n"
        "• Return target creature to its owner's hand.\n• Draw a card."
    )
    assert settle(facing(*[ZOMBIE] * zombies).cast(sorcery("Tide", text)))[0].default == likely


SORCERER = creature(
    "Sorcerer", "*/*", "Sorcerer's power and toughness are each equal to the number of cards in your hand."
)


@pytest.mark.parametrize(("held", "left"), [(0, []), (7, [(7, 7)])])
def test_a_creature_that_counts_a_hand_is_asked_about_when_that_is_discarded(held, left):
    table = cast(flipping(sorcery("Purge", "Each opponent discards their hand.")), SORCERER).until("reveal")
    assert questions(table.next(), held) == ["How many cards do the heroes have in hand?"]
    assert sizes_of(table, "Sorcerer") == left


@pytest.mark.parametrize(("held", "left"), [(1, []), (4, [(3, 3)])])
def test_no_creature_outlives_a_static_loss_of_toughness_by_a_guess(held, left):
    gloom = enchantment("Gloom", "Creatures your opponents control get -1/-1.")
    assert sizes_of(cast(facing(gloom), SORCERER, held), "Sorcerer") == left


def test_a_hero_is_not_asked_about_combat_damage_that_the_bot_dealt():
    text = "{1}: Destroy each creature whose controller was dealt combat damage by this creature this turn."
    table = cast(facing_a_giant(), creature("Kite", "5/5", text))
    assert [each.default for each in settle(use(table, "Kite"))] == [0] and table.number("Zombie Giant")
    dealt(table, "Kite")
    assert not settle(use(table, "Kite")) and not table.number("Zombie Giant")
