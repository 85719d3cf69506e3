"""A save holds printed cards, and finds their abilities again by reading them."""

import json
import re

import pytest

from engine import actions as do
from engine import saves, view
from engine.events import LeftByHand
from engine.model import abilities
from engine.saves.codec import SAVED_AS_THEY_ARE
from tests.engine import say
from tests.engine.table import REST, ZOMBIE, Table, creature, enchantment, sorcery

NODES = {
    kind.__name__ for kind in vars(abilities).values() if isinstance(kind, type) and issubclass(kind, abilities.Node)
}
DRAIN = "When this creature enters, each opponent loses 2 life."


def saved(table):
    return saves.dump(table.game), saves.dump_cards(table.game)


def read_otherwise(table, old, new):
    """Opens the game as a version would whose grammar reads the words `old` as this one reads `new`."""
    table.game = saves.load(*(data.replace(old.encode(), new.encode()) for data in saved(table)))
    return table


def at_its_trigger(card):
    table = Table("gargoyle", card, REST).next().next(step=True)
    assert [waiting.trigger for waiting in view.waiting(table.game)] == [card.text]
    return table


def test_no_ability_tree_is_stored():
    text = 'Create a 1/1 black Rat creature token with "When this creature dies, each opponent loses 1 life."'
    table = Table("gargoyle", sorcery("Rats", text), "Death Baron", creature("Leech", "1/1", DRAIN), REST, heroes=3)
    table.cast("Ghostly Prison").next()
    stored = set()
    while table.game.phase != "attack":
        stored.update(re.findall(r'"is":"(\w+)"', b"".join(saved(table.next(step=True))).decode()))
    stored.update(re.findall(r'"is":"(\w+)"', saved(table.do(say.modify("rat", "undying, +1/+1")))[0].decode()))
    assert {"PrintedCard", "GivenAbility", "WorkLeft"} <= stored
    assert stored & NODES <= {kind.__name__ for kind in SAVED_AS_THEY_ARE}


def test_a_new_reading_reaches_the_permanents_of_a_paused_game():
    lord = enchantment("Banner", "Zombies you control get +1/+1.")
    table = Table("gargoyle", lord, ZOMBIE, REST).put("top 2")
    assert read_otherwise(table, "+1/+1.", "+2/+3.").sizes("Zombie") == {(4, 5): 1}


def test_a_new_reading_reaches_a_waiting_trigger():
    table = at_its_trigger(creature("Leech", "1/1", DRAIN))
    table = read_otherwise(table, "loses 2 life", "discards a card and loses 5 life").until("attack")
    assert (table.life, table.todo) == (25, [(1, "discard a card")])


def test_a_trigger_that_can_no_longer_be_read_is_left_by_hand():
    table = read_otherwise(at_its_trigger(creature("Leech", "1/1", DRAIN)), "loses 2 life", "grows a beard").next()
    assert table.life == 30
    assert [event.text for event in table.happened(LeftByHand)] == [DRAIN.replace("loses 2 life", "grows a beard")]


HALF_DONE = "Each opponent loses 1 life. Each opponent loses life equal to the number of Elves they control."


def test_a_half_done_spell_goes_on_from_where_it_was():
    table = Table("gargoyle", sorcery("Toll", HALF_DONE), REST).until("question")
    assert table.life == 29
    assert read_otherwise(table, "loses 1 life", "loses 7 life").next(3).life == 26


def test_a_half_done_spell_whose_effects_have_changed_is_not_guessed_at():
    table = Table("gargoyle", sorcery("Toll", HALF_DONE), REST).until("question")
    table = read_otherwise(table, "Each opponent loses 1 life.", "Draw a card.").next(3)
    assert table.life == 29
    assert table.happened(LeftByHand)[0].text.startswith("Finish what is left of this: Draw a card.")


def test_a_card_left_to_the_table_stays_so():
    table = Table("gargoyle", creature("Leech", "1/1", DRAIN), REST).do(do.PlayByHand("Leech")).until("attack")
    assert table.life == 30


def test_the_actions_of_a_menu_come_back_whole():
    table = Table("gargoyle", ZOMBIE, REST).put("top").cast("Ghostly Prison")
    (prison,) = view.hero_cards(table.game)
    typed = [say.cast(prison.card, "2 zombies@1"), say.modify("A", "undying"), say.block("A by 2/2 + two 1/1 dt")]
    choices = [[action(table.game)] for action in typed]
    assert saves.load_choices(saves.dump_choices(choices)) == choices


def changed(data, change):
    envelope = json.loads(data)
    change(envelope)
    return json.dumps(envelope).encode()


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:-9],
        lambda data: b"\xff",
        lambda data: changed(data, lambda save: save.update(format=99)),
        lambda data: changed(data, lambda save: save["body"].update(weather="rain")),
        lambda data: changed(data, lambda save: save["body"]["team"].update(lives=save["body"]["team"]["life"])),
        lambda data: changed(data, lambda save: save["body"]["zones"]["battlefield"][0].update(marks=["haunted"])),
        lambda data: changed(data, lambda save: save["body"]["zones"].update(hand=[99])),
    ],
)
def test_a_damaged_or_newer_save_is_refused(damage):
    state, cards = saved(Table("vampire", ZOMBIE, REST).put("top"))
    with pytest.raises(saves.BadSave):
        saves.load(damage(state), cards)
