"""Players in Redis: a hash with the profile, the rating and the tokens; the lists of games; and the feed.

A player's id is drawn under the hash tag of its name, so that one script can claim the name and store the player.
`outbox` writes the lists, the feed and the rating.
"""

import math
from collections.abc import Sequence
from hashlib import sha256
from typing import Literal

from ..compute.pacing import paced
from ..domain import limits
from ..domain.errors import UNREADABLE, CorruptDataError
from ..domain.events import LogPage
from ..domain.player import Player, PlayerToken, Profile, fold_name, token_id
from ..domain.rating import ESTABLISHED_GAMES, Rating
from . import codec, server_time
from .keys import Keys, tag_of
from .redis.connection import Connection, Script
from .schedule import Due

LEADERBOARD = "leaderboard"

RATING_FIELDS = ("mean", "deviation", "rated_games", "peak", "opponents")
_FIELDS = ("profile", "online_until", "active_at", "deleted", "no_shows", *RATING_FIELDS)

# KEYS: player, name. The same id comes again when a request is repeated.
_CREATE = Script("""#!lua
local id, profile, token_field, token, mean, deviation, now = unpack(ARGV)
local holder = redis.call('GET', KEYS[2])
if holder then return holder == id and 1 or 0 end
redis.call('SET', KEYS[2], id)
redis.call('HSET', KEYS[1], 'profile', profile, token_field, token)
redis.call('HSET', KEYS[1], 'mean', mean, 'deviation', deviation, 'active_at', now)
return 1
""")

# The parent may have been revoked since it was checked.
_ADD_TOKEN = Script(f"""#!lua
if redis.call('HEXISTS', KEYS[1], ARGV[3]) == 0 then return 0 end
local tokens = 0
for _, field in ipairs(redis.call('HKEYS', KEYS[1])) do
    if field:sub(1, 6) == 'token:' and field ~= ARGV[1] then tokens = tokens + 1 end
end
if tokens >= {limits.TOKENS_PER_PLAYER} then return 0 end
redis.call('HSETNX', KEYS[1], ARGV[1], ARGV[2])
return 1
""")

# The descendants go too, apart from the token that asks and its own. A token can so be replaced without a gap.
# The last descendants that went are remembered, for a client that lists the tokens and revokes one after another.
_REMOVE_TOKEN = Script(f"""#!lua flags=allow-oom
local revoked, asker, channel = unpack(ARGV)
local ended = redis.call('HGET', KEYS[1], 'ended') or ''
if redis.call('HDEL', KEYS[1], 'token:' .. revoked) == 0 then
    return #revoked == 16 and ended:find(revoked .. ' ', 1, true) and 1 or 0
end
for _, field in ipairs(redis.call('HKEYS', KEYS[1])) do
    if field:sub(1, 6) == 'token:' and field ~= 'token:' .. asker then
        local goes = false
        for _, ancestor in ipairs(cjson.decode(redis.call('HGET', KEYS[1], field)).ancestors or {{}}) do
            goes = (goes or ancestor == revoked) and ancestor ~= asker
        end
        if goes then
            ended = (field:sub(7) .. ' ' .. ended):sub(1, {17 * limits.TOKENS_PER_PLAYER})
            redis.call('HDEL', KEYS[1], field)
            redis.call('HSET', KEYS[1], 'ended', ended)
        end
    end
end
redis.call('PUBLISH', channel, '')
return 1
""")

_RAISE = Script("""#!lua
if redis.call('EXISTS', KEYS[1]) == 1 and (tonumber(redis.call('HGET', KEYS[1], ARGV[1])) or 0) < tonumber(ARGV[2]) then
    redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
end
""")

# KEYS: player, leaderboard, schedule.
_MARK_DELETED = Script("""#!lua flags=allow-oom
if redis.call('EXISTS', KEYS[1]) == 0 then return end
redis.call('HSET', KEYS[1], 'deleted', 1)
redis.call('ZREM', KEYS[2], redis.call('HGET', KEYS[1], 'rank') or '')
redis.call('HDEL', KEYS[1], 'rank')
redis.call('ZADD', KEYS[3], ARGV[2], ARGV[1])
redis.call('PUBLISH', ARGV[3], '')
""")

