"""The server's own failures. What the rules of the game forbid is the engine's `Refusal`."""

UNREADABLE = (ValueError, KeyError, TypeError, IndexError, AttributeError)
"""What reading a document of the wrong shape can raise."""


class RequestError(Exception):
    """The server refuses a request. `code` is one of the API's stable codes, and `detail` says what to change."""

    def __init__(self, code: str, detail: str, retry_after: int | None = None) -> None:
        super().__init__(f"{code}: {detail}")
        self.code = code
        self.detail = detail
        self.retry_after = retry_after


class UnavailableError(Exception):
    """Redis is down, slow, full or read-only. If this ends a write, the write may or may not stand."""


class CorruptDataError(Exception):
    """What Redis holds under one game's or tournament's keys cannot be read."""


class NewerFormatError(Exception):
    """A later release has written this. It is sound, so nothing may delete, replace or unschedule it."""


def no_such_game() -> RequestError:
    return RequestError("not_found", "No game has this id. Check it; the game may also have been deleted.")
