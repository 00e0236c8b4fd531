from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from projectl.domain import limits
from tests.support.api import Api, body_of, code_of
from tests.support.players import Person

_lengths = count(10_000)


@pytest.fixture
def clock():
    """Tests share the server, so each seeks a kind of game of its own."""
    return {"initial_seconds": next(_lengths), "increment_seconds": 5}


def seek(person, key=None, **settings):
    return body_of(person.api.post("/v1/seeks", settings, person.token, key=key), 201)


def read(api, made, **query):
    return body_of(api.get(f"/v1/seeks/{made['id']}", **query))


def accept(person, made, **options):
    return person.api.post(f"/v1/seeks/{made['id']}/accept", {}, person.token, **options)


def withdraw(person, made):
    return person.api.request("DELETE", f"/v1/seeks/{made['id']}", person.token)


def listed(api):
    ids, cursor = [], None
    while True:
        page = body_of(api.get("/v1/seeks", cursor=cursor, limit=7))
        ids, cursor = ids + [each["id"] for each in page["seeks"]], page["next_cursor"]
        if cursor is None:
            return ids


def test_two_seeks_that_suit_each_other_become_one_started_game(api, clock):
    ann, bob = Person(api, "ann"), Person(api, "bob")
    first = seek(ann, clock=clock, rated=True)
    assert (first["status"], first["player"], first["game_id"]) == ("waiting", ann.name, None)
    assert first["id"] in listed(api) and ann.me()["online"]
    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(read, Api(api.url), first, wait=50)
        second = seek(bob, clock=clock, rated=True)
    assert (second["status"], waiting.result()["game_id"]) == ("matched", second["game_id"])
    game = body_of(api.get(f"/v1/games/{second['game_id']}"))
    assert (game["status"], game["rated"], game["clock"], game["undo"]) == ("active", True, clock, "off")
    assert {seat["player"] for seat in game["players"]} == {ann.name, bob.name}
    assert ann.feed()[0] == bob.feed()[0] == "started" and first["id"] not in listed(api)
    assert code_of(withdraw(ann, first)) == (409, "seek_closed")


def test_seeks_that_differ_or_are_of_one_player_or_out_of_range_wait(api, clock):
    ann, bob = Person(api, "ann"), Person(api, "bob")
    made = [
        seek(ann, clock=clock),
        seek(ann, clock=clock),
        seek(bob, clock=clock, rated=True),
        seek(bob, clock=clock, players=3),
        seek(bob, clock=clock, turn_seconds=60),
        seek(bob, clock=clock, rating_range=[1501, 1800]),
    ]
    assert {read(api, each)["status"] for each in made} == {"waiting"}
    assert seek(bob, clock=clock, rating_range=[1500, 1500])["game_id"] == read(api, made[0])["game_id"]
    assert read(api, made[1])["status"] == "waiting"


def test_a_crowd_that_seeks_at_once_is_matched_exactly_once(api, clock):
    people = [Person(Api(api.url), "crowd") for _ in range(18)]
    with ThreadPoolExecutor(len(people)) as threads:
        made = list(threads.map(lambda person: seek(person, clock=clock, players=3), people))
    games = [read(api, each, wait=30)["game_id"] for each in made]
    assert [person.games() for person in people] == [[game] for game in games]
    assert {games.count(game) for game in games} == {3}


def test_a_seek_is_taken_up_once(api, clock):
    ann, bob, cai = (Person(api, name) for name in ("ann", "bob", "cai"))
    older, wanted = seek(ann, clock=clock), seek(ann, clock=clock)
    assert code_of(accept(ann, wanted)) == (403, "forbidden")
    own = body_of(accept(bob, wanted, key="once"))
    assert (own["player"], own["game_id"]) == (bob.name, read(api, wanted)["game_id"])
    assert body_of(accept(bob, wanted, key="once")) == own and len(bob.games()) == 1
    assert code_of(accept(cai, wanted)) == (409, "seek_closed") and read(api, older)["status"] == "waiting"
    assert code_of(accept(cai, seek(ann, clock=clock, rating_range=[0, 1400]))) == (403, "rating_out_of_range")


