"""The threads that run in every worker, whatever its queue is doing."""

import logging
import threading
from collections.abc import Callable

from ..store import Store, Unavailable
from ..tables.deleting import delete_older_than
from ..tables.sweeping import sweep

_SWEEP_SECONDS = 0.25
_RETENTION_SECONDS = 3600

_log = logging.getLogger("projectl.sweeper")


def start_sweeping(store: Store, retention_days: float | None, stop: threading.Event) -> None:
    _repeat(lambda: sweep(store), _SWEEP_SECONDS, stop)
    if retention_days:
        period = max(1, int(min(_RETENTION_SECONDS, retention_days * 86400 / 4)))
        _repeat(lambda: _delete_old(store, retention_days, period), min(period, 60), stop)


def _delete_old(store: Store, days: float, period: int) -> None:
    # One worker a period does it.
    if store.allowances.spend("retention", 1, 1, period) and (deleted := delete_older_than(store, days)):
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
                    trace = not isinstance(fault, Unavailable)
                    _log.warning("Cannot sweep", exc_info=trace, extra={"fields": {"cause": str(fault)}})
                failing = True
            stop.wait(seconds)

    threading.Thread(target=loop, daemon=True).start()
