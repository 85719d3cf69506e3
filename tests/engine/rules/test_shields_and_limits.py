"""What counters, shields and "can't" do to an event, and what is checked afterwards (119 to 122, 704)."""

from msgspec.structs import replace

from engine.events import LeftByHand
from tests.engine.heroes.helpers import (
    BEAR,
    DREAMS,
    GOD,
    KILL,
    at_forty_life,
    cast,
    casting,
    facing,
    mine,
    settled,
    use,
)
from tests.engine.table import ZOMBIE, card, creature, enchantment, sorcery


def test_each_regeneration_shield_saves_a_creature_once():
    table = cast(facing(), creature("Bones", "1/1", "{B}: Regenerate Bones."))
    for _ in range(2):
        settled(use(table, "Bones"))
    left = [cast(table, KILL, target="Bones").declared for _ in range(3)]
    assert left == [["Bones"], ["Bones"], []]


def test_a_spell_that_untaps_takes_a_stun_counter_instead():
    table = cast(facing(ZOMBIE), sorcery("Daze", "Tap target creature and put a stun counter on it."), target="Zombie")
    wake = sorcery("Wake", "Untap target creature.")
    assert [cast(table, wake, target="Zombie").tiles("Zombie")[0].tapped for _ in range(2)] == [True, False]


def test_deathtouch_does_not_wait_for_a_creature_to_lose_indestructible():
    table = cast(facing(GOD), creature("Rat", "1/1", "Deathtouch\n{1}: Rat deals 1 damage to target creature."))
    settled(use(table, "Rat", target="God"))
    cast(table, sorcery("Doubt", "Target creature loses indestructible until end of turn."), target="God")
    assert table.number("God") == 1


def test_a_draw_that_is_forbidden_sets_nothing_off():
    table = at_forty_life(DREAMS, enchantment("Maze", "Each player can't draw more than one card each turn."))
    assert cast(table, sorcery("Study", "Draw three cards.")).life == 40  # The turn's own draw was the one.


def test_life_that_cannot_be_gained_is_not_exchanged():
    table = at_forty_life(enchantment("Gloom", "Your opponents can't gain life."))
    cast(table, creature("Tree", "0/50", "{1}: Exchange your life total with Tree's toughness."))
    settled(use(table, "Tree"))
    assert (table.life, mine(table, "Tree").toughness) == (40, 50)


def test_taking_a_second_legend_brings_up_the_legend_rule():
    king = card("King", "Legendary Creature — Human", "2/2")
    table = cast(facing(king), king)
    table.do(casting(sorcery("Take", "Gain control of target creature an opponent controls."), "King"))
    assert any("legend rule" in event.text for event in table.happened(LeftByHand))


def test_equipment_that_stops_being_equipment_comes_off():
    table = cast(cast(facing(), BEAR), card("Axe", "Artifact — Equipment", text="Equip {1}"))
    settled(use(table, "Axe", target="Bear"))
    text = "Enchant permanent\nEnchanted permanent is a colorless Forest land."
    cast(table, card("Song", "Enchantment — Aura", text=text), target="Axe")
    assert not mine(table, "Axe").attached


def test_a_planeswalker_that_returns_with_a_counter_has_its_loyalty_too():
    walker = replace(card("Seer", "Planeswalker"), loyalty="3")
    table = facing(rest=(9, walker)).mill(1)
    text = "Put target planeswalker card from an opponent's graveyard onto the battlefield under your control"
    cast(table, sorcery("Raise", f"{text} with a finality counter on it."), target="Seer")
    assert mine(table, "Seer").loyalty == 3


def test_equipment_that_becomes_a_creature_comes_off():
    text = "Equip {1}\n{1}: Axe becomes a 2/2 Spirit artifact creature until end of turn."
    table = cast(cast(facing(), BEAR), card("Axe", "Artifact — Equipment", text=text))
    settled(use(settled(use(table, "Axe", target="Bear")), "Axe", 1))
    assert not mine(table, "Axe").attached
