"""A client that calls the API's operations by their names in the OpenAPI document."""

import re
import socket
from collections.abc import Callable
from http.client import HTTPConnection, HTTPResponse
from typing import Any
from urllib.parse import quote, urlencode

import orjson

from tests.support.api import DOCUMENT

from .figures import Failed

OPERATIONS = {
    operation["operationId"]: (method.upper(), path)
    for path, item in DOCUMENT["paths"].items()
    for method, operation in item.items()
}


class Refused(Exception):
    """The client is past one of its limits."""


class Stopped(Exception):
    pass


class HeavyClient:
    def __init__(
        self,
        port: int,
        address: str | None = None,
        is_stopped: Callable[[], bool] = lambda: False,
        report: Callable[[str], None] = lambda operation: None,
    ) -> None:
        """Without an `address` it is on the server's machine, and has no limits."""
        self._port, self._is_stopped, self._report = port, is_stopped, report
        self._headers = {"X-Forwarded-For": address} if address else {}
        self._connection = HTTPConnection("127.0.0.1", port, timeout=300)
        self._stalled: list[HTTPConnection] = []

    def send(
        self, operation: str, *path: object, token: str | None = None, body: object = None, **query: object
    ) -> bytes:
        """`path` has the values of the path's variables. A body of `str` is plain text, and one of bytes is JSON."""
        self._ask(self._connection, operation, path, token, body, query)
        response = self._connection.getresponse()
        if response.status < 300:
            self._report(operation)
            return b"".join(iter(lambda: self._next_piece(response), b""))
        content = response.read()
        is_at_a_limit = response.status == 429 or b'"limit_reached"' in content
        if is_at_a_limit or (response.status == 503 and b"Try again." in content):
            self._connection.close()  # Its body may not have been read.
            raise Refused
        raise Failed(f"{operation} got {response.status}: {content[:300].decode(errors='replace')}")

    def call(self, operation: str, *path: object, **options: Any) -> Any:
        return orjson.loads(self.send(operation, *path, **options))

    def stall(self, operation: str, *path: object, token: str | None = None, most: int = 15) -> None:
        """Open a stream and stop reading it. Past `most`, the oldest is closed."""
        connection = HTTPConnection("127.0.0.1", self._port, timeout=300)
        self._ask(connection, operation, path, token, None, {})
        self._stalled.append(connection)
        if connection.sock.recv(12, socket.MSG_WAITALL).endswith(b"200"):
            self._report(operation)
        if len(self._stalled) > most:
            self._stalled.pop(0).close()

    def _next_piece(self, response: HTTPResponse) -> bytes:
        """A long download takes minutes within a client's share."""
        if self._is_stopped():
            raise Stopped
        return response.read(1 << 16)

    def _ask(
        self,
        connection: HTTPConnection,
        operation: str,
        path: tuple[object, ...],
        token: str | None,
        body: object,
        query: dict[str, object],
    ) -> None:
        if self._is_stopped():
            raise Stopped
        (method, template), values, content = OPERATIONS[operation], iter(path), None
        url = re.sub(r"{\w+}", lambda _: quote(str(next(values))), template) + "?" * bool(query) + urlencode(query)
        headers = self._headers | ({"Authorization": f"Bearer {token}"} if token else {})
        if method == "POST":
            headers["Content-Type"] = "text/plain" if isinstance(body, str) else "application/json"
            given = body.encode() if isinstance(body, str) else body
            content = given if isinstance(given, bytes) else orjson.dumps(given or {})
        try:
            connection.request(method, url, content, headers)
        except ConnectionError:  # The server has refused a large body, and hung up.
            connection.close()
            raise Refused from None
