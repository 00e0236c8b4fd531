"""Reviews in Redis: a hash beside the game, with the turns that have been judged so far, compressed."""

from typing import NamedTuple

import orjson

from ..analysis import TurnReview
from ..analysis.format import with_all_fields
from ..compute.pacing import paced
from ..domain.game import Game
from . import server_time
from .compression import compress_lines, decompress_lines
from .keys import REVIEW, Keys, tag_of
from .queues import JOB_SECONDS
from .redis.connection import Connection, Script
from .schedule import LEASE_SECONDS, Due

# A request decodes a line without a pause.
_TURNS_A_LINE = 64

# Every script has these KEYS: review, game, schedule. And these ARGV: member, due, the game's ending.
_REQUEST = Script("""#!lua
local stored = redis.call('HMGET', KEYS[1], 'ending', 'failed')
if redis.call('EXISTS', KEYS[2]) == 0 or (stored[1] == ARGV[3] and not stored[2]) then return 0 end
redis.call('DEL', KEYS[1])
redis.call('HSET', KEYS[1], 'ending', ARGV[3], 'client', ARGV[4], 'done', 0)
redis.call('ZADD', KEYS[3], ARGV[2], ARGV[1])
return 1
""")

# Only the job that went on from the stored turns may add to them.
_SAVE = Script("""#!lua
local member, due, ending, before, done, total, turns, channel = unpack(ARGV)
local stored = redis.call('HMGET', KEYS[1], 'ending', 'done')
if stored[1] ~= ending or stored[2] ~= before then return 0 end
redis.call('HSET', KEYS[1], 'done', done, 'total', total, 'packed', turns)
redis.call('HDEL', KEYS[1], 'tries', 'failed')
if done == total then redis.call('ZREM', KEYS[3], member) else redis.call('ZADD', KEYS[3], due, member) end
redis.call('PUBLISH', channel, '')
return 1
""")

# A try has the whole time of a job, or the sweeper would start others beside it and so use them up.
_COUNT_TRY = Script(f"""#!lua
local member, due, ending, most, channel = unpack(ARGV)
if redis.call('HGET', KEYS[1], 'ending') ~= ending then return 0 end
if redis.call('HINCRBY', KEYS[1], 'tries', 1) <= tonumber(most) then
    redis.call('ZADD', KEYS[3], due + {JOB_SECONDS}, member)
    return 1
end
redis.call('HSET', KEYS[1], 'failed', 1)
redis.call('ZREM', KEYS[3], member)
redis.call('PUBLISH', channel, '')
return 0
""")


class StoredReview(NamedTuple):
    client: str
    turns: list[TurnReview]
    total: int | None
    """How many turns the game has. None until a worker has begun."""
    has_failed: bool = False

    @property
    def is_finished(self) -> bool:
        return len(self.turns) == self.total


class ReviewRepository:
    """A review belongs to one ending of its game. If an undo reopens the game, the review no longer counts."""

    def __init__(self, redis: Connection, keys: Keys) -> None:
        self._redis = redis
        self._keys = keys

    def find(self, game: Game) -> StoredReview | None:
        fields = ("ending", "client", "total", "packed", "failed")
        ending, client, total, packed, failed = self._redis.call("HMGET", self._keys.of(REVIEW, game.id), *fields)
        if ending is None or game.status != "finished" or int(ending) != game.progress.finished_version:
            return None
        lines = decompress_lines(packed) if packed else []
        turns = [with_all_fields(turn) for line in paced(lines) for turn in orjson.loads(line)]
        return StoredReview(client.decode(), turns, None if total is None else int(total), bool(failed))

    def request(self, game: Game, client: str) -> bool:
        """False if someone has asked already. A review that has failed starts again."""
        return self._write(_REQUEST, game, client)

    def count_try(self, game: Game, most: int) -> bool:
        """False if so many tries in a row have saved nothing, which marks the review as failed."""
        return self._write(_COUNT_TRY, game, most, self._keys.channel(game.id))

    def save(self, game: Game, before: int, turns: list[TurnReview], total: int) -> bool:
        """False if the review no longer has `before` turns."""
        starts = range(0, max(1, len(turns)), _TURNS_A_LINE)
        packed = compress_lines([orjson.dumps(turns[start : start + _TURNS_A_LINE]) for start in starts])
        return self._write(_SAVE, game, before, len(turns), total, packed, self._keys.channel(game.id))

    def _write(self, script: Script, game: Game, *arguments: str | int | bytes) -> bool:
        keys = [self._keys.of(REVIEW, game.id), self._keys.of("game", game.id), self._keys.due(tag_of(game.id))]
        common = (Due.REVIEW.member(game.id), server_time.now() + LEASE_SECONDS, game.progress.finished_version)
        return bool(self._redis.write(script, keys, *common, *arguments))
