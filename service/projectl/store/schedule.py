"""The schedule: what needs a look, and when, though no request may come."""

from collections.abc import Mapping
from enum import StrEnum

from .earliest import EarliestTimes
from .keys import Keys, tag_of
from .redis.connection import Connection, Script

LEASE_SECONDS = 3
_MOST_A_TAG = 5_000

_CLAIM = Script("""#!lua flags=allow-oom
local members = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[1], 'LIMIT', 0, ARGV[3])
for _, member in ipairs(members) do redis.call('ZADD', KEYS[1], ARGV[2], member) end
return members
""")


class Due(StrEnum):
    """The kinds of things that come due. The values are stored. The sweeper has a handler for each."""

    CLOCK = "clock"
    """A game's deadline, or the end of its wait for players."""
    OUTBOX = "outbox"
    """A game's news that has not reached its players."""
    SEEK = "seek"
    """A waiting seek, whose player may have gone, or whose game a killed process may have left unmade."""
    TOURNAMENT = "tournament"
    """A running tournament, which a killed process may have left half advanced."""
    DELETED_PLAYER = "player"
    """A deleted player who is still linked to games."""
    CHANGED_PLAYER = "changed"
    """A player who has been banned or renamed, and whose games have yet to follow."""
    BOT_TURN = "game"
    """A game whose built-in bot should have played."""
    REVIEW = "analysis"
    """An unfinished review."""
    LEAGUE = "league"
    """A running league, which may have games to count or entries to pair."""
    STANDINGS = "standings"
    """A league's ratings, which lack some of its results."""

    def member(self, hex_id: str) -> str:
        """Its name in the schedule's sorted set."""
        return f"{self}:{hex_id}"


_KINDS = {kind.value: kind for kind in Due}


class Schedule:
    def __init__(self, redis: Connection, keys: Keys) -> None:
        self._redis = redis
        self._keys = keys
        self.earliest = EarliestTimes(redis, keys, "due")

    def claim(self, tag: int, now: float) -> list[tuple[Due, str]]:
        """The kind and id of what is overdue. Each comes due again after the lease, unless a commit moves it."""
        members = self._redis.run(_CLAIM, [self._keys.due(tag)], now, now + LEASE_SECONDS, _MOST_A_TAG)
        named = (member.decode().partition(":") for member in members)
        return [(_KINDS[kind], hex_id) for kind, _, hex_id in named if kind in _KINDS]  # Later releases add kinds.

    def postpone(self, kind: Due, times: Mapping[str, float]) -> None:
        self._redis.call_many(
            [("ZADD", self._keys.due(tag_of(each)), "XX", until, kind.member(each)) for each, until in times.items()]
        )

    def forget(self, kind: Due, hex_id: str) -> None:
        self._redis.call("ZREM", self._keys.due(tag_of(hex_id)), kind.member(hex_id))
