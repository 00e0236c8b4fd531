"""The RQ job. Queued jobs name it by its path, so it stays where it is."""

import logging
from contextvars import ContextVar

from ..services import bot_turns
from ..store import CorruptDataError, Store, UnavailableError

current_store: ContextVar[Store] = ContextVar("current_store")

_log = logging.getLogger("projectl.worker")


def advance_game(game_id: str) -> None:
    try:
        bot_turns.advance_game(current_store.get(), game_id)
    except (UnavailableError, CorruptDataError) as fault:
        # The due index still holds the game, so RQ need not keep a failed job.
        _log.warning("A job was dropped", extra={"fields": {"game": game_id, "cause": str(fault)}})
