"""Keywords and card types with rules of their own, on the heroes' cards."""

import pytest

from engine import events, oracle, view
from engine.errors import Ambiguous, Illegal
from engine.events import Remark
from tests.engine import say
from tests.engine.heroes.helpers import (
    BEAR,
    BLANKS,
    COSTLY_OGRE,
    DREAMS,
    KIN,
    MAKE_A_BEAR,
    OGRE,
    ROCKS,
    VAMPIRE_KIN,
    all_mine,
    at_forty_life,
    cast,
    casting,
    dealt,
    facing,
    facing_a_giant,
    flipping,
    mine,
    next_turn,
    offered,
    pick,
    play,
    questions,
    relic,
    settle,
    sizes,
    told,
    use,
    with_kin,
)
from tests.engine.table import CORPSE, REST, ZOMBIE, Table, card, creature, enchantment, sorcery


def test_a_cycling_trigger_comes_with_its_draw():
    decree = sorcery("Decree", "You gain 9 life.\nCycling {2}\nWhen you cycle this card, you gain 3 life.")
    assert Table("gargoyle", DREAMS, ROCKS).put("top 1").cast(decree, choices=(2,)).life == 32


def test_the_likely_count_of_defenders_is_those_declared_with_the_newcomer():
    text = f"Defender\nWhen this creature enters, {MAKE_A_BEAR} for each creature with defender you control."
    wall = creature("Wall", "0/4", "Defender")
    table = facing(OGRE, heroes=2).cast(wall).cast(wall, hero=2).cast(KIN).cast(creature("Priest", "0/3", text))
    assert [question.default for question in settle(table)] == [2]


def test_a_first_amass_asks_nothing():
    table = facing(OGRE).cast(sorcery("Muster", "Amass Zombies 2."))
    assert not table.game.asking.question and sizes(table) == {"Zombie Army": (2, 2)}
    assert "no earlier Army" in table.happened(events.Remark)[0].text


def test_a_second_amass_grows_the_declared_army_unasked():
    muster = sorcery("Muster", "Amass Zombies 2.")
    table = facing(OGRE).cast(muster).cast(muster)
    assert not table.game.asking.question
    assert [(each.power, each.toughness) for each in view.hero_cards(table.game)] == [(4, 4)]


@pytest.mark.parametrize(("answer", "place"), [(1, "battlefield"), (2, "hand"), (3, None)])
def test_a_hero_can_say_that_their_graveyard_has_no_target(answer, place):
    text = (
        "At the beginning of your end step, choose target creature card in your graveyard. If that card's mana value "
        "is less than or equal to the number of experience counters you have, return it to the battlefield. "
        "Otherwise, put it into your hand."
    )
    table = facing().cast(sorcery("Lesson", "You get an experience counter.")).cast(creature("Shaman", "3/4", text))
    table.next()
    question = table.game.asking.question
    assert "that creature card 1 or less" in question.text and question.options[2] == "There is no such card"
    assert [place in order for _, order in table.next(answer).todo] == ([True] if place else [])


def test_a_milled_card_is_known_to_be_there():
    table = facing().cast(sorcery("Dig", "Mill a card. If that card's mana value is 3 or less, you gain 2 life."))
    assert table.game.asking.question and not table.game.asking.question.options


RAISER = creature(
    "Raiser",
    "2/2",
    "Whenever a creature you control deals combat damage to a player, choose one —\n"
    "• Goad target creature that player controls.\n• You gain 1 life.",
)


@pytest.mark.parametrize(("attackers", "gained"), [("Raiser", 1), ("Raiser; 3 1/1", 4)])
def test_a_mode_with_no_target_is_not_offered(attackers, gained):
    table = facing().cast(RAISER).do(say.attack(attackers))
    assert (questions(table), table.life) == ([], 30 + gained)


