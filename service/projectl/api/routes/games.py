from typing import Any

from flask import Response

from ...services import actions, games, queries, retention
from ...services.auth import load_readable
from ...services.serializers import show_game
from ..blueprint import Blueprint
from ..context import RequestContext, versions_in
from ..responses import created_response, empty_response, json_response, tagged
from ..schemas.game import CreatedGame, Game, GameList, Joined
from ..schemas.requests import Join, NewGame, PageQuery

blueprint = Blueprint("games", __name__, description="Create, find, join and delete games.")

CREATES_A_GAME: dict[str, Any] = {
    "answer": CreatedGame,
    "statuses": {201: "The game and its tokens. They are not stored, so keep them."},
    "gives_token": True,
    "gives_etag": True,
}


@blueprint.operation("POST", "/v1/games", body=NewGame, **CREATES_A_GAME)
def create_game(context: RequestContext, **choices: Any) -> Response:
    """Create a game

    It starts at once, unless a seat is open. A game of built-in bots alone plays itself out.
    """
    return created_response(games.create_game(context.store, context.call, **choices))


@blueprint.operation("GET", "/v1/games", query=PageQuery, answer=GameList)
def list_games(context: RequestContext, limit: int, status: str | None = None, cursor: str | None = None) -> Response:
    """List public games"""
    return json_response(queries.list_public(context.store, status, cursor, limit))


@blueprint.operation(
    "GET",
    "/v1/games/<game_id>",
    answer=Game,
    statuses={200: "The game.", 304: "It has not changed."},
    token="optional",
    headers=["If-None-Match"],
    gives_etag=True,
)
def get_game(context: RequestContext, game_id: str) -> Response:
    """Get a game

    A private game needs any of its tokens, here and on every other route that reads it.
    """
    table = load_readable(context.store, game_id, context.call)
    unchanged = str(table.version) in versions_in(context.request.headers.get("If-None-Match", ""))
    return tagged(empty_response(304) if unchanged else json_response(show_game(table)), table.version)


@blueprint.operation("DELETE", "/v1/games/<game_id>", statuses={204: "It is gone."}, token="required")
def delete_game(context: RequestContext, game_id: str) -> Response:
    """Delete a game

    Needs the owner token. Its log goes with it, and its streams end.
    """
    retention.delete_game(context.store, game_id, context.call)
    return empty_response()


@blueprint.operation(
    "POST",
    "/v1/games/<game_id>/join",
    body=Join,
    answer=Joined,
    errors=["forbidden", "seat_taken", "game_over"],
    token="optional",
    headers=["If-Match"],
    gives_token=True,
    gives_etag=True,
)
def join_game(context: RequestContext, game_id: str, **choices: Any) -> Response:
    """Take an open seat

    Needs the invite token, unless the game is public. The game starts when the last seat is taken.
    """
    joined = actions.join(context.store, game_id, context.call, **choices)
    return tagged(json_response(joined), joined["game"]["version"])
