"""The heroes' cards that reach into graveyards, exile, hands and libraries."""

import pytest
from msgspec.structs import replace

from engine import actions as do
from engine import oracle, view
from engine.core.context import Context
from engine.resolution.heroes import reportable
from tests.engine import say
from tests.engine.heroes.helpers import (
    BEAR,
    BLANKS,
    COSTLY_OGRE,
    KILL,
    KIN,
    OGRE,
    ROCKS,
    WRATH,
    all_mine,
    at_forty_life,
    cast,
    casting,
    facing,
    facing_a_giant,
    flipping,
    mine,
    next_turn,
    play,
    powers,
    questions,
    relic,
    settle,
    settled,
    sizes,
    sizes_of,
    told,
    use,
)
from tests.engine.table import CORPSE, GIANT, REST, ZOMBIE, Table, card, creature, enchantment, sorcery

GHOST = creature("Ghost", "2/2", "As long as this card is in your graveyard, creatures you control have flying.")
WHEEL = sorcery(
    "Wheel",
    "Each player discards their hand, then draws cards equal to the greatest number of cards a player discarded "
    "this way.",
)


def test_a_card_picked_from_a_heros_library_does_not_leave_the_battlefield():
    text = (
        "When this creature enters, look at the top six cards of your library. You may reveal an artifact card from "
        "among them and put it into your hand. Put the rest on the bottom of your library in a random order."
    )
    table = facing().cast(enchantment("Vigil", "Whenever a permanent leaves the battlefield, you gain 1 life."))
    before = table.life
    table.cast(creature("Scout", "1/1", text))
    assert (table.game.asking.question, table.todo, table.life) == (None, [], before)


def test_a_hero_is_not_told_to_reveal_what_they_look_at():
    text = "When Seer dies, look at the top two cards of your library. Put one of them into your hand."
    table = facing(ZOMBIE).cast(creature("Seer", "1/1", text)).destroy("Seer")
    settle(table)
    assert (1, "look at the top 2 cards of your library") in table.todo


def test_the_rest_of_what_a_hero_looked_at_draws_no_order():
    text = (
        "When this creature enters, look at the top two cards of your library. "
        "Put one of them into your hand and the other on the bottom of your library."
    )
    assert not cast(facing_a_giant(), creature("Oracle", "1/3", text)).todo


def test_a_hero_casts_from_the_hand_that_they_look_at():
    text = "Look at target opponent's hand. You may cast a spell from among those cards without paying its mana cost."
    table = settled(at_forty_life(COSTLY_OGRE).bounce("Ogre").cast(sorcery("Pry", text), choices=(1, 1)))
    assert (table.declared, table.zone("hand")) == (["Ogre"], [])


def test_a_token_that_could_not_be_exiled_was_still_a_token():
    text = "Whenever another creature you control dies, exile it. If that creature was a token, you gain 3 life."
    table = (
        flipping(rest=BLANKS)
        .cast(creature("Catcher", "2/4", text))
        .cast(sorcery("Call", "Create a 1/1 white Cat creature token."))
    )
    assert table.destroy("Cat").life == 33


def test_a_countered_creature_and_a_milled_token_card_reach_the_graveyard_from_elsewhere():
    text = "Whenever a creature card is put into a graveyard from anywhere other than the battlefield, you gain 1 life."
    table = Table("gargoyle", ZOMBIE, CORPSE, ROCKS).cast(enchantment("Tally", text))
    assert table.mill(1).life == 31
    assert table.until("reveal").cast(sorcery("No", "Counter target spell."), "corpse").life == 32


def test_a_card_that_was_dug_for_and_exiled_can_be_cast_later():
    text = (
        "Target opponent exiles cards from the top of their library until they exile a nonland card. Until end of "
        "turn, you may cast that card without paying its mana cost."
    )
    table = Table("gargoyle", CORPSE, ROCKS).cast(sorcery("Loot", text))
    (watch,) = view.watches(table.game)
    assert settled(table.do(do.Report(watch.key))).declared == ["Walking Corpse"]


