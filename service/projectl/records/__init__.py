"""Records: a whole game as one JSON document, which replays without a server or a random generator."""

from .format import FORMAT, FORMAT_VERSION, MAX_RECORD_ACTIONS, MAX_RECORD_BYTES, InvalidRecord, Record, RecordSeat
from .reading import Replay, Step, read_record
from .writing import write_record

__all__ = [
    "FORMAT",
    "FORMAT_VERSION",
    "MAX_RECORD_ACTIONS",
    "MAX_RECORD_BYTES",
    "InvalidRecord",
    "Record",
    "RecordSeat",
    "Replay",
    "Step",
    "read_record",
    "write_record",
]
