"""Copies, phasing, replacements, memory of the turn and other wider text, each on a made-up card."""

from msgspec.structs import replace

from engine import actions as do
from engine import events, view
from tests.engine import say
from tests.engine.rules.test_fine_points import board
from tests.engine.table import CORPSE, GIANT, REST, ZOMBIE, Table, card, creature, enchantment, sorcery

BEAR = creature("Bear", "2/2", kind="Bear")
CLONE = creature("Mimic", "0/0", "You may have this creature enter as a copy of any creature on the battlefield.")


def casts(spell, *cards, **options):
    """The Horde has these permanents, and resolves the spell in its first turn."""
    table = Table("gargoyle", *cards, spell, (40, card("Rock", "Artifact")), life=40, life_per_hero=0, **options)
    return table.put(f"top {len(cards)}") if cards else table


def resolved(spell, *cards, **options):
    return casts(spell, *cards, **options).until("reveal").next()


def test_a_clone_copies_the_largest_creature_and_is_itself_again_in_the_graveyard():
    table = resolved(CLONE, CORPSE, GIANT)
    assert table.sizes("Zombie Giant") == {(5, 5): 2}
    assert sorted(table.destroy("all creatures").zone("graveyard")) == ["Mimic", "Walking Corpse", "Zombie Giant"]


def test_a_copy_of_a_copy_keeps_its_exceptions_but_not_its_counters():
    small = creature("Imp", "0/0", CLONE.text.replace("battlefield.", "battlefield, except it's 1/1."))
    table = Table(
        "gargoyle", GIANT, small, sorcery("Twin", "Create a token that's a copy of each creature you control."), REST
    )
    table.put("top 1").put("top 1").do(say.modify("all creatures", "+1/+1 counter")).until("reveal").next()
    assert table.sizes("Zombie Giant") == {(6, 6): 1, (5, 5): 1, (2, 2): 1, (1, 1): 1}


def test_a_copy_for_a_turn_ends():
    shift = sorcery("Shift", "Each Zombie you control becomes a copy of target Ogre you control until end of turn.")
    table = resolved(shift, CORPSE, creature("Ogre", "4/4", kind="Ogre"))
    assert table.number("Ogre") == 2
    assert table.until("heroes").number("Walking Corpse") == 1


def test_a_manifested_spell_is_a_nameless_creature_until_it_dies():
    table = Table("gargoyle", sorcery("Summons", "Manifest the top card of your library."), sorcery("Secret", ""), REST)
    assert table.until("attack").sizes("Face-down creature") == {(2, 2): 1}
    assert "Secret" in table.destroy("all creatures").zone("graveyard")


def test_a_permanent_phases_out_with_its_aura_and_comes_back_as_it_was():
    aura = card("Might", "Enchantment — Aura", text="Enchant creature\nEnchanted creature gets +2/+2.")
    table = board(GIANT).cast(sorcery("Ripple", "Target creature phases out."), "giant")
    assert not table.number("Zombie Giant") and "Phased out" in view.notices(table.game)[0].text
    assert table.until("attack").number("Zombie Giant") == 1
    table = Table("gargoyle", GIANT, aura, REST).put("top 1").put("top 1")
    table.cast(sorcery("Ripple", "Target creature phases out."), "giant")
    assert not view.tiles(table.game) and table.until("reveal").sizes("Zombie Giant") == {(7, 7): 1}


def test_soulbond_lasts_while_both_stay():
    text = "Soulbond\nAs long as this creature is paired with another creature, both creatures get +1/+1."
    table = resolved(creature("Mentor", "1/1", text), GIANT)
    assert (table.sizes("Mentor"), table.sizes("Zombie Giant")) == ({(2, 2): 1}, {(6, 6): 1})
    assert table.destroy("giant").sizes("Mentor") == {(1, 1): 1}


TRAITOR = creature(
    "Traitor",
    "3/4",
    "If a nontoken creature an opponent controls would die, instead exile that card and create a 2/2 black Zombie "
    "creature token.",
)


def test_a_death_that_is_replaced_gives_its_token_and_no_death_trigger():
    mourner = enchantment("Wake", "Whenever a creature dies, you gain 1 life.")
    table = board(TRAITOR).cast(mourner).cast(BEAR)
    table.do(do.LeftPlay(view.hero_cards(table.game)[1].serial, died=True))
    assert (table.number("Zombie"), table.life) == (1, 40)


