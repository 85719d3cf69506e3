"""Undeclared creatures that die of the bot's own orders count among the turn's deaths."""

import pytest

from tests.engine.heroes.helpers import WRATH, at_forty_life, cast
from tests.engine.table import sorcery

RITES = sorcery("Rites", "As an additional cost to cast this spell, sacrifice a creature.\nDraw two cards.")
MORBID = sorcery("Reap", "If a creature died this turn, you gain 5 life.")


def test_a_creature_that_paid_a_cost_has_died():
    assert cast(cast(at_forty_life(), RITES), MORBID).game.team.life == 45


@pytest.mark.parametrize("died", [0, 1])
def test_an_edict_may_have_found_no_creature(died):
    table = cast(at_forty_life(), sorcery("Edict", "Each player sacrifices a creature."))
    assert cast(table, MORBID, died).game.team.life == 40 + 5 * died


@pytest.mark.parametrize("died", [0, 3])
@pytest.mark.parametrize("wipe", [WRATH, sorcery("Blaze", "Blaze deals 2 damage to each creature.")])
def test_the_dead_of_a_wipe_are_asked_for_when_a_card_counts_them(wipe, died):
    count = sorcery("Count", "You gain 1 life for each creature that died this turn.")
    assert cast(cast(at_forty_life(), wipe), count, died).game.team.life == 40 + died


def test_nothing_is_asked_without_such_an_order():
    assert cast(at_forty_life(), MORBID).game.team.life == 40
