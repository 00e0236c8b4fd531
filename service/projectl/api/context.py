"""What a route works with: the store, and the request in the terms of the use cases."""

import re
import threading
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from hashlib import sha256
from typing import NamedTuple

import orjson
from flask import Request
from werkzeug.datastructures import ETags
from werkzeug.http import parse_etags

from ..domain import limits
from ..engine import Malformed
from ..services.auth import Caller, hash_token
from ..store import Store
from .rate_limit import RateLimiter

_PRINTABLE = re.compile(r"[ -~]*")


class AppState(NamedTuple):
    """What one app shares between its requests. None of it is game state."""

    store: Store
    rate_limiter: RateLimiter
    stopping: threading.Event


class RequestContext:
    def __init__(self, app: AppState, request: Request) -> None:
        self.store, self.rate_limiter, _ = app
        self.request = request
        self.client = self.rate_limiter.client_of(request.environ)
        scheme, _, token = request.environ.get("HTTP_AUTHORIZATION", "").partition(" ")
        self.caller = Caller(hash_token(token.strip()) if scheme.lower() == "bearer" else None, charge=self._charge)

    def read_write_headers(self, body: object, gives_token: bool) -> None:
        environ, caller = self.request.environ, self.caller
        if "HTTP_IF_MATCH" in environ:
            caller.if_match = versions_in(environ["HTTP_IF_MATCH"])
        if "HTTP_IDEMPOTENCY_KEY" in environ:
            caller.idempotency_key = _checked_key(environ["HTTP_IDEMPOTENCY_KEY"], gives_token)
            content = orjson.dumps([environ["PATH_INFO"], body], option=orjson.OPT_SORT_KEYS)
            caller.fingerprint = sha256(content).hexdigest()[:16]

    def hold_stream(self) -> Callable[[], None]:
        return self.rate_limiter.streams.hold(self.client, self.request.environ.get("gunicorn.socket"))

    @contextmanager
    def waiting(self, seconds: float) -> Iterator[None]:
        """Count a long poll as a stream while it lasts."""
        release = self.hold_stream() if seconds else None
        try:
            yield
        finally:
            if release:
                release()

    def _charge(self, games: int) -> None:
        self.rate_limiter.count_games(self.client, games)


def versions_in(header: str) -> Container[str]:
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
