"""Records: a whole game as one JSON document, which replays without a server or a random generator."""

from .annotations import (
    MAX_COMMENT_LENGTH,
    MAX_TAG_NAME_LENGTH,
    MAX_TAG_VALUE_LENGTH,
    MAX_TAGS,
    check_comment,
    check_tags,
)
from .format import FORMAT, FORMAT_VERSION, MAX_RECORD_ACTIONS, MAX_RECORD_BYTES, InvalidRecord, Record, RecordSeat
from .reader import read_record
from .replay import Replay, Step
from .writer import write_record

__all__ = [
    "FORMAT",
    "FORMAT_VERSION",
    "MAX_COMMENT_LENGTH",
    "MAX_RECORD_ACTIONS",
    "MAX_RECORD_BYTES",
    "MAX_TAGS",
    "MAX_TAG_NAME_LENGTH",
    "MAX_TAG_VALUE_LENGTH",
    "InvalidRecord",
    "Record",
    "RecordSeat",
    "Replay",
    "Step",
    "check_comment",
    "check_tags",
    "read_record",
    "write_record",
]
