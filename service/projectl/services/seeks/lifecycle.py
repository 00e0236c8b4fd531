"""What a player does with a seek: make it, take it up, and withdraw it."""

import math
from collections.abc import Callable
from dataclasses import replace
from hashlib import sha256

from ...domain import limits
from ...domain.clock import ClockJson, TimeControl
from ...domain.errors import RequestError, UnavailableError
from ...domain.seek import Seek, SeekSpec
from ...domain.times import format_time
from ...domain.token import token_id
from ...store import Store, server_time
from ...store.idempotency import Creation
from ...store.keys import new_id
from ...store.seeks import seek_id
from ..auth import Caller, require_player
from ..idempotency import create_once, remember, stored_key
from ..players.queries import note_online
from ..tokens import TokenFactory, dead_token
from .matching import match
from .queries import SeekJson, find_seek, seek_json


def create_seek(
    store: Store,
    caller: Caller,
    *,
    players: int = 2,
    rated: bool = False,
    turn_seconds: int | None = None,
    clock: ClockJson | None = None,
    rating_range: list[int] | None = None,
) -> SeekJson:
    def prepare(own_id: str) -> SeekSpec:
        spec = _new_spec(store, caller, own_id, players, rated, TimeControl.of(turn_seconds, clock))
        return replace(spec, rating_range=rating_range)

    return _create(store, caller, prepare)


def accept_seek(store: Store, other_id: str, caller: Caller) -> SeekJson:
    """Gives the caller's own seek. With more than two seats, that waits for the rest like any other."""

    def prepare(own_id: str) -> SeekSpec:
        seek = find_seek(store, other_id)
        other = seek.spec
        own = _new_spec(store, caller, own_id, other.players, other.rated, other.time_control)
        if other.player_id == own.player_id:
            raise RequestError("forbidden", "This seek is your own. Wait for someone else to take it up.")
        if not seek.is_open or other.accepts:
            raise _closed()
        if store.blocks.among([own.player_id, other.player_id]):
            raise RequestError("blocked", "One of you has blocked the other. Take up another seek.")
        if not other.welcomes(own):
            raise RequestError("rating_out_of_range", f"Your rating, {own.rating:.0f}, is outside this seek's range.")
        return replace(own, accepts=other.id) if other.players == 2 else own

    return _create(store, caller, prepare)


def delete_seek(store: Store, own_id: str, caller: Caller) -> None:
    player = require_player(caller)
    if find_seek(store, own_id).spec.player_id != player.id:
        raise RequestError("forbidden", "This seek is another player's.")
    if not store.seeks.end(own_id) and (seek := match(store, own_id)) and seek.match:
        raise RequestError("seek_closed", f"The seek has become the game {seek.match['game_id']}. Play it, or resign.")


def _create(store: Store, caller: Caller, prepare: Callable[[str], SeekSpec]) -> SeekJson:
    player, key = require_player(caller), stored_key(caller)

    def create(tokens: TokenFactory) -> SeekJson:
        # A seek is stored apart from its creation record, so a request that is sent again must find it by its id.
        own_id = seek_id(sha256(f"{key} {caller.fingerprint}".encode()).hexdigest() if key else new_id())
        note_online(store, player)
        if not (key and store.seeks.find(own_id)):
            spec = prepare(own_id)
            caller.charge("games", 1)
            if not store.seeks.add(spec):
                detail = f"A player has at most {limits.SEEKS_PER_PLAYER} seeks at once. Withdraw one."
                raise RequestError("limit_reached", detail)
        seek = match(store, own_id)
        if seek is None:
            raise UnavailableError("The seek could not be stored.")
        if seek.spec.accepts and seek.status == "ended":
            raise _closed()
        remember(store, caller, own_id, tokens, version=int(seek.status != "waiting"))
        return seek_json(seek)

    def respond_again(creation: Creation, _: TokenFactory) -> SeekJson:
        seek = find_seek(store, creation.id)
        return seek_json(seek if creation.version else Seek(seek.spec))

    return create_once(store, caller, create, respond_again)


def _new_spec(store: Store, caller: Caller, own_id: str, players: int, rated: bool, control: TimeControl) -> SeekSpec:
    player, now = store.players.find(require_player(caller).id), server_time.now()
    if player is None:
        raise dead_token()
    if (seconds := math.ceil(player.may_seek_at - now)) > 0:
        detail = f"You have failed to show for several games. You can seek again in {math.ceil(seconds / 60)} minutes."
        raise RequestError("too_many_no_shows", detail, seconds)
    return SeekSpec(
        id=own_id,
        created_at=format_time(now),
        player_id=player.profile.id,
        player=player.profile.name,
        bot=player.profile.bot,
        rating=round(player.rating.mean, 1),
        provisional=player.rating.is_provisional,
        token_id=token_id(str(caller.token_hash)),
        client=caller.client,
        players=players,
        rated=rated,
        time_control=control,
    )


def _closed() -> RequestError:
    return RequestError("seek_closed", "The seek no longer waits, or its player has gone. Take up another.")
