"""Waking the requests that wait for a game, through one Pub/Sub connection a process.

A wake-up carries nothing: the woken request reads the log. Redis confirming a subscription wakes its
waiters too, which covers whatever was published before it, and during a reconnect.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .keys import Keys
from .link import REDIS_FAILURES, Link

_QUIET_SECONDS = 5
_RECONNECT_SECONDS = 0.25


class Wakeups:
    def __init__(self, link: Link, keys: Keys) -> None:
        self._link = link
        self._keys = keys
        self._alarms: dict[bytes, set[threading.Event]] = {}
        self._lock = threading.Lock()
        self._connection: Any = None
        self._listener: threading.Thread | None = None
        self.closed = False

    @contextmanager
    def watch(self, hex_id: str) -> Iterator[threading.Event]:
        """An event that is set when the game or tournament may have changed. Clear it before each read."""
        channel, alarm = self._keys.channel(hex_id).encode(), threading.Event()
        with self._lock:
            if self._listener is None:
                self._listener = threading.Thread(target=self._listen_for_ever, daemon=True)
                self._listener.start()
            alarms = self._alarms.setdefault(channel, set())
            alarms.add(alarm)
            if len(alarms) == 1:
                self._send("SUBSCRIBE", channel)
        try:
            yield alarm
        finally:
            with self._lock:
                alarms.remove(alarm)
                if not alarms:
                    del self._alarms[channel]
                    self._send("UNSUBSCRIBE", channel)

    def close(self) -> None:
        """Wake every waiter, for the last time."""
        self.closed = True
        self._wake(list(self._alarms))

    def _wake(self, channels: list[bytes]) -> None:
        for channel in channels:
            for alarm in list(self._alarms.get(channel, ())):
                alarm.set()

    def _send(self, *command: str | bytes) -> None:
        try:
            if self._connection is not None:
                self._connection.send_command(*command, check_health=False)
        except REDIS_FAILURES:
            self._connection = None

    def _listen_for_ever(self) -> None:
        while not self.closed:
            try:
                self._listen(self._link.own_connection())
            except Exception:  # redis-py raises more than its own errors when a socket closes under a read.
                time.sleep(_RECONNECT_SECONDS)

    def _listen(self, connection: Any) -> None:
        try:
            connection.connect()
            with self._lock:
                self._connection = connection
                if self._alarms:
                    self._send("SUBSCRIBE", *self._alarms)
            while self._connection is connection and not self.closed:
                if not connection.can_read(timeout=_QUIET_SECONDS):
                    with self._lock:
                        self._send("PING")
                reply = connection.read_response()
                if reply[0] in (b"message", b"subscribe"):
                    self._wake([reply[1]])
        finally:
            if self._connection is connection:
                # Long polls learn at once that Redis is gone.
                self._wake(list(self._alarms))
            self._connection = None
            connection.disconnect()
