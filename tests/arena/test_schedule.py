from collections import Counter
from itertools import combinations
from math import comb

import pytest

from projectl.arena import Schedule, number_names


def pairings(schedule):
    return [schedule.pairing(index) for index in range(schedule.games)]


@pytest.mark.parametrize(
    ("entrants", "players", "asked", "games"), [(2, 2, 5, 6), (2, 2, 6, 6), (4, 4, 1, 4), (5, 3, 10, 12), (3, 1, 4, 6)]
)
def test_games_are_rounded_up_to_whole_rotations(entrants, players, asked, games):
    assert Schedule(entrants, players, asked, "s").games == games


@pytest.mark.parametrize(("entrants", "players"), [(2, 2), (6, 6), (7, 3), (16, 6), (4, 1)])
def test_on_each_deal_everyone_in_the_lineup_has_every_seat_once(entrants, players):
    games = pairings(Schedule(entrants, players, 60, "s"))
    for deal in {game.deal for game in games}:
        group = [game for game in games if game.deal == deal]
        lineup = {entrant for game in group for entrant in game.seats}
        assert len(lineup) == (entrants if players == 1 else players)
        assert len({game.deal_seed for game in group}) == 1
        assert all(sorted(column) == sorted(lineup) for column in zip(*(game.seats for game in group), strict=True))


@pytest.mark.parametrize(("entrants", "players"), [(3, 2), (6, 2), (6, 3), (8, 4), (16, 2)])
def test_a_full_cycle_brings_every_two_entrants_together_equally_often(entrants, players):
    games = pairings(Schedule(entrants, players, comb(entrants, players) * players, "s"))
    meetings = Counter(pair for game in games for pair in combinations(sorted(game.seats), 2))
    assert len(meetings) == comb(entrants, 2)
    assert len(set(meetings.values())) == 1


@pytest.mark.parametrize(("entrants", "players"), [(5, 2), (7, 3), (16, 2), (16, 6)])
def test_a_match_that_stops_early_has_seated_everyone_about_equally(entrants, players):
    deals = Counter(dict.fromkeys(range(entrants), 0))
    for game in pairings(Schedule(entrants, players, 100 * players, "s"))[::players]:
        deals.update(game.seats)
        assert max(deals.values()) - min(deals.values()) <= players


def test_nobody_always_follows_the_same_entrant():
    games = pairings(Schedule(4, 4, 400, "s"))
    followers = Counter(game.seats[1] for game in games if game.seats[0] == 0)
    assert min(followers[entrant] for entrant in (1, 2, 3)) >= 20


def test_seeds_differ_by_deal_by_match_and_by_purpose():
    games = pairings(Schedule(2, 2, 20, "a")) + pairings(Schedule(2, 2, 20, "b"))
    assert len({game.deal_seed for game in games} | {game.bot_seed for game in games}) == 20 + 40
    assert Schedule(2, 2, 1000, "a").pairing(7) == games[7]


@pytest.mark.parametrize(
    ("entrants", "players", "games", "cause"),
    [(2, 3, 10, "at least 3 bots"), (17, 2, 10, "At most 16"), (2, 2, 0, "at least one game")],
)
def test_an_impossible_match_is_refused(entrants, players, games, cause):
    with pytest.raises(ValueError, match=cause):
        Schedule(entrants, players, games, "s")


def test_only_repeated_names_get_numbers_and_no_number_collides():
    assert number_names(["a", "b", "a"]) == ["a-1", "b", "a-2"]
    assert number_names(["a", "a", "a-1"]) == ["a-2", "a-3", "a-1"]
