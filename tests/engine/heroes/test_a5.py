"""The heroes' copied spells, Classes, Auras, lands, and abilities that read a size or a count."""

from engine import actions as do
from engine import oracle, view
from engine.errors import Ambiguous
from tests.engine import say
from tests.engine.table import GIANT, REST, Table, card, creature, enchantment, sorcery

BEAR = creature("Bear", "2/2", kind="Bear")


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


def mine(game, name):
    return next(each for each in view.hero_cards(game.game) if each.card.name == name)


CHARM = sorcery("Charm", "Choose one —\n• You gain 2 life.\n• You gain 5 life.")
ECHO = enchantment("Echo", "Whenever you cast an instant or sorcery spell, copy it.")


def test_a_copy_has_the_modes_of_the_spell_that_waits():
    game = cast(table(), ECHO)
    life = game.life
    assert cast(game, CHARM, "5 life").life == life + 10
    assert cast(game, CHARM, "2 life").life == life + 14


def test_a_copy_has_the_modes_of_the_spell_that_has_resolved():
    game = cast(table(), CHARM, "5 life")
    life = game.life
    fork = sorcery("Fork", "Copy target instant or sorcery spell. You may choose new targets for the copy.")
    assert cast(game, fork, "Charm").life == life + 5


def test_the_hordes_copy_has_the_modes_of_its_spell():
    curse = sorcery("Curse", "Choose one —\n• Each opponent loses 1 life.\n• Each opponent loses 4 life.")
    for seed in range(6):
        game = Table("gargoyle", ECHO, curse, REST, seed=seed, flips=1, flips_per_hero=0).put("top 1")
        life = game.life
        assert life - game.until("heroes").life in (2, 8)


def test_a_lone_attacker_has_no_other_attacker_to_target():
    text = "Whenever this creature attacks, another target attacking creature gets +2/+2 until end of turn."
    assert not play(cast(table(), creature("Rider", "3/3", text)), say.attack("Rider")).todo
    assert play(cast(table(), creature("Rider", "3/3", text)), say.attack("Rider", 2)).todo


def test_an_order_names_a_counter_of_any_kind():
    game = cast(table(), sorcery("Sap", "Remove a counter from a creature you control."))
    assert game.todo == [(1, "remove a counter from a creature")]


def test_an_aura_that_serves_on_a_foe_is_offered_both_sides():
    text = "Enchant creature\nEnchanted creature gets +3/+3 and can't attack you or planeswalkers you control."
    vow = card("Vow", "Enchantment — Aura", text=text)
    assert cast(cast(table(), BEAR), vow, "Giant").sizes("Zombie Giant") == {(8, 8): 1}
    assert mine(cast(cast(table(), BEAR), vow, "heroes' cards", "Bear"), "Bear").power == 5


def test_a_heros_declared_land_is_untapped_and_sacrificed():
    game = cast(table(), card("Ravine", "Land", text="This land enters tapped."))
    assert not mine(cast(game, sorcery("Thaw", "Untap all lands you control.")), "Ravine").tapped
    assert not game.todo
    assert not cast(game, sorcery("Plough", "Sacrifice a land."), "Ravine").declared


def test_the_rest_of_what_a_hero_looked_at_draws_no_order():
    text = (
        "When this creature enters, look at the top two cards of your library. "
        "Put one of them into your hand and the other on the bottom of your library."
    )
    assert not cast(table(), creature("Oracle", "1/3", text)).todo


def test_a_class_gains_its_levels_in_order_and_not_by_proliferating():
    text = "{1}: Level 2\nCreatures you control get +1/+1.\n{2}: Level 3\nCreatures you control get +2/+2."
    game = cast(cast(table(), BEAR), card("Talent", "Enchantment — Class", text=text))

    def power_after(ability):
        return mine(play(game, say.activate(mine(game, "Talent").serial, ability)), "Bear").power

    assert [power_after(1), power_after(0), power_after(0)] == [2, 3, 3]
    assert mine(cast(game, sorcery("Spread", "Proliferate.")), "Bear").power == 3
    assert power_after(1) == 5


def test_a_hero_chooses_whether_a_saga_is_proliferated():
    saga = card("Tale", "Enchantment — Saga", text="I — You gain 1 life.\nII — You gain 5 life.")
    game, spread = cast(table(), saga), sorcery("Spread", "Proliferate.")
    life = game.life
    assert cast(game, spread, 0).life == life
    assert cast(game, spread, 1).life == life + 5


def test_a_combat_trigger_counts_what_was_cast_before_the_attack():
    text = "At the beginning of combat on your turn, double the power of each creature you control until end of turn."
    game = cast(cast(table(), BEAR), enchantment("Growth", text)).until("heroes")
    cast(game, sorcery("Pump", "Target creature gets +3/+3 until end of turn."), target="Bear")
    assert mine(play(game, say.attack("Bear")), "Bear").power == 10


def test_a_counted_size_is_asked_before_the_creature_is_sacrificed():
    crawler = creature(
        "Crawler", "*/*", "Crawler's power and toughness are each equal to the number of cards in your hand."
    )
    altar = enchantment("Altar", "Sacrifice a creature: You gain life equal to the sacrificed creature's power.")
    game = cast(cast(table(), crawler), altar)
    life = game.life
    assert play(game, say.activate(mine(game, "Altar").serial, 0), "Crawler", 7).life == life + 7


def test_a_hero_pays_for_their_own_card_by_default():
    spire = card("Spire", "Land", text="When this land enters, sacrifice it unless you pay {1}.")
    assert cast(table(), spire, None).declared == ["Spire"]


def test_a_hero_is_asked_once_whether_they_cast_the_card():
    text = (
        "Whenever this creature attacks, you may cast target instant card from your graveyard. "
        "If you cast a spell this way, put a +1/+1 counter on this creature."
    )
    for answer in (0, 1):
        game = play(cast(table(), creature("Baron", "2/2", text)), say.attack("Baron"), answer)
        assert mine(game, "Baron").power == 2 + answer