def test_an_exiled_card_has_its_printed_size():
    text = (
        "When this creature enters, exile target creature.\nThis creature gets +X/+Y, where X is the exiled creature "
        "card's power and Y is its toughness."
    )
    table = Table("gargoyle", CORPSE, GIANT, ROCKS).put("top 2").do(say.modify("corpse", "+3/+3"))
    table.cast(creature("Eater", "3/3", text), "corpse").cast(creature("Eater", "3/3", text), "giant")
    assert sorted((eater.power, eater.toughness) for eater in view.hero_cards(table.game)) == [(5, 5), (8, 8)]


@pytest.mark.parametrize(
    ("text", "hero", "ends"),
    [
        ("Exile all graveyards.", 2, True),
        ("Return all creature cards from your graveyard to your hand.", 1, True),
        ("Return all creature cards from your graveyard to your hand.", 2, False),
        ("Exile all artifact cards from all graveyards.", 1, False),
    ],
)
def test_what_a_card_does_from_a_graveyard_ends_when_all_such_cards_leave_it(text, hero, ends):
    table = cast(Table("gargoyle", REST, heroes=2), GHOST, "As long as")
    assert view.watches(table.game)
    cast(table, sorcery("Sweep", text), hero=hero)
    assert (not table.game.lasting) == ends


def test_a_search_by_any_description_draws_an_order_if_the_card_enters():
    text = "Search your library for a card that could enchant an Elf, put it onto the battlefield, then shuffle."
    assert len(facing(ZOMBIE, life=100).cast(sorcery("Find", text)).todo) == 1


def test_a_star_in_the_size_of_an_exiled_card_is_still_counted():
    star = "Mass's power and toughness are each equal to the number of cards in your graveyard."
    mass = creature("Mass", "*/*", star)
    table = Table("gargoyle", (2, BLANKS[1]), mass, BLANKS).mill(2).put("top 1")
    text = (
        "When this creature enters, exile target creature an opponent controls.\n"
        "This creature gets +X/+Y, where X is the exiled creature card's power and Y is its toughness."
    )
    table.cast(creature("Eater", "3/3", text), "mass")
    assert [(each.power, each.toughness) for each in view.hero_cards(table.game)] == [(5, 5)]


def test_a_dead_creature_returns_in_a_later_turn():
    table = facing(ZOMBIE, life=100)
    text = "When this creature dies, return it to the battlefield at the beginning of your next upkeep."
    settle(table.cast(creature("Weed", "2/2", text)))
    settle(table.cast(KILL, "Weed"))
    assert not all_mine(table, "Weed")
    next_turn(table)
    assert all_mine(table, "Weed")


def test_a_creature_of_the_hordes_is_not_put_into_your_graveyard():
    table = facing(ZOMBIE, life=100)
    text = (
        "Destroy all creatures. Return a creature card put into your graveyard this way to the battlefield under "
        "your control."
    )
    settle(table.cast(sorcery("Fall", text)))
    assert not view.hero_cards(table.game)


@pytest.mark.parametrize(
    "text",
    [
        "Look at the top card of target opponent's library, then exile it face down. "
        "You may play it for as long as it remains exiled.",
        "Look at the top card of each player's library, then exile those cards face down. "
        "You may play them for as long as they remain exiled.",
    ],
)
def test_a_card_that_was_looked_at_and_exiled_can_be_cast_later(text):
    table = play(Table("gargoyle", GIANT, REST, fronts=False), casting(sorcery("Filch", text)))
    (watch,) = view.watches(table.game)
    assert GIANT.name in powers(play(table, do.Report(watch.key), GIANT.name))


def test_what_a_creature_holds_goes_back_when_its_controller_loses_it():
    thief = creature(
        "Thief",
        "3/3",
        "When this creature enters, gain control of target creature for as long as you control this creature.",
    )
    table = flipping(thief).cast(GIANT).put("top")
    table.next(0)
    assert table.number("Zombie Giant") == 1
    table.do(say.move("thief", "battlefield", "heroes"))
    assert table.number("Zombie Giant") == 0


