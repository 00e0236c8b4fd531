"""The events of a game's log, as they are stored and as clients get them."""

from typing import Annotated, Literal, NamedTuple, NotRequired, TypedDict

import orjson

from ..engine import ActionJson, Effect, Result
from .errors import UNREADABLE, CorruptDataError

_NOT_DIGITS = str.maketrans("", "", "-T:.Z")

_Actor = Annotated[int, "Who did it."]
_Ply = Annotated[int, "The game's ply after it."]
_ToPly = Annotated[int, "Where the game would go back to."]


class Bank(TypedDict):
    """A seat's time. While it runs, the bank holds `time_left` less the time that has passed since `running_since`."""

    time_left: Annotated[float, "The seconds in the bank when it last started or stopped."]
    running_since: Annotated[str | None, "Null while it stands. An outage moves it on. RFC 3339, in UTC."]
    deadline: Annotated[str | None, "When the seat times out; null unless it is to act."]
    turns: Annotated[int, "How many increments the bank has had."]
    first_turn: Annotated[bool, "The seat's next or present turn is its first, with an allowance in place of the bank."]


class ClockChange(TypedDict, total=False):
    """The fields in which an event says what it did to the time."""

    deadline: Annotated[str | None, "On any event that changes the game's deadline. RFC 3339, in UTC."]
    banks: Annotated[list[Bank | None], "On any event that changes a bank: all of them, by seat. A bot has none."]


class EventFields(ClockChange, total=False):
    """One entry of a game's log. Its fields depend on its type."""

    # Every event gets these two as it is recorded.
    version: Annotated[int, "Its place in the log, from 1."]
    at: Annotated[str, "When it happened. RFC 3339, in UTC."]
    deal_known: Annotated[bool, "On `created`, and on an `undone` that sets it."]


class Created(EventFields):
    """The game was created."""

    type: Literal["created"]


class Joined(EventFields):
    """Someone took a seat."""

    type: Literal["joined"]
    seat: _Actor
    name: Annotated[str, "Plain text."]
    invited: NotRequired[Annotated[bool, "The seat was reserved for whoever took it."]]


class Vacated(EventFields):
    seat: Annotated[int, "The seat, which is open again."]
    name: Annotated[str | None, "Who had it; null if it was only reserved."]
    bot: Annotated[str | None, "The built-in bot that had it."]


class Left(Vacated):
    """A seat was given up or freed before the start."""

    type: Literal["left"]


class Declined(Vacated):
    """An invitation was declined."""

    type: Literal["declined"]


class Started(EventFields):
    """Every seat is taken, and play begins."""

    type: Literal["started"]
    to_act: NotRequired[Annotated[list[int], "The seats that act first. Logs of release 1.0 lack it."]]


class Acted(EventFields):
    """A seat acted, resigned or ran out of time."""

    type: Literal["action"]
    seat: _Actor
    ply: _Ply
    action: ActionJson
    effects: Annotated[list[Effect], "What followed, in order."]
    comment: NotRequired[Annotated[str, "From an imported record."]]
    no_show: NotRequired[Annotated[bool, "The seat left a rated or matched game before it had finished a turn."]]
    stand_in: NotRequired[Annotated[bool, "A simpler bot acted for the built-in one, which had failed."]]


class UndoRequested(EventFields):
    """A seat asks for an undo."""

    type: Literal["undo_requested"]
    seat: _Actor
    to_ply: _ToPly
    waiting_for: Annotated[list[int], "The seats that must accept."]


class UndoAccepted(EventFields):
    """A seat agreed to the undo."""

    type: Literal["undo_accepted"]
    seat: _Actor
    to_ply: _ToPly


class UndoDeclined(EventFields):
    """The undo request was declined or withdrawn."""

    type: Literal["undo_declined"]
    seat: _Actor
    to_ply: _ToPly


class Undone(EventFields):
    """Actions were taken back. Fetch the Game again."""

    type: Literal["undone"]
    seat: _Actor
    ply: _Ply


class Redone(EventFields):
    """The undone actions stand again. Fetch the Game again."""

    type: Literal["redone"]
    seat: _Actor
    ply: _Ply


class DeadlineRenewed(EventFields):
    """The time that an outage took from a turn was given back."""

    type: Literal["deadline_renewed"]


class Finished(EventFields):
    """The game is over."""

    type: Literal["finished"]
    result: Result


class RematchOffered(EventFields):
    """A seat created the next game."""

    type: Literal["rematch_offered"]
    seat: _Actor
    game_id: Annotated[str, "The next game."]


class Unlinked(EventFields):
    """A seat's player was deleted."""

    type: Literal["unlinked"]
    seat: Annotated[int, "The seat."]


class Renamed(EventFields):
    """The operator renamed a seat's player."""

    type: Literal["renamed"]
    seat: Annotated[int, "The seat."]
    name: Annotated[str, "Plain text."]


class Hidden(EventFields):
    """The operator took the game out of the public lists."""

    type: Literal["hidden"]


class Voided(EventFields):
    """The operator ruled that the game moves no rating."""

    type: Literal["voided"]


class Reset(EventFields):
    """Never in the log. It tells a follower that it must read the state again, and go on from `version`."""

    type: Literal["reset"]


class Deleted(EventFields):
    """Never in the log. It ends the stream of a game that was deleted."""

    type: Literal["deleted"]


SeatEvent = Joined | Left | Declined
Event = (
    Created
    | SeatEvent
    | Started
    | Acted
    | UndoRequested
    | UndoAccepted
    | UndoDeclined
    | Undone
    | Redone
    | DeadlineRenewed
    | Finished
    | RematchOffered
    | Unlinked
    | Renamed
    | Hidden
    | Voided
)


class LogPage(NamedTuple):
    """Part of a game's log or of a player's feed, as stored JSON."""

    version: int
    """Of the newest event, at the instant of the read."""
    events: list[bytes]
    previous: bytes | None
    """The event before these, if there is one."""
    has_ended: bool = False
    dropped: int = 0
    """How many of the oldest events are no longer kept."""


def revision(version: int, at: str) -> str:
    """A version with the digits of its event's time. A failover that loses writes reuses versions, but not these."""
    return f"{version}.{at.translate(_NOT_DIGITS)}"


def revision_of(stored_event: bytes) -> str:
    try:
        event = orjson.loads(stored_event)
        return revision(event["version"], event["at"])
    except UNREADABLE as fault:
        raise CorruptDataError(f"Unreadable event: {fault!r}") from fault
