import secrets

import pytest

from tests.support.api import TAKE_A_1, body_of, code_of


@pytest.fixture
def key():
    return secrets.token_hex(16)


def test_a_repeated_action_gives_the_first_answer_whatever_has_happened_since(api):
    table = api.create(undo="free", turn_seconds=600)
    options = {"key": "k", "headers": {"If-Match": '"2"'}}
    first = table.act(0, TAKE_A_1, {"type": "take_blind", "color": "white"}, TAKE_A_1, **options)
    table.end_turn(1)
    table.send("undo", 1, to_ply=1)
    before = table.read()
    again = table.act(0, TAKE_A_1, {"color": "white", "type": "take_blind"}, TAKE_A_1, **options)
    assert (again.status_code, again.content, again.headers["ETag"]) == (200, first.content, first.headers["ETag"])
    assert table.read() == before


def test_a_key_cannot_serve_another_request(table):
    body_of(table.act(0, TAKE_A_1, key="k"))
    assert code_of(table.act(0, TAKE_A_1, TAKE_A_1, key="k")) == (422, "idempotency_key_reused")
    body_of(table.send("undo", 0, key="same body"))
    assert code_of(table.send("redo", 0, key="same body")) == (422, "idempotency_key_reused")


def test_a_refusal_is_not_remembered(table):
    assert code_of(table.act(1, TAKE_A_1, key="k")) == (409, "not_your_turn")
    table.end_turn(0)
    assert body_of(table.act(1, TAKE_A_1, key="k"))["game"]["ply"] == 4


def test_another_callers_key_reveals_nothing(api, table):
    table.act(0, TAKE_A_1, key="k")
    assert code_of(table.act(1, TAKE_A_1, key="k")) == (409, "not_your_turn")
    assert code_of(api.post(f"{table.path}/actions", {"actions": [TAKE_A_1]}, key="k")) == (401, "unauthorized")


def test_a_repeated_create_gives_the_same_game_and_tokens(api, key):
    body = {"seats": [{"name": "left"}, {"open": True}], "visibility": "public"}
    first = body_of(api.post("/v1/games", body, key=key), 201)
    body_of(api.post(f"/v1/games/{first['game']['id']}/join", {"name": "right"}))
    assert body_of(api.post("/v1/games", body, key=key), 201) == first
    assert code_of(api.post("/v1/games", body | {"undo": "off"}, key=key)) == (422, "idempotency_key_reused")
    assert body_of(api.post("/v1/games", body, key=key[::-1]), 201)["owner_token"] != first["owner_token"]


def test_every_route_that_gives_a_token_repeats_it_and_needs_a_long_key(api, key):
    table = api.create([{"name": "left"}, {"open": True}, {"open": True}])
    routes = [
        (f"{table.path}/join", {"name": "right"}),
        (f"{table.path}/fork", {}),
        ("/v1/records", table.read("/record")),
        ("/v1/tournaments", {"bots": ["random", {"name": "mine"}]}),
        ("/v1/games", {"seats": [{}]}),
    ]
    for index, (path, body) in enumerate(routes):
        short = api.post(path, body, table.invite, key="x" * 15)
        assert (code_of(short), list(short.json()["errors"])) == ((422, "invalid_request"), ["Idempotency-Key"])
        first, again = (api.post(path, body, table.invite, key=f"{key}{index}") for _ in range(2))
        assert first.ok and (again.status_code, again.json()) == (first.status_code, first.json())
    assert table.read()["version"] == 2


def test_a_repeated_undo_request_is_still_a_202(table):
    table.play(0, {"type": "take", "puzzle": "W01"})
    first = table.send("undo", 0, key="k")
    table.send("undo/accept", 1)
    assert body_of(table.send("undo", 0, key="k"), 202) == body_of(first, 202)
    assert table.read()["undo_request"] is None


@pytest.mark.parametrize("bad", ["", "k" * 256, "é"])
def test_a_key_must_be_short_plain_text(table, bad):
    assert code_of(table.act(0, TAKE_A_1, key=bad)) == (422, "invalid_request")
