"""The RQ job. Queued jobs name it by its path, so it stays where it is."""

import logging
from contextvars import ContextVar

from rq import get_current_job

from ..services import bot_turns
from ..store import CorruptDataError, Store, UnavailableError

current_store: ContextVar[Store] = ContextVar("current_store")

_log = logging.getLogger("projectl.worker")


def _let_the_next_in() -> None:
    if job := get_current_job():
        current_store.get().queues.note_taken(job.id)


def advance_game(game_id: str) -> None:
    try:
        _let_the_next_in()
        bot_turns.advance_game(current_store.get(), game_id)
    except (UnavailableError, CorruptDataError) as fault:
        # The schedule still holds the game, so RQ need not keep a failed job.
        _log.warning("A job was dropped", extra={"fields": {"game": game_id, "cause": str(fault)}})
