"""Games in Redis: a hash with the snapshot and the receipts, and a list with the events."""

from collections.abc import Sequence
from typing import NamedTuple

import orjson

from ..compute.cache import SizedCache
from ..compute.pacing import paced
from ..domain.errors import CorruptDataError, NewerFormatError, no_such_game
from ..domain.events import Event
from ..domain.feed import Delivery
from ..domain.game import Game
from ..domain.times import format_time, parse_time
from . import codec, server_time
from .compression import decompress_lines
from .idempotency import KEY_SECONDS, Creation, Receipt
from .keys import REVIEW, TAGS, Keys, is_id, tag_of
from .listings import entry_of, listings_of
from .logs import LOG_ENDS_AT
from .outbox import Outbox, Parcel
from .packing import Packer
from .redis.connection import Connection, Script
from .schedule import LEASE_SECONDS, Due

Command = tuple[str, ...]
"""A Redis command with one key, which comes second."""

# The keys after `first` have a command each, in the JSON list `commands`. The last one's reply is the script's.
_RUN_COMMANDS = """
local reply = 1
if commands ~= '' then
    for i, command in ipairs(cjson.decode(commands)) do
        reply = redis.call(command[1], KEYS[first + i], unpack(command, 2))
    end
end
return {reply}
"""

# A snapshot can have 30 KB, and neither Redis nor the reply's parser can pause.
_GAMES_A_READ = 20
_RUNNING = "running"
_CALLED_OFF = "called_off"
_IS_PACKED = -1
_MEMORY_A_SNAPSHOT_BYTE = 8

# KEYS: game, log, schedule, running games, then the creation's key if there is one, then those of the commands.
_COMMIT = Script(f"""#!lua{LOG_ENDS_AT}
local base, base_at, snapshot, status, id, bot_due, deadline, receipt_key, receipt, creation, commands, channel,
    second_channel = unpack(ARGV, 1, 13)
local first_event = 14
local first = creation == '' and 4 or 5
local logged = redis.call('LLEN', KEYS[2])
if logged == 0 and redis.call('HEXISTS', KEYS[1], 'packed') == 1 then return base == '0' and 0 or {_IS_PACKED} end
if logged ~= tonumber(base) or not log_ends_at(KEYS[2], base_at) then return 0 end
if creation ~= '' and not redis.call('SET', KEYS[5], creation, 'NX', 'EX', {KEY_SECONDS}) then return 0 end

redis.call('HSET', KEYS[1], 'snapshot', snapshot, 'status', status, 'tries', 0)
if receipt_key ~= '' then redis.call('HSET', KEYS[1], receipt_key, receipt) end
for from = first_event, #ARGV, 1000 do
    redis.call('RPUSH', KEYS[2], unpack(ARGV, from, math.min(from + 999, #ARGV)))
end
redis.call(status == 'active' and 'SADD' or 'SREM', KEYS[4], id)
local function set_due(member, time)
    if time == '' then redis.call('ZREM', KEYS[3], member) else redis.call('ZADD', KEYS[3], time, member) end
end
set_due('{Due.BOT_TURN}:' .. id, bot_due)
set_due('{Due.CLOCK}:' .. id, deadline)
redis.call('PUBLISH', channel, '')
if second_channel ~= '' then redis.call('PUBLISH', second_channel, '') end
{_RUN_COMMANDS}""")

# A job that has begun has a new lease, however long it was expected to wait.
_COUNT_TRY = Script(f"""#!lua
local stored = redis.call('HMGET', KEYS[1], 'snapshot', 'packed')
if not stored[1] then return {{stored, 1}} end
redis.call('ZADD', KEYS[2], 'XX', ARGV[2], '{Due.BOT_TURN}:' .. ARGV[1])
return {{stored, redis.call('HINCRBY', KEYS[1], 'tries', 1)}}
""")

# KEYS: game, log, schedule, running games, then those of the commands. An empty `version` deletes at any.
_DELETE = Script(f"""#!lua flags=allow-oom
local version, id, commands, channel = unpack(ARGV)
local first = 4
local packed = redis.call('HGET', KEYS[1], 'revision')
local logged = packed and string.match(packed, '%d+') or redis.call('LLEN', KEYS[2])
if version ~= '' and tonumber(logged) ~= tonumber(version) then return 0 end
redis.call('UNLINK', KEYS[1], KEYS[2])
redis.call('SREM', KEYS[4], id)
redis.call('ZREM', KEYS[3], '{Due.BOT_TURN}:' .. id, '{Due.CLOCK}:' .. id)
redis.call('PUBLISH', channel, '')
{_RUN_COMMANDS}""")


class Change(NamedTuple):
    """What one commit writes besides the snapshot."""

    events: Sequence[Event]
    listed_before: Sequence[str] = ()
    deliveries: Sequence[Delivery] = ()
    receipt: Receipt | None = None
    creation: Creation | None = None
    base_at: str = ""
    """The `updated_at` of the game as it was loaded."""


