"""What a hero's card can target or choose, what triggers on that, and targets that survive."""

import pytest
from msgspec.structs import replace

from engine import view
from engine.errors import Ambiguous, Illegal
from engine.events import Countered, Remark
from tests.engine import say
from tests.engine.heroes.helpers import (
    BEAR,
    BLANKS,
    COSTLY_OGRE,
    GOD,
    KILL,
    KIN,
    MAKE_A_BEAR,
    OGRE,
    ROCKS,
    all_mine,
    at_forty_life,
    cast,
    casting,
    dealt,
    facing,
    facing_a_giant,
    facing_four_zombies,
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
    sizes_of,
    told,
    with_kin,
)
from tests.engine.table import GIANT, REST, ZOMBIE, Table, card, creature, enchantment, sorcery

BLADE = card("Blade", "Artifact — Equipment", text="Equipped creature gets +2/+0.\nEquip {1}")
TROLL = creature("Troll", "4/4", "{G}: Regenerate this creature.")
GUARD = creature(
    "Guard",
    "1/1",
    "Whenever a Sliver you control becomes the target of a spell or ability an opponent controls, "
    "counter that spell or ability.",
    kind="Sliver",
)
TITAN = creature(
    "Titan",
    "6/6",
    "Whenever this creature becomes the target of a spell or ability an opponent controls, "
    "counter that spell or ability unless its controller pays {2}.",
)
SHY = creature("Shy", "2/2", "When this creature becomes the target of a spell or ability, sacrifice it.")
KILL_AND_GAIN = sorcery("Kill", "Destroy target creature an opponent controls. You gain 3 life.")
SCOUR = card("Scour", "Instant", text="Target player mills two cards.")


def test_a_name_is_not_taken_for_a_misspelt_all():
    assert not isinstance(facing_three_zombies().refuse(say.remove("destroy", "Wall")), Ambiguous)


def test_goading_the_horde_needs_no_target():
    text = "Whenever this creature attacks, goad target creature an opponent controls."
    table = Table("gargoyle", ZOMBIE, creature("Ogre", "5/5"), ROCKS).put("top 2").cast(creature("Imp", "1/1", text))
    assert not questions(table.do(say.attack("Imp")))
    assert len(table.game.zones.library) == 59


@pytest.mark.parametrize(
    ("then", "gained", "apes"),
    [
        ("You gain life equal to their total power.", 9, 0),
        ("For each creature destroyed this way, its controller creates a 3/3 green Ape creature token.", 0, 1),
    ],
)
def test_one_of_several_targets_that_survives_is_among_them_but_was_not_destroyed(then, gained, apes):
    table = facing(GOD, OGRE)
    before = table.life
    table.cast(sorcery("Cull", f"Destroy two target creatures. {then}"), "God; Ogre")
    assert (table.life - before, table.number("Ape")) == (gained, apes)


def test_an_aura_that_serves_on_a_foe_is_offered_both_sides():
    text = "Enchant creature\nEnchanted creature gets +3/+3 and can't attack you or planeswalkers you control."
    vow = card("Vow", "Enchantment — Aura", text=text)
    assert cast(cast(facing_a_giant(), BEAR), vow, "Giant").sizes("Zombie Giant") == {(8, 8): 1}
    assert mine(cast(cast(facing_a_giant(), BEAR), vow, "heroes' cards", "Bear"), "Bear").power == 5


def test_a_named_target_is_looked_for_on_the_battlefield_before_the_heros_graveyard():
    text = "Choose one —\n• Return target creature card from your graveyard to your hand.\n• Destroy target creature."
    table = at_forty_life(COSTLY_OGRE, COSTLY_OGRE).destroy("Ogre").cast(sorcery("Charm", text), "Ogre", choices=(2,))
    assert not settled(table).number("Ogre")


def test_a_hero_with_protection_from_everything_is_no_target():
    table = flipping(sorcery("Drain", "Target opponent loses 3 life."), rest=BLANKS)
    table.cast(sorcery("Veil", "You gain protection from everything until your next turn."))
    assert table.until("heroes").life == 30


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


