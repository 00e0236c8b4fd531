"""Responses. They are written by orjson: a marshmallow dump of a Game would double the cost of an action."""

from collections.abc import Iterable, Mapping

import orjson
from flask import Response

from ..compute.pacing import paced
from ..domain.game import Game
from ..services.games.serializers import CreatedGameJson, game_json
from ..services.games.transaction import Committed
from .context import RequestContext

JSON_LINES = "application/x-ndjson"


def json_response(body: object, status: int = 200, content_type: str = "application/json") -> Response:
    return Response(body if isinstance(body, bytes) else orjson.dumps(body), status, content_type=content_type)


def listing_response(page: Mapping[str, object]) -> Response:
    """A page of a listing can have megabytes, so its items are written one by one."""
    return json_response({name: _in_pieces(value) for name, value in page.items()})


def _in_pieces(value: object) -> object:
    return [orjson.Fragment(orjson.dumps(item)) for item in paced(value)] if isinstance(value, list) else value


def empty_response(status: int = 204) -> Response:
    response = Response(status=status)
    del response.headers["Content-Type"]
    return response


def tagged(response: Response, tag: int | str) -> Response:
    response.headers.add("ETag", f'"{tag}"')
    return response


def game_response(game: Game, status: int = 200, **more: object) -> Response:
    return tagged(json_response({"game": game_json(game), **more}, status), game.version)


def departure_response(committed: Committed) -> Response:
    """For a request that may give up a seat, and so call the game off."""
    more = {"deleted": True} if committed.is_deleted else {}
    return game_response(committed.game, 200, events=committed.events, **more)


def located(context: RequestContext, response: Response, path: str) -> Response:
    response.headers.add("Location", context.location(path))
    return response


def created_response(context: RequestContext, created: CreatedGameJson) -> Response:
    response = tagged(json_response(created, 201), created["game"]["version"])
    return located(context, response, f"/v1/games/{created['game']['id']}")


def records_response(context: RequestContext, records: Iterable[bytes], name: str, is_text: bool = False) -> Response:
    media_type, suffix = ("text/plain; charset=utf-8", "plg") if is_text else (JSON_LINES, "jsonl")
    response = Response((record + b"\n" for record in records), content_type=media_type)
    response.headers["Content-Disposition"] = f'attachment; filename="{name}.{suffix}"'
    response.call_on_close(context.hold_stream())
    return response