@pytest.mark.parametrize(("attackers", "gained"), [("Raiser", 1), ("Raiser; 3 1/1", 4)])
def test_a_goad_is_not_the_likely_mode(attackers, gained):
    table = facing(OGRE).cast(RAISER).do(say.attack(attackers))
    assert questions(table) and table.life == 30 + gained


def test_a_mutated_creature_loses_its_other_card_types():
    text = (
        "Enchant creature\nEnchanted creature is an Insect artifact creature with base power and toughness 0/1 "
        "and has indestructible, and it loses all other abilities, card types, and creature types."
    )
    table = Table("gargoyle", card("God", "Enchantment Creature — God", "4/4"), REST).put("top 1")
    table.cast(card("Shell", "Enchantment — Aura", text=text), "God")
    settle(table.cast(sorcery("Purge", "Exile all enchantment creatures.")))
    assert table.sizes("God") == {(0, 1): 1}


def test_a_class_gains_its_levels_in_order_and_not_by_proliferating():
    text = "{1}: Level 2\nCreatures you control get +1/+1.\n{2}: Level 3\nCreatures you control get +2/+2."
    table = cast(cast(facing_a_giant(), BEAR), card("Talent", "Enchantment — Class", text=text))

    def power_after(ability):
        return mine(play(table, say.activate(mine(table, "Talent").serial, ability)), "Bear").power

    assert [power_after(1), power_after(0), power_after(0)] == [2, 3, 3]
    assert mine(cast(table, sorcery("Spread", "Proliferate.")), "Bear").power == 3
    assert power_after(1) == 5


def test_a_hero_chooses_whether_a_saga_is_proliferated():
    saga = card("Tale", "Enchantment — Saga", text="I — You gain 1 life.\nII — You gain 5 life.")
    table, spread = cast(facing_a_giant(), saga), sorcery("Spread", "Proliferate.")
    life = table.life
    assert cast(table, spread, 0).life == life
    assert cast(table, spread, 1).life == life + 5


def test_protection_from_a_creature_type_prevents_its_damage():
    table = at_forty_life(COSTLY_OGRE).cast(creature("Slayer", "1/1", "Protection from Ogres"))
    assert table.until("attack").block("Ogre by Slayer").until("heroes").declared == ["Slayer"]


def test_scavenge_counts_a_power_that_rests_on_mana_values():
    text = "Heap's power is equal to the greatest mana value among creatures you control.\nScavenge {2}{G}"
    table = pick(
        flipping(rest=BLANKS).cast(VAMPIRE_KIN), casting(creature("Heap", "*/5", text), "Kin"), "Scavenge"
    ).next()
    assert mine(table, "Kin").power == 6


def test_eminence_works_once_in_the_command_zone_and_once_in_play():
    text = "Eminence — Whenever you cast another Vampire spell, if Count is in the command zone or on the battlefield,"
    count = card("Count", "Legendary Creature — Vampire", "4/4", f"{text} you gain 1 life.")
    table = pick(flipping(rest=BLANKS), casting(count), "command zone").cast(VAMPIRE_KIN)
    assert (table.life, table.declared) == (31, ["Kin"])
    assert pick(table, casting(count), "Cast it").cast(VAMPIRE_KIN).life == 32
    assert table.destroy("Count").next(1).cast(VAMPIRE_KIN).life == 33


def test_a_token_that_is_made_in_place_of_the_army_gets_no_counters():
    visit = enchantment(
        "Visit",
        "If one or more creature tokens would be created under your control, "
        "that many 4/4 white Angel creature tokens with flying are created instead.",
    )
    table = Table("gargoyle", REST, fronts=False).cast(visit).cast(sorcery("Muster", "Amass Zombies 2."))
    assert [each.power for each in view.hero_cards(table.game) if each.card.name == "Angel"] == [4]


