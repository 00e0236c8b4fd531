"""Keeping what we know of Redis up to date, without making a request wait for it."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress

from redis.exceptions import RedisError

REDIS_FAILURES = (RedisError, OSError)


class Refresher:
    """Runs a task in the background when asked, one at a time, with a pause between two runs.

    The sweep uses Redis twice a second in every process, so nothing needs a thread of its own to keep asking.
    """

    def __init__(self, task: Callable[[], object], pause: float) -> None:
        self._task, self._pause = task, pause
        self._running = threading.Lock()
        self._due = 0.0

    def request(self) -> None:
        if time.monotonic() >= self._due and self._running.acquire(blocking=False):
            threading.Thread(target=self._run, daemon=True).start()

    def postpone(self) -> None:
        self._due = time.monotonic() + self._pause

    def _run(self) -> None:
        try:
            with suppress(*REDIS_FAILURES):  # What is known stays, and the next run tries again.
                self._task()
        finally:
            self.postpone()
            self._running.release()
