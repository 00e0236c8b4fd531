"""One worker process."""

import logging
import signal
import threading
import time
from types import FrameType
from typing import Any

from rq import Queue, SimpleWorker
from rq.exceptions import StopRequested
from rq.serializers import JSONSerializer
from rq.worker_registration import register

from ..services.background.threads import start_for_worker
from ..settings import Settings
from ..store import Store
from ..store.redis.connection import REDIS_FAILURES
from .jobs import current_store

_RETRY_SECONDS = 0.5
_WARNING_SECONDS = 30

# RQ blocks on the queue for 15 seconds less than this, and a Redis that has vanished is noticed 10 seconds later.
_REGISTRATION_SECONDS = 20

_log = logging.getLogger("projectl.worker")


class _Worker(SimpleWorker):
    """Runs jobs in its own process: a fork for each would cost ten times as much as a bot's turn."""

    max_connection_wait_time = 1.0

    def __init__(self, queues: list[Queue], stop: threading.Event) -> None:
        super().__init__(queues, serializer=JSONSerializer, worker_ttl=_REGISTRATION_SECONDS)
        self._stop = stop
        self._is_waiting = False
        self._register_again_at = 0.0

    def request_stop(self, signum: int, frame: FrameType | None) -> None:
        """RQ's handler of SIGTERM and SIGINT. Unlike its own, this one needs no Redis, and never cuts a job short."""
        self._stop.set()
        if self._is_waiting:
            self._is_waiting = False
            raise StopRequested

    def dequeue_job_and_maintain_ttl(self, *args: Any, **kwargs: Any) -> Any:
        self._is_waiting = True
        try:
            return None if self._stop.is_set() else super().dequeue_job_and_maintain_ttl(*args, **kwargs)
        finally:
            self._is_waiting = False

    def heartbeat(self, *args: Any, **kwargs: Any) -> None:
        """RQ registers a worker only at its start, so a Redis that restarted empty would count none."""
        super().heartbeat(*args, **kwargs)
        if time.monotonic() >= self._register_again_at:
            register(self)
            self._register_again_at = time.monotonic() + 1

    def increment_total_working_time(self, *args: Any, **kwargs: Any) -> None:
        """RQ's HINCRBYFLOAT becomes HSETEX in the journal of Redis 8, which Redis 7 cannot load."""

    def subscribe(self) -> None:
        """Nobody sends these workers RQ's remote commands, and their listener slows every stop."""


def run_worker(settings: Settings) -> None:
    """Work until SIGTERM or SIGINT, through any outage of Redis. A job in hand is finished first."""
    store, stop = Store(settings), threading.Event()
    current_store.set(store)
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stop.set())
    start_for_worker(store, stop, settings.retention_days)
    queues, quiet_until = store.queues.queues_for_worker(), 0.0
    while not stop.is_set():
        try:
            _Worker(queues, stop).work(logging_level="WARNING")
        except REDIS_FAILURES as fault:
            if time.monotonic() >= quiet_until:
                _log.warning("Cannot reach the job queue", extra={"fields": {"cause": str(fault)}})
                quiet_until = time.monotonic() + _WARNING_SECONDS
        stop.wait(_RETRY_SECONDS)
    store.metrics.flush()
