"""Totals for the whole deployment. Each process counts in memory, and adds its counts to one hash every second."""

import threading
import time
from bisect import bisect_left
from collections import defaultdict

import orjson

from ..compute.pacing import paced
from ..domain.errors import CorruptDataError, UnavailableError
from .keys import Keys
from .redis.connection import Connection, Script, Value

BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, float("inf"))

_FLUSH_SECONDS = 1

# Not HINCRBYFLOAT: Redis 8 writes that to its journal and its replicas as a command that Redis 7 lacks.
_ADD = Script("""#!lua
for i = 1, #ARGV, 2 do
    local total = (tonumber(redis.call('HGET', KEYS[1], ARGV[i])) or 0) + ARGV[i + 1]
    redis.call('HSET', KEYS[1], ARGV[i], string.format('%.15g', total))
end
""")

Series = tuple[str | int, ...]
"""A metric's name, then its label values. A histogram's series end in a bucket's index, or in "sum"."""


class Metrics:
    def __init__(self, redis: Connection, keys: Keys) -> None:
        self._redis = redis
        self._key = keys.plain("metrics")
        self._pending: defaultdict[Series, float] = defaultdict(float)
        self._lock = threading.Lock()

    def count(self, *series: str | int, amount: float = 1) -> None:
        with self._lock:
            self._pending[series] += amount

    def observe(self, name: str, label: str, seconds: float) -> None:
        with self._lock:
            self._pending[name, label, bisect_left(BUCKETS, seconds)] += 1
            self._pending[name, label, "sum"] += seconds

    def flush(self) -> None:
        """Counts that Redis cannot take now are kept for the next time."""
        with self._lock:
            pending, self._pending = self._pending, defaultdict(float)
        if not pending:
            return
        arguments: list[Value] = []
        for series, amount in pending.items():
            arguments += orjson.dumps(series), amount
        try:
            self._redis.run(_ADD, [self._key], *arguments)
        except UnavailableError:
            for series, amount in pending.items():
                self.count(*series, amount=amount)
        except CorruptDataError:
            pass  # Something else has taken the key. `totals` says so.

    def totals(self) -> dict[Series, float]:
        self.flush()
        stored = self._redis.call("HGETALL", self._key)
        return {tuple(orjson.loads(series)): float(total) for series, total in paced(stored.items())}

    def start_flushing(self) -> None:
        threading.Thread(target=self._flush_for_ever, daemon=True).start()

    def _flush_for_ever(self) -> None:
        while True:
            time.sleep(_FLUSH_SECONDS)
            self.flush()
