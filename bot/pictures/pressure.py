"""A deck's pressure: the life that the heroes have lost by each turn, in a chart for each number of them."""

from collections.abc import Sequence
from io import BytesIO

from PIL import Image

from bot.pictures.charts import Line, line_chart
from bot.pictures.paint import BLUE, GREY, RED, WIDTH
from bot.text import plural
from decks.simulate import Pressure


def pressure_chart(pressures: Sequence[Pressure]) -> bytes:
    """A PNG."""
    height = 480 if len(pressures) == 1 else 320
    image = Image.new("RGB", (WIDTH, height * len(pressures)))
    for row, pressure in enumerate(pressures):
        lines = [
            Line("Starting life", [pressure.life] * len(pressure.median), GREY, thin=True),
            Line("Unlucky tenth", pressure.unlucky, RED),
            Line("Median", pressure.median, BLUE),
        ]
        chart = line_chart(f"Life lost so far, {plural(pressure.heroes, 'hero')}", lines, height=height)
        image.paste(Image.open(BytesIO(chart)), (0, row * height))
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
