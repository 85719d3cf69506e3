"""Whatever the text, reading ends, and gives a tree that can be saved."""

import random
from contextlib import closing

import msgspec
import pytest

from decks import pool
from decks.catalogue import Catalogue
from engine import oracle
from engine.model.cards import Card
from engine.oracle.parser.symbols import Symbol
from tests.benchmarks.coverage import is_held_out, is_tribal

TYPES = ("Creature — Zombie", "Sorcery", "Enchantment — Aura", "Legendary Planeswalker — Test")
JUNK = (
    '"',
    "•",
    "\n",
    "\n• ",
    "~",
    ":",
    "—",
    "(",
    ")",
    ",",
    ".",
    "X",
    "0",
    "9" * 30,
    "{",
    "{T}:",
    "²",
    "/",
    "'s",
    "and",
)


def read_soundly(card):
    for hero in (True, False):
        read = oracle.read(card, hero=hero)
        assert msgspec.json.decode(msgspec.json.encode(read), type=Card) == read, card.text
    return read


def mangled(rng, texts):
    words = rng.choice(texts).split(" ")
    for _ in range(rng.randint(1, 3)):
        other, at = rng.choice(texts).split(" "), rng.randrange(len(words) + 1)
        start = rng.randrange(len(other))
        words[at : at + rng.randint(0, 3)] = rng.choice([[rng.choice(JUNK)], other[start : start + rng.randint(0, 9)]])
    return " ".join(words)


def test_every_pattern_names_real_symbols():
    assert all(symbol.scan or symbol.tries[0].words or symbol.tries[0].slots for symbol in Symbol.named.values())


def test_mangled_rules_text():
    rng, texts = random.Random(1), [card.text for card in pool.cards() if card.text]
    for _ in range(1500):
        text = mangled(rng, texts)
        read_soundly(Card(rng.choice(["Test", "(", "X", ""]), rng.choice(TYPES), "{X}", text=text))
        for read in (oracle.read_filter, oracle.read_token, oracle.read_keywords):
            read(text)


@pytest.mark.parametrize(
    "text",
    [
        "Draw a card. " * 10_000,
        "Draw a card" + " and draw a card" * 100 + ".",
        "If you do, " * 39 + "draw a card.",
        "You may " * 55 + "sing.",
        "Destroy all " + "Zombies or " * 55 + "Rats.",
        "You gain life equal to " + "twice " * 110 + "X.",
        "When this creature enters" + " and when this creature enters" * 20 + ", sing.",
        "Counter target spell. Destroy it. " * 55 + "Sing instead.",
        "When this creature enters, " + "if you do, tap target creature. Untap it. " * 45 + "Sing.",
        "You may scry 1. " + "If you do, you may scry 1. " * 72 + "Sing instead.",
        '"' * 1999,
        "(" * 1999,
    ],
    ids=lambda text: text[:20],
)
def test_absurd_text_is_left_by_hand(text):
    for type_line in TYPES[:2]:
        assert read_soundly(Card("Test", type_line, text=text)).support == "manual"


def test_a_sample_of_the_catalogue(catalogue):
    with closing(Catalogue(catalogue)) as cards:
        names = random.Random(1).sample(cards.suggest("", 10**6), 2000)
        sample = [read_soundly(cards.card(name)) for name in names]
    tribal = [card.support for card in sample if is_tribal(card) and not is_held_out(card)]
    assert tribal.count("auto") > 0.7 * len(tribal)


def test_deep_text_is_read_or_refused_but_never_raises():
    read_soundly(Card("Test", "Sorcery", text="You may scry 1. " + "If you do, you may scry 1. " * 73))


def test_once_each_turn_without_a_trigger_is_left_by_hand():
    text = "As this creature enters, draw a card. Do this only once each turn."
    assert read_soundly(Card("Test", TYPES[0], text=text)).by_hand == (text,)
