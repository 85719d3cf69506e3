"""Day and night, the monarchy, energy and the Ring, played."""

import pytest
from msgspec.structs import replace

from engine import actions as do
from engine import view
from tests.engine.table import REST, Table, creature, enchantment, sorcery

BLANK = sorcery("Blank", "")
WOLF = creature("Wolf", "5/5", "Nightbound")
HUMAN = replace(creature("Human", "1/1", "Daybound"), layout="transform", back=WOLF)
KING = creature("King", "0/1", "Defender\nWhen this creature enters, you become the monarch.")


def quiet(*cards, **settings):
    """The Horde casts one card a turn, and has then had its first turn."""
    return Table("gargoyle", *cards, (40, BLANK), flips=1, flips_per_hero=0, **settings).until("heroes")


def notices(table):
    return [notice.text for notice in view.notices(table.game)]


def sizes(table):
    return sorted(tile.power for tile in view.tiles(table.game) for _ in range(tile.count))


@pytest.mark.parametrize(("spells", "sky", "power"), [(0, "night", 5), (1, "day", 1)])
def test_night_falls_when_no_hero_casts_a_spell(spells, sky, power):
    table = quiet(HUMAN, HUMAN)
    assert (notices(table), sizes(table)) == (["It is day."], [1])
    table.until("question").next(spells).until("heroes")
    assert (notices(table), sizes(table)) == ([f"It is {sky}."], [power, power])


def test_two_spells_of_the_hordes_bring_the_day():
    dusk = sorcery("Dusk", "It becomes night.")
    table = Table("gargoyle", dusk, HUMAN, REST, flips=2, flips_per_hero=0).until("attack")
    assert sizes(table) == [5]
    assert sizes(table.until("heroes")) == [1]


def test_the_monarch_draws_until_a_hero_hits_it():
    table = quiet(KING)
    assert (notices(table), table.zone("hand")) == (["The Horde is the monarch."], ["Blank"])
    (watch,) = view.watches(table.game)
    table.do(do.Report(watch.key))
    assert notices(table) == ["The hero in seat 1 is the monarch."]
    assert table.next().todo == [(1, "draw a card")]


def test_the_horde_takes_the_crown_in_combat():
    table = Table("gargoyle", REST).cast(KING).until("heroes")
    assert notices(table) == ["The Horde is the monarch."]


def test_energy_is_spent_only_while_it_lasts():
    text = (
        "When this creature enters, you get {E}{E}{E}.\n"
        "Whenever this creature attacks, you may pay {E}{E}. If you do, put a +1/+1 counter on it."
    )
    table = quiet(creature("Test", "1/1", text)).until("heroes")
    assert (sizes(table), notices(table)) == ([2], ["The Horde's energy: 1."])


def test_experience_is_counted():
    text = (
        "At the beginning of your end step, you get an experience counter.\n"
        "This creature gets +1/+1 for each experience counter you have."
    )
    assert sizes(quiet(creature("Test", "1/1", text)).until("heroes")) == [3]


@pytest.mark.parametrize(("times", "life"), [(3, 29), (4, 26)])
def test_the_ring_drains_from_the_fourth_temptation(times, life):
    text = "When this creature enters, the Ring tempts you.\n" * times
    assert quiet(creature("Test", "1/1", text)).life == life


def test_the_horde_always_has_the_citys_blessing():
    text = "Ascend\nCreatures you control get +2/+2 as long as you have the city's blessing."
    assert quiet(creature("Test", "1/1"), enchantment("Anthem", text)).until("heroes").sizes("Test") == {(3, 3): 1}


RACER = creature("Racer", "1/1", "Start your engines!\nMax speed — This creature gets +3/+0.")


def test_the_horde_speeds_up_once_in_each_of_its_turns_up_to_four():
    sting = enchantment("Sting", "At the beginning of your end step, each opponent loses 1 life.")
    table = Table("gargoyle", RACER, RACER, sting, (40, BLANK), heroes=2, life=90).put("top 3")
    assert notices(table) == ["The Horde's speed: 1."]
    assert notices(table.cast(sorcery("Pact", "You lose 2 life."))) == ["The Horde's speed: 1."]
    for speed, power in ((2, 1), (3, 1), (4, 4), (4, 4)):
        table.until("heroes")
        assert (notices(table), table.sizes("Racer")) == ([f"The Horde's speed: {speed}."], {(power, 1): 2})


def test_speed_needs_a_loss_of_life_and_outlasts_its_card():
    table = quiet(replace(RACER, text=f"Defender\n{RACER.text}")).destroy("racer").until("heroes")
    assert notices(table) == ["The Horde's speed: 1."]


def test_max_speed_switches_on_triggers_anthems_and_replacements():
    text = (
        "Start your engines!\nOther creatures you control get +X/+0, where X is your speed.\n"
        "Max speed — At the beginning of your upkeep, create a Treasure token.\n"
        "Max speed — This creature has deathtouch. Other creatures you control get +0/+5.\n"
        "Max speed — If a source you control would deal damage to a player, it deals that much damage plus 1 instead."
    )
    table = Table("gargoyle", creature("Boss", "1/1", text), creature("Pal", "0/1"), (40, BLANK), life=90).put("top 2")
    table.until("heroes").until("heroes")
    assert table.sizes("Pal") == {(3, 1): 1}
    before = table.until("heroes").life
    assert (table.sizes("Pal"), table.number("Treasure")) == ({(4, 6): 1}, 0)
    assert (before - table.until("heroes").life, table.number("Treasure")) == (7, 1)


def test_an_attack_given_as_a_number_takes_the_crown():
    table = quiet(KING, heroes=2).do(do.DamageHorde(3, "spell"))
    assert notices(table) == ["The Horde is the monarch."]
    assert notices(table.do(do.DamageHorde(3, hero=2))) == ["The hero in seat 2 is the monarch."]


def test_the_crown_stays_when_the_heroes_take_no_damage():
    table = Table("gargoyle", REST).cast(KING).until("attack").next(0)
    assert notices(table) == ["The hero in seat 1 is the monarch."]


def test_damage_that_is_redirected_from_the_horde_does_not_take_its_crown():
    guard = creature("Guard", "0/5", "All damage that would be dealt to you is dealt to this creature instead.")
    table = quiet(KING, guard).until("heroes").do(do.DamageHorde(5))
    assert "The Horde is the monarch." in notices(table)
    assert "The Horde is the monarch." not in notices(table.do(do.DamageHorde(1)))