def test_a_permanent_is_named_as_the_target_of_its_own_trigger():
    snipe = creature("Snipe", "4/4", "When this creature enters, return target nonland permanent to its owner's hand.")
    assert flipping().put("top 1").cast(BEAR).cast(snipe, "Snipe").declared == ["Bear"]


def test_a_creature_can_be_made_to_fight_the_source_of_the_ability():
    text = "When this creature enters, target creature you control fights another target creature."
    table = flipping().cast(BEAR).cast(creature("Tracker", "1/1", text), "Bear", choices=(1,))
    assert table.declared == ["Bear"]


def test_a_choice_among_all_permanents_offers_the_heroes_own():
    table = Table("gargoyle", GIANT, REST, fronts=False).put("top")
    play(table, casting(creature("Sprout", "1/1", "Sprout enters with two +1/+1 counters on it.")))
    table.do(say.modify("Zombie Giant", "+1/+1 counter"))
    play(table, casting(sorcery("Wilt", "Remove all counters from any number of creatures.")), "Sprout", "No more")
    assert powers(table) == {"Sprout": 1}


def test_a_hero_who_names_too_few_targets_is_asked_for_the_others():
    table = Table("gargoyle", GIANT, (2, ZOMBIE), REST, fronts=False).put("top 3")
    play(table, casting(sorcery("Cull", "Destroy two target creatures."), "Zombie"), "Zombie 2/2")
    assert [tile.card.name for tile in view.tiles(table.game)] == [GIANT.name]


def test_the_horde_can_be_named_for_each_of_several_targets():
    table = facing_four_zombies()
    life = table.life
    table.cast(sorcery("Gift", "Target player draws a card. Target player gains 2 life."), "horde; horde")
    assert (len(table.zone("hand")), table.life) == (1, life)


def test_a_target_that_survives_destruction_is_still_what_the_rest_is_about():
    table = Table("gargoyle", creature("Idol", "4/4", "Indestructible"), BLANKS).put("top 1")
    life = table.life
    table.cast(
        sorcery("Ape", "Destroy target creature. Its controller creates a 3/3 green Ape creature token."), "idol"
    )
    table.cast(sorcery("Feud", "Destroy target creature. You lose life equal to that creature's toughness."), "idol")
    assert (table.number("Ape"), table.life) == (1, life - 4)
    for condition in ("a creature is destroyed", "a black creature dies"):
        table.cast(sorcery("Feast", f"Destroy target creature. If {condition} this way, you gain 2 life."), "idol")
    assert table.life == life - 4


@pytest.mark.parametrize("survivor", [GOD, TROLL], ids=["indestructible", "regenerating"])
def test_the_controller_of_a_creature_that_survives_still_gets_the_token(survivor):
    text = "Destroy target creature. Its controller creates a 3/3 green Ape creature token."
    table = facing(survivor).cast(sorcery("Swap", text), survivor.name)
    assert (table.number(survivor.name), table.number("Ape")) == (1, 1)


@pytest.mark.parametrize(
    ("then", "gained"),
    [
        ("You gain life equal to its toughness.", 4),
        ("If a creature is destroyed this way, you gain life equal to its toughness.", 0),
        ("If a black creature dies this way, you gain 2 life.", 0),
    ],
)
def test_a_creature_that_survives_has_a_size_but_was_not_destroyed(then, gained):
    table = facing(GOD)
    before = table.life
    assert table.cast(sorcery("Sap", f"Destroy target creature. {then}"), "God").life == before + gained


@pytest.mark.parametrize(("target", "milled", "todo"), [("", 2, []), ("me", 0, [1]), ("seat 2", 0, [2])])
def test_a_hero_can_be_the_target_player(target, milled, todo):
    table = flipping(heroes=2).cast(SCOUR, target)
    assert len(table.zone("graveyard")) == milled
    assert [hero for hero, _ in table.todo] == todo


def test_a_hero_is_refused_as_a_target_opponent():
    with pytest.raises(Exception, match="can't target a hero"):
        flipping().cast(sorcery("Drain", "Target opponent loses 2 life."), "me")


