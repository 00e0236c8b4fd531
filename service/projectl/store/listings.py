"""Listings that span all hash tags. Each tag has its own sorted set, and they are merged as they are read."""

import heapq
import re
from collections.abc import Iterator
from hashlib import sha256
from itertools import islice

from ..domain.game import Game
from .keys import TAGS, Keys
from .redis.connection import Connection, Value

ENTRY = re.compile("[0-9]{17}-[0-9a-f]{32}")

# What follows the group is ignored. Earlier releases sent it, and comparing it would let a client guess the rest.
GAME_CURSOR = re.compile(r"([0-9]{17}-[0-9a-f]{8})([0-9a-f]{24})?")


def listing_entry(created_at: str, hex_id: str) -> str:
    """A place in a listing, which sorts by age."""
    return f"{re.sub('[^0-9]', '', created_at)}-{hex_id}"


def entry_of(game: Game) -> str:
    return listing_entry(game.progress.created_at, game.id)


def cursor_after(entry: str) -> str:
    """For the games that follow. It may pass a game that its reader is not shown, so it holds too little of the id."""
    return entry[:-24]


def id_in(entry: str) -> str:
    return entry[-32:]


def public_listing(status: str | None) -> str:
    return f"public:{status or 'all'}"


def tag_listing(text: str) -> str:
    """Of the public games with a tag, given as `NAME` or `NAME=VALUE`. The hash keeps users' text out of keys."""
    return f"public:tag:{sha256(text.encode(errors='surrogatepass')).hexdigest()[:24]}"


def bot_listing(bot: str) -> str:
    return f"public:bot:{bot}"


def listings_of(game: Game) -> list[str]:
    """Those that hold the game now."""
    if game.visibility != "public":
        return []
    tags = [tag_listing(text) for name, value in game.settings.tags.items() for text in (name, f"{name}={value}")]
    bots = sorted({bot_listing(seat.bot) for seat in game.seats if seat.bot})
    return [public_listing(None), public_listing(game.status), *tags, *bots]


class Listings:
    def __init__(self, redis: Connection, keys: Keys) -> None:
        self._redis = redis
        self._keys = keys

    def highest(self, listing: str, before: str | None, count: int) -> list[str]:
        """The entries that follow `before`. The work grows with `count`, not with the size of the listing."""
        keys = [self._keys.per_tag(listing, tag) for tag in range(TAGS)]
        share = 3 + 2 * count // TAGS
        heads = self._redis.call_many([_page(key, before, share) for key in keys])
        runs = [self._run(key, head or [], share, count) for key, head in zip(keys, heads, strict=True)]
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
