"""Landfall, amass, owners, and what survives a destruction."""

import pytest

from engine import actions as do
from engine import events
from tests.engine import say
from tests.engine.table import REST, Table, card, creature, enchantment, sorcery

GOD, OGRE = creature("God", "4/4", "Indestructible"), creature("Ogre", "5/5")


def table(*board, heroes=1):
    game = Table("gargoyle", *board, REST, fronts=False, heroes=heroes)
    return game.put(f"top {len(board)}") if board else game


@pytest.mark.parametrize(
    ("then", "gained", "apes"),
    [
        ("You gain life equal to their total power.", 9, 0),
        ("For each creature destroyed this way, its controller creates a 3/3 green Ape creature token.", 0, 1),
    ],
)
def test_one_of_several_targets_that_survives_is_among_them_but_was_not_destroyed(then, gained, apes):
    game = table(GOD, OGRE)
    before = game.life
    game.cast(sorcery("Cull", f"Destroy two target creatures. {then}"), "God; Ogre")
    assert (game.life - before, game.number("Ape")) == (gained, apes)
