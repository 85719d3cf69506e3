"""Less common triggers, static abilities and costs, each played with a made-up card."""

import pytest

from engine import actions as do
from engine import view
from engine.errors import Ambiguous
from tests.engine import say
from tests.engine.oracle.test_hero_cards import BEAR, LIFE, ZAP, cast, mine, pick, read, settle, sizes, table
from tests.engine.table import CORPSE, REST, ZOMBIE, Table, card, creature, enchantment, sorcery

BLANKS = (40, sorcery("Blank", ""))
CUB = creature("Cub", "1/1", kind="Cat")
MAGE = creature(
    "Mage",
    "2/2",
    "Kicker {W} and/or {B}\n"
    "When Mage enters, if it was kicked with its {W} kicker, you gain 1 life.\n"
    "When Mage enters, if it was kicked with its {B} kicker, you gain 10 life.\n"
    "When Mage enters, if it was kicked twice, you gain 100 life.",
)


def library(game):
    return len(game.game.zones.library)


def use(game, name, target=""):
    return say.activate(mine(game, name)[0].serial, 0, target)


@pytest.mark.parametrize(("kicks", "gained"), [(0, 0), (2, 111)])
def test_a_hero_who_pays_both_kickers_or_neither_is_asked_no_more(kicks, gained):
    game = table().cast(MAGE).next(kicks)
    assert (game.life, game.game.asking.question) == (LIFE + gained, None)


def test_a_hero_says_which_of_two_kickers_they_paid():
    game = table().cast(MAGE).next(1)
    while question := game.game.asking.question:
        game.next(int("{B} kicker?" in question.text))
    assert game.life == LIFE + 10


@pytest.mark.parametrize(("wording", "giants"), [("or less", 1), ("creatures.", 0)])
def test_a_hero_chooses_whether_to_cleave(wording, giants):
    purge = sorcery("Purge", "Cleave {4}{W}\nDestroy all creatures [with power 2 or less].")
    game = pick(table(), cast(purge), wording)
    assert (game.number("Zombie"), game.number("Zombie Giant")) == (0, giants)


def test_a_heros_copy_keeps_the_ability_that_made_it():
    mimic = creature("Mimic", "0/1", "{1}: Mimic becomes a copy of target creature, except it has this ability.")
    game = table().cast(mimic)
    game.do(use(game, "Mimic", "Zombie Giant"))
    assert sizes(game, "Zombie Giant") == [(5, 5)]
    game.cast(BEAR).do(use(game, "Zombie Giant", "Bear"))
    assert sizes(game, "Bear") == [(2, 2), (2, 2)]


@pytest.mark.parametrize("model", ["land", "creature card in your graveyard"])
def test_a_copy_of_a_card_that_the_bot_cannot_see_is_by_hand(model):
    assert read(f"{{1}}: Test becomes a copy of target {model}, except it has this ability.", "Creature").by_hand


def test_a_heros_card_that_returns_with_a_finality_counter_does_not_die_again():
    text = "{2}: Return this card from your graveyard to the battlefield with a finality counter on it."
    mourner = creature("Mourner", "0/1", "Whenever another creature you control dies, you gain 1 life.")
    for way, gained in (("finality", 0), ("Cast it", 1)):
        game = pick(table().cast(mourner), cast(creature("Wurm", "5/5", text)), way)
        assert game.do(do.LeftPlay(mine(game, "Wurm")[0].serial, died=True)).life == LIFE + gained


def test_a_card_that_enters_in_place_of_a_discard_is_not_cast():
    text = (
        "If a spell or ability an opponent controls causes you to discard this card, put it onto the battlefield "
        "instead of putting it into your graveyard."
    )
    study = enchantment("Study", "Whenever you cast a spell, you gain 1 life.")
    for way, gained in (("discard", 0), ("Cast it", 1)):
        game = pick(table().cast(study), cast(creature("Baloth", "4/4", text)), way)
        assert (game.life, sizes(game, "Baloth")) == (LIFE + gained, [(4, 4)])


def test_a_heros_spells_have_lifelink_but_their_creatures_do_not():
    game = table().cast(creature("Monk", "2/2", "Instant and sorcery spells you control have lifelink.")).cast(ZAP)
    assert game.life == LIFE + 2
    assert game.cast(ZAP, hero=1).do(say.attack("Monk")).life == LIFE + 4


def test_a_heros_spells_have_deathtouch():
    prick = sorcery("Prick", "Prick deals 1 damage to target creature.")
    game = table().cast(prick, "Zombie Giant")
    assert game.number("Zombie Giant")
    game.cast(enchantment("Venom", "Instant and sorcery spells you control have deathtouch."))
    assert not game.cast(prick, "Zombie Giant").number("Zombie Giant")


