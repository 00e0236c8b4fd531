from typing import Any

from flask import Response

from ...domain.progress import Status
from ...services.auth import is_current, readable_game
from ...services.games import lifecycle, queries
from ...services.games.serializers import CreatedGameJson, GameJson, GameListJson, WatchTokenJson, game_json
from ..blueprint import ETAG, IF_MATCH, MAY_PLAY, MAY_READ, PLAY, READ, Blueprint
from ..context import RequestContext
from ..responses import created_response, empty_response, json_response, listing_response, tagged
from ..schemas.requests import Empty, IncludeQuery, NewGame, PublicGamesQuery

blueprint = Blueprint("games", __name__, description="Create, find and delete games.")

GAME_CREATED = "The game and its tokens. They are not stored, so keep them."


@blueprint.operation(
    "POST",
    "/v1/games",
    body=NewGame,
    token=MAY_PLAY,
    errors=["limit_reached", "not_installed", "blocked"],
    gives_token=True,
)
@blueprint.response(201, CreatedGameJson, description=GAME_CREATED, headers=ETAG)
def create_game(context: RequestContext, **choices: Any) -> Response:
    """Create a game

    It starts at once, unless a seat is open. A game of built-in bots alone plays itself out. With a player's
    token, seats may name players: the caller's own is taken at once, and the others are invited.
    """
    return created_response(context, lifecycle.create_game(context.store, context.caller, **choices))


@blueprint.operation("GET", "/v1/games", query=PublicGamesQuery)
@blueprint.response(200, GameListJson)
def list_games(
    context: RequestContext,
    limit: int,
    status: Status | None = None,
    cursor: str | None = None,
    tag: str | None = None,
    bot: str | None = None,
) -> Response:
    """List public games"""
    return listing_response(queries.list_public(context.store, status, cursor, limit, tag, bot))


@blueprint.operation(
    "GET",
    "/v1/games/<game:game_id>",
    query=IncludeQuery,
    token=MAY_READ,
    headers={"If-None-Match": 'Respond with 304 if the game is still at this version or revision. For example `"9"`.'},
    is_play=True,
)
@blueprint.response(200, GameJson, description="The game.", headers=ETAG)
@blueprint.response(304, description="It has not changed.", headers=ETAG)
def get_game(context: RequestContext, game_id: str, include: str | None = None) -> Response:
    """Get a game

    A private game needs any of its tokens, here and on every other route that reads it.
    """
    game = readable_game(context.store, game_id, context.caller)
    if is_current(game, context.unwanted_tags()):
        return tagged(empty_response(304), game.version)
    more = queries.included(context.store, game, context.caller, include)
    return tagged(json_response({**game_json(game), **more}), game.version)


@blueprint.operation("DELETE", "/v1/games/<game:game_id>", token=PLAY, headers=IF_MATCH, errors=["game_started"])
@blueprint.response(204, description="It is gone.")
def delete_game(context: RequestContext, game_id: str) -> Response:
    """Delete a game

    Needs the owner token, or the token of the player who created it. Its log goes with it, and its streams end.
    A player who has offered a rematch may delete that while it waits.
    A rated game cannot be deleted once it has started. Deleting a game that has been called off succeeds for a day.
    """
    lifecycle.delete_game(context.store, game_id, context.caller)
    return empty_response()


@blueprint.operation("POST", "/v1/games/<game:game_id>/watch-token", body=Empty, token=READ)
@blueprint.response(200, WatchTokenJson)
def get_watch_token(context: RequestContext, game_id: str) -> Response:
    """Get the watch token

    Needs any token of the game. The watch token reads a private game, and can neither join, act nor delete.
    """
    return json_response({"watch_token": lifecycle.get_watch_token(context.store, game_id, context.caller)})


@blueprint.operation("POST", "/v1/games/<game:game_id>/tokens", body=Empty, token=PLAY)
@blueprint.response(200, CreatedGameJson)
def get_game_tokens(context: RequestContext, game_id: str) -> Response:
    """Get new tokens of a game that you created

    Needs a token of the player who created the game. They have the rights of those that came with the game, which
    stay valid until the token that obtained them is revoked. Calling again gives the same ones.
    """
    return json_response(lifecycle.get_game_tokens(context.store, game_id, context.caller))
