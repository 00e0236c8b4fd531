"""Which node of a Redis Cluster holds which key.

redis-py's cluster client cannot send `WAIT` on the connection of a write, and fails a whole pipeline for one node.
"""

import random
import time
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from redis import exceptions
from redis.crc import key_slot

from ..keys import TAGS
from .clients import Primary
from .node import Node, Value
from .refresher import REDIS_FAILURES, Refresher
from .url import Address, RedisUrl

_REFRESH_PAUSE_SECONDS = 0.25


class SlotRange(NamedTuple):
    first: int
    last: int
    primary: Address


def slot_of(key: Value) -> int:
    return key_slot(key if isinstance(key, bytes) else str(key).encode())


class Cluster:
    def __init__(self, url: RedisUrl) -> None:
        self._options = url.options
        self._seeds = self._members = url.addresses
        self._nodes: dict[Address, Node] = {}
        self._ranges: list[SlotRange] = []
        self._first_tags: dict[Node, int] = {}
        self._failed_at = 0.0
        self.refresher = Refresher(self._refresh, _REFRESH_PAUSE_SECONDS)

    def node_at(self, address: Address) -> Node:
        if address not in self._nodes:
            primary = Primary({**self._options, "host": address[0], "port": address[1]})
            self._nodes.setdefault(address, Node(primary))
        return self._nodes[address]

    def node_for(self, key: Value) -> Node:
        if not self._ranges:
            self._refresh()
        return self._owner(slot_of(key))

    def primaries(self) -> list[Node]:
        if not self._ranges:
            self._refresh()
        return [self.node_at(address) for address in dict.fromkeys(each.primary for each in self._ranges)]

    def first_tag_on(self, node: Node) -> int:
        """The lowest hash tag that the node holds, or 0 if it holds none."""
        return self._first_tags.get(node, 0)

    def scan_iter(self, match: str, count: int) -> Iterator[bytes]:
        for node in self.primaries():
            yield from node.client.scan_iter(match=match, count=count)

    def last_failure(self, key: str) -> float:
        return max(self._failed_at, self._owner(slot_of(key)).failed_at if self._ranges else 0)

    def _owner(self, slot: int) -> Node:
        """For a slot that nobody serves it is a neighbour, which then says so."""
        ranges = self._ranges
        return self.node_at(ranges[bisect_right(ranges, slot, key=lambda each: each.first) - 1].primary)

    def _refresh(self) -> None:
        addresses = list({*self._members, *self._seeds})
        addresses.sort(key=lambda address: (not self.node_at(address).is_answering, random.random()))
        cause: object = "No node serves any slot."
        for address in addresses:
            try:
                if self._learn_from(address):
                    return
            except REDIS_FAILURES as failure:
                cause = failure
        self._failed_at = time.time()
        raise exceptions.ConnectionError(str(cause))

    def _learn_from(self, address: Address) -> bool:
        node = self.node_at(address)
        with node.connection() as connection:
            reply = node.ask(connection, "CLUSTER", "SLOTS")
        ranges, members = [], []
        for first, last, *servers in reply:
            # A node that does not know its own address leaves it out.
            addresses = [(host.decode() if host else address[0], port) for host, port, *_ in servers]
            ranges.append(SlotRange(first, last, addresses[0]))
            members += addresses
        if ranges:
            self._members = members
            self._adopt(sorted(ranges))
        return bool(ranges)

    def _adopt(self, ranges: list[SlotRange]) -> None:
        if self._ranges and ranges != self._ranges:
            for each in ranges:
                heir = self.node_at(each.primary)
                heir.failed_at = max(heir.failed_at, self._owner(each.first).failed_at)
            # A node may have died between a commit and its message. Subscribers connect again, and wake their waiters.
            for node in list(self._nodes.values()):
                node.primary.reconnect()
        self._ranges = ranges
        self._first_tags = {self._owner(slot_of(tag)): tag for tag in reversed(range(TAGS))}
