"""Each bot has its own code and state, and nothing that it starts outlives the match."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.support.matches import SHORT, arena_command, is_alive, records_in, report

VERSIONED = """
import strategy
from projectl.bots import BUILT_IN

class Mine(BUILT_IN["random"]):
    def __init__(self):
        strategy.games += 1

    def choose(self, view, seat):
        from parts import late
        return super().choose(view, seat), f"{strategy.VERSION} {late.VERSION} {strategy.games}"
"""
POOLED = """
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from projectl.bots import BUILT_IN

def double(number):
    return 2 * number

class Parallel(BUILT_IN["greedy"]):
    def __init__(self, method):
        with ProcessPoolExecutor(1, multiprocessing.get_context(method)) as pool:
            assert list(pool.map(double, [1, 2])) == [2, 4]
"""
WRAPPER = """
import os, subprocess, time
from projectl.bots import BUILT_IN

class Wrapper(BUILT_IN["random"]):
    def __init__(self, then):
        child = subprocess.Popen(["sleep", "600"])
        daemon = subprocess.check_output("sleep 600 >/dev/null & echo $!", shell=True, start_new_session=True)
        with open("draft", "w") as file:
            print(os.getpid(), child.pid, int(daemon), file=file)
        os.rename("draft", "pids")
        if then == "hang":
            child.wait()
        if then == "die":
            os._exit(1)
"""


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("flags", [[], ["--debug"]])
def test_each_bot_has_its_own_helpers_and_their_state(flags):
    for folder in (".", "old", "new"):
        Path(folder, "parts").mkdir(parents=True)
        Path(folder, "bot.py").write_text(VERSIONED)
        Path(folder, "strategy.py").write_text(f"VERSION, games = {folder!r}, 0")
        Path(folder, "parts", "late.py").write_text(f"VERSION = {folder!r}")
    bots = ("bot:Mine,name=a", "old/bot.py:Mine,name=b", "new/bot.py:Mine,name=c", "new/bot.py:Mine,name=d")
    command = arena_command(*bots, "--only-game", "1", "--records", "out", *flags, *SHORT)
    subprocess.run(command, check=True, capture_output=True)
    (record,) = records_in("out")
    said = {(record["seats"][move["seat"]]["name"], move["comment"]) for move in record["actions"]}
    assert said == {("a", ". . 1"), ("b", "old old 1"), ("c", "new new 1"), ("d", "new new 1")}


@pytest.mark.parametrize(
    ("file", "method"), [("parallel.py", "fork"), ("my-bot.py", "spawn"), ("random.py", "spawn"), ("v1.2.py", "spawn")]
)
def test_a_bot_may_use_a_process_pool(file, method):
    Path(file).write_text(POOLED)
    (row,) = report(f"{file}:Parallel,method={method}", "--games", "1", *SHORT)["standings"]
    assert row["forfeit_causes"] == []


def started():
    return list(map(int, Path("pids").read_text().split()))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can find a process that has left its group")
@pytest.mark.parametrize("then", ["play", "die", "hang", "be killed"])
def test_what_a_bot_starts_ends_with_the_match(then):
    Path("wrapper.py").write_text(WRAPPER)
    seconds = "3" if then == "hang" else "600"
    bot = f"wrapper.py:Wrapper,then={'hang' if then == 'be killed' else then}"
    command = arena_command(bot, "--games", "1", "--turn-seconds", seconds, *SHORT)
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, start_new_session=True) as run:
        if then == "be killed":
            while run.poll() is None and not Path("pids").exists():
                time.sleep(0.02)
            assert all(map(is_alive, started()))
            os.killpg(run.pid, signal.SIGKILL)
    deadline = time.monotonic() + 30
    while any(map(is_alive, started())) and time.monotonic() < deadline:
        time.sleep(0.02)
    assert len(started()) == 3 and not any(map(is_alive, started()))


SLOW_TO_BEGIN = """
import os, time
from projectl.bots import BUILT_IN

class Slow(BUILT_IN["random"]):
    def __init__(self):
        open("asked", "w").close()
        while not os.path.exists("suspended"):
            time.sleep(0.01)

    def choose(self, view, seat):
        time.sleep(0.06)
        return super().choose(view, seat)
"""


def test_time_spent_suspended_is_not_held_against_a_bot():
    Path("slow.py").write_text(SLOW_TO_BEGIN)
    command = arena_command("slow.py:Slow", "--games", "1", "--turn-seconds", "3", "--rule", "max_rounds=1", "--json")
    with subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True) as run:
        while run.poll() is None and not Path("asked").exists():
            time.sleep(0.02)
        os.killpg(run.pid, signal.SIGSTOP)
        Path("suspended").touch()
        time.sleep(3.5)
        os.killpg(run.pid, signal.SIGCONT)
        assert json.load(run.stdout)["standings"][0]["forfeit_causes"] == []
