"""Landfall, amass, owners, and what survives a destruction."""

import pytest

from engine import actions as do
from engine import events, view
from tests.engine import say
from tests.engine.table import REST, Table, card, creature, enchantment, sorcery

GOD, OGRE = creature("God", "4/4", "Indestructible"), creature("Ogre", "5/5")


def table(*board, heroes=1):
    game = Table("gargoyle", *board, REST, fronts=False, heroes=heroes)
    return game.put(f"top {len(board)}") if board else game


@pytest.mark.parametrize(
    ("then", "gained", "apes"),
    [
        ("You gain life equal to their total power.", 9, 0),
        ("For each creature destroyed this way, its controller creates a 3/3 green Ape creature token.", 0, 1),
    ],
)
def test_one_of_several_targets_that_survives_is_among_them_but_was_not_destroyed(then, gained, apes):
    game = table(GOD, OGRE)
    before = game.life
    game.cast(sorcery("Cull", f"Destroy two target creatures. {then}"), "God; Ogre")
    assert (game.life - before, game.number("Ape")) == (gained, apes)


@pytest.mark.parametrize(
    "text",
    [
        "Destroy target creature. Its owner loses 3 life.",
        "Return target creature to its owner's hand. Then that player loses 3 life.",
    ],
)
def test_the_owner_of_a_stolen_creature_is_not_its_controller(text):
    game = table(OGRE).cast(sorcery("Steal", "Gain control of target creature."), "Ogre")
    life, cards = game.life, len(game.game.zones.library)
    game.cast(sorcery("Spite", text), "Ogre")
    assert (game.life, len(game.game.zones.library)) == (life, cards - 3)


def test_a_second_amass_grows_the_declared_army_unasked():
    muster = sorcery("Muster", "Amass Zombies 2.")
    game = table(OGRE).cast(muster).next(0).cast(muster)
    assert not game.game.asking.question
    assert [(each.power, each.toughness) for each in view.hero_cards(game.game)] == [(4, 4)]


GROVE = enchantment("Grove", "Whenever a land you control enters, you gain 1 life.")
QUARRY = card("Quarry", "Land")


def test_a_reported_land_sets_off_only_its_own_heros_landfall():
    orchard = enchantment("Orchard", "Whenever a land you control enters, you gain 5 life.")
    game = table(heroes=3).cast(GROVE).cast(orchard, hero=2)
    before = game.life
    assert game.do(do.Report("land entered", hero=2)).life == before + 5
    assert game.do(do.Report("land entered", hero=1)).life == before + 6
    assert "whose" in str(game.refuse(do.Report("land entered", hero=3)))


@pytest.mark.parametrize("same", [1, 0])
@pytest.mark.parametrize("named_first", [True, False])
def test_a_land_that_is_both_named_and_reported_counts_once(named_first, same):
    game = table().cast(GROVE)
    before, report = game.life, do.Report("land entered")
    game = game.cast(QUARRY).do(report) if named_first else game.do(report).cast(QUARRY)
    assert game.next(same).life == before + 2 - same
    if same:
        assert game.do(report).life == before + 2


def test_lands_that_are_only_reported_draw_no_question():
    game = table().cast(GROVE)
    before = game.life
    assert game.do(do.Report("land entered")).do(do.Report("land entered")).life == before + 2


def test_a_card_picked_from_a_heros_library_does_not_leave_the_battlefield():
    text = (
        "When this creature enters, look at the top six cards of your library. You may reveal an artifact card from "
        "among them and put it into your hand. Put the rest on the bottom of your library in a random order."
    )
    game = table().cast(enchantment("Vigil", "Whenever a permanent leaves the battlefield, you gain 1 life."))
    before = game.life
    game.cast(creature("Scout", "1/1", text))
    assert (game.game.asking.question, game.todo, game.life) == (None, [], before)


def test_the_x_of_a_granted_ability_is_not_asked_for_as_the_card_is_cast():
    gift = enchantment("Gift", 'Creatures you control have "{X}: This creature gets +X/+0 until end of turn."')
    assert table().cast(gift).declared == ["Gift"]


def test_an_undeclared_creature_that_the_horde_took_is_not_silently_kept_from_its_owner():
    steal = sorcery("Steal", "Gain control of target creature an opponent controls.")
    game = Table("gargoyle", steal, REST, fronts=False).until("attack")
    game.cast(card("Recall", "Instant", text="Each player gains control of all creatures they own."))
    assert "take it back" in game.happened(events.LeftByHand)[0].text


@pytest.mark.parametrize(("hero", "told"), [(1, True), (2, False)])
def test_a_heros_second_legend_of_one_name_is_marked(hero, told):
    twin = sorcery("Twin", "Create a token that's a copy of target creature.")
    game = table(heroes=2).cast(card("Queen", "Legendary Creature — Human", "2/2")).cast(twin, "Queen", hero=hero)
    assert game.declared == ["Queen", "Queen"]
    assert any("legend rule" in each.text for each in game.happened(events.LeftByHand)) == told


def test_a_land_that_may_enter_tapped_asks_nothing_about_its_heros_lands():
    cove = card("Cove", "Land", text="This land enters tapped unless you control an Island or a Swamp.")
    assert table().cast(cove).declared == ["Cove"]


def test_x_is_the_power_of_the_creature_sacrificed_for_the_cost_though_a_target_follows():
    text = (
        "Sacrifice another creature: You gain X life and put X +1/+1 counters on target creature you control, where X "
        "is the sacrificed creature's power."
    )
    game = table().cast(creature("Brewer", "1/1", text)).cast(OGRE)
    before = game.life
    game.do(say.activate(view.hero_cards(game.game)[0].serial, 0, "Brewer")).do(say.lost("Ogre"))
    assert (game.life, view.hero_cards(game.game)[0].power) == (before + 5, 6)
