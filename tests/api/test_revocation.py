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


def test_a_script_can_list_the_tokens_and_revoke_one_after_another(api, ann):
    ann.new_token(ann.new_token())
    newest = ann.new_token()
    *older, _ = body_of(api.get("/v1/me/tokens", newest["token"]))["tokens"]
    assert [ann.revoke(token, newest).status_code for token in older] == [204] * 3
    assert [ann.revoke({"id": unknown}, newest).status_code for unknown in ("0" * 16, older[1]["id"][1:])] == [404] * 2


def test_the_creator_gets_new_tokens_for_a_game_whose_first_ones_have_ended(api, ann):
    phone, seats = ann.new_token(), [{}, {}, {"open": True}, {"open": True}]
    table = Table(api, api.post("/v1/games", {"seats": seats, "visibility": "private"}, phone["token"]))
    ann.revoke(phone)
    new = body_of(ann.send(table, "tokens"))
    assert new["seat_tokens"][2:] == [None, None] and api.get(table.path, new["watch_token"]).ok
    body_of(api.post(f"{table.path}/join", {"name": "guest"}, new["invite_token"]))
    body_of(Person(api, "bob").send(table, "join", invite_token=new["invite_token"]))

    def act(token, **seat):
        return api.post(f"{table.path}/actions", {"actions": [TAKE_A_1], **seat}, token).status_code

    assert [act(new["seat_tokens"][0]), act(new["owner_token"], seat=0), act(new["seat_tokens"][1])] == [200, 200, 409]
    assert [act(new[role], seat=0) for role in ("invite_token", "watch_token")] == [403, 403]
    assert act(new["owner_token"], seat=2) == 403
    assert api.get(ann.create([{}], visibility="private").path, new["owner_token"]).status_code == 401
    assert api.request("DELETE", table.path, new["owner_token"]).status_code == 204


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
