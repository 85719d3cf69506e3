"""What the Horde activates when `activations` is on (A9)."""

import pytest
from msgspec.structs import replace

from engine import events
from tests.engine.rules.test_fine_points import board
from tests.engine.table import CORPSE, GIANT, REST, Table, card, creature, sorcery

DRAIN = "Each opponent loses 1 life."


def active(*cards, **options):
    return board(*cards, activations=True, **options)


def test_a_planeswalker_builds_up_to_its_last_ability():
    walker = replace(
        card("Lich", "Planeswalker", text=f"+1: {DRAIN}\n−1: Draw a card.\n−4: Each opponent loses 10 life."),
        loyalty="3",
    )
    table = active(walker)
    assert [table.until("heroes").life for _ in range(2)] == [39, 29]
    assert table.zone("graveyard") == ["Lich"]


def test_a_card_returns_itself_from_the_graveyard_only_under_the_setting():
    skeleton = creature("Skeleton", "1/1", "{1}{B}: Return this card from your graveyard to the battlefield tapped.")
    for activations in (True, False):
        table = Table("gargoyle", skeleton, REST, activations=activations).mill(1).until("attack")
        assert table.number("Skeleton") == int(activations)


def test_embalm_is_used_once():
    table = (
        Table("gargoyle", creature("Priest", "2/2", "Embalm {3}{W}"), REST, activations=True).mill(1).until("attack")
    )
    assert (table.number("Priest"), table.zone("exile")) == (1, ["Priest"])


def test_it_sacrifices_its_weakest_after_combat_and_only_for_something_worth_a_creature():
    altar = card("Altar", "Artifact", text="Sacrifice a creature: Each opponent loses 3 life.")
    table = active(altar, CORPSE, GIANT).until("heroes")
    assert (table.life, table.zone("graveyard")) == (40 - 7 - 3, ["Walking Corpse"])
    husk = creature("Husk", "2/2", "Sacrifice a creature: This creature gets +2/+2 until end of turn.")
    assert not active(husk, CORPSE).until("heroes").zone("graveyard")


def test_two_abilities_cannot_share_one_sacrifice():
    altar = card("Altar", "Artifact", text="Sacrifice a creature: Each opponent loses 3 life.")
    assert active(altar, altar, CORPSE).until("heroes").life == 40 - 2 - 3


def test_it_removes_counters_while_it_has_them_and_never_pays_life():
    text = f"This artifact enters with a charge counter on it.\nRemove a charge counter from this artifact: {DRAIN}"
    table = active(card("Jar", "Artifact", text=text), card("Pact", "Artifact", text=f"Pay 1 life: {DRAIN}"))
    assert table.until("heroes").until("heroes").life == 39


def test_it_transforms_once_and_levels_up():
    back = creature("Wolf", "4/4", "{1}: Transform this creature.")
    villager = replace(creature("Villager", "1/1", "{1}: Transform this creature."), layout="transform", back=back)
    table = active(villager, creature("Squire", "1/1", "Level up {1}\nLEVEL 2+\n3/3")).until("heroes").until("heroes")
    assert (table.number("Wolf"), table.sizes("Squire")) == (1, {(3, 3): 1})


def test_an_ability_that_was_not_read_is_handed_to_the_table():
    table = active(card("Lute", "Artifact", text="{T}: Everyone sings.")).until("heroes")
    assert [event.text for event in table.happened(events.LeftByHand)] == ["{T}: Everyone sings."]


def test_a_creature_attacks_rather_than_tap_for_an_ability_with_no_target():
    archer = creature("Archer", "1/1", "{T}: This creature deals 1 damage to target attacking or blocking creature.")
    text = "{T}: Return target creature card with mana value 1 or less from your graveyard to the battlefield."
    table = active(archer, creature("Priest", "2/2", text), CORPSE).destroy("corpse").until("attack")
    assert not table.todo
    assert table.until("heroes").life == 40 - 1 - 2


def test_encore_makes_a_token_for_each_hero_for_one_turn():
    for activations, lost in ((True, 6), (False, 0)):
        table = board(creature("Singer", "2/2", "Encore {3}"), heroes=3, activations=activations).destroy("singer")
        assert (table.until("heroes").life, table.number("Singer")) == (40 - lost, 0)


