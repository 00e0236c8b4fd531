"""Waiting for the events of a game's log or of a player's feed."""

import time
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import Literal, NamedTuple, Self, TypeVar

from ..compute.pacing import pause
from ..domain.errors import RequestError, UnavailableError, no_such_game
from ..domain.events import LogPage, revision_of
from ..domain.game import Game
from ..store import Store
from .auth import Caller, readable_game

HEARTBEAT_SECONDS = 15
_RETRY_SECONDS = 1
_EVENTS_A_MESSAGE = 100

T = TypeVar("T")


class Cursor(NamedTuple):
    """The last event that a client has. Its revision, if the client sent one, shows whether the log still has it."""

    version: int
    revision: str | None = None

    @classmethod
    def parse(cls, text: str) -> Self:
        version, _, time_digits = text.partition(".")
        return cls(int(version), text if time_digits else None)

    def is_lost(self, page: LogPage) -> bool:
        if not page.dropped <= self.version <= page.version:
            return True
        return bool(self.revision and page.previous and revision_of(page.previous) != self.revision)


class Source(NamedTuple):
    """A log to follow. `read(after, limit)` gives None once it is gone."""

    channel: str
    read: Callable[[int, int], LogPage | None]
    reader: Hashable = None
    """Requests with the same reader may share a read."""
    check: Callable[[], object] = lambda: None
    """Raises if the caller may no longer have what has just been read."""


class Ending(NamedTuple):
    """Why a stream stops early, and the log's last version if it is still there."""

    type: Literal["deleted", "reset"]
    version: int


def game_log(store: Store, game: Game, caller: Caller) -> Source:
    """Of a game that the caller may read now. Its events go out only while the caller's token still may."""
    check = (
        partial(readable_game, store, game.id, caller)
        if game.visibility == "private"
        else partial(caller.authenticate, store)
    )
    return Source(game.id, partial(store.logs.read_confirmed, game.id), check=check)


def wait_for(
    store: Store, hex_id: str, seconds: float, read: Callable[[], T], found: Callable[[T], bool], question: Hashable
) -> T:
    """What `read` gives once it has `found` something, or when the time is up or the process is stopping.

    Waiters with the same `question` may share a read.
    """
    if not seconds:
        return read()
    end = time.monotonic() + seconds
    with store.pubsub.watch(hex_id) as watch:
        while True:
            seen = watch.read(read, question)
            if found(seen) or store.pubsub.closed or (left := end - time.monotonic()) <= 0:
                return seen
            watch.alarm.wait(left)


def poll(store: Store, source: Source, cursor: Cursor, limit: int, wait: float = 0) -> LogPage | None:
    """The events above the cursor, waiting for one if need be. None if the log is gone."""
    began = time.monotonic()

    def found(page: LogPage | None) -> bool:
        return page is None or bool(page.events) or cursor.is_lost(page)

    read = partial(source.read, cursor.version, limit)
    page = wait_for(store, source.channel, wait, read, found, ("poll", source.reader, cursor.version, limit))
    if page and wait:
        source.check()
    if page and cursor.version > page.version and not cursor.revision:
        # A client that does not know `reset` asks again at once, and must not spin.
        time.sleep(max(0, began + min(wait, _RETRY_SECONDS) - time.monotonic()))
    elif page and len(page.events) > _EVENTS_A_MESSAGE:
        for _ in range(len(page.events) // _EVENTS_A_MESSAGE):
            pause()
    return page


def poll_game(store: Store, game_id: str, caller: Caller, cursor: Cursor, limit: int, wait: float = 0) -> LogPage:
    page = poll(store, game_log(store, readable_game(store, game_id, caller), caller), cursor, limit, wait)
    if page is None:
        raise no_such_game()
    return page


def follow(store: Store, source: Source, cursor: Cursor) -> Iterator[list[bytes] | Ending]:
    """Each run of new events, and an empty run as a heartbeat. It outlasts a restart of Redis."""
    next_beat = time.monotonic() + HEARTBEAT_SECONDS
    with store.pubsub.watch(source.channel) as watch:
        while not store.pubsub.closed:
            try:
                read = partial(source.read, cursor.version, _EVENTS_A_MESSAGE)
                page = watch.read(read, (source.reader, cursor.version))
                if page:
                    source.check()
            except UnavailableError:
                watch.alarm.wait(_RETRY_SECONDS)
            except RequestError as error:  # The caller may no longer read it, and is told why when it connects again.
                if error.code == "not_found":  # It was deleted between the read and the check.
                    yield Ending("deleted", cursor.version)
                return
            else:
                if page is None or cursor.is_lost(page):
                    yield Ending("reset", page.version) if page else Ending("deleted", cursor.version)
                    return
                if last := page.events[-1] if page.events else page.previous:
                    cursor = Cursor.parse(revision_of(last))
                if page.events:
                    yield page.events
                    next_beat = time.monotonic() + HEARTBEAT_SECONDS
                if cursor.version < page.version:
                    pause()
                elif page.has_ended:
                    return
                else:
                    del page  # An idle stream should not hold a page of events.
                    watch.alarm.wait(next_beat - time.monotonic())
            if time.monotonic() >= next_beat:
                yield []
                next_beat = time.monotonic() + HEARTBEAT_SECONDS
