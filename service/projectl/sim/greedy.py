"""The rules of thumb of the `greedy` bot. They choose among equal tilings in another order, so games differ."""

from .actions import DONE, MASTER, PASS, PLACE, RECYCLE, RECYCLE_IN_ORDER, REWARD, TAKE, UPGRADE
from .bags import area_of, count_of, kinds_in, one
from .bits import bit_count, lowest_bit, scratch
from .compiler import inline, kernel
from .layout import (
    ACTIONS_LEFT,
    ACTIONS_PER_TURN,
    BLACK_MARKER,
    CARD,
    CHOOSING_REWARD,
    FACE_UP,
    FINISHING_TOUCHES,
    FREE,
    LAST_ROUND,
    LINE_CLEAR,
    MASTER_USED,
    MASTERING,
    MAX_PUZZLES,
    MAX_ROUNDS,
    MAX_SLOTS,
    MAY_TAKE_BLACK,
    MODE,
    NO_TOUCHES,
    ORDERING,
    PHASE,
    PICKED,
    PLACED,
    PLAYERS,
    PUZZLE_COUNT,
    RESERVE,
    ROUND,
    STAGE,
    SUPPLY,
    TOUCH_SOURCE,
    TURNS_LEFT,
    UNFINISHED_PENALTY,
    UPGRADE_RULE,
    WHITE_MARKER,
    Indices,
    Position,
    player_at,
    puzzle_at,
)
from .legality import list_legal
from .placing import next_reward_offer, source_of_pieces
from .reserve import NOTHING, default_reward, upgrade_offer
from .tables import (
    CARD_BITS,
    CARD_POINTS,
    CARD_RECESS,
    CARD_REWARD,
    CELL_COUNT,
    FIRST_BLACK,
    NO_CARD,
    PLACEMENT_COUNT,
    SHAPE_COUNT,
    SHAPE_LEVEL,
    Table,
)
from .taking import slots_open_to
from .tiling import IMPOSSIBLE, fewest_by_area, fewest_pieces, levels_of

# Until its pieces cover this many cells, it counts a reward as well as the points.
_AMPLE_AREA = 36
_TURNS_AHEAD = 3
_NONE = -1
_POINT = 360 * 2520  # A multiple of the usual divisors, so that equal worths stay equal.
_SLOT_BITS = 4
_LAST_SLOT = (1 << _SLOT_BITS) - 1


@kernel
def greedy_steps(position: Position, seat: int, out: Indices) -> int:
    """Write the next steps of a seat that may step to `out`, from `new_indices`, and give their number.

    That is one step, or a whole Master up to its DONE.
    """
    player, stage = player_at(seat), position[STAGE]
    if stage == CHOOSING_REWARD:
        return _only(out, REWARD + default_reward(next_reward_offer(position, player)))
    if stage == ORDERING:
        return min(list_legal(position, seat, out), 1)
    if position[PHASE] == FINISHING_TOUCHES:
        return _only(out, _finishing_touch(position, player))
    needs, firsts = scratch(MAX_PUZZLES), scratch(MAX_PUZZLES)
    plans, spare = _plan(position, player, needs, firsts)
    if stage == MASTERING:
        count = _append_master(position, firsts, plans, out, 0)
        return count if count > 1 or position[PICKED] else min(list_legal(position, seat, out), 1)
    can_master = plans > 1 and not position[player + MASTER_USED]
    # A puzzle taken before the Master gets a piece from it too.
    if plans == position[player + PUZZLE_COUNT] and not (can_master and position[player + ACTIONS_LEFT] == 1):
        slot = _best_take(position, seat, needs, spare)
        if slot != _NONE:
            return _only(out, TAKE + slot)
    if can_master:
        return _append_master(position, firsts, plans, out, _only(out, MASTER))
    if plans:
        shortest = 0
        for plan in range(plans):
            shortest = plan if needs[plan] < needs[shortest] else shortest
        return _only(out, firsts[shortest])
    index = _best_upgrade(position, player)
    return _only(out, index) if index != _NONE else _least_harm(position, seat, out)


