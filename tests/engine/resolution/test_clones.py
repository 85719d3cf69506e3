"""Permanents that enter as copies."""

from tests.engine.heroes.helpers import at_forty_life, sizes_of
from tests.engine.table import creature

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
