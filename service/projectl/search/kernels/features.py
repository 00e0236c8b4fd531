"""The network's input: a position as a list of the facts that hold in it. Each fact is a row of the first layer.

`hidden` has a bit for each card that the seat has not seen yet. Of such a card only the colour is used. A change to
the facts needs a new `FEATURE_VERSION`, and new weights.
"""

from math import prod
from typing import Any

from numpy.typing import NDArray

from ...sim import Position, inline, kernel
from ...sim import layout as field
from ...sim.kernels import (
    area_of,
    bit_count,
    by_level,
    count_of,
    deck_at,
    kinds_in,
    lowest_bit,
    one,
    player_at,
    puzzle_at,
    scratch,
    size_of,
)
from ...sim.layout import MAX_PUZZLES
from ...sim.tables import CARD_POINTS, CARD_RECESS, CARD_REWARD, FIRST_BLACK, NO_CARD, SHAPE_COUNT, SLOT_COUNT
from .endgame import MANY_TURNS, PUZZLE, owned_pieces, turns_to_come
from .recipes import PIECE_COST, UPGRADE_COST, Memo, capped, fill_cost, quickest_fill, without

Rows = NDArray[Any]

FEATURE_VERSION = 2

MOST_ROWS = 96
"""No function here lists more."""

_sizes: list[int] = []


def _group(*counts: int) -> int:
    """The first row of a group that has one for each combination of some small numbers."""
    _sizes.append(prod(counts))
    return sum(_sizes[:-1])


# A seat. These rows exist twice: for the seat that is judged, and then for its rivals.
_NO_TURN_LEFT = _group(1)
_TURNS = _group(MANY_TURNS + 1)
_SHAPE_FREE_PLACED = _group(SHAPE_COUNT, 4, 3)
_LEVEL_OWNED = _group(4, 10)
_OWNED_AREA = _group(64)
_SUPPLY_AREA = _group(32)
_HIDDEN_PUZZLE = _group(2)
_POINTS_PIECES_UPGRADES = _group(6, 7, 4)
_TURNS_POINTS_ACTIONS = _group(3, 6, 7)
_REWARD_ACTIONS = _group(SHAPE_COUNT, 6)
_RANK_PIECES_UPGRADES_WAITS = _group(4, 6, 4, 2)
_FREE_AREA_PLACED = _group(16, 4)
_PUZZLES_BY_ACTIONS = _group(5, 5, 5, 5)
_PUZZLES_ACTIONS = _group(5, 20)
_PUZZLES_SPARE_AREA = _group(5, 17)
_READY_ONE_AWAY = _group(5, 5)
_TURNS_SINGLES = _group(4, 12)
_CARD_FREE_AREA = _group(57, 16)
_TURNS_HELD_POINTS = _group(4, 20)
_TURNS_SLACK = _group(4, 16)
_HORIZON_SLACK = _group(2, 16)
_PUZZLES_MOST_FEWEST_PIECES = _group(5, 7, 7)
_RIVAL = sum(_sizes)
_group(_RIVAL)

# The turn and the cards on offer.
_ACTIONS_MASTER_TURNS = _group(4, 2, 4)
_ACTIONS_MASTER_PUZZLES = _group(4, 2, 5)
_PLAYERS_DECK = _group(6, 21)
_DECK_PER_SEAT = _group(16)
_LAST_CARDS_SEAT_ACTIONS = _group(5, 3, 4)
_WHITE_DECK = _group(8)
_NO_MORE_BLACKS = _group(1)
_HIDDEN_CARD = _group(2)
_CARD_COST = _group(57, 6)
_CARD_RIVAL_COST = _group(57, 4)
_SOLO_POINTS_LOCKS = _group(8, 4)
_SOLO_COLUMN_BEST_LOCKS = _group(6, 7)
_SOLO_THREAT_HIDDEN = _group(7, 3)
_SOLO_SUPPLY_OPEN = _group(11, 4)
_BLACKS_UNSEEN_RECYCLED = _group(5, 5)

# The tie-break against the leading rival.
_TURNS_PUZZLES_AHEAD = _group(4, 13)
_TURNS_CARDS_AHEAD = _group(4, 13)
_PIECES_AHEAD = _group(9)