@kernel
def turns_after(position: Position, seat: int, most: int) -> int:
    """The seat's turns after this one, counted up to `most`, if nobody were to take another card."""
    rounds: int = (position[LAST_ROUND] or position[MAX_ROUNDS]) - position[ROUND]
    if rounds > most or position[MODE] != LINE_CLEAR:
        return min(rounds, most)
    players, white, black = position[PLAYERS], position[WHITE_MARKER], position[BLACK_MARKER]
    left, turns = position[TURNS_LEFT] if position[LAST_ROUND] else (rounds + 1) * players - 1 - white, 0
    for passes in range(1, left + 1):
        turns += (white + passes) % players == seat or (black + passes) % players == seat
    return min(turns, most)


@inline
def _only(out: Indices, index: int) -> int:
    out[0] = index
    return 1


@inline
def _plan(position: Position, player: int, needs: Table, firsts: Table) -> tuple[int, int]:
    """For each puzzle that the supply can fill, oldest first: how many pieces it needs, and the first PLACE.

    Gives the number of such plans, and the pieces left over.
    """
    plans, spare = 0, position[player + SUPPLY]
    for slot in range(position[player + PUZZLE_COUNT]):
        need, pieces, placement = fewest_pieces(position[puzzle_at(player, slot) + FREE], spare, CELL_COUNT)
        if pieces:
            needs[plans], firsts[plans] = need, PLACE + slot * PLACEMENT_COUNT + placement
            plans, spare = plans + 1, spare - pieces
    return plans, spare


@inline
def _append_master(position: Position, firsts: Table, plans: int, out: Indices, count: int) -> int:
    for plan in range(plans):
        if not position[PICKED] >> (firsts[plan] - PLACE) // PLACEMENT_COUNT & 1:
            out[count] = firsts[plan]
            count += 1
    out[count] = DONE
    return count + 1


