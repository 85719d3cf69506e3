"""What a hero's card brings up again and again does not wear the table out."""

import pytest

from engine.events import Remark
from tests.engine import say
from tests.engine.heroes.helpers import BEAR, KIN, MAKE_A_BEAR, at_forty_life, settled
from tests.engine.table import ZOMBIE, creature, enchantment, sorcery

PAYS = "Whenever a creature you control enters, you may pay {1}. If you do, "


def defaults(table, most=12):
    """Takes each question's default, up to so many, and returns them."""
    taken = []
    while (question := table.game.asking.question) and len(taken) < most:
        taken.append(question.default)
        table.next()
    return taken


def test_a_paid_option_that_keeps_setting_itself_off_comes_to_offer_no():
    table = at_forty_life().cast(enchantment("Den", f"{PAYS}{MAKE_A_BEAR}."))
    assert defaults(table.cast(KIN)) == [1, 1, 1, 0]
    assert defaults(table.cast(KIN)) == [1, 1, 1, 0]


def test_so_does_one_that_doubles_each_time():
    table = at_forty_life().cast(enchantment("Den", f"{PAYS}create two 1/1 green Elf creature tokens."))
    assert defaults(table.cast(KIN))[-1] == 0
    assert not table.game.asking.question


def test_paid_options_that_came_together_each_offer_yes():
    table = at_forty_life()
    for size in range(1, 6):
        table.cast(creature(f"Elf {size}", f"{size}/{size}"))
    text = "Whenever a creature you control attacks, you may pay {1}. If you do, put a +1/+1 counter on it."
    table.cast(enchantment("Drill", text)).do(say.attack("; ".join(f"Elf {size}" for size in range(1, 6))))
    assert defaults(table) == [1] * 5


def test_becoming_a_copy_for_good_offers_no():
    text = "At the beginning of your upkeep, you may have Mimic become a copy of target creature an opponent controls."
    table = at_forty_life(ZOMBIE).cast(creature("Mimic", "3/3", text))
    while not table.game.asking.question:
        table.next()
    assert defaults(table) == [0]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "At the beginning of combat on your turn, you may move a counter from target creature you control onto a "
            "second target creature you control.",
            "no counter to move",
        ),
        ("Morbid — At the beginning of each end step, if a creature died this turn, you gain 1 life.", "counts only"),
        (
            "At the beginning of each upkeep, if you control no Snakes, create a 0/0 black Snake creature token.",
            "no earlier Snake",
        ),
    ],
)
def test_a_card_tells_of_the_bots_limit_only_once(text, words):
    table = settled(at_forty_life().cast(KIN).cast(BEAR).cast(enchantment("Rite", text)))
    remarks = []
    while table.game.turn.hero_number < 4:
        remarks += [each for each in table.next().happened(Remark) if words in each.text]
    assert len(remarks) == 1


def test_a_spell_tells_of_it_each_time():
    dance = sorcery("Dance", "You gain 1 life for each instant and sorcery spell you've cast this turn.")
    table = at_forty_life().cast(dance)
    assert any("counts only" in each.text for each in table.cast(dance).happened(Remark))
