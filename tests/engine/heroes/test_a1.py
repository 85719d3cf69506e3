"""The heroes' cards that need a number, all or part of which the bot knows."""

import pytest

from engine import actions as do
from engine import view
from engine.errors import Ambiguous
from tests.engine import say
from tests.engine.table import GIANT, REST, ZOMBIE, Table, card, creature, enchantment, sorcery


def table():
    return Table("gargoyle", (2, ZOMBIE), GIANT, REST, heroes=2, fronts=False).put("top 3")


def sizes(game, name):
    return [(each.power, each.toughness) for each in view.hero_cards(game.game) if each.card.name == name]


def test_a_teammates_attackers_count_unless_the_card_says_that_you_attack():
    boost = ", it gets +5/+5 until end of turn."
    game = table().cast(creature("Captain", "2/2", f"Whenever Captain and at least two other creatures attack{boost}"))
    game.cast(creature("Loner", "2/2", "Whenever you attack with three or more creatures, you gain 5 life."))
    life = game.cast(creature("Cub", "1/1"), hero=2).life
    game.do(say.attack("Captain; Loner; Bob's Cub"))
    assert (sizes(game, "Captain"), game.life) == ([(7, 7)], life)
