"""Flask's hooks around every request: the request id, CORS and caching headers, the access log and the metrics."""

import logging
import random
import re
import time

from flask import Flask, Request, Response, g, request

from ..store.keys import is_id
from ..store.metrics import Metrics

# Tokens hold an underscore, so none passes for a request id and reaches the log that way.
_GIVEN_ID = re.compile(r"[A-Za-z0-9.-]{1,64}")

_EXPOSED = ("Access-Control-Expose-Headers", "ETag, Retry-After, Location, X-Request-Id, Content-Disposition")
_PREFLIGHT = [
    ("Access-Control-Allow-Methods", "GET, POST, DELETE"),
    (
        "Access-Control-Allow-Headers",
        "Authorization, Content-Type, Idempotency-Key, If-Match, If-None-Match, Last-Event-ID, X-Request-Id, "
        "Cache-Control",
    ),
    ("Access-Control-Max-Age", "86400"),
]

_log = logging.getLogger("projectl.access")


def install_middleware(app: Flask, metrics: Metrics, cors_origins: str) -> None:
    origins = {origin.strip().rstrip("/").lower() for origin in cors_origins.split(",")} - {"", "off"}

    @app.before_request
    def begin() -> None:
        given = request.environ.get("HTTP_X_REQUEST_ID")
        g.started = (
            given if given and _GIVEN_ID.fullmatch(given) else f"{random.getrandbits(64):016x}",
            time.perf_counter(),
        )

    @app.after_request
    def finish(response: Response) -> Response:
        current, (identifier, began) = current_request(), g.started
        headers = [("X-Request-Id", identifier), ("X-Content-Type-Options", "nosniff"), *_cors(current, origins)]
        if current.path.startswith("/v1/"):
            headers.append(("Cache-Control", "no-store" if current.method == "POST" else "private, no-cache"))
        for name, value in headers:
            response.headers.add(name, value)
        _observe(current, identifier, response.status_code, time.perf_counter() - began, metrics)
        return response


def current_request() -> Request:
    """The request itself. Each use of Flask's proxy for it costs a lookup."""
    current: Request = request._get_current_object()  # type: ignore[attr-defined]
    return current


def request_id() -> str:
    return str(g.started[0])


def _cors(current: Request, origins: set[str]) -> list[tuple[str, str]]:
    if not origins:
        return []
    headers, origin = [("Vary", "Origin")], current.environ.get("HTTP_ORIGIN")
    if origin and ("*" in origins or origin.lower() in origins):
        headers += [("Access-Control-Allow-Origin", "*" if "*" in origins else origin), _EXPOSED]
        if current.method == "OPTIONS":
            headers += _PREFLIGHT
    return headers


def _observe(current: Request, identifier: str, status: int, seconds: float, metrics: Metrics) -> None:
    """Logs the operation and ids only. The URL and the headers are the caller's text, and may hold a token."""
    operation = current.url_rule.endpoint.rpartition(".")[2] if current.url_rule else "unknown"
    metrics.count("requests", operation, status)
    metrics.observe("request", operation, seconds)
    fields = {"request_id": identifier, "operation": operation, "status": status, "ms": round(seconds * 1000, 2)}
    for name, value in (current.view_args or {}).items():
        if name.endswith("_id") and is_id(value):
            fields[name[:-3]] = value
    _log.info("request", extra={"fields": fields})
