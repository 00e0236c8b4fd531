"""Whole games between bots."""

import gzip
import json
import os
import subprocess
import sys
from contextlib import suppress
from itertools import islice
from pathlib import Path

import psutil
from click.testing import CliRunner

from projectl import engine
from projectl.bots import BUILT_IN, play_turn
from projectl.cli import main

SHORT = ("--rule", "max_rounds=3", "--seed", "1")


def turns_of(bots, state, seed="bots"):
    """Each turn to the end of the game: the position before it, the seat and its steps."""
    while not state.is_over:
        seat = state.to_act[-1]
        steps = play_turn(bots[seat], state, seat, seed)
        yield state, seat, steps
        _, state, _ = steps[-1]


def result_of(bots, deal, **choices):
    *_, (_, _, steps) = turns_of(bots, engine.new_game(len(bots), seed=deal, **choices), f"bots {deal}")
    return engine.result(steps[-1][1])


def wins(bot, rival, games):
    """The games that the bot wins alone, taking each seat in turn."""
    lineups = [[bot, rival], [rival, bot]]
    return sum(result_of(lineups[game % 2], game // 2)["winners"] == [game % 2] for game in range(games))


def arena(*arguments):
    return CliRunner().invoke(main, ["arena", "--jobs", "1", *arguments], catch_exceptions=False)


def report(*arguments):
    result = arena(*arguments, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def arena_command(*arguments):
    return [sys.executable, "-m", "projectl", "arena", *arguments]


def records_in(path):
    data = Path(path).read_bytes()
    return [json.loads(line) for line in (gzip.decompress(data) if str(path).endswith(".gz") else data).splitlines()]


def is_alive(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False


def turns_in_two_processes(name, count, *arguments):
    """A built-in bot's first turns against itself: in a new process with another hash seed, and in this one."""
    script = f"""
from projectl import engine
from projectl.bots import BUILT_IN, play_turn
state = engine.new_game(2, seed=7)
for _ in range({count}):
    steps = play_turn(BUILT_IN[{name!r}](*{arguments!r}), state, state.to_act[0], "bots")
    state = steps[-1][1]
    print([action for action, _, _ in steps])
"""
    env = os.environ | {"PYTHONHASHSEED": "12345"}
    printed = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, text=True, check=True).stdout
    turns = islice(turns_of([BUILT_IN[name](*arguments)] * 2, engine.new_game(2, seed=7)), count)
    return printed.splitlines(), [str([action for action, _, _ in steps]) for _, _, steps in turns]
