"""Players' ratings: Glicko, with a game counted as a duel between every two of its seats.

A rating can rise above `OPEN_CEILING` only against opponents whose own strength is known, and not far below it. So it
cannot be farmed from throw-away players or from weak bots, however many games are played.
"""

from collections.abc import Sequence
from hashlib import sha256
from math import inf, log, pi, sqrt
from typing import NamedTuple, Self

from ..bots.catalog import BOT_INFO

OPEN_CEILING = 1900
ESTABLISHED_GAMES = 10
ESTABLISHED_OPPONENTS = 4
LEAST_DEVIATION = 30

# With this, a lead of 400 points between two settled ratings gives odds of 10 to 1, at any number of seats.
_LOG_ODDS = log(10) / 400
# What each game adds to a rating's deviation, so that it can follow a player who improves.
_DRIFT = 10
_MOST_LEAD = 400
_BOT_DEVIATION = 1


class RatingChange(NamedTuple):
    """Changes add up in any order, so two games that end at once both count. Together they keep to their ceilings."""

    added_to_mean: float
    deviation_factor: float
    ceiling: float = inf
    opponent: str = ""


class Rating(NamedTuple):
    mean: float = 1500
    deviation: float = 300
    games: int = 0
    opponents: tuple[str, ...] | None = ()
    """A mark for each of the first different opponents. None for a built-in bot, and for a player who had played
    enough games before they were noted."""

    @property
    def is_provisional(self) -> bool:
        if self.opponents is None:
            return False
        return self.games < ESTABLISHED_GAMES or len(self.opponents) < ESTABLISHED_OPPONENTS

    def after(self, change: RatingChange) -> Self:
        """The outbox's script does the same."""
        mean, met = min(self.mean + change.added_to_mean, max(self.mean, change.ceiling)), self.opponents
        if met is not None and len(met) < ESTABLISHED_OPPONENTS and change.opponent not in ("", *met):
            met = (*met, change.opponent)
        deviation = max(LEAST_DEVIATION, self.deviation * change.deviation_factor)
        return type(self)(mean, deviation, self.games + 1, met)

    def without(self, added_to_mean: float, deviation_factor: float) -> Self:
        """With what one game did to it given back. The outbox's script does the same."""
        mean, deviation = self.mean - added_to_mean, min(Rating().deviation, self.deviation / deviation_factor)
        return self._replace(mean=mean, deviation=deviation, games=self.games - 1)


def bot_rating(name: str) -> Rating:
    return Rating(BOT_INFO[name].rating, _BOT_DEVIATION, opponents=None)


def expected_score(own: Rating, other: Rating) -> float:
    return 1 / (1 + 10 ** (_certainty(other) * (other.mean - own.mean) / 400))


def rating_changes(holders: Sequence[str], ratings: Sequence[Rating], ranks: Sequence[int]) -> list[RatingChange]:
    """By seat. `holders` tell one player or bot from another, and seats of equal rank have tied."""
    changes = []
    for seat, own in enumerate(ratings):
        others = [other for other in range(len(ratings)) if other != seat]
        duels = [
            (ratings[other], ((ranks[seat] < ranks[other]) + (ranks[seat] <= ranks[other])) / 2) for other in others
        ]
        # Always the same one stands for a whole table, or a few friends could establish each other in a single game.
        met = min(sha256(holders[other].encode()).hexdigest()[:8] for other in others)
        changes.append(_change(own, duels)._replace(opponent=met))
    return changes


def _change(own: Rating, duels: list[tuple[Rating, float]]) -> RatingChange:
    # The duels of one game are not independent. A rank among n seats tells as much as 3 (n - 1) / (n + 1) of them.
    weight = 3 / (len(duels) + 2)
    precision, surprises = 1 / (own.deviation**2 + _DRIFT**2), []
    for other, score in duels:
        slope, expected = _LOG_ODDS * _certainty(other), expected_score(own, other)
        precision += weight * slope**2 * expected * (1 - expected)
        surprises.append((_ceiling_against(other), weight * slope * (score - expected)))
    mean = own.mean + sum(surprise for _, surprise in surprises if surprise < 0) / precision
    highest: float = OPEN_CEILING
    for ceiling, surprise in sorted(surprises):
        if surprise > 0:
            mean, highest = max(mean, min(mean + surprise / precision, ceiling)), ceiling
    return RatingChange(mean - own.mean, sqrt(1 / precision) / own.deviation, highest)


def _ceiling_against(other: Rating) -> float:
    """How high a win over this opponent can lift a player."""
    if other.is_provisional:
        return OPEN_CEILING
    return max(OPEN_CEILING, other.mean - 2 * other.deviation + _MOST_LEAD)


def _certainty(other: Rating) -> float:
    """Glicko's g. A result says less, the less is known of the opponent."""
    return 1 / sqrt(1 + 3 * (_LOG_ODDS * other.deviation / pi) ** 2)
