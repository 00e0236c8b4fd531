"""What a bot did wrong, in words that are safe to print and short enough for a record."""

import os
import re
from pathlib import Path
from traceback import extract_tb, format_exception, format_exception_only

from ...engine import Malformed, Refusal
from ...engine.lowlevel import printable
from ...records import MAX_COMMENT_LENGTH, MAX_TAG_VALUE_LENGTH

MAX_TRACEBACK_LENGTH = MAX_COMMENT_LENGTH - MAX_TAG_VALUE_LENGTH - 20

_LONGEST_MESSAGE = 200
# Files that are not a bot's own: this package, the standard library and generated code.
_NOT_A_BOT = (f"{Path(__file__).parents[2]}{os.sep}", f"{Path(os.__file__).parent}{os.sep}", "<")
_MODULE_NAMED_FOR_A_PATH = re.compile(r"projectl\.bots\.folder\.\w+\.")


class BotFault(Exception):
    """`cause` is one line. `traceback` is Python's, or the end of what a program wrote to standard error."""

    def __init__(self, cause: str, traceback: str = "") -> None:
        self.cause = printable(" ".join(cause.split()))[:MAX_TAG_VALUE_LENGTH].strip()
        self.traceback = "\n".join(map(printable, traceback.expandtabs(4).splitlines()))[-MAX_TRACEBACK_LENGTH:].strip()
        super().__init__(self.cause)


def fault_from(error: BaseException) -> BotFault:
    """The cause names the place in the bot's own code, and the traceback starts there."""
    frames = extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith(_NOT_A_BOT)]
    if not own and isinstance(error, Refusal | Malformed):
        return BotFault(f"illegal action: {error}")
    message = _MODULE_NAMED_FOR_A_PATH.sub("", " ".join(format_exception_only(error)))
    place = f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
    limit = frames.index(own[0]) - len(frames) if own else None
    traceback = _MODULE_NAMED_FOR_A_PATH.sub("", "".join(format_exception(error, limit=limit)))
    return BotFault(message[:_LONGEST_MESSAGE] + place, traceback)
