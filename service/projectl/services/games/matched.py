"""Starting a game for which the server has matched the seats, as it does for seeks and in a league."""

from collections.abc import Sequence
from dataclasses import replace

from ...domain.game import GameSettings, new_game
from ...domain.seat import Seat
from ...engine.lowlevel import Setup, make_deal
from ...store import Store
from .lifecycle import random_seed
from .transaction import GameTransaction


def start_matched_game(
    store: Store, game_id: str, setup: Setup, seats: Sequence[Seat], settings: GameSettings, **secrets: str | None
) -> None:
    """The match has been stored with the game's id, so whoever finds it may do this, and only the first succeeds."""
    players = store.players.find_many([seat.player_id for seat in seats if seat.player_id])
    names = {player.profile.id: player.profile.name for player in players if player and not player.is_gone}
    # A player may have been renamed, banned or deleted since it was matched, when there was no game yet to change.
    seats = [
        replace(seat, name=name, player=name)
        if (name := names.get(seat.player_id or ""))
        else replace(seat, player=None, player_id=None)
        for seat in seats
    ]
    game = new_game(game_id, setup, make_deal(setup, random_seed()), seats, settings, **secrets)
    if not GameTransaction.create(store, game, deal_known=False).commit():
        store.games.confirm(game_id)
