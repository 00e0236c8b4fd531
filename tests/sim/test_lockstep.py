import gzip
import json

import pytest

from projectl import engine, sim
from projectl.engine import action_from_json, new_game
from projectl.sim import layout
from tests.sim import lockstep
from tests.support.shared import shared_file


def test_the_simulator_agrees_with_the_engine_in_every_mode():
    tally = lockstep.run(25_000) + lockstep.run(4_000, first_seed=1000, engine_share=0.8)
    modes, ends = ("turns", "solo", "line_clear"), ("deck_empty", "round_limit", "forfeit")
    actions = ("take", "take_blind", "recycle", "upgrade", "place", "master", "pass", "finish", "resign", "timeout")
    for kind in (*modes, *ends, *actions, "substitute", "ordered recycle", "touches"):
        assert tally[kind] >= 3, kind


def test_a_fault_in_a_step_is_caught(monkeypatch):
    real_step = sim.step

    def forgetful_step(position, seat, index):
        real_step(position, seat, index)
        position[layout.SEATS + seat * layout.SEAT_FIELDS + layout.MAY_TAKE_BLACK] = True

    monkeypatch.setattr(sim, "step", forgetful_step)
    with pytest.raises(lockstep.Mismatch, match=r"fields .* differ"):
        lockstep.run(25_000, engine_share=1)


def test_a_fault_in_the_legal_steps_is_caught(monkeypatch):
    real_legal = sim.legal

    def without_the_last_substitute(position, seat):
        indices = real_legal(position, seat)
        return indices[:-1] if position[layout.STAGE] == layout.CHOOSING_REWARD else indices

    monkeypatch.setattr(sim, "legal", without_the_last_substitute)
    with pytest.raises(lockstep.Mismatch, match=r"after \["):
        lockstep.run(25_000, engine_share=1)


def test_the_games_of_another_referee_play_to_the_same_results():
    actions = 0
    with gzip.open(shared_file("traces/games.jsonl.gz")) as lines:
        for trace in map(json.loads, lines):
            state = new_game(trace["players"], deal=trace["deal"], rules=trace["rules"])
            position = sim.from_state(state)
            for step in trace["steps"]:
                state = lockstep.play_action(state, position, step["seat"], action_from_json(step["action"]))
                actions += 1
            assert sim.scores(position).tolist() == trace["scores"]
            assert [seat for seat, rank in enumerate(sim.ranks(position)) if rank == 1] == trace["winners"]
    assert actions == 11_617


def test_each_listed_action_is_one_step_and_decodes_to_itself():
    state = new_game(2, seed=3)
    state = engine.apply(state, 0, engine.Take(state.market.rows[0][0]))[0]
    for action in engine.legal_actions(state, 0):
        (index,) = sim.encode(state, 0, action)
        assert sim.decode(state, 0, [index]) == action
