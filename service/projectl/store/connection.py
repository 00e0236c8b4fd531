"""The connection to Redis or Redis Cluster. Every failure leaves here as `UnavailableError` or `CorruptDataError`."""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha1
from typing import Any

from redis import BlockingConnectionPool, Redis, RedisCluster
from redis.backoff import NoBackoff
from redis.connection import parse_url
from redis.exceptions import NoScriptError, RedisClusterException, RedisError, ResponseError
from redis.retry import Retry

from ..domain.errors import CorruptDataError, UnavailableError
from ..settings import Settings

POOL_SIZE = 6
TIMEOUT_SECONDS = 2

REDIS_FAILURES = (RedisError, RedisClusterException, OSError)

Value = str | bytes | int | float


class Script:
    """Lua that starts with a `#!lua` line, so that a full or read-only Redis refuses it before its first write."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.sha = sha1(source.encode(), usedforsecurity=False).hexdigest()


def _options(url: str) -> dict[str, Any]:
    return {
        "socket_timeout": TIMEOUT_SECONDS,
        "socket_connect_timeout": TIMEOUT_SECONDS,
        **parse_url(url),  # type: ignore[no-untyped-call]
        "protocol": 2,
        "decode_responses": False,
        # A write whose reply was lost must not be sent again: only its caller can tell whether it stands.
        "retry": Retry(NoBackoff(), 0),
    }


def plain_client(url: str, connections: int = POOL_SIZE) -> Redis:
    options = {"max_connections": connections, "timeout": TIMEOUT_SECONDS, **_options(url)}
    pool = BlockingConnectionPool(**options)  # type: ignore[no-untyped-call]
    return Redis(connection_pool=pool)


def _cluster_client(url: str) -> RedisCluster:
    options = _options(url)
    return RedisCluster.from_url(
        url,
        **{name: options[name] for name in ("socket_timeout", "socket_connect_timeout", "protocol", "retry")},
        connection_pool_class=BlockingConnectionPool,
        max_connections=POOL_SIZE,
        timeout=TIMEOUT_SECONDS,
    )


class Connection:
    """Connects at first use, so that a process can start while Redis is down."""

    def __init__(self, settings: Settings) -> None:
        self._url = settings.redis_url
        self._cluster = settings.redis_cluster
        self._client: Any = None
        self._connecting = threading.Lock()
        self._failed_at = 0.0

    @property
    def client(self) -> Any:
        if self._client is None:
            client = _cluster_client(self._url) if self._cluster else plain_client(self._url)
            with self._connecting:
                self._client = self._client or client
        return self._client

    def call(self, *command: Value) -> Any:
        with self._watched():
            return self.client.execute_command(*command)

    def call_many(self, commands: Sequence[Sequence[Value]], partial: bool = False) -> list[Any]:
        """One round trip for commands on any keys. A damaged key gives None, and spoils no other.

        With `partial`, so does a key that is unavailable.
        """
        with self._watched():
            pipeline = self.client.pipeline(transaction=False)
            for command in commands:
                pipeline.execute_command(*command)
            replies = pipeline.execute(raise_on_error=False)
        for index, reply in enumerate(replies):
            if isinstance(reply, Exception):
                if not partial and isinstance(problem := _translate(reply), UnavailableError):
                    raise problem from reply
                replies[index] = None
        return list(replies)

    def run(self, script: Script, keys: Sequence[str], *arguments: Value) -> Any:
        with self._watched():
            try:
                return self.client.execute_command("EVALSHA", script.sha, len(keys), *keys, *arguments)
            except NoScriptError:
                return self.client.execute_command("EVAL", script.source, len(keys), *keys, *arguments)

    def write(self, script: Script, keys: Sequence[str], *arguments: Value) -> Any:
        """`run`, for a change that a client is then told of."""
        return self.run(script, keys, *arguments)

    def confirm(self, key: str) -> None:
        """Before a repeated request is answered: what this key holds must be as safe as after a `write`."""

    def check_ready(self) -> None:
        self.call("PING")

    def last_failure(self, key: str) -> float:
        """The Unix time at which a call to this key's node last failed in this process, or 0."""
        return self._failed_at

    @contextmanager
    def _watched(self) -> Iterator[None]:
        try:
            with translated():
                yield
        except UnavailableError:
            self._failed_at = time.time()
            raise

    def own_connection(self) -> Any:
        """A connection outside the pool, not yet opened. In a cluster any node hears every PUBLISH."""
        client = self.client
        if self._cluster:
            client = client.get_redis_connection(client.get_random_node())
        pool = client.connection_pool
        return pool.connection_class(**pool.connection_kwargs)


@contextmanager
def translated() -> Iterator[None]:
    """Turns redis-py's failures into the store's own."""
    try:
        yield
    except REDIS_FAILURES as failure:
        raise _translate(failure) from failure


def _translate(failure: Exception) -> Exception:
    if isinstance(failure, ResponseError) and ("WRONGTYPE" in str(failure) or "user_script" in str(failure)):
        return CorruptDataError(str(failure))
    return UnavailableError(str(failure))
