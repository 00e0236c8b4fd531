"""An operation's entry in the OpenAPI document."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from marshmallow import Schema

from ..domain import limits
from .codes import CODES
from .errors import PROBLEM_JSON
from .examples import GAME_ID, TOURNAMENT_ID
from .schemas.service import Problem

_OF_THE_API = ("invalid_request", "rate_limited", "internal_error", "unavailable")
_OF_A_POST = ("malformed_json", "too_large", "unsupported_media_type", "idempotency_key_reused")

_ETAG = {"ETag": {"description": "The game's version, in quotes.", "schema": {"type": "string"}}}
_RETRY_AFTER = {"Retry-After": {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer"}}}

_HEADERS = {
    "If-Match": ("Refuse with 412 unless the game is at this version.", '"9"'),
    "If-None-Match": ("Answer 304 if the game is still at this version.", '"9"'),
    "Last-Event-ID": ("Resume after this version. It overrides `after`.", "9"),
}
_PATH_PARTS = {
    "<game_id>": ("game_id", "The game's id.", {"type": "string"}, GAME_ID),
    "<tournament_id>": ("tournament_id", "The tournament's id.", {"type": "string"}, TOURNAMENT_ID),
    "<int:ply>": ("ply", "How many actions have been made.", {"type": "integer", "minimum": 0}, 0),
}


@dataclass(frozen=True)
class Operation:
    name: str
    method: str
    path: str
    answer: type[Schema] | None = None
    statuses: Mapping[int, str] = field(default_factory=lambda: {200: "The answer."})
    media_type: str = "application/json"
    example: str | None = None
    """The name in `examples()`, if it is not that of the `answer` schema."""
    query: type[Schema] | None = None
    body: type[Schema] | None = None
    errors: Sequence[str] = ()
    token: str | None = None
    """`required` or `optional`."""
    headers: Sequence[str] = ()
    gives_token: bool = False
    gives_etag: bool = False


def describe(operation: Operation) -> dict[str, Any]:
    codes = _codes_of(operation)
    described = {
        "operationId": operation.name,
        "security": {None: [], "required": [{"token": []}], "optional": [{}, {"token": []}]}[operation.token],
        "parameters": _parameters(operation),
        "responses": {str(status): _success(operation, status) for status in operation.statuses} | _failures(codes),
        "x-error-codes": codes,
    }
    if operation.body:
        content = {"schema": operation.body, "examples": _example(f"{operation.name}_request")}
        described["requestBody"] = {"required": True, "content": {"application/json": content}}
    return described


def _codes_of(operation: Operation) -> list[str]:
    codes = set(operation.errors)
    codes.update(_OF_THE_API if operation.path.startswith("/v1/") else ())
    codes.update(_OF_A_POST if operation.body else ())
    codes.update(["not_found"] if "<" in operation.path else ())
    codes.update(["stale_version"] if "If-Match" in operation.headers else ())
    codes.update({None: (), "optional": ["unauthorized"], "required": ["unauthorized", "forbidden"]}[operation.token])
    return sorted(codes, key=list(CODES).index)


def _parameters(operation: Operation) -> list[dict[str, Any]]:
    parameters: list[dict[str, Any]] = [
        {"in": "path", "name": name, "required": True, "description": text, "schema": schema, "example": example}
        for part, (name, text, schema, example) in _PATH_PARTS.items()
        if part in operation.path
    ]
    if operation.query:
        parameters.append({"in": "query", "schema": operation.query})
    for name in operation.headers:
        text, example = _HEADERS[name]
        parameters.append(_header(name, f"{text} For example `{example}`."))
    if operation.body:
        shortest = limits.SECRET_KEY_LENGTH if operation.gives_token else 1
        text = "The same key, caller and request give the first answer again, and apply nothing."
        text += " The answer holds a token, so the key is a secret: draw it at random." * operation.gives_token
        parameters.append(_header("Idempotency-Key", text, minLength=shortest, maxLength=limits.KEY_LENGTH))
    return parameters


def _header(name: str, description: str, **constraints: int) -> dict[str, Any]:
    return {"in": "header", "name": name, "description": description, "schema": {"type": "string", **constraints}}


def _success(operation: Operation, status: int) -> dict[str, Any]:
    response: dict[str, Any] = {"description": operation.statuses[status]}
    if status not in (204, 304):
        example = operation.example or (operation.answer and operation.answer.__name__)
        schema = operation.answer or {"type": "string"}
        response["content"] = {operation.media_type: {"schema": schema, "examples": _example(str(example))}}
    if operation.gives_etag:
        response["headers"] = _ETAG
    return response


def _failures(codes: list[str]) -> dict[str, Any]:
    failures = {}
    for status, group in groupby(codes, key=lambda code: CODES[code].status):
        names = list(group)
        failures[str(status)] = {
            "description": "\n".join(f"- `{name}`: {CODES[name].meaning}" for name in names),
            "content": {PROBLEM_JSON: {"schema": Problem, "examples": _example(names[0])}},
            **({"headers": _RETRY_AFTER} if status in (429, 503) else {}),
        }
    return failures


def _example(name: str) -> dict[str, Any]:
    return {"example": {"$ref": f"#/components/examples/{name}"}}
