"""A sequential test of which of two entrants is stronger, valid however long it is watched."""

from .tally import Outcome, compare

_STAKES = (0.05, 0.1, 0.2, 0.4, 0.8)
_THRESHOLD = 2 / 0.05


class Sprt:
    """A mixture sequential probability ratio test, one deal a step.

    For each entrant it holds the likelihood ratio of "stronger by this much" to "equal", for several sizes of
    lead. Unless the entrant is stronger, their mean ever reaches 40 with a chance of at most 1 in 40 (Ville's
    inequality). So equal bots get a verdict at most 5% of the time, and a weaker bot at most 2.5%.
    """

    def __init__(self) -> None:
        self.stronger: int | None = None
        self._ratios = [[1.0] * len(_STAKES) for _ in range(2)]
        self._first_games: dict[int, Outcome] = {}

    def add(self, outcome: Outcome) -> None:
        first = self._first_games.pop(outcome.deal, None)
        if first is None:
            self._first_games[outcome.deal] = outcome
        elif self.stronger is None:
            deal = compare([first, outcome], 2)
            for entrant, ratios in enumerate(self._ratios):
                lead = deal.half_points[entrant] / deal.contests - 1
                ratios[:] = (ratio * (1 + stake * lead) for ratio, stake in zip(ratios, _STAKES, strict=True))
                if sum(ratios) / len(ratios) >= _THRESHOLD:
                    self.stronger = entrant
