from random import Random

import pytest

from projectl import engine
from tests.support.api import TAKE_A_1, body_of, code_of, position_of
from tests.support.games import random_game
from tests.support.marks import seeds

PEEKS = [
    {"type": "take_blind", "color": "white"},
    {"type": "recycle", "color": "black"},
]


@pytest.mark.parametrize("seed", seeds(6))
def test_undo_gives_the_position_of_any_ply_and_redo_the_last(api, seed):
    game, rng = random_game(f"undo {seed}", leaving=0), Random(seed)
    steps = game.steps[:50]
    table = api.create_like(game, undo="free")
    table.play_steps(steps)
    last = table.read()
    for ply in (0, *rng.sample(range(len(steps)), 3), len(steps) - 1):
        undone = body_of(table.send("undo", 0, to_ply=ply))["game"]
        assert (undone["ply"], position_of(undone)) == (ply, engine.public_view(game.states[ply]))
        redone = body_of(table.send("redo", 0))["game"]
        assert redone | {"version": 0, "revision": 0} == last | {"version": 0, "revision": 0}
    ply = rng.randrange(len(steps))
    table.send("undo", 0, to_ply=ply)
    table.play_steps(steps[ply:])
    assert position_of(table.read()) == position_of(last)
    assert len(table.read("/record")["actions"]) == len(steps)


def test_ones_own_quiet_action_is_undone_at_once_even_after_the_turn(api):
    table = api.create()
    table.end_turn(0)
    game = body_of(table.send("undo", 0))["game"]
    assert (game["ply"], game["version"], game["to_act"], game["deal_known"]) == (2, 6, [0], False)
    assert table.events()[-1] | {"at": ""} == {"version": 6, "type": "undone", "at": "", "seat": 0, "ply": 2}


@pytest.mark.parametrize("peek", PEEKS)
def test_a_peek_needs_everyones_consent_and_marks_the_deal_as_known(api, peek):
    table = api.create(3)
    table.play(0, peek)
    game = body_of(table.send("undo", 0), 202)["game"]
    assert (game["ply"], game["undo_request"]) == (1, {"seat": 0, "to_ply": 0, "waiting_for": [1, 2]})
    assert code_of(table.send("undo/accept", 0)) == (409, "no_undo_request")
    game = body_of(table.send("undo/accept", 2))["game"]
    assert (game["ply"], game["undo_request"]["waiting_for"], game["deal_known"]) == (1, [1], False)
    assert code_of(table.send("undo/accept", 2)) == (409, "no_undo_request")
    game = body_of(table.send("undo/accept", 1))["game"]
    assert (game["ply"], game["undo_request"], game["deal_known"]) == (0, None, True)
    assert [event["type"] for event in table.events()[3:]] == ["undo_requested", *["undo_accepted"] * 2, "undone"]
    assert code_of(table.send("redo", 1)) == (409, "undo_not_allowed")
    assert body_of(table.send("redo", 0))["game"]["deal_known"]


def test_a_take_that_refills_the_row_is_a_peek(table):
    table.play(0, {"type": "take", "puzzle": "W01"})
    assert table.send("undo", 0).status_code == 202


def test_another_seats_move_and_ones_own_resignation_need_consent(api):
    table = api.create(3)
    table.end_turn(0)
    table.play(1, TAKE_A_1)
    assert body_of(table.send("undo", 0), 202)["game"]["undo_request"]["to_ply"] == 2
    table.send("resign", 2)
    assert body_of(table.send("undo", 2), 202)["game"]["undo_request"]["waiting_for"] == [0, 1]
    table.send("undo/decline", 0)
    assert body_of(table.send("undo", 0), 202)["game"]["undo_request"]["waiting_for"] == [1, 2]


def test_a_request_cannot_grow_under_the_seat_that_accepts_it(table):
    table.play(0, PEEKS[0], PEEKS[0])
    table.send("undo", 0, to_ply=1)
    assert code_of(table.send("undo", 0, to_ply=0)) == (409, "undo_not_allowed")
    table.send("undo/decline", 0)
    body_of(table.send("undo", 0, to_ply=0), 202)
    assert code_of(table.send("undo/accept", 1, to_ply=1)) == (409, "no_undo_request")
    assert body_of(table.send("undo/accept", 1, to_ply=0))["game"]["ply"] == 0


@pytest.mark.parametrize("ending", ["declined", "withdrawn", "lapsed"])
def test_a_request_ends_without_an_undo(table, ending):
    table.play(0, PEEKS[0])
    table.send("undo", 0)
    if ending == "lapsed":
        table.play(0, TAKE_A_1)
    else:
        body_of(table.send("undo/decline", int(ending == "declined")))
    assert table.read()["undo_request"] is None and table.read()["ply"] > 0
    assert code_of(table.send("undo/accept", 1)) == code_of(table.send("undo/decline", 1)) == (409, "no_undo_request")


def test_against_a_bot_undo_is_immediate(api):
    table = api.create([{"name": "you"}, {"bot": "greedy"}])
    table.play(0, TAKE_A_1, TAKE_A_1, PEEKS[0])
    table.wait_until(lambda game: game["ply"] == 6)
    game = body_of(table.send("undo", 0))["game"]
    assert (game["ply"], game["to_act"], game["deal_known"]) == (2, [0], True)
    table.play(0, TAKE_A_1)
    table.wait_until(lambda game: game["ply"] == 6)


def test_there_must_be_something_to_undo_or_redo(table):
    assert code_of(table.send("undo", 0)) == code_of(table.send("undo", 0, to_ply=0)) == (409, "nothing_to_undo")
    assert code_of(table.send("undo", 0, to_ply=1)) == (422, "invalid_request")
    assert code_of(table.send("redo", 0)) == (409, "nothing_to_redo")
    table.play(0, TAKE_A_1)
    assert code_of(table.send("undo", 1)) == (409, "nothing_to_undo")
    table.send("undo", 0)
    table.play(0, PEEKS[0])
    assert code_of(table.send("redo", 0)) == (409, "nothing_to_redo")
    assert [entry["action"] for entry in table.read("/record")["actions"]] == [PEEKS[0]]


def test_undo_can_be_off(api):
    table = api.create(undo="off")
    table.play(0, TAKE_A_1)
    assert code_of(table.send("undo", 0)) == code_of(table.send("redo", 0)) == (409, "undo_not_allowed")


def test_only_free_undo_reopens_a_finished_game(api, table):
    table.send("resign", 0)
    assert code_of(table.send("undo", 0)) == (409, "game_over")
    free = api.create(undo="free")
    free.send("resign", 0)
    game = body_of(free.send("undo", 0))["game"]
    assert (game["status"], game["result"], game["deal_known"]) == ("active", None, True)
    assert body_of(free.send("redo", 1))["game"]["status"] == "finished"
    assert [event["type"] for event in free.events()[2:]] == ["action", "finished", "undone", "redone", "finished"]
