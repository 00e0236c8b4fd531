"""An HTTP proxy in front of a test's server, which fails in chosen ways."""

import threading
from contextlib import closing, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

DROP = "the server gets the request, and the client no reply"
CUT = "the client gets half of the reply"
STALL = "the client gets no reply while it waits"


class Canned(NamedTuple):
    """An answer of the proxy's own. The server gets nothing."""

    status: int
    body: bytes = b"<html>Not the game server</html>"
    headers: tuple = ()


class BackgroundServer(ThreadingHTTPServer):
    """Serves on a free port, in a thread, for as long as its `with` block lasts."""

    def __init__(self, handler):
        super().__init__(("127.0.0.1", 0), handler)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class Proxy(BackgroundServer):
    """Each request takes the next of `faults`, where None is none. `rewrite` may change every reply's body."""

    request_queue_size = 128

    def __init__(self, upstream):
        super().__init__(_Handler)
        self.upstream = upstream.removeprefix("http://")
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.faults = iter(())
        self.rewrite = bytes
        self.requests = []
        self.connections = 0

    def process_request(self, *arguments):
        self.connections += 1
        super().process_request(*arguments)

    def fail(self, *faults):
        self.faults = iter(faults)
        self.requests.clear()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def relay(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append((self.command, self.path, self.headers))
        fault = next(self.server.faults, None)
        status, content, headers = fault if isinstance(fault, Canned) else self.forward(body)
        self.close_connection = fault in (DROP, CUT, STALL)
        with suppress(ConnectionError):
            if fault == STALL:
                self.rfile.read(1)
            elif fault != DROP:
                self.answer(status, content, headers, len(content) // 2 if fault == CUT else None)

    do_GET = do_POST = do_DELETE = relay

    def forward(self, body):
        with closing(HTTPConnection(self.server.upstream)) as connection:
            connection.request(self.command, self.path, body, dict(self.headers))
            reply = connection.getresponse()
            return reply.status, self.server.rewrite(reply.read()), ()

    def answer(self, status, content, headers, cut_at):
        self.send_response(status)
        if status in (204, 304):
            self.end_headers()
            return
        for header in (*headers, ("Transfer-Encoding", "chunked")):
            self.send_header(*header)
        self.end_headers()
        if content:
            self.wfile.write(b"%x\r\n%b\r\n" % (len(content[:cut_at]), content[:cut_at]))
        if cut_at is None:
            self.wfile.write(b"0\r\n\r\n")

    def log_message(self, *arguments):
        pass
