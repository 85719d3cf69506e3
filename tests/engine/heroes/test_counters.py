"""Counters that the heroes' cards put on, move and look at."""

from tests.engine.heroes.helpers import BEAR, at_forty_life, cast, mine
from tests.engine.table import enchantment, sorcery

ARM = sorcery("Arm", "Put a +1/+1 counter and a shield counter on target creature.")


def counters_of(table, name):
    return dict(mine(table, name).counters)


def test_counters_of_two_kinds_that_go_on_together_trigger_once():
    table = cast(at_forty_life().cast(BEAR), ARM, target="Bear")
    cast(table, enchantment("Pride", "Whenever you put one or more counters on a creature, you gain 1 life."))
    cast(table, sorcery("Spread", "Proliferate."))
    assert (counters_of(table, "Bear"), table.life) == ({"+1/+1": 2, "shield": 2}, 41)
