"""Fine points of Auras, groups, counters and triggers, each on a made-up card."""

from msgspec.structs import replace

from engine import actions as do
from engine import events, view
from tests.engine import say
from tests.engine.table import CORPSE, ZOMBIE, Table, card, creature, enchantment

ROCK = card("Rock", "Artifact")


def board(*cards, then=(), rules="gargoyle", **options):
    table = Table(rules, *cards, *then, (40, ROCK), life=40, life_per_hero=0, **options)
    return table.put(f"top {len(cards)}")


def aura(host):
    back = "When this Aura is put into a graveyard from the battlefield, return it to its owner's hand."
    return card("Spite", "Enchantment — Aura", text=f"Enchant {host}\nEnchanted creature gets +2/+0.\n{back}")


def test_an_aura_with_no_host_of_the_hordes_is_not_given_to_the_heroes():
    table = Table("gargoyle", aura("creature"), (9, ROCK)).until("heroes")
    assert (table.zone("hand"), table.zone("graveyard")) == (["Spite"], [])


def test_an_aura_for_its_own_creature_waits_in_hand():
    table = Table("gargoyle", aura("creature you control"), CORPSE, (9, ROCK)).until("heroes")
    assert table.zone("hand") == ["Spite"]
    assert table.until("attack").sizes("Walking Corpse") == {(4, 2): 1}


def test_an_aura_that_keeps_coming_back_is_cast_from_hand_once_a_turn():
    assert Table("gargoyle", aura("creature you control")).until("heroes").zone("hand") == ["Spite"]


def test_a_blocker_that_the_heroes_have_counted_is_not_counted_again():
    boar = creature("Boar", "2/2", "This creature gets +1/+1 for each creature your opponents control.")
    table = board(boar, ZOMBIE)
    while table.game.phase != "attack":
        table.next(5 if table.game.asking.question else None)
    assert table.block("zombie by 1/5").sizes("Boar") == {(7, 7): 1}
    assert (table.until("heroes").life, table.sizes("Boar")) == (33, {(7, 7): 1})


def test_prevention_for_one_of_a_group_leaves_the_others():
    text = (
        "Whenever this creature attacks, mill a card. If a land card was milled this way, prevent all combat "
        "damage this creature would deal this turn."
    )
    idler = creature("Idler", "4/6", text)
    assert board(idler, idler, then=(ROCK, card("Moor", "Land"), CORPSE)).until("heroes").life == 36


def test_distributed_counters_are_put_on_at_once():
    more = (
        "If one or more +1/+1 counters would be put on a creature you control, that many plus one +1/+1 counters "
        "are put on it instead."
    )
    text = (
        "When this creature enters, distribute three +1/+1 counters among one, two, or three target creatures "
        "you control."
    )
    table = board(enchantment("Plates", more), then=[creature("Drake", "1/1", text)]).put("top 1")
    assert table.sizes("Drake") == {(5, 5): 1}


def test_two_triggers_transform_their_source_once():
    front = creature("Widow", "2/1", "When another creature you control dies, transform this creature.")
    table = board(replace(front, back=creature("Avenger", "3/2")), CORPSE, CORPSE).destroy("all corpse")
    assert table.number("Avenger") == 1


def test_no_report_is_offered_for_a_return_to_the_hordes_hand():
    text = (
        "Whenever this creature or another creature is returned to your hand from the battlefield, create a 1/1 "
        "white Soldier creature token."
    )
    assert not view.watches(board(creature("Rider", "4/3", text)).game)


def test_a_stolen_creature_goes_to_its_owners_graveyard():
    text = (
        "Whenever a nontoken creature is put into your graveyard from the battlefield, create a 1/1 white Spirit "
        "creature token."
    )
    table = board(enchantment("Field", text), CORPSE).do(say.move("corpse", "battlefield", "heroes"))
    assert table.do(say.move("corpse", "heroes", "graveyard")).number("Spirit") == 1


