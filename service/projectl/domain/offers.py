"""When a game that has not started is called off, because it can no longer become the game that was offered."""

from collections.abc import Sequence
from itertools import accumulate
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
    if not game.settings.is_challenge:
        return False
    *earlier, departure = changes
    at_first = rewind_seats(game.seats, changes)[departure["seat"]]
    # A stranger must not end the game by passing through a seat that was anyone's.
    was_open = at_first.open and not at_first.reserved
    was_freed = any(event["type"] != "joined" and event["seat"] == departure["seat"] for event in earlier)
    return not (was_open or was_freed)


def is_deserted(game: Game, changes: Sequence[SeatEvent]) -> bool:
    """Whether it would draw people to a table that everyone has left."""
    draws_others = game.visibility == "public" or any(seat.reserved for seat in game.seats)
    seats: Sequence[Seat] = game.seats
    now, *before = accumulate(reversed(changes), lambda later, change: rewind_seats(later, [change]), initial=seats)
    # A table that has stood empty before is an organizer's, and waits for whoever comes next.
    return draws_others and not _someone_sits(now) and all(map(_someone_sits, before))


def _someone_sits(seats: Sequence[Seat]) -> bool:
    return any(not (seat.open or seat.bot) for seat in seats)
