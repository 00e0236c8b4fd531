"""The actions worth trying. A move is a whole action as one number: its steps in the simulator, 12 bits each.

A move takes the default substitute for a missing reward, and recycles in the order of the slots.
"""

from ...sim import Position, inline, kernel, njit
from ...sim import actions as space
from ...sim import layout as field
from ...sim.kernels import (
    Indices,
    bit_count,
    count_of,
    default_reward,
    kinds_in,
    list_legal,
    lowest_bit,
    one,
    player_at,
    puzzle_at,
    scratch,
    step,
)
from ...sim.layout import MAX_PUZZLES
from ...sim.placing import next_reward_offer
from ...sim.tables import PLACEMENT_COUNT, PLACEMENT_MASK, PLACEMENT_SHAPE, SHAPE_COUNT, SHAPE_LEVEL
from .endgame import owned_pieces
from .network import Numbers
from .recipes import PLACEMENT_WORDS, Memo, capped, fill_cost, placements_at, quickest_fill, recipes_at, without

NO_MOVE = -1
STEP_BITS = 12
STEP = (1 << STEP_BITS) - 1
MOST_MOVES = 256

_MOST_MASTERS = 64
_MOST_OPTIONS = 7
# An option is a PLACE step under its merit. A puzzle's options end with a 0.
_STRIDE = _MOST_OPTIONS + 1
_ALL_OPTIONS = MAX_PUZZLES * _STRIDE
_TWO_A_SHAPE = 2 * SHAPE_COUNT


@njit
def play(position: Position, seat: int, move: int) -> None:
    is_master = move & STEP == space.MASTER
    while True:
        step(position, seat, move & STEP)
        move >>= STEP_BITS
        if is_master and not move:
            move, is_master = space.DONE, False
        if not move and position[field.STAGE] == field.CHOOSING_REWARD:
            move = space.REWARD + default_reward(next_reward_offer(position, player_at(seat)))
        if not move:
            return


