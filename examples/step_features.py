"""What the network of train_ppo.py sees: features of a two-player observation, and of each step worth considering.

A bag is one integer with a count for each shape, and a set of cells is one with a bit for each cell.
"""

import numpy as np
from numpy import ndarray

from projectl import sim
from projectl.sim.actions import DONE, MASTER, PASS, PLACE, RECYCLE, RECYCLE_IN_ORDER, REWARD, TAKE_BLIND, UPGRADE
from projectl.sim.kernels import area_of, bit_count, count_of, fewest_pieces, one, size_of
from projectl.sim.tables import PLACEMENT_COUNT, PLACEMENT_MASK, PLACEMENT_SHAPE, SHAPE_LEVEL

# Where things lie in an observation, within one of its seats, and within a card.
TURN, DECKS, FACE_UP, ME = (sim.observation_parts(2)[part].start for part in ("turn", "decks", "face_up", "seats"))
RIVAL, OBSERVATION_SIZE = sim.observation_size(1), sim.observation_size(2)
ACTIONS_LEFT, MASTER_USED, MAY_TAKE_BLACK, POINTS, SCORE, SUPPLY, PUZZLES = 2, 3, 4, 5, 8, 9, 18
CARD_POINTS, CARD_REWARD, CARD_SIZE, PUZZLE_SIZE = 25, 27, 36, 45

# The columns of `read_cards`: the free cells, the points, the reward's shape, and the bag of pieces on the card.
FREE, WORTH, PRIZE, PLACED = range(4)
TOO_MANY = 6  # Stands for the number of pieces where fewer cannot fill a puzzle.
TWO_OF_EACH = sum(2 << 7 * shape for shape in range(9))

# Each index has a kind and a group. All placements of one shape on one puzzle are one group, and so one choice.
FIRSTS = [TAKE_BLIND, TAKE_BLIND + 1, RECYCLE, RECYCLE + 1, UPGRADE, PASS, MASTER, DONE, REWARD, PLACE]
KIND, KINDS = np.digitize(np.arange(sim.ACTION_COUNT), FIRSTS), len(FIRSTS) + 1
GROUP = np.concatenate([np.arange(PLACE), *(PLACE + 9 * slot + PLACEMENT_SHAPE for slot in range(4))])
GROUPS = GROUP.max() + 1
STATE_SIZE, STEP_SIZE = 62, KINDS + 30


@sim.njit
def describe_all(observations: ndarray, masks: ndarray) -> tuple[ndarray, ndarray, ndarray]:
    """Each state's features; those of all candidate steps in one list; and each state's candidates, then -1s."""
    states = np.zeros((len(masks), STATE_SIZE), np.float32)
    steps, total = np.empty((len(masks) * GROUPS, STEP_SIZE), np.float32), 0
    candidates, widest = np.full((len(masks), GROUPS), -1, np.int16), 0
    cards = np.empty((24, 4), np.int64)
    puzzles, after, theirs, market = cards[:4], cards[4:8], cards[8:12], cards[12:]
    for game in range(len(masks)):
        seen = observations[game]
        read_cards(seen, ME + PUZZLES, PUZZLE_SIZE, puzzles)
        read_cards(seen, RIVAL + PUZZLES, PUZZLE_SIZE, theirs)
        read_cards(seen, FACE_UP, CARD_SIZE, market)
        supply = read_bag(seen, ME + SUPPLY)
        owned = supply + puzzles[0, PLACED] + puzzles[1, PLACED] + puzzles[2, PLACED] + puzzles[3, PLACED]
        describe_state(seen, puzzles, theirs, supply, owned, states[game])
        count, before = list_candidates(masks[game], puzzles, supply, owned, candidates[game]), outlook(puzzles, supply)
        for number in range(count):
            index, row = candidates[game, number], steps[total + number]
            row[:] = 0
            for slot, column in np.ndindex(4, 4):
                after[slot, column] = puzzles[slot, column]
            left = describe_step(index, after, market, supply, owned, row)
            changed = before if TAKE_BLIND <= index < UPGRADE else outlook(after, left)
            for each in range(len(before)):
                row[STEP_SIZE - 1 - each] = (changed[each] - before[each]) / 2
        total, widest = total + count, max(widest, count)
    return states, steps[:total], candidates[:, :widest]


