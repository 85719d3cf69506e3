"""Descriptions, amounts and pronouns that rest on other objects, each played on a made-up card."""

import pytest
from msgspec.structs import replace

from engine import oracle
from tests.engine import say
from tests.engine.oracle.test_effects_played import game, resolved
from tests.engine.table import CORPSE, GIANT, ZOMBIE, card, creature, enchantment, sorcery

SCRAPPER = creature(
    "Scrapper", "1/5", "Whenever this creature becomes blocked, it deals 1 damage to each creature blocking it."
)


def blocked(table, blocks):
    return table.until("attack").block(blocks).next()


def test_only_its_own_blockers_are_blocking_it():
    table = game(SCRAPPER, creature("Lump", "0/5"), play=2).do(say.declare("2/1, 3/1"))
    assert blocked(table, "scrapper by 2/1, lump by 3/1").declared == ["3/1"]


def test_each_of_a_group_hits_its_own_blocker_once():
    table = game((2, creature("Scrapper", "0/5", SCRAPPER.text)), play=2).do(say.declare("2/1, 3/2"))
    assert blocked(table, "scrapper by 2/1, scrapper by 3/2").declared == ["3/2"]


def test_a_creature_that_died_still_knows_its_blocker():
    martyr = creature("Martyr", "0/1", "When this creature dies, destroy all creatures blocking or blocked by it.")
    table = game(martyr, play=1).do(say.declare("4/4, 5/5"))
    assert blocked(table, "martyr by 4/4").declared == ["5/5"] and not table.todo


def test_a_heros_blocker_knows_what_it_blocks():
    text = "When this creature dies, destroy all creatures blocking or blocked by it."
    table = game(GIANT, ZOMBIE, play=2).cast(creature("Martyr", "0/1", text, kind="Human"))
    blocked(table, "giant by martyr")
    assert (table.number("Zombie Giant"), table.number("Zombie")) == (0, 1)


def test_damage_from_its_blockers_is_prevented():
    text = "Prevent all combat damage that would be dealt to this creature by creatures blocking it."
    assert blocked(game(creature("Cart", "1/1", text), play=1), "cart by 4/4").number("Cart") == 1


def test_its_blocker_gains_an_ability():
    text = "Creatures blocking or blocked by this creature have lifelink."
    assert blocked(game(creature("Giver", "1/6", text), play=1), "giver by 4/4").life == 44


def test_attacking_that_player_leaves_out_other_fronts():
    text = (
        "Whenever this creature attacks, other creatures you control attacking that player get +2/+0 until end of turn."
    )
    table = game(creature("King", "1/1", text), (3, ZOMBIE), play=4, heroes=2).until("attack")
    assert table.sizes("Zombie") == {(4, 2): 1, (2, 2): 2}


def test_not_named_leaves_out_its_namesakes():
    purger = creature("Purger", "1/1", "When this creature dies, destroy all creatures not named Purger.")
    table = game((2, purger), ZOMBIE, play=3).destroy("1 purger")
    assert (table.number("Purger"), table.number("Zombie")) == (1, 0)
    assert table.todo[0][1].lower() == "destroy all creatures not named purger"


def test_two_lists_of_alternatives_both_apply():
    spell = sorcery("Purge", "Destroy each creature or artifact that's green or white.")
    things = (creature("Elf", "1/1", colors="green"), enchantment("Vine", "", colors="green"), ZOMBIE)
    table = resolved(*things, spell, play=3)
    assert [table.number(name) for name in ("Elf", "Vine", "Zombie")] == [0, 1, 1]


@pytest.mark.parametrize(("kind", "size"), [("Zombie", (4, 4)), ("Elf", (2, 2))])
def test_a_boost_may_depend_on_its_target(kind, size):
    spell = sorcery("Urge", "Target creature you control gets +2/+2 until end of turn if it's a Zombie.")
    assert resolved(creature("Body", "2/2", kind=kind), spell, play=1).sizes("Body") == {size: 1}


def test_a_count_of_what_was_moved_survives_the_next_target():
    text = (
        "Exile all cards from your graveyard. When one or more creature cards are exiled this way, "
        "put that many +1/+1 counters on target creature you control."
    )
    table = game(GIANT, (2, ZOMBIE), card("Stone", "Artifact"), sorcery("Feast", text), play=1, buried=3)
    assert table.until("reveal").next().sizes("Zombie Giant") == {(7, 7): 1}


def test_a_card_that_is_of_both_kinds_is_returned_once():
    text = "Return an artifact card and a creature card from your graveyard to the battlefield."
    table = resolved(card("Golem", "Artifact Creature — Golem", "1/1"), sorcery("Salvage", text), buried=1)
    assert table.number("Golem") == 1


