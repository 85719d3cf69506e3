"""The heroes' attack, and the cards that count, change or limit attackers."""

import pytest

from engine import actions as do
from engine import events, oracle
from engine.events import LeftByHand, Remark
from tests.engine import say
from tests.engine.heroes.helpers import (
    BEAR,
    BLANK,
    BLANKS,
    COSTLY_OGRE,
    GOD,
    KIN,
    at_forty_life,
    cast,
    dealt,
    facing,
    facing_a_giant,
    facing_four_zombies,
    facing_three_zombies,
    next_turn,
    play,
    relic,
)
from tests.engine.table import GIANT, ZOMBIE, Table, card, creature, enchantment, sorcery

WALL = creature("Wall", "2/3", "Defender")
MARCH = enchantment("March", "Creatures you control can attack as though they didn't have defender.")


def test_named_attackers_are_counted_without_a_question():
    text = "Whenever you attack, each opponent loses life equal to the number of creatures attacking them."
    table = (
        facing_three_zombies()
        .cast(enchantment("Volley", text))
        .do(say.declare("3 1/1 Soldiers"))
        .do(say.attack("3 Soldiers"))
    )
    assert not table.game.asking.question
    assert len(table.zone("graveyard")) == 6


def test_a_trigger_on_attackers_is_left_by_hand_for_a_bare_number():
    text = "Enchant player\nWhenever a creature attacks enchanted player, put a +1/+1 counter on it."
    curse = card("Hunt", "Enchantment — Aura Curse", text=text)
    for attack, left in ((do.DamageHorde(4), 1), (say.attack("Kin", 4), 1), (say.attack("Kin"), 0)):
        table = facing(ZOMBIE).cast(KIN).cast(curse).do(attack)
        assert [event.source for event in table.happened(events.LeftByHand)] == ["Hunt"] * left


def test_a_lone_attacker_has_no_other_attacker_to_target():
    text = "Whenever this creature attacks, another target attacking creature gets +2/+2 until end of turn."
    assert not play(cast(facing_a_giant(), creature("Rider", "3/3", text)), say.attack("Rider")).todo
    assert play(cast(facing_a_giant(), creature("Rider", "3/3", text)), say.attack("Rider", 2)).todo


def test_the_bot_counts_the_attackers_and_the_hordes_creatures():
    text = "Whenever you attack, each opponent loses life equal to the number of creatures attacking them."
    muster = (
        "Choose any number of target opponents. "
        "Create X 1/1 white Soldier creature tokens, where X is the number of creatures those opponents control."
    )
    table = at_forty_life(ZOMBIE, ZOMBIE, COSTLY_OGRE).cast(enchantment("Range", text)).cast(sorcery("Muster", muster))
    assert len(table.do(say.attack("3 Soldier")).zone("graveyard")) == 6


def test_an_ability_that_can_never_be_given_its_attacker_is_by_hand():
    text = "{0}: Remove target attacking creature you control from combat and untap it."
    assert oracle.read(enchantment("Scouting", text), hero=True).by_hand


def test_creatures_attacking_you_are_those_of_your_front():
    relief = sorcery("Relief", "You gain 3 life for each creature attacking you.")
    for fronts, gain in ((True, 6), (False, 12)):
        table = facing_four_zombies(fronts=fronts)
        table.next().next()
        life = table.life
        table.cast(relief)
        assert table.life == life + gain


def test_a_heros_wall_that_may_attack_still_has_defender():
    cheer = sorcery("Cheer", "Creatures you control with defender get +3/+0 until end of turn.")
    table = facing(GOD).cast(WALL).cast(MARCH).cast(cheer)
    before = len(table.game.zones.library)
    told = table.do(say.attack("Wall")).events
    assert len(table.game.zones.library) == before - 5
    assert "can't attack" not in str(told)


@pytest.mark.parametrize(("board", "damage"), [((WALL,), 0), ((WALL, MARCH), 2)])
def test_the_hordes_wall_attacks_only_if_it_may(board, damage):
    table = Table("gargoyle", *board, (40, enchantment("Mist", "")), fronts=False).put(f"top {len(board)}")
    before = table.life
    assert table.until("heroes").life == before - damage


