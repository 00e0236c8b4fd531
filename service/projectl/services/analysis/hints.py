"""Who may have a hint, and when."""

from ...domain.errors import RequestError
from ...domain.game import Game
from ...store import Store
from .. import extras
from ..auth import Caller, acting_seat


def hint_for(store: Store, game_id: str, caller: Caller, seat: int | None) -> tuple[Game, int]:
    """The game and the seat, if the caller may have a hint for it now."""
    game = store.games.get(game_id)
    seat = acting_seat(game, caller, seat)
    is_alone = all(other.bot for index, other in enumerate(game.seats) if index != seat)
    if game.settings.rated or game.settings.tournament or not (is_alone or game.settings.hints):
        detail = "Hints are for a seat that plays alone against built-in bots, or a game created with hints: true."
        raise RequestError("forbidden", f"{detail} Rated and tournament games have none.")
    game.require_started()
    if game.status == "finished":
        raise RequestError("game_over", "The game is over. Ask for its review.")
    if seat not in game.state.to_act:
        raise RequestError("not_your_turn", f"Seat {seat} is not to act. Ask in its turn.")
    extras.require_installed("A hint")
    return game, seat
