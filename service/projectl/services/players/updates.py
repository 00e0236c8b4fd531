"""Bringing a player's games into line after a ban or a new name. If it is cut off, the sweeper goes on from there."""

import time
from contextlib import suppress

from ...compute.pacing import pause
from ...domain.errors import CorruptDataError, RequestError
from ...domain.player import Player
from ...store import Store
from ...store.listings import id_in
from ..auth import Caller, own_seat
from ..games.seats import withdraw
from ..games.transaction import GameTransaction, remove_game, transactional

# Nobody should wait for a seat whose player is banned, so the games that have not finished come first.
_LISTINGS = ("waiting", "active", "finished")
_GAMES_A_STEP = 50


def update_games(store: Store, player_id: str) -> bool:
    """Works for about a second. True once nothing is left to do."""
    end = time.monotonic() + 1
    while time.monotonic() < end:
        place, player = store.players.update_place(player_id), store.players.find(player_id)
        if not place or player is None or player.is_deleted:
            return store.players.move_update_place(player_id, place, "")
        # A change leaves a stamp of its own, to which the list and the last entry are added.
        stamp, listing, after, *_ = [*place.split(), "", ""]
        listing = listing or _LISTINGS[0]
        entries = store.players.games(player_id, listing, after or None, _GAMES_A_STEP)
        for entry in entries:
            with suppress(RequestError, CorruptDataError):  # The game is gone, or cannot be read.
                _update_game(store, id_in(entry), player)
            pause()
        if entries:
            store.players.move_update_place(player_id, place, f"{stamp} {listing} {entries[-1]}")
        else:
            later = _LISTINGS[_LISTINGS.index(listing) + 1 :]
            store.players.move_update_place(player_id, place, f"{stamp} {later[0]}" if later else "")
    return False


def _update_game(store: Store, game_id: str, player: Player) -> None:
    game, profile = store.games.get(game_id), player.profile
    is_its_challenge = game.status == "waiting" and (game.settings.inviter_id or game.settings.creator_id) == profile.id
    if player.is_banned and is_its_challenge and remove_game(store, game):
        return
    is_misnamed = any(seat.player_id == profile.id and seat.player != profile.name for seat in game.seats)
    if is_misnamed or (player.is_banned and game.status != "finished"):
        _update_seat(store, game_id, Caller(player=profile), player)


@transactional
def _update_seat(transaction: GameTransaction, player: Player) -> None:
    if (seat := own_seat(transaction.game, transaction.caller)) is None:
        return
    if transaction.game.seats[seat].player != player.profile.name:
        transaction.record({"type": "renamed", "seat": seat, "name": player.profile.name})
    if player.is_banned:
        withdraw(transaction, seat)
