"""Leaving before the start, coming back by an undo, the watch token and the rematch."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import TAKE_A_1, Api, body_of, code_of, read_stream

HOST_AND_TWO = [{"name": "host"}, {"open": True}, {"open": True}]


def join(table, name, **options):
    joined = body_of(table.api.post(f"{table.path}/join", {"name": name}, table.invite, **options))
    table.tokens[joined["seat"]] = joined["token"]
    return joined


def names(game):
    return [player["name"] for player in game["players"]]


@pytest.mark.parametrize("route", ["leave", "resign"])
def test_a_guest_leaves_before_the_start_and_the_seat_reopens(api, route):
    table = api.create(HOST_AND_TWO)
    joined = join(table, "first", key="k" * 16)
    left = body_of(table.send(route, 1, key="bye"))
    assert [event["type"] for event in left["events"]] == ["left"] and names(left["game"]) == ["host", None, None]
    assert code_of(table.send(route, 1)) == (401, "unauthorized")
    dead = table.tokens[1]
    join(table, "second"), join(table, "third")
    game = table.read()
    assert (game["status"], names(game)) == ("active", ["host", "second", "third"])
    assert not any(player["out"] for player in game["players"])
    assert body_of(api.post(f"{table.path}/{route}", {}, dead, key="bye")) == left
    assert body_of(api.post(f"{table.path}/join", {"name": "first"}, table.invite, key="k" * 16)) == joined
    assert table.read("/replay/0") == game and table.events()[-1]["to_act"] == [0]
    assert code_of(table.send("leave", 1)) == (409, "game_started")


def test_an_empty_seat_never_wins(api):
    table = api.create(HOST_AND_TWO[:2])
    game = body_of(table.send("resign", 0))["game"]
    assert (game["status"], game["result"], names(game)) == ("waiting", None, [None, None])
    over = api.create()
    over.send("resign", 0)
    assert code_of(api.post(f"{over.path}/fork", {"seats": HOST_AND_TWO[:2]})) == (422, "invalid_request")


def test_only_the_owner_frees_another_seat(api):
    table = api.create(HOST_AND_TWO)
    join(table, "guest")
    for token in (table.tokens[0], table.invite, table.created["watch_token"]):
        assert code_of(api.post(f"{table.path}/leave", {"seat": 1}, token)) == (403, "forbidden")
    assert names(body_of(api.post(f"{table.path}/leave", {"seat": 1}, table.owner))["game"])[1] is None
    assert code_of(api.post(f"{table.path}/leave", {"seat": 1}, table.owner)) == (409, "seat_open")


@pytest.mark.parametrize("policy", ["consent", "free"])
def test_an_undo_brings_a_seat_back_only_if_it_agrees(api, policy):
    table = api.create([{}, {}, {"bot": "greedy"}], undo=policy)
    table.play(0, TAKE_A_1)
    table.send("resign", 1)
    assert body_of(table.send("undo", 0), 202)["game"]["undo_request"]["waiting_for"] == [1]
    assert body_of(table.send("undo/decline", 1))["game"]["players"][1]["out"] == "resign"
    table.send("undo", 0)
    assert body_of(table.send("undo/accept", 1))["game"]["players"][1]["out"] is None
    if policy == "consent":
        assert code_of(table.send("redo", 0)) == (409, "undo_not_allowed")


def test_an_undo_after_a_resignation_leaves_it_alone(api):
    table = api.create([{}, {}, {"bot": "greedy"}])
    table.send("resign", 1)
    table.play(0, TAKE_A_1)
    assert body_of(table.send("undo", 0))["game"]["players"][1]["out"] == "resign"


@pytest.mark.parametrize("visibility", ["private", "public"])
def test_the_watch_token_only_reads(api, visibility):
    table = api.create(HOST_AND_TWO, visibility=visibility)
    watch = table.created["watch_token"]
    for token in (table.owner, table.invite, table.tokens[0], watch):
        assert body_of(api.post(f"{table.path}/watch-token", {}, token)) == {"watch_token": watch}
    assert code_of(api.post(f"{table.path}/watch-token")) == (401, "unauthorized")
    assert body_of(api.get(table.path, watch))["id"] == table.id
    assert code_of(api.post(f"{table.path}/join", {"name": "x"}, watch)) == (403, "forbidden")
    assert code_of(api.post(f"{table.path}/resign", {"seat": 0}, watch)) == (403, "forbidden")
    assert code_of(api.request("DELETE", table.path, watch)) == (403, "forbidden")
    assert api.create(visibility="private").created["watch_token"] != watch


def test_a_rematch_brings_the_same_people_to_one_table(api):
    seats = [{"name": "ann"}, {"name": "bob"}, {"bot": "greedy"}]
    table = api.create(seats, seed=1, preset="quick", visibility="private", turn_seconds=600, tags={"cup": "1"})
    assert code_of(table.send("rematch", 0)) == (409, "game_not_over")
    table.send("resign", 0), table.send("resign", 1)
    ann = body_of(table.send("rematch", 0))
    game, old = ann["game"], table.read()
    assert (ann["seat"], game["status"], names(game), old["rematch"]) == (
        2,
        "waiting",
        [None, "greedy", "ann"],
        game["id"],
    )
    assert all(game[field] == old[field] for field in ("rules", "visibility", "turn_seconds", "tags", "undo"))
    assert not game["deal_known"] and body_of(table.send("rematch", 0)) == ann
    path = f"/v1/games/{game['id']}"
    assert code_of(api.post(f"{path}/join", {"name": "stranger"}, table.invite)) == (409, "seat_taken")
    bob = body_of(table.send("rematch", 1))
    assert (bob["game"]["id"], bob["game"]["to_act"], bob["seat"]) == (game["id"], [0], 0)
    body_of(api.post(f"{path}/actions", {"actions": [TAKE_A_1]}, bob["token"]))
    assert body_of(api.get(path, table.created["watch_token"]))["ply"] == 1
    assert [event["type"] for event in table.events()].count("rematch_offered") == 1


def test_seats_that_ask_for_a_rematch_at_once_meet(api):
    table = api.create(4)
    for seat in range(3):
        table.send("resign", seat)
    with ThreadPoolExecutor(4) as pool:
        joined = list(
            pool.map(lambda token: body_of(Api(api.url).post(f"{table.path}/rematch", {}, token)), table.tokens)
        )
    assert {each["game"]["id"] for each in joined} == {table.read()["rematch"]}
    assert body_of(api.get(f"/v1/games/{table.read()['rematch']}"))["status"] == "active"


def test_a_deleted_rematch_can_be_offered_again(api, table):
    table.send("resign", 0)
    first = body_of(table.send("rematch", 0))["game"]["id"]
    assert api.request("DELETE", f"/v1/games/{first}", table.owner).status_code == 204
    assert body_of(table.send("rematch", 1))["game"]["id"] == table.read()["rematch"] != first
    assert [event["type"] for event in read_stream(table.stream())][-2:] == ["rematch_offered"] * 2


def test_delete_and_fork_heed_if_match(api, table):
    stale, current = {"If-Match": '"1"'}, {"If-Match": f'"{table.read()["revision"]}"'}
    assert code_of(api.post(f"{table.path}/fork", headers=stale)) == (412, "stale_version")
    assert code_of(api.request("DELETE", table.path, table.owner, headers=stale)) == (412, "stale_version")
    assert api.post(f"{table.path}/fork", headers=current).status_code == 201
    assert api.request("DELETE", table.path, table.owner, headers=current).status_code == 204
