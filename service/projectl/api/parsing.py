"""Reading a request's JSON body, within limits of size and time."""

import threading
from typing import Any

import gevent
from flask import Request

from ..domain import limits
from ..engine import Refusal
from ..records.json_text import BadJson, TooLarge, parse_json
from .errors import TryLater

_GRACE_SECONDS = 10
_SLOWEST_BYTES_A_SECOND = 100_000

_large_bodies = threading.Semaphore(limits.LARGE_BODIES_PER_PROCESS)


def read_json(request: Request, limit: int, optional: bool = False) -> Any:
    """The body as plain values. An `optional` one that is absent reads as `{}`."""
    environ = request.environ
    data = _read_bytes(environ, limit)
    if not data and optional:
        return {}
    media_type = environ.get("CONTENT_TYPE", "").partition(";")[0].strip().lower()
    if media_type != "application/json":
        raise Refusal("unsupported_media_type", "Send a JSON body, with the header Content-Type: application/json.")
    if environ.get("HTTP_CONTENT_ENCODING", "identity").lower() != "identity":
        raise Refusal("unsupported_media_type", "Send the body uncompressed, without Content-Encoding.")
    try:
        return parse_json(data)
    except BadJson as fault:
        raise Refusal("too_large" if isinstance(fault, TooLarge) else "malformed_json", fault.detail) from None


def _read_bytes(environ: dict[str, Any], limit: int) -> bytes:
    declared = environ.get("CONTENT_LENGTH") or ""
    # A chunked body declares no length: one byte past the limit tells that it is too long.
    wanted = int(declared) if declared.isdecimal() else (limit + 1) * ("wsgi.input_terminated" in environ)
    if declared and wanted > limit:
        raise _too_large(limit)
    is_large = wanted > limits.BODY_BYTES + 1
    if is_large and not _large_bodies.acquire(blocking=False):
        raise TryLater("unavailable", "The server is reading as many large records as it can. Try again.", 2)
    try:
        with gevent.Timeout(_GRACE_SECONDS + wanted / _SLOWEST_BYTES_A_SECOND, TimeoutError()):
            data: bytes = environ["wsgi.input"].read(wanted)
    except Exception:  # The server has errors of its own for broken chunks.
        raise Refusal("malformed_json", "The body stalled or broke off. Send it whole.") from None
    finally:
        if is_large:
            _large_bodies.release()
    if len(data) > limit:
        raise _too_large(limit)
    if declared and len(data) < wanted:
        raise Refusal("malformed_json", f"The body broke off after {len(data)} of its {wanted} bytes. Send it whole.")
    return data


def _too_large(limit: int) -> Refusal:
    return Refusal("too_large", f"The body has more than {limit} bytes, the limit for this route. Send less.")
