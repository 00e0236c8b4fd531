"""Seeing to what is overdue: deadlines, tournaments left half done, and lost bot jobs."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress

from ..domain.events import Journal
from ..store import Store, UnavailableError
from .clock import enforce_deadline
from .saving import bot_to_act, call_worker, commit, save
from .tournaments.progress import tend

_DAMAGED_RETRY_SECONDS = 60

# The rest come due again. A whole lost queue at once would keep the next pass from its clocks.
_MOST_JOBS_A_PASS = 200

_log = logging.getLogger("projectl.sweeper")


def sweep(store: Store) -> int:
    """One pass over the due index, clocks first. Gives the number of things that were overdue."""
    overdue: dict[str, list[str]] = {"clock": [], "tournament": [], "game": []}
    for tag in store.schedule.overdue_tags(time.time()):
        for kind, hex_id in store.schedule.claim(tag, time.time()):
            overdue.setdefault(kind, []).append(hex_id)
    _see_to(store, "clock", overdue["clock"], _check_clock)
    _see_to(store, "tournament", overdue["tournament"], tend)
    if overdue["game"]:
        queued = store.queues.queued_games()
        _see_to(store, "game", [each for each in overdue["game"] if each not in queued][:_MOST_JOBS_A_PASS], _requeue)
    return sum(map(len, overdue.values()))


def _see_to(store: Store, kind: str, ids: list[str], handle: Callable[[Store, str], None]) -> None:
    for hex_id in ids:
        try:
            handle(store, hex_id)
        except UnavailableError:  # The queue being down must not stop the other clocks. The lease brings this one back.
            continue
        except Exception:
            _log.exception("Cannot see to a %s", kind, extra={"fields": {"id": hex_id}})
            with suppress(UnavailableError):
                store.schedule.postpone(kind, hex_id, time.time() + _DAMAGED_RETRY_SECONDS)


def _check_clock(store: Store, game_id: str) -> None:
    table, _ = store.games.load(game_id)
    if table is None:
        store.schedule.forget("clock", game_id)
    elif enforce_deadline(journal := Journal(table)):
        save(store, journal)
    else:
        _reset_due_times(store, journal)


def _requeue(store: Store, game_id: str) -> None:
    table, _ = store.games.load(game_id)
    if table is None:
        store.schedule.forget("game", game_id)
    elif bot_to_act(table) is not None:
        store.metrics.count("jobs_requeued")
        call_worker(store, table)
    else:
        _reset_due_times(store, Journal(table))


def _reset_due_times(store: Store, empty: Journal) -> None:
    """For a game with nothing due yet, as after a restore: a commit without events sets the right times."""
    commit(store, empty)
