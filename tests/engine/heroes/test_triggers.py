"""What sets off the heroes' triggers, in which order, and which of them a hero may decline."""

import pytest

from engine import actions as do
from engine import oracle, view
from engine.events import Remark
from tests.engine import say
from tests.engine.heroes.helpers import (
    BLANKS,
    DREAMS,
    KIN,
    MAKE_A_BEAR,
    OGRE,
    ROCKS,
    VAMPIRE_KIN,
    WRATH,
    all_mine,
    at_forty_life,
    cast,
    dealt,
    facing,
    flipping,
    mine,
    next_turn,
    play,
    questions,
    relic,
    settle,
    settled,
    sizes,
    use,
    with_kin,
)
from tests.engine.table import CORPSE, REST, ZOMBIE, Table, card, creature, enchantment, sorcery


def test_declining_does_not_use_up_a_once_a_turn_option():
    text = (
        "Whenever another creature you control enters, you may put a +1/+1 counter on that creature. "
        "Do this only once each turn."
    )
    table = Table("gargoyle", ROCKS).cast(creature("Baron", "2/2", text))
    assert questions(table.cast(creature("First", "1/1")), 0)
    assert questions(table.cast(creature("Second", "1/1")), 1)
    assert not questions(table.cast(creature("Third", "1/1")))
    assert sizes(table) == {"Baron": (2, 2), "First": (1, 1), "Second": (2, 2), "Third": (1, 1)}


def test_a_card_cast_later_counts_the_hordes_dead():
    table = (
        facing(ZOMBIE).destroy("Zombie").cast(sorcery("Reap", "You gain 1 life for each Zombie that died this turn."))
    )
    assert [question.default for question in settle(table)] == [1]


def test_a_hero_may_decline_a_draw_that_the_horde_punishes():
    table = at_forty_life(DREAMS).cast(creature("Spy", "1/1", "Whenever this creature attacks, you may draw a card."))
    assert table.do(say.attack("Spy")).do(do.Next(0)).life == 40


def test_a_hero_who_skips_their_draw_step_sets_off_nothing():
    table = flipping(heroes=2, rest=BLANKS).cast(enchantment("Pact", "Skip your draw step."))
    table.cast(enchantment("Toll", "Whenever a player draws a card, you lose 1 life."))
    assert table.until("heroes").life == 59


def test_a_may_that_could_help_only_the_horde_is_declined_unless_the_hero_says_so():
    text = "Whenever one or more creatures attack, you may have target attacking creature gain double strike"
    table = flipping(CORPSE, rest=BLANKS).cast(enchantment("Duel", f"{text} until end of turn."))
    assert table.until("heroes").life == 28


def test_a_may_that_taps_the_heros_creatures_is_asked():
    text = "When this enchantment enters, you may tap two untapped creatures you control. If you do, you gain 3 life."
    table = flipping(rest=BLANKS).cast(VAMPIRE_KIN).cast(VAMPIRE_KIN).cast(enchantment("Dance", text))
    assert table.game.asking.question.kind == "yes/no"
    assert table.next(0).life == 30


def test_a_trigger_doubler_works_for_a_reported_creature():
    text = (
        "If an artifact or creature entering causes a triggered ability of a permanent you control to trigger, that "
        "ability triggers an additional time."
    )
    table = Table("gargoyle", ROCKS).cast(enchantment("Organ", text))
    table.cast(enchantment("Welcome", "Whenever a creature enters, you gain 1 life."))
    assert table.do(do.Report("entered")).life == 32


def test_a_combat_trigger_counts_the_experience_of_this_turn():
    text = (
        "Whenever another creature you control enters, you get an experience counter.\n"
        "At the beginning of combat on your turn, put X +1/+1 counters on this creature, "
        "where X is the number of experience counters you have."
    )
    table = facing(rest=BLANKS).cast(creature("Mentor", "3/3", text))
    next_turn(table)
    assert dealt(settled(table.cast(KIN)), "Mentor") == 4


