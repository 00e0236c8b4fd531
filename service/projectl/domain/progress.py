"""The part of a game that changes. It is a value, and only `after` makes the next one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Literal, NamedTuple, Self, TypedDict, get_args

from ..engine.lowlevel import with_item
from .clock import Clock
from .events import Event, SeatEvent
from .position import Position
from .seat import Holder, Seat

Status = Literal["waiting", "active", "finished"]

STATUSES: tuple[Status, ...] = get_args(Status)


class UndoRequest(TypedDict):
    seat: Annotated[int, "Who asks."]
    to_ply: Annotated[int, "Where the game would go back to."]
    waiting_for: Annotated[list[int], "The seats that have yet to accept."]


class Redo(TypedDict):
    """The seat that made the last undo, and the ply before it."""

    seat: int
    ply: int


class Progress(NamedTuple):
    seats: tuple[Seat, ...]
    position: Position
    clock: Clock
    version: int = 0
    ply: int = 0
    created_at: str = ""
    updated_at: str = ""
    deal_known: bool = False
    undo_request: UndoRequest | None = None
    redo: Redo | None = None
    rematch: str | None = None
    finished_version: int = 0
    """Tells one ending from another, where an undo has reopened the game."""
    no_shows: Sequence[int] = ()
    had_stand_in: bool = False
    is_hidden: bool = False
    is_voided: bool = False

    @property
    def status(self) -> Status:
        if self.position.is_over:
            return "finished"
        for seat in self.seats:
            if seat.open:
                return "waiting"
        return "active"

    def after(self, event: Event, position: Position | None = None, holder: Holder | None = None) -> Self:
        """Fold in an event, whether it is new or read back.

        The log lacks two things, which come beside a new event: the `position` that an action, an undo or a redo
        leads to, and the `holder` of a seat that has been joined.
        """
        return self._with_own_effect(event, holder)._replace(
            position=position or self.position,
            clock=self.clock.after(event),
            version=event["version"],
            updated_at=event["at"],
            deal_known=event.get("deal_known", self.deal_known),
        )

    def _with_own_effect(self, event: Event, holder: Holder | None) -> Self:
        match event["type"]:
            case "action" if "no_show" in event:
                no_shows = [*self.no_shows, event["seat"]]
                return self._replace(ply=event["ply"], undo_request=None, redo=None, no_shows=no_shows)
            case "action" if "stand_in" in event:
                return self._replace(ply=event["ply"], undo_request=None, redo=None, had_stand_in=True)
            case "action" | "redone":
                return self._replace(ply=event["ply"], undo_request=None, redo=None)
            case "undone":
                return self._replace(ply=event["ply"], undo_request=None, redo=Redo(seat=event["seat"], ply=self.ply))
            case "undo_requested":
                request = UndoRequest(seat=event["seat"], to_ply=event["to_ply"], waiting_for=event["waiting_for"])
                return self._replace(undo_request=request)
            case "undo_accepted" if self.undo_request:
                others = [other for other in self.undo_request["waiting_for"] if other != event["seat"]]
                return self._replace(undo_request={**self.undo_request, "waiting_for": others})
            case "undo_declined":
                return self._replace(undo_request=None)
            case "joined":
                taken = replace(self.seats[event["seat"]], name=event["name"], open=False, reserved=False)
                return self._with_seat(event["seat"], replace(taken, **holder._asdict()) if holder else taken)
            case "left" | "declined":
                return self._with_seat(event["seat"], Seat(None, open=True))
            case "unlinked":
                unlinked = replace(self.seats[event["seat"]], player=None, player_id=None, token_hash=None)
                return self._with_seat(event["seat"], unlinked)
            case "renamed":
                seat = self.seats[event["seat"]]
                return self._with_seat(
                    event["seat"], replace(seat, name=seat.name and event["name"], player=event["name"])
                )
            case "hidden":
                return self._replace(is_hidden=True)
            case "voided":
                return self._replace(is_voided=True)
            case "finished":
                return self._replace(finished_version=event["version"])
            case "rematch_offered":
                return self._replace(rematch=event["game_id"])
            case "created":
                return self._replace(created_at=event["at"])
        return self

    def _with_seat(self, index: int, seat: Seat) -> Self:
        return self._replace(seats=with_item(self.seats, index, seat))


def rewind_seats(seats: Sequence[Seat], events: Sequence[SeatEvent]) -> tuple[Seat, ...]:
    """The seats as they were before these events. The log names no player, so one who has left stays unnamed."""
    earlier = list(seats)
    for event in reversed(events):
        if event["type"] == "joined":
            seat = replace(earlier[event["seat"]], name=None, open=True, reserved=event.get("invited", False))
            earlier[event["seat"]] = seat if seat.reserved else replace(seat, player=None, player_id=None)
        else:
            was_empty = event["name"] is None
            earlier[event["seat"]] = Seat(event["name"], event["bot"], open=was_empty, reserved=was_empty)
    return tuple(earlier)
