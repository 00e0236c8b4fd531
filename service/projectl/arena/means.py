"""A mean over games, with an interval that takes the deal as the unit of chance."""

from math import sqrt
from typing import NamedTuple

from .rating import student

_FEW_DEALS = {2: 12.706, 3: 4.303}  # Student's t, where its series is too low.


class Estimate(NamedTuple):
    """With the ends of its 95% interval. It takes one game to have a value, and two deals to have an interval."""

    value: float | None
    low: float | None
    high: float | None


class DealMean:
    """Running sums, so the games of a deal must come one after another."""

    def __init__(self) -> None:
        self._deal: int | None = None
        self._deals = self._games = self._games_of_deal = 0
        self._total = self._total_of_deal = 0.0
        # Over the deals: the square of a deal's total, its total times its games, and the square of its games.
        self._squares = self._products = self._sizes = 0.0

    def add(self, deal: int, value: float) -> None:
        if deal != self._deal:
            self._deal, self._deals, self._games_of_deal, self._total_of_deal = deal, self._deals + 1, 0, 0.0
        total, games = self._total_of_deal, self._games_of_deal
        self._squares += (total + value) ** 2 - total**2
        self._products += (total + value) * (games + 1) - total * games
        self._sizes += 2 * games + 1
        self._total_of_deal, self._games_of_deal = total + value, games + 1
        self._total, self._games = self._total + value, self._games + 1

    def estimate(self) -> Estimate:
        if not self._games:
            return Estimate(None, None, None)
        mean, deals = self._total / self._games, self._deals
        if deals == 1:
            return Estimate(mean, None, None)
        spread = max(self._squares - 2 * mean * self._products + mean**2 * self._sizes, 0)
        margin = _FEW_DEALS.get(deals, student(deals - 1)) * sqrt(spread * deals / (deals - 1)) / self._games
        return Estimate(mean, mean - margin, mean + margin)
