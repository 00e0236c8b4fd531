"""Creating and deleting players."""

import time
from contextlib import suppress
from hashlib import sha256
from typing import Annotated, TypedDict

from ...compute.pacing import pause
from ...domain.errors import CorruptDataError, NewerFormatError, RequestError, UnavailableError
from ...domain.player import Player, Profile, is_reserved_name
from ...domain.rating import Rating
from ...domain.times import format_time
from ...domain.token import PlayerToken
from ...store import Store, server_time
from ...store.idempotency import Creation
from ...store.keys import new_id
from ...store.listings import id_in
from ...store.players import name_hash
from ...store.schedule import LEASE_SECONDS, Due
from ..auth import Caller, own_seat, require_player
from ..games.seats import withdraw
from ..games.transaction import GameTransaction, transactional
from ..idempotency import create_once, remember, repeatable_tokens
from ..tokens import TRUST_SECONDS, TokenFactory, hash_token
from .queries import PlayerJson, player_json

_GAMES_A_STEP = 50


class CreatedPlayerJson(TypedDict):
    player: PlayerJson
    token: Annotated[str, "Acts for the player in every game."]


def create_player(store: Store, caller: Caller, name: str, bot: bool = False) -> CreatedPlayerJson:
    def create(_: TokenFactory) -> CreatedPlayerJson:
        caller.charge("players", 1)
        tokens, tag = repeatable_tokens(store, caller), name_hash(name)
        # A request that is sent again after a crash must find its own id under the name.
        player_id = (
            tag[:2] + sha256(tokens.token("id").encode()).hexdigest()[:30] if caller.idempotency_key else new_id(tag)
        )
        profile = Profile(player_id, name, bot, format_time(server_time.now()))
        token = tokens.player_token(player_id)
        if is_reserved_name(name) or not store.players.create(
            profile, PlayerToken(hash_token(token), None, profile.created_at)
        ):
            raise name_taken()
        remember(store, caller, player_id, tokens)
        return {"player": player_json(Player(profile, Rating())), "token": token}

    def respond_again(creation: Creation, tokens: TokenFactory) -> CreatedPlayerJson:
        player = store.players.find(creation.id)
        if player is None or player.is_deleted:
            raise RequestError(
                "not_found", "The player that this Idempotency-Key created has been deleted. Use a new key."
            )
        return {"player": player_json(Player(player.profile, Rating())), "token": tokens.player_token(creation.id)}

    return create_once(store, caller, create, respond_again)


def name_taken() -> RequestError:
    return RequestError("name_taken", "Another player has this name, or one that looks the same. Choose another.")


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
    was_waiting = game.status == "waiting"
    withdraw(transaction, seat)
    if not was_waiting:
        transaction.record({"type": "unlinked", "seat": seat})
