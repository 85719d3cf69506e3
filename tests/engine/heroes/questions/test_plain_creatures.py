"""What a size leaves open about a hero's creature is asked when a card minds it."""

from tests.engine import say
from tests.engine.heroes.helpers import at_forty_life, dealt, questions
from tests.engine.table import enchantment

INK = enchantment(
    "Ink", "Whenever a creature you control with a +1/+1 counter on it attacks, each opponent loses 1 life."
)


def test_an_attacker_that_is_given_by_size_may_have_a_counter():
    assert dealt(at_forty_life().cast(INK), "4/4; 2/2", 1, 0) == 7


def test_a_declared_plain_creature_has_only_the_counters_that_the_bot_has_seen():
    table = at_forty_life().cast(INK).do(say.declare("2 1/1 Soldiers"))
    assert not questions(table.do(say.attack("2 Soldiers")))
