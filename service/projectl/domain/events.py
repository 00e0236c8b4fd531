"""The events of a game's log, and what each does to the game.

`apply_event` is the only code that acts on an event, whether it is new or read back. So a game at any version is the
result of its log.
"""

from typing import Literal, TypedDict

from ..engine import ActionJson, Effect, Result
from .game import Game


class _Event(TypedDict, total=False):
    version: int
    at: str
    """The transaction that records an event adds `version` and `at`."""
    deadline: str | None
    """Present if the event changes the deadline."""
    deal_known: bool


class Milestone(_Event):
    type: Literal["created", "started", "deadline_renewed"]


class Joined(_Event):
    type: Literal["joined"]
    seat: int
    name: str


class Acted(_Event):
    type: Literal["action"]
    seat: int
    ply: int
    action: ActionJson
    effects: list[Effect]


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


Event = Milestone | Joined | Acted | UndoRequested | UndoAnswered | PlyChanged | Finished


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
            others = [seat for seat in game.undo_request["waiting_for"] if seat != event["seat"]]
            game.undo_request = {**game.undo_request, "waiting_for": others}
        case "undo_declined":
            game.undo_request = None
        case "joined":
            game.seats[event["seat"]].name = event["name"]
            game.seats[event["seat"]].open = False
        case "created":
            game.created_at = event["at"]