def test_a_trigger_doubler_reaches_a_report_of_a_creature_type():
    text = (
        "If an artifact or creature entering causes a triggered ability of a permanent you control to trigger, "
        "that ability triggers an additional time."
    )
    champion = creature(
        "Champion", "1/1", "Whenever another Elf you control enters, put a +1/+1 counter on this creature."
    )
    table = facing().cast(relic(text)).cast(champion)
    assert sizes(settled(table.do(do.Report("Elf entered"))))["Champion"] == (3, 3)


def test_a_card_cast_after_a_sweep_counts_the_heros_dead():
    text = (
        "Create a 2/2 green Bear creature token for each nontoken creature "
        "put into your graveyard from the battlefield this turn."
    )
    table = facing(ZOMBIE).cast(KIN).cast(WRATH).cast(sorcery("Mourn", text))
    assert [question.default for question in settle(table)] == [1]
    assert table.declared == ["Bear"]


@pytest.mark.parametrize(
    "event", ["a creature you control connives", "the Ring tempts you", "you roll one or more dice"]
)
def test_an_unseen_deed_waits_for_a_report(event):
    table = facing(ZOMBIE, life=100).cast(relic(f"Whenever {event}, {MAKE_A_BEAR}."))
    assert not all_mine(table, "Bear")
    settle(table.do(do.Report(event)))
    assert all_mine(table, "Bear")


def test_a_heros_creature_triggers_as_it_untaps():
    table = facing(ZOMBIE, life=100).cast(
        creature("Muse", "1/1", f"Whenever this creature becomes untapped, {MAKE_A_BEAR}.")
    )
    assert not all_mine(table.until("reveal").until("heroes"), "Bear")
    dealt(table, "Muse")
    settle(table.until("reveal").until("heroes"))
    assert all_mine(table, "Bear")


def test_only_the_first_such_spell_of_a_turn_triggers_whether_it_is_named_or_reported():
    rogue = creature("Thief", "1/1", kind="Rogue")
    for steps in (("named", 1), (1, "named"), (1, 1), (2,)):
        table = Table("gargoyle", BLANKS)
        table.cast(enchantment("Den", "Whenever you cast your first outlaw spell each turn, you lose 1 life."))
        life, key = table.life, view.watches(table.game)[0].key
        for step in steps:
            table.cast(rogue) if step == "named" else table.do(do.Report(key, step))
        assert table.life == life - 1


def test_tokens_arrive_in_time_for_a_boost_that_triggers_with_them():
    text = "Whenever another creature you control enters, creatures you control get +1/+1 until end of turn."
    maker = creature("Maker", "2/2", "When this creature enters, create a 1/1 white Soldier creature token.")
    assert sizes(flipping().cast(creature("Captain", "2/2", text)).cast(maker))["Soldier"] == (3, 3)


def test_a_hero_may_decline_to_damage_their_own_creature():
    table = facing(ZOMBIE, life=100)
    settle(table.cast(creature("Rager", "1/1", "{1}: You may have this creature deal 1 damage to itself.")))
    assert questions(use(table, "Rager"), 0)
    assert all_mine(table, "Rager")


def test_a_hero_may_decline_to_move_counters():
    table = with_kin()
    text = (
        "This artifact enters with a +1/+1 counter on it.\n{1}: You may move all counters from Relic onto target "
        "creature."
    )
    settle(table.cast(relic(text)))
    assert questions(use(table, "Relic", target="Kin"), 0)
    assert mine(table, "Kin").power == 3


@pytest.mark.parametrize("deed", ["connives", "explores"])
@pytest.mark.parametrize(("hero", "gained"), [(1, 3), (2, 0)])
def test_a_deed_that_the_bot_plays_needs_no_report(deed, hero, gained):
    game = Table("gargoyle", REST, heroes=2)
    game.cast(enchantment("Plot", f"Whenever a creature you control {deed}, you gain 3 life."))
    before = game.life
    settled(game.cast(creature("Spy", "1/1", f"When this creature enters, it {deed}."), hero=hero))
    assert game.life == before + gained


def cursed_hero(text):
    curse = card("Hex", "Enchantment — Aura Curse", text=f"Enchant player\n{text}")
    return Table("gargoyle", ZOMBIE, REST, fronts=False).put("top 1").cast(curse, "me").until("attack")


