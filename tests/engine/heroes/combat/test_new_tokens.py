"""Tokens that a hero's triggers make, and the other triggers that should see them (H5, H9)."""

from engine import actions as do
from engine.events import LeftByHand
from tests.engine import say
from tests.engine.heroes.helpers import at_forty_life, cast, casting, next_turn, settle, sizes, sizes_of
from tests.engine.table import creature, enchantment, sorcery

CAPTAIN = creature("Captain", "3/3", "Mobilize 1")
RALLY = enchantment(
    "Rally", "Whenever a creature you control enters, creatures you control get +1/+1 until end of turn."
)
SINGER = creature(
    "Singer",
    "3/3",
    "Whenever this creature attacks, for each creature token you control that entered this turn, "
    "create a tapped and attacking token that's a copy of that token.",
)


def ready(*cards):
    table = at_forty_life()
    for each in cards:
        cast(table, each)
    next_turn(table)
    return table


def by_hand(table, attackers, hero=1):
    """Attacks with the likely answers, and returns the names of the cards that are marked as done by hand."""
    events = [*table.do(say.attack(attackers, hero=hero)).events]
    while table.game.asking.question or table.game.stack.items:
        events += table.do(do.Next()).events
    return [each.source for each in events if isinstance(each, LeftByHand)]


def test_an_attacker_that_copies_tokens_is_marked_if_a_later_part_makes_one():
    table = ready(SINGER, CAPTAIN)
    assert (by_hand(table, "Singer"), by_hand(table, "Captain")) == ([], ["Singer"])


def test_it_is_not_marked_if_it_has_seen_the_token():
    table = ready(SINGER, CAPTAIN)
    assert by_hand(table, "Singer; Captain") == by_hand(table, "2/2") == []
    next_turn(table)
    assert by_hand(table, "Captain") == by_hand(table, "Singer") == []


def test_a_boost_that_a_new_token_sets_off_is_too_late_for_an_earlier_size():
    table = ready(CAPTAIN, RALLY)
    assert (by_hand(table, "2/2"), by_hand(table, "Captain")) == ([], ["Rally"])


def test_an_earlier_token_does_not_hide_the_size_that_attacked_beside_it():
    chief = creature(
        "Chief", "2/2", "Whenever this creature attacks, creatures you control get +1/+0 until end of turn."
    )
    table = ready(CAPTAIN, chief)
    by_hand(table, "Captain; 2/2")
    assert "Chief" in by_hand(table, "Chief")


def test_fabricated_tokens_come_before_a_boost_that_triggers_with_them():
    table = cast(cast(at_forty_life(), RALLY), creature("Smith", "1/1", "Fabricate 2"), 0)
    assert sizes_of(table, "Servo") == [(4, 4)]


def test_an_undeclared_token_that_an_order_takes_as_a_token_needs_no_report():
    drover = creature(
        "Drover", "1/1", "Whenever a creature token leaves the battlefield, put a +1/+1 counter on Drover."
    )
    table = cast(at_forty_life(), drover)
    settle(table.do(casting(sorcery("Offering", "Sacrifice a creature token."))))
    assert sizes(table)["Drover"] == (2, 2)


def test_a_replacement_is_marked_when_the_token_would_copy_an_undeclared_creature():
    visit = enchantment(
        "Visit",
        "If one or more creature tokens would be created under your control, "
        "that many 4/4 white Angel creature tokens with flying are created instead.",
    )
    table = ready(visit).do(casting(sorcery("Twin", "Create a token that's a copy of target creature you control.")))
    assert [each.source for each in table.events if isinstance(each, LeftByHand)] == ["Visit"]
