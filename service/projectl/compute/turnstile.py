"""A lock that serves clients in turn."""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager


class TurnMissed(Exception):
    """Others have kept the turn for longer than this request would wait."""


class Turnstile:
    """However many requests a client has waiting, another client waits for at most one of them."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._waiting: dict[str, deque[threading.Event]] = {}
        """The first client has the turn, and its first request holds it."""

    @contextmanager
    def turn(self, client: str = "", longest_wait: float | None = None) -> Iterator[None]:
        ticket = threading.Event()
        with self._lock:
            if not self._waiting:
                ticket.set()
            self._waiting.setdefault(client, deque()).append(ticket)
        try:
            if not ticket.wait(longest_wait):
                raise TurnMissed
            yield
        finally:
            with self._lock:
                self._leave(client, ticket)

    def _leave(self, client: str, ticket: threading.Event) -> None:
        tickets = self._waiting[client]
        tickets.remove(ticket)
        if ticket.is_set() or not tickets:
            del self._waiting[client]
            if tickets:
                self._waiting[client] = tickets
        if ticket.is_set() and self._waiting:
            next(iter(self._waiting.values()))[0].set()
