"""A bag of pieces: one integer with seven bits for the count of each shape. Bags add and subtract as numbers."""

from collections.abc import Mapping

from .compiler import inline
from .tables import SHAPE_COUNT, SHAPE_NUMBER

BITS = 7
_COUNT = (1 << BITS) - 1
_ONE_OF_EACH = sum(1 << BITS * shape for shape in range(SHAPE_COUNT))
_LOW_BITS = (_COUNT >> 1) * _ONE_OF_EACH
# Multiplying by this gathers five bits that lie seven apart into bits 24 to 28.
_GATHER = sum(1 << (BITS - 1) * shape for shape in range(5))
_FIVE_SHAPES = (1 << 5 * BITS) - 1


def pack(counts: Mapping[str, int]) -> int:
    return sum(count << BITS * SHAPE_NUMBER[shape] for shape, count in counts.items())


@inline
def one(shape: int) -> int:
    return 1 << BITS * shape


@inline
def count_of(bag: int, shape: int) -> int:
    return bag >> BITS * shape & _COUNT


@inline
def kinds_in(bag: int) -> int:
    """A bit for each shape that the bag has."""
    present = (((bag & _LOW_BITS) + _LOW_BITS) | bag) >> BITS - 1 & _ONE_OF_EACH
    return (present & _FIVE_SHAPES) * _GATHER >> 24 & 31 | ((present >> 5 * BITS) * _GATHER >> 24 & 15) << 5


@inline
def by_level(bag: int) -> tuple[int, int, int, int]:
    """How many pieces of one, two, three and four cells the bag has."""
    fours = count_of(bag, 4) + count_of(bag, 5) + count_of(bag, 6) + count_of(bag, 7) + count_of(bag, 8)
    return count_of(bag, 0), count_of(bag, 1), count_of(bag, 2) + count_of(bag, 3), fours


@inline
def size_of(bag: int) -> int:
    ones, twos, threes, fours = by_level(bag)
    return ones + twos + threes + fours


@inline
def area_of(bag: int) -> int:
    """How many cells the pieces cover."""
    ones, twos, threes, fours = by_level(bag)
    return ones + 2 * twos + 3 * threes + 4 * fours
