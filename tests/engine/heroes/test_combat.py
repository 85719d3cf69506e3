"""The heroes' cards in combat: attack triggers, blocks and defenders."""

import pytest

from engine import actions as do
from engine import events, oracle
from engine.core.context import Context
from engine.events import LeftByHand, Remark
from engine.queries import layers
from tests.engine import say
from tests.engine.heroes.helpers import (
    BEAR,
    BLANK,
    BLANKS,
    COSTLY_OGRE,
    GOD,
    KIN,
    OGRE,
    SQUIRE,
    at_forty_life,
    cast,
    dealt,
    facing,
    facing_a_giant,
    facing_four_zombies,
    facing_three_zombies,
    flipping,
    mine,
    next_turn,
    play,
    powers,
    relic,
    settle,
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


def test_a_combat_trigger_counts_what_was_cast_before_the_attack():
    text = "At the beginning of combat on your turn, double the power of each creature you control until end of turn."
    table = cast(cast(facing_a_giant(), BEAR), enchantment("Growth", text)).until("heroes")
    cast(table, sorcery("Pump", "Target creature gets +3/+3 until end of turn."), target="Bear")
    assert mine(play(table, say.attack("Bear")), "Bear").power == 10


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


def test_a_late_beginning_of_combat_comes_before_attack_triggers():
    raid = "Whenever Raider attacks, create a 1/1 red Goblin creature token that's tapped and attacking."
    drum = "At the beginning of combat on your turn, creatures you control get +1/+0 until end of turn."
    table = facing(ZOMBIE).cast(creature("Raider", "1/1", raid)).cast(card("Drum", "Artifact", text=drum))
    before = len(table.game.zones.library)
    settle(table.do(say.attack("Raider")))
    assert before - len(table.game.zones.library) == 3


DRILL = enchantment(
    "Drill", "At the beginning of combat on your turn, put a +1/+1 counter on each creature you control."
)
AGAIN = sorcery("Again", "After this main phase, there is an additional combat phase.")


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


def test_every_defender_blocks_a_lure_which_shares_out_its_damage():
    table = Table("gargoyle", (2, creature("Wall", "0/2", "Defender")), BLANKS, defenders_block=True).put("top 2")
    table.cast(creature("Bait", "3/3", "All creatures able to block this creature or enchanted creature do so."))
    table.do(say.attack("bait; 6/6"))
    assert (len(table.zone("library")), table.number("Wall")) == (34, 1)


def test_creatures_attacking_you_are_those_of_your_front():
    relief = sorcery("Relief", "You gain 3 life for each creature attacking you.")
    for fronts, gain in ((True, 6), (False, 12)):
        table = facing_four_zombies(fronts=fronts)
        table.next().next()
        life = table.life
        table.cast(relief)
        assert table.life == life + gain


def test_a_defender_with_a_limit_of_its_own_blocks_only_if_the_heroes_say_that_it_can():
    for answer, library in ((0, 38), (1, 40)):
        table = Table("gargoyle", creature("Wall", "0/4", "Defender"), BLANKS, defenders_block=True).put("top 1")
        table.cast(enchantment("Ruse", "Creatures your opponents control can't block creatures with power 2 or less."))
        assert len(table.do(say.attack("2/2")).next(answer).zone("library")) == library


def test_flanking_shrinks_a_defender_that_blocks():
    table = Table("gargoyle", (2, creature("Wall", "0/3", "Defender")), BLANKS, defenders_block=True).put("top 2")
    table.cast(creature("Rider", "2/2", "Flanking")).do(say.attack("rider"))
    assert (table.number("Wall"), table.tiles("Wall")[0].toughness) == (1, 3)


def test_a_blocker_can_be_typed_as_the_bot_labels_it():
    table = Table("gargoyle", creature("Ogre", "5/5"), BLANKS).cast(
        sorcery("Hatch", "Create a 6/6 green Snake creature token.")
    )
    table.until("attack").block("ogre by Snake 6/6").next()
    assert not table.number("Ogre") and table.declared == ["Snake"]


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


@pytest.mark.parametrize(
    ("text", "remarks"), [("", ["Wisp has shadow. Check that this block is legal."]), ("Shadow", [])]
)
def test_a_block_by_a_creature_with_shadow_is_doubted_unless_the_attacker_has_it(text, remarks):
    table = facing(creature("Brute", "3/3", text), rest=BLANKS)
    table.cast(creature("Wisp", "1/1", "Shadow")).until("attack").block("Brute by Wisp")
    assert [each.text for each in table.happened(Remark)] == remarks


@pytest.mark.parametrize(
    ("blocker", "doubted"), [("Imp", ["red"]), ("Drake", []), ("2/2", ["red", "white"])], ids=["red", "blue", "plain"]
)
def test_a_block_is_doubted_only_for_protection_from_a_colour_that_the_blocker_may_have(blocker, doubted):
    table = facing(creature("Brute", "3/3", "Protection from red and from white"), rest=BLANKS)
    table.cast(creature("Imp", "1/1", colors="red")).cast(creature("Drake", "1/1", colors="blue"))
    remarks = table.until("attack").block(f"Brute by {blocker}").happened(Remark)
    expected = [f"Brute has protection from {color}. Check that this block is legal." for color in doubted]
    assert sorted(each.text for each in remarks) == expected


def test_a_block_by_a_creature_with_a_limit_on_its_blocks_is_doubted():
    table = facing(creature("Brute", "3/3", "Cowards can't block Warriors.", kind="Warrior"), rest=BLANKS)
    table.cast(creature("Mouse", "1/1", kind="Coward")).until("attack").block("Brute by Mouse")
    (remark,) = table.happened(Remark)
    assert remark.text == "Mouse can't block warriors. Check that this block is legal."


@pytest.mark.parametrize(("text", "milled"), [("", 3), ("Shadow", 0)])
def test_a_defender_with_shadow_blocks_only_an_attacker_that_has_it(text, milled):
    wall = creature("Veil", "0/5", "Defender\nShadow")
    table = facing(wall, rest=BLANKS, defenders_block=True)
    table.cast(creature("Scout", "3/3", text)).do(say.attack("Scout"))
    assert len(table.zone("graveyard")) == milled


def raiders(keyword=""):
    spoils = "Whenever one or more creatures you control deal combat damage to a player, you gain 1 life."
    table = facing(ZOMBIE, heroes=2).cast(enchantment("Spoils", spoils))
    return table.cast(creature("Scout", "1/1", keyword)).cast(creature("Raider", "2/2"))


@pytest.mark.parametrize(("same_combat", "gained"), [(1, 1), (0, 2)])
def test_one_or_more_creatures_deal_damage_once_in_a_combat(same_combat, gained):
    table = raiders()
    before = table.life
    table.do(say.attack("Scout")).do(say.attack("Raider"))
    assert "same combat" in table.game.asking.question.text
    assert table.next(same_combat).life == before + gained
    assert len(table.zone("library")) == 37


def test_first_strike_damage_is_a_step_of_its_own():
    table = raiders("First strike")
    before = table.life
    assert table.do(say.attack("Scout")).do(say.attack("Raider")).life == before + 2


@pytest.mark.parametrize(("same", "gained"), [(1, 11), (0, 22)])
def test_an_attack_is_asked_about_once_whether_it_is_the_same_combat(same, gained):
    text = (
        "Whenever you attack, you gain 1 life.\n"
        "Whenever one or more creatures you control deal combat damage to a player, you gain 10 life."
    )
    table = at_forty_life().cast(enchantment("Banner", text)).cast(BEAR).cast(KIN)
    assert not settle(table.do(say.attack("Bear")))
    assert (len(settle(table.do(say.attack("Kin")), same)), table.life) == (1, 40 + gained)


@pytest.mark.parametrize(("event", "gained"), [("blocks", 3), ("blocks a creature", 6)])
def test_blocking_two_attackers_triggers_for_each_only_if_the_card_speaks_of_the_attacker(event, gained):
    guard = creature("Guard", "0/9", f"Whenever Guard {event}, you gain 3 life.")
    table = at_forty_life(ZOMBIE, BEAR).cast(guard).until("attack").block("Zombie by Guard; Bear by Guard")
    assert table.until("heroes").life == 40 + gained


@pytest.mark.parametrize(("foe", "gained"), [("creature", 6), ("Bear", 3), ("Dragon", 0)])
def test_blocks_or_becomes_blocked_by_a_kind_minds_the_kind_that_is_blocked(foe, gained):
    guard = creature("Guard", "0/9", f"Whenever Guard blocks or becomes blocked by a {foe}, you gain 3 life.")
    table = at_forty_life(ZOMBIE, creature("Cub", "2/2", kind="Bear")).cast(guard).until("attack")
    assert table.block("Zombie by Guard; Cub by Guard").until("heroes").life == 40 + gained


def test_an_attacker_that_gains_vigilance_as_combat_begins_does_not_tap():
    text = "At the beginning of combat on your turn, creatures you control gain vigilance until end of turn."
    table = facing_a_giant().cast(KIN).cast(enchantment("Drill", text))
    assert (dealt(table, "Kin"), mine(table, "Kin").tapped) == (3, False)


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


def test_a_token_made_as_combat_begins_has_missed_that_beginning_of_combat():
    bell = "At the beginning of combat on your turn, you gain 1 life."
    mirror = "At the beginning of combat on your turn, create a token that's a copy of enchanted creature."
    table = at_forty_life().cast(creature("Monk", "1/1", bell))
    table.cast(card("Mirror", "Enchantment — Aura", text=f"Enchant creature\n{mirror}"), "Monk")
    next_turn(table)
    assert table.life == 43  # one Monk last turn, and two in this one
    dealt(table, "2/2")
    assert table.life == 43


def test_two_names_that_are_also_creature_types_are_not_taken_for_one_creature():
    table = facing_a_giant().cast(creature("Imp", "1/1", kind="Imp")).cast(creature("Bat", "1/1", kind="Bat"))
    assert "several creatures" in str(table.refuse(say.attack("Imp and Bat")))
    assert "several creatures" in str(table.until("attack").refuse(say.block("Giant by Imp and Bat")))
    assert not table.block("Giant by Imp + Bat").next().declared


def test_new_tokens_join_the_attack_beside_older_ones_of_their_kind():
    knights = "two 2/2 red Knight creature tokens with haste."
    table = at_forty_life().cast(sorcery("Muster", f"Create {knights}"))
    table.cast(enchantment("Horn", f"At the beginning of combat on your turn, create {knights}"))
    before = len(table.game.zones.library)
    assert before - len(table.do(say.attack("2 Knights")).next(2).game.zones.library) == 8


def test_a_count_of_all_attackers_is_marked_if_a_teammate_attacked_first():
    text = "Whenever you attack, each opponent loses life equal to the number of creatures attacking them."
    table = Table("gargoyle", BLANKS, heroes=2).cast(enchantment("Volley", text)).cast(BEAR).cast(KIN, hero=2)
    table.do(say.attack("Kin", hero=2)).do(say.attack("Bear"))
    assert "same combat" in table.game.asking.question.text
    assert "in parts" in table.next(1).happened(events.LeftByHand)[0].text
    assert len(table.zone("library")) == 40 - 3 - 2 - 1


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


def test_a_boost_from_a_later_part_of_an_attack_is_pointed_out_for_the_earlier_part():
    text = "Whenever this creature attacks, creatures you control get +1/+1 until end of turn."
    table = cast(cast(cast(facing(ZOMBIE), KIN), BEAR), creature("Captain", "2/2", text))
    assert dealt(table, "Kin") == 3
    assert dealt(table, "Bear") == 2
    assert not table.happened(LeftByHand)
    assert dealt(table, "Captain") == 3
    assert "up to 2 more damage" in table.happened(LeftByHand)[0].text


def test_a_creature_that_cannot_attack_a_hero_is_not_weakened_by_their_shield():
    table = facing(GIANT, heroes=2, rest=BLANKS, life=40, life_per_hero=0)
    cast(table, relic("If a creature would deal combat damage to you, prevent 1 of that damage."))
    cast(table, enchantment("Moat", "Creatures can't attack you."))
    table.until("attack").until("heroes")
    assert table.life == 40 - int(GIANT.power)


def test_a_ban_on_blocking_by_power_or_by_player_reaches_later_creatures():
    for text, banned in (
        ("Creatures with power 2 or less can't block this turn.", ["Zombie", "Bear"]),
        ("Creatures target opponent controls can't block this turn.", ["Bear", "Kin"]),
    ):
        table = Table("gargoyle", ZOMBIE, sorcery("Scare", text), BLANKS, fronts=False, flips=1, flips_per_hero=0)
        cast(cast(table.put("top 1").until("attack"), BEAR), KIN)
        board = layers.board(Context(table.game))
        assert [table.game.cards[obj.card].name for obj in board.objects if "with can't block" in obj.words] == banned


def test_all_of_a_kind_leaves_out_those_that_are_summoning_sick():
    muster = sorcery("Muster", "Create two 1/1 white Soldier creature tokens.")
    table = cast(facing(rest=(60, BLANK)), muster)
    next_turn(table)
    assert dealt(cast(table, muster), "all soldiers") == 2
    assert "leaves out 2" in table.happened(Remark)[0].text


def test_a_decayed_creature_should_not_block():
    table = cast(facing(ZOMBIE), creature("Husk", "2/2", "Decayed")).until("attack").block("zombie by husk")
    assert "unable to block" in table.happened(Remark)[0].text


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


def test_like_hasty_tokens_that_were_made_apart_all_join_the_attack():
    make = "create a 2/2 red Imp creature token with haste"
    table = facing().cast(KIN).cast(relic(f"At the beginning of combat on your turn, {make}, then {make}."))
    assert dealt(table, "Kin") == 7


def test_until_end_of_combat_ends_for_a_creature_at_home_unless_it_joins_the_attack():
    text = "Whenever this creature attacks, creatures you control get +2/+0 until end of combat."
    table = cast(cast(facing_a_giant(), BEAR), creature("Herald", "1/1", text))
    assert dealt(table, "Herald") == 3
    assert powers(table) == {"Bear": 2, "Herald": 1}
    assert dealt(table, "Bear") == 4


def test_a_boost_from_an_earlier_parts_damage_is_pointed_out():
    text = "Whenever this creature deals combat damage to a player, put a +1/+1 counter on each creature you control."
    table = cast(cast(facing_a_giant(), BEAR), creature("Herald", "1/1", text))
    dealt(table, "Herald")
    dealt(table, "Bear", 1)
    assert "boosted Bear" in table.happened(LeftByHand)[0].text


def test_a_ban_on_a_players_other_blockers_reaches_a_later_one():
    text = "Target creature an opponent controls blocks this turn if able. Untap that creature. "
    mark = sorcery("Mark", text + "Other creatures that player controls can't block this turn.")
    table = cast(cast(flipping((3, ZOMBIE), mark).put("top 3"), BEAR), OGRE).next().next().do(say.lost("Bear"))
    cast(table, SQUIRE)
    assert table.game.phase == "attack"
    banned = {name: bool(table.block(f"Zombie by {name}").happened(Remark)) for name in table.declared}
    assert banned == {"Bear": False, "Ogre": True, "Squire": True}


def test_a_combat_trigger_with_a_payment_waits_for_what_is_cast_before_the_attack():
    text = "you may pay {2}. If you do, put a +1/+1 counter on each creature you control."
    table = facing().cast(relic(f"At the beginning of combat on your turn, {text}"))
    next_turn(table)
    assert dealt(table.cast(KIN), "Kin", 1) == 4


@pytest.mark.parametrize("typed", ["all", "Everything", "all creatures"])
def test_all_by_itself_attacks_with_every_creature(typed):
    table = cast(cast(facing(ZOMBIE), KIN), BEAR)
    next_turn(table)
    assert dealt(table, typed) == 5


def test_an_attack_takes_the_token_that_must_attack_before_an_older_one():
    make = "Create a 1/1 red Goblin creature token."
    table = cast(facing(ZOMBIE), sorcery("Muster", make))
    cast(table, sorcery("Goad", f"{make} That token gains haste until end of turn and attacks this turn if able."))
    assert dealt(table, "Goblin") == 1
    assert not [each for each in table.happened(Remark) if "must attack" in each.text]


def test_an_attacker_that_was_cast_this_turn_draws_a_remark():
    table = cast(cast(facing(rest=BLANKS), BEAR), creature("Raider", "1/1", "Haste")).do(say.declare("2 3/3"))
    (remark,) = table.do(say.attack("Bear; Raider; 2 3/3; 4/4")).happened(Remark)
    assert "Bear was cast this turn" in remark.text
    next_turn(table)
    assert not table.do(say.attack("Bear")).happened(Remark)


def test_an_extra_combat_is_not_taken_for_the_first_of_the_turn():
    text = (
        "Haste\nWhenever this creature attacks, if it's the first combat phase of the turn, untap it. "
        "After this phase, there is an additional combat phase."
    )
    table = cast(facing(), creature("Fury", "2/2", text))
    assert [settle(table.do(say.attack("Fury")))[-1].default for _ in range(2)] == [1, 0]


BOSS = creature(
    "Boss",
    "2/2",
    "At the beginning of combat on your turn, create a 1/1 red Goblin creature token. "
    "That token gains haste until end of turn and attacks this combat if able.",
)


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


def test_a_creature_that_must_attack_is_taken_to_be_in_an_attack_that_was_given_as_a_number():
    table = cast(at_forty_life(), creature("Ram", "5/3", "Ram attacks each combat if able."))
    next_turn(table)
    assert not table.do(do.DamageHorde(5)).next().happened(Remark)


def test_ending_the_turn_without_a_creature_that_must_attack_draws_a_remark():
    table = cast(at_forty_life(), creature("Ram", "5/3", "Ram attacks each combat if able."))
    next_turn(table)
    assert any("Ram must attack" in each.text for each in table.next().happened(Remark))


def test_a_boost_for_those_that_attack_reaches_each_part_of_the_attack_once():
    text = "Whenever one or more creatures you control attack, they get +2/+2 until end of turn."
    table = cast(cast(cast(at_forty_life(), relic(text)), BEAR), KIN)
    next_turn(table)
    assert (dealt(table, "Bear"), dealt(table, "Kin"), powers(table)["Bear"]) == (4, 5, 4)


def test_a_boost_that_depends_on_the_whole_attack_is_marked_if_that_comes_in_parts():
    text = "Whenever you attack with two or more creatures, put a +1/+1 counter on each of those creatures."
    table = cast(cast(cast(at_forty_life(), relic(text)), BEAR), KIN)
    next_turn(table)
    dealt(table, "Bear")
    assert "in parts" in table.do(say.attack("Kin")).next(1).happened(LeftByHand)[0].text


def test_a_trigger_that_reads_all_the_attackers_is_marked_if_they_come_in_parts():
    text = "Whenever one or more creatures you control attack, you gain life equal to their total power."
    table = cast(cast(cast(at_forty_life(), relic(text)), BEAR), KIN)
    next_turn(table)
    dealt(table, "Bear")
    assert "in parts" in table.do(say.attack("Kin")).next(1).happened(LeftByHand)[0].text


def test_an_attacker_given_by_its_size_has_the_keywords_that_all_its_heros_creatures_gained():
    rally = sorcery("Rally", "Creatures you control get +1/+1 and gain lifelink until end of turn.")
    table = cast(at_forty_life(), rally)
    assert (dealt(table, "2 2/2"), table.life) == (4, 44)


def test_a_blocker_given_by_its_size_has_them_too_unless_it_is_a_teammates():
    venom = card("Venom", "Instant", text="Creatures you control gain deathtouch until end of turn.")
    for hero, left in (1, 0), (2, 1):
        table = facing(OGRE, rest=BLANKS, heroes=2, flips=0, flips_per_hero=0).until("attack")
        cast(table, venom).do(say.block("Ogre by 1/1", hero=hero)).next()
        assert table.number("Ogre") == left


def test_the_table_is_told_when_the_beginning_of_combat_changes_a_size_that_it_gave():
    growth = "At the beginning of each combat, double the power and toughness of each creature you control"
    table = at_forty_life().cast(enchantment("Growth", f"{growth} until end of turn."))
    remarks = [each.text for each in table.do(say.attack("3/3")).happened(Remark)]
    assert any("The 3/3 is 6/6 once it attacks" in text for text in remarks)


def test_a_boost_to_attackers_reaches_each_part_of_the_attack_and_no_later_combat():
    table = at_forty_life().cast(creature("Cub", "1/1", "Haste"))
    table.cast(sorcery("Blast", "Attacking creatures you control get +2/+0 until end of turn."))
    assert [dealt(table, each) for each in ("Cub", "2/2", "Cub", "2/2")] == [3, 4, 3, 2]


def test_a_boost_to_all_attackers_is_not_given_again_in_an_extra_combat():
    table = at_forty_life().cast(creature("Cub", "1/1", "Haste"))
    table.cast(sorcery("Blast", "Attacking creatures get +2/+0 until end of turn."))
    assert [dealt(table, "Cub"), dealt(table, "Cub")] == [3, 3]


def test_a_boost_that_counts_the_attackers_is_left_by_hand_for_a_later_part():
    rally = "Attacking creatures you control get +X/+X until end of turn, where X is the number of attacking creatures."
    table = at_forty_life().cast(sorcery("Rally", rally))
    assert dealt(table, "2/2") == 3
    assert table.do(say.attack("1/1")).next().happened(LeftByHand)


@pytest.mark.parametrize("parts", [("Liberator", "2/2"), ("2/2", "Liberator")])
def test_a_trigger_on_damage_that_boosts_the_attackers_is_left_by_hand_for_an_attack_in_parts(parts):
    text = "Whenever this creature deals combat damage to a player, put a +1/+1 counter on each attacking creature"
    table = at_forty_life().cast(creature("Liberator", "2/3", f"First strike\n{text} you control."))
    dealt(table, parts[0])
    assert table.do(say.attack(parts[1])).next().happened(LeftByHand)


@pytest.mark.parametrize(("hero", "warned"), [(1, True), (2, False)])
def test_a_boost_that_is_too_late_for_attackers_given_by_size_is_left_by_hand(hero, warned):
    text = "Haste\nWhenever this creature attacks, creatures you control get +3/+3 until end of turn."
    table = facing(heroes=2, rest=BLANKS).cast(creature("Ibex", "3/3", text))
    table.do(say.attack("2/2", hero=hero)).do(say.attack("Ibex"))
    if warned:
        table.next()
    assert bool(table.happened(LeftByHand)) == warned


def test_a_card_that_is_named_after_all_creatures_were_doubled_is_left_by_hand():
    table = at_forty_life().cast(sorcery("Growth", "Double the power of each creature you control until end of turn."))
    assert table.do(say.attack("Bear", cards={"Bear": oracle.read(BEAR, hero=True)})).happened(LeftByHand)
    assert not table.do(say.attack("4/2")).happened(LeftByHand)


@pytest.mark.parametrize(
    ("parts", "marked"),
    [(("2/2", "Rider"), True), (("Rider", "Lancer"), True), (("Rider", "Bear"), False), (("Rider", "2/2"), False)],
)
def test_counters_from_first_strike_damage_are_marked_if_another_part_gets_them_out_of_order(parts, marked):
    text = "Whenever Rider deals combat damage to a player, put a +1/+1 counter on each other creature you control."
    table = facing(ZOMBIE).cast(creature("Rider", "4/4", f"First strike\n{text}"))
    table.cast(creature("Lancer", "3/3", "Double strike")).cast(BEAR)
    settle(table.do(say.attack(parts[0])))
    assert bool(table.do(say.attack(parts[1])).game.asking.question) == marked
    assert not marked or any(isinstance(each, LeftByHand) for each in table.next(1).events)


@pytest.mark.parametrize(("second", "warned"), [("2 2/2", True), ("2/2", False)])
def test_a_static_boost_that_a_later_part_turns_on_is_too_late_for_attackers_given_by_size(second, warned):
    text = (
        "Whenever a creature you control attacks, put a quest counter on Relic.\n"
        "As long as Relic has four or more quest counters on it, creatures you control get +5/+5."
    )
    table = cast(at_forty_life(), relic(text))
    dealt(table, "2 1/1")
    dealt(table, second)
    assert any("5 more damage each" in each.text for each in table.happened(events.LeftByHand)) == warned
