"""One Redis primary: its pool of connections, its last failure, and its replicas."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from redis import exceptions

from .clients import DemotedError, FollowingConnection, Primary
from .refresher import REDIS_FAILURES, Refresher

Value = str | bytes | int | float
Command = Sequence[Value]

_WAIT_MS = 1000
_COUNT_MS = 250
_COUNT_PAUSE_SECONDS = 0.75
_EVERY_REPLICA = 1000
_MISSING_REPLICA_SECONDS = 5


class TooFewReplicasError(exceptions.RedisError):
    def __init__(self, found: int, minimum: int) -> None:
        super().__init__(f"{found} replicas confirm writes, and --min-replicas asks for {minimum}.")


def is_damage(failure: Exception) -> bool:
    """Whether the data under a key caused this failure, and not the state of the server or the user's rights."""
    text = str(failure)
    if type(failure) is not exceptions.ResponseError or text.startswith(("MISCONF", "NOREPLICAS", "ACL failure")):
        return False
    return "WRONGTYPE" in text or ("user_script" in text and "The user executing the script" not in text)


class Node:
    def __init__(self, primary: Primary, min_replicas: int = 0) -> None:
        self.primary = primary
        self.client = primary.client()
        self.replicas = Replicas(self, min_replicas) if min_replicas else None
        self.failed_at = 0.0
        self.is_answering = True

    @contextmanager
    def connection(self) -> Iterator[FollowingConnection]:
        pool: Any = self.client.connection_pool
        try:
            connection = pool.get_connection()
            try:
                yield connection
            finally:
                pool.release(connection)
        except REDIS_FAILURES as failure:
            self.note(failure)
            raise
        self.is_answering = True

    def note(self, failure: Exception) -> None:
        self.is_answering = isinstance(failure, exceptions.ResponseError | TooFewReplicasError)
        if not is_damage(failure) and not isinstance(failure, exceptions.NoScriptError | exceptions.AskError):
            self.failed_at = time.time()

    def ask(self, connection: FollowingConnection, *command: Value) -> Any:
        connection.send_command(*command)  # type: ignore[no-untyped-call]
        return self.client.parse_response(connection, command[0])  # type: ignore[no-untyped-call]

    def ask_many(self, connection: FollowingConnection, commands: Sequence[Command]) -> list[Any]:
        """An error that Redis replies with takes the place of that command's result."""
        connection.send_packed_command(connection.pack_commands(commands))  # type: ignore[no-untyped-call]
        replies = []
        try:
            for command in commands:
                try:
                    replies.append(self.client.parse_response(connection, command[0]))  # type: ignore[no-untyped-call]
                except exceptions.ResponseError as error:
                    self.note(error)
                    replies.append(error)
        except BaseException as failure:
            connection.disconnect()  # The next borrower must not get the replies that are left.
            if replies and isinstance(failure, DemotedError):  # Some have run, so they must not be sent again.
                raise exceptions.ConnectionError(str(failure)) from None
            raise
        return replies

    def server_of(self, connection: FollowingConnection) -> bytes:
        """Tells apart the servers behind one address. Empty if Redis will not say."""
        if connection.server is None:
            try:
                fields = self.ask(connection, "CLIENT", "INFO").split()
            except exceptions.ResponseError:
                fields = []
            connection.server = next((field for field in fields if field.startswith(b"laddr=")), b"")
        return connection.server

    def own_connection(self) -> FollowingConnection:
        pool: Any = self.client.connection_pool
        connection: FollowingConnection = pool.connection_class(**pool.connection_kwargs)
        return connection


class Replicas:
    """Holds a write back until the replicas have it.

    The minimum alone is not enough where there are more. A forced failover promotes one replica, while another
    goes on confirming the old primary's writes, which are then lost. So a write waits for every replica that
    answered in the last few seconds, and by the end of those the others have left a primary that was replaced.
    """

    def __init__(self, node: Node, minimum: int) -> None:
        self._node, self._minimum = node, minimum
        self._answering = minimum
        self._last_seen: dict[tuple[bytes, int], float] = {}
        """When each server was last seen with each number of replicas."""
        self._probe: Command = ()
        self._refresher = Refresher(self._count, _COUNT_PAUSE_SECONDS)

    def watch(self, probe: Command) -> None:
        """Keeps the count up to date. `probe` is a harmless write that this node takes."""
        self._probe = probe
        self._refresher.request()

    def require(self) -> None:
        """Refuses a write that is known to fail, so that it is not applied and holds no connection."""
        if self._answering < self._minimum:
            raise TooFewReplicasError(self._answering, self._minimum)

    def wait(self, connection: FollowingConnection) -> None:
        """`WAIT` covers the writes of its own connection only."""
        server = self._node.server_of(connection)
        for _ in range(2 * _MISSING_REPLICA_SECONDS):
            since = time.monotonic() - _MISSING_REPLICA_SECONDS
            counts = [count for (seen, count), at in self._last_seen.copy().items() if seen == server and at > since]
            wanted = max([self._minimum, *counts])
            if (found := self._wait(connection, wanted)) >= wanted:
                return
        raise TooFewReplicasError(found, wanted)

    def _wait(self, connection: FollowingConnection, wanted: int) -> int:
        self._answering = found = int(self._node.ask(connection, "WAIT", wanted, _WAIT_MS))
        if found < self._minimum:
            self._node.primary.reconnect()  # A primary that was replaced has lost its replicas.
            raise TooFewReplicasError(found, self._minimum)
        return found

    def _count(self) -> None:
        with self._node.connection() as connection:
            self._node.ask(connection, *self._probe)
            self._wait(connection, self._minimum)
            count = self._node.ask(connection, "WAIT", _EVERY_REPLICA, _COUNT_MS)
            self._last_seen[self._node.server_of(connection), count] = time.monotonic()
