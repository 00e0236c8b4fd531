"""Records: a whole game as JSON or as text, which replays without a server or a random generator."""

from .annotations import (
    MAX_COMMENT_LENGTH,
    MAX_TAG_NAME_LENGTH,
    MAX_TAG_VALUE_LENGTH,
    MAX_TAGS,
    check_comment,
    check_tags,
)
from .conversion import record_to_text
from .files import read_file
from .format import (
    FORMAT,
    FORMAT_VERSION,
    MAX_RECORD_ACTIONS,
    MAX_RECORD_BYTES,
    InvalidRecord,
    NotationError,
    Record,
    RecordSeat,
)
from .notation.legal import position_text
from .notation.parser import text_to_record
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
    "NotationError",
    "Record",
    "RecordSeat",
    "Replay",
    "Step",
    "check_comment",
    "check_tags",
    "position_text",
    "read_file",
    "read_record",
    "record_to_text",
    "text_to_record",
    "write_record",
]
