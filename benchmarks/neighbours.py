"""What one client at its limits does to another's actions, for every operation in the OpenAPI document.

`PROJECTL_BENCH_OPERATIONS=act,undo` runs only some.
"""

import multiprocessing
import os
import random
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain, count
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter, sleep

import psutil

from projectl.settings import Settings
from projectl.store import Store
from tests.support.processes import Serve

from .costly_requests import LOADS, Load
from .figures import Failed, Figure, Size
from .games import endless_play
from .heavy_client import OPERATIONS, HeavyClient, Refused, Stopped
from .large_data import LargeData
from .servers import Servers, family, port_of
from .wire import Connection

_CONNECTIONS = 12  # More than a client may have under way.
_ACTIONS_IN_A_ROW = 3
_REST_SECONDS = 0.004, 0.024
_MOST_MEDIAN, _MOST_P99 = 1.5, 5
_REST_AFTER_A_REFUSAL_SECONDS = 0.02
_LONGEST_SECONDS = 300
_LOWEST_PRIORITY = 19

# Each is a new client with its whole allowance. They are reserved for documentation, and appear only in a header.
_addresses = (f"2001:db8:{number:x}::1" for number in count())


def neighbours(size: Size) -> Iterator[Figure]:
    if missing := OPERATIONS.keys() - LOADS.keys():
        raise Failed(f"These operations have no costly request yet: {', '.join(sorted(missing))}.")
    chosen = os.environ.get("PROJECTL_BENCH_OPERATIONS", ",".join(OPERATIONS)).split(",")
    ratios = {}
    # A small run only shows that the loads work side by side, and on a busy machine a low priority would starve it.
    server_nice, client_nice, connections = (0, 0, 3) if size.scale < 1 else (10, _LOWEST_PRIORITY, _CONNECTIONS)
    with Servers() as servers, _cores_awake():
        redis = servers.redis()
        apis = [servers.api(each, 1, 0, "--trusted-proxies", 1) for each in (redis, servers.redis())]
        _share_one_core(apis, server_nice)
        data = LargeData(port_of(apis[0]), Store(Settings(redis.url)), size.scale)
        for operation in chosen:
            # A short run's p99 rests on two or three actions, so a long one settles a miss.
            for seconds in (size.seconds / 4, size.seconds):
                load = LOADS[operation](data)
                with _heavy_client(port_of(apis[0]), operation, load, client_nice, connections) as has_got_through:
                    busy, quiet = _action_times(list(map(servers.connect, apis)), size.games, seconds, has_got_through)
                middle, p99 = ratios[operation] = _ratio(median, busy, quiet), _ratio(_p99, busy, quiet)
                print(f"{operation:24} median {middle:.2f}x, p99 {p99:.2f}x", file=sys.stderr)
                if size.scale < 1 or (middle <= _MOST_MEDIAN and p99 <= _MOST_P99):
                    break
    medians, p99s = zip(*ratios.values(), strict=True)
    yield Figure("Operations", len(ratios))
    yield Figure("Another's median action, beside the worst", max(medians), "x", at_most=_MOST_MEDIAN)
    yield Figure("Its p99, beside the worst", max(p99s), "x", at_most=_MOST_P99)
    yield Figure("Its median, beside a typical one", median(medians), "x")
    yield Figure("Its p99, beside a typical one", median(p99s), "x")


def _action_times(
    connections: list[Connection], games: int, seconds: float, may_end: Callable[[], bool]
) -> list[list[float]]:
    """The same actions on each server in turn, so that the machine's changing speed favours neither.

    The client rests after every few. One that did not would take most of its samples while all is well. The rests and
    the order are random, or the loop would fall into step with the machine's own periodic stalls.
    """
    sides = [(each, endless_play(each, 0, games, None), list[float]()) for each in connections]
    began, header = perf_counter(), f"\r\nX-Forwarded-For: {next(_addresses)}\r\n".encode()
    while perf_counter() < began + seconds or len(sides[0][2]) < 2 * _ACTIONS_IN_A_ROW or not may_end():
        if perf_counter() > began + _LONGEST_SECONDS:
            raise Failed("The heavy client's request never got through.")
        for connection, actions, latencies in random.sample(sides, len(sides)):
            for _ in range(_ACTIONS_IN_A_ROW):
                connection.exchange(next(actions).replace(b"\r\n", header, 1))
                latencies.append(perf_counter() - connection.sent_at)
            sleep(random.uniform(*_REST_SECONDS))
    return [latencies for _, _, latencies in sides]


def _share_one_core(apis: list[Serve], nice: int) -> None:
    """Or the ratios would depend on which server the system happens to put beside the client.

    The busy server gives way to its twin, which it would otherwise slow down too.
    """
    for process in family(apis[0]):
        _lower_priority(process, nice)
    if sys.platform == "linux":
        for process in chain.from_iterable(map(family, apis)):
            process.cpu_affinity([max(os.sched_getaffinity(0))])


@contextmanager
def _cores_awake() -> Iterator[None]:
    """A core that sleeps is slow to wake. Actions would take longer on the quiet server, and flatter the ratios."""

    def spin() -> None:
        if sys.platform == "linux":
            _take_priority(_LOWEST_PRIORITY)
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
            parent = os.getppid()
            while os.getppid() == parent:
                os.sched_yield()

    spinners = [multiprocessing.get_context("fork").Process(target=spin) for _ in range(os.cpu_count() or 1)]
    for spinner in spinners:
        spinner.start()
    try:
        yield
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.join()


def _take_priority(nice: int) -> None:
    os.setsid()
    _lower_priority(psutil.Process(), nice)


def _lower_priority(process: psutil.Process, steps: int) -> None:
    """Linux may share the processor out by session first, and each server has a session of its own."""
    process.nice(process.nice() + steps)
    if (session := Path(f"/proc/{process.pid}/autogroup")).exists():
        session.write_text(str(steps))


def _ratio(statistic: Callable[[list[float]], float], busy: list[float], quiet: list[float]) -> float:
    """The worse of two: for first actions after a rest, and for the last, which find the processor's caches warm."""
    places = (0, _ACTIONS_IN_A_ROW - 1)
    return max(statistic(busy[at::_ACTIONS_IN_A_ROW]) / statistic(quiet[at::_ACTIONS_IN_A_ROW]) for at in places)


def _p99(latencies: list[float]) -> float:
    return quantiles(latencies, n=100, method="inclusive")[98]


@contextmanager
def _heavy_client(port: int, operation: str, load: Load, nice: int, connections: int) -> Iterator[Callable[[], bool]]:
    """It stands for another machine, so it has a process of its own with a low priority."""
    context, address = multiprocessing.get_context("fork"), next(_addresses)
    stop, got_through, failed = context.Event(), context.Event(), context.Event()

    def repeat() -> None:
        client = HeavyClient(port, address, stop.is_set, lambda name: got_through.set() if name == operation else None)
        try:
            for number in count():
                try:
                    load(client, number)
                except Refused:
                    sleep(_REST_AFTER_A_REFUSAL_SECONDS)
        except Stopped:
            pass
        except BaseException:
            failed.set()
            raise

    def run() -> None:
        _take_priority(nice)
        for _ in range(connections):
            threading.Thread(target=repeat).start()

    process = context.Process(target=run)
    process.start()
    try:
        yield lambda: got_through.is_set() or failed.is_set()
    finally:
        stop.set()
        process.join()
    if failed.is_set():
        raise Failed(f"The costly request for {operation} failed.")


BENCHMARKS = {"neighbours": neighbours}
