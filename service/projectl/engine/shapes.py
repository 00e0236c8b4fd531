"""The nine shapes, and where each can lie on a 5x5 grid. A set of cells is a 25-bit mask."""

from collections.abc import Iterable
from functools import lru_cache

SIDE = 5

Cell = tuple[int, int]
Cells = tuple[Cell, ...]

_OUTLINES = {
    "1": "#",
    "2": "##",
    "3I": "###",
    "3L": "#. ##",
    "4I": "####",
    "4O": "## ##",
    "4L": "#. #. ##",
    "4S": ".## ##.",
    "4T": "### .#.",
}

SHAPES = tuple(_OUTLINES)
LEVEL = {shape: outline.count("#") for shape, outline in _OUTLINES.items()}


def mask_of(cells: Iterable[Cell]) -> int:
    """The mask with a bit for each `(row, column)`."""
    mask = 0
    for row, column in cells:
        mask |= 1 << (row * SIDE + column)
    return mask


@lru_cache(maxsize=1 << 14)
def cells_of(mask: int) -> Cells:
    """The `(row, column)` of each bit, in reading order."""
    return tuple(divmod(bit, SIDE) for bit in range(SIDE * SIDE) if mask >> bit & 1)


def _at_origin(cells: list[Cell]) -> Cells:
    top, left = min(r for r, _ in cells), min(c for _, c in cells)
    return tuple(sorted((r - top, c - left) for r, c in cells))


def _orientations(outline: str) -> tuple[Cells, ...]:
    cells = [(r, c) for r, row in enumerate(outline.split()) for c, mark in enumerate(row) if mark == "#"]
    found = []
    for _side in range(2):
        for _quarter_turn in range(4):
            found.append(_at_origin(cells))
            cells = [(c, -r) for r, c in cells]
        cells = [(r, -c) for r, c in cells]
    return tuple(dict.fromkeys(found))


ORIENTATIONS = {shape: _orientations(outline) for shape, outline in _OUTLINES.items()}

POSITIONS = {
    shape: tuple(
        mask_of((r + down, c + right) for r, c in cells)
        for cells in ORIENTATIONS[shape]
        for down in range(SIDE - max(r for r, _ in cells))
        for right in range(SIDE - max(c for _, c in cells))
    )
    for shape in SHAPES
}

SHAPE_AT = {mask: shape for shape, masks in POSITIONS.items() for mask in masks}


@lru_cache(maxsize=1 << 16)
def fits(shape: str, free: int) -> tuple[int, ...]:
    """Every mask that `shape` can cover within the `free` cells."""
    return tuple(mask for mask in POSITIONS[shape] if mask & free == mask)
