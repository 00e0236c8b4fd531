"""Games of the network against itself, and the examples that they give."""

from typing import NamedTuple

import numpy as np

from ...sim import Position, kernel, njit
from ...sim import layout as field
from ...sim.kernels import (
    RANDOM,
    Rng,
    copy_position,
    new_deal,
    next_seat,
    play_out,
    random_below,
    random_float,
    scratch,
)
from ..kernels.endgame import POINT
from ..kernels.evaluation import (
    actions_left,
    describe,
    evaluate,
    forget_rivals,
    is_rival,
    lead_of,
    rival_turns,
)
from ..kernels.features import MOST_ROWS, list_rival_rows
from ..kernels.moves import MOST_MOVES, NO_MOVE, list_moves, play
from ..kernels.network import Numbers
from ..kernels.planning import (
    LONGEST_POSITION,
    MOVES,
    PLAN_FIELDS,
    VALUE,
    Planner,
    find_plans,
    hold_turn,
)

# The fields of an example's `counts`.
OWN_ROWS, ALL_ROWS, RIVALS = range(3)
MOST_ROUNDS = 30
_NEAR_BEST = 6
# A turn has three decisions, and up to five examples.
_MOST_EVENTS = MOST_ROUNDS * 12 * 8
_EXAMPLE, _BEST_MOVE, _RANDOM_MOVE = range(3)


class Examples(NamedTuple):
    """A ring buffer. An example is the rows of a seat, then those of each rival, and what the network should say."""

    rows: Numbers
    counts: Numbers
    targets: Numbers
    written: Numbers


def new_examples(size: int) -> Examples:
    rows, counts = np.zeros((size, 6 * MOST_ROWS), np.int16), np.zeros((size, 3), np.int16)
    return Examples(rows, counts, np.zeros(size, np.float32), np.zeros(1, np.int64))


@njit
def start_game(setup: Position, random_steps: int, rng: Rng, buffer: Numbers) -> Position:
    """A new deal. Random steps lead to positions that only weak players reach, which a review must also judge."""
    position = np.empty(len(setup), np.int64)
    copy_position(setup, position)
    new_deal(position, rng)
    while random_steps > 0 or position[field.STAGE] != field.BETWEEN_ACTIONS:
        play_out(position, RANDOM, 1, rng, buffer)
        random_steps -= 1
    return position


@njit
def play_game(
    planner: Planner,
    position: Position,
    width: int,
    exploration: float,
    curiosity: float,
    trace: float,
    rng: Rng,
    examples: Examples,
) -> None:
    """Play in place up to Finishing Touches. `trace` is TD's lambda.

    `exploration` is the share of random moves, and `curiosity` that of moves from any of the best few plans.
    """
    events, count = np.empty((_MOST_EVENTS, 4), np.int64), 0
    while position[field.PHASE] < field.FINISHING_TOUCHES:
        count = _play_turn(planner, position, width, exploration, curiosity, rng, examples, events, count)
    players, returns = position[field.PLAYERS], np.empty(position[field.PLAYERS])
    for seat in range(players):
        returns[seat] = lead_of(planner.evaluator, position, seat)
    for each in range(count - 1, -1, -1):
        kind, seat, value, detail = events[each, 0], events[each, 1], events[each, 2], events[each, 3]
        if kind == _EXAMPLE:
            examples.targets[detail] = (returns[seat] - value) / POINT
            continue
        returns[seat] = value + (trace * (returns[seat] - value) if kind == _BEST_MOVE else 0.0)
        for other in range(players):
            if other != seat:
                # The others must not learn to count on what a random move gave away.
                returns[other] = -returns[seat] if players == 2 else returns[other] - detail / (players - 1)


@kernel
def _play_turn(
    planner: Planner,
    position: Position,
    width: int,
    exploration: float,
    curiosity: float,
    rng: Rng,
    examples: Examples,
    events: Numbers,
    count: int,
) -> int:
    seat, unseen_at_start = next_seat(position), position[field.NEVER_SEEN]
    watcher = random_below(rng, position[field.PLAYERS])
    count = _add_example(planner, position, watcher, actions_left(position, watcher), 0, examples, events, count)
    after, moves = scratch(LONGEST_POSITION)[: len(position)], scratch(MOST_MOVES)
    plan, at = planner.plans[0], PLAN_FIELDS
    for actions in range(actions_left(position, seat) - 1, -1, -1):
        hidden = position[field.NEVER_SEEN]
        if at == PLAN_FIELDS or plan[at] == NO_MOVE:
            find_plans(planner, position, seat, plan[:0], width, 1)
            at = MOVES
        move, kind, given_away = plan[at], _BEST_MOVE, 0
        if random_float(rng) < exploration:
            choices = list_moves(planner.evaluator.memo, position, seat, hidden, width, planner.legal, moves)
            move, kind = moves[random_below(rng, choices)], _RANDOM_MOVE
        elif random_float(rng) < curiosity:
            # The search must tell good plans from nearly as good ones, so it has to see where those lead.
            other = planner.plans[random_below(rng, find_plans(planner, position, seat, plan[:0], width, _NEAR_BEST))]
            move, kind, at = other[MOVES], _BEST_MOVE if other[MOVES] == plan[MOVES] else _RANDOM_MOVE, MOVES
        hold_turn(position, seat, after)
        play(after, seat, move)
        if kind == _RANDOM_MOVE:
            forget_rivals(planner.evaluator)
            given_away = plan[VALUE] - evaluate(planner.evaluator, after, seat, actions, hidden)
        events[count, 0], events[count, 1], events[count, 2], events[count, 3] = kind, seat, plan[VALUE], given_away
        at = at + 1 if kind == _BEST_MOVE and after[field.NEVER_SEEN] == hidden else PLAN_FIELDS
        if not actions and random_below(rng, 2):
            # A search sees the end of a turn without any of the cards that the turn dealt.
            for slot in range(field.MAX_SLOTS):
                hidden |= unseen_at_start & 1 << after[field.FACE_UP + slot]
        count = _add_example(planner, after, seat, actions, hidden, examples, events, count + 1)
        play(position, seat, move)
    return count


@kernel
def _add_example(
    planner: Planner,
    position: Position,
    seat: int,
    actions: int,
    hidden: int,
    examples: Examples,
    events: Numbers,
    count: int,
) -> int:
    evaluator, rows = planner.evaluator, scratch(MOST_ROWS)
    forget_rivals(evaluator)
    certain, size = describe(evaluator, position, seat, actions, hidden, rows)
    if not size:
        return count
    index = examples.written[0] % len(examples.targets)
    examples.written[0] += 1
    stored, counts = examples.rows[index], examples.counts[index]
    copy_position(rows[:size], stored)
    counts[OWN_ROWS], counts[RIVALS] = size, 0
    for rival in range(position[field.PLAYERS]):
        if is_rival(position, seat, rival):
            more = list_rival_rows(evaluator.memo, position, seat, rival, rival_turns(position, rival), rows)
            copy_position(rows[:more], stored[size:])
            size += more
            counts[RIVALS] += 1
    counts[ALL_ROWS] = size
    events[count, 0], events[count, 1], events[count, 2], events[count, 3] = (
        _EXAMPLE,
        seat,
        certain,
        index,
    )
    return count + 1
