"""Players' tokens in Redis, as fields of the player's hash; and the consents that apps have yet to turn into tokens."""

from collections.abc import Sequence
from typing import NamedTuple

from ..domain import limits
from ..domain.player import Player
from ..domain.times import format_time
from ..domain.token import Consent, PlayerToken, token_id
from . import codec, server_time
from .keys import Keys
from .players import PLAYER_FIELDS, decode_player
from .redis.connection import Connection, Script

CODE_SECONDS = 60

# A code is remembered for longer than it works, so that a second use is still noticed.
_CONSENT_SECONDS = 3600

# The parent may have been revoked since it was checked. Tokens that have expired make room.
_ADD_TOKEN = Script(f"""#!lua
local own, token, parent, now = unpack(ARGV)
if redis.call('HEXISTS', KEYS[1], parent) == 0 then return 0 end
local tokens = 0
for _, field in ipairs(redis.call('HKEYS', KEYS[1])) do
    if field:sub(1, 6) == 'token:' and field ~= own then
        local expires_at = cjson.decode(redis.call('HGET', KEYS[1], field)).expires_at
        if type(expires_at) == 'string' and expires_at <= now then
            redis.call('HDEL', KEYS[1], field, 'used:' .. field:sub(7))
        else
            tokens = tokens + 1
        end
    end
end
if tokens >= {limits.TOKENS_PER_PLAYER} then return 0 end
redis.call('HSETNX', KEYS[1], own, token)
return 1
""")

# The descendants go too, apart from the token that asks and its own. A token can so be replaced without a gap.
# The last descendants that went are remembered, for a client that lists the tokens and revokes one after another.
_REMOVE_TOKEN = Script(f"""#!lua flags=allow-oom
local revoked, asker, channel = unpack(ARGV)
local ended = redis.call('HGET', KEYS[1], 'ended') or ''
if redis.call('HDEL', KEYS[1], 'token:' .. revoked, 'used:' .. revoked) == 0 then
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
            redis.call('HDEL', KEYS[1], field, 'used:' .. field:sub(7))
            redis.call('HSET', KEYS[1], 'ended', ended)
        end
    end
end
redis.call('PUBLISH', channel, '')
return 1
""")

_NOTE_USE = Script("""#!lua
if redis.call('HEXISTS', KEYS[1], 'token:' .. ARGV[1]) == 1 then
    redis.call('HSET', KEYS[1], 'used:' .. ARGV[1], ARGV[2], 'active_at', ARGV[2])
end
""")

_SAVE_CONSENT = Script(f"""#!lua
redis.call('HSET', KEYS[1], 'consent', ARGV[1], 'until', ARGV[2])
redis.call('EXPIRE', KEYS[1], {_CONSENT_SECONDS})
""")

_TAKE_CONSENT = Script("""#!lua
local stored = redis.call('HMGET', KEYS[1], 'consent', 'until')
if not stored[1] then return false end
return {stored[1], redis.call('HINCRBY', KEYS[1], 'uses', 1), stored[2]}
""")


class HeldToken(NamedTuple):
    token: PlayerToken
    used_at: float
    """0 if it has not been used."""


class TakenConsent(NamedTuple):
    consent: Consent
    is_first_use: bool
    is_in_time: bool


class TokenRepository:
    """Nothing here returns a token that has expired."""

    def __init__(self, redis: Connection, keys: Keys) -> None:
        self._redis = redis
        self._keys = keys

    def find(self, player_id: str, hash_or_id: str) -> tuple[Player, HeldToken] | None:
        fields = (f"token:{token_id(hash_or_id)}", f"used:{token_id(hash_or_id)}", *PLAYER_FIELDS)
        stored, used_at, *of_player = self._redis.call("HMGET", self._keys.of("player", player_id), *fields)
        token, player = stored and codec.decode(stored, PlayerToken), decode_player(of_player)
        if not (token and token.hash.startswith(hash_or_id)) or token.has_expired(server_time.now()):
            return None
        return None if player is None or player.is_deleted else (player, HeldToken(token, float(used_at or 0)))

    def are_held(self, tokens: Sequence[tuple[str, str]]) -> list[bool]:
        """For each player's id and token's id. Where a cluster's node does not answer, it raises."""
        reads = [("HGET", self._keys.of("player", player_id), f"token:{each}") for player_id, each in tokens]
        now = server_time.now()
        return [
            bool(each) and not codec.decode(each, PlayerToken).has_expired(now) for each in self._redis.call_many(reads)
        ]

    def of_player(self, player_id: str) -> list[HeldToken]:
        """Oldest first."""
        stored, now = self._redis.call("HGETALL", self._keys.of("player", player_id)), server_time.now()
        tokens = [codec.decode(value, PlayerToken) for field, value in stored.items() if field.startswith(b"token:")]
        return [
            HeldToken(token, float(stored.get(f"used:{token.id}".encode(), 0)))
            for token in sorted(tokens, key=lambda token: token.created_at)
            if not token.has_expired(now)
        ]

    def add(self, player_id: str, token: PlayerToken) -> bool:
        """False if the player has as many as it may, or if the token's parent is gone."""
        parent = f"token:{token.ancestors[-1]}" if token.ancestors else "profile"
        arguments = (f"token:{token.id}", codec.encode(token), parent, format_time(server_time.now()))
        return bool(self._redis.write(_ADD_TOKEN, [self._keys.of("player", player_id)], *arguments))

    def remove(self, player_id: str, revoked_id: str, asker_id: str = "") -> bool:
        keys = [self._keys.of("player", player_id)]
        return bool(self._redis.write(_REMOVE_TOKEN, keys, revoked_id, asker_id, self._keys.channel(player_id)))

    def note_use(self, player_id: str, token: PlayerToken) -> None:
        self._redis.run(_NOTE_USE, [self._keys.of("player", player_id)], token.id, server_time.now())

    def save_consent(self, code_hash: str, consent: Consent) -> None:
        until = server_time.now() + CODE_SECONDS
        self._redis.write(_SAVE_CONSENT, [self._keys.of("consent", code_hash)], codec.encode(consent), until)

    def take_consent(self, code_hash: str) -> TakenConsent | None:
        reply = self._redis.write(_TAKE_CONSENT, [self._keys.of("consent", code_hash)])
        if not reply:
            return None
        consent, uses, until = reply
        return TakenConsent(codec.decode(consent, Consent), uses == 1, server_time.now() < float(until))
