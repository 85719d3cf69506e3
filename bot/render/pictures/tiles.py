"""One tile of the board. A card's picture is only scaled: everything else is written beside it."""

import logging
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageOps

from bot.render.pictures.paint import (
    BLUE,
    GOLD,
    GREY,
    LANE,
    NIGHT,
    RED,
    WHITE,
    Color,
    Style,
    figure,
    legible,
    measure,
    mix,
    panel,
    shorten,
    squeeze,
    write,
)
from bot.render.pictures.scene import Face

log = logging.getLogger(__name__)

_TINTS: dict[str, Color] = {
    "white": (226, 216, 178),
    "blue": (58, 136, 232),
    "black": (138, 112, 178),
    "red": (226, 92, 56),
    "green": (62, 176, 102),
}
_MANY_COLORS: Color = (206, 164, 72)
_NO_COLOR: Color = (140, 152, 166)
_SMALLEST = 18  # 9 pixels as shown
_PAD = 8


class Shape(NamedTuple):
    """A size of tile, with the sizes of its type. A low one has two lines of text and no picture."""

    width: int
    height: int
    name: int
    numbers: int
    notes: int

    @property
    def low(self) -> bool:
        return self.height < 80


@lru_cache(maxsize=128)  # at most 30 MB
def tile(face: Face, shape: Shape) -> Image.Image:
    image = Image.new("RGB", (shape.width, shape.height), LANE)
    tint = _MANY_COLORS if len(face.colors) > 1 else _TINTS.get("".join(face.colors), _NO_COLOR)
    fill = mix(NIGHT, tint, 0.12 if face.kind == "spell" else 0.34)
    panel(image, 0, 0, shape.width, shape.height, fill, _edge(face))
    left, right = _PAD + 1, shape.width - _PAD
    if face.picture and not shape.low and (picture := _thumbnail(face.picture, shape.height - 10)):
        image.paste(picture, (5, (shape.height - picture.height) // 2))
        left = picture.width + 12
    if shape.low:
        _low(image, face, shape, left, right)
    else:
        _tall(image, face, shape, left, right)
    return image


def _edge(face: Face) -> Color | None:
    if face.kind == "spell":
        return GOLD
    if face.blocked >= face.count:
        return BLUE
    return RED if face.state == "attacking" else None


@lru_cache(maxsize=256)
def _thumbnail(path: Path, height: int) -> Image.Image | None:
    box = (height * 3 // 4, height)
    try:
        with Image.open(path) as picture:
            picture.draft("RGB", box)
            return ImageOps.contain(picture.convert("RGB"), box, Image.Resampling.LANCZOS)
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        log.warning("A card's picture could not be read, so its tile is text: %s", error)
        return None


def _low(image: Image.Image, face: Face, shape: Shape, left: int, right: int) -> None:
    _name(image, face, shape, left, right - _mark(image, face, shape), 22, lines=1)
    baseline = shape.height - 8
    right -= _tapped(image, face, right, baseline)
    left += _numbers(image, face, shape, left, right, baseline)
    _notes(image, face, shape, left, right, baseline, lines=1)


def _tall(image: Image.Image, face: Face, shape: Shape, left: int, right: int) -> None:
    """The name at the top and the numbers at the foot. Notes have the lines between that the name leaves."""
    foot, leading = shape.height - 11, shape.notes + 3
    has_numbers = bool(face.size) or face.count > 1
    between = (foot - (shape.numbers - 4 if has_numbers else 0) - shape.name - 5) // leading
    kept_for_notes = 1 if face.notes or face.blocked else 0
    name_lines = 2 if between > kept_for_notes else 1
    baseline = _name(image, face, shape, left, right - _mark(image, face, shape), shape.name + 4, name_lines)
    if baseline > shape.name + 4:  # The name took a second line.
        between -= 1
    used = _notes(image, face, shape, left, right, baseline + leading + 1, between)
    if used < between:
        style = Style(shape.notes)
        types = shorten(legible(face.types, ""), style, right - left)
        write(image, left, baseline + leading * (used + 1) + 1, types, style, GREY)
    _numbers(image, face, shape, left, right - _tapped(image, face, right, foot), foot)


def _mark(image: Image.Image, face: Face, shape: Shape) -> int:
    """The letter, in the top right corner. Returns the width that it takes from the name."""
    if not face.mark:
        return 0
    style = Style(shape.notes + 1, bold=True)
    height = style.size + 4
    width = max(height - 2, measure(face.mark, style) + 8)
    x = shape.width - width - 4
    panel(image, x, 4, width, height, GOLD if face.kind == "spell" else mix(WHITE, NIGHT, 0.12), radius=5)
    write(image, x + width // 2, height - 1, face.mark, style, NIGHT, "middle")
    return width


def _tapped(image: Image.Image, face: Face, right: int, baseline: int) -> int:
    if face.state != "tapped":
        return 0
    image.paste(GREY, (right - 18, baseline - 17), _tap_arrow())
    return 20


@cache
def _tap_arrow() -> Image.Image:
    mask = Image.new("L", (160, 160))
    pen = ImageDraw.Draw(mask)
    pen.arc((8, 16, 128, 136), 140, 360, 255, 26)
    pen.polygon(((70, 74), (160, 74), (115, 138)), 255)
    return mask.reduce(8)


def _name(image: Image.Image, face: Face, shape: Shape, left: int, right: int, baseline: int, lines: int) -> int:
    """Returns the baseline of its last line."""
    name, style, room = legible(face.name, "Card"), Style(shape.name, bold=True), right - left
    color = GOLD if face.lord else WHITE
    words = name.split()
    if lines > 1 and len(words) > 1 and measure(name, style) > room:
        cut = max((n for n in range(1, len(words)) if measure(" ".join(words[:n]), style) <= room), default=1)
        write(image, left, baseline, shorten(" ".join(words[:cut]), style, room), style, color)
        name, baseline, room = " ".join(words[cut:]), baseline + shape.name + 1, shape.width - _PAD - left
    else:
        if measure(name, style) > room:
            name = name.partition(", ")[0]
        style = squeeze(name, style, room, max(_SMALLEST, shape.name - 4))
    write(image, left, baseline, shorten(name, style, room), style, color)
    return baseline


def _numbers(image: Image.Image, face: Face, shape: Shape, left: int, right: int, baseline: int) -> int:
    """Count and size: made smaller, then rounded, but never cut. Returns their width."""
    for exact_below in (10**7, 10**4, 10**3):
        count = f"{figure(face.count, exact_below)}× " if face.count > 1 else ""
        size = "/".join(figure(number, exact_below).replace(",", "") for number in face.size)
        size = ("◆" if len(face.size) == 1 else "") + size + ("*" if face.partly_known else "")
        smallest = _SMALLEST if exact_below > 10**3 else 10
        style = squeeze(count + size, Style(shape.numbers, bold=True), right - left, smallest)
        if measure(count + size, style) <= right - left:
            break
    width = write(image, left, baseline, count, style, GOLD)
    return width + (write(image, left + width, baseline, size, style, WHITE) + 7 if size else 0)


def _notes(image: Image.Image, face: Face, shape: Shape, left: int, right: int, baseline: int, lines: int) -> int:
    """Blocks, keywords and the like, with an ellipsis for those that find no room. Returns the lines used."""
    style = Style(shape.notes)
    notes = [legible(note, "?") for note in face.notes]
    if face.blocked:
        notes.insert(0, "blocked" if face.blocked >= face.count else f"{face.blocked:,} blocked")
    blocked = notes[0] if face.blocked else ""
    for line in range(lines):
        if not notes:
            return line
        text, used = _fill(tuple(notes), style, right - left, last=line == lines - 1)
        head = blocked if text.startswith(blocked) else ""
        y = baseline + line * (shape.notes + 3)
        width = write(image, left, y, head, style, BLUE)
        write(image, left + width, y, text.removeprefix(head), style, mix(GREY, WHITE, 0.7))
        del notes[:used]
    return lines


@lru_cache(maxsize=2048)
def _fill(notes: tuple[str, ...], style: Style, room: int, last: bool) -> tuple[str, int]:
    """One line of as many notes as fit, and their number."""
    for used in range(min(len(notes), 5), 0, -1):
        rest = "" if used == len(notes) else ", …" if last else ","
        text = ", ".join(notes[:used])
        if measure(text + rest, style) <= room:
            return text + rest, used
    return shorten(notes[0] + rest.replace(", ", ""), style, room) or shorten("…", style, room), 1