@pytest.mark.parametrize(
    ("rider", "drones"), [("", 0), (", except it's an artifact in addition to its other types", 1)]
)
def test_a_copy_that_is_an_artifact_only_by_exception_is_an_artifact_token(rider, drones):
    hangar = enchantment(
        "Hangar",
        "If one or more artifact tokens would be created under your control, "
        "those tokens plus an additional 1/1 colorless Drone artifact creature token are created instead.",
    )
    mirror = sorcery("Mirror", f"Create a token that's a copy of target creature you control{rider}.")
    table = Table("gargoyle", REST).cast(hangar).cast(creature("Elk", "3/3")).cast(mirror, "Elk")
    assert table.declared.count("Drone") == drones


def test_storm_counts_the_spell_that_it_answers():
    pack = card("Pack", "Instant", text="You gain 1 life.\nStorm")
    assert Table("gargoyle", CORPSE, ROCKS).until("reveal").cast(pack).life == 32


@pytest.mark.parametrize(("answered", "zombies"), [("Early", 3), ("Swarm", 1), ("Corpse", 2), ("", 2)])
def test_the_hordes_storm_counts_only_an_answer_to_an_earlier_spell(answered, zombies):
    swarm = sorcery("Swarm", "Create a 2/2 black Zombie creature token.\nStorm")
    table = Table("gargoyle", sorcery("Early", ""), swarm, CORPSE, ROCKS, flips=3, flips_per_hero=0).until("reveal")
    deny = card("Deny", "Instant", text="Counter target spell." if answered else "Counter target creature spell.")
    assert table.cast(deny, answered).until("attack").number("Zombie") == zombies


@pytest.mark.parametrize(("kind", "when"), [("Sorcery", "Create"), ("Enchantment", "When Swarm enters, create")])
def test_storm_does_not_count_the_later_spells_of_a_batch(kind, when):
    table = Table("vampire", (2, card("Swarm", kind, text=f"{when} a 2/2 green Bear creature token.\nStorm")), ROCKS)
    assert table.do(say.move("top 1", "library", "hand")).until("attack").number("Bear") == 3


def test_storm_counts_every_spell_that_was_countered():
    table = Table("gargoyle", CORPSE, creature("Ogre", "5/5"), ROCKS, flips=2, flips_per_hero=0).until("reveal")
    for name in ("Corpse", "Ogre"):
        table.do(say.counter(name))
    table.cast(card("Pack", "Instant", text="You gain 1 life.\nStorm"))
    assert table.life == 33


@pytest.mark.parametrize(("answer", "damage"), [(0, 1), (1, 4)])
def test_max_speed_is_asked(answer, damage):
    table = facing(ZOMBIE, life=100).cast(
        creature("Racer", "1/1", "Start your engines!\nMax speed — This creature gets +3/+0.")
    )
    assert dealt(table, "Racer", answer) == damage


@pytest.mark.parametrize("power", [0, 3])
def test_enlist_adds_the_power_that_the_hero_gives(power):
    assert dealt(facing(ZOMBIE, life=100).cast(creature("Sergeant", "1/1", "Enlist")), "Sergeant", power) == 1 + power


@pytest.mark.parametrize("promised", [0, 1])
def test_a_promised_gift_goes_to_the_horde(promised):
    table = facing(ZOMBIE, life=100).cast(sorcery("Present", "Gift a tapped Fish\nYou gain 1 life."))
    settle(table, promised)
    assert table.number("Fish") == promised


def test_a_spacecraft_is_a_creature_only_with_enough_counters():
    table = facing(ZOMBIE, life=100).cast(card("Ship", "Artifact — Spacecraft", "4/4", "Station\n5+ | Flying"))
    settle(use(table, "Ship"), 4)
    table.refuse(say.attack("Ship"))
    settle(use(table, "Ship"), 1)
    assert dealt(table, "Ship") == 4


def test_an_impending_card_is_no_creature_until_its_counters_are_gone():
    table = facing(ZOMBIE, life=100).cast(card("Doom", "Enchantment Creature — Horror", "5/5", "Impending 1—{B}"))
    settle(table, 1)
    table.refuse(say.attack("Doom"))
    assert dealt(table.until("reveal").until("heroes"), "Doom") == 5


