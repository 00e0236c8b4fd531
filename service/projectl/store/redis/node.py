"""One Redis primary: its pool of connections, and its last failure."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from redis import exceptions

from .clients import TIMEOUT_SECONDS, DemotedError, FollowingConnection, Primary
from .refresher import REDIS_FAILURES

Value = str | bytes | int | float
Command = Sequence[Value]

# Longer than a call takes to time out, so that the sweep's calls keep a frozen node silent.
_SILENT_SECONDS = 2 * TIMEOUT_SECONDS


def is_damage(failure: Exception) -> bool:
    """Whether the data under a key caused this failure, and not the state of the server or the user's rights."""
    text = str(failure)
    if type(failure) is not exceptions.ResponseError or text.startswith(("MISCONF", "NOREPLICAS", "ACL failure")):
        return False
    return "WRONGTYPE" in text or ("user_script" in text and "The user executing the script" not in text)


class Node:
    def __init__(self, primary: Primary) -> None:
        self.primary = primary
        self.client = primary.client()
        self.failed_at = 0.0
        self.is_answering = True
        self._silent_until = 0.0

    @property
    def is_silent(self) -> bool:
        """Whether a call has just timed out, and none has been answered since."""
        return time.monotonic() < self._silent_until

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
        self.is_answering, self._silent_until = True, 0.0

    def note(self, failure: Exception) -> None:
        self.is_answering = isinstance(failure, exceptions.ResponseError)
        if self.is_answering:
            self._silent_until = 0.0
        elif isinstance(failure, exceptions.TimeoutError):
            self._silent_until = time.monotonic() + _SILENT_SECONDS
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
