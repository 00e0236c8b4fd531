"""What an operator can set. Each field is a flag of the command line, and a `PROJECTL_*` variable."""

import re
from dataclasses import dataclass
from typing import NamedTuple

_SECONDS = {"second": 1, "minute": 60, "hour": 3600}
_ACTION_SECONDS = 0.00125


class Rate(NamedTuple):
    amount: int
    seconds: int

    @property
    def work_seconds(self) -> float:
        """What the requests of one window may cost in all: as much as that many actions, or a few costly ones."""
        return max(self.amount * _ACTION_SECONDS, min(2, self.seconds / 4))


DEFAULT_RATE = Rate(12_000, 60)


def parse_rate_limit(text: str) -> Rate | None:
    """`auto`, `off` or a rate like `600/minute`. Raises `ValueError`."""
    if text in ("auto", "off"):
        return DEFAULT_RATE if text == "auto" else None
    match = re.fullmatch(r"([1-9][0-9]{0,8})/(second|minute|hour)", text)
    if not match:
        raise ValueError(f"{text!r} is no rate limit. Use auto, off, or a rate like 600/minute (second, hour).")
    return Rate(int(match[1]), _SECONDS[match[2]])


@dataclass(frozen=True)
class Settings:
    redis_url: str
    """`redis://`, `rediss://`, `unix://`, `redis+sentinel://` or `rediss+sentinel://`."""

    redis_cluster: bool = False
    """`redis_url` names nodes of a Redis Cluster. RQ cannot use one, so `queue_url` is then needed."""

    queue_url: str | None = None
    """The plain Redis of the job queue, if it is not `redis_url`."""

    key_prefix: str = "projectl"
    """Starts every key, channel and queue name. Letters, digits, `_`, `-`, `.` and `:`."""

    rate_limit: str = "auto"
    """Requests for one client. `auto` is `DEFAULT_RATE` and spares callers on the same machine."""

    trusted_proxies: int = 0
    """How many proxies stand in front, each adding to `X-Forwarded-For`."""

    cors_origins: str = "*"
    """`*`, origins separated by commas, or `off`."""

    retention_days: float | None = None
    """Delete games and tournaments that have not changed for this long. None keeps all."""

    log_level: str = "info"

    min_replicas: int = 0
    """A write is answered only once this many replicas have it."""

    no_sign_up: bool = False
    """The API creates no players."""
