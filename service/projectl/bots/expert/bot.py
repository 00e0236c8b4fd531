"""Choosing an action: search the turn, then try the best nodes on sampled deals."""

from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

from ...engine import Action, Recycle, State, TakeBlind, View, legal_actions, sample_state
from ...engine.lowlevel import FINISHING_TOUCHES
from ..base import Bot
from ..greedy import greedy_action
from ..position import position_of
from .geometry import first_action
from .moves import Node, with_goal
from .scenario import Scenario
from .search import Valued, a_turn_later, beam_search, root_node
from .weights import POINT, Weights, tuned_weights, weights_name

# A node that is this far behind the best gets no second look.
_HOPELESS = POINT
# A few deals flatter whichever gamble was lucky in them, so it has to win by this much.
_GAMBLE_MARGIN = POINT // 5
_LARGEST_BUDGET = 10


class Budget(NamedTuple):
    """The work for one action. Nothing here is a time, so a seed gives the same game on any machine."""

    width: int = 6
    """Nodes kept after each action of this turn."""
    finalists: int = 4
    """Nodes that are followed into the next turn."""
    deals: int = 2
    """Sampled deals on which finalists, blind takes and Recycles are tried."""
    deal_width: int = 2
    """The width of the search on a sampled deal."""


def _scaled_budget(factor: object) -> Budget:
    if isinstance(factor, bool) or not isinstance(factor, int | float) or not 0 < factor <= _LARGEST_BUDGET:
        raise ValueError(f"budget must be a number above 0 and at most {_LARGEST_BUDGET}, not {factor!r}.")
    width, finalists, deals, deal_width = (round(factor * usual) for usual in Budget())
    return Budget(max(width, 1), max(finalists, 1), deals, max(deal_width, 1))


class ExpertBot(Bot):
    description = "Plans whole turns with weights from self-play, and tests its best plans on sampled deals."

    def __init__(self, budget: Budget | float | None = None, weights: Mapping[str, Weights] | None = None) -> None:
        """A number as the `budget` multiplies each part of the usual one."""
        self._budget = budget if isinstance(budget, Budget) else _scaled_budget(1 if budget is None else budget)
        self._weights = weights or tuned_weights()

    def choose(self, view: View, seat: int) -> Action:
        state = position_of(view)
        if state.phase == FINISHING_TOUCHES:
            return greedy_action(state, seat)
        start = root_node(state, seat, self._weights[weights_name(state)])
        nodes = beam_search(start, state.players[seat].actions_left, self._budget.width)
        value, node = nodes[0]
        if not node.moves:
            return greedy_action(state, seat)
        seeds = [self.random.getrandbits(64) for _ in range(self._budget.deals)]
        checked = sample_state(view) if seeds else state  # A State is not checked again for each deal.
        if deals := [Scenario(sample_state(checked, seed), start.scenario.evaluator) for seed in seeds]:
            if gamble := self._best_gamble(state, seat, start, deals, value + _GAMBLE_MARGIN):
                return gamble
            node = self._best_over_two_turns(nodes, deals)
        return first_action(state, seat, node)

    def _best_gamble(self, state: State, seat: int, start: Node, deals: list[Scenario], to_beat: int) -> Action | None:
        """The blind take or Recycle that does best on average, if that beats the nodes for the cards in view."""
        actions_after = state.players[seat].actions_left - 1
        best, most = None, to_beat * len(deals)
        for action in legal_actions(state, seat):
            if isinstance(action, TakeBlind) or (isinstance(action, Recycle) and actions_after):
                total = 0
                for deal in deals:
                    scenario, drawn = deal.after_reveal(action)
                    goals = (
                        with_goal(start.goals, scenario.evaluator.goal_cache.of_card(drawn)) if drawn else start.goals
                    )
                    revealed = start._replace(goals=goals, scenario=scenario)
                    total += beam_search(revealed, actions_after, self._budget.deal_width)[0][0]
                if total > most:
                    best, most = action, total
        return best

    def _best_over_two_turns(self, nodes: list[Valued], deals: list[Scenario]) -> Node:
        """A node's value now and its mean value a turn later count alike: one is steady, the other sees further."""
        best, favourite = nodes[0]
        distinct: dict[object, Valued] = {}
        for value, node in nodes:
            if value >= best - _HOPELESS:
                distinct.setdefault((node.supply, node.goals, node.points), (value, node))
        finalists = list(islice(distinct.values(), self._budget.finalists))
        if all(node.moves[0] == favourite.moves[0] for _, node in finalists):
            return favourite

        def merit(finalist: Valued) -> int:
            value, node = finalist
            return sum(value + a_turn_later(node, deal, self._budget.deal_width)[0] for deal in deals)

        return max(finalists, key=merit)[1]
