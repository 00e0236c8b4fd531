"""The time, as Redis tells it. All processes so agree on deadlines, however their machines' clocks differ."""

import logging
import time

from .redis.connection import Connection

SYNC_SECONDS = 2
_WORTH_A_WARNING_SECONDS = 1

_offset = 0.0
_log = logging.getLogger("projectl.store")


def now() -> float:
    """A Unix time."""
    return time.time() + _offset


def sync(redis: Connection) -> None:
    """Redis read its clock at some moment of the round trip, so the offset changes only as far as it must."""
    global _offset
    asked, (seconds, microseconds), answered = time.time(), redis.call("TIME"), time.time()
    told = seconds + microseconds / 1e6
    before, _offset = _offset, min(max(_offset, told - answered), told - asked)
    if abs(_offset - before) > _WORTH_A_WARNING_SECONDS and abs(_offset) > _WORTH_A_WARNING_SECONDS:
        _log.warning("This machine's clock differs from Redis's", extra={"fields": {"seconds": round(-_offset, 1)}})
