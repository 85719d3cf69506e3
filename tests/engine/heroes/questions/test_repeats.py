"""One answer stands for a run of like questions."""

import pytest

from engine import actions as do
from engine import view
from tests.engine.heroes.helpers import at_forty_life, cast, facing, play, questions
from tests.engine.table import ZOMBIE, creature, sorcery

WRATH = sorcery("Wrath", "Destroy all creatures.")
IMAGE = creature("Image", "2/2", "When Image becomes the target of a spell or ability, sacrifice it.")


def mourner(name, kind):
    return creature(name, "1/1", f"Whenever another {kind} you control dies, you gain 1 life.", kind="Human")


@pytest.mark.parametrize("wipe", [WRATH, sorcery("Quake", "Quake deals 3 damage to each creature.")])
@pytest.mark.parametrize(("answers", "asked"), [((0,), 1), ((2, 0), 2), ((2, 2, 1), 3)])
def test_a_wipe_asks_about_the_widest_kind_of_death_first_and_stops_at_none(wipe, answers, asked):
    table = at_forty_life()
    for name, kind in (("Lord", "black Zombie"), ("Priest", "Zombie"), ("Artist", "creature")):
        cast(table, mourner(name, kind))
    assert len(questions(table.cast(wipe), *answers)) == asked
    assert table.life == 40 + 2 + sum(answers)


def test_none_of_one_heros_creatures_says_nothing_of_anothers():
    table = facing(heroes=2)
    cast(cast(table, mourner("Artist", "creature")), mourner("Priest", "Zombie"), hero=2)
    assert "Zombies" in questions(table.cast(WRATH), 0)[-1]


@pytest.mark.parametrize(("any_left", "asked"), [(0, 2), (1, 6)])
def test_a_sweep_that_comes_again_and_again_stops_asking_heroes_who_have_nothing_undeclared(any_left, asked):
    text = (
        "When Girl enters, each other creature gets -1/-1 until end of turn. Whenever a creature dies this turn, "
        "each creature other than Girl gets -1/-1 until end of turn."
    )
    table = at_forty_life(*(creature(f"Size{'x' * size}", f"{size}/{size}") for size in (1, 2, 3, 4)))
    assert len(questions(table.cast(creature("Girl", "4/4", text)), 0, any_left)) == asked
    assert not view.tiles(table.game)


@pytest.mark.parametrize(("answers", "milled", "zombies"), [((9,), 9, 1), ((7, "Zombie", "Zombie"), 7, 0)])
def test_a_hero_says_once_how_many_like_triggers_deal_their_damage_to_the_horde(answers, milled, zombies):
    text = "Whenever another creature you control dies, Priest deals 1 damage to any target."
    table = cast(at_forty_life(ZOMBIE), creature("Priest", "2/4", text))
    before = len(table.game.zones.library)
    play(table, do.Report("died", 9), *answers)
    assert (before - len(table.game.zones.library), table.number("Zombie")) == (milled, zombies)


@pytest.mark.parametrize(
    "printed",
    [
        sorcery("Zap", "Destroy up to one target creature. You gain 1 life."),
        creature("Hunter", "1/1", "When Hunter enters, destroy up to one target creature. You gain 1 life."),
    ],
)
def test_no_target_is_chosen_once_though_a_card_watches_for_targets(printed):
    table = cast(cast(at_forty_life(ZOMBIE), IMAGE), printed, "None")
    assert (table.life, table.number("Zombie")) == (41, 1)
