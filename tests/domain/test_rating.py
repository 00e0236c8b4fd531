from itertools import product
from random import Random

import pytest

from benchmarks.ratings import farm, settle
from projectl.domain.rating import Rating, bot_rating, expected_score, rating_changes

SETTLED = Rating(1500, 50, 100, opponents=None)


def changes(ratings, ranks):
    return rating_changes([str(seat) for seat in range(len(ratings))], ratings, ranks)


def test_glickmans_example_of_one_duel():
    """1500 ± 200 beats 1400 ± 30. His g is 0.9955 and his E is 0.639."""
    own, other = Rating(1500, 200), Rating(1400, 30)
    assert expected_score(own, other) == pytest.approx(0.639, abs=0.001)
    after = own.after(changes([own, other], [1, 2])[0])
    assert (after.mean, after.deviation) == pytest.approx((1563.5, 175.4), abs=0.2)


@pytest.mark.parametrize("seats", range(2, 7))
def test_a_worse_rank_never_gains_more_than_a_better_one_of_the_same_rating(seats):
    chance = Random(seats)
    kinds = [Rating(), SETTLED, SETTLED._replace(mean=1895), SETTLED._replace(mean=2400), bot_rating("greedy")]
    for _ in range(300):
        ratings, merits = chance.choices(kinds, k=seats), chance.choices(range(4), k=seats)
        ranks = [1 + sum(other > merit for other in merits) for merit in merits]
        gains = [change.added_to_mean for change in changes(ratings, ranks)]
        for one, other in product(range(seats), repeat=2):
            if ratings[one] == ratings[other] and ranks[one] <= ranks[other]:
                assert gains[one] >= gains[other] - 1e-9


@pytest.mark.parametrize(("victim", "seats"), [*product(["new", "same", "random", "novice"], [2, 3, 6])])
def test_wins_against_the_weak_lift_nobody_above_1900(victim, seats):
    assert 1500 <= farm(victim, seats, 400) <= 1900


def test_games_that_end_at_once_keep_to_the_ceiling_too():
    rating, (change, _) = Rating(), changes([Rating(), Rating()], [1, 2])
    for _ in range(50):
        rating = rating.after(change)
    assert (rating.mean, rating.deviation) == (1900, 30)


def test_above_1900_only_a_win_against_a_known_opponent_gains():
    strong = SETTLED._replace(mean=2000)
    assert changes([strong, bot_rating("greedy")], [1, 2])[0].added_to_mean > 5
    assert changes([strong, Rating(2000, 100)], [1, 2])[0].added_to_mean == 0
    assert changes([strong, SETTLED], [2, 1])[0].added_to_mean < 0


@pytest.mark.parametrize("victim", ["new", "novice"])
def test_wins_against_the_weak_do_not_bring_back_a_rating_that_was_once_higher(victim):
    rating = Rating(2260, 100, 20, opponents=None)
    while rating.mean > 1800:
        rating = rating.after(changes([rating, bot_rating("greedy")], [2, 1])[0])
    assert farm(victim, 2, 400, rating) == pytest.approx(1900)


@pytest.mark.parametrize(
    ("tables", "is_provisional"),
    [
        (["a", "b", "c", "d"] * 2, True),
        (["a", "b", "c"] * 9, True),
        (["abcde"] * 30, True),
        (["a", "b", "ab", "c", "abc"] * 4, True),
        (["a", "b", "c", "d"] * 3, False),
    ],
)
def test_a_rating_is_provisional_until_ten_games_against_four_different_tables(tables, is_provisional):
    rating = Rating()
    for table in tables:
        seats = len(table) + 1
        rating = rating.after(rating_changes(["own", *table], [rating] * seats, [1] * seats)[0])
    assert rating.is_provisional == is_provisional


@pytest.mark.parametrize("seats", [2, 4, 6])
def test_ratings_find_known_strengths_and_predict_results(seats):
    error, slope, miss = settle(seats, games_each=480 // seats, seed=1)
    assert error < 70 and 0.85 < slope < 1.15 and miss < 0.05
