"""Spending a limit on a turn: find the best plans, and let them race on sampled deals.

Every value is a whole number. So with a limit on positions alone, a seed gives the same result on any machine.
"""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import inf, isqrt
from typing import NamedTuple

import numpy as np

from ..sim import Position
from ..sim import layout as field
from .kernels.endgame import POINT, turns_to_come
from .kernels.evaluation import lead_of, new_evaluator
from .kernels.moves import NO_MOVE
from .kernels.network import Numbers
from .kernels.planning import EVALUATIONS, IS_CAUTIOUS, MOST_WIDTH, MOVES, SHUNNED, VALUE, find_plans, new_planner
from .kernels.recipes import Memo, new_memo
from .kernels.rollouts import try_plans
from .limit import DEFAULT_POSITIONS, MOST_POSITIONS, Limit
from .weights import Weights, shipped_weights

# A plan that is this far behind the best is not tried.
_HOPELESS = 3 * POINT // 2
# The network's own value of a plan counts as much as this many deals.
_PRIOR_DEALS = 2
# About what one plan costs on one deal. The last turns cost far less, but are charged a fifth of it.
_ROLLOUT_COST = 350
_MOST_PLANS = 32
_LAST_WIDTH, _LAST_DEALS = 32, 12
_WORTH_WIDTH = 16
# The beam's width and the number of plans are the square root of the positions, divided by these.
_ROOT_A_WIDTH, _ROOT_A_PLAN = 8, 20
# A limit on time alone sets those two as if for a slow machine.
_POSITIONS_A_SECOND = 200_000


class _Budget(NamedTuple):
    positions: int
    """What the breadth of the search is chosen for."""
    most_positions: int
    deadline: float

    @classmethod
    def of(cls, limit: Limit) -> "_Budget":
        if limit.seconds is None:
            return cls(limit.positions or DEFAULT_POSITIONS, limit.positions or DEFAULT_POSITIONS, inf)
        most = limit.positions or MOST_POSITIONS * 100
        return cls(min(most, int(limit.seconds * _POSITIONS_A_SECOND)), most, time.monotonic() + limit.seconds)


class Plan(NamedTuple):
    lead: int
    """The seat's expected final score less the mean of its rivals', in `POINT`s."""
    moves: tuple[int, ...]


