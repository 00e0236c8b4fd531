"""Reading a request's query and JSON body, within limits of size and time."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any
from urllib.parse import parse_qsl
from wsgiref.types import InputStream, WSGIEnvironment

import gevent
from flask import Request
from marshmallow import Schema
from werkzeug.datastructures import MultiDict

from ..compute.pacing import paced, wait_for_share
from ..compute.turnstile import TurnMissed
from ..domain import limits
from ..domain.errors import RequestError
from ..engine import Malformed
from ..records import MAX_RECORD_BYTES
from ..records.json_text import BadJson, TooLarge, parse_json
from ..records.text import decode
from .context import LONGEST_WAIT_SECONDS, RequestContext
from .schemas.records import Record, RecordFile

_GRACE_SECONDS = 10
_SLOWEST_BYTES_A_SECOND = 100_000

_large_bodies = threading.Semaphore(limits.LARGE_BODIES_PER_PROCESS)


def read_query(request: Request, schema: Schema | None) -> Mapping[str, object]:
    known = list(schema.fields) if schema else []
    given = {}
    for name, values in request.args.lists():
        if name not in known:
            advice = f"Use {', '.join(known)}." if known else "This route takes none."
            raise Malformed(name or "query", f"Unknown query parameter. {advice}")
        if len(values) > 1:
            raise Malformed(name, "Give this parameter once.")
        if values[0]:
            given[name] = values[0]
    return dict(schema.load(given)) if schema else {}


@contextmanager
def one_large_body_at_a_time(context: RequestContext) -> Iterator[None]:
    """For a limited client, which could otherwise take all the places for them, and much memory."""
    length, meter = context.request.content_length, context.exchange.meter
    with ExitStack() as stack:
        if meter and (length is None or length > limits.BODY_BYTES):
            try:
                with context.waiting():
                    stack.enter_context(meter.large_bodies.turn(longest_wait=LONGEST_WAIT_SECONDS))
            except TurnMissed:
                raise RequestError("rate_limited", "Send one large record at a time.", 5) from None
        yield


def read_body(request: Request, schema: Schema) -> tuple[object, Mapping[str, object]]:
    """The document as it was sent, and its checked fields."""
    if isinstance(schema, Record | RecordFile):
        document: Any
        if is_text := request.mimetype == "text/plain":
            document = _read_bytes(request.environ, MAX_RECORD_BYTES)
        else:
            document = _read_json(request, MAX_RECORD_BYTES, optional=False, strict=False)
        if isinstance(schema, Record):  # `records` checks it, as it does for a file.
            return document, {"record": document}
        return document, {"data": document if is_text else schema.load(document)["text"].encode()}
    document = _read_json(
        request, limits.BODY_BYTES, optional=not any(each.required for each in schema.fields.values())
    )
    return document, schema.load(document)


def read_form(request: Request) -> MultiDict[str, str]:
    """Empty unless the body is a form."""
    data = _read_bytes(request.environ, limits.BODY_BYTES)
    is_form = request.mimetype == "application/x-www-form-urlencoded"
    return MultiDict(parse_qsl(data.decode(errors="replace")) if is_form else ())


def _read_json(request: Request, limit: int, optional: bool, strict: bool = True) -> Any:
    """The body as plain values. An `optional` one that is absent reads as `{}`."""
    environ = request.environ
    data = _read_bytes(environ, limit)
    if not data and optional:
        return {}
    media_type = environ.get("CONTENT_TYPE", "").partition(";")[0].strip().lower()
    if media_type != "application/json":
        raise RequestError(
            "unsupported_media_type", "Send a JSON body, with the header Content-Type: application/json."
        )
    if environ.get("HTTP_CONTENT_ENCODING", "identity").lower() != "identity":
        raise RequestError("unsupported_media_type", "Send the body uncompressed, without Content-Encoding.")
    try:
        return parse_json(decode(data, strict))
    except UnicodeDecodeError as fault:
        detail = f"The body is cut off, or is not text in UTF-8, at byte {fault.start + 1}. Send it as UTF-8."
        raise RequestError("malformed_json", detail) from None
    except BadJson as fault:
        raise RequestError("too_large" if isinstance(fault, TooLarge) else "malformed_json", fault.detail) from None


def _read_bytes(environ: WSGIEnvironment, limit: int) -> bytes:
    declared = environ.get("CONTENT_LENGTH") or ""
    # A chunked body declares no length: one byte past the limit tells that it is too long.
    wanted = int(declared) if declared.isdecimal() else (limit + 1) * ("wsgi.input_terminated" in environ)
    if declared and wanted > limit:
        raise _too_large(limit)
    is_large = wanted > limits.BODY_BYTES + 1
    if is_large and not _large_bodies.acquire(blocking=False):
        raise RequestError("unavailable", "The server is reading as many large records as it can. Try again.", 2)
    try:
        with gevent.Timeout(_GRACE_SECONDS + wanted / _SLOWEST_BYTES_A_SECOND, TimeoutError()):
            stream: InputStream = environ["wsgi.input"]
            is_short = declared and not is_large
            data = stream.read(wanted) if is_short else _read_paced(stream, wanted)
    except Exception:  # The server has errors of its own for broken chunks.
        raise RequestError("malformed_json", "The body stalled or broke off. Send it whole.") from None
    finally:
        if is_large:
            _large_bodies.release()
    wait_for_share()  # A client could hold back the ends of many bodies, and then send them all at once.
    if len(data) > limit:
        raise _too_large(limit)
    if declared and len(data) < wanted:
        raise RequestError(
            "malformed_json", f"The body broke off after {len(data)} of its {wanted} bytes. Send it whole."
        )
    return data


def _read_paced(stream: InputStream, wanted: int) -> bytes:
    """gunicorn reads without a pause while data keeps coming, and each byte may come as a chunk of its own."""
    data = bytearray()
    for piece in paced(iter(lambda: stream.read(min(1024, wanted - len(data))), b"")):
        data.extend(piece)
    return bytes(data)


def _too_large(limit: int) -> RequestError:
    return RequestError("too_large", f"The body has more than {limit} bytes, the limit for this route. Send less.")
