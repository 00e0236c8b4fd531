from typing import Any

from flask import Response

from ...tables import creating, deleting, playing, reading
from ...tables.access import load_readable
from ...tables.showing import show_game
from ..answers import created_answer, empty_answer, json_answer, tagged
from ..operations import Blueprint
from ..schemas.game import CreatedGame, Game, GameList, Joined
from ..schemas.requests import Join, NewGame, PageQuery
from ..visits import Visit, versions_in

blueprint = Blueprint("games", __name__, description="Create, find, join and delete games.")

CREATES_A_GAME: dict[str, Any] = {
    "answer": CreatedGame,
    "statuses": {201: "The game and its tokens. They are not stored, so keep them."},
    "gives_token": True,
    "gives_etag": True,
}


@blueprint.operation("POST", "/v1/games", body=NewGame, **CREATES_A_GAME)
def create_game(visit: Visit, **choices: Any) -> Response:
    """Create a game

    It starts at once, unless a seat is open. A game of built-in bots alone plays itself out.
    """
    return created_answer(creating.create_game(visit.store, visit.call, **choices))


@blueprint.operation("GET", "/v1/games", query=PageQuery, answer=GameList)
def list_games(visit: Visit, limit: int, status: str | None = None, cursor: str | None = None) -> Response:
    """List public games"""
    return json_answer(reading.list_public(visit.store, status, cursor, limit))


@blueprint.operation(
    "GET",
    "/v1/games/<game_id>",
    answer=Game,
    statuses={200: "The game.", 304: "It has not changed."},
    token="optional",
    headers=["If-None-Match"],
    gives_etag=True,
)
def get_game(visit: Visit, game_id: str) -> Response:
    """Get a game

    A private game needs any of its tokens, here and on every other route that reads it.
    """
    table = load_readable(visit.store, game_id, visit.call)
    unchanged = str(table.version) in versions_in(visit.request.headers.get("If-None-Match", ""))
    return tagged(empty_answer(304) if unchanged else json_answer(show_game(table)), table.version)


@blueprint.operation("DELETE", "/v1/games/<game_id>", statuses={204: "It is gone."}, token="required")
def delete_game(visit: Visit, game_id: str) -> Response:
    """Delete a game

    Needs the owner token. Its log goes with it, and its streams end.
    """
    deleting.delete_game(visit.store, game_id, visit.call)
    return empty_answer()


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
def join_game(visit: Visit, game_id: str, **choices: Any) -> Response:
    """Take an open seat

    Needs the invite token, unless the game is public. The game starts when the last seat is taken.
    """
    joined = playing.join(visit.store, game_id, visit.call, **choices)
    return tagged(json_answer(joined), joined["game"]["version"])
