"""Tournaments in Redis: a hash with the spec and the progress, a set of open games, and a hash of results.

Games go by their index in the schedule. A result counts only if it takes its game out of the open set,
so reporting one twice is harmless.
"""

import time
from collections.abc import Sequence
from typing import Any

import orjson

from ..domain.errors import CorruptDataError, RequestError
from ..domain.tournament import GameOutcome, Tournament, TournamentSpec
from . import codec
from .idempotency import KEY_SECONDS, Creation
from .keys import Keys, is_id, tag_of
from .redis.connection import Connection, Script, Value
from .schedule import Due

# Every script has these KEYS: tournament, open games, results, schedule. And these ARGV: member, channel, now.
_CREATE = Script(f"""#!lua
if KEYS[5] and not redis.call('SET', KEYS[5], ARGV[6], 'NX', 'EX', {KEY_SECONDS}) then return 0 end
redis.call('HSET', KEYS[1], 'plan', ARGV[4], 'status', ARGV[5], 'opened', 0, 'updated', ARGV[3])
if ARGV[5] == 'running' then redis.call('ZADD', KEYS[4], ARGV[3], ARGV[1]) end
return 1
""")

_NOTE_READY = Script("""#!lua
if redis.call('HGET', KEYS[1], 'status') ~= 'waiting' then return 0 end
if redis.call('HSETNX', KEYS[1], 'ready:' .. ARGV[4], 1) == 0 then return 0 end
if redis.call('HINCRBY', KEYS[1], 'ready', 1) < tonumber(ARGV[5]) then return 0 end
redis.call('HSET', KEYS[1], 'status', 'running', 'updated', ARGV[3])
redis.call('ZADD', KEYS[4], ARGV[3], ARGV[1])
return 1
""")

_SET_AT_ONCE = Script("""#!lua
if redis.call('EXISTS', KEYS[1]) == 0 then return end
local at_once = cjson.decode(redis.call('HGET', KEYS[1], 'at_once') or '{}')
at_once[ARGV[4]] = tonumber(ARGV[5])
redis.call('HSET', KEYS[1], 'at_once', cjson.encode(at_once))
""")

_ADVANCE = Script("""#!lua
local games, at_once, up_to, index, outcome = tonumber(ARGV[4]), tonumber(ARGV[5]), tonumber(ARGV[6]), ARGV[7], ARGV[8]
if redis.call('HGET', KEYS[1], 'status') ~= 'running' then return {} end
if index and redis.call('SREM', KEYS[2], index) == 1 then redis.call('HSET', KEYS[3], index, outcome) end
local opened, fresh = tonumber(redis.call('HGET', KEYS[1], 'opened')), {}
while opened < up_to and redis.call('SCARD', KEYS[2]) < at_once do
    redis.call('SADD', KEYS[2], opened)
    table.insert(fresh, opened)
    opened = opened + 1
end
redis.call('HSET', KEYS[1], 'opened', opened, 'updated', ARGV[3])
if redis.call('HLEN', KEYS[3]) == games then
    redis.call('HSET', KEYS[1], 'status', 'finished')
    redis.call('ZREM', KEYS[4], ARGV[1])
    redis.call('PUBLISH', ARGV[2], '')
end
return fresh
""")

_CANCEL = Script("""#!lua flags=allow-oom
local status = redis.call('HGET', KEYS[1], 'status')
if status ~= 'waiting' and status ~= 'running' then return 0 end
redis.call('HSET', KEYS[1], 'status', 'cancelled', 'updated', ARGV[3])
redis.call('ZREM', KEYS[4], ARGV[1])
redis.call('PUBLISH', ARGV[2], '')
return 1
""")

_LOAD = Script("""#!lua flags=no-writes
local head = redis.call('HMGET', KEYS[1], 'plan', 'status', 'opened', 'updated', 'at_once')
if not head[1] then return false end
return {head, redis.call('SMEMBERS', KEYS[2]), redis.call('HLEN', KEYS[3])}
""")

_DELETE = Script("""#!lua flags=allow-oom
redis.call('UNLINK', KEYS[1], KEYS[2], KEYS[3])
redis.call('ZREM', KEYS[4], ARGV[1])
""")


class TournamentRepository:
    def __init__(self, redis: Connection, keys: Keys) -> None:
        self._redis = redis
        self._keys = keys

    def create(self, spec: TournamentSpec, creation: Creation | None) -> bool:
        keys = [self._keys.of("creation", creation.key)] if creation else []
        arguments = (codec.encode(spec), spec.first_status, codec.encode(creation) if creation else "")
        return bool(self._run(_CREATE, spec.id, *arguments, more_keys=keys))

    def get(self, tournament_id: str) -> Tournament:
        tournament = self.find(tournament_id)
        if tournament is None:
            raise RequestError("not_found", "No tournament has this id. Check it.")
        return tournament

    def find(self, tournament_id: str) -> Tournament | None:
        reply = self._run(_LOAD, tournament_id) if is_id(tournament_id) else None
        if not reply:
            return None
        (data, status, opened, updated, at_once), open_games, played = reply
        spec = codec.decode(data, TournamentSpec)
        room = {int(entrant): games for entrant, games in orjson.loads(at_once or "{}").items()}
        return Tournament(
            spec, status.decode(), int(opened), sorted(map(int, open_games)), played, float(updated), room
        )

    def outcomes(self, tournament_id: str, indexes: Sequence[int]) -> dict[int, GameOutcome]:
        stored = self._redis.call("HMGET", self._keys.of("results", tournament_id), *indexes)
        try:
            return {index: orjson.loads(outcome) for index, outcome in zip(indexes, stored, strict=True) if outcome}
        except ValueError as fault:
            raise CorruptDataError(f"Unreadable result: {fault}") from fault

    def set_games_at_once(self, tournament_id: str, entrant: int, games: int) -> None:
        self._run(_SET_AT_ONCE, tournament_id, entrant, games)

    def note_ready(self, spec: TournamentSpec, entrant: int) -> bool:
        """True for the one call that finds every outside bot ready, and so starts the tournament."""
        return bool(self._run(_NOTE_READY, spec.id, entrant, spec.outside_bots))

    def advance(
        self, spec: TournamentSpec, at_once: int, up_to: int, finished: tuple[int, GameOutcome] | None = None
    ) -> list[int]:
        """Count a finished game, if one is given. Then claim games below `up_to`, until `at_once` are open."""
        report = (finished[0], orjson.dumps(finished[1])) if finished else ()
        return list(self._run(_ADVANCE, spec.id, spec.games, at_once, up_to, *report))

    def cancel(self, tournament_id: str) -> None:
        self._run(_CANCEL, tournament_id)

    def delete(self, tournament_id: str) -> None:
        self._run(_DELETE, tournament_id)

    def _run(self, script: Script, hex_id: str, *arguments: Value, more_keys: list[str] | None = None) -> Any:
        keys = [self._keys.of(kind, hex_id) for kind in ("tournament", "open", "results")]
        keys += [self._keys.due(tag_of(hex_id)), *(more_keys or ())]
        common = (Due.TOURNAMENT.member(hex_id), self._keys.channel(hex_id), time.time())
        run = self._redis.run if script is _LOAD else self._redis.write
        return run(script, keys, *common, *arguments)
