"""What one client may use: requests, work, stored bytes, and new games and players. All processes share the counts.

A client is named by a hash of its address. Its games keep that name, so that workers can serve it in turn and charge it
for what its bots store.
"""

import math
import threading
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Literal, NamedTuple

from ..compute.metering import Meter
from ..compute.pacing import Share
from ..compute.turnstile import Turnstile
from ..domain import limits
from ..domain.errors import RequestError, UnavailableError
from ..settings import Rate
from ..store import Store, server_time
from ..store.rate_limit import RateCounters, window_end

LIMITED = "ip"
"""Starts the name of a client to which the limits apply."""

Hourly = Literal["games", "players", "invitations", "leagues"]

_HOUR = 3600
_HOURLY = {
    "games": (limits.GAMES_PER_HOUR, "new games"),
    "players": (limits.PLAYERS_PER_HOUR, "new players"),
    "invitations": (limits.INVITATIONS_PER_HOUR, "invitations to this player"),
    "leagues": (limits.LEAGUES_PER_HOUR, "new leagues"),
}
_MICROSECONDS = 1_000_000
_SMALLEST_SHARE = 0.25

# The last part of the stored bytes is kept for moves, so that a client which has overdone something else can play on.
_RESERVE = 0.2
_LARGEST_MOVE_BYTES = 2_000


class _Allowance:
    """So much for each client in each window. A process draws it in `steps`, to spare most requests a round trip."""

    def __init__(self, counters: RateCounters, name: str, limit: int, seconds: int, steps: int, excess: str) -> None:
        self._counters, self._name, self._limit, self._seconds = counters, name, limit, seconds
        self._step = max(1, limit // steps)
        self._excess = excess
        self._window_end = 0
        self._credit: Counter[str] = Counter()
        self._drawn: Counter[str] = Counter()
        """By all processes, as of the last draw."""
        self._drawing: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)

    def take(self, client: str, amount: int, spare_reserve: bool = False) -> None:
        """Raises if the client has not that much left."""
        self._open_window()
        if self._credit[client] < amount:
            with self._drawing[client]:  # Or each waiting request would draw a step, and leave other processes none.
                while (lacking := amount - self._credit[client]) > 0 and self._draw(client, lacking + self._step - 1):
                    pass
        left = self._limit - self._drawn[client] + self._credit[client] - amount
        if self._credit[client] < amount or (spare_reserve and left < _RESERVE * self._limit):
            raise RequestError("rate_limited", self._excess, _seconds_until(self._window_end))
        self._credit[client] -= amount

    def owe(self, client: str, amount: int) -> None:
        """For what is known only afterwards. The next `take` settles it."""
        self._open_window()
        self._credit[client] -= amount

    def _open_window(self) -> None:
        if server_time.now() >= self._window_end:
            self._window_end = window_end(self._seconds)
            self._credit.clear()
            self._drawn.clear()
            self._drawing.clear()

    def _draw(self, client: str, amount: int) -> bool:
        """False once there is nothing left to draw."""
        if self._drawn[client] >= self._limit:
            return False
        amount = min(amount, self._limit - self._drawn[client])
        try:
            total = self._counters.spend(f"{self._name}:{client}", amount, self._limit, self._seconds)
            if not total:  # Other processes have drawn more than this one knew.
                total, amount = self._counters.total(f"{self._name}:{client}", self._seconds), 0
        except UnavailableError:  # A full or read-only Redis can still be read.
            total = self._drawn[client] + amount
        has_learnt = total > self._drawn[client]
        self._drawn[client] = total
        self._credit[client] += amount
        return bool(amount) or has_learnt


class _Turns(NamedTuple):
    """Where one client's requests wait for each other."""

    share: Share
    places: threading.Semaphore
    large_bodies: Turnstile


