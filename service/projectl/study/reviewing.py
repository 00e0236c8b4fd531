"""Reviewing a stream of games on several cores, with only a few of them in memory."""

import multiprocessing
import signal
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import ExitStack
from typing import NamedTuple

import orjson

from .. import analysis
from ..compute.processes import end_with_parent
from ..records import Replay
from . import cache
from .findings import Findings, examine

_GAMES_AHEAD_FOR_EACH_JOB = 4


class Seated(NamedTuple):
    """A seat of a game, and where its record is."""

    file: str
    number: int
    replay: Replay
    seat: int


def reviewed(games: Iterable[Seated], level: int, jobs: int) -> Iterator[tuple[Seated, Findings]]:
    """In their order."""
    waiting, under_way = deque[tuple[Seated, str, Future[Findings] | Findings]](), dict[str, Future[Findings]]()

    def first() -> tuple[Seated, Findings]:
        game, key, found = waiting.popleft()
        under_way.pop(key, None)
        return game, found.result() if isinstance(found, Future) else found

    with ExitStack() as stack:
        pool = None
        for game in games:
            key = cache.game_key(game.replay, game.seat, level)
            if (found := under_way.get(key) or cache.load(key)) is None:
                pool = pool or _start_pool(jobs, stack)
                record = orjson.dumps(game.replay.record())
                found = under_way[key] = pool.submit(_examine_and_save, key, record, game.seat, level)
            waiting.append((game, key, found))
            if len(waiting) >= _GAMES_AHEAD_FOR_EACH_JOB * jobs:
                yield first()
        while waiting:
            yield first()


def _start_pool(jobs: int, stack: ExitStack) -> ProcessPoolExecutor:
    analysis.warm_up()  # Once here, or each worker would wait for the compiler.
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _prepare_worker)
    stack.callback(pool.shutdown, cancel_futures=True)
    return pool


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # It finishes its game, which the next run then finds.
    end_with_parent()


def _examine_and_save(key: str, record: bytes, seat: int, level: int) -> Findings:
    findings = examine(record, seat, level)
    cache.save(key, findings)
    return findings
