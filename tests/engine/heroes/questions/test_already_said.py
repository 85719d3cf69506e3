"""A hero is not asked what they, their order or the time of the turn have settled."""

from engine import actions as do
from engine import oracle, view
from engine.events import LeftByHand
from tests.engine import say
from tests.engine.heroes.helpers import KIN, OGRE, at_forty_life, cast, questions, relic, settle, sizes_of
from tests.engine.table import ZOMBIE, creature, enchantment, sorcery


def report(table):
    return table.do(do.Report(view.watches(table.game)[0].key, 1, hero=1))


def test_a_permanent_that_had_a_counter_likely_had_one():
    text = (
        "Whenever another permanent you control is put into a graveyard from the battlefield, if it had one or more "
        "counters on it, put that number of +1/+1 counters on each creature you control."
    )
    table = at_forty_life().cast(KIN).cast(enchantment("Sending", text))
    settle(report(table), 1)
    assert sizes_of(table, "Kin") == [(4, 4)]


def test_nobody_is_asked_in_the_hordes_turn_whether_their_token_was_attacking():
    text = (
        "Whenever a creature token you control leaves the battlefield, draw a card if it was attacking. "
        "Otherwise, you gain 1 life."
    )
    table = at_forty_life(ZOMBIE).cast(enchantment("Storm", text))
    assert len(questions(report(table))) == 1
    while table.game.phase != "attack":
        table.next()
    life = table.life
    assert not report(table).game.asking.question
    assert table.life == life + 1


def test_nobody_is_asked_how_many_nontoken_creatures_were_tokens():
    table = at_forty_life().cast(enchantment("Toll", "Whenever a nontoken creature you control dies, you gain 1 life."))
    asked = questions(table.cast(sorcery("Cull", "Sacrifice a nontoken creature.")))
    assert not any("tokens" in text for text in asked)
    assert table.life == 41


def test_a_typed_x_answers_for_where_x_is():
    text = (
        "As an additional cost to cast this spell, reveal a creature card from your hand.\n"
        "Blast deals X damage to each creature your opponents control, where X is the revealed card's mana value."
    )
    blast = oracle.read(sorcery("Blast", text), hero=True)
    table = at_forty_life(OGRE)
    assert not questions(table.do(say.cast(blast, "", 6)))
    assert not view.tiles(table.game)
    assert len(questions(table.do(say.cast(blast)))) == 1


def test_a_counter_that_the_bot_ordered_was_put_on():
    text = "At the beginning of your end step, if you put a counter on a creature this turn, you gain 1 life."
    table = at_forty_life().cast(KIN).cast(enchantment("Ledger", text))
    cast(table, sorcery("Grow", "Put a +1/+1 counter on target creature you control."), "undeclared")
    assert not questions(table.next())
    assert table.life == 41


def test_a_card_that_is_cast_from_the_hand_has_not_escaped():
    text = "Escape—{3}{B}, Exile four other cards from your graveyard.\nStrider escapes with two +1/+1 counters on it."
    strider = creature("Strider", "3/2", text)
    watcher = enchantment("Secrets", "Whenever you cast a spell from your graveyard, you gain 1 life.")
    table = cast(at_forty_life().cast(watcher), strider, "The hand")
    cast(table, strider, "The graveyard", 1)
    assert sorted(sizes_of(table, "Strider")) == [(3, 2), (5, 4)]


def test_what_returns_creature_cards_has_not_put_an_artifact_onto_the_battlefield():
    cards = "any number of target creature cards with total power 10 or less"
    text = f"Return {cards} from your graveyard to the battlefield."
    table = at_forty_life().cast(enchantment("Toll", "Whenever you cast a spell, you gain 1 life."))
    cast(table, sorcery("Reunion", text))
    cast(table, relic(""))
    assert cast(table, KIN, "Yes").life == 42


def test_a_delayed_trigger_that_missed_unnamed_attackers_is_quoted():
    text = "Whenever one or more creatures you control deal combat damage to a player this turn, you gain 1 life."
    table = at_forty_life().cast(sorcery("Charge", text)).do(do.DamageHorde(4))
    assert [each.text.endswith(text) for each in table.happened(LeftByHand)] == [True]
