"""The RQ jobs. Queued jobs name them by their paths, so they stay where they are."""

import logging
from collections.abc import Callable
from contextvars import ContextVar

from rq import get_current_job

from ..domain.errors import NewerFormatError
from ..services.analysis import reviews
from ..services.background import bot_turns
from ..store import CorruptDataError, Store, UnavailableError

current_store: ContextVar[Store] = ContextVar("current_store")

_log = logging.getLogger("projectl.worker")


def advance_game(game_id: str) -> None:
    _run(bot_turns.advance_game, game_id)


def review_game(game_id: str) -> None:
    _run(reviews.review_some_turns, game_id)


def _run(use_case: Callable[[Store, str], None], game_id: str) -> None:
    store = current_store.get()
    try:
        if job := get_current_job():
            store.queues.note_taken(job.id)
        use_case(store, game_id)
    except (UnavailableError, CorruptDataError, NewerFormatError) as fault:
        # The schedule still holds the game, so RQ need not keep a failed job.
        _log.warning("A job was dropped", extra={"fields": {"game": game_id, "cause": str(fault)}})