def test_the_horde_does_the_same_when_it_attacks_a_cursed_hero():
    game = cursed_hero(
        "Whenever enchanted player is attacked, create a 1/1 black Rat creature token. "
        "Each opponent attacking that player does the same."
    )
    assert (game.number("Rat"), game.declared.count("Rat")) == (1, 1)


def test_the_option_of_an_attacking_horde_is_not_offered_to_a_hero():
    game = cursed_hero(
        "Whenever a player attacks enchanted player with one or more creatures, "
        "that attacking player may tap or untap target permanent of their choice."
    )
    assert any("roll for the Horde" in text for _, text in game.todo)


@pytest.mark.parametrize(
    ("made", "gained"),
    [
        ("Create a Food token, a 1/1 white Soldier creature token, and a 2/2 green Wolf creature token.", 1),
        ("Create a 1/1 white Soldier creature token. Create a 2/2 green Wolf creature token.", 2),
        ("Create a 1/1 white Soldier creature token. Create a Food token and a 2/2 green Wolf creature token.", 2),
    ],
)
@pytest.mark.parametrize("kind", ["tokens", "creatures"])
def test_tokens_that_are_listed_together_enter_together(kind, made, gained):
    table = at_forty_life().cast(
        enchantment("Host", f"Whenever one or more {kind} you control enter, you gain 1 life.")
    )
    assert settled(table.cast(sorcery("Call", made))).game.team.life == 40 + gained


def test_a_trigger_counts_all_the_tokens_that_are_listed_together():
    text = "Whenever one or more tokens you control enter, you gain that much life."
    call = sorcery("Call", "Create two 1/1 white Soldier creature tokens and a 2/2 green Wolf creature token.")
    assert settled(at_forty_life().cast(enchantment("Host", text)).cast(call)).game.team.life == 43


def test_a_second_event_is_not_asked_about_as_if_it_described_the_spell():
    text = f"Whenever you cast a spell from exile or a land you control enters from exile, {MAKE_A_BEAR}."
    assert oracle.read(relic(text), hero=True).by_hand


@pytest.mark.parametrize("answer", [0, 1])
@pytest.mark.parametrize(
    "cost", ["exile a land card from your graveyard", "return a land you control to its owner's hand"]
)
def test_a_hero_is_asked_whether_they_spend_a_card_that_the_bot_cannot_see(cost, answer):
    table = facing().cast(relic(f"When this artifact enters, you may {cost}. If you do, {MAKE_A_BEAR}."))
    settle(table, answer)
    assert len(all_mine(table, "Bear")) == answer


@pytest.mark.parametrize("stays", [True, False])
def test_an_if_after_a_delay_is_checked_when_the_time_comes(stays):
    text = (
        "Whenever another creature you control dies, you may return that card to the battlefield "
        "at the beginning of the next end step if Keeper is still on the battlefield."
    )
    table = settled(with_kin().cast(creature("Keeper", "2/2", text)))
    assert not questions(table.destroy("Kin"))
    if not stays:
        settle(table.destroy("Keeper"))
    next_turn(table)
    assert ("Kin" in table.declared) == stays


@pytest.mark.parametrize(("exiled", "size"), [(["heroes", "Kin"], (3, 3)), (["Zombie"], (2, 2))])
def test_what_follows_a_delayed_return_waits_for_it(exiled, size):
    text = (
        "Whenever Pup attacks, exile up to one other target nonland permanent. At the beginning of the next end step, "
        "return that card to the battlefield under its owner's control. "
        "If it entered under your control, put a +1/+1 counter on Pup."
    )
    table = play(settled(with_kin().cast(creature("Pup", "2/2", text))), say.attack("Pup"), *exiled)
    assert sizes(table)["Pup"] == (2, 2)
    next_turn(table)
    assert sizes(table)["Pup"] == size


def test_a_heros_trigger_on_the_hordes_search_is_left_by_hand():
    text = "Whenever an opponent searches their library, that player loses 10 life."
    assert oracle.read(enchantment("Snare", text), hero=True).by_hand
    assert not oracle.read(enchantment("Snare", text)).by_hand