def test_the_horde_and_a_creature_are_named_together():
    fork = sorcery("Fork", "Fork deals 2 damage to target player and 2 damage to target creature.")
    table = flipping().put("top").cast(fork, "horde; corpse")
    assert table.number("Walking Corpse") == 0
    assert len(table.zone("graveyard")) == 3


def test_the_horde_is_not_the_controller_of_a_spell_that_it_did_not_cast():
    text = "Counter target spell. Its controller may draw up to two cards at the beginning of the next turn's upkeep."
    table = cast(flipping(rest=BLANKS), card("Denial", "Instant", text=text))
    next_turn(table)
    assert len(table.game.zones.library) == 39


def test_a_heros_trigger_counters_the_hordes_removal_before_it_resolves():
    table = flipping(KILL_AND_GAIN).cast(GUARD)
    library = len(table.game.zones.library)
    while not table.game.asking.question:
        table.next()
    table.next(0)
    assert [event.name for event in table.happened(Countered)] == ["Kill"]
    assert [each.controller for each in table.game.zones.battlefield] == [1]
    assert len(table.game.zones.library) == library - 1


@pytest.mark.parametrize(("answers", "left"), [((0,), 0), ((1, 1), 0), ((1, 0), 1)])
def test_a_plain_destroy_waits_for_the_trigger_on_its_target(answers, left):
    table = flipping(TITAN).put("top").destroy("titan")
    for answer in answers:
        assert table.number("Titan") == 1
        table.next(answer)
    assert table.number("Titan") == left


def test_a_creature_that_is_sacrificed_when_targeted_is_not_exiled():
    table = flipping(SHY).put("top").exile("shy").next(1)
    assert (table.zone("graveyard"), table.zone("exile")) == (["Shy"], [])


def test_the_horde_finds_no_target_among_creatures_that_all_have_hexproof():
    table = flipping(KILL_AND_GAIN).cast(enchantment("Veil", "Creatures you control have hexproof."))
    table.until("reveal").next()
    assert not table.todo
    assert any("no legal target" in event.text for event in table.happened(Remark))


def test_a_named_target_settles_the_mode():
    abrade = card("Abrade", "Instant", text="Choose one —\n• Destroy target artifact.\n• Destroy target creature.")
    assert flipping().put("top").cast(abrade, "corpse").number("Walking Corpse") == 0


def test_a_hero_can_curse_themself():
    curse = card(
        "Hex",
        "Enchantment — Aura Curse",
        text="Enchant player\nAt the beginning of enchanted player's upkeep, that player loses 1 life.",
    )
    assert [each.cursed for each in flipping().cast(curse, "me").game.zones.battlefield] == [1]


def test_cards_named_in_the_hordes_graveyard_make_it_the_target_player():
    text = "Target player shuffles any number of target cards from their graveyard into their library."
    assert flipping().mill(2).cast(sorcery("Loam", text), "1 corpse").zone("graveyard") == ["Walking Corpse"]


def test_a_heros_card_that_fits_comes_before_a_misspelling_on_the_hordes_side():
    table = Table("gargoyle", GIANT, REST, fronts=False).put("top 1")
    table.cast(creature("Wall of Mud", "0/4", kind="Wall")).cast(sorcery("Kill", "Destroy target creature."), "Wall")
    assert (table.declared, table.number("Zombie Giant")) == ([], 1)


@pytest.mark.parametrize(("target", "heroes", "hordes"), [("", [1, 2], 0), ("horde", [1, 2], 0), ("seat 2", [1], 1)])
def test_any_player_can_be_the_one_left_out(target, heroes, hordes):
    gift = sorcery("Gift", "Each player other than target player creates a 3/3 green Beast creature token.")
    table = facing(ZOMBIE, heroes=2).cast(gift, target)
    assert sorted(each.hero for each in view.hero_cards(table.game)) == heroes
    assert table.number("Beast") == hordes


@pytest.mark.parametrize(("answer", "milled"), [(None, 2), (1, 2), (2, 0)])
def test_a_trigger_that_may_mill_a_player_asks_which(answer, milled):
    digger = creature("Digger", "1/1", "Whenever another creature dies, you may have target player mill two cards.")
    table = facing(ZOMBIE, heroes=2).cast(digger).destroy("Zombie")
    assert table.game.asking.question.options == ("The Horde", "You")
    assert len(table.next(answer).zone("library")) == 40 - milled


