"""Serves a WSGI app on gunicorn with gevent workers."""

import gc
import logging
import resource
import socket
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from typing import Any, TypeVar
from wsgiref.types import WSGIApplication

import gevent
import orjson
from gevent.pool import Pool
from gevent.server import StreamServer
from gunicorn import glogging, util
from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter
from gunicorn.config import Config
from gunicorn.http import Request, RequestParser, errors
from gunicorn.http.body import LengthReader
from gunicorn.sock import BaseSocket
from gunicorn.workers.ggevent import GeventWorker

from .listener import stop_listening
from .supervisor import die_with_parent

log = logging.getLogger("projectl.http")

_OPEN_FILES = 32_768
_SPARE_FILES = 150  # For Redis connections, logs and static files.
_KEEPALIVE_SECONDS = 75  # Longer than a proxy's 60, so that the proxy is the one that closes.
_GRACE_SECONDS = 5
_DISCARDED_BYTES = 65_536
_HEADER_BYTES = 32_768 + 8_192  # As much as nginx passes on. gunicorn also counts the rest of its last read.

App = TypeVar("App", bound=WSGIApplication)


def serve_wsgi(
    load: Callable[[], App], bind: str, *, workers: int = 1, drain: Callable[[App], None] | None = None
) -> None:
    """Serves on `host:port` or `fd://N` until SIGTERM, then exits the process.

    Each worker calls `load` for its app after gevent's patch, and `drain(app)` when it is told to stop.
    """
    config = {
        "bind": bind,
        "workers": workers,
        "worker_class": _Worker,
        "worker_connections": max(_raise_open_file_limit() - _SPARE_FILES, 10),
        "keepalive": _KEEPALIVE_SECONDS,
        "graceful_timeout": _GRACE_SECONDS,
        "logger_class": _Logger,
        "child_exit": _refuse_without_workers,
        "control_socket_disable": True,
        "forwarded_allow_ips": "",  # The app decides which proxies to trust.
    }
    BaseSocket._is_listening = staticmethod(lambda _: True)  # Or gunicorn would listen before the app has loaded.
    _Application(config, load, drain).run()


def _refuse_without_workers(arbiter: Arbiter, _: GeventWorker) -> None:
    if not arbiter.WORKERS:
        for listener in arbiter.LISTENERS:
            stop_listening(listener)


def _raise_open_file_limit() -> int:
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    for wanted in (_OPEN_FILES, hard, 10_240):  # macOS may refuse more than 10,240, whatever its hard limit says.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            break
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]


class _Application(BaseApplication):  # type: ignore[misc]
    def __init__(
        self, config: Mapping[str, object], load: Callable[[], App], drain: Callable[[App], None] | None
    ) -> None:
        self._config, self.load, self.drain = config, load, drain
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._config.items():
            self.cfg.set(name, value)


class _Logger(glogging.Logger):  # type: ignore[misc]
    """Hands gunicorn's warnings and errors to the root logger."""

    def setup(self, cfg: Config) -> None:
        super().setup(cfg)
        self.error_log.handlers.clear()
        self.error_log.propagate = True
        self.error_log.setLevel(max(logging.WARNING, logging.root.level))


class _Request(Request):  # type: ignore[misc]
    """gunicorn has no setting for the size of all headers together, and scans them again after every read."""

    def parse(self, unreader: object) -> object:
        self.max_buffer_headers = _HEADER_BYTES
        return super().parse(unreader)


