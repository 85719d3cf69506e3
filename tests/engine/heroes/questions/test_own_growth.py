"""A creature that combat is the first to name, whose own text may have changed its size before then."""

import pytest

from engine import events, oracle
from tests.engine import say
from tests.engine.heroes.helpers import at_forty_life
from tests.engine.table import creature


def is_warned(table, text):
    cards = {"Monk": oracle.read(creature("Monk", "2/2", text), hero=True)}
    happened = table.do(say.attack("Monk", cards=cards)).events
    return any("own text" in event.text for event in happened if isinstance(event, events.Remark))


@pytest.mark.parametrize(
    "text",
    [
        "Prowess",
        "Devour 2",
        "When this creature enters, you may exile target nontoken creature.\n"
        "This creature gets +X/+Y, where X is the exiled creature card's power and Y is its toughness.",
        "This creature enters with two +1/+1 counters on it.",
        "Whenever a card is put into an opponent's graveyard from anywhere, put a +1/+1 counter on this creature.",
    ],
)
def test_the_hero_is_told_once_that_it_may_have_another_size(text):
    table = at_forty_life()
    assert is_warned(table, text)
    assert not is_warned(table, text)


@pytest.mark.parametrize(
    "text",
    [
        "Whenever this creature attacks, it gets +2/+0 until end of turn.",
        "Whenever you cast a spell, this creature gains flying until end of turn.",
        "{2}: This creature gets +1/+0 until end of turn.",
    ],
)
def test_nothing_is_said_of_a_size_that_has_not_changed_by_itself(text):
    assert not is_warned(at_forty_life(), text)
