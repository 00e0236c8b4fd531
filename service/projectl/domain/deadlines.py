"""Turn clocks. Times are stored as clients see them: RFC 3339 in UTC, to the millisecond."""

from datetime import UTC, datetime

from ..engine import score
from .game import Game

OUTAGE_SECONDS = 10
"""A deadline that is found later than this passed while the server was down, which is no player's fault."""


def format_time(unix_time: float) -> str:
    return datetime.fromtimestamp(unix_time, UTC).isoformat(timespec="milliseconds")[:-6] + "Z"


def parse_time(text: str) -> float:
    return datetime.fromisoformat(text).timestamp()


def next_deadline(game: Game, now: float, keep: str | None) -> str | None:
    """None if no clock is running. Otherwise the deadline to `keep`, or else a whole turn from now."""
    if game.turn_seconds is None or game.status != "active" or not game.seats_on_the_clock:
        return None
    return keep or format_time(now + game.turn_seconds)


def timeout_order(game: Game) -> list[int]:
    """If everyone is late, the last seat left wins by forfeit. The seat that was ahead therefore goes last."""
    return sorted(game.seats_on_the_clock, key=lambda seat: score(game.state, seat))
