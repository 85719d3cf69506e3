"""How large each lane's tiles are, and how many it shows, so that the board stays low."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.render.pictures.tiles import Shape

GAP = 4

# From best to worst. Each is widened to fill its row.
_LARGE = Shape(310, 148, name=28, numbers=44, notes=22)
_SHAPES = (
    Shape(250, 94, name=23, numbers=30, notes=20),
    Shape(205, 94, name=21, numbers=30, notes=19),
    Shape(250, 52, name=21, numbers=24, notes=19),
    Shape(190, 52, name=20, numbers=24, notes=19),
    Shape(150, 52, name=19, numbers=22, notes=18),
)


class Grid(NamedTuple):
    """The size of one lane's tiles, and the columns and rows in which they stand."""

    shape: Shape
    columns: int
    rows: int

    @property
    def places(self) -> int:
        return self.rows * self.columns

    @property
    def height(self) -> int:
        return self.rows * (self.shape.height + GAP) + GAP


def arrange(tiles: Sequence[int], width: int, height: int) -> list[Grid]:
    """A grid for each lane, given its number of tiles.

    The tallest lane gives way until all fit `height` or are one low row. Tiles shrink before any is left out.
    """
    large = [_whole(_LARGE, number, width) for number in tiles]
    if sum(grid.height for grid in large) <= height:
        return large
    choices = [list(_choices(number, width, height)) for number in tiles]
    while sum(grids[0].height for grids in choices) > height:
        giving = [
            (grids[1].places >= number, grids[0].height, lane)
            for lane, (number, grids) in enumerate(zip(tiles, choices, strict=True))
            if len(grids) > 1
        ]
        if not giving:
            break
        del choices[max(giving)[2]][0]
    return [grids[0] for grids in choices]


def lowest(tiles: Sequence[int], width: int) -> int:
    """The least height at which every lane shows all of its tiles."""
    return sum(_whole(_SHAPES[-1], number, width).height for number in tiles)


@lru_cache(maxsize=1024)
def _whole(shape: Shape, tiles: int, width: int) -> Grid:
    """Returns the grid that shows all of a lane's tiles in this shape, widened to fill the rows."""
    if not tiles:
        return Grid(_SHAPES[-1], 1, 1)
    columns = (width + GAP) // (shape.width + GAP)
    return Grid(shape._replace(width=(width + GAP) // columns - GAP), columns, -(-tiles // columns))


@lru_cache(maxsize=1024)
def _choices(tiles: int, width: int, height: int) -> tuple[Grid, ...]:
    """A lane's grids from best to worst, each lower than the last."""
    grids = [_whole(shape, tiles, width) for shape in _SHAPES]
    grids += [grids[-1]._replace(rows=rows) for rows in range(height // _SHAPES[-1].height, 0, -1)]
    choices = grids[:1]
    for grid in grids:
        if grid.height < choices[-1].height:
            choices.append(grid)
    return tuple(choices)
