"""Heroes' cards with soulbond, gifts, clashes and earthbending, and options that they may turn down."""

import pytest

from engine import oracle, view
from engine.errors import Ambiguous
from tests.engine import say
from tests.engine.heroes.test_keywords_and_own_text import KILL, KIN, mine, relic, settle, start, use
from tests.engine.table import creature, sorcery


def cast(table, spell, *answers, target=""):
    return settle(table.do(say.cast(oracle.read(spell, hero=True), target)), *answers)


def with_kin():
    table = start()
    cast(table, KIN)
    return table


def next_turn(table):
    settle(table.next())
    while table.game.phase != "heroes":
        settle(table.next())


def test_a_partner_that_comes_straight_back_can_be_paired_again():
    table = with_kin()
    text = "Soulbond\nAs long as this creature is paired with another creature, each of those creatures gets +2/+2."
    cast(table, creature("Mate", "1/1", text), 1, 1)
    blink = sorcery("Blink", "Exile target creature you control, then return it to the battlefield under your control.")
    cast(table, blink, 1, target="Kin")
    assert [mine(table, name)[0].power for name in ("Kin", "Mate")] == [5, 3]


def test_a_dead_creature_returns_in_a_later_turn():
    table = start()
    text = "When this creature dies, return it to the battlefield at the beginning of your next upkeep."
    cast(table, creature("Weed", "2/2", text))
    cast(table, KILL, target="Weed")
    assert not mine(table, "Weed")
    next_turn(table)
    assert mine(table, "Weed")


def test_a_gift_that_is_not_promised_has_its_price():
    table = with_kin()
    text = "Gift a Food\nDestroy target creature. If the gift wasn't promised, you lose 2 life."
    before = table.life
    cast(table, sorcery("Hunger", text), target="Zombie")
    assert table.life == before - 2


def test_a_creature_of_the_hordes_is_not_put_into_your_graveyard():
    table = start()
    text = (
        "Destroy all creatures. Return a creature card put into your graveyard this way to the battlefield under "
        "your control."
    )
    cast(table, sorcery("Fall", text))
    assert not view.hero_cards(table.game)


def test_a_hero_says_who_won_a_clash():
    text = (
        "Target creature you control gains protection from the color of your choice until end of turn. "
        "Clash with an opponent. If you win, you gain 3 life."
    )
    table = with_kin()
    before = table.life
    asked = table.refuse(say.cast(oracle.read(sorcery("Ward", text), hero=True), "Kin"), Ambiguous)
    assert settle(table.do(asked.options[0][1]), 1) == ["Is it true that you win the clash?"]
    assert table.life == before + 3


def test_the_earthbent_land_is_not_that_creature():
    table = with_kin()
    cast(table, relic("Whenever a nonland creature you control dies, earthbend X, where X is that creature's power."))
    cast(table, KILL, 3, target="Kin")
    assert mine(table, "Land")[0].power == 3


def test_a_hero_may_decline_to_damage_their_own_creature():
    table = start()
    cast(table, creature("Rager", "1/1", "{1}: You may have this creature deal 1 damage to itself."))
    assert settle(use(table, "Rager"), 0)
    assert mine(table, "Rager")


def test_a_hero_may_decline_to_move_counters():
    table = with_kin()
    text = (
        "This artifact enters with a +1/+1 counter on it.\n{1}: You may move all counters from Relic onto target "
        "creature."
    )
    cast(table, relic(text))
    assert settle(use(table, "Relic", target="Kin"), 0)
    assert mine(table, "Kin")[0].power == 3


@pytest.mark.parametrize(
    "text",
    [
        "As an additional cost to cast this spell, you may remove any number of +1/+1 counters from among creatures "
        "you control. This spell costs {2} less to cast for each counter removed this way.",
        "Whenever one or more creatures that are enchanted by an Aura you control attack, you gain 1 life.",
        "Max speed — If a source you control would deal damage to an opponent, it deals that much damage plus 1 "
        "instead.",
        "{1}: Exile the top card of your library. You may play that card this turn. When you play a card this way, "
        "you gain 2 life.",
    ],
)
def test_what_the_bot_would_miss_is_left_by_hand(text):
    assert oracle.read(relic(text), hero=True).by_hand
