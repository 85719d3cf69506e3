"""Counters that the heroes' cards put on, move and look at."""

from tests.engine import say
from tests.engine.heroes.helpers import (
    BEAR,
    SQUIRE,
    at_forty_life,
    cast,
    dealt,
    facing,
    mine,
    play,
    powers,
    questions,
    relic,
    settle,
    sizes,
    sizes_of,
    told,
    use,
)
from tests.engine.table import creature, enchantment, sorcery

ARM = sorcery("Arm", "Put a +1/+1 counter and a shield counter on target creature.")


def counters_of(table, name):
    return dict(mine(table, name).counters)


def test_counters_of_two_kinds_that_go_on_together_trigger_once():
    table = cast(at_forty_life().cast(BEAR), ARM, target="Bear")
    cast(table, enchantment("Pride", "Whenever you put one or more counters on a creature, you gain 1 life."))
    cast(table, sorcery("Spread", "Proliferate."))
    assert (counters_of(table, "Bear"), table.life) == ({"+1/+1": 2, "shield": 2}, 41)


def test_all_the_counters_that_a_creature_enters_with_are_increased_once():
    table = cast(at_forty_life().cast(BEAR), ARM, target="Bear")
    more = "If one or more +1/+1 counters would be put on a creature you control, that many plus one +1/+1 counters"
    cast(table, enchantment("Husk", f"{more} are put on it instead."))
    cast(table, enchantment("Cradle", "Each creature you control enters with an additional +1/+1 counter on it."))
    text = (
        "As this creature enters, remove all counters from any number of creatures. This creature enters with X "
        "+1/+1 counters on it, where X is twice the number of counters removed this way."
    )
    cast(table, creature("Maw", "5/5", text), "Bear", 2)  # Only the Bear is offered.
    assert counters_of(table, "Maw") == {"+1/+1": 6}


def test_a_trigger_for_creatures_with_counters_waits_for_the_heros_other_triggers():
    text = "Whenever you attack, creatures you control with counters on them gain double strike until end of turn."
    table = cast(at_forty_life(), enchantment("Drill", text))
    cast(table, creature("Cadet", "2/2", "Whenever this creature attacks, put a +1/+1 counter on it."))
    assert dealt(table, "Cadet") == 6


def test_a_hero_is_not_asked_whether_they_put_on_a_counter_that_the_bot_saw():
    text = "At the beginning of your end step, if you put a counter on a creature this turn, you gain 3 life."
    table = cast(cast(at_forty_life().cast(BEAR), enchantment("Ledger", text)), ARM, target="Bear")
    assert (questions(table.next()), table.life) == ([], 43)


SCALES = enchantment(
    "Scales",
    "If one or more +1/+1 counters would be put on a creature you control, that many plus one +1/+1 counters are put "
    "on it instead.",
)


def test_counters_that_are_moved_to_one_creature_are_increased_once():
    text = (
        "This creature enters with five +1/+1 counters on it.\n"
        "{1}: Move any number of +1/+1 counters from this creature onto other creatures."
    )
    table = at_forty_life().cast(BEAR).cast(SQUIRE).cast(creature("Elder", "0/3", text)).cast(SCALES)
    play(table, say.activate(mine(table, "Elder").serial, 0), 4, "Bear", 3, "Squire")
    assert [counters_of(table, name)["+1/+1"] for name in ("Elder", "Bear", "Squire")] == [1, 4, 2]


def test_a_hero_says_which_kind_of_counter_they_remove():
    table = cast(at_forty_life().cast(BEAR), ARM, target="Bear")
    table.cast(relic("Remove a counter from a creature you control: You gain 1 life."))
    play(table, say.activate(mine(table, "Relic").serial, 0), "Bear", "shield")
    assert counters_of(table, "Bear") == {"+1/+1": 1}


def test_kinds_of_counter_are_counted():
    table = cast(cast(at_forty_life().cast(BEAR), ARM, target="Bear"), ARM, target="Bear")
    text = "Whenever a creature you control attacks, you gain 1 life for each kind of counter on it."
    dealt(table.cast(relic(text)), "Bear")
    assert table.life == 42