# What stays the same during a turn.
_PLAYERS_SEAT = _group(6, 6)
_WAIT = _group(6)
_MARKER = _group(3)
_OPTION_VALUE = _group(field.MAX_ROUNDS, 4)
_OUT_OF_STOCK = _group(SHAPE_COUNT)

ROW_COUNT = sum(_sizes)


@kernel
def list_own_rows(memo: Memo, position: Position, seat: int, actions: int, hidden: int, rival: int, rows: Rows) -> int:
    """The facts that the seat's actions change. `actions` are left to it, and `rival` is the next rival's pieces."""
    player, turns = player_at(seat), turns_to_come(position, seat)
    players, is_solo = position[field.PLAYERS], position[field.MODE] == field.SOLO
    deck = position[deck_at(0 if is_solo else 1) + field.DECK_SIZE]
    moment = 2 * actions + (position[player + field.MASTER_USED] if actions else 0)
    place_in_round = 2 if seat == players - 1 else min(seat, 1)
    rows[0] = _ACTIONS_MASTER_TURNS + moment * 4 + min(turns, 3)
    rows[1] = _PLAYERS_DECK + (players - 1) * 21 + min(deck, 20)
    rows[2] = _DECK_PER_SEAT + min(2 * deck // max(players, 2 + 2 * is_solo), 15)
    rows[3] = _LAST_CARDS_SEAT_ACTIONS + (min(deck, 4) * 3 + place_in_round) * 4 + actions
    rows[4] = _WHITE_DECK + min(position[deck_at(0) + field.DECK_SIZE] + 3 >> 2, 7)
    rows[5] = _NO_MORE_BLACKS
    count, plays_on = 5 + (actions > 0 and not position[player + field.MAY_TAKE_BLACK]), actions + turns > 0
    if plays_on:
        rows[count] = _ACTIONS_MASTER_PUZZLES + moment * 5 + position[player + field.PUZZLE_COUNT]
        count += 1
    owned = owned_pieces(position, seat)
    for slot in range(SLOT_COUNT[position[field.MODE]]):
        card = position[field.FACE_UP + slot]
        if hidden >> card & 1:
            rows[count] = _HIDDEN_CARD + (card >= FIRST_BLACK)
            count += 1
        elif card != NO_CARD:
            if plays_on:
                rows[count] = _CARD_COST + card * 6 + min(_extra_cost(memo, card, owned) + 1 >> 1, 5)
                count += 1
            if rival:
                rows[count] = _CARD_RIVAL_COST + card * 4 + min((_extra_cost(memo, card, rival) + 2) // 3, 3)
                count += 1
    if is_solo:
        count = _append_solo(position, hidden, rows, count)
    else:
        unseen = position[deck_at(1) + field.UNSEEN]
        rows[count] = _BLACKS_UNSEEN_RECYCLED + min(unseen, 4) * 5 + min(deck - unseen, 4)
        count += 1
    if not plays_on:
        rows[count] = _NO_TURN_LEFT
        return count + 1
    return _append_seat(memo, position, seat, turns, actions, hidden, rows, count)


@inline
def append_tie_break(turns: int, own: int, held: int, rival: int, rival_held: int, rows: Rows, count: int) -> int:
    """`own` and `rival` are `tie_breaks`. Each seat may still complete the puzzles that it has `held`."""
    puzzles, pieces = own // PUZZLE - rival // PUZZLE, own % PUZZLE - rival % PUZZLE
    rows[count] = _TURNS_PUZZLES_AHEAD + min(turns, 3) * 13 + _within(puzzles, 6)
    rows[count + 1] = _TURNS_CARDS_AHEAD + min(turns, 3) * 13 + _within(puzzles + held - rival_held, 6)
    rows[count + 2] = _PIECES_AHEAD + _within(pieces, 4)
    return count + 3


@inline
def _within(number: int, most: int) -> int:
    """From 0, for `-most` or less, to `2 * most`."""
    return max(-most, min(number, most)) + most


@kernel
def list_rival_rows(memo: Memo, position: Position, seat: int, rival: int, turns: int, rows: Rows) -> int:
    """The facts that last through the seat's turn: the rules, and a rival with `turns` left. Solo's rival is `seat`."""
    count = 0
    if rival != seat:
        rows[0] = _NO_TURN_LEFT
        count = _append_seat(memo, position, rival, turns, 0, 0, rows, 0) if turns else 1
        for each in range(count):
            rows[each] += _RIVAL
    players, to_act = position[field.PLAYERS], position[field.TO_ACT]
    rows[count] = _PLAYERS_SEAT + (players - 1) * 6 + seat
    rows[count + 1] = _WAIT + (0 if to_act >> seat & 1 else (seat - lowest_bit(to_act)) % players)
    count += 2
    if position[field.MODE] == field.LINE_CLEAR:
        rows[count] = _MARKER + (seat == position[field.WHITE_MARKER]) + 2 * (seat == position[field.BLACK_MARKER])
        count += 1
    for option in range(field.MODE, field.MAX_ROUNDS):
        rows[count] = _OPTION_VALUE + option * 4 + position[option]
        count += 1
    for shape in range(SHAPE_COUNT):
        rows[count] = _OUT_OF_STOCK + shape
        count += count_of(position[field.RESERVE], shape) == 0
    return count


@inline
def _extra_cost(memo: Memo, card: int, bag: int) -> int:
    """How much more the card costs from this bag than from the best one imaginable."""
    return fill_cost(memo, CARD_RECESS[card], bag) - PIECE_COST * (bit_count(CARD_RECESS[card]) + 3 >> 2)


@kernel
def _append_solo(position: Position, hidden: int, rows: Rows, count: int) -> int:
    """What the opponent can reach, and what is locked away."""
    threat, hidden_threat, open_columns = 0, 0, 0
    for column in range(field.COLUMNS):
        locks, best = position[field.LOCKS + column], 0
        open_columns += locks == 0
        for slot in range(column, SLOT_COUNT[field.SOLO], field.COLUMNS):
            card = position[field.FACE_UP + slot]
            if card == NO_CARD:
                continue
            points = 6 + (card >= FIRST_BLACK) if hidden >> card & 1 else CARD_POINTS[card]
            rows[count] = _SOLO_POINTS_LOCKS + points * 4 + min(locks, 3)
            count += 1
            if points < 6:
                best, threat = max(best, points), max(threat, 0 if locks else points + 1)
            elif not locks:
                hidden_threat = max(hidden_threat, points - 5)
        rows[count] = _SOLO_COLUMN_BEST_LOCKS + best * 7 + min(locks, 6)
        count += 1
    rows[count] = _SOLO_THREAT_HIDDEN + threat * 3 + hidden_threat
    rows[count + 1] = _SOLO_SUPPLY_OPEN + min(position[field.OPPONENT_SUPPLY], 10) * 4 + open_columns
    return count + 2


@kernel
def _append_seat(
    memo: Memo, position: Position, seat: int, turns: int, actions: int, hidden: int, rows: Rows, count: int
) -> int:
    supply, owned = position[player_at(seat) + field.SUPPLY], owned_pieces(position, seat)
    kinds = kinds_in(owned)
    while kinds:
        shape, kinds = lowest_bit(kinds), kinds & kinds - 1
        free, placed = min(count_of(supply, shape), 3), min(count_of(owned - supply, shape), 2)
        rows[count] = _SHAPE_FREE_PLACED + (shape * 4 + free) * 3 + placed
        count += 1
    ones, twos, threes, fours = by_level(owned)
    rows[count], rows[count + 1] = _LEVEL_OWNED + min(ones, 9), _LEVEL_OWNED + 10 + min(twos, 9)
    rows[count + 2], rows[count + 3] = _LEVEL_OWNED + 20 + min(threes, 9), _LEVEL_OWNED + 30 + min(fours, 9)
    rows[count + 4], rows[count + 5] = _OWNED_AREA + min(area_of(owned), 63), _SUPPLY_AREA + min(area_of(supply), 31)
    rows[count + 6] = _TURNS + turns
    return _append_puzzles(memo, position, player_at(seat), min(turns, 3), actions, hidden, rows, count + 7)


@inline
def _append_puzzles(
    memo: Memo, position: Position, player: int, turns: int, actions_left: int, hidden: int, rows: Rows, count: int
) -> int:
    """Share the supply out among the puzzles, smallest first. One that misses out may wait for pieces to come back."""
    order, known, puzzles = scratch(MAX_PUZZLES), 0, position[player + field.PUZZLE_COUNT]
    for slot in range(puzzles):
        card, free = position[puzzle_at(player, slot) + field.CARD], position[puzzle_at(player, slot) + field.FREE]
        if hidden >> card & 1:
            rows[count] = _HIDDEN_PUZZLE + (card >= FIRST_BLACK)
            count += 1
            continue
        key, rank = bit_count(free) << 8 | card << 2 | slot, known
        while rank and order[rank - 1] > key:
            order[rank], rank = order[rank - 1], rank - 1
        order[rank], known = key, known + 1
    spare = later = capped(position[player + field.SUPPLY])
    by_actions = all_actions = ready = one_away = singles = held_points = most = 0
    # The actions to spare if all is to be finished in the turns that are left, or with one or two more Masters.
    master_now = actions_left > 0 and not position[player + field.MASTER_USED]
    slack, slack_of_one, slack_of_two = 2 * turns + actions_left - master_now, 2 + actions_left, 4 + actions_left
    fewest = 6
    for rank in range(known):
        puzzle = puzzle_at(player, order[rank] & 3)
        card, free, placed = (
            position[puzzle + field.CARD],
            position[puzzle + field.FREE],
            position[puzzle + field.PLACED],
        )
        pieces_now, upgrades_now, recipe = quickest_fill(memo, free, spare)
        pieces, upgrades, _ = quickest_fill(memo, free, later)
        waits = PIECE_COST * pieces + UPGRADE_COST * upgrades < PIECE_COST * pieces_now + UPGRADE_COST * upgrades_now
        actions, points = pieces + upgrades, CARD_POINTS[card]
        now = ((rank * 6 + min(pieces_now, 6) - 1) * 4 + min(upgrades_now, 3)) * 2 + waits
        rows[count] = _RANK_PIECES_UPGRADES_WAITS + now
        rows[count + 1] = _POINTS_PIECES_UPGRADES + (points * 7 + min(pieces, 7) - 1) * 4 + min(upgrades, 3)
        rows[count + 2] = _REWARD_ACTIONS + CARD_REWARD[card] * 6 + min(actions, 6) - 1
        rows[count + 3] = _FREE_AREA_PLACED + (bit_count(free) - 1) * 4 + min(size_of(placed), 3)
        rows[count + 4] = _CARD_FREE_AREA + card * 16 + bit_count(free) - 1
        rows[count + 5] = _TURNS_POINTS_ACTIONS + (turns * 6 + points) * 7 + min(actions, 7) - 1
        count += 5 + (turns < 3)
        held_points, most, fewest = held_points + points, max(most, pieces), min(fewest, pieces)
        slack -= upgrades + max(0, pieces - turns - master_now)
        slack_of_one -= upgrades + max(0, pieces - 1 - master_now)
        slack_of_two -= upgrades + max(0, pieces - 2 - master_now)
        left = without(spare, recipe)
        ready += left != spare
        one_away += pieces_now == 1 and not upgrades_now
        by_actions += 1 if actions == 1 else 5 if actions == 2 else 25 if actions == 3 else 125
        all_actions += actions
        singles += upgrades + max(0, pieces - max(turns, 1))
        spare, later = left, capped(later + placed + one(CARD_REWARD[card]))
    rows[count] = _PUZZLES_BY_ACTIONS + by_actions
    rows[count + 1] = _PUZZLES_ACTIONS + puzzles * 20 + min(all_actions, 19)
    rows[count + 2] = _PUZZLES_SPARE_AREA + puzzles * 17 + min(area_of(spare), 16)
    rows[count + 3] = _READY_ONE_AWAY + ready * 5 + one_away
    # The actions that one Master a turn cannot take care of.
    rows[count + 4] = _TURNS_SINGLES + turns * 12 + min(singles, 11)
    rows[count + 5] = _TURNS_HELD_POINTS + turns * 20 + min(held_points, 19)
    rows[count + 6] = _TURNS_SLACK + turns * 16 + _within(slack, 7)
    rows[count + 7] = _PUZZLES_MOST_FEWEST_PIECES + (puzzles * 7 + min(most, 6)) * 7 + fewest
    rows[count + 8] = _HORIZON_SLACK + _within(slack_of_one - master_now, 7)
    rows[count + 9] = _HORIZON_SLACK + 16 + _within(slack_of_two - master_now, 7)
    return count + (10 if turns == 3 else 8)
