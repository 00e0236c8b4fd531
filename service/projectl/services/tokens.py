"""Making tokens, and telling whether one has been revoked. Only their hashes are stored.

A player's token names its player. A game's token that was obtained with a player's token ends in that token's id, and
works only as long as that one does. So no index of all tokens is needed, and revoking one has nothing to look for.
"""

import hmac
import re
import secrets
import time
from base64 import urlsafe_b64encode
from contextlib import suppress
from hashlib import sha256
from typing import Literal, NamedTuple

from ..domain.errors import RequestError, UnavailableError
from ..domain.game import Game
from ..domain.player import Profile
from ..domain.token import PlayerToken, Scope, token_id
from ..store import Store, server_time

PLAYER_TOKEN_PREFIX = "plp_"

TRUST_SECONDS = 1
"""How long a process trusts a token that it has checked, which spares most actions a round trip to Redis.

Whatever ends a token waits as long before it responds, so that no process accepts the token afterwards.
"""

_MOST_TRUSTED = 10_000
_USE_SECONDS = 60

_PLAYER_TOKEN = re.compile(PLAYER_TOKEN_PREFIX + "([0-9a-f]{32})_.*")
_GRANTED_TOKEN = re.compile("pl_.{32}_([0-9a-f]{32})_([0-9a-f]{16})")


class _Trusted(NamedTuple):
    until: float
    player: Profile
    token: PlayerToken


_trusted: dict[tuple[Store, str, str], _Trusted] = {}


class Grantor(NamedTuple):
    """The player's token with which another token was obtained."""

    player_id: str
    token_id: str


class TokenFactory:
    """Makes the tokens of one response. The same idempotency key and nonce make the same tokens again."""

    def __init__(self, idempotency_key: str | None, nonce: str) -> None:
        self._secret = idempotency_key or secrets.token_hex(32)
        self.nonce = nonce

    def token(self, role: str | int) -> str:
        _, separator, grantor = self.nonce.partition("_")
        return derive_token(self._secret, f"{self.nonce}:{role}") + separator + grantor

    def hashed(self, role: str | int) -> str:
        return hash_token(self.token(role))

    def player_token(self, player_id: str) -> str:
        return f"{PLAYER_TOKEN_PREFIX}{player_id}_{self.token('player').removeprefix('pl_')}"


def new_nonce(grantor: Grantor | None = None) -> str:
    """It ends as its tokens will, so that a repeated response needs to know nothing else."""
    return secrets.token_hex(16) + _suffix(grantor)


def hash_token(token: str) -> str:
    return sha256(token.encode(errors="surrogatepass")).hexdigest()[:32]


def derive_token(secret: str, purpose: str, grantor: Grantor | None = None) -> str:
    suffix = _suffix(grantor)
    digest = hmac.digest(secret.encode(errors="surrogatepass"), (purpose + suffix).encode(), "sha256")
    return f"pl_{urlsafe_b64encode(digest[:24]).decode()}{suffix}"


def game_token(game: Game, role: Literal["watch", "owner", "invite"] | int, grantor: Grantor | None) -> str:
    """One that is not stored, so that it can be asked for at any time. All but a seat's hold for a rematch too."""
    return derive_token(*token_source(game, role), grantor)


def token_source(game: Game, role: Literal["watch", "owner", "invite"] | int) -> tuple[str, str]:
    """The secret and the purpose from which a `game_token` follows."""
    purpose = f"seat {game.id} {role}" if isinstance(role, int) else role
    return game.secrets.token_secret or game.secrets.owner_hash or game.id, purpose


def grantor_of(token: str) -> Grantor | None:
    """What this token hands on to those that it obtains. A player's token is the grantor itself."""
    if named := _PLAYER_TOKEN.fullmatch(token):
        return Grantor(named[1], token_id(hash_token(token)))
    named = _GRANTED_TOKEN.fullmatch(token)
    return Grantor(named[1], named[2]) if named else None


def check_token(store: Store, token: str, token_hash: str, scope: Scope | None = None) -> Profile | None:
    """Raises if the token has ended or lacks the scope. Gives its player, if it is a player's.

    A game's token has the scopes of the player's token that obtained it. Otherwise it is checked by what it opens.
    """
    if token.startswith(PLAYER_TOKEN_PREFIX):
        named = _PLAYER_TOKEN.fullmatch(token)
        if player := named and _holder(store, named[1], token_hash, scope):
            return player
        raise dead_token()
    if (named := _GRANTED_TOKEN.fullmatch(token)) and not _holder(store, named[1], named[2], scope):
        raise RequestError("unauthorized", "This token has ended with the player's token that obtained it.")
    return None


def dead_token() -> RequestError:
    detail = "This is no player's token. It may have expired or been revoked, or its player deleted."
    return RequestError("unauthorized", detail)


def banned() -> RequestError:
    return RequestError("banned", "The operator of this server has banned this player.")


def lacking_scope(scope: Scope) -> RequestError:
    return RequestError("insufficient_scope", f"This needs a token with the scope {scope}.")


def _holder(store: Store, player_id: str, hash_or_id: str, scope: Scope | None) -> Profile | None:
    key, now = (store, player_id, hash_or_id), time.monotonic()
    if not ((known := _trusted.get(key)) and now < known.until):
        if not (found := store.tokens.find(player_id, hash_or_id)):
            return None
        player, (token, used_at) = found
        if player.is_banned:
            raise banned()
        if used_at < server_time.now() - _USE_SECONDS:
            with suppress(UnavailableError):  # A read-only Redis can still be read.
                store.tokens.note_use(player_id, token)
        if len(_trusted) >= _MOST_TRUSTED:
            _trusted.clear()
        known = _trusted[key] = _Trusted(now + TRUST_SECONDS, player.profile, token)
    if known.token.has_expired(server_time.now()):
        return None
    if scope and not known.token.allows(scope):
        raise lacking_scope(scope)
    return known.player


def _suffix(grantor: Grantor | None) -> str:
    return f"_{grantor.player_id}_{grantor.token_id}" if grantor else ""
