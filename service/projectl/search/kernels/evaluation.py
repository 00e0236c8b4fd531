"""A seat's lead: its final score less the mean of its rivals', in `POINT`s.

The points that are certain are counted, and the network estimates the rest.
"""

from typing import NamedTuple

import numpy as np

from ...sim import Position, inline, kernel, njit
from ...sim import layout as field
from ...sim.kernels import player_at, scratch
from .endgame import MANY_TURNS, POINT, banked, final_score, turns_to_come
from .features import MOST_ROWS, list_own_rows, list_rival_rows, owned_pieces
from .network import SECOND_WIDTH, WIDTH, Numbers, add_rows, output
from .recipes import Memo

# The rivals do not change during a seat's turn, so they are summed up once. But triggering the end changes their turns
# left, so `rivals` and `sums` have one row for before that and one for after. These are the fields of `rivals`.
_IS_KNOWN, CERTAIN, PLAY_ON, NEXT_PIECES = range(4)
# The other rows of `sums`.
_ZEROS, _SPARE = 2, 3


class Evaluator(NamedTuple):
    memo: Memo
    first: Numbers
    second: Numbers
    third: Numbers
    rivals: Numbers
    sums: Numbers
    activations: Numbers


def new_evaluator(memo: Memo, first: Numbers, second: Numbers, third: Numbers) -> Evaluator:
    rivals, sums = np.zeros((2, 4), np.int64), np.zeros((4, WIDTH), np.int16)
    return Evaluator(memo, first, second, third, rivals, sums, np.zeros(SECOND_WIDTH, np.int32))


@inline
def forget_rivals(evaluator: Evaluator) -> None:
    """Call this before `evaluate` gets another seat or another turn."""
    evaluator.rivals[0, _IS_KNOWN] = evaluator.rivals[1, _IS_KNOWN] = False


@kernel
def evaluate(evaluator: Evaluator, position: Position, seat: int, actions: int, hidden: int) -> int:
    """The seat's lead when it has so many `actions` left of its turn, and has not seen the `hidden` cards."""
    memo, first, second, third, rivals, sums, activations = evaluator
    ending = min(position[field.LAST_ROUND], 1)
    if not rivals[ending, _IS_KNOWN]:
        _sum_up_rivals(evaluator, position, seat, ending)
    own, plays_on = certain_score(memo, position, seat, actions, hidden)
    lead: int = own - rivals[ending, CERTAIN]
    if not plays_on and not rivals[ending, PLAY_ON]:
        return lead
    rows = scratch(MOST_ROWS)
    count = list_own_rows(memo, position, seat, actions, hidden, rivals[ending, NEXT_PIECES], rows)
    add_rows(sums[ending], first, rows, count, sums[_SPARE])
    return lead + output(sums[_SPARE], second, third, activations)


@njit
def lead_of(evaluator: Evaluator, position: Position, seat: int) -> int:
    """The lead of any seat between two actions of a game."""
    forget_rivals(evaluator)
    return evaluate(evaluator, position, seat, actions_left(position, seat), 0)


@inline
def certain_score(memo: Memo, position: Position, seat: int, actions: int, hidden: int) -> tuple[int, bool]:
    """What the seat has scored for certain, and whether it will act again before Finishing Touches."""
    if actions or turns_to_come(position, seat):
        return banked(position, seat), True
    return final_score(memo, position, seat, hidden), False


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
    memo, first, _, _, rivals, sums, _ = evaluator
    rows, totals = scratch(MOST_ROWS), scratch(WIDTH)
    for unit in range(WIDTH):
        totals[unit] = 0
    count = certain = play_on = next_pieces = 0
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
        elif turns:
            certain, next_pieces = certain + banked(position, rival), owned_pieces(position, rival)
        else:
            certain += final_score(memo, position, rival, 0)
    count = max(count, 1)
    for unit in range(WIDTH):
        sums[ending, unit] = totals[unit] * (65536 // count) + 32768 >> 16
    rivals[ending, _IS_KNOWN], rivals[ending, CERTAIN] = True, certain // count
    rivals[ending, PLAY_ON], rivals[ending, NEXT_PIECES] = play_on, next_pieces
