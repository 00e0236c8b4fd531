"""When a game that has not started is called off, because it can no longer become the game that was offered."""

from collections.abc import Sequence

from .events import SeatEvent
from .game import Game
from .progress import rewind_seats
from .seat import Seat


def is_called_off(game: Game, earlier: Sequence[SeatEvent], departure: SeatEvent) -> bool:
    """For a game in which someone has just declined or left. `earlier` are the changes of seat before that."""
    # A seat that the owner has freed is anyone's, and a stranger must not end the game by passing through it.
    was_freed = any(event["type"] != "joined" and event["seat"] == departure["seat"] for event in earlier)
    if game.settings.is_challenge and not was_freed:
        return True
    draws_others = game.visibility == "public" or any(seat.reserved for seat in game.seats)
    # A table that was laid with empty seats is an organizer's, and waits for whoever comes next.
    had_host = _someone_sits(rewind_seats(game.seats, [*earlier, departure]))
    return draws_others and had_host and not _someone_sits(game.seats)


def _someone_sits(seats: Sequence[Seat]) -> bool:
    return any(not (seat.open or seat.bot) for seat in seats)