# KEYS: schedule, name, then the player's own.
_ERASE = Script("""#!lua flags=allow-oom
redis.call('ZREM', KEYS[1], ARGV[2])
if redis.call('GET', KEYS[2]) == ARGV[1] then redis.call('DEL', KEYS[2]) end
redis.call('UNLINK', unpack(KEYS, 3))
""")

# The feed keeps its latest events. Versions count all that it has ever had.
_READ_FEED = Script("""#!lua flags=no-writes
local head = redis.call('HMGET', KEYS[1], 'feed', 'deleted', ARGV[3])
if head[2] or not head[3] then return false end
local version = tonumber(head[1]) or 0
local dropped = version - redis.call('LLEN', KEYS[2])
local from = ARGV[1] - dropped
if from < 0 then return {version, dropped, {}} end
return {version, dropped, redis.call('LRANGE', KEYS[2], math.max(from - 1, 0), from + ARGV[2] - 1)}
""")


def name_hash(name: str) -> str:
    return sha256(fold_name(name).encode(errors="surrogatepass")).hexdigest()[:32]


def rank_entry(player: Player) -> str:
    """A place in the leaderboard, and the cursor for those below it. The outbox's script writes the same."""
    return f"{max(0, math.floor(player.rating.mean * 100 + 1e7)):08d}-{player.profile.id}"