def test_taking_up_a_seek_for_three_waits_for_the_third(api, clock):
    ann, bob, cai = (Person(api, name) for name in ("ann", "bob", "cai"))
    first = seek(ann, clock=clock, players=3)
    second = body_of(accept(bob, first))
    assert second["status"] == "waiting"
    assert body_of(accept(cai, first))["game_id"] == read(api, second)["game_id"] == read(api, first)["game_id"]


def test_only_its_player_withdraws_a_seek_and_a_repeated_request_makes_no_second(api, clock):
    ann, bob = Person(api, "ann"), Person(api, "bob")
    made = seek(ann, "again", clock=clock)
    assert code_of(withdraw(bob, made)) == (403, "forbidden")
    assert [withdraw(ann, made).status_code for _ in range(2)] == [204, 204]
    assert seek(ann, "again", clock=clock) == made and read(api, made)["status"] == "ended"
    assert code_of(api.post("/v1/seeks", {}, ann.token, key="again")) == (422, "idempotency_key_reused")
    assert seek(bob, clock=clock)["status"] == "waiting"


@pytest.mark.slow
def test_a_seek_ends_with_its_token_and_with_its_player(api, clock):
    ann, bob, cai = (Person(api, name) for name in ("ann", "bob", "cai"))
    device = ann.new_token()
    of_the_device = body_of(api.post("/v1/seeks", {"clock": clock}, device["token"]), 201)
    ann.revoke(device)
    of_bob = seek(bob, clock=clock)
    api.request("DELETE", "/v1/me", bob.token)
    assert seek(cai, clock=clock)["status"] == "waiting"
    assert [read(api, each, wait=50)["status"] for each in (of_the_device, of_bob)] == ["ended", "ended"]


@pytest.mark.slow
def test_a_seek_ends_when_its_token_expires_though_its_player_stays(api, clock):
    ann = Person(api, "ann")
    brief = body_of(api.post("/v1/me/tokens", {"expires_in": 8}, ann.token), 201)["token"]
    made = body_of(api.post("/v1/seeks", {"clock": clock}, brief), 201)
    assert body_of(api.get(f"/v1/seeks/{made['id']}", ann.token, wait=50))["status"] == "ended"


def test_a_player_who_keeps_failing_to_show_is_kept_out(api, clock):
    ann, bob = Person(api, "ann"), Person(api, "bob")
    for _ in range(3):
        seek(ann, clock=clock)
        body_of(api.post(f"/v1/games/{seek(bob, clock=clock)['game_id']}/resign", {}, bob.token))
    standing = seek(ann, clock=clock)
    for refused in (api.post("/v1/seeks", {}, bob.token), accept(bob, standing)):
        assert code_of(refused) == (403, "too_many_no_shows") and 1500 < int(refused.headers["Retry-After"]) <= 1800


def test_strangers_without_a_clock_get_three_days_a_turn_and_a_rematch(api):
    ann, bob = Person(api, "ann"), Person(api, "bob")
    path = f"/v1/games/{body_of(accept(bob, seek(ann)))['game_id']}"
    assert body_of(api.post(f"{path}/resign", {}, ann.token))["game"]["turn_seconds"] == 3 * 86400
    assert [body_of(api.post(f"{path}/rematch", {}, each.token))["game"]["status"] for each in (ann, bob)] == [
        "waiting",
        "active",
    ]


def test_a_player_has_only_so_many_seeks(api, clock):
    ann = Person(api, "ann")
    made = [seek(ann, clock=clock)["id"] for _ in range(limits.SEEKS_PER_PLAYER)]
    assert code_of(api.post("/v1/seeks", {"clock": clock}, ann.token)) == (409, "limit_reached")
    assert sorted(each for each in listed(api) if each in made) == sorted(made)


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"players": 1}, "players"),
        ({"rating_range": [1800, 1300]}, "rating_range"),
        ({"rating_range": [1300]}, "rating_range"),
        ({"rating_range": "1300-1800"}, "rating_range"),
        ({"clock": {"increment_seconds": 5}}, "clock.initial_seconds"),
        ({"clock": {"initial_seconds": 0}}, "clock.initial_seconds"),
        ({"clock": 600}, "clock"),
    ],
)
def test_a_bad_seek_names_its_field(api, body, field):
    assert list(body_of(api.post("/v1/seeks", body, Person(api, "ann").token), 422)["errors"]) == [field]