def test_an_artifact_becomes_a_creature_the_size_of_its_cost():
    size = "an artifact creature with power and toughness each equal to its mana value"
    spell = sorcery("Touch", f"Target noncreature artifact becomes {size} until end of turn.")
    assert resolved(card("Anvil", "Artifact", value=3), spell, play=1).sizes("Anvil") == {(3, 3): 1}
    assert oracle.read(enchantment("March", f"Each noncreature artifact is {size}.")).by_hand


def test_an_incubator_transforms_once():
    table = resolved(sorcery("Hatch", "Incubate 2, then transform all Incubator tokens you control."))
    assert table.sizes("Incubator") == {(2, 2): 1}


def test_the_controller_of_a_spell_that_targets_is_not_that_of_its_target():
    text = (
        "Enchant creature\nWhenever enchanted creature becomes the target of a spell or ability, "
        "that spell or ability's controller gains control of that creature."
    )
    table = resolved(GIANT, card("Doubt", "Enchantment — Aura", text=text), play=1).until("heroes")
    assert table.cast(sorcery("Poke", "Tap target creature."), "giant").declared == ["Zombie Giant"]


def test_two_words_for_one_object_are_no_difference():
    text = (
        "Whenever you cast a spell, exile the top card of your library. You gain life equal to the difference between "
        "that spell's mana value and that card's mana value."
    )
    assert oracle.read(enchantment("Scales", text)).by_hand


@pytest.mark.parametrize(("kind", "size"), [("creature", (6, 6)), ("land", (5, 5))])
def test_an_aura_returns_attached_to_what_it_can_enchant(kind, size):
    text = (
        f"Enchant {kind}\nEnchanted {kind} gets +1/+1.\n"
        "When a Giant enters, return this card from your graveyard to the battlefield attached to that creature."
    )
    table = resolved(ZOMBIE, card("Fangs", "Enchantment — Aura", text=text), GIANT, play=1, buried=1)
    assert (table.sizes("Zombie Giant"), table.sizes("Zombie")) == ({size: 1}, {(2, 2): 1})
    assert ("Fangs" in table.zone("graveyard")) == (kind == "land")


def test_what_it_devoured_is_counted_by_kind():
    text = "Devour 1\nWhen this creature enters, each opponent loses 1 life for each Giant it devoured."
    table = resolved((2, ZOMBIE), GIANT, creature("Maw", "1/1", text), play=3)
    assert (table.life, table.sizes("Maw")) == (39, {(4, 4): 1})


def test_what_was_returned_is_exiled_if_it_leaves():
    text = (
        "Return target creature card from your graveyard to the battlefield. Exile it at the beginning of the next end "
        "step. If it would leave the battlefield, exile it instead of putting it anywhere else."
    )
    assert resolved(GIANT, sorcery("Encore", text), buried=1).bounce("giant").zone("exile") == ["Zombie Giant"]


@pytest.mark.parametrize(("found", "life"), [(GIANT, 37), (ZOMBIE, 40)])
def test_what_entered_this_way_is_remembered_past_the_rest(found, life):
    text = (
        "Look at the top two cards of your library. You may put a creature card from among them onto the battlefield. "
        "Put the rest on the bottom of your library in a random order. "
        "If you put a Giant onto the battlefield this way, each opponent loses 3 life."
    )
    assert resolved(sorcery("Call", text), found).life == life


def test_x_may_be_defined_in_the_middle_of_a_sentence():
    text = "Mill X cards, where X is the number of creatures you control, and each opponent loses X life."
    assert resolved((2, ZOMBIE), sorcery("Toll", text), play=2).life == 38


def test_a_creature_type_of_your_choice():
    spell = sorcery("Unity", "Creatures of the creature type of your choice get +1/+1 until end of turn.")
    table = resolved((2, ZOMBIE), creature("Elf", "1/1", kind="Elf"), spell, play=3)
    assert (table.sizes("Zombie"), table.sizes("Elf")) == ({(3, 3): 2}, {(1, 1): 1})


def test_a_limit_inside_a_quotation_is_the_granted_abilitys():
    text = (
        'When this creature enters, it gains "Whenever you gain life, draw a card. '
        'This ability triggers only once each turn."'
    )
    (trigger,) = oracle.read(creature("Sage", "1/1", text)).abilities
    assert not trigger.once_a_turn and trigger.effects[0].change.gains[0].once_a_turn


