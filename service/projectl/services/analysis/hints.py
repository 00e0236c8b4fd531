"""Hints, and who may have one."""

from ...domain.errors import RequestError
from ...domain.game import Game
from ...store import Store, server_time
from .. import extras, offload
from ..auth import Caller, acting_seat

# The first hint waits for the compiler. Proxies and clients give up after a minute.
_LONGEST_WAIT_SECONDS = 55
# Longer than the SDK goes on trying by itself, which would use up the clock.
_RETRY_ON_A_CLOCK_SECONDS = 60


def hint(store: Store, game_id: str, caller: Caller, seat: int | None) -> tuple[Game, bytes]:
    """The game, and the JSON of the best lines in it. A seat on a clock is refused in time to play without them."""
    game, seat = _allowed_seat(store, game_id, caller, seat)
    patience = offload.Patience(_LONGEST_WAIT_SECONDS, None, 1)
    if due := game.clock.due:
        left = max(0, due - server_time.now())
        patience = offload.Patience(min(_LONGEST_WAIT_SECONDS, left / 4), left / 2, _RETRY_ON_A_CLOCK_SECONDS)
    return game, offload.run("hint", game.position.view, seat, caller.client, patience)


def _allowed_seat(store: Store, game_id: str, caller: Caller, seat: int | None) -> tuple[Game, int]:
    game = store.games.get(game_id)
    seat = acting_seat(game, caller, seat)
    is_alone = all(other.bot for index, other in enumerate(game.seats) if index != seat)
    if game.settings.rated or game.settings.is_automatic or not (is_alone or game.settings.hints):
        detail = "Hints are for a seat that plays alone against built-in bots, or a game created with hints: true."
        raise RequestError("forbidden", f"{detail} Rated, tournament and league games have none.")
    game.require_started()
    if game.status == "finished":
        raise RequestError("game_over", "The game is over. Ask for its review.")
    if seat not in game.state.to_act:
        raise RequestError("not_your_turn", f"Seat {seat} is not to act. Ask in its turn.")
    extras.require_installed("A hint")
    return game, seat
