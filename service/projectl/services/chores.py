"""The work that goes on in the background, whatever requests and queues are doing."""

import logging
import threading
from collections.abc import Callable

from ..store import Store, UnavailableError
from .retention import delete_older_than
from .sweeper import sweep

_SWEEP_SECONDS = 0.5
_RETENTION_SECONDS = 3600

_log = logging.getLogger("projectl.sweeper")


def start_sweeping(store: Store, stop: threading.Event) -> None:
    """Every process sweeps, so that clocks run as long as any does."""
    _repeat(lambda: sweep(store), _SWEEP_SECONDS, stop)


def start_retention(store: Store, days: float, stop: threading.Event) -> None:
    period = max(1, int(min(_RETENTION_SECONDS, days * 86400 / 4)))
    _repeat(lambda: _delete_old(store, days, period), min(period, 60), stop)


def _delete_old(store: Store, days: float, period: int) -> None:
    # One worker a period does it.
    if store.rate_counters.spend("retention", 1, 1, period) and (deleted := delete_older_than(store, days)):
        _log.info("Deleted old games and tournaments", extra={"fields": {"count": deleted, "days": days}})


def _repeat(task: Callable[[], object], seconds: float, stop: threading.Event) -> None:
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