class _Worker(GeventWorker):  # type: ignore[misc]
    """Unlike gunicorn's, it does not wait for idle connections when it stops, and never quotes a request."""

    def init_process(self) -> None:
        die_with_parent(self.ppid)
        self._idle: set[object] = set()
        RequestParser.mesg_class = _Request
        super().init_process()

    def load_wsgi(self) -> None:
        super().load_wsgi()
        self.sockets[0].listen(self.cfg.backlog)

    def run(self) -> None:
        # A full collection holds up every request. So it skips what was imported, and comes a tenth as often.
        gc.freeze()
        young, middle, old = gc.get_threshold()
        gc.set_threshold(young, middle, 10 * old)
        (listener,) = self.sockets
        connections = Pool(self.worker_connections)
        server = StreamServer(listener, handle=partial(self.handle, listener), spawn=connections)
        if self.cfg.workers > 1:
            server.max_accept = 1  # Share a burst between the workers.
        server.start()
        while self.alive:
            self.notify()
            gevent.sleep(0.2)
        server.close()
        if self.app.drain:
            self.app.drain(self.wsgi)
        self._finish(connections)

    def _finish(self, connections: Pool) -> None:
        deadline = time.monotonic() + self.cfg.graceful_timeout
        while not connections.join(timeout=0.2) and time.monotonic() < deadline:
            for greenlet in list(connections):
                if greenlet in self._idle:
                    greenlet.kill(errors.NoMoreData(), block=False)

    def handle(self, listener: socket.socket, client: socket.socket, addr: object) -> None:
        # A connection inherits this option from the listener, unless it was made before gunicorn set it there.
        with suppress(OSError):
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        super().handle(listener, client, addr)

    def handle_request(self, listener_name: object, req: Any, sock: socket.socket, addr: object) -> object:
        handled = super().handle_request(listener_name, req, sock, addr)
        if req.body.read(1) and not _discard_body(req):
            raise StopIteration  # gunicorn then closes the connection.
        return handled

    def timeout_ctx(self) -> "_AwaitingRequest":
        return _AwaitingRequest(self._idle, self.cfg.keepalive)

    def handle_error(self, req: object, client: socket.socket, addr: object, exc: BaseException) -> None:
        """gunicorn would log the offending line, which may hold a token, and answer in HTML."""
        status, code, detail = _describe(exc)
        if status is HTTPStatus.INTERNAL_SERVER_ERROR:
            log.error("A request failed outside the app", exc_info=exc)
        else:
            log.info("Refused a malformed request", extra={"fields": {"cause": type(exc).__name__}})
        kind = {"type": f"urn:projectl:error:{code}", "title": status.phrase, "code": code}
        body = orjson.dumps({**kind, "status": status, "detail": detail})
        head = (
            f"HTTP/1.1 {status.value} {status.phrase}\r\nConnection: close\r\n"
            f"Content-Type: application/problem+json\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        with suppress(OSError):
            util.write_nonblock(client, head.encode() + body)


def _discard_body(request: Any) -> bool:
    """What the app has left unread. gunicorn would read all of it without a pause, however long it is.

    Closing at once could cost the client its response. But chunks are too costly to read for nothing.
    """
    if isinstance(request.body.reader, LengthReader):
        with suppress(TimeoutError), gevent.Timeout(_GRACE_SECONDS, TimeoutError()):
            while request.body.read(_DISCARDED_BYTES):
                gevent.sleep(0.005)
            return True
    return False


class _AwaitingRequest:
    """Marks a connection as idle until its next request has arrived, and ends the wait after a time."""

    def __init__(self, idle: set[object], seconds: float) -> None:
        self._idle, self._timeout = idle, gevent.Timeout(seconds)

    def __enter__(self) -> None:
        self._idle.add(gevent.getcurrent())
        self._timeout.start()

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        self._idle.discard(gevent.getcurrent())
        self._timeout.close()
        return error is self._timeout


def _describe(error: BaseException) -> tuple[HTTPStatus, str, str]:
    if isinstance(error, errors.LimitRequestLine):
        return HTTPStatus.REQUEST_URI_TOO_LONG, "too_large", "The URL is too long. Keep it under 4,000 bytes."
    if isinstance(error, errors.LimitRequestHeaders):
        detail = "The headers are too large. Send at most 100, each under 8,000 bytes, and 32,000 bytes in all."
        return HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, "too_large", detail
    is_ours = isinstance(error, errors.InvalidResponseHeader | errors.InvalidResponseHeaderName)
    if isinstance(error, errors.ParseException) and not is_ours:
        return HTTPStatus.BAD_REQUEST, "invalid_request", f"This is not valid HTTP/1.1 ({type(error).__name__})."
    return HTTPStatus.INTERNAL_SERVER_ERROR, "internal_error", "The server failed. Try again."
