"""The Horde activates only what does it some good as the board stands (A9)."""

import pytest

from tests.engine.rules.test_activations import active
from tests.engine.rules.test_fine_points import board
from tests.engine.table import CORPSE, GIANT, card, creature

RAT = creature("Rat", "1/1")
WALL = creature("Wall", "0/4", "Defender")


def adept(text, size="2/2"):
    return creature("Adept", size, text)


@pytest.mark.parametrize(
    "text",
    [
        "{T}: Return target creature you control to its owner's hand.",
        "{B}: Destroy target creature you control.",
        "{T}: Draw two cards. Target opponent gains control of this creature.",
        "{U}: Target creature you control gains flying until end of turn. Sacrifice it at the beginning of the next "
        "end step.",
        "{T}: Exile another target creature you control, then return it to the battlefield under its owner's control.",
        "{R}: This creature deals 1 damage to each creature.",
        "{B}: All other creatures get -1/-1 until end of turn.",
        "{R}: This creature gets +2/-2 until end of turn.",
        "{U}: Tap all creatures with toughness 2 or less.",
        "{G}: Until end of turn, creatures you control have base power and toughness X/X, where X is the number of "
        "cards in your hand.",
    ],
)
def test_it_does_not_harm_its_own_side(text):
    table = active(adept(text), RAT, GIANT).until("heroes")
    assert (table.life, table.number("Adept"), table.number("Rat"), table.number("Zombie Giant")) == (32, 1, 1, 1)


@pytest.mark.parametrize(
    "text",
    [
        "{T}: Search your library for a Rebel permanent card, put it onto the battlefield, then shuffle.",
        "{T}: You may put a creature card from your hand onto the battlefield.",
        "{T}: You may put a creature card from your hand onto the battlefield. That creature gains haste. Sacrifice it "
        "at the beginning of the next end step.",
        "{T}, Blight 2: Exile target card from a graveyard.",
        "{T}: Untap target creature.",
        "{T}: Add {G}. If you control four or more creatures, add {G}{G} instead.",
        "{T}: Look at the top card of target player's library.",
        "{T}: Attacking creatures get +1/+0 until end of turn.",
        "{T}: This creature gets +0/+3 until end of turn.",
        "{T}: Target creature gets +1/+1 until end of turn.",
        "{T}: Target creature gains flying until end of turn.",
        "{T}: This creature deals 1 damage to any target.",
        "{3}: This creature gains indestructible until end of turn. Tap it.",
        "{R}: Target creature attacks this turn if able.",
    ],
)
def test_a_creature_attacks_rather_than_gain_less(text):
    table = active(adept(text), RAT).until("attack")
    assert not table.todo
    assert table.until("heroes").life == 37


def test_a_sweep_that_its_own_survive_is_used():
    table = active(adept("{R}: This creature deals 1 damage to each creature."), GIANT).until("attack")
    assert table.todo


@pytest.mark.parametrize("seed", range(6))
def test_a_boost_goes_to_a_creature_that_attacks(seed):
    table = active(adept("{T}: Target creature gets +3/+3 until end of turn."), WALL, RAT, seed=seed)
    assert table.until("heroes").life == 36


@pytest.mark.parametrize("seed", range(6))
def test_it_taps_a_blocker_rather_than_untap_what_is_untapped(seed):
    table = active(adept("{T}: You may tap or untap target creature."), GIANT, seed=seed).until("attack")
    assert table.todo


def test_after_combat_it_passes_over_a_boost_for_the_next_ability():
    text = "{1}: This creature gets +1/+1 until end of turn.\n{2}: Put a +1/+1 counter on this creature."
    table = active(adept(text), activate_late=True).until("heroes").until("heroes")
    assert min(table.sizes("Adept")) > (2, 2)


def test_equipment_stays_where_it_is():
    blade = card("Blade", "Artifact — Equipment", text="Living weapon\nEquipped creature gets +2/+2.\nEquip {1}")
    table = active(blade, GIANT).until("heroes").until("heroes").until("heroes")
    assert table.sizes("Phyrexian Germ") == {(2, 2): 1}


@pytest.mark.parametrize("seed", range(4))
def test_it_gives_up_its_weakest_when_a_cost_takes_several(seed):
    altar = card("Altar", "Artifact", text="Sacrifice two creatures: Each opponent loses 3 life.")
    table = active(altar, GIANT, CORPSE, RAT, GIANT, seed=seed).until("heroes")
    assert sorted(table.zone("graveyard")) == ["Rat", "Walking Corpse"]


def test_a_card_in_the_graveyard_takes_a_creature_only_after_combat():
    ghoul = adept("{B}, Sacrifice a creature: Return this card from your graveyard to the battlefield.", "3/3")
    table = active(ghoul, RAT).destroy("adept").until("heroes")
    assert (table.life, table.zone("graveyard")) == (39, ["Rat"])


def test_an_ability_that_needs_an_attack_waits_for_it():
    text = "{B}: Return this card from your graveyard to the battlefield. Activate only if you attacked this turn."
    assert active(adept(text), RAT).destroy("adept").until("heroes").number("Adept") == 1


def test_shrinking_a_heros_creature_is_worth_a_creature():
    table = active(adept("Sacrifice a creature: Target creature gets -2/-2 until end of turn."), RAT).until("heroes")
    assert table.zone("graveyard") == ["Rat"]


def test_it_does_not_tap_for_life_that_does_nothing():
    assert active(adept("{T}: You gain 3 life."), life_gain="nothing").until("heroes").life == 38


@pytest.mark.parametrize(
    ("gain", "left"),
    [("this creature gets +2/+0 until end of turn", 1), ("add {R}{R}", 1), ("each opponent loses 3 life", 0)],
)
def test_it_may_sacrifice_a_creature_only_for_something_that_lasts(gain, left):
    text = f"Whenever this creature attacks, you may sacrifice another creature. If you do, {gain}."
    assert board(adept(text), GIANT).until("heroes").number("Zombie Giant") == left
