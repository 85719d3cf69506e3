"""Effects that lean on other words: "those tokens", "that much", a repeated process, a rule for a time, an X."""

import pytest

from engine import actions as do
from engine import oracle, view
from engine.events import Rolled
from tests.engine import say
from tests.engine.heroes.helpers import (
    BEAR,
    BLANK,
    COSTLY_OGRE,
    KIN,
    OGRE,
    at_forty_life,
    cast,
    dealt,
    flipping,
    mine,
    next_turn,
    relic,
    settle,
    sizes,
    sizes_of,
    told,
    use,
)
from tests.engine.table import GIANT, REST, ZOMBIE, Table, card, creature, enchantment, sorcery

PING = sorcery("Ping", "Ping deals 1 damage to each opponent.")
HYDRA = creature("Hydra", "0/0", "Hydra enters with six +1/+1 counters on it.")
BOG = card("Bog", "Land")


def spell(text, **facts):
    return sorcery("Spell", text, **facts)


def library(table):
    return len(table.zone("library"))


@pytest.mark.parametrize(
    "text",
    [
        "Create two of those tokens.",
        "Create a Food token and a Clue token. If you control a Rat, create two of those tokens instead.",
        "Destroy target creature. Repeat this process once.",
        "Spell deals 3 damage to each creature. Creatures dealt damage this way can't be regenerated this turn.",
        "Exchange control of target creature you control and target creature with lesser power.",
        "Return target spell or tapped creature to its owner's hand.",
    ],
)
@pytest.mark.parametrize("hero", [False, True])
def test_what_would_be_played_wrongly_is_left_by_hand(text, hero):
    assert oracle.read(spell(text), hero=hero).support != "auto"


WAVE = spell(
    "Spell deals 2 damage to target player or planeswalker and each creature that player or that planeswalker's "
    "controller controls."
)


def test_damage_to_a_player_reaches_only_their_creatures():
    table = cast(cast(at_forty_life(ZOMBIE), BEAR), WAVE)
    assert (library(table), table.number("Zombie"), table.declared) == (198, 0, ["Bear"])
    table = cast(cast(at_forty_life(ZOMBIE), BEAR), WAVE, target="me")
    assert (table.life, table.number("Zombie"), table.declared) == (38, 1, [])


@pytest.mark.parametrize(
    ("rider", "left"), [("", 1), (" A creature dealt damage this way can't be regenerated this turn.", 0)]
)
def test_a_creature_dealt_damage_this_way(rider, left):
    table = at_forty_life(creature("Troll", "2/2", "{B}: Regenerate this creature."))
    assert cast(table, spell(f"Spell deals 3 damage to any target.{rider}"), target="troll").number("Troll") == left


def test_damage_is_doubled_for_this_turn_only():
    table = cast(
        at_forty_life(),
        spell("If a source you control would deal damage this turn, it deals double that damage instead."),
    )
    assert library(cast(table, PING)) == 198
    next_turn(table)
    assert library(cast(table, PING)) == 196  # The Horde has flipped one.


@pytest.mark.parametrize(("way", "ogres"), [("to and dealt by", 1), ("by", 0)])
def test_damage_is_prevented_until_the_heros_next_turn(way, ogres):
    shield = spell(f"Until your next turn, prevent all damage that would be dealt {way} target creature.")
    table = cast(at_forty_life(OGRE, BEAR), shield, target="ogre")
    next_turn(table)
    assert table.life == 38
    next_turn(table)
    assert table.life == 31
    cast(cast(table, shield, target="ogre"), spell("Spell deals 5 damage to target creature."), target="ogre")
    assert table.number("Ogre") == ogres


