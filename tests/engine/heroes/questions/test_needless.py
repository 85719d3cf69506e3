"""The bot does not ask what it can see, or what would change nothing."""

import pytest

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
    at_forty_life,
    cast,
    dealt,
    facing,
    facing_a_giant,
    facing_three_zombies,
    flipping,
    mine,
    offered,
    questions,
    relic,
    settle,
    sizes_of,
    told,
    use,
    with_kin,
)
from tests.engine.table import ZOMBIE, Table, card, creature, enchantment, sorcery

LANDFALL = "Whenever a land you control enters, you gain 1 life."


def test_a_hero_sees_for_themselves_which_of_their_spells_cascades():
    rain = enchantment(
        "Rain", "The first spell you cast each turn that mana from a Treasure was spent to cast has cascade."
    )
    table = at_forty_life().cast(rain)
    assert (view.hero_cards(table.game)[0].card.support, questions(table.cast(BEAR))) == ("auto", [])


@pytest.mark.parametrize(("counter", "gained"), [(True, 4), (False, 0)])
def test_the_bot_knows_whether_a_counter_was_put_on_a_declared_card(counter, gained):
    text = "At the beginning of your end step, if a counter was put on Coach this turn, you gain 4 life."
    table = facing_three_zombies().cast(creature("Coach", "2/2", text))
    if counter:
        table.cast(sorcery("Train", "Put a +1/+1 counter on target creature."), "Coach")
    life = table.life
    assert (table.next().life, table.game.asking.question) == (life + gained, None)


def test_a_werewolf_asks_only_when_the_named_spells_do_not_settle_it():
    text = "At the beginning of each upkeep, if no spells were cast last turn, you gain 3 life."
    table = Table("gargoyle", ROCKS).cast(enchantment("Moon", text))
    assert not questions(table.next())
    table.until("heroes")
    assert questions(table.next(), 0) == ["What is the most spells that any one hero cast last turn?"]
    assert table.life == 33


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


def test_the_hordes_life_and_hand_are_not_asked():
    half = "Angel gets +3/+3 for each opponent whose life total is less than half their starting life total."
    table = flipping(rest=BLANKS).cast(creature("Angel", "4/4", half))
    assert mine(table, "Angel").power == 4
    assert mine(table.mill(30), "Angel").power == 7
    text = "You gain X life, where X is the number of your opponents with four or more cards in hand."
    assert table.cast(sorcery("Howl", text)).life == 30
    assert not table.game.asking.question


@pytest.mark.parametrize(("declared", "asked"), [(True, 0), (False, 1)])
def test_what_happened_this_turn_is_asked_only_if_the_bot_has_not_seen_enough(declared, asked):
    text = "If a Human entered the battlefield under your control this turn, you gain 3 life."
    table = Table("gargoyle", ROCKS)
    if declared:
        table.cast(creature("Kin", "1/1", kind="Human"))
    assert len(questions(table.cast(sorcery("Muster", text)), 1)) == asked
    assert table.life == 33


def test_a_player_is_chosen_only_for_the_mode_that_has_one():
    text = "Choose one —\n• You gain life equal to the number of creatures target player controls.\n• You gain 5 life."
    assert cast(at_forty_life(), sorcery("Will", text), "5 life").game.team.life == 45
    assert cast(at_forty_life(KIN), sorcery("Will", text), "number", "Horde").game.team.life == 41


def test_a_creature_type_that_only_its_hero_uses_is_not_asked_for():
    text = "As this artifact enters, choose a creature type.\nCreature spells you cast of the chosen type cost "
    assert mine(cast(at_forty_life(), relic(text + "{1} less to cast.")), "Relic")


def test_a_revealed_land_is_not_taken_for_the_next_creature():
    text = "Reveal the top card of your library. If it's a land card, put it onto the battlefield."
    table = at_forty_life().cast(relic("Whenever you cast a creature spell, you gain 1 life."))
    table.cast(enchantment("Grove", "Whenever a land you control enters, each opponent loses 1 life."))
    assert cast(cast(table, sorcery("Peek", text), 1), KIN).game.team.life == 41


def test_no_order_is_given_to_add_no_mana():
    assert not cast(at_forty_life(), sorcery("Song", "Add {R} for each card in target opponent's hand.")).todo


