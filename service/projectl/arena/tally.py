"""Results in, standings out."""

from collections.abc import Sequence
from math import lcm
from typing import NamedTuple

from .rating import DealResult, Evidence, Rating, rate
from .schedule import games_per_deal

_WHOLE_WIN = lcm(*range(1, 7))  # Shares of a win stay whole numbers, so the order of the results cannot matter.


class Outcome(NamedTuple):
    """A finished game. `seats` holds entrants; `scores` and `ranks` go by seat, and `winners` are seats."""

    deal: int
    seats: Sequence[int]
    scores: Sequence[int]
    ranks: Sequence[int]
    winners: Sequence[int]


class Standing(NamedTuple):
    """An entrant's results. The rating is on the Elo scale, with the ends of its 95% interval."""

    entrant: int
    name: str
    games: int
    wins: float
    mean_score: float
    rating: float
    rating_low: float
    rating_high: float


class Tally:
    """Adds up outcomes in any order. It keeps a deal's games only until the last of them has come."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = list(names)
        self.played = 0
        self._games = [0] * len(names)
        self._wins = [0] * len(names)
        self._scores = [0] * len(names)
        self._open_deals: dict[int, list[Outcome]] = {}
        self._evidence = Evidence(max(len(names), 2))

    def add(self, outcome: Outcome) -> None:
        self.played += 1
        for entrant, score in zip(outcome.seats, outcome.scores, strict=True):
            self._games[entrant] += 1
            self._scores[entrant] += score
        for seat in outcome.winners:
            self._wins[outcome.seats[seat]] += _WHOLE_WIN // len(outcome.winners)
        games = self._open_deals.setdefault(outcome.deal, [])
        games.append(outcome)
        if len(games) == games_per_deal(len(self.names), len(outcome.seats)):
            self._evidence.add(compare(self._open_deals.pop(outcome.deal), len(self.names)))

    def standings(self) -> list[Standing]:
        """Best first."""
        standings = [self._standing(entrant, rating) for entrant, rating in enumerate(self._ratings())]
        return sorted(standings, key=lambda row: (-row.rating, -row.wins, -row.mean_score))

    def _ratings(self) -> list[Rating]:
        evidence = self._evidence.copy()
        for games in self._open_deals.values():
            evidence.add(compare(games, len(self.names)))
        ratings = rate(evidence)
        if len(self.names) == 1:  # Its only rival is the solo opponent, which stands at 0.
            return [Rating(*(2 * value for value in ratings[0]))]
        return ratings

    def _standing(self, entrant: int, rating: Rating) -> Standing:
        games = self._games[entrant]
        wins, mean_score = self._wins[entrant] / _WHOLE_WIN, self._scores[entrant] / max(games, 1)
        value, low, high = (round(number, 1) + 0.0 for number in rating)  # Adding 0.0 turns -0.0 into 0.0.
        return Standing(entrant, self.names[entrant], games, round(wins, 3), round(mean_score, 2), value, low, high)


def compare(games: Sequence[Outcome], entrants: int) -> DealResult:
    """How the entrants of one deal did against each other."""
    contests = _contests(games, entrants)
    half_points: dict[int, int] = {}
    for merits in contests:
        ordered = sorted(merits.values())
        for entrant, merit in merits.items():
            half_points[entrant] = half_points.get(entrant, 0) + 2 * ordered.index(merit) + ordered.count(merit) - 1
    lineup = tuple(sorted(half_points))
    return DealResult(lineup, len(contests), tuple(half_points[entrant] for entrant in lineup))


def _contests(games: Sequence[Outcome], entrants: int) -> list[dict[int, tuple[int, ...]]]:
    """Each entrant's merit in each game. The solo games of a deal make one contest: wins first, then scores."""
    if entrants == 1:
        return [{0: (bool(game.winners),), 1: (not game.winners,)} for game in games]
    if len(games[0].seats) == 1:
        return [{game.seats[0]: (bool(game.winners), game.scores[0]) for game in games}]
    return [{entrant: (-rank,) for entrant, rank in zip(game.seats, game.ranks, strict=True)} for game in games]
