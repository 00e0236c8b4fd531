"""Holding a write back until the replicas have it.

Waiting for `--min-replicas` alone is not enough where there are more. A forced failover promotes one replica, while
another goes on confirming the old primary's writes, which are then lost. So a write waits for every replica that
answered in the last few seconds. By the end of those, the others have left a primary that was replaced.

Every process keeps counting the replicas. It records the counts in Redis, for those that have just started.
"""

import time
from typing import Any

from redis import exceptions

from .clients import DemotedError, FollowingConnection
from .node import Command, Node
from .refresher import Refresher

_WAIT_MS = 1000
_MOST_WAITS = 8
_REMEMBERED_SECONDS = 4
_ROUND_SECONDS = 1
_IDLE_SECONDS = 5

# Each WAIT makes the replicas report. Sentinel takes longer than this to promote one that has just joined.
_COUNT_MS = 200

# Records a server's count, and gives its highest recent one. It always writes, because from Redis 7.2 on, WAIT covers
# only what its own connection wrote, and a script that finds its change made already writes nothing.
_RECORD = f"""#!lua flags=allow-oom
local time = redis.call('TIME')
local now, most = time[1] + time[2] / 1e6, 0
redis.call('ZADD', KEYS[1], now, ARGV[2] .. ' ' .. ARGV[1])
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now - {_REMEMBERED_SECONDS})
for _, member in ipairs(redis.call('ZRANGE', KEYS[1], 0, -1)) do
    local count, server = member:match('(%d+) (.*)')
    if server == ARGV[1] then most = math.max(most, count) end
end
return most
"""


class TooFewReplicasError(exceptions.ResponseError):
    def __init__(self, found: int, wanted: int) -> None:
        super().__init__(f"{found} replicas confirm writes, and {wanted} must (see --min-replicas).")


class Replicas:
    def __init__(self, node: Node, minimum: int) -> None:
        self._node, self._minimum = node, minimum
        self._answering = minimum
        self._key = ""
        self._used_at = 0.0
        self._refresher = Refresher(self._count_while_used, pause=0.25)

    def watch(self, key: str) -> None:
        """Keeps the counts up to date under this key, which must be on the node."""
        self._key, self._used_at = key, time.monotonic()
        self._refresher.request()

    def write(self, connection: FollowingConnection, command: Command, asking: bool) -> Any:
        """The command's reply, once the replicas have what it wrote and what it read."""
        if self._answering < self._minimum:  # Refused at once, it is not applied and holds no connection.
            raise TooFewReplicasError(self._answering, self._minimum)
        record = self._record(connection, 0)
        *_, reply, recent = self._node.ask_many(connection, [*[("ASKING",)] * asking, command, record])
        if isinstance(reply, Exception):
            raise reply
        try:
            self._wait(connection, recent)
        except (DemotedError, exceptions.AskError, exceptions.TryAgainError) as failure:
            # These invite sending the command again, and it has run.
            raise exceptions.ConnectionError(str(failure)) from None
        return reply

    def _wait(self, connection: FollowingConnection, recent: int | Exception) -> None:
        for _ in range(_MOST_WAITS):
            wanted = max(self._minimum, 0 if isinstance(recent, Exception) else recent)
            found = self._node.ask(connection, "WAIT", wanted, _WAIT_MS)
            if found >= wanted:
                return
            if found < self._minimum:
                self._note(found)
                break
            recent = self._node.ask(connection, *self._record(connection, 0))
        raise TooFewReplicasError(found, wanted)

    def _record(self, connection: FollowingConnection, count: int) -> Command:
        return "EVAL", _RECORD, 1, self._key, self._node.server_of(connection), count

    def _note(self, count: int) -> None:
        self._answering = count
        if count < self._minimum:
            self._node.note(TooFewReplicasError(count, self._minimum))
            self._node.primary.reconnect()  # A primary that was replaced has lost its replicas.

    def _count_while_used(self) -> None:
        connection, count = self._node.own_connection(), 0
        try:
            while time.monotonic() < self._used_at + _IDLE_SECONDS:
                count = 0 if connection.is_stale else count
                connection.connect()
                count = self._count(connection, count)
                if not connection.is_stale:
                    self._note(count)
        finally:
            self._answering = self._minimum  # Unknown, so each write finds out.
            connection.disconnect()

    def _count(self, connection: FollowingConnection, recorded: int) -> int:
        """The most replicas that answer during one round. A `WAIT` for one more ends the moment that one joins."""
        self._node.ask(connection, *self._record(connection, recorded))
        most, end = 0, time.monotonic() + _ROUND_SECONDS
        while time.monotonic() < end and not connection.is_stale:
            most = max(most, self._node.ask(connection, "WAIT", most + 1, _COUNT_MS))
            if most > recorded:
                self._node.ask(connection, *self._record(connection, recorded := most))
            if most >= self._minimum:
                self._answering = most
        return most
