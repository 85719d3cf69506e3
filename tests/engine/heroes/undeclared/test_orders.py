"""The heroes' cards that could reach cards that the bot has not been told of."""

import pytest

from engine import actions as do
from engine import events, oracle, view
from tests.engine import say
from tests.engine.heroes.helpers import (
    BEAR,
    BLANK,
    BLANKS,
    KIN,
    at_forty_life,
    cast,
    casting,
    facing,
    flipping,
    mine,
    next_turn,
    pick,
    play,
    powers,
    questions,
    relic,
    settle,
    settled,
    told,
)
from tests.engine.table import REST, ZOMBIE, Table, card, creature, sorcery

OX = creature("Ox", "5/5")
ELK = creature("Elk", "3/3")
RETURN = "Return target creature card from your graveyard to the battlefield"
SOULS = sorcery(
    "Souls",
    "Return all creature cards from your graveyard to the battlefield. "
    "Each of them is a 1/1 Spirit with flying in addition to its other types.",
)
SEARCH = (
    "Search your library and/or graveyard for a creature card and put it onto the battlefield. "
    "If you search your library this way, shuffle. Creatures you control get +4/+4 until end of turn."
)


def test_an_undeclared_creature_that_the_horde_took_is_not_silently_kept_from_its_owner():
    steal = sorcery("Steal", "Gain control of target creature an opponent controls.")
    table = Table("gargoyle", steal, REST, fronts=False).until("attack")
    table.cast(card("Recall", "Instant", text="Each player gains control of all creatures they own."))
    assert "take it back" in table.happened(events.LeftByHand)[0].text


def test_undeclared_creatures_start_a_chain_of_deaths():
    text = (
        "When Reaper enters, each other creature gets -1/-1 until end of turn. "
        "Whenever a creature dies this turn, each creature other than Reaper gets -1/-1 until end of turn."
    )
    for dead, zombies in ((0, 1), (1, 0)):
        table = facing(ZOMBIE).cast(creature("Reaper", "4/4", text))
        settle(table, dead)
        assert table.number("Zombie") == zombies


def test_a_sweep_with_lifelink_asks_for_the_undeclared_creatures():
    blast = sorcery("Blast", "Target creature you control deals damage equal to its power to each other creature.")
    for undeclared in (0, 2):
        table = facing(ZOMBIE).cast(creature("Leech", "3/3", "Lifelink"))
        before = table.life
        settle(table.cast(blast, "Leech"), undeclared)
        assert table.life - before == 3 * (1 + undeclared)


def test_an_undeclared_card_that_was_returned_is_sacrificed_later():
    text = (
        "Return target creature card from your graveyard to the battlefield. "
        "Sacrifice it at the beginning of the next end step."
    )
    table = settled(at_forty_life().cast(sorcery("Wake", text))).next()
    assert any(text.startswith("sacrifice") for _, text in table.todo)


SNEAK = "Put a red creature card or an artifact creature card from your hand onto the battlefield."
MOURNER = creature("Mourner", "1/1", "Whenever another creature you control dies, you gain 3 life.")


@pytest.mark.parametrize(
    ("deed", "life"), [("Sacrifice it", 43), ("Exile it", 40), ("Return that creature to your hand", 40)]
)
@pytest.mark.parametrize(
    "naming", [say.cast(oracle.read(OX, hero=True)), say.declare("5/5"), None], ids=["card", "size", "never"]
)
def test_a_card_that_was_put_into_play_leaves_at_the_end_step(deed, life, naming):
    table = at_forty_life().cast(MOURNER)
    cast(table, sorcery("Sneak", f"{SNEAK} {deed} at the beginning of the next end step."))
    cast(table, ELK, "No")
    if naming:
        play(table, naming, "Yes")
    table.next()
    assert not (naming and told(table))
    assert len(settle(table)) == (not naming and life == 43)
    assert (set(powers(table)), table.life) == ({"Mourner", "Elk"}, life)


def test_of_two_cards_that_were_put_into_play_only_the_unnamed_one_is_ordered_away():
    text = "Return two target creature cards from your graveyard to the battlefield."
    table = cast(at_forty_life(), sorcery("Wake", f"{text} Exile them at the beginning of the next end step."))
    cast(table, OX, "Yes").next()
    assert (powers(table), told(table)) == ({}, ["exile that creature card"])


