"""A Horde that takes its best passes over the targets and options that do it no good (A7, A9, G11)."""

import pytest

from engine.events import Changed, Moved
from tests.engine.heroes.helpers import settle
from tests.engine.rules.test_activations import active
from tests.engine.rules.test_fine_points import board
from tests.engine.table import CORPSE, GIANT, ZOMBIE, Table, card, creature, sorcery

SEEDS = pytest.mark.parametrize("seed", range(4))
ROCKS = (30, card("Rock", "Artifact"))
LEECH = creature("Leech", "1/1", "When this creature enters, each opponent loses 3 life.")
WALL = creature("Wall", "0/4", "Defender")
BLADE = card("Blade", "Artifact — Equipment", text="Equipped creature gets +2/+2.\nEquip {4}")
FLICKER = "exile another target creature you control, then return that card to the battlefield under your control."
LATE_FLICKER = (
    "exile up to one other target creature you control. Return it to the battlefield under its owner's control at the "
    "beginning of the next end step."
)


def joined_by(text, *cards, size="3/3", **options):
    """The cards are in play, and a creature with this trigger on entering is next in the library."""
    comer = creature("Comer", size, f"When this creature enters, {text}")
    table = Table("gargoyle", *cards, comer, ROCKS, life=40, life_per_hero=0, **options)
    settle(table.put(f"top {len(cards)}"))
    return table


def exiled(table):
    return [name for event in table.happened(Moved) if event.how == "exiled" for name, _ in event.cards]


@SEEDS
@pytest.mark.parametrize("targets", ["one or two", "one, two, or three"])
def test_a_mode_that_needs_one_target_or_more_is_not_chosen_without_any(targets, seed):
    mode = f"Return {targets} target Elf cards from your graveyard to your hand."
    charm = sorcery("Charm", f"Choose one —\n• {mode}\n• Each opponent loses 3 life.")
    assert Table("gargoyle", charm, ROCKS, life=40, life_per_hero=0, seed=seed).until("heroes").life == 37


def test_it_takes_only_one_of_one_or_two_targets_that_it_would_rather_spare():
    table = joined_by("destroy one or two other target creatures you control.", CORPSE, CORPSE)
    assert table.put("top 1").number("Walking Corpse") == 1


@SEEDS
@pytest.mark.parametrize("text", [f"you may {FLICKER}", FLICKER, LATE_FLICKER])
def test_it_flickers_what_gains_by_entering(text, seed):
    assert exiled(joined_by(text, ZOMBIE, CORPSE, LEECH, seed=seed).put("top 1")) == ["Leech"]


@pytest.mark.parametrize("text", [f"you may {FLICKER}", LATE_FLICKER])
def test_it_does_not_choose_to_flicker_a_token(text):
    assert not exiled(joined_by(text, ZOMBIE).put("top 1"))


def test_it_keeps_a_creature_in_the_attack_that_would_gain_nothing_by_a_flicker():
    assert not exiled(joined_by(LATE_FLICKER, CORPSE).put("top 1"))


def test_two_creatures_do_not_flicker_each_other_for_ever():
    twin = creature("Twin", "1/1", f"When this creature enters, you may {FLICKER}")
    assert not exiled(joined_by(f"you may {FLICKER}", twin).put("top 1"))


def test_a_flicker_that_is_not_optional_takes_even_a_token():
    assert exiled(joined_by(FLICKER, ZOMBIE).put("top 1")) == ["Zombie"]


@pytest.mark.parametrize(("foe", "left"), [("6/6", 1), ("6/3", 0)])
def test_it_declines_a_fight_that_it_can_only_lose(foe, left):
    text = "choose up to one target creature you don't control. You may have this creature fight that creature."
    table = joined_by(text, CORPSE).cast(creature("Foe", foe))
    settle(table.put("top 1"))
    assert table.number("Comer") == left


@SEEDS
def test_equipment_goes_on_a_creature_that_attacks(seed):
    assert active(BLADE, WALL, CORPSE, seed=seed).until("heroes").life == 36


def test_equipment_waits_for_a_creature_that_attacks():
    assert active(BLADE, WALL).until("heroes").sizes("Wall") == {(0, 4): 1}


@SEEDS
def test_it_attaches_the_equipment_that_is_not_there_yet(seed):
    text = "At the beginning of combat on your turn, attach up to one target Equipment you control to this creature."
    table = board(creature("Squire", "1/1", text), BLADE, BLADE, seed=seed).until("heroes").until("heroes")
    assert table.sizes("Squire") == {(5, 5): 1}
    while table.next().game.phase != "attack":
        assert not table.happened(Changed)
    assert not table.happened(Changed)


def test_it_passes_over_a_keyword_for_blocking():
    text = "\n".join(f"{{G}}: This creature gains {word} until end of turn." for word in ("reach", "deathtouch"))
    (cobra,) = active(creature("Cobra", "2/2", text)).until("attack").tiles("Cobra")
    assert "deathtouch" in cobra.keywords


@pytest.mark.parametrize(
    "text",
    [
        "{T}: Target creature gains vigilance until end of turn.",
        "{T}: Mill four cards. You may put an artifact card from among those cards into your hand.",
        "Sacrifice another creature: Create two Treasure tokens.",
        "Whenever this creature attacks, you may sacrifice another creature. If you do, create a Treasure token.",
    ],
)
def test_it_gives_up_nothing_for_what_it_has_no_use_for(text):
    table = active(creature("Adept", "2/2", text), GIANT).until("heroes")
    assert (table.life, table.number("Zombie Giant"), table.zone("graveyard")) == (33, 1, [])


@pytest.mark.parametrize(
    ("size", "effect"), [("1/1", "Remove a counter from target permanent."), ("0/0", "Draw a card.")]
)
def test_it_keeps_its_counters_rather_than_die_or_hit_nothing(size, effect):
    text = (
        f"This creature enters with two +1/+1 counters on it.\nRemove two +1/+1 counters from this creature: {effect}"
    )
    assert active(creature("Parasite", size, text)).until("heroes").life == 38 - int(size[0])
