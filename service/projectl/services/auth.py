"""Who may do what."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from typing import Literal, Protocol

from ..domain.errors import RequestError
from ..domain.game import Game
from ..domain.player import Profile
from ..domain.token import Scope
from ..engine import Malformed
from ..store import Store
from .allowances import Hourly
from .tokens import (
    Grantor,
    TokenFactory,
    check_token,
    derive_token,
    game_token,
    grantor_of,
    hash_token,
    new_nonce,
    token_source,
)


class Charge(Protocol):
    def __call__(self, what: Hourly, amount: int, target: str = "") -> None:
        """Count this against one of the caller's hourly limits, or raise."""


@dataclass(slots=True)
class Caller:
    """What a use case knows of a request, besides its content."""

    token_hash: str | None = None
    token: str | None = field(default=None, repr=False)
    player: Profile | None = None
    """Whose token it is, if it is a player's."""
    invite_token: str | None = field(default=None, repr=False)
    """One that a player sends besides its own."""
    idempotency_key: str | None = None
    fingerprint: str = ""
    """Tells one request from another that comes with the same key."""
    if_match: Container[str] | None = None
    """The versions or revisions that the caller will accept."""
    charge: Charge = field(default=lambda what, amount, target="": None)
    client: str = ""
    """Stands for the address that the request came from."""
    scope: Scope | None = None
    """What the request needs of a player's token."""

    @property
    def grantor(self) -> Grantor | None:
        return grantor_of(self.token) if self.token else None

    def new_tokens(self) -> TokenFactory:
        """For a new game or a new seat. What a player obtains ends with its token, and a guest's seat is its own."""
        return TokenFactory(self.idempotency_key, new_nonce(self.grantor if self.player else None))

    def authenticate(self, store: Store) -> None:
        if self.token and self.token_hash:
            self.player = check_token(store, self.token, self.token_hash, self.scope)

    def may_play(self, store: Store) -> bool:
        """Whether the token's scopes allow it."""
        try:
            replace(self, scope="play").authenticate(store)
        except RequestError:
            return False
        return True

    def require_version(self, game: Game) -> None:
        if self.if_match is not None and not is_current(game, self.if_match):
            detail = f"The game is at version {game.version} (revision {game.revision}). Fetch it, then decide anew."
            raise RequestError("stale_version", detail)


def is_current(game: Game, tags: Container[str]) -> bool:
    return str(game.version) in tags or game.revision in tags


def readable_game(store: Store, game_id: str, caller: Caller) -> Game:
    """A request that waits calls this again after each wait, since its token may have ended meanwhile."""
    game = store.games.get(game_id)
    if game.visibility == "private":
        caller.authenticate(store)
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
    for index, seat in enumerate(game.seats):
        if seat.owned and _holds(game, caller.token, None, index):
            return index
    return None


def acting_seats(game: Game, caller: Caller) -> list[int]:
    """Those that `acting_seat` would give."""
    if (own := own_seat(game, caller)) is not None:
        return [] if game.seats[own].open else [own]
    acts_for_all = not caller.player and is_owner(game, caller)
    return [index for index, seat in enumerate(game.seats) if acts_for_all and seat.owned]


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
    if _holds_invitation(game, caller):
        raise RequestError("forbidden", "The invite token cannot play. Join with it, and use the token that you get.")
    if caller.player or not is_owner(game, caller):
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
    return _holds(game, caller.token, game.secrets.owner_hash, "owner")


def require_owner(game: Game, caller: Caller) -> None:
    require_game_token(game, caller, "Send the owner token")
    if not is_owner(game, caller):
        raise RequestError("forbidden", "Only the owner may do this. Send the owner token.")


def require_invitation(game: Game, caller: Caller) -> None:
    if caller.token_hash == _watch_hash(game, caller):
        raise RequestError("forbidden", "The watch token only reads the game. Join with the invite token.")
    is_invited = caller.player and (own_seat(game, caller) is not None or is_owner(game, caller))
    if game.visibility != "public" and not is_invited and not _holds_invitation(game, caller):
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
    elif own_seat(game, caller) is None and not is_owner(game, caller) and not _holds_invitation(game, caller):
        require_token_in([_watch_hash(game, caller)], caller, advice)


def _watch_hash(game: Game, caller: Caller) -> str:
    return hash_token(game_token(game, "watch", caller.grantor))


def _holds_invitation(game: Game, caller: Caller) -> bool:
    return any(_holds(game, token, game.secrets.invite_hash, "invite") for token in (caller.token, caller.invite_token))


def _holds(game: Game, token: str | None, first_hash: str | None, role: Literal["owner", "invite"] | int) -> bool:
    return holds_token(token, first_hash, game.settings.creator_id, *token_source(game, role))


def holds_token(token: str | None, first_hash: str | None, creator_id: str | None, secret: str, purpose: str) -> bool:
    """Whether it is the first token for its purpose, or one that the creating player has got in place of that."""
    if not token:
        return False
    grantor = grantor_of(token) if creator_id else None
    is_creators = grantor is not None and grantor.player_id == creator_id
    return hash_token(token) in (first_hash, is_creators and hash_token(derive_token(secret, purpose, grantor)))


def require_token_in(hashes: list[str | None], caller: Caller, advice: str) -> None:
    if caller.token_hash is None:
        raise RequestError("unauthorized", f"{advice} in the header Authorization: Bearer <token>.")
    if caller.token_hash not in hashes:
        raise RequestError("unauthorized", f"This token was not issued here. {advice}.")