def test_a_card_that_was_put_into_play_can_be_named_in_a_later_turn_before_it_leaves():
    table = cast(at_forty_life(), sorcery("Wake", f"{RETURN}. Exile it at the beginning of your next upkeep."))
    pick(table.next(), say.cast(oracle.read(OX, hero=True)), "Yes")
    assert powers(table) == {"Ox": 5}
    assert powers(settled(table)) == {}


def test_undeclared_creatures_count_for_a_trigger_on_a_creature_or_another_kind():
    text = "Whenever another creature or planeswalker you control dies, you gain 1 life."
    table = (
        flipping(rest=BLANKS).cast(creature("Mourner", "1/2", text)).cast(sorcery("Wrath", "Destroy all creatures."))
    )
    assert table.next(4).life == 34


@pytest.mark.parametrize(
    ("text", "power"),
    [
        (SOULS.text, 1),
        (SEARCH, 9),
        (f"{RETURN} with a +1/+1 counter on it.", 6),
        (f"{RETURN}. Put two +1/+1 counters on it.", 7),
    ],
)
def test_a_card_named_after_a_spell_put_it_into_play_has_what_the_spell_did_to_it(text, power):
    table = cast(Table("gargoyle", REST, heroes=2), sorcery("Call", text))
    cast(table, ELK, hero=2)
    assert powers(cast(table, OX, "Yes")) == {"Ox": power, "Elk": 3}


WARDEN = creature("Warden", "1/1", "Whenever another creature you control enters, you gain 1 life.")
RISE = "Return all creature cards from your graveyard to the battlefield"


def test_cards_put_into_play_together_see_each_other_in_whichever_order_they_are_named():
    table = cast(cast(at_forty_life(), sorcery("Rise", f"{RISE} tapped.")), OX, "Yes")
    assert cast(cast(table, WARDEN, "Yes"), ELK, "Yes").life == 42


@pytest.mark.parametrize("together", [0, 1])
def test_an_earlier_card_is_asked_about_once_it_matters_whether_it_entered_with_the_rest(together):
    table = cast(cast(at_forty_life(), sorcery("Rise", f"{RISE}.")), OX)
    assert cast(table, WARDEN, "Yes", together).life == 40 + together


def test_a_card_that_came_after_one_was_put_into_play_does_not_see_it_enter():
    text = "Whenever you cast a creature spell, return target creature card from your graveyard to the battlefield."
    table = cast(cast(at_forty_life(), relic(text)), WARDEN)
    assert cast(table, OX, "Yes").life == 40


@pytest.mark.parametrize("victims", ["Zombies", "Elves"])
def test_a_card_that_was_put_into_play_is_marked_if_creatures_died_before_it_was_named(victims):
    table = cast(at_forty_life(ZOMBIE), sorcery("Rise", f"{RISE} tapped, then destroy all {victims}."))
    reaper = creature("Reaper", "3/2", "Whenever another creature dies, you gain 1 life.")
    happened = pick(table, casting(reaper), "Yes").events
    assert any(isinstance(each, events.LeftByHand) for each in happened) == (victims == "Zombies")


def test_a_card_named_later_sees_the_hordes_cards_that_entered_with_it():
    text = "Put all creature cards from all graveyards onto the battlefield under your control."
    table = cast(facing(life=40, life_per_hero=0).mill(3), sorcery("Rise", text))
    assert cast(table, WARDEN, "Yes").life == 43


def test_cards_put_into_play_together_set_off_one_or_more_once():
    host = creature("Host", "1/1", "Whenever one or more other creatures you control enter, you gain 1 life.")
    table = cast(cast(at_forty_life(), sorcery("Rise", f"{RISE} tapped.")), OX, "Yes")
    assert cast(cast(cast(table, host, "Yes"), ELK, "Yes"), BEAR, "Yes").life == 41


