import gzip
import json
import os
import re
import signal
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest

from projectl.records import read_record
from tests.support.matches import SHORT, arena, arena_command, records_in, report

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
            is_time = (view["round"], seat, view["players"][0]["actions_left"]) == (2, 0, 2)
            return fault() if is_time else super().choose(view, seat)
    return Failing

Raises = failing(lambda: int("\\x1b[2J"))
Illegal = failing(lambda: {"type": "take", "puzzle": "nothing"})
Silent = failing(lambda: None)
Exits = failing(lambda: sys.exit(3))
Dies = failing(lambda: os._exit(7))
Hangs = failing(lambda: time.sleep(600))
"""


@pytest.fixture(autouse=True)
def in_a_folder_with_bots(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(BOTS)
    monkeypatch.chdir(tmp_path)


def test_the_games_do_not_depend_on_the_jobs_and_a_printing_bot_leaves_the_json_clean(tmp_path):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONHASHSEED"}
    standings = []
    for jobs, file in (("1", "one.jsonl"), ("2", "two.jsonl.gz")):
        arguments = arena_command(
            "mine:Noisy", "random", "--games", "11", "--json", "-j", jobs, "--records", file, *SHORT
        )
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
        "mine:Raises": "ValueError: invalid literal for int() with base 10: '\\x1b[2J' (mine.py, line 22)",
        "mine:Illegal": "illegal action: puzzle_not_available",
        "mine:Silent": "choose must return an action",
        "mine:Exits": "SystemExit: 3",
        "mine:Dies": "ended its process (exit code 7)",
        "mine:Hangs": "took more than 3 s",
    }
    result = report(*causes, "--mode", "turns", "--games", "6", "--turn-seconds", "3", "--records", "out", *SHORT)
    assert result["played"] == 6
    for row in result["standings"]:
        assert (row["games"], row["forfeits"]) == (6, 1)
        assert causes[row["name"]] in row["forfeit_causes"][0]["cause"]
    tracebacks = {}
    for record in records_in("out"):
        name, failure = record["seats"][0]["name"], record["actions"][19]
        assert read_record(record).at(19).players[0].actions_left == 2
        assert (failure["seat"], failure["action"], record["result"]["ranks"][0]) == (0, {"type": "resign"}, 6)
        assert causes[name] in record["tags"]["forfeit_seat_0"] and causes[name] in failure["comment"]
        assert record["tags"]["match_seed"] == "1" and record["tags"]["bot_seed"]
        tracebacks[name] = failure["comment"]
    assert re.search(r'mine.py", line 19, in choose.*line 22, in <lambda>', tracebacks["mine:Raises"], re.DOTALL)
    assert 'mine.py", line 27 in <lambda>' in tracebacks["mine:Hangs"]


def test_the_table_shows_the_standings_and_the_forfeits():
    result = arena("mine.py:Exits", "random", "random", "--games", "3", *SHORT)
    assert re.search(r"Traceback.*SystemExit: 3.*add --seed 1 --only-game \d --debug", result.stderr, re.DOTALL)
    lines = result.stdout.splitlines()
    assert lines[0] == "3 games, 3 players, seed 1"
    assert sorted(line.split()[0] for line in lines[3:6]) == ["mine.py:Exits", "random-1", "random-2"]
    assert lines[-2] == "mine.py:Exits forfeited 1 game:"
    assert lines[-1].startswith("  1 x SystemExit: 3 (mine.py, line")


def test_sprt_stops_at_a_whole_deal_once_one_bot_is_clearly_stronger():
    result = report("random", "greedy", "--sprt", "--seed", "1", "--rule", "max_rounds=6")
    assert (result["status"], result["sprt"]) == ("finished", {"stronger": "greedy"})
    assert result["played"] in range(18, 60, 2)


@pytest.mark.parametrize(
    ("match", "verdict"),
    [
        ("greedy random --sprt-bounds 0,200", "passed: greedy is stronger than random."),
        ("random greedy --sprt-bounds -200,0", "failed: random is weaker than greedy."),
        ("greedy greedy --sprt-bounds -200,0", "passed: greedy-1 is no worse than greedy-2, to within 200 Elo."),
        ("greedy greedy --sprt --sprt-bounds 0,200", "failed: greedy-1 is not 200 Elo stronger than greedy-2."),
        ("greedy random --sprt-bounds 0,20 --games 2", "no verdict yet between +0 and +20 Elo."),
    ],
)
def test_a_test_with_bounds_says_what_it_has_shown(match, verdict):
    result = arena(*match.split(), *SHORT)
    assert result.exit_code == 0 and result.stdout.endswith(f"{verdict}\n")


@pytest.mark.parametrize(
    ("flag", "value", "cause"),
    [
        ("--sprt-bounds", "20", "is not two numbers"),
        ("--sprt-bounds", "0,x", "is not two numbers"),
        ("--sprt-bounds", "5,5", "less than the second"),
        ("--sprt-bounds", "nan,5", "from -1000 to 1000"),
        ("--sprt-bounds", "0,1e9", "from -1000 to 1000"),
        ("--start-seconds", "nan", "not a number"),
    ],
)
def test_a_bad_number_is_refused_with_its_cause(flag, value, cause):
    result = arena("random", "random", flag, value)
    assert result.exit_code == 2 and flag in result.stderr and cause in result.stderr


def test_bots_that_play_alike_are_told_that_their_games_were_repeats():
    lines = arena("greedy", "greedy", "--games", "4", *SHORT).stdout.splitlines()
    assert [line.split()[-1] for line in lines[3:5]] == ["repeats"] * 2
    assert lines[-1].startswith("The games of each deal were repeats")
    mixed = arena("greedy", "greedy", "random", "--players", "2", "--games", "6", *SHORT).stdout
    assert mixed.count("repeats") == 1 and "On 1 of 3 deals the games were repeats" in mixed


def test_no_game_is_lost_when_a_process_is_replaced_for_its_age():
    result = report("random", "random", "--games", "520", "--rule", "max_rounds=1")
    assert [(row["games"], row["forfeits"]) for row in result["standings"]] == [(520, 0)] * 2


def test_a_bot_file_may_be_named_like_a_standard_module(tmp_path):
    (tmp_path / "random.py").write_text(BOTS)
    assert report("random.py:Noisy", "--games", "1", *SHORT)["standings"][0]["forfeits"] == 0


def test_a_game_played_again_is_the_game_of_the_match_and_a_debugger_stops_in_it(tmp_path):
    (tmp_path / "stops.py").write_text(
        "import os, mine\n"
        "class Stops(mine.Noisy):\n"
        "    def __init__(self, secret=0):\n"
        "        if os.environ.get('STOP'): breakpoint()\n"
    )
    match = ("stops.py:Stops,secret=6", "mine:Noisy", "--games", "4", *SHORT)
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    run = partial(subprocess.run, capture_output=True, text=True, check=True, env=environment)
    run(arena_command(*match, "-j", "1", "--records", "all"))
    again = arena_command(*match, "--only-game", "3")
    run([*again, "--records", "plain"])
    debugged = run([*again, "--debug", "--records", "one"], input="p secret * 7\nc\n", env=environment | {"STOP": "1"})
    assert "(Pdb) 42" in debugged.stdout and "1 game, 2 players" in debugged.stdout
    assert records_in("one") == records_in("plain") == records_in("all")[2:3]
    assert "leaves 'all' as it is" in run([*again, "--records", "all"]).stderr
    assert len(records_in("all")) == 4


def test_two_settings_of_one_class_meet_and_their_comments_reach_the_record(tmp_path):
    (tmp_path / "talker.py").write_text(
        "from projectl.bots import BUILT_IN\n"
        "class Talker(BUILT_IN['random']):\n"
        "    def __init__(self, says): self.says = says\n"
        "    def choose(self, view, seat): return super().choose(view, seat), self.says\n"
    )
    bots = ("talker.py:Talker,says=yes,name=ann", r'talker.py:Talker,says="no,\u001b"', "expert,budget=0.2,name=hasty")
    result = report(*bots, "--games", "3", "--records", "out", *SHORT)
    assert {row["name"]: row["bot"] for row in result["standings"]} == {
        "ann": bots[0],
        bots[1]: bots[1],
        "hasty": bots[2],
    }
    record = records_in("out")[0]
    comments = {record["seats"][move["seat"]]["name"]: move.get("comment") for move in record["actions"]}
    assert comments == {"ann": "yes", bots[1]: r"no,\x1b", "hasty": None}
    assert read_record(record).seats[0].bot is None


def test_a_difficulty_makes_it_solo():
    result = report("random", "random", "--difficulty", "hard", "--preset", "quick", "--games", "3", *SHORT)
    assert (result["mode"], result["difficulty"], result["rules"]["upgrade"]) == ("solo", "hard", "next")
    assert [row["games"] for row in result["standings"]] == [2, 2]


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_ctrl_c_prints_what_was_played_and_leaves_whole_records_and_no_process(tmp_path):
    arguments = arena_command("random", "random", "--games", "1000000", "--json", "--records", "out", *SHORT)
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
        ("random mine:Absent", "has no class Absent"),
        ("random mine:Noisy,depth=2", "has no parameter depth"),
        ("random expert,budget=lots", "budget must be a number"),
        ("random cmd:", "is no command"),
        ("random random --debug", "--only-game N"),
        ("random random --only-game 5 --games 4 --seed 1", "the match has 4"),
        ("random random --resume --seed 1", "Cannot resume from record 1"),
        ("random --players 2", "at least 2 bots"),
        ("random random --rule colour=red", "is no option"),
        ("random random --rule may_pass=2", "true or false"),
        ("random random --mode line_clear", "5 or 6"),
        ("random random random --sprt", "two bots"),
        ("random --sprt-bounds 0,20", "--sprt-bounds compares two bots"),
        ("random random --records nowhere/out", "folder does not exist"),
    ],
)
def test_bad_input_gets_one_line_and_spares_an_older_record_file(arguments, cause, tmp_path):
    (tmp_path / "out").write_text("older")
    result = arena("--records", "out", *arguments.split())
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr and result.stderr.count("\n") == 1
    assert (tmp_path / "out").read_text() == "older"
