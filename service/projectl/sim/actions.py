"""The action space. Each name is the first index of its group.

An action of the engine is one step, or one of these sequences:

- Master: MASTER, a PLACE for each piece, DONE.
- Finishing Touches: a PLACE for each piece, DONE.
- A Recycle in a chosen order: RECYCLE_IN_ORDER, then a PUT_UNDER for each card of the row.
- After a place or a Master, a REWARD follows for each completed puzzle that has a choice of substitutes.

Until a sequence is complete, no other seat has a legal step.
"""

from .layout import MAX_PUZZLES, MAX_SLOTS
from .tables import PLACEMENT_COUNT, ROW_SLOTS, SHAPE_COUNT

MAX_ROW = int(ROW_SLOTS[0])

TAKE = 0  # + slot
TAKE_BLIND = TAKE + MAX_SLOTS  # + deck
RECYCLE = TAKE_BLIND + 2  # + row
RECYCLE_IN_ORDER = RECYCLE + 2  # + row
PUT_UNDER = RECYCLE_IN_ORDER + 2  # + slot within the row
UPGRADE = PUT_UNDER + MAX_ROW  # + SHAPE_COUNT * (1 + shape given, or 0 for none) + shape taken
PASS = UPGRADE + (1 + SHAPE_COUNT) * SHAPE_COUNT
MASTER = PASS + 1
DONE = MASTER + 1
REWARD = DONE + 1  # + shape
PLACE = REWARD + SHAPE_COUNT  # + PLACEMENT_COUNT * slot of the puzzle + placement
ACTION_COUNT = PLACE + MAX_PUZZLES * PLACEMENT_COUNT

# `step` takes these too, so that any record can be replayed. They lie outside the space, where no policy picks them.
RESIGN = -1001
TIMEOUT = -1002