@pytest.mark.parametrize("gift", ["that creature gets +1/+0 until end of turn", "put a +1/+1 counter on that creature"])
def test_each_of_several_cards_put_into_play_has_what_a_trigger_gave_it(gift):
    table = cast(at_forty_life(), relic(f"Whenever a creature you control enters, {gift}."))
    settle(table.cast(sorcery("Rise", "Return two target creature cards from your graveyard to the battlefield.")))
    assert powers(cast(cast(table, OX, "Yes"), ELK, "Yes")) == {"Relic": None, "Ox": 6, "Elk": 4}


def test_undeclared_creatures_that_die_together_each_have_their_own_power():
    text = "Whenever a creature you control dies, you gain life equal to that creature's power."
    table = at_forty_life().cast(card("Pyre", "Enchantment", text=text))
    settle(table.do(do.Report("died", 2)), 3, 4)
    assert table.life == 47


def test_a_card_that_is_cast_afterwards_is_as_printed_and_the_asking_can_be_stopped():
    table = cast(cast(Table("gargoyle", REST, heroes=2), SOULS), OX, "stop asking")
    assert powers(cast(table, ELK)) == {"Ox": 5, "Elk": 3}


def test_a_card_put_into_play_was_not_cast_and_only_one_card_is_waited_for():
    fan = creature("Fan", "1/1", "Whenever you cast a creature spell, put a +1/+1 counter on this creature.")
    table = cast(cast(Table("gargoyle", REST, heroes=2), fan), sorcery("Call", f"{RETURN}."))
    assert powers(cast(table, OX, "Yes"))["Fan"] == 1
    assert powers(cast(table, ELK))["Fan"] == 2


@pytest.mark.parametrize("later", [False, True])
def test_a_card_that_was_counted_as_it_entered_does_not_enter_again_when_it_is_named(later):
    warden = creature("Warden", "1/1", "Whenever another creature you control enters, you gain 1 life.")
    herd = creature("Herd", "1/1", "Whenever another Zombie you control enters, you gain 10 life.")
    table = cast(cast(cast(at_forty_life(), warden), herd), sorcery("Call", f"{RETURN}."), "other")
    assert table.life == 42
    if later:
        next_turn(table)
    assert cast(table, OX, "Yes").life == 52
    assert cast(table, ELK).life == 63


@pytest.mark.parametrize("kind", ["creature", "Zombie"])
@pytest.mark.parametrize(("typed", "answer", "life"), [("5/5", "Yes", 41), ("5/5", "No", 42), ("3 5/5", "Yes", 43)])
def test_a_card_that_was_counted_as_it_entered_does_not_enter_again_as_a_size(kind, typed, answer, life):
    warden = creature("Warden", "1/1", "Whenever another creature you control enters, you gain 1 life.")
    call = sorcery("Call", RETURN.replace("creature", f"{kind} creature".removeprefix("creature ")) + ".")
    table = cast(cast(at_forty_life(), warden), call, "other")
    assert play(table, say.declare(typed), answer).life == life


def test_a_card_that_is_declared_as_a_size_has_the_one_counter_that_a_trigger_gave_it():
    text = "Whenever another creature you control enters, put a +1/+1 counter on that creature."
    table = cast(cast(at_forty_life(), creature("Coach", "1/1", text)), sorcery("Call", f"{RETURN}."), "other")
    assert sorted(powers(play(table, say.declare("5/5"), "Yes")).values()) == [1, 6]


def test_a_card_has_the_counter_that_a_trigger_gave_it_before_it_was_named():
    text = "Whenever another creature you control enters, put a +1/+1 counter on that creature."
    table = cast(cast(at_forty_life(), creature("Coach", "1/1", text)), sorcery("Call", f"{RETURN}."), "other")
    assert powers(cast(table, OX, "Yes"))["Ox"] == 6


def test_a_card_put_into_play_and_first_named_in_a_later_attack_has_its_changes():
    table = cast(Table("gargoyle", REST, heroes=2), SOULS)
    table.do(do.Next())
    while table.game.phase != "heroes":
        table.do(do.Next())
    before = len(table.game.zones.library)
    play(table, say.attack("Ox", cards={"Ox": oracle.read(OX, hero=True)}), "Yes")
    assert len(table.game.zones.library) == before - 1


