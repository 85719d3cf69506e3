"""A hero's unseen card that an effect puts onto the battlefield, and that they name afterwards."""

import pytest

from engine import actions as do
from engine import oracle, view
from tests.engine import say
from tests.engine.heroes.test_graveyard_abilities import cast
from tests.engine.heroes.test_picks import play
from tests.engine.table import REST, Table, creature, sorcery

OX, ELK = creature("Ox", "5/5"), creature("Elk", "3/3")
RETURN = "Return target creature card from your graveyard to the battlefield"
SOULS = sorcery(
    "Souls",
    "Return all creature cards from your graveyard to the battlefield. "
    "Each of them is a 1/1 Spirit with flying in addition to its other types.",
)
SEARCH = (
    "Search your library and/or graveyard for a creature card and put it onto the battlefield. "
    "If you search your library this way, shuffle. Creatures you control get +4/+4 until end of turn."
)


def table():
    return Table("gargoyle", REST, heroes=2)


def powers(game):
    return {each.card.name: each.power for each in view.hero_cards(game.game)}


@pytest.mark.parametrize(
    ("text", "power"),
    [
        (SOULS.text, 1),
        (SEARCH, 9),
        (f"{RETURN} with a +1/+1 counter on it.", 6),
        (f"{RETURN}. Put two +1/+1 counters on it.", 7),
    ],
)
def test_it_has_what_the_spell_did_to_it(text, power):
    game = cast(table(), sorcery("Call", text))
    cast(game, ELK, hero=2)
    assert powers(cast(game, OX, "Yes")) == {"Ox": power, "Elk": 3}


def test_a_card_that_is_cast_afterwards_is_as_printed_and_the_asking_can_be_stopped():
    game = cast(cast(table(), SOULS), OX, "stop asking")
    assert powers(cast(game, ELK)) == {"Ox": 5, "Elk": 3}


def test_it_was_not_cast_and_only_one_card_is_waited_for():
    fan = creature("Fan", "1/1", "Whenever you cast a creature spell, put a +1/+1 counter on this creature.")
    game = cast(cast(table(), fan), sorcery("Call", f"{RETURN}."))
    assert powers(cast(game, OX, "Yes"))["Fan"] == 1
    assert powers(cast(game, ELK))["Fan"] == 2


def test_one_that_is_first_named_in_a_later_attack_has_its_changes():
    game = cast(table(), SOULS)
    game.do(do.Next())
    while game.game.phase != "heroes":
        game.do(do.Next())
    before = len(game.game.zones.library)
    play(game, say.attack("Ox", cards={"Ox": oracle.read(OX, hero=True)}), "Yes")
    assert len(game.game.zones.library) == before - 1


def test_one_that_is_first_named_as_a_blocker_has_its_changes():
    game = cast(Table("gargoyle", creature("Ogre", "4/4"), REST, heroes=2).put("top 1"), SOULS)
    while game.game.phase != "attack":
        game.do(do.Next())
    play(game, say.block("Ogre by Ox", cards={"Ox": oracle.read(OX, hero=True)}), "Yes")
    game.do(do.Next())
    assert "Ogre" in [tile.card.name for tile in view.tiles(game.game)]
