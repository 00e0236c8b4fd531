"""The limits on the streams that a client and a process hold."""

import resource
import socket
from collections.abc import Callable
from contextlib import suppress

from ..domain import limits
from ..domain.errors import RequestError
from ..services.allowances import is_limited

_FILES_FOR_OTHER_USES = 500
_RETRY_SECONDS = 5


class StreamCount:
    """The streams and long polls of one process, held to the limits for a client and for the process."""

    def __init__(self) -> None:
        self._held: dict[str, dict[object, socket.socket | None]] = {}
        self._open = 0
        self._most = _most_streams()

    def hold(self, client: str, connection: socket.socket | None) -> Callable[[], None]:
        """Count one, or raise. Call the result when it ends."""
        if self._open >= self._most:
            raise RequestError(
                "unavailable", "This server holds all the streams that it can. Try again.", _RETRY_SECONDS
            )
        ticket = object()
        if is_limited(client):
            held = self._held.setdefault(client, {})
            _require_room(held)
            held[ticket] = connection
        self._open += 1

        def release() -> None:
            self._open -= 1
            if client in self._held:
                self._held[client].pop(ticket, None)
                if not self._held[client]:
                    del self._held[client]

        return release


def _require_room(held: dict[object, socket.socket | None]) -> None:
    if len(held) >= limits.STREAMS_PER_CLIENT:
        # A stream learns only at a later write that its client has left, so look for such ones first.
        for ticket in [ticket for ticket, connection in held.items() if connection and _shut_if_left(connection)]:
            del held[ticket]
    if len(held) >= limits.STREAMS_PER_CLIENT:
        detail = f"You hold {limits.STREAMS_PER_CLIENT} streams and long polls. Close one first."
        raise RequestError("rate_limited", detail, _RETRY_SECONDS)


def _shut_if_left(connection: socket.socket) -> bool:
    timeout = connection.gettimeout()
    try:
        connection.settimeout(0)
        if connection.recv(1, socket.MSG_PEEK):
            return False
    except BlockingIOError:
        return False
    except OSError:
        pass
    finally:
        with suppress(OSError):
            connection.settimeout(timeout)
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    return True


def _most_streams() -> int:
    files = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    if files == resource.RLIM_INFINITY:
        return limits.STREAMS_PER_PROCESS
    return min(limits.STREAMS_PER_PROCESS, max(files - _FILES_FOR_OTHER_USES, files // 4))
