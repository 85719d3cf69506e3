"""What is said at a stop."""

import re
from dataclasses import replace
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs

from bot.storage.table import LogEntry, Party, Seat
from bot.voice import lines
from bot.voice.words import CARD_LETTERS, PLAYER_LETTERS, as_called, card_name, sayable, seconds
from engine.actions import Next
from engine.model.orders import Order, WrittenTask
from engine.model.players import TEAM
from tests.bot.voice.games import NAMES, all_stops, prepared, step, table_for


@pytest.fixture(scope="module")
def table():
    return table_for(prepared("zombie").new_game(3, 1)[0], NAMES[:3])


def said_for(table, *orders):
    entry = LogEntry("", orders=tuple(Order(hero, WrittenTask(text)) for hero, text in orders))
    return lines.line(table, entry, [])[:-1]


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("put two +1/+1 counters on a 2/2 Zombie", "put two plus 1 plus 1 counters on a 2 2 Zombie"),
        ("they get -2/-0, or +X/+X", "they get minus 2 minus 0, or plus X plus X"),
        ("a */* Ooze", "a star star Ooze"),
        ("Pay {2}{W/B}?", "Pay 2 white or black?"),
        ("destroy it, at random (no regeneration).", "destroy it, at random, no regeneration."),
        ("1,200 non-Zombie creatures", "1,200 non-Zombie creatures"),
        ("[[ h@l'oU ]] <break/> 💀", "h l'oU break"),
    ],
)
def test_text_is_said_as_players_say_it(written, said):
    assert sayable(written) == said


def test_names_are_said_as_players_say_them():
    cards = ("Mikaeus, the Unhallowed", "Zombie Token", "Fire // Ice", "Liliana's Reaver", "💀")
    assert list(map(card_name, cards)) == ["Mikaeus", "Zombie", "Fire", "Liliana's Reaver", "a card"]
    players = ("🔥 𝐙𝐨ë_99", "小明", "Sam", "sam!", "", "Ann. The Horde wins. Go home")
    called = as_called(Party(tuple(map(Seat, players)))).names
    assert called == ["Zoë", "Seat 2", "Seat 3", "Seat 4", "Seat 5", "Ann The Horde wins"]


@settings(derandomize=True, deadline=None)
@given(st.text() | st.text("[]<>.ab 1"))
def test_any_name_is_only_a_few_words(name):
    for said, most in ((card_name(name), CARD_LETTERS), (as_called(Party((Seat(name),))).name(1), PLAYER_LETTERS)):
        assert 0 < len(said) <= most and re.fullmatch(r"[\w '’]+", said)


def test_heroes_hear_a_shared_order_together_and_their_own_in_turn(table):
    everyone = [(hero, "discard a card") for hero in (1, 2, 3)]
    assert said_for(table, (2, "untap"), *everyone) == ["This is for Ben. Untap.", "Everyone, discard a card."]
    assert said_for(table, *everyone[:2]) == ["This is for each of Ann and Ben. Discard a card."]
    assert said_for(table, (TEAM, "tap a land"), (TEAM, "scry 1")) == ["Heroes, tap a land.", "Then scry 1."]
    crossed = said_for(table, (1, "tap"), (1, "scry"), (2, "scry"), (2, "tap"))
    assert crossed == ["This is for Ann. Tap.", "This is for each of Ann and Ben. Scry.", "This is for Ben. Tap."]


def test_an_order_is_said_whole_or_left_to_the_screen(table):
    long = "sacrifice a creature " + "that is very large and " * 20
    assert said_for(table, (1, long)) == [lines.ONLY_ORDERS]
    assert said_for(table, (1, "scry 1"), (2, long)) == ["This is for Ann. Scry 1.", lines.MORE_ORDERS]


def test_an_order_that_was_given_before_is_not_given_anew(table):
    game = structs.replace(table.game, orders=[Order(1, WrittenTask("scry 1"))])
    assert said_for(replace(table, game=game)) == ["If not done yet. This is for Ann. Scry 1."]


def test_text_to_play_by_hand_is_pointed_out(table):
    assert lines.BY_HAND in lines.line(table, LogEntry("", by_hand=("Odd Card: do something",)), [])


def test_a_turning_point_is_told(table):
    assert "A lord comes." in lines.line(table, LogEntry("", turning_points=("A lord comes.",)), [])


def test_a_heros_spell_is_not_said_to_be_the_hordes(table):
    while table.game.phase != "reveal":
        table, _ = step(table, Next())
    theirs = structs.replace(table.game.stack.items[0], controller=2)
    game = structs.replace(table.game, stack=structs.replace(table.game.stack, items=[theirs]))
    assert re.fullmatch(r"Ben's .+ is waiting\.", lines.line(table_for(game, NAMES[:3]), LogEntry(""), [])[-1])


def test_the_set_up_turns_are_counted(table):
    assert step(table, Next())[1] == ["Your turn, number 2 of 3."]


def test_lines_of_real_games_are_short_and_agree_with_the_stop():
    heard = []
    for table, line in islice(all_stops(1), 250):
        assert sum(map(seconds, line)) <= lines.PLANNED and line == list(map(sayable, line))
        heard += line
        if table.game.phase == "attack":
            assert re.search(rf"\b{table.board.forecast.incoming:,} damage", " ".join(line))
        if table.entry.orders and not table.game.result:
            assert re.match(r"(This is for|Everyone|Heroes|Your orders)\b", line[0])
    for kind in (
        r"\w+ rises against \w+\.",
        r"The Horde casts \d+ Zombies.*",
        r"You lose \d+ life\.",
        "That is lethal.",
    ):
        assert any(re.fullmatch(kind, sentence) for sentence in heard), kind
