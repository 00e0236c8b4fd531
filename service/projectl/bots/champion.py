"""The `champion` bot. Importing it needs neither NumPy nor Numba, but making one does."""

import os

from .. import search
from ..engine import Action, View
from ..engine.lowlevel import ACTIONS_PER_TURN
from ..search.limit import MOST_POSITIONS, checked_seconds
from .base import Bot
from .position import position_of

DEFAULT_BUDGET = 16_000
MOST_BUDGET = MOST_POSITIONS


class ChampionBot(Bot):
    description = "The strongest: a network from self-play judges whole turns, and the best are tried on sampled deals."

    def __init__(
        self, budget: int | None = None, *, seconds: float | None = None, weights: str | os.PathLike[str] | None = None
    ) -> None:
        """The `budget` is about how many positions it evaluates for an action, and `seconds` its time for a turn."""
        if budget is not None and (type(budget) is not int or not 1 <= budget <= MOST_BUDGET):
            raise ValueError(f"budget must be a whole number from 1 to {MOST_BUDGET}, not {budget!r}.")
        if seconds is None:
            self._limit = search.Limit(budget or DEFAULT_BUDGET)
        else:
            self._limit = search.Limit(budget, checked_seconds(seconds) / ACTIONS_PER_TURN)
        search.require_simulator("The champion bot")
        self._weights = None if weights is None else search.load_weights(weights)
        search.warm_up()

    def choose(self, view: View, seat: int) -> Action:
        seed = self.random.getrandbits(62)
        return search.best_action(position_of(view), seat, self._limit, weights=self._weights, seed=seed)
