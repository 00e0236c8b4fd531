"""A beam search over the actions of one turn, which uses no card that the seat has not seen.

A plan is a row of numbers: the lead that it promises, and then its moves, filled up with NO_MOVE. It ends with the
turn, or with a blind take or Recycle that turns up new cards.
"""

from typing import NamedTuple

import numpy as np

from ...sim import Position, inline, kernel, njit
from ...sim import actions as space
from ...sim import layout as field
from ...sim.kernels import Indices, copy_position, player_at, puzzle_at, scratch
from .endgame import turns_to_come
from .evaluation import Evaluator, evaluate, forget_rivals
from .moves import MOST_MOVES, NO_MOVE, list_moves, play
from .network import Numbers
from .recipes import mixed

VALUE, MOVES = 0, 1
PLAN_FIELDS = MOVES + field.ACTIONS_PER_TURN
MOST_WIDTH = 256
LONGEST_POSITION = len(field.empty_position(6))

# The fields of `counters`.
EVALUATIONS, _SEARCHES, SHUNNED, IS_CAUTIOUS = range(4)
"""SHUNNED has a bit for each face-up card that no plan may take.

While IS_CAUTIOUS, a gamble in a seat's last turn is counted as if it ended the turn, and not left to the network.
"""
_SEEN_BITS = 13


class Planner(NamedTuple):
    """An evaluator and the space to search in. Only one thread may use it at a time."""

    evaluator: Evaluator
    plans: Numbers
    """The result of the last search, best first."""
    beams: Numbers
    seen: Numbers
    legal: Indices
    counters: Numbers


def new_planner(evaluator: Evaluator) -> Planner:
    plans, beams = (np.zeros((*outer, MOST_WIDTH + 1, PLAN_FIELDS), np.int64) for outer in ((), (2,)))
    seen, legal = np.zeros(1 << _SEEN_BITS, np.int64), np.zeros(space.ACTION_COUNT + 16, np.int16)
    return Planner(evaluator, plans, beams, seen, legal, np.zeros(4, np.int64))


@njit
def find_plans(planner: Planner, position: Position, seat: int, begun: Numbers, width: int, most: int) -> int:
    """Write up to `most` plans that start with the moves `begun` to `planner.plans`, and give their number.

    After each action the search keeps `width` plans.
    """
    evaluator, plans, beams, seen, legal, counters = planner
    hidden, actions = position[field.NEVER_SEEN], position[player_at(seat) + field.ACTIONS_LEFT]
    parent, child = scratch(LONGEST_POSITION)[: len(position)], scratch(LONGEST_POSITION)[: len(position)]
    moves, plan = scratch(MOST_MOVES), scratch(PLAN_FIELDS)
    forget_rivals(evaluator)
    counters[_SEARCHES] += 1
    found, kept, is_cautious = 0, 1, counters[IS_CAUTIOUS] > 0 and not turns_to_come(position, seat)
    for each in range(PLAN_FIELDS):
        beams[0, 0, each] = NO_MOVE
    for depth in range(actions):
        beam, next_beam, next_kept = beams[depth & 1], beams[1 - (depth & 1)], 0
        for rank in range(kept):
            hold_turn(position, seat, parent)
            copy_position(beam[rank], plan)
            for each in range(depth):
                play(parent, seat, plan[MOVES + each])
            if depth < len(begun):
                moves[0], count = begun[depth], 1
            else:
                count = list_moves(evaluator.memo, parent, seat, hidden | counters[SHUNNED], width, legal, moves)
            if not count:
                found = _insert(plans, found, most, plan)
            for each in range(count):
                copy_position(parent, child)
                play(child, seat, moves[each])
                key = _key(child, seat)
                slot = key >> 64 - _SEEN_BITS & (1 << _SEEN_BITS) - 1
                if seen[slot] == key + counters[_SEARCHES]:
                    continue
                seen[slot] = key + counters[_SEARCHES]
                counters[EVALUATIONS] += 1
                is_new = child[field.NEVER_SEEN] != parent[field.NEVER_SEEN]
                is_gamble = is_new and space.TAKE_BLIND <= moves[each] < space.UPGRADE
                left = 0 if is_gamble and is_cautious else actions - depth - 1
                plan[VALUE], plan[MOVES + depth] = evaluate(evaluator, child, seat, left, hidden), moves[each]
                if depth == actions - 1 or is_gamble:
                    found = _insert(plans, found, most, plan)
                else:
                    next_kept = _insert(next_beam, next_kept, width, plan)
        kept = next_kept
    return found


@inline
def hold_turn(position: Position, seat: int, copy: Position) -> None:
    """Copy the position with one more action for the seat, so that its last real action does not pass the turn on."""
    copy_position(position, copy)
    copy[player_at(seat) + field.ACTIONS_LEFT] += 1


@inline
def _key(position: Position, seat: int) -> int:
    """A hash of what a turn can change, which is the same for any order of the same actions."""
    player = player_at(seat)
    turn = 4 * position[player + field.ACTIONS_LEFT] + 2 * position[player + field.MASTER_USED]
    face_up = 0
    for slot in range(field.MAX_SLOTS):
        face_up |= 1 << position[field.FACE_UP + slot]
    key = mixed(
        mixed(mixed(face_up) + position[player + field.SUPPLY]) + turn + position[player + field.MAY_TAKE_BLACK]
    )
    key = mixed(key + position[player + field.COMPLETED])
    for slot in range(position[player + field.PUZZLE_COUNT]):
        puzzle = puzzle_at(player, slot)
        cells = position[puzzle + field.FREE] << 6 | position[puzzle + field.CARD]
        key += mixed(mixed(cells) + position[puzzle + field.PLACED])
    return key


@kernel
def _insert(plans: Numbers, count: int, most: int, plan: Numbers) -> int:
    """Add to a list of the `most` best plans, and give its length. Of equal plans, the earlier stays ahead."""
    place = count
    while place and plans[place - 1, VALUE] < plan[VALUE]:
        copy_position(plans[place - 1], plans[place])
        place -= 1
    copy_position(plan, plans[place])
    return min(count + 1, most)
