"""What makes a rated game count, and what keeps it from counting."""

import pytest

from tests.support.api import TAKE_A_1, body_of, code_of
from tests.support.players import Person


def rated(host, guest, **choices):
    table = host.challenge(guest, rated=True, **choices)
    body_of(guest.send(table, "join"))
    return table


def beat(winner, loser):
    table = rated(loser, winner)
    table.play(0, *[TAKE_A_1] * 3)
    body_of(table.send("resign", 0))


@pytest.mark.parametrize(("actions", "cause"), [(0, "no_show"), (2, "no_show"), (3, None)])
def test_a_seat_that_goes_out_before_it_has_finished_a_turn_unrates_the_game(api, actions, cause):
    ann, bob = Person(api, "ann"), Person(api, "bob")
    table = rated(ann, bob)
    table.end_turn(0)
    for _ in range(actions):
        table.play(1, TAKE_A_1)
    game = body_of(table.send("resign", 1))["game"]
    assert (game["rated"], game["unrated_because"], table.read("/replay/3")["unrated_because"]) == (True, cause, None)
    assert (ann.me()["rated_games"], ann.me()["rating"] > 1500) == (cause is None, cause is None)


def test_a_rated_game_without_a_clock_gives_three_days_a_turn(api):
    ann, bob = Person(api, "ann"), Person(api, "bob")
    assert rated(ann, bob).read()["turn_seconds"] == 3 * 86400
    assert rated(ann, bob, clock={"initial_seconds": 60}).read()["turn_seconds"] is None


def test_a_rated_game_is_forked_only_after_its_end(api):
    ann, bob = Person(api, "ann"), Person(api, "bob")
    table = rated(ann, bob)
    assert code_of(api.post(f"{table.path}/fork", {"hints": True})) == (409, "game_not_over")
    table.send("resign", 0)
    assert table.fork(ply=0, hints=True).read()["hints"]


@pytest.mark.slow
def test_a_player_is_established_by_ten_games_against_four_opponents_and_stays_below_1900(api):
    ann, others = Person(api, "ann"), [Person(api, "other") for _ in range(12)]

    def is_on_the_board(**query):
        names, cursor = [], None
        while cursor or not names:
            page = body_of(api.get("/v1/leaderboard", limit=3, cursor=cursor, **query))
            names, cursor = names + [each["name"] for each in page["players"]], page["next_cursor"]
        return names.count(ann.name)

    for other in others[:3] * 4:
        beat(ann, other)
    assert (ann.me()["provisional"], is_on_the_board(), is_on_the_board(provisional=False)) == (True, 1, 0)
    for other in others[3:]:
        beat(ann, other)
    assert (ann.me()["provisional"], is_on_the_board(provisional=False), ann.me()["rating"]) == (False, 1, 1900)
    assert not body_of(api.get("/v1/players/greedy"))["provisional"]
