"""Filling a puzzle's free cells exactly: which sets of pieces can, and how."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import islice

from .actions import Placement
from .bag import ONE, ONE_OF_EACH, SLOT, Bag, bag_of, size_of
from .cards import CARDS
from .errors import Malformed, one_of, quoted
from .shapes import POSITIONS, SHAPES, SIDE, cells_of, mask_of
from .state import Puzzle
from .view import PuzzleView

Tiling = tuple[Placement, ...]
Layout = tuple[tuple[str, int], ...]
"""A tiling in short: each piece with its mask."""

GUARD = 0x80 * ONE_OF_EACH

# Some piece covers the first free cell, and starts there. Trying only those meets each tiling once.
_STARTING_AT = {
    1 << bit: tuple(
        (shape, mask) for shape in reversed(SHAPES) for mask in POSITIONS[shape] if mask & -mask == 1 << bit
    )
    for bit in range(SIDE * SIDE)
}

# One object for each set of pieces (there are about 3,000) keeps the cache below small.
_SHARED: dict[Bag, Bag] = {}


def tilings(
    puzzle: Puzzle | PuzzleView | str, pieces: Mapping[str, int], *, one_per_set: bool = False
) -> Iterator[Tiling]:
    """Every way to fill a puzzle of a state or of a view, or a card by its id, those of fewest pieces first.

    There can be very many, so they are made as you ask. `one_per_set` gives one for each set of pieces.

    >>> [[each.piece for each in tiling] for tiling in tilings("W24", {"1": 1, "2": 1, "3L": 1}, one_per_set=True)]
    [['3L'], ['2', '1']]
    """
    if isinstance(puzzle, str):
        if puzzle not in CARDS:
            raise Malformed("puzzle", f"{quoted(puzzle)} is no puzzle. Use an id like W01 or B20.")
        puzzle = Puzzle(puzzle, CARDS[puzzle].recess)
    elif isinstance(puzzle, Mapping):
        puzzle = Puzzle(puzzle["id"], mask_of((row, column) for row, column in puzzle["free"]))
    card, free, _ = puzzle
    return (
        as_tiling(card, layout)
        for wanted in sets_from(free, _checked(pieces))
        for layout in islice(layouts(free, wanted), 1 if one_per_set else None)
    )


def holds(bag: Bag, wanted: Bag) -> bool:
    """Whether the bag has all the wanted pieces. A shape that it lacks borrows its byte's top bit."""
    return ((bag | GUARD) - wanted) & GUARD == GUARD


def sets_from(free: int, bag: Bag) -> Iterator[Bag]:
    """The `piece_sets` that the bag holds, those of fewest pieces first."""
    guarded = bag | GUARD
    return (wanted for wanted in piece_sets(free) if (guarded - wanted) & GUARD == GUARD)


@lru_cache(maxsize=1 << 12)
def piece_sets(free: int) -> tuple[Bag, ...]:
    """Each set of pieces that fills the cells exactly, those of fewest pieces first."""
    return tuple(sorted(_unordered_sets(free), key=lambda bag: (size_of(bag), bag)))


@lru_cache(maxsize=1 << 14)
def _unordered_sets(free: int) -> tuple[Bag, ...]:
    if not free:
        return (0,)
    rests: dict[str, set[Bag]] = {}
    for shape, mask in _STARTING_AT[free & -free]:
        if mask & free == mask:
            rests.setdefault(shape, set()).update(_unordered_sets(free ^ mask))
    found = {rest + ONE[shape] for shape, bags in rests.items() for rest in bags}
    return tuple(map(_SHARED.setdefault, found, found))


def layouts(free: int, wanted: Bag) -> Iterator[Layout]:
    """Every way to fill the cells with exactly the wanted pieces."""
    if not free:
        yield ()
        return
    for shape, mask in _STARTING_AT[free & -free]:
        if mask & free == mask and wanted & SLOT[shape] and wanted - ONE[shape] in _unordered_sets(free ^ mask):
            for rest in layouts(free ^ mask, wanted - ONE[shape]):
                yield ((shape, mask), *rest)


def as_tiling(card: str, layout: Layout) -> Tiling:
    return tuple(Placement(card, shape, cells_of(mask)) for shape, mask in layout)


def _checked(pieces: Mapping[str, int]) -> Bag:
    for shape, count in pieces.items():
        if shape not in SHAPES:
            raise Malformed("pieces", f"{quoted(shape)} is no shape. Use {one_of(SHAPES)}.")
        if not isinstance(count, int) or count < 0:
            raise Malformed(f"pieces.{shape}", f"Must be a whole number from 0, not {quoted(count)}.")
    return bag_of({shape: min(count, SIDE * SIDE) for shape, count in pieces.items()})
