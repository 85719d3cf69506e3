"""Permanents that enter as copies."""

from engine import oracle
from tests.engine import say
from tests.engine.heroes.helpers import BEAR, KIN, at_forty_life, cast, play, sizes_of
from tests.engine.table import creature, enchantment

EGO = creature(
    "Ego",
    "0/0",
    "You may have this creature enter as a copy of any creature on the battlefield, "
    "except it enters with X additional +1/+1 counters on it.",
    cost="{X}{G}",
)


def test_the_x_paid_for_a_clone_is_not_that_of_the_card_it_copies():
    hydra = creature("Hydra", "0/0", "This creature enters with X +1/+1 counters on it.", cost="{X}")
    table = at_forty_life().cast(hydra, x=1).cast(EGO, "Hydra", x=3)
    assert sizes_of(table, "Hydra") == [(1, 1), (3, 3)]


def test_a_copy_of_an_undeclared_card_does_not_die_and_is_cast_once():
    tally = enchantment(
        "Tally", "Whenever a creature dies, you gain 10 life.\nWhenever you cast a spell, you gain 1 life."
    )
    table = cast(at_forty_life().cast(BEAR), tally)
    play(table, say.cast(oracle.read(EGO, hero=True), x=2), "Something else")
    cast(table, KIN, "Yes")
    assert (table.game.team.life, sizes_of(table, "Kin")) == (41, [(5, 5)])


def test_a_clone_with_a_body_is_on_the_board_only_if_it_copies_nothing():
    mimic = creature("Mimic", "2/3", "You may have this creature enter as a copy of a creature you control.")
    assert sizes_of(cast(at_forty_life(), mimic, "Nothing"), "Mimic") == [(2, 3)]
    assert not sizes_of(cast(at_forty_life(), mimic, "Something else"), "Mimic")
