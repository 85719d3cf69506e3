"""The heroes' cards in less usual moments: copies, costs, X, and an attack that is sent in parts."""

from engine import actions as do
from engine import events, oracle
from engine.errors import Ambiguous
from tests.engine import say
from tests.engine.oracle.test_hero_cards import BEAR, LIFE, cast, mine, pick, settle, sizes, table
from tests.engine.table import REST, Table, card, creature, enchantment, sorcery

MOURNER = creature("Mourner", "0/1", "Whenever another creature you control dies, you gain 1 life.")
CUB = creature("Cub", "1/1", kind="Cat")


def test_a_delayed_trigger_remembers_the_creature_that_was_blocked():
    viper = creature("Viper", "1/9", "Whenever Viper blocks a creature, destroy that creature at end of combat.")
    game = table().cast(viper).until("attack").block("Zombie Giant by Viper").next()
    assert not game.number("Zombie Giant")


def test_the_x_of_a_spell_is_part_of_its_mana_value():
    text = "Whenever you cast a sorcery spell, you gain life equal to that spell's mana value."
    flare = sorcery("Flare", "Flare deals X damage to each opponent.", cost="{X}{R}", value=1)
    assert table().cast(enchantment("Study", text)).cast(flare, x=5).life == LIFE + 6


def test_a_copy_keeps_its_target_player():
    harvest = sorcery("Harvest", "When you cast Harvest, copy it.\nTarget player draws a card and loses 1 life.")
    game = table().cast(harvest, "horde")
    assert (game.life, len(game.zone("hand"))) == (LIFE, 2)


def test_a_hero_says_whose_cards_are_counted():
    augur = sorcery("Augury", "You lose X life, where X is the number of creature cards in target player's graveyard.")
    assert pick(table().mill(3), cast(augur), "The Horde").life == LIFE - 3
    assert pick(table().mill(3), cast(augur), "You").next(1).life == LIFE - 1


def test_a_hero_can_choose_any_creature_type():
    text = "As Banner enters, choose a creature type.\nCreatures you control of the chosen type get +1/+1."
    banner = cast(enchantment("Banner", text))
    assert sizes(pick(table().cast(BEAR), banner, "Bear"), "Bear") == [(3, 3)]
    game = table()
    _, pages = game.refuse(banner, Ambiguous).options[-1]
    page = next(
        action for label, action in game.refuse(pages, Ambiguous).options if label[:3] <= "Cat" <= label.split()[-1]
    )
    assert sizes(pick(game, page, "Cat").cast(CUB), "Cub") == [(2, 2)]


def test_a_kicker_that_costs_a_creature_is_paid():
    growth = sorcery("Growth", "Kicker—Sacrifice a creature.\nIf this spell was kicked, you gain 5 life.")
    game = pick(table().cast(MOURNER).cast(BEAR), cast(growth), "Kicked").do(say.lost("Ann: Bear"))
    assert game.life == LIFE + 6


def test_a_loyalty_ability_that_only_adds_mana_can_be_used():
    walker = oracle.read(card("Sage", "Planeswalker", text="+1: Add {R}{R}{R}."), hero=True)
    assert walker.abilities[0].loyalty == 1


def test_the_power_of_a_declared_creature_that_pays_a_cost_is_not_asked():
    text = "Sacrifice another creature: You gain life equal to the sacrificed creature's power."
    game = table().cast(BEAR).cast(creature("Steeper", "1/3", text))
    game.do(say.activate(mine(game, "Steeper")[0].serial, 0)).do(say.lost("Ann: Bear"))
    assert (game.life, game.game.phase) == (LIFE + 2, "heroes")


def test_experience_is_counted():
    text = (
        "Whenever another creature you control dies, you get an experience counter.\n"
        "At the beginning of your end step, you gain 1 life for each experience counter you have."
    )
    game = table().cast(creature("Elder", "3/4", text)).cast(BEAR).cast(CUB)
    for name in ("Bear", "Cub"):
        game.do(do.LeftPlay(mine(game, name)[0].serial, died=True))
    assert game.next().life == LIFE + 2


def test_a_sacrificed_permanent_may_have_been_a_creature():
    game = Table("gargoyle", sorcery("Toll", "Each opponent sacrifices two permanents."), REST).cast(MOURNER)
    life = game.until("question").life
    assert "were creatures" in game.do(say.lost("Ann: 2 other")).game.asking.question.text
    assert game.next(1).life == life + 1


def test_an_attacking_token_is_exiled_as_that_combat_ends():
    text = (
        "Whenever Pirate attacks, create a 2/1 red Monkey creature token that's tapped and attacking. "
        "Exile that token at end of combat."
    )
    assert table().cast(creature("Pirate", "1/3", text)).do(say.attack("Pirate")).declared == ["Pirate"]


def test_an_attack_in_parts_is_one_attack_unless_the_heroes_say_not():
    def in_parts(text):
        return table().cast(enchantment("Drum", text)).cast(BEAR).cast(CUB).do(say.attack("Bear")).do(say.attack("Cub"))

    assert settle(in_parts("Whenever you attack, you gain 1 life.")).life == LIFE + 1
    assert settle(in_parts("Whenever you attack, you gain 1 life."), answer=0).life == LIFE + 2
    assert in_parts("Whenever one or more Cats you control attack, you gain 1 life.").life == LIFE + 1
    exalted = in_parts("Exalted").next()
    assert sizes(exalted, "Cub") == [(1, 1)] and exalted.happened(events.LeftByHand)


def test_a_mentor_that_stays_home_has_no_say_in_an_attack_in_parts():
    game = table().cast(creature("Teacher", "3/3", "Mentor")).cast(BEAR).cast(CUB)
    game.do(say.attack("Bear")).do(say.attack("Cub"))
    assert not game.game.asking.question and not game.happened(events.LeftByHand)
    assert game.do(say.attack("Teacher")).next().happened(events.LeftByHand)


def test_several_targets_are_picked_from_both_sides():
    game = table().cast(BEAR)
    options = game.refuse(cast(sorcery("Hex", "Destroy two target creatures.")), Ambiguous).options
    pick(game, next(action for label, action in options if "Bear" in label), "Giant")
    assert not game.declared and not game.number("Zombie Giant")


def test_an_it_after_adding_mana_is_not_taken_for_a_card_that_the_bot_cannot_see():
    relic = card("Relic", "Artifact", text="{T}: Add {R}. If Relic has been tapped three times, exile it.")
    game = table().cast(relic)
    assert game.do(say.activate(mine(game, "Relic")[0].serial, 0)).happened(events.LeftByHand)
