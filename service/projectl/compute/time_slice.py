"""A long job's share of a worker."""

import time
from collections.abc import Callable

_SLICE_SECONDS = 0.4
_LOOK_SECONDS = 0.03


class TimeSlice:
    """It ends early once `is_needed` says that something more pressing waits. That is asked only now and then."""

    def __init__(self, is_needed: Callable[[], bool]) -> None:
        self._is_needed = is_needed
        self._looked = time.monotonic()
        self._end = self._looked + _SLICE_SECONDS

    def is_over(self) -> bool:
        now = time.monotonic()
        if self._looked + _LOOK_SECONDS < now < self._end:
            self._looked = now
            if self._is_needed():
                self._end = now
        return now >= self._end