@kernel
def list_moves(
    memo: Memo, position: Position, seat: int, hidden: int, width: int, legal: Indices, moves: Numbers
) -> int:
    """Write moves that use no `hidden` card, and give their number. A greater `width` lists more ways to place."""
    player, owned = player_at(seat), owned_pieces(position, seat)
    supply, puzzles = position[player + field.SUPPLY], position[player + field.PUZZLE_COUNT]
    options, count, wanted = scratch(_ALL_OPTIONS), 0, 0
    for slot in range(MAX_PUZZLES):
        puzzle, at = puzzle_at(player, slot), slot * _STRIDE
        options[at] = 0
        if slot >= puzzles or hidden >> position[puzzle + field.CARD] & 1:
            continue
        free, later = position[puzzle + field.FREE], owned - position[puzzle + field.PLACED]
        wanted |= kinds_in(without(quickest_fill(memo, free, supply)[2], capped(supply)))
        for each in range(_list_options(memo, slot, free, supply, later, width, options[at:])):
            moves[count] = options[at + each] & STEP
            count += 1
    if not position[player + field.MASTER_USED]:
        count += _list_masters(options, supply, min(4 + 2 * width, _MOST_MASTERS), moves[count:])
    spare_move, can_wait = NO_MOVE, False
    for each in range(list_legal(position, seat, legal)):
        index = legal[each]
        if index < space.TAKE_BLIND and hidden >> position[field.FACE_UP + index - space.TAKE] & 1:
            continue
        if index >= space.PLACE:
            is_known = (
                not hidden >> position[puzzle_at(player, (index - space.PLACE) // PLACEMENT_COUNT) + field.CARD] & 1
            )
            spare_move = index if spare_move == NO_MOVE and is_known else spare_move
        elif space.UPGRADE <= index < space.PASS and not _is_useful_upgrade(index, wanted):
            spare_move = index
        elif index < space.RECYCLE_IN_ORDER or space.UPGRADE <= index <= space.PASS:
            moves[count], can_wait = index, can_wait or index >= space.UPGRADE
            count += 1
    # A useless action may be the only legal one, or the only one that does no harm.
    moves[count] = spare_move
    return count + (spare_move != NO_MOVE and not can_wait)


@inline
def _is_useful_upgrade(index: int, wanted: int) -> bool:
    give, take = (index - space.UPGRADE) // SHAPE_COUNT - 1, (index - space.UPGRADE) % SHAPE_COUNT
    return bool(give < 0 or SHAPE_LEVEL[take] > SHAPE_LEVEL[give] or wanted >> take & 1)


@kernel
def _list_options(memo: Memo, slot: int, free: int, supply: int, later: int, width: int, options: Numbers) -> int:
    """The placements that bring a puzzle nearest its end, with the `supply` and with the pieces that come `later`."""
    best, held = scratch(_TWO_A_SHAPE), kinds_in(supply)
    for each in range(_TWO_A_SHAPE):
        best[each] = 0
    at, cost = placements_at(memo, free), fill_cost(memo, free, supply) + fill_cost(memo, free, later)
    for word in range(PLACEMENT_WORDS):
        placements = memo[at + word]
        while placements:
            placement, placements = 64 * word + lowest_bit(placements), placements & placements - 1
            shape, rest = PLACEMENT_SHAPE[placement], free ^ PLACEMENT_MASK[placement]
            if not held >> shape & 1:
                continue
            progress = cost - fill_cost(memo, rest, supply - one(shape)) - fill_cost(memo, rest, later - one(shape))
            if progress >= 0:
                merit, ways_left = 1 + 2 * progress + SHAPE_LEVEL[shape], bit_count(memo[recipes_at(memo, rest)])
                option = (merit << 7 | ways_left) << STEP_BITS | space.PLACE + slot * PLACEMENT_COUNT + placement
                best[SHAPE_COUNT + shape] = max(best[SHAPE_COUNT + shape], min(best[shape], option))
                best[shape] = max(best[shape], option)
    count = 0
    # A wide search also tries the second best place for a shape.
    for each in range(SHAPE_COUNT if width < 8 else _TWO_A_SHAPE):
        if best[each]:
            count = _insert(options, count, min(3 + width // 4, _MOST_OPTIONS), best[each])
    options[count] = 0
    return count


@kernel
def _list_masters(options: Numbers, supply: int, most: int, moves: Numbers) -> int:
    """The Masters of two or more pieces whose options have the most merit together."""
    chosen, count = scratch(MAX_PUZZLES), 0
    for slot in range(MAX_PUZZLES):
        chosen[slot] = slot * _STRIDE
    while True:
        left, steps, pieces, merit = supply, 0, 0, 0
        for slot in range(MAX_PUZZLES):
            option = options[chosen[slot]]
            if option:
                shape = PLACEMENT_SHAPE[(option & STEP) - space.PLACE - slot * PLACEMENT_COUNT]
                if not count_of(left, shape):
                    pieces = 0
                    break
                steps |= (option & STEP) << STEP_BITS * pieces
                left, pieces, merit = left - one(shape), pieces + 1, merit + (option >> STEP_BITS + 7)
        if pieces > 1:
            count = _insert(moves, count, most, merit << STEP_BITS * MAX_PUZZLES | steps)
        # Count on like an odometer.
        slot = 0
        while slot < MAX_PUZZLES and not options[chosen[slot]]:
            chosen[slot], slot = slot * _STRIDE, slot + 1
        if slot == MAX_PUZZLES:
            break
        chosen[slot] += 1
    for each in range(count):
        moves[each] = (moves[each] & (1 << STEP_BITS * MAX_PUZZLES) - 1) << STEP_BITS | space.MASTER
    return count


@inline
def _insert(numbers: Numbers, count: int, most: int, number: int) -> int:
    """Add to a list of the `most` greatest numbers, and give its length. It may write one place past its end."""
    place = count
    while place and numbers[place - 1] < number:
        numbers[place], place = numbers[place - 1], place - 1
    numbers[place] = number
    return min(count + 1, most)