def test_a_creature_sees_no_deaths_from_the_like_triggers_that_resolve_after_it_died():
    table = at_forty_life((4, ZOMBIE), OGRE)
    table.cast(creature("Leech", "3/3", "Whenever a creature an opponent controls dies, you gain 1 life."))
    table.cast(relic("Whenever a Zombie an opponent controls dies, each creature gets -2/-2 until end of turn."))
    settle(table.destroy("4 Zombie"))
    assert (table.number("Ogre"), table.declared, table.life) == (0, ["Relic"], 44)


def test_casting_a_card_of_the_hordes_from_exile_is_playing_a_card_from_exile():
    table = cast(facing(life=100, life_per_hero=0), relic("Whenever you play a card from exile, you gain 1 life."))
    theft = "Exile the top card of target opponent's library. You may play that card for as long as it remains exiled."
    cast(table, sorcery("Theft", theft))
    settle(table.do(do.Report("cast a card exiled by Theft")))
    assert (table.declared, table.life) == (["Relic", "Walking Corpse"], 101)


def test_a_token_that_must_go_at_the_end_step_is_there_for_the_heros_other_triggers():
    table = cast(facing(rest=BLANKS, life=100, life_per_hero=0), creature("Tyrant", "5/5", "Encore {5}"), "Encore")
    cast(table, relic("At the beginning of your end step, you gain 1 life for each creature you control."))
    next_turn(table)
    assert (table.life, table.declared) == (101, ["Relic"])


def test_a_trigger_that_deals_damage_equal_to_power_waits_for_a_boost():
    surge = "Whenever a creature you control enters, it deals damage equal to its power to each opponent."
    path = "Whenever a creature you control enters, put a +1/+1 counter on it."
    table = at_forty_life().cast(enchantment("Surge", surge)).cast(enchantment("Path", path))
    before = len(table.game.zones.library)
    assert before - len(settled(table.cast(KIN)).game.zones.library) == 4


def test_an_unearthed_creature_stays_for_its_heros_other_end_step_triggers():
    table = facing(ZOMBIE, rest=BLANKS, life=20, life_per_hero=0)
    text = "At the beginning of your end step, you gain life equal to the greatest power among Zombies you control."
    cast(table, enchantment("Vigil", text))
    cast(table, creature("Ghoul", "3/3", "Unearth {B}"), "Unearth")
    settle(table.next())
    assert (table.life, all_mine(table, "Ghoul")) == (23, [])


def test_the_hordes_sacrifice_of_all_its_lands_is_seen():
    table = facing(ZOMBIE, life=20, life_per_hero=0)
    cast(table, enchantment("Tithe", "Whenever an opponent sacrifices a land, you gain 1 life."))
    cast(table, sorcery("Ruin", "Each opponent sacrifices all lands they control."))
    assert 21 <= table.life <= 26


@pytest.mark.parametrize(("drawn_before", "bears"), [(0, 1), (1, 0)])
def test_a_card_that_waits_for_the_second_draw_counts_those_from_before_it_came(drawn_before, bears):
    table, study = at_forty_life(), sorcery("Study", "Draw a card.")
    next_turn(table)
    for _ in range(drawn_before):
        cast(table, study)
    cast(table, relic(f"Whenever you draw your second card each turn, {MAKE_A_BEAR}."))
    assert len(all_mine(cast(table, study), "Bear")) == bears


def test_life_that_each_loss_brings_back_comes_before_the_next_loss():
    leech = creature("Leech", "1/1", "When this creature dies, each opponent loses 2 life.")
    table = facing((5, leech), life=6, life_per_hero=0)
    cast(table, enchantment("Balm", "Whenever you lose life, you gain 2 life."))
    assert (cast(table, WRATH).game.result, table.life) == (None, 6)


def test_like_experience_counters_are_told_once_and_the_crown_is_its_own_source():
    text = "Whenever a creature you control enters, you get an experience counter."
    table = cast(facing(), enchantment("Lore", text))
    cast(table, sorcery("Call", "Create three 1/1 white Soldier creature tokens. You become the monarch."))
    assert [each.text[-2:] for each in table.happened(Remark) if "experience" in each.text] == ["3."]
    assert "The monarchy" in {each.source for each in table.next().events}


