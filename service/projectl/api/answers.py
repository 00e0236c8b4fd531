"""Responses. They are written by orjson: a marshmallow dump of a Game would double the cost of an action."""

from typing import Any

import orjson
from flask import Response

from ..store.table import Table
from ..tables.showing import show_game


def json_answer(body: Any, status: int = 200, content_type: str = "application/json") -> Response:
    return Response(body if isinstance(body, bytes) else orjson.dumps(body), status, content_type=content_type)


def empty_answer(status: int = 204) -> Response:
    response = Response(status=status)
    del response.headers["Content-Type"]
    return response


def tagged(response: Response, version: int) -> Response:
    response.headers.add("ETag", f'"{version}"')
    return response


def game_answer(table: Table, status: int = 200, **more: Any) -> Response:
    return tagged(json_answer({"game": show_game(table), **more}, status), table.version)


def created_answer(created: dict[str, Any]) -> Response:
    response = tagged(json_answer(created, 201), created["game"]["version"])
    response.headers.add("Location", f"/v1/games/{created['game']['id']}")
    return response
