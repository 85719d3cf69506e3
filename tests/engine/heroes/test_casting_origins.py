"""A hero's card that goes by where or when it was cast, and the cards that watch for that."""

import pytest

from engine import actions as do
from engine import oracle, view
from tests.engine import say
from tests.engine.heroes.helpers import BLANK, KILL, OGRE, at_forty_life, cast, facing, next_turn, settle, sizes_of
from tests.engine.table import creature, enchantment, sorcery


def test_a_creature_that_is_cast_from_the_graveyard_has_likely_escaped():
    text = "Escape—{2}, Exile three other cards from your graveyard.\nThis creature escapes with a +1/+1 counter on it."
    table = at_forty_life().cast(enchantment("Pyre", "Whenever you cast a spell from your graveyard, you gain 1 life."))
    settle(table.do(say.cast(oracle.read(creature("Shade", "2/2", text), hero=True), choices=(2,))))
    assert sizes_of(table, "Shade") == [(3, 3)]


def test_a_flickered_creature_is_not_asked_whether_it_escaped():
    table = cast(at_forty_life(), creature("Shade", "2/2", "This creature escapes with a +1/+1 counter on it."), 1)
    blink = sorcery("Blink", "Exile target creature, then return it to the battlefield under its owner's control.")
    assert sizes_of(cast(table, blink, target="Shade"), "Shade") == [(2, 2)]


def test_a_copy_of_a_spell_was_not_cast_during_a_main_phase():
    table = at_forty_life().cast(enchantment("Echo", "Whenever you cast an instant or sorcery spell, copy that spell."))
    balm = sorcery("Balm", "You gain 1 life. If you cast this spell during your main phase, you gain 10 life.")
    assert cast(table, balm, 1).life == 52


@pytest.mark.parametrize(
    "watcher",
    [
        "Whenever a permanent enters from a graveyard, you gain 1 life.",
        "Whenever a creature enters, if it entered from a graveyard, you gain 1 life.",
    ],
)
def test_a_creature_that_is_cast_from_a_graveyard_does_not_enter_from_there(watcher):
    table = at_forty_life().cast(enchantment("Kelp", watcher))
    cast(table, enchantment("Pyre", "Whenever you cast a spell from your graveyard, you gain 10 life."))
    shade = creature("Shade", "2/2", "Undying\nEscape—{2}, Exile three other cards from your graveyard.")
    assert cast(table, shade, "The graveyard").life == 50
    assert cast(table, KILL, target="Shade").life == 51


@pytest.mark.parametrize("name", ["this card", "this creature", "Crawler"])
def test_a_card_that_says_it_may_be_cast_from_the_graveyard_is_asked_about_if_a_card_watches(name):
    crawler = creature("Crawler", "2/1", f"You may cast {name} from your graveyard as long as you control a Zombie.")
    table = cast(at_forty_life(), crawler)
    table.cast(enchantment("Pyre", "Whenever you cast a spell from your graveyard, you gain 10 life."))
    assert cast(table, crawler, "The graveyard").life == 50


@pytest.mark.parametrize("then", ["", " If that spell would be put into a graveyard, exile it instead."])
@pytest.mark.parametrize(("event", "life"), [("a creature enters", 40), ("you cast a spell", 33)])
def test_a_creature_that_the_horde_casts_from_its_graveyard_does_not_enter_from_there(event, life, then):
    watcher = enchantment("Pyre", f"Whenever {event} from your graveyard, each opponent loses 7 life.")
    text = f"When Caller dies, you may cast target creature card from your graveyard.{then}"
    table = at_forty_life(watcher, creature("Caller", "0/1", text))
    next_turn(table.destroy("Caller"))
    assert (table.number("Caller"), table.life) == (1, life)


@pytest.mark.parametrize(("place", "life"), [("hand", 43), ("Exile", 40)])
def test_a_card_that_minds_the_hand_is_asked_about_after_leave_to_cast_from_elsewhere(place, life):
    table = cast(at_forty_life(), sorcery("Urge", "Exile the top card of your library. You may play it this turn."))
    whale = creature("Whale", "9/9", "When Whale enters, if you cast it from your hand, you gain 3 life.")
    assert cast(table, whale, place).life == life


BLAZE = sorcery("Blaze", "Blaze deals 2 damage to any target.")
THEFT = "Exile the top card of target opponent's library. You may play that card for as long as it remains exiled."


def having_stolen(printed):
    table = facing(OGRE, rest=(30, printed), flips=0, flips_per_hero=0, life=40, life_per_hero=0)
    return cast(table, sorcery("Theft", THEFT))


def test_a_named_spell_of_the_hordes_that_is_to_be_exiled_stays_out_of_its_graveyard():
    text = (
        "When this creature enters, exile target instant or sorcery card from an opponent's graveyard. You may cast "
        "it this turn. If that spell would be put into a graveyard, exile it instead."
    )
    table = facing(rest=(30, BLANK)).do(do.DamageHorde(1, "spell"))
    cast(cast(table, creature("Daredevil", "2/1", text)), BLANK, "Exile")
    assert not table.game.zones.graveyard


def test_a_spell_of_the_hordes_keeps_its_typed_target_and_can_be_copied():
    table = cast(having_stolen(BLAZE), BLAZE, "Exile", target="Ogre")
    cast(table, sorcery("Twin", "Copy target instant or sorcery spell you control."), "Blaze", "Ogre")
    assert view.tiles(table.game)[0].damage == 4


def test_a_hero_may_kick_a_card_of_the_hordes():
    keeper = creature("Keeper", "2/2", "Kicker {1}\nWhen this creature enters, if it was kicked, you gain 3 life.")
    assert cast(having_stolen(keeper), keeper, "Exile", "Kicked").life == 43


def test_a_count_of_the_turns_spells_says_that_it_leaves_out_unnamed_ones():
    text = "You gain 1 life for each instant and sorcery spell you've cast this turn."
    events = facing().cast(sorcery("Dance", text)).events
    assert any("counts only what the heroes have told" in getattr(each, "text", "") for each in events)
