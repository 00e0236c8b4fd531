"""Packing finished games. A packed game is one small hash, with its snapshot and its log compressed.

Each direction is one script, so a game is always wholly packed or wholly unpacked.
"""

from collections.abc import Sequence
from itertools import compress

from ..domain.game import Game
from . import codec
from .compression import compress_lines, decompress_lines
from .earliest import EarliestTimes
from .idempotency import KEY_SECONDS
from .keys import Keys, tag_of
from .logs import LOG_ENDS_AT
from .redis.connection import Connection, Script, Value

_LEASE_SECONDS = 30

# KEYS: game, log, the schedule of packing, receipts. Those of a game that is packed early get a key that expires.
_PACK = Script(f"""#!lua flags=allow-oom{LOG_ENDS_AT}
local id, version, at, revision, snapshot, log, keeps_receipts = unpack(ARGV)
if redis.call('HEXISTS', KEYS[1], 'packed') == 1 then redis.call('ZREM', KEYS[3], id) end
if redis.call('LLEN', KEYS[2]) ~= tonumber(version) or not log_ends_at(KEYS[2], at) then return 0 end
if keeps_receipts == '1' then
    redis.call('HDEL', KEYS[1], 'snapshot', 'status', 'tries')
    if redis.call('EXISTS', KEYS[1]) == 1 then
        redis.call('RENAME', KEYS[1], KEYS[4])
        redis.call('EXPIRE', KEYS[4], {KEY_SECONDS})
    end
end
redis.call('DEL', KEYS[1], KEYS[2])
redis.call('HSET', KEYS[1], 'status', 'finished', 'revision', revision, 'packed', snapshot, 'packed_log', log)
redis.call('ZREM', KEYS[3], id)
return 1
""")

_UNPACK = Script("""#!lua
if redis.call('HGET', KEYS[1], 'revision') ~= ARGV[2] then return 0 end
for from = 4, #ARGV, 1000 do redis.call('RPUSH', KEYS[2], unpack(ARGV, from, math.min(from + 999, #ARGV))) end
redis.call('HSET', KEYS[1], 'snapshot', ARGV[3])
redis.call('HDEL', KEYS[1], 'revision', 'packed', 'packed_log')
redis.call('ZADD', KEYS[3], 'NX', redis.call('TIME')[1] + 60, ARGV[1])
return 1
""")

_CLAIM = Script(f"""#!lua flags=allow-oom
local ids = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[1], 'LIMIT', 0, ARGV[2])
for _, id in ipairs(ids) do redis.call('ZADD', KEYS[1], ARGV[1] + {_LEASE_SECONDS}, id) end
return ids
""")

# A commit that has set another time since the claim wins.
_RESCHEDULE = Script("""#!lua flags=allow-oom
if ARGV[2] ~= '' and redis.call('LLEN', KEYS[2]) ~= tonumber(ARGV[2]) then return end
if ARGV[3] == '' then redis.call('ZREM', KEYS[3], ARGV[1]) else redis.call('ZADD', KEYS[3], ARGV[3], ARGV[1]) end
""")


class Packer:
    def __init__(self, redis: Connection, keys: Keys) -> None:
        self._redis = redis
        self._keys = keys
        self._earliest = EarliestTimes(redis, keys, "packing")

    def claim(self, now: float, most_a_tag: int) -> list[str]:
        """The ids of games that are due. Each comes due again after a lease, unless it is packed."""
        due = [self._keys.per_tag("packing", tag) for tag in self._earliest.overdue_tags(now)]
        claims = self._redis.call_many([("EVAL", _CLAIM.source, 1, key, now, most_a_tag) for key in due], partial=True)
        return [game_id.decode() for ids in claims for game_id in ids or ()]

    def pack(self, games: Sequence[tuple[Game, list[bytes]]]) -> list[tuple[Game, int]]:
        """Pack each game with its events, unless it has changed. Gives those that it packed, with the bytes saved.

        All go in one round trip, and so in one fsync.
        """
        commands: list[Sequence[Value]] = []
        savings = []
        for game, events in games:
            plain = codec.encode(game)
            snapshot, log = compress_lines([plain]), compress_lines(events)
            savings.append((game, len(plain) + sum(map(len, events)) - len(snapshot) - len(log)))
            keeps_receipts = int(game.settings.is_automatic)
            arguments = (game.id, game.version, game.progress.updated_at, game.revision, snapshot, log, keeps_receipts)
            commands.append(("EVAL", _PACK.source, 4, *self._keys_of(game.id), *arguments))
        return list(compress(savings, self._redis.call_many(commands, partial=True)))

    def unpack(self, game_id: str) -> None:
        keys = self._keys_of(game_id)
        revision, snapshot, log = self._redis.call("HMGET", keys[0], "revision", "packed", "packed_log")
        if revision:
            self._redis.write(_UNPACK, keys, game_id, revision, *decompress_lines(snapshot), *decompress_lines(log))

    def reschedule(self, game_id: str, version: int | None, due: float | None) -> None:
        """None takes the game off the schedule. With a `version`, nothing happens unless the game is still at it."""
        self._redis.run(_RESCHEDULE, self._keys_of(game_id), game_id, version or "", due or "")

    def _keys_of(self, game_id: str) -> list[str]:
        game, log, receipts = (self._keys.of(kind, game_id) for kind in ("game", "log", "receipts"))
        return [game, log, self._keys.per_tag("packing", tag_of(game_id)), receipts]
