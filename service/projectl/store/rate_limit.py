"""Counters over a window of time, shared by every process."""

import time

from .keys import Keys
from .redis.connection import Connection, Script

_SPEND = Script("""#!lua
local amount = tonumber(ARGV[1])
if (tonumber(redis.call('GET', KEYS[1])) or 0) + amount > tonumber(ARGV[2]) then return 0 end
redis.call('INCRBY', KEYS[1], amount)
redis.call('EXPIRE', KEYS[1], ARGV[3], 'NX')
return 1
""")


def window_end(seconds: int) -> int:
    """When the current window of this length ends, as a Unix time."""
    return (int(time.time()) // seconds + 1) * seconds


class RateCounters:
    def __init__(self, redis: Connection, keys: Keys) -> None:
        self._redis = redis
        self._keys = keys

    def spend(self, name: str, amount: int, limit: int, seconds: int) -> bool:
        """Count `amount` in the current window, unless that would pass the limit."""
        key = self._keys.plain(f"allowance:{name}:{window_end(seconds)}")
        return bool(self._redis.run(_SPEND, [key], amount, limit, seconds))