def test_the_greatest_discard_takes_in_the_hordes_hand():
    table = cast(facing_a_giant(), WHEEL, 6)
    assert len(cast(table, WHEEL, 2).game.zones.hand) == 6


def test_a_sought_card_that_may_not_be_put_into_play_goes_to_hand():
    text = (
        "Search your library for a Plains card and reveal it. If an opponent has seven or more cards in hand, you "
        "may put that card onto the battlefield tapped. If you don't put the card onto the battlefield, put it into "
        "your hand. Then shuffle."
    )
    table = flipping(heroes=2).cast(sorcery("Survey", text))
    assert told(table) == ["search your library for a Plains card and reveal it", "put it into your hand", "shuffle"]


def test_a_target_in_the_graveyard_is_not_what_paid_the_cost():
    back = "Return target creature card from your graveyard to the battlefield."
    table = use(flipping(heroes=2).cast(creature("Stitcher", "0/3", f"Sacrifice this creature: {back}")), "Stitcher")
    assert told(table) == ["put a creature card from your graveyard (there before this began) onto the battlefield"]
    assert told(flipping(heroes=2).cast(sorcery("Raise", back))) == [
        "put a creature card from your graveyard onto the battlefield"
    ]


@pytest.mark.parametrize("together", [True, False])
def test_each_copy_works_until_it_leaves(together):
    text = "As long as this creature is in your graveyard, each Human creature you control enters with an additional "
    saint = creature("Saint", "2/2", text + "+1/+1 counter on it.", kind="Spirit")

    def power_of_a_new_human(name):
        return mine(cast(game, creature(name, "1/1", kind="Human")), name).power

    game = cast(Table("gargoyle", REST), saint, "Cast it")
    if together:
        cast(cast(game, saint), WRATH)
    else:
        cast(cast(cast(game, WRATH), saint, "Cast it", 0), WRATH)
    assert power_of_a_new_human("Monk") == 3
    play(game, do.Report("Saint left the graveyard"))
    assert power_of_a_new_human("Nun") == 2


@pytest.mark.parametrize("owner", [1, 2])
def test_a_hero_casts_a_declared_card_that_they_exiled(owner):
    text = (
        "When this creature enters, exile another target creature until this creature leaves the battlefield. "
        "You may cast that card for as long as it remains exiled."
    )
    table = (
        flipping(heroes=2)
        .cast(card("Bear", "Creature", "2/2"), hero=owner)
        .cast(creature("Captor", "2/3", text), "Bear")
    )
    assert table.declared == ["Captor"]
    (watch,) = view.watches(table.game)
    table.do(do.Report(watch.key, hero=1)).do(do.Next(1))
    assert {each.card.name: each.hero for each in view.hero_cards(table.game)} == {"Captor": 1, "Bear": 1}
    assert table.destroy("Captor").declared == ["Bear"]


@pytest.mark.parametrize(
    ("choice", "order"),
    [
        ("An opponent separates those cards into two piles.", "separate those cards into two piles"),
        ("Separate them into two piles. An opponent chooses one of those piles.", "choose one of those piles"),
    ],
)
def test_the_hordes_choice_among_a_heros_piles_is_ordered(choice, order):
    text = f"Reveal the top four cards of your library. {choice} Put one pile into your hand."
    assert (1, f"{order} at random, for the Horde") in flipping(heroes=2).cast(card("Sift", "Instant", text=text)).todo


def test_that_many_counts_the_cards_that_a_hero_put_onto_the_battlefield():
    text = (
        "Return up to three target land cards from your graveyard to the battlefield tapped. "
        "Create that many 4/2 green Plant creature tokens."
    )
    table = facing().cast(sorcery("Regrow", text))
    settle(table, 2)
    assert mine(table, "Plant").count == 2


