"""Finished games survive any end of a match, and `--resume` reaches the result of an unbroken one."""

import gzip
import json
import os
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support.matches import SHORT, arena, arena_command, records_in, report

BOT = """
import contextlib, os, time
from projectl.bots import BUILT_IN

class Flaky(BUILT_IN["greedy"]):
    def choose(self, view, seat):
        with contextlib.suppress(FileNotFoundError):
            os.remove("stall once")
            time.sleep(600)
        if self.random.random() < 0.03:
            raise ValueError("bad luck")
        return super().choose(view, seat)
"""
MATCH = ("flaky.py:Flaky", "random", "--games", "16", "--rule", "max_rounds=3")


@pytest.fixture(autouse=True)
def in_a_folder_with_a_bot(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("flaky.py").write_text(BOT)


def untimed(result):
    return result | {"standings": [row | {"seconds_per_turn": None} for row in result["standings"]]}


def saved_games(file):
    with suppress(OSError, EOFError, ValueError):
        return len(records_in(file))
    return 0


@pytest.mark.parametrize(
    ("ending", "file"), [(signal.SIGKILL, "out.jsonl.gz"), (signal.SIGHUP, "out.jsonl.gz"), (signal.SIGTERM, "out")]
)
def test_games_that_ended_behind_a_slow_one_survive_and_the_match_resumes(ending, file):
    whole = report(*MATCH, "--seed", "1", "--records", "whole")
    assert any(row["forfeits"] for row in whole["standings"])
    Path("stall once").touch()
    with subprocess.Popen(
        arena_command(*MATCH, "--seed", "1", "--jobs", "2", "--records", file, "--turn-seconds", "600"),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    ) as run:
        while run.poll() is None and saved_games(file) < 15:
            time.sleep(0.05)
        os.killpg(run.pid, ending)
    assert (run.returncode, saved_games(file)) == (-9 if ending == signal.SIGKILL else 130, 15)
    assert untimed(report(*MATCH, "--records", file, "--resume")) == untimed(whole)
    assert records_in(file) == records_in("whole")


QUICK = ("greedy", "random", "--games", "6", *SHORT)


@pytest.mark.parametrize(
    ("file", "damage"),
    [
        ("out", lambda data: data[:-40]),
        ("out", lambda data: data[:-1]),
        ("out", lambda data: b"\xef\xbb\xbf" + b"\r\n\r\n".join(data.splitlines()[:3])),
        ("out", lambda data: b""),
        ("out.gz", lambda data: gzip.compress(data)[:-200]),
    ],
)
def test_a_file_that_was_cut_off_or_saved_again_resumes(file, damage):
    whole = report(*QUICK, "--records", "whole")
    Path(file).write_bytes(damage(Path("whole").read_bytes()))
    assert untimed(report(*QUICK, "--records", file, "--resume")) == untimed(whole)
    assert records_in(file) == records_in("whole")


def test_a_file_of_the_first_release_resumes_with_its_seed():
    whole = report(*QUICK, "--records", "whole")
    untagged = [{name: value for name, value in record.items() if name != "tags"} for record in records_in("whole")]
    Path("out").write_text("".join(json.dumps(record) + "\n" for record in untagged[:3]))
    assert "Give it with --seed" in arena(*QUICK[:-2], "--records", "out", "--resume").stderr
    assert untimed(report(*QUICK, "--records", "out", "--resume")) == untimed(whole)


def test_a_sequential_test_resumes_to_the_same_verdict_and_file():
    match = ("random", "greedy", "--sprt", "--seed", "1", "--rule", "max_rounds=6", "--jobs", "2")
    whole = report(*match, "--records", "whole")
    lines = Path("whole").read_bytes().splitlines(keepends=True)
    assert len(lines) == whole["played"]
    Path("out").write_bytes(b"".join(lines[:5] + lines[7:]))
    for _ in range(2):
        assert untimed(report(*match, "--records", "out", "--resume")) == untimed(whole)
        assert records_in("out") == records_in("whole")


def test_another_match_is_refused_and_its_file_left_alone():
    match = ["expert,budget=0.1,name=a", "random", "--games", "4", "--rule", "max_rounds=1", "--records", "out"]
    report(*match, "--seed", "1")
    before = Path("out").read_bytes()
    for changed, cause in [
        ([*match, "--seed", "2"], "another seed"),
        ([*match, "--rule", "may_pass=true"], "other rules"),
        ([*match, "--games", "2"], "the match has only 2"),
        (["expert,budget=0.2,name=a", *match[1:]], "other bots or parameters"),
    ]:
        result = arena(*changed, "--resume")
        assert (result.exit_code, result.stdout) == (1, "") and cause in result.stderr
        assert Path("out").read_bytes() == before


def test_records_go_through_a_pipe_in_order():
    done = subprocess.run(arena_command(*QUICK, "-j", "2", "--records", "/dev/stderr"), capture_output=True, check=True)
    assert [json.loads(line)["tags"]["match_game"] for line in done.stderr.splitlines()] == list("123456")
