"""The heroes' lands, whether they are declared, reported or animated."""

import pytest

from engine import actions as do
from engine import view
from tests.engine import say
from tests.engine.heroes.helpers import (
    BLANKS,
    KILL,
    ROCKS,
    cast,
    casting,
    dealt,
    facing,
    facing_a_giant,
    mine,
    next_turn,
    pick,
    play,
    powers,
    questions,
    relic,
    settle,
    use,
    with_kin,
)
from tests.engine.table import REST, ZOMBIE, Table, card, creature, enchantment, sorcery

GROVE = enchantment("Grove", "Whenever a land you control enters, you gain 1 life.")
QUARRY = card("Quarry", "Land")


@pytest.mark.parametrize(
    "text",
    [
        "This land enters tapped unless you control a Forest or a Plains.",
        "As this land enters, you may reveal a Forest card from your hand. If you don't, this land enters tapped.",
    ],
)
def test_a_land_that_may_enter_tapped_asks_nothing(text):
    land = card("Grove", "Land", text=text)
    table = Table("gargoyle", ROCKS).cast(land)
    assert not questions(table) and table.declared == ["Grove"]


def test_a_reported_land_sets_off_only_its_own_heros_landfall():
    orchard = enchantment("Orchard", "Whenever a land you control enters, you gain 5 life.")
    table = facing(heroes=3).cast(GROVE).cast(orchard, hero=2)
    before = table.life
    assert table.do(do.Report("land entered", hero=2)).life == before + 5
    assert table.do(do.Report("land entered", hero=1)).life == before + 6
    assert "whose" in str(table.refuse(do.Report("land entered", hero=3)))


@pytest.mark.parametrize("same", [1, 0])
@pytest.mark.parametrize("named_first", [True, False])
def test_a_land_that_is_both_named_and_reported_counts_once(named_first, same):
    table = facing().cast(GROVE)
    before, report = table.life, do.Report("land entered")
    table = table.cast(QUARRY).do(report) if named_first else table.do(report).cast(QUARRY)
    assert table.next(same).life == before + 2 - same
    if same:
        assert table.do(report).life == before + 2


SEEK = "Search your library for {}, then shuffle."
FETCH = SEEK.format("a land card, put it onto the battlefield tapped")
TWO = SEEK.format("up to two basic land cards, put them onto the battlefield")
ONE_OF_TWO = "one onto the battlefield and the other into your hand"


@pytest.mark.parametrize(
    ("printed", "lands"),
    [
        (sorcery("Growth", FETCH), 1),
        (sorcery("Growth", TWO), 2),
        (sorcery("Growth", SEEK.format("a Forest card and a Plains card, put them onto the battlefield")), 2),
        (sorcery("Growth", TWO.replace("them onto the battlefield", ONE_OF_TWO)), 1),
        (creature("Elf", "1/1", f"When this creature enters, you may s{FETCH[1:]}"), 1),
        (creature("Elf", "1/1", f"When this creature enters, s{FETCH[1:]}"), 1),
        (sorcery("Growth", SEEK.format("a land card, put it into your hand")), 0),
    ],
)
def test_a_fetched_land_needs_no_report(printed, lands):
    table = facing(heroes=2).cast(GROVE).cast(GROVE, hero=2)
    before = table.life
    assert len(questions(table.cast(printed, hero=2))) == bool(lands)
    assert table.life == before + lands


@pytest.mark.parametrize(
    "text",
    [
        "Search your library for a Plains card and reveal it. You may put that card onto the battlefield tapped.",
        "Draw a card, then you may put a creature card and/or a land card from your hand onto the battlefield.",
    ],
)
def test_a_land_that_may_be_put_onto_the_battlefield_is_asked_about(text):
    table = facing(life=40, life_per_hero=0).cast(GROVE)
    assert cast(table, sorcery("Trek", text), 1).life == 41


