"""`step`: the one way from a position to the next."""

from .actions import (
    DONE,
    MASTER,
    PASS,
    PLACE,
    PUT_UNDER,
    RECYCLE,
    RECYCLE_IN_ORDER,
    REWARD,
    TAKE,
    TAKE_BLIND,
    UPGRADE,
)
from .compiler import inline, kernel
from .layout import (
    CHOOSING_REWARD,
    FINISHING,
    FINISHING_TOUCHES,
    FREE,
    MASTER_USED,
    MASTERING,
    ORDERING,
    PHASE,
    PICKED,
    QUEUE,
    RECYCLED_ROW,
    STAGE,
    Position,
    player_at,
    puzzle_at,
)
from .placing import complete_picked, complete_touched, lay
from .reserve import NOTHING, upgrade
from .stages import enter_stage, leave_stage, pick
from .tables import PLACEMENT_COUNT, SHAPE_COUNT
from .taking import IN_SLOT_ORDER, filled_in_row, recycle, take, take_blind
from .turns import leave, spend_action


@kernel
def step(position: Position, seat: int, index: int) -> None:
    """Play a legal step in place."""
    if index < 0:
        leave(position, seat)
    elif _play(position, seat, index):
        leave_stage(position)
        spend_action(position, seat)


@inline
def _play(position: Position, seat: int, index: int) -> bool:
    """Carry the step out, and say whether it completes an action."""
    player = player_at(seat)
    if index >= PLACE:
        return _place(position, seat, (index - PLACE) // PLACEMENT_COUNT, (index - PLACE) % PLACEMENT_COUNT)
    if index >= REWARD:
        return _complete(position, seat, index - REWARD)
    if index == DONE:
        if position[PHASE] != FINISHING_TOUCHES:
            return _complete(position, seat, NOTHING)
        complete_touched(position, player)
    elif index == MASTER:
        position[player + MASTER_USED] = True
        enter_stage(position, seat, MASTERING)
        return False
    elif index == PASS:
        pass
    elif index >= UPGRADE:
        upgrade(position, player, (index - UPGRADE) // SHAPE_COUNT - 1, (index - UPGRADE) % SHAPE_COUNT)
    elif index >= PUT_UNDER:
        pick(position, index - PUT_UNDER)
        if filled_in_row(position, position[RECYCLED_ROW]) & ~position[PICKED]:
            return False
        recycle(position, position[RECYCLED_ROW], position[QUEUE])
    elif index >= RECYCLE_IN_ORDER:
        position[RECYCLED_ROW] = index - RECYCLE_IN_ORDER
        enter_stage(position, seat, ORDERING)
        return False
    elif index >= RECYCLE:
        recycle(position, index - RECYCLE, IN_SLOT_ORDER)
    elif index >= TAKE_BLIND:
        take_blind(position, player, index - TAKE_BLIND)
    else:
        take(position, player, index - TAKE)
    return True


@inline
def _place(position: Position, seat: int, slot: int, placement: int) -> bool:
    lay(position, player_at(seat), slot, placement)
    if position[PHASE] == FINISHING_TOUCHES:
        enter_stage(position, seat, FINISHING)
        return False
    pick(position, slot)
    if position[STAGE] == MASTERING:
        return False
    return bool(position[puzzle_at(player_at(seat), slot) + FREE]) or _complete(position, seat, NOTHING)


@inline
def _complete(position: Position, seat: int, choice: int) -> bool:
    if complete_picked(position, player_at(seat), choice):
        return True
    enter_stage(position, seat, CHOOSING_REWARD)
    return False
