"""What a hero has attached to an undeclared creature finds that creature when an attack or a block names it."""

from engine import oracle
from tests.engine import say
from tests.engine.heroes.helpers import BEAR, OGRE, at_forty_life, dealt, next_turn, questions, settle, settled, use
from tests.engine.table import card

CARDS = {"Bear": oracle.read(BEAR, hero=True), "bear": oracle.read(BEAR, hero=True)}
BOOST = "Equipped creature gets +2/+0."
DRAIN = f"{BOOST}\nWhenever equipped creature attacks or blocks, you gain 1 life."


def equipped(text, *board):
    table = at_forty_life(*board).cast(card("Sword", "Artifact — Equipment", text=f"{text}\nEquip {{1}}"))
    return settled(use(table, "Sword"))


def test_a_card_that_an_attack_first_names_has_its_equipment():
    table = equipped(BOOST)
    before = len(table.game.zones.library)
    assert questions(table.do(say.attack("Bear", cards=CARDS))) == ["Is Sword attached to Bear?"]
    assert before - len(table.game.zones.library) == 4
    next_turn(table)
    assert dealt(table, "Bear") == 4


def test_a_size_has_the_boost_counted_in_so_nothing_is_asked():
    assert not questions(equipped(BOOST).do(say.attack("4/2")))


def test_an_attacker_given_by_size_sets_off_its_equipment_in_each_turn():
    table = equipped(DRAIN)
    assert (dealt(table, "1/1; 2 4/2", 0, 1), table.life) == (9, 41)
    next_turn(table)
    assert (dealt(table, "4/2"), table.life) == (4, 42)


def test_a_block_that_is_taken_back_leaves_the_equipment_on_an_undeclared_creature():
    table = equipped(DRAIN, OGRE).until("attack")
    settle(table.block("Ogre by 4/6"))
    assert questions(table.do(say.block("Ogre by 3/6", 1))) == ["Is Sword attached to the 3/6?"]
    next_turn(table)
    assert (table.life, table.number("Ogre")) == (41, 1)