def test_a_card_put_into_play_and_first_named_as_a_blocker_has_its_changes():
    table = cast(Table("gargoyle", creature("Ogre", "4/4"), REST, heroes=2).put("top 1"), SOULS)
    while table.game.phase != "attack":
        table.do(do.Next())
    play(table, say.block("Ogre by Ox", cards={"Ox": oracle.read(OX, hero=True)}), "Yes")
    table.do(do.Next())
    assert "Ogre" in [tile.card.name for tile in view.tiles(table.game)]


def test_a_loop_asks_only_for_that_heros_undeclared_permanents():
    text = "For each creature you control, create a token that's a copy of that creature."
    table = facing(ZOMBIE, heroes=2).cast(KIN).cast(sorcery("Twin", text))
    asked = [(question.text, question.default) for question in settle(table)]
    assert asked == [("How many undeclared creatures does the hero in seat 1 have?", 0)]


def test_equipment_acts_on_an_undeclared_creature_only_once_it_is_attached_to_one():
    text = "Whenever you gain life, put a +1/+1 counter on equipped creature.\nEquip {1}"
    table, heal = facing((2, ZOMBIE), rest=(50, BLANK), heroes=2), sorcery("Heal", "You gain 1 life.")
    table.cast(card("Helm", "Artifact — Equipment", text=text))
    table.cast(heal)
    assert table.todo == []
    table.do(say.activate(mine(table, "Helm").serial, 0))
    table.cast(heal)
    assert (1, "put a +1/+1 counter on the permanent that Helm is attached to") in table.todo


@pytest.mark.parametrize(
    ("declared", "order"),
    [
        (BEAR, "destroy a creature, at random"),
        (creature("Troll", "2/2", "Hexproof"), "destroy a creature that Kill can target, at random"),
        (
            card("Boots", "Artifact — Equipment", text="Equipped creature has shroud.\nEquip {0}"),
            "destroy a creature that Kill can target, at random",
        ),
    ],
)
def test_the_hordes_order_says_that_it_targets_if_that_can_matter(declared, order):
    kill = sorcery("Kill", "Destroy target creature an opponent controls.")
    table = flipping(kill, heroes=1).cast(declared)
    while not table.todo:
        table.next()
    assert told(table) == [order]


def test_that_many_in_an_order_takes_in_the_undeclared_creatures():
    text = (
        "Exile all creatures you control. At the beginning of the next end step, reveal cards from the top of your "
        "library until you reveal that many creature cards, put all creature cards revealed this way onto the "
        "battlefield, then shuffle the rest of the revealed cards into your library."
    )
    table = cast(at_forty_life().cast(KIN), card("Fate", "Instant", text=text), "2 others")
    assert any("until you reveal 3 creature cards" in order for order in told(table.next()))


def test_an_undeclared_permanent_of_a_creature_type_connives_as_a_creature():
    table = at_forty_life().cast(creature("Boss", "1/1", "Whenever a creature you control connives, you gain 3 life."))
    settled(table.cast(sorcery("Plot", "Target Villain you control connives.")))
    assert table.life == 43


WARBOSS = creature("Warboss", "2/2", "Whenever another Goblin you control dies, you gain 3 life.")


@pytest.mark.parametrize(
    ("kind", "hero", "life"), [("Goblin", 2, 43), ("Goblin", 1, 40), ("Elf", 2, 40), ("creature", 2, 40)]
)
def test_an_order_that_names_the_kind_sets_off_what_waits_for_it_to_die(kind, hero, life):
    table = cast(facing(heroes=2, life=40, life_per_hero=0), WARBOSS, hero=2)
    settle(table.do(casting(sorcery("Feast", f"Sacrifice a {kind}."), hero=hero)))
    assert table.life == life


@pytest.mark.parametrize(("count", "answers", "life"), [(1, [], 43), (1, [0], 46), (3, [], 49)])
def test_a_death_of_one_kind_that_an_order_counted_is_not_counted_again_by_a_report(count, answers, life):
    table = settled(cast(at_forty_life(), WARBOSS).cast(sorcery("Feast", "Sacrifice a Goblin.")))
    assert len(settle(table.do(do.Report("Goblin died", count, hero=1)), *answers)) == 1
    assert table.life == life
    assert len(settle(table.do(do.Report("Goblin died", 1, hero=1)), 0)) == len(answers)
    assert table.life == life + 3


