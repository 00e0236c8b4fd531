from flask import Response

from ...services.games import undo as service
from ...services.games.serializers import GameAnswerJson
from ..blueprint import ETAG, IF_MATCH, PLAY, Blueprint
from ..context import RequestContext
from ..responses import game_response
from ..schemas.requests import AsSeat, Consent, Undo

blueprint = Blueprint("undo", __name__, description="Take actions back, and put them back again.")

_NOT_NOW = ["undo_not_allowed", "game_not_started", "game_over", "limit_reached"]


@blueprint.operation(
    "POST",
    "/v1/games/<game:game_id>/undo",
    body=Undo,
    errors=[*_NOT_NOW, "nothing_to_undo"],
    token=PLAY,
    headers=IF_MATCH,
)
@blueprint.response(200, GameAnswerJson, description="Undone.", headers=ETAG)
@blueprint.response(202, GameAnswerJson, description="Others must agree: see `game.undo_request`.", headers=ETAG)
def undo(context: RequestContext, game_id: str, to_ply: int | None = None, seat: int | None = None) -> Response:
    """Undo, or ask to

    Under `consent` it is immediate if the actions are the caller's own, showed no card and leave time on that
    turn's clock, or if only built-in bots are left to ask. Otherwise it is a request, which lapses at the next action.
    Under every policy, a seat whose resignation or timeout would be undone must agree.
    """
    game = service.undo(context.store, game_id, context.caller, to_ply, seat).game
    return game_response(game, 202 if game.progress.undo_request else 200)


@blueprint.operation(
    "POST",
    "/v1/games/<game:game_id>/undo/accept",
    body=Consent,
    errors=["no_undo_request"],
    token=PLAY,
    headers=IF_MATCH,
    is_play=True,
)
@blueprint.response(200, GameAnswerJson, headers=ETAG)
def accept_undo(context: RequestContext, game_id: str, to_ply: int | None = None, seat: int | None = None) -> Response:
    """Accept an undo request

    The last seat to accept makes it happen. Send the `to_ply` that you saw, in case the request was withdrawn and
    another made meanwhile.
    """
    return game_response(service.accept_undo(context.store, game_id, context.caller, to_ply, seat).game)


@blueprint.operation(
    "POST",
    "/v1/games/<game:game_id>/undo/decline",
    body=AsSeat,
    errors=["no_undo_request"],
    token=PLAY,
    headers=IF_MATCH,
    is_play=True,
)
@blueprint.response(200, GameAnswerJson, headers=ETAG)
def decline_undo(context: RequestContext, game_id: str, seat: int | None = None) -> Response:
    """Decline an undo request

    The seat that asked withdraws its request this way.
    """
    return game_response(service.decline_undo(context.store, game_id, context.caller, seat).game)


@blueprint.operation(
    "POST",
    "/v1/games/<game:game_id>/redo",
    body=AsSeat,
    errors=[*_NOT_NOW, "nothing_to_redo"],
    token=PLAY,
    headers=IF_MATCH,
)
@blueprint.response(200, GameAnswerJson, headers=ETAG)
def redo(context: RequestContext, game_id: str, seat: int | None = None) -> Response:
    """Redo

    Puts back all that the last undo removed, until someone acts. Under `consent` only the seat that asked may.
    """
    return game_response(service.redo(context.store, game_id, context.caller, seat).game)
