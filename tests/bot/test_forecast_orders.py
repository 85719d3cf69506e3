"""The attack's forecast tells of the orders that the combat will bring, and of what it guessed."""

import pytest

from tests.bot.harness import section, words

pytestmark = pytest.mark.usefixtures("catalogue")


async def test_the_forecast_names_the_sacrifices_whose_life_it_counts(table):
    await table.deal("gargoyle", "1 Butcher of Malakir; 2 Zombie Token; 60 Darksteel Relic")
    await table.do("move", which="top 3", zone="library", to="battlefield")
    await table.accept("cast", card="Zulaport Cutthroat")
    await table.until("attack")
    reply = await table.accept("block", blocks="2 zombie by 5/5")
    also = section(reply, "Also before the next stop")
    assert "Butcher of Malakir will order" in also
    assert "sacrifice two creatures" in also
    assert "The forecast guesses your answers for Butcher of Malakir." in also
    assert "→ about" in words(reply)