def test_a_fetched_land_is_asked_about_only_for_a_card_that_could_notice_it():
    texts = [f"Whenever {what} you control enters, you gain 1 life." for what in ("a token", "an Aura", "a creature")]
    table = facing(heroes=2).cast(GROVE, hero=2).cast(enchantment("Idol", "\n".join(texts)))
    assert not questions(table.cast(sorcery("Growth", TWO)))
    table.cast(enchantment("Peak", "Whenever a Mountain you control enters, you gain 5 life."))
    before = table.life
    assert cast(table, sorcery("Growth", TWO), 1).life == before + 5


@pytest.mark.parametrize("same", [1, 0])
@pytest.mark.parametrize("again", [do.Report("land entered"), casting(QUARRY)])
def test_a_fetched_land_that_is_then_reported_or_named_counts_once(again, same):
    table = facing().cast(GROVE)
    before = table.life
    assert play(cast(table, sorcery("Growth", FETCH), 1), again, same).life == before + 2 - same


def test_lands_that_are_only_reported_draw_no_question():
    table = facing().cast(GROVE)
    before = table.life
    assert table.do(do.Report("land entered")).do(do.Report("land entered")).life == before + 2


def test_a_land_that_may_enter_tapped_asks_nothing_about_its_heros_lands():
    cove = card("Cove", "Land", text="This land enters tapped unless you control an Island or a Swamp.")
    assert facing().cast(cove).declared == ["Cove"]


def test_a_heros_declared_land_is_untapped_and_sacrificed():
    table = cast(facing_a_giant(), card("Ravine", "Land", text="This land enters tapped."))
    assert not mine(cast(table, sorcery("Thaw", "Untap all lands you control.")), "Ravine").tapped
    assert not table.todo
    assert not cast(table, sorcery("Plough", "Sacrifice a land."), "Ravine").declared


def test_a_heros_earthbent_land_attacks():
    table = facing(ZOMBIE, life=100).cast(creature("Bender", "1/1", "{1}: Earthbend 3."))
    settle(pick(table, say.activate(mine(table, "Bender").serial, 0), "not a creature"))
    settle(use(table, "Bender", 0, "Land"))
    assert dealt(table, "Land") == 6


def test_the_earthbent_land_is_not_that_creature():
    table = with_kin()
    settle(
        table.cast(
            relic("Whenever a nonland creature you control dies, earthbend X, where X is that creature's power.")
        )
    )
    settle(table.cast(KILL, "Kin"), 3)
    assert mine(table, "Land").power == 3


def test_mana_for_the_hordes_hand_is_counted():
    game = Table("gargoyle", (2, ZOMBIE), REST).put("top 2").bounce("2 Zombie")
    assert game.cast(sorcery("Rite", "Add {R} for each card in target opponent's hand.")).todo == [(1, "add 2 {R}")]


def test_an_undeclared_land_can_be_typed_as_a_target():
    tend = sorcery("Tend", "Untap target land. You gain 2 life.")
    table = facing_a_giant()
    before = table.life
    assert cast(table, tend, target="Forest").life == before + 2


def test_no_report_is_wanted_for_a_trigger_that_only_adds_mana():
    snake = creature("Snake", "2/1", "Whenever a land you control enters, add one mana of any color.")
    table = Table("gargoyle", ROCKS).cast(snake)
    assert view.watches(table.game) == []
    assert [watch.sources for watch in view.watches(table.cast(GROVE).game)] == [("Grove",)]


@pytest.mark.parametrize(("kind", "size"), [("land", 3), ("Swamp", 2)])
def test_a_creature_that_counts_its_heros_lands_survives_the_default(kind, size):
    table = facing(rest=ROCKS, heroes=3, flips=0, flips_per_hero=0)
    while table.game.turn.hero_number < 3:
        settle(table.next())
    avatar = creature("Avatar", "0/0", f"Avatar gets +1/+1 for each {kind} you control.")
    assert [question.default for question in settle(table.do(casting(avatar, hero=2)))] == [size]
    assert mine(table, "Avatar").toughness == size


@pytest.mark.parametrize(("kind", "likely"), [("land", 1), ("Desert", 0), ("tapped land", 0)])
def test_only_a_plain_count_of_lands_goes_by_the_turns(kind, likely):
    table = facing_a_giant().do(casting(sorcery("Bask", f"You gain 1 life for each {kind} you control.")))
    assert [question.default for question in settle(table)] == [likely]


