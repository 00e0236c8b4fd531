"""Responses. They are written by orjson: a marshmallow dump of a Game would double the cost of an action."""

from typing import Any

import orjson
from flask import Response

from ..domain.game import Table
from ..services.serializers import show_game


def json_response(body: Any, status: int = 200, content_type: str = "application/json") -> Response:
    return Response(body if isinstance(body, bytes) else orjson.dumps(body), status, content_type=content_type)


def empty_response(status: int = 204) -> Response:
    response = Response(status=status)
    del response.headers["Content-Type"]
    return response


def tagged(response: Response, version: int) -> Response:
    response.headers.add("ETag", f'"{version}"')
    return response


def game_response(table: Table, status: int = 200, **more: Any) -> Response:
    return tagged(json_response({"game": show_game(table), **more}, status), table.version)


def created_response(created: dict[str, Any]) -> Response:
    response = tagged(json_response(created, 201), created["game"]["version"])
    response.headers.add("Location", f"/v1/games/{created['game']['id']}")
    return response