class PlayerRepository:
    def __init__(self, redis: Connection, keys: Keys) -> None:
        self._redis = redis
        self._keys = keys

    def create(self, profile: Profile, token: PlayerToken) -> bool:
        """False if another player has the name."""
        keys = [self._keys.of("player", profile.id), self._keys.of("name", name_hash(profile.name))]
        arguments = (
            profile.id,
            codec.encode(profile),
            f"token:{token.id}",
            codec.encode(token),
            *Rating()[:2],
            server_time.now(),
        )
        return bool(self._redis.write(_CREATE, keys, *arguments))

    def find(self, player_id: str) -> Player | None:
        return _decode(self._redis.call("HMGET", self._keys.of("player", player_id), *_FIELDS))

    def find_many(self, player_ids: Sequence[str]) -> list[Player | None]:
        reads = [("HMGET", self._keys.of("player", each), *_FIELDS) for each in player_ids]
        return [_decode(stored) if stored else None for stored in paced(self._redis.call_many(reads))]

    def find_by_name(self, name: str) -> Player | None:
        player_id = self._redis.call("GET", self._keys.of("name", name_hash(name)))
        player = self.find(player_id.decode()) if player_id else None
        return None if player is None or player.is_deleted else player

    def find_by_token(self, player_id: str, hash_or_id: str) -> Player | None:
        token, *stored = self._redis.call("HMGET", self._keys.of("player", player_id), _field(hash_or_id), *_FIELDS)
        player = _decode(stored) if token and codec.decode(token, PlayerToken).hash.startswith(hash_or_id) else None
        return None if player is None or player.is_deleted else player

    def tokens(self, player_id: str) -> list[PlayerToken]:
        stored = self._redis.call("HGETALL", self._keys.of("player", player_id))
        found = [codec.decode(value, PlayerToken) for field, value in stored.items() if field.startswith(b"token:")]
        return sorted(found, key=lambda token: token.created_at)

    def add_token(self, player_id: str, token: PlayerToken) -> bool:
        """False if the player has as many as it may, or if the token's parent is gone."""
        keys, parent = [self._keys.of("player", player_id)], _field(token.ancestors[-1])
        return bool(self._redis.write(_ADD_TOKEN, keys, _field(token.id), codec.encode(token), parent))

    def remove_token(self, player_id: str, revoked_id: str, asker_id: str) -> bool:
        keys = [self._keys.of("player", player_id)]
        return bool(self._redis.write(_REMOVE_TOKEN, keys, revoked_id, asker_id, self._keys.channel(player_id)))

    def raise_time(self, player_id: str, field: Literal["online_until", "active_at"], moment: float) -> None:
        self._redis.run(_RAISE, [self._keys.of("player", player_id)], field, moment)

    def note_online_bot(self, player_id: str, until: float) -> None:
        key = self._keys.plain("online_bots")
        self._redis.call_many(
            [("ZADD", key, "GT", until, player_id), ("ZREMRANGEBYSCORE", key, "-inf", server_time.now())]
        )

    def online_bots(self, most: int) -> list[str]:
        key = self._keys.plain("online_bots")
        return [
            each.decode()
            for each in self._redis.call("ZREVRANGEBYSCORE", key, "+inf", server_time.now(), "LIMIT", 0, most)
        ]

    def games(self, player_id: str, listing: str, before: str | None, count: int) -> list[str]:
        """Entries of one of the player's lists, newest first. All the lists share a sorted set, each under its name."""
        start, end = f"({listing} {before}" if before else f"({listing}!", f"({listing} "
        members = self._redis.call("ZREVRANGEBYLEX", self._keys.of("games", player_id), start, end, "LIMIT", 0, count)
        return [member.decode().partition(" ")[2] for member in members]

    def forget_game(self, player_id: str, listing: str, entry: str) -> None:
        self._redis.call("ZREM", self._keys.of("games", player_id), f"{listing} {entry}")

    def read_feed(self, player_id: str, token_hash: str, after: int, limit: int) -> LogPage | None:
        """None once the token is dead."""
        keys = [self._keys.of(kind, player_id) for kind in ("player", "feed")]
        reply = self._redis.run(_READ_FEED, keys, after, limit, _field(token_hash))
        if not reply:
            return None
        version, dropped, events = reply
        previous = events.pop(0) if after > dropped and events else None
        if events:  # A client's cursor must not pass an event that a failover could replace.
            self._redis.confirm(keys[0])
        return LogPage(version, events, previous, dropped=dropped)

    def mark_deleted(self, player_id: str, due: float) -> None:
        tag = tag_of(player_id)
        keys = [self._keys.of("player", player_id), self._keys.per_tag(LEADERBOARD, tag), self._keys.due(tag)]
        self._redis.write(_MARK_DELETED, keys, Due.DELETED_PLAYER.member(player_id), due, self._keys.channel(player_id))

    def erase(self, profile: Profile) -> None:
        keys = [self._keys.due(tag_of(profile.id)), self._keys.of("name", name_hash(profile.name))]
        keys += [self._keys.of(kind, profile.id) for kind in ("player", "games", "feed", "received")]
        self._redis.write(_ERASE, keys, profile.id, Due.DELETED_PLAYER.member(profile.id))


def _field(hash_or_id: str) -> str:
    return f"token:{token_id(hash_or_id)}"


def decode_rating(stored: Sequence[bytes | None]) -> Rating:
    """From the values of `RATING_FIELDS`."""
    *numbers, opponents = stored
    mean, deviation, games, peak = (float(number or 0) for number in numbers)
    was_established = opponents is None and games >= ESTABLISHED_GAMES
    met = None if was_established else tuple((opponents or b"").decode().split())
    return Rating(mean, deviation, int(games), peak, met)


def encode_rating(rating: Rating) -> dict[bytes, bytes]:
    fields = {name.encode(): repr(value).encode() for name, value in zip(RATING_FIELDS[:-1], rating, strict=False)}
    if rating.opponents is not None:
        fields[b"opponents"] = "".join(f"{each} " for each in rating.opponents).encode()
    return fields


def _decode(stored: Sequence[bytes | None]) -> Player | None:
    profile, online_until, active_at, deleted, no_shows, *rating = stored
    if profile is None:
        return None
    try:
        return Player(
            codec.decode(profile, Profile),
            decode_rating(rating),
            float(online_until or 0),
            float(active_at or 0),
            bool(deleted),
            tuple(map(float, (no_shows or b"").split())),
        )
    except UNREADABLE as fault:
        raise CorruptDataError(f"Unreadable player: {fault!r}") from fault
