"""One worker process."""

import logging
import signal
import threading
import time
from contextlib import suppress
from types import FrameType

from rq import SimpleWorker
from rq.exceptions import StopRequested
from rq.serializers import JSONSerializer
from rq.worker import WorkerStatus

from ..services.chores import start_retention, start_sweeping
from ..settings import Settings
from ..store import Store
from ..store.connection import REDIS_FAILURES
from .jobs import current_store

_RETRY_SECONDS = 0.5
_WARNING_SECONDS = 30

# RQ blocks on the queue for 15 seconds less than this, and a Redis that has vanished is noticed 10 seconds later.
_REGISTRATION_SECONDS = 20

_log = logging.getLogger("projectl.worker")


class _Worker(SimpleWorker):
    """Runs jobs in its own process: a fork for each would cost ten times as much as a bot's turn."""

    max_connection_wait_time = 1.0

    def _install_signal_handlers(self) -> None:
        """`run_worker` has its own, which need no Redis."""

    def subscribe(self) -> None:
        """Nobody sends these workers RQ's remote commands, and their listener slows every stop."""


def run_worker(settings: Settings) -> None:
    """Work until SIGTERM or SIGINT, through any outage of Redis. A job in hand is finished first."""
    store, stop = Store(settings), threading.Event()
    current_store.set(store)
    worker: _Worker | None = None

    def on_signal(number: int, frame: FrameType | None) -> None:
        if stop.is_set():
            return
        stop.set()
        if worker is not None:
            worker._stop_requested = True
            if worker.get_state() != WorkerStatus.BUSY:
                raise StopRequested

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, on_signal)
    store.metrics.start_flushing()
    start_sweeping(store, stop)
    if settings.retention_days:
        start_retention(store, settings.retention_days, stop)
    queues, quiet_until = store.queues.queues_for_worker(), 0.0
    while not stop.is_set():
        with suppress(StopRequested):
            try:
                worker = _Worker(queues, serializer=JSONSerializer, worker_ttl=_REGISTRATION_SECONDS)
                if not stop.is_set():
                    worker.work(logging_level="WARNING")
            except REDIS_FAILURES as fault:
                if time.monotonic() >= quiet_until:
                    _log.warning("Cannot reach the job queue", extra={"fields": {"cause": str(fault)}})
                    quiet_until = time.monotonic() + _WARNING_SECONDS
            finally:
                worker = None
        stop.wait(_RETRY_SECONDS)
    store.metrics.flush()
