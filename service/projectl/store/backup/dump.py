"""Reading a store into a backup, while its games go on. It writes nothing, so Redis may be full."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from ...domain.errors import CorruptDataError
from ...settings import Settings
from ..idempotency import KEY_SECONDS
from ..players import name_hash
from ..redis.connection import Script
from ..store import Store
from . import lines
from .lines import PARTS, Entry, Kind, fields_of, flatten, type_of
from .scan import Scanner
from .survey import profile_in

_FIELDS_A_LINE = 500

_READ = Script("""#!lua flags=no-writes
local parts = {}
for i, key in ipairs(KEYS) do
    if ARGV[i] == 'hash' then parts[i] = redis.call('HGETALL', key)
    elseif ARGV[i] == 'list' then parts[i] = redis.call('LRANGE', key, 0, -1)
    elseif ARGV[i] == 'set' then parts[i] = redis.call('SMEMBERS', key)
    elseif ARGV[i] == 'zset' then parts[i] = redis.call('ZRANGE', key, 0, -1, 'WITHSCORES')
    else parts[i] = {redis.call('GET', key) or nil} end
end
return parts
""")

_READ_CREATION = Script("""#!lua flags=no-writes
return {redis.call('PTTL', KEYS[1]), redis.call('GET', KEYS[1])}
""")

_READ_RESULTS = Script(f"""#!lua flags=no-writes
if redis.call('EXISTS', KEYS[1]) == 0 then return false end
return redis.call('HSCAN', KEYS[2], ARGV[1], 'COUNT', {_FIELDS_A_LINE})
""")

# KEYS: player, feed, received. The marks in `received` say which results a rating holds, so all must be of the
# rating's moment, and they are too many for one step. So each step also reads again the marks of the games that have
# sent news since the last, and the final step reads the rating. If the feed has dropped such news, it starts over.
_READ_STANDING = Script(f"""#!lua flags=no-writes
if redis.call('EXISTS', KEYS[1]) == 0 then return false end
local cursor, version = ARGV[1], tonumber(redis.call('HGET', KEYS[1], 'feed')) or 0
local news = cursor == '0' and 0 or version - ARGV[2]
if news > redis.call('LLEN', KEYS[2]) then cursor, news = '0', 0 end
local next_cursor, marks = unpack(redis.call('HSCAN', KEYS[3], cursor, 'COUNT', {_FIELDS_A_LINE}))
for _, event in ipairs(news > 0 and redis.call('LRANGE', KEYS[2], -news, -1) or {{}}) do
    local game = cjson.decode(event).game_id
    local mark = redis.call('HGET', KEYS[3], game)
    if mark then table.insert(marks, game); table.insert(marks, mark) end
end
if next_cursor ~= '0' then return {{next_cursor, version, marks}} end
return {{next_cursor, version, marks, redis.call('HGETALL', KEYS[1]), redis.call('LRANGE', KEYS[2], 0, -1)}}
""")


def dump(settings: Settings) -> Iterator[bytes]:
    return lines.write(time.time(), _entries(Store(settings)))


def _entries(store: Store) -> Iterator[Entry]:
    scanner = Scanner(store)
    readers: list[tuple[str, Callable[[Store, str], Iterator[Entry]]]] = [
        # Before the games: a result that is missing can be added, and one too many could not be taken out.
        ("player", _standing),
        ("tournament", _tournament),
        ("league", _league),
        *((kind, partial(_whole, kind)) for kind in ("game", "analysis", "outbox", "receipts")),
        # After the games: everyone who sits in one is here, with the token that took the seat, or has been deleted.
        ("player", partial(_player, {})),
        # Also after the games, so that no seek is waiting whose game is here.
        ("seek", partial(_whole, "seek")),
        ("admin_log", partial(_whole, "admin_log")),
        ("creation", partial(_creation, time.monotonic())),
    ]
    for key_kind, read in readers:
        for hex_id in scanner.ids(key_kind):
            with suppress(CorruptDataError):  # A key of another type holds no game.
                yield from read(store, hex_id)
    scanner.require_unmoved()


def _whole(kind: Kind, store: Store, hex_id: str) -> Iterator[Entry]:
    parts = PARTS[kind]
    values = store.redis.run(_READ, [store.keys.of(part, hex_id) for part in parts], *map(type_of, parts))
    if values[0]:
        yield Entry(kind, hex_id, dict(zip(parts, values, strict=True)))


def _player(holders: dict[str, str], store: Store, player_id: str) -> Iterator[Entry]:
    """If it has the name of one that was read before, that one is read again, since it may have been renamed."""
    for entry in _whole("player", store, player_id):
        if b"deleted" not in entry.fields("player") and (profile := profile_in(entry)):
            earlier, holders[name_hash(profile.name)] = holders.get(name_hash(profile.name), player_id), player_id
            if earlier != player_id:
                yield from _player(holders, store, earlier)
        yield entry


def _standing(store: Store, player_id: str) -> Iterator[Entry]:
    keys = [store.keys.of(part, player_id) for part in ("player", "feed", "received")]
    cursor, version = b"0", 0
    while reply := store.redis.run(_READ_STANDING, keys, cursor, version):
        cursor, version, marks, *standing = reply
        if marks:
            yield Entry("received", player_id, {"received": flatten(fields_of(marks))})
        if standing:
            yield Entry("standing", player_id, dict(zip(PARTS["standing"], standing, strict=True)))
            return


def _tournament(store: Store, tournament_id: str) -> Iterator[Entry]:
    """A result never changes, so those read after the progress include all that it has counted."""
    progress = list(_whole("tournament", store, tournament_id))
    keys, cursor = [store.keys.of(part, tournament_id) for part in ("tournament", "results")], b"0"
    while reply := store.redis.run(_READ_RESULTS, keys, cursor):
        cursor, results = reply
        if results:
            yield Entry("results", tournament_id, {"results": results})
        if cursor == b"0":
            yield from progress
            return


def _league(store: Store, league_id: str) -> Iterator[Entry]:
    """Its list of games only grows at the end, and is cut where the standings were."""
    for league in _whole("league", store, league_id):
        place, end = 0, int(league.fields("league").get(b"played", 0)) + 1
        while page := store.leagues.counted_games(league_id, place, end, _FIELDS_A_LINE):
            flat = [each for at, game_id in page for each in (game_id.encode(), b"%d" % at)]
            yield Entry("league_games", league_id, {"league_games": flat})
            place = page[-1][0]
        yield league


def _creation(began: float, store: Store, key: str) -> Iterator[Entry]:
    milliseconds_left, creation = store.redis.run(_READ_CREATION, [store.keys.of("creation", key)])
    if creation:
        age = KEY_SECONDS - milliseconds_left / 1000
        yield Entry("creation", key, {"creation": [creation]}, is_new=age < time.monotonic() - began)
