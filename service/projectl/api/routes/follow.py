from collections.abc import Iterator

from flask import Response
from marshmallow import ValidationError

from ...engine import Malformed
from ...services import event_stream
from ...services.auth import readable_game
from ...store import Store
from ..blueprint import Blueprint
from ..context import RequestContext
from ..responses import empty_response, json_response
from ..schemas.events import EventPage
from ..schemas.requests import AfterQuery, EventsQuery

blueprint = Blueprint("follow", __name__, description="Read a game's log as it grows.")

_AFTER = AfterQuery().fields["after"]


@blueprint.operation("GET", "/v1/games/<game:game_id>/events", query=EventsQuery, token="optional")
@blueprint.response(200, EventPage)
def get_events(context: RequestContext, game_id: str, after: int, limit: int, wait: float) -> Response:
    """Get events, or wait for the next"""
    readable_game(context.store, game_id, context.caller)
    with context.waiting(wait):
        page = event_stream.events_after(context.store, game_id, after, limit, wait)
    has_more = b"true" if after + len(page.events) < page.version else b"false"
    return json_response(
        b'{"events":[%b],"version":%d,"has_more":%b}' % (b",".join(page.events), page.version, has_more)
    )


@blueprint.operation(
    "GET",
    "/v1/games/<game:game_id>/stream",
    query=AfterQuery,
    token="optional",
    headers={"Last-Event-ID": "Resume after this version. It overrides `after`. For example `9`."},
)
@blueprint.response(200, content_type="text/event-stream", example="stream", description="Server-Sent Events.")
@blueprint.response(204, description="The game has finished, and no event is left to send.")
def stream_events(context: RequestContext, game_id: str, after: int) -> Response:
    """Stream events

    Each message has an Event as its `data` and the version as its `id`. A comment comes every 15 seconds of quiet.
    The stream ends after a finished game's last event. If it ends before that, connect again with `Last-Event-ID`.
    """
    if resumed := context.request.headers.get("Last-Event-ID", "").strip():
        try:
            after = _AFTER.deserialize(resumed)
        except ValidationError:
            raise Malformed("Last-Event-ID", "Must be the id of the last event received: a whole number.") from None
    game = readable_game(context.store, game_id, context.caller)
    if game.status == "finished" and after >= game.version:
        # The status that stops a browser's EventSource from reconnecting.
        return empty_response()
    response = Response(_messages(context.store, game_id, after), content_type="text/event-stream; charset=utf-8")
    response.headers["X-Accel-Buffering"] = "no"
    response.call_on_close(context.hold_stream())
    return response


def _messages(store: Store, game_id: str, after: int) -> Iterator[bytes]:
    # Sends the headers at once, and shortens a browser's wait before it reconnects.
    yield b": connected\nretry: 1000\n\n"
    yield from map(_as_messages, event_stream.follow(store, game_id, after))


def _as_messages(events: list[tuple[int, bytes]]) -> bytes:
    return b"".join(b"id: %d\ndata: %b\n\n" % event for event in events) or b": heartbeat\n\n"
