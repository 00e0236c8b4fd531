"""A bag of pieces, packed into one integer with a byte for each shape.

Moving a piece is then one addition, and a bag is a cheap cache key. A count never passes 99, so the
top bit of each byte is free for `kinds`.
"""

from collections.abc import Mapping
from functools import cache

from .shapes import SHAPES

Bag = int
Kinds = int

ONE: dict[str, Bag] = {shape: 1 << 8 * index for index, shape in enumerate(SHAPES)}
SLOT: dict[str, int] = {shape: 0xFF * one for shape, one in ONE.items()}
ONE_OF_EACH: Bag = sum(ONE.values())

_CARRY = 0x7F * ONE_OF_EACH
_TOP_BITS = 0x80 * ONE_OF_EACH


def bag_of(counts: Mapping[str, int]) -> Bag:
    bag = 0
    for shape, count in counts.items():
        bag += ONE[shape] * count
    return bag


def counts_of(bag: Bag) -> dict[str, int]:
    """The count of every shape, zeros included."""
    return dict(zip(SHAPES, bag.to_bytes(len(SHAPES), "little"), strict=False))


def size_of(bag: Bag) -> int:
    return sum(bag.to_bytes(len(SHAPES), "little"))


def kinds(bag: Bag) -> Kinds:
    """Which shapes the bag has, whatever their number: one of 512 values."""
    return (bag + _CARRY) & _TOP_BITS


@cache
def shapes_in(present: Kinds) -> tuple[str, ...]:
    return tuple(shape for shape in SHAPES if present & SLOT[shape])