def test_other_leaves_out_the_creature_that_gets_the_bonus():
    text = "Whenever a Giant you control attacks, it gets +1/+1 until end of turn for each other creature you control."
    table = game(enchantment("Banner", text), GIANT, (2, ZOMBIE), play=4).until("attack")
    assert table.sizes("Zombie Giant") == {(7, 7): 1}


def test_those_creatures_are_all_that_got_a_counter():
    text = (
        "Distribute three +1/+1 counters among any number of target creatures you control, "
        "then double the number of +1/+1 counters on each of those creatures."
    )
    table = resolved((3, ZOMBIE), sorcery("Upgrade", text), play=3)
    assert sum((power - 2) * count for (power, _), count in table.sizes("Zombie").items()) == 6


def test_cards_revealed_from_the_hand_are_counted():
    text = (
        "Return all Zombies you control to their owner's hand. Reveal any number of black cards in your hand. "
        "Each opponent loses 1 life for each card revealed this way."
    )
    assert resolved((3, CORPSE), sorcery("Scent", text), play=3).life == 37


def test_for_every_two_rounds_down():
    spell = sorcery("Tithe", "Each opponent loses 1 life for every two creatures you control.")
    assert resolved((5, ZOMBIE), spell, play=5).life == 38


def test_the_sacrifices_of_several_players_are_those_creatures():
    text = "Each player sacrifices a creature. Each opponent loses life equal to the total power of those creatures."
    table = resolved(GIANT, sorcery("Reap", text), play=1)
    while table.game.asking.question:
        table.next(3 if "power" in table.game.asking.question.text else 1)
    assert table.life == 32


def test_a_change_lasts_as_long_as_its_counter():
    text = (
        "Put a feather counter on target creature you control. "
        "That creature has base power and toughness 3/1 for as long as it has a feather counter on it."
    )
    table = resolved(GIANT, sorcery("Plume", text), play=1).until("heroes")
    assert table.sizes("Zombie Giant") == {(3, 1): 1}
    table.cast(sorcery("Pluck", "Remove all counters from target creature."), "giant")
    assert table.sizes("Zombie Giant") == {(5, 5): 1}


def test_a_copy_keeps_its_name_and_the_ability_that_made_it():
    text = (
        "Whenever another creature you control enters, Mimic becomes a copy of that creature, "
        "except its name is Mimic and it has this ability."
    )
    brute = creature("Brute", "4/4", "Whenever Brute attacks, each opponent loses 3 life.")
    table = game(creature("Mimic", "1/1", text), GIANT, brute, play=2)
    assert table.sizes("Mimic") == {(5, 5): 1}
    table.put("top 1").until("attack")
    assert (table.sizes("Mimic"), table.life) == ({(4, 4): 1}, 34)


def test_a_heros_clone_keeps_its_name():
    text = "You may have Mask enter as a copy of any creature on the battlefield, except its name is Mask."
    table = game(GIANT, play=1).cast(creature("Mask", "0/0", text), "giant")
    assert table.declared == ["Mask"]


def test_a_creature_sent_at_a_player_spares_a_planeswalker():
    text = (
        "At the beginning of combat on your turn, choose an opponent at random. "
        "This creature attacks that player this combat if able."
    )
    walker = replace(card("Sage", "Planeswalker — Sage"), loyalty="3")
    table = game(creature("Raver", "5/5", text), play=1).cast(walker).until("attack").until("heroes")
    assert (table.life, table.declared) == (35, ["Sage"])


def test_the_cards_of_a_scry_are_counted():
    text = "Whenever you scry, put a +1/+1 counter on this creature for each card looked at while scrying this way."
    assert resolved(creature("Seer", "1/1", text), sorcery("Peek", "Scry 3."), play=1).sizes("Seer") == {(4, 4): 1}


def test_the_horde_casts_only_from_exiled_cards_of_its_own():
    cast = (
        "At the beginning of your upkeep, you may cast a creature spell from among cards exiled with this enchantment."
    )
    own = enchantment("Vault", f"When this enchantment enters, exile the top card of your library.\n{cast}")
    assert game(own, GIANT, play=1).until("attack").number("Zombie Giant") == 1
    assert oracle.read(enchantment("Jail", f"When this enchantment enters, exile target creature.\n{cast}")).by_hand


def test_a_token_may_be_named_after_its_maker():
    text = "When Slobad dies, create Slobad the Returned, a legendary 5/5 colorless Golem artifact creature token."
    maker = card("Slobad, Tinkerer", "Legendary Creature — Goblin", "1/1", text)
    assert game(maker, play=1).destroy("slobad").number("Slobad the Returned") == 1
