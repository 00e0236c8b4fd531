"""A position: one flat int64 array, and the name of each of its fields.

Equal positions have equal arrays. A field of a seat is at `player_at(seat) + SUPPLY`, and one of a puzzle at
`puzzle_at(player, slot) + FREE`. Cards, shapes and bags are numbered and packed as `tables` and `bags` say.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .compiler import inline
from .tables import MAX_SLOTS as MAX_SLOTS

# Their elements are typed as Any because compiled code treats them as plain integers.
Position = NDArray[Any]
Indices = NDArray[Any]

MAX_PUZZLES = 4
ACTIONS_PER_TURN = 3

# The setup, which never changes.
PLAYERS = 0
MODE = 1
MAY_RECYCLE = 2
MAY_TAKE_BLIND = 3
MAY_PASS = 4
UPGRADE_RULE = 5
REFILL = 6
FINAL_ROUND = 7
BLACK_LIMIT = 8
TOUCH_SOURCE = 9
UNFINISHED_PENALTY = 10
MAX_ROUNDS = 11

# The turn.
PHASE = 12
ROUND = 13
LAST_ROUND = 14  # 0 until the end is triggered
TO_ACT = 15  # a bit for each seat

# An action of several steps that is under way. All these are 0 between actions.
STAGE = 16
ACTOR = 17
PICKED = 18  # a bit for each slot picked so far: the actor's puzzles, or the cards of a row
QUEUE = 19  # those slots in the order of picking, two bits each from the lowest
RECYCLED_ROW = 20
BORROWED = 21  # for each puzzle, the bag of Finishing Touches that came from the reserve

# Line Clear.
WHITE_MARKER = BORROWED + MAX_PUZZLES
BLACK_MARKER = 26
TURNS_LEFT = 27  # -1 until the end is triggered, and in the other modes

# Solo.
LOCKS = 28  # one for each column
COLUMNS = 3
OPPONENT_SUPPLY = LOCKS + COLUMNS
OPPONENT_CARDS = 32  # a bit for each card
OPPONENT_POINTS = 33

# The table.
RESERVE = 34  # a bag
NEVER_SEEN = 35  # a bit for each card of the box that has not been face up, whether or not it is in a deck
FACE_UP = 36  # the card in each slot, row after row
DECKS = FACE_UP + MAX_SLOTS

# The fields of a deck.
DECK_SIZE = 0
UNSEEN = 1  # how many of the top cards nobody has seen; the others were recycled
DECK_CARDS = 2  # a byte for each card, the top one lowest
DECK_WORDS = 4
DECK_FIELDS = DECK_CARDS + DECK_WORDS
MAX_DECK_SIZE = 28

SEATS = DECKS + 2 * DECK_FIELDS

# The fields of a seat.
SUPPLY = 0  # a bag
COMPLETED = 1  # a bit for each card
POINTS = 2  # of the completed puzzles
TOUCHES = 3
ACTIONS_LEFT = 4
MASTER_USED = 5
MAY_TAKE_BLACK = 6
OUT = 7
PUZZLE_COUNT = 8
PUZZLES = 9  # the unfinished ones, oldest first

# The fields of a puzzle.
CARD = 0
FREE = 1  # a mask of cells
PLACED = 2  # a bag
PUZZLE_FIELDS = 3

SEAT_FIELDS = PUZZLES + MAX_PUZZLES * PUZZLE_FIELDS

# The values of MODE, UPGRADE_RULE, REFILL, TOUCH_SOURCE, PHASE and STAGE.
TURNS, SOLO, LINE_CLEAR = range(3)
ANY_LOWER, ADJACENT, SAME_OR_NEXT, NEXT = range(4)
IMMEDIATE, END_OF_TURN, END_OF_ROUND = range(3)
FROM_SUPPLY, FROM_RESERVE, NO_TOUCHES = range(3)
MAIN, LAST_ROUNDS, FINISHING_TOUCHES, OVER = range(4)
BETWEEN_ACTIONS, MASTERING, FINISHING, CHOOSING_REWARD, ORDERING = range(5)


def empty_position(players: int) -> Position:
    return np.zeros(SEATS + players * SEAT_FIELDS, np.int64)


# The masks tell the compiler that these are never negative, so it need not test each index for that.
@inline
def player_at(seat: int) -> int:
    return SEATS + (seat & 7) * SEAT_FIELDS


@inline
def puzzle_at(player: int, slot: int) -> int:
    return player + PUZZLES + (slot & 3) * PUZZLE_FIELDS


@inline
def deck_at(deck: int) -> int:
    return DECKS + (deck & 1) * DECK_FIELDS


@inline
def copy_position(source: Position, target: Position) -> None:
    """Much quicker to compile and to run than `target[:] = source`."""
    for field in range(len(source)):
        target[field] = source[field]
