"""What was done to a hero's undeclared creatures holds for one that fights, attacks or blocks later that turn (H6)."""

from engine import actions as do
from engine import events, oracle
from tests.engine import say
from tests.engine.heroes.helpers import (
    BEAR,
    OGRE,
    at_forty_life,
    cast,
    play,
    questions,
)
from tests.engine.table import creature, enchantment, sorcery

WURM = creature("Wurm", "6/7", kind="Wurm")
ROGUE = creature("Rogue", "1/1", kind="Pirate Rogue")
CARDS = {each.name: oracle.read(each, hero=True) for each in (BEAR, WURM, ROGUE)}
VAULT = sorcery("Vault", "Creatures you control gain deathtouch and lifelink until end of turn.")


def milled_by(table, attackers, *answers):
    before = len(table.game.zones.library)
    play(table, say.attack(attackers, cards=CARDS), *answers)
    return before - len(table.game.zones.library)


def test_a_boost_to_a_chosen_type_reaches_a_card_that_is_named_later():
    rally = sorcery(
        "Rally", "Choose a creature type. Creatures you control of the chosen type get +1/+0 until end of turn."
    )
    table = cast(at_forty_life(BEAR), rally, "Bear")
    assert milled_by(table, "Bear; Wurm") == 3 + 6


def test_an_undeclared_creature_fights_with_the_keywords_that_all_have_gained():
    table = cast(at_forty_life(OGRE), VAULT)
    bite = sorcery("Bite", "Target creature you control fights target creature you don't control.")
    assert questions(table.cast(bite), 1) == ["Ogre is hit by a creature. What is its power? (0 if there is none)"]
    assert table.game.team.life == 41 and not table.game.zones.battlefield


def test_damage_that_is_given_as_a_number_is_said_to_include_a_doubler():
    text = "If a source you control would deal damage to an opponent, it deals double that damage instead."
    table = cast(at_forty_life(), enchantment("Fury", text)).do(do.DamageHorde(3, "spell"))
    remarks = [event.text for event in table.events if isinstance(event, events.Remark)]
    assert remarks == ["That number is taken to include what Fury adds."]
