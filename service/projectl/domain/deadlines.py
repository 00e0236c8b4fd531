"""Times as clients see them: RFC 3339 in UTC, to the millisecond."""

from datetime import UTC, datetime


def to_text(unix_time: float) -> str:
    return datetime.fromtimestamp(unix_time, UTC).isoformat(timespec="milliseconds")[:-6] + "Z"


def from_text(text: str) -> float:
    return datetime.fromisoformat(text).timestamp()
