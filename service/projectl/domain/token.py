"""A player's token: what it may do, and for how long."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, get_args

from .stored import Stored
from .times import parse_time

Scope = Literal["read", "play", "account"]

SCOPES: tuple[Scope, ...] = get_args(Scope)


@dataclass(frozen=True)
class PlayerToken(Stored):
    hash: str
    name: str | None
    created_at: str
    ancestors: list[str] = field(default_factory=list)
    """The ids of the tokens that it descends from, oldest first."""
    scopes: Sequence[Scope] = SCOPES
    expires_at: str | None = None
    app: str | None = None
    """Where it was sent, if an app got it by signing the player in."""

    @property
    def id(self) -> str:
        return token_id(self.hash)

    def allows(self, scope: Scope) -> bool:
        return scope in self.scopes or (scope == "read" and "play" in self.scopes)

    def has_expired(self, now: float) -> bool:
        return self.expires_at is not None and parse_time(self.expires_at) <= now


@dataclass(frozen=True)
class Consent(Stored):
    """What a player has allowed an app, while the app has yet to fetch its token."""

    player_id: str
    token: PlayerToken
    nonce: str
    """With the authorization code, which is not stored, it gives the token."""
    client_id: str
    redirect_uri: str
    code_challenge: str


def token_id(token_hash: str) -> str:
    return token_hash[:16]
