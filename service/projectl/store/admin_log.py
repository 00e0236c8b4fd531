"""The log of the operator's acts: one sorted set by time, so that a restore can merge it into another."""

from typing import TypedDict

import orjson

from ..domain.times import parse_time
from .keys import Keys
from .redis.connection import Connection, Script

# Under an id like anything else, a backup finds it.
_ID = "0" * 32

_ADD = Script("""#!lua flags=allow-oom
redis.call('ZADD', KEYS[1], ARGV[1], ARGV[2])
""")


class Act(TypedDict):
    at: str
    act: str
    target: str
    """A player's name as it was, or an id."""
    id: str
    detail: str | None
    reason: str | None


class AdminLog:
    def __init__(self, redis: Connection, keys: Keys) -> None:
        self._redis = redis
        self._key = keys.of("admin_log", _ID)

    def add(self, act: Act) -> None:
        self._redis.write(_ADD, [self._key], parse_time(act["at"]), orjson.dumps(act))

    def last(self, count: int | None) -> list[Act]:
        """Oldest first."""
        return list(map(orjson.loads, self._redis.call("ZRANGE", self._key, -count if count else 0, -1)))
