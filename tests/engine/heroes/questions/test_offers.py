"""What the menus and questions of a hero's card offer, in which order and in which words."""

import pytest
from msgspec.structs import replace

from engine import actions as do
from tests.engine import say
from tests.engine.heroes.helpers import (
    BEAR,
    KIN,
    OGRE,
    all_mine,
    at_forty_life,
    cast,
    facing,
    facing_a_giant,
    offered,
    questions,
    relic,
    settle,
    settled,
    sizes,
    with_kin,
)
from tests.engine.table import GIANT, ZOMBIE, card, creature, sorcery

BLAST = sorcery("Blast", "Blast deals 2 damage to each creature.")
SPHERE = creature(
    "Sphere",
    "4/7",
    "When this creature enters, create four 1/1 colorless Myr artifact creature tokens.\n"
    "Whenever this creature attacks, you may tap X untapped Myr you control. If you do, this creature gets +X/+0 "
    "until end of turn and deals X damage to the player or planeswalker it's attacking.",
    kind="Myr",
)


def attack_with_sphere(table, *answers):
    """The questions' words and likely answers, and the damage to the Horde."""
    before = len(table.game.zones.library)
    asked = settle(table.do(say.attack("Sphere")), *answers)
    return [(each.text, each.default) for each in asked], before - len(table.game.zones.library)


def test_x_to_tap_is_one_question_that_offers_the_declared_ones():
    table = settled(facing_a_giant().cast(SPHERE))
    assert attack_with_sphere(table) == ([("What is X, to tap X untapped Myr you control?", 4)], 12)
    assert all(each.tapped for each in all_mine(table, "Myr"))


def test_fewer_of_like_ones_are_tapped_unasked():
    table = settled(facing_a_giant().cast(SPHERE))
    asked, damage = attack_with_sphere(table, 3)
    assert (len(asked), damage, sum(each.count for each in all_mine(table, "Myr") if each.tapped)) == (1, 10, 3)


def test_with_none_declared_it_offers_none_and_believes_the_hero():
    for answer, damage in ((None, 4), (2, 8)):
        table = settled(facing_a_giant().cast(SPHERE).cast(BLAST))
        assert attack_with_sphere(table, answer) == ([("What is X, to tap X untapped Myr you control?", 0)], damage)


def test_a_may_says_what_comes_of_a_no():
    table = facing_a_giant().cast(creature("Angel", "2/1", "Fabricate 2"))
    (text,) = questions(table, 0)
    assert text.endswith("on it? If not: create 2 1/1 colorless Servo artifact creature tokens.")
    assert sum(each.count for each in all_mine(table, "Servo")) == 2


def test_a_boost_for_many_targets_offers_all_the_heroes_creatures():
    text = "Whenever this creature attacks, up to one hundred target creatures each get +0/+2 until end of turn."
    table = facing(GIANT, heroes=2).cast(creature("Herder", "0/7", text)).cast(BEAR).cast(OGRE, hero=2)
    options = table.do(say.attack("Herder")).game.asking.question.options
    settle(table, options.index("All 3 that the heroes have declared") + 1)
    assert sizes(table) == {"Herder": (0, 9), "Bear": (2, 4), "Ogre": (5, 7)}


def test_what_comes_of_a_no_names_the_card():
    text = "When this creature enters, you may discard a card. If you don't, this creature deals 2 damage to you."
    assert questions(facing_a_giant().cast(creature("Imp", "2/2", text)))[0].endswith("Imp deals 2 damage to you.")


def test_a_mode_that_counters_is_not_offered_while_the_horde_casts_nothing():
    text = (
        "Choose three. You may choose the same mode more than once.\n"
        "• Counter target spell unless its controller pays {2}.\n• You gain 2 life."
    )
    assert cast(at_forty_life(), card("Council", "Instant", text=text)).life == 46


def test_a_boost_to_a_chosen_type_offers_the_heros_own_type_first():
    text = "Choose a creature type. Creatures you control of the chosen type get +1/+0 until end of turn."
    assert offered(facing(ZOMBIE).cast(BEAR), sorcery("Rally", text)) == ["Bear", "Zombie", "Another"]


def test_squad_is_asked_in_plain_words():
    table = facing().cast(creature("Trooper", "1/1", "Squad {2}"))
    assert questions(table, 2) == ["How many times was the squad cost paid?"]
    assert sum(each.count for each in all_mine(table, "Trooper")) == 3


def test_a_typed_player_settles_the_mode():
    text = "Choose one —\n• Destroy target artifact.\n• Target player gains 4 life."
    assert cast(at_forty_life(), sorcery("Aid", text), target="me").game.team.life == 44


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


def test_the_hordes_commonest_colour_is_offered_first():
    ward = sorcery("Ward", "Prevent all damage that sources of the color of your choice would deal this turn.")
    assert offered(facing((2, ZOMBIE), creature("Imp", "1/1", colors="red")), ward)[:3] == ["Black", "Red", "White"]


def test_a_question_names_the_hero_whose_card_asks():
    text = "You gain 1 life for each time you've cast your commander from the command zone this game."
    (asked,) = questions(facing(ZOMBIE, heroes=2).cast(sorcery("Salute", text), hero=2))
    assert asked.startswith("How many times has the hero in seat 2 cast")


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
