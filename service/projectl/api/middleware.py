"""What happens around every request: its client's share and meter, its id, common headers, the log and the metrics."""

import logging
import random
import re
import time
from collections.abc import Iterable, Iterator
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Request, request

from ..compute.pacing import Pacer, wait_for_share
from ..services.allowances import Allowances, RequestMeter, is_limited
from ..settings import Settings
from ..store.keys import is_id
from ..store.metrics import Metrics
from .clients import Clients

# Tokens hold an underscore, so none passes for a request id and reaches the log that way.
_GIVEN_ID = re.compile(r"[A-Za-z0-9.-]{1,64}")

_EXPOSED = ("Access-Control-Expose-Headers", "ETag, Retry-After, Location, X-Request-Id, Content-Disposition, Date")
_PREFLIGHT = [
    ("Access-Control-Allow-Methods", "GET, POST, PUT, DELETE"),
    (
        "Access-Control-Allow-Headers",
        "Authorization, Content-Type, Idempotency-Key, If-Match, If-None-Match, Last-Event-ID, X-Request-Id, "
        "Cache-Control",
    ),
    ("Access-Control-Max-Age", "86400"),
]

Headers = list[tuple[str, str]]

_log = logging.getLogger("projectl.access")


class Exchange:
    """One request, from its arrival until the last of its response has gone out. It is the response's WSGI body."""

    def __init__(self, environ: WSGIEnvironment, client: str, allowances: Allowances) -> None:
        given = environ.get("HTTP_X_REQUEST_ID")
        self.id = given if given and _GIVEN_ID.fullmatch(given) else f"{random.getrandbits(64):016x}"
        self.began = time.perf_counter()
        self.client = client
        self.meter = RequestMeter(allowances, client) if is_limited(client) else None
        self.body: Iterable[bytes] = ()
        self._pacer = Pacer(client, self.meter.share if self.meter else None)

    def __iter__(self) -> Iterator[bytes]:
        for chunk in self.body:
            yield chunk
            del chunk  # An idle stream should not hold its last message.
            wait_for_share()

    def close(self) -> None:
        try:
            if close := getattr(self.body, "close", None):
                close()
        finally:
            self._pacer.close()
            if self.meter:
                self.meter.close()


class Middleware:
    """It stands before Flask, so no route can be left out of it."""

    def __init__(self, app: WSGIApplication, settings: Settings, allowances: Allowances, metrics: Metrics) -> None:
        self._app, self._allowances, self._metrics = app, allowances, metrics
        self._clients = Clients(settings)
        self._origins = {each.strip().rstrip("/").lower() for each in settings.cors_origins.split(",")} - {"", "off"}

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        exchange = environ["projectl.exchange"] = Exchange(environ, self._clients.name_of(environ), self._allowances)

        def start(status: str, headers: Headers, failure: Any = None) -> Any:
            self._observe(exchange, int(status[:3]))
            return start_response(status, headers + self._headers(exchange, environ), failure)

        try:
            wait_for_share()
            exchange.body = self._app(environ, start)
        except BaseException:
            exchange.close()
            raise
        return exchange

    def _headers(self, exchange: Exchange, environ: WSGIEnvironment) -> Headers:
        method = environ["REQUEST_METHOD"]
        headers = [("X-Request-Id", exchange.id), ("X-Content-Type-Options", "nosniff")]
        if self._origins:
            headers.append(("Vary", "Origin"))
            origin = environ.get("HTTP_ORIGIN")
            if origin and ("*" in self._origins or origin.lower() in self._origins):
                headers += [("Access-Control-Allow-Origin", "*" if "*" in self._origins else origin), _EXPOSED]
                headers += _PREFLIGHT if method == "OPTIONS" else ()
        if environ["PATH_INFO"].startswith("/v1/"):
            headers.append(("Cache-Control", "no-store" if method == "POST" else "private, no-cache"))
        return headers

    def _observe(self, exchange: Exchange, status: int) -> None:
        """Logs the operation and ids only. The URL and the headers are the caller's text, and may hold a token."""
        current, seconds = current_request(), time.perf_counter() - exchange.began
        operation = current.url_rule.endpoint.rpartition(".")[2] if current.url_rule else "unknown"
        self._metrics.count("requests", operation, status)
        self._metrics.observe("request", operation, seconds)
        fields = {"request_id": exchange.id, "operation": operation, "status": status, "ms": round(seconds * 1000, 2)}
        for name, value in (current.view_args or {}).items():
            if name.endswith("_id") and is_id(value):
                fields[name[:-3]] = value
        _log.info("request", extra={"fields": fields})


def current_request() -> Request:
    """The request itself. Each use of Flask's proxy for it costs a lookup."""
    current: Request = request._get_current_object()  # type: ignore[attr-defined]
    return current


def exchange_of(current: Request) -> Exchange:
    exchange: Exchange = current.environ["projectl.exchange"]
    return exchange


def request_id() -> str:
    return exchange_of(current_request()).id