def test_the_horde_mills_more_for_an_effect_but_not_for_damage():
    text = "If an opponent would mill one or more cards, they mill that many cards plus four instead."
    game = table().cast(enchantment("Crystal", text)).cast(sorcery("Erode", "Each opponent mills two cards."))
    assert library(game.cast(ZAP)) == 40 - 6 - 2


def test_the_heroes_mill_more_under_the_hordes_card():
    text = "If an opponent would mill one or more cards, they mill twice that many cards instead."
    erode = sorcery("Erode", "Each player mills three cards.")
    game = Table("gargoyle", enchantment("Orator", text), erode, BLANKS).put("top 1").until("reveal").next()
    assert (game.todo, len(game.zone("graveyard"))) == ([(1, "mill six cards")], 3 + 1)
    assert text in [notice.text for notice in view.notices(game.game)]


def test_a_hero_proliferates_by_a_named_card_or_by_a_report():
    game = table().cast(enchantment("Hive", "Whenever you proliferate, you gain 1 life."))
    assert settle(game.cast(sorcery("Spread", "Proliferate."))).life == LIFE + 1
    assert game.do(do.Report("you proliferate")).life == LIFE + 2


@pytest.mark.parametrize("way", ["leaves the battlefield without dying", "dies or is put into exile"])
@pytest.mark.parametrize("answer", [0, 1])
def test_a_hero_says_how_a_creature_left(way, answer):
    game = table().cast(enchantment("Gate", f"Whenever another creature you control {way}, you gain 1 life."))
    game.destroy("Zombie Giant").cast(BEAR).do(do.LeftPlay(mine(game, "Bear")[0].serial))
    assert game.next(answer).life == LIFE + answer


@pytest.mark.parametrize(("source", "gained"), [("", 3), ("of a creature or land ", 1)])
def test_a_hero_sees_the_abilities_that_the_horde_activates(source, gained):
    buried = creature("Ghoul", "1/1", "{1}: Return this card from your graveyard to the battlefield.")
    drain = "{1}: Create a 1/1 black Rat creature token."
    cards = buried, creature("Breeder", "0/1", drain), card("Nest", "Artifact", text=drain), BLANKS
    text = f"Whenever an opponent activates an ability {source}that isn't a mana ability, you gain 1 life."
    game = Table("gargoyle", *cards, activations=True).mill(1).put("top 2").cast(enchantment("Watch", text))
    assert game.until("attack").life == LIFE + gained


RALLY = enchantment(
    "Rally",
    "Whenever a player attacks one of your opponents, that attacking player creates a tapped 2/1 white Inkling "
    "creature token that's attacking that opponent.",
)


def test_the_horde_gets_the_reward_for_each_hero_whom_it_attacks():
    game = Table("gargoyle", RALLY, (3, ZOMBIE), BLANKS, heroes=2).put("top 4").cast(BEAR).do(say.attack("Bear"))
    assert not mine(game, "Inkling") and not game.number("Inkling")
    assert game.until("attack").fronts("Inkling") == {1: 1, 2: 1}


def test_each_hero_who_attacks_gets_a_token_that_deals_its_damage():
    game = Table("gargoyle", BLANKS, heroes=3).cast(RALLY).cast(BEAR, hero=2).cast(CUB, hero=3)
    assert library(settle(game.do(say.attack("Bear; Cub")))) == 40 - (2 + 2) - (1 + 2)
    assert sorted(each.hero for each in mine(game, "Inkling")) == [2, 3]


def test_the_hordes_first_loss_of_life_in_its_own_turn():
    text = (
        "Whenever an opponent loses life for the first time during each of their turns, put a +1/+1 counter on Fiend."
    )
    game = table().cast(creature("Fiend", "1/1", text)).cast(ZAP)
    assert sizes(game, "Fiend") == [(1, 1)]
    assert sizes(game.until("attack").cast(ZAP).cast(ZAP), "Fiend") == [(2, 2)]


@pytest.mark.parametrize("when", ["each turn", "during each of their turns"])
def test_each_hero_has_a_first_loss_of_life_of_their_own(when):
    text = f"Whenever an opponent loses life for the first time {when}, put a +1/+1 counter on Fiend."
    game = Table("gargoyle", creature("Fiend", "1/1", text), BLANKS, heroes=3).put("top 1")
    for hero in (1, 1, 2):
        settle(game.cast(sorcery("Pain", "You lose 1 life."), hero=hero))
    assert game.sizes("Fiend") == {(3, 3): 1}
    assert settle(game.cast(sorcery("Plague", "Each player loses 1 life."))).sizes("Fiend") == {(4, 4): 1}


