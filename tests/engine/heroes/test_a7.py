"""Heroes' cards of kinds that are common in Commander."""

from engine import oracle, view
from engine.errors import Ambiguous
from tests.engine import say
from tests.engine.table import CORPSE, Table, card, creature, enchantment, sorcery

BLANK = sorcery("Blank", "")
KIN = creature("Kin", "3/3", kind="Vampire", value=3)


def table(*top, heroes=1):
    return Table("gargoyle", *top, (40, BLANK), heroes=heroes, fronts=False, flips=1, flips_per_hero=0)


def mine(t, name):
    return next(each for each in view.hero_cards(t.game) if each.card.name == name)


def pick(t, action, label):
    return t.do(next(chosen for text, chosen in t.refuse(action, Ambiguous).options if label in text))


def cast(printed, target=""):
    return say.cast(oracle.read(printed, hero=True), target)


def test_a_hero_with_protection_from_everything_is_no_target():
    t = table(sorcery("Drain", "Target opponent loses 3 life."))
    t.cast(sorcery("Veil", "You gain protection from everything until your next turn."))
    assert t.until("heroes").life == 30


def test_a_hero_who_skips_their_draw_step_sets_off_nothing():
    t = table(heroes=2).cast(enchantment("Pact", "Skip your draw step."))
    t.cast(enchantment("Toll", "Whenever a player draws a card, you lose 1 life."))
    assert t.until("heroes").life == 59