def test_a_wipe_of_one_kind_that_takes_the_watching_card_counts_each_death_once():
    chief = creature("Chief", "2/2", "Whenever another Goblin you control dies, you gain 3 life.", kind="Goblin")
    table = cast(at_forty_life(), chief).cast(sorcery("Purge", "Destroy all Goblins you control."))
    assert len(settle(table, 2, 2)) == 1
    assert table.life == 46


def test_a_sacrificed_undeclared_goblin_is_a_creature_that_died():
    table = at_forty_life().cast(creature("Priest", "1/1", "Whenever a creature you control dies, you gain 3 life."))
    assert settled(table.cast(sorcery("Feast", "Sacrifice a Goblin."))).life == 43


@pytest.mark.parametrize("kind", ["creature card with mana value 3 or less", "Elf card", "outlaw creature card"])
def test_only_a_card_that_fits_is_taken_for_the_one_that_was_returned(kind):
    table = at_forty_life().cast(
        sorcery("Raise", f"Return target {kind} from your graveyard to the battlefield tapped.")
    )
    cast(table, creature("Whale", "6/6", kind="Whale", value=6))
    cast(table, creature("Scout", "1/1", kind="Elf Rogue", value=3), "Yes")
    assert (mine(table, "Whale").tapped, mine(table, "Scout").tapped) == (False, True)


def watching(event):
    """A game of two heroes in which the second gains a life whenever this happens."""
    table = facing(heroes=2, life=40, life_per_hero=0)
    return table.cast(creature("Clerk", "1/1", f"Whenever {event}, you gain 1 life."), hero=2)


@pytest.mark.parametrize(
    ("event", "text", "answers", "gained"),
    [
        ("you discard a land card", "Draw two cards, then discard two cards.", [1], 1),
        ("you discard a land card", "Draw two cards, then discard two cards.", [9], 2),
        ("you discard one or more land cards", "Discard your hand.", [3], 1),
        ("you discard a land card", "Discard a creature card.", [], 0),
        ("you discard a card", "You may discard any number of cards.", [3], 3),
        ("a creature card is put into a graveyard from anywhere", "Each player mills two cards.", [3], 2 + 3),
        ("a creature card leaves your graveyard", f"{RETURN}.", [], 1),
        ("a creature card leaves your graveyard", "Return target card from your graveyard to your hand.", [0], 0),
        ("a creature card leaves your graveyard", "Return target land card from your graveyard to your hand.", [], 0),
        ("a creature card leaves your graveyard", "Exile all graveyards.", [4], 4),
        ("one or more cards leave your graveyard", "Return two target cards from your graveyard to your hand.", [], 1),
    ],
)
def test_cards_that_a_named_card_moves_need_no_report(event, text, answers, gained):
    assert cast(watching(event), sorcery("Deed", text), *answers, hero=2).game.team.life == 40 + gained


def test_a_card_that_is_dug_into_a_graveyard_and_comes_back_is_asked_about_as_leaving_it():
    keeper = "Whenever an Elf permanent card is put into your graveyard from anywhere, put it onto the battlefield."
    table = watching("a creature card leaves your graveyard").cast(creature("Keeper", "1/1", keeper), hero=2)
    asked = settle(table.cast(sorcery("Deed", "Surveil 3."), hero=2), 1)
    assert (asked[-1].text, table.life) == ("How many creature cards left the graveyard of the hero in seat 2?", 41)


@pytest.mark.parametrize("event", ["you discard a land card", "a creature card leaves your graveyard"])
def test_a_teammates_cards_are_not_asked_about(event):
    assert cast(watching(event), sorcery("Deed", f"Discard a card. {RETURN}.")).game.team.life == 40


@pytest.mark.parametrize(
    ("event", "cost", "gained"),
    [
        ("you discard a card", "Discard two cards", 2),
        ("you discard a card", "{1}, Discard X cards", 3),
        ("a card leaves your graveyard", "Exile two cards from your graveyard", 2),
        ("you discard a card", "{1}", 0),
    ],
)
def test_cards_that_pay_for_an_ability_need_no_report(event, cost, gained):
    table = watching(event).cast(
        creature("Hound", "2/2", f"{cost}: This creature gets +1/+1 until end of turn."), hero=2
    )
    play(table, say.activate(mine(table, "Hound").serial, 0, "", 3, hero=2))
    assert (table.game.team.life, mine(table, "Hound").power) == (40 + gained, 3)


