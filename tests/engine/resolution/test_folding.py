"""Resolving like triggers as one gives the game that resolving them one by one gives."""

from collections import Counter
from contextlib import suppress
from unittest.mock import patch

import pytest

from decks import pool
from engine import oracle, view
from engine.errors import Refusal
from engine.events import LeftByHand, Remark
from engine.model.abilities import Triggered
from engine.resolution.interruptions import MOST_APART
from tests.engine import say
from tests.engine.heroes.helpers import BEAR, cast, facing, settled, sizes
from tests.engine.table import CORPSE, REST, ZOMBIE, Table, creature, enchantment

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


PLAGUE = creature(
    "Plague", "3/3", "Whenever another Zombie enters, all non-Zombie creatures get -1/-1 until end of turn."
)
TREMORS = enchantment(
    "Tremors", "Whenever a Zombie enters, this enchantment deals 1 damage to each creature an opponent controls."
)
LEAVES_A_SPIRIT = "When this creature dies, create a 1/1 white Spirit creature token."


def three_zombies_enter(source, *mine):
    table = facing(source, rest=(40, ZOMBIE), life=100)
    for each in mine:
        cast(table, each)
    return settled(table.put("top 3"))


@pytest.mark.parametrize(
    ("source", "text", "left"),
    [
        (PLAGUE, "Undying", {}),
        (PLAGUE, LEAVES_A_SPIRIT, {}),
        (PLAGUE, "When this creature dies, create a 3/3 blue Fish creature token.", {"Fish": (1, 1)}),
        (TREMORS, "Whenever this creature is dealt damage, create a 1/1 green Insect creature token.", {}),
    ],
)
def test_what_a_sweeping_trigger_brings_is_reached_by_the_next(source, text, left):
    assert sizes(three_zombies_enter(source, creature("Pet", "1/1", text, kind="Wolf"))) == left


@pytest.mark.parametrize("source", [PLAGUE, (2, PLAGUE), TREMORS])
def test_a_watcher_that_one_of_many_sweeps_kills_sees_no_later_death(source):
    artist = creature("Artist", "0/1", "Whenever a creature dies, you gain 1 life.", kind="Vampire")
    before = three_zombies_enter(source).life
    assert three_zombies_enter(source, artist, BEAR).life == before + 1


def test_a_dead_creature_takes_no_damage_from_the_later_triggers():
    pet = creature("Pet", "1/1", "Whenever this creature is dealt damage, you gain that much life.", kind="Cat")
    assert three_zombies_enter(TREMORS, pet).life == three_zombies_enter(TREMORS).life + 1


def test_a_second_edict_takes_what_the_first_left_behind():
    pact = enchantment("Pact", "Whenever a creature you control dies, each opponent sacrifices a creature.")
    table = cast(cast(cast(facing(creature("Traveler", "1/1", LEAVES_A_SPIRIT)), pact), BEAR), BEAR)
    assert not view.tiles(settled(table.destroy("2 bears")).game)


@pytest.mark.parametrize(("deaths", "expected"), [(3, {(2, 2): 1, (3, 3): 1, (4, 4): 1}), (60, {(61, 61): 60})])
def test_a_trigger_on_all_creatures_comes_between_the_tokens_of_like_triggers(deaths, expected):
    graves = enchantment("Graves", "Whenever a Zombie dies, create a 1/1 white Spirit creature token.")
    crusade = enchantment("Crusade", "Whenever a Spirit enters, put a +1/+1 counter on each creature you control.")
    table = facing(graves, crusade, (deaths, CORPSE)).destroy("all creatures")
    assert table.sizes("Spirit") == expected
    assert bool(table.happened(Remark)) == (deaths > MOST_APART)
