"""What a permanent is once it has reached the graveyard."""

from tests.engine import say
from tests.engine.heroes.helpers import KIN, at_forty_life, cast, play, relic, settled, use
from tests.engine.table import card, enchantment

MOURNER = enchantment("Mourner", "Whenever a creature card is put into your graveyard from anywhere, you gain 1 life.")


def test_an_animated_artifact_that_dies_is_no_creature_card():
    rune = relic("{2}: This artifact becomes a 2/2 Bird artifact creature until end of turn.")
    table = settled(use(at_forty_life().cast(MOURNER).cast(rune), "Relic"))
    assert play(table, say.remove("destroy", "Relic")).game.team.life == 40


def test_a_creature_that_was_made_an_artifact_is_a_creature_card_again():
    text = (
        "Enchant nonland permanent\nEnchanted permanent is a Treasure artifact with "
        '"{T}, Sacrifice this artifact: Add one mana of any color," and it loses all other abilities.'
    )
    table = cast(at_forty_life().cast(MOURNER).cast(KIN), card("Jar", "Enchantment — Aura", text=text), target="Kin")
    assert play(table, say.remove("destroy", "Kin")).game.team.life == 41