@pytest.mark.parametrize(
    ("type_line", "text", "answers", "left"),
    [
        ("Artifact — Equipment", "Equipped creature gets +2/+2.\nEquip {1}", (), {"Gear": None}),
        ("Enchantment — Aura", "Enchant creature\nEnchanted creature gets +2/+2.", (), {}),
        ("Enchantment Creature — Ox", "Bestow {2}\nEnchanted creature gets +2/+2.", (1,), {"Gear": 1}),
    ],
)
def test_what_needs_a_creature_falls_off_a_land_that_stops_being_one(type_line, text, answers, left):
    vent = card("Vent", "Land", text="{1}: This land becomes a 3/3 creature until end of turn. It's still a land.")
    table = use(facing(rest=BLANKS).cast(vent), "Vent")
    cast(table, card("Gear", type_line, "1/1" if answers else "", text), *answers, target="Vent")
    assert mine(table, "Vent").power == 5
    next_turn(table)
    assert powers(use(table, "Vent")) == {"Vent": 3, **left}


def test_a_land_that_is_fetched_or_copied_was_not_played():
    table = facing_a_giant().cast(enchantment("Toll", "Whenever you play a land, you gain 1 life."))
    life = table.life
    assert cast(table, QUARRY).life == life + 1
    cast(table, sorcery("Twin", "Create a token that's a copy of target land you control."), target="Quarry")
    cast(table, sorcery("Seek", "Search your library for a land card, put it onto the battlefield, then shuffle."))
    assert table.life == life + 1
    settle(table.do(do.Report("land entered")), 0)
    assert table.life == life + 2


def test_cycling_is_offered_only_while_a_card_would_notice():
    slough = card("Slough", "Land", text="Cycling {2}")
    table = cast(facing(), relic("Whenever you discard one or more land cards, each opponent loses 2 life."))
    cast(table, slough, "Cycling")
    assert (table.declared, len(table.game.zones.library)) == (["Relic"], 38)
    assert cast(facing(), slough).declared == ["Slough"]


def test_cycling_that_the_bot_plays_needs_no_report():
    table = cast(facing(), relic("Whenever you cycle a card, each opponent loses 1 life."))
    assert len(cast(table, card("Slough", "Land", text="Cycling {2}"), "Cycling").game.zones.library) == 39


def test_a_land_that_the_horde_sacrifices_reaches_its_graveyard():
    text = "Whenever a land is put into a graveyard from the battlefield, you gain 1 life."
    table = cast(facing(life=40, life_per_hero=0), enchantment("Egg", text))
    assert cast(table, sorcery("Quake", "Each opponent sacrifices two lands.")).life == 42


SWARM = creature(
    "Swarm",
    "1/1",
    "Whenever a land you control enters, create a 1/1 green Insect creature token. If you control six or more lands, "
    "create a token that's a copy of this creature instead.",
)


def how_many(table, name):
    return sum(each.count for each in view.hero_cards(table.game) if each.card.name == name)


@pytest.mark.parametrize(("singly", "insects", "swarms"), [(1, 1, 4), (0, 0, 4)])
def test_lands_of_one_report_enter_one_at_a_time_if_the_hero_says_so(singly, insects, swarms):
    table = play(facing().cast(SWARM), do.Report("land entered", 3), singly, 7)
    assert (how_many(table, "Insect"), how_many(table, "Swarm")) == (insects, swarms)


def test_a_token_that_a_later_land_makes_misses_the_counters_of_an_earlier_one():
    table = facing().cast(
        enchantment("Den", "Whenever a land you control enters, create a 2/2 green Bear creature token.")
    )
    text = "Whenever a land you control enters, put a +1/+1 counter on each creature you control."
    play(table.cast(enchantment("Retreat", text)), do.Report("land entered", 2), 1)
    assert sorted(each.power for each in view.hero_cards(table.game) if each.power) == [3, 4]


def test_nobody_is_asked_how_lands_entered_if_no_card_minds():
    table = facing().cast(GROVE)
    life = table.life
    assert play(table, do.Report("land entered", 3)).life == life + 3
