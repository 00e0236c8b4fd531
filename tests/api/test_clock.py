from datetime import datetime

import pytest

from tests.support.api import TAKE_A_1, Api, body_of, code_of, read_stream


def seconds_between(earlier, later):
    return (datetime.fromisoformat(later) - datetime.fromisoformat(earlier)).total_seconds()


def test_a_turn_has_one_deadline(api):
    table = api.create(turn_seconds=600)
    first = table.read()["deadline"]
    assert abs(seconds_between(table.events()[1]["at"], first) - 600) < 0.01
    assert table.play(0, TAKE_A_1)["deadline"] == first
    second = table.end_turn(0)["deadline"]
    assert second > first and table.events()[-1]["deadline"] == second
    assert body_of(table.send("resign", 0))["game"]["deadline"] is None


def test_a_missed_deadline_counts_like_resigning_though_no_request_comes(api):
    table = api.create(3, turn_seconds=1)
    *_, first, second, finished = (each for each in read_stream(table.stream()) if each["type"] != "deadline_renewed")
    assert [(each["seat"], each["action"]) for each in (first, second)] == [
        (seat, {"type": "timeout"}) for seat in (0, 1)
    ]
    assert seconds_between(first["at"], second["at"]) >= 0.99
    assert (finished["result"]["reason"], finished["result"]["winners"]) == ("forfeit", [2])
    assert [player["out"] for player in table.read()["players"]] == ["timeout", "timeout", None]
    assert api.post("/v1/records", table.read("/record")).status_code == 201


def test_both_line_clear_seats_share_a_deadline_but_a_bot_has_none(api):
    table = api.create([{}, *[{"bot": "greedy"}] * 4], turn_seconds=1, rules={"max_rounds": 2})
    game = table.wait_until_over()
    assert [player["out"] for player in game["players"]] == ["timeout", None, None, None, None]
    assert game["result"]["ranks"][0] == 5


@pytest.mark.slow
def test_a_deadline_is_enforced_across_a_restart_and_without_a_worker(serve):
    server = serve("--bot-workers", 0)
    table = Api(server.url).create(turn_seconds=1)
    server.restart()
    table.api = Api(server.url)
    assert table.wait_until_over()["players"][0]["out"] == "timeout"


def test_an_undo_made_alone_gains_no_time(api):
    table = api.create(turn_seconds=600)
    own = table.read()["deadline"]
    table.play(0, TAKE_A_1)
    assert body_of(table.send("undo", 0))["game"]["deadline"] == own
    assert body_of(table.send("redo", 0))["game"]["deadline"] == own
    others = table.end_turn(0)["deadline"]
    assert body_of(table.send("undo", 0))["game"]["deadline"] == own
    assert body_of(table.send("redo", 0))["game"]["deadline"] > others
    assert body_of(table.send("undo", 0))["game"]["deadline"] == own


def test_an_agreed_undo_starts_the_turns_time_again(api):
    table = api.create(turn_seconds=600)
    before = table.play(0, {"type": "take_blind", "color": "white"})["deadline"]
    assert body_of(table.send("undo", 0), 202)["game"]["deadline"] == before
    assert body_of(table.send("undo/accept", 1))["game"]["deadline"] > before
    assert code_of(table.act(1, TAKE_A_1)) == (409, "not_your_turn")
