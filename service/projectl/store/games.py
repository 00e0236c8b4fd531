"""Games in Redis: a hash with the snapshot and the receipts, and a list with the events."""

from collections.abc import Sequence
from typing import NamedTuple

import orjson

from ..domain.errors import CorruptDataError, no_such_game
from ..domain.events import Event
from ..domain.game import STATUSES, Game
from ..domain.history import History
from . import codec
from .connection import Connection, Script
from .idempotency import CREATION_SECONDS, Creation, Receipt
from .keys import Keys, is_id, tag_of
from .public_list import entry_of

# KEYS: game, log, due index, then the creation's key if there is one, then public lists to enter and to leave.
_COMMIT = Script(f"""#!lua
local base, snapshot, status, id, bot_due, deadline, receipt_key, receipt, creation, entry, entered, channel,
    second_channel = unpack(ARGV, 1, 13)
local first_event = 14
local first_list = creation == '' and 4 or 5
if redis.call('LLEN', KEYS[2]) ~= tonumber(base) then return 0 end
if creation ~= '' and not redis.call('SET', KEYS[4], creation, 'NX', 'EX', {CREATION_SECONDS}) then return 0 end

redis.call('HSET', KEYS[1], 'snapshot', snapshot, 'status', status, 'tries', 0)
if receipt_key ~= '' then redis.call('HSET', KEYS[1], receipt_key, receipt) end
for from = first_event, #ARGV, 1000 do
    redis.call('RPUSH', KEYS[2], unpack(ARGV, from, math.min(from + 999, #ARGV)))
end
local function set_due(member, time)
    if time == '' then redis.call('ZREM', KEYS[3], member) else redis.call('ZADD', KEYS[3], time, member) end
end
set_due('game:' .. id, bot_due)
set_due('clock:' .. id, deadline)
for i = first_list, #KEYS do
    if i < first_list + tonumber(entered) then redis.call('ZADD', KEYS[i], 0, entry)
    else redis.call('ZREM', KEYS[i], entry) end
end
redis.call('PUBLISH', channel, '')
if second_channel ~= '' then redis.call('PUBLISH', second_channel, '') end
return 1
""")

_READ_LOG = Script("""#!lua flags=no-writes
local status = redis.call('HGET', KEYS[1], 'status')
if not status then return false end
return {status, redis.call('LLEN', KEYS[2]), redis.call('LRANGE', KEYS[2], ARGV[1], ARGV[2])}
""")

_COUNT_TRY = Script("""#!lua
local snapshot = redis.call('HGET', KEYS[1], 'snapshot')
if not snapshot then return false end
return {snapshot, redis.call('HINCRBY', KEYS[1], 'tries', 1)}
""")

# KEYS: game, log, due index, public lists. An empty ARGV[1] deletes at any version.
_DELETE = Script("""#!lua flags=allow-oom
if ARGV[1] ~= '' and redis.call('LLEN', KEYS[2]) ~= tonumber(ARGV[1]) then return 0 end
redis.call('UNLINK', KEYS[1], KEYS[2])
redis.call('ZREM', KEYS[3], 'game:' .. ARGV[2], 'clock:' .. ARGV[2])
for i = 4, #KEYS do redis.call('ZREM', KEYS[i], ARGV[3]) end
redis.call('PUBLISH', ARGV[4], '')
return 1
""")


class LogPage(NamedTuple):
    """Events as their stored JSON, with the game's status and version at the same instant."""

    status: str
    version: int
    events: list[bytes]


