"""The board picture: a heading, a lane for each Front, and footnotes."""

from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO
from typing import NamedTuple

from PIL import Image

from bot.render.pictures.grid import GAP, Grid, arrange, lowest
from bot.render.pictures.paint import (
    BLUE,
    GOLD,
    GREEN,
    GREY,
    LANE,
    NIGHT,
    RED,
    RULE,
    WHITE,
    WIDTH,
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
from bot.render.pictures.scene import Lane, Scene, TileContent, scene
from bot.render.pictures.tiles import Shape, plate, tile

__all__ = ["Scene", "draw", "least_height", "scene"]

HEIGHT = 600  # Discord fits a picture into 400 by 300, so a taller one is shown narrower.
_HEADING = 70
_LEADING = 8  # between footnotes
_MARGIN = 8
_LABEL = 152  # the width of a lane's label beside its tiles
_BANNER = 32  # the height of one above them, as in rulesets without Fronts
_SMALL = Style(19)


class _Footnote(NamedTuple):
    head: str
    text: str
    size: int = 20
    color: Color = GREY


def _frame(scene: Scene) -> tuple[int, int, int]:
    """Where the tiles begin on the left, the height of a lane's banner, and the height of all but the tiles."""
    label, banner = (_LABEL, 0) if scene.lanes[0].seat else (0, _BANNER)
    rest = _HEADING + (banner + GAP) * len(scene.lanes) + sum(note.size + _LEADING for note in _footnotes(scene)) + GAP
    return _MARGIN + GAP + label, banner, rest


def least_height(scene: Scene) -> int:
    """How low the picture can be without leaving out a tile that it would show at its full height."""
    left, _, frame = _frame(scene)
    return min(HEIGHT, frame + lowest([len(lane.contents) for lane in scene.lanes], WIDTH - _MARGIN - GAP - left))


def draw(scene: Scene, height: int = HEIGHT) -> bytes:
    """Draws the board as a JPEG, within `height` if that costs no tile. Any number of threads may call this."""
    footnotes, (left, banner, frame) = _footnotes(scene), _frame(scene)
    height = max(min(height, HEIGHT), least_height(scene))
    grids = arrange([len(lane.contents) for lane in scene.lanes], WIDTH - _MARGIN - GAP - left, height - frame)
    image = Image.new("RGB", (WIDTH, frame + sum(grid.height for grid in grids)), NIGHT)
    _heading(image, scene)
    y = _HEADING
    for lane, grid in zip(scene.lanes, grids, strict=True):
        panel(image, _MARGIN, y, WIDTH - 2 * _MARGIN, banner + grid.height, LANE, radius=10)
        if banner:
            _banner(image, y, lane)
        else:
            _label(image, y, lane, grid.height)
        _tiles(image, left, y + banner + GAP, lane.contents, grid)
        y += banner + grid.height + GAP
    for note in footnotes:
        image.paste(_footnote(note), (0, y))
        y += note.size + _LEADING
    file = BytesIO()
    image.save(file, "JPEG", quality=88, subsampling="4:2:0")  # It is shown at half its size.
    return file.getvalue()


def _footnotes(scene: Scene) -> list[_Footnote]:
    notes = []
    if scene.level or scene.coming:
        notes.append(_Footnote(scene.level or "Coming", " · ".join(scene.coming), 28, WHITE))
    if scene.mill_cap:
        notes.append(_Footnote("Mill cap", scene.mill_cap))
    if scene.phased_out:
        notes.append(_Footnote("Phased out", scene.phased_out))
    if scene.lords:
        names = (legible(name.partition(", ")[0], "Lord") for name in scene.lords)
        notes.append(_Footnote(f"Its lords ({len(scene.lords)})", " · ".join(names)))
    if any(content.partly_known for lane in scene.lanes for content in lane.contents):
        notes.append(_Footnote("*", "Counts only those of the heroes' cards that the bot knows"))
    return notes


@lru_cache(maxsize=32)
def _footnote(note: _Footnote) -> Image.Image:
    head, text, size, color = note
    image = Image.new("RGB", (WIDTH, size + _LEADING), NIGHT)
    x = _MARGIN + 8 + write(image, _MARGIN + 8, size + 1, head, Style(size, bold=True), GOLD) + 10
    style = squeeze(text, Style(size), WIDTH - _MARGIN - x, 20)
    write(image, x, size + 1, shorten(text, style, WIDTH - _MARGIN - x), style, color)
    return image


def _heading(image: Image.Image, scene: Scene) -> None:
    figures = [("life", figure(scene.life), RED)]
    if scene.poison:
        figures.append(("poison", f"{figure(scene.poison, 10**4)}/{scene.poison_limit}", GREEN))
    figures.append(("library", figure(scene.library), BLUE))
    if scene.hand:
        figures.append(("hand", figure(scene.hand, 10**4), WHITE))
    figures.append(("graveyard", figure(scene.graveyard, 10**4), GREY))
    right, big = WIDTH - _MARGIN - 8, Style(38, bold=True)
    for label, number, color in reversed(figures):
        width = max(measure(number, big), measure(label, _SMALL))
        write(image, right - width // 2, 39, number, big, color, "middle")
        write(image, right - width // 2, 60, label, _SMALL, GREY, "middle")
        right -= width + 26
    left = _MARGIN + 8
    style = squeeze(scene.title, Style(32, bold=True), right - left, 20)
    write(image, left, 36, shorten(scene.title, style, right - left), style, WHITE)
    write(image, left, 60, scene.subtitle, Style(21), GREY)


def _tiles(image: Image.Image, left: int, top: int, contents: Sequence[TileContent], grid: Grid) -> None:
    shown = len(contents) if len(contents) <= grid.places else grid.places - 1
    for place in range(min(len(contents), grid.places)):
        row, column = divmod(place, grid.columns)
        x, y = left + column * (grid.shape.width + GAP), top + row * (grid.shape.height + GAP)
        if place < shown:
            image.paste(tile(contents[place], grid.shape), (x, y))
        else:
            _overflow_tile(image, x, y, contents[shown:], grid.shape)
    if not contents:
        write(image, left + 8, top + 33, "No creatures", Style(20), mix(RULE, GREY, 0.55))


def _banner(image: Image.Image, y: int, lane: Lane) -> None:
    """Writes a lane's title and total power above its tiles."""
    write(image, _MARGIN + 12, y + 26, lane.title, Style(22, bold=True), WHITE)
    counted = lane.attackers or lane.contents
    if power := sum(content.power for content in counted):
        number = figure(sum(content.count for content in counted))
        text = f"{number} {'attacking' if lane.attackers else 'in all'} · {figure(power)} power"
        write(image, WIDTH - _MARGIN - 12, y + 26, text, Style(22), RED if lane.attackers else GREY, "right")


def _label(image: Image.Image, y: int, lane: Lane, height: int) -> None:
    """Writes beside a lane whose it is, whether it is the Active Front or the next, and its total power."""
    left, right = _MARGIN + GAP, _MARGIN + _LABEL
    active = lane.turn == "active"
    if lane.turn:
        fill, edge = (GOLD, None) if active else (LANE, mix(LANE, GOLD, 0.55))
        image.paste(plate(right - left, height - 2 * GAP, fill, edge), (left, y + GAP))
    ink, faint = (NIGHT, mix(NIGHT, GOLD, 0.15)) if active else (WHITE, GREY)
    left, right = left + 8, right - 6
    x = left + (write(image, left, y + 28, str(lane.seat), Style(20, bold=True), faint) + 6 if lane.seat else 0)
    style = squeeze(lane.title, Style(24, bold=True), right - x, 20)
    write(image, x, y + 28, shorten(lane.title, style, right - x), style, ink)

    roomy, baseline = height > 80, y + 50
    if lane.turn:
        words = lane.turn.upper() + (" FRONT" if roomy else "")
        width = write(image, left, baseline, words, Style(18, bold=True), faint if active else GOLD)
        left, baseline = (left, baseline + 26) if roomy else (left + width + 6, baseline)
    if power := sum(content.power for content in lane.attackers or lane.contents):
        color = RED if lane.attackers and not active else faint
        texts = (f"{figure(power)} power", f"{figure(power, 10**4)} power")
        if text := next((text for text in texts if measure(text, _SMALL) <= right - left), ""):
            write(image, left, baseline, text, _SMALL, color)


def _overflow_tile(image: Image.Image, x: int, y: int, contents: Sequence[TileContent], shape: Shape) -> None:
    """Draws one last tile that sums up those for which there is no room."""
    panel(image, x, y, shape.width, shape.height, LANE, RULE)
    middle = x + shape.width // 2
    write(
        image,
        middle,
        y + 23,
        f"+{figure(sum(content.count for content in contents))} more",
        Style(20, True),
        WHITE,
        "middle",
    )
    power = sum(content.power for content in contents)
    detail = f"{figure(power, 10**6)} power" if power else f"in {len(contents)} tiles"
    write(image, middle, y + 44, detail, _SMALL, GREY, "middle")
