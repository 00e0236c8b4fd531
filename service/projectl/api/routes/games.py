from typing import Any

from flask import Response

from ...domain.game import Status
from ...services import games, queries, seats
from ...services.auth import readable_game
from ...services.serializers import game_json
from ..blueprint import ETAG, IF_MATCH, Blueprint
from ..context import RequestContext, versions_in
from ..responses import created_response, empty_response, json_response, tagged
from ..schemas.game import CreatedGame, Game, GameList, Joined
from ..schemas.requests import Join, NewGame, PageQuery

blueprint = Blueprint("games", __name__, description="Create, find, join and delete games.")

GAME_CREATED = "The game and its tokens. They are not stored, so keep them."


@blueprint.operation("POST", "/v1/games", body=NewGame, gives_token=True)
@blueprint.response(201, CreatedGame, description=GAME_CREATED, headers=ETAG)
def create_game(context: RequestContext, **choices: Any) -> Response:
    """Create a game

    It starts at once, unless a seat is open. A game of built-in bots alone plays itself out.
    """
    return created_response(games.create_game(context.store, context.caller, **choices))


@blueprint.operation("GET", "/v1/games", query=PageQuery)
@blueprint.response(200, GameList)
def list_games(
    context: RequestContext, limit: int, status: Status | None = None, cursor: str | None = None
) -> Response:
    """List public games"""
    return json_response(queries.list_public(context.store, status, cursor, limit))


@blueprint.operation(
    "GET",
    "/v1/games/<game:game_id>",
    token="optional",
    headers={"If-None-Match": 'Respond with 304 if the game is still at this version. For example `"9"`.'},
)
@blueprint.response(200, Game, description="The game.", headers=ETAG)
@blueprint.response(304, description="It has not changed.", headers=ETAG)
def get_game(context: RequestContext, game_id: str) -> Response:
    """Get a game

    A private game needs any of its tokens, here and on every other route that reads it.
    """
    game = readable_game(context.store, game_id, context.caller)
    unchanged = str(game.version) in versions_in(context.request.headers.get("If-None-Match", ""))
    return tagged(empty_response(304) if unchanged else json_response(game_json(game)), game.version)


@blueprint.operation("DELETE", "/v1/games/<game:game_id>", token="required")
@blueprint.response(204, description="It is gone.")
def delete_game(context: RequestContext, game_id: str) -> Response:
    """Delete a game

    Needs the owner token. Its log goes with it, and its streams end.
    """
    games.delete_game(context.store, game_id, context.caller)
    return empty_response()


@blueprint.operation(
    "POST",
    "/v1/games/<game:game_id>/join",
    body=Join,
    errors=["forbidden", "seat_taken", "game_over"],
    token="optional",
    headers=IF_MATCH,
    gives_token=True,
)
@blueprint.response(200, Joined, headers=ETAG)
def join_game(context: RequestContext, game_id: str, **choices: Any) -> Response:
    """Take an open seat

    Needs the invite token, unless the game is public. The game starts when the last seat is taken.
    """
    joined = seats.join(context.store, game_id, context.caller, **choices)
    return tagged(json_response(joined), joined["game"]["version"])