def test_an_undeclared_death_is_replaced_too():
    table = board(TRAITOR)
    (watch,) = view.watches(table.game)
    assert table.do(do.Report(watch.key, 3)).next(1).number("Zombie") == 2  # One of the three was a token.


def test_combat_damage_can_become_a_mill():
    text = "If a Zombie you control would deal combat damage to a player, instead that player mills that many cards."
    table = board(creature("Alchemist", "4/2", text), GIANT).until("attack").next()
    assert (table.life, table.todo) == (40, [(1, "mill nine cards")])


def test_a_gain_of_life_can_become_a_loss():
    remedy = enchantment("Taint", "If an opponent would gain life, that player loses that much life instead.")
    assert board(remedy).do(say.life("+5")).life == 35


def test_damage_is_redirected_once():
    wall = creature(
        "Wall",
        "2/7",
        "All damage that would be dealt to you and other permanents you control is dealt to this creature instead.",
    )
    table = board(wall, wall, CORPSE).mill(3).do(say.hit("corpse", 2))
    assert not table.zone("graveyard") and table.tally("Wall", lambda tile: tile.damage) == {0: 1, 5: 1}


def test_who_puts_counters_decides_whether_they_are_doubled_or_halved():
    tail = (
        "one or more counters on a permanent or player, {} that many of each of those kinds of counters on that "
        "permanent or player instead"
    )
    text = (
        f"If you would put {tail.format('put twice')}.\nIf an opponent would put {tail.format('they put half')}, "
        "rounded down."
    )
    table = resolved(
        sorcery("Grow", "Put a +1/+1 counter on each creature you control."), creature("Raider", "6/6", text)
    )
    assert table.do(say.modify("raider", "3 -1/-1 counters")).sizes("Raider") == {(7, 7): 1}


def test_a_trigger_doubler_minds_what_caused_the_trigger():
    text = (
        "If an artifact or creature entering causes a triggered ability of a permanent you control to trigger, that "
        "ability triggers an additional time."
    )
    watcher = enchantment("Toll", "Whenever another permanent you control enters, each opponent loses 1 life.")
    table = Table("gargoyle", card("Organ", "Artifact", text=text), watcher, CORPSE, enchantment("Glyph", ""), REST)
    life = table.put("top 1").put("top 1").life
    assert table.put("top 2").life == life - 3


def test_what_entered_this_turn_counts_after_it_has_left():
    text = (
        "At the beginning of your end step, each opponent loses 1 life for each Zombie that entered the battlefield "
        "under your control this turn."
    )
    table = casts(CORPSE, enchantment("Census", text)).until("attack").destroy("corpse")
    assert table.next().life == 39


def test_a_creature_remembers_what_it_damaged():
    text = "Whenever a creature dealt damage by this creature this turn dies, put a +1/+1 counter on this creature."
    table = board(creature("Drinker", "4/4", text), GIANT).until("attack").block("drinker by 1/1; giant by 1/1").next()
    assert table.sizes("Drinker") == {(5, 5): 1}


def test_only_the_copies_that_died_this_turn_come_back():
    text = (
        "Return to the battlefield all creature cards in your graveyard that were put there from the battlefield "
        "this turn."
    )
    table = Table("gargoyle", (3, CORPSE), sorcery("Encore", text), REST).mill(2).put("top 1").until("reveal")
    assert table.destroy("corpse").next().number("Walking Corpse") == 1


def test_the_first_spell_of_a_kind_may_have_come_before_the_card_that_asks():
    study = enchantment("Study", "Whenever you cast your first creature spell each turn, you gain 1 life.")
    assert board(CORPSE).cast(BEAR).cast(study).cast(creature("Cub", "1/1")).life == 40
    assert board(CORPSE).cast(study).cast(BEAR).cast(creature("Cub", "1/1")).life == 41


def test_the_horde_expends_the_mana_values_of_its_spells():
    miser = creature("Miser", "0/1", "Whenever you expend 4, each opponent loses 1 life.")
    table = Table("gargoyle", miser, REST, flips=3, flips_per_hero=0).put("top 1")
    assert table.life - table.until("attack").life == 1


def test_melee_counts_the_heroes_who_are_attacked():
    table = board(creature("Brawler", "1/1", "Melee"), ZOMBIE, heroes=3).until("attack")
    assert table.sizes("Brawler") == {(3, 3): 1}


