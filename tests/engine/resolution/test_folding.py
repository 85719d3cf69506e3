"""Resolving like triggers as one gives the game that resolving them one by one gives."""

from collections import Counter
from contextlib import suppress
from unittest.mock import patch

import pytest

from decks import pool
from engine import oracle, view
from engine.errors import Refusal
from engine.events import LeftByHand
from engine.model.abilities import Triggered
from tests.engine import say
from tests.engine.table import CORPSE, REST, ZOMBIE, Table, creature

FRACTALS = "When this creature enters, create a 0/0 blue Fractal creature token. Put a +1/+1 counter on each Fractal."
MILLS = (
    "When this creature enters, mill a card.\n"
    "Whenever one or more creature cards are put into your graveyard from your library, each opponent loses 1 life."
)
MADE_UP = [
    creature("Grower", "1/1", FRACTALS),
    creature(
        "Sweeper", "1/9", "When this creature enters, destroy all Rats, then create a 1/1 black Rat creature token."
    ),
    creature("Miller", "1/1", MILLS),
]


def has_triggers(card):
    read = oracle.read(card)
    return "permanent" in card.words and not read.by_hand and any(isinstance(a, Triggered) for a in read.abilities)


def outcomes(card):
    """Three copies enter beside some Zombies, see a round, and die with them. Yields what the table sees on the way."""
    table = Table("classic", (3, ZOMBIE), (3, card), (60, CORPSE), life=900, choices="best")
    for move in (
        lambda: table.put("top 3"),
        lambda: table.put("top 3"),
        lambda: table.until("heroes"),
        lambda: table.destroy("all creatures"),
    ):
        with suppress(Refusal, AssertionError):
            move()
        while table.game.phase == "question":
            table.next()
        if table.game.dice.rolls:  # The two ways use the dice differently.
            return
        board = Counter()
        for tile in view.tiles(table.game):
            board[tile.card.name, tile.power, tile.toughness, tile.counters] += tile.count
        yield (
            table.life,
            table.game.team.poison,
            board,
            [Counter(table.zone(z)) for z in ("graveyard", "hand", "exile")],
        )


def folds_soundly(card):
    folded = list(outcomes(card))
    with patch("engine.resolution.folding._foldable", return_value=False):
        return all(first == second for first, second in zip(folded, outcomes(card), strict=False))


@pytest.mark.parametrize("start", range(4))
def test_folded_and_one_by_one_agree(start):
    cards = [card for card in (*MADE_UP, *pool.cards()) if has_triggers(card)][start::4]
    assert len(cards) > 20
    assert [card.name for card in cards if not folds_soundly(card)] == []


@pytest.mark.parametrize(("deaths", "drawn", "left"), [(501, 501, []), (700, 600, ["not the other 100"])])
def test_past_the_bound_the_rest_is_left_by_hand(deaths, drawn, left):
    text = "Whenever another creature dies, reveal the top card of your library. Put it into your hand."
    table = Table("gargoyle", creature("Seer", "1/1", text), (900, CORPSE)).put("top 1")
    table.do(say.make("token", deaths, "2/2 black Zombie")).destroy("all tokens")
    notices = [event.text for event in table.happened(LeftByHand)]
    assert (len(table.zone("hand")), len(notices)) == (drawn, len(left))
    assert all(words in notice for words, notice in zip(left, notices, strict=True))


def test_a_later_resolution_sees_what_an_earlier_one_made():
    assert Table("vampire", (2, MADE_UP[0]), REST).put("top 2").sizes("Fractal") == {(1, 1): 1, (2, 2): 1}


@pytest.mark.parametrize(
    ("text", "lost"),
    [
        ("Whenever another creature enters, each opponent loses 1 life.", 0 + 1 + 2),
        ("When this creature enters, each opponent loses 1 life for each Zombie you control.", 1 + 2 + 3),
    ],
)
def test_like_creatures_that_return_do_so_one_after_another(text, lost):
    table = Table("classic", (3, creature("Ghoul", "2/2", f"Undying\n{text}")), REST, life=100).put("top 3")
    before = table.life
    assert before - table.destroy("all creatures").life == lost
