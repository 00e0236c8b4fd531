"""A short run of examples/train_ppo.py. PyTorch is no dependency, so this runs only where someone has installed it."""

from importlib import import_module

import numpy as np
import pytest
from click.testing import CliRunner

from projectl import engine
from projectl.bots import BUILT_IN, load_bot, play_turn
from projectl.cli import main
from projectl.env import vector_env
from projectl.sim import actions
from tests.support.shared import REPO

torch = pytest.importorskip("torch")


@pytest.fixture
def example(monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(REPO / "examples")
    monkeypatch.chdir(tmp_path)
    module = import_module("train_ppo")
    monkeypatch.setattr(module, "GAMES", 32)
    return module


def run(command, line):
    return CliRunner().invoke(command, line.split(), catch_exceptions=False)


def test_a_short_run_repeats_with_its_seed_and_gives_a_bot_that_beats_random(example):
    run(main, "arena greedy greedy --games 20 --seed 1 --jobs 1 --records teacher.jsonl")
    run(main, "export teacher.jsonl --steps teacher.npz")
    weights = []
    for _ in range(2):
        assert "PPO, 2,048 steps" in run(example.train, "2000 --imitate teacher.npz").output
        weights.append(torch.load(example.MODEL_FILE))
    assert all(map(torch.equal, *(each.values() for each in weights)))

    bots = [load_bot(f"{REPO}/examples/train_ppo.py:Trained")(), BUILT_IN["random"]()]
    state = engine.new_game(2, seed=1, rules={"max_rounds": 12})
    while not state.is_over:
        state = play_turn(bots[state.to_act[0]], state, state.to_act[0], seed="")[-1][1]
    assert engine.result(state)["winners"] == [0] and state.players[0].completed
    with pytest.raises(ValueError, match="only two-player"):
        bots[0].choose(engine.public_view(engine.new_game(1)), 0)


@pytest.mark.parametrize("preset", ["standard", "first_edition", "quick"])
def test_the_candidates_are_legal_and_have_one_placement_of_each_shape_on_each_puzzle(example, preset):
    games = vector_env(8, opponent=None, preset=preset, rules={"max_rounds": 6, "pieces_per_shape": 2})
    (observations, info), rng = games.reset(seed=0), np.random.default_rng(0)
    for _ in range(100):
        masks = info["action_mask"]
        batch = example.describe(observations, masks)
        assert len(batch.steps) == (batch.candidates >= 0).sum()
        for row, mask in zip(batch.candidates.numpy(), masks, strict=True):
            listed, legal = row[row >= 0], np.flatnonzero(mask)
            assert len(listed) and mask[listed].all()
            placed, placeable = (example.GROUP[each[each >= actions.PLACE]] for each in (listed, legal))
            assert placed.tolist() == np.unique(placeable).tolist()
        observations, _, _, _, info = games.step((rng.random(masks.shape) + masks).argmax(axis=1))


def test_a_file_that_teaches_nothing_is_named(example, tmp_path):
    run(main, f"export {REPO}/tests/fixtures/records/v1-solo.json --steps solo.npz")
    assert "solo.npz has no two-player game" in run(example.train, "--imitate solo.npz").output
    (tmp_path / "games.jsonl").write_text("{}")
    assert "games.jsonl is not a file of projectl export" in run(example.train, "--imitate games.jsonl").output
