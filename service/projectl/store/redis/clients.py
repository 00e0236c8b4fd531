"""redis-py clients that follow the primary, whether Sentinels name it or a failover moves it behind one address."""

import logging
import socket
from contextlib import suppress
from functools import cache
from typing import Any
from weakref import WeakSet

from redis import BlockingConnectionPool, Redis, exceptions
from redis.backoff import NoBackoff
from redis.connection import AbstractConnection, Connection
from redis.retry import Retry

from .refresher import REDIS_FAILURES, Refresher
from .url import Address, Options, RedisUrl, parse_redis_url

POOL_SIZE = 6
TIMEOUT_SECONDS = 2

_SENTINEL_TIMEOUT_SECONDS = 1
_SENTINEL_PAUSE_SECONDS = 0.5

_log = logging.getLogger("projectl.store")


class DemotedError(exceptions.ConnectionError):
    """The server is a replica now. It has not run the command."""


class Primary:
    """The server that a process's connections should lead to. Those of an earlier `generation` connect again."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.generation = 0
        self.connections: WeakSet[FollowingConnection] = WeakSet()

    def locate(self) -> Address | None:
        """None if the address is the one in `options`."""
        return None

    def reconnect(self) -> None:
        """The address may lead to another server by now."""
        self.generation += 1

    def client(self, connections: int = POOL_SIZE) -> Redis:
        kind: Any = self.options.get("connection_class", Connection)
        options = {**self.options, "connection_class": _following(kind), "primary": self}
        return new_client(options, connections)


class SentinelPrimary(Primary):
    """redis-py's Sentinel client asks only when it connects, so it goes on writing to a primary that was replaced."""

    def __init__(self, url: RedisUrl) -> None:
        super().__init__(url.options)
        self._service = url.service
        self._sentinels = sentinel_clients(url)
        self._address: Address | None = None
        self._refresher = Refresher(self._refresh, _SENTINEL_PAUSE_SECONDS)

    def locate(self) -> Address | None:
        if self._address is None:
            self._address = self._ask()
            self._refresher.postpone()
        self._refresher.request()
        return self._address

    def _refresh(self) -> None:
        if (address := self._ask()) != self._address:
            _log.warning("Redis has a new primary", extra={"fields": {"address": f"{address[0]}:{address[1]}"}})
            self._address = address
            self.reconnect()
            for connection in self.connections.copy():
                connection.interrupt()

    def _ask(self) -> Address:
        """A Sentinel that was cut off names an old primary, so the answer of the latest epoch counts."""
        answers, cause = [], ""
        for sentinel in self._sentinels:
            try:
                pipeline: Any = sentinel.pipeline(transaction=False)
                pipeline.execute_command("SENTINEL MASTER", self._service)
                pipeline.execute_command("SENTINEL", "GET-MASTER-ADDR-BY-NAME", self._service)
                state, (host, port) = pipeline.execute()
                answers.append((int(state["config-epoch"]), (host.decode(), int(port))))
            except REDIS_FAILURES as failure:
                cause = str(failure)
        if not answers:
            raise exceptions.ConnectionError(f"No Sentinel names the primary. {cause}")
        return max(answers)[1]


class FollowingConnection(AbstractConnection):
    """Stands before redis-py's TCP, TLS or unix connection. A pool calls `connect` each time that it lends one."""

    generation = -1
    server: bytes | None = None
    """The server's own address, once `Node` has asked for it."""

    def __init__(self, primary: Primary, **options: Any) -> None:
        super().__init__(**options)
        self.primary = primary
        primary.connections.add(self)

    @property
    def is_stale(self) -> bool:
        return self.generation != self.primary.generation

    def connect(self) -> None:
        generation, address = self.primary.generation, self.primary.locate()
        if generation != self.generation:
            self.disconnect()
            self.generation = generation
            if address:
                self.host, self.port = address
        super().connect()  # type: ignore[no-untyped-call]

    def disconnect(self, *args: Any, **kwargs: Any) -> None:
        self.server = None
        super().disconnect(*args, **kwargs)  # type: ignore[no-untyped-call]

    def interrupt(self) -> None:
        """Ends another thread's wait for a reply from the old primary, such as a worker's wait for a job."""
        if self.is_stale and (sock := self._sock):
            with suppress(OSError):
                sock.shutdown(socket.SHUT_RDWR)

    def read_response(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().read_response(*args, **kwargs)
        except exceptions.ResponseError as error:
            refused = isinstance(error, exceptions.ReadOnlyError | exceptions.MasterDownError)
            if not refused and not str(error).startswith(("UNBLOCKED", "WAIT cannot be used with replica")):
                raise
            self._leave()
            raise (DemotedError if refused else exceptions.ConnectionError)(str(error)) from None
        except exceptions.TimeoutError:
            self._leave()
            raise

    def _leave(self) -> None:
        self.disconnect()
        if not self.is_stale:
            self.primary.reconnect()


@cache
def _following(kind: type) -> type:
    return type(f"Following{kind.__name__}", (FollowingConnection, kind), {})


@cache
def primary_of(url: str) -> Primary:
    """One for a process, so that the job queue's connections move when those of the games notice a failover."""
    parsed = parse_redis_url(url)
    return SentinelPrimary(parsed) if parsed.service else Primary(parsed.options)


def sentinel_clients(url: RedisUrl) -> list[Redis]:
    options = url.sentinel_options or {}
    return [
        new_client({**options, "host": host, "port": port}, seconds=_SENTINEL_TIMEOUT_SECONDS)
        for host, port in url.addresses
    ]


def new_client(options: Options, connections: int = POOL_SIZE, seconds: float = TIMEOUT_SECONDS) -> Redis:
    defaults = {"max_connections": connections, "timeout": seconds}
    defaults |= {"socket_timeout": seconds, "socket_connect_timeout": seconds}
    # A write whose reply was lost must not be sent again: only its caller can tell whether it stands.
    fixed = {"protocol": 2, "decode_responses": False, "retry": Retry(NoBackoff(), 0)}
    pool = BlockingConnectionPool(**{**defaults, **options, **fixed})  # type: ignore[no-untyped-call]
    return Redis.from_pool(pool)
