"""Which targets the bot offers for a hero's card, and in which order."""

import pytest

from engine.errors import Ambiguous
from tests.engine import say
from tests.engine.heroes.helpers import (
    BEAR,
    KIN,
    OGRE,
    ROCKS,
    at_forty_life,
    cast,
    casting,
    dealt,
    facing,
    facing_a_giant,
    facing_three_zombies,
    flipping,
    mine,
    next_turn,
    offered,
    play,
    powers,
    questions,
    relic,
    settle,
    settled,
    told,
    with_kin,
)
from tests.engine.table import GIANT, REST, ZOMBIE, Table, card, creature, enchantment, sorcery

BLADE = card("Blade", "Artifact — Equipment", text="Equipped creature gets +2/+0.\nEquip {1}")


def test_goading_the_horde_needs_no_target():
    text = "Whenever this creature attacks, goad target creature an opponent controls."
    table = Table("gargoyle", ZOMBIE, creature("Ogre", "5/5"), ROCKS).put("top 2").cast(creature("Imp", "1/1", text))
    assert not questions(table.do(say.attack("Imp")))
    assert len(table.game.zones.library) == 59


def test_an_aura_that_serves_on_a_foe_is_offered_both_sides():
    text = "Enchant creature\nEnchanted creature gets +3/+3 and can't attack you or planeswalkers you control."
    vow = card("Vow", "Enchantment — Aura", text=text)
    assert cast(cast(facing_a_giant(), BEAR), vow, "Giant").sizes("Zombie Giant") == {(8, 8): 1}
    assert mine(cast(cast(facing_a_giant(), BEAR), vow, "heroes' cards", "Bear"), "Bear").power == 5


def test_removal_for_an_attacker_is_not_turned_on_its_own_hero():
    text = (
        "When this creature enters, destroy target attacking creature. If that creature is a Demon, exile it instead."
    )
    table = Table("gargoyle", ROCKS).cast(creature("Knight", "4/4", text))
    assert not table.todo and not table.game.asking.question


def test_a_hero_attaches_equipment_of_their_choice():
    text = "When this creature enters, you may attach an Equipment you control to it."
    table = facing(ZOMBIE, life=100).cast(BLADE).cast(creature("Squire", "1/1", text))
    settle(table)
    assert dealt(table, "Squire") == 3


def test_a_choice_among_all_permanents_offers_the_heroes_own():
    table = Table("gargoyle", GIANT, REST, fronts=False).put("top")
    play(table, casting(creature("Sprout", "1/1", "Sprout enters with two +1/+1 counters on it.")))
    table.do(say.modify("Zombie Giant", "+1/+1 counter"))
    play(table, casting(sorcery("Wilt", "Remove all counters from any number of creatures.")), "Sprout", "No more")
    assert powers(table) == {"Sprout": 1}


@pytest.mark.parametrize(("answers", "gained"), [(["None"], 0), (["undeclared", 1], 1)])
def test_a_heros_graveyard_is_offered_when_the_hordes_has_no_target(answers, gained):
    feast = sorcery("Feast", "Exile target card from a graveyard. If it was a creature card, you gain 1 life.")
    assert cast(at_forty_life(), feast, *answers).life == 40 + gained


def test_the_menu_for_a_permanents_ability_quotes_it():
    text = "Whenever another creature you control enters, target creature gains flying until end of turn."
    table = cast(facing_a_giant(), creature("Herald", "1/1", text))
    assert str(table.refuse(casting(BEAR), Ambiguous)) == f"What do you choose for Herald? “{text}”"


def test_the_menu_of_modes_names_its_card():
    charm = sorcery("Charm", "Choose one —\n• You gain 2 life.\n• Each opponent loses 2 life.")
    assert str(facing_a_giant().refuse(casting(charm), Ambiguous)) == "Charm: Which mode?"


def test_many_targets_can_be_taken_all_at_once():
    table = at_forty_life((12, ZOMBIE)).cast(BEAR)
    cast(table, sorcery("Sweep", "Destroy any number of target creatures."), "All 12 of the Horde's")
    assert (table.number("Zombie"), table.declared) == (0, ["Bear"])


def test_harm_for_several_targets_is_not_likely_meant_for_the_heros_own():
    text = "At the beginning of your end step, destroy up to three target creatures."
    table = at_forty_life(ZOMBIE).cast(BEAR).cast(relic(text))
    next_turn(table)
    assert (table.number("Zombie"), table.declared) == (0, ["Bear", "Relic"])