class Search:
    """Its methods take a `public_position` in which the seat is to act, before Finishing Touches."""

    def __init__(self, weights: Weights, memo: Memo) -> None:
        self.weights = weights
        self.planner = new_planner(new_evaluator(memo, *weights))

    @property
    def evaluations(self) -> int:
        """The work done so far."""
        return int(self.planner.counters[EVALUATIONS])

    def leads(self, position: Position) -> Numbers:
        """Each seat's lead, by the network alone. This takes any position between two actions."""
        return np.array([lead_of(self.planner.evaluator, position, seat) for seat in range(position[field.PLAYERS])])

    def best_move(self, position: Position, seat: int, limit: Limit, seed: int) -> int:
        budget = _Budget.of(limit)
        plans = self._candidates(position, seat, budget.positions, (), 1)
        return self._race(position, seat, plans, budget, seed, 1, stops_early=True)[0].moves[0]

    def best_plans(
        self, position: Position, seat: int, limit: Limit, seed: int, count: int = 1, begun: Sequence[int] = ()
    ) -> list[Plan]:
        """Up to `count` plans that start with the moves `begun`, best first."""
        budget = _Budget.of(limit)
        plans = self._candidates(position, seat, budget.positions, begun, count)
        return self._race(position, seat, plans, budget, seed, count)[:count]

    def compare(
        self, position: Position, seat: int, plan: Plan, other: Plan, limit: Limit, seed: int
    ) -> tuple[int, int]:
        """The leads of two plans on the same deals. Use a new seed, since the deals that chose a plan flatter it."""
        both = [self._find(position, seat, each.moves, 1, 1)[0] for each in (plan, other)]
        leads = {each.moves: each.lead for each in self._race(position, seat, both, _Budget.of(limit), seed, 2)}
        return leads[plan.moves], leads[other.moves]

    def worth_of_cards(self, position: Position, seat: int, cards: int) -> int:
        """What the best plan loses, by the network alone, if it may take none of the cards with these bits."""
        [best] = self._find(position, seat, (), _WORTH_WIDTH, 1)
        with self._setting(SHUNNED, cards):
            return max(0, best.lead - self._find(position, seat, (), _WORTH_WIDTH, 1)[0].lead)

    def counted_plan(self, position: Position, seat: int, begun: Sequence[int] = (), width: int = 0) -> Plan | None:
        """In the seat's last turn, the best plan whose points can be counted."""
        if turns_to_come(position, seat):
            return None
        with self._setting(IS_CAUTIOUS, True):
            plans = self._find(position, seat, begun, max(width, _LAST_WIDTH), _MOST_PLANS)
        return max(plans, key=lambda plan: (plan.lead, len(plan.moves)))  # A short one leaves the turn open.

    def _candidates(self, position: Position, seat: int, work: int, begun: Sequence[int], fewest: int) -> list[Plan]:
        width = min(max(isqrt(work) // _ROOT_A_WIDTH, 1), MOST_WIDTH)
        most = min(max(isqrt(work) // _ROOT_A_PLAN, fewest), _MOST_PLANS)
        plans = self._find(position, seat, begun, width, most)
        plans = plans[:fewest] + [plan for plan in plans[fewest:] if plan.lead > plans[0].lead - _HOPELESS]
        if safe := self.counted_plan(position, seat, begun, width):
            # A gamble, for which only the network vouches, must beat it on deals.
            plans = [safe, *(plan for plan in plans if plan.moves != safe.moves)]
        return plans

    @contextmanager
    def _setting(self, counter: int, value: int) -> Iterator[None]:
        self.planner.counters[counter] = value
        try:
            yield
        finally:
            self.planner.counters[counter] = 0

    def _find(self, position: Position, seat: int, begun: Sequence[int], width: int, most: int) -> list[Plan]:
        count = find_plans(self.planner, position, seat, np.array(begun, np.int64), width, most)
        rows = self.planner.plans[:count].tolist()
        return [Plan(row[VALUE], tuple(move for move in row[MOVES:] if move != NO_MOVE)) for row in rows]

    def _race(
        self,
        position: Position,
        seat: int,
        plans: list[Plan],
        budget: _Budget,
        seed: int,
        keep: int,
        stops_early: bool = False,
    ) -> list[Plan]:
        """Successive halving: try all plans on the same deals, drop the worse half, and go on until `keep` are left."""
        rows = np.array(
            [(*plan[:1], *plan.moves, *[NO_MOVE] * (field.ACTIONS_PER_TURN - len(plan.moves))) for plan in plans]
        )
        prior, fewest_deals = (_PRIOR_DEALS, 1) if turns_to_come(position, seat) else (0, _LAST_DEALS)
        totals, order, deals = prior * rows[:, VALUE], np.arange(len(plans)), 0
        stages = max(1, ((len(plans) - 1) // keep).bit_length())
        for stage in range(stages):
            if stage:
                order = order[: max(keep, (len(order) + 1) // 2)]
            if len(order) == 1 or (stops_early and len(set(rows[order, MOVES])) == 1):
                break
            left, racing = budget.most_positions // stages, rows[order]
            end = (now := time.monotonic()) + (budget.deadline - now) / (stages - stage)
            while left > 0 or deals < fewest_deals:
                before = self.evaluations
                totals[order] += try_plans(self.planner, position, seat, racing, seed, deals)
                left -= max(self.evaluations - before, len(order) * _ROLLOUT_COST // 5)
                deals += 1
                if time.monotonic() > end:
                    left = 0
            order = order[np.argsort(-totals[order], kind="stable")]
        return [
            Plan(int(totals[each]) // (prior + deals) if deals else plans[each].lead, plans[each].moves)
            for each in order
        ]


_of_thread = threading.local()


def shared_search(weights: Weights | None = None) -> Search:
    """The calling thread's search, by default with the shipped weights."""
    weights = weights or shipped_weights()
    search: Search | None = getattr(_of_thread, "search", None)
    if search is None or search.weights is not weights:
        search = _of_thread.search = Search(weights, search.planner.evaluator.memo if search else new_memo())
    return search
