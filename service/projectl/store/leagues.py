"""Leagues in Redis: a hash with the spec, the pool and the ratings; the duels; the ratings' history; and the games.

The pool is one document, which is replaced only if nobody else has changed it. A game is counted in the same step as it
leaves the pool, and so only once.
"""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import orjson

from ..arena.rating import Rating
from ..compute.pacing import paced
from ..domain.errors import UNREADABLE, CorruptDataError, NewerFormatError, RequestError
from ..domain.league import Duel, League, LeagueSpec
from . import codec, server_time
from .idempotency import KEY_SECONDS, Creation
from .keys import Keys, is_id, tag_of
from .listings import listing_entry
from .redis.connection import Connection, Script, Value
from .schedule import Due

PUBLIC_LEAGUES = "leagues"

LEAGUE_FIELDS = ("spec", "pool", "status", "ratings", "version")

# Every script has these KEYS: league, duels, history, games, schedule, listing. Its first ARGV is the id.
_CREATE = Script(f"""#!lua
local id, spec, pool, entry, now, creation = unpack(ARGV)
if KEYS[7] and not redis.call('SET', KEYS[7], creation, 'NX', 'EX', {KEY_SECONDS}) then return 0 end
redis.call('HSET', KEYS[1], 'spec', spec, 'pool', pool, 'status', 'running', 'version', 0, 'played', 0)
redis.call('ZADD', KEYS[5], now, '{Due.LEAGUE}:' .. id)
if entry ~= '' then redis.call('ZADD', KEYS[6], 0, entry) end
return 1
""")

# A game that finishes brings the next look forward, and only a league without games may put it off.
_SAVE = Script(f"""#!lua
local id, version, pool, counted, duels, now, next_look, has_games, status = unpack(ARGV)
local head = redis.call('HMGET', KEYS[1], 'version', 'status', 'fit_at')
if head[1] ~= version or head[2] ~= status then return 0 end
if pool ~= '' then redis.call('HSET', KEYS[1], 'pool', pool, 'version', version + 1) end
for game in counted:gmatch('%x+') do redis.call('ZADD', KEYS[4], redis.call('HINCRBY', KEYS[1], 'played', 1), game) end
for duel in duels:gmatch('[^,]+') do redis.call('HINCRBY', KEYS[2], duel, 1) end
if counted ~= '' then redis.call('ZADD', KEYS[5], 'NX', math.max(now, head[3] or 0), '{Due.STANDINGS}:' .. id) end
if next_look == '' then
    redis.call('ZREM', KEYS[5], '{Due.LEAGUE}:' .. id)
else
    redis.call('ZADD', KEYS[5], has_games == '1' and 'LT' or 'CH', next_look, '{Due.LEAGUE}:' .. id)
end
return 1
""")

_READ_FOR_FIT = Script(f"""#!lua flags=no-writes
return {{redis.call('HMGET', KEYS[1], {", ".join(map(repr, LEAGUE_FIELDS))}), redis.call('HGETALL', KEYS[2])}}
""")

_SAVE_RATINGS = Script(f"""#!lua
local id, played, ratings, points, unused_duels, entries, fit_at = unpack(ARGV)
local head = redis.call('HMGET', KEYS[1], 'played', 'fitted')
if not head[1] then return end
if tonumber(played) > (tonumber(head[2]) or -1) then
    redis.call('HSET', KEYS[1], 'ratings', ratings, 'fitted', played, 'fit_at', fit_at)
    for entry, point in pairs(cjson.decode(points)) do
        redis.call('HSET', KEYS[3], entry, (redis.call('HGET', KEYS[3], entry) or '') .. point .. ',')
    end
    for duel in unused_duels:gmatch('[^,]+') do redis.call('HDEL', KEYS[2], duel) end
    for _, entry in ipairs(redis.call('HKEYS', KEYS[3])) do
        if not entries:find(' ' .. entry .. ' ') then redis.call('HDEL', KEYS[3], entry) end
    end
end
if head[1] == played then
    redis.call('ZREM', KEYS[5], '{Due.STANDINGS}:' .. id)
else
    redis.call('ZADD', KEYS[5], fit_at, '{Due.STANDINGS}:' .. id)
end
""")

_CANCEL = Script(f"""#!lua flags=allow-oom
if redis.call('EXISTS', KEYS[1]) == 1 then redis.call('HSET', KEYS[1], 'status', 'cancelled') end
redis.call('ZREM', KEYS[5], '{Due.LEAGUE}:' .. ARGV[1])
redis.call('ZREM', KEYS[6], ARGV[2])
""")

_DELETE = Script(f"""#!lua flags=allow-oom
if redis.call('HGET', KEYS[1], 'version') ~= ARGV[3] then return 0 end
redis.call('UNLINK', KEYS[1], KEYS[2], KEYS[3], KEYS[4])
redis.call('ZREM', KEYS[5], '{Due.LEAGUE}:' .. ARGV[1], '{Due.STANDINGS}:' .. ARGV[1])
redis.call('ZREM', KEYS[6], ARGV[2])
return 1
""")


class Point(NamedTuple):
    """An entry's rating when the league had played so many games, and the entry so many."""

    played: int
    games: int
    rating: float


def entry_of(spec: LeagueSpec) -> str:
    """A public league's place in the listing."""
    return listing_entry(spec.created_at, spec.id) if spec.visibility == "public" else ""


