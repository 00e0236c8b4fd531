"""Knowing when something is due without asking Redis all the time.

Each hash tag has its own sorted set of what is due, so a look at all takes 64 commands. A process therefore remembers
the earliest time in each. That can only come forward through a write, and whoever writes first changes the key
`active`. While that key stays as it is, there is nothing to look for.
"""

import math
import time

from .keys import TAGS, Keys
from .redis.connection import ACTIVE, MARK_SECONDS, TIMEOUT_SECONDS, Connection

# Until the last write that a mark stands for has arrived.
_BUSY_SECONDS = MARK_SECONDS + 2 * TIMEOUT_SECONDS
# For what left no mark, such as an earlier release.
_FULL_LOOK_SECONDS = 30


class EarliestTimes:
    def __init__(self, redis: Connection, keys: Keys, name: str) -> None:
        self._redis = redis
        self._active = keys.plain(ACTIVE)
        self._keys = [keys.per_tag(name, tag) for tag in range(TAGS)]
        self._earliest = [0.0] * TAGS
        self._mark: list[bytes | None] = []
        self._busy_until = self._looked_at = -math.inf

    def tags_in_use(self) -> list[int]:
        """Those that have anything in their set, or may have."""
        is_busy = time.monotonic() < max(self._busy_until, self._redis.marked_at + _BUSY_SECONDS)
        return [tag for tag in range(TAGS) if is_busy or self._earliest[tag] < math.inf]

    def overdue_tags(self, now: float) -> list[int]:
        (mark,), began = self._redis.call_many([("MGET", self._active)], partial=True), time.monotonic()
        if mark is None or mark != self._mark:  # Without an answer, anything may have happened.
            self._mark, self._busy_until = mark, began + _BUSY_SECONDS
        looks_at_all = self._looked_at < max(self._busy_until, began - _FULL_LOOK_SECONDS)
        tags = [tag for tag in range(TAGS) if looks_at_all or self._earliest[tag] <= now]
        firsts = self._redis.call_many([("ZRANGE", self._keys[tag], 0, 0, "WITHSCORES") for tag in tags], partial=True)
        if looks_at_all:
            self._looked_at = began
        for tag, first in zip(tags, firsts, strict=True):
            self._earliest[tag] = 0 if first is None else float(first[1]) if first else math.inf
        return [tag for tag, first in zip(tags, firsts, strict=True) if first and self._earliest[tag] <= now]
