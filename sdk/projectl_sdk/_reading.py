"""From responses to models: one document, pages, lines and streams."""

from collections import Counter
from collections.abc import Iterator
from typing import Protocol, TypeVar, get_args

import msgspec

from . import models
from ._calls import Call
from ._failures import ConnectionFailed, UnexpectedResponse
from ._retries import Backoff
from ._transport import Transport


class _Page(Protocol):
    next_cursor: str | None


T = TypeVar("T")
Page = TypeVar("Page", bound=_Page)

_ACTION_TYPES = {kind.type for kind in get_args(models.Action)}


def read_json(transport: Transport, call: Call, kind: type[T]) -> T:
    response = transport.send(call)
    return decode(b"" if response is None else response.content, kind)


def read_json_if_changed(transport: Transport, call: Call, kind: type[T]) -> T | None:
    response = transport.send(call)
    return None if response is None else decode(response.content, kind)


def read_text(transport: Transport, call: Call) -> str:
    response = transport.send(call)
    return "" if response is None else response.text


def read_bytes(transport: Transport, call: Call) -> bytes:
    response = transport.send(call)
    return b"" if response is None else response.content


def read_pages(transport: Transport, call: Call, kind: type[Page]) -> Iterator[Page]:
    while True:
        page = read_json(transport, call, kind)
        yield page
        if page.next_cursor is None:
            return
        call = call._replace(query={**call.query, "cursor": page.next_cursor})


def read_events(transport: Transport, call: Call, kind: type[T]) -> Iterator[T]:
    """The Server-Sent Events of one connection."""
    data: list[bytes] = []
    for line in _lines(transport, call):
        if line.startswith(b"data:"):
            data.append(line.removeprefix(b"data:"))
        elif data and not line:
            yield decode(b"\n".join(data), kind)
            data.clear()


def read_lines(transport: Transport, call: Call, kind: type[T]) -> Iterator[T]:
    """One document a line. A download that breaks off starts again, and skips the lines already given."""
    given: Counter[int] = Counter()  # By content, because a running tournament adds lines between older ones.
    backoff = Backoff(transport.retry_seconds)
    while True:
        passed: Counter[int] = Counter()
        try:
            for line in filter(None, _lines(transport, call)):
                digest = hash(line)
                passed[digest] += 1
                if passed[digest] > given[digest]:
                    given[digest] += 1
                    yield decode(line, kind)
                    backoff = Backoff(transport.retry_seconds)
            return
        except _BrokenOff as error:
            backoff.pause_or_raise(error)


def decode(content: bytes, kind: type[T]) -> T:
    try:
        try:
            return msgspec.json.decode(content, type=kind)
        except msgspec.ValidationError:
            if kind is not models.LegalActions:
                raise
            # A newer server may offer kinds of action that this SDK cannot send.
            listed = msgspec.json.decode(content)
            listed["actions"] = [action for action in listed["actions"] if action["type"] in _ACTION_TYPES]
            return msgspec.convert(listed, kind)
    except (msgspec.DecodeError, UnicodeError, LookupError, TypeError) as error:
        raise UnexpectedResponse(f"The answer is no {kind.__name__} ({error}). Check the server's URL.") from None


class _BrokenOff(ConnectionFailed):
    """The connection failed after the answer had begun."""


def _lines(transport: Transport, call: Call) -> Iterator[bytes]:
    response = transport.send(call, stream=True)
    if response is None:
        return
    try:
        with response, transport.connection_faults():
            yield from response.iter_lines(chunk_size=None)
    except ConnectionFailed as error:
        raise _BrokenOff(*error.args) from None
