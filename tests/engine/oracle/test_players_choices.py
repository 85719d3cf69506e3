"""What players may pay, choose, give or be made to do, each played on a made-up card."""

import pytest

from engine import oracle
from tests.engine import say
from tests.engine.oracle.test_effects_played import ROCK, asked, game, resolved
from tests.engine.table import CORPSE, GIANT, ZOMBIE, creature, enchantment, sorcery


def rewarded(deed):
    return creature("Doer", "1/1", f"When this creature enters, you may {deed}. If you do, put a +1/+1 counter on it.")


@pytest.mark.parametrize(
    ("deed", "buried", "exiled"),
    [("forage", 4, 3), ("forage", 2, 0), ("collect evidence 3", 4, 2), ("collect evidence 3", 1, 0)],
)
def test_a_deed_is_done_in_full_or_not_at_all(deed, buried, exiled):
    table = resolved((buried, CORPSE), rewarded(deed), buried=buried)
    assert len(table.zone("exile")) == exiled
    assert table.sizes("Doer") == {(2, 2) if exiled else (1, 1): 1}


@pytest.mark.parametrize(("kind", "size"), [("Giant", (2, 2)), ("Dragon", (1, 1))])
def test_beholding_needs_such_a_creature(kind, size):
    assert resolved(GIANT, rewarded(f"behold a {kind}"), play=1).sizes("Doer") == {size: 1}


@pytest.mark.parametrize(("energy", "left"), [("{E}{E}", 1), ("{E}", 0)])
def test_energy_is_paid_if_there_is_enough(energy, left):
    text = f"When this creature enters, you get {energy}, then sacrifice it unless you pay {{E}}{{E}}."
    assert resolved(creature("Spark", "4/4", text)).number("Spark") == left


@pytest.mark.parametrize(("answer", "life", "declared"), [(1, 35, ["2/2"]), (0, 40, [])])
def test_a_targets_controller_may_take_the_damage(answer, life, declared):
    text = "Salvo deals 3 damage to target creature unless that creature's controller has Salvo deal 5 damage to them."
    table = game(sorcery("Salvo", text)).do(say.declare("2/2")).until("reveal").next().next(1)
    assert "have Salvo deal 5 damage" in asked(table)
    assert (table.next(answer).life, table.declared) == (life, declared)


def test_each_opponent_chooses_and_all_are_destroyed():
    spell = sorcery("Cull", "Each opponent chooses a creature they control. Destroy those creatures.")
    table = resolved(ZOMBIE, spell, play=1, heroes=2)
    assert table.number("Zombie") == 1
    assert sorted(hero for hero, order in table.todo if order.lower().startswith("destroy")) == [1, 2]


def test_the_player_who_was_hit_gets_the_creature():
    text = "Whenever this creature deals combat damage to a player, that player gains control of it."
    assert game(creature("Gift", "1/1", text), play=1).until("heroes").declared == ["Gift"]


@pytest.mark.parametrize(("answer", "tokens"), [(1, 0), (0, 1)])
def test_a_hero_may_tap_their_own_creature(answer, tokens):
    text = (
        "Whenever a creature an opponent controls enters, they may tap that permanent. "
        "If they don't, you create a 1/1 white Vampire creature token."
    )
    table = game(enchantment("Toll", text), play=1).cast(creature("Bear", "2/2", kind="Bear"))
    assert table.next(answer).number("Vampire") == tokens


def test_only_opponents_who_fit_are_dealt_damage():
    spell = sorcery("Tax", "Tax deals 2 damage to each opponent who lost life this turn.")
    assert resolved(spell).life == 40
    both = sorcery("Tax", f"Each opponent loses 1 life. {spell.text}")
    assert resolved(both).life == 37


def test_damage_to_a_player_brings_more():
    text = "Zap deals 2 damage to any target. If a player is dealt damage this way, create a Treasure token."
    assert resolved(sorcery("Zap", text)).number("Treasure") == 1


def test_cards_are_shared_out_among_three_places():
    text = (
        "Look at the top three cards of your library. Put one onto the battlefield, one into your graveyard, "
        "and one on the bottom of your library."
    )
    table = resolved(sorcery("Sort", text), (3, ZOMBIE))
    assert (table.number("Zombie"), table.zone("graveyard").count("Zombie"), table.zone("library")[-1]) == (
        1,
        1,
        "Zombie",
    )


