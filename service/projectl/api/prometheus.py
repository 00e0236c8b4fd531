"""The store's totals in Prometheus's text format."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import accumulate

from prometheus_client import generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

from ..compute.pacing import paced
from ..store import Store, UnavailableError
from ..store.metrics import BUCKETS, Series

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"

_COUNTERS = {
    "requests": ("Requests answered.", ["operation", "status"]),
    "conflicts": ("Commits that lost a race, and were judged again.", []),
    "jobs_requeued": ("Bot jobs that the sweeper found missing or slow, and queued again.", []),
    "bot_failures": ("Bot turns that crashed or overran.", ["bot"]),
    "bot_stand_ins": ("Bot turns that a simpler bot took over.", ["bot"]),
}
_HISTOGRAMS = {
    "request": ("Time to a response's headers.", "operation"),
    "bot_wait": ("Time from a bot's turn coming up to a worker starting on it.", "queue"),
}
_GAUGES: dict[str, tuple[str, Callable[[Store], int | None]]] = {
    "players_online": ("Players who are online.", lambda store: store.players.count_online()),
    "running_games": ("Games that have started and not finished.", lambda store: store.games.count_running()),
    "seeks": ("Seeks that wait.", lambda store: store.seeks.count_open()),
    "stored_bytes": ("The memory that Redis uses.", lambda store: store.redis.stored_bytes()),
}
_QUEUE_DEPTH = "projectl_queue_depth"


def families() -> Iterator[tuple[str, list[str]]]:
    """The name and the labels of every metric."""
    yield from ((f"projectl_{name}_total", labels) for name, (_, labels) in _COUNTERS.items())
    yield from ((f"projectl_{name}_seconds", [label]) for name, (_, label) in _HISTOGRAMS.items())
    yield from ((f"projectl_{name}", []) for name in _GAUGES)
    yield _QUEUE_DEPTH, ["queue"]


def exposition(store: Store) -> bytes:
    return generate_latest(_Totals(store))


class _Totals(Collector):
    def __init__(self, store: Store) -> None:
        self._store = store

    def collect(self) -> Iterator[Metric]:
        for family in self._families():
            family.samples = paced(family.samples)  # type: ignore[assignment]  # They are read once, in order.
            yield family

    def _families(self) -> Iterator[Metric]:
        totals = self._store.metrics.totals()
        yield from (_counter(name, totals) for name in _COUNTERS)
        yield from (_histogram(name, totals) for name in _HISTOGRAMS)
        for name, (help_text, read) in _GAUGES.items():
            with suppress(UnavailableError):  # A cluster's node may be down.
                if (value := read(self._store)) is not None:
                    yield GaugeMetricFamily(f"projectl_{name}", help_text, value)
        # The queue may be on another Redis, and the rest is worth having while that one is down.
        with suppress(UnavailableError):
            depth = GaugeMetricFamily(_QUEUE_DEPTH, "Jobs waiting for a worker.", labels=["queue"])
            for queue, jobs in self._store.queues.depths().items():
                depth.add_metric([queue], jobs)
            yield depth


def _counter(name: str, totals: dict[Series, float]) -> Metric:
    help_text, labels = _COUNTERS[name]
    family = CounterMetricFamily(f"projectl_{name}", help_text, labels=labels)
    found = {series[1:]: total for series, total in totals.items() if series[0] == name}
    for values, total in sorted((found or ({} if labels else {(): 0})).items()):
        family.add_metric([str(value) for value in values], total)
    return family


def _histogram(name: str, totals: dict[Series, float]) -> Metric:
    help_text, label = _HISTOGRAMS[name]
    family = HistogramMetricFamily(f"projectl_{name}_seconds", help_text, labels=[label])
    for value in paced(sorted({str(series[1]) for series in totals if series[0] == name})):
        counts = accumulate(totals.get((name, value, index), 0) for index in range(len(BUCKETS)))
        buckets = list(zip(map(floatToGoString, BUCKETS), counts, strict=True))
        family.add_metric([value], buckets, totals.get((name, value, "sum"), 0))
    return family
