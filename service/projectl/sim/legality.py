"""The steps that a seat may take now."""

import numpy as np

from .actions import (
    ACTION_COUNT,
    DONE,
    MASTER,
    MAX_ROW,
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
from .bits import OVERRUN, append_bits, lowest_bit, scratch
from .compiler import inline, kernel, macro, njit
from .layout import (
    BETWEEN_ACTIONS,
    CHOOSING_REWARD,
    DECK_SIZE,
    FACE_UP,
    FINISHING_TOUCHES,
    FREE,
    MASTER_USED,
    MAX_PUZZLES,
    MAX_SLOTS,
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
from .market import filled_slots
from .placing import next_reward_offer, source_of_pieces
from .reserve import NOTHING, upgrade_offer
from .tables import (
    ALL_KINDS,
    FIRST_BLACK,
    PLACEMENT_COUNT,
    PLACEMENT_MASK,
    PLACEMENT_SHAPE,
    ROW_CELLS,
    SHAPE_COUNT,
    USUAL_UPGRADES,
    Table,
)
from .taking import filled_in_row, slots_open_to
from .turns import may_step


def _as_sets(members: Table) -> Table:
    """Each row of flags as 64-bit words, with a bit for each flag."""
    padded = np.pad(members, ((0, 0), (0, -members.shape[1] % 64)))
    return np.packbits(padded, axis=1, bitorder="little").view("<i8")


_EVERY_KINDS = np.arange(ALL_KINDS + 1)[:, None]

# Sets of placements: those of some kinds, and those that a row of the grid allows when these of its cells are free.
_PLACEMENTS_OF = _as_sets(_EVERY_KINDS >> PLACEMENT_SHAPE & 1)
_ROW_ALLOWS = np.array(
    [_as_sets(PLACEMENT_MASK >> ROW_CELLS * row & 31 & ~np.arange(32)[:, None] == 0) for row in range(5)]
)
_WORDS_IN_USE = _as_sets(_PLACEMENTS_OF != 0).flatten()

# Sets of upgrades: those that give one of some kinds or nothing, and those that each rule allows with a full reserve.
_UPGRADES_GIVING = _as_sets((_EVERY_KINDS << 1 | 1) >> np.arange(PASS - UPGRADE) // SHAPE_COUNT & 1)
_RULE_ALLOWS = _as_sets(np.array(USUAL_UPGRADES))


@njit
def new_indices() -> Indices:
    """A buffer for `list_legal` and `greedy_steps`."""
    return np.empty(ACTION_COUNT + OVERRUN, np.int16)


@njit
def legal(position: Position, seat: int) -> Indices:
    indices = new_indices()
    listed = np.empty(list_legal(position, seat, indices), np.int64)
    for each in range(len(listed)):
        listed[each] = indices[each]
    return listed


@kernel
def list_legal(position: Position, seat: int, out: Indices) -> int:
    """Write the seat's legal indices to `out`, from `new_indices`, in no set order, and give their number."""
    if not may_step(position, seat):
        return 0
    player, stage = player_at(seat), position[STAGE]
    if stage == CHOOSING_REWARD:
        return append_bits(out, 0, REWARD, next_reward_offer(position, player), SHAPE_COUNT)
    if stage == ORDERING:
        waiting = filled_in_row(position, position[RECYCLED_ROW]) & ~position[PICKED]
        return append_bits(out, 0, PUT_UNDER, waiting, MAX_ROW)
    is_free = stage == BETWEEN_ACTIONS and position[PHASE] != FINISHING_TOUCHES
    count = _append_upgrades(position, player, out, _append_card_actions(position, seat, out)) if is_free else 0
    before_places, count = count, _append_places(position, player, out, count)
    if not is_free:
        # A Master needs a piece.
        return _append_if(out, count, DONE, position[PICKED] != 0 or position[PHASE] == FINISHING_TOUCHES)
    count = _append_if(out, count, MASTER, (count > before_places) & (position[player + MASTER_USED] == 0))
    return _append_if(out, count, PASS, (count == 0) | (position[MAY_PASS] != 0))


@macro
def is_legal(position: Position, seat: int, index: int, buffer: Indices) -> bool:
    found = False
    for each in range(list_legal(position, seat, buffer)):
        found |= buffer[each] == index
    return found


@inline
def _append_card_actions(position: Position, seat: int, out: Indices) -> int:
    """Takes, blind takes and recycles, collected as a bit for each index."""
    player, filled = player_at(seat), filled_slots(position)
    first, end = slots_open_to(position, seat)
    takes, recycles = (filled & (1 << end) - (1 << first)) << TAKE, 0
    if not position[player + MAY_TAKE_BLACK]:
        for slot in range(MAX_SLOTS):
            takes &= ~((position[FACE_UP + slot] >= FIRST_BLACK) << TAKE + slot)
    if first == 0 and position[MAY_TAKE_BLIND]:
        for deck in range(2):
            takes |= (position[deck_at(deck) + DECK_SIZE] > 0) << TAKE_BLIND + deck
    if first == 0 and position[MAY_RECYCLE] and position[MODE] != SOLO:
        rows = (filled_in_row(position, 0) != 0) | (filled_in_row(position, 1) != 0) << 1
        recycles = rows << RECYCLE | rows << RECYCLE_IN_ORDER
    has_room = position[player + PUZZLE_COUNT] < MAX_PUZZLES
    return append_bits(out, 0, 0, takes * has_room | recycles, PUT_UNDER)


@inline
def _append_upgrades(position: Position, player: int, out: Indices, count: int) -> int:
    held, stocked, rule = kinds_in(position[player + SUPPLY]), kinds_in(position[RESERVE]), position[UPGRADE_RULE]
    if stocked == ALL_KINDS:
        for word in range(2):
            offers = _UPGRADES_GIVING[held, word] & _RULE_ALLOWS[rule, word]
            count = append_bits(out, count, UPGRADE + 64 * word, offers, 64)
        return count
    count = append_bits(out, count, UPGRADE, upgrade_offer(NOTHING, stocked, rule), SHAPE_COUNT)
    while held:
        give = lowest_bit(held)
        offer = upgrade_offer(give, stocked, rule)
        count = append_bits(out, count, UPGRADE + (give + 1) * SHAPE_COUNT, offer, SHAPE_COUNT)
        held &= held - 1
    return count


@inline
def _append_places(position: Position, player: int, out: Indices, count: int) -> int:
    """Each piece that fits a puzzle, except those puzzles that this Master has already served."""
    held = kinds_in(position[source_of_pieces(position, player)])
    frees, words = scratch(MAX_PUZZLES), _WORDS_IN_USE[held]
    for slot in range(MAX_PUZZLES):
        frees[slot] = 0 if position[PICKED] >> slot & 1 else position[puzzle_at(player, slot) + FREE]
    while words:
        word, words = lowest_bit(words), words & words - 1
        for slot in range(MAX_PUZZLES):
            fitting = _PLACEMENTS_OF[held, word]
            for row in range(ROW_CELLS):
                fitting &= _ROW_ALLOWS[row, frees[slot] >> ROW_CELLS * row & 31, word]
            count = append_bits(out, count, PLACE + slot * PLACEMENT_COUNT + 64 * word, fitting, 64)
    return count


@inline
def _append_if(out: Indices, count: int, index: int, condition: bool) -> int:
    """Writes in any case, because a branch that the processor cannot predict costs more."""
    out[count] = index
    return count + condition
