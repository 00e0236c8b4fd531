"""A node's connections. Borrowing them from redis-py's own pool would be an eighth of an action's cost."""

import os
from queue import Empty, LifoQueue
from select import POLLIN
from typing import Any

from gevent.monkey import get_original
from redis import exceptions

from .clients import FollowingConnection

_poll = get_original("select", "poll")  # gevent's lets the other greenlets run, even when it need not wait.


class Pool:
    def __init__(self, like: Any) -> None:
        """It has the size, the timeout and the kind of connection of that pool of redis-py."""
        self._like = like
        self._idle: LifoQueue[FollowingConnection | None] = LifoQueue()
        for _ in range(like.max_connections):
            self._idle.put(None)

    def new_connection(self) -> FollowingConnection:
        connection: FollowingConnection = self._like.connection_class(**self._like.connection_kwargs)
        return connection

    def borrow(self) -> FollowingConnection:
        try:
            connection = self._idle.get(timeout=self._like.timeout)
        except Empty:
            raise exceptions.ConnectionError("No connection available.") from None
        try:
            if connection is None or connection.pid != os.getpid():
                connection = self.new_connection()
            elif _has_input(connection):  # Nothing was asked, so Redis has closed it.
                connection.disconnect()
            connection.connect()
        except BaseException:
            self._idle.put(connection)
            raise
        return connection

    def give_back(self, connection: FollowingConnection) -> None:
        self._idle.put(connection)


def _has_input(connection: FollowingConnection) -> bool:
    if not connection._sock:
        return False
    poller = _poll()
    poller.register(connection._sock, POLLIN)
    return bool(poller.poll(0))