@pytest.mark.parametrize("fronts", [True, False])
def test_each_encore_token_attacks_its_own_hero_and_no_planeswalker(fronts):
    table = Table(
        "gargoyle",
        creature("Singer", "2/2", "Encore {3}"),
        (40, sorcery("Blank", "")),
        heroes=3,
        activations=True,
        fronts=fronts,
    )
    table.cast(replace(card("Walker", "Planeswalker"), loyalty="3")).mill(1).until("attack")
    assert table.tally("Singer", lambda tile: (tile.defender, bool(tile.walker))) == {(n, False): 1 for n in (1, 2, 3)}


def test_eternalize_waits_for_the_card_that_it_must_discard():
    champion = creature("Champion", "1/1", "Eternalize—{2}{W}{W}, Discard a card.")
    assert not active(champion).destroy("champion").until("heroes").number("Champion")
    ward = card("Ward", "Enchantment — Aura", text="Enchant Wall you control")
    table = Table("gargoyle", champion, (40, ward), activations=True).mill(1)
    assert table.until("heroes").sizes("Champion") == {(4, 4): 1}


def test_a_creature_that_taps_itself_is_not_one_of_the_others_that_it_taps():
    priest = creature("Priest", "0/2", f"Defender\n{{T}}, Tap two untapped creatures you control: {DRAIN}")
    wall = creature("Wall", "0/4", "Defender")
    assert active(priest, wall).until("heroes").life == 40
    assert active(priest, wall, wall).until("heroes").life == 39


def test_an_incubator_is_transformed_once():
    table = active(card("Vat", "Artifact", text="When this artifact enters, incubate 2."))
    assert (table.until("attack").sizes("Incubator"), table.until("heroes").life) == ({(2, 2): 1}, 38)
    assert not table.until("reveal").next().happened(events.Changed)
    idol = card("Idol", "Artifact", text="{2}: This artifact becomes a 2/2 Golem artifact creature until end of turn.")
    assert active(idol).until("heroes").life == 38


def test_a_counter_that_marks_a_victim_goes_on_the_heroes_side():
    hunter = creature("Hunter", "2/2", "{T}: Put a bounty counter on target creature.")
    table = active(hunter, CORPSE).until("attack")
    assert [text for _, text in table.todo] == ["put a bounty counter on a creature, at random"]


def test_it_makes_a_coward_of_a_heros_creature_and_not_of_its_own():
    bully = creature("Bully", "3/1", "{1}: Target creature becomes a Coward until end of turn.", kind="Warrior")
    table = active(bully).until("attack")
    assert not table.happened(events.Changed)
    assert any("Coward" in text for _, text in table.todo)


def test_it_does_not_hurt_itself_for_mana():
    elves = creature("Elves", "1/1", "{T}: Add {B}. This creature deals 1 damage to you.")
    table = active(elves).until("heroes")
    assert (table.life, table.zone("graveyard")) == (39, [])


def test_a_permanent_that_is_no_creature_sacrifices_itself_for_a_card():
    clue = card("Clue", "Artifact — Clue", text="{2}, Sacrifice this artifact: Draw a card.")
    sage = creature("Sage", "1/1", "{2}, Sacrifice this creature: Draw a card.")
    table = active(clue, clue, sage).until("heroes")
    assert (table.zone("graveyard"), len(table.zone("hand"))) == (["Clue", "Clue"], 2)


def test_it_sacrifices_an_artifact_for_a_boost_only_before_combat():
    tonic = card("Tonic", "Artifact", text="Sacrifice this artifact: Target creature gets +3/+3 until end of turn.")
    assert active(tonic, CORPSE).until("heroes").life == 35
    assert board(tonic, CORPSE, activations=True, activate_late=True).until("heroes").until("heroes").number("Tonic")


def test_it_gives_haste_only_where_its_creatures_lack_it():
    inciter = creature("Inciter", "1/1", "{T}: Target creature gains haste until end of turn.")
    assert active(inciter, CORPSE).until("heroes").life == 37
    table = Table(
        "gargoyle",
        inciter,
        GIANT,
        REST,
        activations=True,
        haste=False,
        flips=1,
        flips_per_hero=0,
        life=40,
        life_per_hero=0,
    )
    assert table.until("heroes").until("heroes").life == 40 - 5
