"""Seeing to what is overdue: deadlines, lost bot jobs and tournaments left half done."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache

from ..store import Store, Unavailable
from .clock import enforce_deadline
from .journal import Journal
from .saving import bot_to_act, call_worker, commit, save
from .tournament_games import tend

_DAMAGED_RETRY_SECONDS = 60

_log = logging.getLogger("projectl.sweeper")


def sweep(store: Store) -> int:
    """One pass over the due index. Gives the number of things seen to."""
    queued, count = cache(store.jobs.queued_games), 0
    for tag in store.due.overdue_tags(time.time()):
        for kind, hex_id in store.due.claim(tag, time.time()):
            count += 1
            # One node of a cluster, or the queue, being down must not stop the rest. The lease brings it back.
            with suppress(Unavailable):
                _see_to(store, kind, hex_id, queued)
    return count


def _see_to(store: Store, kind: str, hex_id: str, queued: Callable[[], set[str]]) -> None:
    try:
        if kind == "tournament":
            tend(store, hex_id)
        else:
            _see_to_game(store, hex_id, queued)
    except Unavailable:
        raise
    except Exception:
        _log.exception("Cannot see to a %s", kind, extra={"fields": {kind: hex_id}})
        store.due.postpone(kind, hex_id, time.time() + _DAMAGED_RETRY_SECONDS)


def _see_to_game(store: Store, game_id: str, queued: Callable[[], set[str]]) -> None:
    table, _ = store.games.load(game_id)
    if table is None:
        store.due.forget("game", game_id)
        return
    journal = Journal(table)
    if enforce_deadline(journal):
        save(store, journal)
    elif bot_to_act(table) is None:
        # Nothing is due yet, as after a restore. A commit without events sets the right time.
        commit(store, journal)
    elif game_id not in queued():
        store.metrics.count("jobs_requeued")
        call_worker(store, table)