def test_that_many_after_a_counted_draw_is_the_cards_drawn_and_not_the_damage():
    text = (
        "Whenever this creature deals combat damage to a player, you may draw cards equal to its toughness. "
        "If you do, discard that many cards."
    )
    table = facing().cast(creature("Skaab", "5/2", text))
    assert dealt(table, "Skaab") == 5
    assert (1, "discard two cards") in table.todo


def test_sacrificing_one_of_them_offers_only_the_declared_creatures_that_dealt_the_damage():
    text = (
        "Whenever one or more creatures you control deal combat damage to a player, you may sacrifice one of them. "
        "If you do, you gain 2 life."
    )
    table = facing().cast(enchantment("Fury", text)).cast(creature("Raider", "3/3")).cast(creature("Guard", "1/1"))
    dealt(table, "Raider", 1, "Raider")
    assert table.declared == ["Fury", "Guard"]


@pytest.mark.parametrize(("earlier", "gained"), [(0, 1), (1, 0)])
def test_the_first_tokens_of_a_turn_may_have_been_created_before_the_card_came(earlier, gained):
    text = "Whenever you create one or more tokens for the first time each turn, you gain 1 life."
    bears, table = sorcery("Bears", "Create a 2/2 green Bear creature token."), at_forty_life()
    for _ in range(earlier):
        cast(table, bears)
    cast(table.cast(enchantment("Wind", text)), bears)
    assert table.life == 40 + gained


def test_tokens_that_have_left_were_still_the_turns_first():
    text = "Whenever you create one or more tokens for the first time each turn, you gain 1 life."
    call = sorcery("Call", "Create a 1/1 white Soldier creature token.")
    table = cast(cast(facing(life=40, life_per_hero=0), call), sorcery("Purge", "Destroy all creatures."))
    assert cast(cast(table, enchantment("Wind", text)), call).life == 40


def test_counters_equal_to_a_power_go_on_after_other_counters():
    brawler = relic("Whenever a creature you control enters, put X +1/+1 counters on it, where X is its power.")
    henge = enchantment("Henge", "Whenever a creature you control enters, put a +1/+1 counter on it.")
    assert sizes(cast(cast(cast(facing(), brawler), henge), KIN))["Kin"] == (8, 8)


@pytest.mark.parametrize("verb", ["Destroy", "Exile"])
def test_an_aura_sees_its_host_die_or_be_exiled(verb):
    text = (
        "Enchant creature you control\n"
        "When enchanted permanent dies or is put into exile, return that card to the battlefield under your control."
    )
    table = cast(with_kin(), card("Ghostform", "Enchantment — Aura", text=text), target="Kin")
    assert cast(table, sorcery("Wipe", f"{verb} all creatures.")).declared == ["Kin"]


FRIGHT = relic(
    "Whenever an opponent sacrifices a nontoken permanent or discards a permanent card, you may put that card from a "
    "graveyard onto the battlefield under your control."
)


def test_a_hero_takes_what_the_horde_sacrifices_or_discards():
    table = cast(facing(KIN, OGRE, ZOMBIE), FRIGHT).bounce("Ogre")
    cast(table, sorcery("Pox", "Each opponent sacrifices two creatures. Each opponent discards a card."))
    assert sorted(table.declared) == ["Kin", "Ogre", "Relic"]
    assert oracle.read(FRIGHT).by_hand


def test_a_card_that_was_exiled_instead_is_not_taken_from_a_graveyard():
    rest = enchantment("Rest", "If a card or token would be put into a graveyard from anywhere, exile it instead.")
    table = cast(cast(facing(KIN, rest), FRIGHT), sorcery("Edict", "Each opponent sacrifices a creature."))
    assert table.declared == ["Relic"]