def test_a_known_card_is_seen_to_leave_a_heros_graveyard():
    table = watching("a creature card leaves your graveyard")
    cast(table, creature("Ghoul", "2/2", "Unearth {B}"), "nearth", hero=2)
    cast(table, creature("Wolf", "1/1", "Undying"), hero=2)
    play(table, do.LeftPlay(mine(table, "Wolf").serial, True, hero=2))
    assert table.game.team.life == 42
    assert [each.label for each in view.watches(table.game)] == ["creature card left your graveyard"]


@pytest.mark.parametrize(
    ("event", "text", "answers", "gained"),
    [
        ("one or more cards leave your graveyard", "Delve", [5], 1),
        ("one or more cards leave your graveyard", "Delve", [0], 0),
        ("a creature card leaves your graveyard", "Delve", [2], 2),
        ("you discard a card", "Delve", [], 0),
        ("you discard a card", "As an additional cost to cast this spell, discard a card or pay {3}.", [1], 1),
    ],
)
def test_cards_that_pay_for_a_spell_need_no_report(event, text, answers, gained):
    assert cast(watching(event), creature("Angler", "5/5", text), *answers, hero=2).game.team.life == 40 + gained


@pytest.mark.parametrize(("kind", "gained"), [("card", 1), ("creature card", 1), ("land card", 0)])
@pytest.mark.parametrize(
    "text",
    [
        "Sacrifice a Swamp: Return this card from your graveyard to your hand.",
        "{1}, Exile this card from your graveyard: Each opponent loses 1 life.",
    ],
)
def test_a_card_that_takes_itself_out_of_the_graveyard_is_seen_to_leave(text, kind, gained):
    table = watching(f"a {kind} leaves your graveyard")
    assert cast(table, creature("Lich", "2/2", text), "this card", hero=2).game.team.life == 40 + gained


def test_an_embalmed_card_is_seen_to_leave_the_graveyard():
    table = watching("a creature card leaves your graveyard")
    assert cast(table, creature("Priest", "2/2", "Embalm {W}"), "mbalm", hero=2).game.team.life == 41


@pytest.mark.parametrize(
    "text",
    ["Destroy all creatures.", "All creatures get -2/-2 until end of turn.", "Wipe deals 2 damage to each creature."],
)
def test_a_wipe_that_takes_the_watching_card_asks_how_many_of_its_kind_died(text):
    seer = creature("Seer", "2/2", "Whenever this creature or another Zombie you control dies, you lose 1 life.")
    table = cast(cast(at_forty_life(), seer), sorcery("Wipe", text), 3)
    assert (table.life, table.declared) == (36, [])


def test_a_wipe_that_spares_the_watching_card_leaves_its_kind_to_a_report():
    seer = creature("Seer", "2/2", "Whenever another Zombie you control dies, you lose 1 life.")
    table = cast(cast(at_forty_life(), seer), sorcery("Wipe", "Destroy all creatures with flying."))
    assert settled(table.do(do.Report("Zombie died"))).life == 39


ONCE_BURIED = (
    "Whenever one or more creature cards are put into your graveyard from anywhere, you gain 1 life. "
    "This ability triggers only once each turn."
)


def test_a_hero_is_not_asked_for_a_trigger_that_is_used_up():
    dig = sorcery("Dig", "Mill two cards.")
    table = cast(at_forty_life().cast(relic(ONCE_BURIED)), dig, 1)
    assert cast(table, dig).life == 41


def test_a_card_that_discards_itself_is_known_for_what_it_is():
    table = at_forty_life().cast(relic(ONCE_BURIED))
    assert cast(table, creature("Angel", "3/6", "{W}, Discard this card: You gain 3 life."), "Discard").life == 44


