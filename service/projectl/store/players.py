"""Players in Redis: a hash with the profile, the rating, the tokens and the blocks; the lists of games; and the feed.

A player's id is drawn under the hash tag of its name, so that one script can claim the name and store the player.
A later name lives under another tag.
`outbox` writes the lists, the feed and the rating.
"""

import math
from collections.abc import Sequence
from hashlib import sha256
from typing import Literal

from ..compute.pacing import paced
from ..domain.errors import UNREADABLE, CorruptDataError
from ..domain.events import LogPage
from ..domain.player import Player, Profile, fold_name
from ..domain.rating import ESTABLISHED_GAMES, Rating
from ..domain.times import format_time
from ..domain.token import PlayerToken, token_id
from . import codec, server_time
from .keys import Keys, new_id, tag_of
from .redis.connection import Connection, Script, Value
from .schedule import Due

LEADERBOARD = "leaderboard"

RATING_FIELDS = ("mean", "deviation", "rated_games", "opponents")
PLAYER_FIELDS = ("profile", "online_until", "active_at", "deleted", "no_shows", "banned", *RATING_FIELDS)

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

# KEYS: player, leaderboard, schedule. `updating` is how far the player's games have been brought into line.
_CHANGE = Script("""#!lua flags=allow-oom
local member, due, channel, field, value, stamp = unpack(ARGV)
if redis.call('EXISTS', KEYS[1]) == 0 or redis.call('HEXISTS', KEYS[1], 'deleted') == 1 then return 0 end
if value == '' then redis.call('HDEL', KEYS[1], field) else redis.call('HSET', KEYS[1], field, value) end
local rank, banned = unpack(redis.call('HMGET', KEYS[1], 'rank', 'banned'))
if rank and banned then redis.call('ZREM', KEYS[2], rank) elseif rank then redis.call('ZADD', KEYS[2], 0, rank) end
redis.call('HSET', KEYS[1], 'updating', stamp)
redis.call('ZADD', KEYS[3], due, member)
redis.call('PUBLISH', channel, '')
return 1
""")

# KEYS: player, schedule. A change that came meanwhile has put the place back to the start, and wins.
_MOVE_ON = Script("""#!lua flags=allow-oom
local member, from, to = unpack(ARGV)
if (redis.call('HGET', KEYS[1], 'updating') or '') ~= from then return 0 end
if to ~= '' then redis.call('HSET', KEYS[1], 'updating', to) return 1 end
redis.call('HDEL', KEYS[1], 'updating')
redis.call('ZREM', KEYS[2], member)
return 1
""")

_CLAIM_NAME = Script("""#!lua
return (redis.call('SET', KEYS[1], ARGV[1], 'NX', 'GET') or ARGV[1]) == ARGV[1]
""")

_RELEASE_NAME = Script("""#!lua flags=allow-oom
if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end
""")

# KEYS: schedule, then the player's own.
_ERASE = Script("""#!lua flags=allow-oom
redis.call('ZREM', KEYS[1], unpack(ARGV))
redis.call('UNLINK', unpack(KEYS, 2))
""")

