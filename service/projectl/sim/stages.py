"""The bookkeeping of an action that takes several steps."""

from .bits import bit_count
from .compiler import inline
from .layout import ACTOR, BETWEEN_ACTIONS, PICKED, QUEUE, RECYCLED_ROW, STAGE, Position


@inline
def enter_stage(position: Position, seat: int, stage: int) -> None:
    position[STAGE], position[ACTOR] = stage, seat


@inline
def pick(position: Position, slot: int) -> None:
    """Add a slot to the queue."""
    position[QUEUE] |= slot << 2 * bit_count(position[PICKED])
    position[PICKED] |= 1 << slot


@inline
def picked_at(position: Position, place: int) -> int:
    """The slot at this place of the queue."""
    return int(position[QUEUE] >> 2 * place & 3)


@inline
def leave_stage(position: Position) -> None:
    position[STAGE] = BETWEEN_ACTIONS
    position[ACTOR] = position[PICKED] = position[QUEUE] = position[RECYCLED_ROW] = 0
