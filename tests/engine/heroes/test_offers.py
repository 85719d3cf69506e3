"""What the questions and menus of a hero's own cards offer."""

from tests.engine import say
from tests.engine.heroes.helpers import BEAR, OGRE, all_mine, facing, facing_a_giant, questions, settle, settled, sizes
from tests.engine.table import GIANT, creature, sorcery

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
