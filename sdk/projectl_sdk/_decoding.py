"""From the bytes of responses to models: one document, pages, lines and streams. No I/O."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, Generic, Protocol, TypeVar, cast, get_args

import msgspec

from . import models
from ._calls import Call
from ._failures import ConnectionFailed, UnexpectedResponse
from ._retries import Backoff


class _Page(Protocol):
    next_cursor: str | None


T = TypeVar("T")
Page = TypeVar("Page", bound=_Page)

_ACTION_TYPES = {kind.type for kind in get_args(models.Action)}


class BrokenOff(ConnectionFailed):
    """The connection failed after the answer had begun."""


def decode(content: bytes | None, kind: type[T]) -> T:
    try:
        try:
            return msgspec.json.decode(content or b"", type=kind)
        except msgspec.ValidationError:
            document = msgspec.json.decode(content or b"")
            _drop_unknown_actions(document)
            return msgspec.convert(document, kind)
    except (msgspec.DecodeError, UnicodeError, LookupError, TypeError) as error:
        raise UnexpectedResponse(f"The answer is no {kind.__name__} ({error}). Check the server's URL.") from None


def decode_event(data: bytes) -> models.AnyEvent:
    return cast(models.AnyEvent, decode(data, models.Event))


def decode_feed_message(data: bytes) -> "models.AnyFeedEvent | models.ResetEvent":
    event = decode_event(data)
    return event if event.type == "reset" else cast(models.AnyFeedEvent, decode(data, models.FeedEvent))


def next_page(call: Call, page: _Page) -> Call | None:
    return None if page.next_cursor is None else call._replace(query={**call.query, "cursor": page.next_cursor})


class _Lines:
    def __init__(self) -> None:
        self._rest = b""

    def feed(self, chunk: bytes) -> list[bytes]:
        """The lines that this chunk completes."""
        *lines, self._rest = (self._rest + chunk).split(b"\n")
        return [line.removesuffix(b"\r") for line in lines]


class EventStream:
    """The Server-Sent Events of one connection."""

    def __init__(self) -> None:
        self._lines = _Lines()
        self._data: list[bytes] = []

    def feed(self, chunk: bytes) -> Iterator[bytes]:
        """The data of each message that this chunk completes."""
        for line in self._lines.feed(chunk):
            if line.startswith(b"data:"):
                self._data.append(line.removeprefix(b"data:"))
            elif self._data and not line:
                yield b"\n".join(self._data)
                self._data.clear()


class Download(Generic[T]):
    """One document a line. A download that breaks off starts again, and skips the lines already given."""

    def __init__(self, kind: type[T], retry_seconds: float) -> None:
        self._kind, self._retry_seconds = kind, retry_seconds
        self._backoff, self._lines = Backoff(retry_seconds), _Lines()
        # By content, because a running tournament adds lines between older ones.
        self._given: Counter[int] = Counter()
        self._passed: Counter[int] = Counter()

    def feed(self, chunk: bytes) -> Iterator[T]:
        for line in filter(None, self._lines.feed(chunk)):
            digest = hash(line)
            self._passed[digest] += 1
            if self._passed[digest] > self._given[digest]:
                self._given[digest] += 1
                yield decode(line, self._kind)
                self._backoff = Backoff(self._retry_seconds)

    def end(self) -> Iterator[T]:
        return self.feed(b"\n")

    def start_again(self, error: BrokenOff) -> float:
        """The seconds to pause first. It raises the error once the retries are used up."""
        self._lines, self._passed = _Lines(), Counter()
        return self._backoff.pause_after(error)


def _drop_unknown_actions(node: Any) -> None:
    """Among its legal actions, a newer server may offer kinds that this SDK cannot send."""
    if isinstance(node, dict) and "master_available" in node:
        node["actions"] = [action for action in node["actions"] if action["type"] in _ACTION_TYPES]
    elif isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            _drop_unknown_actions(child)
