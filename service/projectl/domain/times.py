"""Times are stored as clients see them: RFC 3339 in UTC, to the millisecond."""

from datetime import UTC, datetime


def format_time(unix_time: float) -> str:
    return datetime.fromtimestamp(unix_time, UTC).isoformat(timespec="milliseconds")[:-6] + "Z"


def parse_time(text: str) -> float:
    return datetime.fromisoformat(text).timestamp()