def test_battalion_resolves_though_an_attacker_has_died():
    text = "Whenever this creature and at least two other creatures attack, this creature gets +3/+0 until end of turn."
    table = board(creature("Captain", "1/1", text), CORPSE, ZOMBIE)
    while table.spells != ["Captain"]:
        table.next(step=True)
    assert table.destroy("corpse").until("heroes").life == 34


def test_that_many_counts_damage_that_cannot_be_prevented():
    text = (
        "This creature enters with eight +1/+1 counters on it.\nIf damage would be dealt to this creature, prevent "
        "that damage and remove that many +1/+1 counters from it."
    )
    table = board(creature("Guide", "0/0", text), enchantment("Rift", "Damage can't be prevented."))
    assert table.do(say.hit("guide", 3)).sizes("Guide") == {(5, 5): 1}


def test_the_first_time_each_turn_may_be_before_the_card_came():
    text = "Whenever you gain life for the first time each turn, put a +1/+1 counter on this creature."
    gain = do.ChangeLife("gain", 2, "horde")
    table = board(creature("Early", "1/1", text), then=[creature("Late", "1/1", text)], rules="classic")
    table.do(gain).put("top 1").do(gain)
    assert (table.sizes("Early"), table.sizes("Late")) == ({(2, 2): 1}, {(1, 1): 1})


def test_a_hit_still_reaches_the_targets_that_are_left():
    phantom = creature("Phantom", "2/2", "When this creature becomes the target of a spell or ability, sacrifice it.")
    table = board(phantom, CORPSE).do(say.hit("phantom, corpse", 2)).next(1)
    assert table.zone("graveyard") == ["Phantom", "Walking Corpse"]


def test_a_trigger_on_being_targeted_resolves_before_the_hit():
    text = "Whenever this creature becomes the target of a spell, it gets +2/+2 until end of turn."
    for targeted, left in (1, 1), (0, 0):
        table = board(creature("Howler", "3/3", text)).do(say.hit("howler", 4)).next(targeted)
        assert table.number("Howler") == left
    assert board(creature("Howler", "3/3", text)).do(say.modify("howler", "-4/-4")).next(1).sizes("Howler") == {
        (1, 1): 1
    }


def test_the_horde_does_not_tap_a_creature_to_deal_no_damage():
    text = "{T}: This creature deals damage equal to the number of Goblins you control to any target."
    assert board(creature("Bandit", "2/3", text), activations=True).until("heroes").life == 38


def test_a_land_that_becomes_a_swamp_loses_its_land_types_and_keeps_its_card_types():
    grove = card("Grove", "Land Creature — Forest Dryad", "1/1")
    keeper = enchantment("Keeper", "Forest creatures get +2/+2.\nSwamp creatures get +0/+1.\nDryads get +1/+0.")
    assert board(grove, keeper).sizes("Grove") == {(4, 3): 1}
    assert board(grove, keeper, enchantment("Mire", "Nonbasic lands are Swamps.")).sizes("Grove") == {(2, 2): 1}


def test_the_horde_cannot_pay_more_life_than_its_library_has_cards():
    text = "When this creature enters, you may pay 4 life. If you do, create a 4/4 black Demon creature token."
    for library, demons, left in ((4, 1, 0), (3, 0, 3)):
        table = Table("gargoyle", creature("Summoner", "1/1", text), (library, ROCK)).put("top 1")
        assert (table.number("Demon"), len(table.zone("library"))) == (demons, left)


def test_a_rule_on_each_source_says_that_it_took_unnamed_attackers_as_one():
    purist = creature("Purist", "1/4", "If a source would deal damage to you, prevent 1 of that damage.")
    table = board(purist).do(do.DamageHorde(5))
    assert len(table.zone("graveyard")) == 4
    assert ["one source" in remark.text for remark in table.happened(events.Remark)] == [True]
    assert not board(purist).do(do.DamageHorde(5, "spell")).happened(events.Remark)
    assert not board(purist).do(say.attack("2/2, 3/3")).happened(events.Remark)
