"""An attack by an undeclared creature, which a hero reports for a card that watches it."""

from engine import actions as do
from engine import events, view
from tests.engine.heroes.helpers import at_forty_life, settled, use
from tests.engine.table import card


def test_a_hero_is_told_to_add_the_damage_of_a_token_that_enters_attacking():
    text = "Whenever equipped creature attacks, create a 2/2 white Knight creature token that's attacking.\nEquip {3}"
    table = settled(use(at_forty_life().cast(card("Rosette", "Artifact — Equipment", text=text)), "Rosette"))
    happened = table.do(do.Report(view.watches(table.game)[0].key)).events
    assert any("Add its damage" in event.text for event in happened if isinstance(event, events.Remark))
