"""What surrounds every response: the request id, CORS and caching headers, the log line and the metrics.

It is WSGI middleware because a few list appends there cost far less than Flask's hooks and header objects.
"""

from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication

from ..store.metrics import Metrics
from . import observing

Headers = list[tuple[str, str]]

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


class Envelope:
    def __init__(self, app: WSGIApplication, metrics: Metrics, cors_origins: str) -> None:
        self._app = app
        self._metrics = metrics
        self._origins = {origin.strip().rstrip("/").lower() for origin in cors_origins.split(",")} - {"", "off"}

    def __call__(self, environ: dict[str, Any], start_response: StartResponse) -> Iterable[bytes]:
        request_id = observing.begin(environ)

        def start(status: str, headers: Headers, exc_info: Any = None) -> Any:
            headers += [("X-Request-Id", request_id), ("X-Content-Type-Options", "nosniff"), *self._cors(environ)]
            if environ["PATH_INFO"].startswith("/v1/"):
                headers.append(
                    ("Cache-Control", "no-store" if environ["REQUEST_METHOD"] == "POST" else "private, no-cache")
                )
            observing.finish(environ, int(status[:3]), self._metrics)
            return start_response(status, headers, exc_info)

        return self._app(environ, start)

    def _cors(self, environ: dict[str, Any]) -> Headers:
        origin = environ.get("HTTP_ORIGIN")
        if not self._origins:
            return []
        headers = [("Vary", "Origin")]
        if origin and ("*" in self._origins or origin.lower() in self._origins):
            headers += [("Access-Control-Allow-Origin", "*" if "*" in self._origins else origin), _EXPOSED]
            if environ["REQUEST_METHOD"] == "OPTIONS":
                headers += _PREFLIGHT
        return headers
