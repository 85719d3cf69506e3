"""Conditions and amounts: a party, the mana spent, life totals and the memory of a turn, each on a made-up card."""

from itertools import combinations, permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import oracle
from tests.engine import say
from tests.engine.rules.test_fine_points import board
from tests.engine.rules.test_wider_text import resolved
from tests.engine.table import CORPSE, GIANT, Table, card, creature, enchantment, sorcery

ROLES = ("Cleric", "Rogue", "Warrior", "Wizard")
ROCKS = (40, card("Rock", "Artifact"))
KINDS = [" ".join(roles) for size in (1, 2, 4) for roles in combinations(ROLES, size)]


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*KINDS, "Zombie"]), min_size=1, max_size=5))
def test_each_creature_fills_one_role_in_a_party(kinds):
    members = [creature(f"Member {n}", "1/1", kind=kind) for n, kind in enumerate(kinds)]
    casts = permutations([*kinds, "", "", ""], 4)
    largest = max(sum(role in kind for role, kind in zip(ROLES, cast, strict=True)) for cast in casts)
    toll = sorcery("Toll", "Each opponent loses X life, where X is the number of creatures in your party.")
    assert resolved(toll, *members).life == 40 - largest


def test_mana_spent_is_the_cost_of_each_one_that_was_cast():
    text = "This creature enters with a number of +1/+1 counters on it equal to the amount of mana spent to cast it."
    ooze = creature("Ooze", "1/1", text, value=3, token=True)
    assert board(ooze).sizes("Ooze") == {(1, 1): 1}
    assert Table("vampire", (2, ooze), ROCKS).until("attack").sizes("Ooze") == {(4, 4): 2}


@pytest.mark.parametrize(("value", "life"), [(4, 39), (5, 37)])
def test_a_trigger_sees_how_much_a_spell_cost(value, life):
    text = (
        "Whenever you cast a sorcery spell, each opponent loses 1 life. If five or more mana was spent to cast that "
        "spell, each opponent loses 2 life."
    )
    assert resolved(sorcery("Chant", "Scry 1.", value=value), enchantment("Opus", text)).life == life


@pytest.mark.parametrize(
    ("text", "cost", "support"),
    [
        ("When this creature enters, if {B} was spent to cast it, draw a card.", "{1}{B}", "auto"),
        ("When this creature enters, if {R} was spent to cast it, draw a card.", "{B}{B}", "manual"),
        ("When this creature enters, if at least four mana was spent to cast it, draw a card.", "{X}{B}", "manual"),
        ("Whenever an opponent casts a spell, if no mana was spent to cast it, draw a card.", "{B}", "manual"),
    ],
)
def test_a_payment_that_the_card_does_not_settle_is_by_hand(text, cost, support):
    assert oracle.read(creature("Weird", "1/1", text, cost=cost, value=2)).support == support


def test_descending_needs_a_permanent_card():
    cave = enchantment(
        "Cave", "At the beginning of your end step, if you descended this turn, each opponent loses 1 life."
    )
    assert resolved(sorcery("Dig", "Scry 1."), cave).until("heroes").life == 40
    assert resolved(sorcery("Dig", "Mill a card."), cave).until("heroes").life == 39


def test_a_creature_is_compared_with_itself():
    text = "Each creature you control with toughness greater than its power gets +0/+1."
    table = board(enchantment("Bark", text), creature("Wall", "1/3"), CORPSE)
    assert (table.sizes("Wall"), table.sizes("Walking Corpse")) == ({(1, 4): 1}, {(2, 2): 1})


def test_a_trigger_does_nothing_once_its_card_is_no_longer_on_the_battlefield():
    text = "When this creature dies, if this creature is on the battlefield, each opponent loses 1 life."
    assert board(creature("Shade", "1/1", text)).destroy("shade").life == 40