@pytest.mark.parametrize(
    ("cause", "event", "report", "answers", "gained"),
    [
        ("a permanent entering", "a land you control enters", "land entered", (), 2),
        ("an artifact or creature entering", "a land you control enters", "land entered", (), 1),
        ("an artifact or creature entering", "an Equipment you control enters", "Equipment entered", (), 2),
        ("a land entering", "a Mountain you control enters", "Mountain entered", (), 2),
        ("a creature dying", "an Elf you control dies", "Elf died", (), 2),
        ("a creature attacking", "an Elf you control attacks", "Elf attacked", (), 2),
        ("a creature dying", "a token you control dies", "token died", (1,), 2),
        ("a creature dying", "a token you control dies", "token died", (0,), 1),
    ],
)
def test_a_trigger_doubler_knows_what_kind_of_permanent_was_reported(cause, event, report, answers, gained):
    doubler = relic(
        f"If {cause} causes a triggered ability of a permanent you control to trigger, that ability triggers an "
        "additional time."
    )
    table = cast(cast(at_forty_life(), doubler), enchantment("Watch", f"Whenever {event}, you gain 1 life."))
    assert play(table, do.Report(report), *answers).life == 40 + gained


@pytest.mark.parametrize(
    ("spell", "answers", "gained"),
    [
        ("an instant or sorcery spell", (), 2),
        ("a noncreature spell", (1,), 2),
        ("a spell", (1,), 2),
        ("a spell", (0,), 1),
    ],
)
def test_a_doubler_of_cast_triggers_counts_for_a_reported_spell(spell, answers, gained):
    doubler = (
        "If you casting or copying an instant or sorcery spell causes a triggered ability of a permanent you control "
        "to trigger, that ability triggers an additional time."
    )
    table = cast(at_forty_life(), relic(f"Whenever you cast {spell}, you gain 1 life.\n{doubler}"))
    (watch,) = view.watches(table.game)
    assert play(table, do.Report(watch.key, 1, hero=1), *answers).life == 40 + gained


@pytest.mark.parametrize("deed", ["scry", "surveil"])
def test_a_named_cards_scry_or_surveil_needs_no_report(deed):
    table = cast(at_forty_life(), relic(f"Whenever you {deed}, you gain 1 life."))
    assert cast(table, sorcery("Peek", f"{deed.capitalize()} 2.")).life == 41


def test_a_creature_that_needs_an_artifact_is_sacrificed_when_the_last_one_goes():
    table = at_forty_life().cast(relic(""))
    cast(table, creature("Hoarder", "6/5", "When you control no artifacts, sacrifice this creature."))
    assert play(table, say.remove("destroy", "Relic"), 0).declared == []


@pytest.mark.parametrize(("islands", "left"), [(1, ["Ferry"]), (0, [])])
def test_a_creature_that_needs_an_island_waits_for_a_report_that_one_left(islands, left):
    table = cast(at_forty_life(), creature("Ferry", "4/3", "When you control no Islands, sacrifice this creature."))
    assert play(table, do.Report("Island left play"), islands).declared == left


@pytest.mark.parametrize("deed", ["Scry 1.", "Surveil 1."])
def test_a_trigger_on_scry_or_surveil_counts_a_named_cards_and_still_takes_a_report(deed):
    table = at_forty_life().cast(enchantment("Lens", "Whenever you scry or surveil, you gain 1 life."))
    assert cast(table, sorcery("Peek", deed)).life == 41
    assert play(table, do.Report("you scry or surveil")).life == 42


@pytest.mark.parametrize("lack", ["you control no Pests", "you don't control a Pest creature token"])
def test_a_token_for_having_none_comes_before_another_trigger_makes_one(lack):
    pest = "create a 1/1 black Pest creature token."
    table = flipping(rest=BLANKS).cast(enchantment("Nest", f"At the beginning of each upkeep, {pest}"))
    next_turn(table.cast(relic(f"At the beginning of each upkeep, if {lack}, {pest}")))
    assert sum(each.count for each in all_mine(table, "Pest")) == 3


def test_an_order_that_names_a_keyword_counts_that_death_once():
    mason = enchantment("Mason", "Whenever a creature you control with defender dies, you gain 1 life.")
    table = at_forty_life().cast(mason)
    settle(table.cast(sorcery("Topple", "Sacrifice a creature with defender.")))
    assert table.life == 41
    assert "Is this the same one?" in questions(table.do(do.Report("creature with defender died")))[0]
    assert table.life == 41


def test_a_report_says_that_it_is_for_another_players_permanents():
    text = "Whenever a permanent owned by another player is put into a graveyard from the battlefield, you lose 1 life."
    table = cast(facing(heroes=2), relic(text))
    assert [each.label for each in view.watches(table.game)] == ["another player's permanent died"]
