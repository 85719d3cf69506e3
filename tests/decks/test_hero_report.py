import pytest

from decks.hero_report import hero_report
from engine.model.cards import Card


def made_up(text: str, type_line: str = "Enchantment", name: str = "Thing") -> Card:
    return Card(name, type_line, text=text)


def test_copies_are_counted_and_cards_are_read_as_a_heros():
    found = hero_report([made_up("", "Basic Land — Forest")] * 30 + [made_up("Juggle three eggs.")])
    assert (found.total, [card.text for card in found.by_hand]) == (31, ["Juggle three eggs."])
    assert all(row.card.for_hero for row in found.rows)


@pytest.mark.parametrize(
    ("card", "reason"),
    [
        (made_up("Creatures without flying can't attack."), "from attacking"),
        (made_up("You can't lose the game and your opponents can't win the game."), "cannot lose"),
        (made_up("At the beginning of your upkeep, if you have 40 or more life, you win the game."), "outright"),
        (made_up("If you have juggled three eggs, you win the game.", "Sorcery"), "outright"),
        (made_up("", name="No Mercy"), "hordemagic.com"),
    ],
)
def test_cards_that_break_the_game(card, reason):
    ((_, why),) = hero_report([card]).breaking
    assert reason in why


def test_cards_that_do_nothing():
    wasted = [made_up(text, "Sorcery") for text in ("Destroy target land.", "Target creature can't block this turn.")]
    useful = [made_up("Destroy target land. Draw a card.", "Sorcery"), made_up("Creatures you control get +1/+1.")]
    found = hero_report(wasted + useful)
    assert ([card.text for card in found.useless], found.breaking) == ([card.text for card in wasted], [])