@pytest.mark.parametrize(
    "tax",
    [
        "Until your next turn, spells your opponents cast cost {1} more to cast.",
        "Spells your opponents cast cost {1} more to cast until your next turn.",
        "Until your next turn, creatures can't attack you unless their controller pays {2} for each of those "
        "creatures.",
    ],
)
def test_a_tax_lasts_for_one_turn_of_the_hordes(tax):
    def rolls():
        found = table.next().happened(Rolled)
        while table.game.phase != "heroes":
            found += table.next().happened(Rolled)
        return [roll for roll in found if "tax" in roll.why]

    table = cast(Table("vampire", ZOMBIE, REST).put("top 1"), spell(tax))
    assert rolls()
    assert not rolls()


def test_a_spell_or_a_creature_is_returned():
    bounce = spell("Return target spell or creature to its owner's hand.")
    assert cast(at_forty_life(OGRE), bounce, target="ogre").zone("hand") == ["Ogre"]
    table = flipping(OGRE).next().cast(bounce, "ogre")
    assert (table.zone("hand"), table.spells) == (["Ogre"], [])


def test_an_opponents_spell_or_permanent_is_not_the_heros_own():
    bounce = spell("Return target spell or nonland permanent an opponent controls to its owner's hand.")
    table = cast(at_forty_life(OGRE), KIN)
    assert cast(table, bounce, "A permanent").zone("hand") == ["Ogre"]
    assert table.declared == ["Kin"]


@pytest.mark.parametrize(("board", "rats", "life"), [((), 1, 41), ((KIN,), 3, 43)])
def test_more_of_those_tokens(board, rats, life):
    table = at_forty_life()
    for each in board:
        cast(table, each)
    text = (
        "Create a tapped 1/1 black Rat creature token and you gain 1 life. If you control a Human, instead create "
        "three of those tokens and you gain 3 life."
    )
    settle(table.cast(spell(text)), len(board))
    assert (mine(table, "Rat").count, table.life) == (rats, life)


@pytest.mark.parametrize(("kind", "life"), [("Giant", 34), ("Ogre", 37)])
def test_twice_that_much_instead(kind, life):
    text = (
        "When Hurler enters, you may sacrifice another creature. When you do, Hurler deals damage equal to the "
        "sacrificed creature's power to target opponent. If the sacrificed creature was a Giant, Hurler deals twice "
        "that much damage instead."
    )
    table = flipping(creature("Shot", "3/3", kind=kind), creature("Hurler", "1/1", text), life=40, life_per_hero=0)
    settle(table.put("top 1").put("top 1"))
    assert table.life == life


@pytest.mark.parametrize(("kicked", "life"), [("Kicked", 43), ("Not kicked", 37)])
def test_otherwise_that_much(kicked, life):
    text = "Kicker {1}\nIf this spell was kicked, you gain 3 life. Otherwise, you lose that much life."
    assert cast(at_forty_life(), spell(text), kicked).life == life


def test_a_target_players_creatures_instead_of_one_target():
    text = "Kicker {1}\nTap target creature. If this spell was kicked, instead "
    text += "destroy all creatures target player controls."
    assert cast(at_forty_life(OGRE, GIANT), spell(text), "Not kicked", target="ogre").number("Ogre") == 1
    assert not view.tiles(cast(at_forty_life(OGRE, GIANT), spell(text), "Kicked").game)


@pytest.mark.parametrize(("again", "lost"), [("once", 4), ("three more times", 8)])
def test_a_process_is_repeated(again, lost):
    table = cast(at_forty_life(), spell(f"Each opponent loses 2 life. You gain 2 life. Repeat this process {again}."))
    assert (library(table), table.life) == (200 - lost, 40 + lost)


def test_each_opponent_pays_for_each_counter():
    text = (
        "When Viper enters, put two blight counters on it. Then for each blight counter on it, each opponent loses 4 "
        "life unless that player sacrifices a creature of their choice."
    )
    table = cast(at_forty_life(ZOMBIE), creature("Viper", "1/1", text))
    assert (table.number("Zombie"), library(table)) == (0, 196)


@pytest.mark.parametrize(("said", "size"), [(0, 6), (2, 4), (9, 3)])
def test_a_hero_says_how_many_counters_they_remove(said, size):
    table = cast(at_forty_life(HYDRA), spell("Remove up to three counters from target creature."), said, target="hydra")
    assert table.sizes("Hydra") == {(size, size): 1}


