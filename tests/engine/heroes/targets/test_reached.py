"""Which cards a hero's targeted effect reaches, and what it reads from them."""

import pytest
from msgspec.structs import replace

from tests.engine.heroes.helpers import (
    BEAR,
    BLANKS,
    MAKE_A_BEAR,
    OGRE,
    all_mine,
    at_forty_life,
    cast,
    facing,
    flipping,
    mine,
    settled,
    told,
)
from tests.engine.table import ZOMBIE, card, creature, enchantment, sorcery

REBUKE = sorcery("Rebuke", "Rebuke deals damage to target spell's controller equal to that spell's mana value.")


def test_a_creature_can_be_made_to_fight_the_source_of_the_ability():
    text = "When this creature enters, target creature you control fights another target creature."
    table = flipping().cast(BEAR).cast(creature("Tracker", "1/1", text), "Bear", choices=(1,))
    assert table.declared == ["Bear"]


def test_an_order_for_targets_that_the_bot_cannot_see_keeps_up_to():
    rise = sorcery("Rise", "Return up to two target creature cards from your graveyard to the battlefield.")
    assert facing(OGRE).cast(rise).todo == [
        (1, "put up to two creature cards from your graveyard onto the battlefield")
    ]


def test_a_name_that_undeclared_tokens_may_share_draws_an_order():
    pulse = sorcery("Pulse", "Destroy target creature and all other creatures with the same name as that creature.")
    game = facing(OGRE, ZOMBIE)
    assert not game.cast(pulse, "Ogre").todo
    assert game.cast(pulse, "Zombie").todo == [(1, "destroy all other creatures sharing a name with Zombie")]


def test_a_waiting_spell_of_the_hordes_has_one_x_for_its_mana_value_and_its_effect():
    burn = sorcery("Burn", "Each opponent loses X life.", cost="{X}{R}", value=1)
    table = flipping(burn, rest=BLANKS).next()
    life, library = table.life, len(table.game.zones.library)
    cast(table, REBUKE)
    x = life - table.life
    assert x > 0 and library - len(table.game.zones.library) == 1 + x


def test_a_waiting_split_card_of_the_hordes_has_the_mana_value_of_the_half_that_it_casts():
    left = sorcery("Left", "Destroy target artifact you control.", value=1)
    halves = replace(left, layout="split", back=sorcery("Right", "Each opponent loses 1 life.", value=6))
    table = flipping(halves, rest=BLANKS).next()
    library = len(table.game.zones.library)
    assert library - len(cast(table, REBUKE).game.zones.library) == 6


@pytest.mark.parametrize(
    ("answers", "power"), [(("Left", "No more"), 2), (("Right", "No more"), 5), (("Left", "Right"), 7)]
)
def test_a_heros_split_card_has_the_mana_value_of_the_halves_that_are_cast(answers, power):
    text = "Whenever you cast a sorcery spell, Ox gets +X/+0 until end of turn, where X is that spell's mana value."
    left = sorcery("Left", "You gain 1 life.\nFuse", value=2)
    halves = replace(left, layout="split", back=sorcery("Right", "You gain 4 life.\nFuse", value=5))
    table = cast(facing().cast(creature("Ox", "0/8", text)), halves, *answers)
    assert mine(table, "Ox").power == power


def test_a_heros_split_card_has_the_colour_of_the_half_that_is_cast():
    left = sorcery("Left", "Draw a card.", colors="red")
    halves = replace(left, layout="split", back=sorcery("Right", "Draw two cards.", colors="blue"))
    table = facing().cast(enchantment("Shrine", "Whenever you cast a blue spell, you gain 1 life."))
    life = table.life
    assert [cast(table, halves, half).life - life for half in ("Left", "Right")] == [0, 1]


def test_an_ability_without_its_target_in_a_graveyard_does_nothing():
    reap = sorcery("Reap", f"Exile target creature card from a graveyard. {MAKE_A_BEAR.capitalize()}.")
    assert not all_mine(cast(facing(ZOMBIE), reap, "None"), "Bear")
    assert all_mine(cast(facing(ZOMBIE), reap, "undeclared"), "Bear")


def test_the_others_with_the_targets_mana_value_go_with_it():
    table = at_forty_life(
        creature("Ant", "1/1", value=2), creature("Bee", "1/1", value=2), creature("Cow", "1/1", value=3)
    )
    text = (
        "Destroy target nonland permanent and each other nonland permanent with the same mana value as that permanent."
    )
    settled(table.cast(sorcery("Mists", text), "Ant"))
    assert [table.number(name) for name in ("Ant", "Bee", "Cow")] == [0, 0, 1]


def test_the_horde_chooses_among_its_own_for_a_heros_card():
    table = at_forty_life(creature("Ant", "1/1", value=1), creature("Cow", "1/1", value=3))
    text = (
        "Each opponent chooses a creature with the greatest mana value among creatures they control. "
        "Destroy those creatures."
    )
    settled(table.cast(creature("Whale", "9/9", value=9)).cast(sorcery("Gust", text)))
    assert (table.number("Ant"), table.number("Cow"), len(table.declared)) == (1, 0, 1)


def test_control_until_your_next_turn_outlasts_the_hordes_turn():
    table = facing(OGRE, ZOMBIE, rest=BLANKS)
    cast(table, sorcery("Sway", "Gain control of target creature until your next turn."), target="Ogre")
    assert table.until("attack").declared == ["Ogre"]
    assert table.until("heroes").declared == []


def test_an_aura_that_comes_off_gives_back_its_creature():
    leash = card("Leash", "Enchantment — Aura", text="Enchant creature\nYou control enchanted creature.")
    table = cast(facing(OGRE), leash, target="Ogre")
    assert "Ogre" in table.declared
    cast(
        table,
        sorcery("Warp", "Target enchantment becomes a Treasure artifact and loses all other card types."),
        target="Leash",
    )
    assert table.declared == ["Leash"]


def test_counters_on_one_target_put_no_card_into_the_graveyard_for_the_next():
    text = (
        "Put a +1/+1 counter on target creature you control. "
        "Return target creature card from your graveyard to the battlefield."
    )
    table = facing().cast(BEAR).cast(sorcery("Voice", text), "Bear")
    assert told(table) == ["put a creature card from your graveyard onto the battlefield"]
