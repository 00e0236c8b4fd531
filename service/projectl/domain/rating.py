"""Ratings: openskill's Plackett-Luce model, set to the Elo scale."""

from collections.abc import Sequence
from math import log, sqrt
from typing import NamedTuple

from ..bots.catalog import BOT_INFO

# With this, a lead of 400 points between two settled ratings gives odds of 10 to 1.
_BETA = 400 / log(10) / sqrt(2)
# What each game adds to a rating's deviation, so that it can follow a player who improves.
_TAU = 10
_BOT_DEVIATION = 1


class Rating(NamedTuple):
    mean: float = 1500
    deviation: float = 300


class RatingChange(NamedTuple):
    """Changes add up in any order, so two games that end at once both count."""

    added_to_mean: float
    deviation_factor: float


def bot_rating(name: str) -> Rating:
    return Rating(BOT_INFO[name].rating, _BOT_DEVIATION)


def rating_changes(ratings: Sequence[Rating], ranks: Sequence[int]) -> list[RatingChange]:
    """By seat. Seats of equal rank have tied."""
    from openskill.models import PlackettLuce  # Only a process that ends a rated game needs it.

    model = PlackettLuce(*Rating(), beta=_BETA, tau=_TAU)
    rated = model.rate([[model.rating(*rating)] for rating in ratings], ranks=list(ranks))
    return [
        RatingChange(new.mu - old.mean, new.sigma / old.deviation) for old, (new,) in zip(ratings, rated, strict=True)
    ]
