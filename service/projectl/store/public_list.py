"""The list of public games: one sorted set for each tag and status, merged as it is read."""

import heapq
import re
from collections.abc import Iterator
from itertools import islice

from ..domain.game import Game
from .connection import Connection, Value
from .keys import TAGS, Keys

ENTRY = re.compile(r"[0-9]{17}-[0-9a-f]{32}")


def entry_of(game: Game) -> str:
    """A game's place in the list, which sorts by age. It is also the cursor for the games after it."""
    return f"{re.sub('[^0-9]', '', game.created_at)}-{game.id}"


def game_id_of(entry: str) -> str:
    return entry[-32:]


class PublicList:
    def __init__(self, redis: Connection, keys: Keys) -> None:
        self._redis = redis
        self._keys = keys

    def newest(self, status: str | None, before: str | None, count: int) -> list[str]:
        """The entries that follow `before`. The work grows with `count`, not with the number of games."""
        lists = [self._keys.public(tag, status) for tag in range(TAGS)]
        share = 3 + 2 * count // TAGS
        heads = self._redis.call_many([_page(key, before, share) for key in lists])
        runs = [self._run(key, head or [], share, count) for key, head in zip(lists, heads, strict=True)]
        return list(islice(heapq.merge(*runs, reverse=True), count))

    def _run(self, key: str, head: list[bytes], share: int, count: int) -> Iterator[str]:
        yield from map(bytes.decode, head)
        if len(head) == share:
            yield from map(bytes.decode, self._redis.call(*_page(key, head[-1].decode(), count)))


def _page(key: str, before: str | None, count: int) -> tuple[Value, ...]:
    if before:
        return "ZREVRANGEBYLEX", key, f"({before}", "-", "LIMIT", 0, count
    # By rank, Redis starts at the end of the set, and need not search it.
    return "ZREVRANGE", key, 0, count - 1
