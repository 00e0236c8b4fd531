"""Choosing an action: plan the turn, then try the best plans against sampled deals."""

from collections.abc import Mapping
from typing import NamedTuple

from ...engine import Action, Recycle, State, TakeBlind, View, legal_actions, sample_state
from ...engine.state import ACTIONS_PER_TURN, FINISHING_TOUCHES
from ..base import Bot
from ..greedy import greedy_action
from ..position import position_of
from .geometry import first_action
from .judge import Judge, jobs_of
from .moves import TAKE, Plan, with_job
from .search import Valued, best_plans, value_of
from .table import Table
from .weights import POINT, Weights, kind_of, tuned_weights


class Budget(NamedTuple):
    """The work for one action. Nothing here is a time, so a seed gives the same game on any machine."""

    width: int = 8
    """Plans kept after each action of this turn."""
    finalists: int = 6
    """Plans that are followed into the next turn."""
    deals: int = 3
    """Sampled deals on which finalists, blind takes and Recycles are tried."""
    deal_width: int = 2
    """The width of the search on a sampled deal."""
    gap: float = 1.0
    own: float = 1.0
    margin: float = 0.2


class ExpertBot(Bot):
    description = (
        "Plans whole turns over all its puzzles, with weights from self-play, and tests them on sampled deals."
    )

    def __init__(self, budget: Budget | None = None, weights: Mapping[str, Weights] | None = None) -> None:
        self._budget = budget or Budget()
        self._weights = weights or tuned_weights()

    def choose(self, view: View, seat: int) -> Action:
        state, budget = position_of(view), self._budget
        if state.phase == FINISHING_TOUCHES:
            return greedy_action(state, seat)
        judge, me = Judge(state, seat, self._weights[kind_of(state)]), state.players[seat]
        start = Plan(me.pieces, jobs_of(me, judge.board), 0, state.stock, me.master_used, Table(state, judge))
        plans = best_plans(start, me.actions_left, budget.width)
        value, plan = plans[0]
        if not plan.moves:
            return greedy_action(state, seat)
        if budget.deals:
            deals = [Table(sample_state(view, self.random.getrandbits(64)), judge) for _ in range(budget.deals)]
            if gamble := self._gamble(state, seat, start, deals, value):
                return gamble
            plan = self._best_next_turn(plans, deals)
        return first_action(state, seat, plan)

    def _gamble(self, state: State, seat: int, start: Plan, deals: list[Table], to_beat: int) -> Action | None:
        """The blind take or Recycle that does better, on average, than the best plan for the cards in view."""
        actions = state.players[seat].actions_left - 1
        best, most = None, (to_beat + POINT * self._budget.margin) * len(deals)
        for action in legal_actions(state, seat):
            if isinstance(action, TakeBlind) or (isinstance(action, Recycle) and actions):
                total = 0
                for deal in deals:
                    table, drawn = deal.after_reveal(action)
                    jobs = with_job(start.jobs, table.judge.board.of_card(drawn)) if drawn else start.jobs
                    total += best_plans(start._replace(jobs=jobs, table=table), actions, self._budget.deal_width)[0][0]
                if total > most:
                    best, most = action, total
        return best

    def _best_next_turn(self, plans: list[Valued], deals: list[Table]) -> Plan:
        budget = self._budget
        best, favourite = plans[0]
        distinct: dict[object, Valued] = {}
        for value, plan in plans:
            if value < best - budget.gap * POINT or len(distinct) >= budget.finalists:
                break
            distinct.setdefault(plan[:4], (value, plan))
        finalists = list(distinct.values())
        if (
            not favourite.table.outlook.turns
            and len(finalists)
            and all(not p.table.outlook.turns for _, p in finalists)
        ):
            return favourite
        if all(plan.moves[0] == favourite.moves[0] for _, plan in finalists):
            return favourite
        return max(
            finalists,
            key=lambda each: (
                budget.own * each[0] * len(deals) + sum(self._a_turn_later(each[1], deal) for deal in deals)
            ),
        )[1]

    def _a_turn_later(self, plan: Plan, table: Table) -> int:
        for kind, names in plan.moves:
            if kind == TAKE:
                table = table.after_take(*names)
        if table.next_turn is None:
            return value_of(plan._replace(table=table))
        start = plan._replace(master_used=False, table=table.next_turn, moves=())
        return best_plans(start, ACTIONS_PER_TURN, self._budget.deal_width)[0][0]
