"""Whole games between bots."""

import gzip
import json
import sys
from contextlib import suppress
from pathlib import Path

import psutil
from click.testing import CliRunner

from projectl import engine
from projectl.bots import play_turn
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
