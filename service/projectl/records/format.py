"""What names the record format, and its limits."""

from typing import NamedTuple, NotRequired, TypedDict

from ..engine import ActionJson, Result
from ..engine.lowlevel import RulesJson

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


class NotationError(InvalidRecord):
    """A mistake in the text notation. `line` and `column` count from 1."""

    def __init__(self, cause: str, line: int, column: int) -> None:
        super().__init__(f"The record is not valid at line {line}, column {column}: {cause}")
        self.args = (cause, line, column)  # What pickle passes to this constructor.
        self.cause = cause
        self.line = line
        self.column = column


class SeatJson(TypedDict):
    name: str | None
    bot: str | None


class MoveJson(TypedDict):
    seat: int
    action: ActionJson
    comment: NotRequired[str]


class Record(TypedDict):
    """A record as it is written."""

    format: str
    format_version: int
    rules_version: int
    mode: str
    difficulty: str | None
    rules: RulesJson
    seats: list[SeatJson]
    deal: dict[str, list[str | None]]
    actions: list[MoveJson]
    result: Result | None
    tags: NotRequired[dict[str, str]]
