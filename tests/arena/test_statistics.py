import json
from math import comb, log
from random import Random

import pytest

from projectl.arena import Outcome, Schedule, Tally
from projectl.arena.means import DealMean
from projectl.arena.sprt import BoundedSprt, Bounds, Sprt

ELO = 400 / log(10)


def simulate(ratings, players, games, chance, repeat=0.0):
    """Games whose every duel follows the ratings exactly. With a chance of `repeat`, a deal's games all end alike."""
    schedule, deal = Schedule(len(ratings), players, games, "s"), None
    for index in range(schedule.games):
        pairing = schedule.pairing(index)
        if pairing.deal != deal:
            deal, is_frozen, merits = pairing.deal, chance.random() < repeat, None
        if merits is None or not is_frozen:
            merits = [rating / ELO - log(-log(chance.random())) for rating in ratings]
        mine = [merits[entrant] for entrant in pairing.seats]
        ranks = [1 + sum(other > merit for other in mine) for merit in mine]
        yield Outcome(deal, pairing.seats, [round(1000 * merit) for merit in mine], ranks, [ranks.index(1)])


def standings(outcomes, entrants=2):
    tally = Tally("abcdefghijklmnop"[:entrants])
    for outcome in outcomes:
        tally.add(outcome)
    return tally.standings()


def duel(deal, first, winner):
    seats = (first, 1 - first)
    ranks = [1 if winner in (entrant, None) else 2 for entrant in seats]
    return Outcome(deal, seats, [30 - 10 * rank for rank in ranks], ranks, [s for s in (0, 1) if ranks[s] == 1])


def coverage(ratings, players, games, repeat, runs, regroup=iter):
    chance = Random(1)
    matches = (standings(regroup(simulate(ratings, players, games, chance, repeat)), len(ratings)) for _ in range(runs))
    rows = [row for match in matches for row in match]
    return sum(row.rating_low <= ratings[row.entrant] <= row.rating_high for row in rows) / len(rows)


@pytest.mark.parametrize(
    ("ratings", "players", "games", "repeat", "runs"),
    [
        ([0, 0], 2, 80, 0.0, 500),
        ([100, -100], 2, 80, 0.7, 500),
        ([120, 20, -40, -100], 4, 80, 0.5, 200),
        ([150, 50, 0, -80, -120], 2, 160, 0.5, 120),
        ([80, 0, -80], 1, 90, 0.0, 200),
    ],
)
def test_the_interval_covers_the_true_rating_about_95_times_in_100(ratings, players, games, repeat, runs):
    assert 0.925 <= coverage(ratings, players, games, repeat, runs) <= 0.98


