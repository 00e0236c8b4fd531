"""What it takes to fill a puzzle. A recipe is a bag of pieces that fills some free cells exactly.

The recipes of a set of cells are worked out when it is first met, and kept in a `Memo` as a bit set. Only the speed of
these functions depends on what the memo holds.
"""

from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...sim import inline, kernel
from ...sim.bags import BITS
from ...sim.kernels import area_of, bit_count, by_level, lowest_bit, scratch
from ...sim.tables import CARD_RECESS, CELL_COUNT, PLACEMENT_COUNT, PLACEMENT_MASK, PLACEMENT_SHAPE, SHAPE_LEVEL

Memo = NDArray[Any]

LARGEST_AREA = max(int(recess).bit_count() for recess in CARD_RECESS)
PLACEMENT_WORDS = -(-PLACEMENT_COUNT // 64)
# An upgrade costs more than a placement, because a Master makes several placements in one action.
PIECE_COST, UPGRADE_COST = 2, 3

_LEVELS = [int(level) for level in SHAPE_LEVEL]
_ONES = [1 << BITS * shape for shape in range(len(_LEVELS))]
_GUARDS = sum(_ONES) << BITS - 1


def _every_recipe() -> list[tuple[int, int, int]]:
    """The area, the number of pieces and the bag of each, in that order."""
    found = [(0, 0, 0)]
    for level, piece in zip(_LEVELS, _ONES, strict=True):
        found = [
            (area + count * level, size + count, bag + count * piece)
            for area, size, bag in found
            for count in range((LARGEST_AREA - area) // level + 1)
        ]
    return sorted(found)


_AREA, RECIPE_SIZE, RECIPE_BAG = (np.array(column) for column in zip(*_every_recipe(), strict=True))
# Bit n of a set stands for the recipe FIRST_RECIPE[area] + n, so the shortest recipes come first.
FIRST_RECIPE = np.searchsorted(_AREA, np.arange(LARGEST_AREA + 2))
RECIPE_WORDS = -(-np.diff(FIRST_RECIPE) // 64)
_BIT = dict(zip(RECIPE_BAG.tolist(), (np.arange(len(_AREA)) - FIRST_RECIPE[_AREA]).tolist(), strict=True))
_BIT_WITH_PIECE = np.array([[_BIT.get(bag + piece, 0) for piece in _ONES] for bag in _BIT], np.int16)
_FIRST_OF_SHAPE = np.searchsorted(PLACEMENT_SHAPE, np.arange(len(_LEVELS) + 1))
_FIRST_CELL = np.array([int(mask & -mask).bit_length() - 1 for mask in PLACEMENT_MASK])
_BY_FIRST_CELL = np.argsort(_FIRST_CELL, kind="stable")
_FIRST_AT_CELL = np.searchsorted(_FIRST_CELL[_BY_FIRST_CELL], np.arange(CELL_COUNT + 1))
_USEFUL_PIECES = np.array(
    [
        sum(max(1, area // level) * piece for level, piece in zip(_LEVELS, _ONES, strict=True))
        for area in range(LARGEST_AREA + 1)
    ]
)

# A memo has the number of words used by records, a cache for `quickest_fill`, a hash table from cells to their record,
# and the records. A record is a set of placements and a set of recipes. Every part of every card has room.
_FILL_BITS, _INDEX_BITS = 15, 20
_FILLS = 2
_INDEX = _FILLS + (2 << _FILL_BITS)
_RECORDS = _INDEX + (1 << _INDEX_BITS)
_MEMO_SIZE = _RECORDS + sum(
    comb(int(recess).bit_count(), area) * (PLACEMENT_WORDS + int(words))
    for recess in set(CARD_RECESS)
    for area, words in enumerate(RECIPE_WORDS)
)
_LOW_HALF = (1 << 32) - 1
_MIXER = 0x2545F4914F6CDD1D


def new_memo() -> Memo:
    """The system provides its pages as they are first used."""
    return np.zeros(_MEMO_SIZE, np.int64)


@inline
def mixed(number: int) -> int:
    """A hash, whose highest bits are the best."""
    number *= _MIXER
    return (number ^ number >> 29) * _MIXER


@inline
def without(bag: int, other: int) -> int:
    """The bag less the other, stopping at none of each shape. Both must be `capped`."""
    left = (bag | _GUARDS) - other
    enough = left & _GUARDS
    return left & enough - (enough >> BITS - 1)


@inline
def capped(bag: int) -> int:
    """The bag with at most 63 pieces of a shape, which leaves the top bit of each count free."""
    over = bag & _GUARDS
    return (bag | over - (over >> BITS - 1)) & ~_GUARDS


@inline
def recipes_at(memo: Memo, free: int) -> int:
    """Where the memo has the set of recipes for these cells."""
    entry = memo[_slot_of(memo, free)]
    return int(entry & _LOW_HALF) if entry else _add_records(memo, free)


@inline
def quickest_fill(memo: Memo, free: int, bag: int) -> tuple[int, int, int]:
    """The cheapest way to fill the cells from the bag: the pieces to place, the upgrades to make, and the recipe."""
    bag = capped(bag)
    bag -= without(bag, _USEFUL_PIECES[bit_count(free)])
    at = _FILLS + 2 * (mixed(bag + free * _MIXER) >> 64 - _FILL_BITS & (1 << _FILL_BITS) - 1)
    if memo[at] != bag or memo[at + 1] >> 32 != free + 1:
        memo[at + 1] = free + 1 << 32 | _search_recipes(memo, free, bag)
        memo[at] = bag
    recipe = memo[at + 1] >> 8 & 0xFFFF
    return RECIPE_SIZE[recipe], memo[at + 1] & 0xFF, RECIPE_BAG[recipe]


@kernel
def fill_cost(memo: Memo, free: int, bag: int) -> int:
    pieces, upgrades, _ = quickest_fill(memo, free, bag)
    return PIECE_COST * pieces + UPGRADE_COST * upgrades


@kernel
def placements_at(memo: Memo, free: int) -> int:
    """Where the memo has the set of placements worth trying: no other of the same shape leaves all their recipes."""
    at = recipes_at(memo, free) - PLACEMENT_WORDS
    # A 1 fits any cells, so the set is empty only until it is worked out.
    if memo[at]:
        return at
    fitting, rests = scratch(PLACEMENT_COUNT), scratch(PLACEMENT_COUNT)
    for shape in range(len(SHAPE_LEVEL)):
        count = 0
        for placement in range(_FIRST_OF_SHAPE[shape], _FIRST_OF_SHAPE[shape + 1]):
            if not PLACEMENT_MASK[placement] & ~free:
                fitting[count], rests[count] = placement, recipes_at(memo, free ^ PLACEMENT_MASK[placement])
                count += 1
        for mine in range(count):
            for other in range(count):
                only_mine = only_other = 0
                for word in range(RECIPE_WORDS[bit_count(free) - SHAPE_LEVEL[shape]]):
                    only_mine |= memo[rests[mine] + word] & ~memo[rests[other] + word]
                    only_other |= memo[rests[other] + word] & ~memo[rests[mine] + word]
                if not only_mine and (only_other or other < mine):
                    break
            else:
                memo[at + (fitting[mine] >> 6)] |= 1 << (fitting[mine] & 63)
    return at


@inline
def _slot_of(memo: Memo, free: int) -> int:
    slot = mixed(free) >> 64 - _INDEX_BITS & (1 << _INDEX_BITS) - 1
    while memo[_INDEX + slot] and memo[_INDEX + slot] >> 32 != free:
        slot = slot + 1 & (1 << _INDEX_BITS) - 1
    return _INDEX + slot


@kernel
def _add_records(memo: Memo, wanted: int) -> int:
    """Some piece covers the first free cell, so the recipes follow from those of what each such piece leaves."""
    pending, depth, at = scratch(CELL_COUNT), 0, 0
    pending[0] = wanted
    while depth >= 0:
        free = pending[depth]
        cell = lowest_bit(free) if free else 0
        for each in range(_FIRST_AT_CELL[cell], _FIRST_AT_CELL[cell + 1]):
            mask = PLACEMENT_MASK[_BY_FIRST_CELL[each]]
            if not mask & ~free and not memo[_slot_of(memo, free ^ mask)]:
                depth += 1
                pending[depth] = free ^ mask
                break
        else:
            at = _add_record(memo, free, cell)
            depth -= 1
    return at


@kernel
def _add_record(memo: Memo, free: int, cell: int) -> int:
    at = _RECORDS + memo[0] + PLACEMENT_WORDS
    memo[0] += PLACEMENT_WORDS + RECIPE_WORDS[bit_count(free)]
    memo[at] = free == 0
    for each in range(_FIRST_AT_CELL[cell], _FIRST_AT_CELL[cell + 1]):
        placement = _BY_FIRST_CELL[each]
        if PLACEMENT_MASK[placement] & ~free:
            continue
        rest = free ^ PLACEMENT_MASK[placement]
        source, area = memo[_slot_of(memo, rest)] & _LOW_HALF, bit_count(rest)
        for word in range(RECIPE_WORDS[area]):
            recipes = memo[source + word]
            while recipes:
                bit = _BIT_WITH_PIECE[FIRST_RECIPE[area] + 64 * word + lowest_bit(recipes), PLACEMENT_SHAPE[placement]]
                memo[at + (bit >> 6)] |= 1 << (bit & 63)
                recipes &= recipes - 1
    memo[_slot_of(memo, free)] = free << 32 | at
    return int(at)


@kernel
def _search_recipes(memo: Memo, free: int, bag: int) -> int:
    at, area = recipes_at(memo, free), bit_count(free)
    fewest_upgrades, least, best = max(0, area - area_of(bag)), 1 << 20, 0
    for word in range(RECIPE_WORDS[area]):
        recipes = memo[at + word]
        while recipes:
            recipe = FIRST_RECIPE[area] + 64 * word + lowest_bit(recipes)
            recipes &= recipes - 1
            if PIECE_COST * RECIPE_SIZE[recipe] + UPGRADE_COST * fewest_upgrades >= least:
                return best
            upgrades = _upgrades(without(RECIPE_BAG[recipe], bag), without(bag, RECIPE_BAG[recipe]))
            if PIECE_COST * RECIPE_SIZE[recipe] + UPGRADE_COST * upgrades < least:
                least, best = PIECE_COST * RECIPE_SIZE[recipe] + UPGRADE_COST * upgrades, recipe << 8 | upgrades
    return best


@inline
def _upgrades(missing: int, spare: int) -> int:
    """A missing piece takes an upgrade for each cell. Trading a spare piece in saves its cells, but never the last."""
    ones, twos, threes, fours = by_level(missing)
    spare_ones, spare_twos, spare_threes, spare_fours = by_level(spare)
    spare_big = spare_threes + spare_fours
    saved = min(fours, spare_big) + min(threes + fours, spare_twos + spare_big)
    saved += min(twos + threes + fours, spare_ones + spare_twos + spare_big)
    return ones + 2 * twos + 3 * threes + 4 * fours - saved
