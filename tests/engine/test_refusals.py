import pytest

from projectl.engine import (
    Finish,
    Malformed,
    Master,
    Pass,
    Place,
    Placement,
    Recycle,
    Resign,
    Take,
    TakeBlind,
    Timeout,
    Upgrade,
    action_from_json,
    action_to_json,
    apply,
)
from tests.support.positions import edited, game, idle_until, play, refusal

PUZZLE = """
    W16
    #####
    #####
    #a.##
    #...#
    #####
"""


def one(row, column):
    return Placement("W16", "1", ((row, column),))


@pytest.mark.parametrize(
    ("action", "code"),
    [
        (Finish(), "wrong_phase"),
        (Pass(), "action_not_allowed"),
        (Master(()), "action_not_allowed"),
        (Recycle("white"), "action_not_allowed"),
        (TakeBlind(), "action_not_allowed"),
        (Take("B05"), "puzzle_not_available"),
        (Take("nonsense"), "puzzle_not_available"),
        (TakeBlind("white"), "deck_empty"),
        (Recycle("black", ("B01", "B02", "B03")), "invalid_order"),
        (Recycle("black", ("B01", "B02", "B03", "B03")), "invalid_order"),
        (Recycle("black", ()), "invalid_order"),
        (Upgrade("4I", give="3I"), "piece_not_in_supply"),
        (Upgrade("3I", give="2"), "piece_not_in_reserve"),
        (Upgrade("2"), "invalid_upgrade"),
        (Upgrade("2", give="2"), "invalid_upgrade"),
        (Upgrade("3L", give="1"), "invalid_upgrade"),
        (Place("B01", "1", ((2, 2),)), "puzzle_not_yours"),
        (Place("W16", "3I", ((3, 1), (3, 2), (3, 3))), "piece_not_in_supply"),
        (Place("W16", "2", ((3, 1), (3, 3))), "shape_mismatch"),
        (Place("W16", "2", ((3, 1),)), "shape_mismatch"),
        (Place("W16", "1", ((3, 1), (3, 1))), "shape_mismatch"),
        (Place("W16", "2", ((2, 4), (3, 0))), "shape_mismatch"),
        (Place("W16", "1", ()), "shape_mismatch"),
        (Place("W16", "2", ((3, 3), (3, 4))), "outside_recess"),
        (Place("W16", "2", ((2, 1), (2, 2))), "cell_occupied"),
        (Master((one(3, 1), one(3, 2))), "master_same_puzzle"),
        (Place("W16", "1", ((3, 1),), (("W16", "3L"),)), "invalid_reward"),
    ],
)
def test_each_illegal_action_gets_its_code(action, code):
    assert refusal(edited(game(white=0), supply="1 1 2", puzzles=PUZZLE, reserve={"3I": 0}), action) == code


@pytest.mark.parametrize(("seat", "action"), [(1, Upgrade("1")), (1, Timeout()), (2, Resign()), (-1, Resign())])
def test_only_a_seat_to_act_acts(seat, action):
    assert refusal(game(), action, seat) == "not_your_turn"


def test_finishing_touches_take_no_other_action():
    assert refusal(idle_until(game(max_rounds=1), "finishing_touches"), Upgrade("1")) == "wrong_phase"


@pytest.mark.parametrize("action", [Upgrade("1"), Finish(), Resign(), Timeout()])
def test_a_finished_game_takes_no_action(action):
    assert refusal(play(game(), Resign()), action, seat=1) == "game_over"


def test_json_given_as_an_action_is_told_to_be_parsed_first():
    with pytest.raises(Malformed, match="action_from_json"):
        apply(game(), 0, {"type": "pass"})


@pytest.mark.parametrize(
    "document",
    [
        {"type": "take", "puzzle": "W05"},
        {"type": "take_blind", "color": "white"},
        {"type": "take_blind"},
        {"type": "recycle", "color": "black", "order": ["B02", "B11"]},
        {"type": "upgrade", "give": "2", "take": "3L"},
        {"type": "place", "puzzle": "W05", "piece": "2", "cells": [[1, 1], [1, 2]], "rewards": {"W05": "4T"}},
        {"type": "master", "placements": [{"puzzle": "W05", "piece": "1", "cells": [[3, 1]]}]},
        {"type": "finish", "placements": []},
        {"type": "pass"},
    ],
)
def test_an_action_is_written_as_it_was_read(document):
    assert action_to_json(action_from_json(document)) == document


def test_cells_may_come_in_any_order():
    assert Place("W16", "2", ((3, 2), (3, 1))) == Place("W16", "2", ((3, 1), (3, 2)))


@pytest.mark.parametrize(
    ("document", "path"),
    [
        ([], ""),
        ({}, "type"),
        ({"type": ["take"]}, "type"),
        ({"type": "take"}, "puzzle"),
        ({"type": "take", "puzzle": 5}, "puzzle"),
        ({"type": "pass", "why": 1}, "why"),
        ({"type": "upgrade", "take": 1}, "take"),
        ({"type": "recycle", "color": "red"}, "color"),
        ({"type": "place", "puzzle": "W05", "piece": "1", "cells": [[True, 0]]}, "cells.0"),
        ({"type": "place", "puzzle": "W05", "piece": "1", "cells": [[0, 0]], "rewards": []}, "rewards"),
        (
            {"type": "finish", "placements": [{"puzzle": "W05", "piece": "1", "cells": [[5, 0]]}]},
            "placements.0.cells.0",
        ),
        ({"type": "master", "placements": [{}] * 101}, "placements"),
    ],
)
def test_a_malformed_action_names_its_field(document, path):
    with pytest.raises(Malformed) as caught:
        action_from_json(document)
    assert caught.value.path == path
