"""Whom each player has blocked, as fields of the player's hash."""

from collections.abc import Sequence
from itertools import permutations

from ..domain import limits
from .keys import Keys
from .redis.connection import Connection, Script

_ADD = Script(f"""#!lua
if redis.call('EXISTS', KEYS[1]) == 0 or redis.call('HEXISTS', KEYS[1], ARGV[1]) == 1 then return 1 end
local blocks = 0
for _, field in ipairs(redis.call('HKEYS', KEYS[1])) do
    if field:sub(1, 6) == 'block:' then blocks = blocks + 1 end
end
return blocks < {limits.BLOCKS_PER_PLAYER} and redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
""")

_REMOVE = Script("""#!lua flags=allow-oom
redis.call('HDEL', KEYS[1], unpack(ARGV))
""")


class BlockRepository:
    def __init__(self, redis: Connection, keys: Keys) -> None:
        self._redis = redis
        self._keys = keys

    def add(self, player_id: str, blocked_id: str, at: str) -> bool:
        """False if the player has as many as it may."""
        return bool(self._redis.write(_ADD, [self._keys.of("player", player_id)], f"block:{blocked_id}", at))

    def remove(self, player_id: str, blocked_ids: Sequence[str]) -> None:
        if blocked_ids:
            self._redis.write(_REMOVE, [self._keys.of("player", player_id)], *(f"block:{each}" for each in blocked_ids))

    def of_player(self, player_id: str) -> dict[str, str]:
        """When each was blocked, by its id."""
        stored = self._redis.call("HGETALL", self._keys.of("player", player_id))
        return {field[6:].decode(): at.decode() for field, at in stored.items() if field.startswith(b"block:")}

    def among(self, player_ids: Sequence[str]) -> set[tuple[str, str]]:
        """Each pair in which the first has blocked the second."""
        pairs = list(permutations(player_ids, 2))
        found = self._redis.call_many(
            [("HEXISTS", self._keys.of("player", one), f"block:{other}") for one, other in pairs]
        )
        return {pair for pair, is_blocked in zip(pairs, found, strict=True) if is_blocked}
