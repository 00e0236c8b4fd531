"""Getting a game's news to its players exactly once, though they live under other hash tags.

A commit adds a parcel to the game's outbox, and its process then delivers all that the outbox holds, oldest first. A
player remembers the last version that it got of each game, so a second delivery does nothing. If the process dies in
between, the sweeper delivers the rest.
"""

import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple, Self, TypedDict

import orjson

from ..domain import limits
from ..domain.errors import UnavailableError
from ..domain.feed import Delivery
from ..domain.player import MOST_NO_SHOWS
from ..domain.rating import ESTABLISHED_GAMES, ESTABLISHED_OPPONENTS, LEAST_DEVIATION, Rating
from ..domain.times import parse_time
from . import server_time
from .keys import Keys, tag_of
from .redis.connection import Connection, Script, Value
from .schedule import LEASE_SECONDS, Due

_TOMBSTONE_SECONDS = 30 * 24 * 3600


class Parcel(TypedDict):
    game: str
    entry: str
    version: int
    at: str
    deliveries: list[Delivery]


class Mark(NamedTuple):
    """The last news that a player got from a game."""

    version: int
    at: str
    rating: str = ""
    """`rated:ADDED:FACTOR` once the game has counted, and `voided` once that has been given back. Earlier releases
    wrote `rated` alone."""

    @property
    def counted(self) -> tuple[float, float] | None:
        """What the game has added to the player's rating, and by what it has multiplied the deviation."""
        _, *numbers = self.rating.split(":")
        return (float(numbers[0]), float(numbers[1])) if numbers else None

    def counting(self, before: Rating, after: Rating) -> Self:
        return self._replace(rating=f"rated:{after.mean - before.mean!r}:{after.deviation / before.deviation!r}")

    def encode(self) -> str:
        return f"{self.version} {self.at} {self.rating}"

    @classmethod
    def decode(cls, data: bytes) -> Self:
        version, at, rating, *_ = data.decode().split(" ")
        return cls(int(version), at, rating)


# KEYS: player, its feed, what it has received, the tombstone; and for `changes`, its lists and the leaderboard.
# The rating changes as in `Rating.after` and `Rating.without`, and the `Mark` keeps what the game did to it.
# A version that is not higher but is later has been used again, after a failover that lost writes.
_DELIVER = Script(f"""#!lua
local game, version, at, channel, changes = unpack(ARGV, 1, 5)
if redis.call('EXISTS', KEYS[1]) == 0 or redis.call('EXISTS', KEYS[4]) == 1 then return 0 end
local last_version, last_at, rated = string.match(redis.call('HGET', KEYS[3], game) or '0  ', '(%d+) (%S*) (%S*)')
if tonumber(version) <= tonumber(last_version) and at <= last_at then return 0 end

for i = 6, #ARGV do
    redis.call('RPUSH', KEYS[2], '{{"version":' .. redis.call('HINCRBY', KEYS[1], 'feed', 1) .. ',' .. ARGV[i]:sub(2))
end
redis.call('LTRIM', KEYS[2], -{limits.FEED_EVENTS}, -1)
local change = changes ~= '' and cjson.decode(changes) or {{enter = {{}}, leave = {{}}}}
for _, member in ipairs(change.enter) do redis.call('ZADD', KEYS[5], 0, member) end
for _, member in ipairs(change.leave) do redis.call('ZREM', KEYS[5], member) end
local function set_rating(mean, deviation)
    local old_rank, games, banned, deleted =
        unpack(redis.call('HMGET', KEYS[1], 'rank', 'rated_games', 'banned', 'deleted'))
    local rank = string.format('%08d-%s', math.max(0, math.floor(mean * 100 + 1e7)), change.player)
    redis.call('HSET', KEYS[1], 'mean', mean, 'deviation', deviation, 'rank', rank)
    if old_rank then redis.call('ZREM', KEYS[6], old_rank) end
    if games == '0' or deleted then
        redis.call('HDEL', KEYS[1], 'rank')
    elseif not banned then
        redis.call('ZADD', KEYS[6], 0, rank)
    end
end
if change.rating and rated == '' and redis.call('HEXISTS', KEYS[1], 'deleted') == 0 then
    local added, factor, ceiling, opponent = unpack(change.rating)
    local old = redis.call('HMGET', KEYS[1], 'mean', 'deviation', 'opponents')
    local mean = math.min(old[1] + added, math.max(old[1], tonumber(ceiling) or math.huge))
    local deviation = math.max({LEAST_DEVIATION}, old[2] * factor)
    if redis.call('HINCRBY', KEYS[1], 'rated_games', 1) <= {ESTABLISHED_GAMES} or old[3] then
        local met = old[3] or ''
        if opponent and select(2, met:gsub(' ', '')) < {ESTABLISHED_OPPONENTS} and not met:find(opponent) then
            met = met .. opponent .. ' '
        end
        redis.call('HSET', KEYS[1], 'opponents', met)
    end
    set_rating(mean, deviation)
    rated = string.format('rated:%.17g:%.17g', mean - old[1], deviation / old[2])
end
local added, factor = rated:match('rated:(.*):(.*)')
if change.voided and added then
    local old = redis.call('HMGET', KEYS[1], 'mean', 'deviation')
    redis.call('HINCRBY', KEYS[1], 'rated_games', -1)
    set_rating(old[1] - added, math.min({Rating().deviation}, old[2] / factor))
    rated = 'voided'
end
if change.no_show then
    local times = (redis.call('HGET', KEYS[1], 'no_shows') or '') .. string.format('%011d ', change.no_show)
    redis.call('HSET', KEYS[1], 'no_shows', times:sub(-{12 * MOST_NO_SHOWS}))
end
if change.deleted then
    redis.call('HDEL', KEYS[3], game)
    redis.call('SET', KEYS[4], '', 'EX', {_TOMBSTONE_SECONDS})
else
    redis.call('HSET', KEYS[3], game, version .. ' ' .. at .. ' ' .. rated)
end
redis.call('PUBLISH', channel, '')
return 1
""")

