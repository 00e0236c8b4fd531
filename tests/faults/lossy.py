"""A TCP proxy that delivers every request, and now and then hangs up in place of the reply.

A new `target_port` applies to new connections only, as when a hosted Redis moves its address to another server.
"""

import random
import select
import socket
import socketserver
import threading
from contextlib import suppress


class LossyProxy(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 128

    def __init__(self, target_port, loss, seed):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.target_port, self.loss, self.random = target_port, loss, random.Random(seed)
        self.port = self.server_address[1]
        self.dropped = 0
        self.clients = set()
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def cut(self):
        """Hangs up on every open connection."""
        for client in self.clients.copy():
            with suppress(OSError):
                client.shutdown(socket.SHUT_RDWR)

    def drops_reply(self):
        dropping = self.random.random() < self.loss
        self.dropped += dropping
        return dropping


class _Relay(socketserver.BaseRequestHandler):
    def setup(self):
        self.server.clients.add(self.request)

    def finish(self):
        self.server.clients.discard(self.request)

    def handle(self):
        client = self.request
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.server.target_port)) as target:
            for end in (client, target):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while True:
                for source in select.select([client, target], [], [])[0]:
                    data = source.recv(1 << 16)
                    if not data or (source is target and self.server.drops_reply()):
                        return
                    (client if source is target else target).sendall(data)