def exact_coverage(deals, chance, games_lost):
    """Of a bot that wins each game, or with `games_lost` of 2 each whole deal, with this chance."""
    trials, truth, covered = 2 * deals // games_lost, ELO * log(chance / (1 - chance)) / 2, 0
    for upsets in range(trials + 1):
        if (likelihood := comb(trials, upsets) * chance ** (trials - upsets) * (1 - chance) ** upsets) > 1e-4:
            lost = {2 * upset + game for upset in range(upsets) for game in range(games_lost)}
            rows = standings(duel(index // 2, index % 2, int(index in lost)) for index in range(2 * deals))
            covered += likelihood * any(row.name == "a" and row.rating_low <= truth <= row.rating_high for row in rows)
    return covered


@pytest.mark.parametrize("games_lost", [1, 2])
@pytest.mark.parametrize("deals", [5, 10, 50, 200])
def test_near_a_sweep_the_interval_covers_at_least_94_times_in_100(deals, games_lost):
    for chance in (0.9, 0.95, 0.98, 0.99, 0.995, 0.998, 0.9995, 0.9999):
        assert exact_coverage(deals, chance, games_lost) >= 0.94, chance


@pytest.mark.parametrize(
    ("ratings", "players", "games"),
    [([700, 0, -700], 2, 60), ([300, 300, -600], 3, 60), ([600, -200, -200, -200], 4, 80)],
)
def test_a_near_sweep_among_several_bots_is_covered_too(ratings, players, games):
    assert coverage(ratings, players, games, repeat=0.3, runs=150) >= 0.94


def test_an_interval_over_games_would_cover_too_seldom():
    def a_deal_for_each_game(outcomes):
        return (outcome._replace(deal=index) for index, outcome in enumerate(outcomes))

    assert coverage([0, 0], 2, 80, 1.0, 300, a_deal_for_each_game) < 0.9


def test_a_score_of_81_percent_is_127_either_side_of_zero_and_a_shared_win_is_split():
    winners = [0] * 97 + [None] + [1] * 22
    best, worst = standings(duel(index // 2, index % 2, winner) for index, winner in enumerate(winners))
    assert (best.name, best.games, best.wins, worst.wins, best.mean_score) == ("a", 120, 97.5, 22.5, 18.17)
    assert best.rating == -worst.rating == pytest.approx(127, abs=2)


@pytest.mark.parametrize("games", [0, 1, 2, 5000])
def test_a_clean_sweep_has_finite_ratings(games):
    best, worst = standings(duel(index // 2, index % 2, 0) for index in range(games))
    json.dumps([best, worst], allow_nan=False)
    assert best.rating_low < best.rating < best.rating_high
    assert (best.rating_low > 0) == (games == 5000)


def test_the_order_of_the_outcomes_does_not_matter():
    outcomes = list(simulate([50, 0, 0, -20, -30], 3, 90, Random(1)))[:-1]
    assert standings(outcomes, 5) == standings(Random(2).sample(outcomes, len(outcomes)), 5)


def test_a_lone_solo_bot_is_rated_against_the_opponent():
    games = [Outcome(deal, (0,), [30], [1], [0]) for deal in range(75)]
    games += [Outcome(deal, (0,), [10], [2], []) for deal in range(75, 100)]
    (row,) = standings(games, 1)
    assert (row.wins, row.mean_score) == (75, 25)
    assert row.rating_low < row.rating == pytest.approx(ELO * log(3), abs=3)


def verdicts(lead, runs, games):
    chance, found = Random(1), []
    for _ in range(runs):
        test = Sprt()
        for outcome in simulate([lead, 0], 2, games, chance, repeat=0.5):
            test.add(outcome)
            if test.stronger is not None:
                break
        found.append(test.stronger)
    return found


def test_the_sequential_test_seldom_tells_equal_bots_apart():
    assert verdicts(0, runs=200, games=400).count(None) >= 190


def test_the_sequential_test_finds_the_stronger_bot():
    assert verdicts(100, runs=50, games=1000) == [0] * 50
    assert verdicts(-400, runs=50, games=100) == [1] * 50


def bounded_verdicts(lead, bounds, runs, repeat):
    chance, found = Random(1), []
    for _ in range(runs):
        test = BoundedSprt(Bounds(*bounds))
        for outcome in simulate([lead, 0], 2, 10_000, chance, repeat):
            test.add(outcome)
            if test.is_decided:
                break
        found.append((test.verdict, test.stronger))
    return found


@pytest.mark.parametrize(
    ("lead", "bounds", "repeat", "right"),
    [
        (0, (0, 150), 0.0, ("failed", None)),
        (150, (0, 150), 0.5, ("passed", 0)),
        (0, (-150, 0), 0.5, ("passed", None)),
        (-150, (-150, 0), 0.0, ("failed", 1)),
    ],
)
def test_at_either_bound_the_test_is_right_95_times_in_100(lead, bounds, repeat, right):
    assert bounded_verdicts(lead, bounds, 150, repeat).count(right) >= 0.93 * 150


def estimate(deals):
    mean = DealMean()
    for deal, values in enumerate(deals):
        for value in values:
            mean.add(deal, value)
    return mean.estimate()


def test_a_mean_s_interval_is_student_s_over_the_deals():
    assert estimate([]) == (None, None, None)
    assert estimate([[1, 2]]) == (1.5, None, None)
    assert estimate([[-9, 11], [3, 3]]) == pytest.approx((2, 2 - 12.706, 2 + 12.706))
    assert estimate([[each - 50, each + 50] for each in range(1, 10)]) == pytest.approx((5, 2.895, 7.105), abs=0.002)
    # The totals are 1, -1 and 0 away from twice or once the mean, and one deal is unfinished.
    assert estimate([[2, 3], [1, 2], [2]]) == pytest.approx((2, 2 - 4.303 * 3**0.5 / 5, 2 + 4.303 * 3**0.5 / 5))