def test_my_means_the_speakers_own_permanent():
    game = Table("gargoyle", GIANT, REST, fronts=False).put("top 1")
    game.cast(creature("Hill Giant", "3/3", kind="Giant")).cast(sorcery("Kill", "Destroy target creature."), "my Giant")
    assert (game.declared, game.number("Zombie Giant")) == ([], 1)


def test_the_measure_of_a_wipe_may_be_the_hordes_creature():
    fell = sorcery("Fell", "Destroy all creatures with power greater than target creature's power.")
    table = facing(creature("Rat", "1/1")).cast(BEAR)
    assert offered(table, fell) == ["A:", "One"]


def test_targets_of_different_players():
    purge = sorcery("Purge", "Exile up to two target creatures controlled by different players.")
    table = facing(creature("Rat", "1/1"), creature("Bat", "1/1")).cast(BEAR)
    with pytest.raises(Illegal):
        table.cast(purge, "Rat; Bat")
    table.cast(purge, "Rat; Bear")
    assert ([tile.card.name for tile in view.tiles(table.game)], table.declared) == (["Bat"], [])


def test_a_target_is_kept_when_another_is_in_the_heros_graveyard():
    swap = sorcery("Swap", "Destroy target creature. Return target creature card from your graveyard to your hand.")
    game = facing(OGRE, BEAR).cast(swap, "Wolf; Ogre")
    assert (game.number("Ogre"), game.number("Bear")) == (0, 1)


def test_two_targets_can_be_in_two_zones():
    purge = sorcery("Purge", "Exile target creature card from a graveyard. Destroy target creature.")
    game = facing(OGRE, BEAR).destroy("Bear").cast(purge, "Bear; Ogre")
    assert game.zone("graveyard") == ["Ogre"]


def test_a_clone_copies_what_is_typed_even_if_it_has_hexproof():
    mimic = creature("Mimic", "0/0", "You may have this creature enter as a copy of any creature on the battlefield.")
    game = facing(OGRE, creature("Troll", "4/4", "Hexproof")).cast(mimic, "Troll")
    assert [(each.card.name, each.power) for each in view.hero_cards(game.game)] == [("Troll", 4)]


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


def test_the_target_for_becoming_monstrous_is_typed_with_the_ability():
    text = "{4}: Monstrosity 2.\nWhen this creature becomes monstrous, destroy target creature."
    game = facing(BEAR, OGRE).cast(creature("Hydra", "2/2", text))
    game.do(say.activate(view.hero_cards(game.game)[0].serial, 0, "Ogre"))
    assert (game.number("Ogre"), game.number("Bear")) == (0, 1)


@pytest.mark.parametrize(("target", "drawn"), [("horde", 0), ("horde, horde", 2)])
def test_the_horde_typed_twice_is_both_the_player_and_the_target_of_the_damage(target, drawn):
    order = sorcery("Order", "Target player draws two cards. Order deals 3 damage to any target.")
    table = cast(facing_a_giant(), order, target=target)
    assert (len(table.zone("hand")), len(table.zone("graveyard"))) == (drawn, 3)


@pytest.mark.parametrize(("words", "short"), [("four", True), ("three", False), ("up to four", False)])
def test_too_few_targets_draw_a_remark(words, short):
    table = facing_three_zombies().cast(
        sorcery("Curse", f"Destroy {words} target creatures."), "2 Zombie, Zombie Giant"
    )
    assert any("and the bot has 3" in each.text for each in table.happened(Remark)) == short


@pytest.mark.parametrize(("answers", "gained"), [(["None"], 0), (["undeclared", 1], 1)])
def test_a_heros_graveyard_is_offered_when_the_hordes_has_no_target(answers, gained):
    feast = sorcery("Feast", "Exile target card from a graveyard. If it was a creature card, you gain 1 life.")
    assert cast(at_forty_life(), feast, *answers).life == 40 + gained


REBUKE = sorcery("Rebuke", "Rebuke deals damage to target spell's controller equal to that spell's mana value.")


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


