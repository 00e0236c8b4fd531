"""Filling a puzzle's free cells exactly, with as few pieces as possible."""

import numpy as np

from .bags import by_level, count_of, kinds_in, one
from .bits import bit_count, lowest_bit, scratch
from .compiler import inline, kernel
from .tables import ALL_KINDS, CELL_COUNT, PLACEMENT_AT, PLACEMENT_MASK, PLACEMENT_SHAPE, SHAPE_LEVEL, Table

IMPOSSIBLE = 99

# Some piece covers the first free cell, and starts there. An outline is a placement moved to start at cell 0.
# There are 28 of them, the biggest first, so that a set of outlines fits in one number.
_OUTLINES = list({(int(s), int(m // (m & -m))): 0 for s, m in zip(PLACEMENT_SHAPE, PLACEMENT_MASK, strict=True)})[::-1]
_SHAPE, _MASK = (np.array(column) for column in zip(*_OUTLINES, strict=True))
_PLACEMENT = np.array([[PLACEMENT_AT.get(mask << cell, -1) for _, mask in _OUTLINES] for cell in range(CELL_COUNT)])


def _as_sets(members: Table) -> Table:
    sets: Table = (members.astype(np.int32) << np.arange(len(_OUTLINES))).sum(axis=1).astype(np.int32)
    return sets


_ON_GRID_AT = _as_sets((_PLACEMENT >= 0) & (PLACEMENT_SHAPE[_PLACEMENT] == _SHAPE))
_OF_KINDS = _as_sets(np.arange(ALL_KINDS + 1)[:, None] >> _SHAPE & 1)
_NEAR_CELLS_ALLOW, _FAR_CELLS_ALLOW = (_as_sets(_MASK >> at & 255 & ~np.arange(256)[:, None] == 0) for at in (0, 8))
_DEPTH = CELL_COUNT + 1
_ONE_OF_LEVEL = 1 << 8 * (SHAPE_LEVEL[_SHAPE] - 1)


@inline
def fewest_pieces(free: int, bag: int, most: int) -> tuple[int, int, int]:
    """The fewest pieces of the bag, and no more than `most`, that fill the `free` cells.

    Gives their number, their bag, and the placement of the one that covers the first cell; or IMPOSSIBLE, 0, 0.
    """
    levels = levels_of(bag)
    least = fewest_by_area(bit_count(free), levels)
    if least > most or not free:
        return (IMPOSSIBLE if free else 0), 0, 0
    return _search(free, bag, levels, least, most)


@kernel
def _search(free: int, bag: int, levels: int, least: int, most: int) -> tuple[int, int, int]:
    """Depth first. Each depth has a cell to cover, the outlines left to try there, and the one that it has laid."""
    cells, untried, laid = scratch(_DEPTH), scratch(_DEPTH), scratch(_DEPTH)
    best, best_bag, best_first = IMPOSSIBLE, 0, 0
    depth, left, held = 0, bag, kinds_in(bag)
    cells[0], untried[0] = lowest_bit(free), _fitting(free, held)
    while True:
        if untried[depth]:
            outline = laid[depth] = lowest_bit(untried[depth])
            untried[depth] &= untried[depth] - 1
            rest, spare = free ^ _MASK[outline] << cells[depth], left - one(_SHAPE[outline])
            if depth + 1 + fewest_by_area(bit_count(rest), levels - _ONE_OF_LEVEL[outline]) > most:
                untried[depth] = 0  # The others are no bigger, and so can do no better.
            elif rest:
                held ^= (count_of(spare, _SHAPE[outline]) == 0) << _SHAPE[outline]
                depth, free, left, levels = depth + 1, rest, spare, levels - _ONE_OF_LEVEL[outline]
                cells[depth], untried[depth] = lowest_bit(free), _fitting(free, held)
            else:
                best, best_bag, best_first, most = depth + 1, bag - spare, _PLACEMENT[cells[0], laid[0]], depth
                if best == least:
                    break
        elif depth:
            depth -= 1
            outline = laid[depth]
            free ^= _MASK[outline] << cells[depth]
            left += one(_SHAPE[outline])
            levels += _ONE_OF_LEVEL[outline]
            held |= 1 << _SHAPE[outline]
        else:
            break
    return best, best_bag, best_first


@inline
def _fitting(free: int, held: int) -> int:
    """The outlines of the held kinds that fit at the first free cell."""
    cell = lowest_bit(free)
    allowed = _NEAR_CELLS_ALLOW[free >> cell & 255] & _FAR_CELLS_ALLOW[free >> cell + 8 & 255]
    return int(allowed & _ON_GRID_AT[cell] & _OF_KINDS[held])


@inline
def levels_of(bag: int) -> int:
    """The bag's count of pieces of each level: a byte for each, the ones lowest."""
    ones, twos, threes, fours = by_level(bag)
    return ones | twos << 8 | threes << 16 | fours << 24


@inline
def fewest_by_area(cells: int, levels: int) -> int:
    """How many of the biggest pieces it takes to cover as many cells, whatever their shapes."""
    fours = min(cells + 3 >> 2, levels >> 24)
    cells = max(cells - 4 * fours, 0)
    threes = min((cells + 2) * 11 >> 5, levels >> 16 & 255)  # A third, for numbers below 32.
    cells = max(cells - 3 * threes, 0)
    twos = min(cells + 1 >> 1, levels >> 8 & 255)
    cells = max(cells - 2 * twos, 0)
    return fours + threes + twos + cells if cells <= levels & 255 else IMPOSSIBLE
