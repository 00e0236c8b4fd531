import gzip
import json
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
from click.testing import CliRunner

from projectl.cli import main
from projectl.records import read_record

BOTS = """
import os, random, sys, time
from projectl.bots import BUILT_IN

print("imported")

class Noisy(BUILT_IN["random"]):
    def choose(self, view, seat):
        if view["round"] == 1:
            print("thinking")
            os.write(1, b"deeply")
        self.random.seed(str([random.random(), *{"a", "b", "c", "d"}]))
        return super().choose(view, seat)

def failing(fault):
    class Failing(BUILT_IN["random"]):
        def choose(self, view, seat):
            return fault() if view["round"] == 2 and seat == 0 else super().choose(view, seat)
    return Failing

Raises = failing(lambda: int("\\x1b[2J"))
Illegal = failing(lambda: {"type": "take", "puzzle": "nothing"})
Silent = failing(lambda: None)
Exits = failing(lambda: sys.exit(3))
Dies = failing(lambda: os._exit(7))
Hangs = failing(lambda: time.sleep(600))
"""
SHORT = ("--rule", "max_rounds=3", "--seed", "1")


@pytest.fixture(autouse=True)
def in_a_folder_with_bots(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(BOTS)
    monkeypatch.chdir(tmp_path)


def arena(*arguments):
    return CliRunner().invoke(main, ["arena", "--jobs", "1", *arguments], catch_exceptions=False)


def report(*arguments):
    result = arena(*arguments, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def command(*arguments):
    return [sys.executable, "-m", "projectl", "arena", *arguments]


def test_the_games_do_not_depend_on_the_jobs_and_a_printing_bot_leaves_the_json_clean(tmp_path):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONHASHSEED"}
    standings = []
    for jobs, file in (("1", "one.jsonl"), ("2", "two.jsonl.gz")):
        arguments = command("mine:Noisy", "random", "--games", "11", "--json", "-j", jobs, "--records", file, *SHORT)
        done = subprocess.run(arguments, capture_output=True, text=True, check=True, env=environment)
        assert "thinking" in done.stderr
        standings.append([row | {"seconds_per_turn": None} for row in json.loads(done.stdout)["standings"]])
    assert standings[0] == standings[1]
    lines = (tmp_path / "one.jsonl").read_bytes()
    assert lines == gzip.decompress((tmp_path / "two.jsonl.gz").read_bytes())
    records = [json.loads(line) for line in lines.splitlines()]
    assert len(records) == 12 and all(read_record(record) for record in records)
    assert records[0]["deal"] == records[1]["deal"] != records[2]["deal"]
    assert records[0]["seats"] == records[1]["seats"][::-1]


def test_each_kind_of_fault_forfeits_that_game_alone_with_its_cause():
    causes = {
        "mine:Raises": "ValueError: invalid literal for int() with base 10: '\\x1b[2J' (mine.py, line 21)",
        "mine:Illegal": "illegal action: puzzle_not_available",
        "mine:Silent": "choose must return an action",
        "mine:Exits": "SystemExit: 3",
        "mine:Dies": "ended its process (exit code 7)",
        "mine:Hangs": "took more than 2 s",
    }
    result = report(*causes, "--mode", "turns", "--games", "6", "--turn-seconds", "2", "--records", "out", *SHORT)
    assert result["played"] == 6
    for row in result["standings"]:
        assert (row["games"], row["forfeits"]) == (6, 1)
        assert causes[row["name"]] in row["forfeit_causes"][0]["cause"]
    with open("out") as file:
        for record in map(json.loads, file):
            assert record["actions"][18] == {"seat": 0, "action": {"type": "resign"}}
            assert record["result"]["ranks"][0] == 6


def test_the_table_shows_the_standings_and_the_forfeits():
    lines = arena("mine.py:Exits", "random", "random", "--games", "3", *SHORT).stdout.splitlines()
    assert lines[0] == "3 games, 3 players, seed 1"
    assert sorted(line.split()[0] for line in lines[3:6]) == ["mine.py:Exits", "random-1", "random-2"]
    assert lines[-2] == "mine.py:Exits forfeited 1 game:"
    assert lines[-1].startswith("  1 x SystemExit: 3 (mine.py, line")


def test_sprt_stops_at_a_whole_deal_once_one_bot_is_clearly_stronger():
    result = report("random", "greedy", "--sprt", "--seed", "1", "--rule", "max_rounds=6")
    assert (result["status"], result["sprt"]) == ("finished", {"stronger": "greedy"})
    assert result["played"] in range(18, 60, 2)


def test_no_game_is_lost_when_a_process_is_replaced_for_its_age():
    result = report("random", "random", "--games", "520", "--rule", "max_rounds=1")
    assert [(row["games"], row["forfeits"]) for row in result["standings"]] == [(520, 0)] * 2


def test_a_bot_file_may_be_named_like_a_standard_module(tmp_path):
    (tmp_path / "random.py").write_text(BOTS)
    assert report("random.py:Noisy", "--games", "1", *SHORT)["standings"][0]["forfeits"] == 0


def test_a_difficulty_makes_it_solo():
    result = report("random", "random", "--difficulty", "hard", "--preset", "quick", "--games", "3", *SHORT)
    assert (result["mode"], result["difficulty"], result["rules"]["upgrade"]) == ("solo", "hard", "next")
    assert [row["games"] for row in result["standings"]] == [2, 2]


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_ctrl_c_prints_what_was_played_and_leaves_whole_records_and_no_process(tmp_path):
    arguments = command("random", "random", "--games", "1000000", "--json", "--records", "out", *SHORT)
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True) as run:
        while run.poll() is None and not (tmp_path / "out").exists():
            time.sleep(0.05)
        children = psutil.Process(run.pid).children()
        os.killpg(run.pid, signal.SIGINT)
        output, errors = run.communicate(timeout=60)
    result = json.loads(output)
    assert (run.returncode, errors, result["status"]) == (130, b"", "interrupted")
    assert result["played"] == len([json.loads(line) for line in (tmp_path / "out").read_text().splitlines()]) > 0
    _, alive = psutil.wait_procs(children, timeout=0.1)
    assert all(child.status() == psutil.STATUS_ZOMBIE for child in alive)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("random gredy", "'gredy' is no bot"),
        ("random --players 2", "at least 2 bots"),
        ("random random --rule colour=red", "is no option"),
        ("random random --rule may_pass=2", "true or false"),
        ("random random --mode line_clear", "5 or 6"),
        ("random random random --sprt", "two bots"),
        ("random random --records nowhere/out", "folder does not exist"),
    ],
)
def test_bad_input_gets_one_line_and_spares_an_older_record_file(arguments, cause, tmp_path):
    (tmp_path / "out").write_text("older")
    result = arena("--records", "out", *arguments.split())
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr and result.stderr.count("\n") == 1
    assert (tmp_path / "out").read_text() == "older"
