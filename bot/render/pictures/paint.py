"""Colours, text and panels. Pictures are 800 pixels wide, twice the width at which Discord shows them.

Setting text is the slow part, so each word and digit is set once and kept as a mask, and so is each line of them.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from math import ceil
from threading import Lock
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw

from bot.render.pictures import fonts

WIDTH = 800

Color = tuple[int, int, int]
NIGHT: Color = (19, 20, 26)
LANE: Color = (32, 34, 43)
RULE: Color = (58, 61, 75)
WHITE: Color = (244, 242, 236)
GREY: Color = (172, 176, 190)
GOLD: Color = (245, 197, 84)
RED: Color = (255, 110, 100)
BLUE: Color = (122, 190, 255)
GREEN: Color = (134, 220, 130)
VIOLET: Color = (200, 160, 255)

_DIAMOND = "◆"  # It marks loyalty. The bundled font has none, so it is drawn.
_WORD_OR_DIGIT = re.compile(r"[^\d ]+|.")
_FREETYPE = Lock()  # A font may be used by one thread at a time.


class Style(NamedTuple):
    """The size and weight of a piece of text."""

    size: int
    bold: bool = False


class _Piece(NamedTuple):
    """A word, a digit or some other stretch of text that is set as a whole."""

    mask: Image.Image
    width: float


def _pieces(text: str, style: Style) -> Iterator[_Piece]:
    for part in filter(None, re.split(f"({_DIAMOND})", text)):
        if part == _DIAMOND:
            yield _diamond(style.size)
            continue
        with _FREETYPE:
            runs = fonts.runs(part, fonts.BOLD if style.bold else fonts.REGULAR)
        for path, run in runs:
            # Another font's script may be joined, or run from right to left.
            for words in _WORD_OR_DIGIT.findall(run) if path in (fonts.BOLD, fonts.REGULAR) else (run,):
                yield _set(words, path, style.size)


@lru_cache(maxsize=4096)
def _set(text: str, path: str, size: int) -> _Piece:
    with _FREETYPE:
        font = fonts.font(path, size)
        width = font.getlength(text)
        mask = Image.new("L", (ceil(width) + 2, size * 3 // 2))
        ImageDraw.Draw(mask).text((0, size + 2), text, 255, font, anchor="ls")
    return _Piece(mask, width)


@cache
def _diamond(size: int) -> _Piece:
    """A smooth square that stands on a corner."""
    height = round(size * 0.78)
    shape = Image.new("L", (height * 8, height * 8))
    ImageDraw.Draw(shape).regular_polygon((height * 4, height * 4, height * 4), 4, rotation=45, fill=255)
    mask = Image.new("L", (height, size * 3 // 2))
    mask.paste(shape.reduce(8), (0, round(size * 1.05) + 2 - height))
    return _Piece(mask, size * 0.85)


@lru_cache(maxsize=256)
def mix(base: Color, tint: Color, share: float) -> Color:
    """Blends `share` (0 to 1) of the colour `tint` into `base`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(base, tint, strict=True))
    return red, green, blue


@lru_cache(maxsize=4096)
def legible(name: str, otherwise: str) -> str:
    """Calls `fonts.legible` safely from any thread."""
    with _FREETYPE:
        return fonts.legible(name, otherwise)


@lru_cache(maxsize=8192)
def measure(text: str, style: Style) -> int:
    return ceil(sum(piece.width for piece in _pieces(text, style)))


@lru_cache(maxsize=4096)
def shorten(text: str, style: Style, room: int) -> str:
    """`text`, cut with an ellipsis if it is wider than `room`."""
    width = measure(text, style)
    if width <= room:
        return text
    for keep in range(len(text) * room // width, 0, -1):
        cut = text[:keep].rstrip(" ,") + "…"
        if measure(cut, style) <= room:
            return cut
    return ""


def squeeze(text: str, style: Style, room: int, smallest: int) -> Style:
    """The largest style, down to the size `smallest`, in which `text` fits."""
    while style.size > smallest and measure(text, style) > room:
        style = Style(max(smallest, style.size - 2), style.bold)
    return style


@lru_cache(maxsize=2048)
def _mask(text: str, style: Style) -> Image.Image:
    mask, x = Image.new("L", (measure(text, style) + 2, style.size * 3 // 2)), 0.0
    for piece in _pieces(text, style):
        mask.paste(255, (round(x), 0), piece.mask)
        x += piece.width
    return mask


def write(
    image: Image.Image,
    x: int,
    baseline: int,
    text: str,
    style: Style,
    color: Color,
    align: Literal["left", "middle", "right"] = "left",
) -> int:
    """Writes one line, and returns its width."""
    width = measure(text, style)
    left = x - {"left": 0, "middle": width // 2, "right": width}[align]
    if text:
        image.paste(color, (left, baseline - style.size - 2), _mask(text, style))
    return width


@lru_cache(maxsize=16)
def _corners(radius: int) -> list[Image.Image]:
    """Smooth quarter discs: top left, top right, bottom left, bottom right."""
    disc = Image.new("L", (radius * 16, radius * 16))
    ImageDraw.Draw(disc).ellipse((0, 0, radius * 16 - 1, radius * 16 - 1), 255)
    disc = disc.reduce(8)
    return [disc.crop((x, y, x + radius, y + radius)) for y in (0, radius) for x in (0, radius)]


def panel(
    image: Image.Image, x: int, y: int, width: int, height: int, fill: Color, edge: Color | None = None, radius: int = 8
) -> None:
    """A rounded rectangle, with a line round it if `edge` is given."""
    if edge:
        panel(image, x, y, width, height, edge, radius=radius)
        x, y, width, height, radius = x + 2, y + 2, width - 4, height - 4, radius - 2
    right, bottom = x + width - radius, y + height - radius
    image.paste(fill, (x, y + radius, x + width, bottom))
    image.paste(fill, (x + radius, y, right, y + radius))
    image.paste(fill, (x + radius, bottom, right, y + height))
    for place, corner in zip(((x, y), (right, y), (x, bottom), (right, bottom)), _corners(radius), strict=True):
        image.paste(fill, place, corner)


def figure(number: int, exact_below: int = 10**7) -> str:
    """A number in full, or rounded and marked as such: "≈1.2M"."""
    if abs(number) < exact_below:
        return f"{number:,}"
    value = float(f"{number:.2g}")
    for unit in ("", "k", "M", "B", "T"):
        if abs(value) < 1000:
            return f"≈{value:g}{unit}"
        value /= 1000
    return f"≈{number:.0e}".replace("+", "")