def test_cards_leaving_the_graveyard_are_seen():
    text = "Whenever one or more cards leave your graveyard, each opponent loses 1 life."
    assert board(enchantment("Tomb", text)).mill(3).do(say.move("top 2", "graveyard", "exile")).life == 39


def test_a_counter_marks_an_exiled_card():
    text = (
        "At the beginning of your upkeep, exile a card from your graveyard with a void counter on it. Then each "
        "opponent loses 1 life for each card you own in exile with a void counter on it."
    )
    table = board(enchantment("Void", text)).mill(3).do(say.move("top 1", "graveyard", "exile"))
    assert table.until("reveal").life == 39


def test_excess_damage_is_what_goes_beyond_lethal():
    text = (
        "Whenever a creature an opponent controls is dealt excess noncombat damage, each opponent loses X life, "
        "where X is that excess damage."
    )
    quake = sorcery("Quake", "Quake deals 5 damage to each creature.")
    table = casts(quake, enchantment("Ruin", text)).cast(BEAR).until("reveal").next()
    assert table.life == 37


def test_a_word_can_mean_an_object_from_before_the_last_one():
    text = (
        "Exile the top card of your library. Target creature you control gets +X/+0 until end of turn, where X is "
        "that card's mana value."
    )
    table = Table("gargoyle", GIANT, sorcery("Fury", text), REST).put("top 1").until("attack")
    assert table.sizes("Zombie Giant") == {(7, 5): 1}


def test_an_aura_follows_its_creature_to_the_graveyard_and_returns():
    text = (
        "Enchant creature\nEnchanted creature gets +4/+4.\nWhen enchanted creature dies, return this card to its "
        "owner's hand."
    )
    table = Table("gargoyle", CORPSE, card("Destiny", "Enchantment — Aura", text=text), REST).put("top 1").put("top 1")
    assert table.destroy("corpse").zone("hand") == ["Destiny"]


def test_an_auras_other_creatures_are_not_its_own():
    text = "Enchant creature you control\nOther creatures you control get -1/-1."
    table = Table("gargoyle", GIANT, card("Thirst", "Enchantment — Aura", text=text), REST)
    table.put("top 1").put("top 1").put("top 1")
    assert (table.sizes("Zombie Giant"), table.sizes("Walking Corpse")) == ({(5, 5): 1}, {(1, 1): 1})


def test_a_later_loss_of_types_beats_changeling():
    table = board(
        creature("Shifter", "1/1", "Changeling", kind="Shapeshifter"), enchantment("Banner", "Elves get +1/+1.")
    )
    assert table.sizes("Shifter") == {(2, 2): 1}
    table.cast(sorcery("Erase", "Target creature loses all creature types until end of turn."), "shifter")
    assert table.sizes("Shifter") == {(1, 1): 1}


def test_only_a_sagas_first_counter_is_doubled_by_effects():
    season = enchantment(
        "Season",
        "If an effect would put one or more counters on a permanent you control, it puts twice that many of those "
        "counters on that permanent instead.",
    )
    saga = card("Tale", "Enchantment — Saga", text="I, II, III, IV — Each opponent loses 1 life.")
    table = Table("gargoyle", season, saga, REST, life=40, life_per_hero=0).put("top 1").put("top 1")
    assert (table.life, table.until("reveal").life) == (38, 37)


def test_a_forced_target_helps_the_heroes_but_an_optional_one_does_not():
    text = "When this enchantment enters, {}put a +1/+1 counter on target creature."
    assert board(enchantment("Gift", text.format(""))).happened(events.Ordered)
    assert not board(enchantment("Gift", text.format("you may "))).happened(events.Ordered)


def test_the_heroes_are_asked_what_their_libraries_showed():
    summons = sorcery(
        "Summons",
        "Each player mills two cards. For each creature card put into a graveyard this way, you create a 2/2 black "
        "Zombie creature token.",
    )
    assert resolved(summons).next(2).number("Zombie") == 2
    dig = (
        "Target opponent reveals cards from the top of their library until they reveal a creature card. That player "
        "loses 1 life for each card revealed this way."
    )
    assert resolved(sorcery("Dig", dig)).next(6).life == 34