def test_a_hero_pays_any_amount_of_life():
    table = cast(at_forty_life(), spell("Pay any amount of life. Draw that many cards."), 5)
    assert (table.life, told(table)) == (35, ["draw five cards"])


def test_an_exchange_keeps_to_its_limit():
    swap = spell(
        "Exchange control of target creature you control and target creature an opponent controls with power 3 or less."
    )
    table = cast(at_forty_life(OGRE, BEAR), KIN)
    assert cast(table, swap, "Kin").declared == ["Bear"]


def test_a_hero_is_asked_for_an_x_that_was_paid_earlier():
    text = "Kicker {X}\nWhen Elder enters, if it was kicked, put X +1/+1 counters on it."
    assert sizes(cast(at_forty_life(), creature("Elder", "1/1", text), "Kicked", 3)) == {"Elder": (4, 4)}
    assert sizes(cast(at_forty_life(), creature("Elder", "1/1", text), "Not kicked")) == {"Elder": (1, 1)}
    assert oracle.read(creature("Elder", "1/1", text)).support != "auto"


def test_a_hero_is_asked_for_the_amount_of_what_they_report():
    table = cast(
        at_forty_life(), creature("Martyr", "1/1", "Whenever you pay life, put that many +1/+1 counters on Martyr.")
    )
    (watch,) = view.watches(table.game)
    settle(table.do(do.Report(watch.key)), 3)
    assert sizes_of(table, "Martyr") == [(4, 4)]


def test_that_many_is_the_number_that_was_chosen():
    text = "Choose a number between 0 and 5. Each opponent sacrifices that many creatures of their choice."
    assert cast(at_forty_life((3, ZOMBIE)), spell(text), 2).number("Zombie") == 1


def test_a_delayed_trigger_on_life_knows_how_much():
    table = cast(at_forty_life(), spell("Whenever you gain life this turn, each opponent loses that much life."))
    assert library(cast(table, spell("You gain 3 life."))) == 197


def test_when_you_do_belongs_to_the_may_after_otherwise():
    text = (
        "{1}: You gain 1 life if this is the first time this ability has resolved this turn. Otherwise, you may pay "
        "{2}. When you do, each opponent loses 3 life."
    )
    table = cast(at_forty_life(), relic(text))
    settle(use(table, "Relic"))
    assert (table.life, library(table)) == (41, 200)
    settle(use(table, "Relic"), 1)
    assert (table.life, library(table)) == (41, 197)


@pytest.mark.parametrize(("held", "life"), [(COSTLY_OGRE, 35), (BOG, 40)])
def test_the_horde_remembers_its_discard_after_a_draw(held, life):
    text = (
        "When Pyre enters, discard a card, then draw a card. When you discard a nonland card this way, Pyre deals "
        "damage equal to that card's mana value to each opponent."
    )
    table = flipping(held, enchantment("Pyre", text), life=40, life_per_hero=0)
    settle(table.do(say.move("top 1", "library", "hand")).put("top 1"))
    assert table.life == life


def test_other_creatures_after_an_artifact_leave_out_the_source():
    text = "When Brute enters, destroy up to one target artifact. Put a +1/+1 counter on another target creature."
    table = flipping(BEAR, creature("Brute", "4/4", text)).put("top 1").put("top 1")
    settle(table)
    assert (table.sizes("Bear"), table.sizes("Brute")) == ({(3, 3): 1}, {(4, 4): 1})


def test_a_hero_casts_the_top_card_of_each_opponents_library():
    text = "Exile the top card of each opponent's library. Until end of turn, you may cast those cards."
    table = cast(flipping(OGRE, BLANK), spell(text))
    (watch,) = view.watches(table.game)
    settle(table.do(do.Report(watch.key)))
    assert table.declared == ["Ogre"]
    assert dealt(table, "Ogre") == 5
