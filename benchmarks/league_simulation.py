"""A league's pairing and ratings, run on simulated games between entries of known strength."""

from collections import Counter
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import combinations, count
from math import inf
from random import Random
from statistics import correlation, fmean, median

from projectl.domain.clock import TimeControl
from projectl.domain.league import PLACEMENT_GAMES, Duel, League, LeagueSpec
from projectl.engine.lowlevel import make_setup

from .figures import Figure, Size
from .ratings import simulated_ranks

GAME_SECONDS = 20
_FIT_SECONDS = 30
_TOP = 5


class Simulation:
    """A game takes from half to one and a half of `GAME_SECONDS`. The league is advanced once a second."""

    def __init__(self, entries: int, seats: int, seed: int) -> None:
        rules, self._chance = make_setup(seats).rules._asdict(), Random(seed)
        spec = LeagueSpec("", "", "", "public", None, "", "", str(seed), seats, "turns", rules, 1, TimeControl(10))
        self.league, self.now = League(spec), 0
        self.strengths: dict[int, float] = {}
        self.online: dict[str, float] = {}
        self.duels = Counter[Duel]()
        self.waits: list[float] = []
        self._ends: list[tuple[float, str]] = []
        self._ids = map(str, count())
        for player in range(entries):
            self.enter(str(player), "v1", self._chance.gauss(0, 300))

    def enter(self, player: str, version: str, strength: float) -> int:
        number = self.league.enter(player, player, version, 1, self.now)["number"]
        self.strengths[number], self.online[player] = strength, inf
        return number

    def run(self, seconds: int) -> None:
        league = self.league
        for self.now in range(self.now + 1, self.now + seconds + 1):  # noqa: B020
            while self._ends and self._ends[0][0] <= self.now:
                game_id = heappop(self._ends)[1]
                game = next(each for each in league.pool["games"] if each["id"] == game_id)
                league.close(game, None, {}, self.now)
                league.count(
                    game, simulated_ranks([self.strengths[each] for each in game["entries"]], self._chance), self.now
                )
            since = {entry["number"]: entry["waiting_since"] for entry in league.entries}
            for game in league.pair(self.online, self.now, self._ids.__next__):
                self.waits += [self.now - since[each] for each in game["entries"]]
                heappush(self._ends, (self.now + GAME_SECONDS * self._chance.uniform(0.5, 1.5), game["id"]))
            if self.now % _FIT_SECONDS == 0:
                self.fit()

    def fit(self) -> None:
        self.duels.update(self.league.duels)
        self.league.duels.clear()
        self.league.ratings = self.league.fit_ratings(self.duels)

    def meetings(self, numbers: list[int]) -> float:
        """Of two of these entries, on average."""
        pairs = combinations(sorted(numbers), 2)
        return fmean(sum(self.duels[Duel(one, other, points)] for points in range(3)) for one, other in pairs)

    def best_first(self) -> list[int]:
        return sorted((entry["number"] for entry in self.league.active), key=lambda each: -self.strengths[each])

    def coverage(self) -> float:
        """The share of the intervals that hold the true strength."""
        ratings = self.league.ratings
        centre = fmean(self.strengths[each] for each in ratings)
        return fmean(rating.low <= self.strengths[each] - centre <= rating.high for each, rating in ratings.items())

    def placement_error(self) -> int:
        """The weakest entry returns as the fifth best. How many places its rank is off once it has been placed."""
        order = self.best_first()
        strength = fmean(self.strengths[each] for each in order[_TOP - 2 : _TOP])
        new = self.enter(str(self.league.entry(order[-1])["player_id"]), "v2", strength)
        while self.league.entry(new)["games"] < PLACEMENT_GAMES:
            self.run(_FIT_SECONDS)
        ratings = self.league.ratings
        return abs(sum(ratings[each].value > ratings[new].value for each in order[:-1]) - _TOP + 1)


def league_simulation(size: Size) -> Iterator[Figure]:
    entries, seconds = max(12, round(50 * size.scale)), max(600, round(3600 * size.scale))
    for seats in (2, 4):
        run = Simulation(entries, seats, seed=1)
        run.run(seconds)
        order, games = run.best_first(), [entry["games"] for entry in run.league.entries]
        truth, found = [run.strengths[each] for each in order], [run.league.ratings[each].value for each in order]
        name = f"{entries} entries at {seats} seats"
        yield Figure(f"{name}: games of an entry, on average", fmean(games))
        yield Figure(f"{name}: the fewest games, against that", min(games) / fmean(games), "x", at_least=0.8)
        yield Figure(f"{name}: the mean wait, in games", fmean(run.waits) / GAME_SECONDS)
        yield Figure(f"{name}: the longest wait, in games", max(run.waits) / GAME_SECONDS, at_most=4)
        yield Figure(
            f"{name}: meetings among the best five, against any",
            run.meetings(order[:_TOP]) / run.meetings(order),
            "x",
            at_least=2,
        )
        yield Figure(f"{name}: correlation of rating and strength", correlation(truth, found), "x", at_least=0.95)
        yield Figure(f"{name}: intervals that hold the strength", 100 * run.coverage(), "%")
        yield Figure(
            f"{name}: places by which a new version is off after {PLACEMENT_GAMES} games",
            median(run.placement_error() for _ in range(9)),
        )


BENCHMARKS = {"league-simulation": league_simulation}
