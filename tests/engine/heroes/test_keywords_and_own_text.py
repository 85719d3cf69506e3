"""Heroes' cards that rest on reports, questions, their own cards and the keywords of recent sets."""

import pytest

from engine import actions as do
from engine import oracle, view
from engine.errors import Ambiguous
from tests.engine import say
from tests.engine.table import REST, ZOMBIE, Table, card, creature, sorcery

KIN = creature("Kin", "3/3", kind="Human")
BLADE = card("Blade", "Artifact — Equipment", text="Equipped creature gets +2/+0.\nEquip {1}")
KILL = sorcery("Kill", "Destroy target creature.")
BEAR = "create a 2/2 green Bear creature token"


def start():
    return Table("gargoyle", ZOMBIE, REST, fronts=False, life=100).put("top 1")


def settle(table, *answers):
    """Gives these answers and then the defaults, and returns the questions."""
    asked, answers = [], list(answers)
    while (question := table.game.asking.question) or table.game.stack.items:
        asked += [question.text] if question else []
        answer = answers.pop(0) if question and answers else None
        table.do(say.lost(answer)) if isinstance(answer, str) else table.next(answer)
    return asked


def mine(table, name):
    return [each for each in view.hero_cards(table.game) if each.card.name == name]


def use(table, name, ability=0, target=""):
    return table.do(say.activate(mine(table, name)[0].serial, ability, target))


def use_mode(table, name, mode):
    asked = table.refuse(say.activate(mine(table, name)[0].serial, 0), Ambiguous)
    return table.do(next(action for label, action in asked.options if mode in label))


def dealt(table, attackers, *answers):
    before = len(table.game.zones.library)
    settle(table.do(say.attack(attackers)), *answers)
    return before - len(table.game.zones.library)


def relic(text):
    return card("Relic", "Artifact", text=text)


@pytest.mark.parametrize(
    "text",
    [
        "Activated abilities of Elves you control cost {2} less to activate.",
        "Equipment you control have equip {0}.",
        "Creature cards in your graveyard have dredge 1.",
        "Whenever you tap an Elf for mana, add one mana of any type that permanent produced.",
        "{T}: Choose a color. Add one mana of that color for each Elf you control.",
        "{T}: Search your library for a card named Odd Thing, reveal it, put it into your hand, then shuffle.",
        "{T}: Put a card you own from outside the game into your hand.",
        "{T}: Exile target instant card from your graveyard. Copy it. You may cast the copy.",
    ],
)
def test_a_heros_own_business_is_auto_and_draws_no_order(text):
    assert oracle.read(relic(text), hero=True).support == "auto"
    table = start().cast(relic(text))
    assert not settle(table)
    assert not table.todo


@pytest.mark.parametrize(
    "text",
    [
        "Spells you cast cost {1} less to cast and can't be the target of anything odd.",
        "Activated abilities of creatures your opponents control cost {2} less to activate.",
        "Creature cards in your graveyard have encore {2}.",
        "{T}: Search your library for a card named Odd Thing and merge it with target creature.",
        "{T}: Exile target instant card from an opponent's graveyard. Copy it. You may cast the copy.",
        f"At the beginning of your upkeep, if this card is the oddest card in your graveyard, {BEAR}.",
        "Whenever a creature you control explores, it deals 1 damage to each opponent.",
        "At the beginning of your upkeep, manifest the top card of target opponent's library.",
    ],
)
def test_like_words_that_do_more_are_left_by_hand(text):
    assert oracle.read(relic(text), hero=True).by_hand


def test_a_search_by_any_description_draws_an_order_if_the_card_enters():
    text = "Search your library for a card that could enchant an Elf, put it onto the battlefield, then shuffle."
    assert len(start().cast(sorcery("Find", text)).todo) == 1


@pytest.mark.parametrize(
    "event", ["a creature you control connives", "the Ring tempts you", "you roll one or more dice"]
)
def test_an_unseen_deed_waits_for_a_report(event):
    table = start().cast(relic(f"Whenever {event}, {BEAR}."))
    assert not mine(table, "Bear")
    settle(table.do(do.Report(event)))
    assert mine(table, "Bear")


@pytest.mark.parametrize("answer", [0, 1])
def test_a_spell_that_the_bot_cannot_judge_is_asked_about(answer):
    table = start().cast(relic(f"Whenever you cast a spell other than your first spell each turn, {BEAR}."))
    settle(table.cast(KIN), answer)
    assert len(mine(table, "Bear")) == answer


@pytest.mark.parametrize("answer", [0, 1])
def test_a_condition_on_a_card_of_the_heros_is_asked(answer):
    table = start().cast(relic(f"{{T}}, Discard a card: Draw a card. If the discarded card was an Elf card, {BEAR}."))
    settle(use(table, "Relic"), answer)
    assert len(mine(table, "Bear")) == answer


@pytest.mark.parametrize(("answer", "damage"), [(0, 1), (1, 4)])
def test_max_speed_is_asked(answer, damage):
    table = start().cast(creature("Racer", "1/1", "Start your engines!\nMax speed — This creature gets +3/+0."))
    assert dealt(table, "Racer", answer) == damage


@pytest.mark.parametrize("power", [0, 3])
def test_enlist_adds_the_power_that_the_hero_gives(power):
    assert dealt(start().cast(creature("Sergeant", "1/1", "Enlist")), "Sergeant", power) == 1 + power


