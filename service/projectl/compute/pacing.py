"""Long computations that share a process with short requests.

An API process runs its requests in greenlets, so one that computes for 50 ms would hold up every other for that long.
Long loops therefore go through `paced`, which pauses them after each half millisecond. Elsewhere it does nothing.
"""

import threading
import time
from collections.abc import Iterable, Iterator
from contextvars import ContextVar
from typing import TypeVar

_SLICE_SECONDS = 0.0005
_PAUSE_SECONDS = 0.001

T = TypeVar("T")

# Paced work takes turns, so that many long requests together get no more of the process than one does.
_turn = threading.Lock()
_current: ContextVar["Pacer | None"] = ContextVar("pacer", default=None)


class Pacer:
    """Paces the current greenlet from now on. `pauses` measures how much work it has done."""

    def __init__(self) -> None:
        self.pauses = 0
        self.slice_end: float | None = None
        _current.set(self)


def paced(items: Iterable[T]) -> Iterable[T]:
    pacer = _current.get()
    return items if pacer is None else _in_slices(items, pacer)


def pause() -> None:
    """Let other requests run before the next piece of work."""
    if pacer := _current.get():
        with _turn:
            time.sleep(_PAUSE_SECONDS)
        pacer.pauses += 1
        pacer.slice_end = time.perf_counter() + _SLICE_SECONDS


def _in_slices(items: Iterable[T], pacer: Pacer) -> Iterator[T]:
    pacer.slice_end = pacer.slice_end or time.perf_counter() + _SLICE_SECONDS
    for item in items:
        yield item
        if time.perf_counter() > pacer.slice_end:
            pause()
