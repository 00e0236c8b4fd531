"""Tokens, and who may do what. Only the hashes of tokens are stored, so a copy of Redis lets nobody act."""

import hmac
import secrets
from base64 import urlsafe_b64encode
from collections.abc import Callable, Container
from dataclasses import dataclass
from hashlib import sha256

from ..domain.errors import RequestError
from ..domain.game import Game
from ..engine import Malformed
from ..store import Store


@dataclass(slots=True)
class Caller:
    """What a use case knows of a request, besides its content."""

    token_hash: str | None = None
    idempotency_key: str | None = None
    fingerprint: str = ""
    """Tells one request from another that comes with the same key."""
    if_match: Container[str] | None = None
    """The versions that the caller will accept."""
    charge: Callable[[int], None] = lambda games: None
    """Counts new games against the caller's limit, or raises."""


def hash_token(token: str) -> str:
    return sha256(token.encode(errors="surrogatepass")).hexdigest()[:32]


class TokenFactory:
    """Makes the tokens of one response. The same idempotency key and nonce make the same tokens again."""

    def __init__(self, idempotency_key: str | None, nonce: str | None = None) -> None:
        self._secret = idempotency_key.encode() if idempotency_key else secrets.token_bytes(32)
        self.nonce = nonce or secrets.token_hex(16)

    def token(self, role: str | int) -> str:
        return _derive_token(self._secret, f"{self.nonce}:{role}")

    def hashed(self, role: str | int) -> str:
        return hash_token(self.token(role))


def _derive_token(secret: bytes, purpose: str) -> str:
    return "pl_" + urlsafe_b64encode(hmac.digest(secret, purpose.encode(), "sha256")[:24]).decode()


def readable_game(store: Store, game_id: str, caller: Caller) -> Game:
    game = store.games.get(game_id)
    if game.visibility == "private":
        require_game_token(game, caller, "This game is private. Send any of its tokens")
    return game


def require_seat_exists(game: Game, seat: int) -> None:
    if seat >= len(game.seats):
        raise Malformed("seat", f"This game has the seats 0 to {len(game.seats) - 1}.")


def own_seat(game: Game, caller: Caller) -> int | None:
    """The seat whose token the caller has sent."""
    if caller.token_hash is not None:
        for index, seat in enumerate(game.seats):
            if seat.token_hash == caller.token_hash:
                return index
    return None


def acting_seat(game: Game, caller: Caller, named: int | None) -> int:
    """The seat that the caller speaks for: its own, or for the owner the one that it names."""
    if named is not None:
        require_seat_exists(game, named)
    if (own := own_seat(game, caller)) is not None:
        if named not in (None, own):
            raise RequestError("forbidden", f"This is the token of seat {own}. Send that of seat {named}.")
        return own
    require_game_token(game, caller, "Send the seat's token")
    if caller.token_hash != game.owner_hash:
        raise RequestError("forbidden", "The invite token cannot play. Join with it, and use the token that you get.")
    if named is None:
        raise Malformed("seat", "With the owner token, name the seat to act for.")
    if not game.seats[named].owned:
        raise RequestError(
            "forbidden", f"The owner acts only for seats that got a token at creation, not seat {named}."
        )
    return named


def require_owner(game: Game, caller: Caller) -> None:
    require_game_token(game, caller, "Send the owner token")
    if caller.token_hash != game.owner_hash:
        raise RequestError("forbidden", "Only the owner may do this. Send the owner token.")


def require_invitation(game: Game, caller: Caller) -> None:
    if game.visibility != "public":
        require_game_token(game, caller, "Send the invite token")
        if caller.token_hash != game.invite_hash:
            raise RequestError("forbidden", "Only the invite token joins this game. Send that one.")


def require_game_token(game: Game, caller: Caller, advice: str) -> None:
    require_token_in([game.owner_hash, game.invite_hash, *(seat.token_hash for seat in game.seats)], caller, advice)


def require_token_in(hashes: list[str | None], caller: Caller, advice: str) -> None:
    if caller.token_hash is None:
        raise RequestError("unauthorized", f"{advice} in the header Authorization: Bearer <token>.")
    if caller.token_hash not in hashes:
        raise RequestError("unauthorized", f"This token was not issued here. {advice}.")
