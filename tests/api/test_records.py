import json
from collections import Counter

import pytest

from projectl import engine
from tests.support.api import TAKE_A_1, Table, body_of, code_of, position_of, validator
from tests.support.games import random_game


def imported(api, record):
    return Table(api, api.post("/v1/records", record))


@pytest.mark.parametrize("seed", range(8))
def test_a_record_of_any_game_imports_replays_exports_and_forks(api, seed):
    game = random_game(f"record {seed}", leaving=0.01)
    record, middle = game.record(), len(game.steps) // 2
    table = imported(api, record)
    assert table.read("/record") == record
    assert table.created["game"]["deal_known"] and table.events()[-1]["type"] == "finished"
    for ply in (0, middle, len(game.steps)):
        replayed, fork = table.read(f"/replay/{ply}"), table.fork(ply=ply).created["game"]
        assert position_of(replayed) == position_of(fork) == engine.public_view(game.states[ply])
        assert replayed["ply"] == fork["ply"] == ply and fork["deal_known"]
    running = imported(api, game.record(middle))
    assert running.read("/record") == game.record(middle)
    assert position_of(running.read()) == engine.public_view(game.states[middle])


def test_replay_gives_each_game_exactly_as_it_was_answered(api):
    table = api.create(turn_seconds=600)
    answered = [table.read(), *(table.play(seat, TAKE_A_1) for seat in (0, 0, 0, 1))]
    answered.append(body_of(table.send("resign", 0))["game"])
    assert [table.read(f"/replay/{ply}") for ply in range(6)] == answered
    assert code_of(api.get(f"{table.path}/replay/6")) == (404, "not_found")


def test_replay_follows_the_actions_that_stand(table):
    table.play(0, TAKE_A_1, TAKE_A_1)
    table.send("undo", 0, to_ply=0)
    assert table.api.get(f"{table.path}/replay/1").status_code == 404
    game = table.play(0, {"type": "take", "puzzle": "W01"})
    assert table.read("/replay/1") == game


def test_a_running_games_record_hides_the_unseen_cards(table):
    table.play(0, {"type": "take_blind", "color": "black"})
    deal = table.read("/record")["deal"]
    assert deal == {
        "white": ["W01", "W02", "W03", "W04", *[None] * 28],
        "black": [f"B0{n}" for n in range(1, 6)] + [None] * 7,
    }
    assert not imported(table.api, table.read("/record")).read()["deal_known"]


def test_an_imported_bot_plays_on_only_in_a_fork(api):
    source = api.create([{"bot": "greedy"}, {"open": True}])
    table = imported(api, source.read("/record"))
    assert all(table.tokens) and table.read()["players"][0]["bot"] is None
    assert table.read("/record")["seats"][0] == {"name": "greedy", "bot": "greedy"}
    table.fork().wait_until(lambda game: game["ply"] == 3)
    assert table.read()["ply"] == 0


def test_an_import_may_be_private_but_never_public(api):
    record = api.create().read("/record")
    created = body_of(api.post("/v1/records?visibility=private", record), 201)
    path = f"/v1/games/{created['game']['id']}"
    assert code_of(api.get(path)) == (401, "unauthorized")
    assert body_of(api.get(path, created["watch_token"]))["visibility"] == "private"
    assert api.post("/v1/records?visibility=public", record).status_code == 422


def test_an_illegal_record_names_its_first_bad_ply(api):
    record = random_game(1, players=2, rules={"max_rounds": 3}, leaving=0).record()
    record["actions"][4]["seat"] = 0
    response = api.post("/v1/records", record)
    assert code_of(response) == (422, "invalid_record")
    assert response.json()["ply"] == 5 and "turn" in response.json()["detail"]


@pytest.mark.parametrize(
    ("change", "says"), [({"format_version": 2}, "newer"), ({"result": {"scores": [99, 0]}}, "result")]
)
def test_a_record_that_cannot_be_trusted_says_why(api, change, says):
    response = api.post("/v1/records", random_game(1, players=2, rules={"max_rounds": 1}).record() | change)
    assert code_of(response) == (422, "invalid_record")
    assert says in response.json()["detail"]


def test_the_shortest_record_and_a_partial_result_fit_the_published_schema(api):
    record = random_game(1, players=2, rules={"max_rounds": 1}).record()
    record["result"] = {"scores": record["result"]["scores"]}
    shortest = {name: record[name] for name in ("format", "format_version", "rules_version", "seats", "deal")}
    for each in (record, shortest | {"actions": []}):
        validator("#/components/schemas/Record").validate(each)
        assert api.post("/v1/records", each).status_code == 201


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_file_imports_however_it_was_saved(api, encoding):
    record = random_game(2, players=3, rules={"max_rounds": 2}).record()
    data = json.dumps(record, indent=4, sort_keys=True).replace("\n", "\r\n").encode(encoding)
    response = api.request("POST", "/v1/records", headers={"Content-Type": "application/json"}, data=data)
    assert Table(api, response).read("/record") == record


def test_a_fork_takes_its_settings_from_the_source_but_is_never_public(api):
    source = api.create(visibility="public", undo="free", turn_seconds=600)
    source.end_turn(0)
    fork = source.fork(ply=2).read()
    assert (fork["visibility"], fork["undo"], fork["turn_seconds"], fork["ply"]) == ("unlisted", "free", 600, 2)
    other = source.fork(seats=[{"name": "you"}, {"bot": "random"}], undo="off", turn_seconds=None)
    assert other.wait_until(lambda game: game["ply"] == 6)["deadline"] is None
    assert api.create(visibility="private").fork().read()["visibility"] == "private"
    assert source.read()["ply"] == 3
    for wrong in ({"ply": 4}, {"seats": [{}]}):
        assert code_of(api.post(f"{source.path}/fork", wrong)) == (422, "invalid_request")


def test_a_fork_of_a_running_game_deals_the_unseen_cards_anew(table):
    table.play(0, {"type": "recycle", "color": "black"})
    next_cards = Counter()
    for _ in range(40):
        fork = table.fork()
        assert position_of(fork.created["game"]) == position_of(table.read()) and not fork.created["game"]["deal_known"]
        next_cards[fork.play(0, {"type": "take_blind", "color": "black"})["players"][0]["puzzles"][0]["id"]] += 1
    assert min(next_cards) >= "B09" and max(next_cards) > "B12" and len(next_cards) > 5