def decode_league(stored: Sequence[Any]) -> League:
    spec, pool, status, ratings, version = stored
    try:
        fitted = {int(number): Rating(*each) for number, each in orjson.loads(ratings or "{}").items()}
        return League(codec.decode(spec, LeagueSpec), orjson.loads(pool), status.decode(), fitted, int(version))
    except UNREADABLE as fault:
        raise CorruptDataError(f"Unreadable league: {fault!r}") from fault


class LeagueRepository:
    def __init__(self, redis: Connection, keys: Keys) -> None:
        self._redis = redis
        self._keys = keys

    def create(self, league: League, creation: Creation | None) -> bool:
        spec = league.spec
        keys = self._keys_of(spec.id) + ([self._keys.of("creation", creation.key)] if creation else [])
        arguments = (codec.encode(spec), orjson.dumps(league.pool), entry_of(spec), server_time.now())
        return bool(self._redis.write(_CREATE, keys, spec.id, *arguments, codec.encode(creation) if creation else ""))

    def get(self, league_id: str) -> League:
        league = self.find(league_id)
        if league is None:
            raise RequestError("not_found", "No league has this id. Check it.")
        return league

    def find(self, league_id: str) -> League | None:
        stored = (
            self._redis.call("HMGET", self._keys.of("league", league_id), *LEAGUE_FIELDS) if is_id(league_id) else None
        )
        return decode_league(stored) if stored and stored[0] else None

    def find_many(self, ids: Sequence[str]) -> list[League]:
        """Without those that are missing or cannot be read."""
        found: list[League] = []
        for league_id in paced(ids):  # One at a time, since a full one is large.
            with suppress(CorruptDataError, NewerFormatError):
                found += filter(None, [self.find(league_id)])
        return found

    def confirm(self, league_id: str) -> None:
        """Returns once no failover can take back the league as it has just been read."""
        self._redis.confirm(self._keys.of("league", league_id))

    def save(self, league: League, next_look: float | None) -> bool:
        """False if another change came first, such as its cancellation."""
        pool = orjson.dumps(league.pool) if league.is_changed else b""
        arguments: tuple[Value, ...] = (
            league.spec.id,
            league.version,
            pool,
            " ".join(league.counted),
            ",".join(map(_field_of, league.duels)),
            server_time.now(),
            next_look or "",
            int(bool(league.pool["games"])),
            league.status,
        )
        if not league.is_changed:
            return bool(self._redis.run(_SAVE, self._keys_of(league.spec.id), *arguments))
        return bool(self._redis.write(_SAVE, self._keys_of(league.spec.id), *arguments, replaces=len(pool)))

    def with_duels(self, league_id: str) -> tuple[League, dict[Duel, int]] | None:
        stored, flat = self._redis.run(_READ_FOR_FIT, self._keys_of(league_id))
        if not stored[0]:
            return None
        pairs = paced(zip(flat[::2], flat[1::2], strict=True))
        return decode_league(stored), {Duel(*map(int, duel.split())): int(times) for duel, times in pairs}

    def save_ratings(
        self,
        league: League,
        ratings: Mapping[int, Rating],
        points: Mapping[int, Point],
        unused: Iterable[Duel],
        next_fit: float,
    ) -> None:
        """Those of the games that the league had played when it was read. The `points` are added to the history."""
        arguments = (
            league.pool["played"],
            orjson.dumps({str(number): list(rating) for number, rating in ratings.items()}),
            orjson.dumps({str(number): " ".join(map(str, point)) for number, point in points.items()}),
            ",".join(map(_field_of, unused)),
            "".join(f" {entry['number']} " for entry in league.entries),
            next_fit,
        )
        self._redis.run(_SAVE_RATINGS, self._keys_of(league.spec.id), league.spec.id, *arguments)

    def history(self, league_id: str) -> dict[int, list[Point]]:
        stored = self._redis.call("HGETALL", self._keys.of("history", league_id))
        return {int(number): list(map(_point, text.split(b",")[:-1])) for number, text in paced(stored.items())}

    def counted_games(self, league_id: str, start: float, end: float, count: int) -> list[tuple[int, str]]:
        """Each with its place, from 1, in the order of counting. They go from `start` towards `end`, without both."""
        command = "ZRANGEBYSCORE" if start < end else "ZREVRANGEBYSCORE"
        key = self._keys.of("league_games", league_id)
        flat = self._redis.call(command, key, f"({start}", f"({end}", "WITHSCORES", "LIMIT", 0, count)
        return [(int(float(place)), game_id.decode()) for game_id, place in zip(flat[::2], flat[1::2], strict=True)]

    def forget_games(self, league_id: str, game_ids: Sequence[str]) -> None:
        self._redis.call("ZREM", self._keys.of("league_games", league_id), *game_ids)

    def cancel(self, spec: LeagueSpec) -> None:
        self._redis.write(_CANCEL, self._keys_of(spec.id), spec.id, entry_of(spec))

    def delete(self, league: League) -> bool:
        """False if it has changed since it was loaded."""
        spec = league.spec
        return bool(self._redis.write(_DELETE, self._keys_of(spec.id), spec.id, entry_of(spec), league.version))

    def _keys_of(self, league_id: str) -> list[str]:
        own = [self._keys.of(kind, league_id) for kind in ("league", "duels", "history", "league_games")]
        return [*own, self._keys.due(tag_of(league_id)), self._keys.per_tag(PUBLIC_LEAGUES, tag_of(league_id))]


def _field_of(duel: Duel) -> str:
    return " ".join(map(str, duel))


def _point(text: bytes) -> Point:
    played, games, rating, *_ = text.split()
    return Point(int(played), int(games), float(rating))
