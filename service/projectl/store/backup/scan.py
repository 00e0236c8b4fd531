"""Finding every key of a kind, or failing.

`SCAN` promises each key that stays on one server from the first page to the last. After a restart or a failover its
cursor means something else, and a key can migrate to a node that has been scanned. Both would skip keys unnoticed.
"""

from collections.abc import Iterator
from typing import NamedTuple, cast

from redis import Redis
from redis.exceptions import ResponseError

from ...domain.errors import UnavailableError
from ..keys import TAGS, is_id
from ..redis.cluster import Cluster, slot_of
from ..redis.connection import translated
from ..store import Store

_KEYS_A_PAGE = 1000


class _Primary(NamedTuple):
    client: Redis
    slots: list[int]
    """Those of the hash tags that it holds. Empty outside a cluster."""


class _Link(NamedTuple):
    """From `CLIENT INFO`, because the manual's ACL forbids `INFO`. Both are None if Redis will not say."""

    server: object
    connection: object


class Scanner:
    """Raises `UnavailableError` if the data is no longer where it was when the scanner was made."""

    def __init__(self, store: Store) -> None:
        self._keys = store.keys
        with translated():
            self._primaries = _primaries_of(store)
        self._servers = [_link_to(primary).server for primary in self._primaries]

    def ids(self, kind: str) -> Iterator[str]:
        """In no order. One may come twice."""
        for primary, server in zip(self._primaries, self._servers, strict=True):
            first, cursor = _link_to(primary), 0
            _require_unmoved(first.server == server)
            while True:
                with translated():
                    page = primary.client.scan(cursor, self._keys.pattern(kind), _KEYS_A_PAGE)
                cursor, keys = cast(tuple[int, list[bytes]], page)
                yield from filter(is_id, (key.decode(errors="replace").rpartition(":")[2] for key in keys))
                # The pool has one connection, which no restart survives.
                _require_unmoved(_link_to(primary) == first)
                if cursor == 0:
                    break

    def require_unmoved(self) -> None:
        _require_unmoved([_link_to(primary).server for primary in self._primaries] == self._servers)


def _primaries_of(store: Store) -> list[_Primary]:
    client = store.redis.client
    if not isinstance(client, Cluster):
        return [_Primary(client, [])]
    slots: dict[Redis, list[int]] = {}
    for key in map(store.keys.due, range(TAGS)):
        slots.setdefault(client.node_for(key).client, []).append(slot_of(key))
    return [_Primary(*each) for each in slots.items()]


def _link_to(primary: _Primary) -> _Link:
    with translated():
        if primary.slots:
            _require_unmoved(_holds(primary))
        try:
            info = primary.client.client_info()
        except ResponseError:
            return _Link(None, None)
    return _Link(info.get("laddr"), (info.get("id"), info.get("addr")))


def _holds(primary: _Primary) -> bool:
    """A node's own line ends with its slots, as `5` or `0-99`, and with `[5->-NODE]` for each that is migrating."""
    nodes: bytes = primary.client.execute_command("CLUSTER", "NODES")  # type: ignore[no-untyped-call]
    own = next(words[8:] for words in map(str.split, nodes.decode().splitlines()) if "myself" in words[2])
    leaving = {int(word[1:].partition("-")[0]) for word in own if word.startswith("[")}
    ranges = [[int(end) for end in word.split("-")] for word in own if not word.startswith("[")]
    return all(slot not in leaving and any(ends[0] <= slot <= ends[-1] for ends in ranges) for slot in primary.slots)


def _require_unmoved(is_unmoved: bool) -> None:
    if not is_unmoved:
        raise UnavailableError(
            "Redis restarted, failed over or was moving a slot during the backup, so games could be missing. "
            "Run it again once Redis has settled."
        )