@sim.kernel
def list_candidates(mask: ndarray, puzzles: ndarray, supply: int, owned: int, out: ndarray) -> int:
    """Write the legal steps that are worth a score, and give their number. There is always at least one."""
    count = cheapest = 0
    for index in range(PLACE):
        if mask[index]:
            given, taken = (index - UPGRADE) // 9 - 1, (index - UPGRADE) % 9
            is_downgrade = UPGRADE + 9 <= index < PASS and SHAPE_LEVEL[taken] < SHAPE_LEVEL[given]
            if not count or not (is_downgrade or RECYCLE_IN_ORDER <= index < UPGRADE):
                out[count], count = index, count + 1
    # Of a group's placements, which follow each other, we keep the one after which the fewest pieces fill the rest.
    for index in range(PLACE, len(mask)):
        if mask[index]:
            slot, placement = divmod(index - PLACE, PLACEMENT_COUNT)
            rest, shape = puzzles[slot, FREE] ^ PLACEMENT_MASK[placement], PLACEMENT_SHAPE[placement]
            if not count or GROUP[out[count - 1]] != GROUP[index]:
                out[count], count, cheapest = index, count + 1, 3 * TOO_MANY
            # Pieces at hand come before those on other puzzles, and these before pieces that we have yet to get.
            for rank, bag in enumerate((supply, owned - puzzles[slot, PLACED], TWO_OF_EACH)):
                most = min(TOO_MANY, cheapest - rank * TOO_MANY) - 1
                if most < 0 or (rank == 1 and bag == supply):
                    continue
                cost = rank * TOO_MANY + fewest_pieces(rest, without(bag, shape), most)[0]
                if cost < cheapest:
                    out[count - 1], cheapest = index, cost
    return count


@sim.kernel
def describe_state(seen: ndarray, puzzles: ndarray, theirs: ndarray, supply: int, owned: int, row: ndarray) -> None:
    phase, now, last, stage = seen[TURN], seen[TURN + 1], seen[TURN + 2], seen[TURN + 3]
    left, blacks, their_supply = seen[ME + ACTIONS_LEFT], seen[DECKS + 1], read_bag(seen, RIVAL + SUPPLY)
    at = put(row, 0, (phase == 1, phase == 2, now == last, blacks == 1, blacks == 2, left == 1, left == 2, stage == 1))
    at = put(row, at, (seen[ME + MASTER_USED], seen[ME + MAY_TAKE_BLACK]))
    at = put(row, at, (now / 8, blacks / 4, size_of(owned) / 8, area_of(owned) / 16))
    at = put(row, at, (size_of(their_supply) / 8, area_of(their_supply) / 16))
    for shape in range(9):
        at = put(row, at, (count_of(supply, shape) / 2, count_of(owned, shape) / 2))
    for slot in range(4):
        at = put(row, at, (puzzles[slot, WORTH] / 3, bit_count(puzzles[slot, FREE]) / 8, theirs[slot, WORTH] / 3))
    for value in outlook(puzzles, supply) + outlook(theirs, their_supply):
        row[at], at = value / 4, at + 1


