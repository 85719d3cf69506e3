"""The cards, tables and ways of answering that the tests of the heroes' cards share."""

from engine import actions as do
from engine import oracle, view
from engine.errors import Ambiguous
from tests.engine import say
from tests.engine.table import GIANT, REST, ZOMBIE, Table, card, creature, enchantment, sorcery

BLANK = sorcery("Blank", "")
BLANKS = (40, BLANK)
ROCKS = (60, card("Rock", "Artifact"))
KIN = creature("Kin", "3/3", kind="Human")
DREAMS = enchantment("Dreams", "Whenever an opponent draws a card, that player loses 1 life.")
GOD = creature("God", "4/4", "Indestructible")
OGRE = creature("Ogre", "5/5")
BEAR = creature("Bear", "2/2", kind="Bear")
COSTLY_OGRE = creature("Ogre", "5/5", kind="Ogre", value=5)
VAMPIRE_KIN = creature("Kin", "3/3", kind="Vampire", value=3)
WRATH = sorcery("Wrath", "Destroy all creatures.")
KILL = sorcery("Kill", "Destroy target creature.")
MAKE_A_BEAR = "create a 2/2 green Bear creature token"
SQUIRE = creature("Squire", "1/1", kind="Human")


def relic(text):
    return card("Relic", "Artifact", text=text)


def facing(*board, rest=REST, **settings):
    """A game in which the Horde has these cards in play, and `rest` as its library."""
    table = Table("gargoyle", *board, rest, fronts=False, **settings)
    count = sum(each[0] if isinstance(each, tuple) else 1 for each in board)
    return table.put(f"top {count}") if board else table


def facing_a_giant():
    return facing(GIANT, flips=0, flips_per_hero=0)


def facing_three_zombies():
    return facing((2, ZOMBIE), GIANT, heroes=2)


def facing_four_zombies(**settings):
    return Table("gargoyle", (4, ZOMBIE), (50, BLANK), heroes=2, by_hand=True, **settings).put("top 4")


def at_forty_life(*board):
    return facing(*board, rest=(200, BLANK), flips=1, flips_per_hero=0, life=40, life_per_hero=0)


def flipping(*top, rest=REST, **settings):
    """A game in which the Horde flips one card a turn, starting with these."""
    return Table("gargoyle", *top, rest, **{"fronts": False, "flips": 1, "flips_per_hero": 0, **settings})


def with_kin():
    return settled(facing(ZOMBIE, life=100).cast(KIN))


def casting(printed, target="", hero=1):
    """The action of casting a hero's card."""
    return say.cast(oracle.read(printed, hero=True), target, hero=hero)


def use(table, name, ability=0, target=""):
    return table.do(say.activate(mine(table, name).serial, ability, target))


def _option(menu, label):
    return next(action for text, action in menu.options if label in text)


def pick(table, action, label):
    """Takes the option with this label from the menu that the action must bring up."""
    return table.do(_option(table.refuse(action, Ambiguous), label))


def offered(table, printed, target=""):
    """The first word of each option on the menu that casting the card must bring up."""
    return [label.split()[0] for label, _ in table.refuse(casting(printed, target), Ambiguous).options]


def play(table, action, *answers):
    """Gives each menu or question the next answer, a number or a part of a label. All must be used."""
    answers = list(answers)
    while action:
        try:
            table.do(action)
        except Ambiguous as menu:
            action = _option(menu, answers.pop(0))
            continue
        if question := table.game.asking.question:
            answer = answers.pop(0)
            if question.options:
                answer = next(place for place, text in enumerate(question.options, 1) if answer in text)
            action = say.lost(str(answer)) if question.kind == "which" else do.Next(answer)
        else:
            action = do.Next() if table.game.stack.items else None
    assert not answers
    return table


def cast(table, printed, *answers, target="", hero=1):
    return play(table, casting(printed, target, hero), *answers)


def settle(table, *answers):
    """Lets the stack resolve, giving these answers and then the defaults. Returns the questions."""
    asked, answers = [], list(answers)
    while (question := table.game.asking.question) or table.game.stack.items:
        asked += [question] if question else []
        answer = answers.pop(0) if question and answers else None
        table.do(say.lost(answer) if isinstance(answer, str) else do.Next(answer))
    return asked


def questions(table, *answers):
    """Like `settle`, but returns the questions' words."""
    return [question.text for question in settle(table, *answers)]


def settled(table):
    settle(table)
    return table


def next_turn(table):
    settle(table.next())
    while table.game.phase != "heroes":
        settle(table.next())


def dealt(table, attackers, *answers):
    """Attacks, and returns the damage that the Horde took."""
    before = len(table.game.zones.library)
    settle(table.do(say.attack(attackers)), *answers)
    return before - len(table.game.zones.library)


def all_mine(table, name):
    """The heroes' declared permanents of this name."""
    return [each for each in view.hero_cards(table.game) if each.card.name == name]


def mine(table, name):
    return all_mine(table, name)[0]


def sizes_of(table, name):
    return [(each.power, each.toughness) for each in all_mine(table, name)]


def sizes(table):
    return {each.card.name: (each.power, each.toughness) for each in view.hero_cards(table.game)}


def powers(table):
    return {name: power for name, (power, _) in sizes(table).items()}


def told(table):
    """The words of the open orders."""
    return [text for _, text in table.todo]
