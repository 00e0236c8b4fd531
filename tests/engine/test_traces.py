"""Games that another implementation refereed, compared position by position."""

import gzip
import json

import pytest

from projectl.engine import action_from_json, apply, new_game, public_view, result
from tests.support.shared import shared_file


def as_traced(view):
    players = view["players"]
    return {
        **{field: view[field] for field in ("phase", "rows", "decks", "reserve")},
        "supply": [player["supply"] for player in players],
        "unfinished": [sorted(puzzle["id"] for puzzle in player["puzzles"]) for player in players],
        "completed": [sorted(player["completed"]) for player in players],
    }


@pytest.mark.slow
def test_another_referee_agrees_on_every_position_and_result():
    games = actions = 0
    with gzip.open(shared_file("traces/games.jsonl.gz")) as lines:
        for games, trace in enumerate(map(json.loads, lines), 1):
            state = new_game(trace["players"], deal=trace["deal"], rules=trace["rules"])
            for ply, step in enumerate(trace["steps"], 1):
                state, _ = apply(state, step["seat"], action_from_json(step["action"]))
                assert as_traced(public_view(state)) == step["after"], f"game {games}, ply {ply}"
                actions += 1
            assert (result(state)["scores"], result(state)["winners"]) == (trace["scores"], trace["winners"])
    assert (games, actions) == (82, 11_617)
