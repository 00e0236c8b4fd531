"""TLS to a server whose certificate does not hold the address under which it is reached."""

import socket
from typing import Any

from redis.connection import SSLConnection


class TlsConnection(SSLConnection):
    """Checks the certificate for `ssl_server_name`, if that is given.

    redis-py always checks for the host, and Sentinels and cluster nodes name each other by IP address by default.
    """

    def __init__(self, ssl_server_name: str | None = None, **options: Any) -> None:
        super().__init__(**options)
        self._server_name = ssl_server_name

    def _wrap_socket_with_ssl(self, sock: socket.socket) -> Any:
        host = self.host
        self.host = self._server_name or host
        try:
            return super()._wrap_socket_with_ssl(sock)  # type: ignore[no-untyped-call]
        finally:
            self.host = host