def test_a_creature_that_takes_all_counters_as_it_enters_keeps_those_it_enters_with():
    table = cast(at_forty_life().cast(BEAR), ARM, target="Bear")
    cast(table, enchantment("Cradle", "Each creature you control enters with an additional +1/+1 counter on it."))
    text = (
        "As this creature enters, remove all counters from all permanents. This creature enters with a +1/+1 counter "
        "on it for each counter removed this way."
    )
    cast(table, creature("Thief", "1/1", text), 2)
    assert counters_of(table, "Thief") == {"+1/+1": 3}


def test_what_a_creature_devours_has_died_for_the_other_counters_that_it_enters_with():
    text = (
        "Nontoken creatures you control enter with an additional +1/+1 counter on them for each creature that died "
        "under your control this turn."
    )
    table = at_forty_life().cast(BEAR).cast(relic(text))
    cast(table, creature("Roaster", "3/3", "Devour 1"), "Bear")
    assert sizes_of(table, "Roaster") == [(5, 5)]


def test_a_counter_moves_from_one_target_to_a_second():
    table = cast(cast(at_forty_life(), creature("Cub", "1/1", "Cub enters with two +1/+1 counters on it.")), BEAR)
    text = "Move a counter from target creature you control onto a second target creature you control."
    assert powers(cast(table, sorcery("Shift", text), "Cub", "Bear")) == {"Cub": 2, "Bear": 3}
    assert powers(
        cast(table, sorcery("Shift", text.replace("a counter", "any number of counters")), "Bear", "Cub", 1)
    ) == {"Cub": 3, "Bear": 2}
    assert powers(cast(table, sorcery("Shift", text), "Bear", "Cub")) == {"Cub": 3, "Bear": 2}


def test_only_the_next_creature_spell_enters_with_counters():
    text = (
        "When you next cast a creature spell this turn, that creature enters with two additional +1/+1 counters on it."
    )
    table = cast(
        cast(at_forty_life(), sorcery("Call", text)), sorcery("Cubs", "Create a 1/1 green Cat creature token.")
    )
    cast(cast(cast(table, creature("Wisp", "0/0")), BEAR), creature("Wisp", "0/0"))
    assert (sizes_of(table, "Wisp"), powers(table)) == ([(2, 2)], {"Cat": 1, "Wisp": 2, "Bear": 2})


def test_a_clone_enters_with_the_counters_that_fit_its_original():
    text = (
        "You may have this creature enter as a copy of a creature or planeswalker you control, except it enters with "
        "an additional +1/+1 counter on it if it's a creature, it enters with an additional loyalty counter on it if "
        "it's a planeswalker, and it isn't legendary."
    )
    table = cast(cast(at_forty_life(), BEAR), creature("Double", "0/0", text), "Bear")
    assert sorted(sizes_of(table, "Bear")) == [(2, 2), (3, 3)]


def test_a_tarmogoyf_token_counts_card_types():
    table = cast(at_forty_life().mill(1), sorcery("Nest", "Create a Tarmogoyf token."))
    assert (sizes(table), mine(table, "Tarmogoyf").card.mana_value) == ({"Tarmogoyf": (1, 2)}, 2)


def test_the_next_spell_is_given_storm():
    table = cast(at_forty_life(), sorcery("Spark", "The next instant or sorcery spell you cast this turn has storm."))
    heal = sorcery("Heal", "You gain 1 life.")
    assert cast(cast(table, heal), heal).life == 43


def test_time_travel_changes_a_declared_permanent():
    table = cast(at_forty_life(), creature("Fad", "0/0", "Vanishing 3\nFad gets +1/+1 for each time counter on it."))
    assert powers(cast(table, sorcery("Trip", "Time travel."), 0, "Add")) == {"Fad": 4}
    assert powers(cast(table, sorcery("Trip", "Time travel."), 0, "Remove")) == {"Fad": 3}


def test_a_clone_gets_the_counters_that_were_promised_to_its_spell():
    promise = "When you next cast a creature spell this turn, that creature enters with two additional +1/+1 counters"
    table = cast(at_forty_life().cast(BEAR), sorcery("Call", f"{promise} on it."))
    mimic = creature("Mimic", "0/0", "You may have this creature enter as a copy of any creature on the battlefield.")
    assert sizes_of(cast(table, mimic, target="Bear"), "Bear") == [(2, 2), (4, 4)]


