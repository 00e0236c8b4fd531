"""Bradley-Terry ratings, with intervals that take the deal, not the game, as the unit of chance.

Each game counts as a duel between every two of its players. Duels on one deal are not independent, so the
variance is the cluster-robust ("sandwich") estimate, which needs only a few running sums.
"""

from collections.abc import Sequence
from itertools import combinations, permutations, product
from math import exp, log, sqrt
from operator import mul
from statistics import NormalDist, fmean
from typing import NamedTuple

from ..compute.pacing import paced

Matrix = list[list[float]]

_ELO = 400 / log(10)
_Z = NormalDist().inv_cdf(0.975)
_MOST_SKEW = 1.5  # About that of a clean sweep.


class DealResult(NamedTuple):
    """The `lineup` met `contests` times, and each of it took `half_points`: 2 for a duel won, 1 for a tie."""

    lineup: tuple[int, ...]
    contests: int
    half_points: tuple[int, ...]


class Rating(NamedTuple):
    value: float
    low: float
    high: float


class Evidence:
    """Sums over deals, in whole numbers. Its size depends on the entrants alone."""

    def __init__(self, entrants: int) -> None:
        self.entrants = entrants
        self.products = [[0] * entrants for _ in range(entrants)]
        # By lineup and number of contests: how many deals, and their half points in all.
        self.lineups: dict[tuple[tuple[int, ...], int], tuple[int, tuple[int, ...]]] = {}

    def add(self, result: DealResult, times: int = 1) -> None:
        lineup, contests, points = result
        if len(lineup) < 2:
            return
        deals, totals = self.lineups.get((lineup, contests), (0, (0,) * len(lineup)))
        self.lineups[lineup, contests] = (
            deals + times,
            tuple(total + times * each for total, each in zip(totals, points, strict=True)),
        )
        for (one, mine), (other, theirs) in product(zip(lineup, points, strict=True), repeat=2):
            self.products[one][other] += times * mine * theirs

    def copy(self) -> "Evidence":
        twin = Evidence(self.entrants)
        twin.products, twin.lineups = [row.copy() for row in self.products], self.lineups.copy()
        return twin


def rate(evidence: Evidence, guesses: Sequence[float] = ()) -> list[Rating]:
    """Each entrant's rating and 95% interval, in Elo. The ratings add up to 0. Good `guesses` only save time."""
    size = evidence.entrants
    # One imagined tie for each entrant keeps a clean sweep finite, and links entrants that have not met.
    duels = [[(one != other) / (size - 1) for other in range(size)] for one in range(size)]
    points, deals = [0.5] * size, [0] * size
    for (lineup, contests), (count, totals) in paced(sorted(evidence.lineups.items())):
        for entrant, total in zip(lineup, totals, strict=True):
            points[entrant] += total / 2
            deals[entrant] += count
        for one, other in permutations(lineup, 2):
            duels[one][other] += count * contests
    strengths = _fit(duels, points, [(guess - fmean(guesses)) / _ELO for guess in guesses] or [0.0] * size)
    chances = _chances(strengths)
    spread = _spread(evidence, chances)
    ratings = []
    for strength, row, count in paced(zip(strengths, _sensitivity(duels, chances), deals, strict=True)):
        variance = _dot(row, [_dot(line, row) for line in spread])
        error = sqrt(variance)
        margin = student(max(count - 1, 1)) * error
        below, above = (margin * exp(min(rise * error, _MOST_SKEW)) for rise in _variance_rises(duels, chances, row))
        ratings.append(Rating(_ELO * strength, _ELO * (strength - below), _ELO * (strength + above)))
    return ratings


def _fit(duels: Matrix, points: list[float], strengths: list[float]) -> list[float]:
    """The strengths, in log odds, under which everyone is expected to take the points that they took."""
    for _ in paced(range(100)):
        chances = _chances(strengths)
        surplus = [taken - _dot(met, odds) for taken, met, odds in zip(points, duels, chances, strict=True)]
        step = [_dot(row, surplus) for row in _sensitivity(duels, chances)]
        longest = max(map(abs, step))
        if longest < 1e-7:
            break
        # Newton's method, with long steps cut short so that it cannot overshoot.
        strengths = [strength + move / max(longest, 1) for strength, move in zip(strengths, step, strict=True)]
    return strengths


def _chances(strengths: list[float]) -> Matrix:
    return [[1 / (1 + exp(theirs - mine)) for theirs in strengths] for mine in strengths]


def _sensitivity(duels: Matrix, chances: Matrix) -> Matrix:
    """How the centred strengths move with the points: the pseudo-inverse of the information matrix."""
    size = len(duels)
    information = [[1 / size] * size for _ in range(size)]
    for one, other in combinations(range(size), 2):
        _link(information, one, other, duels[one][other] * chances[one][other] * chances[other][one])
    return [[value - 1 / size for value in row] for row in _inverse(information)]


def _spread(evidence: Evidence, chances: Matrix) -> Matrix:
    """The sum over deals of (points taken - points expected), times its own transpose."""
    size = evidence.entrants
    spread = [[value / 4 for value in row] for row in evidence.products]
    for (lineup, contests), (count, totals) in paced(sorted(evidence.lineups.items())):
        expected = [contests * (sum(map(chances[entrant].__getitem__, lineup)) - 0.5) for entrant in lineup]
        sums = list(zip(lineup, totals, expected, strict=True))
        for one, my_total, my_due in sums:
            row = spread[one]
            for other, their_total, their_due in sums:
                row[other] += count * my_due * their_due - (my_total * their_due + their_total * my_due) / 2
    # An imagined upset for each entrant: a few deals that happen to agree are no proof that all would.
    for one, other in combinations(range(size), 2):
        _link(spread, one, other, 0.5 / (size - 1))
    return spread


def _variance_rises(duels: Matrix, chances: Matrix, sensitivity: list[float]) -> tuple[float, float]:
    """How fast the log of a strength's variance grows as the strength falls, and as it rises.

    A lopsided pair is measured by its few upsets, and one upset fewer would move it much further than one more. So
    the interval is stretched on that side. For two entrants this comes close to the exact interval of a rare count.
    """
    variance = falling = rising = 0.0
    for one, other in combinations(range(len(duels)), 2):
        gap, chance = sensitivity[one] - sensitivity[other], chances[one][other]
        share = duels[one][other] * chance * (1 - chance) * gap**2
        skew = share * gap * (2 * chance - 1)
        variance += share
        falling += max(-skew, 0)
        rising += max(skew, 0)
    return falling / variance**2, rising / variance**2


def _link(matrix: Matrix, one: int, other: int, weight: float) -> None:
    matrix[one][one] += weight
    matrix[other][other] += weight
    matrix[one][other] -= weight
    matrix[other][one] -= weight


def _inverse(matrix: Matrix) -> Matrix:
    """Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting."""
    size = len(matrix)
    rows = [[*row, *(float(column == index) for column in range(size))] for index, row in enumerate(matrix)]
    for index in paced(range(size)):
        pivot = [value / rows[index][index] for value in rows[index]]
        rows = [[value - row[index] * unit for value, unit in zip(row, pivot, strict=True)] for row in rows]
        rows[index] = pivot
    return [row[size:] for row in rows]


def student(freedom: int) -> float:
    """The 97.5% point of Student's t, by its series in 1 / freedom."""
    first = (_Z**3 + _Z) / 4
    second = (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96
    third = (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384
    return _Z + first / freedom + second / freedom**2 + third / freedom**3


def _dot(left: list[float], right: list[float]) -> float:
    return sum(map(mul, left, right), 0.0)
