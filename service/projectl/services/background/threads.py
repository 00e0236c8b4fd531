"""The background threads of each kind of process."""

import logging
import threading
from contextlib import suppress
from functools import partial

from ...compute.periodic import run_periodically
from ...domain.errors import NewerFormatError, UnavailableError
from ...store import Store
from ...store.uptime import BEAT_SECONDS
from . import packing, retention, sweeper

_log = logging.getLogger("projectl.sweeper")


def start_for_api(store: Store, stop: threading.Event) -> None:
    _start_for_any(store, stop, is_paced=True)
    # Only API processes have a heartbeat: while none is up, no move can be made, whatever the workers do.
    run_periodically(store.uptime.beat, BEAT_SECONDS, stop, _report)


def start_for_worker(store: Store, stop: threading.Event, retention_days: float | None) -> None:
    _start_for_any(store, stop, is_paced=False)
    if retention_days:
        run_periodically(partial(retention.run, store, retention_days), retention.period(retention_days), stop, _report)


def _start_for_any(store: Store, stop: threading.Event, is_paced: bool) -> None:
    """Every process sweeps and packs, so that clocks need no worker."""
    with suppress(UnavailableError):  # A process starts whether or not Redis is up.
        store.format.require_known()
    store.metrics.start_flushing()
    run_periodically(partial(sweeper.sweep, store), sweeper.PERIOD_SECONDS, stop, _report, is_paced)
    run_periodically(partial(packing.run, store, stop), packing.PERIOD_SECONDS, stop, _report, is_paced)


def _report(fault: Exception) -> None:
    trace = not isinstance(fault, UnavailableError | NewerFormatError)
    _log.warning("Cannot sweep", exc_info=trace, extra={"fields": {"cause": str(fault)}})
