"""Spending a budget on a turn: find the best plans, and let them race on sampled deals.

A budget counts evaluations of the network, never time, and every value is a whole number. So a seed gives the same
result on any machine.
"""

import threading
from collections.abc import Sequence
from functools import cache
from math import isqrt
from typing import NamedTuple

import numpy as np

from ..engine import new_game
from ..sim import Position
from ..sim import layout as field
from .conversion import action_of, public_position
from .kernels.endgame import POINT
from .kernels.evaluation import lead_of, new_evaluator
from .kernels.moves import NO_MOVE
from .kernels.network import Numbers
from .kernels.planning import EVALUATIONS, MOST_WIDTH, MOVES, VALUE, find_plans, new_planner
from .kernels.recipes import Memo, new_memo
from .kernels.rollouts import try_plans
from .weights import Weights, shipped_weights

# A plan that is this far behind the best is not tried.
_HOPELESS = 3 * POINT // 2
# The network's own value of a plan counts as much as this many deals.
_PRIOR_DEALS = 2
_ROLLOUT_WIDTH = 2
_ROLLOUT_TURNS = 1
# About what one plan costs on one deal. The last turns cost far less, but are charged a fifth of it.
_ROLLOUT_COST = 350
_MOST_PLANS = 32
# The beam's width and the number of plans are the budget's square root, divided by these.
_ROOT_A_WIDTH, _ROOT_A_PLAN = 8, 20


class Plan(NamedTuple):
    lead: int
    """The seat's expected final score less the mean of its rivals', in `POINT`s."""
    moves: tuple[int, ...]


class Search:
    """Its methods take a `public_position` in which the seat is to act, before Finishing Touches."""

    def __init__(self, weights: Weights, memo: Memo) -> None:
        self.weights = weights
        self._planner = new_planner(new_evaluator(memo, weights.first, weights.second, weights.third))

    @property
    def evaluations(self) -> int:
        """The work done so far."""
        return int(self._planner.counters[EVALUATIONS])

    def leads(self, position: Position) -> Numbers:
        """Each seat's lead, by the network alone. This takes any position between two actions."""
        return np.array([lead_of(self._planner.evaluator, position, seat) for seat in range(position[field.PLAYERS])])

    def best_move(self, position: Position, seat: int, budget: int, seed: int) -> int:
        plans = self._candidates(position, seat, budget, (), 1)
        return self._race(position, seat, plans, budget, seed, 1, stops_early=True)[0].moves[0]

    def best_plans(
        self, position: Position, seat: int, budget: int, seed: int, count: int = 1, begun: Sequence[int] = ()
    ) -> list[Plan]:
        """Up to `count` plans that start with the moves `begun`, best first."""
        plans = self._candidates(position, seat, budget, begun, count)
        return self._race(position, seat, plans, budget, seed, count)[:count]

    def compare(
        self, position: Position, seat: int, plan: Plan, other: Plan, budget: int, seed: int
    ) -> tuple[int, int]:
        """The leads of two plans on the same deals. Use a new seed, since the deals that chose a plan flatter it."""
        both = [self._find(position, seat, each.moves, 1, 1)[0] for each in (plan, other)]
        leads = {each.moves: each.lead for each in self._race(position, seat, both, budget, seed, 2)}
        return leads[plan.moves], leads[other.moves]

    def _candidates(self, position: Position, seat: int, budget: int, begun: Sequence[int], fewest: int) -> list[Plan]:
        width = min(max(isqrt(budget) // _ROOT_A_WIDTH, 1), MOST_WIDTH)
        plans = self._find(position, seat, begun, width, min(max(isqrt(budget) // _ROOT_A_PLAN, fewest), _MOST_PLANS))
        return plans[:fewest] + [plan for plan in plans[fewest:] if plan.lead > plans[0].lead - _HOPELESS]

    def _find(self, position: Position, seat: int, begun: Sequence[int], width: int, most: int) -> list[Plan]:
        count = find_plans(self._planner, position, seat, np.array(begun, np.int64), width, most)
        rows = self._planner.plans[:count].tolist()
        return [Plan(row[VALUE], tuple(move for move in row[MOVES:] if move != NO_MOVE)) for row in rows]

    def _race(
        self,
        position: Position,
        seat: int,
        plans: list[Plan],
        budget: int,
        seed: int,
        keep: int,
        stops_early: bool = False,
    ) -> list[Plan]:
        """Successive halving: try all plans on the same deals, drop the worse half, and go on until `keep` are left."""
        rows = np.array(
            [(*plan[:1], *plan.moves, *[NO_MOVE] * (field.ACTIONS_PER_TURN - len(plan.moves))) for plan in plans]
        )
        totals, order, deals = _PRIOR_DEALS * rows[:, VALUE], np.arange(len(plans)), 0
        stages = max(1, ((len(plans) - 1) // keep).bit_length())
        for stage in range(stages):
            if stage:
                order = order[: max(keep, (len(order) + 1) // 2)]
            if len(order) == 1 or (stops_early and len(set(rows[order, MOVES])) == 1):
                break
            left, racing = budget // stages, rows[order]
            while left > 0:
                before = self.evaluations
                totals[order] += try_plans(
                    self._planner, position, seat, racing, seed, deals, _ROLLOUT_TURNS, _ROLLOUT_WIDTH
                )
                left -= max(self.evaluations - before, len(order) * _ROLLOUT_COST // 5)
                deals += 1
            order = order[np.argsort(-totals[order], kind="stable")]
        return [Plan(int(totals[each]) // (_PRIOR_DEALS + deals), plans[each].moves) for each in order]


_of_thread = threading.local()


def shared_search() -> Search:
    """The calling thread's search with the shipped weights."""
    if not hasattr(_of_thread, "search"):
        _of_thread.search = Search(shipped_weights(), new_memo())
    search: Search = _of_thread.search
    return search


@cache
def warm_up() -> None:
    """Compile the kernels, or load them from the cache, so that no later call waits."""
    state, search = new_game(), shared_search()
    position = public_position(state)
    search.leads(position)
    search.best_plans(position, 0, 1, 0, count=2)
    action_of(state, 0, 0)