def test_a_counter_is_put_on_a_card_that_was_exiled_instead_of_dying():
    text = "If a creature an opponent controls would die, instead exile it and put a hit counter on it."
    toll = sorcery("Toll", "Target opponent loses 1 life for each card they own in exile with a hit counter on it.")
    table = cast(facing((3, CORPSE)), enchantment("Contract", text)).exile("1 corpse").destroy("2 corpses")
    before = len(table.game.zones.library)
    assert before - len(cast(table, toll).game.zones.library) == 2


def test_the_horde_owns_none_of_the_heroes_undeclared_permanents():
    text = "When this creature enters, gain control of target permanent you own but don't control."
    table = facing(creature("Falcon", "1/4", text))
    assert not settle(table)
    assert not table.todo


def test_a_card_that_dies_and_is_exiled_by_one_spell_does_nothing_from_the_graveyard():
    rage = creature("Rage", "2/2", "As long as this card is in your graveyard, creatures you control have haste.")
    table = cast(facing(), rage, "Cast it")
    settle(table.cast(sorcery("Last Act", "Destroy all creatures. Exile all graveyards.")))
    assert not mine(cast(table, KIN), "Kin").keywords


def test_an_aura_and_an_equipment_fall_off_what_stops_being_a_creature():
    table = facing().cast(relic("{2}: Relic becomes a 2/2 Bird artifact creature until end of turn."))
    use(table, "Relic").cast(card("Blade", "Artifact — Equipment", text="Equipped creature gets +3/+1.\nEquip {1}"))
    use(table, "Blade", target="Relic")
    table.cast(card("Wings", "Enchantment — Aura", text="Enchant creature\nEnchanted creature gets +1/+1."), "Relic")
    assert sizes_of(table, "Relic") == [(6, 4)]
    next_turn(table)
    assert sizes_of(use(table, "Relic"), "Relic") == [(2, 2)] and sorted(table.declared) == ["Blade", "Relic"]


def test_an_aura_for_a_creature_you_control_falls_off_one_that_is_taken():
    wings = card("Wings", "Enchantment — Aura", text="Enchant creature you control\nEnchanted creature gets +1/+1.")
    table = facing(heroes=2).cast(BEAR).cast(wings, "Bear")
    assert table.cast(sorcery("Take", "Gain control of target creature."), "Bear", hero=2).declared == ["Bear"]


def test_cards_just_drawn_are_discarded_unasked_and_counted_for_the_turn():
    laser = creature(
        "Laser", "1/1", "Whenever Laser attacks, you gain 1 life for each card you've discarded this turn."
    )
    table = cast(cast(facing(), laser), sorcery("Looting", "Draw two cards, then discard two cards."))
    assert [each.default for each in settle(table.do(say.attack("Laser")))] == [2]


def test_playing_a_discarded_card_from_exile_needs_no_question():
    text = "you may exile that card from your graveyard. If you do, you may play that card this turn."
    table = cast(facing(), relic(f"Whenever you discard a card, {text}"))
    assert not questions(table.cast(sorcery("Looting", "Draw two cards, then discard two cards.")))
    assert not told(table)


@pytest.mark.parametrize(
    "text",
    [
        "Look at the top three cards of your library. Put one of them into your hand and the rest into your graveyard.",
        "Surveil 2.",
        "Choose a card at random in your graveyard. If it's a creature card, put it onto the battlefield. "
        "Otherwise, put it into your hand.",
    ],
)
def test_a_hero_is_asked_about_creature_cards_that_reach_or_leave_the_graveyard_without_milling(text):
    knight = (
        "Whenever another creature dies, or a creature card is put into a graveyard from anywhere other than the "
        "battlefield, or a creature card leaves your graveyard, Knight deals 1 damage to each opponent."
    )
    table = cast(facing(rest=BLANKS), creature("Knight", "5/4", knight))
    settle(table.cast(sorcery("Dig", text)), 1)
    assert len(table.game.zones.library) == 39


