"""How far to trust a mean."""

from collections import defaultdict
from collections.abc import Sequence
from math import sqrt
from statistics import fmean


def half_interval(values: Sequence[tuple[int, float]]) -> float:
    """Half the 95% interval of the mean of values, each given with its deal. Those of one deal are not independent."""
    mean, by_deal = fmean(value for _, value in values), defaultdict[int, float](float)
    for deal, value in values:
        by_deal[deal] += value - mean
    return 1.96 * sqrt(sum(total * total for total in by_deal.values())) / len(values)