def test_a_creature_that_attacked_winds_down_at_end_of_combat():
    text = "At end of combat, if this creature attacked or blocked this combat, put a -1/-1 counter on it."
    table = board(creature("Toy", "3/3", text), creature("Idol", "3/3", f"Defender\n{text}")).until("heroes")
    assert (table.sizes("Toy"), table.sizes("Idol")) == ({(2, 2): 1}, {(3, 3): 1})


def test_every_hero_is_below_half_when_the_team_is():
    text = "Fury gets +1/+1 for each opponent whose life total is less than half their starting life total."
    table = board(creature("Fury", "1/1", text), heroes=2).do(say.life("-20"))
    assert table.sizes("Fury") == {(1, 1): 1}
    assert table.do(say.life("-1")).sizes("Fury") == {(3, 3): 1}


def test_the_same_is_true_for_each_keyword_apart():
    text = "Mimic has flying as long as a card in your graveyard has flying. The same is true for reach and menace."
    table = board(creature("Mimic", "1/1", text), creature("Thug", "1/1", "Menace"), GIANT).destroy("thug")
    assert {"menace"} == {"flying", "reach", "menace"} & set(table.tiles("Mimic")[0].keywords)


def test_deaths_on_both_sides_add_up():
    text = "At the beginning of each end step, if two or more creatures died this turn, each opponent loses 1 life."
    table = board(enchantment("Toll", text), CORPSE).do(say.declare("2/2 Bear")).destroy("corpse")
    assert table.cast(sorcery("Wrath", "Destroy all Bears.")).until("reveal").life == 39


def test_each_creature_has_the_keyword_of_its_own_colour():
    text = "Each creature you control has flying if it's white and menace if it's black."
    table = board(enchantment("Banner", text), CORPSE, creature("Monk", "1/1", colors="white"))
    has = [{"flying", "menace"} & set(table.tiles(name)[0].keywords) for name in ("Monk", "Walking Corpse")]
    assert has == [{"flying"}, {"menace"}]


def test_a_creature_loses_what_it_had_until_it_dealt_damage():
    table = board(creature("Elder", "3/3", "Elder has hexproof if it hasn't dealt damage yet."))
    assert "hexproof" in table.until("attack").tiles("Elder")[0].keywords
    assert "hexproof" not in table.until("heroes").tiles("Elder")[0].keywords


def test_a_card_rises_only_while_it_is_alone_in_the_graveyard():
    text = (
        "At the beginning of your upkeep, if this card is the only creature card in your graveyard, return this card "
        "to the battlefield."
    )
    spirit = creature("Spook", "2/2", text)
    assert board(spirit, CORPSE).destroy("spook").until("reveal").number("Spook") == 1
    assert board(spirit, CORPSE).destroy("all creatures").until("reveal").number("Spook") == 0


def test_the_largest_tribe_takes_in_changelings():
    text = (
        "Each opponent loses X life, where X is the greatest number of creatures you control that have a creature "
        "type in common."
    )
    others = (creature("Elf", "1/1", kind="Elf"), creature("Mimic", "1/1", "Changeling", kind="Shapeshifter"))
    assert resolved(sorcery("Toll", text), CORPSE, GIANT, *others).life == 37


@pytest.mark.parametrize(
    ("cost", "colors"), [("{3}", 3), ("{7}", 5), ("{1}{G}{G}", 2), ("{G/U}{G/U}{G/U}", 2), ("{2/G}{C}", 2)]
)
def test_the_horde_spends_as_many_colours_as_it_can(cost, colors):
    assert resolved(creature("Prism", "1/1", "Sunburst", cost=cost)).sizes("Prism") == {(1 + colors,) * 2: 1}


def test_no_colours_are_spent_on_what_is_not_cast():
    assert board(creature("Prism", "1/1", "Sunburst", cost="{3}")).sizes("Prism") == {(1, 1): 1}
    text = (
        "When you cast this spell, copy it.\n"
        "Each opponent loses X life, where X is the number of colors of mana spent to cast this spell."
    )
    assert resolved(sorcery("Ray", text, cost="{2}{B}")).until("heroes").life == 37
