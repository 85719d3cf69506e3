"""Which side's permanent a typed name means."""

from tests.engine.table import GIANT, REST, Table, creature, sorcery


def test_a_heros_card_that_fits_comes_before_a_misspelling_on_the_hordes_side():
    game = Table("gargoyle", GIANT, REST, fronts=False).put("top 1")
    game.cast(creature("Wall of Mud", "0/4", kind="Wall")).cast(sorcery("Kill", "Destroy target creature."), "Wall")
    assert (game.declared, game.number("Zombie Giant")) == ([], 1)
