"""The schedule: what needs a look, and when, though no request may come.

A member is a kind and an id: a `clock` that runs out, a `game` whose bot should have played, a running `tournament`, an
`outbox` that has not been emptied, an unfinished `analysis`, or a `player` who is being deleted.
"""

from collections.abc import Mapping

from .keys import TAGS, Keys, tag_of
from .redis.connection import Connection, Script

LEASE_SECONDS = 3
_MOST_A_TAG = 5_000

_CLAIM = Script("""#!lua flags=allow-oom
local members = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[1], 'LIMIT', 0, ARGV[3])
for _, member in ipairs(members) do redis.call('ZADD', KEYS[1], ARGV[2], member) end
return members
""")


class Schedule:
    def __init__(self, redis: Connection, keys: Keys) -> None:
        self._redis = redis
        self._keys = keys

    def overdue_tags(self, now: float) -> list[int]:
        counts = self._redis.call_many(
            [("ZCOUNT", self._keys.due(tag), "-inf", now) for tag in range(TAGS)], partial=True
        )
        return [tag for tag, count in enumerate(counts) if count]

    def claim(self, tag: int, now: float) -> list[tuple[str, str]]:
        """The kind and id of what is overdue. Each comes due again after the lease, unless a commit moves it."""
        members = self._redis.run(_CLAIM, [self._keys.due(tag)], now, now + LEASE_SECONDS, _MOST_A_TAG)
        return [(kind, hex_id) for kind, _, hex_id in (member.decode().partition(":") for member in members)]

    def postpone(self, kind: str, times: Mapping[str, float]) -> None:
        self._redis.call_many(
            [("ZADD", self._keys.due(tag_of(each)), "XX", until, f"{kind}:{each}") for each, until in times.items()]
        )

    def forget(self, kind: str, hex_id: str) -> None:
        self._redis.call("ZREM", self._keys.due(tag_of(hex_id)), f"{kind}:{hex_id}")
