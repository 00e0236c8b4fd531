"""Exploring a finished game, downloading a player's games, and splitting a file."""

import io
import json

import pytest

from projectl.records.files import entries
from tests.support.api import body_of, code_of
from tests.support.players import Person


def finished(api, seats=2, **choices):
    table = api.create(seats, **choices)
    table.play(0, "blind white", "get 1", "get 1")
    for seat in range(1, seats):
        body_of(table.send("resign", seat))
    return table


def explore(table, token=None, **body):
    return table.api.post(f"{table.path}/explore", {"lines": False, **body}, token)


def test_a_line_of_several_turns_is_played_on_the_games_deal_and_nothing_is_stored(api):
    table = finished(api)
    before = table.read()
    line = body_of(
        explore(table, ply=0, actions=["get 1, get 1, get 1, blind white", {"type": "upgrade", "take": "1"}])
    )
    assert [step["seat"] for step in line["steps"]] == [0, 0, 0, 1, 1]
    assert line["view"]["players"][1]["puzzles"] == before["players"][0]["puzzles"]
    assert (line["legal_actions"]["seat"], line["lines"], table.read()) == (1, [], before)
    assert body_of(explore(table))["view"]["result"] == before["result"]


def test_in_line_clear_an_action_goes_to_the_seat_that_can_make_it(api):
    table = finished(api, 5)
    card = table.read("/replay/0")["rows"]["white_right"][0]
    assert body_of(explore(table, ply=0, actions=[f"take {card}"]))["steps"][0]["seat"] == 2


def test_a_line_can_say_who_makes_each_action(api):
    table, actions = finished(api, 5), ["get 1, get 1", {"type": "upgrade", "take": "1"}]
    steps = body_of(explore(table, ply=0, actions=actions, seats=[2, 0]))["steps"]
    assert [step["seat"] for step in steps] == [2, 2, 0]
    waiting = explore(table, ply=0, actions=actions, seats=[2, 1])
    assert (code_of(waiting), waiting.json()["action_index"]) == ((409, "not_your_turn"), 1)
    for seats in ([0], [0, 5]):
        assert code_of(explore(table, ply=0, actions=actions, seats=seats)) == (422, "invalid_request")


def test_a_bad_line_says_why(api):
    table, running = finished(api, visibility="private", rules={"may_pass": True}), api.create()
    assert code_of(explore(table)) == (401, "unauthorized") and code_of(explore(running)) == (409, "game_not_over")
    for body, code, index in [
        ({"ply": 9}, (422, "invalid_request"), None),
        ({"seat": 2}, (422, "invalid_request"), None),
        ({"actions": ["get 1"]}, (409, "game_over"), 0),
        ({"ply": 0, "actions": ["get 1", "get 4T"]}, (422, "invalid_upgrade"), 1),
        ({"ply": 0, "actions": ["pass," * 301]}, (422, "invalid_request"), 0),
    ]:
        response = explore(table, table.owner, **body)
        assert (code_of(response), response.json().get("action_index")) == (code, index)


@pytest.mark.slow
def test_an_explored_position_has_its_best_lines_and_chances(api):
    if not body_of(api.get("/v1/catalog"))["analysis"]:
        pytest.skip("The extra sim is not installed.")
    table = finished(api, seed=1)
    while (response := explore(table, ply=3, lines=True)).status_code == 503:  # It may have to compile.
        pass
    best = body_of(response)["lines"][0]["actions"]
    explored = body_of(response)
    assert sum(explored["win_chances"]) == pytest.approx(1, abs=0.01)
    assert explored["win_chances"][explored["legal_actions"]["seat"]] == explored["lines"][0]["win_chance"]
    assert len(body_of(explore(table, ply=3, actions=best))["steps"]) == len(best)
    assert body_of(explore(table, lines=True))["win_chances"] == [1, 0]
    wasted = ["swap 1 for 2, swap 2 for 1, recycle white", "get 1"]
    # Only the first action is sure to be best, because a card that it turns up may change the rest.
    good, bad, empty = (
        body_of(explore(table, ply=3, actions=each, judge=True))["verdict"] for each in (best[:1], wasted, [])
    )
    assert good["loss"] < 0.5 < bad["loss"] and (bad["mark"], empty) == ("blunder", None)


@pytest.mark.slow
def test_a_player_downloads_all_its_finished_games_and_anyone_the_public_ones(api):
    ann, games = Person(api, "ann"), []
    for visibility in ("public", "private", "public", "public"):
        body = {"seats": [{"player": ann.name}], "visibility": visibility}
        games.append(body_of(api.post("/v1/games", body, ann.token), 201)["game"])
    for game in games[:3]:
        body_of(api.post(f"/v1/games/{game['id']}/resign", {}, ann.token))

    def download(path, token=None, **query):
        records = io.BytesIO(api.get(f"{path}/records", token, **query).content)
        return [entry.read().tags["game"] for entry in entries(records)]

    ids = [game["id"] for game in reversed(games[:3])]
    assert download("/v1/me", ann.token) == download("/v1/me", ann.token, format="text") == ids
    assert download(f"/v1/players/{ann.name}") == ids[::2]
    assert download("/v1/me", ann.token, since=games[1]["created_at"])[:2] == ids[:2]
    assert api.get("/v1/me/records", ann.token, since="2999-01-01").content == b""
    assert code_of(api.get("/v1/me/records", ann.token, since="May")) == (422, "invalid_request")
    assert code_of(api.get("/v1/players/nobody at all/records")) == (404, "not_found")


def test_a_file_is_split_and_an_import_names_the_line_in_the_file(api):
    header = "Seats: Zoë, Bob\nDeal: W11 W03 W22 W08 B13 B02 B17 B09\n"
    as_text = {"headers": {"Content-Type": "text/plain"}}
    file = f"{header}get 1\n\n{header}get 9\n"
    listing = body_of(api.request("POST", "/v1/records/split", data=file.encode("utf-16"), **as_text))
    assert listing == body_of(api.post("/v1/records/split", {"text": file}))
    _, second = listing["records"]
    refusal = api.request(
        "POST", "/v1/records", data=second["text"].encode(), params={"first_line": second["line"]}, **as_text
    )
    assert "line 7" in refusal.json()["detail"]
    lines = "\n".join([json.dumps(finished(api).read("/record"))] * 2)
    listing = body_of(api.post("/v1/records/split", {"text": lines}))
    assert [(each["line"], each["result"].count(",")) for each in listing["records"]] == [(1, 1), (2, 1)]
    for data in (b"", b"\x89PNG\r\n\x1a\n\0\0", b"\x1f\x8b"):
        assert code_of(api.request("POST", "/v1/records/split", data=data, **as_text)) == (422, "invalid_record")