class GameRepository:
    def __init__(self, redis: Connection, keys: Keys) -> None:
        self._redis = redis
        self._keys = keys

    def get(self, game_id: str) -> Game:
        return self.get_with_receipt(game_id, None)[0]

    def get_with_receipt(self, game_id: str, key: str | None) -> tuple[Game, Receipt | None]:
        game, receipt = self._load(game_id, key)
        if game is None:
            raise no_such_game()
        if not (key and receipt):
            return game, None
        self._redis.confirm(self._keys.of("game", game_id))
        return game, Receipt.decode(key, receipt)

    def find(self, game_id: str) -> Game | None:
        return self._load(game_id, None)[0]

    def _load(self, game_id: str, key: str | None) -> tuple[Game | None, bytes | None]:
        if not is_id(game_id):
            return None, None
        snapshot, receipt = self._redis.call("HMGET", self._keys.of("game", game_id), "snapshot", key or "-")
        return None if snapshot is None else codec.decode(snapshot, Game), receipt

    def find_many(self, game_ids: Sequence[str]) -> list[Game | None]:
        """None for each game that is missing or damaged."""
        snapshots = self._redis.call_many([("HGET", self._keys.of("game", each), "snapshot") for each in game_ids])
        return [_readable(snapshot) for snapshot in snapshots]

    def find_for_job(self, game_id: str) -> tuple[Game | None, int]:
        """The game, and which try this is since its last commit. A try that kills its worker counts too."""
        reply = self._redis.run(_COUNT_TRY, [self._keys.of("game", game_id)])
        return (codec.decode(reply[0], Game), reply[1]) if reply else (None, 0)

    def read_log(self, game_id: str, after: int, limit: int) -> LogPage | None:
        reply = self._redis.run(_READ_LOG, self._own_keys(game_id)[:2], after, after + limit - 1)
        return LogPage(reply[0].decode(), reply[1], reply[2]) if reply else None

    def history(self, game: Game) -> History:
        page = self.read_log(game.id, 0, game.version)
        if page is None:
            raise no_such_game()
        if len(page.events) < game.version:
            raise CorruptDataError(f"The log has {page.version} events, and the snapshot counts {game.version}.")
        try:
            return History(game, [orjson.loads(event) for event in page.events])
        except ValueError as fault:
            raise CorruptDataError(f"Unreadable event: {fault}") from fault

    def commit(
        self,
        game: Game,
        events: Sequence[Event],
        *,
        status_before: str | None,
        bot_due: float | None,
        deadline: float | None,
        receipt: Receipt | None = None,
        creation: Creation | None = None,
    ) -> bool:
        """Write the snapshot with the events that led to it; or nothing, if another commit came first."""
        keys, status = self._own_keys(game.id), game.status
        if creation:
            keys.append(self._keys.of("creation", creation.key))
        entered: list[str | None] = []
        if game.visibility == "public" and status != status_before:
            entered = [status] if status_before else [status, None]
            lists = [*entered, status_before] if status_before else entered
            keys += [self._keys.public(tag_of(game.id), each) for each in lists]
        written = self._redis.write(
            _COMMIT,
            keys,
            game.version - len(events),
            codec.encode(game),
            status,
            game.id,
            bot_due or "",
            deadline or "",
            receipt.key if receipt else "",
            receipt.encode() if receipt else "",
            codec.encode(creation) if creation else "",
            entry_of(game) if entered else "",
            len(entered),
            self._keys.channel(game.id),
            self._keys.channel(game.tournament["id"]) if game.tournament else "",
            *map(orjson.dumps, events),
        )
        return bool(written)

    def delete(self, game: Game, only_if_unchanged: bool = False) -> bool:
        return self._delete(game.id, game.version if only_if_unchanged else "", entry_of(game))

    def discard(self, game_id: str) -> None:
        """Remove an unlisted game without reading it."""
        self._delete(game_id, "", "")

    def _delete(self, game_id: str, version: int | str, entry: str) -> bool:
        lists = [self._keys.public(tag_of(game_id), status) for status in (None, *STATUSES)]
        arguments = (version, game_id, entry, self._keys.channel(game_id))
        return bool(self._redis.write(_DELETE, self._own_keys(game_id) + lists, *arguments))

    def _own_keys(self, game_id: str) -> list[str]:
        keys = self._keys
        return [keys.of("game", game_id), keys.of("log", game_id), keys.due(tag_of(game_id))]


def _readable(snapshot: bytes | None) -> Game | None:
    try:
        return None if snapshot is None else codec.decode(snapshot, Game)
    except CorruptDataError:
        return None
