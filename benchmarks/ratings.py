"""Whether players' ratings find their known strengths, and how far they can be farmed. The games are simulated."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import log, sqrt
from random import Random
from statistics import fmean, linear_regression

from projectl.domain.rating import Rating, bot_rating, expected_score, rating_changes

from .figures import Figure, Size

_PLAYERS = 60
_SPREAD = 300
_BANDS = 5
_NEW = Rating()


def simulated_ranks(strengths: Sequence[float], chance: Random) -> list[int]:
    """With this noise, any two seats that are 400 points apart have odds of 10 to 1."""
    performances = [each - 400 / log(10) * log(chance.expovariate(1)) for each in strengths]
    return [1 + sum(other > own for other in performances) for own in performances]


def settle(seats: int, games_each: int, seed: int) -> tuple[float, float, float]:
    """The ratings' error in points, their slope against the strengths, and the worst error of a predicted chance."""
    chance = Random(seed)
    strengths = [chance.gauss(1500, _SPREAD) for _ in range(_PLAYERS)]
    ratings, games = [Rating()] * _PLAYERS, games_each * _PLAYERS // seats
    bands: list[list[float]] = [[] for _ in range(_BANDS)]
    for game in range(games):
        table = chance.sample(range(_PLAYERS), seats)
        ranks, before = simulated_ranks([strengths[each] for each in table], chance), [ratings[each] for each in table]
        for one, other in combinations(range(seats), 2) if game > games // 3 else ():
            predicted = expected_score(before[one], before[other])
            bands[int(predicted * _BANDS)].append((ranks[one] < ranks[other]) - predicted)
        for player, change in zip(table, rating_changes(list(map(str, table)), before, ranks), strict=True):
            ratings[player] = ratings[player].after(change)
    errors = [rating.mean - strength for rating, strength in zip(ratings, strengths, strict=True)]
    offset, slope = fmean(errors), linear_regression(strengths, [each.mean for each in ratings]).slope
    return sqrt(fmean((each - offset) ** 2 for each in errors)), slope, max(abs(fmean(band)) for band in bands)


def farm(victim: str, seats: int, games: int, own: Rating = _NEW) -> float:
    """The rating after nothing but wins against a built-in bot, `new` players, or the `same` throw-away ones."""
    others = [Rating() if victim in ("new", "same") else bot_rating(victim)] * (seats - 1)
    for game in range(games):
        names = ["own", *(f"{victim} {seat} {game * (victim == 'new')}" for seat in range(1, seats))]
        change, *theirs = rating_changes(names, [own, *others], range(1, seats + 1))
        own = own.after(change)
        if victim == "same":
            others = [rating.after(each) for rating, each in zip(others, theirs, strict=True)]
    return own.mean


def ratings(size: Size) -> Iterator[Figure]:
    games = max(30, round(300 * size.scale))
    for seats in range(2, 7):
        error, slope, miss = map(fmean, zip(*(settle(seats, games, seed) for seed in range(3)), strict=True))
        yield Figure(f"{seats} seats: a rating's error after {games} games", error, "points")
        yield Figure(f"{seats} seats: the slope of the ratings against the strengths", slope, "x")
        yield Figure(f"{seats} seats: the worst error of a predicted chance", 100 * miss, "%")
    farmed = (farm(each, seats, 10 * games) for each in ("new", "same", "random", "novice") for seats in range(2, 7))
    yield Figure(f"The highest rating after {10 * games:,} wins against weak opponents", max(farmed), at_most=1900)


BENCHMARKS = {"ratings": ratings}
