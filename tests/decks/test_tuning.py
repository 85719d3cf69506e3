from itertools import product

import pytest

from decks import bundled, files, tuning
from decks.building.idle import not_understood
from decks.deck import prepare
from decks.simulator import levers, search
from decks.simulator.defence import Defence, model
from decks.simulator.playing import play
from decks.simulator.workers import Job, in_process

LIST = "30 Zombie\n20 Walking Corpse\n10 Zombie Goliath"


def test_a_list_that_is_no_contest_becomes_one_on_fresh_seeds(small):
    deck = prepare(files.read("deck", LIST, small, "theros").deck)
    player = in_process(deck, model("upgraded"))
    found = tuning.tuned(deck, 2, "upgraded", player, 50)
    rules = found.applied_to(deck.rules)
    before, after = (search.figures(player([Job(r, 2, 9000 + n) for n in range(30)])) for r in (deck.rules, rules))
    assert tuning.verdict(before) == "too easy"
    assert 0.2 <= after.lost <= 0.7 and after.mopping <= 1
    assert rules.mill_cap and not deck.rules.mill_cap


def test_the_worst_moment_with_life_to_spare_tells_who_would_have_won(small):
    deck = files.read("deck", LIST, small).deck
    spare, real = (prepare(deck, settings={"life": life, "life_per_hero": 0}) for life in (999, 8))
    foretold = [max(play(spare, 2, model("upgraded"), seed).lost) >= 8 for seed in range(12)]
    assert foretold == [play(real, 2, model("upgraded"), seed).result == "horde" for seed in range(12)]
    assert len(set(foretold)) == 2


def test_the_last_charge_is_one_turn(small):
    deck = prepare(files.assemble("a", {"list": "3 Walking Corpse", "abilities": [levers.LAST_CHARGE]}, small).deck)
    game = play(deck, 4, Defence(0, 3, 0, 0, 0), 0)
    assert (game.result, game.mopping, game.lost) == ("heroes", 1, (2, 6, 12, 18))


@pytest.mark.parametrize("name", bundled.names())
def test_every_bundled_deck_has_its_table(name):
    deck = prepare(bundled.load(name))
    for heroes, strength in product((1, 2, 3, 4), tuning.STRENGTHS):
        found = tuning.stored(name, heroes, strength).tuning
        assert found.applied_to(deck.rules) != deck.rules and not_understood(found.abilities) == []
    assert tuning.close_game(name, deck, 4, "tuned") is found


def test_the_table_is_not_used_for_changed_rules(monkeypatch):
    monkeypatch.setattr(tuning, "VERDICT_SECONDS", None)
    usual, doomed = (
        prepare(bundled.load("minotaur"), settings=s)
        for s in ({"narrate": True}, {"life_per_hero": 1, "setup": 0, "haste": True})
    )
    assert [tuning.verdict(tuning.as_written("minotaur", deck, 3)) for deck in (usual, doomed)] == [
        "too easy",
        "too hard",
    ]


def test_steps_change_life_and_surges_within_their_limits():
    rules = prepare(bundled.load("gargoyle")).rules
    harder = tuning.stepped(rules, 2, 1)
    assert (harder.poison_limit(2), harder.surge, harder.surge_cards) == (12, 4, 1)
    assert [tuning.stepped(rules, 2, steps).starting_life(2) for steps in (-1, 0, 99)] == [75, 60, 1]