def test_the_likely_move_of_a_counter_is_from_a_permanent_that_has_one_onto_a_creature():
    text = "At the beginning of your end step, move a counter from target permanent you control onto a second target"
    table = at_forty_life().cast(relic(f"{text} permanent you control.")).cast(SQUIRE).cast(BEAR)
    cast(table, sorcery("Feed", "Put a +1/+1 counter on target creature."), target="Bear")
    questions(table.next())
    assert (sizes(table)["Squire"], sizes(table)["Bear"]) == ((2, 2), (2, 2))


def test_a_hero_is_told_what_a_count_of_counters_gives_them():
    clock = "{1}: Put an hour counter on this artifact.\n"
    clock += "When the second hour counter is put on this artifact, draw a card."
    table = use(facing().cast(relic(clock)), "Relic")
    assert not told(table)
    assert told(use(table, "Relic")) == ["draw a card"]


def test_what_doubles_the_counters_of_effects_leaves_those_of_a_cost_alone():
    season = (
        "If an effect would put one or more counters on a permanent you control, it puts twice that many of those "
        "counters on that permanent instead."
    )
    wall = creature("Wall", "0/5", "Put a -0/-1 counter on this creature: Put a +1/+0 counter on this creature.")
    table = cast(cast(at_forty_life(), relic(season)), wall)
    assert sizes_of(use(table, "Wall"), "Wall") == [(2, 4)]


def test_what_doubles_counters_on_players_doubles_experience():
    doubler = relic(
        "If you would put one or more counters on a permanent or player, put twice that many of each of those kinds "
        "of counters on that permanent or player instead."
    )
    lesson = sorcery("Lesson", "You get an experience counter. You gain 1 life for each experience counter you have.")
    assert cast(cast(at_forty_life(), doubler), lesson).life == 42


def test_a_hero_may_distribute_fewer_counters_than_up_to_so_many():
    gift = sorcery("Gift", "Distribute up to three +1/+1 counters among any number of target creatures.")
    table = cast(cast(cast(facing(), BEAR), SQUIRE), gift, "Bear", "Squire", "None")
    assert powers(table) == {"Bear": 3, "Squire": 2}


def with_a_card_still_to_name(*cards):
    table = at_forty_life()
    for each in (*cards, sorcery("Call", "Return target creature card from your graveyard to the battlefield.")):
        settle(table.cast(each))
    return table


def test_counters_on_each_creature_reach_a_card_that_is_named_later_and_are_increased_once():
    text = "If one or more +1/+1 counters would be put on a creature you control, that many plus one +1/+1 counters "
    table = with_a_card_still_to_name(enchantment("Scales", f"{text}are put on it instead."))
    cast(table, sorcery("Rally", "Put a +1/+1 counter on each creature you control."))
    assert counters_of(cast(table, BEAR, "Yes"), "Bear") == {"+1/+1": 2}


def test_counters_on_each_creature_of_a_type_miss_a_card_of_another_that_is_named_later():
    table = cast(with_a_card_still_to_name(), sorcery("Rally", "Put a +1/+1 counter on each Human you control."))
    assert counters_of(cast(table, BEAR), "Bear") == {}
    assert counters_of(cast(table, SQUIRE, "Yes"), "Squire") == {"+1/+1": 1}


def test_counters_that_the_horde_takes_from_a_heros_offer_are_not_put_by_the_hero():
    patron = relic("Whenever you put one or more counters on a creature you don't control, you gain 1 life.")
    offer = sorcery("Offer", "Each opponent may put a +1/+1 counter on each creature they control.")
    table = cast(cast(at_forty_life(BEAR), patron), offer)
    assert table.game.zones.battlefield[0].counters == (("+1/+1", 1),)
    assert table.life == 40


def test_an_order_to_double_an_undeclared_creatures_counters_names_what_adds_to_them():
    text = "If one or more +1/+1 counters would be put on a creature you control, that many plus one +1/+1 counters"
    table = cast(facing(), enchantment("Scales", f"{text} are put on it instead."))
    cast(table, sorcery("Swell", "Double the number of each kind of counter on target creature you control."))
    assert "with Scales applied" in told(table)[0]
