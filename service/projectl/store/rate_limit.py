"""Counters over a window of time, shared by every process."""

from . import server_time
from .keys import Keys
from .redis.connection import Connection, Script

_SPEND = Script("""#!lua
local amount = tonumber(ARGV[1])
if (tonumber(redis.call('GET', KEYS[1])) or 0) + amount > tonumber(ARGV[2]) then return 0 end
local total = redis.call('INCRBY', KEYS[1], amount)
redis.call('EXPIRE', KEYS[1], ARGV[3], 'NX')
return total
""")

_ADD = Script("""#!lua
local total = math.max(0, (tonumber(redis.call('GET', KEYS[1])) or 0) + ARGV[1])
redis.call('SET', KEYS[1], string.format('%d', total), 'EX', ARGV[2])
""")


def window_end(seconds: int) -> int:
    """When the current window of this length ends, as a Unix time."""
    return (int(server_time.now()) // seconds + 1) * seconds


class RateCounters:
    def __init__(self, redis: Connection, keys: Keys) -> None:
        self._redis = redis
        self._keys = keys

    def spend(self, name: str, amount: int, limit: int, seconds: int) -> int:
        """Count `amount` in the current window, and give the new total. If that would pass the limit, give 0."""
        return int(self._redis.run(_SPEND, [self._key(name, seconds)], amount, limit, seconds))

    def add(self, name: str, amount: int, seconds: int) -> None:
        """Count what has been used already, or give some back."""
        self._redis.run(_ADD, [self._key(name, seconds)], amount, seconds)

    def total(self, name: str, seconds: int) -> int:
        return int(self._redis.call("GET", self._key(name, seconds)) or 0)

    def _key(self, name: str, seconds: int) -> str:
        return self._keys.plain(f"allowance:{name}:{window_end(seconds)}")