def test_a_token_that_is_exiled_at_end_of_combat_was_still_attacking():
    raid = (
        "Whenever Raider attacks, create a 2/1 red Monkey creature token that's tapped and attacking. "
        "Exile that token at end of combat."
    )
    toll = (
        "Whenever a creature token you control leaves the battlefield, you gain 5 life if it was attacking. "
        "Otherwise, each opponent loses 1 life."
    )
    table = at_forty_life().cast(creature("Raider", "1/3", raid)).cast(enchantment("Toll", toll))
    assert (dealt(table, "Raider"), table.life, table.declared) == (3, 45, ["Raider", "Toll"])


@pytest.mark.parametrize(("who", "damage", "said"), [("Tapped", 5, 1), ("Attacking", 5, 1), ("Other", 3, 0)])
def test_the_table_is_told_when_attacking_changes_a_size_that_it_gave(who, damage, said):
    table = at_forty_life().cast(enchantment("Banner", f"{who} creatures you control get +2/+0."))
    before = len(table.game.zones.library)
    remarks = [each.text for each in table.do(say.attack("3/3")).happened(Remark)]
    assert before - len(table.game.zones.library) == damage
    assert sum("The 3/3 is 5/3 once it attacks" in text for text in remarks) == said


def test_two_names_that_are_also_creature_types_are_not_taken_for_one_creature():
    table = facing_a_giant().cast(creature("Imp", "1/1", kind="Imp")).cast(creature("Bat", "1/1", kind="Bat"))
    assert "several creatures" in str(table.refuse(say.attack("Imp and Bat")))
    assert "several creatures" in str(table.until("attack").refuse(say.block("Giant by Imp and Bat")))
    assert not table.block("Giant by Imp + Bat").next().declared


def test_attacking_copies_are_made_after_the_tokens_that_they_can_copy():
    text = (
        "Whenever this creature attacks, for each creature token you control that entered this turn, create a tapped "
        "and attacking token that's a copy of that token."
    )
    table = Table("gargoyle", BLANKS).cast(creature("Singer", "1/1", text)).cast(creature("Chief", "1/1", "Mobilize 1"))
    assert dealt(table, "Singer; Chief") == 4


def test_a_hero_is_reminded_of_a_creature_that_must_attack():
    zealot = creature("Zealot", "1/1", "Haste\nThis creature attacks each combat if able.")
    table = Table("gargoyle", BLANKS).cast(zealot).cast(BEAR)
    assert "Zealot must attack" in table.do(say.attack("Bear")).happened(Remark)[-1].text
    assert not table.do(say.attack("Zealot")).happened(Remark)


def test_a_vehicle_is_crewed_before_it_attacks():
    table = Table("gargoyle", BLANKS).cast(card("Cart", "Artifact — Vehicle", "3/3", "Crew 1"))
    assert "crew ability" in str(table.refuse(say.attack("Cart")))


def test_a_creature_that_cannot_attack_a_hero_is_not_weakened_by_their_shield():
    table = facing(GIANT, heroes=2, rest=BLANKS, life=40, life_per_hero=0)
    cast(table, relic("If a creature would deal combat damage to you, prevent 1 of that damage."))
    cast(table, enchantment("Moat", "Creatures can't attack you."))
    table.until("attack").until("heroes")
    assert table.life == 40 - int(GIANT.power)


def test_all_of_a_kind_leaves_out_those_that_are_summoning_sick():
    muster = sorcery("Muster", "Create two 1/1 white Soldier creature tokens.")
    table = cast(facing(rest=(60, BLANK)), muster)
    next_turn(table)
    assert dealt(cast(table, muster), "all soldiers") == 2
    assert "leaves out 2" in table.happened(Remark)[0].text


@pytest.mark.parametrize(("fronts", "guards", "attacking"), [(True, 1, 4), (True, 2, 2), (False, 1, 6), (False, 2, 2)])
def test_a_limit_on_attacking_you_guards_one_hero(fronts, guards, attacking):
    table = Table("gargoyle", (6, ZOMBIE), (60, BLANK), heroes=2, fronts=fronts).put("top 6")
    for hero in range(1, guards + 1):
        cast(table, enchantment("Cordon", "No more than one creature can attack you each combat."), hero=hero)
    assert table.until("attack").forecast.incoming == 2 * attacking


def test_what_an_attacker_has_until_end_of_combat_ends_with_its_attack():
    text = "Whenever this creature attacks, it gets +2/+2 until end of combat."
    table = cast(facing(), creature("Charger", "2/2", text))
    assert (dealt(table, "charger"), dealt(table, "charger")) == (4, 4)


