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


class Feed:
    """A place in a player's feed."""

    def __init__(self, after: int | str | None = None) -> None:
        self._cursor = None if after is None else str(after)

    def read(self, wait: int = WAIT_SECONDS) -> Flow[list[FeedEvent | ResetEvent]]:
        """The next events, or a reset at the start and after a gap."""
        if self._cursor is None:
            page = yield from request(Operations.get_my_events, limit=1)
        else:
            page = yield from request(Operations.get_my_events, revision=self._cursor, wait=wait)
        if self._cursor is None or page.reset:
            self._cursor = yield from _feed_cursor(page.version)
            return [_reset(page.version)]
        if page.events:
            self._cursor = revision_of(page.events[-1])
        return list(page.events)


def follow_feed(after: int | str | None) -> Flow[None]:
    feed = Feed(after)
    events = yield from feed.read(wait=0)
    yield HoldOn()
    while True:
        for event in events:
            yield Emit(event)
        events = yield from feed.read()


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
