"""Reviews in Redis: a hash beside the game, with the turns that have been judged so far, compressed."""

import time
from typing import NamedTuple

import orjson

from ..analysis import TurnReview
from ..domain.game import Game
from .compression import compress_lines, decompress_lines
from .keys import REVIEW, Keys, tag_of
from .redis.connection import Connection, Script
from .schedule import LEASE_SECONDS, Due

# Every script has these KEYS: review, game, schedule. And these ARGV: member, due, the game's ending.
_REQUEST = Script("""#!lua
if redis.call('EXISTS', KEYS[2]) == 0 or redis.call('HGET', KEYS[1], 'ending') == ARGV[3] then return 0 end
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
if done == total then redis.call('ZREM', KEYS[3], member) else redis.call('ZADD', KEYS[3], due, member) end
redis.call('PUBLISH', channel, '')
return 1
""")


class StoredReview(NamedTuple):
    client: str
    turns: list[TurnReview]
    total: int | None
    """How many turns the game has. None until a worker has begun."""

    @property
    def is_finished(self) -> bool:
        return len(self.turns) == self.total


class ReviewRepository:
    """A review belongs to one ending of its game. If an undo reopens the game, the review no longer counts."""

    def __init__(self, redis: Connection, keys: Keys) -> None:
        self._redis = redis
        self._keys = keys

    def find(self, game: Game) -> StoredReview | None:
        fields = ("ending", "client", "total", "packed")
        ending, client, total, packed = self._redis.call("HMGET", self._keys.of(REVIEW, game.id), *fields)
        if ending is None or game.status != "finished" or int(ending) != game.progress.finished_version:
            return None
        turns = orjson.loads(decompress_lines(packed)[0]) if packed else []
        return StoredReview(client.decode(), turns, None if total is None else int(total))

    def request(self, game: Game, client: str) -> bool:
        """False if someone has asked already."""
        return self._write(_REQUEST, game, client)

    def save(self, game: Game, before: int, turns: list[TurnReview], total: int) -> bool:
        """False if the review no longer has `before` turns."""
        packed = compress_lines([orjson.dumps(turns)])
        return self._write(_SAVE, game, before, len(turns), total, packed, self._keys.channel(game.id))

    def _write(self, script: Script, game: Game, *arguments: str | int | bytes) -> bool:
        keys = [self._keys.of(REVIEW, game.id), self._keys.of("game", game.id), self._keys.due(tag_of(game.id))]
        common = (Due.REVIEW.member(game.id), time.time() + LEASE_SECONDS, game.progress.finished_version)
        return bool(self._redis.write(script, keys, *common, *arguments))
