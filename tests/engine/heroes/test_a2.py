"""The bot asks about a hero's card only when the answer is new and changes something."""

from engine import actions as do
from engine import view
from tests.engine import say
from tests.engine.table import ZOMBIE, Table, card, creature, enchantment, sorcery

ROCKS = (60, card("Rock", "Artifact"))
BLANK = sorcery("Blank", "")
DREAMS = enchantment("Dreams", "Whenever an opponent draws a card, that player loses 1 life.")


def questions(table, *answers):
    """Gives these answers and then the defaults, and returns what was asked."""
    asked, answers = [], list(answers)
    while question := table.game.asking.question:
        asked.append(question.text)
        table.next(answers.pop(0) if answers else None)
    return asked


def sizes(table):
    return {each.card.name: (each.power, each.toughness) for each in view.hero_cards(table.game)}


def test_a_hero_is_asked_for_their_commander_once():
    def legend(name, text=""):
        return card(name, "Legendary Creature — Human", "2/2", text)

    banner = enchantment("Banner", "Whenever your commander attacks, you gain 5 life.")
    table = Table("gargoyle", ROCKS, heroes=2).cast(banner).do(say.declare("2 1/1 Soldiers"))
    assert not questions(table.cast(legend("Guest"), hero=2))
    assert questions(table.cast(legend("Queen")), 1) == ["Is Queen a commander of the hero in seat 1?"]
    table.do(
        do.LeftPlay(next(each.serial for each in view.hero_cards(table.game) if each.card.name == "Queen"), died=True)
    )
    assert not questions(table.cast(legend("Squire")))
    assert not questions(table.cast(legend("Queen")))
    assert questions(table.cast(legend("Friend", "Partner")), 0)
    assert not questions(table.do(say.attack("Queen; Squire; Guest; 2 Soldiers")))
    assert table.life == 65


def test_one_question_settles_a_list_of_keywords():
    text = (
        "At the beginning of each combat, creatures you control gain flying until end of turn if a creature you "
        "control has flying. The same is true for double strike, lifelink, and trample."
    )
    for answers, count, life in (((0,), 1, 30), ((1, 0, 1), 4, 34)):
        table = Table("gargoyle", ROCKS).cast(creature("Marshal", "2/2", text))
        table.cast(creature("Duelist", "1/1", "Double strike")).do(say.attack("Marshal"))
        assert len(questions(table, *answers)) == count
        assert (table.life, len(table.game.zones.library)) == (life, 56)


def test_a_werewolf_asks_only_when_the_named_spells_do_not_settle_it():
    text = "At the beginning of each upkeep, if no spells were cast last turn, you gain 3 life."
    table = Table("gargoyle", ROCKS).cast(enchantment("Moon", text))
    assert not questions(table.next())
    table.until("heroes")
    assert questions(table.next(), 0) == ["What is the most spells that any one hero cast last turn?"]
    assert table.life == 33


def test_each_attacking_hero_gets_their_own_trigger():
    text = (
        "Enchant player\nWhenever a player attacks enchanted player with one or more creatures, that attacking player "
        "may discard a card. If the player does, they draw a card."
    )
    table = (
        Table("gargoyle", DREAMS, ROCKS, heroes=2).put("top 1").cast(card("Hex", "Enchantment — Aura Curse", text=text))
    )
    table.cast(creature("Cub", "1/1")).cast(creature("Pup", "1/1"), hero=2).do(say.attack("Cub; Pup"))
    assert {f"Does the hero in seat {seat} discard a card?" for seat in (1, 2)} <= set(questions(table))
    assert table.life == 58


def test_like_triggers_share_one_question():
    opening = "Whenever a creature deals combat damage to one of your opponents, "
    for text, life in (
        ("its controller may pay 1 life. If they do, you gain 3 life.", 36),
        ("choose one —\n• You gain 10 life.\n• You lose 1 life.", 59),
    ):
        table = Table("gargoyle", ROCKS).cast(enchantment("Pact", opening + text))
        table.do(say.declare("3 1/1 Soldiers")).cast(creature("Cub", "1/1")).do(say.attack("Cub; 3 Soldiers"))
        (asked,) = questions(table, 3)
        assert asked.startswith("How many times, of 4,") and table.life == life


def test_goading_the_horde_needs_no_target():
    text = "Whenever this creature attacks, goad target creature an opponent controls."
    table = Table("gargoyle", ZOMBIE, creature("Ogre", "5/5"), ROCKS).put("top 2").cast(creature("Imp", "1/1", text))
    assert not questions(table.do(say.attack("Imp")))
    assert len(table.game.zones.library) == 59


def test_declining_does_not_use_up_a_once_a_turn_option():
    text = (
        "Whenever another creature you control enters, you may put a +1/+1 counter on that creature. "
        "Do this only once each turn."
    )
    table = Table("gargoyle", ROCKS).cast(creature("Baron", "2/2", text))
    assert questions(table.cast(creature("First", "1/1")), 0)
    assert questions(table.cast(creature("Second", "1/1")), 1)
    assert not questions(table.cast(creature("Third", "1/1")))
    assert sizes(table) == {"Baron": (2, 2), "First": (1, 1), "Second": (2, 2), "Third": (1, 1)}


def test_a_cycling_trigger_comes_with_its_draw():
    decree = sorcery("Decree", "You gain 9 life.\nCycling {2}\nWhen you cycle this card, you gain 3 life.")
    assert Table("gargoyle", DREAMS, ROCKS).put("top 1").cast(decree, choices=(2,)).life == 32


def test_the_bot_knows_whose_turn_it_is_and_the_type_of_a_spell():
    muse = enchantment("Muse", "Whenever a player casts a spell, if it's not their turn, that player gains 2 life.")
    text = "Whenever you cast your first instant or sorcery spell from your graveyard each turn, you gain 7 life."
    table = Table("gargoyle", ZOMBIE, ROCKS).cast(muse).cast(enchantment("Echo", text))
    assert not questions(table.cast(creature("Cub", "1/1"))) and table.life == 30
    assert not questions(table.until("attack").cast(creature("Pup", "1/1", "Flash"))) and table.life == 32
    assert len(questions(table.cast(BLANK), 1)) == 1 and table.life == 41


def test_a_land_that_may_enter_tapped_asks_nothing():
    land = card("Grove", "Land", text="This land enters tapped unless you control a Forest or a Plains.")
    table = Table("gargoyle", ROCKS).cast(land)
    assert not questions(table) and table.declared == ["Grove"]
