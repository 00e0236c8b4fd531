from flask import Response

from ...services import undo as undos
from ..blueprint import Blueprint
from ..context import RequestContext
from ..responses import game_response
from ..schemas.game import GameAnswer
from ..schemas.requests import AsSeat, Consent, Undo
from .play import AS_A_SEAT

blueprint = Blueprint("undo", __name__, description="Take actions back, and put them back again.")

_NOT_NOW = ["undo_not_allowed", "game_not_started", "game_over", "limit_reached"]
_ANSWERS_A_REQUEST = {"answer": GameAnswer, "errors": ["no_undo_request"], **AS_A_SEAT}


@blueprint.operation(
    "POST",
    "/v1/games/<game_id>/undo",
    body=Undo,
    answer=GameAnswer,
    statuses={200: "Undone.", 202: "Others must agree: see `game.undo_request`."},
    errors=[*_NOT_NOW, "nothing_to_undo"],
    **AS_A_SEAT,
)
def undo(context: RequestContext, game_id: str, to_ply: int | None = None, seat: int | None = None) -> Response:
    """Undo, or ask to

    Under `consent` it is immediate if the actions are the caller's own, showed no card and leave time on that
    turn's clock, or if only built-in bots are left to ask. Otherwise it is a request, which lapses at the next action.
    """
    table = undos.undo(context.store, game_id, context.call, to_ply, seat)
    return game_response(table, 202 if table.undo_request else 200)


@blueprint.operation("POST", "/v1/games/<game_id>/undo/accept", body=Consent, **_ANSWERS_A_REQUEST)
def accept_undo(context: RequestContext, game_id: str, to_ply: int | None = None, seat: int | None = None) -> Response:
    """Accept an undo request

    The last seat to accept makes it happen. Send the `to_ply` that you saw, in case the request was withdrawn and
    another made meanwhile.
    """
    return game_response(undos.accept_undo(context.store, game_id, context.call, to_ply, seat))


@blueprint.operation("POST", "/v1/games/<game_id>/undo/decline", body=AsSeat, **_ANSWERS_A_REQUEST)
def decline_undo(context: RequestContext, game_id: str, seat: int | None = None) -> Response:
    """Decline an undo request

    The seat that asked withdraws its request this way.
    """
    return game_response(undos.decline_undo(context.store, game_id, context.call, seat))


@blueprint.operation(
    "POST",
    "/v1/games/<game_id>/redo",
    body=AsSeat,
    answer=GameAnswer,
    errors=[*_NOT_NOW, "nothing_to_redo"],
    **AS_A_SEAT,
)
def redo(context: RequestContext, game_id: str, seat: int | None = None) -> Response:
    """Redo

    Puts back all that the last undo removed, until someone acts. Under `consent` only the seat that asked may.
    """
    return game_response(undos.redo(context.store, game_id, context.call, seat))
