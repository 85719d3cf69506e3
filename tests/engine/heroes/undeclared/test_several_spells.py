"""One report of several spells, which were cast one after another."""

from engine import actions as do
from engine import view
from tests.engine.heroes.helpers import cast, facing, play, relic, sizes, told, use
from tests.engine.table import creature


def report_two(table, *answers):
    return play(table, do.Report(view.watches(table.game)[0].key, 2), *answers)


def test_the_first_spell_raises_the_mana_value_that_the_second_needs():
    text = (
        "Whenever you cast an instant or sorcery spell with mana value greater than the number of experience counters "
        "you have, you get an experience counter."
    )
    table = report_two(cast(facing(), creature("Adept", "2/2", text)))
    assert "greater than 1" in view.watches(table.game)[0].label


def test_one_mana_copies_one_spell():
    text = (
        "{T}: Add {R}. When that mana is spent to cast a red instant or sorcery spell, copy that spell and you may "
        "choose new targets for the copy."
    )
    table = cast(facing(), relic(text))
    use(table, "Relic")
    assert told(report_two(table, 1)) == ["copy that spell"]


def test_each_spell_has_its_own_mana_value():
    text = (
        "Whenever you cast an instant or sorcery spell, this creature gets +X/+0 until end of turn, where X is that "
        "spell's mana value."
    )
    assert sizes(report_two(cast(facing(), creature("Cyclops", "0/8", text)), 3, 5))["Cyclops"] == (8, 8)
