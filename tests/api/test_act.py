import pytest

from projectl import engine
from tests.support.api import TAKE_A_1, body_of, code_of, position_of
from tests.support.games import random_game
from tests.support.marks import seeds


def take(puzzle):
    return {"type": "take", "puzzle": puzzle}


def place(puzzle, piece, *cells):
    return {"type": "place", "puzzle": puzzle, "piece": piece, "cells": cells}


def test_an_action_answers_with_the_game_and_its_events(table):
    response = table.act(0, take("W02"))
    game, (event,) = response.json()["game"], response.json()["events"]
    assert (game["version"], game["ply"], response.headers["ETag"]) == (3, 1, '"3"')
    assert (event["seat"], event["ply"], event["action"]) == (0, 1, take("W02"))
    assert event["effects"] == [{"type": "dealt", "row": "white", "slot": 1, "puzzle": "W05"}]
    assert (table.read(), table.events()[-1]) == (game, event)


@pytest.mark.parametrize("seed", seeds(8))
def test_any_mode_and_options_play_as_in_the_engine(api, seed):
    game = random_game(f"api {seed}", leaving=0)
    table = api.create_like(game)
    for step in game.steps[:60]:
        answer = body_of(table.act(step.seat, engine.action_to_json(step.action)))
        assert position_of(answer["game"]) == engine.public_view(step.state)
        assert answer["events"][0]["effects"] == step.effects


def test_a_refused_batch_changes_nothing(table):
    before = table.read()
    response = table.act(0, take("W01"), place("W01", "2", [1, 1], [1, 2]), place("W01", "2", [2, 2], [3, 2]))
    assert code_of(response) == (422, "piece_not_in_supply")
    assert response.json()["action_index"] == 2
    assert table.read() == before


def test_a_batch_ends_with_the_turn_even_in_solo(api):
    table = api.create(1)
    table.play(0, TAKE_A_1)
    assert code_of(table.act(0, TAKE_A_1, TAKE_A_1, TAKE_A_1)) == (409, "not_your_turn")


def test_a_batch_cannot_guess_the_next_card(table):
    right, wrong = (table.act(0, take("W01"), take(guess)) for guess in ("W05", "W30"))
    assert code_of(right) == (422, "puzzle_not_available")
    assert right.json() == wrong.json()


@pytest.mark.parametrize(
    ("action", "path"),
    [
        ({"type": "resign"}, "actions.1.type"),
        ({"type": "timeout"}, "actions.1.type"),
        ({"type": ["take"]}, "actions.1.type"),
        ({"type": "take"}, "actions.1.puzzle"),
        ({"type": "pass", "why": 1}, "actions.1.why"),
        ({"type": "upgrade", "take": 1}, "actions.1.take"),
        (place("W01", "1", [5, 0]), "actions.1.cells.0"),
        (place("W01", "1", [True, 1]), "actions.1.cells.0"),
        ("dance", "actions.1"),
        (None, "actions.1"),
    ],
)
def test_a_malformed_action_is_named_by_its_path(table, action, path):
    response = table.act(0, TAKE_A_1, action)
    assert code_of(response) == (422, "invalid_request")
    assert (list(response.json()["errors"]), response.json()["action_index"]) == ([path], 1)


@pytest.mark.parametrize("count", [0, 4])
def test_a_batch_has_one_to_three_actions(table, count):
    assert code_of(table.act(0, *[TAKE_A_1] * count)) == (422, "invalid_request")


def test_the_wrong_moment_is_a_409(api, table):
    assert code_of(table.act(1, TAKE_A_1)) == (409, "not_your_turn")
    assert code_of(table.act(0, {"type": "finish"})) == (409, "wrong_phase")
    assert code_of(api.create([{}, {"open": True}]).act(0, TAKE_A_1)) == (409, "game_not_started")
    table.send("resign", 1)
    assert code_of(table.act(0, TAKE_A_1)) == (409, "game_over")


@pytest.mark.parametrize(
    ("header", "status"), [('"2"', 200), ('W/"2"', 200), ('"1", "2"', 200), ("*", 200), ('"1"', 412), ("junk", 412)]
)
def test_if_match_guards_an_action(table, header, status):
    assert table.act(0, TAKE_A_1, headers={"If-Match": header}).status_code == status
    assert table.read()["ply"] == (status == 200)


def test_if_none_match_gives_304_until_the_game_changes(api, table):
    unchanged = {"If-None-Match": api.get(table.path).headers["ETag"]}
    assert api.get(table.path, headers=unchanged).status_code == 304
    table.play(0, TAKE_A_1)
    assert api.get(table.path, headers=unchanged).status_code == 200


def test_every_listed_action_can_be_posted_as_it_is(api):
    table = api.create(seed=3, undo="free")
    table.play(0, take(table.read()["rows"]["white"][0]))
    listed = table.read("/legal-actions", seat=0)
    assert {action["type"] for action in listed["actions"]} == {"take", "take_blind", "recycle", "upgrade", "place"}
    assert listed["master_available"]
    for action in [*listed["actions"], {"type": "master", "placements": listed["placements"][:1]}]:
        table.play(0, action)
        body_of(table.send("undo", 0))


def test_a_seat_that_cannot_act_has_no_actions(api, table):
    assert table.read("/legal-actions", seat=1)["actions"] == []
    assert body_of(api.get(f"{table.path}/legal-actions", table.tokens[1]))["seat"] == 1
    waiting = api.create([{}, {"open": True}], seed=1)
    assert waiting.read("/legal-actions", seat=0)["actions"] == waiting.read()["to_act"] == []
    first = engine.new_game(2, seed=1)
    assert engine.from_view(waiting.read(), engine.unseen_cards(first)) == first
    assert code_of(api.get(f"{table.path}/legal-actions", seat=2)) == (422, "invalid_request")


def test_a_missing_reward_lists_its_substitutes_and_takes_the_one_named(api):
    table = api.create(rules={"pieces_per_shape": 2}, deal={"white": ["W22"], "black": [None] * 5})
    table.play(0, take("W22"))
    assert table.read("/legal-actions", seat=0)["reward_options"] == {"W22": ["3I", "3L"]}
    game = table.play(0, place("W22", "2", [3, 2], [2, 2]) | {"rewards": {"W22": "3L"}})
    assert game["players"][0]["supply"] == {"1": 1, "2": 1, "3L": 1}