@sim.kernel
def describe_step(index: int, puzzles: ndarray, market: ndarray, supply: int, owned: int, row: ndarray) -> int:
    """Describe the pieces and the card that the step concerns. This plays it on `puzzles`, and gives the new supply."""
    slot = gained = spent = -1
    if index < TAKE_BLIND:
        slot = 0
        while puzzles[slot, FREE]:
            slot += 1
        for column in range(4):
            puzzles[slot, column] = market[index, column]
    elif UPGRADE <= index < PASS:
        spent, gained = (index - UPGRADE) // 9 - 1, (index - UPGRADE) % 9
    elif REWARD <= index < PLACE:
        gained = index - REWARD
    elif index >= PLACE:
        slot, placement = divmod(index - PLACE, PLACEMENT_COUNT)
        spent = PLACEMENT_SHAPE[placement]
        puzzles[slot, FREE] ^= PLACEMENT_MASK[placement]
        puzzles[slot, PLACED] += one(spent)
        owned += one(spent) * (count_of(supply, spent) == 0)  # Finishing Touches may come from the reserve.
    row[KIND[index]] = 1
    if spent >= 0:
        supply, row[KINDS + spent] = without(supply, spent), -1
        put(row, KINDS + 9, (SHAPE_LEVEL[spent] / 2, count_of(supply, spent) / 2))
    if gained >= 0:
        supply += one(gained)
    if slot >= 0:
        free, gained = puzzles[slot, FREE], puzzles[slot, PRIZE]
        now = needed(free, supply)[0]
        later = needed(free, owned - puzzles[slot, PLACED])[0] if now == TOO_MANY else now
        at = put(row, KINDS + 13, (free == 0, now == 1, now == 2, now == TOO_MANY, later == TOO_MANY))
        put(row, at, (puzzles[slot, WORTH] / 2, bit_count(free) / 8, now / 3, later / 3))
    if gained >= 0:
        row[KINDS + gained] += 1
        put(row, KINDS + 11, (SHAPE_LEVEL[gained] / 2, count_of(owned, gained) / 2))
    return supply


@sim.kernel
def outlook(puzzles: ndarray, spare: int) -> tuple[int, ...]:
    """Share the supply out among the puzzles, oldest first. One may have to wait for the pieces of those before it."""
    ready = waiting = stuck = stuck_points = pieces = longest = returning = 0
    for slot in range(4):
        if not puzzles[slot, FREE] and puzzles[slot, PLACED]:
            spare += puzzles[slot, PLACED] + one(puzzles[slot, PRIZE])
    for slot in range(4):
        free = puzzles[slot, FREE]
        count, used = needed(free, spare)
        if count == TOO_MANY:
            count = needed(free, spare + returning)[0] if returning else TOO_MANY
            waiting, stuck = waiting + (count < TOO_MANY), stuck + (count == TOO_MANY)
            stuck_points += puzzles[slot, WORTH] * (count == TOO_MANY)
        elif free:
            ready, spare = ready + 1, spare - used
            returning += used + puzzles[slot, PLACED] + one(puzzles[slot, PRIZE])
        pieces, longest = pieces + count, max(longest, count)
    return ready, waiting, stuck, stuck_points, pieces, longest, size_of(spare), area_of(spare) // 2


@sim.kernel
def needed(free: int, bag: int) -> tuple[int, int]:
    """The fewest pieces of the bag that fill the free cells: their number, and their bag."""
    count, pieces, _ = fewest_pieces(free, bag, TOO_MANY - 1)
    return min(count, TOO_MANY), pieces


@sim.inline
def without(bag: int, shape: int) -> int:
    return bag - one(shape) if count_of(bag, shape) else bag


@sim.kernel
def read_cards(seen: ndarray, at: int, size: int, cards: ndarray) -> None:
    for slot in range(len(cards)):
        card, free, prize = seen[at + slot * size :], 0, 0
        for cell in range(25):
            free |= card[cell] << cell
        for shape in range(9):
            prize += card[CARD_REWARD + shape] * shape
        cards[slot, FREE], cards[slot, WORTH], cards[slot, PRIZE] = free, card[CARD_POINTS], prize
        cards[slot, PLACED] = read_bag(card, CARD_SIZE) if size == PUZZLE_SIZE else 0


@sim.inline
def read_bag(seen: ndarray, at: int) -> int:
    bag = 0
    for shape in range(9):
        bag += seen[at + shape] * one(shape)
    return bag


@sim.inline
def put(row: ndarray, at: int, values: tuple[float, ...]) -> int:
    """Numba needs the values to be of one type, so flags and numbers come in separate calls."""
    for each in range(len(values)):
        row[at + each] = values[each]
    return at + len(values)
