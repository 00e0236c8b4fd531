from typing import Any

from flask import Response
from orjson import Fragment

from ...records.contents import RecordListJson, list_records
from ...services import offload, records
from ...services.auth import readable_game
from ...services.games import lifecycle, pictures, queries
from ...services.games.serializers import CreatedGameJson, GameJson
from ..blueprint import ETAG, IF_MATCH, MAY_PLAY, MAY_READ, Blueprint
from ..context import RequestContext
from ..responses import created_response, empty_response, json_response, tagged
from ..schemas.records import Record, RecordFile
from ..schemas.requests import FirstLineQuery, Fork, FormatQuery, ImportQuery, PictureQuery, RecordQuery
from .games import GAME_CREATED

blueprint = Blueprint("records", __name__, description="Replay, export, import, convert, fork and picture.")

_MEDIA_TYPES = {"svg": "image/svg+xml", "png": "image/png", "gif": "image/gif", "text": "text/plain; charset=utf-8"}
_PICTURE_ETAG = {"ETag": {"description": "It changes when the picture may have.", "schema": {"type": "string"}}}


@blueprint.operation("GET", "/v1/games/<game:game_id>/replay/<ply:ply>", token=MAY_READ)
@blueprint.response(200, GameJson)
def get_replay(context: RequestContext, game_id: str, ply: int) -> Response:
    """Get the game as it stood at a ply"""
    return json_response(queries.game_at(context.store, readable_game(context.store, game_id, context.caller), ply))


@blueprint.operation("GET", "/v1/games/<game:game_id>/record", query=RecordQuery, token=MAY_READ)
@blueprint.response(200, Record)
@blueprint.response(200, content_type="text/plain", example="notation")
def get_record(context: RequestContext, game_id: str, format: str = "json", details: bool = False) -> Response:
    """Export a game's record"""
    record = queries.record_json(context.store, readable_game(context.store, game_id, context.caller), details)
    if format == "json":
        return json_response(record)
    with context.waiting():
        return _document(offload.run("text", Fragment(record), None, context.caller.client), "text")


@blueprint.operation(
    "GET",
    "/v1/games/<game:game_id>/picture",
    query=PictureQuery,
    token=MAY_READ,
    headers={"If-None-Match": "Respond with 304 if the picture still has this ETag."},
)
@blueprint.response(200, content_type=_MEDIA_TYPES["svg"], example="picture", headers=_PICTURE_ETAG)
@blueprint.response(200, content_type=_MEDIA_TYPES["png"], example="picture", headers=_PICTURE_ETAG)
@blueprint.response(200, content_type=_MEDIA_TYPES["gif"], example="picture", headers=_PICTURE_ETAG)
@blueprint.response(304, description="It has not changed.", headers=_PICTURE_ETAG)
def get_picture(
    context: RequestContext, game_id: str, format: pictures.Format = "svg", ply: int | None = None
) -> Response:
    """Get a picture of a position, or an animation of the game"""
    game = readable_game(context.store, game_id, context.caller)
    tag = pictures.picture_id(game, format, ply)
    if tag in context.unwanted_tags():
        return tagged(empty_response(304), tag)
    with context.waiting():
        return tagged(_document(pictures.picture(context.store, game, format, ply, context.caller.client), format), tag)


@blueprint.operation("POST", "/v1/records/split", query=FirstLineQuery, body=RecordFile, errors=["invalid_record"])
@blueprint.response(200, RecordListJson)
def split_records(context: RequestContext, data: bytes, first_line: int) -> Response:
    """Split a file into its records

    It uses the rules by which the commands read a file, and stores nothing. It lists up to 1,000 records. Send a file
    that is too large in parts, each starting with the last record of the one before.
    """
    return json_response(list_records(data, first_line))


@blueprint.operation(
    "POST", "/v1/records/convert", query=FormatQuery, body=Record, errors=["invalid_record"], token=MAY_READ
)
@blueprint.response(200, Record)
@blueprint.response(200, content_type="text/plain", example="notation")
def convert_record(context: RequestContext, record: object, format: str = "json") -> Response:
    """Convert a record to JSON or to the notation

    Every action is refereed, and nothing is stored. A record in the text notation is sent as `text/plain`.
    """
    if format == "json":
        return json_response(records.as_json(record))
    with context.waiting():
        return _document(records.as_text(record, context.caller.client), "text")


@blueprint.operation(
    "POST", "/v1/records/picture", query=PictureQuery, body=Record, errors=["invalid_record"], token=MAY_READ
)
@blueprint.response(200, content_type=_MEDIA_TYPES["svg"], example="picture")
@blueprint.response(200, content_type=_MEDIA_TYPES["png"], example="picture")
@blueprint.response(200, content_type=_MEDIA_TYPES["gif"], example="picture")
def draw_record(
    context: RequestContext, record: object, format: pictures.Format = "svg", ply: int | None = None
) -> Response:
    """Draw a position of a record, or an animation of it

    The captions hold the record's comments. Nothing is stored. A record in the text notation is sent as `text/plain`.
    """
    with context.waiting():
        return _document(records.as_picture(record, format, ply, context.caller.client), format)


@blueprint.operation(
    "POST",
    "/v1/records",
    query=ImportQuery,
    body=Record,
    errors=["invalid_record"],
    gives_token=True,
    token=MAY_PLAY,
)
@blueprint.response(201, CreatedGameJson, description=GAME_CREATED, headers=ETAG)
def import_record(context: RequestContext, record: object, **choices: Any) -> Response:
    """Import a record

    Every action is refereed again, and unseen cards are dealt anew. Every seat gets a token and no bot plays on:
    fork the game for that. A record in the text notation is sent as `text/plain`.
    """
    return created_response(context, lifecycle.import_record(context.store, context.caller, record, **choices))


@blueprint.operation(
    "POST",
    "/v1/games/<game:game_id>/fork",
    body=Fork,
    token=MAY_PLAY,
    headers=IF_MATCH,
    errors=["limit_reached", "not_installed", "game_not_over", "blocked"],
    gives_token=True,
)
@blueprint.response(201, CreatedGameJson, description=GAME_CREATED, headers=ETAG)
def fork_game(context: RequestContext, game_id: str, **choices: Any) -> Response:
    """Start a new game from a ply

    A finished game keeps its deal. For a running one, every card unseen at that ply is drawn anew.
    A rated or league game can be forked only once it has finished.
    """
    return created_response(context, lifecycle.fork_game(context.store, game_id, context.caller, **choices))


def _document(content: bytes, kind: offload.Task) -> Response:
    # An SVG that is opened by itself is a document, and must run nothing.
    policy = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'"}
    return Response(content, content_type=_MEDIA_TYPES[kind], headers=policy)
