"""What names the record format, and its limits."""

from typing import NamedTuple

FORMAT = "projectl-record"
FORMAT_VERSION = 1

# The longest legal game, six seats of Line Clear for 500 rounds, has about 18,000 actions in under 2 MiB.
MAX_RECORD_ACTIONS = 20_000
MAX_RECORD_BYTES = 8 << 20


class RecordSeat(NamedTuple):
    """Who sat in a seat. An open seat has no `name`."""

    name: str | None
    bot: str | None = None


class InvalidRecord(ValueError):
    """The document is no valid record. `ply` counts from 1; `path` names the field, like `actions.4.seat`."""

    def __init__(self, detail: str, ply: int | None = None, path: str | None = None) -> None:
        super().__init__(detail, ply, path)
        self.detail = detail
        self.ply = ply
        self.path = path

    def __str__(self) -> str:
        return self.detail