_REMOVE = Script("""#!lua flags=allow-oom
for i = 2, #ARGV do redis.call('ZREM', KEYS[1], ARGV[i]) end
if redis.call('EXISTS', KEYS[1]) == 0 then redis.call('ZREM', KEYS[2], ARGV[1]) end
""")


class Outbox:
    def __init__(self, redis: Connection, keys: Keys) -> None:
        self._redis = redis
        self._keys = keys
        self._delivered: dict[str, set[bytes]] = {}
        self._lock = threading.Lock()

    def commands(self, parcel: Parcel) -> list[tuple[str, ...]]:
        """For the commit's script. The last one gives all the parcels that the outbox then holds."""
        game_id = parcel["game"]
        outbox, schedule = self._keys_of(game_id)
        return [
            ("ZADD", outbox, str(parcel["version"]), orjson.dumps(parcel).decode()),
            ("ZADD", schedule, str(server_time.now() + LEASE_SECONDS), Due.OUTBOX.member(game_id)),
            ("ZRANGE", outbox, "0", "-1"),
        ]

    def deliver(self, game_id: str, parcels: Sequence[bytes]) -> None:
        # The commit stands either way, and the sweeper delivers what is left.
        with suppress(UnavailableError):
            self._deliver(game_id, parcels)

    def recover(self, game_id: str) -> None:
        outbox = self._keys_of(game_id)[0]
        parcels = self._redis.call("ZRANGE", outbox, 0, -1)
        self._redis.confirm(outbox)  # News of a commit that a failover could take back must not go out.
        self._deliver(game_id, parcels)

    def mark(self, player_id: str, game_id: str) -> Mark | None:
        stored = self._redis.call("HGET", self._keys.of("received", player_id), game_id)
        return Mark.decode(stored) if stored else None

    def remove_delivered(self) -> None:
        """Done for many games at once and a little later, which spares each action a round trip."""
        with self._lock:
            delivered, self._delivered = self._delivered, {}
        commands: list[Sequence[Value]] = [
            ("EVAL", _REMOVE.source, 2, *self._keys_of(game_id), Due.OUTBOX.member(game_id), *parcels)
            for game_id, parcels in delivered.items()
        ]
        if commands:
            self._redis.call_many(commands, partial=True)

    def _deliver(self, game_id: str, parcels: Sequence[bytes]) -> None:
        done = self._delivered.get(game_id, ())
        for parcel in [orjson.loads(each) for each in parcels if each not in done]:
            for delivery in parcel["deliveries"]:
                self._deliver_one(parcel, delivery)
        with self._lock:
            self._delivered.setdefault(game_id, set()).update(parcels)

    def _deliver_one(self, parcel: Parcel, delivery: Delivery) -> None:
        player, game_id, changes = delivery["player"], parcel["game"], b""
        keys = [self._keys.of(kind, player) for kind in ("player", "feed", "received")]
        keys.append(f"{self._keys.of('deleted_game', player)}:{game_id}")
        told = {event["type"] for event in delivery["events"]}
        if delivery["enter"] or delivery["leave"] or "no_show" in delivery or "voided" in told:
            keys += [self._keys.of("games", player), self._keys.per_tag("leaderboard", tag_of(player))]
            changes = orjson.dumps(
                {
                    "player": player,
                    "enter": [f"{name} {parcel['entry']}" for name in delivery["enter"]],
                    "leave": [f"{name} {parcel['entry']}" for name in delivery["leave"]],
                    "rating": delivery["rating"] or False,
                    "no_show": "no_show" in delivery and int(parse_time(parcel["at"])),
                    "deleted": "deleted" in told,
                    "voided": "voided" in told,
                }
            )
        head = (game_id, parcel["version"], parcel["at"], self._keys.channel(player), changes)
        if not self._redis.write(_DELIVER, keys, *head, *map(orjson.dumps, delivery["events"])):
            self._redis.confirm(keys[0])

    def _keys_of(self, game_id: str) -> list[str]:
        return [self._keys.of("outbox", game_id), self._keys.due(tag_of(game_id))]
