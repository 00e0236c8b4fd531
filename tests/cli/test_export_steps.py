import json
import tracemalloc

import numpy as np
import pytest
from click.testing import CliRunner

from projectl import engine
from projectl.cli import main
from projectl.records import read_file, record_to_text
from tests.support.games import random_game
from tests.support.shared import REPO

sim = pytest.importorskip("projectl.sim")
steps = pytest.importorskip("projectl.records.steps")

FIXTURES = REPO / "tests/fixtures/records"
TURNS = FIXTURES / "v1-turns.json"


def export(*arguments, data=None):
    return CliRunner().invoke(main, ["export", *map(str, arguments)], input=data, catch_exceptions=False)


def load(path):
    with np.load(path) as arrays:
        return dict(arrays)


def check_game(replay, rows):
    """The rows' steps make up the record's actions, and each shows what the environments would."""
    before, at, outcome = replay.first, 0, engine.result(replay.state)
    for seat, action, after, _ in replay.steps:
        position, first = sim.from_state(before), at
        if action.type not in ("resign", "timeout"):
            while at == first or sim.in_action(position):
                seen = sim.observe(position, seat)
                assert np.array_equal(rows["observation"][at, : len(seen)], seen)
                assert not rows["observation"][at, len(seen) :].any()
                assert np.array_equal(np.flatnonzero(rows["mask"][at]), sim.legal(position, seat))
                assert rows["seat"][at] == seat
                sim.step(position, seat, rows["action"][at])
                at += 1
            assert np.array_equal(position, sim.from_state(after))
        before = after
    assert at == len(rows["action"])
    if outcome is None:
        assert np.isnan(rows["result"]).all()
    else:
        won = [len(outcome["winners"]) == 1 if seat in outcome["winners"] else -1 for seat in rows["seat"]]
        assert rows["result"].tolist() == won


def test_games_of_every_kind_share_one_file(tmp_path, monkeypatch):
    monkeypatch.setattr(steps, "_ROWS_PER_BLOCK", 50)
    games = [random_game(seed, leaving=0.03) for seed in range(12)]
    assert {"resign", "timeout"} <= {step.action.type for game in games for step in game.steps}
    records = [game.record() for game in games] + [games[0].record(0), games[1].record(5)]
    (typed := tmp_path / "random.plg").write_text("\n".join(map(record_to_text, records)))
    files = [*sorted(FIXTURES.iterdir()), typed]
    assert export(*files, "--steps", tmp_path / "s.npz").exit_code == 0
    arrays, replays = load(tmp_path / "s.npz"), [replay for file in files for replay in read_file(file)]
    assert arrays["observation"].shape[1] == sim.observation_size(max(len(replay.seats) for replay in replays))
    assert set(arrays["result"][~np.isnan(arrays["result"])]) == {-1, 0, 1}
    for game, replay in enumerate(replays, 1):
        check_game(replay, {name: array[arrays["game"] == game] for name, array in arrays.items()})


def test_the_arrays_have_their_types_even_without_a_row(tmp_path):
    record = random_game(0, players=2).record(0)
    assert export("-", "--steps", tmp_path / "s.npz", data=json.dumps(record)).exit_code == 0
    assert {name: (array.dtype.name, array.shape) for name, array in load(tmp_path / "s.npz").items()} == {
        "observation": ("int16", (0, sim.observation_size(1))),
        "mask": ("bool", (0, sim.ACTION_COUNT)),
        "action": ("int64", (0,)),
        "seat": ("int64", (0,)),
        "game": ("int64", (0,)),
        "result": ("float32", (0,)),
    }


def test_a_bad_record_is_left_out_and_the_games_match_the_tables(tmp_path):
    outputs = ("--steps", tmp_path / "s.npz", "--games", tmp_path / "g.csv")
    result = export("-", TURNS, *outputs, data="{}\n" + TURNS.read_text())
    assert result.exit_code == 1 and "Record 1" in result.stderr
    numbers = [int(line.partition(",")[0]) for line in (tmp_path / "g.csv").read_text().splitlines()[1:]]
    assert np.unique(load(tmp_path / "s.npz")["game"]).tolist() == numbers == [1, 2]


def test_a_failed_export_keeps_the_older_file_and_leaves_no_other(tmp_path):
    (older := tmp_path / "s.npz").write_text("older")
    assert export("-", "--steps", older, data="{}").exit_code == 1
    assert "twice" in export(older, "--steps", older).stderr
    assert "Cannot write" in export(TURNS, "--steps", tmp_path / "absent/s.npz").stderr
    assert list(tmp_path.iterdir()) == [older] and older.read_text() == "older"


def test_memory_does_not_grow_with_the_games(tmp_path):
    def peak(games):
        tracemalloc.start()
        try:
            export(*[TURNS] * games, "--steps", tmp_path / "s.npz")
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    export(TURNS, "--steps", tmp_path / "s.npz")
    assert peak(12) < 1.5 * peak(2)