@pytest.mark.parametrize("promised", [0, 1])
def test_a_promised_gift_goes_to_the_horde(promised):
    table = start().cast(sorcery("Present", "Gift a tapped Fish\nYou gain 1 life."))
    settle(table, promised)
    assert table.number("Fish") == promised


def test_a_spacecraft_is_a_creature_only_with_enough_counters():
    table = start().cast(card("Ship", "Artifact — Spacecraft", "4/4", "Station\n5+ | Flying"))
    settle(use(table, "Ship"), 4)
    table.refuse(say.attack("Ship"))
    settle(use(table, "Ship"), 1)
    assert dealt(table, "Ship") == 4


def test_an_impending_card_is_no_creature_until_its_counters_are_gone():
    table = start().cast(card("Doom", "Enchantment Creature — Horror", "5/5", "Impending 1—{B}"))
    settle(table, 1)
    table.refuse(say.attack("Doom"))
    assert dealt(table.until("reveal").until("heroes"), "Doom") == 5


def test_a_reconfigured_creature_is_only_equipment_while_it_is_attached():
    text = "Equipped creature gets +2/+0.\nReconfigure {1}"
    table = start().cast(KIN).cast(card("Gear", "Artifact Creature — Equipment Rat", "1/1", text))
    settle(use(table, "Gear", 0, "Kin"))
    table.refuse(say.attack("Gear"))
    assert dealt(table, "Kin") == 5
    settle(use(table, "Gear", 1))
    assert dealt(table, "Gear") == 1


def test_a_class_does_what_it_says_on_reaching_a_level_only_once():
    text = f"{{1}}: Level 2\nWhen this Class becomes level 2, {BEAR}."
    table = start().cast(card("Lesson", "Enchantment — Class", text=text))
    settle(use(table, "Lesson"))
    settle(use(table, "Lesson"))
    assert table.declared.count("Bear") == 1
    assert dealt(table, "Bear") == 2


@pytest.mark.parametrize(("answers", "damage"), [((0,), 3), ((1, 1), 5)])
def test_a_hero_chooses_whether_to_pair(answers, damage):
    text = "Soulbond\nAs long as this creature is paired with another creature, each of those creatures gets +2/+2."
    table = start().cast(KIN).cast(creature("Friend", "1/1", text))
    settle(table, *answers)
    assert dealt(table, "Kin") == damage


def test_a_second_role_takes_the_place_of_the_first():
    crown = sorcery("Crown", "Create a Monster Role token attached to target creature you control.")
    table = start().cast(KIN).cast(crown, "Kin")
    assert not table.todo
    assert dealt(table.cast(crown, "Kin"), "Kin") == 4


def test_a_heros_vehicle_token_can_be_crewed():
    table = start().cast(sorcery("Build", "Create a 3/2 colorless Vehicle artifact token with crew 1."))
    table.refuse(say.attack("Vehicle"))
    settle(use(table, "Vehicle"))
    assert dealt(table, "Vehicle") == 3


def test_a_hero_attaches_equipment_of_their_choice():
    text = "When this creature enters, you may attach an Equipment you control to it."
    table = start().cast(BLADE).cast(creature("Squire", "1/1", text))
    settle(table)
    assert dealt(table, "Squire") == 3


def test_counters_are_kept_from_a_dead_creature_and_moved_on():
    text = (
        "Whenever a creature you control dies, if it had counters on it, put those counters on this artifact.\n"
        "{1}: Move all counters from this artifact onto target creature."
    )
    grown = creature("Grown", "1/1", "This creature enters with two +1/+1 counters on it.")
    table = start().cast(relic(text)).cast(KIN).cast(grown).cast(KILL, "Grown")
    settle(table)
    settle(use(table, "Relic", 0, "Kin"))
    settle(use(table, "Relic", 0, "Kin"))
    assert dealt(table, "Kin") == 5


def test_no_counter_is_moved_from_a_creature_without_one():
    text = "{1}: Move a +1/+1 counter from target creature you control onto this creature."
    table = start().cast(KIN).cast(creature("Taker", "1/1", text))
    settle(use(table, "Taker", 0, "Kin"))
    assert dealt(table, "Taker") == 1


def test_a_heros_creature_triggers_as_it_untaps():
    table = start().cast(creature("Muse", "1/1", f"Whenever this creature becomes untapped, {BEAR}."))
    assert not mine(table.until("reveal").until("heroes"), "Bear")
    dealt(table, "Muse")
    settle(table.until("reveal").until("heroes"))
    assert mine(table, "Bear")


def test_a_heros_earthbent_land_attacks():
    table = start().cast(creature("Bender", "1/1", "{1}: Earthbend 3."))
    settle(use_mode(table, "Bender", "not a creature"))
    settle(use(table, "Bender", 0, "Land"))
    assert dealt(table, "Land") == 6


def test_a_hero_with_the_initiative_says_which_room_they_reach_in_each_upkeep():
    table = Table("gargoyle", (40, creature("Wall", "0/1", "Defender")), fronts=False)
    table.cast(creature("Scout", "1/1", "{1}: You take the initiative."))
    settle(use_mode(table, "Scout", "Catacombs"))
    assert table.declared.count("Skeleton") == 1
    table.until("reveal")
    while not table.game.asking.question:
        table.next()
    before = len(table.game.zones.library)
    settle(table, 3)
    assert before - len(table.game.zones.library) == 5


def test_the_horde_manifests_for_a_heros_spell():
    text = "Exile target creature. Its controller manifests the top card of their library."
    table = start().cast(sorcery("Shift", text), "Zombie")
    assert table.sizes("Face-down creature") == {(2, 2): 1}