def test_the_table_is_told_of_lifelink_that_the_bot_cannot_count():
    table = cast(facing(ZOMBIE, rest=(60, BLANK)), enchantment("Lash", "Creatures you control have lifelink."))
    assert "lifelink" in table.do(do.DamageHorde(5)).happened(Remark)[0].text
    assert "lifelink" in table.until("attack").block("zombie").happened(Remark)[0].text


def test_training_counts_a_teammates_attacker():
    table = cast(cast(facing(heroes=2), creature("Pupil", "1/1", "Training")), BEAR, hero=2)
    assert dealt(table, "pupil; bear") == 4


def test_the_table_is_told_that_the_hordes_poison_is_not_kept():
    table = cast(facing(), creature("Mite", "1/1", "Toxic 1")).do(say.attack("mite"))
    assert "poison" in table.happened(Remark)[-1].text


@pytest.mark.parametrize(("guarded", "survives"), [("you", False), ("you or planeswalkers you control", True)])
def test_a_creature_is_kept_from_a_heros_planeswalkers_only_if_the_card_says_so(guarded, survives):
    vow = card("Vow", "Enchantment — Aura", text=f"Enchant creature\nEnchanted creature can't attack {guarded}.")
    table = cast(facing(GIANT, rest=BLANKS, heroes=2).do(do.Walker("Sage", 3)), vow, target="Giant")
    before = table.life
    next_turn(table)
    assert ("Sage" in table.declared, before - table.life) == (survives, 5 if survives else 0)


def test_a_trigger_that_counts_life_gained_waits_for_those_that_gain_it():
    text = "Whenever this creature attacks, it gets +X/+X until end of turn, where X is the amount of life you gained "
    table = at_forty_life().cast(creature("Toad", "1/1", text + "this turn."))
    table.cast(creature("Pest", "1/1", "Whenever this creature attacks, you gain 2 life."))
    assert dealt(table, "Toad; Pest") == 4


def test_a_card_that_the_horde_takes_keeps_its_chosen_player():
    text = (
        "As this creature enters, choose a player.\nIf a source would deal damage to the chosen player or a permanent "
        "they control, it deals double that damage instead."
    )
    table = facing(rest=(40, sorcery("Steal", "Gain control of target creature.")), flips=1, flips_per_hero=0)
    next_turn(cast(table, creature("Nemesis", "2/4", text)))
    assert table.number("Nemesis") == 1
    assert dealt(table, "3/3") == 6


@pytest.mark.parametrize("typed", ["all", "Everything", "all creatures"])
def test_all_by_itself_attacks_with_every_creature(typed):
    table = cast(cast(facing(ZOMBIE), KIN), BEAR)
    next_turn(table)
    assert dealt(table, typed) == 5


def test_an_attacker_that_was_cast_this_turn_draws_a_remark():
    table = cast(cast(facing(rest=BLANKS), BEAR), creature("Raider", "1/1", "Haste")).do(say.declare("2 3/3"))
    (remark,) = table.do(say.attack("Bear; Raider; 2 3/3; 4/4")).happened(Remark)
    assert "Bear was cast this turn" in remark.text
    next_turn(table)
    assert not table.do(say.attack("Bear")).happened(Remark)


def test_a_creature_that_must_attack_is_taken_to_be_in_an_attack_that_was_given_as_a_number():
    table = cast(at_forty_life(), creature("Ram", "5/3", "Ram attacks each combat if able."))
    next_turn(table)
    assert not table.do(do.DamageHorde(5)).next().happened(Remark)


def test_ending_the_turn_without_a_creature_that_must_attack_draws_a_remark():
    table = cast(at_forty_life(), creature("Ram", "5/3", "Ram attacks each combat if able."))
    next_turn(table)
    assert any("Ram must attack" in each.text for each in table.next().happened(Remark))


def test_an_attacker_given_by_its_size_has_the_keywords_that_all_its_heros_creatures_gained():
    rally = sorcery("Rally", "Creatures you control get +1/+1 and gain lifelink until end of turn.")
    table = cast(at_forty_life(), rally)
    assert (dealt(table, "2 2/2"), table.life) == (4, 44)


def test_a_card_that_is_named_after_all_creatures_were_doubled_is_left_by_hand():
    table = at_forty_life().cast(sorcery("Growth", "Double the power of each creature you control until end of turn."))
    assert table.do(say.attack("Bear", cards={"Bear": oracle.read(BEAR, hero=True)})).happened(LeftByHand)
    assert not table.do(say.attack("4/2")).happened(LeftByHand)
