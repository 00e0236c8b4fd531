"""The way to Redis or Redis Cluster. Every failure leaves here as `UnavailableError` or `CorruptDataError`."""

import logging
import math
import random
import threading
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from hashlib import sha1
from typing import Any

from redis import Redis
from redis.exceptions import AskError, ClusterDownError, MovedError, NoScriptError, ResponseError, TryAgainError
from redis.exceptions import TimeoutError as RedisTimeoutError

from ...compute.metering import current_meter
from ...domain.errors import CorruptDataError, UnavailableError
from ...settings import Settings
from ..keys import TAGS, Keys
from .clients import POOL_SIZE, TIMEOUT_SECONDS, DemotedError, FollowingConnection, primary_of
from .cluster import Cluster, slot_of
from .node import Command, Node, Value, is_damage
from .refresher import REDIS_FAILURES
from .replicas import Replicas
from .url import parse_redis_url

__all__ = [
    "POOL_SIZE",
    "REDIS_FAILURES",
    "TIMEOUT_SECONDS",
    "Connection",
    "Script",
    "Value",
    "plain_client",
    "translated",
]

ACTIVE = "active"
MARK_SECONDS = 2
"""Before a write, a process changes the key `ACTIVE`, unless it has done so this recently. `earliest` says why."""

_MOST_ATTEMPTS = 5
_MIGRATION_SECONDS = 2
_MIGRATION_PAUSE_SECONDS = 0.05
_SLOW_NODE_SECONDS = 0.5
_TEXT = (str, bytes)

_log = logging.getLogger("projectl.store")


# While its slot moves, Redis checks each command of a script, and refuses one whose key is missing. That could end a
# script half-way. This names two keys that never exist, so both the old and the new node refuse before the first write.
_UNLESS_MIGRATING = """
if KEYS[2] and type(redis.pcall('EXISTS', KEYS[1] .. '!', KEYS[2] .. '!')) == 'table' then
    return redis.error_reply('TRYAGAIN The slot is being moved.')
end
"""


class Script:
    """Lua that runs whole or not at all. It starts with `#!lua`, so that a full or read-only Redis refuses it early."""

    def __init__(self, source: str) -> None:
        flags, _, body = source.partition("\n")
        self.source = source if "no-writes" in flags else flags + _UNLESS_MIGRATING + body
        self.sha = sha1(self.source.encode(), usedforsecurity=False).hexdigest()
        self.adds_data = "allow-oom" not in flags  # A full Redis runs only those that make room.


# It changes nothing, but only a Redis that takes writes runs it.
_MAY_WRITE = Script("#!lua\nreturn 1")


def plain_client(url: str, connections: int = POOL_SIZE) -> Redis:
    """A redis-py client for one primary, which follows it through failovers."""
    return primary_of(url).client(connections)


class _Servers(threading.local):
    """Which server last answered this thread, for each slot, and the last key that it was asked about."""

    def __init__(self) -> None:
        self.by_slot: dict[int, bytes] = {}
        self.last_key: Value | None = None


class Connection:
    """Connects at first use, so that a process can start while Redis is down."""

    def __init__(self, settings: Settings) -> None:
        self._keys = Keys(settings.key_prefix)
        self._min_replicas = settings.min_replicas
        self.marked_at = -math.inf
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

    def write(self, script: Script, keys: Sequence[str], *arguments: Value, replaces: int = 0) -> Any:
        """`run`, for a change that a client is then told of. It returns once `--min-replicas` replicas have it.

        The client is charged for the arguments as stored bytes, less as many as they replace.
        """
        if script.adds_data and (meter := current_meter()):
            meter.add_stored(sum(len(each) for each in arguments if isinstance(each, _TEXT)) - replaces)
        if (began := time.monotonic()) > self.marked_at + MARK_SECONDS:
            self.marked_at = began
            with suppress(UnavailableError):  # The write says whether Redis is really down.
                self.call_many([("SET", self._keys.plain(ACTIVE), random.getrandbits(63))], partial=True)
        return self._run(script, keys, arguments, replicated=True)

    def confirm(self, key: Value) -> None:
        """Returns once what this thread just read from the key is as safe as a `write`."""
        if self._min_replicas:
            read_from = self._servers.by_slot.get(self._slot_of(key))
            with translated():
                self._send(("EXISTS", key), replicated=True)
            if read_from not in (None, self._servers.by_slot[self._slot_of(key)]):
                raise UnavailableError("Redis failed over during the request.")

    def confirm_last_read(self) -> None:
        if (key := self._servers.last_key) is not None:
            self.confirm(key)

    def probe_replicas(self) -> None:
        """Starts a write on each node in the background. One that is still held up from the last time has failed."""
        for replicas in list(self._replicas.values()):
            replicas.probe()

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

    def stored_bytes(self) -> int | None:
        """The memory that the primaries have allocated. None if they will not say, as some hosted ones do not."""
        with translated(), suppress(ResponseError):
            return sum(int(node.client.memory_stats()["total.allocated"]) for node in self._primaries())
        return None

    def last_failure(self, key: str) -> float:
        """This machine's time at which a call to this key's node last failed in this process, or 0."""
        return self._redis.last_failure(key) if isinstance(self._redis, Cluster) else self._redis.failed_at

    def own_connection(self) -> FollowingConnection:
        """A connection outside the pool, not yet opened. In a cluster any node hears every PUBLISH."""
        return min(self._primaries(), key=lambda node: (not node.is_answering, random.random())).pool.new_connection()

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

    def _send(self, command: Command, replicated: bool = False, patience: float = _MIGRATION_SECONDS) -> Any:
        """A command is sent again only after a reply which says that Redis has not run it."""
        node, asking, attempts, end = self._node_for(_key_of(command)), False, 0, time.monotonic() + patience
        while True:
            attempts += 1
            try:
                return self._send_to(node, command, replicated, asking)
            except REDIS_FAILURES as failure:
                self._learn_from(failure)
                if isinstance(failure, TryAgainError) and time.monotonic() < end:
                    time.sleep(_MIGRATION_PAUSE_SECONDS)
                    node, asking, attempts = self._node_for(_key_of(command)), False, 0
                elif isinstance(failure, AskError) and isinstance(self._redis, Cluster) and attempts < _MOST_ATTEMPTS:
                    host = failure.host or str(node.primary.options["host"])
                    node, asking = self._redis.node_at((host, failure.port)), not isinstance(failure, MovedError)
                elif not isinstance(failure, DemotedError) or attempts > 1:
                    raise

    def _send_to(self, node: Node, command: Command, replicated: bool, asking: bool) -> Any:
        self._refuse_if_silent(node)
        with node.connection() as connection:
            if self._min_replicas:
                self._servers.by_slot[self._slot_of(_key_of(command))] = node.server_of(connection)
                self._servers.last_key = _key_of(command)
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
                    replies[index] = self._send(commands[index], patience=0)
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
