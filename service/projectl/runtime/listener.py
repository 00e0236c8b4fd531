"""The API's socket. `serve` owns it, and it listens only while an API process is ready.

A caller that waited for a process to start would lose time on its clock. One that is refused turns to another instance.
"""

import errno
import http.client
import socket
from contextlib import suppress

from ..logs import START_CHECK_ID
from .errors import StartError

_LOOPBACK = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def reserve(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise StartError(f"--host {host!r} is no known address. Try 127.0.0.1, or 0.0.0.0 for all.") from None
    family, _, _, _, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
    reserved = None
    try:
        reserved = socket.socket(family)
        if family == socket.AF_INET6:
            reserved.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, address[0] != "::")
        reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, True)
        reserved.bind(address)
        if not port:  # Linux takes back a port of its own choice from a socket that stops listening.
            port = reserved.getsockname()[1]
            reserved.close()
            return reserve(host, port)
        return reserved
    except OSError as error:
        if reserved:
            reserved.close()
        reasons = {
            errno.EADDRINUSE: f"Port {port} is already in use on {host}. Stop what uses it, or give another --port.",
            errno.EADDRNOTAVAIL: f"--host {host} is not an address of this machine. Try 127.0.0.1, or 0.0.0.0 for all.",
            errno.EACCES: f"You may not listen on port {port}. Give a --port above 1023.",
        }
        raise StartError(reasons.get(error.errno or 0, f"Cannot listen on {host}:{port}: {error}.")) from None


def stop_listening(reserved: socket.socket) -> None:
    # Linux marks a socket that was not listening as closed for reading, and each later connection inherits the mark.
    if _is_listening(reserved):
        with suppress(OSError):  # macOS cannot, so callers wait there.
            reserved.shutdown(socket.SHUT_RD)


def _is_listening(reserved: socket.socket) -> bool:
    try:
        return bool(reserved.getsockopt(socket.SOL_SOCKET, socket.SO_ACCEPTCONN))
    except OSError:  # macOS does not tell.
        return True


def _local_address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = _LOOPBACK.get(host, host)
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def local_url(listener: socket.socket) -> str:
    return f"http://{_local_address(listener)}"


def is_answering(listener: socket.socket) -> bool:
    if not _is_listening(listener):  # Another server may have started on this port at the same moment.
        return False
    connection = http.client.HTTPConnection(_local_address(listener), timeout=1)
    try:
        connection.request("GET", "/healthz", headers={"X-Request-Id": START_CHECK_ID})
        connection.getresponse().read()
    except (OSError, http.client.HTTPException):
        return False
    finally:
        connection.close()
    return True
