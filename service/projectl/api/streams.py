"""Long polls and Server-Sent Events, for a game's log and for a player's feed alike."""

import time
from collections.abc import Callable, Iterator
from typing import Annotated, NotRequired, TypedDict

import orjson
from flask import Response
from marshmallow import ValidationError

from ..domain.errors import UnavailableError
from ..domain.events import Event, LogPage, revision_of
from ..domain.feed import FeedEvent
from ..domain.times import format_time
from ..engine import Malformed
from ..services.event_stream import Cursor, Ending
from .context import RequestContext
from .responses import json_response
from .schemas.requests import AfterQuery

LAST_EVENT_ID = {"Last-Event-ID": "Resume after the message with this id. It overrides the query. For example `9`."}

_REVISION = AfterQuery().fields["revision"]
_OUTAGE_SECONDS = 5

# Sends the headers at once, and shortens a browser's wait before it reconnects.
_OPENING = b": connected\nretry: 1000\n\n"


class _LogPageJson(TypedDict):
    version: Annotated[int, "That of the newest event."]
    has_more: Annotated[bool, "More events follow these."]
    reset: NotRequired[
        Annotated[
            bool,
            "Present if the log cannot go on from the client's last event, because a failover lost it or a feed no "
            "longer keeps it. Fetch the state again, and go on from `version`.",
        ]
    ]


class EventPageJson(_LogPageJson):
    events: Annotated[list[Event], "In order, without gaps."]


class FeedPageJson(_LogPageJson):
    events: Annotated[list[FeedEvent], "In order, without gaps."]


def cursor_of(after: int, revision: str | None) -> Cursor:
    return Cursor(after) if revision is None else Cursor.parse(revision)


def stream_cursor(context: RequestContext, after: int, revision: str | None) -> Cursor:
    if resumed := context.request.headers.get("Last-Event-ID", "").strip():
        try:
            return Cursor.parse(_REVISION.deserialize(resumed))
        except ValidationError:
            raise Malformed("Last-Event-ID", "Must be the id of the last message received.") from None
    return cursor_of(after, revision)


def page_response(page: LogPage, cursor: Cursor) -> Response:
    if cursor.is_lost(page):
        return json_response({"events": [], "version": page.version, "has_more": False, "reset": True})
    has_more = b"true" if cursor.version + len(page.events) < page.version else b"false"
    return json_response(
        b'{"events":[%b],"version":%d,"has_more":%b}' % (b",".join(page.events), page.version, has_more)
    )


def through_outage(context: RequestContext, open_stream: Callable[[], Response]) -> Response:
    """A browser's EventSource never comes back after an error, but always does after a stream that ends."""
    end = time.monotonic() + _OUTAGE_SECONDS
    while True:
        try:
            context.authenticate()
            return open_stream()
        except UnavailableError:
            if time.monotonic() < end and not context.store.pubsub.closed:
                with context.waiting(_OUTAGE_SECONDS):
                    time.sleep(0.5)
            elif "text/event-stream" in context.request.headers.get("Accept", ""):
                return _sse(iter([_OPENING]))
            else:
                raise


def stream_response(
    context: RequestContext,
    runs: Iterator[list[bytes] | Ending],
    cursor: Cursor,
    with_revisions: bool,
    ending: Callable[[Ending], bytes],
) -> Response:
    """A message's id is its event's version, or its revision for a client that has sent one."""

    def messages() -> Iterator[bytes]:
        yield _OPENING
        version = cursor.version
        for run in runs:
            if isinstance(run, Ending):
                yield ending(run)
                return
            ids = map(revision_of, run) if with_revisions else map(str, range(version + 1, version + len(run) + 1))
            chunk = b"".join(
                b"id: %b\ndata: %b\n\n" % (each.encode(), event) for each, event in zip(ids, run, strict=True)
            )
            version += len(run)
            del run, ids
            yield chunk or b": heartbeat\n\n"

    response = _sse(messages())
    response.call_on_close(context.hold_stream())
    return response


def named_message(kind: str, version: int) -> bytes:
    """Its data has the form of an event, so a client that ignores the name skips it as an unknown type."""
    data = orjson.dumps({"version": version, "type": kind, "at": format_time(time.time())})
    return b"event: %b\nid: %d\ndata: %b\n\n" % (kind.encode(), version, data)


def _sse(messages: Iterator[bytes]) -> Response:
    return Response(messages, content_type="text/event-stream; charset=utf-8", headers={"X-Accel-Buffering": "no"})
