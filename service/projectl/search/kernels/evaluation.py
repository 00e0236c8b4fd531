"""A seat's lead: its final score less the mean of its rivals', in `POINT`s, plus or minus the `TIE_BREAK`.

The points that are certain are counted, and the network estimates the rest.
"""

from typing import NamedTuple

import numpy as np

from ...sim import Position, inline, kernel, njit
from ...sim import layout as field
from ...sim.kernels import player_at, scratch
from .endgame import MANY_TURNS, POINT, TIE_BREAK, banked, final_score, owned_pieces, tie_breaks, turns_to_come
from .features import MOST_ROWS, Rows, append_tie_break, list_own_rows, list_rival_rows
from .network import SECOND_WIDTH, WIDTH, Numbers, add_rows, output
from .recipes import Memo

# The rivals do not change during a seat's turn, so they are summed up once. But triggering the end changes their turns
# left, so `rivals` and `sums` have one row for before that and one for after. These are the fields of `rivals`.
_IS_KNOWN, _CERTAIN, _PLAY_ON, _NEXT_PIECES, _BEST_STANDING, _BEST_HELD = range(6)
# The other rows of `sums`.
_ZEROS, _SPARE = 2, 3


class Evaluator(NamedTuple):
    memo: Memo
    first: Numbers
    second: Numbers
    third: Numbers
    spreads: Numbers
    rivals: Numbers
    sums: Numbers
    activations: Numbers


def new_evaluator(memo: Memo, first: Numbers, second: Numbers, third: Numbers, spreads: Numbers) -> Evaluator:
    rivals, sums = np.zeros((2, 6), np.int64), np.zeros((4, WIDTH), np.int16)
    return Evaluator(memo, first, second, third, spreads, rivals, sums, np.zeros(SECOND_WIDTH, np.int32))


@inline
def forget_rivals(evaluator: Evaluator) -> None:
    """Call this before `evaluate` gets another seat or another turn."""
    evaluator.rivals[0, _IS_KNOWN] = evaluator.rivals[1, _IS_KNOWN] = False


@kernel
def evaluate(evaluator: Evaluator, position: Position, seat: int, actions: int, hidden: int) -> int:
    """The seat's lead when it has so many `actions` left of its turn, and has not seen the `hidden` cards."""
    _, first, second, third, _, _, sums, activations = evaluator
    rows = scratch(MOST_ROWS)
    certain, count = describe(evaluator, position, seat, actions, hidden, rows)
    if not count:
        return certain
    add_rows(sums[min(position[field.LAST_ROUND], 1)], first, rows, count, sums[_SPARE])
    return certain + output(sums[_SPARE], second, third, activations)


@inline
def describe(
    evaluator: Evaluator, position: Position, seat: int, actions: int, hidden: int, rows: Rows
) -> tuple[int, int]:
    """The part of the lead that is certain, and the number of the seat's own `rows`: none if all of it is."""
    memo, rivals, ending = evaluator.memo, evaluator.rivals, min(position[field.LAST_ROUND], 1)
    if not rivals[ending, _IS_KNOWN]:
        _sum_up_rivals(evaluator, position, seat, ending)
    turns, is_solo = turns_to_come(position, seat), position[field.MODE] == field.SOLO
    plays_on = actions + turns > 0
    standing = banked(position, seat) if plays_on else final_score(memo, position, seat, hidden)
    own, best = tie_breaks(standing), tie_breaks(rivals[ending, _BEST_STANDING])
    certain: int = standing - own - rivals[ending, _CERTAIN]
    if not plays_on and not rivals[ending, _PLAY_ON]:
        return certain + (0 if is_solo else TIE_BREAK * np.sign(own - best)), 0
    count = list_own_rows(memo, position, seat, actions, hidden, rivals[ending, _NEXT_PIECES], rows)
    if is_solo:
        return certain, count
    held = plays_on * position[player_at(seat) + field.PUZZLE_COUNT]
    return certain, append_tie_break(turns, own, held, best, rivals[ending, _BEST_HELD], rows, count)


@njit
def lead_of(evaluator: Evaluator, position: Position, seat: int) -> int:
    """The lead of any seat between two actions of a game."""
    forget_rivals(evaluator)
    return evaluate(evaluator, position, seat, actions_left(position, seat), 0)


@inline
def actions_left(position: Position, seat: int) -> int:
    """Finishing Touches do not count."""
    return int(position[player_at(seat) + field.ACTIONS_LEFT]) if position[field.PHASE] < field.FINISHING_TOUCHES else 0


@inline
def is_rival(position: Position, seat: int, other: int) -> bool:
    """In solo the seat stands for its own rival."""
    if position[field.MODE] == field.SOLO:
        return True
    return other != seat and not position[player_at(other) + field.OUT]


@inline
def rival_turns(position: Position, rival: int) -> int:
    return min(turns_to_come(position, rival) + (actions_left(position, rival) > 0), MANY_TURNS)


@kernel
def _sum_up_rivals(evaluator: Evaluator, position: Position, seat: int, ending: int) -> None:
    memo, first, _, _, _, rivals, sums, _ = evaluator
    rows, totals = scratch(MOST_ROWS), scratch(WIDTH)
    for unit in range(WIDTH):
        totals[unit] = 0
    count = certain = play_on = next_pieces = rivals[ending, _BEST_STANDING] = rivals[ending, _BEST_HELD] = 0
    for distance in range(position[field.PLAYERS], 0, -1):
        rival = (seat + distance) % position[field.PLAYERS]
        if not is_rival(position, seat, rival):
            continue
        turns = rival_turns(position, rival)
        add_rows(sums[_ZEROS], first, rows, list_rival_rows(memo, position, seat, rival, turns, rows), sums[_SPARE])
        for unit in range(WIDTH):
            totals[unit] += sums[_SPARE, unit]
        count, play_on = count + 1, play_on + turns
        if rival == seat:
            certain += POINT * position[field.OPPONENT_POINTS]
            continue
        standing = banked(position, rival) if turns else final_score(memo, position, rival, 0)
        certain += standing - tie_breaks(standing)
        if turns:
            next_pieces = owned_pieces(position, rival)
        if count == 1 or standing > rivals[ending, _BEST_STANDING]:
            rivals[ending, _BEST_STANDING] = standing
            rivals[ending, _BEST_HELD] = (turns > 0) * position[player_at(rival) + field.PUZZLE_COUNT]
    count = max(count, 1)
    for unit in range(WIDTH):
        sums[ending, unit] = totals[unit] * (65536 // count) + 32768 >> 16
    rivals[ending, _IS_KNOWN], rivals[ending, _CERTAIN] = True, certain // count
    rivals[ending, _PLAY_ON], rivals[ending, _NEXT_PIECES] = play_on, next_pieces
