"""The targets that a hero types with a card, and which of its effects they are for."""

import pytest

from engine import view
from engine.errors import Ambiguous
from engine.events import Remark
from tests.engine import say
from tests.engine.heroes.helpers import (
    BEAR,
    COSTLY_OGRE,
    KIN,
    OGRE,
    at_forty_life,
    cast,
    casting,
    facing,
    facing_three_zombies,
    flipping,
    mine,
    offered,
    play,
    powers,
    settle,
    settled,
    sizes_of,
    with_kin,
)
from tests.engine.table import GIANT, REST, ZOMBIE, Table, card, creature, enchantment, sorcery

BLADE = card("Blade", "Artifact — Equipment", text="Equipped creature gets +2/+0.\nEquip {1}")


def test_a_name_is_not_taken_for_a_misspelt_all():
    assert not isinstance(facing_three_zombies().refuse(say.remove("destroy", "Wall")), Ambiguous)


def test_a_named_target_is_looked_for_on_the_battlefield_before_the_heros_graveyard():
    text = "Choose one —\n• Return target creature card from your graveyard to your hand.\n• Destroy target creature."
    table = at_forty_life(COSTLY_OGRE, COSTLY_OGRE).destroy("Ogre").cast(sorcery("Charm", text), "Ogre", choices=(2,))
    assert not settled(table).number("Ogre")


def test_a_permanent_is_named_as_the_target_of_its_own_trigger():
    snipe = creature("Snipe", "4/4", "When this creature enters, return target nonland permanent to its owner's hand.")
    assert flipping().put("top 1").cast(BEAR).cast(snipe, "Snipe").declared == ["Bear"]


def test_a_hero_who_names_too_few_targets_is_asked_for_the_others():
    table = Table("gargoyle", GIANT, (2, ZOMBIE), REST, fronts=False).put("top 3")
    play(table, casting(sorcery("Cull", "Destroy two target creatures."), "Zombie"), "Zombie 2/2")
    assert [tile.card.name for tile in view.tiles(table.game)] == [GIANT.name]


def test_a_named_target_settles_the_mode():
    abrade = card("Abrade", "Instant", text="Choose one —\n• Destroy target artifact.\n• Destroy target creature.")
    assert flipping().put("top").cast(abrade, "corpse").number("Walking Corpse") == 0


def test_a_heros_card_that_fits_comes_before_a_misspelling_on_the_hordes_side():
    table = Table("gargoyle", GIANT, REST, fronts=False).put("top 1")
    table.cast(creature("Wall of Mud", "0/4", kind="Wall")).cast(sorcery("Kill", "Destroy target creature."), "Wall")
    assert (table.declared, table.number("Zombie Giant")) == ([], 1)


def test_my_means_the_speakers_own_permanent():
    game = Table("gargoyle", GIANT, REST, fronts=False).put("top 1")
    game.cast(creature("Hill Giant", "3/3", kind="Giant")).cast(sorcery("Kill", "Destroy target creature."), "my Giant")
    assert (game.declared, game.number("Zombie Giant")) == ([], 1)


def test_the_measure_of_a_wipe_may_be_the_hordes_creature():
    fell = sorcery("Fell", "Destroy all creatures with power greater than target creature's power.")
    table = facing(creature("Rat", "1/1")).cast(BEAR)
    assert offered(table, fell) == ["A:", "One"]


def test_a_target_is_kept_when_another_is_in_the_heros_graveyard():
    swap = sorcery("Swap", "Destroy target creature. Return target creature card from your graveyard to your hand.")
    game = facing(OGRE, BEAR).cast(swap, "Wolf; Ogre")
    assert (game.number("Ogre"), game.number("Bear")) == (0, 1)


def test_two_targets_can_be_in_two_zones():
    purge = sorcery("Purge", "Exile target creature card from a graveyard. Destroy target creature.")
    game = facing(OGRE, BEAR).destroy("Bear").cast(purge, "Bear; Ogre")
    assert game.zone("graveyard") == ["Ogre"]


def test_a_clone_copies_what_is_typed_even_if_it_has_hexproof():
    mimic = creature("Mimic", "0/0", "You may have this creature enter as a copy of any creature on the battlefield.")
    game = facing(OGRE, creature("Troll", "4/4", "Hexproof")).cast(mimic, "Troll")
    assert [(each.card.name, each.power) for each in view.hero_cards(game.game)] == [("Troll", 4)]


def test_the_target_for_becoming_monstrous_is_typed_with_the_ability():
    text = "{4}: Monstrosity 2.\nWhen this creature becomes monstrous, destroy target creature."
    game = facing(BEAR, OGRE).cast(creature("Hydra", "2/2", text))
    game.do(say.activate(view.hero_cards(game.game)[0].serial, 0, "Ogre"))
    assert (game.number("Ogre"), game.number("Bear")) == (0, 1)


@pytest.mark.parametrize(("words", "short"), [("four", True), ("three", False), ("up to four", False)])
def test_too_few_targets_draw_a_remark(words, short):
    table = facing_three_zombies().cast(
        sorcery("Curse", f"Destroy {words} target creatures."), "2 Zombie, Zombie Giant"
    )
    assert any("and the bot has 3" in each.text for each in table.happened(Remark)) == short


