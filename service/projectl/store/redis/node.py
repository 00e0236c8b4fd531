"""One Redis primary: its pool of connections, and its last failure."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from hiredis import pack_command
from redis import exceptions

from ...compute.metering import current_meter
from .clients import TIMEOUT_SECONDS, DemotedError, FollowingConnection, Primary
from .pool import Pool
from .refresher import REDIS_FAILURES

Value = str | bytes | int | float
Command = Sequence[Value]

# Longer than a call takes to time out, so that the sweep's calls keep a frozen node silent.
_SILENT_SECONDS = 2 * TIMEOUT_SECONDS

_NO_FAULT_OF_THE_NODE = exceptions.NoScriptError | exceptions.AskError | exceptions.TryAgainError

# A round trip counts as Redis's time, up to what its commands can take. The rest is the network, the disk, and others.
_MOST_SECONDS_A_COMMAND = 0.0001
_MOST_SECONDS_A_BYTE = 1e-8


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
        self.pool = Pool(self.client.connection_pool)
        self.failed_at = 0.0
        self.is_answering = True
        self._silent_until = 0.0

    @property
    def is_silent(self) -> bool:
        """Whether a call has just timed out, and none has been answered since."""
        return time.monotonic() < self._silent_until

    @contextmanager
    def connection(self) -> Iterator[FollowingConnection]:
        try:
            connection = self.pool.borrow()
            try:
                yield connection
            finally:
                self.pool.give_back(connection)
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
        if not is_damage(failure) and not isinstance(failure, _NO_FAULT_OF_THE_NODE):
            self.failed_at = time.time()

    def ask(self, connection: FollowingConnection, *command: Value) -> Any:
        began, message = time.perf_counter(), pack_command(command)  # type: ignore[arg-type]
        connection.send_packed_command([message])  # type: ignore[no-untyped-call]
        reply = self.client.parse_response(connection, command[0])  # type: ignore[no-untyped-call]
        _charge(began, 1, message, reply)
        return reply

    def ask_many(self, connection: FollowingConnection, commands: Sequence[Command]) -> list[Any]:
        """An error that Redis replies with takes the place of that command's result."""
        message = b"".join([pack_command(tuple(each)) for each in commands])  # type: ignore[arg-type]
        began = time.perf_counter()
        connection.send_packed_command([message])  # type: ignore[no-untyped-call]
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
        _charge(began, len(commands), message, replies)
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


def _charge(began: float, commands: int, message: bytes, reply: object) -> None:
    if meter := current_meter():
        most = commands * _MOST_SECONDS_A_COMMAND + (len(message) + _size_of(reply)) * _MOST_SECONDS_A_BYTE
        meter.add_work(min(time.perf_counter() - began, most))


def _size_of(reply: object) -> int:
    return len(reply) if type(reply) is bytes else sum(map(_size_of, reply)) if type(reply) is list else 0