class Allowances:
    """Those of the clients of one API process. With no `rate`, no client is limited."""

    def __init__(self, counters: RateCounters, rate: Rate | None) -> None:
        self.rate = rate
        self._counters = counters
        if rate:
            window, work = rate.seconds, rate.work_seconds
            excess = f"More than {rate.amount} requests in {window} seconds. Slow down."
            self.requests = _Allowance(counters, "requests", rate.amount, window, 200, excess)
            excess = f"Your requests have used up {work:g} seconds of the server's work in {window} seconds. Slow down."
            self.work = _Allowance(counters, "work", int(work * _MICROSECONDS), window, 50, excess)
            most = limits.STORED_BYTES_PER_HOUR
            excess = f"You have nearly stored the {most // 10**6} MB that one client may store in an hour. Wait."
            self.storage = _Allowance(counters, "storage", most, _HOUR, 1_000, excess)
            share = max(_SMALLEST_SHARE, work / window)
            self.turns_of = lru_cache(4096)(
                lambda client: _Turns(Share(share), threading.Semaphore(limits.REQUESTS_AT_ONCE), Turnstile())
            )

    def count_hourly(self, client: str, what: Hourly, amount: int, target: str = "") -> None:
        limit, words = _HOURLY[what]
        name = f"{what}:{client}{target and ':'}{target}"
        if is_limited(client) and not self._counters.spend(name, amount, limit, _HOUR):
            detail = f"This would pass {limit} {words} in an hour. Ask for fewer, or wait."
            raise RequestError("rate_limited", detail, _seconds_until(window_end(_HOUR)))


class RequestMeter(Meter):
    """Charges a limited client for one request, as it goes."""

    def __init__(self, allowances: Allowances, client: str) -> None:
        self._allowances, self._client = allowances, client
        self.share, self._places, self.large_bodies = allowances.turns_of(client)
        self._has_place = False
        super().__init__()

    def admit(self, is_play: bool) -> None:
        """Play is never refused for the work of other requests. The client's share still holds it back."""
        if not is_play:
            self.allow_work()
        self._allowances.requests.take(self._client, 1)

    def take_place(self, longest_wait: float) -> bool:
        """Each request that is under way holds memory, and what it will cost is not known yet."""
        self._has_place = self._places.acquire(timeout=longest_wait)
        return self._has_place

    def leave_place(self) -> None:
        if self._has_place:
            self._has_place = False
            self._places.release()

    def add_work(self, seconds: float, in_child: bool = False) -> None:
        if not in_child:
            self.share.use(seconds)
        self._allowances.work.owe(self._client, int(seconds * _MICROSECONDS))

    def allow_work(self) -> None:
        self._allowances.work.take(self._client, 0)

    def close(self) -> None:
        self.leave_place()
        super().close()

    def add_stored(self, size: int) -> None:
        if self.stored_bytes:  # A request that has begun to write is not refused half-way.
            self._allowances.storage.owe(self._client, size)
        else:
            self._allowances.storage.take(self._client, size, spare_reserve=size > _LARGEST_MOVE_BYTES)
        self.stored_bytes += size


def is_limited(client: str) -> bool:
    return client.startswith(LIMITED)


@contextmanager
def charging_storage(store: Store, client: str) -> Iterator[None]:
    """For a job: charge its client for what it stores."""
    meter = Meter()
    try:
        yield
    finally:
        meter.close()
        adjust_storage(store, client, meter.stored_bytes)


def adjust_storage(store: Store, client: str, size: int) -> None:
    if size and is_limited(client):
        with suppress(UnavailableError):
            store.rate_counters.add(f"storage:{client}", size, _HOUR)


def storage_returns_at(store: Store, client: str) -> float | None:
    """None while the client has room for more than moves."""
    most = limits.STORED_BYTES_PER_HOUR * (1 - _RESERVE)
    is_full = is_limited(client) and store.rate_counters.total(f"storage:{client}", _HOUR) > most
    return window_end(_HOUR) if is_full else None


def _seconds_until(moment: int) -> int:
    return max(1, math.ceil(moment - server_time.now()))