def test_the_targets_typed_with_a_card_go_to_its_cast_trigger():
    titan = creature("Titan", "9/9", "When you cast this spell, exile two target permanents.")
    table = cast(facing(ZOMBIE, GIANT, OGRE), titan, target="Ogre, Zombie Giant")
    assert [tile.card.name for tile in view.tiles(table.game)] == ["Zombie"]


def test_the_horde_counts_among_the_targets_that_settle_x():
    blast = sorcery("Blast", "Blast deals 4 damage to each of X targets.", cost="{X}{R}")
    table = cast(facing(ZOMBIE), blast, target="Zombie, horde")
    assert (table.number("Zombie"), len(table.game.zones.library)) == (0, 36)


def test_a_kick_for_each_typed_target_is_offered():
    text = "When Leaper enters, it deals 2 damage to each of up to X targets, where X is the number of times it was"
    leaper = creature("Leaper", "2/2", f"Multikicker {{2}}\n{text} kicked.")
    assert [each.default for each in settle(facing(ZOMBIE).cast(leaper, "Zombie, horde"))] == [2]


def test_an_older_cards_trigger_does_not_take_the_target_named_with_a_creature():
    surge = enchantment("Surge", "Whenever a creature you control enters, Surge deals 1 damage to any target.")
    slayer = creature("Slayer", "1/1", "When this creature enters, destroy target creature.")
    table = cast(facing(ZOMBIE, OGRE).cast(surge), slayer, "The Horde", target="Ogre")
    assert (table.number("Ogre"), table.number("Zombie")) == (0, 1)


def test_the_target_typed_with_a_card_that_was_put_into_play_is_for_its_own_trigger():
    boost = "Whenever another Human you control enters, target creature gets +2/+2 until end of turn."
    king = creature("King", "2/3", boost, "Human")
    jailer = creature("Jailer", "2/2", "When Jailer enters, exile target creature an opponent controls.", "Human")
    table = facing(OGRE, ZOMBIE).cast(king)
    cast(table, sorcery("Raise", "Return target creature card from your graveyard to the battlefield tapped."))
    cast(table, jailer, "Yes", "King", target="Ogre")
    assert (table.number("Ogre"), sizes_of(table, "King")) == (0, [(4, 5)])


def test_typed_targets_settle_the_modes():
    board = (card("Rock", "Artifact"), card("Glow", "Enchantment"))
    modes = "• Destroy target artifact.\n• Destroy target enchantment."
    both = f"Choose one —\n{modes}\n• Destroy target artifact and target enchantment."
    for text in (both, f"Choose one or both —\n{modes}"):
        assert not cast(facing(*board), sorcery("Breach", text), target="Rock, Glow").game.zones.battlefield
    text = "Choose three. You may choose the same mode more than once.\n"
    text += "• Return target creature to its owner's hand.\n• You gain 1 life."
    table = cast(at_forty_life(BEAR, OGRE, KIN), sorcery("Flow", text), target="Bear, Ogre")
    assert (table.life, sorted(table.zone("hand"))) == (41, ["Bear", "Ogre"])


def test_a_typed_target_makes_bestow_the_likely_answer():
    nymph = card("Nymph", "Enchantment Creature — Nymph", "1/1", "Bestow {2}\nEnchanted creature gets +1/+1.")
    assert powers(settled(with_kin().cast(nymph, "Kin")))["Kin"] == 4
    assert powers(settled(with_kin().cast(nymph))) == {"Kin": 3, "Nymph": 1}


def test_heads_and_tails_share_a_target():
    text = "Flip a coin. If it comes up heads, destroy target creature. If it comes up tails, tap that creature."
    tables = [cast(facing(OGRE, seed=seed), sorcery("Toss", text), target="Ogre") for seed in range(6)]
    assert {tuple(tile.tapped for tile in table.tiles("Ogre")) for table in tables} == {(), (True,)}


def test_a_name_that_both_sides_have_is_the_heros_own_creature_for_equip():
    table = cast(cast(facing(BEAR), BEAR), BLADE)
    settle(table.do(say.activate(mine(table, "Blade").serial, 0, "Bear")))
    assert sizes_of(table, "Bear") == [(4, 2)]


def test_a_fight_with_only_the_foe_typed_asks_for_the_fighter():
    prey = sorcery("Prey", "Target creature you control fights target creature you don't control.")
    assert not cast(with_kin(), prey, "Kin", target="Zombie").tiles("Zombie")
    assert not cast(facing(OGRE), prey, 5, target="Ogre").tiles("Ogre")


def test_typing_a_later_target_of_a_list_leaves_the_earlier_ones_to_choose():
    ruin = sorcery("Ruin", "Destroy target artifact, target creature, and target land.")
    table = cast(facing(OGRE, card("Rock", "Artifact")), ruin, "Rock", target="Ogre")
    assert not view.tiles(table.game)
