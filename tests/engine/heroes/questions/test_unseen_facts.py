"""The bot asks for what only the hero can know."""

import pytest
from msgspec.structs import replace

from tests.engine import say
from tests.engine.heroes.helpers import (
    BEAR,
    BLANKS,
    KIN,
    MAKE_A_BEAR,
    all_mine,
    at_forty_life,
    cast,
    dealt,
    facing,
    facing_three_zombies,
    flipping,
    questions,
    relic,
    settle,
    sizes_of,
    use,
)
from tests.engine.table import ZOMBIE, Table, card, creature, enchantment, sorcery


def test_a_hero_may_discard_fewer_than_up_to_allows():
    table = facing_three_zombies().cast(enchantment("Muse", "Whenever you draw a card, you gain 1 life."))
    life = table.cast(sorcery("Rummage", "Discard up to three cards, then draw that many cards.")).life
    assert (table.next(1).life, table.todo) == (life + 1, [])


def test_a_card_that_is_tapped_for_mana_is_asked_about():
    text = "At the beginning of your draw step, if this artifact is tapped, it deals 1 damage to you.\n{T}: Add {C}."
    table = flipping(rest=BLANKS).cast(card("Vault", "Artifact", text=text)).next()
    while not table.game.asking.question:
        table.next()
    assert table.next(1).life == 29


@pytest.mark.parametrize("answer", [0, 1])
def test_a_spell_that_the_bot_cannot_judge_is_asked_about(answer):
    table = facing(ZOMBIE, life=100).cast(
        relic(f"Whenever you cast a spell other than your first spell each turn, {MAKE_A_BEAR}.")
    )
    settle(table.cast(KIN), answer)
    assert len(all_mine(table, "Bear")) == answer


@pytest.mark.parametrize("answer", [0, 1])
def test_a_condition_on_a_card_of_the_heros_is_asked(answer):
    table = facing(ZOMBIE, life=100).cast(
        relic(f"{{T}}, Discard a card: Draw a card. If the discarded card was an Elf card, {MAKE_A_BEAR}.")
    )
    settle(use(table, "Relic"), answer)
    assert len(all_mine(table, "Bear")) == answer


def test_a_card_that_an_ability_puts_into_play_does_not_set_it_off_again_if_it_says_so():
    text = (
        "Whenever another permanent you control enters, if it wasn't put onto the battlefield with this ability, "
        "you may put a permanent card from your hand onto the battlefield."
    )
    table = cast(at_forty_life().cast(creature("Spirit", "6/6", text)), BEAR, "other")
    assert "Kin" in cast(table, KIN, "Yes").declared


@pytest.mark.parametrize(("place", "size"), [("hand", (3, 3)), ("command zone", (2, 2))])
def test_a_legend_that_minds_being_cast_from_the_hand_may_come_from_the_command_zone(place, size):
    text = "Idol enters with a +1/+1 counter on it if you cast it from your hand."
    table = cast(facing(), card("Idol", "Legendary Creature — Spirit", "2/2", text), place)
    assert sizes_of(table, "Idol") == [size]


@pytest.mark.parametrize("is_one", [0, 1])
def test_a_card_of_the_hordes_that_minds_commanders_asks_whether_a_legend_is_one(is_one):
    queen = card("Queen", "Legendary Creature — Human", "2/2")
    eye = enchantment("Eye", "Whenever a commander an opponent controls dies, each opponent loses 5 life.")
    table = at_forty_life(eye)
    assert questions(table.cast(queen), is_one) == ["Is Queen a commander?"]
    questions(table.destroy("Queen"))
    assert table.life == 40 - 5 * is_one
    slash = card("Slash", "Sorcery", text="Destroy all creatures and planeswalkers except for commanders.")
    table = Table("gargoyle", slash, BLANKS).cast(queen).next()
    assert questions(table.next(), is_one) == ["Is Queen a commander?"]
    assert table.declared == ["Queen"] * is_one


def test_nobody_is_asked_to_compare_the_horde_with_another_opponent():
    text = (
        "Whenever a player attacks one of your opponents, "
        "if that opponent has more life than another of your opponents, you gain 2 life."
    )
    table = at_forty_life().cast(creature("Envoy", "1/3", text))
    assert (questions(table.do(say.attack("Envoy"))), table.life) == ([], 40)


DRAINER = creature("Drainer", "3/3", "Whenever a creature token you control leaves the battlefield, you gain 1 life.")


@pytest.mark.parametrize(
    "text", ["Destroy all creatures.", "Exile all creatures.", "All creatures get -3/-3 until end of turn."]
)
def test_a_wipe_asks_about_undeclared_tokens_for_a_card_that_sees_them_leave_and_leaves_with_them(text):
    assert cast(at_forty_life().cast(DRAINER), sorcery("Wipe", text), 3).life == 43


def test_a_wipe_that_spares_tokens_does_not_ask_about_them():
    assert cast(at_forty_life().cast(DRAINER), sorcery("Wipe", "Destroy all nontoken creatures.")).life == 40


def test_a_copy_of_an_undeclared_permanent_has_the_types_of_its_except():
    watcher = enchantment("Watcher", "Whenever an artifact you control enters, you gain 1 life.")
    hangar = enchantment(
        "Hangar",
        "If one or more artifact tokens would be created under your control, those tokens plus an additional 1/1 "
        "colorless Thopter artifact creature token with flying are created instead.",
    )
    text = (
        "Create a token that's a copy of target creature you control, "
        "except it's an artifact in addition to its other types."
    )
    table = cast(at_forty_life().cast(watcher).cast(hangar), sorcery("Mould", text))
    assert (table.life, sizes_of(table, "Thopter")) == (42, [(1, 1)])


def test_a_cost_that_returns_a_land_reopens_a_count_of_lands():
    table = cast(at_forty_life(), relic("{1}, Return a land you control to its owner's hand: You gain 1 life."))
    text = "Grove gets +1/+1 for each land you control."
    cast(cast(table, creature("Grove", "1/1", text)), creature("Copse", "1/1", text.replace("Grove", "Copse")))
    assert dealt(table, "Grove", 5) == 6
    settle(use(table, "Relic"))
    assert dealt(table, "Copse") == 5


@pytest.mark.parametrize(("kind", "damage"), [("Legendary Creature — Human", 4), ("Creature — Human", 3)])
def test_casting_a_legend_reopens_how_often_the_commander_was_cast(kind, damage):
    text = "Creatures you control get +1/+1 for each time you've cast your commander from the command zone this game."
    table = cast(cast(cast(at_forty_life(), relic(text)), KIN), BEAR)
    assert dealt(table, "Kin", 1) == 4
    cast(table, replace(creature("Chief", "1/1"), type_line=kind))
    assert dealt(table, "Bear", 2) == damage
