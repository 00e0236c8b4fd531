"""Sets of recipes as bit sets. A recipe is a bag of pieces that fills some puzzle's free cells exactly.

Each possible recipe has one bit, and fewer pieces mean a higher bit. So the shortest recipe that a supply
can pay for is one AND and one `bit_length`.
"""

from collections.abc import Iterator
from functools import lru_cache

from ...engine import CARDS, SHAPES
from ...engine.lowlevel import LEVEL, ONE, SLOT, Bag, Kinds, piece_sets, size_of

Recipes = int

_LARGEST = max(card.recess.bit_count() for card in CARDS.values())


def _every_recipe() -> list[Bag]:
    areas = {0: 0}
    for shape, level in LEVEL.items():
        areas = {
            bag + count * ONE[shape]: area + count * level
            for bag, area in areas.items()
            for count in range((_LARGEST - area) // level + 1)
        }
    return sorted(areas, key=lambda bag: (-size_of(bag), bag))


_RECIPES = _every_recipe()
_BIT = {bag: bit for bit, bag in enumerate(_RECIPES)}
_WITH_SIZE = [(size_of(bag), bag) for bag in _RECIPES]


def _using_at_most(index: int) -> list[Recipes]:
    """By count: the recipes that use no more of this shape."""
    counts = bytes(bag >> 8 * index & 0xFF for bag in reversed(_RECIPES))
    found = [int(counts.translate((b"1" * (most + 1)).ljust(256, b"0")), 2) for most in range(_LARGEST + 1)]
    return found + found[-1:] * 128


_AT_MOST = [_using_at_most(index) for index in range(len(SHAPES))]
_SHAPES_DOWNWARD = [(index, LEVEL[shape], SLOT[shape], _AT_MOST[index]) for index, shape in enumerate(SHAPES)][::-1]


@lru_cache(maxsize=1 << 12)
def recipes_for(free: int) -> Recipes:
    return sum(1 << _BIT[bag] for bag in piece_sets(free))


@lru_cache(maxsize=1 << 13)
def after_placing(recipes: Recipes, shape: str) -> Recipes:
    """What remains of the recipes that use the shape. Where the piece goes is left open."""
    using = recipes & ~_AT_MOST[SHAPES.index(shape)][0]
    return sum(1 << _BIT[bag - ONE[shape]] for _, bag in each_of(using))


def shortest(recipes: Recipes) -> tuple[int, Bag]:
    """The recipe of fewest pieces, after their number."""
    return _WITH_SIZE[recipes.bit_length() - 1]


def each_of(recipes: Recipes) -> Iterator[tuple[int, Bag]]:
    """Each recipe after its number of pieces, the shortest first."""
    while recipes:
        bit = recipes.bit_length() - 1
        yield _WITH_SIZE[bit]
        recipes ^= 1 << bit


@lru_cache(maxsize=1 << 13)
def within_reach(bag: Bag, stocked: Kinds) -> tuple[Recipes, Recipes]:
    """The recipes that the bag pays for, and those that it pays for after at most one upgrade."""
    counts = bag.to_bytes(len(SHAPES), "little")
    # By level: the recipes that leave a piece of that level or a higher one to trade. A 1 needs no trade.
    leaves = [-1, 0, 0, 0, 0]
    spare = 0
    for index, level, _, at_most in _SHAPES_DOWNWARD:
        if counts[index]:
            spare |= at_most[counts[index] - 1]
        leaves[level] = spare
    now, soon = -1, 0
    for index, level, slot, at_most in _SHAPES_DOWNWARD:
        paid = at_most[counts[index]]
        soon &= paid
        if stocked & slot:
            soon |= now & at_most[counts[index] + 1] & leaves[level - 1]
        now &= paid
    return now, now | soon