def test_a_card_to_take_from_any_graveyard_is_the_heros_if_the_hordes_has_none():
    table = cast(
        facing(ZOMBIE), sorcery("Up", "Put target land card from a graveyard onto the battlefield under your control.")
    )
    assert "land card" in told(table)[0]


def test_a_goad_needs_no_target():
    assert not questions(facing_three_zombies().cast(sorcery("Taunt", "Goad target creature.")))


def test_untapping_is_likely_when_the_horde_has_nothing_to_tap():
    table = at_forty_life(ZOMBIE)
    next_turn(table)
    menu = table.refuse(casting(sorcery("Twist", "Tap or untap target permanent.")), Ambiguous)
    assert menu.options[0][0].lower().startswith("untap")


def test_a_menu_keeps_its_order_after_an_earlier_step_has_split_a_group():
    table = at_forty_life((2, ZOMBIE), OGRE)
    modes = "• Target player draws a card.\n• Target creature gets -2/-2 until end of turn."
    spell = sorcery("Meeting", f"Choose three. You may choose the same mode more than once.\n{modes}")
    cast(table, spell, 3, "Zombie 2/2", "Ogre", target="1 Zombie")
    assert (table.number("Zombie"), table.sizes("Ogre")) == (0, {(3, 3): 1})


def test_stopping_is_likelier_than_harming_ones_own_once_the_horde_has_no_more_targets():
    table = settled(at_forty_life(OGRE).cast(KIN))
    table.cast(enchantment("Doom", "At the beginning of your end step, destroy two target creatures."))
    next_turn(settled(table))
    assert (table.number("Ogre"), table.declared) == (0, ["Kin", "Doom"])


def test_a_creature_that_is_frozen_already_is_offered_last_for_freezing():
    table = at_forty_life(OGRE, ZOMBIE)
    frost = sorcery("Frost", "Tap target creature. It doesn't untap during its controller's next untap step.")
    cast(table, frost, target="Ogre")
    assert "Zombie" in table.refuse(casting(frost), Ambiguous).options[0][0]


def test_no_target_is_asked_for_myriad():
    table = settled(at_forty_life().cast(KIN))
    assert not questions(table.cast(sorcery("Throng", "Target creature you control gains myriad until end of turn.")))


def test_removal_with_no_target_of_the_hordes_defaults_to_none():
    table = cast(
        cast(facing(), BEAR), enchantment("Doom", "At the beginning of your end step, destroy target creature.")
    )
    (question,) = settle(table.next())[:1]
    assert question.options[question.default - 1] == "None" and "undeclared" in question.options[1]
    assert "Bear" in table.declared


def test_the_largest_creature_is_offered_first_for_its_power():
    table = cast(cast(facing(), BEAR), OGRE)
    assert (
        offered(table, sorcery("Awe", "You gain life equal to the power of target creature you control."))[0] == "Ogre"
    )


def test_a_counter_that_shrinks_its_bearer_is_offered_for_the_hordes_creature():
    text = "Put a feather counter on target creature. That creature has base power and toughness 3/1 "
    mimic = sorcery("Mimic", text + "and has flying for as long as it has a feather counter on it.")
    assert cast(facing(OGRE), mimic, "Ogre").sizes("Ogre") == {(3, 1): 1}


def test_a_blink_offers_a_token_after_the_cards():
    table = cast(cast(facing(ZOMBIE), sorcery("Call", "Create a 4/4 green Bear creature token.")), KIN)
    blink = sorcery("Blink", "Exile target creature you control, then return that card to the battlefield.")
    assert offered(table, blink)[:2] == ["Kin", "Bear"]


def test_a_graveyards_most_powerful_cards_are_offered_first():
    rise = sorcery("Rise", "Put target creature card from a graveyard onto the battlefield under your control.")
    assert offered(flipping(BEAR, OGRE, KIN).mill(3), rise)[:3] == ["Ogre", "Kin", "Bear"]


def test_a_type_for_a_heros_own_cards_offers_common_ones_too():
    door = relic(
        "As this artifact enters, choose a creature type.\nCreatures you control of the chosen type get +1/+1."
    )
    assert offered(facing_three_zombies(), door)[0] == "Human"
    assert offered(facing_three_zombies().cast(BEAR), door)[:4] == ["Bear", "Zombie", "Giant", "Human"]


def test_an_aura_is_not_offered_itself():
    cage = card("Cage", "Enchantment — Aura", text="Enchant permanent you control")
    assert offered(with_kin(), cage) == ["Kin", "An"]