def test_the_menu_for_a_permanents_ability_quotes_it():
    text = "Whenever another creature you control enters, target creature gains flying until end of turn."
    table = cast(facing_a_giant(), creature("Herald", "1/1", text))
    assert str(table.refuse(casting(BEAR), Ambiguous)) == f"What do you choose for Herald? “{text}”"


def test_the_menu_of_modes_names_its_card():
    charm = sorcery("Charm", "Choose one —\n• You gain 2 life.\n• Each opponent loses 2 life.")
    assert str(facing_a_giant().refuse(casting(charm), Ambiguous)) == "Charm: Which mode?"


@pytest.mark.parametrize("target", ["target nonbasic land an opponent controls", "up to one target artifact"])
def test_its_controller_is_not_the_hero_when_their_trigger_had_no_target(target):
    text = f"When this creature enters, destroy {target}. Its controller loses 3 life."
    table = settled(at_forty_life().cast(creature("Wrecker", "2/2", text)))
    assert table.life == 40


def test_the_targets_typed_with_a_card_go_to_its_cast_trigger():
    titan = creature("Titan", "9/9", "When you cast this spell, exile two target permanents.")
    table = cast(facing(ZOMBIE, GIANT, OGRE), titan, target="Ogre, Zombie Giant")
    assert [tile.card.name for tile in view.tiles(table.game)] == ["Zombie"]


def test_the_player_typed_with_a_card_goes_to_its_cast_trigger():
    titan = creature("Titan", "9/9", "When you cast this spell, target player loses 3 life.")
    table = facing(heroes=2)
    life, library = table.life, len(table.game.zones.library)
    cast(table, titan, target="seat 2")
    assert (table.life, len(table.game.zones.library)) == (life - 3, library)


def test_the_horde_counts_among_the_targets_that_settle_x():
    blast = sorcery("Blast", "Blast deals 4 damage to each of X targets.", cost="{X}{R}")
    table = cast(facing(ZOMBIE), blast, target="Zombie, horde")
    assert (table.number("Zombie"), len(table.game.zones.library)) == (0, 36)


def test_a_kick_for_each_typed_target_is_offered():
    text = "When Leaper enters, it deals 2 damage to each of up to X targets, where X is the number of times it was"
    leaper = creature("Leaper", "2/2", f"Multikicker {{2}}\n{text} kicked.")
    assert [each.default for each in settle(facing(ZOMBIE).cast(leaper, "Zombie, horde"))] == [2]


def test_an_older_cards_trigger_does_not_take_the_target_named_with_a_creature():
    surge = enchantment("Surge", "Whenever a creature you control enters, Surge deals 1 damage to any target.")
    slayer = creature("Slayer", "1/1", "When this creature enters, destroy target creature.")
    table = cast(facing(ZOMBIE, OGRE).cast(surge), slayer, "The Horde", target="Ogre")
    assert (table.number("Ogre"), table.number("Zombie")) == (0, 1)


def test_many_targets_can_be_taken_all_at_once():
    table = at_forty_life((12, ZOMBIE)).cast(BEAR)
    cast(table, sorcery("Sweep", "Destroy any number of target creatures."), "All 12 of the Horde's")
    assert (table.number("Zombie"), table.declared) == (0, ["Bear"])


def test_harm_for_several_targets_is_not_likely_meant_for_the_heros_own():
    text = "At the beginning of your end step, destroy up to three target creatures."
    table = at_forty_life(ZOMBIE).cast(BEAR).cast(relic(text))
    next_turn(table)
    assert (table.number("Zombie"), table.declared) == (0, ["Bear", "Relic"])


def test_a_card_that_cannot_target_the_horde_that_was_typed_still_takes_a_target():
    table = cast(at_forty_life(ZOMBIE), KILL, "Zombie", target="horde")
    assert not table.number("Zombie")


