"""The events of a game's log, and what each does to the game.

`apply_event` is the only code that acts on an event, whether it is new or read back. So a game at any version is the
result of its log.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple, NotRequired, TypedDict

import orjson

from ..engine import ActionJson, Effect, Result
from .errors import UNREADABLE, CorruptDataError
from .game import Game, Seat, revision


class _Event(TypedDict, total=False):
    version: int
    at: str
    """The transaction that records an event adds `version` and `at`."""
    deadline: str | None
    """Present if the event changes the deadline."""
    deal_known: bool


class Milestone(_Event):
    type: Literal["created", "deadline_renewed"]


class Started(_Event):
    type: Literal["started"]
    to_act: list[int]


class Joined(_Event):
    type: Literal["joined"]
    seat: int
    name: str
    invited: NotRequired[bool]
    """The seat was reserved for whoever took it."""


class Left(_Event):
    """A seat is open to anyone again. `name` and `bot` say who had it, and are null if it was only reserved."""

    type: Literal["left", "declined"]
    seat: int
    name: str | None
    bot: str | None


class Unlinked(_Event):
    type: Literal["unlinked"]
    seat: int


class RematchOffered(_Event):
    type: Literal["rematch_offered"]
    seat: int
    game_id: str


class Acted(_Event):
    type: Literal["action"]
    seat: int
    ply: int
    action: ActionJson
    effects: list[Effect]
    comment: NotRequired[str]


class UndoRequested(_Event):
    type: Literal["undo_requested"]
    seat: int
    to_ply: int
    waiting_for: list[int]


class UndoAnswered(_Event):
    type: Literal["undo_accepted", "undo_declined"]
    seat: int
    to_ply: int


class PlyChanged(_Event):
    type: Literal["undone", "redone"]
    seat: int
    ply: int


class Finished(_Event):
    type: Literal["finished"]
    result: Result


Event = (
    Milestone
    | Joined
    | Left
    | Unlinked
    | Started
    | Acted
    | UndoRequested
    | UndoAnswered
    | PlyChanged
    | Finished
    | RematchOffered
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


def revision_of(stored_event: bytes) -> str:
    try:
        event = orjson.loads(stored_event)
        return revision(event["version"], event["at"])
    except UNREADABLE as fault:
        raise CorruptDataError(f"Unreadable event: {fault!r}") from fault


def apply_event(game: Game, event: Event) -> None:
    game.version, game.updated_at = event["version"], event["at"]
    game.deadline = event.get("deadline", game.deadline)
    game.deal_known = event.get("deal_known", game.deal_known)
    match event["type"]:
        case "action" | "redone":
            game.ply, game.undo_request, game.redo = event["ply"], None, None
        case "undone":
            game.redo = {"seat": event["seat"], "ply": game.ply}
            game.ply, game.undo_request = event["ply"], None
        case "undo_requested":
            game.undo_request = {"seat": event["seat"], "to_ply": event["to_ply"], "waiting_for": event["waiting_for"]}
        case "undo_accepted" if game.undo_request:
            others = [other for other in game.undo_request["waiting_for"] if other != event["seat"]]
            game.undo_request = {**game.undo_request, "waiting_for": others}
        case "undo_declined":
            game.undo_request = None
        case "joined":
            seat = game.seats[event["seat"]]
            seat.name, seat.open, seat.reserved = event["name"], False, False
        case "left" | "declined":
            game.seats[event["seat"]] = Seat(None, open=True)
        case "unlinked":
            seat = game.seats[event["seat"]]
            seat.player = seat.player_id = seat.token_hash = None
        case "deadline_renewed":
            game.renewed_at = event["at"]
        case "finished":
            game.finished_version = event["version"]
        case "rematch_offered":
            game.rematch = event["game_id"]
        case "created":
            game.created_at = event["at"]


def rewind_seats(seats: Sequence[Seat], events: Sequence[Joined | Left]) -> list[Seat]:
    """The seats as they were before these events. The log names no player, so one who has left stays unnamed."""
    earlier = [replace(seat) for seat in seats]
    for event in reversed(events):
        seat = earlier[event["seat"]]
        if event["type"] == "joined":
            seat.name, seat.open, seat.reserved = None, True, event.get("invited", False)
            if not seat.reserved:
                seat.player = seat.player_id = None
        else:
            was_empty = event["name"] is None
            earlier[event["seat"]] = Seat(event["name"], event["bot"], open=was_empty, reserved=was_empty)
    return earlier