def test_a_reconfigured_creature_is_only_equipment_while_it_is_attached():
    text = "Equipped creature gets +2/+0.\nReconfigure {1}"
    table = facing(ZOMBIE, life=100).cast(KIN).cast(card("Gear", "Artifact Creature — Equipment Rat", "1/1", text))
    settle(use(table, "Gear", 0, "Kin"))
    table.refuse(say.attack("Gear"))
    assert dealt(table, "Kin") == 5
    settle(use(table, "Gear", 1))
    assert dealt(table, "Gear") == 1


def test_a_class_does_what_it_says_on_reaching_a_level_only_once():
    text = f"{{1}}: Level 2\nWhen this Class becomes level 2, {MAKE_A_BEAR}."
    table = facing(ZOMBIE, life=100).cast(card("Lesson", "Enchantment — Class", text=text))
    settle(use(table, "Lesson"))
    settle(use(table, "Lesson"))
    assert table.declared.count("Bear") == 1
    assert dealt(table, "Bear") == 2


@pytest.mark.parametrize(("answers", "damage"), [((0,), 3), ((1, 1), 5)])
def test_a_hero_chooses_whether_to_pair(answers, damage):
    text = "Soulbond\nAs long as this creature is paired with another creature, each of those creatures gets +2/+2."
    table = facing(ZOMBIE, life=100).cast(KIN).cast(creature("Friend", "1/1", text))
    settle(table, *answers)
    assert dealt(table, "Kin") == damage


def test_a_second_role_takes_the_place_of_the_first():
    crown = sorcery("Crown", "Create a Monster Role token attached to target creature you control.")
    table = facing(ZOMBIE, life=100).cast(KIN).cast(crown, "Kin")
    assert not table.todo
    assert dealt(table.cast(crown, "Kin"), "Kin") == 4


def test_a_heros_vehicle_token_can_be_crewed():
    table = facing(ZOMBIE, life=100).cast(
        sorcery("Build", "Create a 3/2 colorless Vehicle artifact token with crew 1.")
    )
    table.refuse(say.attack("Vehicle"))
    settle(use(table, "Vehicle"))
    assert dealt(table, "Vehicle") == 3


def test_a_hero_with_the_initiative_says_which_room_they_reach_in_each_upkeep():
    table = Table("gargoyle", (40, creature("Wall", "0/1", "Defender")), fronts=False)
    table.cast(creature("Scout", "1/1", "{1}: You take the initiative."))
    settle(pick(table, say.activate(mine(table, "Scout").serial, 0), "Catacombs"))
    assert table.declared.count("Skeleton") == 1
    table.until("reveal")
    while not table.game.asking.question:
        table.next()
    before = len(table.game.zones.library)
    settle(table, 3)
    assert before - len(table.game.zones.library) == 5


def test_the_horde_manifests_for_a_heros_spell():
    text = "Exile target creature. Its controller manifests the top card of their library."
    table = facing(ZOMBIE, life=100).cast(sorcery("Shift", text), "Zombie")
    assert table.sizes("Face-down creature") == {(2, 2): 1}


def test_bolster_offers_the_least_declared_creature_first():
    table, aid = flipping().cast(BEAR).cast(creature("Ox", "4/4")), card("Aid", "Instant", text="Bolster 2.")
    assert offered(table, aid) == ["Bear", "An"]
    assert sizes(table.cast(aid, choices=(1,))) == {"Bear": (4, 4), "Ox": (4, 4)}


def test_a_partner_that_comes_straight_back_can_be_paired_again():
    table = with_kin()
    text = "Soulbond\nAs long as this creature is paired with another creature, each of those creatures gets +2/+2."
    settle(table.cast(creature("Mate", "1/1", text)), 1, 1)
    blink = sorcery("Blink", "Exile target creature you control, then return it to the battlefield under your control.")
    settle(table.cast(blink, "Kin"), 1)
    assert [mine(table, name).power for name in ("Kin", "Mate")] == [5, 3]