@pytest.mark.parametrize("hand", [True, False])
def test_seeking_takes_a_card_and_keeps_the_order(hand):
    spell = sorcery("Quest", "Seek a Giant card, then put it onto the battlefield.")
    table = game(spell, CORPSE, GIANT, ZOMBIE).configure("hand", "on" if hand else "off").until("reveal").next()
    assert table.zone("library")[:3] == ["Walking Corpse", "Zombie", ROCK.name] and table.number("Zombie Giant") == 1


def test_a_target_players_life_is_doubled_for_the_horde():
    table = resolved((9, ZOMBIE), sorcery("Beacon", "Double target player's life total."), buried=9)
    assert table.life == 40 and "Zombie" not in table.zone("graveyard")


def test_one_flip_decides_both_cases():
    text = "Flip a coin. If you lose the flip, each opponent loses 1 life. If you win the flip, you gain 1 life."
    tables = (resolved(ZOMBIE, sorcery("Toss", text), buried=1, seed=seed) for seed in range(12))
    assert {(table.life, "Zombie" in table.zone("graveyard")) for table in tables} == {(39, True), (40, False)}


@pytest.mark.parametrize(("many", "kept", "given"), [("two", 1, 2), ("five", 0, 3), ("all", 0, 3)])
def test_no_more_counters_move_than_there_are(many, kept, given):
    text = (
        "This creature enters with three +1/+1 counters on it.\nAt the beginning of your upkeep, "
        f"move {many} +1/+1 counters from this creature onto another target creature you control."
    )
    table = game(creature("Donor", "1/1", text), ZOMBIE, play=2).until("reveal")
    assert (table.sizes("Donor"), table.sizes("Zombie")) == ({(1 + kept,) * 2: 1}, {(2 + given,) * 2: 1})


def test_counters_removed_from_undeclared_permanents_are_not_counted():
    text = "Remove all counters from all permanents. You gain 1 life for each counter removed this way."
    assert oracle.read(sorcery("Drain", text)).by_hand


def test_a_hero_picks_among_the_revealed_cards():
    text = (
        "Reveal the top three cards of your library. An opponent chooses one of them. "
        "Put that card into your graveyard and the rest onto the battlefield."
    )
    table = resolved(sorcery("Murmur", text), ZOMBIE, GIANT, CORPSE)
    assert "does a hero choose" in asked(table)
    table.next(2)
    assert [table.number(name) for name in ("Zombie", "Zombie Giant", "Walking Corpse")] == [1, 0, 1]


def test_a_hero_is_not_asked_to_pick_the_only_card():
    spell = sorcery(
        "Bid", "Return target creature card of an opponent's choice from your graveyard to the battlefield."
    )
    assert resolved(GIANT, spell, buried=1).number("Zombie Giant") == 1


def test_the_top_creature_card_is_the_last_one_buried():
    spell = sorcery("Grave", "Return the top creature card of your graveyard to the battlefield.")
    table = game(ZOMBIE, GIANT, ROCK, spell).mill(1).mill(1).mill(1).until("reveal").next()
    assert (table.number("Zombie Giant"), table.number("Zombie")) == (1, 0)


@pytest.mark.parametrize(("buried", "in_library"), [(1, 1), (0, 0)])
def test_the_library_is_searched_last(buried, in_library):
    text = "Search your graveyard, hand, and/or library for a Giant card and put it onto the battlefield."
    table = resolved(*[GIANT] * buried, sorcery("Summon", text), GIANT, buried=buried)
    assert (table.number("Zombie Giant"), table.zone("library").count("Zombie Giant")) == (1, in_library)


def test_another_player_scries():
    table = resolved(sorcery("Vision", "Each opponent scries 2."), heroes=2)
    assert [(hero, order.lower()) for hero, order in table.todo] == [(1, "scry 2"), (2, "scry 2")]


def test_one_of_two_deeds_is_done():
    spell = sorcery("Whim", "Create a Food token or put a +1/+1 counter on each creature you control.")
    tables = (resolved(ZOMBIE, spell, play=1, seed=seed) for seed in range(10))
    assert {(table.number("Food"), *table.sizes("Zombie")) for table in tables} == {(1, (2, 2)), (0, (3, 3))}


def test_a_choice_among_keywords_needs_each_to_have_words():
    text = "Target creature gains your choice of banding, flying, or trample until end of turn."
    assert oracle.read(sorcery("Knack", text)).by_hand
