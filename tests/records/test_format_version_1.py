"""Records that the first release wrote. Every later release must open them: never write these files again."""

import json

import pytest

from projectl.engine import result, score
from projectl.records import read_record
from tests.support.shared import REPO

FOLDER = REPO / "tests/fixtures/records"
EXPECTED = {
    "turns": (74, "deck_empty", [6, 20], [2, 1]),
    "running": (30, None, [-3, 4], None),
    "solo": (28, "deck_empty", [12], [2]),
    "line-clear": (83, "deck_empty", [-5, 5, 7, 3, 5], [5, 3, 1, 4, 2]),
    "resign": (71, "forfeit", [-5, 0, 1], [3, 2, 1]),
    "first-edition": (44, "deck_empty", [6, 8], [2, 1]),
    "quick": (81, "round_limit", [12, 8, 7], [1, 2, 3]),
    "substitutes": (74, "round_limit", [-8, -6], [2, 1]),
}


@pytest.mark.parametrize("name", EXPECTED)
def test_a_record_of_format_version_1_opens_with_its_result(name):
    replay = read_record(json.loads((FOLDER / f"v1-{name}.json").read_bytes()))
    outcome = result(replay.state) or {}
    scores = [score(replay.state, seat) for seat in range(len(replay.seats))]
    assert (len(replay.steps), outcome.get("reason"), scores, outcome.get("ranks")) == EXPECTED[name]
