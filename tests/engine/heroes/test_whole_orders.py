"""Orders that leave out no step and allow nothing illegal, and menus that offer just the legal choices."""

import pytest

from engine import view
from engine.errors import Ambiguous, Illegal
from tests.engine import say
from tests.engine.table import REST, Table, card, creature, sorcery

BEAR = creature("Bear", "2/2", kind="Bear")


def game(*top, **settings):
    return Table("gargoyle", *top, REST, fronts=False, flips=1, flips_per_hero=0, heroes=2, **settings)


def offered(table, what):
    with pytest.raises(Ambiguous) as menu:
        table.cast(what)
    return [label for label, _ in menu.value.options]


def told(table):
    return [text for _, text in table.todo]


def use(table, target=""):
    return table.do(say.activate(view.hero_cards(table.game)[-1].serial, 0, target))


def test_an_unearthed_creature_shows_haste():
    table = game().cast(creature("Wight", "2/2", "Unearth {B}"), choices=(2,))
    assert view.hero_cards(table.game)[0].keywords == ("haste",)


def test_a_copy_of_a_spell_you_control_offers_no_other_heros():
    mage = creature("Mage", "2/2", "When this creature enters, copy target instant or sorcery spell you control.")
    table = game().cast(sorcery("Mine", "You gain 1 life.")).cast(sorcery("Theirs", "You gain 2 life."), hero=2)
    assert offered(table, mage) == ["Mine", "Another spell"]


@pytest.mark.parametrize(
    ("mine", "order"),
    [
        (BEAR, "destroy a creature, at random"),
        (creature("Troll", "2/2", "Hexproof"), "destroy a creature that Kill can target, at random"),
        (
            card("Boots", "Artifact — Equipment", text="Equipped creature has shroud.\nEquip {0}"),
            "destroy a creature that Kill can target, at random",
        ),
    ],
)
def test_the_hordes_order_says_that_it_targets_if_that_can_matter(mine, order):
    kill = sorcery("Kill", "Destroy target creature an opponent controls.")
    table = Table("gargoyle", kill, REST, fronts=False, flips=1, flips_per_hero=0, heroes=1).cast(mine)
    while not table.todo:
        table.next()
    assert told(table) == [order]


def test_a_sought_card_that_may_not_be_put_into_play_goes_to_hand():
    text = (
        "Search your library for a Plains card and reveal it. If an opponent has seven or more cards in hand, you "
        "may put that card onto the battlefield tapped. If you don't put the card onto the battlefield, put it into "
        "your hand. Then shuffle."
    )
    table = game().cast(sorcery("Survey", text))
    assert told(table) == ["search your library for a Plains card and reveal it", "put it into your hand", "shuffle"]


def test_the_steps_after_a_worked_out_number_are_ordered_too():
    text = "When this creature enters, you may draw cards equal to its power. If you do, discard two cards."
    assert told(game().cast(creature("Sage", "3/1", text))) == ["draw three cards", "discard two cards"]
    assert told(game().cast(creature("Elf", "3/2", "Cascade", value=4)))[1:] == ["go on as Elf says"]


def test_a_target_in_the_graveyard_is_not_what_paid_the_cost():
    back = "Return target creature card from your graveyard to the battlefield."
    table = use(game().cast(creature("Stitcher", "0/3", f"Sacrifice this creature: {back}")))
    assert told(table) == ["put a creature card from your graveyard (there before this began) onto the battlefield"]
    assert told(game().cast(sorcery("Raise", back))) == ["put a creature card from your graveyard onto the battlefield"]


def test_a_look_at_each_library_reveals_nothing():
    table = game().cast(sorcery("Pry", "Look at the top card of each player's library, then exile those cards."))
    assert set(told(table)) == {"look at the top card of your library", "exile those cards"}


def test_a_counter_is_removed_only_from_a_permanent_that_has_one():
    text = "This creature enters with a +1/+1 counter on it.\nRemove a counter from a permanent you control: Scry 1."
    with pytest.raises(Ambiguous) as menu:
        use(game().cast(BEAR).cast(creature("Scholar", "1/1", text)))
    assert [label.split()[0] for label, _ in menu.value.options] == ["Scholar", "An"]


def test_the_measure_of_a_wipe_may_be_the_hordes_creature():
    fell = sorcery("Fell", "Destroy all creatures with power greater than target creature's power.")
    table = game(creature("Rat", "1/1")).put("top 1").cast(BEAR)
    assert offered(table, fell) == ["A: Rat 1/1", "One of the heroes' cards"]


def test_any_number_of_target_players_takes_all_that_are_typed():
    table = game().cast(creature("Priest", "1/2", "{T}: Any number of target players each lose 2 life."))
    life, library = table.game.team.life, len(table.game.zones.library)
    use(table, "horde; seat 2")
    assert (table.game.team.life, len(table.game.zones.library)) == (life - 2, library - 2)


def test_targets_of_different_players():
    purge = sorcery("Purge", "Exile up to two target creatures controlled by different players.")
    table = game(creature("Rat", "1/1"), creature("Bat", "1/1")).put("top 2").cast(BEAR)
    with pytest.raises(Illegal):
        table.cast(purge, "Rat; Bat")
    table.cast(purge, "Rat; Bear")
    assert ([tile.card.name for tile in view.tiles(table.game)], table.declared) == (["Bat"], [])
