from typing import Any

from flask import Response

from ...services.seeks import lifecycle, queries
from ..blueprint import MAY_READ, PLAY, Blueprint
from ..context import RequestContext
from ..responses import empty_response, json_response, listing_response, located
from ..schemas.requests import CursorQuery, Empty, WaitQuery
from ..schemas.seeks import NewSeek

blueprint = Blueprint("seeks", __name__, description="Find an opponent without naming one.")

_ONE = "/v1/seeks/<seek:seek_id>"
_MAY_NOT_SEEK = ["too_many_no_shows", "limit_reached", "not_found"]


@blueprint.operation("POST", "/v1/seeks", body=NewSeek, token=PLAY, errors=_MAY_NOT_SEEK)
@blueprint.response(201, queries.SeekJson, description="The seek, which may be matched already.")
def create_seek(context: RequestContext, **choices: Any) -> Response:
    """Seek a game

    Needs a player's token. Seeks that suit each other become one started game, with the standard rules and the seats
    drawn by lot. The seek ends soon after its player has gone offline, so wait for it or read the player's feed.
    """
    seek = lifecycle.create_seek(context.store, context.caller, **choices)
    return located(context, json_response(seek, 201), f"/v1/seeks/{seek['id']}")


@blueprint.operation("GET", "/v1/seeks", query=CursorQuery)
@blueprint.response(200, queries.SeekListJson)
def list_seeks(context: RequestContext, limit: int, cursor: str | None = None) -> Response:
    """List the seeks that wait"""
    return listing_response(queries.list_seeks(context.store, cursor, limit))


@blueprint.operation("GET", _ONE, query=WaitQuery, token=MAY_READ, is_play=True)
@blueprint.response(200, queries.SeekJson)
def get_seek(context: RequestContext, seek_id: str, wait: float) -> Response:
    """Get a seek, or wait until it stops waiting

    With the token of the seek's player, this keeps the player online, and so keeps the seek open.
    """
    with context.waiting(wait):
        return json_response(queries.get_seek(context.store, seek_id, context.caller, wait))


@blueprint.operation(
    "POST",
    f"{_ONE}/accept",
    body=Empty,
    token=PLAY,
    errors=[*_MAY_NOT_SEEK, "seek_closed", "rating_out_of_range", "blocked"],
)
@blueprint.response(200, queries.SeekJson, example="MatchedSeek", description="The caller's own seek.")
def accept_seek(context: RequestContext, seek_id: str) -> Response:
    """Take up a seek

    Needs a player's token. It makes a seek with the same settings for the caller. With two seats, both are matched
    at once. With more, the new seek waits until the table is full.
    """
    return json_response(lifecycle.accept_seek(context.store, seek_id, context.caller))


@blueprint.operation("DELETE", _ONE, token=PLAY, errors=["seek_closed"], is_play=True)
@blueprint.response(204, description="It has ended.")
def delete_seek(context: RequestContext, seek_id: str) -> Response:
    """Withdraw a seek

    Needs the token of its player. If it has just been matched, the game stands.
    """
    lifecycle.delete_seek(context.store, seek_id, context.caller)
    return empty_response()
