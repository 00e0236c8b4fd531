"""A game's clock: when the deadline is, and what each event does to the time."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from ..engine.lowlevel import starts_a_turn
from .events import ClockChange, Event
from .times import format_time, parse_time

# After an outage, a client needs this long to reconnect and send its move again.
_GRACE_SECONDS = 10

# No running server finds a deadline this late, so the game was out of its sight, as in a backup.
_UNWATCHED_SECONDS = 10


class TimeControl(NamedTuple):
    """How much time the seats get. It is fixed when a game is created."""

    turn_seconds: int | None = None


class Outage(NamedTuple):
    """A time in which the server could not take a move."""

    start: float
    end: float


class Uptime(NamedTuple):
    last_heartbeat: float
    outages: list[Outage]


class Clock(NamedTuple):
    control: TimeControl
    deadline: str | None = None
    """When the seats that are to act time out. None while the clock stands."""
    renewed_at: str | None = None
    """When a deadline was last extended for an outage."""

    @property
    def due(self) -> float | None:
        """The deadline as a Unix time."""
        return parse_time(self.deadline) if self.deadline else None

    @property
    def running_since(self) -> float:
        """Outages before this have been made up for, or took no time from this turn."""
        assert self.due and self.control.turn_seconds
        return max(self.due - self.control.turn_seconds, parse_time(self.renewed_at) if self.renewed_at else 0)

    def is_overdue(self, now: float) -> bool:
        return (due := self.due) is not None and due <= now

    def has_time_left(self, now: float) -> bool:
        return self.control.turn_seconds is None or (self.deadline is not None and not self.is_overdue(now))

    def change_by(self, event: Event, now: float, seats: Sequence[int], resumed: "Clock | None" = None) -> ClockChange:
        """What a new event does to the time. `seats` are those on the clock after it.

        An event that gives the turn to someone starts a whole turn, unless it names a clock to be `resumed`.
        """
        match event["type"]:
            case "action" if not starts_a_turn(event["effects"]):
                resumed = self
            case "started" | "action" | "undone" | "redone" | "deadline_renewed":
                pass
            case _:
                return {}
        deadline = None
        if seats and self.control.turn_seconds:
            deadline = (resumed and resumed.deadline) or format_time(now + self.control.turn_seconds)
        return {} if deadline == self.deadline else {"deadline": deadline}

    def after(self, event: Event) -> Self:
        """The clock after an event of the log."""
        if event["type"] == "deadline_renewed":
            return self._replace(deadline=event.get("deadline", self.deadline), renewed_at=event["at"])
        return self._replace(deadline=event["deadline"]) if "deadline" in event else self

    def extended(self, outages: list[Outage], now: float) -> Self | None:
        """For an overdue clock: one that gives back the time lost to outages. None if the time is up."""
        deadline, since, turn = self.due, self.running_since, self.control.turn_seconds
        assert deadline and turn
        for start, end in outages:
            if start < deadline:
                deadline = max(deadline + end - max(start, since), end + min(_GRACE_SECONDS, turn))
        if deadline <= now <= deadline + _UNWATCHED_SECONDS:
            return None
        return self._replace(deadline=format_time(min(deadline, now + turn) if deadline > now else now + turn))
