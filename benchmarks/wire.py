"""A load generator that leaves the cores to the server: ready-made requests on keep-alive sockets, in one thread."""

import re
import selectors
import socket
from collections.abc import Iterator, Sequence
from time import perf_counter
from typing import Any, NamedTuple
from uuid import uuid4

import orjson

from .figures import Failed

PATIENCE_SECONDS = 60

_LENGTH = re.compile(rb"\r\ncontent-length: (\d+)\r\n", re.IGNORECASE)


def request(method: str, path: str, body: Any = None, token: str | None = None) -> bytes:
    """A POST has an idempotency key of its own."""
    content = b"" if body is None else orjson.dumps(body)
    lines = [f"{method} {path} HTTP/1.1", "Host: 127.0.0.1"]
    if token:
        lines.append(f"Authorization: Bearer {token}")
    if method == "POST":
        lines += ["Content-Type: application/json", f"Content-Length: {len(content)}", f"Idempotency-Key: {uuid4()}"]
    return "\r\n".join([*lines, "", ""]).encode() + content


class Connection:
    def __init__(self, port: int, source: str = "127.0.0.1") -> None:
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS, (source, 0))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.sent_at = 0.0
        self._received = b""

    def close(self) -> None:
        self.socket.close()

    def send(self, message: bytes) -> None:
        self.sent_at = perf_counter()
        self.socket.sendall(message)

    def read(self) -> bytes:
        if not (data := self.socket.recv(1 << 17)):
            raise Failed("The server closed a connection.")
        return data

    def read_answer(self) -> bytes | None:
        """Reads once. The body, if it is now whole. Any status but 2xx ends the benchmark."""
        self._received += self.read()
        head, gap, body = self._received.partition(b"\r\n\r\n")
        length = _LENGTH.search(head + gap)
        if not gap or len(body) < (int(length[1]) if length else 0):
            return None
        self._received = b""
        if not head.startswith(b"HTTP/1.1 2"):
            raise Failed(f"The server answered {head[9:12].decode()}: {body[:300].decode(errors='replace')}")
        return body

    def exchange(self, message: bytes) -> bytes:
        self.send(message)
        while (body := self.read_answer()) is None:
            pass
        return body

    def call(self, method: str, path: str, body: Any = None, token: str | None = None) -> Any:
        return orjson.loads(self.exchange(request(method, path, body, token)) or b"null")


class Answers(NamedTuple):
    seconds: float
    latencies: list[float]
    body_bytes: int


def send_all(connections: Sequence[Connection], lanes: Sequence[Sequence[bytes]]) -> Answers:
    """Each connection sends its lane of requests, the next as soon as the last is answered."""
    latencies, body_bytes, began = [], 0, perf_counter()
    with selectors.DefaultSelector() as selector:

        def send_next(connection: Connection, lane: Iterator[bytes]) -> None:
            if message := next(lane, None):
                connection.send(message)
            else:
                selector.unregister(connection.socket)

        for connection, lane in zip(connections, map(iter, lanes), strict=True):
            selector.register(connection.socket, selectors.EVENT_READ, (connection, lane))
            send_next(connection, lane)
        while selector.get_map():
            if not (ready := selector.select(PATIENCE_SECONDS)):
                raise Failed(f"No answer came in {PATIENCE_SECONDS} seconds.")
            for key, _ in ready:
                connection, lane = key.data
                if (body := connection.read_answer()) is not None:
                    latencies.append(perf_counter() - connection.sent_at)
                    body_bytes += len(body)
                    send_next(connection, lane)
    return Answers(perf_counter() - began, latencies, body_bytes)
