"""Cards that are conjured, or changed perpetually."""

import pytest

from engine import events, oracle
from tests.engine.oracle.test_effects_played import game, resolved
from tests.engine.table import CORPSE, ZOMBIE, creature, sorcery


def test_a_perpetual_change_outlasts_a_death():
    ghoul = creature("Ghoul", "1/1", "When this creature enters, it perpetually gets +1/+1 and gains flying.")
    table = resolved(ghoul).destroy("ghoul").put("ghoul", "graveyard")
    assert table.sizes("Ghoul") == {(3, 3): 1} and "flying" in table.tiles("Ghoul")[0].keywords


def test_a_card_is_followed_through_its_change():
    text = (
        "When this creature dies, it perpetually gets -1/-1. "
        "Then if its toughness is 1 or greater, return it to the battlefield under its owner's control."
    )
    table = game(creature("Husk", "2/2", text), play=1).destroy("husk")
    assert table.sizes("Husk") == {(1, 1): 1}
    assert not table.destroy("husk").number("Husk") and table.zone("graveyard") == ["Husk"]


def test_cards_in_the_library_change_where_they_lie():
    spell = sorcery(
        "Brood",
        'Creature cards in your library perpetually gain "When this creature dies, each opponent loses 2 life."',
    )
    table = resolved(spell, CORPSE, ZOMBIE)
    assert table.zone("library")[:3] == ["Walking Corpse", "Zombie", "Rock"]
    assert table.put("top 2").destroy("all creatures").life == 36


def test_a_made_token_gains_only_keywords():
    make = "Create two 1/1 black Rat creature tokens. Creatures you control perpetually "
    table = resolved(sorcery("Swarm", f"{make}get +1/+0 and gain menace."))
    assert table.sizes("Rat") == {(2, 1): 2} and "menace" in table.tiles("Rat")[0].keywords
    table = resolved(sorcery("Swarm", f'{make}gain "When this creature dies, draw a card."'))
    assert table.happened(events.LeftByHand)


def test_a_counted_size_keeps_its_bonus():
    text = "This creature's power and toughness are each equal to the number of creatures you control."
    spell = sorcery("Boon", "Creatures you control perpetually get +2/+2.")
    assert resolved(creature("Mob", "*/*", text), spell, play=1).sizes("Mob") == {(3, 3): 1}


@pytest.mark.parametrize(
    "text",
    [
        "Tap target creature. It perpetually gets -1/-1.",
        'Creatures you control perpetually gain "This creature hums a tune."',
        "Conjure a duplicate of target creature into your hand.",
    ],
)
def test_what_may_be_a_heros_or_is_not_understood_is_left_by_hand(text):
    assert oracle.read(sorcery("Hex", text)).by_hand


def test_a_duplicate_leaves_its_original_in_place():
    spell = sorcery("Mirror", "Conjure a duplicate of target creature you control onto the battlefield.")
    table = resolved(CORPSE, spell, play=1)
    assert table.number("Walking Corpse") == 2 and not table.zone("exile")
    assert table.destroy("all creatures").zone("graveyard").count("Walking Corpse") == 2


def test_a_card_that_conjures_itself_waits_in_the_hand():
    table = resolved(
        creature("Herald", "1/1", "When this creature enters, conjure a card named Herald into your hand.")
    )
    assert (table.number("Herald"), table.zone("hand")) == (1, ["Herald"])