def test_a_token_is_not_asked_whether_it_escaped():
    table = cast(at_forty_life(), creature("Shade", "2/2", "This creature escapes with a +1/+1 counter on it."), 1)
    cast(table, sorcery("Twin", "Create a token that's a copy of target creature you control."), target="Shade")
    assert sorted(sizes_of(table, "Shade")) == [(2, 2), (3, 3)]


def test_no_target_is_asked_for_no_counters():
    text = "At the beginning of your end step, put X +1/+1 counters on another target creature you control, where X is "
    table = facing().cast(BEAR).cast(creature("Coach", "1/1", text + "the number of experience counters you have."))
    assert not table.next().game.asking.question


def test_two_damage_among_two_targets_needs_no_question():
    split = sorcery("Split", "Split deals 2 damage divided as you choose among one or two targets.")
    table = cast(facing(OGRE, BEAR), split, target="Ogre, Bear")
    assert [tile.damage for tile in view.tiles(table.game)] == [1, 1]


def test_no_target_is_asked_for_that_cannot_block_if_the_horde_never_does():
    scare = sorcery("Scare", "Target creature can't block this turn. You gain 1 life.")
    assert cast(at_forty_life(OGRE, BEAR), scare).life == 41
    assert offered(facing(OGRE, BEAR, defenders_block=True), scare)[:2] == ["A:", "B:"]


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


def test_a_death_that_the_bot_saw_needs_no_remark():
    table = cast(
        at_forty_life(ZOMBIE),
        relic("At the beginning of each end step, if a creature died this turn, you gain 1 life."),
    )
    table.destroy("Zombie").next()
    assert table.life == 41
    assert not table.happened(Remark)


def test_a_sacrificed_treasure_is_not_taken_for_a_possible_creature():
    table = cast(at_forty_life(ZOMBIE), relic("Whenever a creature dies, you gain 1 life."))
    assert not questions(table.cast(sorcery("Spend", "Sacrifice two Treasures.")))
    assert table.life == 40


def test_no_target_is_asked_for_when_all_that_could_be_tapped_are():
    table = cast(at_forty_life(ZOMBIE, OGRE), sorcery("Lull", "Tap all creatures your opponents control."))
    trip = "Tap target creature an opponent controls. "
    assert cast(table, sorcery("Trip", trip + "You gain 1 life.")).life == 41
    assert cast(table, sorcery("Drain", trip + "You gain life equal to its power."), "Ogre").life == 46


def test_no_target_is_asked_for_no_counters_though_the_ability_goes_on():
    text = "Put X +1/+1 counters on target creature you control, where X is the amount of life you gained this turn. "
    assert cast(cast(at_forty_life(), KIN), sorcery("Bless", text + "You gain 2 life.")).life == 42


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


def test_a_hero_is_not_asked_about_combat_damage_that_the_bot_dealt():
    text = "{1}: Destroy each creature whose controller was dealt combat damage by this creature this turn."
    table = cast(facing_a_giant(), creature("Kite", "5/5", text))
    assert [each.default for each in settle(use(table, "Kite"))] == [0] and table.number("Zombie Giant")
    dealt(table, "Kite")
    assert not settle(use(table, "Kite")) and not table.number("Zombie Giant")


@pytest.mark.parametrize(
    ("kind", "token"),
    [("Snakes", "Snake creature token"), ("creatures with decayed", "Snake creature token with decayed")],
)
def test_a_card_that_replaces_its_token_takes_its_hero_to_have_no_undeclared_one(kind, token):
    text = f"At the beginning of your end step, if you control no {kind}, create a 1/1 black {token}."
    table = flipping(rest=BLANKS).cast(relic(text)).next()
    assert any("knows of no earlier" in remark.text for remark in table.happened(Remark))
    assert not questions(table)
    assert sizes_of(table, "Snake") == [(1, 1)]


BITE = "Target creature you control deals damage equal to its power to target creature you don't control."


def test_a_bite_does_not_ask_for_a_known_power_and_offers_its_excess_damage():
    text = f"{BITE} You gain life equal to the amount of excess damage dealt this way."
    table = at_forty_life(ZOMBIE).cast(OGRE).cast(sorcery("Slice", text), "Ogre, Zombie")
    assert questions(table) == ["How much excess damage did Slice deal?"]
    assert table.life == 43


