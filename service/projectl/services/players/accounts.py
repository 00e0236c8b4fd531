"""Creating and deleting players and their tokens."""

import time
from contextlib import suppress
from hashlib import sha256
from typing import Annotated, TypedDict

from ...compute.pacing import pause
from ...domain import limits
from ...domain.errors import CorruptDataError, NewerFormatError, RequestError, UnavailableError
from ...domain.player import Player, PlayerToken, Profile, is_reserved_name, token_id
from ...domain.rating import Rating
from ...domain.times import format_time
from ...engine import Resign
from ...store import Store, server_time
from ...store.idempotency import Creation
from ...store.keys import new_id
from ...store.listings import id_in
from ...store.players import name_hash
from ...store.schedule import LEASE_SECONDS, Due
from ..auth import Caller, own_seat, require_player
from ..games.seats import vacate
from ..games.transaction import GameTransaction, transactional
from ..idempotency import create_once, creation_of, stored_key
from ..tokens import TRUST_SECONDS, TokenFactory, dead_token, hash_token, new_nonce
from .queries import PlayerJson, player_json

_GAMES_A_STEP = 50


class TokenJson(TypedDict):
    id: Annotated[str, "For revoking it."]
    name: Annotated[str | None, "Which device or program it is for."]
    created_at: Annotated[str, "When it was created. RFC 3339, in UTC."]
    created_by: Annotated[str | None, "The id of the token that created it. Revoking that one revokes this one too."]


class CreatedTokenJson(TokenJson):
    token: Annotated[str, "Acts for the player in every game."]


class TokenListJson(TypedDict):
    tokens: Annotated[list[TokenJson], "Oldest first."]


class CreatedPlayerJson(TypedDict):
    player: PlayerJson
    token: Annotated[str, "Acts for the player in every game."]


def create_player(store: Store, caller: Caller, name: str, bot: bool = False) -> CreatedPlayerJson:
    def create(_: TokenFactory) -> CreatedPlayerJson:
        caller.charge("players", 1)
        tokens, tag = _repeatable_tokens(store, caller), name_hash(name)
        # A request that is sent again after a crash must find its own id under the name.
        player_id = (
            tag[:2] + sha256(tokens.token("id").encode()).hexdigest()[:30] if caller.idempotency_key else new_id(tag)
        )
        profile = Profile(player_id, name, bot, format_time(server_time.now()))
        token = tokens.player_token(player_id)
        if is_reserved_name(name) or not store.players.create(
            profile, PlayerToken(hash_token(token), None, profile.created_at)
        ):
            raise RequestError(
                "name_taken", "Another player has this name, or one that looks the same. Choose another."
            )
        _remember(store, caller, player_id, tokens)
        return {"player": player_json(Player(profile, Rating())), "token": token}

    def respond_again(creation: Creation, tokens: TokenFactory) -> CreatedPlayerJson:
        player = store.players.find(creation.id)
        if player is None or player.is_deleted:
            raise RequestError(
                "not_found", "The player that this Idempotency-Key created has been deleted. Use a new key."
            )
        return {"player": player_json(Player(player.profile, Rating())), "token": tokens.player_token(creation.id)}

    return create_once(store, caller, create, respond_again)


def list_tokens(store: Store, caller: Caller) -> TokenListJson:
    return {"tokens": [_token_json(token) for token in store.players.tokens(require_player(caller).id)]}