def test_surveilling_is_not_milling():
    table = cast(facing(), relic("Whenever one or more nonland cards are milled, you gain 1 life."))
    assert not questions(table.cast(sorcery("Peek", "Surveil 2.")))


def test_a_card_that_a_hero_returns_as_a_zombie_enters_as_one():
    table = at_forty_life(creature("Ogre", "5/5", kind="Ogre")).destroy("Ogre")
    table.cast(relic("Whenever a Zombie you control enters, you gain 1 life."))
    text = (
        "Put target creature card from a graveyard onto the battlefield under your control. That creature is a black "
        "Zombie in addition to its other colors and types."
    )
    cast(table, sorcery("Raise", text), target="Ogre")
    assert (table.declared, table.life) == (["Relic", "Ogre"], 41)


@pytest.mark.parametrize(
    ("text", "named", "gained"),
    [
        ("Return target land card from your graveyard to the battlefield tapped.", (), 1),
        ("Return target creature card from your graveyard to the battlefield.", ("Yes",), 1),
        ("Return to the battlefield all creature cards in your graveyard that were put there this turn.", ("Yes",), 1),
        ("Search your library for a land card, put it onto the battlefield, then shuffle.", (), 0),
    ],
)
def test_an_unseen_card_is_known_to_enter_from_a_graveyard(text, named, gained):
    kelp = enchantment("Kelp", "Whenever a permanent you control enters from a graveyard, you gain 1 life.")
    table = settled(at_forty_life().cast(kelp).cast(sorcery("Call", text)))
    assert cast(table, creature("Cub", "1/1"), *named).life == 40 + gained


def test_a_spell_that_comes_back_transformed_is_left_by_hand():
    text = "If this spell was cast from a graveyard, exile it, then put it onto the battlefield transformed."
    assert oracle.read(sorcery("Origins", text), hero=True).by_hand


def test_a_card_that_has_left_exile_is_no_longer_offered_to_be_cast():
    text = "When this creature enters, exile another target creature until this creature leaves the battlefield. "
    text += "You may cast that card for as long as it remains exiled."
    table = cast(facing(OGRE), creature("Taker", "2/3", text), target="Ogre")
    assert len(reportable.all_waiting(Context(table.game))) == 1
    assert not reportable.all_waiting(Context(settled(table.destroy("Taker")).game))


def test_an_aftermath_half_is_cast_from_the_graveyard_unasked():
    first = sorcery("Sow", "You gain 1 life.")
    second = replace(sorcery("Reap", "Aftermath\nYou gain 2 life."), layout="split", back=first)
    table = cast(
        at_forty_life(), enchantment("Echo", "Whenever you cast a spell from your graveyard, you gain 10 life.")
    )
    assert cast(table, second).life == 52


def test_a_card_that_was_exiled_instead_was_not_put_into_a_graveyard_this_way():
    text = (
        "Destroy all creatures, then return a creature card put into a graveyard this way to the battlefield under "
        "your control."
    )
    table = facing(OGRE, enchantment("Peace", "If a creature would die, exile it instead."))
    settle(table.cast(sorcery("Fall", text)))
    assert (table.declared, table.zone("exile")) == ([], ["Ogre"])


@pytest.mark.parametrize(
    "text",
    ["Target creature loses all abilities until end of turn.", "Target opponent gains control of target creature."],
)
def test_a_card_works_from_its_owners_graveyard_whatever_it_was_as_it_died(text):
    table = cast(cast(facing(life=100), GHOST, "Cast"), KIN)
    cast(cast(table, sorcery("Curse", text), target="Ghost"), KILL, target="Ghost")
    assert mine(table, "Kin").keywords == ("flying",)


def test_a_card_knows_what_entered_this_turn_before_it_was_named():
    table = cast(facing(), sorcery("Cub", "Create a 1/1 green Cat creature token."))
    next_turn(table)
    cast(table, sorcery("Den", "Create a 2/2 green Bear creature token."))
    cast(table, sorcery("Rain", "Put a +1/+1 counter on each green creature that entered this turn."))
    assert sizes(table) == {"Cat": (1, 1), "Bear": (3, 3)}


