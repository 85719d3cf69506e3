"""The beginning of a combat of the heroes', and the tokens that it adds to their attack (H9)."""

from engine import actions as do
from engine.events import Remark
from tests.engine import say
from tests.engine.heroes.helpers import (
    BEAR,
    KIN,
    at_forty_life,
    cast,
    dealt,
    facing,
    facing_a_giant,
    mine,
    next_turn,
    play,
    relic,
    settle,
)
from tests.engine.table import ZOMBIE, card, creature, enchantment, sorcery

DRILL = enchantment(
    "Drill", "At the beginning of combat on your turn, put a +1/+1 counter on each creature you control."
)
AGAIN = sorcery("Again", "After this main phase, there is an additional combat phase.")
BOSS = creature(
    "Boss",
    "2/2",
    "At the beginning of combat on your turn, create a 1/1 red Goblin creature token. "
    "That token gains haste until end of turn and attacks this combat if able.",
)


def test_a_combat_trigger_counts_what_was_cast_before_the_attack():
    text = "At the beginning of combat on your turn, double the power of each creature you control until end of turn."
    table = cast(cast(facing_a_giant(), BEAR), enchantment("Growth", text)).until("heroes")
    cast(table, sorcery("Pump", "Target creature gets +3/+3 until end of turn."), target="Bear")
    assert mine(play(table, say.attack("Bear")), "Bear").power == 10


def test_a_late_beginning_of_combat_comes_before_attack_triggers():
    raid = "Whenever Raider attacks, create a 1/1 red Goblin creature token that's tapped and attacking."
    drum = "At the beginning of combat on your turn, creatures you control get +1/+0 until end of turn."
    table = facing(ZOMBIE).cast(creature("Raider", "1/1", raid)).cast(card("Drum", "Artifact", text=drum))
    before = len(table.game.zones.library)
    settle(table.do(say.attack("Raider")))
    assert before - len(table.game.zones.library) == 3


def test_an_extra_combat_has_a_beginning_of_its_own():
    table = facing(ZOMBIE).cast(BEAR).cast(KIN).cast(DRILL).cast(AGAIN)
    assert dealt(table, "Bear") == 3
    assert dealt(table, "1/1", 1) == 1  # This is still the first combat.
    assert dealt(table, "Kin") == 5
    assert dealt(table, "1/1") == 1
    assert mine(table.until("heroes"), "Bear").power == 5


def test_an_extra_combat_without_an_attack_begins_as_the_turn_ends():
    table = facing(ZOMBIE).cast(BEAR).cast(DRILL).cast(AGAIN).cast(AGAIN)
    assert mine(table.until("attack"), "Bear").power == 5


def test_extra_combats_that_give_each_other_stop_as_the_turn_ends():
    text = "At the beginning of combat on your turn, after this phase, there is an additional combat phase."
    table = facing(ZOMBIE).cast(BEAR).cast(DRILL).cast(enchantment("Forever", text))
    assert [dealt(table, "Bear"), dealt(table, "Bear"), dealt(table, "Bear")] == [3, 4, 5]
    assert mine(table.until("attack"), "Bear").power == 6


def test_a_creature_that_attacks_again_is_likely_in_an_extra_combat():
    table = facing(ZOMBIE).cast(BEAR).cast(DRILL)
    assert [dealt(table, "Bear"), dealt(table, "Bear"), dealt(table, "Bear", 1)] == [3, 4, 4]


def test_an_attacker_that_gains_vigilance_as_combat_begins_does_not_tap():
    text = "At the beginning of combat on your turn, creatures you control gain vigilance until end of turn."
    table = facing_a_giant().cast(KIN).cast(enchantment("Drill", text))
    assert (dealt(table, "Kin"), mine(table, "Kin").tapped) == (3, False)