def test_a_bites_excess_damage_can_go_to_the_horde():
    text = (
        f"{BITE} If the creature you control has trample, excess damage is dealt to that creature's controller instead."
    )
    table = facing(ZOMBIE).cast(OGRE).cast(sorcery("Ram", text), "Ogre, Zombie")
    assert not any("power" in each for each in questions(table, 1))
    assert len(table.zone("library")) == 37


def test_a_number_that_must_be_asked_does_not_make_a_question_of_an_earlier_one():
    text = "Exile up to two target cards from a graveyard. "
    text += "Put a +1/+1 counter on Relic for each creature card exiled this way. "
    table = facing().mill(2).cast(relic(f"{{T}}: {text}You gain 1 life for each noncreature card exiled this way."))
    assert len(questions(use(table, "Relic", target="2 Walking Corpse"))) == 1


@pytest.mark.parametrize(("board", "gained"), [([(2, ZOMBIE)], 2), ([], 0)])
def test_the_bot_knows_whether_the_horde_lost_a_creature_this_way(board, gained):
    text = (
        "Return all creatures to their owners' hands. For each opponent who controlled a creature returned this way, "
    )
    assert cast(at_forty_life(*board).cast(KIN), sorcery("Party", f"{text}you gain 2 life.")).life == 40 + gained


def test_the_bot_counts_the_spells_and_abilities_that_it_countered():
    text = "Counter all spells your opponents control and all abilities your opponents control. "
    text += "You gain 1 life for each spell and ability countered this way."
    table = flipping(OGRE, BEAR, flips=2, life=40, life_per_hero=0).until("reveal")
    assert table.cast(card("Answer", "Instant", text=text)).life == 42


def test_the_bot_counts_what_died_whichever_wipe_was_chosen():
    text = "Destroy all black creatures or all white creatures. You lose 2 life for each creature that died this way."
    assert cast(at_forty_life((3, ZOMBIE)), sorcery("Terror", text), "black", 1).life == 32


def test_a_hero_is_not_told_to_shuffle_their_graveyard_in_by_their_own_card():
    text = "When Titan is put into a graveyard from anywhere, its owner shuffles their graveyard into their library."
    assert not told(cast(facing(), creature("Titan", "9/9", text)).destroy("Titan"))


@pytest.mark.parametrize(("watcher", "asked"), [("", False), (LANDFALL, True)])
def test_a_hero_is_asked_whether_a_revealed_card_is_a_land_only_if_a_card_waits_for_one(watcher, asked):
    text = (
        "When Oracle enters, reveal the top card of your library. If it's a land card, put it onto the battlefield. "
        "Otherwise, put that card into your hand."
    )
    assert bool(questions(cast(facing(), relic(watcher)).cast(creature("Oracle", "1/1", text)))) == asked


def test_a_hero_is_not_asked_how_many_tokens_they_made_in_the_hordes_turn():
    text = "At the beginning of each end step, you gain X life, where X is the number of tokens you created this turn."
    table = cast(at_forty_life(), relic(text))
    assert (len(questions(table.next())), table.game.turn.step) == (1, "heroes")


def test_a_card_above_a_counted_limit_is_not_taken_for_the_one_that_was_returned():
    text = (
        "Return target creature card with mana value less than or equal to the amount of life you gained this turn "
        "from your graveyard to the battlefield tapped."
    )
    table = cast(at_forty_life(), sorcery("Rise", f"You gain 2 life. {text}"))
    cast(cast(table, creature("Wurm", "6/6", value=6)), creature("Elf", "1/1", value=2), "Yes")
    assert (mine(table, "Wurm").tapped, mine(table, "Elf").tapped) == (False, True)


def test_a_card_that_replaces_a_token_that_you_dont_control_asks_nothing_either():
    text = "At the beginning of your end step, if you don't control a Pest, create a 1/1 black Pest creature token."
    table = flipping(rest=BLANKS).cast(relic(text)).next()
    assert not questions(table)
    assert sizes_of(table, "Pest") == [(1, 1)]
