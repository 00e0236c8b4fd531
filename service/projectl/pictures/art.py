"""Pieces, cards and decks, with the measures of `web/art`."""

from functools import cache, lru_cache
from math import cos, sin, tau

from ..engine import CARDS
from ..engine.lowlevel import ORIENTATIONS, SIDE, Cells, cells_of
from .scene import Blocks, Box, Group, Point, Shape, Strokes, Text, group
from .theme import CARD_STOCKS, FELT, PIECES, darker, mixed

CARD_WIDTH, CARD_HEIGHT = 100, 118
GRID_LEFT, GRID_TOP, CELL = 7.5, 26.5, 17

Placed = tuple[tuple[str, Cells], ...]


def _ring(radius: float) -> tuple[Point, ...]:
    return tuple((radius * cos(step * tau / 12), radius * sin(step * tau / 12)) for step in range(13))


# Each shape has a mark on its cells, for those who do not see its colour. The points are from a cell's middle.
_MARKS: dict[str, tuple[tuple[Point, ...], ...]] = {
    "1": (_ring(0.04),),
    "2": (((-0.15, 0), (0.15, 0)),),
    "3I": (((-0.15, -0.09), (0.15, -0.09)), ((-0.15, 0.09), (0.15, 0.09))),
    "3L": (((0, -0.15), (0.16, 0.13), (-0.16, 0.13), (0, -0.15)),),
    "4I": (((-0.13, 0.13), (0.13, -0.13)),),
    "4O": (_ring(0.15),),
    "4L": (((0, -0.18), (0.18, 0), (0, 0.18), (-0.18, 0), (0, -0.18)),),
    "4S": (((-0.13, -0.13), (0.13, 0.13)), ((0.13, -0.13), (-0.13, 0.13))),
    "4T": (((-0.16, 0), (0.16, 0)), ((0, -0.16), (0, 0.16))),
}


@cache
def piece_art(shape: str) -> Group:
    """A piece alone, lying no taller than wide. A cell is one unit."""
    for cells in ORIENTATIONS[shape]:
        rows, columns = (max(axis) + 1 for axis in zip(*cells, strict=True))
        if rows <= columns:
            break
    return group(columns, rows, *_piece(shape, cells))


@lru_cache(maxsize=512)
def card_art(card: str, placed: Placed = ()) -> Group:
    face = CARDS[card]
    colors, recess, reward = CARD_STOCKS[face.color], cells_of(face.recess), piece_art(face.reward)
    flat = [(row, column) for row in range(SIDE) for column in range(SIDE) if (row, column) not in recess]
    # The wall above the top cells casts a shadow into them.
    shaded = [(row, column) for row, column in recess if (row - 1, column) not in recess]
    grid = group(
        SIDE,
        SIDE,
        Strokes(tuple(((column + 0.5, row + 0.5),) for row, column in flat), 0.13, colors.stud),
        Blocks(_body(recess, -0.02), 0.1, colors.hollow),
        Blocks(tuple(box for cell in recess for box in _body((cell,), 0.055)), 0.075, colors.well),
        Blocks(tuple((column + 0.02, row + 0.02, 0.96, 0.2) for row, column in shaded), 0.04, darker(colors.well, 0.3)),
        *(part for shape, cells in placed for part in _piece(shape, cells)),
    )
    return group(
        CARD_WIDTH,
        CARD_HEIGHT,
        *_blank(face.color),
        Text(8, 21.5, str(face.points), 19, colors.print, bold=True),
        Text(25, 19, card, 11, mixed(colors.print, colors.stock, 0.25)),
        reward.at(92 - reward.width * 8.5, 14.5 - reward.height * 4.25, 8.5),
        grid.at(GRID_LEFT, GRID_TOP, CELL),
    )


def deck_art(color: str, count: int) -> Group:
    colors = CARD_STOCKS[color]
    back: list[Shape] = [*_blank(color), Blocks(((9, 9, 82, 100),), 5, mixed(colors.stock, colors.stud, 0.6))]
    ink = colors.print
    if not count:
        back, ink = [*empty_slot(darker(FELT, 0.15)).shapes], mixed(FELT, "#ffffff", 0.6)
    return group(
        CARD_WIDTH,
        CARD_HEIGHT,
        *back,
        Text(50, 65, str(count), 34, ink, bold=True, anchor="middle"),
        Text(50, 85, "in deck", 13, ink, anchor="middle"),
    )


def empty_slot(color: str) -> Group:
    return panel(CARD_WIDTH, CARD_HEIGHT, 10, color)


def panel(width: float, height: float, radius: float, color: str, border: str | None = None, thick: float = 1) -> Group:
    if border is None:
        return group(width, height, Blocks(((0, 0, width, height),), radius, color))
    inside = Blocks(((thick, thick, width - 2 * thick, height - 2 * thick),), radius - thick, color)
    return group(width, height, *panel(width, height, radius, border).shapes, inside)


def _blank(color: str) -> tuple[Shape, ...]:
    return panel(CARD_WIDTH, CARD_HEIGHT, 10, CARD_STOCKS[color].stock, CARD_STOCKS[color].edge).shapes


def _piece(shape: str, cells: Cells) -> tuple[Shape, ...]:
    face, side = PIECES[shape]
    marks = tuple(
        tuple((column + 0.5 + x, row + 0.47 + y) for x, y in line) for row, column in cells for line in _MARKS[shape]
    )
    return (
        Blocks(_body(cells, 0.03, down=0.02), 0.14, side),
        Blocks(_body(cells, 0.06, down=-0.035), 0.11, face),
        Strokes(marks, 0.085, darker(face, 0.44)),
    )


def _body(cells: Cells, inset: float, down: float = 0) -> tuple[Box, ...]:
    """Rectangles that overlap to cover the cells as one body, `inset` in from its edge."""
    boxes: list[Box] = []
    for row, column in cells:
        right, below = (row, column + 1) in cells, (row + 1, column) in cells
        is_square = right and below and (row + 1, column + 1) in cells
        for wide, high in [(2, 2)] if is_square else sorted({(1 + right, 1), (1, 1 + below)}):
            boxes.append((column + inset, row + inset + down, wide - 2 * inset, high - 2 * inset))
    return tuple(boxes)
