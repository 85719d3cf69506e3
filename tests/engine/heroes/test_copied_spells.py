"""A copy of a hero's spell has the choices of the original, and is neither cast nor paid for."""

from engine import actions as do
from engine import oracle
from engine.errors import Ambiguous
from tests.engine import say
from tests.engine.table import GIANT, REST, Table, sorcery


def table():
    return Table("gargoyle", GIANT, REST, fronts=False, flips=0, flips_per_hero=0).put("top 1")


def play(game, action, *answers):
    """Gives each menu or question the next answer, a number or a part of a label. All must be used."""
    answers = list(answers)
    while action:
        try:
            game.do(action)
        except Ambiguous as menu:
            label = answers.pop(0)
            action = next(chosen for text, chosen in menu.options if label in text)
            continue
        if question := game.game.asking.question:
            answer = answers.pop(0)
            if question.options:
                answer = next(place for place, text in enumerate(question.options, 1) if answer in text)
            action = say.lost(answer) if question.kind == "which" else do.Next(answer)
        else:
            action = do.Next() if game.game.stack.items else None
    assert not answers
    return game


def cast(game, printed, *answers, target=""):
    return play(game, say.cast(oracle.read(printed, hero=True), target), *answers)


FORK = sorcery("Fork", "Copy target instant or sorcery spell. You may choose new targets for the copy.")


def test_a_copy_pays_no_additional_cost():
    rite = sorcery("Rite", "As an additional cost to cast this spell, pay 3 life.\nYou gain 10 life.")
    game = table()
    life = game.life
    assert cast(cast(game, rite), FORK, "Rite").life == life + 17


def test_a_copy_of_a_kicked_spell_is_kicked():
    balm = sorcery("Balm", "Kicker {2}\nYou gain 2 life. If this spell was kicked, you gain 5 life instead.")
    game = table()
    life = game.life
    assert cast(cast(game, balm, "Kicked"), FORK, "Balm").life == life + 10


def test_a_copy_was_not_cast_from_a_graveyard():
    balm = sorcery("Balm", "You gain 2 life. If this spell was cast from a graveyard, you may copy this spell.")
    game = table()
    life = game.life
    assert cast(game, balm, 1).life == life + 4