def test_the_target_typed_with_a_card_that_was_put_into_play_is_for_its_own_trigger():
    boost = "Whenever another Human you control enters, target creature gets +2/+2 until end of turn."
    king = creature("King", "2/3", boost, "Human")
    jailer = creature("Jailer", "2/2", "When Jailer enters, exile target creature an opponent controls.", "Human")
    table = facing(OGRE, ZOMBIE).cast(king)
    cast(table, sorcery("Raise", "Return target creature card from your graveyard to the battlefield tapped."))
    cast(table, jailer, "Yes", "King", target="Ogre")
    assert (table.number("Ogre"), sizes_of(table, "King")) == (0, [(4, 5)])


SHELTER = enchantment("Shelter", "You have hexproof.")


def test_an_opponent_who_is_only_chosen_is_no_target():
    table = facing(SHELTER)
    before = len(table.game.zones.library)
    cast(table, sorcery("Stray", "Stray deals 3 damage to an opponent chosen at random."))
    assert len(table.game.zones.library) == before - 3
    table = flipping(
        sorcery("Stray", "Stray deals 3 damage to an opponent chosen at random."), life=20, life_per_hero=0
    )
    next_turn(cast(table, SHELTER))
    assert table.life == 17


def test_what_must_target_an_opponent_does_nothing_if_all_have_hexproof():
    drain = "target opponent loses 2 life and you gain 2 life."
    table = facing(SHELTER, life=20, life_per_hero=0)
    assert "hexproof" in str(table.refuse(casting(sorcery("Sip", drain.capitalize()))))
    cast(table, creature("Leech", "1/1", f"When this creature enters, {drain}"))
    assert table.life == 20
    table = flipping(sorcery("Sip", "Target opponent loses 2 life. Create a 2/2 green Bear creature token."))
    next_turn(cast(table, SHELTER))
    assert table.number("Bear") == 0


def test_an_ability_without_its_target_in_a_graveyard_does_nothing():
    reap = sorcery("Reap", f"Exile target creature card from a graveyard. {MAKE_A_BEAR.capitalize()}.")
    assert not all_mine(cast(facing(ZOMBIE), reap, "None"), "Bear")
    assert all_mine(cast(facing(ZOMBIE), reap, "undeclared"), "Bear")


def test_a_card_to_take_from_any_graveyard_is_the_heros_if_the_hordes_has_none():
    table = cast(
        facing(ZOMBIE), sorcery("Up", "Put target land card from a graveyard onto the battlefield under your control.")
    )
    assert "land card" in told(table)[0]


def test_typed_targets_settle_the_modes():
    board = (card("Rock", "Artifact"), card("Glow", "Enchantment"))
    modes = "• Destroy target artifact.\n• Destroy target enchantment."
    both = f"Choose one —\n{modes}\n• Destroy target artifact and target enchantment."
    for text in (both, f"Choose one or both —\n{modes}"):
        assert not cast(facing(*board), sorcery("Breach", text), target="Rock, Glow").game.zones.battlefield
    text = "Choose three. You may choose the same mode more than once.\n"
    text += "• Return target creature to its owner's hand.\n• You gain 1 life."
    table = cast(at_forty_life(BEAR, OGRE, KIN), sorcery("Flow", text), target="Bear, Ogre")
    assert (table.life, sorted(table.zone("hand"))) == (41, ["Bear", "Ogre"])


def test_a_typed_target_makes_bestow_the_likely_answer():
    nymph = card("Nymph", "Enchantment Creature — Nymph", "1/1", "Bestow {2}\nEnchanted creature gets +1/+1.")
    assert powers(settled(with_kin().cast(nymph, "Kin")))["Kin"] == 4
    assert powers(settled(with_kin().cast(nymph))) == {"Kin": 3, "Nymph": 1}


def test_a_goad_needs_no_target():
    assert not questions(facing_three_zombies().cast(sorcery("Taunt", "Goad target creature.")))


def test_untapping_is_likely_when_the_horde_has_nothing_to_tap():
    table = at_forty_life(ZOMBIE)
    next_turn(table)
    menu = table.refuse(casting(sorcery("Twist", "Tap or untap target permanent.")), Ambiguous)
    assert menu.options[0][0].lower().startswith("untap")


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


