"""Waiting for a game's events."""

import time
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import TypeVar

from ..domain import limits
from ..domain.errors import no_such_game
from ..store import Store, UnavailableError
from ..store.games import LogPage

HEARTBEAT_SECONDS = 15
_RETRY_SECONDS = 1

T = TypeVar("T")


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


def events_after(store: Store, game_id: str, after: int, limit: int, wait: float = 0) -> LogPage:
    def read() -> LogPage:
        page = store.games.read_log(game_id, after, limit)
        if page is None:
            raise no_such_game()
        return page

    return wait_for(store, game_id, wait, read, lambda page: bool(page.events), ("poll", after, limit))


def follow(store: Store, game_id: str, after: int) -> Iterator[list[tuple[int, bytes]]]:
    """Each run of new events with their versions, and an empty run as a heartbeat. Outlasts a restart of Redis."""
    next_beat = time.monotonic() + HEARTBEAT_SECONDS
    with store.pubsub.watch(game_id) as watch:
        while not store.pubsub.closed:
            try:
                page = watch.read(partial(store.games.read_log, game_id, after, limits.EVENTS_PER_PAGE), after)
            except UnavailableError:
                watch.alarm.wait(_RETRY_SECONDS)
            else:
                if page is None:
                    return
                if page.events:
                    yield list(enumerate(page.events, after + 1))
                    after += len(page.events)
                    next_beat = time.monotonic() + HEARTBEAT_SECONDS
                if after >= page.version:
                    if page.status == "finished":
                        return
                    del page  # An idle stream should not hold a page of events.
                    watch.alarm.wait(next_beat - time.monotonic())
            if time.monotonic() >= next_beat:
                yield []
                next_beat = time.monotonic() + HEARTBEAT_SECONDS
