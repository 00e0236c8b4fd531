import signal
import subprocess
import sys
from itertools import count, islice
from random import Random

import numpy as np
import pytest
from click.testing import CliRunner

from projectl import search
from projectl.bots.champion import ChampionBot
from projectl.cli import main
from projectl.search.training import calibration, generations
from projectl.search.weights import shipped_weights
from tests.support.matches import wins

pytestmark = pytest.mark.timeout(900)  # The first test may have to compile.


def test_from_nothing_a_few_generations_beat_the_first():
    first, _, _, later = islice(generations.train(None, lambda: 0, 1, Random(0)), 4)
    assert wins(ChampionBot(1, weights=later.weights), ChampionBot(1, weights=first.weights), 20) >= 14


def test_spreads_that_are_far_too_wide_are_narrowed():
    wide, games = shipped_weights()._replace(spreads=np.full((3, 10), 6.0)), count()
    spreads = calibration.fit_spreads(wide, lambda: next(games) == 200, 1, Random(0)).spreads
    assert spreads[1, :5].max() < 2 and (np.diff(spreads) >= 0).all()


def test_the_command_is_stopped_and_resumed(tmp_path):
    out = str(tmp_path / "weights.npz")
    command = [sys.executable, "-m", "projectl", "train", "--out", out, "--jobs", "2"]
    with subprocess.Popen([*command, "--from", "champion"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as training:
        assert any(b"games, error" in line for line in training.stderr)
        training.send_signal(signal.SIGINT)
        assert training.stdout.read().startswith(b"Stopped after")
    stopped = search.load_weights(out)
    result = subprocess.run([*command, "--from", out, "--minutes", "0.001"], capture_output=True, check=True)
    assert (training.returncode, result.stdout[:14]) == (0, b"Finished after")
    changes = np.abs(search.load_weights(out).first.astype(int) - stopped.first)
    assert changes.max() < 20 < np.abs(stopped.first).max()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--out", "kept.npz"], "'kept.npz' exists"),
        (["--out", "kept.npz", "--from", "champion"], "'kept.npz' exists"),
        (["--out", "."], "a plain file"),
        (["--out", "no/such/folder.npz"], "Cannot write"),
        (["--out", "new.npz", "--from", "kept.npz"], "is damaged"),
        (["--out", "new.npz", "--minutes", "nan"], "--minutes must be above 0"),
    ],
)
def test_the_command_refuses_before_it_trains(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "kept.npz").write_text("kept")
    result = CliRunner().invoke(main, ["train", *arguments])
    assert result.exit_code and message in result.stderr
    assert [each.read_text() for each in tmp_path.iterdir()] == ["kept"]
