"""When a game that has not started is called off, because it can no longer become the game that was offered."""

from collections.abc import Sequence
from typing import NamedTuple

from .events import Declined, Left, SeatEvent
from .game import Game
from .progress import rewind_seats
from .seat import Seat


class Departure(NamedTuple):
    event: Left | Declined
    name: str
    """Of whoever has left or declined."""


def ends_challenge(game: Game, changes: Sequence[SeatEvent]) -> bool:
    """`changes` are all the changes of seat. In the last one, someone has just declined or left."""
    *earlier, departure = changes
    at_first = rewind_seats(game.seats, changes)[departure["seat"]]
    # A stranger must not end the game by passing through a seat that was anyone's.
    was_open = at_first.open and not at_first.reserved
    was_freed = any(event["type"] != "joined" and event["seat"] == departure["seat"] for event in earlier)
    return game.settings.is_challenge and not (was_open or was_freed)


def is_deserted(game: Game, changes: Sequence[SeatEvent]) -> bool:
    """Whether it would draw people to a table that everyone has left."""
    draws_others = game.visibility == "public" or any(seat.reserved for seat in game.seats)
    if not draws_others or _someone_sits(game.seats):
        return False
    # A table that has stood empty before is an organizer's, and waits for whoever comes next.
    seats: Sequence[Seat] = game.seats
    for change in reversed(changes):
        if not _someone_sits(seats := rewind_seats(seats, [change])):
            return False
    return True


def _someone_sits(seats: Sequence[Seat]) -> bool:
    return any(not (seat.open or seat.bot) for seat in seats)