@inline
def _best_take(position: Position, seat: int, needs: Table, spare: int) -> int:
    """The slot worth most for each action, of those that the spare pieces fill before the game ends."""
    player, levels = player_at(seat), levels_of(spare)
    plans = position[player + PUZZLE_COUNT]
    if plans == MAX_PUZZLES or not spare:
        return _NONE
    turns, owned = turns_after(position, seat, _TURNS_AHEAD), position[player + SUPPLY]
    for slot in range(MAX_PUZZLES):
        owned += position[puzzle_at(player, slot) + PLACED]
    hunger = max(_POINT // 10, _POINT - _POINT // _AMPLE_AREA * area_of(owned)) if turns == _TURNS_AHEAD else 0
    # Worth is gain for each action, in whole numbers. A search for a tiling costs most, so the puzzles are tried in
    # the order of the worth that they would have with the biggest pieces, until none can beat the best.
    hopes, gains = scratch(MAX_SLOTS), scratch(MAX_SLOTS)
    first, end = slots_open_to(position, seat)
    for slot in range(first, end):
        card = position[FACE_UP + slot] & CARD_BITS
        gains[slot] = _POINT * CARD_POINTS[card] + hunger * SHAPE_LEVEL[CARD_REWARD[card]]
        least = fewest_by_area(bit_count(CARD_RECESS[card]), levels)
        allowed = (card != NO_CARD) & ((card < FIRST_BLACK) | (position[player + MAY_TAKE_BLACK] != 0))
        hopes[slot] = _ranked(gains[slot], least, slot) * (allowed & (least != IMPOSSIBLE))
    best = _ranked(0, 0, 0)
    while True:
        hope = 0
        for slot in range(first, end):
            hope = max(hope, hopes[slot])
        if hope <= best:
            return _slot_of(best) if best > _ranked(0, 0, 0) else _NONE
        slot = _slot_of(hope)
        hopes[slot], limit = 0, min(gains[slot] // max(best >> _SLOT_BITS, 1) - 1, CELL_COUNT)
        need = needs[plans] = fewest_pieces(CARD_RECESS[position[FACE_UP + slot]], spare, limit)[0]
        if need != IMPOSSIBLE:
            late = _late_pieces(position, player, needs, plans + 1, turns)
            if not (late and position[TOUCH_SOURCE] == NO_TOUCHES):
                best = max(best, _ranked(max(gains[slot] - _POINT * late, 0), need, slot))


@inline
def _ranked(gain: int, pieces: int, slot: int) -> int:
    """A take's worth and its slot as one number, in which the lower slot wins a tie."""
    return int(gain / (pieces + 1)) << _SLOT_BITS | _LAST_SLOT - slot


@inline
def _slot_of(ranked: int) -> int:
    return _LAST_SLOT - (ranked & _LAST_SLOT)


@inline
def _late_pieces(position: Position, player: int, needs: Table, plans: int, turns: int) -> int:
    """How many pieces would be left to Finishing Touches, after a take and with one Master a turn."""
    actions_left, longest, singles = position[player + ACTIONS_LEFT], 0, 0
    for plan in range(plans):
        longest = max(longest, needs[plan])
    masters = min(turns + (actions_left > 1 and not position[player + MASTER_USED]), longest)
    for plan in range(plans):
        singles += max(0, needs[plan] - masters)
    return int(max(0, singles - (actions_left - 1 + ACTIONS_PER_TURN * turns - masters)))


@kernel
def _best_upgrade(position: Position, player: int) -> int:
    """With nothing to place or take: get pieces that fill a puzzle, or else bigger ones, or else a new shape."""
    supply, stocked = position[player + SUPPLY], kinds_in(position[RESERVE])
    best, most, best_fills, best_area = _NONE, -1, False, 0
    for give in range(NOTHING, SHAPE_COUNT):
        if give != NOTHING and not count_of(supply, give):
            continue
        offer = upgrade_offer(give, stocked, position[UPGRADE_RULE])
        while offer:
            take, offer = lowest_bit(offer), offer & offer - 1
            bag = supply + one(take) - (0 if give == NOTHING else one(give))
            area = area_of(bag)
            if best_fills and area < best_area:
                continue
            need = _shortest_target(position, player, bag, area)
            merit = (need != IMPOSSIBLE) << 40 | area << 20 | IMPOSSIBLE - need << 10 | 127 - count_of(bag, take)
            if merit > most:
                best, most = UPGRADE + (give + 1) * SHAPE_COUNT + take, merit
                best_fills, best_area = need != IMPOSSIBLE, area
    return best


@inline
def _shortest_target(position: Position, player: int, bag: int, area: int) -> int:
    """The fewest pieces of the bag that fill one of the seat's puzzles or, if it has none, a face-up one."""
    puzzles, need = position[player + PUZZLE_COUNT], IMPOSSIBLE
    for slot in range(puzzles or MAX_SLOTS):
        free = position[puzzle_at(player, slot) + FREE] if puzzles else CARD_RECESS[position[FACE_UP + slot]]
        if 0 < bit_count(free) <= area:
            need = min(need, fewest_pieces(free, bag, need - 1)[0])
    return need


@kernel
def _least_harm(position: Position, seat: int, out: Indices) -> int:
    """Without an upgrade, pass or recycle. Any other action could add to the penalty, or tie up a piece."""
    count = list_legal(position, seat, out)
    for each in range(count):
        if out[each] == PASS or RECYCLE <= out[each] < RECYCLE_IN_ORDER:
            return _only(out, out[each])
    return min(count, 1)


@kernel
def _finishing_touch(position: Position, player: int) -> int:
    """The next piece for the puzzle that gains most by being filled, or DONE."""
    bag, best, most = position[source_of_pieces(position, player)], DONE, 0
    for slot in range(position[player + PUZZLE_COUNT]):
        puzzle = puzzle_at(player, slot)
        worth = CARD_POINTS[position[puzzle + CARD]] * (1 + position[UNFINISHED_PENALTY])
        need, pieces, placement = fewest_pieces(position[puzzle + FREE], bag, worth - most - 1)
        if pieces:
            best, most = PLACE + slot * PLACEMENT_COUNT + placement, worth - need
    return best
