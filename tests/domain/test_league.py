"""A league's pairing and ratings, on simulated games."""

from statistics import correlation, fmean

import pytest

from benchmarks.league_simulation import GAME_SECONDS, Simulation
from projectl.domain import limits
from projectl.domain.errors import RequestError


@pytest.fixture(scope="module")
def fifty():
    simulation = Simulation(50, 2, seed=2)
    simulation.run(900)
    return simulation


@pytest.mark.slow
def test_no_entry_starves_and_the_best_meet_often(fifty):
    order, games = fifty.best_first(), [entry["games"] for entry in fifty.league.entries]
    assert min(games) > 0.7 * fmean(games) and max(fifty.waits) < 4 * GAME_SECONDS
    assert fifty.meetings(order[:5]) > 2 * fifty.meetings(order)
    assert (
        correlation([fifty.strengths[each] for each in order], [fifty.league.ratings[each].value for each in order])
        > 0.85
    )


@pytest.mark.parametrize(("entries", "seats"), [(2, 2), (3, 2), (4, 2), (5, 4), (6, 6)])
def test_in_a_small_league_everyone_meets_everyone(entries, seats):
    simulation = Simulation(entries, seats, seed=entries)
    simulation.run(1800)
    order = simulation.best_first()
    assert all(simulation.meetings([one, other]) >= 3 for one in order for other in order if one < other)
    assert max(simulation.waits) < 4 * GAME_SECONDS


def test_an_absent_entry_blocks_nobody_and_is_seated_when_it_returns():
    simulation = Simulation(3, 2, seed=1)
    simulation.online["0"] = 0
    simulation.run(300)
    absent, present, _ = simulation.league.entries
    assert absent["started"] == 0 and present["games"] > 10 and max(simulation.waits) <= 5
    simulation.online["0"] = float("inf")
    simulation.run(2 * GAME_SECONDS)
    assert absent["started"] > 0


def test_a_late_result_counts_for_the_version_that_played_it():
    simulation = Simulation(2, 2, seed=1)
    simulation.run(5)
    new = simulation.league.entry(simulation.enter("0", "v2", 0))
    old = simulation.league.entry(0)
    simulation.run(1)
    assert old["retired"] and new["started"] == 0  # The player plays one game at a time, whichever version has it.
    simulation.run(5 * GAME_SECONDS)
    assert old["games"] == 1 and new["games"] >= 2


def test_a_league_keeps_to_its_limits():
    simulation = Simulation(limits.LEAGUE_ENTRIES, 2, seed=1)
    assert simulation.league.has_room_for("7") and not simulation.league.has_room_for("one more")
    with pytest.raises(RequestError, match="limit_reached"):
        simulation.league.make_room(simulation.online, 9999)
    for version in range(200):
        simulation.enter("7", str(version), 0)
    league = simulation.league
    assert (len(league.entries), len(league.active)) == (limits.LEAGUE_ROWS, limits.LEAGUE_ENTRIES)
    for entry in league.entries:
        entry["games_at_once"] = limits.ENTRY_GAMES_AT_ONCE
    simulation.run(5)
    assert len(league.pool["games"]) == limits.LEAGUE_GAMES_AT_ONCE


def test_a_full_league_makes_room_by_retiring_the_entry_that_has_been_gone_longest():
    simulation = Simulation(limits.LEAGUE_ENTRIES, 2, seed=1)
    simulation.league.make_room(simulation.online | {"5": 200, "9": 100}, 9999)
    assert [entry["name"] for entry in simulation.league.entries if entry["retired"]] == ["9"]
