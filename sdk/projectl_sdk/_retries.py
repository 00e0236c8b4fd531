"""When to try again, and after how long."""

import logging
import time
from email.utils import parsedate_to_datetime
from random import SystemRandom

from ._failures import ApiError, ConnectionFailed, ProjectLError

_PASSING_STATUSES = frozenset({429, 502, 503, 504})
_FIRST_PAUSE = 0.1
_LONGEST_PAUSE = 2.0

_log = logging.getLogger("projectl_sdk")
_jitter = SystemRandom()  # The global generator belongs to the caller, who may have seeded it.


class Backoff:
    """The pauses of one call. They end `seconds` after its first failure."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._deadline: float | None = None
        self._pause = _FIRST_PAUSE

    def pause_after(self, error: ProjectLError) -> float:
        """The seconds until the next attempt. It raises the error if there is to be none."""
        now = time.monotonic()
        if self._deadline is None:
            self._deadline = now + self._seconds
        asked = (error.retry_after or 0) if isinstance(error, ApiError) else 0
        if not _may_pass(error) or now + asked >= self._deadline:
            raise error
        pause = min(asked + self._pause * _jitter.uniform(0.5, 1), self._deadline - now)
        _log.info("Trying again in %.1f s: %s", pause, error)
        self._pause = min(2 * self._pause, _LONGEST_PAUSE)
        return pause


def read_retry_after(header: str | None) -> float | None:
    """The seconds to wait, from a number or a date."""
    if header is None:
        return None
    try:
        return max(0.0, float(header) if header.isdigit() else parsedate_to_datetime(header).timestamp() - time.time())
    except ValueError:
        return None


def _may_pass(error: ProjectLError) -> bool:
    if isinstance(error, ApiError):
        return error.status in _PASSING_STATUSES
    return isinstance(error, ConnectionFailed) and "CERTIFICATE_VERIFY_FAILED" not in str(error)
