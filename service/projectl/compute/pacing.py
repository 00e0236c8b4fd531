"""Long computations that share a process with short requests.

An API process runs its requests in greenlets, so one that computes for 50 ms would hold up every other for that long.
Long loops therefore go through `paced`, which pauses them after each short slice. Elsewhere it does nothing.
"""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from .turnstile import Turnstile

_SLICE_SECONDS = 0.0005
_PAUSE_SECONDS = 0.001
_BURST_SECONDS = 0.05

T = TypeVar("T")

# Paced work takes turns, so that many long requests together get no more of the process than one does.
_turns = Turnstile()
_current: ContextVar["Pacer | None"] = ContextVar("pacer", default=None)


class Share:
    """The part of a process's time that one client may use. After a rest, it may use a short burst at full speed."""

    def __init__(self, fraction: float) -> None:
        self._fraction = fraction
        self._paid_until = 0.0
        self._queue = Turnstile()

    def use(self, seconds: float) -> None:
        rested = time.monotonic() - seconds - _BURST_SECONDS / self._fraction
        self._paid_until = max(self._paid_until, rested) + seconds / self._fraction

    def wait(self) -> None:
        """Until what the client has used is within its share. Its requests go on one at a time."""
        if self._paid_until > time.monotonic():
            with self._queue.turn():
                # The request before this one has been let go, but has not run up its cost yet.
                time.sleep(_PAUSE_SECONDS)
                while (left := self._paid_until - time.monotonic()) > 0:
                    time.sleep(left)


class Pacer:
    """Paces the current greenlet from now on."""

    def __init__(self, client: str = "", share: Share | None = None) -> None:
        self.client, self.share = client, share
        self.slice_end: float | None = None
        _current.set(self)

    def close(self) -> None:
        _current.set(None)


def paced(items: Iterable[T]) -> Iterable[T]:
    pacer = _current.get()
    return items if pacer is None else _in_slices(items, pacer)


def wait_for_share() -> None:
    if (pacer := _current.get()) and pacer.share:
        pacer.share.wait()


@contextmanager
def on_credit() -> Iterator[None]:
    """For work under a lock that other clients need. It pauses, but waits for its client's share only afterwards."""
    pacer = _current.get()
    if pacer:
        Pacer(pacer.client)
    try:
        yield
    finally:
        _current.set(pacer)


def pause() -> None:
    """Let other requests run before the next piece of work."""
    if pacer := _current.get():
        wait_for_share()
        with _turns.turn(pacer.client):
            time.sleep(_PAUSE_SECONDS)
        pacer.slice_end = time.perf_counter() + _SLICE_SECONDS


def _in_slices(items: Iterable[T], pacer: Pacer) -> Iterator[T]:
    pacer.slice_end = pacer.slice_end or time.perf_counter() + _SLICE_SECONDS
    for item in items:
        yield item
        if time.perf_counter() > pacer.slice_end:
            pause()
