"""A game's clock: when the deadline is, and how much is left in each seat's bank."""

from collections.abc import Sequence
from typing import NamedTuple, NotRequired, Self, TypedDict

from . import limits
from .events import Bank, ClockChange, Event
from .times import format_time, parse_time

# After an outage, a client needs this long to reconnect and send its move again.
_GRACE_SECONDS = 10

# No running server finds a deadline this late, so the game was out of its sight, as in a backup.
_UNWATCHED_SECONDS = 10


class ClockJson(TypedDict):
    initial_seconds: int
    increment_seconds: NotRequired[int]


class TimeControl(NamedTuple):
    """How much time the seats get. It is fixed when a game is created."""

    turn_seconds: int | None = None
    initial_seconds: int | None = None
    increment_seconds: int = 0

    @classmethod
    def of(cls, turn_seconds: int | None, clock: ClockJson | None) -> Self:
        if clock is None:
            return cls(turn_seconds)
        return cls(turn_seconds, clock["initial_seconds"], clock.get("increment_seconds", 0))

    @property
    def clock(self) -> ClockJson | None:
        if self.initial_seconds is None:
            return None
        return {"initial_seconds": self.initial_seconds, "increment_seconds": self.increment_seconds}

    def or_turns_of(self, seconds: int) -> Self:
        """For a game that must come to an end."""
        return self if self.turn_seconds or self.initial_seconds else self._replace(turn_seconds=seconds)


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
    """When the first of the seats that are to act times out. None while the clock stands."""
    renewed_at: str | None = None
    """The outages up to this time have been made up for."""
    banks: Sequence[Bank | None] = ()
    """By seat, from the start of a game that has them. A built-in bot has none."""

    @property
    def due(self) -> float | None:
        """The deadline as a Unix time."""
        return parse_time(self.deadline) if self.deadline else None

    @property
    def running_since(self) -> float:
        """Outages before this have been made up for, or took no time from this turn."""
        renewed = parse_time(self.renewed_at) if self.renewed_at else 0
        if self.banks:
            return renewed
        assert self.due and self.control.turn_seconds
        return max(self.due - self.control.turn_seconds, renewed)

    def deadline_of(self, seat: int) -> str | None:
        """For a seat that is on the clock."""
        bank = self.banks[seat] if self.banks else None
        return bank["deadline"] if bank else self.deadline

    def is_overdue(self, now: float) -> bool:
        return (due := self.due) is not None and due <= now

    def has_time_left(self, now: float) -> bool:
        return self.control == TimeControl() or (self.deadline is not None and not self.is_overdue(now))

    def with_full_banks(self, has_bank: Sequence[bool]) -> Self:
        if not (seconds := self.control.initial_seconds):
            return self
        full = Bank(time_left=float(seconds), running_since=None, deadline=None, turns=0, first_turn=True)
        return self._with_banks([full if has else None for has in has_bank])

    def running(self, seats: Sequence[int], now: float, is_new_turn: bool) -> Self:
        """With these seats on the clock from now on, and no others."""
        if self.banks:
            return self._with_banks(
                [
                    bank and (self._started(bank, now, is_new_turn) if seat in seats else _stopped(bank, now))
                    for seat, bank in enumerate(self.banks)
                ]
            )
        deadline = None
        if seats and self.control.turn_seconds:
            deadline = (not is_new_turn and self.deadline) or format_time(now + self.control.turn_seconds)
        return self if deadline == self.deadline else self._replace(deadline=deadline)

    def after_turn_of(self, seat: int, now: float) -> Self:
        if not (self.banks and (bank := self.banks[seat])):
            return self
        bank = self._at_turn(_stopped(bank, now), bank["turns"] + 1)
        return self._with_banks([*self.banks[:seat], bank, *self.banks[seat + 1 :]])

    def at_turns_of(self, other: "Clock", now: float) -> Self:
        """For an undo or a redo to where `other` stood. Increments follow their turns, and spent time stays spent."""
        turns = {seat: bank["turns"] for seat, bank in enumerate(other.banks) if bank}
        banks = list(self.banks)
        for seat, bank in enumerate(self.banks):
            if bank and bank["turns"] != turns.get(seat, 0):
                banks[seat] = self._at_turn({**_stopped(bank, now), "deadline": bank["deadline"]}, turns.get(seat, 0))
        return self._with_banks(banks) if banks else self

    def has_an_empty_bank(self, seats: Sequence[int]) -> bool:
        return any(bank and bank["time_left"] <= 0 for seat, bank in enumerate(self.banks) if seat in seats)

    def excusing(self, outages: Sequence[Outage], now: float) -> Self:
        """With the time given back that these outages took."""
        if not (outages and self.deadline):
            return self
        since, turn = self.running_since, self.control.turn_seconds

        def delay(deadline: str) -> float:
            first = due = parse_time(deadline)
            for start, end in outages:
                if start < due:
                    due = max(due + end - max(start, since), end + min(_GRACE_SECONDS, turn or _GRACE_SECONDS))
            return (min(due, now + turn) if turn else due) - first

        if self.banks:
            return self._with_banks(
                [_later(bank, delay(bank["deadline"])) if bank and bank["deadline"] else bank for bank in self.banks]
            )
        return self._replace(deadline=_plus(self.deadline, delay(self.deadline)))

    def extended(self, outages: Sequence[Outage], now: float) -> Self:
        """For an overdue clock: one that gives back the time lost to outages. It stays overdue if the time is up."""
        excused = self.excusing(outages, now)
        if not excused.is_overdue(now - _UNWATCHED_SECONDS):
            return excused
        if self.banks:
            return self.excusing([Outage(self.running_since, now)], now)
        return self._replace(deadline=format_time(now + (self.control.turn_seconds or 0)))

    def change_to(self, later: "Clock") -> ClockChange:
        """What an event must say, so that `after` leads to that clock."""
        change: ClockChange = {} if later.deadline == self.deadline else {"deadline": later.deadline}
        if later.banks != self.banks:
            change["banks"] = list(later.banks)
        return change

    def after(self, event: Event) -> Self:
        """The clock after an event of the log. One that changes the banks has made up for all outages so far."""
        if "banks" in event or event["type"] == "deadline_renewed":
            deadline, banks = event.get("deadline", self.deadline), event.get("banks", self.banks)
            return self._replace(deadline=deadline, banks=banks, renewed_at=event["at"])
        return self._replace(deadline=event["deadline"]) if "deadline" in event else self

    def _with_banks(self, banks: list[Bank | None]) -> Self:
        deadlines = [bank["deadline"] for bank in banks if bank and bank["deadline"]]
        return self._replace(banks=banks, deadline=min(deadlines, default=None))

    def _at_turn(self, bank: Bank, turns: int) -> Bank:
        left = round(bank["time_left"] + (turns - bank["turns"]) * self.control.increment_seconds, 3)
        return {**bank, "time_left": left, "turns": turns, "first_turn": False}

    def _started(self, bank: Bank, now: float, is_new_turn: bool) -> Bank:
        kept = bank["deadline"] if bank["first_turn"] or not is_new_turn else None
        if kept and (bank["running_since"] or bank["first_turn"]):
            return bank
        bank = _stopped(bank, now)
        seconds = limits.FIRST_TURN_SECONDS if bank["first_turn"] else bank["time_left"]
        deadline = format_time(now + min(seconds, self.control.turn_seconds or seconds))
        since = None if bank["first_turn"] else format_time(now)
        return {**bank, "running_since": since, "deadline": min(deadline, kept or deadline)}


def _stopped(bank: Bank, now: float) -> Bank:
    used = max(0, now - parse_time(since)) if (since := bank["running_since"]) else 0
    left = round(max(0.0, bank["time_left"] - used), 3)
    has_allowance = bank["first_turn"] and not bank["deadline"]  # An undo must not start it a second time.
    return {**bank, "time_left": left, "running_since": None, "deadline": None, "first_turn": has_allowance}


def _later(bank: Bank, seconds: float) -> Bank:
    since, deadline = (time and _plus(time, seconds) for time in (bank["running_since"], bank["deadline"]))
    return {**bank, "running_since": since, "deadline": deadline}


def _plus(time: str, seconds: float) -> str:
    return format_time(parse_time(time) + seconds) if seconds else time