def test_a_hero_is_not_asked_whether_a_card_from_their_graveyard_is_a_token():
    table = at_forty_life().cast(relic("Whenever a nontoken creature you control enters, you gain 1 life."))
    table.cast(sorcery("Raise", "Return target creature card from your graveyard to the battlefield."))
    assert questions(table) == ["How many creature cards entered?"] and table.life == 41


@pytest.mark.parametrize(("answers", "elephants"), [(("undeclared", 2), 2), (("None",), 0)])
def test_a_hero_may_destroy_their_own_lands_for_what_it_brings(answers, elephants):
    text = (
        "When this creature enters, you may destroy up to three target noncreature permanents. For each permanent put "
        "into a graveyard this way, its controller creates a 3/3 green Elephant creature token."
    )
    table = cast(facing(ZOMBIE, heroes=3), creature("Mammoth", "9/9", text), *answers)
    assert sum(each.count for each in view.hero_cards(table.game) if each.card.name == "Elephant") == elephants


BLAZE = sorcery("Blaze", "Blaze deals 9 damage to each creature.")
ARTIST = "This creature gets +1/+0 for each artifact you control."


@pytest.mark.parametrize(
    ("size", "text"),
    [("2/2", ARTIST), ("*/4", "Artist's power is equal to the number of instant and sorcery cards in your graveyard.")],
)
def test_lethal_damage_does_not_ask_for_a_counted_power(size, text):
    table = settled(at_forty_life().cast(creature("Artist", size, text)))
    assert powers(table)
    assert questions(table.cast(BLAZE)) == [] and not powers(table)


def test_lethal_damage_asks_for_a_counted_toughness():
    table = settled(at_forty_life().cast(creature("Artist", "2/2", ARTIST.replace("+0", "+1"))))
    assert cast(table, BLAZE, 8) and powers(table) == {"Artist": 10}


def test_lethal_damage_asks_for_a_counted_power_that_a_card_minds():
    table = settled(at_forty_life().cast(creature("Artist", "2/2", ARTIST)))
    settle(table.cast(relic("Whenever a creature you control with power 4 or greater dies, you gain 1 life.")))
    settle(table.cast(BLAZE), 3)
    assert table.life == 41


@pytest.mark.parametrize("gift", ["that creature gets +1/+0 until end of turn", "put a +1/+1 counter on that creature"])
def test_each_of_several_cards_has_what_a_trigger_gave_them_one_by_one(gift):
    table = cast(at_forty_life(), relic(f"Whenever a creature you control enters, {gift}. Scry 1."))
    settle(table.cast(sorcery("Rise", f"{RISE}.")), 2)
    assert powers(cast(cast(table, OX, "Yes"), ELK, "Yes")) == {"Relic": None, "Ox": 6, "Elk": 4}


def test_what_a_trigger_gave_to_only_some_of_several_cards_is_left_by_hand():
    text = "Whenever a creature you control enters, you may pay {1}. If you do, put a +1/+1 counter on that creature."
    table = cast(at_forty_life(), relic(text))
    settle(table.cast(sorcery("Rise", f"{RISE}.")), 2, 1, 0)
    assert "Add what it gave to Ox" in cast(table, OX, "Yes").happened(events.LeftByHand)[0].text


@pytest.mark.parametrize(
    ("wipe", "warned"),
    [("Destroy all creatures.", True), ("Sweep deals 2 damage to each creature.", True), ("Destroy all lands.", False)],
)
def test_a_wipe_reminds_a_hero_of_their_aura_on_an_undeclared_creature(wipe, warned):
    aura = card("Cloak", "Enchantment — Aura", text="Enchant creature you control\nEnchanted creature gets +1/+1.")
    table = cast(cast(facing(), aura), sorcery("Sweep", wipe))
    assert any("what Cloak is attached to" in each.text for each in table.happened(events.Remark)) == warned


@pytest.mark.parametrize(("typed", "warned"), [("2 1/1 Soldiers", True), ("2/2", False)])
def test_declared_tokens_draw_a_remark_under_a_card_that_replaces_tokens(typed, warned):
    text = "If an effect would create one or more tokens under your control, it creates twice that many of those tokens"
    table = cast(facing(), relic(f"{text} instead.")).do(say.declare(typed))
    assert any("Relic is not applied" in each.text for each in table.happened(events.Remark)) == warned
