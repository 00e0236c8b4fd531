"""Measuring what a request or a job really uses. Whatever spends time or stores bytes tells the current meter."""

import time
from contextvars import ContextVar

import greenlet

_current: ContextVar["Meter | None"] = ContextVar("meter", default=None)
current_meter = _current.get


class Meter:
    """Measures the current greenlet until `close`, without the time in which others run. A subclass says who pays."""

    def __init__(self) -> None:
        self.stored_bytes = 0
        self._resumed_at = time.thread_time()
        _current.set(self)
        greenlet.settrace(_on_switch)

    def add_work(self, seconds: float, in_child: bool = False) -> None:
        """Time of this process, of Redis, or of a child process."""

    def allow_work(self) -> None:
        """Raises to keep more work from starting."""

    def add_stored(self, size: int) -> None:
        """Told before the write, which it refuses by raising."""
        self.stored_bytes += size

    def close(self) -> None:
        self.add_work(time.thread_time() - self._resumed_at)
        _current.set(None)


def _on_switch(event: str, greenlets: tuple[greenlet.greenlet, greenlet.greenlet]) -> None:
    context = greenlets[0].gr_context
    if context and (paused := context.get(_current)):
        paused.add_work(time.thread_time() - paused._resumed_at)
    if resumed := _current.get():
        resumed._resumed_at = time.thread_time()
