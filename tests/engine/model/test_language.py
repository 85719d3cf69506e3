"""The English that reading and writing share: plurals, number words, and the folding of names."""

import pytest

from engine.model.language import NUMBER_WORDS, fold, fold_words, nearest, number_word, plural, singulars
from engine.model.orders import DestroyTask, SimpleTask, TheirCards
from tests.engine.table import REST, Table, sorcery

PLURALS = {
    "Zombie": "Zombies",
    "Fox": "Foxes",
    "Leech": "Leeches",
    "Elf": "Elves",
    "Dwarf": "Dwarves",
    "Ally": "Allies",
    "Monkey": "Monkeys",
    "Mouse": "Mice",
    "Ox": "Oxen",
    "Fungus": "Fungi",
    "Merfolk": "Merfolk",
    "Eldrazi": "Eldrazi",
}


def tasks_from(text):
    """What the heroes are told to do when the Horde casts a sorcery with this text."""
    table = Table("vampire", sorcery("Test Spell", text), REST).next().next()
    return [order.task for order in table.game.orders]


def test_an_order_to_destroy_all_foxes_spells_the_plural():
    assert tasks_from("Destroy all Foxes.") == [DestroyTask(TheirCards("all Foxes", count=0, creatures=True))]


def test_an_order_for_two_merfolk_leaves_the_word_unchanged():
    expected = SimpleTask("sacrifice", TheirCards("two Merfolk", count=2, creatures=True))
    assert tasks_from("Each opponent sacrifices two Merfolk.") == [expected]


@pytest.mark.parametrize(("one", "many"), PLURALS.items())
def test_a_plural_is_written_and_can_be_read_back(one, many):
    assert plural(one) == many
    assert one == many or fold(one) in singulars(fold(many))


def test_numbers_are_words_up_to_ten_and_digits_above():
    assert [number_word(number) for number in (0, 2, 10, 11, 20)] == ["zero", "two", "ten", "11", "20"]


def test_larger_number_words_are_still_read():
    assert [NUMBER_WORDS[word] for word in ("thirteen", "twenty", "fifty")] == [13, 20, 50]


@pytest.mark.parametrize(
    ("printed", "typed"),
    [("Lim-Dûl's Vault", "lim duls vault"), ("Æther Vial", "AETHER VIAL"), ("Minsc & Boo", "minsc and boo")],
)
def test_two_spellings_of_a_name_fold_alike(printed, typed):
    assert fold(printed) == fold(typed)


def test_a_blank_is_part_of_a_name():
    assert fold("_____ Goblin") != fold("Goblin")


@pytest.mark.parametrize(("one", "many"), [("Zombie Giant", "zombie giants"), ("Harpy", "harpies"), ("Wolf", "wolves")])
def test_a_name_folds_like_its_plural_with_its_words_apart(one, many):
    assert fold_words(one) == fold_words(many)
    assert len(fold_words(one).split()) == len(one.split())


def test_a_slip_of_the_fingers_is_forgiven_but_not_in_a_short_name():
    assert nearest("zombei", ["zombie", "vampire"]) == {"zombie"}
    assert nearest("bat", ["rat"]) == set()