# The feed keeps its latest events. Versions count all that it has ever had.
_READ_FEED = Script("""#!lua flags=no-writes
local head = redis.call('HMGET', KEYS[1], 'feed', 'deleted', ARGV[3], 'banned')
if head[2] or not head[3] or head[4] then return false end
local expires_at = cjson.decode(head[3]).expires_at
if type(expires_at) == 'string' and expires_at <= ARGV[4] then return false end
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
        return decode_player(self._redis.call("HMGET", self._keys.of("player", player_id), *PLAYER_FIELDS))

    def find_many(self, player_ids: Sequence[str]) -> list[Player | None]:
        reads = [("HMGET", self._keys.of("player", each), *PLAYER_FIELDS) for each in player_ids]
        return [decode_player(stored) if stored else None for stored in paced(self._redis.call_many(reads))]

    def find_by_name(self, name: str) -> Player | None:
        player_id = self._redis.call("GET", self._keys.of("name", name_hash(name)))
        player = self.find(player_id.decode()) if player_id else None
        return None if player is None or player.is_deleted else player

    def raise_time(self, player_id: str, field: Literal["online_until", "active_at"], moment: float) -> None:
        self._redis.run(_RAISE, [self._keys.of("player", player_id)], field, moment)

    def note_online(self, profile: Profile, until: float) -> None:
        self.raise_time(profile.id, "online_until", until)
        commands: list[Sequence[Value]] = []
        for key in map(self._keys.plain, ["online", *["online_bots"] * profile.bot]):
            commands += ("ZADD", key, "GT", until, profile.id), ("ZREMRANGEBYSCORE", key, "-inf", server_time.now())
        self._redis.call_many(commands)

    def count_online(self) -> int:
        return int(self._redis.call("ZCOUNT", self._keys.plain("online"), server_time.now(), "+inf"))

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
        """None once the token is dead, or the player is banned."""
        keys = [self._keys.of(kind, player_id) for kind in ("player", "feed")]
        reply = self._redis.run(
            _READ_FEED, keys, after, limit, f"token:{token_id(token_hash)}", format_time(server_time.now())
        )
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
        self.release_name(profile.name, profile.id)
        keys = [self._keys.of(kind, profile.id) for kind in ("player", "games", "feed", "received")]
        members = (kind.member(profile.id) for kind in (Due.DELETED_PLAYER, Due.CHANGED_PLAYER))
        self._redis.write(_ERASE, [self._keys.due(tag_of(profile.id)), *keys], *members)

    def claim_name(self, name: str, player_id: str) -> bool:
        """False if another player has it."""
        return bool(self._redis.write(_CLAIM_NAME, [self._keys.of("name", name_hash(name))], player_id))

    def release_name(self, name: str, player_id: str) -> None:
        self._redis.write(_RELEASE_NAME, [self._keys.of("name", name_hash(name))], player_id)

    def set_profile(self, profile: Profile, due: float) -> bool:
        return self._change(profile.id, "profile", codec.encode(profile), due)

    def set_banned(self, player_id: str, is_banned: bool, due: float) -> bool:
        return self._change(player_id, "banned", "1" * is_banned, due)

    def update_place(self, player_id: str) -> str:
        """How far the player's games have followed its last change. Empty once all have."""
        return bytes(self._redis.call("HGET", self._keys.of("player", player_id), "updating") or b"").decode()

    def move_update_place(self, player_id: str, old: str, new: str) -> bool:
        keys = [self._keys.of("player", player_id), self._keys.due(tag_of(player_id))]
        return bool(self._redis.run(_MOVE_ON, keys, Due.CHANGED_PLAYER.member(player_id), old, new))

    def _change(self, player_id: str, field: str, value: Value, due: float) -> bool:
        """False if the player has been deleted."""
        tag, member = tag_of(player_id), Due.CHANGED_PLAYER.member(player_id)
        keys = [self._keys.of("player", player_id), self._keys.per_tag(LEADERBOARD, tag), self._keys.due(tag)]
        return bool(
            self._redis.write(_CHANGE, keys, member, due, self._keys.channel(player_id), field, value, new_id())
        )


def decode_rating(stored: Sequence[bytes | None]) -> Rating:
    """From the values of `RATING_FIELDS`."""
    *numbers, opponents = stored
    mean, deviation, games = (float(number or 0) for number in numbers)
    was_established = opponents is None and games >= ESTABLISHED_GAMES
    met = None if was_established else tuple((opponents or b"").decode().split())
    return Rating(mean, deviation, int(games), met)


def encode_rating(rating: Rating) -> dict[bytes, bytes]:
    fields = {name.encode(): repr(value).encode() for name, value in zip(RATING_FIELDS[:-1], rating, strict=False)}
    if rating.opponents is not None:
        fields[b"opponents"] = "".join(f"{each} " for each in rating.opponents).encode()
    return fields


def decode_player(stored: Sequence[bytes | None]) -> Player | None:
    profile, online_until, active_at, deleted, no_shows, banned, *rating = stored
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
            bool(banned),
        )
    except UNREADABLE as fault:
        raise CorruptDataError(f"Unreadable player: {fault!r}") from fault