class CalledOff(NamedTuple):
    """A game as the request that called it off left it. It answers requests that have crossed with that one."""

    game: Game
    events: list[Event]
    receipt: Receipt | None


def packing_due(game: Game) -> float | None:
    """A finished game waits until its idempotency keys have expired. A tournament or a league has too many."""
    if game.status != "finished":
        return None
    return parse_time(game.progress.updated_at) + (0 if game.settings.is_automatic else KEY_SECONDS)


class GameRepository:
    def __init__(self, redis: Connection, keys: Keys, packer: Packer, outbox: Outbox) -> None:
        self._redis = redis
        self._keys = keys
        self._packer = packer
        self._outbox = outbox
        self._written = SizedCache[tuple[bytes, Game]](16 << 20)
        """Each game as this process last wrote it. While Redis holds that snapshot, it needs no decoding."""

    def get(self, game_id: str) -> Game:
        return self.get_with_receipt(game_id, None)[0]

    def get_with_receipt(self, game_id: str, key: str | None) -> tuple[Game, Receipt | None]:
        game, receipt = self._load(game_id, key)
        if game is None:
            raise no_such_game()
        if not (key and receipt):
            return game, None
        self.confirm(game_id)
        return game, Receipt.decode(key, receipt)

    def find_called_off(self, game_id: str, key: str | None = None) -> CalledOff | None:
        """It has a receipt if `key` is that of the request."""
        if not is_id(game_id):
            return None
        kept = self._keys.of(_CALLED_OFF, game_id)
        snapshot, events, receipt = self._redis.call("HMGET", kept, "snapshot", "events", key or "-")
        if not snapshot:
            return None
        self.confirm(game_id)
        found = Receipt.decode(key, receipt) if key and receipt else None
        return CalledOff(codec.decode(snapshot, Game), orjson.loads(events), found)

    def find(self, game_id: str) -> Game | None:
        return self._load(game_id, None)[0]

    def find_many(self, game_ids: Sequence[str]) -> list[Game | None]:
        """None for each game that is missing, corrupt or of a newer format."""
        reads = [("HMGET", self._keys.of("game", each), "snapshot", "packed") for each in game_ids]
        pieces = (reads[start : start + _GAMES_A_READ] for start in paced(range(0, len(reads), _GAMES_A_READ)))
        return [_decode_if_sound(stored) for piece in pieces for stored in paced(self._redis.call_many(piece))]

    def count_running(self) -> int:
        return sum(
            filter(None, self._redis.call_many([("SCARD", self._keys.per_tag(_RUNNING, tag)) for tag in range(TAGS)]))
        )

    def exists(self, game_id: str) -> bool:
        return bool(self._redis.call("EXISTS", self._keys.of("game", game_id)))

    def has_newer_format(self, game_id: str) -> bool:
        try:
            self.find(game_id)
        except (CorruptDataError, NewerFormatError) as fault:
            return isinstance(fault, NewerFormatError)
        return False

    def find_for_job(self, game_id: str) -> tuple[Game | None, int]:
        """The game, and which try this is since its last commit. A try that kills its worker counts too."""
        game_key, _, schedule, _ = self._own_keys(game_id)
        stored, tries = self._redis.run(_COUNT_TRY, [game_key, schedule], game_id, server_time.now() + LEASE_SECONDS)
        try:
            game = decode_game(*stored)
        except NewerFormatError:
            self._redis.call("HINCRBY", game_key, "tries", -1)  # A worker that can read it must find no try used.
            raise
        if game and game.settings.tournament and game.status == "finished":  # The job is going to count it.
            self.confirm(game_id)
        return game, tries

    def confirm(self, game_id: str) -> None:
        """Returns once no failover can take back the game as it has just been read."""
        self._redis.confirm(self._keys.of("game", game_id))

    def commit(self, game: Game, change: Change) -> bool:
        """Write the snapshot with the events that led to it; or nothing, if another commit came first."""
        events, listed_before, deliveries, receipt, creation, base_at = change
        commands = self.index_commands(game, listed_before)
        if deliveries:
            commands += self._outbox.commands(_parcel(game, game.version, game.progress.updated_at, deliveries))
        keys = self._own_keys(game.id) + ([self._keys.of("creation", creation.key)] if creation else [])
        keys += [command[1] for command in commands]
        base, snapshot = game.version - len(events), codec.encode(game)
        arguments = (
            base,
            base_at,
            snapshot,
            game.status,
            game.id,
            "" if game.bot_to_act is None else server_time.now() + LEASE_SECONDS,
            game.due or "",
            receipt.key if receipt else "",
            receipt.encode() if receipt else "",
            codec.encode(creation) if creation else "",
            _without_keys(commands),
            self._keys.channel(game.id),
            self._keys.channel(game.settings.tournament["id"]) if game.settings.tournament else "",
            *map(_encode_event, paced(events) if len(events) > 10 else events),
        )
        replaces = len(snapshot) if base else 0
        while (reply := self._redis.write(_COMMIT, keys, *arguments, replaces=replaces)) == _IS_PACKED:
            self._packer.unpack(game.id)
        if reply:
            self._written.put(game.id, (snapshot, game.copy()), len(snapshot) * _MEMORY_A_SNAPSHOT_BYTE)
        if reply and deliveries:
            self._outbox.deliver(game.id, reply[0])
        return bool(reply)

    def index_commands(self, game: Game, listed_before: Sequence[str] = ()) -> list[Command]:
        """What puts the game into its listings, takes it out of the others, and schedules its packing."""
        listed, tag = listings_of(game), tag_of(game.id)
        commands: list[Command] = []
        if listed != listed_before and (listed or listed_before):
            entry = entry_of(game)
            commands += [("ZADD", self._keys.per_tag(name, tag), "0", entry) for name in listed]
            commands += [("ZREM", self._keys.per_tag(name, tag), entry) for name in listed_before if name not in listed]
        if due := packing_due(game):
            commands.append(("ZADD", self._keys.per_tag("packing", tag), str(due), game.id))
        return commands

    def reindex(self, games: Sequence[Game]) -> None:
        """For games that an earlier release stored. Their place by status is right already, and may be changing."""
        commands = [command for game in games for command in self.index_commands(game)]
        by_status = tuple(f":public:{status}" for status in ("all", "waiting", "active", "finished"))
        self._redis.call_many([command for command in commands if not command[1].endswith(by_status)])

    def delete(self, game: Game, deliveries: Sequence[Delivery] = (), called_off: CalledOff | None = None) -> bool:
        """False if the game has changed since it was loaded."""
        entry, tag = entry_of(game), tag_of(game.id)
        commands: list[Command] = [("ZREM", self._keys.per_tag(name, tag), entry) for name in listings_of(game)]
        if called_off:
            kept, (last, events, receipt) = self._keys.of(_CALLED_OFF, game.id), called_off
            fields = ["snapshot", codec.encode(last).decode(), "events", orjson.dumps(events).decode()]
            fields += [receipt.key, receipt.encode()] if receipt else []
            commands += [("HSET", kept, *fields), ("EXPIRE", kept, str(KEY_SECONDS))]
        if deliveries:
            commands += self._outbox.commands(
                _parcel(game, game.version + 1, format_time(server_time.now()), deliveries)
            )
        reply = self._delete(game.id, game.version, commands)
        if reply and deliveries:
            self._outbox.deliver(game.id, reply[0])
        return bool(reply)

    def discard(self, game_ids: Sequence[str]) -> None:
        """Remove games that are unlisted and have no players, even corrupt ones. If one has a newer format, none."""
        if any(map(self.has_newer_format, game_ids)):
            raise NewerFormatError("A newer release has written one of these games.")
        for game_id in game_ids:
            self._delete(game_id, "", [])

    def _delete(self, game_id: str, version: int | str, commands: list[Command]) -> list[list[bytes]] | None:
        commands = [
            *(("UNLINK", self._keys.of(kind, game_id)) for kind in ("receipts", REVIEW)),
            ("ZREM", self._keys.per_tag("packing", tag_of(game_id)), game_id),
            *commands,
        ]
        keys = self._own_keys(game_id) + [command[1] for command in commands]
        arguments = (version, game_id, _without_keys(commands), self._keys.channel(game_id))
        return self._redis.write(_DELETE, keys, *arguments) or None

    def _load(self, game_id: str, key: str | None) -> tuple[Game | None, bytes | None]:
        if not is_id(game_id):
            return None, None
        fields = ("snapshot", "packed", key or "-")
        snapshot, packed, receipt = self._redis.call("HMGET", self._keys.of("game", game_id), *fields)
        if packed and key:
            receipt = self._redis.call("HGET", self._keys.of("receipts", game_id), key)
        if (written := self._written.get(game_id)) and written[0] == snapshot:
            return written[1].copy(), receipt
        return decode_game(snapshot, packed), receipt

    def _own_keys(self, game_id: str) -> list[str]:
        keys, tag = self._keys, tag_of(game_id)
        return [keys.of("game", game_id), keys.of("log", game_id), keys.due(tag), keys.per_tag(_RUNNING, tag)]


def decode_game(snapshot: bytes | None, packed: bytes | None) -> Game | None:
    if packed:
        snapshot = decompress_lines(packed)[0]
    return None if snapshot is None else codec.decode(snapshot, Game)


def _decode_if_sound(stored: list[bytes | None] | None) -> Game | None:
    try:
        return decode_game(*stored) if stored else None
    except (CorruptDataError, NewerFormatError):
        return None


def _encode_event(event: Event) -> bytes:
    """A copy, because each of orjson's results holds 4 kB, and an import has thousands at once."""
    return bytes(memoryview(orjson.dumps(event)))


def _parcel(game: Game, version: int, at: str, deliveries: Sequence[Delivery]) -> Parcel:
    return {"game": game.id, "entry": entry_of(game), "version": version, "at": at, "deliveries": list(deliveries)}


def _without_keys(commands: list[Command]) -> bytes:
    return orjson.dumps([(name, *arguments) for name, _, *arguments in commands]) if commands else b""
