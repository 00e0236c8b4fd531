"""What a route works with: the store, and the request in the terms of the use cases."""

import re
import threading
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from functools import partial
from hashlib import sha256
from typing import NamedTuple

import orjson
from flask import Request
from werkzeug.datastructures import ETags
from werkzeug.http import parse_etags

from ..domain import limits
from ..domain.errors import RequestError
from ..engine import Malformed
from ..services.allowances import Allowances
from ..services.auth import Caller
from ..services.tokens import hash_token
from ..store import Store
from .middleware import exchange_of
from .stream_count import StreamCount

LONGEST_WAIT_SECONDS = 20
"""For a request behind others of its own client."""

_PRINTABLE = re.compile(r"[ -~]*")
_PATH_PREFIX = re.compile(r"(/[\w.~%-]+)*", re.ASCII)


class AppState(NamedTuple):
    """What one app shares between its requests. None of it is game state."""

    store: Store
    allowances: Allowances
    streams: StreamCount
    stopping: threading.Event
    trusts_proxy: bool
    allows_sign_up: bool


class RequestContext:
    def __init__(self, app: AppState, request: Request) -> None:
        self.app, self.store, self.request = app, app.store, request
        self.exchange = exchange_of(request)
        client = self.exchange.client
        self.caller = Caller(charge=partial(app.allowances.count_hourly, client), client=client)
        scheme, _, token = request.environ.get("HTTP_AUTHORIZATION", "").partition(" ")
        if scheme.lower() == "bearer":
            self.caller.token = token.strip()
            self.caller.token_hash = hash_token(self.caller.token)
        if "HTTP_IF_MATCH" in request.environ:
            self.caller.if_match = tags_in(request.environ["HTTP_IF_MATCH"])

    def read_idempotency_key(self, body: object, gives_token: bool) -> None:
        environ, caller = self.request.environ, self.caller
        if "HTTP_IDEMPOTENCY_KEY" in environ:
            caller.idempotency_key = _checked_key(environ["HTTP_IDEMPOTENCY_KEY"], gives_token)
            content = (
                body
                if isinstance(body, bytes)
                else orjson.dumps([environ["PATH_INFO"], body], option=orjson.OPT_SORT_KEYS)
            )
            caller.fingerprint = sha256(content).hexdigest()[:16]

    def location(self, path: str) -> str:
        """The path as the client knows it, under the prefix that a trusted proxy has stripped."""
        prefix = self.request.environ.get("HTTP_X_FORWARDED_PREFIX", "").rstrip("/")
        if not (self.app.trusts_proxy and _PATH_PREFIX.fullmatch(prefix)):
            prefix = ""
        return f"{prefix}{self.request.script_root}{path}"

    def address(self) -> str:
        """The server's, as the client knows it. Only a trusted proxy can say that it is reached through TLS."""
        forwarded = self.request.environ.get("HTTP_X_FORWARDED_PROTO") if self.app.trusts_proxy else None
        return f"{'https' if forwarded == 'https' else self.request.scheme}://{self.request.host}{self.location('')}"

    def unwanted_tags(self) -> Container[str]:
        return tags_in(self.request.environ.get("HTTP_IF_NONE_MATCH", ""))

    def admit(self, is_play: bool) -> None:
        """Count a limited client's request. Apart from those of play, only a few of them are under way at once."""
        if (meter := self.exchange.meter) is None:
            return
        meter.admit(is_play)
        if not is_play and not meter.take_place(0):
            with self.waiting():
                if not meter.take_place(LONGEST_WAIT_SECONDS):
                    detail = f"You have {limits.REQUESTS_AT_ONCE} other requests under way. Send fewer at once."
                    raise RequestError("rate_limited", detail, 5)
            meter.allow_work()

    def hold_stream(self) -> Callable[[], None]:
        return self.app.streams.hold(self.caller.client, self.request.environ.get("gunicorn.socket"))

    @contextmanager
    def waiting(self, seconds: float = 1) -> Iterator[None]:
        """Count a long poll, or a wait for a child process, as a stream while it lasts."""
        release = self.hold_stream() if seconds else None
        try:
            yield
        finally:
            if release:
                release()


def tags_in(header: str) -> Container[str]:
    """Weak tags count too, because a proxy that compresses a response weakens its ETag."""
    tags = parse_etags(header.strip())
    return ETags(tags.as_set(include_weak=True), star_tag=tags.star_tag)


def _checked_key(key: str, is_secret: bool) -> str:
    shortest = limits.SECRET_KEY_LENGTH if is_secret else 1
    if not shortest <= len(key) <= limits.KEY_LENGTH or not _PRINTABLE.fullmatch(key):
        why = " It guards the tokens of the answer, so draw it at random." if is_secret else ""
        raise Malformed(
            "Idempotency-Key", f"Must be {shortest} to {limits.KEY_LENGTH} printable ASCII characters.{why}"
        )
    return key
