"""A "may" that could leave a hero worse off is theirs to turn down (H13)."""

import pytest

from engine import view
from tests.engine.heroes.helpers import DREAMS, KIN, OGRE, cast, dealt, facing, questions, settled, sizes
from tests.engine.table import creature, enchantment, sorcery


def board(table):
    hordes = [(tile.card.name, tile.count) for tile in view.tiles(table.game)]
    return hordes, sizes(table), table.life, table.game.lasting, table.todo


@pytest.mark.parametrize(
    "option",
    [
        "have this creature become a copy of target creature.",
        "put a -1/-1 counter on a creature you control. If you do, you gain 1 life.",
        "have it deal 1 damage to each creature.",
        "have it deal 2 damage to you. If you do, create a 2/2 green Bear creature token.",
        "have it fight target creature you don't control.",
        "switch this creature's power and toughness until end of turn.",
        "have target opponent gain control of target permanent you control.",
        "tap it. If you do, you gain 1 life.",
        "draw two cards. If you do, you lose 2 life.",
        "have it get +4/+0 until end of turn. If you do, sacrifice it at the beginning of the next end step.",
    ],
)
def test_a_may_with_a_drawback_can_be_turned_down(option):
    table, untouched = (settled(facing(OGRE).cast(KIN)) for _ in range(2))
    cast(table, creature("Imp", "2/1", f"When this creature enters, you may {option}"), 0)
    assert board(table) == board(cast(untouched, creature("Imp", "2/1")))


@pytest.mark.parametrize(("answer", "damage"), [(0, 3), (1, 0)])
def test_a_hero_chooses_between_a_card_and_their_creatures_damage(answer, damage):
    text = (
        "Whenever this creature attacks and isn't blocked, you may draw a card. "
        "If you do, this creature assigns no combat damage this turn."
    )
    assert dealt(cast(facing(), creature("Snake", "3/3", text)), "Snake", answer) == damage


def test_a_token_that_will_not_stay_is_made_without_asking():
    text = (
        "When this creature enters, you may create a 2/2 green Bear creature token. "
        "If you do, sacrifice that token at the beginning of the next end step."
    )
    table = facing().cast(creature("Imp", "2/1", text))
    assert not questions(table)
    assert "Bear" in table.declared


SWARM = enchantment("Swarm", "Whenever you cast an instant or sorcery spell, you may copy that spell.")


@pytest.mark.parametrize(
    "text", ["Spell deals 2 damage to each creature.", "You gain 5 life and you lose 1 life.", "Draw two cards."]
)
def test_the_copy_of_a_spell_with_a_drawback_can_be_turned_down(text):
    table, untouched = (settled(facing(OGRE, DREAMS).cast(KIN)) for _ in range(2))
    cast(cast(table, SWARM), sorcery("Spell", text), 0)
    cast(cast(untouched, enchantment("Swarm", "")), sorcery("Spell", text))
    assert board(table) == board(untouched)


def test_a_copy_that_makes_each_player_sacrifice_is_asked_about():
    table = cast(facing(OGRE), SWARM).cast(sorcery("Blood", "Each player sacrifices a creature."))
    assert "copy that spell" in questions(table)[0]


def test_a_spell_with_no_drawback_but_its_cost_is_copied_without_asking():
    table = cast(facing(OGRE), SWARM)
    before = table.life
    cast(table, sorcery("Balm", "As an additional cost to cast this spell, pay 1 life.\nYou gain 3 life."))
    assert table.life - before == 5
