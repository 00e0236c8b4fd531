"""What ends with a revoked token, and what does not. `test_tokens` tries every route."""

import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import TAKE_A_1, Api, Table, body_of, code_of, read_stream
from tests.support.players import Person


@pytest.fixture
def ann(api):
    return Person(api, "ann")


@pytest.mark.parametrize(
    ("revoked", "by", "left"),
    [
        ("phone", "laptop", {"laptop"}),
        ("phone", "phone", {"laptop", "app", "script"}),
        ("phone", "app", {"laptop", "app", "script"}),
        ("phone", "script", {"laptop", "script"}),
        ("script", "phone", {"laptop", "phone", "app"}),
    ],
)
def test_descendants_go_too_apart_from_the_asker_and_its_own(api, ann, revoked, by, left):
    tokens = {"laptop": ann.new_token(), "phone": ann.new_token()}
    tokens["app"] = ann.new_token(tokens["phone"])
    tokens["script"] = ann.new_token(tokens["app"])
    assert tokens["script"]["created_by"] == tokens["app"]["id"]
    assert ann.revoke(tokens[revoked], tokens[by]).status_code == 204
    assert {name for name, token in tokens.items() if api.get("/v1/me", token["token"]).ok} == left


def test_a_token_cannot_shake_off_its_ancestor_by_revoking_its_parent(api, ann):
    phone = ann.new_token()
    step = ann.new_token(phone)
    hidden = ann.new_token(step)
    ann.revoke(step, by=hidden)
    deeper = ann.new_token(hidden)
    ann.revoke(phone)
    assert [api.get("/v1/me", token["token"]).status_code for token in (hidden, deeper)] == [401, 401]


def test_the_player_and_a_guest_who_has_joined_play_on(api, ann):
    phone, seats = ann.new_token(), [{"player": ann.name}, {"open": True}, {"open": True}]
    table = Table(api, api.post("/v1/games", {"seats": seats, "visibility": "private"}, phone["token"]))
    guest = body_of(api.post(f"{table.path}/join", {"name": "guest"}, table.invite))["token"]
    ann.revoke(phone)
    late = Person(api, "late").send(table, "join", invite_token=table.invite)
    assert code_of(late) == (401, "unauthorized")
    watch = body_of(ann.send(table, "watch-token"))["watch_token"]
    assert all(api.get(table.path, token).ok for token in (guest, watch, ann.token))


def test_a_deleted_players_seat_and_owner_tokens_end(api, ann):
    table = ann.create([{"player": ann.name}, {}])
    assert api.request("DELETE", "/v1/me", ann.token).status_code == 204
    assert code_of(api.request("DELETE", table.path, table.owner)) == (401, "unauthorized")


def test_streams_and_long_polls_of_a_private_game_deliver_nothing_after_revocation(api, ann):
    phone, table = ann.new_token(), ann.create([{"player": ann.name}, {}], visibility="private")
    watch = body_of(api.post(f"{table.path}/watch-token", {}, phone["token"]))["watch_token"]
    *ended, kept = (
        api.request("GET", f"{table.path}/stream?after=2", token, stream=True)
        for token in (phone["token"], watch, ann.token)
    )
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(Api(api.url).get, f"{table.path}/events", watch, after=2, wait=60)
        ann.revoke(phone)
        table.play(0, TAKE_A_1)
        assert code_of(poll.result()) == (401, "unauthorized")
    assert [list(read_stream(stream)) for stream in ended] == [[], []]
    assert next(read_stream(kept))["type"] == "action"


def test_a_seat_that_is_freed_stops_following_a_private_game(api):
    table = api.create([{}, {"open": True}, {"open": True}], visibility="private")
    guest = body_of(api.post(f"{table.path}/join", {"name": "guest"}, table.invite))
    stream = api.request("GET", f"{table.path}/stream?after={guest['game']['version']}", guest["token"], stream=True)
    body_of(api.post(f"{table.path}/leave", {"seat": 1}, table.owner))
    assert list(read_stream(stream)) == []


def test_a_repeated_request_gives_the_same_tokens_only_while_its_token_lives(api, ann):
    phone, key = ann.new_token(), secrets.token_hex(8)
    first, again = (body_of(api.post("/v1/games", {"seats": [{}]}, phone["token"], key=key), 201) for _ in range(2))
    assert first == again
    ann.revoke(phone)
    assert api.post("/v1/games", {"seats": [{}]}, phone["token"], key=key).status_code == 401


def test_no_cursor_holds_the_id_of_a_game_that_is_not_shown(api, ann):
    seats = [{"player": ann.name}, {}]
    tables = [ann.create(seats, visibility=visibility) for visibility in ("public", "unlisted") * 3]
    shown, cursor = [], ""
    while cursor is not None:
        page = body_of(api.get(f"/v1/players/{ann.name}/games", status="active", limit=1, cursor=cursor))
        shown, cursor = shown + [game["id"] for game in page["games"]], page["next_cursor"]
        assert not any(table.id[:9] in (cursor or "") for table in tables)
    assert sorted(shown) == sorted(table.id for table in tables[::2])
