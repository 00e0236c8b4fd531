"""The flows that follow a game's log and a player's feed."""

import re
from datetime import UTC, datetime

from ._flows import Emit, Flow, HoldOn, request
from ._operations import Operations
from .models import Event, FeedEvent, Game, ResetEvent

WAIT_SECONDS = 25


def revision_of(event: Event | FeedEvent) -> str:
    """With this as its cursor, a client is told if the server has lost the event."""
    return f"{event.version}.{re.sub('[^0-9]', '', event.at)}"


def follow_game(game_id: str, after: int | str) -> Flow[None]:
    game: Game | None = yield from request(Operations.get_game, game_id)
    yield HoldOn()
    revisions = [str(after)]  # Where it began, then each event given.
    while not (game and _has_ended(game, revisions[-1])):
        page = yield from request(Operations.get_events, game_id, revision=revisions[-1], wait=WAIT_SECONDS)
        if page.reset:
            yield from _drop_lost(game_id, revisions)
            yield Emit(_reset(int(revisions[-1].partition(".")[0])))
        for event in page.events:
            revisions.append(revision_of(event))
            yield Emit(event)
        # The action that ends a game is followed by `finished`, so most events need no second look.
        goes_on = page.has_more or (page.events and page.events[-1].type == "action")
        game = None if goes_on else (yield from request(Operations.get_game, game_id))


def follow_feed(after: int | str | None) -> Flow[None]:
    cursor = None if after is None else str(after)
    page = yield from request(Operations.get_my_events, revision=cursor, limit=1)
    yield HoldOn()
    while True:
        if cursor is None or page.reset:
            cursor = yield from _feed_cursor(page.version)
            yield Emit(_reset(page.version))
        else:
            for event in page.events:
                cursor = revision_of(event)
                yield Emit(event)
        page = yield from request(Operations.get_my_events, revision=cursor, wait=WAIT_SECONDS)


def _has_ended(game: Game, cursor: str) -> bool:
    return game.status == "finished" and (
        game.version <= int(cursor) if cursor.isdecimal() else game.revision == cursor
    )


def _drop_lost(game_id: str, revisions: list[str]) -> Flow[None]:
    """A server loses only the end of a log, so the search goes backwards. A bare version proves nothing."""
    while revisions and "." in revisions[-1]:
        if not (yield from request(Operations.get_events, game_id, revision=revisions[-1], limit=1)).reset:
            return
        revisions.pop()
    revisions[:] = ["0"]


def _feed_cursor(version: int) -> Flow[str]:
    if not version:
        return "0"
    page = yield from request(Operations.get_my_events, after=version - 1, limit=1)
    return revision_of(page.events[0]) if page.events else str(version)


def _reset(version: int) -> ResetEvent:
    now = datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
    return ResetEvent(type="reset", version=version, at=now)
