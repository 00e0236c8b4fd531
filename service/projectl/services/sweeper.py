"""The background work that no request sets off: deadlines, tournaments left half done, and lost bot jobs."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from ..domain.errors import UnavailableError
from ..store import Store
from .tournaments.progress import recover
from .transaction import GameTransaction, request_job

_SWEEP_SECONDS = 0.5
_CORRUPT_RETRY_SECONDS = 60

# The rest come due again. A whole lost queue at once would keep the next pass from its clocks.
_MOST_JOBS_A_PASS = 200

_log = logging.getLogger("projectl.sweeper")


def start_sweeper(store: Store, stop: threading.Event) -> None:
    """Every process sweeps, so that clocks run as long as any does."""
    run_periodically(lambda: sweep(store), _SWEEP_SECONDS, stop)


def run_periodically(task: Callable[[], object], seconds: float, stop: threading.Event) -> None:
    def loop() -> None:
        failing = False
        while not stop.is_set():
            try:
                task()
                failing = False
            except Exception as fault:
                if not failing:
                    trace = not isinstance(fault, UnavailableError)
                    _log.warning("Cannot sweep", exc_info=trace, extra={"fields": {"cause": str(fault)}})
                failing = True
            stop.wait(seconds)

    threading.Thread(target=loop, daemon=True).start()


def sweep(store: Store) -> int:
    """One pass over the schedule, clocks first. Gives the number of things that were overdue."""
    overdue: dict[str, list[str]] = {"clock": [], "tournament": [], "game": []}
    for tag in store.schedule.overdue_tags(time.time()):
        for kind, hex_id in store.schedule.claim(tag, time.time()):
            overdue.setdefault(kind, []).append(hex_id)
    _handle(store, "clock", overdue["clock"], _check_clock)
    _handle(store, "tournament", overdue["tournament"], recover)
    if overdue["game"]:
        queued = store.queues.queued_games()
        _handle(store, "game", [each for each in overdue["game"] if each not in queued][:_MOST_JOBS_A_PASS], _requeue)
    return sum(map(len, overdue.values()))


def _handle(store: Store, kind: str, ids: list[str], handler: Callable[[Store, str], None]) -> None:
    for hex_id in ids:
        try:
            handler(store, hex_id)
        except UnavailableError:  # The queue being down must not stop the other clocks. The lease brings this one back.
            continue
        except Exception:
            _log.exception("Cannot see to a %s", kind, extra={"fields": {"id": hex_id}})
            with suppress(UnavailableError):
                store.schedule.postpone(kind, hex_id, time.time() + _CORRUPT_RETRY_SECONDS)


def _check_clock(store: Store, game_id: str) -> None:
    game = store.games.find(game_id)
    if game is None:
        store.schedule.forget("clock", game_id)
        return
    transaction = GameTransaction(store, game)
    transaction.enforce_deadline()
    # If nothing was due, as after a restore, a commit without events sets the right times.
    transaction.commit()


def _requeue(store: Store, game_id: str) -> None:
    game = store.games.find(game_id)
    if game is None:
        store.schedule.forget("game", game_id)
    elif game.bot_to_act is not None:
        store.metrics.count("jobs_requeued")
        request_job(store, game)
    else:
        GameTransaction(store, game).commit()