def test_unread_text_is_shown_in_the_zone_where_it_works():
    ghost = creature("Ghost", "1/1", "As long as this card is in your graveyard, everyone sings.")
    table = Table("gargoyle", ghost, REST, by_hand=True)
    assert not view.notices(table.game)
    assert [(each.kind, each.text) for each in view.notices(table.mill(1).game)] == [("by hand", ghost.text)]


def test_modify_transforms_a_double_faced_card():
    table = board(replace(creature("Villager", "1/1"), layout="transform", back=creature("Wolf", "4/4")), CORPSE)
    assert table.do(say.modify("villager", "transform")).sizes("Wolf") == {(4, 4): 1}
    table.refuse(say.modify("corpse", "transform"))


def test_what_the_horde_reveals_is_named_and_what_it_looks_at_is_not():
    text = "{} the top card of your library. If it's a creature card, put it into your graveyard."
    assert resolved(sorcery("Show", text.format("Reveal"))).happened(events.Revealed)[0].cards == (("Rock", 1),)
    assert not resolved(sorcery("Peek", text.format("Look at"))).happened(events.Revealed)


def test_divided_damage_loses_no_point():
    text = "This spell deals 5 damage divided as you choose among three target creatures you control."
    table = resolved(sorcery("Hail", text), GIANT, GIANT, GIANT)
    assert table.tally("Zombie Giant", lambda tile: tile.damage) == {2: 2, 1: 1}


def test_a_copy_of_the_hordes_spell_sets_off_magecraft():
    mage = creature("Mage", "1/1", "Whenever you cast or copy an instant or sorcery spell, each opponent loses 1 life.")
    echo = enchantment("Echo", "Whenever you cast an instant or sorcery spell, copy that spell.")
    assert casts(sorcery("Toll", "You gain 1 life."), mage, echo).until("heroes").life == 40 - 2 - 1


def test_the_angel_that_counts_those_already_there_counts_herself():
    text = (
        "Each other Angel you control enters with an additional +1/+1 counter on it for each Angel you already control."
    )
    table = resolved(creature("Cherub", "1/1", kind="Angel"), creature("Font", "2/2", text, kind="Angel"))
    assert table.sizes("Cherub") == {(2, 2): 1}


def test_a_cost_can_be_paid_with_cards_that_the_heroes_own():
    text = (
        "You may put two cards your opponents own from exile into their owners' graveyards. If you do, create a 2/2 "
        "black Zombie creature token."
    )
    assert resolved(sorcery("Process", text)).next(2).next().number("Zombie") == 1
    assert resolved(sorcery("Process", text)).next(1).number("Zombie") == 0


def test_a_modal_card_that_transforms_has_the_rules_of_its_back():
    back = creature("Spider", "4/4", "Flying")
    pupil = replace(creature("Pupil", "1/1", "{3}: Transform this creature."), layout="modal_dfc", back=back)
    assert "flying" in board(pupil).do(say.modify("pupil", "transform")).tiles("Spider")[0].keywords


def test_a_cloaked_card_has_ward():
    table = Table("gargoyle", sorcery("Veil", "Cloak the top card of your library."), GIANT, REST).until("attack")
    assert table.sizes("Face-down creature") == {(2, 2): 1}
    assert "ward {2}" in table.tiles("Face-down creature")[0].keywords


def test_the_horde_controls_a_card_that_it_manifests_from_a_heros_library():
    table = resolved(sorcery("Steal", "Manifest the top card of target opponent's library."))
    assert table.until("heroes").life == 38


def test_a_copy_that_keeps_this_ability_has_it_once_each_time():
    text = (
        "Whenever another creature enters, this creature becomes a copy of that creature, except it has this ability."
    )
    table = Table("gargoyle", creature("Shifter", "0/1", text), GIANT, CORPSE, BEAR, REST).put("top 1")
    for name in ("Zombie Giant", "Walking Corpse", "Bear"):
        assert table.put("top 1").number(name) == 2
        assert len(table.happened(events.Changed)) == 1
    assert (table.number("Zombie Giant"), table.number("Walking Corpse")) == (1, 1)


def test_casting_a_declared_card_of_a_heros_is_left_by_hand():
    spell = sorcery("Take", "Exile all creatures your opponents control. You may cast those cards this turn.")
    table = casts(spell).cast(BEAR).until("reveal").next()
    assert [each.text for each in table.happened(events.LeftByHand)][-1] == "The Horde may cast the heroes' Bear."
    assert not table.number("Bear")