def test_a_menu_keeps_its_order_after_an_earlier_step_has_split_a_group():
    table = at_forty_life((2, ZOMBIE), OGRE)
    modes = "• Target player draws a card.\n• Target creature gets -2/-2 until end of turn."
    spell = sorcery("Meeting", f"Choose three. You may choose the same mode more than once.\n{modes}")
    cast(table, spell, 3, "Zombie 2/2", "Ogre", target="1 Zombie")
    assert (table.number("Zombie"), table.sizes("Ogre")) == (0, {(3, 3): 1})


def test_a_hero_typed_for_one_mode_does_not_cost_another_its_target():
    text = "Choose two —\n• Target creature gets +2/+2 until end of turn.\n• Target player loses 3 life."
    table = cast(cast(at_forty_life(), BEAR), sorcery("Command", text), "Bear", target="me")
    assert (mine(table, "Bear").power, table.life) == (4, 37)


def test_a_horde_with_hexproof_is_not_any_target():
    bolt = sorcery("Bolt", "Bolt deals 5 damage to any target.")
    table = facing(SHELTER, OGRE)
    before = len(table.game.zones.library)
    assert "hexproof" in str(table.refuse(casting(bolt, "horde"), Illegal))
    cast(cast(table, bolt), bolt)
    assert (table.number("Ogre"), len(table.game.zones.library)) == (0, before)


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


def test_a_curse_cannot_be_cast_on_a_horde_with_hexproof():
    curse = card("Hex", "Enchantment — Aura Curse", text="Enchant player")
    table = facing(SHELTER)
    assert "hexproof" in str(table.refuse(casting(curse), Illegal))
    assert cast(table, curse, target="me").declared == ["Hex"]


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


def test_heads_and_tails_share_a_target():
    text = "Flip a coin. If it comes up heads, destroy target creature. If it comes up tails, tap that creature."
    tables = [cast(facing(OGRE, seed=seed), sorcery("Toss", text), target="Ogre") for seed in range(6)]
    assert {tuple(tile.tapped for tile in table.tiles("Ogre")) for table in tables} == {(), (True,)}


def test_a_counter_that_shrinks_its_bearer_is_offered_for_the_hordes_creature():
    text = "Put a feather counter on target creature. That creature has base power and toughness 3/1 "
    mimic = sorcery("Mimic", text + "and has flying for as long as it has a feather counter on it.")
    assert cast(facing(OGRE), mimic, "Ogre").sizes("Ogre") == {(3, 1): 1}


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


def test_a_name_that_both_sides_have_is_the_heros_own_creature_for_equip():
    table = cast(cast(facing(BEAR), BEAR), BLADE)
    settle(table.do(say.activate(mine(table, "Blade").serial, 0, "Bear")))
    assert sizes_of(table, "Bear") == [(4, 2)]


def test_a_blink_offers_a_token_after_the_cards():
    table = cast(cast(facing(ZOMBIE), sorcery("Call", "Create a 4/4 green Bear creature token.")), KIN)
    blink = sorcery("Blink", "Exile target creature you control, then return that card to the battlefield.")
    assert offered(table, blink)[:2] == ["Kin", "Bear"]


def test_a_graveyards_most_powerful_cards_are_offered_first():
    rise = sorcery("Rise", "Put target creature card from a graveyard onto the battlefield under your control.")
    assert offered(flipping(BEAR, OGRE, KIN).mill(3), rise)[:3] == ["Ogre", "Kin", "Bear"]


def test_counters_on_one_target_put_no_card_into_the_graveyard_for_the_next():
    text = (
        "Put a +1/+1 counter on target creature you control. "
        "Return target creature card from your graveyard to the battlefield."
    )
    table = facing().cast(BEAR).cast(sorcery("Voice", text), "Bear")
    assert told(table) == ["put a creature card from your graveyard onto the battlefield"]


def test_a_type_for_a_heros_own_cards_offers_common_ones_too():
    door = relic(
        "As this artifact enters, choose a creature type.\nCreatures you control of the chosen type get +1/+1."
    )
    assert offered(facing_three_zombies(), door)[0] == "Human"
    assert offered(facing_three_zombies().cast(BEAR), door)[:4] == ["Bear", "Zombie", "Giant", "Human"]
