from statistics import fmean

import pytest

from decks import bundled, files, rulesets
from decks.deck import prepare
from decks.simulate import _threats, simulate
from decks.simulator.defence import MODELS, Defence
from decks.simulator.playing import Outcome, play

HELPLESS = Defence(creatures=0, removal=0, wipes=0)


def deck(small, text, **settings):
    return prepare(files.read("deck", text, small, "vampire").deck, settings=settings)


def test_helpless_heroes_die_by_arithmetic(small):
    done = []
    (pressure,) = simulate(deck(small, "60 Walking Corpse"), [1], 30, HELPLESS, progress=done.append)
    assert pressure.median == pressure.unlucky == [2, 6, 12, 20, 30, 40]
    assert (pressure.death, pressure.died, pressure.blowout, pressure.threats) == (6, 1, 0, [])
    assert (done, pressure.advice[0][:9]) == ([*range(1, 31)], "Too hard.")


@pytest.mark.parametrize(
    ("defence", "result"),
    [(Defence(2, 3, 0, 0, 0), None), (Defence(0, 3, 0, 1, 0), None), (Defence(2, 9, 1, 0, 0), "heroes")],
)
def test_blocks_removal_and_attacks_all_count(small, defence, result):
    cards = deck(small, "30 Walking Corpse", life=200)
    outcome = play(cards, 1, defence._replace(removal=defence.removal or (result == "heroes")), 0)
    assert (outcome.result, outcome.lost[-1] <= 30) == (result, True)


def test_orders_cost_the_heroes_their_blockers(small):
    defence = Defence(0.9, 3, 0, 0, 0)
    plain, nasty = (deck(small, f"30 Zombie\n30 {name}") for name in ("Smelt", "Plague Wind"))
    lost = [fmean(play(cards, 1, defence, seed).lost_by(5) for seed in range(10)) for cards in (plain, nasty)]
    assert lost[0] < lost[1]


def test_the_card_that_matters_is_found_and_runs_repeat(small):
    cards = deck(small, "20 Walking Corpse\n20 Zombie Goliath\n5 Grave Titan", life=200)
    first, again = (simulate(cards, [1], 50, HELPLESS) for _ in range(2))
    assert (first[0].threats[0].name, first) == ("Grave Titan", again)


@pytest.mark.parametrize("name", bundled.names())
def test_bundled_decks_ask_less_than_one_question_a_turn(name):
    games = [play(prepare(bundled.load(name)), 1 + seed % 4, Defence(), seed) for seed in range(4)]
    assert sum(game.questions for game in games) < sum(game.turns for game in games)


@pytest.mark.parametrize("heroes", [1, 2, 3, 4])
@pytest.mark.parametrize("ruleset", rulesets.names())
def test_difficulties_are_in_order(small, ruleset, heroes):
    """With one kind of card and whole creatures, nothing is left to chance."""
    same = files.read("deck", "300 Barony Vampire [uncommon]", small, ruleset).deck
    levels = [prepare(same, difficulty=difficulty) for difficulty in rulesets.DIFFICULTIES]
    easy, normal, hard, nightmare = (play(cards, heroes, Defence(1, 1, 0, 0, 0), 0).turns for cards in levels)
    assert easy >= normal >= hard >= nightmare
    assert easy > nightmare


def test_a_card_that_costs_next_to_nothing_is_no_threat():
    def games(count, lost, *early):
        return [Outcome("heroes", (lost,), (0,), 0, frozenset(early), 0)] * count

    played = games(300, 0) + games(70, 0, "Gnat") + games(30, 1, "Gnat") + games(50, 1, "Ogre")
    assert [threat.name for threat in _threats(played, {"Gnat", "Ogre"})] == ["Ogre"]


def test_healing_is_no_negative_loss_and_no_threat():
    (pressure,) = simulate(prepare(bundled.load("minotaur")), [4], 40, MODELS["upgraded"])
    assert min(pressure.median) >= 0
    assert not {"Refreshing Elixir"} & {threat.name for threat in pressure.threats}
    assert pressure.advice[0].startswith("Too easy. Give the Horde more cards a turn")


def test_a_finisher_leaves_mopping_up_unless_milling_is_capped(small):
    finisher = Defence(1, 1, 0, 0, 0, reach=0, finisher=1)
    plain, capped = (play(deck(small, "100 Bat", life=9999, flip="cards", mill_cap=n), 1, finisher, 0) for n in (0, 5))
    assert (plain.mopping > 1, capped.mopping) == (True, 0)


def test_only_those_with_reach_block_flyers(small):
    bats = deck(small, "5 Bat\n5 Bat (1/1 flying)", life=999, flip="cards", setup=9)
    lost = [play(bats, 1, Defence(3, 3, 0, 0, 0, reach), 0).lost_by(3) for reach in (0, 1)]
    assert lost == [6, 0]


def test_a_campaign_is_played_to_its_last_level(small):
    one = files.read("one", "4 Walking Corpse", small, "vampire").deck
    decks = [files.assemble("war", {"levels": ["one"] * n}, small, others={"one": one}).deck for n in (1, 3)]
    games = [play(prepare(each), 1, Defence(0, 3, 0, 1, 0), 0) for each in decks]
    assert [game.result for game in games] == ["heroes", "heroes"]
    assert games[1].turns >= 3 * games[0].turns - 2