def test_a_token_made_as_combat_begins_has_missed_that_beginning_of_combat():
    bell = "At the beginning of combat on your turn, you gain 1 life."
    mirror = "At the beginning of combat on your turn, create a token that's a copy of enchanted creature."
    table = at_forty_life().cast(creature("Monk", "1/1", bell))
    table.cast(card("Mirror", "Enchantment — Aura", text=f"Enchant creature\n{mirror}"), "Monk")
    next_turn(table)
    assert table.life == 43  # one Monk last turn, and two in this one
    dealt(table, "2/2")
    assert table.life == 43


def test_new_tokens_join_the_attack_beside_older_ones_of_their_kind():
    knights = "two 2/2 red Knight creature tokens with haste."
    table = at_forty_life().cast(sorcery("Muster", f"Create {knights}"))
    table.cast(enchantment("Horn", f"At the beginning of combat on your turn, create {knights}"))
    before = len(table.game.zones.library)
    assert before - len(table.do(say.attack("2 Knights")).next(2).game.zones.library) == 8


def test_like_hasty_tokens_that_were_made_apart_all_join_the_attack():
    make = "create a 2/2 red Imp creature token with haste"
    table = facing().cast(KIN).cast(relic(f"At the beginning of combat on your turn, {make}, then {make}."))
    assert dealt(table, "Kin") == 7


def test_a_combat_trigger_with_a_payment_waits_for_what_is_cast_before_the_attack():
    text = "you may pay {2}. If you do, put a +1/+1 counter on each creature you control."
    table = facing().cast(relic(f"At the beginning of combat on your turn, {text}"))
    next_turn(table)
    assert dealt(table.cast(KIN), "Kin", 1) == 4


def test_an_attack_takes_the_token_that_must_attack_before_an_older_one():
    make = "Create a 1/1 red Goblin creature token."
    table = cast(facing(ZOMBIE), sorcery("Muster", make))
    cast(table, sorcery("Goad", f"{make} That token gains haste until end of turn and attacks this turn if able."))
    assert dealt(table, "Goblin") == 1
    assert not [each for each in table.happened(Remark) if "must attack" in each.text]


def test_an_extra_combat_is_not_taken_for_the_first_of_the_turn():
    text = (
        "Haste\nWhenever this creature attacks, if it's the first combat phase of the turn, untap it. "
        "After this phase, there is an additional combat phase."
    )
    table = cast(facing(), creature("Fury", "2/2", text))
    assert [settle(table.do(say.attack("Fury")))[-1].default for _ in range(2)] == [1, 0]


def test_a_token_that_must_attack_does_so_if_it_comes_as_the_turn_ends():
    table = at_forty_life()
    next_turn(table)
    before = len(cast(table, BOSS).game.zones.library)
    next_turn(table)
    assert (table.game.turn.number, before - len(table.game.zones.library)) == (2, 2)  # One card was flipped.


def test_the_table_is_told_that_a_late_token_attacks():
    (remark,) = cast(at_forty_life(), BOSS).next().happened(Remark)
    assert "Goblin has to attack" in remark.text


def test_a_late_token_adds_nothing_to_an_attack_that_was_given_as_a_number():
    table = at_forty_life()
    next_turn(table)
    before = len(cast(table, BOSS).do(do.DamageHorde(5)).game.zones.library)
    (remark,) = table.next().happened(Remark)
    assert before - len(table.game.zones.library) == 1  # One card was flipped.
    assert "Goblin had to attack" in remark.text


def test_the_table_is_told_when_the_beginning_of_combat_changes_a_size_that_it_gave():
    growth = "At the beginning of each combat, double the power and toughness of each creature you control"
    table = at_forty_life().cast(enchantment("Growth", f"{growth} until end of turn."))
    remarks = [each.text for each in table.do(say.attack("3/3")).happened(Remark)]
    assert any("The 3/3 is 6/6 once it attacks" in text for text in remarks)


def test_a_boost_to_all_attackers_is_not_given_again_in_an_extra_combat():
    table = at_forty_life().cast(creature("Cub", "1/1", "Haste"))
    table.cast(sorcery("Blast", "Attacking creatures get +2/+0 until end of turn."))
    assert [dealt(table, "Cub"), dealt(table, "Cub")] == [3, 3]
