"""When the API could take moves. Each API process leaves a heartbeat, and a gap between two is an outage.

The times are Redis's own, so that a heartbeat which a stalled Redis runs late cannot hide the stall.
"""

import time
from collections.abc import Iterable

from ..domain import limits
from ..domain.clock import Outage, Uptime
from .keys import TAGS, Keys, tag_of
from .redis.connection import Connection, Script

BEAT_SECONDS = 0.5
_LONGEST_GAP = 2.5 * BEAT_SECONDS
_OUTAGES_KEPT = 1_000

# KEYS: the last heartbeat, the outages by their ends. Before the first heartbeat, nothing is known to have been up.
# ARGV: the least time between two heartbeats.
_BEAT = Script(f"""#!lua
local time = redis.call('TIME')
local now, last = time[1] + time[2] / 1e6, tonumber(redis.call('GET', KEYS[1])) or 0
if now - last < tonumber(ARGV[1]) then return end
if now - last > {_LONGEST_GAP} then
    redis.call('ZADD', KEYS[2], now, string.format('%.3f %.3f', last, now))
    redis.call('ZREMRANGEBYSCORE', KEYS[2], '-inf', now - {limits.TURN_SECONDS})
    redis.call('ZREMRANGEBYRANK', KEYS[2], 0, -{_OUTAGES_KEPT + 1})
end
redis.call('SET', KEYS[1], string.format('%.3f', now))
""")

# KEYS: the last heartbeat, the outages, and the time that the game has spent in a backup.
_READ = Script("""#!lua flags=no-writes
local outages = redis.call('ZRANGEBYSCORE', KEYS[2], '(' .. ARGV[1], '+inf')
table.insert(outages, redis.call('GET', KEYS[3]) or '0 0')
return {redis.call('GET', KEYS[1]) or '0', outages}
""")


class UptimeLog:
    """A cluster's nodes fail one by one, so there each hash tag has its own heartbeat."""

    def __init__(self, redis: Connection, keys: Keys, is_cluster: bool) -> None:
        self._redis = redis
        self._keys = keys
        self._tags = TAGS if is_cluster else 1

    def beat(self, tags: Iterable[int]) -> None:
        """For the tags on which a clock may be running. One that another process has just left is enough.

        A node gets none while a move could not be answered: a call to it has just failed, or its replicas are late.
        """
        key_pairs = [self._keys_of(tag) for tag in {tag % self._tags for tag in tags}]
        if key_pairs:
            self._redis.probe_replicas()
            recently = time.time() - _LONGEST_GAP
            self._beat((keys for keys in key_pairs if self._redis.last_failure(keys[0]) < recently), BEAT_SECONDS / 2)

    def beat_for(self, game_id: str) -> None:
        """A request that has arrived shows that the API is up at this very moment."""
        self._beat([self._keys_of(tag_of(game_id))], 0)

    def since(self, game_id: str, start: float) -> Uptime:
        """An idle server has no heartbeat. So a gap that ends right after a clock has started is no outage."""
        keys = [*self._keys_of(tag_of(game_id)), self._keys.of("absence", game_id)]
        last_beat, stored = self._redis.run(_READ, keys, start + _LONGEST_GAP)
        outages = (Outage(*map(float, outage.split())) for outage in stored)
        return Uptime(float(last_beat), _merged(each for each in outages if each.end > start + _LONGEST_GAP))

    def outages(self, game_id: str, start: float, now: float) -> list[Outage]:
        """Those between two times, with any that no heartbeat has ended yet."""
        if now - start <= _LONGEST_GAP:
            return []
        last_heartbeat, outages = self.since(game_id, start)
        is_under_way = now - max(last_heartbeat, start) > _LONGEST_GAP
        return _merged([*outages, Outage(last_heartbeat, now)]) if is_under_way else outages

    def _beat(self, key_pairs: Iterable[list[str]], least_gap: float) -> None:
        self._redis.call_many([("EVAL", _BEAT.source, 2, *keys, least_gap) for keys in key_pairs], partial=True)

    def _keys_of(self, tag: int) -> list[str]:
        return [self._keys.per_tag(name, tag % self._tags) for name in ("heartbeat", "outages")]


def _merged(outages: Iterable[Outage]) -> list[Outage]:
    """In order, and so that no time is given back twice."""
    merged: list[Outage] = []
    for outage in sorted(outages):
        if merged and outage.start <= merged[-1].end:
            merged[-1] = Outage(merged[-1].start, max(merged[-1].end, outage.end))
        else:
            merged.append(outage)
    return merged