@pytest.mark.parametrize(("source", "returned"), [("Exile", 0), ("Somewhere else", 1)])
def test_naming_a_card_that_may_be_cast_from_exile_can_take_it_from_there(source, returned):
    text = (
        "When this creature enters, exile another target creature until this creature leaves the battlefield. "
        "You may cast that card for as long as it remains exiled."
    )
    table = cast(facing(OGRE), creature("Captor", "2/3", text), target="Ogre")
    cast(table, OGRE, source).destroy("Captor")
    assert (table.declared, table.number("Ogre")) == (["Ogre"], returned)


def test_a_creature_can_be_unearthed_with_a_target_for_its_trigger():
    robot = creature("Robot", "3/3", "When this creature enters, destroy target creature.\nUnearth {7}")
    table = cast(facing(ZOMBIE, GIANT), robot, "Unearth", target="Zombie Giant")
    assert table.number("Zombie Giant") == 0 and "haste" in mine(table, "Robot").keywords


@pytest.mark.parametrize(
    ("where", "place"),
    [("into its owner's library second from the top", 1), ("on the bottom of its owner's library", 40)],
)
def test_a_spell_that_is_put_into_a_library_goes_to_the_place_that_the_card_names(where, place):
    table = flipping(OGRE).until("reveal")
    table.cast(card("Delay", "Instant", text=f"Put target spell {where}."), "Ogre")
    assert table.zone("library").index("Ogre") == place


def test_a_saga_that_adds_mana_and_then_flickers_itself_comes_back():
    last = "Add {R}. If this Saga has two or more lore counters on it, exile it, then return it to the battlefield."
    table = cast(at_forty_life(), card("Tale", "Enchantment — Saga", text=f"I, II — {last}"))
    next_turn(table)
    assert dict(mine(table, "Tale").counters) == {"lore": 1}


WARDEN = enchantment("Warden", "Whenever a creature you control enters, you gain 1 life.")


def test_an_undeclared_creature_that_returns_from_exile_enters_once():
    text = "When Steed enters, exile another target creature you control until Steed leaves the battlefield."
    table = cast(cast(at_forty_life(), creature("Steed", "4/3", text)), WARDEN)
    assert cast(table, KILL, 1, target="Steed").game.team.life == 41
    assert cast(table, BEAR, "Yes").game.team.life == 41
    assert cast(table, KIN).game.team.life == 42


@pytest.mark.parametrize("creatures", [0, 1])
def test_a_hero_is_asked_whether_a_permanent_card_that_entered_was_a_creature(creatures):
    spell = sorcery("Dawn", "Return target permanent card from your graveyard to the battlefield.")
    assert cast(cast(at_forty_life(), WARDEN), spell, 1, creatures).game.team.life == 40 + creatures


def test_counters_that_a_hero_moves_to_an_undeclared_creature_are_their_own_order():
    text = "At the beginning of your upkeep, you may move any number of +1/+1 counters from Mossy onto other creatures."
    mossy = creature("Mossy", "0/3", f"This creature enters with a +1/+1 counter on it.\n{text}")
    table = cast(facing(rest=BLANKS, heroes=2), mossy)
    while not table.game.asking.question:
        table.next()
    settle(table, 1)
    assert table.todo == [(1, "put a +1/+1 counter on another creature")]


def test_a_card_that_a_reported_attack_brings_in_attacking_is_left_for_the_hero_to_count():
    text = (
        "Whenever Raider attacks, put target creature card from an opponent's graveyard onto the battlefield "
        "under your control tapped and attacking."
    )
    table = flipping(CORPSE).mill(1).cast(creature("Raider", "2/2", text))
    play(table, do.Report("Raider attacked"))
    assert not any(each.attacking for each in table.game.zones.battlefield)
    assert any("Add its damage" in getattr(each, "text", "") for each in table.events)
