"""The steps that a seat may take now."""

import numpy as np

from ..engine.lowlevel import SIDE
from .actions import (
    ACTION_COUNT,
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
from .bags import kinds_in
from .bits import lowest_bit
from .compiler import inline, kernel, njit
from .layout import (
    BETWEEN_ACTIONS,
    CHOOSING_REWARD,
    DECK_SIZE,
    FACE_UP,
    FINISHING_TOUCHES,
    FREE,
    MASTER_USED,
    MAX_PUZZLES,
    MAY_PASS,
    MAY_RECYCLE,
    MAY_TAKE_BLACK,
    MAY_TAKE_BLIND,
    MODE,
    ORDERING,
    PHASE,
    PICKED,
    PUZZLE_COUNT,
    RECYCLED_ROW,
    RESERVE,
    SOLO,
    STAGE,
    SUPPLY,
    UPGRADE_RULE,
    Indices,
    Position,
    deck_at,
    player_at,
    puzzle_at,
)
from .placing import next_reward_offer, source_of_pieces
from .reserve import NOTHING, upgrade_offer
from .tables import (
    ALL_KINDS,
    FIRST_BLACK,
    NO_CARD,
    PLACEMENT_COUNT,
    PLACEMENT_MASK,
    PLACEMENT_SHAPE,
    SHAPE_COUNT,
    Table,
)
from .taking import filled_slots, slots_open_to
from .turns import may_step

_WORDS = -(-PLACEMENT_COUNT // 64)


def _as_sets(members: Table) -> Table:
    """Each row of a flag for each placement, as words with a bit for each."""
    padded = np.pad(members, ((0, 0), (0, 64 * _WORDS - PLACEMENT_COUNT)))
    return np.packbits(padded, axis=1, bitorder="little").view("<i8")


# The placements of some kinds, and those that a row of the grid allows when these of its cells are free.
_OF_KINDS = _as_sets(np.arange(ALL_KINDS + 1)[:, None] >> PLACEMENT_SHAPE & 1)
_ROW_ALLOWS = np.array([_as_sets(PLACEMENT_MASK >> SIDE * row & 31 & ~np.arange(32)[:, None] == 0) for row in range(5)])


@njit
def new_indices() -> Indices:
    """A buffer for `list_legal` and `greedy_steps`."""
    return np.empty(ACTION_COUNT + 16, np.int16)


@njit
def legal(position: Position, seat: int) -> Indices:
    indices = new_indices()
    return indices[: list_legal(position, seat, indices)].astype(np.int64)


@kernel
def list_legal(position: Position, seat: int, out: Indices) -> int:
    """Write the seat's legal indices to `out`, from `new_indices`, and give their number."""
    if not may_step(position, seat):
        return 0
    player, stage = player_at(seat), position[STAGE]
    if stage == CHOOSING_REWARD:
        return _append_bits(out, 0, REWARD, next_reward_offer(position, player))
    if stage == ORDERING:
        return _append_bits(out, 0, PUT_UNDER, filled_slots(position, position[RECYCLED_ROW]) & ~position[PICKED])
    is_free = stage == BETWEEN_ACTIONS and position[PHASE] != FINISHING_TOUCHES
    count = _append_upgrades(position, player, out, _append_card_actions(position, seat, out)) if is_free else 0
    before_places, count = count, _append_places(position, player, out, count)
    if not is_free:
        # A Master needs a piece.
        return _append_if(out, count, DONE, position[PICKED] != 0 or position[PHASE] == FINISHING_TOUCHES)
    count = _append_if(out, count, MASTER, count > before_places and not position[player + MASTER_USED])
    return _append_if(out, count, PASS, count == 0 or position[MAY_PASS] != 0)


@inline
def _append_card_actions(position: Position, seat: int, out: Indices) -> int:
    player, count = player_at(seat), 0
    first, end = slots_open_to(position, seat)
    if position[player + PUZZLE_COUNT] < MAX_PUZZLES:
        too_high = 64 if position[player + MAY_TAKE_BLACK] else FIRST_BLACK
        for slot in range(first, end):
            count = _append_if(out, count, TAKE + slot, NO_CARD < position[FACE_UP + slot] < too_high)
        if first == 0 and position[MAY_TAKE_BLIND]:
            for deck in range(2):
                count = _append_if(out, count, TAKE_BLIND + deck, position[deck_at(deck) + DECK_SIZE] > 0)
    if first == 0 and position[MAY_RECYCLE] and position[MODE] != SOLO:
        for row in range(2):
            has_cards = filled_slots(position, row) != 0
            count = _append_if(out, count, RECYCLE + row, has_cards)
            count = _append_if(out, count, RECYCLE_IN_ORDER + row, has_cards)
    return count


@inline
def _append_upgrades(position: Position, player: int, out: Indices, count: int) -> int:
    held, stocked, rule = kinds_in(position[player + SUPPLY]), kinds_in(position[RESERVE]), position[UPGRADE_RULE]
    count = _append_bits(out, count, UPGRADE, upgrade_offer(NOTHING, stocked, rule))
    while held:
        give = lowest_bit(held)
        count = _append_bits(out, count, UPGRADE + (give + 1) * SHAPE_COUNT, upgrade_offer(give, stocked, rule))
        held &= held - 1
    return count


@inline
def _append_places(position: Position, player: int, out: Indices, count: int) -> int:
    """Each piece that fits a puzzle, except those puzzles that this Master has already served."""
    held = kinds_in(position[source_of_pieces(position, player)])
    for slot in range(position[player + PUZZLE_COUNT] if held else 0):
        if position[PICKED] >> slot & 1:
            continue
        free = position[puzzle_at(player, slot) + FREE]
        for word in range(_WORDS):
            fitting = _OF_KINDS[held, word]
            for row in range(SIDE):
                fitting &= _ROW_ALLOWS[row, free >> SIDE * row & 31, word]
            count = _append_bits(out, count, PLACE + slot * PLACEMENT_COUNT + 64 * word, fitting)
    return count


@inline
def _append_bits(out: Indices, count: int, first: int, bits: int) -> int:
    while bits:
        out[count] = first + lowest_bit(bits)
        count += 1
        bits &= bits - 1
    return count


@inline
def _append_if(out: Indices, count: int, index: int, condition: bool) -> int:
    """Writes in any case, because a branch that the processor cannot predict costs more."""
    out[count] = index
    return count + condition
