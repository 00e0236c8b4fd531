"""Comparing loads on a noisy machine: the sides take turns in short rounds, and a ratio is the median of theirs."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from statistics import median, quantiles
from time import monotonic
from typing import NamedTuple, TypeVar

from tests.support.processes import Process

from .figures import Figure, Size
from .games import endless_play
from .servers import cpu_seconds, family
from .wire import Connection, send_all

CLIENTS = 8

T = TypeVar("T")


class Round(NamedTuple):
    """The first four are means for one request."""

    seconds: float
    cpu: float
    redis_cpu: float
    body_bytes: float
    latencies: list[float]

    @property
    def all_cpu(self) -> float:
        return self.cpu + self.redis_cpu


class Load:
    """Clients of one server, each with an endless lane of requests. Calling it runs a round."""

    def __init__(
        self,
        server: Process,
        redis: Process,
        connections: Sequence[Connection],
        lanes: Sequence[Iterator[bytes]],
        requests: int,
    ) -> None:
        self._watched = family(server), family(redis)
        self._connections, self._lanes = connections, lanes
        self._each = max(1, requests // len(lanes))

    def __call__(self) -> Round:
        lanes = [list(islice(lane, self._each)) for lane in self._lanes]
        before = list(map(cpu_seconds, self._watched))
        seconds, latencies, body_bytes = send_all(self._connections, lanes)
        cpu, redis_cpu = (cpu_seconds(watched) - start for watched, start in zip(self._watched, before, strict=True))
        sent = len(latencies)
        return Round(seconds / sent, cpu / sent, redis_cpu / sent, body_bytes / sent, latencies)


def real_games(
    server: Process,
    redis: Process,
    connections: Sequence[Connection],
    size: Size,
    on_new_game: Callable[[str], None] | None = None,
) -> Load:
    step = max(1, size.games // len(connections))
    lanes = [endless_play(each, step * index, size.games, on_new_game) for index, each in enumerate(connections)]
    return Load(server, redis, connections, lanes, size.actions)


def take_turns(sides: Sequence[Callable[[], T]], rounds: int, seconds: float, warm_up: bool = True) -> list[list[T]]:
    """The results of each side. The order flips every round, so that a drift favours neither."""
    for side in sides if warm_up else ():
        side()
    results: list[list[T]] = [[] for _ in sides]
    order, end = list(zip(sides, results, strict=True)), monotonic() + seconds
    for _ in range(rounds):
        for side, kept in order:
            kept.append(side())
        if monotonic() > end:
            break
        order.reverse()
    return results


def median_ratio(ours: Sequence[float], theirs: Sequence[float]) -> float:
    return median(one / other for one, other in zip(ours, theirs, strict=True))


def ratio(field: str, ours: list[Round], theirs: list[Round]) -> float:
    return median_ratio([getattr(each, field) for each in ours], [getattr(each, field) for each in theirs])


def typical(field: str, rounds: list[Round]) -> float:
    return float(median(getattr(each, field) for each in rounds))


def percentiles(label: str, seconds: list[float]) -> list[Figure]:
    cuts = quantiles(seconds, n=100, method="inclusive")
    return [Figure(f"{label}: p{rank}", 1000 * cuts[rank - 1], "ms") for rank in (50, 99)]


def pace(label: str, rounds: list[Round]) -> list[Figure]:
    """The percentiles are of all the rounds together, so that rare pauses show."""
    latencies = [latency for each in rounds for latency in each.latencies]
    return [Figure(f"{label}: actions a second", 1 / typical("seconds", rounds)), *percentiles(label, latencies)]
