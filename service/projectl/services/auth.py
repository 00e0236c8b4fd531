"""Tokens, and who may do what. Only the hashes of tokens are stored, so a copy of Redis lets nobody act."""

import hmac
import secrets
from base64 import urlsafe_b64encode
from collections.abc import Container
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Literal, Protocol

from ..domain.errors import RequestError
from ..domain.game import Game
from ..domain.player import Profile
from ..engine import Malformed
from ..store import Store


class Charge(Protocol):
    def __call__(self, what: Literal["games", "players", "invitations"], amount: int, target: str = "") -> None:
        """Count this against one of the caller's hourly limits, or raise."""


@dataclass(slots=True)
class Caller:
    """What a use case knows of a request, besides its content."""

    token_hash: str | None = None
    token: str | None = field(default=None, repr=False)
    player: Profile | None = None
    """Whose token it is, if it is a player's."""
    invite_hash: str | None = None
    """Of an invite token that a player sends besides its own."""
    idempotency_key: str | None = None
    fingerprint: str = ""
    """Tells one request from another that comes with the same key."""
    if_match: Container[str] | None = None
    """The versions or revisions that the caller will accept."""
    charge: Charge = field(default=lambda what, amount, target="": None)
    client: str = ""

    def require_version(self, game: Game) -> None:
        if self.if_match is not None and not is_current(game, self.if_match):
            detail = f"The game is at version {game.version} (revision {game.revision}). Fetch it, then decide anew."
            raise RequestError("stale_version", detail)


def is_current(game: Game, tags: Container[str]) -> bool:
    return str(game.version) in tags or game.revision in tags


def hash_token(token: str) -> str:
    return sha256(token.encode(errors="surrogatepass")).hexdigest()[:32]


class TokenFactory:
    """Makes the tokens of one response. The same idempotency key and nonce make the same tokens again."""

    def __init__(self, idempotency_key: str | None, nonce: str | None = None) -> None:
        self._secret = idempotency_key or secrets.token_hex(32)
        self.nonce = nonce or secrets.token_hex(16)

    def token(self, role: str | int) -> str:
        return derive_token(self._secret, f"{self.nonce}:{role}")

    def hashed(self, role: str | int) -> str:
        return hash_token(self.token(role))


def derive_token(secret: str, purpose: str) -> str:
    return (
        "pl_"
        + urlsafe_b64encode(
            hmac.digest(secret.encode(errors="surrogatepass"), purpose.encode(), "sha256")[:24]
        ).decode()
    )


def watch_token(game: Game) -> str:
    """It is not stored, but follows from the owner's hash, so that any holder of a token can be given it.

    A rematch has the same owner, so those who watched a game can watch the next.
    """
    return derive_token(game.secrets.owner_hash or game.id, "watch")


def readable_game(store: Store, game_id: str, caller: Caller) -> Game:
    game = store.games.get(game_id)
    if game.settings.visibility == "private":
        require_game_token(game, caller, "This game is private. Send any of its tokens")
    return game


def require_seat_exists(game: Game, seat: int) -> None:
    if seat >= len(game.seats):
        raise Malformed("seat", f"This game has the seats 0 to {len(game.seats) - 1}.")


def own_seat(game: Game, caller: Caller) -> int | None:
    """The seat whose token the caller has sent, or that its player has or is invited to."""
    player_id = caller.player and caller.player.id
    for index, seat in enumerate(game.seats):
        if (player_id and seat.player_id == player_id) or (caller.token_hash and seat.token_hash == caller.token_hash):
            return index
    return None


def acting_seat(game: Game, caller: Caller, named: int | None, may_be_invited: bool = False) -> int:
    """The seat that the caller speaks for: its own, or for the owner the one that it names."""
    if named is not None:
        require_seat_exists(game, named)
    if (own := own_seat(game, caller)) is not None:
        if named not in (None, own):
            raise RequestError("forbidden", f"This is the token of seat {own}. Send that of seat {named}.")
        if game.seats[own].open and not may_be_invited:
            raise RequestError("forbidden", "You are invited to this game. Join it first, or decline.")
        return own
    require_game_token(game, caller, "Send the seat's token")
    if caller.token_hash == game.secrets.invite_hash:
        raise RequestError("forbidden", "The invite token cannot play. Join with it, and use the token that you get.")
    if caller.token_hash != game.secrets.owner_hash:
        raise RequestError("forbidden", "This token has no seat in the game. Send the seat's token.")
    if named is None:
        raise Malformed("seat", "With the owner token, name the seat to act for.")
    if not game.seats[named].owned:
        raise RequestError(
            "forbidden", f"The owner acts only for seats that got a token at creation, not seat {named}."
        )
    return named


def is_owner(game: Game, caller: Caller) -> bool:
    if caller.player:
        return caller.player.id == game.settings.creator_id
    return caller.token_hash is not None and caller.token_hash == game.secrets.owner_hash


def require_owner(game: Game, caller: Caller) -> None:
    require_game_token(game, caller, "Send the owner token")
    if not is_owner(game, caller):
        raise RequestError("forbidden", "Only the owner may do this. Send the owner token.")


def require_invitation(game: Game, caller: Caller) -> None:
    if caller.token_hash == hash_token(watch_token(game)):
        raise RequestError("forbidden", "The watch token only reads the game. Join with the invite token.")
    is_invited = caller.player and (own_seat(game, caller) is not None or is_owner(game, caller))
    if game.settings.visibility != "public" and not is_invited and not _holds_invitation(game, caller):
        require_game_token(game, caller, "Send the invite token")
        raise RequestError("forbidden", "Only the invite token joins this game. Send that one.")


def require_player(caller: Caller) -> Profile:
    if caller.player is None:
        raise RequestError("unauthorized", "Send a player's token in the header Authorization: Bearer <token>.")
    return caller.player


def require_game_token(game: Game, caller: Caller, advice: str) -> None:
    """Any token of the game, or that of a player who is in it."""
    if caller.player:
        if own_seat(game, caller) is None and not is_owner(game, caller):
            raise RequestError("forbidden", f"This player is not in the game. {advice}.")
    elif own_seat(game, caller) is None:
        require_token_in(
            [game.secrets.owner_hash, game.secrets.invite_hash, hash_token(watch_token(game))], caller, advice
        )


def _holds_invitation(game: Game, caller: Caller) -> bool:
    return game.secrets.invite_hash is not None and game.secrets.invite_hash in (caller.token_hash, caller.invite_hash)


def require_token_in(hashes: list[str | None], caller: Caller, advice: str) -> None:
    if caller.token_hash is None:
        raise RequestError("unauthorized", f"{advice} in the header Authorization: Bearer <token>.")
    if caller.token_hash not in hashes:
        raise RequestError("unauthorized", f"This token was not issued here. {advice}.")
