"""Waking the requests that wait for a game, through one Pub/Sub connection a process.

A wake-up carries nothing: the woken request reads the log. Redis confirming a subscription wakes its
waiters too, which covers whatever was published before it, and during a reconnect.
"""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any, TypeVar, cast

from redis.exceptions import ResponseError

from ..keys import Keys
from .connection import REDIS_FAILURES, Connection

_QUIET_SECONDS = 1
_RECONNECT_SECONDS = 0.25

T = TypeVar("T")


class _Channel:
    def __init__(self) -> None:
        self.watches: set[Watch] = set()
        self.reads: dict[Hashable, Future[Any]] = {}
        """Those under way that began after the last wake-up."""

    def wake(self) -> None:
        self.reads = {}
        for watch in list(self.watches):
            watch.alarm.set()


class Watch:
    """One request's wait for changes to a game or a tournament."""

    def __init__(self, channel: _Channel) -> None:
        self._channel = channel
        self._has_read = False
        self.alarm = threading.Event()

    def read(self, read: Callable[[], T], same_as: Hashable) -> T:
        """Read what is new. Waiters that wake together share one read, so a crowd costs Redis no more than one does."""
        self.alarm.clear()
        reads, first, self._has_read = self._channel.reads, not self._has_read, True
        if first:  # It must see what its own client has just written, which a read under way may not.
            return read()
        mine: Future[T] = Future()
        if (shared := reads.setdefault(same_as, mine)) is mine:
            try:
                mine.set_result(read())
            except BaseException as failure:
                mine.set_exception(failure)
            del reads[same_as]
        return cast(T, shared.result())


class PubSub:
    def __init__(self, redis: Connection, keys: Keys) -> None:
        self._redis = redis
        self._keys = keys
        self._channels: dict[bytes, _Channel] = {}
        self._lock = threading.Lock()
        self._connection: Any = None
        self._listener: threading.Thread | None = None
        self.closed = False

    @contextmanager
    def watch(self, hex_id: str) -> Iterator[Watch]:
        name = self._keys.channel(hex_id).encode()
        with self._lock:
            if self._listener is None:
                self._listener = threading.Thread(target=self._listen_for_ever, daemon=True)
                self._listener.start()
            if name not in self._channels:
                self._channels[name] = _Channel()
                self._send("SUBSCRIBE", name)
            channel = self._channels[name]
            channel.watches.add(watch := Watch(channel))
        try:
            yield watch
        finally:
            with self._lock:
                channel.watches.remove(watch)
                if not channel.watches:
                    del self._channels[name]
                    self._send("UNSUBSCRIBE", name)

    def close(self) -> None:
        """Wake every waiter, for the last time."""
        self.closed = True
        self._wake_all()

    def _wake_all(self) -> None:
        for channel in list(self._channels.values()):
            channel.wake()

    def _send(self, *command: str | bytes) -> None:
        try:
            if self._connection is not None:
                self._connection.send_command(*command, check_health=False)
        except REDIS_FAILURES:
            self._connection = None

    def _listen_for_ever(self) -> None:
        while not self.closed:
            try:
                self._listen(self._redis.own_connection())
            except Exception:  # redis-py raises more than its own errors when a socket closes under a read.
                time.sleep(_RECONNECT_SECONDS)

    def _listen(self, connection: Any) -> None:
        try:
            connection.connect()
            with self._lock:
                self._connection = connection
                if self._channels:
                    self._send("SUBSCRIBE", *self._channels)
            while self._connection is connection and not self.closed and not connection.is_stale:
                if not connection.can_read(timeout=_QUIET_SECONDS):
                    with self._lock:
                        self._send("PING")
                try:
                    reply = connection.read_response()
                except ResponseError as error:
                    # A Redis that cannot save refuses PING, and still serves reads.
                    if str(error).startswith("MISCONF"):
                        continue
                    raise
                if reply[0] in (b"message", b"subscribe") and (channel := self._channels.get(reply[1])):
                    channel.wake()
        finally:
            if self._connection is connection:
                # Long polls learn at once that Redis is gone.
                self._wake_all()
            self._connection = None
            connection.disconnect()
