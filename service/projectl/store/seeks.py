"""Seeks in Redis: a hash for each, and one sorted set with the lists of those that are open.

All seeks share one hash tag, so that one script can claim any of them for a game. The game has a tag of its own.
"""

from collections.abc import Sequence
from contextlib import suppress

import orjson

from ..compute.pacing import paced
from ..domain import limits
from ..domain.errors import UNREADABLE, CorruptDataError, NewerFormatError
from ..domain.seek import Match, Seek, SeekSpec, SeekStatus
from . import codec, server_time
from .idempotency import KEY_SECONDS
from .keys import Keys, is_id, tag_of
from .listings import id_in, listing_entry
from .redis.connection import Connection, Script, Value
from .schedule import LEASE_SECONDS, Due

_LOBBY = "00"
_FIELDS = ("spec", "status", "match")

# Every script has these KEYS: the lists, the schedule, then its seeks. `places` are a seek's members of the lists.
_HELPERS = f"""
local function is_open(key)
    local state = redis.call('HMGET', key, 'status', 'match')
    return state[1] == 'waiting' and not state[2]
end
local function unlist(key)
    for place in redis.call('HGET', key, 'places'):gmatch('[^,]+') do redis.call('ZREM', KEYS[1], place) end
end
local function close(key, status, channels)
    redis.call('HSET', key, 'status', status)
    redis.call('EXPIRE', key, {KEY_SECONDS})
    redis.call('ZREM', KEYS[2], '{Due.SEEK}:' .. key:sub(-32))
    redis.call('PUBLISH', channels .. key:sub(-32), '')
end
"""

_ADD = Script(f"""#!lua
local spec, places, player, due = unpack(ARGV)
if redis.call('EXISTS', KEYS[3]) == 1 then return 1 end
if redis.call('ZLEXCOUNT', KEYS[1], '(' .. player .. ' ', '(' .. player .. '!') >= {limits.SEEKS_PER_PLAYER} then
    return 0
end
redis.call('HSET', KEYS[3], 'spec', spec, 'status', 'waiting', 'places', places)
for place in places:gmatch('[^,]+') do redis.call('ZADD', KEYS[1], 0, place) end
redis.call('ZADD', KEYS[2], due, '{Due.SEEK}:' .. KEYS[3]:sub(-32))
return 1
""")

_CLAIM = Script(f"""#!lua{_HELPERS}
for i = 3, #KEYS do if not is_open(KEYS[i]) then return 0 end end
for i = 3, #KEYS do
    redis.call('HSET', KEYS[i], 'match', ARGV[1])
    redis.call('ZADD', KEYS[2], ARGV[2], '{Due.SEEK}:' .. KEYS[i]:sub(-32))
    unlist(KEYS[i])
end
return 1
""")

_MARK_MATCHED = Script(f"""#!lua flags=allow-oom{_HELPERS}
for i = 3, #KEYS do
    if redis.call('HGET', KEYS[i], 'match') == ARGV[2] then close(KEYS[i], 'matched', ARGV[1]) end
end
""")

_END = Script(f"""#!lua flags=allow-oom{_HELPERS}
if not is_open(KEYS[3]) then return 0 end
unlist(KEYS[3])
close(KEYS[3], 'ended', ARGV[1])
return 1
""")


def seek_id(hex_text: str) -> str:
    return _LOBBY + hex_text[2:32]


def places_of(spec: SeekSpec) -> list[str]:
    return [
        f"{name} {listing_entry(spec.created_at, spec.id)}"
        for name in ([] if spec.accepts else ["all", spec.pool, spec.player_id])
    ]


def decode_seek(spec: bytes, status: bytes, match: bytes | None) -> Seek:
    try:
        stored: SeekStatus = status.decode()  # type: ignore[assignment]
        return Seek(codec.decode(spec, SeekSpec), stored, orjson.loads(match) if match else None)
    except UNREADABLE as fault:
        raise CorruptDataError(f"Unreadable seek: {fault!r}") from fault


class SeekRepository:
    def __init__(self, redis: Connection, keys: Keys) -> None:
        self._redis = redis
        self._keys = keys
        self.lists_key = keys.per_tag("seeks", tag_of(_LOBBY))

    def add(self, spec: SeekSpec) -> bool:
        """False if the player has as many as it may. Adding one again does nothing."""
        arguments = (codec.encode(spec), ",".join(places_of(spec)), spec.player_id, server_time.now() + LEASE_SECONDS)
        return bool(self._write(_ADD, [spec.id], *arguments))

    def find(self, hex_id: str) -> Seek | None:
        """One that no longer waits is returned only once no failover can take that back."""
        if not is_id(hex_id):
            return None
        key = self._keys.of("seek", hex_id)
        stored = self._redis.call("HMGET", key, *_FIELDS)
        seek = decode_seek(*stored) if stored[0] else None
        if seek and not seek.is_open:
            self._redis.confirm(key)
        return seek

    def find_many(self, ids: Sequence[str]) -> list[Seek]:
        """Without those that are missing or cannot be read."""
        found = []
        for stored in paced(self._redis.call_many([("HMGET", self._keys.of("seek", each), *_FIELDS) for each in ids])):
            with suppress(CorruptDataError, NewerFormatError):
                found += [decode_seek(*stored)] if stored and stored[0] else []
        return found

    def newest(self, listing: str, count: int, before: str | None = None) -> list[str]:
        """The entries of `all`, of a pool or of a player."""
        start = f"({listing} {before}" if before else f"({listing}!"
        return self._entries("ZREVRANGEBYLEX", start, f"({listing} ", count)

    def count_open(self) -> int:
        return int(self._redis.call("ZLEXCOUNT", self.lists_key, "(all ", "(all!"))

    def in_pool(self, pool: str, count: int) -> list[SeekSpec]:
        """The oldest and the newest, oldest first. So seeks that suit nobody cannot keep two new ones apart."""
        oldest = self._entries("ZRANGEBYLEX", f"({pool} ", f"({pool}!", count)
        entries = {*oldest, *(self.newest(pool, count) if len(oldest) == count else ())}
        return [seek.spec for seek in self.find_many([id_in(each) for each in sorted(entries)]) if seek.is_open]

    def claim(self, match: Match) -> bool:
        """All of its seeks, or none if one is no longer open."""
        return bool(self._write(_CLAIM, match["seeks"], orjson.dumps(match), server_time.now() + LEASE_SECONDS))

    def mark_matched(self, match: Match) -> None:
        self._write(_MARK_MATCHED, match["seeks"], self._keys.channel(""), orjson.dumps(match))

    def end(self, hex_id: str) -> bool:
        """False if it was not open."""
        return bool(self._write(_END, [hex_id], self._keys.channel("")))

    def end_all_of(self, player_id: str) -> None:
        for entry in self.newest(player_id, limits.SEEKS_PER_PLAYER):
            self.end(id_in(entry))

    def _entries(self, command: str, start: str, end: str, count: int) -> list[str]:
        members = self._redis.call(command, self.lists_key, start, end, "LIMIT", 0, count)
        return [member.decode().partition(" ")[2] for member in members]

    def _write(self, script: Script, ids: Sequence[str], *arguments: Value) -> object:
        keys = [self.lists_key, self._keys.due(tag_of(_LOBBY)), *(self._keys.of("seek", each) for each in ids)]
        return self._redis.write(script, keys, *arguments)
