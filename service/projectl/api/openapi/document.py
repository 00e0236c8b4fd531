"""Assembling the OpenAPI document from the routes and the schemas."""

from collections.abc import Mapping
from inspect import getdoc
from typing import Any

import orjson
from apispec import BasePlugin
from flask import Flask
from flask_smorest import Api
from marshmallow import fields

from ... import __version__
from ..errors import CODES
from ..routes.converters import CONVERTERS, Described
from ..schemas import actions
from ..schemas.fields import KeywordString, ref
from ..schemas.requests import OutsideBot
from ..schemas.responses import effects, events, feed_events, played_actions
from ..schemas.unions import one_of_types
from .enums import name_enums
from .examples import examples

_INTRODUCTION = """\
A server for Project L, Boardcubator's polyomino board game for 1 to 6 players.

Create a game, send each seat's token as `Authorization: Bearer`, post actions, and follow the log.
`version` counts a game's events and is its ETag; `ply` counts the actions that stand.

Objects that the server sends may gain fields, event types, effects and error codes: skip what you don't know.
Unknown fields in a request are refused. Every error is an RFC 9457 problem document with a stable `code`.
Every POST takes an `Idempotency-Key`, which makes it safe to send again."""

_TOKENS = """\
A token of a game, a tournament, a league or a player. Each operation names the scope that a player's token needs:
`read` sees the player's games and feed, `play` also creates, joins, seeks and acts, and `account` manages tokens and
blocks. An app gets a player's token by OAuth 2, as `/.well-known/oauth-authorization-server` describes."""

_UNIONS = {union.name: union.members for union in (played_actions(), effects(), events(), feed_events())}


class _Api(Api):  # type: ignore[misc]
    DEFAULT_ERROR_RESPONSE_NAME = None


class _Docstrings(BasePlugin):
    """Describes each schema by its docstring."""

    def schema_helper(self, name: str, definition: dict[Any, Any], **kwargs: Any) -> dict[str, object] | None:
        schema = kwargs.get("schema")
        kind = schema if isinstance(schema, type) else type(schema)
        return {"description": getdoc(kind)} if schema and vars(kind).get("__doc__") else None


def documented_api(app: Flask) -> Api:
    app.config.update(API_TITLE="Project L", API_VERSION=__version__, OPENAPI_VERSION="3.1.0")
    options = {
        "info": {"description": _INTRODUCTION, "license": {"name": "MIT", "identifier": "MIT"}},
        # Relative to the document, so that it holds under a proxy's path prefix.
        "servers": [{"url": "."}],
        "x-error-codes": {name: {"status": code.status, "description": code.meaning} for name, code in CODES.items()},
    }
    api = _Api(app, spec_kwargs={"extra_plugins": [_Docstrings()], **options})
    api.ma_plugin.converter.add_attribute_function(_own_keywords)
    app.url_map.converters.update(CONVERTERS)
    api.register_converter(Described, _path_variable)
    components = api.spec.components
    components.security_scheme("token", {"type": "http", "scheme": "bearer", "description": _TOKENS})
    for members in (actions.RECORDED, *_UNIONS.values()):
        for schema in members.values():
            components.schema(schema.__name__, schema=schema)
    components.schema("OutsideBot", schema=OutsideBot)
    components.schema("Action", one_of_types(actions.POSTED))
    components.schema("RecordedAction", one_of_types(actions.RECORDED))
    return api


def document_json(api: Api) -> bytes:
    document = api.spec.to_dict()
    for item in document["paths"].values():
        # Generators of clients look for the path's variables in each operation, and for their texts beside the schema.
        variables = item.pop("parameters", [])
        for variable in variables:
            variable |= variable["schema"].pop("x-parameter", {})
        for operation in item.values():
            operation["parameters"] = variables + operation["parameters"]
    schemas = document["components"]["schemas"]
    for unused in ("Error", "PaginationMetadata"):  # smorest adds its own.
        schemas.pop(unused, None)
    for name, members in _UNIONS.items():
        schemas[name] |= one_of_types(members)
    name_enums(document, schemas)
    for path in ("/v1/records", "/v1/records/split", "/v1/records/convert", "/v1/records/picture"):
        document["paths"][path]["post"]["requestBody"]["content"]["text/plain"] = {
            "schema": {"type": "string"},
            "examples": {"example": {"$ref": "#/components/examples/notation"}},
        }
    paths = orjson.dumps(document["paths"]).decode()
    document["components"]["examples"] = {
        name: {"value": value} for name, value in examples().items() if f'"#/components/examples/{name}"' in paths
    }
    return orjson.dumps(document, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


def _path_variable(converter: Described) -> dict[str, object]:
    return converter.schema | {"x-parameter": {"description": converter.description, "example": converter.example}}


def _own_keywords(converter: Any, field: fields.Field[Any], **_: Any) -> Mapping[str, object]:
    if isinstance(field, actions.Component):
        return ref(field.component)
    return field.keywords if isinstance(field, KeywordString) else {}
