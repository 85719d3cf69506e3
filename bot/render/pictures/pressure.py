"""Draws a simulated deck's pressure, which is the life that the heroes have lost by each turn."""

from collections.abc import Sequence
from itertools import cycle

from bot.render.pictures.charts import Series, line_chart
from bot.render.pictures.paint import BLUE, GOLD, GREEN, GREY, RED, VIOLET
from bot.text import number_of
from decks.simulate import Pressure


def pressure_chart(pressures: Sequence[Pressure]) -> bytes:
    """Draws a PNG. It shows life for one number of heroes, and per cent of starting life for several."""
    if len(pressures) == 1:
        (one,) = pressures
        lines = [
            Series("Starting life", [one.life] * len(one.median), GREY, thin=True),
            Series("Unlucky tenth", one.unlucky, RED),
            Series("Median", one.median, BLUE),
        ]
        return line_chart(f"Life lost so far, {number_of(one.heroes, 'hero')}", lines)
    lines = []
    for one, color in zip(pressures, cycle((RED, GOLD, GREEN, BLUE, VIOLET, GREY))):
        median, unlucky = ([100 * lost / one.life for lost in curve] for curve in (one.median, one.unlucky))
        dead = unlucky.index(100) + 1 if 100 in unlucky else None
        lines += [Series("", unlucky[:dead], color, thin=True), Series(number_of(one.heroes, "hero"), median, color)]
    return line_chart("% of life lost: median, and unlucky tenth (thin)", lines, height=560)
