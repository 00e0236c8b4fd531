"""The way to Redis or Redis Cluster. Every failure leaves here as `UnavailableError` or `CorruptDataError`."""

import logging
import random
import threading
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import contextmanager
from hashlib import sha1
from typing import Any

from redis import Redis
from redis.exceptions import AskError, ClusterDownError, MovedError, NoScriptError, ResponseError, TryAgainError
from redis.exceptions import TimeoutError as RedisTimeoutError

from ...domain.errors import CorruptDataError, UnavailableError
from ...settings import Settings
from ..keys import TAGS, Keys
from .clients import POOL_SIZE, DemotedError, FollowingConnection, primary_of
from .cluster import Cluster, slot_of
from .node import Command, Node, Value, is_damage
from .refresher import REDIS_FAILURES
from .replicas import Replicas
from .url import parse_redis_url

__all__ = ["POOL_SIZE", "REDIS_FAILURES", "Connection", "Script", "Value", "plain_client", "translated"]

_MOST_ATTEMPTS = 5
_MIGRATION_PAUSE_SECONDS = 0.05
_SLOW_NODE_SECONDS = 0.5

_log = logging.getLogger("projectl.store")


class Script:
    """Lua that starts with a `#!lua` line, so that a full or read-only Redis refuses it before its first write."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.sha = sha1(source.encode(), usedforsecurity=False).hexdigest()


# It changes nothing, but only a Redis that takes writes runs it.
_MAY_WRITE = Script("#!lua\nreturn 1")


def plain_client(url: str, connections: int = POOL_SIZE) -> Redis:
    """A redis-py client for one primary, which follows it through failovers."""
    return primary_of(url).client(connections)


class _Servers(threading.local):
    """Which server last answered this thread, for each slot."""

    def __init__(self) -> None:
        self.by_slot: dict[int, bytes] = {}


class Connection:
    """Connects at first use, so that a process can start while Redis is down."""

    def __init__(self, settings: Settings) -> None:
        self._keys = Keys(settings.key_prefix)
        self._min_replicas = settings.min_replicas
        self._servers = _Servers()
        self._replicas: dict[Node, Replicas] = {}
        self._redis: Node | Cluster
        if settings.redis_cluster:
            self._redis = Cluster(parse_redis_url(settings.redis_url))
        else:
            self._redis = Node(primary_of(settings.redis_url))

    @property
    def client(self) -> Any:
        """For `scan_iter`, which takes no key."""
        return self._redis if isinstance(self._redis, Cluster) else self._redis.client

    def call(self, *command: Value) -> Any:
        with translated():
            return self._send(command)

    def call_many(self, commands: Sequence[Command], partial: bool = False) -> list[Any]:
        """One round trip to each node, for commands on any keys. A damaged key gives None, and spoils no other.

        With `partial`, so does a key that is refused, or whose node of a cluster is down or slow.
        """
        replies: list[Any] = [None] * len(commands)
        with translated():
            indexes: defaultdict[Node, list[int]] = defaultdict(list)
            for index, command in enumerate(commands):
                indexes[self._node_for(_key_of(command))].append(index)
            batches = {node: [commands[index] for index in each] for node, each in indexes.items()}
            if partial and isinstance(self._redis, Cluster):
                answers = self._send_to_those_that_answer(batches)
            else:
                self._refuse_if_silent(*batches)
                answers = {node: self._send_many(node, batch) for node, batch in batches.items()}
            for node, answer in answers.items():
                for index, reply in zip(indexes[node], answer, strict=True):
                    if not isinstance(reply, Exception):
                        replies[index] = reply
                    elif not partial and not is_damage(reply):
                        raise reply
        return replies

    def run(self, script: Script, keys: Sequence[str], *arguments: Value) -> Any:
        return self._run(script, keys, arguments, replicated=False)

    def write(self, script: Script, keys: Sequence[str], *arguments: Value) -> Any:
        """`run`, for a change that a client is then told of. It returns once `--min-replicas` replicas have it."""
        return self._run(script, keys, arguments, replicated=True)

    def confirm(self, key: str) -> None:
        """Returns once what this thread just read from the key is as safe as a `write`."""
        if self._min_replicas:
            read_from = self._servers.by_slot.get(self._slot_of(key))
            with translated():
                self._send(("EXISTS", key), replicated=True)
            if read_from not in (None, self._servers.by_slot[self._slot_of(key)]):
                raise UnavailableError("Redis failed over during the request.")

    def check_ready(self) -> None:
        """Raises unless a write would succeed. In a cluster one primary is enough, since its games play on."""
        with translated():
            keys = {self._node_for(key): key for key in map(self._keys.due, range(TAGS))}
        failure = UnavailableError()
        for node in sorted(keys, key=lambda node: node.failed_at):
            try:
                self.run(_MAY_WRITE, [keys[node]])
                if self._min_replicas:
                    self.confirm(keys[node])
                return
            except UnavailableError as error:
                failure = error
        raise failure

    def last_failure(self, key: str) -> float:
        """The Unix time at which a call to this key's node last failed in this process, or 0."""
        return self._redis.last_failure(key) if isinstance(self._redis, Cluster) else self._redis.failed_at

    def own_connection(self) -> FollowingConnection:
        """A connection outside the pool, not yet opened. In a cluster any node hears every PUBLISH."""
        return min(self._primaries(), key=lambda node: (not node.is_answering, random.random())).own_connection()

    def _primaries(self) -> list[Node]:
        return self._redis.primaries() if isinstance(self._redis, Cluster) else [self._redis]

    def _slot_of(self, key: Value) -> int:
        return slot_of(key) if isinstance(self._redis, Cluster) else 0

    def _node_for(self, key: Value) -> Node:
        node = self._redis.node_for(key) if isinstance(self._redis, Cluster) else self._redis
        if self._min_replicas:
            self._replicas_of(node)
        return node

    def _replicas_of(self, node: Node) -> Replicas:
        """Each use keeps them being counted."""
        replicas = self._replicas.get(node) or self._replicas.setdefault(node, Replicas(node, self._min_replicas))
        tag = self._redis.first_tag_on(node) if isinstance(self._redis, Cluster) else 0
        replicas.watch(self._keys.per_tag("replicas", tag))
        return replicas

    def _run(self, script: Script, keys: Sequence[str], arguments: Command, replicated: bool) -> Any:
        with translated():
            try:
                return self._send(("EVALSHA", script.sha, len(keys), *keys, *arguments), replicated)
            except NoScriptError:
                return self._send(("EVAL", script.source, len(keys), *keys, *arguments), replicated)

    def _send(self, command: Command, replicated: bool = False) -> Any:
        """A command is sent again only after a reply which says that Redis has not run it."""
        node, asking, attempts = self._node_for(_key_of(command)), False, 0
        while True:
            attempts += 1
            try:
                return self._send_to(node, command, replicated, asking)
            except REDIS_FAILURES as failure:
                self._learn_from(failure)
                if attempts == _MOST_ATTEMPTS:
                    raise
                if isinstance(failure, AskError) and isinstance(self._redis, Cluster):
                    host = failure.host or str(node.primary.options["host"])
                    node, asking = self._redis.node_at((host, failure.port)), not isinstance(failure, MovedError)
                elif isinstance(failure, TryAgainError):
                    time.sleep(_MIGRATION_PAUSE_SECONDS)
                elif not isinstance(failure, DemotedError) or attempts > 1:
                    raise

    def _send_to(self, node: Node, command: Command, replicated: bool, asking: bool) -> Any:
        self._refuse_if_silent(node)
        with node.connection() as connection:
            if self._min_replicas:
                self._servers.by_slot[self._slot_of(_key_of(command))] = node.server_of(connection)
                if replicated:
                    return self._replicas_of(node).write(connection, command, asking)
            if asking:
                node.ask(connection, "ASKING")
            return node.ask(connection, *command)

    def _refuse_if_silent(self, *nodes: Node) -> None:
        """Waiting for a cluster's frozen node, call after call, would hold up the work for the others, such as clocks.

        Partial calls still try it, and so the sweep notices when it is back.
        """
        if isinstance(self._redis, Cluster) and any(node.is_silent for node in nodes):
            raise RedisTimeoutError("A node of the cluster has stopped answering.")

    def _send_many(self, node: Node, commands: Sequence[Command]) -> list[Any]:
        try:
            with node.connection() as connection:
                if self._min_replicas:
                    slots = (self._slot_of(_key_of(command)) for command in commands)
                    self._servers.by_slot.update(dict.fromkeys(slots, node.server_of(connection)))
                replies = node.ask_many(connection, commands)
        except REDIS_FAILURES as failure:
            self._learn_from(failure)
            raise
        for index, reply in enumerate(replies):
            if isinstance(reply, ClusterDownError):
                self._learn_from(reply)
            elif isinstance(reply, AskError | TryAgainError):
                try:
                    replies[index] = self._send(commands[index])
                except ResponseError as error:
                    replies[index] = error
        return replies

    def _send_to_those_that_answer(self, batches: dict[Node, list[Command]]) -> dict[Node, list[Any]]:
        """All nodes are asked at once. Nobody waits for one that gave no answer last time, or long for any."""

        def send(node: Node) -> None:
            was_answering = node.is_answering
            try:
                futures[node].set_result(self._send_many(node, batches[node]))
            except Exception as failure:
                if was_answering:
                    _log.warning("A node of the cluster does not answer", extra={"fields": {"cause": str(failure)}})
                futures[node].set_exception(failure)

        futures: dict[Node, Future[list[Any]]] = {node: Future() for node in batches}
        awaited = [futures[node] for node in batches if node.is_answering]
        for node in batches:
            threading.Thread(target=send, args=(node,), daemon=True).start()
        wait(awaited, _SLOW_NODE_SECONDS)
        return {node: each.result() for node, each in futures.items() if each.done() and not each.exception()}

    def _learn_from(self, failure: Exception) -> None:
        """In a cluster, most failures may mean that a slot has another primary now."""
        if isinstance(self._redis, Cluster) and not isinstance(failure, NoScriptError):
            self._redis.refresher.request()


def _key_of(command: Command) -> Value:
    """The first key. Where this guess is wrong, a cluster redirects the command."""
    place = 3 if command[0] in ("EVALSHA", "EVAL") else 1
    return command[place] if place < len(command) else ""


@contextmanager
def translated() -> Iterator[None]:
    """Turns redis-py's failures into the store's own."""
    try:
        yield
    except REDIS_FAILURES as failure:
        raise (CorruptDataError if is_damage(failure) else UnavailableError)(str(failure)) from failure
