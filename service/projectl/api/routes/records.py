from typing import Any

from flask import Response

from ...services import games, queries
from ...services.auth import readable_game
from ..blueprint import ETAG, Blueprint
from ..context import RequestContext
from ..responses import created_response, json_response
from ..schemas.game import CreatedGame, Game
from ..schemas.records import Record
from ..schemas.requests import Fork
from .games import GAME_CREATED

blueprint = Blueprint("records", __name__, description="Replay, export, import and fork.")


@blueprint.operation("GET", "/v1/games/<game:game_id>/replay/<ply:ply>", token="optional")
@blueprint.response(200, Game)
def get_replay(context: RequestContext, game_id: str, ply: int) -> Response:
    """Get the game as it stood at a ply"""
    return json_response(queries.game_at(context.store, readable_game(context.store, game_id, context.caller), ply))


@blueprint.operation("GET", "/v1/games/<game:game_id>/record", token="optional")
@blueprint.response(200, Record)
def get_record(context: RequestContext, game_id: str) -> Response:
    """Export a game's record"""
    return json_response(queries.record_of(context.store, readable_game(context.store, game_id, context.caller)))


@blueprint.operation("POST", "/v1/records", body=Record, errors=["invalid_record"], gives_token=True)
@blueprint.response(201, CreatedGame, description=GAME_CREATED, headers=ETAG)
def import_record(context: RequestContext, record: object) -> Response:
    """Import a record

    Every action is refereed again, and unseen cards are dealt anew. Every seat gets a token and no bot plays on:
    fork the game for that.
    """
    return created_response(games.import_record(context.store, context.caller, record))


@blueprint.operation("POST", "/v1/games/<game:game_id>/fork", body=Fork, token="optional", gives_token=True)
@blueprint.response(201, CreatedGame, description=GAME_CREATED, headers=ETAG)
def fork_game(context: RequestContext, game_id: str, **choices: Any) -> Response:
    """Start a new game from a ply

    A finished game keeps its deal. For a running one, every card unseen at that ply is drawn anew.
    """
    return created_response(games.fork_game(context.store, game_id, context.caller, **choices))
