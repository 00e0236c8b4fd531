from typing import Any

from flask import Response

from ...services import games, queries
from ...services.auth import load_readable
from ..blueprint import Blueprint
from ..context import RequestContext
from ..responses import created_response, json_response
from ..schemas.game import Game
from ..schemas.records import Record
from ..schemas.requests import Fork
from .games import CREATES_A_GAME

blueprint = Blueprint("records", __name__, description="Replay, export, import and fork.")


@blueprint.operation("GET", "/v1/games/<game_id>/replay/<int:ply>", answer=Game, token="optional")
def get_replay(context: RequestContext, game_id: str, ply: int) -> Response:
    """Get the game as it stood at a ply"""
    return json_response(queries.game_at(context.store, load_readable(context.store, game_id, context.call), ply))


@blueprint.operation("GET", "/v1/games/<game_id>/record", answer=Record, token="optional")
def get_record(context: RequestContext, game_id: str) -> Response:
    """Export a game's record"""
    return json_response(queries.record_of(context.store, load_readable(context.store, game_id, context.call)))


@blueprint.operation("POST", "/v1/records", body=Record, errors=["invalid_record"], **CREATES_A_GAME)
def import_record(context: RequestContext, record: object) -> Response:
    """Import a record

    Every action is refereed again, and unseen cards are dealt anew. Every seat gets a token and no bot plays on:
    fork the game for that.
    """
    return created_response(games.import_record(context.store, context.call, record))


@blueprint.operation("POST", "/v1/games/<game_id>/fork", body=Fork, token="optional", **CREATES_A_GAME)
def fork_game(context: RequestContext, game_id: str, **choices: Any) -> Response:
    """Start a new game from a ply

    A finished game keeps its deal. For a running one, every card unseen at that ply is drawn anew.
    """
    return created_response(games.fork_game(context.store, game_id, context.call, **choices))
