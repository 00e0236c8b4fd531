from flask import Response

from ...services import event_stream
from ...services.auth import readable_game
from ...services.event_stream import Ending
from .. import streams
from ..blueprint import MAY_READ, Blueprint
from ..context import RequestContext
from ..responses import empty_response
from ..schemas.requests import AfterQuery, EventsQuery

blueprint = Blueprint("follow", __name__, description="Read a game's log as it grows.")


@blueprint.operation("GET", "/v1/games/<game:game_id>/events", query=EventsQuery, token=MAY_READ, is_play=True)
@blueprint.response(200, streams.EventPageJson)
def get_events(
    context: RequestContext, game_id: str, after: int, limit: int, wait: float, revision: str | None = None
) -> Response:
    """Get events, or wait for the next"""
    cursor = streams.cursor_of(after, revision)
    with context.waiting(wait):
        page = event_stream.poll_game(context.store, game_id, context.caller, cursor, limit, wait)
    return streams.page_response(page, cursor)


@blueprint.operation(
    "GET",
    "/v1/games/<game:game_id>/stream",
    query=AfterQuery,
    token=MAY_READ,
    headers=streams.LAST_EVENT_ID,
    view_authenticates=True,
    is_play=True,
)
@blueprint.response(200, content_type="text/event-stream", example="stream", description="Server-Sent Events.")
@blueprint.response(204, description="The game has finished, and no event is left to send.")
def stream_events(context: RequestContext, game_id: str, after: int, revision: str | None = None) -> Response:
    """Stream events

    Each message has an Event as its `data`. Its `id` is the event's version, or its revision if the query has a
    `revision`. A comment comes after every 15 seconds of quiet. The stream ends after a finished game's last event.
    If it ends before that, connect again with `Last-Event-ID`.

    Two named messages also end it. `deleted` says that the game is gone. `reset` says that events which the client has
    are no longer in the log, after a failover that lost writes: fetch the Game again, and read the log from version 0.

    The response does not end while the game runs, so "Try it out" cannot show it. Use `curl -N`, or `/events`.
    """
    cursor = streams.stream_cursor(context, after, revision)

    def open_stream() -> Response:
        game = readable_game(context.store, game_id, context.caller)
        if game.status == "finished" and cursor.version >= game.version and cursor.revision in (None, game.revision):
            # The status that stops a browser's EventSource from reconnecting.
            return empty_response()
        runs = event_stream.follow(context.store, event_stream.game_log(context.store, game, context.caller), cursor)
        return streams.stream_response(context, runs, cursor, bool(revision or cursor.revision), _last_message)

    return streams.through_outage(context, open_stream)


def _last_message(ending: Ending) -> bytes:
    return streams.named_message(ending.type, ending.version + 1 if ending.type == "deleted" else 0)
