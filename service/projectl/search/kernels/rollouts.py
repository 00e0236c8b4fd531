"""Trying plans on a sampled deal: every seat plays on for a round, by a narrow search."""

import numpy as np

from ...sim import Position, njit
from ...sim import layout as field
from ...sim.kernels import copy_position, next_seat, player_at, redeal, seed_rng
from .evaluation import lead_of
from .moves import NO_MOVE, play
from .network import Numbers
from .planning import IS_CAUTIOUS, MOVES, PLAN_FIELDS, VALUE, Planner, find_plans

_WIDTH = 2


@njit
def try_plans(planner: Planner, start: Position, seat: int, plans: Numbers, seed: int, deal: int) -> Numbers:
    """The seat's lead after each plan and its next turn, with the unseen cards in the same order."""
    dealt, position = np.empty(len(start), np.int64), np.empty(len(start), np.int64)
    rng, leads = np.empty(1, np.uint64), np.empty(len(plans), np.int64)
    seed_rng(rng, seed, deal)
    copy_position(start, dealt)
    redeal(dealt, rng)
    planner.counters[IS_CAUTIOUS] = True
    for each in range(len(plans)):
        copy_position(dealt, position)
        mover, plan, is_back = seat, plans[each], False
        while not is_back:
            actions = position[player_at(mover) + field.ACTIONS_LEFT]
            for move in range(MOVES, PLAN_FIELDS):
                if plan[move] != NO_MOVE:
                    play(position, mover, plan[move])
                    actions -= 1
            if position[field.PHASE] >= field.FINISHING_TOUCHES:
                leads[each] = lead_of(planner.evaluator, position, seat)
                break
            # After a plan that ends before the turn does, the same seat plans again.
            if not actions:
                mover = next_seat(position)
                is_back = mover == seat
            plan = planner.plans[0]
            find_plans(planner, position, mover, plan[:0], _WIDTH, 1)
            leads[each] = plan[VALUE]
    planner.counters[IS_CAUTIOUS] = False
    return leads
