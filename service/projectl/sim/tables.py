"""The engine's cards and shapes, as numbers and look-up tables.

Shapes count from 0 in the order of `engine.SHAPES`, and a set of them ("kinds") has a bit for each. Cards count from
1 in the order of `engine.CARDS`, and 0 is no card. A placement is one of the 387 ways to lay a piece on the 5x5 grid.

Kernels get the engine's values only from here. So `cache` goes by these values, and not by the engine's files.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..engine import CARDS, SHAPES
from ..engine.lowlevel import LEVEL, MODES, ONE, OPTIONS, POSITIONS, SIDE, kinds, upgrade_offer

Table = NDArray[Any]


def bits_of(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in set(numbers))


SHAPE_COUNT = len(SHAPES)
SHAPE_NUMBER = {shape: number for number, shape in enumerate(SHAPES)}
ALL_KINDS = (1 << SHAPE_COUNT) - 1
MAX_LEVEL = max(LEVEL.values())
SHAPE_LEVEL: Table = np.array([LEVEL[shape] for shape in SHAPES])
KINDS_UP_TO_LEVEL: Table = np.array([(1 << (level >= SHAPE_LEVEL).sum()) - 1 for level in range(MAX_LEVEL + 1)])

NO_CARD = 0
CARD_COUNT = len(CARDS)
CARD_IDS = (None, *CARDS)
CARD_NUMBER = {card: number for number, card in enumerate(CARD_IDS)}
FIRST_BLACK = 1 + sum(card.color == "white" for card in CARDS.values())
WHITE_CARDS = bits_of(range(1, FIRST_BLACK))
# The card tables have a row for every 6-bit number, so that no card drawn from a deck can lie outside them.
CARD_BITS = 63


def _by_card(values: Iterable[int]) -> Table:
    return np.pad([0, *values], (0, CARD_BITS - len(CARDS)))


CARD_POINTS = _by_card(card.points for card in CARDS.values())
CARD_REWARD = _by_card(SHAPES.index(card.reward) for card in CARDS.values())
CARD_RECESS = _by_card(card.recess for card in CARDS.values())

ROW_CELLS = SIDE
CELL_COUNT = SIDE * SIDE
ALL_CELLS = (1 << CELL_COUNT) - 1
PLACEMENT_MASK: Table = np.array([mask for shape in SHAPES for mask in POSITIONS[shape]])
PLACEMENT_SHAPE: Table = np.array([number for number, shape in enumerate(SHAPES) for _ in POSITIONS[shape]])
PLACEMENT_COUNT = len(PLACEMENT_MASK)
PLACEMENT_AT = {int(mask): placement for placement, mask in enumerate(PLACEMENT_MASK)}

# For each upgrade rule, while the reserve has every shape: whether each upgrade of the action space is on offer.
_EVERY_SHAPE = kinds(sum(ONE.values()))
USUAL_UPGRADES = [
    [take in upgrade_offer(give, _EVERY_SHAPE, rule) for give in (None, *SHAPES) for take in SHAPES]
    for rule in OPTIONS["upgrade"].choices
]

MODE_NAMES = ("turns", "solo", "line_clear")
ROW_SLOTS: Table = np.array([MODES[mode].rows[0].slots for mode in MODE_NAMES])
_SLOT_DECKS = [[row.deck for row in MODES[mode].rows for _ in range(row.slots)] for mode in MODE_NAMES]
SLOT_COUNT: Table = np.array([len(decks) for decks in _SLOT_DECKS])
MAX_SLOTS = 12
SLOT_DECK: Table = np.array([np.pad(decks, (0, MAX_SLOTS - len(decks))) for decks in _SLOT_DECKS])
