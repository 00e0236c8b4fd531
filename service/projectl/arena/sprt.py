"""Sequential tests on two entrants, one deal a step, which are valid however long they are watched.

Each bets against a hypothesis. While that holds the bets are at best fair, so they ever multiply their capital by N
with a chance of at most 1 in N (Ville's inequality).
"""

from abc import ABC, abstractmethod
from typing import Literal, NamedTuple

from .tally import Outcome, compare

MOST_ELO = 1000

Verdict = Literal["passed", "failed"]

_RISK = 0.05
_STAKES = (0.05, 0.1, 0.2, 0.4, 0.8)
_FIRST_VARIANCE, _FIRST_VARIANCE_DEALS = 0.125, 2  # That of two even games, until the deals show their own.


class Bounds(NamedTuple):
    """Two hypotheses on how much stronger the first entrant is than the second, in Elo."""

    low: float
    high: float


class SequentialTest(ABC):
    def __init__(self) -> None:
        self.stronger: int | None = None
        self.is_decided = False
        self._first_games: dict[int, Outcome] = {}

    def add(self, outcome: Outcome) -> None:
        first = self._first_games.pop(outcome.deal, None)
        if first is None:
            self._first_games[outcome.deal] = outcome
        elif not self.is_decided:
            deal = compare([first, outcome], 2)
            self._step(deal.half_points[0] / (2 * deal.contests))

    @abstractmethod
    def _step(self, share: float) -> None:
        """The first entrant took this share of a deal's points."""


class Sprt(SequentialTest):
    """Which entrant is stronger: a mixture sequential probability ratio test.

    For each entrant it holds the likelihood ratio of "stronger by this much" to "equal", for several sizes of
    lead. So equal bots get a verdict at most 5% of the time, and a weaker bot at most 2.5%.
    """

    def __init__(self) -> None:
        super().__init__()
        self._ratios = [[1.0] * len(_STAKES) for _ in range(2)]

    def _step(self, share: float) -> None:
        for entrant, lead in enumerate((2 * share - 1, 1 - 2 * share)):
            ratios = self._ratios[entrant]
            ratios[:] = (ratio * (1 + stake * lead) for ratio, stake in zip(ratios, _STAKES, strict=True))
            if sum(ratios) / len(ratios) >= 2 / _RISK:
                self.stronger, self.is_decided = entrant, True


class BoundedSprt(SequentialTest):
    """It passes once the lead is clearly above the low bound, and fails once it is clearly below the high one.

    Either is wrong at most 5% of the time. The stake makes each bet close to the likelihood ratio of the two bounds,
    but unlike that ratio it needs no model of a deal's results, and holds even if they never vary.
    """

    def __init__(self, bounds: Bounds) -> None:
        super().__init__()
        self.bounds = bounds
        self.verdict: Verdict | None = None
        self._low, self._high = (1 / (1 + 10 ** (-elo / 400)) for elo in bounds)
        self._above_low = self._below_high = 1.0
        self._squares, self._deals = _FIRST_VARIANCE * _FIRST_VARIANCE_DEALS, _FIRST_VARIANCE_DEALS

    def _step(self, share: float) -> None:
        low, high = self._low, self._high
        stake = (high - low) * self._deals / self._squares  # From earlier deals alone, or the bet would not be fair.
        self._above_low *= 1 + min(stake, max(_STAKES) / low) * (share - low)
        self._below_high *= 1 + min(stake, max(_STAKES) / (1 - high)) * (high - share)
        self._squares += (share - (low + high) / 2) ** 2
        self._deals += 1
        if self._above_low >= 1 / _RISK:
            self.verdict, self.stronger = "passed", 0 if self.bounds.low >= 0 else None
        elif self._below_high >= 1 / _RISK:
            self.verdict, self.stronger = "failed", 1 if self.bounds.high <= 0 else None
        self.is_decided = self.verdict is not None
