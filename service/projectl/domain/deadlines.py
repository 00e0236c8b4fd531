"""Turn clocks. Times are stored as clients see them: RFC 3339 in UTC, to the millisecond."""

from datetime import UTC, datetime
from typing import NamedTuple

from ..engine import score
from .game import Game

# After an outage, a client needs this long to reconnect and send its move again.
_GRACE_SECONDS = 10

# No running server finds a deadline this late, so the game was out of its sight, as in a backup.
_UNWATCHED_SECONDS = 10


class Outage(NamedTuple):
    """A time in which the server could not take a move."""

    start: float
    end: float


class Uptime(NamedTuple):
    last_heartbeat: float
    outages: list[Outage]


def format_time(unix_time: float) -> str:
    return datetime.fromtimestamp(unix_time, UTC).isoformat(timespec="milliseconds")[:-6] + "Z"


def parse_time(text: str) -> float:
    return datetime.fromisoformat(text).timestamp()


def next_deadline(game: Game, now: float, keep: str | None) -> str | None:
    """None if no clock is running. Otherwise the deadline to `keep`, or else a whole turn from now."""
    if game.turn_seconds is None or game.status != "active" or not game.seats_on_the_clock:
        return None
    return keep or format_time(now + game.turn_seconds)


def clock_start(game: Game) -> float:
    """Since when an outage has not been made up for."""
    assert game.deadline and game.turn_seconds
    return max(parse_time(game.deadline) - game.turn_seconds, parse_time(game.renewed_at) if game.renewed_at else 0)


def extended_deadline(game: Game, outages: list[Outage], now: float) -> str | None:
    """For a deadline that has passed: a later one that gives back the time lost to outages. None if the time is up."""
    assert game.deadline and game.turn_seconds
    deadline, since = parse_time(game.deadline), clock_start(game)
    for start, end in outages:
        if start < deadline:
            deadline = max(deadline + end - max(start, since), end + min(_GRACE_SECONDS, game.turn_seconds))
    if deadline <= now <= deadline + _UNWATCHED_SECONDS:
        return None
    whole_turn = now + game.turn_seconds
    return format_time(min(deadline, whole_turn) if deadline > now else whole_turn)


def timeout_order(game: Game) -> list[int]:
    """If everyone is late, the last seat left wins by forfeit. The seat that was ahead therefore goes last."""
    return sorted(game.seats_on_the_clock, key=lambda seat: score(game.state, seat))