def test_each_hero_has_a_first_spell_of_their_own():
    text = "Whenever an opponent casts a spell for the first time each turn, that player loses 1 life."
    game = Table("gargoyle", enchantment("Toll", text), BLANKS, heroes=2).put("top 1")
    for hero in (1, 1, 2, 2):
        settle(game.cast(sorcery("Blank", ""), hero=hero))
    assert game.life == 60 - 2


def test_counters_are_removed_from_among_a_heros_creatures():
    text = (
        "Sage enters with a +1/+1 counter on it.\n"
        "Remove two +1/+1 counters from among creatures you control: You gain 3 life."
    )
    game = table().cast(creature("Sage", "1/1", text))
    game.cast(creature("Pupil", "2/2", "Pupil enters with a +1/+1 counter on it."))
    action = use(game, "Sage")
    for name in ("Sage", "Pupil"):
        options = game.refuse(action, Ambiguous).options
        action = next(chosen for label, chosen in options if name in label)
    game.do(action)
    assert (sizes(game, "Sage"), sizes(game, "Pupil"), game.life) == ([(1, 1)], [(2, 2)], LIFE + 3)


@pytest.mark.parametrize(
    ("text", "support"),
    [
        ("As long as Test attacked this turn, you may play the top card of your library.", "auto"),
        ("As long as Test attacked this turn, you may play the top card of an opponent's library.", "manual"),
        ("You may plot nonland cards from the top of your library.", "auto"),
        ("Whenever another Phoenix you control dies, you may cast this card from your graveyard.", "auto"),
    ],
)
def test_a_hero_sees_to_when_their_own_cards_may_be_played(text, support):
    assert read(text, "Creature").support == support


def test_a_keyword_narrows_only_the_card_that_it_follows():
    text = "Return all Elf cards or cards with freerunning from your graveyard to the battlefield."
    cards = creature("Elf", "1/1", kind="Elf"), creature("Runner", "1/1", "Freerunning {B}"), CORPSE
    game = Table("gargoyle", *cards, sorcery("Call", text), BLANKS).mill(3).until("attack")
    assert {tile.card.name for tile in view.tiles(game.game)} == {"Elf", "Runner"}


def test_keywords_of_any_kind_can_be_alternatives():
    lord = enchantment("Lord", "Creatures you control with flash or flying get +1/+1.")
    cards = creature("Quick", "1/1", "Flash"), creature("Bat", "1/1", "Flying"), CORPSE
    game = Table("gargoyle", lord, *cards, REST).put("top 4")
    assert [game.sizes(name) for name in ("Quick", "Bat", "Walking Corpse")] == [{(2, 2): 1}] * 3


def test_the_horde_keeps_within_a_total_among_the_cards_that_it_looks_at():
    text = (
        "Look at the top three cards of your library. Put any number of creature cards with total mana value 5 or "
        "less from among them onto the battlefield. Put the rest on the bottom of your library in a random order."
    )
    game = Table("gargoyle", sorcery("Dawn", text), (3, CORPSE), BLANKS).until("attack")
    assert game.number("Walking Corpse") == 2


@pytest.mark.parametrize("how", ["destroy", "bounce"])
def test_a_creature_can_be_given_exile_as_its_only_way_out(how):
    text = (
        "Return target creature card from your graveyard to the battlefield. "
        'It gains "If this creature would leave the battlefield, exile it instead of putting it anywhere else."'
    )
    game = Table("gargoyle", CORPSE, sorcery("Raise", text), BLANKS).mill(1).until("attack")
    assert "Walking Corpse" in game.do(say.remove(how, "Walking Corpse")).zone("exile")


def test_a_granted_ability_can_quote_another():
    egg = 'Creatures you control have "When this creature dies, create a 2/2 red Dragon creature token with flying and '
    egg += "'When this token enters, each opponent loses 3 life.'\""
    game = Table("gargoyle", enchantment("Nest", egg), CORPSE, BLANKS).put("top 2").destroy("Walking Corpse")
    assert (settle(game).number("Dragon"), game.life) == (1, LIFE - 3)


def test_the_haste_that_a_ruleset_gives_counts_for_the_cards_of_both_sides():
    lash = enchantment("Lash", "Creatures you control with flash or haste get +1/+1.")
    game = Table("gargoyle", lash, ZOMBIE, BLANKS).put("top 2").cast(BEAR)
    assert game.sizes("Zombie") == {(3, 3): 1}
    assert game.configure("haste", "off").sizes("Zombie") == {(2, 2): 1}
    settle(game.configure("haste", "on").cast(sorcery("Trip", "Destroy all creatures with haste.")))
    assert (game.number("Zombie"), game.declared) == (0, ["Bear"])
