"""Limits on one client: its requests, what it creates, and the streams that it holds."""

import logging
import resource
import socket
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import NamedTuple
from wsgiref.types import WSGIEnvironment

from ..domain import limits
from ..domain.errors import RequestError
from ..settings import Settings, parse_rate_limit
from ..store import UnavailableError
from ..store.rate_limit import RateCounters, window_end

_LOCAL = "local"
_HOUR = 3600
_HOURLY = {
    "games": (limits.GAMES_PER_HOUR, "new games"),
    "players": (limits.PLAYERS_PER_HOUR, "new players"),
    "invitations": (limits.INVITATIONS_PER_HOUR, "invitations to this player"),
}
_FILES_FOR_OTHER_USES = 500
_RETRY_SECONDS = 5

# A process draws requests from the shared allowance this share at a time, to spare each one a trip to Redis.
_DRAWS_A_WINDOW = 200

_log = logging.getLogger("projectl.api")


class Client(NamedTuple):
    limited_as: str | None
    """Whose limits a request counts against. None if no limit applies to it."""
    lane: str
    """Stands for the address in the workers' queues, whether or not it is limited."""


class RateLimiter:
    def __init__(self, settings: Settings, counters: RateCounters) -> None:
        self.rate = parse_rate_limit(settings.rate_limit)
        self._spares_local = settings.rate_limit == "auto"
        self._proxies = settings.trusted_proxies
        self._counters = counters
        self._window_end = 0
        self._drawn: Counter[str] = Counter()
        self._exhausted: set[str] = set()
        self.streams = StreamCount()
        self._warned_of_proxy = False

    def client_of(self, environ: WSGIEnvironment) -> Client:
        address = environ.get("REMOTE_ADDR", "")
        if forwarded := environ.get("HTTP_X_FORWARDED_FOR"):
            # Each trusted proxy appends one entry. What stands further left is the client's own claim.
            hops = forwarded.split(",")
            if 0 < self._proxies <= len(hops):
                address = hops[-self._proxies].strip()[:64]
            elif self.rate and not self._proxies and not self._warned_of_proxy:
                self._warned_of_proxy = True
                _log.warning("X-Forwarded-For is ignored. Behind a proxy, set --trusted-proxies.")
        name, lane = _identify(address)
        is_spared = self.rate is None or (name == _LOCAL and self._spares_local)
        return Client(None if is_spared else name, lane)

    def count_request(self, client: str | None) -> None:
        if client is None or self.rate is None:
            return
        if time.time() >= self._window_end:
            self._window_end = window_end(self.rate.seconds)
            self._drawn.clear()
            self._exhausted.clear()
        while self._drawn[client] <= 0 and client not in self._exhausted:
            self._draw(client, *self.rate)
        if self._drawn[client] <= 0:
            detail = f"More than {self.rate.amount} requests in {self.rate.seconds} seconds. Slow down."
            raise RequestError("rate_limited", detail, _seconds_until(self._window_end))
        self._drawn[client] -= 1

    def count_work(self, client: str | None, requests: int) -> None:
        """A costly request counts as this many more, once it is done."""
        if client is not None and requests:
            self._drawn[client] -= requests

    def count_hourly(self, client: str | None, what: str, amount: int, target: str = "") -> None:
        limit, words = _HOURLY[what]
        if client is not None and not self._counters.spend(
            f"{what}:{client}{target and ':'}{target}", amount, limit, _HOUR
        ):
            detail = f"This would pass {limit} {words} in an hour. Ask for fewer, or wait."
            raise RequestError("rate_limited", detail, _seconds_until(window_end(_HOUR)))

    def _draw(self, client: str, limit: int, seconds: int) -> None:
        share = max(1, limit // _DRAWS_A_WINDOW) - self._drawn[client]
        try:
            granted = self._counters.spend(f"requests:{client}", share, limit, seconds)
        except UnavailableError:  # A full or read-only Redis can still be read.
            granted = True
        if granted:
            self._drawn[client] += share
        else:
            self._exhausted.add(client)


@lru_cache(maxsize=4096)
def _identify(address: str) -> tuple[str, str]:
    name = _client_at(address)
    return name, sha256((address if name == _LOCAL else name).encode()).hexdigest()[:8]


def _client_at(text: str) -> str:
    """An IPv4 address, or the /64 that an IPv6 host can roam in. A unix socket has no address, and is local."""
    if text.count(":") == 1 or text.startswith("["):  # Some proxies add the port.
        text = text.rpartition(":")[0].strip("[]")
    try:
        address = ip_address(text)
    except ValueError:
        return "unknown" if text else _LOCAL
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or address
    if address.is_loopback:
        return _LOCAL
    return str(IPv6Network((int(address), 64), strict=False) if address.version == 6 else address)


def _seconds_until(moment: int) -> int:
    return max(1, moment - int(time.time()))


class StreamCount:
    """The streams and long polls of one process, held to the limits for a client and for the process."""

    def __init__(self) -> None:
        self._held: dict[str, dict[object, socket.socket | None]] = {}
        self._open = 0
        self._most = _most_streams()

    def hold(self, client: str | None, connection: socket.socket | None) -> Callable[[], None]:
        """Count one, or raise. Call the result when it ends. A client of None has no limit of its own."""
        if self._open >= self._most:
            raise RequestError(
                "unavailable", "This server holds all the streams that it can. Try again.", _RETRY_SECONDS
            )
        ticket = object()
        if client is not None:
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