def test_a_gift_that_is_not_promised_has_its_price():
    table = with_kin()
    text = "Gift a Food\nDestroy target creature. If the gift wasn't promised, you lose 2 life."
    before = table.life
    settle(table.cast(sorcery("Hunger", text), "Zombie"))
    assert table.life == before - 2


def test_a_hero_says_who_won_a_clash():
    text = (
        "Target creature you control gains protection from the color of your choice until end of turn. "
        "Clash with an opponent. If you win, you gain 3 life."
    )
    table = with_kin()
    before = table.life
    asked = table.refuse(say.cast(oracle.read(sorcery("Ward", text), hero=True), "Kin"), Ambiguous)
    assert questions(table.do(asked.options[0][1]), 1) == ["Is it true that you win the clash?"]
    assert table.life == before + 3


def test_an_unearthed_creature_shows_haste():
    table = flipping(heroes=2).cast(creature("Wight", "2/2", "Unearth {B}"), choices=(2,))
    assert view.hero_cards(table.game)[0].keywords == ("haste",)


def test_only_one_of_two_new_armies_gets_the_counters():
    twice = enchantment(
        "Twice",
        "If an effect would create one or more tokens under your control, "
        "it creates twice that many of those tokens instead.",
    )
    game = Table("gargoyle", REST, fronts=False).cast(twice).cast(sorcery("Muster", "Amass Zombies 2."))
    assert [(each.count, each.power) for each in view.hero_cards(game.game) if "Army" in each.card.name] == [(1, 2)]


def test_an_encore_token_shows_that_it_must_attack():
    game = Table("gargoyle", REST).cast(creature("Thief", "1/1", "Encore {3}"), choices=(2,))
    assert [each.keywords for each in view.hero_cards(game.game)] == [("haste", "must attack")]


def test_an_equip_cost_for_one_kind_fits_no_other_creature():
    lance = card("Lance", "Artifact — Equipment", text="Equipped creature gets +2/+2.\nEquip Knight {1}\nEquip {3}")
    table = facing_a_giant().cast(BEAR).cast(creature("Rider", "1/1", kind="Knight")).cast(lance)
    table.refuse(say.activate(mine(table, "Lance").serial, 0, "Bear"), Illegal)
    assert sizes(use(table, "Lance", 0, "Rider"))["Rider"] == (3, 3)
    assert sizes(use(table, "Lance", 1, "Bear"))["Bear"] == (4, 4)


def test_a_level_out_of_order_says_that_it_changed_nothing():
    text = "{1}: Level 2\nCreatures you control get +1/+1.\n{2}: Level 3\nCreatures you control get +2/+2."
    table = facing().cast(card("Study", "Enchantment — Class", text=text))
    assert "in order" in use(table, "Study", 1).todo[0][1]


def test_each_of_two_types_with_an_exception_of_its_own_is_animated():
    text = (
        "During your turn, each non-Equipment artifact and non-Aura enchantment you control with mana value 4 or "
        "greater is a 4/4 Elemental creature in addition to its other types and has indestructible and haste."
    )
    table = facing_a_giant().cast(creature("Bard", "3/3", text))
    for name, kind, value in [
        ("Idol", "Artifact", 4),
        ("Song", "Enchantment", 5),
        ("Ring", "Artifact", 3),
        ("Axe", "Artifact — Equipment", 4),
    ]:
        table.cast(card(name, kind, value=value))
    assert [sizes(table)[name][0] for name in ("Idol", "Song", "Ring", "Axe")] == [4, 4, None, None]
    assert dealt(table, "Idol; Song") == 8
    assert sizes(table.until("attack"))["Idol"] == (None, None)


@pytest.mark.parametrize("unleashed", [0, 1])
def test_unleash_is_a_heros_choice_and_costs_the_creature_its_blocks(unleashed):
    table = cast(facing(ZOMBIE), creature("Hound", "2/2", "Unleash"), unleashed)
    assert mine(table, "Hound").power == 2 + unleashed
    table.until("attack").block("Zombie by Hound")
    assert any("unable to block" in each.text for each in table.happened(Remark)) == bool(unleashed)


