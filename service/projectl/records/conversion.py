"""From a record in any form to the notation."""

from .notation.printer import replay_text
from .reader import read_record
from .replay import Replay


def record_to_text(record: object) -> str:
    """The notation of a `Replay`, or of whatever `read_record` takes. Raises `InvalidRecord`."""
    return replay_text(record if isinstance(record, Replay) else read_record(record))
