"""What the line protocol of `cmd:` bots costs the arena."""

import shlex
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from statistics import median

from projectl.bots import BUILT_IN, play_turn
from projectl.bots.running.drivers import NO_LIMIT, Driver, InProcessDriver, open_driver
from projectl.engine import Resign, View, new_game, public_view

from .figures import Figure, Size
from .rounds import take_turns

# The answer is a usual one in size, and is not played: the positions come from greedy's games.
_PROGRAM = """
import sys
for line in sys.stdin:
    if line.startswith('{"type":"choose"'):
        print('{"type": "place", "puzzle": "W24", "piece": "2", "cells": [[1, 2], [2, 2]]}', flush=True)
"""


class _Instant:
    def choose(self, view: View, seat: int) -> Resign:
        return Resign()


def protocol(size: Size) -> Iterator[Figure]:
    views = [view for seed in range(size.games) for view in _positions(seed)]
    command = "cmd:" + shlex.join([sys.executable, "-S", "-c", _PROGRAM])
    with closing(open_driver(command, NO_LIMIT)) as program:
        sides = [partial(_cpu_seconds, driver, views) for driver in (program, InProcessDriver(_Instant))]
        piped, direct = take_turns(sides, size.rounds, size.seconds / 5)
    added = median(one - other for one, other in zip(piped, direct, strict=True))
    yield Figure("The arena's CPU that a cmd: bot adds to an action", 1000 * added, "ms", at_most=0.5)


def _positions(seed: int) -> Iterator[View]:
    greedy, state = BUILT_IN["greedy"](), new_game(2, seed=seed)
    while not state.is_over:
        for _, after, _ in play_turn(greedy, state, state.to_act[0], "protocol"):
            yield public_view(state)
            state = after


def _cpu_seconds(driver: Driver, views: list[View]) -> float:
    """For an action, in all threads of this process, the kernel's share included."""
    began = time.process_time()
    for view in views:
        driver.choose(view, view["to_act"][0], "protocol")
    return (time.process_time() - began) / len(views)


BENCHMARKS = {"protocol": protocol}
