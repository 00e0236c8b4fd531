"""The `champion` bot. Importing it needs neither NumPy nor Numba, but making one does."""

from ..engine import Action, View, best_finish
from ..engine.lowlevel import FINISHING_TOUCHES
from ..search import require_simulator
from .base import Bot
from .position import position_of

DEFAULT_BUDGET = 25_000
MOST_BUDGET = 100_000_000


class ChampionBot(Bot):
    description = "The strongest: a network from self-play judges whole turns, and the best are tried on sampled deals."

    def __init__(self, budget: int = DEFAULT_BUDGET) -> None:
        """The `budget` is about how many positions it evaluates for one action."""
        if type(budget) is not int or not 1 <= budget <= MOST_BUDGET:
            raise ValueError(f"budget must be a whole number from 1 to {MOST_BUDGET}, not {budget!r}.")
        require_simulator("The champion bot")
        from ..search.searcher import warm_up

        warm_up()
        self._budget = budget

    def choose(self, view: View, seat: int) -> Action:
        from ..search.conversion import action_of, public_position
        from ..search.searcher import shared_search

        state = position_of(view)
        if state.phase == FINISHING_TOUCHES:
            return best_finish(state, seat)
        if seat not in state.to_act:
            raise ValueError(f"Seat {seat} is not to act.")
        move = shared_search().best_move(public_position(state), seat, self._budget, self.random.getrandbits(62))
        return action_of(state, seat, move)
