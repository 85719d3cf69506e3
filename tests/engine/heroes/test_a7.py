"""Heroes' cards of kinds that are common in Commander."""

from engine import oracle, view
from engine.errors import Ambiguous
from tests.engine import say
from tests.engine.table import CORPSE, Table, card, creature, enchantment, sorcery

BLANK = sorcery("Blank", "")
KIN = creature("Kin", "3/3", kind="Vampire", value=3)


def table(*top, heroes=1):
    return Table("gargoyle", *top, (40, BLANK), heroes=heroes, fronts=False, flips=1, flips_per_hero=0)


def mine(t, name):
    return next(each for each in view.hero_cards(t.game) if each.card.name == name)


def pick(t, action, label):
    return t.do(next(chosen for text, chosen in t.refuse(action, Ambiguous).options if label in text))


def cast(printed, target=""):
    return say.cast(oracle.read(printed, hero=True), target)


def test_a_hero_with_protection_from_everything_is_no_target():
    t = table(sorcery("Drain", "Target opponent loses 3 life."))
    t.cast(sorcery("Veil", "You gain protection from everything until your next turn."))
    assert t.until("heroes").life == 30


def test_a_hero_who_skips_their_draw_step_sets_off_nothing():
    t = table(heroes=2).cast(enchantment("Pact", "Skip your draw step."))
    t.cast(enchantment("Toll", "Whenever a player draws a card, you lose 1 life."))
    assert t.until("heroes").life == 59


def test_a_may_that_could_help_only_the_horde_is_declined_unless_the_hero_says_so():
    text = "Whenever one or more creatures attack, you may have target attacking creature gain double strike"
    t = table(CORPSE).cast(enchantment("Duel", f"{text} until end of turn."))
    assert t.until("heroes").life == 28


def test_a_may_that_taps_the_heros_creatures_is_asked():
    text = "When this enchantment enters, you may tap two untapped creatures you control. If you do, you gain 3 life."
    t = table().cast(KIN).cast(KIN).cast(enchantment("Dance", text))
    assert t.game.asking.question.kind == "yes/no"
    assert t.next(0).life == 30


def test_scavenge_counts_a_power_that_rests_on_mana_values():
    text = "Heap's power is equal to the greatest mana value among creatures you control.\nScavenge {2}{G}"
    t = pick(table().cast(KIN), cast(creature("Heap", "*/5", text), "Kin"), "Scavenge").next()
    assert mine(t, "Kin").power == 6


def test_a_token_that_could_not_be_exiled_was_still_a_token():
    text = "Whenever another creature you control dies, exile it. If that creature was a token, you gain 3 life."
    t = table().cast(creature("Catcher", "2/4", text)).cast(sorcery("Call", "Create a 1/1 white Cat creature token."))
    assert t.destroy("Cat").life == 33


def test_undeclared_creatures_count_for_a_trigger_on_a_creature_or_another_kind():
    text = "Whenever another creature or planeswalker you control dies, you gain 1 life."
    t = table().cast(creature("Mourner", "1/2", text)).cast(sorcery("Wrath", "Destroy all creatures."))
    assert t.next(4).life == 34


def test_the_heroes_cannot_pay_more_life_than_they_have():
    t = table().cast(card("Cannon", "Artifact", text="Pay 50 life: This artifact deals 50 damage to any target."))
    assert "too little life" in str(t.refuse(say.activate(mine(t, "Cannon").serial, 0, "Horde")))


def test_the_copy_of_a_copying_spell_is_not_offered_its_original():
    text = "Storm\nCopy target instant or sorcery spell. You may choose new targets for the copy."
    t = table().cast(sorcery("Heal", "You gain 2 life."))
    menu = t.refuse(cast(card("Echo", "Instant", text=text)), Ambiguous)
    assert [label for label, _ in menu.options] == ["Heal", "Another spell"]


def test_eminence_works_once_in_the_command_zone_and_once_in_play():
    text = "Eminence — Whenever you cast another Vampire spell, if Count is in the command zone or on the battlefield,"
    count = card("Count", "Legendary Creature — Vampire", "4/4", f"{text} you gain 1 life.")
    t = pick(table(), cast(count), "command zone").cast(KIN)
    assert (t.life, t.declared) == (31, ["Kin"])
    assert pick(t, cast(count), "Cast it").cast(KIN).life == 32
    assert t.destroy("Count").next(1).cast(KIN).life == 33


def test_the_horde_pays_life_to_target_a_card_that_taxes_it():
    text = "Spells your opponents cast that target this creature cost an additional 3 life to cast."
    t = table(sorcery("Kill", "Destroy target creature an opponent controls.")).cast(creature("Terror", "5/4", text))
    assert len(t.until("heroes").zone("library")) == 37


def test_an_ability_that_can_never_be_given_its_attacker_is_by_hand():
    text = "{0}: Remove target attacking creature you control from combat and untap it."
    assert oracle.read(enchantment("Scouting", text), hero=True).by_hand


def test_a_card_that_is_tapped_for_mana_is_asked_about():
    text = "At the beginning of your draw step, if this artifact is tapped, it deals 1 damage to you.\n{T}: Add {C}."
    t = table().cast(card("Vault", "Artifact", text=text)).next()
    while not t.game.asking.question:
        t.next()
    assert t.next(1).life == 29


def test_a_cost_that_may_take_the_hordes_dead_is_not_dropped():
    text = "{1}, Exile a creature card from a graveyard: You gain 1 life."
    t = table(CORPSE).mill(1).cast(enchantment("Soil", text))
    t = pick(t, say.activate(mine(t, "Soil").serial, 0), "Horde")
    assert (t.zone("graveyard"), t.life) == ([], 31)


def test_the_counters_removed_for_a_cost_are_not_asked():
    text = "Remove all +1/+1 counters from this creature: You gain X life, where X is the number of counters removed"
    t = table().cast(creature("Archer", "2/2", f"{text} this way."))
    t.cast(sorcery("Grow", "Put three +1/+1 counters on target creature."), "Archer")
    assert t.do(say.activate(mine(t, "Archer").serial, 0)).life == 33


def test_the_hordes_life_and_hand_are_not_asked():
    half = "Angel gets +3/+3 for each opponent whose life total is less than half their starting life total."
    t = table().cast(creature("Angel", "4/4", half))
    assert mine(t, "Angel").power == 4
    assert mine(t.mill(30), "Angel").power == 7
    text = "You gain X life, where X is the number of your opponents with four or more cards in hand."
    assert t.cast(sorcery("Howl", text)).life == 30
    assert not t.game.asking.question