def create_token(store: Store, caller: Caller, name: str | None = None) -> CreatedTokenJson:
    player_id = require_player(caller).id

    def create(_: TokenFactory) -> CreatedTokenJson:
        tokens = _repeatable_tokens(store, caller)
        token_hash = hash_token(tokens.player_token(player_id))
        stored = PlayerToken(token_hash, name, format_time(server_time.now()), _line_of(store, caller))
        if not store.players.add_token(player_id, stored):
            _line_of(store, caller)  # It raises if the cause is that the caller's token has just been revoked.
            raise RequestError("limit_reached", f"A player has at most {limits.TOKENS_PER_PLAYER} tokens. Delete one.")
        _remember(store, caller, player_id, tokens)
        return respond(tokens)

    def respond(tokens: TokenFactory) -> CreatedTokenJson:
        token = tokens.player_token(player_id)
        for stored in store.players.tokens(player_id):
            if stored.hash == hash_token(token):
                return {**_token_json(stored), "token": token}
        raise RequestError("not_found", "The token that this Idempotency-Key created has been deleted. Use a new key.")

    return create_once(store, caller, create, lambda _, tokens: respond(tokens))


def delete_token(store: Store, caller: Caller, revoked_id: str) -> None:
    if not store.players.remove_token(require_player(caller).id, revoked_id, token_id(str(caller.token_hash))):
        raise RequestError("not_found", "You have no token with this id. GET /v1/me/tokens lists them.")
    time.sleep(TRUST_SECONDS)


def delete_player(store: Store, caller: Caller) -> None:
    player_id = require_player(caller).id
    store.players.mark_deleted(player_id, server_time.now() + TRUST_SECONDS + LEASE_SECONDS)
    time.sleep(TRUST_SECONDS)
    # The player is deleted either way, and the sweeper unlinks the games that are left.
    with suppress(UnavailableError, NewerFormatError):
        finish_deletion(store, player_id)


def finish_deletion(store: Store, player_id: str) -> None:
    """Unlink a deleted player from its games for about a second, and erase it if none is left. That frees its name."""
    player, end = store.players.find(player_id), time.monotonic() + 1
    if player is None:
        store.schedule.forget(Due.DELETED_PLAYER, player_id)
        return
    store.seeks.end_all_of(player_id)
    for listing in ("active", "waiting", "all"):  # Nobody should wait for a seat whose player is gone.
        while entries := store.players.games(player_id, listing, None, _GAMES_A_STEP):
            for entry in entries:
                with suppress(RequestError, CorruptDataError):  # The game is gone, or cannot be read.
                    _unlink(store, id_in(entry), Caller(player=player.profile))
                store.players.forget_game(player_id, listing, entry)
                pause()
                if time.monotonic() > end:
                    return
    store.players.erase(player.profile)


@transactional
def _unlink(transaction: GameTransaction) -> None:
    game = transaction.game
    seat = own_seat(game, transaction.caller)
    if seat is None:
        return
    if game.status == "waiting":
        vacate(transaction, seat, by_its_holder=True)
        return
    if game.status == "active" and not game.state.players[seat].out:
        transaction.play(seat, Resign())
    transaction.record({"type": "unlinked", "seat": seat})


def _line_of(store: Store, caller: Caller) -> list[str]:
    """The ids of the caller's token and of its ancestors that are left, oldest first. Raises if the token is gone."""
    tokens = {token.id: token for token in store.players.tokens(require_player(caller).id)}
    own = tokens.get(token_id(str(caller.token_hash)))
    if own is None:
        raise dead_token()
    return [*(each for each in own.ancestors if each in tokens), own.id]


def _repeatable_tokens(store: Store, caller: Caller) -> TokenFactory:
    """A player is stored apart from its request's creation record, so the nonce is stored before either."""
    key, nonce = stored_key(caller), new_nonce()
    if key:
        nonce = store.creations.reserve_nonce(key, caller.fingerprint, nonce)
    return TokenFactory(caller.idempotency_key, nonce)


def _remember(store: Store, caller: Caller, player_id: str, tokens: TokenFactory) -> None:
    if creation := creation_of(caller, player_id, 0, tokens):
        store.creations.save(creation)


def _token_json(token: PlayerToken) -> TokenJson:
    parent = token.ancestors[-1] if token.ancestors else None
    return {"id": token.id, "name": token.name, "created_at": token.created_at, "created_by": parent}