def test_vanishing_ends_however_the_last_counter_is_removed():
    table = cast(facing(), creature("Mayfly", "3/3", "Vanishing 3"))
    assert not cast(table, sorcery("Purge", "Remove all counters from target permanent."), target="mayfly").declared


SUDDEN_IF_KICKED = "Kicker {R}\nIf this spell was kicked, it has split second.\nSnap deals 2 damage to each creature."


@pytest.mark.parametrize(
    ("text", "answers", "left"),
    [
        ("Split second\nDestroy all creatures.", (), 0),
        (
            SUDDEN_IF_KICKED,
            ("Kicked",),
            0,
        ),
        (
            SUDDEN_IF_KICKED,
            ("Not",),
            1,
        ),
    ],
)
def test_the_horde_cannot_regenerate_in_answer_to_split_second(text, answers, left):
    troll = creature("Troll", "2/2", "{G}: Regenerate this creature.")
    table = cast(facing(troll, rest=(9, troll)), sorcery("Snap", text), *answers)
    assert table.number("Troll") == left
    assert table.put("top").destroy("all").number("Troll") == left + 1


def test_a_creature_that_must_return_to_hand_is_flickered_first_and_stays():
    closet = relic(
        "At the beginning of your end step, exile target creature you control, "
        "then return that card to the battlefield under your control."
    )
    table = cast(at_forty_life(), creature("Raider", "2/2", "Dash {1}{R}"), 1)
    next_turn(table.cast(closet))
    assert all_mine(table, "Raider")


def test_flying_from_a_graveyard_tells_a_hero_without_the_land_how_to_start_it_later():
    text = "As long as this card is in your graveyard and you control an Island, creatures you control have flying."
    table = cast(at_forty_life(), creature("Marvel", "2/2", text), "Cast it")
    play(table, say.remove("destroy", "Marvel"), 0)
    assert told(table) == ["name Marvel again once you control an Island"]


def test_an_aura_with_one_face_waits_for_no_report_that_it_transformed():
    aura = card("Leash", "Enchantment — Aura", text="Enchant creature\nYou control enchanted creature.")
    assert not view.watches(cast(at_forty_life(OGRE), aura, target="Ogre").game)


@pytest.mark.parametrize("keyword, size", [("Morph", 1), ("Disguise", 1), ("Megamorph", 2)])
def test_a_card_that_is_turned_face_up_takes_the_place_of_its_2_2_and_does_not_enter(keyword, size):
    hermit = creature("Hermit", "1/1", f"{keyword} {{3}}\nWhen this creature is turned face up, you gain 5 life.")
    table = cast(at_forty_life(), enchantment("Welcome", "Whenever a creature you control enters, you gain 1 life."))
    play(table, say.declare("2/2"))
    cast(table, hermit, "Turn it face up")
    assert sizes(table) == {"Welcome": (None, None), "Hermit": (size, size)}
    assert table.game.team.life == 46


def test_a_card_with_morph_can_be_cast_beside_a_2_2_and_is_not_taken_for_a_token():
    hermit = creature("Hermit", "1/1", "Morph {3}")
    table = cast(play(at_forty_life(), say.declare("2/2 Bear")), hermit)
    cast(play(table, say.declare("2/2")), hermit, "Cast it")
    assert len(all_mine(table, "2/2")) == 1


def test_what_a_card_does_as_it_is_turned_face_up_is_left_by_hand():
    text = "As this creature is turned face up, put five +1/+1 counters on it."
    table = play(at_forty_life(), say.declare("2/2"))
    menu = table.refuse(casting(creature("Hydra", "1/1", f"Morph {{3}}\n{text}")), Ambiguous)
    happened = table.do(menu.options[0][1]).events
    assert [each.text for each in happened if isinstance(each, events.LeftByHand)] == [text]
